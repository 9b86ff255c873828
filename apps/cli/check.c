#include "check_balance.h"
#include "check_motors.h"
#include "job.h"
#include "outputs.h"
#include "progress.h"
#include "terminal.h"
#include "values.h"

#include <math.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(amble_chart, amble_chart_destroy)

/* What is learnt of one walker as the scene plays. */
typedef struct Watch {
    const amble_actor *actor;
    amble_meter *meter;
    double blocked_at; /* when the ground first stopped it, or NaN */
    Balance balance;
    Motors motors;
} Watch;

static void clear_watch(void *watch) {
    amble_meter_destroy(((Watch *)watch)->meter);
    clear_motors(&((Watch *)watch)->motors);
}

static GArray *watch_actors(const amble_player *player, amble_error *error) {
    g_autoptr(GArray) watches = g_array_new(FALSE, FALSE, sizeof(Watch));
    g_array_set_clear_func(watches, clear_watch);
    for (int i = 0; i < amble_player_actor_count(player); i++) {
        Watch watch = {.actor = amble_player_actor(player, i), .blocked_at = NAN};
        watch.meter = amble_meter_create(amble_player_world(player), watch.actor->walker,
                                         watch.actor->model, error);
        if (!watch.meter)
            return NULL;
        g_array_append_val(watches, watch);
    }
    return g_steal_pointer(&watches);
}

static void record(Watch *watch, const amble_world *world) {
    amble_meter_record(watch->meter);
    record_motors(&watch->motors, world, watch->actor);
    record_balance(&watch->balance, world, watch->actor->walker);
    amble_walker_state state = {.size = sizeof state};
    amble_walker_get_state(world, watch->actor->walker, &state, NULL);
    if (state.blocked && isnan(watch->blocked_at))
        watch->blocked_at = amble_world_time(world);
}

static bool play(amble_player *player, GArray *watches, amble_chart *chart, amble_error *error) {
    long ticks = MAX(1, lround(amble_player_scene(player)->duration * AMBLE_TICK_RATE));
    for (long tick = 0; tick <= ticks; tick++) {
        if (!amble_player_play_to(player, (double)tick / AMBLE_TICK_RATE, error) ||
            !progress_show("Checking", (double)tick / (double)ticks, error))
            return false;
        for (unsigned i = 0; i < watches->len; i++)
            record(&g_array_index(watches, Watch, i), amble_player_world(player));
        amble_chart_record(chart);
    }
    return true;
}

/* NULL if no joint moved. */
static const char *fastest_joint_name(const Watch *watch) {
    const amble_figures *figures = amble_meter_figures(watch->meter);
    const amble_joint *joint = amble_rig_joint(watch->actor->model->rig, figures->fastest_joint);
    return joint && figures->joint_speed > 0 ? joint->name : NULL;
}

static json_t *watch_json(const Watch *watch) {
    const amble_figures *figures = amble_meter_figures(watch->meter);
    const char *joint = fastest_joint_name(watch);
    bool blocked = !isnan(watch->blocked_at);
    json_t *json = json_object();
    json_object_set_new(json, "rig", json_text(amble_rig_name(watch->actor->model->rig)));
    json_object_set_new(json, "travel", json_real(figures->travel));
    json_object_set_new(json, "slide", json_real(figures->slide));
    json_object_set_new(json, "slide_percent", json_real(figures->slide_percent));
    json_object_set_new(json, "penetration", json_real(figures->penetration));
    json_object_set_new(json, "joint_speed", json_real(figures->joint_speed));
    json_object_set_new(json, "fastest_joint", joint ? json_text(joint) : json_null());
    json_object_set_new(json, "velocity_limit", motors_json(&watch->motors));
    json_object_set_new(json, "balance", balance_json(&watch->balance));
    json_object_set_new(json, "blocked", json_boolean(blocked));
    json_object_set_new(json, "blocked_at", blocked ? json_real(watch->blocked_at) : json_null());
    return json;
}

static void report_json(const GArray *watches, double duration) {
    json_t *walkers = json_array();
    for (unsigned i = 0; i < watches->len; i++)
        json_array_append_new(walkers, watch_json(&g_array_index(watches, Watch, i)));
    say_json(json_pack("{sf so}", "duration", duration, "walkers", walkers));
}

static void report_text(const Watch *watch, unsigned index, double duration) {
    const amble_figures *figures = amble_meter_figures(watch->meter);
    const char *joint = fastest_joint_name(watch);
    say("Walker %u (%s), over %g s", index, amble_rig_name(watch->actor->model->rig), duration);
    say("  slide             %.1f mm, or %.3f%% of the %.1f m that the feet moved",
        figures->slide * MILLIMETRES, figures->slide_percent, figures->travel);
    say("  penetration       %.1f mm", figures->penetration * MILLIMETRES);
    say("  peak joint speed  %.0f deg/s%s%s", figures->joint_speed, joint ? ", at " : "",
        joint ? joint : "");
    say_motors(&watch->motors);
    say_balance(&watch->balance);
    if (isnan(watch->blocked_at))
        say("  blocked           no");
    else
        say("  blocked           yes: the ground ahead stopped it at %.2f s", watch->blocked_at);
}

/* Leaves `chart` NULL unless one was asked for. */
static bool open_chart(const Arguments *arguments, const amble_player *player, amble_chart **chart,
                       amble_error *error) {
    const char *path = flag_text(arguments, "svg");
    int actor = 0;
    if (!path)
        return !flag_given(arguments, "walker") ||
               fail(error, "--walker: it picks the walker to draw, so it needs --svg");
    if (!require_not_input(path, player, error) ||
        !flag_walker(arguments, amble_player_actor_count(player), &actor, error))
        return false;
    defer_interrupts();
    *chart = amble_chart_create(player, actor, error);
    return *chart || blame(error, path);
}

static bool check(const Arguments *arguments, amble_error *error) {
    if (!require_output(flag_text(arguments, "svg"), ".svg", error))
        return false;
    g_autoptr(amble_player) player = open_player(arguments, error);
    g_autoptr(GArray) watches = player ? watch_actors(player, error) : NULL;
    g_autoptr(amble_chart) chart = NULL;
    if (!watches || !open_chart(arguments, player, &chart, error) ||
        !play(player, watches, chart, error) ||
        (chart && !amble_write_chart(chart, flag_text(arguments, "svg"), error)))
        return false;

    double duration = amble_player_scene(player)->duration;
    if (flag_given(arguments, "json"))
        report_json(watches, duration);
    else if (watches->len == 0)
        say("The scene has no walkers");
    else
        for (unsigned i = 0; i < watches->len; i++)
            report_text(&g_array_index(watches, Watch, i), i, duration);
    return true;
}

const Command check_command = {
    .name = "check",
    .summary = "Measure a walk's slide, penetration and peak joint speed",
    .operand = "[SCENE]",
    .flags =
        (const Flag[]){
            {"json", NULL, "Print the figures as JSON"},
            {"svg", "FILE", "Draw the footfall chart and the legs' joint curves"},
            {"walker", "N", "The walker to draw, counted from 0 (default: 0)"},
            {0},
        },
    .shared_flags = scene_flags,
    .examples = "  amble check --rig human --passes 80 --turn 15\n"
                "  amble check scene.json --json",
    .run = check,
};

/* What is said before the work starts, of all that may spoil a job. */
#include "job_parts.h"
#include "terminal.h"
#include "words.h"

#include <math.h>

#define TIME_TO_SET_OFF 0.1 /* seconds */
#define DEEPEST_BRUSH 0.1   /* of the body's height */
#define LATE_ARRIVAL 0.25   /* seconds */
#define TIME_TO_SETTLE 1    /* seconds, after a trip's end */

/* ---- Its models ------------------------------------------------------------------------------ */

static void warn_once(GHashTable *said, const char *file, const char *text) {
    char *line =
        g_str_has_prefix(text, file) ? g_strdup(text) : g_strconcat(file, ": ", text, NULL);
    if (!g_hash_table_contains(said, line))
        complain("warning: %s", line);
    g_hash_table_add(said, line);
}

static void warn_of_model(GHashTable *said, const char *file, const amble_model *model,
                          float height) {
    const char *text;
    for (int i = 0; (text = amble_model_warning(model, height, i)); i++)
        warn_once(said, file, text);
}

static bool is_beyond(amble_command command, amble_command limits) {
    return fabsf(command.speed) > limits.speed || fabsf(command.turn) > limits.turn ||
           fabsf(command.strafe) > limits.strafe;
}

/* Only a robot gets this far with too fast a command. */
static void warn_of_slowing(GHashTable *said, const amble_scene_walker *walker, const char *file,
                            float height, const amble_rig *rig) {
    amble_command limits = amble_rig_command_limits(rig, height);
    bool is_slowed = walker->speed > limits.speed;
    for (int i = 0; i < walker->cue_count; i++)
        is_slowed |= is_beyond(walker->cues[i]->command, limits);
    for (int i = 0; i < walker->path_count; i++)
        is_slowed |= walker->path[i]->speed > limits.speed;
    if (!is_slowed)
        return;
    g_autofree char *allowed = limits_words(limits);
    g_autofree char *text = g_strconcat("it is slowed to what its joints allow: ", allowed, NULL);
    warn_once(said, file, text);
}

static void warn_of_models(const amble_player *player) {
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const amble_scene *scene = amble_player_scene(player);
    warn_of_model(said, scene->terrain->file, amble_player_level(player), 0);
    const amble_actor *actor;
    bool seen[1 + AMBLE_MAX_MIX] = {false}; /* rigs of the present entry */
    for (int i = 0, entry = 0; (actor = amble_player_actor(player, i)); i++) {
        const amble_scene_walker *walker = scene->walkers[actor->entry];
        const amble_scene_mix *mix = actor->mix >= 0 ? walker->mix[actor->mix] : NULL;
        if (actor->entry != entry)
            memset(seen, 0, sizeof seen);
        entry = actor->entry;
        if (seen[1 + actor->mix])
            continue;
        seen[1 + actor->mix] = true;
        const char *file = mix ? mix->rig : walker->rig;
        float height = mix ? mix->height : walker->height;
        warn_of_model(said, file, actor->model, height);
        warn_of_slowing(said, walker, file, height, actor->model->rig);
    }
}

/* ---- The start of its one walker, where flags alone have placed it --------------------------- */

/* Tried in a world of its own, since a player cannot go back. */
static bool is_blocked_at_once(const amble_player *player) {
    const amble_scene_walker *walker = amble_player_scene(player)->walkers[0];
    amble_walker_def def = amble_walker_defaults(amble_player_actor(player, 0)->model->rig);
    def.height = walker->height;
    def.at =
        (amble_point){walker->at.x, isnan(walker->at.y) ? def.at.y : walker->at.y, walker->at.z};
    def.heading = walker->heading;
    def.command = walker->cues[0]->command;
    amble_world_def setting = amble_world_defaults();
    setting.ground = amble_player_terrain(player);
    amble_world *world = amble_world_create(&setting, NULL);
    amble_walker trial = world ? amble_walker_add(world, &def, NULL) : 0;
    amble_walker_state state = {.size = sizeof state};
    bool is_blocked = trial && amble_world_step(world, TIME_TO_SET_OFF, NULL) &&
                      amble_walker_get_state(world, trial, &state, NULL) && state.blocked;
    amble_world_destroy(world);
    return is_blocked;
}

static bool is_in_ground(const amble_player *player, float scale) {
    const amble_actor *actor = amble_player_actor(player, 0);
    amble_meter *meter =
        amble_meter_create(amble_player_world(player), actor->walker, actor->model, NULL);
    if (!meter)
        return false;
    amble_meter_record(meter);
    double depth = amble_meter_figures(meter)->penetration;
    amble_meter_destroy(meter);
    return depth > DEEPEST_BRUSH * scale * amble_rig_height(actor->model->rig);
}

static const char *fault_of_start(const amble_player *player, float scale) {
    if (!has_trip(amble_player_scene(player)->walkers[0]) && is_blocked_at_once(player))
        return "blocked";
    return is_in_ground(player, scale) ? "partly inside the ground" : NULL;
}

static void warn_of_start(const amble_player *player) {
    const amble_scene *scene = amble_player_scene(player);
    amble_walker_state state = {.size = sizeof state};
    amble_walker_get_state(amble_player_world(player), amble_player_actor(player, 0)->walker,
                           &state, NULL);
    const char *fault = scene->terrain->file ? fault_of_start(player, state.scale) : NULL;
    if (fault)
        complain("warning: %s is %s where it starts on %s, at [%.2f, %.2f, %.2f]; %s, and "
                 "--heading another way",
                 scene->walkers[0]->rig, fault, scene->terrain->file, state.position.x,
                 state.position.y, state.position.z,
                 amble_player_level(player) ? "--at X,Y,Z picks another place or a lower floor"
                                            : "--at picks another place");
}

/* ---- Its trips ------------------------------------------------------------------------------- */

/* Whether anything in the scene could make the trip go otherwise than it would by itself. */
static bool is_disturbed(const amble_player *player, const amble_scene_walker *walker) {
    for (int i = 0; i < walker->cue_count; i++) {
        amble_cue_kind kind = walker->cues[i]->kind;
        if (kind == AMBLE_CUE_DRIVE || kind == AMBLE_CUE_GO || kind == AMBLE_CUE_TELEPORT ||
            kind == AMBLE_CUE_JUMP)
            return true;
    }
    return amble_player_scene(player)->platform_count > 0;
}

static void warn_of_end(const amble_player *player, int entry, const amble_trip_state *end) {
    const amble_scene *scene = amble_player_scene(player);
    const amble_scene_walker *walker = scene->walkers[entry];
    amble_point at = end->position;
    if (end->phase == AMBLE_TRIP_BLOCKED)
        complain(
            "warning: walkers[%d] (%s) is blocked at [%.2f, %.2f, %.2f], %.1f m before the end "
            "of its path; move the path, or give a goal to have a route found",
            entry, walker->rig, at.x, at.y, at.z, end->distance);
    else if (end->phase != AMBLE_TRIP_ARRIVED)
        complain("warning: walkers[%d] (%s) needs more than a day to arrive", entry, walker->rig);
    else if (end->arrived_at > scene->duration + LATE_ARRIVAL)
        complain("warning: walkers[%d] (%s) arrives at %.1f s, and the duration is %g s", entry,
                 walker->rig, end->arrived_at, scene->duration);
}

/* Warns of each trip that will not get to its end, or else may set the duration to show it all. */
static void foresee_trips(amble_player *player, bool fit_duration) {
    const amble_scene *scene = amble_player_scene(player);
    for (int entry = 0, first = 0; entry < scene->walker_count; entry++) {
        const amble_scene_walker *walker = scene->walkers[entry];
        amble_trip_state end = {.size = sizeof end};
        if (has_trip(walker) && !is_disturbed(player, walker) &&
            amble_walker_foresee_trip(amble_player_world(player),
                                      amble_player_actor(player, first)->walker, &end, NULL)) {
            double ends_at = end.phase == AMBLE_TRIP_BLOCKED ? end.blocked_at : end.arrived_at;
            if (fit_duration && !isnan(ends_at))
                amble_player_set_duration(player, ceil(ends_at + TIME_TO_SETTLE), NULL);
            warn_of_end(player, entry, &end);
        }
        first += walker->count;
    }
}

void look_ahead(amble_player *player, bool has_scene, bool fit_duration) {
    warn_of_models(player);
    if (!has_scene)
        warn_of_start(player);
    foresee_trips(player, fit_duration);
}

#include "census.h"
#include "outputs.h"
#include "progress.h"
#include "terminal.h"
#include "values.h"

#include <math.h>

static const char OUTPUTS[] = ".glb .bvh .csv .json";

static bool wants_loops(const Arguments *arguments) {
    return flag_given(arguments, "loop") || flag_given(arguments, "set") ||
           flag_given(arguments, "clip");
}

/* The walker that loops are made of. In a group, its body and its height may be its own. */
typedef struct Looper {
    const amble_scene_walker *entry;
    const amble_rig *rig;
    float height;
} Looper;

static Looper looper_of(const amble_player *player, const amble_actor *actor) {
    amble_walker_state state = {.size = sizeof state};
    amble_walker_get_state(amble_player_world(player), actor->walker, &state, NULL);
    return (Looper){amble_player_scene(player)->walkers[actor->entry], actor->model->rig,
                    state.scale * amble_rig_height(actor->model->rig)};
}

/* The first walking that a scene tells it to do, which includes what the flags say. */
static amble_command first_command(Looper looper) {
    const amble_scene_walker *entry = looper.entry;
    amble_command command = {.speed = entry->speed > 0 ? entry->speed
                                                       : amble_rig_pace(looper.rig, looper.height)};
    for (int i = 0; i < entry->cue_count; i++) {
        if (entry->cues[i]->kind == AMBLE_CUE_DRIVE)
            command = entry->cues[i]->command;
        if (sets_walking(entry->cues[i]))
            break;
    }
    return command;
}

static float retuned(const Arguments *arguments, const char *flag, float rate, float factor) {
    return flag_given(arguments, flag) ? rate * fabsf(factor) : rate;
}

/* --speed is the walk's, --turn the turn's on the spot and --strafe the strafe's. The other loops
 * keep their proportions to those. */
static bool add_set(const Arguments *arguments, Looper looper, GArray *loops, amble_error *error) {
    amble_command usual = {amble_rig_pace(looper.rig, looper.height), 0, 0};
    for (int i = 0; amble_locomotion_name(i); i++) {
        amble_loop loop = amble_loop_defaults();
        if (!amble_locomotion_loop(looper.rig, looper.height, i, &loop, error))
            return false;
        usual.turn = fmaxf(usual.turn, loop.command.turn);
        usual.strafe = fmaxf(usual.strafe, loop.command.strafe);
        g_array_append_val(loops, loop);
    }
    amble_command asked = first_command(looper);
    for (guint i = 0; i < loops->len; i++) {
        amble_loop *loop = &g_array_index(loops, amble_loop, i);
        amble_command *rates = &loop->command;
        rates->speed = retuned(arguments, "speed", rates->speed, asked.speed / usual.speed);
        rates->turn = retuned(arguments, "turn", rates->turn, asked.turn / usual.turn);
        rates->strafe = retuned(arguments, "strafe", rates->strafe, asked.strafe / usual.strafe);
        loop->gait = looper.entry->gait;
    }
    return true;
}

static bool choose_loops(const Arguments *arguments, const amble_player *player, GArray *loops,
                         amble_bake_def *def, amble_error *error) {
    const amble_actor *actor = amble_player_actor(player, MAX(def->actor, 0));
    if (!actor || !wants_loops(arguments))
        return true;
    Looper looper = looper_of(player, actor);
    int clip = -1;
    if (!flag_word(arguments, "clip", amble_locomotion_name, &clip, error))
        return false;
    if (clip < 0 && !flag_given(arguments, "set")) {
        amble_loop loop = amble_loop_defaults();
        loop.command = first_command(looper);
        loop.gait = looper.entry->gait;
        g_array_append_val(loops, loop);
    } else if (!add_set(arguments, looper, loops, error)) {
        return false;
    }
    def->loops = &g_array_index(loops, amble_loop, MAX(clip, 0));
    def->loop_count = clip < 0 ? (int)loops->len : 1;
    return true;
}

/* The library refuses these too, but only once the walkers are placed, and it cannot name the flag
 * that helps. */
static bool check_choices(const Arguments *arguments, const Job *job, const amble_bake_def *def,
                          amble_error *error) {
    const char *output = flag_text(arguments, "output");
    int walkers = def->actor < 0 ? count_walkers(job->scene) : 1;
    if (walkers > 1 && (wants_loops(arguments) || has_extension(output, ".bvh")))
        return fail(error, "%s: %s holds one walker, and the scene has %d; pick one with --walker",
                    output, wants_loops(arguments) ? "a loop" : "a BVH", walkers);
    if (flag_given(arguments, "set") && !flag_given(arguments, "clip") &&
        has_extension(output, ".bvh .csv"))
        return fail(error, "%s: this kind of file holds one clip; pick one with --clip", output);
    return wants_loops(arguments) || !job->has_duration ||
           amble_bake_check_size(output, job->scene->duration, def->fps,
                                 count_bones(job, def->actor), error);
}

static bool spare_inputs(const char *output, const amble_bake_def *def, const amble_player *player,
                         amble_error *error) {
    return require_not_input(output, player, error) &&
           (!def->ground_path || require_not_input(def->ground_path, player, error)) &&
           (!def->footfalls_path || require_not_input(def->footfalls_path, player, error));
}

/* A CSV cannot hold the ground, which goes into an OBJ of the same name. */
static char *ground_beside(const Arguments *arguments) {
    const char *output = flag_text(arguments, "output");
    if (!flag_given(arguments, "with-ground") || !has_extension(output, ".csv"))
        return NULL;
    return g_strdup_printf("%.*s.obj", (int)(strrchr(output, '.') - output), output);
}

static void warn(void *output, const char *text) {
    complain("warning: %s: %s", (const char *)output, text);
}

static bool bake(const Arguments *arguments, amble_error *error) {
    const char *output = flag_text(arguments, "output");
    amble_bake_def def = amble_bake_defaults();
    g_autofree char *ground = ground_beside(arguments);
    def.ground_path = ground;
    def.with_ground = flag_given(arguments, "with-ground") && !ground;
    def.keep_clips = flag_given(arguments, "keep-clips");
    def.in_place = flag_given(arguments, "in-place");
    def.footfalls_path = flag_text(arguments, "footfalls");
    def.warner = (amble_warner){warn, (void *)output};
    def.progress = progress_callback("Baking");
    if (!require_output(output, OUTPUTS, error) || !require_output(ground, ".obj", error) ||
        !require_output(def.footfalls_path, ".json", error) ||
        !flag_fps(arguments, &def.fps, error))
        return false;

    g_auto(Job) job = {0};
    if (!job_read(&job, arguments, error) ||
        !flag_walker(arguments, count_walkers(job.scene), &def.actor, error) ||
        !check_choices(arguments, &job, &def, error))
        return false;
    g_autoptr(amble_player) player = job_start(&job, arguments, error);
    g_autoptr(GArray) loops = g_array_new(FALSE, FALSE, sizeof(amble_loop));
    if (!player || !choose_loops(arguments, player, loops, &def, error) ||
        !spare_inputs(output, &def, player, error))
        return false;
    defer_interrupts();
    return amble_bake(player, &def, output, error);
}

const Command bake_command = {
    .name = "bake",
    .summary = "Write a walk as an animation that other programs can open",
    .operand = "[SCENE]",
    .output = "The .glb, .bvh or .csv to write, or a .json of footfalls",
    .flags =
        (const Flag[]){
            {"fps", "N", "Keys a second, such as 24, 29.97 or 30000/1001 (default: 30)"},
            {"in-place", NULL, "Leave out the root motion"},
            {"loop", NULL, "One seamless cycle on level ground, at --speed, --turn and --strafe"},
            {"set", NULL, "A loop each for idle, walk, run, backward, strafes and turns"},
            {"clip", "NAME", "Only one loop of that set"},
            {"walker", "N", "Only this walker of the scene, counted from 0"},
            {"footfalls", "FILE", "Write the footfalls to this .json as well"},
            {"with-ground", NULL, "Put the ground in the GLB too, or in an OBJ beside the CSV"},
            {"keep-clips", NULL, "Keep the model's own clips in the GLB, after amble's"},
            {0},
        },
    .shared_flags = scene_flags,
    .examples = "  amble bake --rig human --speed 1.2 --turn 10 -o walk.bvh\n"
                "  amble bake --rig hero.glb --set --in-place -o locomotion.glb\n"
                "  amble bake scene.json --fps 60 --with-ground -o scene.glb",
    .run = bake,
};

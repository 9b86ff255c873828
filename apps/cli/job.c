#include "job.h"
#include "files.h"
#include "terminal.h"

#include <math.h>

#define MIN_HEIGHT 0.05
#define MAX_HEIGHT 1000
#define MAX_RATE 100000
#define MIN_DURATION 0.001
#define MIN_FPS 1
#define MAX_FPS 1000

const Flag scene_flags[] = {
    {"rig", "RIG", "A built-in body (default: " DEFAULT_RIG ")"},
    {"height", "METRES", "Scale the body to stand this tall"},
    {"speed", "M/S", "Negative walks backward (default: its natural pace)"},
    {"turn", "DEG/S", "Positive steers to its left"},
    {"duration", "SECONDS", "How long the walk lasts (default: 10)"},
    {"terrain", "FILE", "A GeoTIFF or ESRI ASCII grid (default: generated hills)"},
    {"seed", "N", "Which hills to generate"},
    {"passes", "N", "How far the hills grow; 0 is level"},
    {0},
};

bool flag_fps(const Arguments *arguments, double *fps, amble_error *error) {
    return flag_double(arguments, "fps", MIN_FPS, MAX_FPS, fps, error);
}

static bool override_terrain(const Arguments *arguments, amble_scene_terrain *terrain,
                             amble_error *error) {
    const char *file = flag_text(arguments, "terrain");
    bool hills = flag_given(arguments, "seed") || flag_given(arguments, "passes");
    if (file && hills)
        return fail(error, "--terrain: a file cannot go with --seed or --passes, which generate "
                           "hills in its place");
    if (file || hills)
        amble_scene_set_text(&terrain->file, file);
    return flag_seed(arguments, &terrain->seed, error) &&
           flag_int(arguments, "passes", 0, AMBLE_MAX_PASSES, &terrain->passes, error);
}

/* Leaves `rate` alone if the flag was not given. */
static bool read_rate(const Arguments *arguments, const char *flag, float limit, const char *unit,
                      float *rate, amble_error *error) {
    if (!flag_float(arguments, flag, -MAX_RATE, MAX_RATE, rate, error))
        return false;
    /* The limit is shown rounded down, so that the figure in the message is itself allowed. */
    return !flag_given(arguments, flag) || fabsf(*rate) <= limit ||
           fail(error, "--%s: %g is out of range; this body manages %g %s at most", flag, *rate,
                floor(limit * 100.0) / 100, unit);
}

static bool override_command(const Arguments *arguments, amble_command limits,
                             amble_command *command, amble_error *error) {
    return read_rate(arguments, "speed", limits.speed, "m/s", &command->speed, error) &&
           read_rate(arguments, "turn", limits.turn, "deg/s", &command->turn, error);
}

static bool sets_walking(const amble_cue *cue) {
    return cue->kind == AMBLE_CUE_DRIVE &&
           (cue->command.speed != 0 || cue->command.turn != 0 || cue->command.strafe != 0);
}

/* The flags change every command but the halts, so a scene keeps its timing. A walker that would
 * only stand sets off at time 0. */
static bool override_driving(const Arguments *arguments, amble_scene_walker *walker,
                             amble_error *error) {
    g_autoptr(amble_model) model = open_model(walker->rig, error);
    if (!model)
        return true; /* the player will refuse it, and knows its place in the scene */
    amble_command limits = amble_rig_command_limits(model->rig, walker->height);
    bool walks = false;
    for (int i = 0; i < walker->cue_count; i++) {
        if (!sets_walking(walker->cues[i]))
            continue;
        walks = true;
        if (!override_command(arguments, limits, &walker->cues[i]->command, error))
            return false;
    }
    if (walks)
        return true;
    amble_cue *cue = amble_scene_add_cue(walker, 0, AMBLE_CUE_DRIVE);
    cue->command.speed = amble_rig_pace(model->rig, walker->height);
    return override_command(arguments, limits, &cue->command, error);
}

static bool override_walkers(const Arguments *arguments, amble_scene *scene, amble_error *error) {
    const char *rig = flag_text(arguments, "rig");
    g_autoptr(amble_model) model = rig ? open_model(rig, error) : NULL;
    if (rig && !model)
        return blame(error, "--rig");
    bool driven = !arguments_operand(arguments) || flag_given(arguments, "speed") ||
                  flag_given(arguments, "turn");
    for (int i = 0; i < scene->walker_count; i++) {
        amble_scene_walker *walker = scene->walkers[i];
        if (rig)
            amble_scene_set_text(&walker->rig, rig);
        if (!flag_float(arguments, "height", MIN_HEIGHT, MAX_HEIGHT, &walker->height, error) ||
            (driven && !override_driving(arguments, walker, error)))
            return false;
    }
    return true;
}

static amble_scene *default_scene(void) {
    amble_scene *scene = amble_scene_create();
    amble_scene_add_walker(scene, DEFAULT_RIG);
    return scene;
}

static amble_scene *read_scene(const char *path, amble_error *error) {
    for (int i = 0; amble_builtin_name(i); i++) {
        if (g_str_equal(path, amble_builtin_name(i))) {
            fail(error, "%s: this is a rig and not a scene; write --rig %s", path, path);
            return NULL;
        }
    }
    return amble_read_scene(path, error);
}

amble_player *open_player(const Arguments *arguments, amble_error *error) {
    const char *path = arguments_operand(arguments);
    g_autoptr(amble_scene) scene = path ? read_scene(path, error) : default_scene();
    if (!scene ||
        !flag_double(arguments, "duration", MIN_DURATION, AMBLE_MAX_SECONDS, &scene->duration,
                     error) ||
        !override_terrain(arguments, scene->terrain, error) ||
        !override_walkers(arguments, scene, error))
        return NULL;
    return amble_player_create(scene, amble_file_loader(), error);
}

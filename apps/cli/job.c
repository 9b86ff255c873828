#include "job.h"
#include "files.h"
#include "terminal.h"

#include <math.h>

#define TERRAIN_EXTENSIONS ".asc .tif .tiff .hgt"

#define MIN_HEIGHT 0.05
#define MAX_HEIGHT 1000
#define MAX_RATE 100000
#define MIN_DURATION 0.001
#define MIN_FPS 1
#define MAX_FPS 1000

/* From the usual place in front, stairs would hide the feet that climb them. */
static const amble_camera FROM_THE_SIDE = {.azimuth = 100, .elevation = 16, .zoom = 0.8f};

const Flag scene_flags[] = {
    {"rig", "RIG", "A built-in body (default: " DEFAULT_RIG ")"},
    {"height", "METRES", "Scale the body to stand this tall"},
    {"speed", "M/S", "Negative walks backward (default: its natural pace)"},
    {"turn", "DEG/S", "Positive steers to its left"},
    {"strafe", "M/S", "Positive steps to its left"},
    {"gait", "NAME", "Fix the gait, such as run, trot or tripod (default: auto)"},
    {"style", "NAME", "A way of walking, such as march, sneak, heavy or limp"},
    {"duration", "SECONDS", "How long the walk lasts (default: 10)"},
    {"terrain", "FILE|KIND", "A GeoTIFF or ASCII grid; or hills (default), stairs, ramp, course"},
    {"seed", "N", "Which hills, or the course's rubble"},
    {"passes", "N", "How far the hills grow; 0 is level"},
    {0},
};

bool flag_fps(const Arguments *arguments, double *fps, amble_error *error) {
    return flag_double(arguments, "fps", MIN_FPS, MAX_FPS, fps, error);
}

const char *terrain_word(int index) {
    return amble_terrain_name((amble_terrain_kind)index);
}

double shown_limit(float limit) {
    return floor(limit * 100.0) / 100;
}

char *list_gaits(const amble_rig *rig) {
    GString *list = g_string_new(NULL);
    for (amble_gait gait = AMBLE_GAIT_AUTO + 1; amble_gait_name(gait); gait++)
        if (amble_rig_has_gait(rig, gait))
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", amble_gait_name(gait));
    return g_string_free(list, FALSE);
}

/* Whether the terrain has what --seed and --passes would set. */
static bool takes_flags(const Arguments *arguments, const amble_scene_terrain *terrain) {
    bool hills = !terrain->file && terrain->kind == AMBLE_TERRAIN_HILLS;
    bool course = !terrain->file && terrain->kind == AMBLE_TERRAIN_COURSE;
    return hills ||
           (!flag_given(arguments, "passes") && (course || !flag_given(arguments, "seed")));
}

static bool override_terrain(const Arguments *arguments, amble_scene_terrain *terrain,
                             amble_error *error) {
    const char *asked = flag_text(arguments, "terrain");
    int kind = find_word(asked, terrain_word);
    if (asked && kind < 0 && !strpbrk(asked, "./") && !g_file_test(asked, G_FILE_TEST_EXISTS)) {
        g_autofree char *kinds = list_words(terrain_word);
        return fail(error, "--terrain: \"%s\" is neither a file nor one of %s", asked, kinds);
    }
    if (asked) {
        amble_scene_set_text(&terrain->file, kind < 0 ? asked : NULL);
        terrain->kind = (amble_terrain_kind)MAX(kind, 0);
    }
    if (!takes_flags(arguments, terrain)) {
        if (asked)
            return fail(
                error, "--terrain: %s cannot go with --%s, which generates hills in its place",
                kind < 0 ? "a file" : asked, flag_given(arguments, "passes") ? "passes" : "seed");
        amble_scene_set_text(&terrain->file, NULL);
        terrain->kind = AMBLE_TERRAIN_HILLS;
    }
    return flag_seed(arguments, &terrain->seed, error) &&
           flag_int(arguments, "passes", 0, AMBLE_MAX_PASSES, &terrain->passes, error);
}

/* Leaves `rate` alone if the flag was not given. */
static bool read_rate(const Arguments *arguments, const char *flag, float limit, const char *unit,
                      float *rate, amble_error *error) {
    if (!flag_float(arguments, flag, -MAX_RATE, MAX_RATE, rate, error))
        return false;
    return !flag_given(arguments, flag) || fabsf(*rate) <= limit ||
           fail(error, "--%s: %g is out of range; this body manages %g %s at most", flag, *rate,
                shown_limit(limit), unit);
}

static bool override_command(const Arguments *arguments, amble_command limits,
                             amble_command *command, amble_error *error) {
    return read_rate(arguments, "speed", limits.speed, "m/s", &command->speed, error) &&
           read_rate(arguments, "turn", limits.turn, "deg/s", &command->turn, error) &&
           read_rate(arguments, "strafe", limits.strafe, "m/s", &command->strafe, error);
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

static const char *gait_word(int index) {
    return amble_gait_name((amble_gait)index);
}

static void remove_cues(amble_scene_walker *walker, amble_cue_kind kind) {
    for (int i = walker->cue_count - 1; i >= 0; i--)
        if (walker->cues[i]->kind == kind)
            amble_scene_remove_cue(walker, i);
}

static bool check_gait(const char *rig, amble_gait gait, amble_error *error) {
    g_autoptr(amble_model) model = open_model(rig, NULL);
    if (!model || gait == AMBLE_GAIT_AUTO || amble_rig_has_gait(model->rig, gait))
        return true; /* the player refuses a bad rig, and knows its place in the scene */
    g_autofree char *gaits = list_gaits(model->rig);
    return fail(error, "--gait: %s has no gait \"%s\"; its gaits are %s", rig,
                amble_gait_name(gait), gaits);
}

/* A gait or a style that a flag gives holds for the whole walk. */
static bool override_manner(const Arguments *arguments, amble_scene_walker *walker,
                            amble_error *error) {
    int gait = -1, style = -1;
    if (!flag_word(arguments, "gait", gait_word, &gait, error) ||
        !flag_word(arguments, "style", amble_style_name, &style, error))
        return false;
    if (gait >= 0) {
        walker->gait = (amble_gait)gait;
        remove_cues(walker, AMBLE_CUE_GAIT);
        if (!check_gait(walker->rig, walker->gait, error))
            return false;
    }
    if (style < 0)
        return true;
    remove_cues(walker, AMBLE_CUE_STYLE);
    return amble_style_preset(amble_style_name(style), &walker->style, error);
}

static bool override_walkers(const Arguments *arguments, amble_scene *scene, amble_error *error) {
    const char *rig = flag_text(arguments, "rig");
    g_autoptr(amble_model) model = rig ? open_model(rig, error) : NULL;
    if (rig && !model)
        return blame(error, "--rig");
    bool driven = !arguments_operand(arguments) || flag_given(arguments, "speed") ||
                  flag_given(arguments, "turn") || flag_given(arguments, "strafe");
    for (int i = 0; i < scene->walker_count; i++) {
        amble_scene_walker *walker = scene->walkers[i];
        if (rig)
            amble_scene_set_text(&walker->rig, rig);
        if (!flag_float(arguments, "height", MIN_HEIGHT, MAX_HEIGHT, &walker->height, error) ||
            !override_manner(arguments, walker, error) ||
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
    if (find_word(path, amble_builtin_name) >= 0)
        fail(error, "%s: this is a rig and not a scene; write --rig %s", path, path);
    else if (find_word(path, terrain_word) >= 0 || has_extension(path, TERRAIN_EXTENSIONS))
        fail(error, "%s: this is a terrain and not a scene; put --terrain before it", path);
    else
        return amble_read_scene(path, error);
    return NULL;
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
    if (!path && scene->terrain->kind != AMBLE_TERRAIN_HILLS)
        *scene->camera = FROM_THE_SIDE;
    return amble_player_create(scene, amble_file_loader(), error);
}

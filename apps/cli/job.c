#include "job.h"
#include "files.h"
#include "job_models.h"
#include "terminal.h"

#include <math.h>

#define TERRAIN_EXTENSIONS ".asc .tif .tiff .hgt .png .r16 .raw .r32 .dem .img .obj .stl .ply"

#define MAX_RATE 100000
#define MIN_DURATION 0.001
#define MIN_FPS 1
#define MAX_FPS 1000

const Flag scene_flags[] = {
    {"rig", "RIG",
     "A character, a URDF robot, a rig file or a built-in (default: " DEFAULT_RIG ")"},
    {"package-path", "FOLDER...", "Look for a URDF's packages here too; may be repeated"},
    {"height", "METRES", "Scale the body to stand this tall"},
    {"at", "X,[Y,]Z", "Where it starts; Y picks a floor (default: the origin)"},
    {"heading", "DEGREES", "Which way it starts, to the left of +Z"},
    {"path", "\"X,Z X,Z\"", "Follow these points, each X,Z or X,Y,Z"},
    {"goal", "X,[Y,]Z", "Find a route to this place, and walk it"},
    {"arrive", "SECONDS", "Reach the end of the path or route at this time"},
    {"facing", "DEGREES", "The heading to turn to there"},
    {"speed", "M/S", "Negative walks backward (default: its natural pace)"},
    {"turn", "DEG/S", "Positive steers to its left"},
    {"strafe", "M/S", "Positive steps to its left"},
    {"gait", "NAME", "Fix the gait, such as run, trot or tripod (default: auto)"},
    {"style", "NAME", "A way of walking, such as march, sneak, heavy or limp"},
    {"avoidance", "on|off",
     "Whether walkers keep out of one another (default: the scene's, or off)"},
    {"duration", "SECONDS", "How long the walk lasts (default: 10, or all of a --path or --goal)"},
    {"terrain", "FILE|KIND", "Elevations or a level; or hills (default), stairs, ramp, course"},
    {"seed", "N", "Which hills, or the course's rubble"},
    {"passes", "N", "How far the hills grow; 0 is level"},
    TERRAIN_FILE_FLAGS,
    {0},
};

bool flag_fps(const Arguments *arguments, double *fps, amble_error *error) {
    const char *text = flag_text(arguments, "fps"), *slash = text ? strchr(text, '/') : NULL;
    if (!slash)
        return flag_double(arguments, "fps", MIN_FPS, MAX_FPS, fps, error);
    char *top_end, *end;
    double rate = g_ascii_strtod(text, &top_end) / g_ascii_strtod(slash + 1, &end);
    if (top_end != slash || *end || !(rate >= MIN_FPS && rate <= MAX_FPS))
        return fail(error, "--fps: \"%s\" is not a fraction from %d to %d, such as 30000/1001",
                    text, MIN_FPS, MAX_FPS);
    *fps = rate;
    return true;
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

static bool override_pace(const Arguments *arguments, amble_scene_walker *walker, float limit,
                          amble_error *error) {
    const char *other = flag_given(arguments, "turn") ? "turn" : "strafe";
    if (flag_given(arguments, other))
        return fail(error, "--%s: it cannot go with a path or a goal, which does the steering",
                    other);
    if (!flag_given(arguments, "speed"))
        return true;
    return read_rate(arguments, "speed", limit, "m/s", &walker->speed, error) &&
           (walker->speed > 0 || fail(error, "--speed: on a path or a route it must be above 0"));
}

/* The flags change every command but the halts, so a scene keeps its timing. A walker that would
 * only stand sets off at time 0. */
static bool override_driving(const Arguments *arguments, amble_scene_walker *walker,
                             const amble_rig *rig, amble_error *error) {
    amble_command limits = amble_rig_command_limits(rig, walker->height);
    if (amble_rig_skeleton(rig)->is_mechanism) /* it slows down instead, with a warning */
        limits = (amble_command){MAX_RATE, MAX_RATE, MAX_RATE};
    if (has_trip(walker))
        return override_pace(arguments, walker, limits.speed, error);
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
    amble_cue *cue = amble_scene_add_cue(walker, 0, AMBLE_CUE_DRIVE, NULL);
    cue->command.speed = amble_rig_pace(rig, walker->height);
    return override_command(arguments, limits, &cue->command, error);
}

static const char *gait_word(int index) {
    return amble_gait_name((amble_gait)index);
}

void remove_cues(amble_scene_walker *walker, amble_cue_kind kind) {
    for (int i = walker->cue_count - 1; i >= 0; i--)
        if (walker->cues[i]->kind == kind)
            amble_scene_remove_cue(walker, i, NULL);
}

static bool check_gait(const amble_scene_walker *walker, const amble_rig *rig, amble_error *error) {
    if (walker->gait == AMBLE_GAIT_AUTO || amble_rig_has_gait(rig, walker->gait))
        return true;
    g_autofree char *gaits = list_gaits(rig);
    return fail(error, "--gait: %s has no gait \"%s\"; its gaits are %s", walker->rig,
                amble_gait_name(walker->gait), gaits);
}

/* A gait or a style that a flag gives holds for the whole walk. */
static bool override_manner(const Arguments *arguments, amble_scene_walker *walker,
                            const amble_rig *rig, amble_error *error) {
    int gait = -1, style = -1;
    if (!flag_word(arguments, "gait", gait_word, &gait, error) ||
        !flag_word(arguments, "style", amble_style_name, &style, error))
        return false;
    if (gait >= 0) {
        walker->gait = (amble_gait)gait;
        remove_cues(walker, AMBLE_CUE_GAIT);
        if (!check_gait(walker, rig, error))
            return false;
    }
    if (style < 0)
        return true;
    remove_cues(walker, AMBLE_CUE_STYLE);
    return amble_style_preset(amble_style_name(style), &walker->style, error);
}

static bool override_walkers(const Arguments *arguments, amble_scene *scene, Shelf *shelf,
                             amble_error *error) {
    const char *rig = flag_text(arguments, "rig");
    if (rig && !shelf_model(shelf, rig, error))
        return blame(error, "--rig");
    bool driven = !arguments_operand(arguments) || flag_given(arguments, "speed") ||
                  flag_given(arguments, "turn") || flag_given(arguments, "strafe");
    for (int i = 0; i < scene->walker_count; i++) {
        amble_scene_walker *walker = scene->walkers[i];
        if (rig)
            amble_scene_set_text(&walker->rig, rig, NULL);
        const amble_model *model = shelf_model(shelf, walker->rig, NULL);
        if (!model)
            return true; /* the player will refuse it, and knows its place in the scene */
        if (!flag_float(arguments, "height", MIN_HEIGHT, MAX_HEIGHT, &walker->height, error) ||
            !override_trip(arguments, walker, error) ||
            !override_manner(arguments, walker, model->rig, error) ||
            (driven && !override_driving(arguments, walker, model->rig, error)))
            return false;
    }
    return true;
}

static const char *switch_word(int index) {
    return (const char *[]){"off", "on", NULL}[index];
}

static bool override_avoidance(const Arguments *arguments, amble_scene *scene, amble_error *error) {
    int on = scene->avoidance;
    if (!flag_word(arguments, "avoidance", switch_word, &on, error))
        return false;
    scene->avoidance = on;
    return true;
}

static amble_scene *default_scene(void) {
    amble_scene *scene = amble_scene_create();
    amble_scene_add_walker(scene, DEFAULT_RIG, NULL);
    return scene;
}

static amble_scene *read_scene(const char *path, amble_error *error) {
    if (find_word(path, amble_builtin_name) >= 0)
        fail(error, "%s: this is a rig and not a scene; write --rig %s", path, path);
    else if (has_extension(path, RIG_EXTENSIONS))
        fail(error, "%s: this is a model and not a scene; put --rig before it%s", path,
             amble_is_level_file(path) ? ", or --terrain if it is a level" : "");
    else if (find_word(path, terrain_word) >= 0 || has_extension(path, TERRAIN_EXTENSIONS))
        fail(error, "%s: this is a terrain and not a scene; put --terrain before it", path);
    else
        return amble_read_scene(path, error);
    return NULL;
}

static bool add_packages(const Arguments *arguments, amble_scene *scene, amble_error *error) {
    for (const char *const *folder = flag_list(arguments, "package-path"); folder && *folder;
         folder++) {
        if (!g_file_test(*folder, G_FILE_TEST_IS_DIR))
            return fail(error, "--package-path: %s is not a folder", *folder);
        amble_scene_add_package(scene, *folder, NULL);
    }
    return true;
}

/* From the usual place in front, stairs would hide the feet that climb them. */
static void look_from_the_side(amble_camera *camera) {
    camera->azimuth = 100;
    camera->elevation = 16;
    camera->zoom = 0.8f;
}

amble_player *open_player(const Arguments *arguments, amble_error *error) {
    const char *path = arguments_operand(arguments);
    g_autoptr(amble_scene) scene = path ? read_scene(path, error) : default_scene();
    if (scene)
        keep_scene_safe(scene);
    if (!scene ||
        !flag_double(arguments, "duration", MIN_DURATION, AMBLE_MAX_SECONDS, &scene->duration,
                     error) ||
        !override_terrain(arguments, scene->terrain, error) ||
        !override_avoidance(arguments, scene, error) || !add_packages(arguments, scene, error))
        return NULL;
    g_autoptr(Shelf) shelf = shelf_create(scene);
    if (!override_walkers(arguments, scene, shelf, error))
        return NULL;
    if (!path && scene->terrain->kind != AMBLE_TERRAIN_HILLS)
        look_from_the_side(scene->camera);
    amble_loader loader = shelf_loader(shelf);
    amble_player *player = amble_player_create(scene, &loader, error);
    if (!player)
        return NULL;
    warn_of_models(player);
    if (!path)
        warn_of_start(player);
    foresee_trips(player, !path && !flag_given(arguments, "duration"));
    return player;
}

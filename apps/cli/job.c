#include "job.h"
#include "job_parts.h"
#include "job_terrain.h"
#include "outputs.h"
#include "terminal.h"
#include "values.h"

#define MIN_DURATION 0.001 /* seconds */

const Flag scene_flags[] = {
    {"rig", "RIG",
     "A character, a URDF robot, a rig file or a built-in (default: " DEFAULT_RIG ")"},
    PACKAGE_FLAG,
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

/* From the usual place in front, stairs would hide the feet that climb them. */
static void look_from_the_side(amble_camera *camera) {
    camera->azimuth = 100;
    camera->elevation = 16;
    camera->zoom = 0.8f;
}

bool job_read(Job *job, const Arguments *arguments, amble_error *error) {
    const char *path = arguments_operand(arguments);
    amble_scene *scene = job->scene = path ? read_scene(path, error) : default_scene();
    if (!scene)
        return false;
    keep_scene_safe(scene);
    job->has_duration = path || flag_given(arguments, "duration");
    if (!flag_double(arguments, "duration", MIN_DURATION, AMBLE_MAX_SECONDS, &scene->duration,
                     error) ||
        !override_terrain(arguments, scene->terrain, error) ||
        !override_avoidance(arguments, scene, error) || !flag_packages(arguments, scene, error))
        return false;
    if (!path && scene->terrain->kind != AMBLE_TERRAIN_HILLS)
        look_from_the_side(scene->camera);
    job->shelf = shelf_create(scene);
    return override_walkers(arguments, scene, job->shelf, error);
}

void job_clear(Job *job) {
    g_clear_pointer(&job->shelf, shelf_destroy);
    amble_scene_destroy(job->scene);
}

amble_player *job_start(Job *job, const Arguments *arguments, amble_error *error) {
    amble_loader loader = shelf_loader(job->shelf);
    amble_player *player = amble_player_create(job->scene, &loader, error);
    if (player)
        look_ahead(player, arguments_operand(arguments) != NULL, !job->has_duration);
    return player;
}

amble_player *open_player(const Arguments *arguments, amble_error *error) {
    g_auto(Job) job = {0};
    return job_read(&job, arguments, error) ? job_start(&job, arguments, error) : NULL;
}

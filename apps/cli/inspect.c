#include "files.h"
#include "inspect_ground.h"
#include "inspect_rig.h"
#include "job.h"
#include "terminal.h"

#include <math.h>

static int count_platforms(const amble_player *player) {
    int count = 0;
    while (amble_player_platform(player, count))
        count++;
    return count;
}

static json_t *terrain_json(const amble_scene_terrain *terrain, const amble_ground *ground) {
    json_t *json = ground_json(ground);
    if (terrain->file) {
        json_object_set_new(json, "file", json_text(terrain->file));
        return json;
    }
    json_object_set_new(json, "kind", json_string(amble_terrain_name(terrain->kind)));
    if (terrain->kind == AMBLE_TERRAIN_HILLS) {
        json_object_set_new(json, "seed", json_integer(terrain->seed));
        json_object_set_new(json, "passes", json_integer(terrain->passes));
    }
    return json;
}

/* As a scene has it. */
static json_t *place_json(amble_point place) {
    return isnan(place.y) ? json_pack("[ff]", place.x, place.z)
                          : json_pack("[fff]", place.x, place.y, place.z);
}

static json_t *path_json(const amble_scene_walker *walker) {
    json_t *points = json_array();
    for (int i = 0; i < walker->path_count; i++)
        json_array_append_new(points, place_json(walker->path[i]->at));
    return points;
}

static json_t *walker_json(const amble_scene_walker *walker) {
    json_t *json = json_pack("{so si so sf si}", "rig", json_text(walker->rig), "count",
                             walker->count, "at", place_json(walker->at), "heading",
                             walker->heading, "commands", walker->cue_count);
    if (walker->path_count > 0)
        json_object_set_new(json, "path", path_json(walker));
    if (!isnan(walker->goal.x))
        json_object_set_new(json, "goal", place_json(walker->goal));
    return json;
}

static json_t *scene_json(const amble_scene *scene, const amble_ground *ground, int platforms) {
    json_t *walkers = json_array();
    for (int i = 0; i < scene->walker_count; i++)
        json_array_append_new(walkers, walker_json(scene->walkers[i]));
    return json_pack("{ss sf so si so}", "type", "scene", "duration", scene->duration, "terrain",
                     terrain_json(scene->terrain, ground), "platforms", platforms, "walkers",
                     walkers);
}

static char *place_text(amble_point place) {
    return isnan(place.y) ? g_strdup_printf("(%g, %g)", place.x, place.z)
                          : g_strdup_printf("(%g, %g, %g)", place.x, place.y, place.z);
}

static void describe_walker(const amble_scene_walker *walker) {
    g_autofree char *at = place_text(walker->at), *goal = place_text(walker->goal);
    say("  walker    %d x %s at %s, heading %g, with %d command%s", walker->count, walker->rig, at,
        walker->heading, walker->cue_count, walker->cue_count == 1 ? "" : "s");
    if (walker->path_count > 0)
        say("            on a path of %d point%s", walker->path_count,
            walker->path_count == 1 ? "" : "s");
    if (!isnan(walker->goal.x))
        say("            on a route to %s", goal);
}

static void describe_scene(const amble_scene *scene, const amble_ground *ground, int platforms) {
    say("%s: a scene of %g s", scene->source, scene->duration);
    for (int i = 0; i < scene->walker_count; i++)
        describe_walker(scene->walkers[i]);
    if (platforms > 0)
        say("  platforms %d", platforms);
    if (scene->terrain->file)
        say("  terrain   %s", scene->terrain->file);
    else if (scene->terrain->kind != AMBLE_TERRAIN_HILLS)
        say("  terrain   %s", amble_terrain_name(scene->terrain->kind));
    else
        say("  terrain   hills of seed %u, after %d passes", scene->terrain->seed,
            scene->terrain->passes);
    describe_ground(ground);
}

/* It sets the scene up as well, which finds the faults that reading alone cannot. */
static bool inspect_scene(const char *path, bool as_json, amble_error *error) {
    g_autoptr(amble_scene) scene = amble_read_scene(path, error);
    g_autoptr(amble_player) player =
        scene ? amble_player_create(scene, amble_file_loader(), error) : NULL;
    if (!player)
        return false;
    const amble_ground *ground = amble_player_terrain(player);
    if (as_json)
        say_json(scene_json(scene, ground, count_platforms(player)));
    else
        describe_scene(scene, ground, count_platforms(player));
    return true;
}

static bool is_rig(const char *subject) {
    return !amble_scene_rig_is_file(subject) || amble_is_rig_file(subject) ||
           (has_extension(subject, RIG_EXTENSIONS) && !amble_is_scenery_file(subject));
}

static bool inspect(const Arguments *arguments, amble_error *error) {
    const char *subject = arguments_operand(arguments);
    bool as_json = flag_given(arguments, "json");
    if (terrain_file_flag(arguments) && has_extension(subject, ".json"))
        return fail(error, "--%s: it goes with a terrain file, and %s is not one",
                    terrain_file_flag(arguments), subject);
    if (terrain_file_flag(arguments))
        return inspect_ground(arguments, error);
    if (flag_given(arguments, "export") || flag_given(arguments, "height") || is_rig(subject))
        return inspect_rig(arguments, error);
    if (has_extension(subject, ".json"))
        return inspect_scene(subject, as_json, error);
    return inspect_ground(arguments, error);
}

const Command inspect_command = {
    .name = "inspect",
    .summary = "Describe a body, a terrain file or a scene",
    .operand = "FILE|RIG",
    .flags =
        (const Flag[]){
            {"json", NULL, "Print the description as JSON"},
            {"all", NULL, "List every joint and bone of a model"},
            {"height", "METRES", "Describe or export the body at this height"},
            {"export", "FILE.json", "Write a rig file to start from"},
            {"package-path", "FOLDER...", "Look for a URDF's packages here too; may be repeated"},
            TERRAIN_FILE_FLAGS,
            {0},
        },
    .examples = "  amble inspect mech\n"
                "  amble inspect Fox.glb --height 0.6 --export fox.json\n"
                "  amble inspect valley.tif --json",
    .run = inspect,
};

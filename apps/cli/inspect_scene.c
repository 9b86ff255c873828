#include "inspect_scene.h"
#include "inspect_ground.h"
#include "terminal.h"
#include "values.h"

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
        walker->heading, walker->cue_count, plural(walker->cue_count));
    if (walker->path_count > 0)
        say("            on a path of %d point%s", walker->path_count, plural(walker->path_count));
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
bool inspect_scene(const Arguments *arguments, amble_error *error) {
    g_autoptr(amble_scene) scene = amble_read_scene(arguments_operand(arguments), error);
    if (!scene || !flag_packages(arguments, scene, error))
        return false;
    g_autoptr(amble_player) player = amble_player_create(scene, amble_file_loader(), error);
    if (!player)
        return false;
    const amble_ground *ground = amble_player_terrain(player);
    if (flag_given(arguments, "json"))
        say_json(scene_json(scene, ground, count_platforms(player)));
    else
        describe_scene(scene, ground, count_platforms(player));
    return true;
}

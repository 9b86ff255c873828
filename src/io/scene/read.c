/* Scenes in. This checks a file's shape, and amble_scene_check the ranges of its values. */
#include "io/files.h"
#include "io/json_file.h"
#include "io/json_line.h"
#include "io/scene/group.h"

#include <math.h>

static const float DEFAULT_EASE_SECONDS = 0.5f;

/* Its fields say what kind it is. */
static bool read_command(const Reader *reader, const Place *command, amble_cue *cue) {
    if (!amb_read_fields(reader, command, amb_command_fields, cue))
        return false;
    const Field *action = NULL;
    for (const Field *field = amb_command_fields; field->name; field++) {
        if (!field->kinds || !json_object_get(command->value, field->name))
            continue;
        if (action && action->kinds != field->kinds)
            return amb_refuse(reader, command,
                              "a command does one thing; give \"%s\" its own, with the same \"t\"",
                              field->name);
        action = field;
    }
    if (!action)
        return amb_refuse(reader, command, "it has only a time; to halt, add \"speed\": 0");
    cue->kind = (amble_cue_kind)kind_of(action);
    Place details = amb_member(command, action->name);
    if (amb_find_field(action->fields, "seconds") && !json_object_get(details.value, "seconds"))
        cue->seconds = DEFAULT_EASE_SECONDS;
    return true;
}

static bool read_path(const Reader *reader, const Place *list, amble_scene_walker *walker) {
    if (list->value && json_array_size(list->value) == 0)
        return amb_refuse_type(reader, list, "a list of points, such as [[0, 5], [3, 8]]");
    for (size_t i = 0; i < json_array_size(list->value); i++) {
        Place item = amb_item(list, i);
        amble_waypoint *point = amble_scene_add_waypoint(walker, -1, (amble_point){0}, NULL);
        if (json_is_object(item.value)
                ? !amb_read_fields(reader, &item, amb_waypoint_fields, point)
                : !amb_read_field(reader, &item, amb_find_field(amb_waypoint_fields, "at"), point))
            return false;
    }
    return true;
}

static bool read_walker(const Reader *reader, const Place *place, amble_scene_walker *walker) {
    Place commands = amb_member(place, "commands"), path = amb_member(place, "path");
    Place group = amb_member(place, "group");
    if (!amb_read_fields(reader, place, amb_walker_fields, walker) ||
        !amb_read_group(reader, &group, walker) || !read_path(reader, &path, walker) ||
        !amb_check_list(reader, &commands))
        return false;
    for (size_t i = 0; i < json_array_size(commands.value); i++) {
        Place command = amb_item(&commands, i);
        /* Each goes last whatever its time, so that later messages count them as the file does. */
        if (!read_command(reader, &command,
                          amble_scene_add_cue(walker, INFINITY, AMBLE_CUE_DRIVE, NULL)))
            return false;
    }
    return true;
}

/* Refuses a field that belongs to another kind than the one that `key` names. */
static bool check_kind(const Reader *reader, const Place *place, const Field *fields,
                       const char *key, int kind) {
    const char *(*word)(int) = amb_find_field(fields, key)->word;
    for (const Field *field = fields; field->name; field++) {
        Place member = amb_member(place, field->name);
        if (member.value && !kind_has(kind, field))
            return amb_refuse(reader, &member, "it goes with \"%s\": \"%s\", and not with \"%s\"",
                              key, word(kind_of(field)), word(kind));
    }
    return true;
}

/* The first of an object's fields that one table has and the other lacks, or NULL. */
static const char *field_only_in(const Place *place, const Field *fields, const Field *others) {
    for (const Field *field = fields; field->name; field++)
        if (json_object_get(place->value, field->name) && !amb_find_field(others, field->name))
            return field->name;
    return NULL;
}

static bool read_terrain(const Reader *reader, const Place *place, amble_scene_terrain *terrain) {
    if (json_is_string(place->value)) {
        /* As with a rig, a dot or a slash makes a name a file's. */
        const char *meant =
            amble_scene_rig_is_file(json_string_value(place->value)) ? "file" : "kind";
        return amb_read_field(reader, place, amb_find_field(amb_terrain_fields, meant), terrain);
    }
    if (json_object_get(place->value, "file")) {
        if (field_only_in(place, amb_terrain_fields, amb_terrain_file_fields))
            return amb_refuse(reader, place,
                              "give either a \"file\" or ground to generate, not both");
        return amb_read_fields(reader, place, amb_terrain_file_fields, terrain);
    }
    const char *stray = field_only_in(place, amb_terrain_file_fields, amb_terrain_fields);
    if (stray)
        return amb_refuse(reader, place, "\"%s\" goes with a \"file\"", stray);
    return amb_read_fields(reader, place, amb_terrain_fields, terrain) &&
           check_kind(reader, place, amb_terrain_fields, "kind", (int)terrain->kind);
}

/* With no mode, its other fields say which is meant. */
static bool read_camera(const Reader *reader, const Place *place, amble_camera *camera) {
    for (const Field *field = amb_camera_fields; field->name; field++)
        if (field->kinds && json_object_get(place->value, field->name))
            camera->mode = (amble_camera_mode)kind_of(field);
    return amb_read_fields(reader, place, amb_camera_fields, camera) &&
           check_kind(reader, place, amb_camera_fields, "mode", (int)camera->mode);
}

static bool read_platforms(const Reader *reader, const Place *list, amble_scene *scene) {
    if (!amb_check_list(reader, list))
        return false;
    for (size_t i = 0; i < json_array_size(list->value); i++) {
        Place platform = amb_item(list, i);
        if (!amb_read_fields(reader, &platform, amb_platform_fields,
                             amble_scene_add_platform(scene, NULL)))
            return false;
    }
    return true;
}

static bool read_document(const Reader *reader, json_t *document, amble_scene *scene) {
    Place top = {.value = document};
    Place terrain = amb_member(&top, "terrain"), camera = amb_member(&top, "camera"),
          light = amb_member(&top, "light"), platforms = amb_member(&top, "platforms"),
          walkers = amb_member(&top, "walkers"), packages = amb_member(&top, "packages");
    if (amb_describes_rig(document))
        return amb_refuse(reader, &top, "this is a rig file and not a scene; put --rig before it");
    if (!amb_check_version(reader, &top, "scenes", AMBLE_SCENE_VERSION) ||
        !amb_read_fields(reader, &top, amb_scene_fields, scene) ||
        !read_terrain(reader, &terrain, scene->terrain) ||
        !read_platforms(reader, &platforms, scene) ||
        !amb_read_folders(reader, &packages, &scene->packages) ||
        !read_camera(reader, &camera, scene->camera) ||
        !amb_read_fields(reader, &light, amb_light_fields, scene->light) ||
        !amb_check_list(reader, &walkers))
        return false;
    for (size_t i = 0; i < json_array_size(walkers.value); i++) {
        Place walker = amb_item(&walkers, i);
        if (!read_walker(reader, &walker, amble_scene_add_walker(scene, NULL, NULL)))
            return false;
    }
    return true;
}

static bool read_scene(const char *path, amble_scene *scene, amble_error *error) {
    g_autoptr(json_t) document = amb_read_json(path, "a scene", error);
    if (!document)
        return false;
    g_autofree char *folder = g_path_get_dirname(path);
    if (!read_document(&(Reader){path, folder, error}, document, scene))
        return false;
    if (amble_scene_check(scene, error))
        return true;
    amb_add_json_line(error, path);
    return false;
}

amble_scene *amble_read_scene(const char *path, amble_error *error) {
    if (!amb_check_path(path, error))
        return NULL;
    amble_scene *scene = amble_scene_create();
    if (!read_scene(path, scene, error)) {
        add_place(error, "%s", path);
        amble_scene_destroy(scene);
        return NULL;
    }
    amble_scene_set_text(&scene->source, path, NULL);
    return scene;
}

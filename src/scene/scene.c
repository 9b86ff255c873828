/* A scene's data: making, copying, changing and freeing it. */
#include "model/failure.h"

#include <amble/scene.h>

#include <glib.h>
#include <math.h>

#define COPY_OF(pointer) g_memdup2(pointer, sizeof *(pointer))

static const double DEFAULT_DURATION = 10;
static const float DEFAULT_TRIP_SECONDS = 4;
/* A three-quarter view from the front, lit from the same side and a little behind the camera. */
static const amble_camera DEFAULT_CAMERA = {
    .azimuth = 40, .elevation = 8, .zoom = 1, .orbit_rate = 20, .at.x = NAN, .look_at.x = NAN};
static const amble_light DEFAULT_LIGHT = {.azimuth = -18, .elevation = 30, .sun = 1, .ambient = 1};

const char *amble_terrain_name(amble_terrain_kind kind) {
    static const char *const NAMES[] = {"hills", "stairs", "ramp", "course"};
    return (size_t)kind < G_N_ELEMENTS(NAMES) ? NAMES[kind] : NULL;
}

const char *amble_up_name(amble_up up) {
    static const char *const NAMES[] = {"y", "z"};
    return (size_t)up < G_N_ELEMENTS(NAMES) ? NAMES[up] : NULL;
}

const char *amble_camera_mode_name(amble_camera_mode mode) {
    static const char *const NAMES[] = {"follow", "orbit", "fixed"};
    return (size_t)mode < G_N_ELEMENTS(NAMES) ? NAMES[mode] : NULL;
}

const char *amble_layout_name(amble_layout layout) {
    static const char *const NAMES[] = {"rows", "rings", "scatter", "matrices"};
    return (size_t)layout < G_N_ELEMENTS(NAMES) ? NAMES[layout] : NULL;
}

const char *amble_face_name(amble_face face) {
    static const char *const NAMES[] = {"ahead", "in", "out", "any"};
    return (size_t)face < G_N_ELEMENTS(NAMES) ? NAMES[face] : NULL;
}

amble_scene *amble_scene_create(void) {
    amble_hills_def hills = amble_hills_defaults();
    amble_scene_terrain terrain = {.seed = hills.seed,
                                   .passes = hills.passes,
                                   .samples = hills.samples,
                                   .count = amble_stairs_defaults().count,
                                   .slope = amble_ramp_defaults().slope,
                                   .platform = true};
    amble_scene *scene = g_new0(amble_scene, 1);
    scene->duration = DEFAULT_DURATION;
    scene->terrain = COPY_OF(&terrain);
    scene->camera = COPY_OF(&DEFAULT_CAMERA);
    scene->light = COPY_OF(&DEFAULT_LIGHT);
    return scene;
}

/* Lists keep room up to the next power of two, so that adding to a long one stays cheap. */
static void *with_room_for(void *list, int count) {
    return g_realloc_n(list, (size_t)1 << g_bit_storage((gulong)count), sizeof(void *));
}

static void close_gap(void *list, int *count, int index) {
    char *gap = (char *)list + (size_t)index * sizeof(void *);
    (*count)--;
    memmove(gap, gap + sizeof(void *), (size_t)(*count - index) * sizeof(void *));
}

static bool check_given(const void *pointer, const char *what, amble_error *error) {
    return pointer || FAIL(error, AMBLE_INVALID, "the %s is null", what);
}

static bool check_index(int index, int count, const char *item, amble_error *error) {
    return (index >= 0 && index < count) ||
           FAIL(error, AMBLE_INVALID, "there is no %s %d: the list has %d", item, index, count);
}

static amble_scene_walker *copy_walker(const amble_scene_walker *walker) {
    amble_scene_walker *copy = COPY_OF(walker);
    copy->rig = g_strdup(walker->rig);
    copy->cues = g_new(amble_cue *, walker->cue_count);
    for (int i = 0; i < walker->cue_count; i++) {
        copy->cues[i] = COPY_OF(walker->cues[i]);
        copy->cues[i]->joint = g_strdup(walker->cues[i]->joint);
    }
    copy->path = g_new(amble_waypoint *, walker->path_count);
    for (int i = 0; i < walker->path_count; i++)
        copy->path[i] = COPY_OF(walker->path[i]);
    copy->matrices =
        g_memdup2(walker->matrices, (size_t)walker->matrix_count * sizeof(amble_matrix));
    copy->mix = g_new(amble_scene_mix *, walker->mix_count);
    for (int i = 0; i < walker->mix_count; i++) {
        copy->mix[i] = COPY_OF(walker->mix[i]);
        copy->mix[i]->rig = g_strdup(walker->mix[i]->rig);
    }
    return copy;
}

amble_scene *amble_scene_copy(const amble_scene *scene, amble_error *error) {
    if (!check_given(scene, "scene", error))
        return NULL;
    amble_scene *copy = COPY_OF(scene);
    copy->source = g_strdup(scene->source);
    copy->schema = g_strdup(scene->schema);
    copy->packages = g_strdupv(scene->packages);
    copy->terrain = COPY_OF(scene->terrain);
    copy->terrain->file = g_strdup(scene->terrain->file);
    copy->camera = COPY_OF(scene->camera);
    copy->light = COPY_OF(scene->light);
    copy->walkers = g_new(amble_scene_walker *, scene->walker_count);
    for (int i = 0; i < scene->walker_count; i++)
        copy->walkers[i] = copy_walker(scene->walkers[i]);
    copy->platforms = g_new(amble_scene_platform *, scene->platform_count);
    for (int i = 0; i < scene->platform_count; i++)
        copy->platforms[i] = COPY_OF(scene->platforms[i]);
    return copy;
}

static void free_cue(amble_cue *cue) {
    g_free(cue->joint);
    g_free(cue);
}

static void free_walker(amble_scene_walker *walker) {
    for (int i = 0; i < walker->cue_count; i++)
        free_cue(walker->cues[i]);
    g_free(walker->cues);
    for (int i = 0; i < walker->path_count; i++)
        g_free(walker->path[i]);
    g_free(walker->path);
    for (int i = 0; i < walker->mix_count; i++) {
        g_free(walker->mix[i]->rig);
        g_free(walker->mix[i]);
    }
    g_free(walker->mix);
    g_free(walker->matrices);
    g_free(walker->rig);
    g_free(walker);
}

void amble_scene_destroy(amble_scene *scene) {
    if (!scene)
        return;
    for (int i = 0; i < scene->walker_count; i++)
        free_walker(scene->walkers[i]);
    g_free(scene->walkers);
    for (int i = 0; i < scene->platform_count; i++)
        g_free(scene->platforms[i]);
    g_free(scene->platforms);
    g_free(scene->light);
    g_free(scene->camera);
    g_free(scene->terrain->file);
    g_free(scene->terrain);
    g_strfreev(scene->packages);
    g_free(scene->schema);
    g_free(scene->source);
    g_free(scene);
}

bool amble_scene_set_text(char **field, const char *text, amble_error *error) {
    if (!check_given(field, "field", error))
        return false;
    char *copy = g_strdup(text); /* first, since the text may be the field's own */
    g_free(*field);
    *field = copy;
    return true;
}

amble_scene_walker *amble_scene_add_walker(amble_scene *scene, const char *rig,
                                           amble_error *error) {
    if (!check_given(scene, "scene", error))
        return NULL;
    amble_scene_walker *walker = g_new(amble_scene_walker, 1);
    *walker = (amble_scene_walker){.rig = g_strdup(rig),
                                   .at.y = NAN,
                                   .count = 1,
                                   .style = amble_style_defaults(),
                                   .limits.size = sizeof(amble_limits),
                                   .goal.x = NAN,
                                   .facing = NAN};
    scene->walkers = with_room_for(scene->walkers, scene->walker_count + 1);
    scene->walkers[scene->walker_count++] = walker;
    return walker;
}

bool amble_scene_remove_walker(amble_scene *scene, int index, amble_error *error) {
    if (!check_given(scene, "scene", error) ||
        !check_index(index, scene->walker_count, "walker", error))
        return false;
    free_walker(scene->walkers[index]);
    close_gap(scene->walkers, &scene->walker_count, index);
    return true;
}

amble_waypoint *amble_scene_add_waypoint(amble_scene_walker *walker, int index, amble_point at,
                                         amble_error *error) {
    if (!check_given(walker, "walker", error))
        return NULL;
    amble_waypoint *point = g_new(amble_waypoint, 1);
    *point = (amble_waypoint){.at = at};
    walker->path = with_room_for(walker->path, walker->path_count + 1);
    int place = walker->path_count++;
    for (; index >= 0 && place > index; place--)
        walker->path[place] = walker->path[place - 1];
    walker->path[place] = point;
    return point;
}

bool amble_scene_remove_waypoint(amble_scene_walker *walker, int index, amble_error *error) {
    if (!check_given(walker, "walker", error) ||
        !check_index(index, walker->path_count, "waypoint", error))
        return false;
    g_free(walker->path[index]);
    close_gap(walker->path, &walker->path_count, index);
    return true;
}

amble_matrix *amble_scene_add_matrix(amble_scene_walker *walker, amble_error *error) {
    if (!check_given(walker, "walker", error))
        return NULL;
    size_t room = (size_t)1 << g_bit_storage((gulong)walker->matrix_count);
    walker->matrices = g_renew(amble_matrix, walker->matrices, room);
    walker->matrices[walker->matrix_count] = amble_matrix_identity();
    return &walker->matrices[walker->matrix_count++];
}

amble_scene_mix *amble_scene_add_mix(amble_scene_walker *walker, const char *rig, float share,
                                     amble_error *error) {
    if (!check_given(walker, "walker", error))
        return NULL;
    amble_scene_mix *mix = g_new(amble_scene_mix, 1);
    *mix = (amble_scene_mix){.rig = g_strdup(rig), .share = share, .style = amble_style_defaults()};
    walker->mix = with_room_for(walker->mix, walker->mix_count + 1);
    walker->mix[walker->mix_count++] = mix;
    return mix;
}

bool amble_scene_add_package(amble_scene *scene, const char *folder, amble_error *error) {
    if (!check_given(scene, "scene", error) || !check_given(folder, "folder", error))
        return false;
    guint count = scene->packages ? g_strv_length(scene->packages) : 0;
    scene->packages = g_renew(char *, scene->packages, count + 2);
    scene->packages[count] = g_strdup(folder);
    scene->packages[count + 1] = NULL;
    return true;
}

amble_scene_platform *amble_scene_add_platform(amble_scene *scene, amble_error *error) {
    if (!check_given(scene, "scene", error))
        return NULL;
    amble_scene_platform *platform = g_new(amble_scene_platform, 1);
    *platform = (amble_scene_platform){.to.x = NAN, .seconds = DEFAULT_TRIP_SECONDS};
    scene->platforms = with_room_for(scene->platforms, scene->platform_count + 1);
    scene->platforms[scene->platform_count++] = platform;
    return platform;
}

bool amble_scene_remove_platform(amble_scene *scene, int index, amble_error *error) {
    if (!check_given(scene, "scene", error) ||
        !check_index(index, scene->platform_count, "platform", error))
        return false;
    g_free(scene->platforms[index]);
    close_gap(scene->platforms, &scene->platform_count, index);
    return true;
}

amble_cue *amble_scene_add_cue(amble_scene_walker *walker, double time, amble_cue_kind kind,
                               amble_error *error) {
    if (!check_given(walker, "walker", error))
        return NULL;
    amble_cue *cue = g_new(amble_cue, 1);
    *cue = (amble_cue){.time = time,
                       .kind = kind,
                       .edit.scale = {1, 1, 1},
                       .style = amble_style_defaults(),
                       .heading = NAN};
    walker->cues = with_room_for(walker->cues, walker->cue_count + 1);
    int index = walker->cue_count++;
    for (; index > 0 && walker->cues[index - 1]->time > time; index--)
        walker->cues[index] = walker->cues[index - 1];
    walker->cues[index] = cue;
    return cue;
}

bool amble_scene_remove_cue(amble_scene_walker *walker, int index, amble_error *error) {
    if (!check_given(walker, "walker", error) ||
        !check_index(index, walker->cue_count, "cue", error))
        return false;
    free_cue(walker->cues[index]);
    close_gap(walker->cues, &walker->cue_count, index);
    return true;
}

bool amble_scene_rig_is_file(const char *rig) {
    return rig && strpbrk(rig, "./\\");
}

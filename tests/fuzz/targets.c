#include "fuzz/targets.h"
#include "io/asset/tidy.h"
#include "io/ground/text_grid.h"
#include "io/ground/zmap.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* An accepted file goes on only a little way, so that many are tried. */
static const double SHORT_WALK = 0.4, SPARSE_FPS = 5;
static const double CUE_SPACING = 0.05;
static const int FEW_WALKERS = 3, FEW_CUES = 8, FEW_SAMPLES = 65;
static const float SLOW_WALK = 0.3f, SHORT_TRIP = 15;
static const float SMALL_GROUP = 10; /* metres; hills grow to hold a group */

void break_promise(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: a promise is broken: %s\n", file, line, condition);
    abort();
}

bool refused(const amble_error *error) {
    PROMISE(error->status != AMBLE_OK && error->message[0] != '\0');
    PROMISE(!strchr(error->message, '\n'));
    return false;
}

void save_input(const char *path, const void *data, size_t size) {
    (void)remove(path);
    FILE *file = fopen(path, "wb");
    PROMISE(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
}

static bool is_finite(amble_vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static bool is_finite_matrix(const amble_matrix *matrix) {
    for (int i = 0; i < 12; i++)
        if (!isfinite(matrix->m[i / 4][i % 4]))
            return false;
    return true;
}

static void check_pose(const amble_world *world, amble_walker walker, const amble_rig *rig) {
    const amble_matrix *joints = amble_walker_matrices(world, walker);
    for (int i = 0; joints && i < amble_rig_joint_count(rig); i++)
        PROMISE(is_finite_matrix(&joints[i]));
}

/* ---- What model.h promises ------------------------------------------------------------------- */

static void check_mesh(const amble_mesh *mesh) {
    PROMISE(mesh->size.indices % 3 == 0);
    for (int i = 0; i < mesh->size.indices; i++)
        PROMISE(mesh->indices[i] < (uint32_t)mesh->size.vertices);
    for (int i = 0; i < mesh->size.vertices; i++)
        PROMISE(is_finite(mesh->vertices[i].position) && is_finite(mesh->vertices[i].normal));
}

static void check_skin(const amble_skin *skin, const amble_mesh *mesh, int joints) {
    for (int i = 0; i < skin->count; i++)
        PROMISE(skin->joints[i] >= 0 && skin->joints[i] < joints &&
                is_finite_matrix(&skin->matrices[i]));
    for (int i = 0; i < mesh->size.vertices; i++) {
        float sum = 0;
        for (int k = 0; k < 4; k++) {
            PROMISE(mesh->influences[i].bones[k] < skin->count);
            sum += mesh->influences[i].weights[k];
        }
        PROMISE(fabsf(sum - 1) < 1e-3f);
    }
}

static void check_model(const amble_model *model) {
    int joints = amble_rig_joint_count(model->rig);
    for (int i = 0; i < model->mesh_count; i++)
        check_mesh(model->meshes[i]);
    for (int i = 0; i < model->piece_count; i++) {
        const amble_piece *piece = model->pieces[i];
        PROMISE(piece->mesh >= 0 && piece->mesh < model->mesh_count);
        PROMISE(piece->joint >= 0 && piece->joint < joints && is_finite_matrix(&piece->matrix));
        if (piece->skin)
            check_skin(piece->skin, model->meshes[piece->mesh], joints);
    }
}

/* ---- Going on -------------------------------------------------------------------------------- */

static void bake(amble_player *player, const char *path) {
    amble_error error = {0};
    amble_bake_def def = amble_bake_defaults();
    def.fps = SPARSE_FPS;
    def.keep_clips = g_str_has_suffix(path, ".glb");
    if (!amble_bake(player, &def, path, &error))
        refused(&error);
}

/* `output` is a bake to make on the way, or NULL. */
static void play(const amble_scene *scene, const amble_loader *loader, const char *output) {
    amble_error error = {0};
    amble_player *player = amble_player_create(scene, loader, &error);
    if (player && output)
        bake(player, output);
    else if (!player || !amble_player_play_to(player, scene->duration, &error))
        refused(&error);
    for (int i = 0; player && i < amble_player_actor_count(player); i++) {
        const amble_actor *actor = amble_player_actor(player, i);
        check_pose(amble_player_world(player), actor->walker, actor->model->rig);
    }
    amble_player_destroy(player);
}

/* 0 is the walker's own pace. */
static float not_crawling(float speed) {
    return speed > 0 ? MAX(speed, SLOW_WALK) : speed;
}

/* A trip is rehearsed from end to end before it starts. */
static void shorten_trip(amble_scene_walker *walker) {
    walker->arrive = MIN(walker->arrive, SHORT_TRIP);
    walker->speed = not_crawling(walker->speed);
    for (int i = 0; i < walker->path_count; i++) {
        walker->path[i]->speed = not_crawling(walker->path[i]->speed);
        walker->path[i]->pause = MIN(walker->path[i]->pause, SHORT_TRIP);
    }
    for (int i = 0; i < walker->cue_count; i++)
        if (walker->cues[i]->kind == AMBLE_CUE_GO)
            walker->cues[i]->command.speed = not_crawling(walker->cues[i]->command.speed);
}

static void shorten_walker(amble_scene_walker *walker) {
    shorten_trip(walker);
    walker->count = MIN(walker->count, FEW_WALKERS);
    walker->spacing = MIN(walker->spacing, SMALL_GROUP);
    walker->radius = MIN(walker->radius, SMALL_GROUP);
    while (walker->cue_count > FEW_CUES)
        amble_scene_remove_cue(walker, 0, NULL);
    for (int i = 0; i < walker->cue_count; i++)
        walker->cues[i]->time = MIN(walker->cues[i]->time, CUE_SPACING * (i + 1));
}

static void shorten(amble_scene *scene) {
    scene->duration = MIN(scene->duration, SHORT_WALK);
    scene->terrain->passes = MIN(scene->terrain->passes, 1);
    scene->terrain->samples = MIN(scene->terrain->samples, FEW_SAMPLES);
    while (scene->walker_count > FEW_WALKERS)
        amble_scene_remove_walker(scene, 0, NULL);
    for (int i = 0; i < scene->walker_count; i++) {
        amble_point at = scene->walkers[i]->at;
        if (scene->walkers[i]->count > 1)
            scene->terrain->cell = MAX(scene->terrain->cell, 1 + hypot(at.x, at.z) / FEW_SAMPLES);
        shorten_walker(scene->walkers[i]);
    }
}

bool try_scene(const char *path) {
    amble_error error = {0};
    amble_scene *scene = amble_read_scene(path, &error);
    if (!scene)
        return refused(&error);
    PROMISE(amble_write_scene(scene, "out.json", &error));
    amble_scene *again = amble_read_scene("out.json", &error);
    PROMISE(again && again->walker_count == scene->walker_count);
    amble_scene_destroy(again);
    shorten(scene);
    play(scene, amble_file_loader(), NULL);
    amble_scene_destroy(scene);
    return true;
}

static amble_model *hand_over(void *context, const char *path, const char *const *packages,
                              amble_error *error) {
    (void)path, (void)packages, (void)error;
    return g_steal_pointer((amble_model **)context);
}

/* Takes the model over. */
static void walk(amble_model *model, const char *output) {
    amble_scene *scene = amble_scene_create();
    amble_scene_walker *walker = amble_scene_add_walker(scene, "the.model", NULL);
    amble_loop loop = amble_loop_defaults();
    if (amble_locomotion_loop(model->rig, 0, 1, &loop, NULL))
        amble_scene_add_cue(walker, 0, AMBLE_CUE_DRIVE, NULL)->command = loop.command;
    shorten(scene);
    amble_loader loader = {.size = sizeof loader, .load_model = hand_over, .context = &model};
    play(scene, &loader, output);
    amble_model_destroy(model);
    amble_scene_destroy(scene);
}

bool try_model(const char *path) {
    static const char *const OUTPUTS[] = {"out.glb", "out.glb", "out.bvh", "out.csv", NULL};
    amble_error error = {0};
    amble_model *model = amble_read_model(path, NULL, &error);
    if (!model)
        return refused(&error);
    check_model(model);
    /* Any change to a file changes its length now and then, and with it what is written. */
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    const char *output = OUTPUTS[g_mapped_file_get_length(file) % G_N_ELEMENTS(OUTPUTS)];
    if (!output && !amble_write_rig_file(model, 0, "out.json", &error))
        refused(&error);
    walk(model, output);
    return true;
}

static void probe(const amble_ground *ground) {
    for (int x = -1; x <= 1; x++) {
        amble_hit hit = {0};
        amble_vec3 above = {(float)x / 2, INFINITY, 0.25f};
        PROMISE(amble_ground_query(ground, (amble_point){0}, &above, &hit, 1, NULL));
        PROMISE(isnan(hit.height) || (isfinite(hit.height) && is_finite(hit.normal)));
    }
}

bool try_level(const char *path) {
    amble_error error = {0};
    amble_model *model = NULL;
    amble_ground *ground = amble_read_level(path, NULL, &model, &error);
    if (!ground)
        return refused(&error);
    check_model(model);
    probe(ground);
    amble_model_destroy(model);
    amble_ground_destroy(ground);
    return true;
}

bool try_elevation(const char *path) {
    amble_error error = {0};
    amble_ground *ground = amble_read_elevation(path, NULL, NULL, &error);
    if (!ground)
        return refused(&error);
    const amble_grid *grid = amble_ground_grid(ground);
    PROMISE(grid->columns >= 2 && grid->rows >= 2 && grid->cell_x > 0 && grid->cell_z > 0);
    PROMISE(isfinite(grid->cell_x + grid->cell_z + grid->lowest + grid->highest));
    probe(ground);
    amble_ground_destroy(ground);
    return true;
}

static bool try_gltf(const char *path) {
    return try_model(path) || try_level(path);
}

typedef GBytes *Tidy(GBytes *content, amble_error *error);

/* On the heap, where a sanitizer sees a step past either end, as it does not in a mapped file. */
static GBytes *read_input(const char *path) {
    char *text;
    size_t size;
    PROMISE(g_file_get_contents(path, &text, &size, NULL));
    return g_bytes_new_take(g_realloc(text, size), size);
}

/* Expat allows these three in a name in UTF-16 or Latin-1, but not in UTF-8. Assimp allows any. */
static bool has_odd_letter(GBytes *text) {
    size_t size;
    const uint8_t *at = g_bytes_get_data(text, &size);
    for (; size > 1; size--, at++)
        if (memcmp(at, "ª", 2) == 0 || memcmp(at, "µ", 2) == 0 || memcmp(at, "º", 2) == 0)
            return true;
    return false;
}

/* A tidy copy has no slip in it, and nothing more to tidy. */
static bool try_tidying(Tidy *tidy, GBytes *content) {
    amble_error error = {0};
    g_autoptr(GBytes) copy = tidy(content, &error);
    if (!copy)
        return refused(&error);
    g_autoptr(GBytes) again = tidy(copy, &error);
    PROMISE(again ? g_bytes_equal(again, copy) : tidy == amb_tidy_collada && has_odd_letter(copy));
    return true;
}

/* As an MTL and as an OBJ, without Assimp, whose own faults would end the run. */
static bool try_wavefront(const char *path) {
    amble_error error = {0};
    g_autoptr(GBytes) text = amb_map_input(path, &error);
    if (!text)
        return refused(&error);
    g_autoptr(Asset) asset = amb_asset_create(path);
    g_autoptr(GBytes) materials = amb_tidy_mtl(text, path, asset, &error);
    return materials ? try_tidying(amb_tidy_obj, text) : refused(&error);
}

/* Without Assimp. The file's start stands in for its extension. */
static bool try_mesh(const char *path) {
    g_autoptr(GBytes) content = read_input(path);
    if (g_bytes_get_size(content) == 0)
        return false;
    if (amb_starts_with(content, "<") || amb_starts_with(content, "\xFF\xFE"))
        return try_tidying(amb_tidy_collada, content);
    if (amb_starts_with(content, ";"))
        return try_tidying(amb_tidy_fbx, content);
    return try_tidying(amb_starts_with(content, "p") ? amb_tidy_ply : amb_tidy_stl, content);
}

static GBytes *tidy_grid(GBytes *text, amble_error *error) {
    const amble_ground_file_def whole = {0};
    if (amb_is_text_grid(text))
        return amb_tidy_text_grid(text, &whole, error);
    if (amb_is_zmap(text))
        return amb_tidy_zmap(text, &whole, error);
    set_error(error, AMBLE_INVALID, "it is no grid in text");
    return NULL;
}

/* Without GDAL. */
static bool try_text_grid(const char *path) {
    g_autoptr(GBytes) text = read_input(path);
    return g_bytes_get_size(text) > 0 && try_tidying(tidy_grid, text);
}

static const Target TARGETS[] = {
    {"scene", "input.json", SYNTAX_JSON, try_scene, NULL},
    {"rig_file", "input.json", SYNTAX_JSON, try_model, NULL},
    {"gltf", "input.glb", SYNTAX_GLTF, try_gltf, NULL},
    {"urdf", "input.urdf", SYNTAX_XML, try_model, NULL},
    {"grid", "input.asc", SYNTAX_TEXT, try_elevation, NULL},
    {"table", "input.csv", SYNTAX_TEXT, try_elevation, NULL},
    {"wavefront", "input.obj", SYNTAX_TEXT, try_wavefront, NULL},
    {"mesh", "input", SYNTAX_XML, try_mesh, NULL},
    {"text_grid", "input", SYNTAX_TEXT, try_text_grid, NULL},
    {"snapshot", "input", SYNTAX_BINARY, try_snapshot, write_snapshot_seeds},
};

const char *target_name(int index) {
    return (size_t)index < G_N_ELEMENTS(TARGETS) ? TARGETS[index].name : NULL;
}

const Target *find_target(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++)
        if (g_strcmp0(TARGETS[i].name, name) == 0)
            return &TARGETS[i];
    return NULL;
}

/* Baking: plays a scene, and writes its walkers and their motion as one GLB. */
#include "io/bake/take.h"
#include "io/gltf/meshes.h"

#include <math.h>

static const double MIN_FPS = 0.01, MAX_FPS = 10000;
/* Key times are floats, and more frames than this would run into each other. */
static const double MAX_FRAMES = 4e6;
static const double MAX_JOINTS = 100000; /* of all walkers together */
static const double MAX_KEYS = 5e7;      /* joints x frames, which makes about 800 MB */
/* A last frame shorter than this part of a whole one is only rounding. */
static const double SLIVER = 1e-3;

typedef struct Bake {
    amble_player *player;
    const amble_bake_def *def;
    double duration;
    int frame_count, walker_count, platform_count;
    Take *takes; /* of the walkers, then of the platforms */
    Gltf gltf;
    int key_times; /* the accessor that every track shares */
} Bake;

static int take_count(const Bake *bake) {
    return bake->walker_count + bake->platform_count;
}

static const amble_model *model_of(const Bake *bake, int take) {
    return take < bake->walker_count
               ? amble_player_actor(bake->player, take)->model
               : amble_player_platform(bake->player, take - bake->walker_count)->model;
}

/* ---- Playing --------------------------------------------------------------------------------- */

static double time_of(const Bake *bake, int frame) {
    return frame + 1 < bake->frame_count ? frame / bake->def->fps : bake->duration;
}

static bool count_frames(Bake *bake, amble_error *error) {
    double fps = bake->def->fps;
    if (!(fps >= MIN_FPS && fps <= MAX_FPS))
        return FAIL(error, AMBLE_INVALID, "a bake has from %g to %g frames a second, not %g",
                    MIN_FPS, MAX_FPS, fps);
    double before_last = fmax(ceil(bake->duration * fps - SLIVER), 1);
    if ((float)((before_last - 1) / fps) >= (float)bake->duration)
        before_last--;
    double frames = before_last + 1, joints = 0;
    for (int i = 0; i < take_count(bake); i++)
        joints += amble_rig_joint_count(model_of(bake, i)->rig);
    if (frames > MAX_FRAMES || joints > MAX_JOINTS || frames * joints > MAX_KEYS)
        return FAIL(error, AMBLE_LIMIT,
                    "%.0f frames of %.0f joints are too many; a bake holds at most %.0f frames, "
                    "%.0f joints, and %.0f of the two multiplied",
                    frames, joints, MAX_FRAMES, MAX_JOINTS, MAX_KEYS);
    bake->frame_count = (int)frames;
    return true;
}

static bool record_takes(Bake *bake, amble_error *error) {
    const amble_world *world = amble_player_world(bake->player);
    amble_progress progress = bake->def->progress;
    for (int frame = 0; frame < bake->frame_count; frame++) {
        if (!amble_player_play_to(bake->player, time_of(bake, frame), error))
            return false;
        for (int i = 0; i < bake->walker_count; i++) {
            amble_walker walker = amble_player_actor(bake->player, i)->walker;
            if (!amb_take_record(&bake->takes[i], amble_walker_matrices(world, walker), error))
                return false;
        }
        for (int i = 0; i < bake->platform_count; i++) {
            amble_matrix matrix = amble_player_platform_matrix(bake->player, i);
            if (!amb_take_record(&bake->takes[bake->walker_count + i], &matrix, error))
                return false;
        }
        if (progress.report &&
            !progress.report(progress.context, (frame + 1.0) / bake->frame_count))
            return FAIL(error, AMBLE_SYSTEM, "the bake was cancelled");
    }
    return true;
}

/* ---- Describing ------------------------------------------------------------------------------ */

/* Takes the values over. */
static int add_keys(Bake *bake, float *values, int width) {
    static const char *const TYPES[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4"};
    size_t count = (size_t)bake->frame_count;
    GBytes *bytes = g_bytes_new_take(values, count * width * sizeof *values);
    int view = amb_gltf_add_view(&bake->gltf, bytes, 0, 0);
    return amb_gltf_add_accessor(&bake->gltf, view, 0, GLTF_FLOAT, TYPES[width], count);
}

static void start_animation(Bake *bake) {
    float *times = g_new(float, bake->frame_count);
    for (int frame = 0; frame < bake->frame_count; frame++)
        times[frame] = (float)time_of(bake, frame);
    bake->key_times = add_keys(bake, times, 1);
    json_t *accessor = amb_gltf_item(&bake->gltf, "accessors", bake->key_times);
    amb_gltf_set_floats(accessor, "min", &times[0], 1);
    amb_gltf_set_floats(accessor, "max", &times[bake->frame_count - 1], 1);
    amb_gltf_add(&bake->gltf, "animations", json_pack("{s:s}", "name", "amble"));
}

static void add_joint(Bake *bake, int parent, const char *name, JointTracks *tracks) {
    json_t *json = json_pack("{s:s}", "name", name);
    amb_set_transform(json, &tracks->first);
    int node = amb_gltf_add_node(&bake->gltf, parent, json);
    json_t *animation = amb_gltf_item(&bake->gltf, "animations", 0);
    for (Property property = 0; property < PROPERTY_COUNT; property++) {
        if (!tracks->keys[property])
            continue;
        int values =
            add_keys(bake, g_steal_pointer(&tracks->keys[property]), property_width(property));
        int sampler = amb_gltf_append(animation, "samplers",
                                      json_pack("{s:i, s:i, s:s}", "input", bake->key_times,
                                                "output", values, "interpolation", "LINEAR"));
        amb_gltf_append(animation, "channels",
                        json_pack("{s:i, s:{s:i, s:s}}", "sampler", sampler, "target", "node", node,
                                  "path", amb_property_name(property)));
    }
}

/* A walker's joints are consecutive nodes from `root` on. */
static json_t *describe_legs(const amble_rig *rig, int root) {
    json_t *legs = json_array();
    for (int i = 0; i < amble_rig_leg_count(rig); i++) {
        const amble_leg *leg = amble_rig_leg(rig, i);
        json_t *joints = json_array();
        for (int j = 0; j < leg->joint_count; j++)
            json_array_append_new(joints, json_integer(root + leg->joints[j]));
        json_array_append_new(legs,
                              json_pack("{s:o, s:i}", "joints", joints, "foot", root + leg->foot));
    }
    return json_pack("{s:i, s:o}", "root", root, "legs", legs);
}

/* Gives the node of its root joint. It takes the name over. */
static int add_take(Bake *bake, int parent, int index, json_t *name, json_t *piece_nodes) {
    const amble_model *model = model_of(bake, index);
    const amble_rig *rig = model->rig;
    int holder = amb_gltf_add_node(&bake->gltf, parent, json_pack("{s:o}", "name", name));
    int root = holder + 1;
    for (int i = 0; i < amble_rig_joint_count(rig); i++) {
        const amble_joint *joint = amble_rig_joint(rig, i);
        add_joint(bake, i ? root + joint->parent : holder, joint->name,
                  &bake->takes[index].joints[i]);
    }
    for (int i = 0; i < model->piece_count; i++)
        amb_gltf_add_node(&bake->gltf, root + model->pieces[i]->joint,
                          json_incref(json_array_get(piece_nodes, (size_t)i)));
    return root;
}

static void release_json(void *json) {
    json_decref(json);
}

static void add_walkers(Bake *bake, int parent) {
    g_autoptr(GHashTable) pieces_of = g_hash_table_new_full(NULL, NULL, NULL, release_json);
    json_t *walkers = json_array();
    for (int i = 0; i < bake->walker_count; i++) {
        const amble_model *model = model_of(bake, i);
        if (!g_hash_table_contains(pieces_of, model))
            g_hash_table_insert(pieces_of, (void *)model, amb_gltf_add_model(&bake->gltf, model));
        const char *rig = amble_rig_name(model->rig);
        json_t *name =
            bake->walker_count > 1 ? json_sprintf("%s_%d", rig, i + 1) : json_string(rig);
        int root = add_take(bake, parent, i, name, g_hash_table_lookup(pieces_of, model));
        json_array_append_new(walkers, describe_legs(model->rig, root));
    }
    json_object_set_new(bake->gltf.json, "extras",
                        json_pack("{s:{s:o}}", "amble", "walkers", walkers));
}

static void add_platforms(Bake *bake, int parent) {
    for (int i = 0; i < bake->platform_count; i++) {
        int take = bake->walker_count + i;
        g_autoptr(json_t) pieces = amb_gltf_add_model(&bake->gltf, model_of(bake, take));
        add_take(bake, parent, take, json_sprintf("platform_%d", i + 1), pieces);
    }
}

/* Everything hangs from a node at the world's origin, so that the floats below it stay small. */
static bool fill_document(Bake *bake, amble_error *error) {
    Gltf *gltf = &bake->gltf;
    const amble_world *world = amble_player_world(bake->player);
    amble_point origin = amble_world_origin(world);
    int top = amb_gltf_add_node(gltf, -1,
                                json_pack("{s:s, s:[f,f,f]}", "name", "origin", "translation",
                                          origin.x, origin.y, origin.z));
    int scene = amb_gltf_add(gltf, "scenes", json_pack("{s:[i]}", "nodes", top));
    json_object_set_new(gltf->json, "scene", json_integer(scene));
    if (bake->def->with_ground) {
        const amble_grid *grid = amble_ground_grid(amble_player_terrain(bake->player));
        if (!grid)
            return FAIL(error, AMBLE_INVALID, "only a height grid can be baked as the ground");
        if (!amb_gltf_add_ground(gltf, top, grid, origin, error))
            return false;
    }
    if (!record_takes(bake, error))
        return false;
    if (take_count(bake) > 0)
        start_animation(bake);
    add_walkers(bake, top);
    add_platforms(bake, top);
    return true;
}

static bool check_request(const amble_player *player, const amble_bake_def *def, const char *path,
                          amble_error *error) {
    if (!player || !def || def->size != sizeof *def)
        return FAIL(error, AMBLE_INVALID,
                    "a bake needs a player, and a definition from amble_bake_defaults");
    if (!amb_has_extension(path, ".glb"))
        return FAIL(error, AMBLE_INVALID, "this version of amble bakes only to .glb files");
    if (amble_player_time(player) > 0)
        return FAIL(error, AMBLE_INVALID, "a bake needs a player that is still at time 0");
    return amble_player_actor_count(player) > 0 || def->with_ground ||
           FAIL(error, AMBLE_INVALID, "the scene has no walkers to bake");
}

static bool bake_to(amble_player *player, const amble_bake_def *def, const char *path,
                    amble_error *error) {
    Bake bake = {.player = player,
                 .def = def,
                 .duration = amble_player_scene(player)->duration,
                 .walker_count = amble_player_actor_count(player)};
    while (def->with_ground && amble_player_platform(player, bake.platform_count))
        bake.platform_count++;
    g_auto(Output) output = {0}; /* opened first, to fail before the work and not after it */
    if (!count_frames(&bake, error) || !amb_output_open(&output, path, error))
        return false;
    bake.gltf = amb_gltf_create();
    bake.takes = g_new(Take, take_count(&bake));
    for (int i = 0; i < take_count(&bake); i++)
        bake.takes[i] = amb_take_create(model_of(&bake, i)->rig, bake.frame_count);

    bool baked = fill_document(&bake, error) && amb_gltf_write(&bake.gltf, &output, error) &&
                 amb_output_commit(&output, error);

    for (int i = 0; i < take_count(&bake); i++)
        amb_take_clear(&bake.takes[i]);
    g_free(bake.takes);
    amb_gltf_clear(&bake.gltf);
    return baked;
}

bool amble_bake(amble_player *player, const amble_bake_def *def, const char *path,
                amble_error *error) {
    if (!amb_check_path(path, error))
        return false;
    return (check_request(player, def, path, error) && bake_to(player, def, path, error)) ||
           FAIL_AT(error, "%s", path);
}

/* GLB: the walkers' models, each under a node that carries its root motion, and an animation for
 * each reel. The keys are last in the buffer, and go straight from the takes to the file. */
#include "io/bake/cycle.h"
#include "io/bake/formats.h"
#include "io/bake/names.h"
#include "io/bake/take.h"
#include "io/gltf/graft.h"
#include "io/gltf/meshes.h"
#include "model/contents.h"

#include <math.h>

/* Whatever moves: a walker or a platform. Item 0 of its takes is its placement, and a walker's
 * bones follow, as their nodes do. */
typedef struct Mover {
    const Performer *performer; /* or NULL for a platform */
    int node;
    float slack;
} Mover;

/* One run of keys in the buffer: a track, or with no take a reel's times. */
typedef struct Run {
    const Reel *reel;
    const Take *take;
    int item;
    Property property;
} Run;

typedef struct Glb {
    Gltf gltf;
    Reel *reels;
    int reel_count, walker_count, mover_count;
    Mover *movers;
    Take *takes;        /* for each reel, one for each mover */
    GHashTable *grafts; /* by model */
    GPtrArray *models;  /* their grafts, in the order of first use */
    GArray *runs;
    size_t key_bytes;
} Glb;

static Take *take_of(const Glb *glb, int reel, int mover) {
    return &glb->takes[reel * glb->mover_count + mover];
}

/* ---- Nodes ----------------------------------------------------------------------------------- */

static void destroy_graft(void *graft) {
    amb_graft_destroy(graft);
}

/* Gives its placement's node, or -1. */
static int add_model(Glb *glb, const amble_model *model, int parent, const char *name,
                     amble_error *error) {
    Graft *graft = g_hash_table_lookup(glb->grafts, model);
    if (!graft) {
        graft = amb_graft_create(&glb->gltf, model, error);
        if (!graft)
            return -1;
        g_hash_table_insert(glb->grafts, (void *)model, graft);
        g_ptr_array_add(glb->models, graft);
    }
    return amb_graft_add(graft, parent, name);
}

static json_t *node_at(const char *name, amble_point place) {
    return json_pack("{s:s, s:[f,f,f]}", "name", name, "translation", place.x, place.y, place.z);
}

static bool add_ground(Glb *glb, int top, amble_error *error) {
    const amble_player *player = glb->reels->player;
    const amble_model *level = amble_player_level(player);
    const amble_grid *grid = amble_ground_grid(amble_player_terrain(player));
    amble_point origin = glb->reels->origin;
    if (level) {
        amble_point back = {-origin.x, -origin.y, -origin.z};
        int holder = amb_gltf_add_node(&glb->gltf, top, node_at("ground", back));
        return add_model(glb, level, holder, "level", error) >= 0;
    }
    return grid ? amb_gltf_add_ground(&glb->gltf, top, grid, origin, error)
                : FAIL(error, AMBLE_INVALID, "this ground has no triangles to bake");
}

static json_t *describe_leg(const amble_rig *rig, const amble_leg *leg, int first_bone) {
    json_t *joints = json_array();
    for (int i = 0; i < leg->joint_count; i++) {
        int bone = amble_rig_joint(rig, leg->joints[i])->bone;
        if (bone >= 0)
            json_array_append_new(joints, json_integer(first_bone + bone));
    }
    return json_pack("{s:o, s:i}", "joints", joints, "foot", first_bone + amb_foot_bone(rig, leg));
}

static json_t *describe_walker(const Mover *mover) {
    const amble_rig *rig = mover->performer->model->rig;
    json_t *legs = json_array();
    for (int i = 0; i < amble_rig_leg_count(rig); i++)
        json_array_append_new(legs, describe_leg(rig, amble_rig_leg(rig, i), mover->node + 1));
    return json_pack("{s:i, s:i, s:o}", "root", mover->node, "bone_count",
                     mover->performer->bone_count, "legs", legs);
}

static bool add_movers(Glb *glb, int top, amble_error *error) {
    json_t *walkers = json_array();
    json_object_set_new(glb->gltf.json, "extras",
                        json_pack("{s:{s:o}}", "amble", "walkers", walkers));
    for (int i = 0; i < glb->mover_count; i++) {
        Mover *mover = &glb->movers[i];
        if (i < glb->walker_count) {
            mover->performer = &glb->reels->cast[i];
            mover->node =
                add_model(glb, mover->performer->model, top, mover->performer->name, error);
        } else {
            int index = i - glb->walker_count;
            g_autofree char *name = g_strdup_printf("platform_%d", index + 1);
            const amble_model *model = amble_player_platform(glb->reels->player, index)->model;
            mover->node = add_model(glb, model, top, name, error);
        }
        if (mover->node < 0)
            return false;
        if (mover->performer)
            json_array_append_new(walkers, describe_walker(mover));
    }
    return true;
}

/* Everything hangs from a node at the world's origin, so that the floats below it stay small. */
static bool add_nodes(Glb *glb, bool with_ground, amble_error *error) {
    int top = amb_gltf_add_node(&glb->gltf, -1, node_at("origin", glb->reels->origin));
    int scene = amb_gltf_add(&glb->gltf, "scenes", json_pack("{s:[i]}", "nodes", top));
    set_index(glb->gltf.json, "scene", scene);
    return (!with_ground || add_ground(glb, top, error)) && add_movers(glb, top, error);
}

/* ---- Recording ------------------------------------------------------------------------------- */

/* A bone's translation is in its parent's units, which may be centimetres or anything else. */
static void measure_units(const Performer *performer, float *units) {
    const amble_rig *rig = performer->model->rig;
    g_autofree amble_matrix *rest = NEW_ITEMS(amble_matrix, performer->bone_count);
    amb_performer_rest(performer, rest);
    for (int bone = 0; bone < performer->bone_count; bone++) {
        int parent = amble_rig_bone(rig, bone)->parent;
        amble_vec3 scale = amble_transform_from_matrix(
                               parent < 0 ? &amble_rig_skeleton(rig)->to_body : &rest[parent])
                               .scale;
        units[bone] = performer->scale * fmaxf(fabsf(scale.x), fmaxf(scale.y, scale.z));
    }
}

static void start_takes(Glb *glb, Spool *spool) {
    glb->takes = g_new(Take, glb->reel_count * glb->mover_count);
    for (int reel = 0; reel < glb->reel_count; reel++) {
        for (int i = 0; i < glb->mover_count; i++) {
            const Performer *performer = i < glb->walker_count ? &glb->reels->cast[i] : NULL;
            Take *take = take_of(glb, reel, i);
            *take = amb_take_create(spool, 1 + (performer ? performer->bone_count : 0),
                                    glb->reels[reel].frame_count);
            if (performer)
                measure_units(performer, take->units + 1);
        }
    }
}

static bool record_walker(Mover *mover, Take *take, amble_error *error) {
    const Performer *performer = mover->performer;
    g_autofree amble_transform *items = NEW_ITEMS(amble_transform, take->item_count);
    items[0] = performer->placement;
    memcpy(items + 1, performer->bones, (size_t)performer->bone_count * sizeof *items);
    float slack = amb_performer_slack(performer);
    if (take->recorded == 0)
        mover->slack = slack;
    return amb_take_record(take, items, slack, error);
}

/* The player gives the matrix of a platform's one joint, which rests above its placement. */
static bool record_platform(const amble_player *player, int index, Take *take, amble_error *error) {
    const amble_rig *rig = amble_player_platform(player, index)->model->rig;
    amble_matrix joint = amble_player_platform_matrix(player, index);
    amble_matrix down = amble_matrix_inverse(&amble_rig_joint(rig, 0)->rest);
    amble_matrix matrix = amble_matrix_multiply(&joint, &down);
    amble_transform placement = amble_transform_from_matrix(&matrix);
    return amb_take_record(take, &placement, 0, error);
}

static bool record_reel(Glb *glb, int index, amble_error *error) {
    Reel *reel = &glb->reels[index];
    for (int frame = 0; frame < reel->frame_count; frame++) {
        if (!amb_reel_play(reel, frame, error))
            return false;
        for (int i = 0; i < glb->mover_count; i++) {
            Take *take = take_of(glb, index, i);
            if (i < glb->walker_count
                    ? !record_walker(&glb->movers[i], take, error)
                    : !record_platform(reel->player, i - glb->walker_count, take, error))
                return false;
        }
    }
    return true;
}

/* ---- Channels -------------------------------------------------------------------------------- */

/* A placement stands at its first key. Bones stay at rest, as their source has them. */
static void place_mover(Glb *glb, int mover) {
    json_t *node = amb_gltf_item(&glb->gltf, "nodes", glb->movers[mover].node);
    Transform first;
    for (Property property = 0; property < PROPERTY_COUNT; property++) {
        json_object_del(node, amb_property_name(property));
        memcpy(first.of[property], take_of(glb, 0, mover)->tracks[0][property].first,
               sizeof first.of[property]);
    }
    amb_set_transform(node, &first);
}

/* Every clip gets the same channels, or one would leave a bone as another had put it. A placement
 * always has its translation, so that even standing still has a duration. */
static bool needs_channel(const Glb *glb, int index, int item, Property property) {
    const Mover *mover = &glb->movers[index];
    for (int reel = 0; reel < glb->reel_count; reel++) {
        const Take *take = take_of(glb, reel, index);
        if (item == 0
                ? property == TRANSLATION || take->tracks[0][property].block
                : amb_take_leaves(take, item, property,
                                  &amble_rig_bone(mover->performer->model->rig, item - 1)->rest,
                                  mover->slack))
            return true;
    }
    return false;
}

/* Its view is the one that add_key_view will add. */
static int add_run(Glb *glb, Run run) {
    int width = run.take ? property_width(run.property) : 1;
    int view = (int)json_array_size(json_object_get(glb->gltf.json, "bufferViews"));
    size_t count = (size_t)run.reel->frame_count, offset = glb->key_bytes;
    g_array_append_val(glb->runs, run);
    glb->key_bytes += count * (size_t)width * sizeof(float);
    return amb_gltf_add_accessor(&glb->gltf, view, offset, GLTF_FLOAT, amb_gltf_type(width), count);
}

static void add_key_view(Glb *glb) {
    amb_gltf_add(&glb->gltf, "bufferViews",
                 json_pack("{s:i, s:I, s:I}", "buffer", 0, "byteOffset",
                           (json_int_t)glb->gltf.buffer_size, "byteLength",
                           (json_int_t)glb->key_bytes));
    glb->gltf.buffer_size += glb->key_bytes;
}

static void add_channel(Glb *glb, json_t *animation, int times, int node, Run run) {
    json_t *sampler = json_pack("{s:i, s:i, s:s}", "input", times, "output", add_run(glb, run),
                                "interpolation", "LINEAR");
    amb_gltf_add_channel(animation, sampler, node, amb_property_name(run.property));
}

static void add_channels(Glb *glb, int index) {
    const Reel *reel = &glb->reels[index];
    json_t *animation = amb_gltf_item(&glb->gltf, "animations", index);
    int times = add_run(glb, (Run){.reel = reel});
    json_t *accessor = amb_gltf_item(&glb->gltf, "accessors", times);
    amb_gltf_set_floats(accessor, "min", &(float){0}, 1);
    amb_gltf_set_floats(accessor, "max", &(float){(float)reel->duration}, 1);
    for (int mover = 0; mover < glb->mover_count; mover++) {
        const Take *take = take_of(glb, index, mover);
        for (int item = 0; item < take->item_count; item++)
            for (Property property = 0; property < PROPERTY_COUNT; property++)
                if (needs_channel(glb, mover, item, property))
                    add_channel(glb, animation, times, glb->movers[mover].node + item,
                                (Run){reel, take, item, property});
    }
}

static bool add_animations(Glb *glb, bool keep_clips, amble_error *error) {
    for (int i = 0; i < glb->reel_count; i++) {
        json_t *animation = json_pack("{s:s}", "name", glb->reels[i].name);
        if (glb->reels[i].cycle)
            json_object_set_new(
                animation, "extras",
                json_pack("{s:o}", "amble", amb_cycle_describe(glb->reels[i].cycle)));
        amb_gltf_add(&glb->gltf, "animations", animation);
    }
    for (guint i = 0; keep_clips && i < glb->models->len; i++)
        if (!amb_graft_add_clips(glb->models->pdata[i], error))
            return false;
    for (int mover = 0; mover < glb->mover_count; mover++)
        place_mover(glb, mover);
    for (int i = 0; i < glb->reel_count; i++)
        add_channels(glb, i);
    add_key_view(glb);
    return true;
}

/* ---- Writing --------------------------------------------------------------------------------- */

static bool write_run(const Run *run, Output *output, amble_error *error) {
    for (int frame = 0; !run->take && frame < run->reel->frame_count; frame++)
        amb_output_write(output, &(float){(float)amb_reel_time(run->reel, frame)}, sizeof(float));
    for (int block = 0; run->take && block < amb_take_block_count(run->take); block++) {
        float keys[BLOCK_FRAMES * 4];
        if (!amb_take_read(run->take, run->item, run->property, block, keys, error))
            return false;
        int count = amb_take_block_frames(run->take, block) * property_width(run->property);
        amb_output_write(output, keys, (size_t)count * sizeof *keys);
    }
    return true;
}

static bool fill_and_write(Glb *glb, const amble_bake_def *def, Output *output,
                           amble_error *error) {
    if (!add_nodes(glb, def->with_ground, error))
        return false;
    for (int i = 0; i < glb->reel_count; i++)
        if (!record_reel(glb, i, error))
            return false;
    if (glb->mover_count > 0 && !add_animations(glb, def->keep_clips, error))
        return false;
    if (!amb_gltf_write(&glb->gltf, output, error))
        return false;
    for (guint i = 0; i < glb->runs->len && !output->problem; i++)
        if (!write_run(&g_array_index(glb->runs, Run, i), output, error))
            return false;
    return true;
}

bool amb_write_glb(Reel *reels, int count, const amble_bake_def *def, Output *output,
                   amble_error *error) {
    int platforms = 0;
    while (def->with_ground && amble_player_platform(reels->player, platforms))
        platforms++;
    Glb glb = {.gltf = amb_gltf_create(),
               .reels = reels,
               .reel_count = count,
               .walker_count = reels->cast_count,
               .mover_count = reels->cast_count + platforms,
               .movers = g_new0(Mover, reels->cast_count + platforms),
               .grafts = g_hash_table_new(NULL, NULL),
               .models = g_ptr_array_new_with_free_func(destroy_graft),
               .runs = g_array_new(FALSE, FALSE, sizeof(Run))};
    g_auto(Spool) spool = amb_spool_beside(output);
    start_takes(&glb, &spool);

    bool written = fill_and_write(&glb, def, output, error);

    for (int i = 0; i < glb.reel_count * glb.mover_count; i++)
        amb_take_clear(&glb.takes[i]);
    g_free(glb.takes);
    g_free(glb.movers);
    g_array_unref(glb.runs);
    g_ptr_array_unref(glb.models);
    g_hash_table_unref(glb.grafts);
    amb_gltf_clear(&glb.gltf);
    return written;
}

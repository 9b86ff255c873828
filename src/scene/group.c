#include "scene/group.h"

#include "model/failure.h"

#include <math.h>

/* The least room that a member gets, by its height and by the longer side of its plan view. */
static const double SPACING_PER_HEIGHT = 0.75;
static const double SPACING_PER_BREADTH = 1.5;

/* Steps of 2^32 over the golden ratio, so that groups with neighbouring seeds share no member. */
uint32_t amb_member_seed(uint32_t seed, int member) {
    return seed + 0x9E3779B9U * (uint32_t)member;
}

/* A hash of the member's seed and the chance's number. It is the scene's own, since where a file
 * puts its walkers must outlast any change to how they walk. */
float amb_member_chance(const Troop *troop, int member, int chance) {
    uint64_t seed = amb_member_seed(troop->walker->seed, member);
    uint64_t bits = (seed << 32) + (UINT32_C(1) << 31) + (uint32_t)chance;
    for (int round = 0; round < 3; round++) {
        bits *= 0x9E3779B97F4A7C15u; /* 2^64 over the golden ratio */
        bits ^= bits >> 31;
    }
    return (float)(bits >> 40) * 0x1p-23f - 1;
}

void *amb_member_list(const Troop *troop, size_t item_size, amble_error *error) {
    void *list = g_try_malloc0_n((size_t)troop->count, item_size);
    if (!list)
        set_error(error, AMBLE_OUT_OF_MEMORY, "there is not the memory for %d walkers",
                  troop->count);
    return list;
}

amble_walker_state amb_actor_state(const amble_world *world, const amble_actor *actor) {
    amble_walker_state state = {.size = sizeof state};
    (void)amble_walker_get_state(world, actor->walker, &state, NULL);
    return state;
}

/* ---- Mustering ------------------------------------------------------------------------------- */

static double breadth_of(const amble_model *model) {
    int joints = amble_rig_joint_count(model->rig);
    amble_matrix *rest = g_new(amble_matrix, joints);
    for (int i = 0; i < joints; i++)
        rest[i] = amble_rig_joint(model->rig, i)->rest;
    float left = 0, right = 0, front = 0, back = 0;
    for (int i = 0; i < model->piece_count; i++) {
        const amble_piece *piece = model->pieces[i];
        const amble_mesh *mesh = model->meshes[piece->mesh];
        for (int v = 0; v < mesh->size.vertices; v++) {
            amble_vec3 point = amble_piece_vertex(model, piece, v, rest);
            left = MAX(left, point.x);
            right = MIN(right, point.x);
            front = MAX(front, point.z);
            back = MIN(back, point.z);
        }
    }
    g_free(rest);
    return MAX(left - right, front - back);
}

static double natural_spacing(const Troop *troop) {
    double spacing = 0;
    for (const Breed *breed = troop->breeds; breed < troop->breeds + troop->breed_count; breed++) {
        double own_height = amble_rig_height(breed->model->rig);
        double room =
            fmax(SPACING_PER_HEIGHT * own_height, SPACING_PER_BREADTH * breadth_of(breed->model));
        spacing = fmax(spacing, room * (breed->height / own_height));
    }
    return spacing * (1 + troop->walker->vary_size);
}

/* Each rig of the mix gets its share to the nearest walker, and then all but the first are
 * shuffled. */
static void deal_breeds(Troop *troop) {
    const amble_scene_walker *walker = troop->walker;
    double shares = 0;
    for (int i = 0, member = 1; i < walker->mix_count; i++) {
        shares += walker->mix[i]->share;
        for (; member < troop->count && member <= round(shares * troop->count); member++)
            troop->members[member].breed = i + 1;
    }
    for (int member = 2; walker->mix_count > 0 && member < troop->count; member++) {
        double share = (amb_member_chance(troop, member, CHANCE_BREED) + 1.0) / 2;
        Member *other = &troop->members[1 + (int)(share * member)];
        int breed = other->breed;
        other->breed = troop->members[member].breed;
        troop->members[member].breed = breed;
    }
}

bool amb_muster(Troop *troop, amble_error *error) {
    const amble_scene_walker *walker = troop->walker;
    troop->count = walker->count;
    troop->members = amb_member_list(troop, sizeof(Member), error);
    if (!troop->members)
        return FAIL_AT(error, "group");
    deal_breeds(troop);
    for (int i = 0; i < troop->count; i++)
        troop->members[i].height =
            troop->breeds[troop->members[i].breed].height *
            (1 + walker->vary_size * amb_member_chance(troop, i, CHANCE_SIZE));
    if (troop->count > 1 || walker->radius > 0)
        troop->spacing = walker->spacing > 0 ? walker->spacing : natural_spacing(troop);
    if (!amb_lay_out(troop, error))
        return false;
    for (int i = 0; i < troop->breed_count; i++)
        troop->breeds[i].shortest = INFINITY;
    for (const Member *member = troop->members; member < troop->members + troop->count; member++)
        troop->breeds[member->breed].shortest =
            fminf(troop->breeds[member->breed].shortest, member->height);
    for (Breed *breed = troop->breeds; breed < troop->breeds + troop->breed_count; breed++)
        breed->shortest = isinf(breed->shortest) ? breed->height : breed->shortest;
    return true;
}

void amb_destroy_lanes(amble_path **lanes, int count) {
    for (int i = 0; lanes && i < count; i++)
        amble_path_destroy(lanes[i]);
    g_free((void *)lanes);
}

void amb_drop_paths(Troop *troop) {
    amb_destroy_lanes(troop->lanes, troop->count);
    amble_path_destroy(troop->path);
    troop->lanes = NULL;
    troop->path = NULL;
}

void amb_disband(Troop *troop) {
    amb_drop_paths(troop);
    g_free(troop->members);
    g_free(troop->breeds);
}

/* ---- Manner ---------------------------------------------------------------------------------- */

amble_style amb_member_style(const Troop *troop, int member, const amble_style *style) {
    static const struct {
        size_t offset;
        float spread, low, high;
    } PARAMETERS[] = {
        {offsetof(amble_style, stride), 0.15f, 0.5f, 1.3f},
        {offsetof(amble_style, step_height), 0.4f, 0.5f, 6},
        {offsetof(amble_style, stance_width), 0.25f, 0.5f, 2},
        {offsetof(amble_style, crouch), 0.04f, 0, 0.3f},
        {offsetof(amble_style, bounce), 0.6f, 0, 3},
        {offsetof(amble_style, sway), 0.6f, 0, 3},
        {offsetof(amble_style, lean), 6, -20, 40},
        {offsetof(amble_style, arm_swing), 0.6f, 0, 2.5f},
    };
    amble_style own = *style;
    for (int i = 0; troop->walker->vary_style > 0 && i < (int)G_N_ELEMENTS(PARAMETERS); i++) {
        float *value = (float *)((char *)&own + PARAMETERS[i].offset);
        *value += troop->walker->vary_style * PARAMETERS[i].spread *
                  amb_member_chance(troop, member, CHANCE_STYLE + i);
        *value = CLAMP(*value, PARAMETERS[i].low, PARAMETERS[i].high);
    }
    return own;
}

float amb_troop_pace(const Troop *troop) {
    float pace = INFINITY;
    for (const Breed *breed = troop->breeds; breed < troop->breeds + troop->breed_count; breed++)
        pace = fminf(pace, amble_rig_pace(breed->model->rig, breed->height));
    return pace;
}

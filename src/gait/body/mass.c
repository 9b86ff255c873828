/* Where a rig's weight is. */
#include "gait/body/compile.h"

#define MOST_FOOTED 0.5f /* share of the mass; the trunk must keep enough to balance with */
#define NO_WEIGHT 1e-30f /* in any unit, so that a rig with none divides by something */
#define SHORTEST_DROP_SQUARED 1e-6f /* m^2, from a hip to its foot */

typedef enum {
    BY_MASSES,
    BY_PARTS,
    BY_HIPS
} Weighing;

/* Some of that weight, on one joint. */
typedef struct {
    int joint;
    float weight;
    amble_vec3 center;
} Lump;

static Weighing weighing_of(const amble_rig *rig) {
    return amble_rig_mass(rig) > 0 ? BY_MASSES : amble_rig_part_count(rig) > 0 ? BY_PARTS : BY_HIPS;
}

static int lump_count(const amble_rig *rig, Weighing weighing) {
    return weighing == BY_MASSES  ? amble_rig_joint_count(rig)
           : weighing == BY_PARTS ? amble_rig_part_count(rig)
                                  : amble_rig_leg_count(rig);
}

/* A part counts as the box around it. */
static Lump lump_of(const amble_rig *rig, Weighing weighing, int index) {
    if (weighing == BY_MASSES)
        return (Lump){index, amble_rig_joint(rig, index)->mass,
                      amble_rig_joint(rig, index)->center};
    if (weighing == BY_HIPS)
        return (Lump){.joint = amble_rig_leg(rig, index)->joints[0], .weight = 1};
    const amble_part *part = amble_rig_part(rig, index);
    Frame box = frame_from(&part->matrix);
    return (Lump){part->joint, absolute(volume_of(box.basis)), vec3_from(box.origin)};
}

static Vec place_of(const amble_rig *rig, const amble_matrix *matrices, Lump lump) {
    return vec_from(amble_matrix_apply(
        matrices ? &matrices[lump.joint] : &amble_rig_joint(rig, lump.joint)->rest, lump.center));
}

amble_vec3 amble_rig_center_of_mass(const amble_rig *rig, const amble_matrix *matrices) {
    Weighing weighing = weighing_of(rig);
    Vec center = {0};
    float total = 0;
    for (int i = 0; i < lump_count(rig, weighing); i++) {
        Lump lump = lump_of(rig, weighing, i);
        total += lump.weight;
        /* A running mean, which keeps its precision far from the origin. */
        if (lump.weight > 0)
            center = add_scaled(center, subtract(place_of(rig, matrices, lump), center),
                                lump.weight / total);
    }
    return vec3_from(center);
}

/* From 0 for a lump that stays with the trunk, to 1 for one that stays with a foot. */
static float footed_share(const amble_rig *rig, const Body *body, Lump lump) {
    int leg = amble_rig_joint(rig, lump.joint)->leg;
    if (leg < 0)
        return 0;
    Vec hip = rest_place(rig, amble_rig_leg(rig, leg)->joints[0]);
    Vec down = subtract(vec_from(body->limbs[leg].home),
                        add(vec_from(body->pelvis), vec_from(body->limbs[leg].hip)));
    Vec out = subtract(scaled(place_of(rig, NULL, lump), 1 / body->leg_length), hip);
    return clamp(dot(out, down) / at_least(dot(down, down), SHORTEST_DROP_SQUARED), 0, 1);
}

void amb_weigh_body(const amble_rig *rig, Body *body) {
    Weighing weighing = weighing_of(rig);
    float total = NO_WEIGHT, footed = 0;
    for (int i = 0; i < lump_count(rig, weighing); i++) {
        Lump lump = lump_of(rig, weighing, i);
        total += lump.weight;
        footed += lump.weight * footed_share(rig, body, lump);
    }
    body->footed = at_most(footed / total, MOST_FOOTED);
    /* The feet's share is at the root, so the trunk's is that much further from it. */
    Vec root = subtract(rest_place(rig, 0), vec_from(body->pelvis));
    Vec whole = scaled(vec_from(amble_rig_center_of_mass(rig, NULL)), 1 / body->leg_length);
    body->center = vec3_from(
        subtract(scaled(subtract(whole, root), 1 / (1 - body->footed)), vec_from(body->pelvis)));
}

/* Compiles one leg from its geometry: two bones and their reach. */
#include "base/error.h"
#include "gait/body/compile.h"
#include "rig/segments.h"

/* Near full stretch a millimetre of reach is degrees of knee, so a knee never quite gets there. */
#define LEAST_KNEE_BEND (3 * RADIANS_PER_DEGREE)
#define STANDING_KNEE_BEND (11 * RADIANS_PER_DEGREE) /* leaves some reach for uneven ground */
#define MOST_KNEE_BEND (160 * RADIANS_PER_DEGREE)    /* short of where the bones would overlap */
#define SHORTEST_BONE 0.05f /* metres; the solver divides by a bone's length */
#define HIP_SLIDE_OUT 1.08f /* of a kneeless leg's length: the furthest that it reaches */
#define HIP_SLIDE_IN 0.65f  /* and the furthest that it draws up */
#define OUT_OF_PLANE 1e-3f  /* metres that a bone may run along its knee's axis, from rounding */

typedef struct {
    const amble_rig *rig;
    const amble_leg *leg;
    int count;
    Vec segments[MOST_SEGMENTS];
    unsigned in_shin; /* a bit for each segment */
    Vec thigh, shin, axis;
} Chain;

static bool is_in_shin(const Chain *chain, int segment) {
    return chain->in_shin >> segment & 1;
}

static void split_into_bones(Chain *chain) {
    TwoBones bones = amb_two_bones(chain->segments, chain->count);
    chain->in_shin = bones.in_shin;
    chain->thigh = bones.thigh;
    chain->shin = bones.shin;
}

/* The axis of the first joint between the bones, pointing left if it points either way. */
static Vec find_axis(const Chain *chain) {
    Vec axis = {1, 0, 0};
    for (int i = chain->count - 1; i > 0; i--)
        if (is_in_shin(chain, i))
            axis = body_axis(amble_rig_joint(chain->rig, chain->leg->joints[i]));
    return scaled(axis, axis.x < 0 ? -1 : 1);
}

/* How far the shin can turn on the thigh from rest, before some joint between them is at a limit.
 */
static void find_travel(const Chain *chain, float *low, float *high) {
    *low = -PI;
    *high = PI;
    for (int i = 1; i < chain->count; i++) {
        const amble_joint *joint = amble_rig_joint(chain->rig, chain->leg->joints[i]);
        float sign = (float)(is_in_shin(chain, i) - is_in_shin(chain, i - 1)) * RADIANS_PER_DEGREE;
        if (sign == 0)
            continue;
        sign *= dot(body_axis(joint), chain->axis) < 0 ? -1.0f : 1.0f;
        *low = greater(*low, lesser(sign * joint->low.x, sign * joint->high.x));
        *high = lesser(*high, greater(sign * joint->low.x, sign * joint->high.x));
    }
}

static float reach_at(const Limb *limb, float knee_bend) {
    return square_root(square(limb->thigh) + square(limb->shin) +
                       2 * limb->thigh * limb->shin * turn_of(knee_bend).cos);
}

/* A bent knee shows which way it bends. A straight one bends the way that its limits leave open. */
static void compile_knee(const Chain *chain, Limb *limb) {
    float rest = angle_of(dot(cross(chain->thigh, chain->shin), chain->axis),
                          dot(chain->thigh, chain->shin));
    float low = 0, high = 0;
    find_travel(chain, &low, &high);
    limb->bend = (absolute(rest) > LEAST_KNEE_BEND ? rest : low + high) < 0 ? -1 : 1;

    float one_end = limb->bend * (rest + low), other_end = limb->bend * (rest + high);
    float least = at_least(lesser(one_end, other_end), LEAST_KNEE_BEND);
    float most = at_most(greater(one_end, other_end), MOST_KNEE_BEND);
    float standing = greater(absolute(rest), least + STANDING_KNEE_BEND - LEAST_KNEE_BEND);
    limb->max_reach = reach_at(limb, least);
    limb->min_reach = reach_at(limb, most);
    limb->stand_reach = reach_at(limb, standing);
}

static void compile_reach(const Chain *chain, Limb *limb) {
    limb->thigh = length(chain->thigh);
    limb->shin = length(chain->shin);
    limb->axis = vec3_from(chain->axis);
    if (chain->count > 1) {
        compile_knee(chain, limb);
        return;
    }
    limb->bend = 1;
    limb->stand_reach = limb->thigh;
    limb->max_reach = HIP_SLIDE_OUT * limb->thigh;
    limb->min_reach = HIP_SLIDE_IN * limb->thigh;
}

static float splay_of(const Chain *chain) {
    Vec line = add(chain->thigh, chain->shin);
    float out = dot(cross((Vec){0, 1, 0}, line), chain->axis);
    return absolute(line.x) > SPLAYED && absolute(out) > SPLAYED ? 1 / out : 0;
}

/* The leg solver gives a bone as a basis: X along the knee's axis, and Y back up the bone. */
static amble_matrix body_to_bone(const Chain *chain, int segment) {
    Vec up = normalized(scaled(is_in_shin(chain, segment) ? chain->shin : chain->thigh, -1));
    Vec axis = normalized(across(chain->axis, up));
    amble_matrix bone_to_body = matrix_from((Frame){.basis = {axis, up, cross(axis, up)}});
    return amble_matrix_inverse(&bone_to_body);
}

static void link_segment(const Chain *chain, int segment, Link *link) {
    link->kind = segment == 0 ? LINK_HIP : is_in_shin(chain, segment) ? LINK_SHIN : LINK_THIGH;
    link->body_to_bone = body_to_bone(chain, segment);
    link->slanted = !is_identity(frame_from(&link->body_to_bone).basis);
}

static void link_joints(const Chain *chain, const Limb *limb, Link *links) {
    const amble_leg *leg = chain->leg;
    for (int i = 0; i < chain->count; i++)
        link_segment(chain, i, &links[leg->joints[i]]);
    links[leg->joints[chain->count]].kind =
        limb->round_foot || limb->stiff_foot ? LINK_TIP : LINK_FOOT;
    if (leg->toe >= 0 && !limb->round_foot && !limb->stiff_foot)
        links[leg->toe].kind = LINK_TOE;
}

bool amb_refuse_leg(const amble_rig *rig, const amble_leg *leg, const char *fault,
                    amble_error *error) {
    return amb_fail(error, AMBLE_INVALID, "rig \"%s\": the leg from \"%s\" %s", amble_rig_name(rig),
                    amble_rig_joint(rig, leg->joints[0])->name, fault);
}

static bool refuse(const Chain *chain, const char *fault, amble_error *error) {
    return amb_refuse_leg(chain->rig, chain->leg, fault, error);
}

static bool read_chain(Chain *chain, amble_error *error) {
    const amble_leg *leg = chain->leg;
    if (chain->count < 1 || chain->count > MOST_SEGMENTS)
        return refuse(chain, "must have 1 to 4 segments between its hip and its ankle", error);
    if (leg->joints[0] == 0)
        return refuse(chain, "must hang from another joint", error);
    if (amble_rig_joint(chain->rig, leg->joints[0])->kind == AMBLE_JOINT_HINGE ||
        amble_rig_joint(chain->rig, leg->joints[chain->count])->kind == AMBLE_JOINT_HINGE)
        return refuse(chain, "needs balls at its hip and its ankle, since a hinge cannot steer",
                      error);
    if (leg->toe >= 0 && amble_rig_joint(chain->rig, leg->toe)->parent != leg->joints[chain->count])
        return refuse(chain, "must have its toe directly under its ankle", error);
    for (int i = 0; i < chain->count; i++)
        chain->segments[i] = subtract(rest_place(chain->rig, leg->joints[i + 1]),
                                      rest_place(chain->rig, leg->joints[i]));
    split_into_bones(chain);
    chain->axis = find_axis(chain);

    float aside =
        greater(absolute(dot(chain->thigh, chain->axis)), absolute(dot(chain->shin, chain->axis)));
    if (chain->count > 1 && aside > OUT_OF_PLANE)
        return refuse(chain, "must lie in the plane that its knee bends in", error);
    return true;
}

bool amb_compile_limb(const amble_rig *rig, int index, Body *body, Link *links,
                      amble_error *error) {
    const amble_leg *leg = amble_rig_leg(rig, index);
    Chain chain = {.rig = rig, .leg = leg, .count = leg->joint_count - 1};
    if (!read_chain(&chain, error))
        return false;
    Vec ankle = rest_place(rig, leg->joints[chain.count]);
    Limb *limb = &body->limbs[index];
    *limb =
        (Limb){.hip = vec3_from(subtract(rest_place(rig, leg->joints[0]), vec_from(body->pelvis))),
               .home = {ankle.x, 0, ankle.z},
               .splay = splay_of(&chain),
               .ends_in_thigh = !is_in_shin(&chain, chain.count - 1),
               .body_to_last = body_to_bone(&chain, chain.count - 1)};
    compile_reach(&chain, limb);
    float shortest = chain.count > 1 ? lesser(limb->thigh, limb->shin) : limb->thigh;
    if (!(shortest > SHORTEST_BONE && limb->min_reach < limb->stand_reach))
        return refuse(&chain, "needs bones of some length, and knees with room to bend", error);
    if (!(add(chain.thigh, chain.shin).y < -SHORTEST_BONE))
        return refuse(&chain, "must have its ankle below its hip", error);
    amb_compile_foot(rig, leg, limb);
    amble_matrix body_to_thigh = body_to_bone(&chain, 0);
    amb_compile_stops(rig, leg, frame_from(&body_to_thigh).basis, limb);
    if (links)
        link_joints(&chain, limb, links);
    return true;
}

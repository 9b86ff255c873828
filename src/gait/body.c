/* Compiles a rig's legs and tree from their geometry. */
#include "gait/body.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/vector.h"

/* Near full stretch a millimetre of reach is degrees of knee, so a knee never quite gets there. */
#define LEAST_KNEE_BEND (3 * RADIANS_PER_DEGREE)
#define STANDING_KNEE_BEND (11 * RADIANS_PER_DEGREE)
#define MOST_KNEE_BEND (160 * RADIANS_PER_DEGREE)
#define SHORTEST_BONE 0.05f /* of the leg */

static Vec rest_place(const amble_rig *rig, int joint, float leg_length) {
    return scaled(frame_from(&amble_rig_joint(rig, joint)->rest).origin, 1 / leg_length);
}

static bool is_identity(Basis basis) {
    const float nearly_one = 1 - 1e-7f, nearly_zero = 1e-5f;
    return basis.x.x >= nearly_one && basis.y.y >= nearly_one &&
           absolute(basis.x.y) + absolute(basis.x.z) + absolute(basis.y.z) < nearly_zero;
}

static float reach_at(const Limb *limb, float knee_bend) {
    return square_root(square(limb->thigh) + square(limb->shin) +
                       2 * limb->thigh * limb->shin * turn_of(knee_bend).cos);
}

/* The axis of the knee in body space, pointing to the body's left. A positive turn about it swings
 * the shin backward. `sign` says whether the joint's own angle runs the same way. */
static Vec knee_axis(const amble_joint *knee, float *sign) {
    Vec own = knee->kind == AMBLE_HINGE ? vec_from(knee->axis) : (Vec){1, 0, 0};
    Vec axis = rotated(frame_from(&knee->rest).basis, own);
    *sign = axis.x < 0 ? -1 : 1;
    return scaled(axis, *sign);
}

/* A bent knee shows which way it bends. A straight one bends the way that its limits leave open. */
static void compile_knee(const amble_joint *knee, Vec thigh, Vec shin, Limb *limb) {
    float sign = 1;
    Vec axis = knee_axis(knee, &sign);
    float rest = angle_of(dot(cross(thigh, shin), axis), dot(thigh, shin));
    float one_end = rest + sign * knee->low.x * RADIANS_PER_DEGREE;
    float other_end = rest + sign * knee->high.x * RADIANS_PER_DEGREE;
    float hint = absolute(rest) > LEAST_KNEE_BEND ? rest : one_end + other_end;
    limb->bend = hint < 0 ? -1 : 1;

    float least = at_least(lesser(limb->bend * one_end, limb->bend * other_end), LEAST_KNEE_BEND);
    float most = at_most(greater(limb->bend * one_end, limb->bend * other_end), MOST_KNEE_BEND);
    float standing = greater(absolute(rest), least + STANDING_KNEE_BEND - LEAST_KNEE_BEND);
    limb->max_reach = reach_at(limb, least);
    limb->min_reach = reach_at(limb, most);
    limb->stand_reach = reach_at(limb, standing);
}

static Sole compile_sole(const amble_rig *rig, const amble_leg *leg, Vec ankle, float leg_length) {
    Vec low = scaled(vec_from(leg->sole_low), 1 / leg_length);
    Vec high = scaled(vec_from(leg->sole_high), 1 / leg_length);
    Vec ball = leg->toe >= 0 ? rest_place(rig, leg->toe, leg_length) : high;
    return (Sole){.ankle_height = ankle.y - low.y,
                  .heel = low.z - ankle.z,
                  .ball = ball.z - ankle.z,
                  .ball_height = leg->toe >= 0 ? ball.y - low.y : 0,
                  .tip = high.z - ankle.z,
                  .left = high.x - ankle.x,
                  .right = low.x - ankle.x};
}

/* The leg solver gives a bone as a basis: X along the knee's axis, and Y back up the bone. */
static void compile_bone(Link *link, LinkKind kind, Vec axis, Vec bone) {
    Vec up = normalized(scaled(bone, -1));
    Vec across = normalized(add_scaled(axis, up, -dot(axis, up)));
    Frame bone_to_body = {.basis = {across, up, cross(across, up)}};
    amble_matrix matrix = matrix_from(bone_to_body);
    link->kind = kind;
    link->slanted = !is_identity(bone_to_body.basis);
    link->body_to_bone = amble_matrix_inverse(&matrix);
}

static bool check_leg(const amble_rig *rig, const amble_leg *leg, amble_error *error) {
    const amble_joint *hip = amble_rig_joint(rig, leg->joints[0]);
    const char *fault = NULL;
    if (leg->joint_count != 3)
        fault = "needs exactly a hip, a knee and an ankle";
    else if (hip->parent != 0)
        fault = "must hang from the root joint";
    else if (leg->toe >= 0 && amble_rig_joint(rig, leg->toe)->parent != leg->joints[2])
        fault = "must have its toe directly under its ankle";
    return !fault || amb_fail(error, AMBLE_INVALID, "rig \"%s\": the leg from \"%s\" %s",
                              amble_rig_name(rig), hip->name, fault);
}

static bool compile_limb(const amble_rig *rig, int index, Body *body, amble_error *error) {
    const amble_leg *leg = amble_rig_leg(rig, index);
    if (!check_leg(rig, leg, error))
        return false;
    const amble_joint *knee_joint = amble_rig_joint(rig, leg->joints[1]);
    Vec hip = rest_place(rig, leg->joints[0], body->leg_length);
    Vec knee = rest_place(rig, leg->joints[1], body->leg_length);
    Vec ankle = rest_place(rig, leg->joints[2], body->leg_length);
    Vec thigh = subtract(knee, hip), shin = subtract(ankle, knee);

    Limb *limb = &body->limbs[index];
    *limb = (Limb){.hip_joint = leg->joints[0],
                   .hip = vec3_from(subtract(hip, vec_from(body->pelvis))),
                   .home = {ankle.x, 0, ankle.z},
                   .thigh = length(thigh),
                   .shin = length(shin),
                   .sole = compile_sole(rig, leg, ankle, body->leg_length)};
    compile_knee(knee_joint, thigh, shin, limb);
    if (!(lesser(limb->thigh, limb->shin) > SHORTEST_BONE && limb->min_reach < limb->stand_reach))
        return amb_fail(error, AMBLE_INVALID,
                        "rig \"%s\": knee \"%s\" needs a bone on each side and room to bend",
                        amble_rig_name(rig), knee_joint->name);

    float sign = 1;
    Vec axis = knee_axis(knee_joint, &sign);
    compile_bone(&body->links[leg->joints[0]], LINK_THIGH, axis, thigh);
    compile_bone(&body->links[leg->joints[1]], LINK_SHIN, axis, shin);
    body->links[leg->joints[2]].kind = LINK_FOOT;
    if (leg->toe >= 0)
        body->links[leg->toe].kind = LINK_TOE;
    return true;
}

/* The root is midway between the feet, wherever the rig was built. */
static void centre_on_feet(Body *body) {
    Vec middle = {0};
    for (int i = 0; i < body->limb_count; i++)
        middle = add_scaled(middle, vec_from(body->limbs[i].home), 1 / (float)body->limb_count);
    body->pelvis = vec3_from(subtract(vec_from(body->pelvis), middle));
    for (int i = 0; i < body->limb_count; i++) {
        Limb *limb = &body->limbs[i];
        limb->home = vec3_from(subtract(vec_from(limb->home), middle));
        limb->side = limb->home.x < 0 ? -1 : 1;
        float outer = absolute(limb->home.x) + greater(limb->sole.left, -limb->sole.right);
        float furthest = absolute(limb->home.z) + greater(limb->sole.tip, -limb->sole.heel);
        body->half_stance = greater(body->half_stance, absolute(limb->home.x));
        body->radius = greater(body->radius, length((Vec){outer, 0, furthest}));
    }
}

static bool has_child_after(const amble_rig *rig, int parent, int after) {
    for (int joint = after + 1; joint < amble_rig_joint_count(rig); joint++)
        if (amble_rig_joint(rig, joint)->parent == parent)
            return true;
    return false;
}

/* A frame is kept only until its last child is posed, so a few slots serve any tree. */
static bool assign_slots(const amble_rig *rig, Body *body, amble_error *error) {
    bool taken[MAX_FRAME_SLOTS] = {false};
    for (int joint = 0; joint < body->link_count; joint++) {
        Link *link = &body->links[joint];
        int parent = amble_rig_joint(rig, joint)->parent;
        if (parent >= 0) {
            link->parent_slot = body->links[parent].slot;
            taken[link->parent_slot] = has_child_after(rig, parent, joint);
        }
        while (link->slot < MAX_FRAME_SLOTS && taken[link->slot])
            link->slot++;
        if (link->slot == MAX_FRAME_SLOTS)
            return amb_fail(error, AMBLE_LIMIT, "rig \"%s\": branches nest more than %d deep",
                            amble_rig_name(rig), MAX_FRAME_SLOTS - 1);
        taken[link->slot] = has_child_after(rig, joint, joint);
    }
    return true;
}

static void compile_link(const amble_rig *rig, int index, Body *body) {
    const amble_joint *joint = amble_rig_joint(rig, index);
    Link *link = &body->links[index];
    link->kind = index == 0 ? LINK_PELVIS : LINK_UPPER;
    link->limb = joint->leg;
    link->joint_to_body = joint->rest;
    link->has_own_axes = !is_identity(frame_from(&joint->rest).basis);
    if (index == 0)
        return;
    link->offset = vec3_from(subtract(rest_place(rig, index, body->leg_length),
                                      rest_place(rig, joint->parent, body->leg_length)));
    amb_compile_swivels(rig, index, link);
}

static bool compile(const amble_rig *rig, Body *body, amble_error *error) {
    body->leg_length = amble_rig_leg_length(rig);
    body->pelvis = vec3_from(rest_place(rig, 0, body->leg_length));
    body->limb_count = amble_rig_leg_count(rig);
    body->link_count = amble_rig_joint_count(rig);
    for (int joint = 0; joint < body->link_count; joint++)
        compile_link(rig, joint, body);
    for (int leg = 0; leg < body->limb_count; leg++)
        if (!compile_limb(rig, leg, body, error))
            return false;
    centre_on_feet(body);
    if (!(body->half_stance > 0))
        return amb_fail(error, AMBLE_INVALID, "rig \"%s\": its feet must stand side by side",
                        amble_rig_name(rig));
    return assign_slots(rig, body, error);
}

Body *amb_body_compile(const amble_rig *rig, const amble_allocator *allocator, amble_error *error) {
    if (amble_rig_leg_count(rig) != 2) {
        amb_fail(error, AMBLE_INVALID, "rig \"%s\" has %d legs, and the gait needs 2",
                 amble_rig_name(rig), amble_rig_leg_count(rig));
        return NULL;
    }
    size_t bytes = sizeof(Body) + (size_t)amble_rig_joint_count(rig) * sizeof(Link);
    Body *body = amb_allocate(allocator, 1, bytes, error);
    if (body && !compile(rig, body, error)) {
        amb_release(allocator, body);
        return NULL;
    }
    return body;
}

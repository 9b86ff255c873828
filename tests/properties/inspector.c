#include "properties/inspector.h"

#include "base/geometry.h"
#include "base/memory.h"
#include "gait/pose/rocking.h"
#include "world/bodies.h"
#include "world/posture_frames.h"

#define NEAR_ORIGIN 8         /* legs */
#define NEAR_FULL_REACH 0.01f /* legs */
#define NEAR_HIP_AXIS 0.25f   /* legs */
#define NEAR_STOP 0.5f        /* degrees */

static const struct {
    const char *name;
    float tolerance;
} PROPERTIES[PROPERTY_COUNT] = {
    [FINITE] = {"a number is not finite", 0},  [RIGID] = {"a joint is not rigid", 2e-3f},
    [BONES] = {"a bone is stretched", 1e-3f},  [LIMITS] = {"a limit is passed", 0.1f},
    [FOOTHOLDS] = {"a foothold moves", 1e-4f}, [PLANTED] = {"a planted foot moves", 2e-3f},
};

static void note(Inspector *inspector, Property property, int joint, float amount) {
    if (amount > inspector->worst[property].amount)
        inspector->worst[property] = (Breach){amount, joint, amble_world_time(inspector->world)};
}

static Frame frame_of_joint(const Inspector *inspector, int joint) {
    return frame_from(&amble_walker_matrices(inspector->world, inspector->walker)[joint]);
}

static float size_of(Basis basis) {
    return length(basis.x) + length(basis.y) + length(basis.z);
}

static void check_frame(Inspector *inspector, int joint) {
    Frame frame = frame_of_joint(inspector, joint);
    note(inspector, FINITE, joint, isfinite(size_of(frame.basis) + length(frame.origin)) ? 0 : 1);
    Basis b = frame.basis;
    float scale = inspector->scale;
    float skew = length(subtract(scaled(cross(b.x, b.y), 1 / scale), b.z));
    float swell = fmaxf(fabsf(length(b.x) - scale), fabsf(length(b.y) - scale));
    note(inspector, RIGID, joint, fmaxf(skew, swell) / scale);
}

/* ---- Bones and limits ---- */

static const amble_leg *leg_of(const Inspector *inspector, int joint) {
    return amble_rig_leg(inspector->rig, amble_rig_joint(inspector->rig, joint)->leg);
}

/* A leg with no knee, or with a flat foot and no ankle, gives at its hip. */
static bool gives_at(const Inspector *inspector, int joint) {
    const amble_leg *leg = leg_of(inspector, joint);
    if (!leg || inspector->body->is_mechanism || joint != leg->joints[0])
        return false;
    const Limb *limb = &inspector->body->limbs[amble_rig_joint(inspector->rig, joint)->leg];
    return limb->shin == 0 || limb->stiff_foot;
}

static float past(float value, float low, float high) {
    return fmaxf(low - value, value - high);
}

/* In degrees, or hundredths of a leg; negative within them. */
static float past_limits(const Inspector *inspector, int index) {
    const amble_joint *joint = amble_rig_joint(inspector->rig, index);
    amble_vec3 at;
    assert_true(amble_walker_get_angles(inspector->world, inspector->walker, index, &at, NULL));
    float excess = past(at.x, joint->low.x, joint->high.x);
    if (joint->kind == AMBLE_JOINT_BALL)
        return fmaxf(excess, fmaxf(past(at.y, joint->low.y, joint->high.y),
                                   past(at.z, joint->low.z, joint->high.z)));
    return joint->kind == AMBLE_JOINT_SLIDE ? 100 * excess / amble_rig_leg_length(inspector->rig)
                                            : excess;
}

static void check_joint(Inspector *inspector, int index) {
    const amble_joint *joint = amble_rig_joint(inspector->rig, index);
    if (joint->leg >= 0 && inspector->has_posed_trunk)
        return;
    Frame local =
        frame_seen_from(frame_of_joint(inspector, joint->parent), frame_of_joint(inspector, index));
    Frame moved = frame_seen_from(frame_from(&joint->attachment), local);
    Vec gap = moved.origin, axis = vec_from(joint->axis);
    if (joint->kind == AMBLE_JOINT_SLIDE)
        gap = add_scaled(gap, axis, -dot(gap, axis));
    if (!gives_at(inspector, index))
        note(inspector, BONES, index, length(gap) / amble_rig_leg_length(inspector->rig));
    note(inspector, LIMITS, index, past_limits(inspector, index));
    if (joint->kind == AMBLE_JOINT_HINGE)
        note(inspector, LIMITS, index,
             length(subtract(rotated(moved.basis, axis), axis)) / RADIANS_PER_DEGREE);
}

/* ---- Feet ---- */

/* A foot that rolls has an edge that stays put, so it has moved as far as its stillest point. */
static float slip_of(const Inspector *inspector, int leg, Frame sole) {
    const Limb *limb = &inspector->body->limbs[leg];
    const Sole *own = &limb->sole;
    const Vec ankle = {0, own->ankle_height, 0};
    const Vec pivots[] = {ankle,
                          {0, 0, own->heel},
                          {0, own->ball_height, own->ball},
                          {own->left, 0, own->heel},
                          {own->right, 0, own->heel},
                          {own->left, 0, own->ball},
                          {own->right, 0, own->ball}};
    int joint = amble_rig_leg(inspector->rig, leg)->foot;
    Frame foot = frame_of_joint(inspector, joint);
    Basis rest = frame_from(&amble_rig_joint(inspector->rig, joint)->rest).basis;
    float least = INFINITY;
    for (int i = 0; i < (limb->round_foot ? 1 : COUNT(pivots)); i++) {
        Vec on_foot = scaled(subtract(pivots[i], ankle), amble_rig_leg_length(inspector->rig));
        Vec now = placed(foot, unrotated(rest, on_foot));
        least =
            fminf(least, length(subtract(now, placed(sole, scaled(pivots[i], inspector->leg)))));
    }
    /* A flat foot that may not lie flat is as if curved between each pair of its edges. */
    bool rocks = !limb->round_foot && (limb->stiff_foot || inspector->body->is_mechanism);
    return least / inspector->leg - (rocks ? ROCKER / 2 : 0);
}

static bool is_at_stop(const Inspector *inspector, const amble_leg *leg) {
    for (int i = 0; i < leg->joint_count; i++)
        if (amble_rig_joint(inspector->rig, leg->joints[i])->kind != AMBLE_JOINT_FIXED &&
            past_limits(inspector, leg->joints[i]) > -NEAR_STOP)
            return true;
    return false;
}

/* Where it would be had it not given. A robot's is fixed to its pelvis. */
static Vec hip_of(const Inspector *inspector, int leg) {
    const amble_rig *rig = inspector->rig;
    const amble_joint *hip = amble_rig_joint(rig, amble_rig_leg(rig, leg)->joints[0]);
    if (!inspector->body->is_mechanism)
        return placed(frame_of_joint(inspector, hip->parent), frame_from(&hip->attachment).origin);
    Vec offset = scaled(vec_from(inspector->body->limbs[leg].hip), amble_rig_leg_length(rig));
    return placed(frame_of_joint(inspector, 0),
                  unrotated(frame_from(&amble_rig_joint(rig, 0)->rest).basis, offset));
}

static bool is_full_reach(const Limb *limb, Vec way) {
    return past(length(way), limb->min_reach, limb->max_reach) > -NEAR_FULL_REACH;
}

/* A robot's solver starts from the stance, and need not come to rest on a limit when the foot is
 * out of reach, above its hip, or for a splayed leg under that hip or further round than it swings.
 */
static bool is_beyond_linkage(const Inspector *inspector, int index, Vec wanted) {
    const Limb *limb = &inspector->body->limbs[index];
    const amble_rig *rig = inspector->rig;
    Vec way = unrotated(frame_of_joint(inspector, 0).basis, wanted);
    way = scaled(rotated(frame_from(&amble_rig_joint(rig, 0)->rest).basis, way),
                 1 / inspector->scale);
    Vec level = {way.x, 0, way.z};
    Vec home = {limb->home.x - inspector->body->pelvis.x - limb->hip.x, 0,
                limb->home.z - inspector->body->pelvis.z - limb->hip.z};
    float swing = amble_rig_joint(rig, amble_rig_leg(rig, index)->joints[0])->high.x;
    bool is_too_far_round = angle_between(level, home) > swing * RADIANS_PER_DEGREE;
    return is_full_reach(limb, way) || way.y > 0 ||
           (limb->splay != 0 && (length(level) < NEAR_HIP_AXIS || is_too_far_round));
}

/* Whether a leg is at a joint's limit, or as long or as short as it can be. */
static bool is_at_full_travel(const Inspector *inspector, int index, Frame sole) {
    const amble_leg *leg = amble_rig_leg(inspector->rig, index);
    const Limb *limb = &inspector->body->limbs[index];
    Vec hip = hip_of(inspector, index), ankle = frame_of_joint(inspector, leg->foot).origin;
    if (is_at_stop(inspector, leg) ||
        is_full_reach(limb, scaled(subtract(ankle, hip), 1 / inspector->leg)))
        return true;
    Vec wanted = add_scaled(scaled(subtract(sole.origin, hip), 1 / inspector->leg), sole.basis.y,
                            limb->sole.ankle_height);
    return inspector->body->is_mechanism && is_beyond_linkage(inspector, index, wanted);
}

/* Bones and limits come first, so a leg that can go no further drags its foot. */
static void check_stance(Inspector *inspector, int leg, Frame first, Frame now) {
    int joint = amble_rig_leg(inspector->rig, leg)->foot;
    note(inspector, FOOTHOLDS, joint, length(subtract(now.origin, first.origin)) / inspector->leg);
    if (inspector->has_posed_legs)
        return;
    float slip = slip_of(inspector, leg, now);
    if (slip <= PROPERTIES[PLANTED].tolerance)
        return;
    if (!is_at_full_travel(inspector, leg, now) && !inspector->has_posed_trunk)
        note(inspector, PLANTED, joint, slip);
    inspector->drag_count += !inspector->stances[leg].has_dragged;
    inspector->stances[leg].has_dragged = true;
}

static void check_foot(Inspector *inspector, int leg) {
    amble_step step = {.size = sizeof step};
    assert_true(amble_walker_get_step(inspector->world, inspector->walker, leg, &step, NULL));
    int joint = amble_rig_leg(inspector->rig, leg)->foot;
    Frame sole = frame_from(&step.end.sole);
    float sum = step.progress + step.duration + length(sole.origin) + size_of(sole.basis) +
                length(vec_from(step.start.knee)) + length(vec_from(step.end.knee));
    note(inspector, FINITE, joint, isfinite(sum) ? 0 : 1);

    Stance *stance = &inspector->stances[leg];
    amble_point origin = amble_world_origin(inspector->world);
    if (!stance->is_planted || !step.planted || stance->number != step.number) {
        *stance = (Stance){
            .is_planted = step.planted, .number = step.number, .sole = sole, .origin = origin};
        inspector->stance_count += step.planted;
    }
    Vec shift = {(float)(stance->origin.x - origin.x), (float)(stance->origin.y - origin.y),
                 (float)(stance->origin.z - origin.z)};
    if (step.planted)
        check_stance(inspector, leg, (Frame){stance->sole.basis, add(stance->sole.origin, shift)},
                     sole);
}

/* ---- The whole ---- */

static amble_walker_state state_of(const Inspector *inspector) {
    amble_walker_state state = {.size = sizeof state};
    assert_true(amble_walker_get_state(inspector->world, inspector->walker, &state, NULL));
    return state;
}

void inspect(Inspector *inspector) {
    amble_walker_state state = state_of(inspector);
    amble_point at = state.position, origin = amble_world_origin(inspector->world);
    double distance = fabs(at.x - origin.x) + fabs(at.y - origin.y) + fabs(at.z - origin.z);
    float motion =
        state.heading + state.velocity.speed + state.velocity.turn + state.velocity.strafe;
    note(inspector, FINITE, 0, isfinite(distance + motion) ? 0 : 1);
    if (distance > NEAR_ORIGIN * inspector->leg)
        amble_world_set_origin(inspector->world, at, NULL);
    for (int joint = 0; joint < amble_rig_joint_count(inspector->rig); joint++) {
        check_frame(inspector, joint);
        if (joint > 0)
            check_joint(inspector, joint);
    }
    for (int leg = 0; leg < amble_rig_leg_count(inspector->rig); leg++)
        check_foot(inspector, leg);
}

void forget_stances(Inspector *inspector) {
    memset(inspector->stances, 0, sizeof inspector->stances);
}

Inspector inspector_begin(amble_world *world, amble_walker walker) {
    Inspector inspector = {
        .world = world, .walker = walker, .rig = amble_walker_rig(world, walker)};
    inspector.body = amb_body_compile(inspector.rig, NULL, NULL);
    assert_non_null(inspector.body);
    inspector.scale = state_of(&inspector).scale;
    inspector.leg = amble_rig_leg_length(inspector.rig) * inspector.scale;
    return inspector;
}

bool inspector_end(Inspector *inspector, const char *label) {
    bool held = true;
    for (int i = 0; i < PROPERTY_COUNT; i++) {
        const Breach *worst = &inspector->worst[i];
        if (worst->amount <= PROPERTIES[i].tolerance)
            continue;
        print_error("%s, %s: %s by %.3g, at \"%s\" and %.3f s\n", label,
                    amble_rig_name(inspector->rig), PROPERTIES[i].name, worst->amount,
                    amble_rig_joint(inspector->rig, worst->joint)->name, worst->time);
        held = false;
    }
    amb_release(NULL, inspector->body);
    return held;
}

/* Turns each upper-body joint's role into gains on the walk's signals. */
#include "gait/body/compile.h"

/* Radians about each of body space's axes, for one unit of each signal. */
typedef struct {
    float pitch[SIGNAL_COUNT], yaw[SIGNAL_COUNT], roll[SIGNAL_COUNT];
} Gains;

#define WIDEST_SWIVEL 2.3f /* radians; loose_turn falls 5% short there, and more beyond */
#define LEAST_GAIN 1e-6f   /* radians for a unit of a signal; less is an axis's rounding */

#define CHEST_TWIST 0.10f /* radians for each metre of stride, against the pelvis's twist */
#define CHEST_LEAD 0.06f  /* seconds by which the chest leads a turn */
#define HEAD_LEAD 0.22f   /* and by which the head does, to look where it is going */
#define CHEST_ROCK 0.35f  /* it rolls over the bearing foot, by this share of the pelvis's list */
#define HULL_ROCK 0.9f    /* or by this, with no head to keep level */
#define NO_ROCK (-1)      /* on one-piece legs the chest rolls with the pelvis, as one */

#define HEAD_DROP 0.06f /* radians that a level body lowers its head for each metre a second */
#define LEVEL_HEAD_STEADYING 0.6f /* share of its trunk's pitch that such a head undoes */
#define HEAD_STEADYING 0.7f       /* share of an upright trunk's lean that its head undoes */

#define TAIL_WAG 2.2f         /* radians along the whole tail, for each metre of stride */
#define TAIL_LAG 0.6f         /* radians of the stride's wave, from one joint to the next */
#define STRIDE_FREQUENCY 8.0f /* radians a second; typical, and only the lag depends on it */
#define TAIL_TRAIL 0.3f       /* seconds by which it trails a turn */
#define TAIL_STREAM 0.12f     /* radians for each metre a second, as it streams out behind */
#define TAIL_FLICK 3          /* radians for each one that the spine bends */

#define ARM_SWING 0.5f        /* radians for each metre of stride: 17 degrees each way in a walk */
#define ARM_TRAIL 0.055f      /* radians for each metre a second: arms swing mostly behind */
#define ARM_SPREAD 0.04f      /* radians outward likewise, to clear the hips */
#define ARM_TUCK 0.5f         /* radians back for each one of lean, out of the knees' way */
#define WADDLE_BALANCE 2.0f   /* radians for each one of roll, to keep an arm off the ground */
#define ELBOW_REST 0.08f      /* radians of bend in an arm that hangs */
#define ELBOW_EFFORT 0.225f   /* and more for each metre a second, up to a runner's right angle */
#define ELBOW_SWING 0.38f     /* radians for each metre of stride: it bends as it comes forward */
#define ELBOW_LEAN 2.2f       /* radians for each one of lean: hands come up as the trunk bends */
#define ELBOW_THROW 0.25f     /* radians for each one that a jump throws the arms by */
#define WRIST_SWING 0.10f     /* radians for each metre of stride, so that the hand is not stiff */
#define JOINT_LAG 0.04f       /* seconds by which each arm joint trails the one above */
#define LEVEL_ARM_SWING 0.22f /* share of the swing left to an arm that is held out level */

static int count_role(const amble_rig *rig, amble_role role) {
    int count = 0;
    for (int joint = 0; joint < amble_rig_joint_count(rig); joint++)
        count += amble_rig_joint(rig, joint)->role == role;
    return count;
}

static Gains upright_spine_gains(const Body *body, float share, float rock) {
    return (Gains){
        .pitch = {[SIGNAL_LEAN] = share},
        .yaw = {[SIGNAL_STRIDE] = share * (CHEST_TWIST - body->twist),
                [SIGNAL_TURN] = share * CHEST_LEAD},
        .roll = {[SIGNAL_LIST] = -share * (1 + rock), [SIGNAL_BANK] = share},
    };
}

/* A level spine bends back by twice the pelvis's twist and flex, which keeps the chest in line. */
static Gains level_spine_gains(const Body *body, float share) {
    return (Gains){.pitch = {[SIGNAL_LEAN] = 2 * share},
                   .yaw = {[SIGNAL_STRIDE] = -2 * share * body->twist}};
}

static Gains level_head_gains(const Body *body, float share) {
    return (Gains){
        .pitch = {[SIGNAL_LEAN] = -share,
                  [SIGNAL_PITCH] = -LEVEL_HEAD_STEADYING * share,
                  [SIGNAL_EFFORT] = share * HEAD_DROP},
        .yaw = {[SIGNAL_STRIDE] = share * body->twist, [SIGNAL_TURN] = share * HEAD_LEAD}};
}

/* A wave runs down a tail: each joint follows the stride later than the one before. */
static Gains tail_gains(const amble_rig *rig, int joint, float share) {
    float lag = 0;
    for (; joint >= 0 && amble_rig_joint(rig, joint)->role == AMBLE_ROLE_TAIL; lag += TAIL_LAG)
        joint = amble_rig_joint(rig, joint)->parent;
    Turn late = turn_of(lag);
    return (Gains){
        .pitch = {[SIGNAL_EFFORT] = -share * TAIL_STREAM, [SIGNAL_LEAN] = TAIL_FLICK * share},
        .yaw = {[SIGNAL_STRIDE] = share * TAIL_WAG * late.cos,
                [SIGNAL_STRIDE_RATE] = -share * TAIL_WAG * late.sin / STRIDE_FREQUENCY,
                [SIGNAL_TURN] = -share * TAIL_TRAIL}};
}

/* The neck and head undo what the chest does, and look into a turn. */
static Gains upright_head_gains(float share) {
    return (Gains){
        .pitch = {[SIGNAL_LEAN] = -HEAD_STEADYING * share},
        .yaw = {[SIGNAL_STRIDE] = -share * CHEST_TWIST,
                [SIGNAL_TURN] = share * (HEAD_LEAD - CHEST_LEAD)},
        .roll = {[SIGNAL_LIST] = share * CHEST_ROCK, [SIGNAL_BANK] = -share},
    };
}

/* The elbow of the arm that a joint is in, or the joint itself if there is none. */
static int elbow_of(const amble_rig *rig, int joint) {
    for (int other = 0; other < amble_rig_joint_count(rig); other++)
        if (amble_rig_joint(rig, other)->role == AMBLE_ROLE_ELBOW &&
            (hangs_from(rig, other, joint) || hangs_from(rig, joint, other)))
            return other;
    return joint;
}

/* 1 if the forearm's parts hang below the elbow, down to 0 if they are held level, as a gun is. */
static float hang_of(const amble_rig *rig, int joint) {
    int elbow = elbow_of(rig, joint);
    Vec pivot = frame_from(&amble_rig_joint(rig, elbow)->rest).origin, sum = {0};
    amble_vec3 middle;
    for (int below = elbow; below < rig->joint_count; below++)
        if (hangs_from(rig, below, elbow) && amb_rig_bulk(rig, below, &middle))
            sum = add(sum, subtract(vec_from(middle), pivot));
    return square(at_least(-normalized(sum).y, 0));
}

/* An arm swings against the leg on its side. A positive pitch swings it backward. */
static Gains arm_gains(amble_role role, float side, float hang) {
    float swing = side * mix(LEVEL_ARM_SWING, 1, hang);
    if (role == AMBLE_ROLE_SHOULDER)
        return (Gains){.pitch = {[SIGNAL_STRIDE] = swing * ARM_SWING,
                                 [SIGNAL_STRIDE_RATE] = -swing * ARM_SWING * JOINT_LAG,
                                 [SIGNAL_EFFORT] = hang * ARM_TRAIL,
                                 [SIGNAL_LEAN] = hang * ARM_TUCK - 1,
                                 [SIGNAL_ARMS] = -mix(LEVEL_ARM_SWING, 1, hang)},
                       .roll = {[SIGNAL_EFFORT] = side * hang * ARM_SPREAD}};
    if (role == AMBLE_ROLE_ELBOW)
        return (Gains){.pitch = {[SIGNAL_ONE] = -hang * ELBOW_REST,
                                 [SIGNAL_EFFORT] = -hang * ELBOW_EFFORT,
                                 [SIGNAL_LEAN] = -hang * ELBOW_LEAN,
                                 [SIGNAL_ARMS] = -hang * ELBOW_THROW,
                                 [SIGNAL_STRIDE] = side * hang * ELBOW_SWING,
                                 [SIGNAL_STRIDE_RATE] = -swing * ELBOW_SWING * 2 * JOINT_LAG}};
    return (Gains){.pitch = {[SIGNAL_STRIDE] = swing * WRIST_SWING,
                             [SIGNAL_STRIDE_RATE] = -swing * WRIST_SWING * 3 * JOINT_LAG}};
}

static Gains gains_of(const amble_rig *rig, const Body *body, int index) {
    const amble_joint *joint = amble_rig_joint(rig, index);
    float share = 1 / (float)count_role(rig, joint->role);
    switch (joint->role) {
    case AMBLE_ROLE_SPINE:
        if (!is_biped(body))
            return level_spine_gains(body, share);
        if (is_one_piece(&body->limbs[0]))
            return upright_spine_gains(body, share, NO_ROCK);
        return upright_spine_gains(body, share,
                                   count_role(rig, AMBLE_ROLE_HEAD) ? CHEST_ROCK : HULL_ROCK);
    case AMBLE_ROLE_NECK:
    case AMBLE_ROLE_HEAD:
        share = 1 / (float)(count_role(rig, AMBLE_ROLE_NECK) + count_role(rig, AMBLE_ROLE_HEAD));
        return is_biped(body) ? upright_head_gains(share) : level_head_gains(body, share);
    case AMBLE_ROLE_TAIL:
        return tail_gains(rig, index, share);
    case AMBLE_ROLE_SHOULDER:
    case AMBLE_ROLE_ELBOW:
    case AMBLE_ROLE_WRIST: {
        float offset = joint->rest.m[0][3] - amble_rig_joint(rig, 0)->rest.m[0][3];
        Gains gains = arm_gains(joint->role, offset < 0 ? -1 : 1, hang_of(rig, index));
        if (joint->role == AMBLE_ROLE_SHOULDER && is_one_piece(&body->limbs[0]))
            gains.roll[SIGNAL_LIST] = gains.roll[SIGNAL_BANK] = -WADDLE_BALANCE;
        return gains;
    }
    default:
        return (Gains){0};
    }
}

static SwivelKind kind_of(Vec axis) {
    if (axis.x >= NEARLY_ONE)
        return ABOUT_X;
    if (axis.y >= NEARLY_ONE)
        return ABOUT_Y;
    return axis.z >= NEARLY_ONE ? ABOUT_Z : ABOUT_AXIS;
}

static const int LATER_PIVOTS[] = {
    [ABOUT_Y] = PIVOT_X | PIVOT_Z, [ABOUT_X] = PIVOT_Z, [ABOUT_AXIS] = 0};

/* A joint makes the part of the wanted rotation that lies along each of its axes. */
static void add_swivel(Link *link, const Gains *gains, Vec axis, float low, float high) {
    Swivel swivel = {.kind = kind_of(axis),
                     .axis = vec3_from(axis),
                     .low = at_least(low * RADIANS_PER_DEGREE, -WIDEST_SWIVEL),
                     .high = at_most(high * RADIANS_PER_DEGREE, WIDEST_SWIVEL)};
    for (int signal = 0; signal < SIGNAL_COUNT; signal++) {
        float gain =
            dot(axis, (Vec){gains->pitch[signal], gains->yaw[signal], gains->roll[signal]});
        if (absolute(gain) > LEAST_GAIN) {
            swivel.terms[swivel.term_count].signal = (Signal)signal;
            swivel.terms[swivel.term_count++].gain = gain;
        }
    }
    if (swivel.term_count == 0 || !(swivel.low < swivel.high))
        return;
    link->pivots |= link->pivots & LATER_PIVOTS[swivel.kind] ? ASKEW : 1 << swivel.kind;
    link->swivels[link->swivel_count++] = swivel;
}

void amb_compile_swivels(const amble_rig *rig, const Body *body, int index, Link *link) {
    const amble_joint *joint = amble_rig_joint(rig, index);
    Basis axes = frame_from(&joint->rest).basis;
    Gains gains = gains_of(rig, body, index);
    if (joint->kind == AMBLE_JOINT_HINGE) {
        float margin = body->is_mechanism ? LIMIT_MARGIN / RADIANS_PER_DEGREE : 0;
        add_swivel(link, &gains, rotated(axes, vec_from(joint->axis)), joint->low.x + margin,
                   joint->high.x - margin);
        return;
    }
    add_swivel(link, &gains, axes.y, joint->low.y, joint->high.y);
    add_swivel(link, &gains, axes.x, joint->low.x, joint->high.x);
    add_swivel(link, &gains, axes.z, joint->low.z, joint->high.z);
}

static bool is_same_angle(const Swivel *one, const Swivel *other) {
    bool same =
        one->term_count == other->term_count && one->low == other->low && one->high == other->high;
    for (int i = 0; same && i < one->term_count; i++)
        same = one->terms[i].signal == other->terms[i].signal &&
               one->terms[i].gain == other->terms[i].gain;
    return same;
}

bool amb_swivel_alike(const Link *one, const Link *other) {
    bool same = one->swivel_count == other->swivel_count;
    for (int i = 0; same && i < one->swivel_count; i++)
        same = is_same_angle(&one->swivels[i], &other->swivels[i]);
    return same;
}

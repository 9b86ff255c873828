/* Stands a robot up within its limits: knees bent, feet on one floor and flat, and arms down. */
#include "rig/mechanism/mechanism.h"

/* Shares of its fullest reach at which a leg stands. */
#define BIPED_REACH 0.965f
#define BIRD_REACH 0.88f /* with two knees */
#define LEVEL_REACH 0.78f
#define LOWEST_STANCE 0.55f /* of the way from a leg's shortest to its longest */
#define SPLAYED_BEND (85 * RADIANS_PER_DEGREE)
#define SPLAYED_LEAN 0.2f  /* of a splayed shin, outward for each metre down */
#define FORE_AND_AFT 0.25f /* of how far it pointed that way at zero */
#define LEAST_FOLD 0.05f   /* of a knee's travel, kept free at each end */
#define SOLE_SEARCH 45.0f  /* degrees each way, in which an ankle looks for its sole */
#define HANGING 0.8f       /* the cosine from straight down, of an arm that is left as it is */
#define LOWERS_ARM 0.8f    /* the sine between an arm and an axis that does more than twist it */
#define ARM_SPREAD 0.15f   /* outward, for each metre that an upper arm hangs down */
#define FOREARM_LIFT 0.55f /* forward, likewise for a forearm */
#define ELBOW_LEVER 0.2f   /* of the arm's span */

enum {
    HALVINGS = 20,
    SEARCH_STEPS = 12,
    SEARCH_PASSES = 4,
    SHIFT_PASSES = 40,
};

static const Vec DOWN = {0, -1, 0};

static Vec line_of(const Mechanism *robot, const Chain *leg, int from) {
    return subtract(ankle_of(robot, leg), place_of(robot, leg->bones[from]));
}

static int count_knees(const Chain *leg) {
    int count = 0;
    for (int i = 0; i < leg->count; i++)
        count += leg->sides[i] != 0;
    return count;
}

/* ---- Feet ---- */

/* The height of a flat foot's joint over its lowest point is least when its sole lies flat. */
static void search_for_sole(Mechanism *robot, const Chain *leg) {
    int ankle = leg->bones[leg->ankle];
    float best = robot->members[ankle].position, spread = SOLE_SEARCH;
    for (int pass = 0; pass < SEARCH_PASSES; pass++, spread /= SEARCH_STEPS) {
        float middle = best, least = __builtin_inff();
        for (int step = -SEARCH_STEPS; step <= SEARCH_STEPS; step++) {
            amb_set_position(robot, ankle, middle + spread * (float)step / SEARCH_STEPS);
            float depth = place_of(robot, ankle).y - amb_foot_bottom(robot, leg);
            if (depth < least) {
                least = depth;
                best = robot->members[ankle].position;
            }
        }
    }
    amb_set_position(robot, ankle, best);
}

/* Most robots are drawn standing, with their soles flat on the floor at the zero pose. */
static bool stands_at_zero(const Mechanism *robot, const Chain *leg) {
    for (int i = 0; i < leg->count; i++)
        if (robot->members[leg->bones[i]].low > 0 || robot->members[leg->bones[i]].high < 0)
            return false;
    Vec line = subtract(robot->members[last_of(leg)].zero.origin,
                        robot->members[leg->bones[leg->thigh]].zero.origin);
    return dot(normalized(line), DOWN) > PARALLEL;
}

/* The way that a flat foot's sole faces, in its own frame. Where neither the zero pose nor a
 * surface shows it, it is down with the ankle midway between its limits. */
static Vec find_sole(Mechanism *robot, const Chain *leg) {
    const Member *foot = &robot->members[last_of(leg)];
    if (stands_at_zero(robot, leg))
        return rotated(inverted(foot->zero).basis, DOWN);
    if (foot->has_points)
        search_for_sole(robot, leg);
    return rotated(inverted(robot->draft.stance[last_of(leg)]).basis, DOWN);
}

static void flatten_foot(Mechanism *robot, const Chain *leg, Vec sole) {
    for (int i = leg->ankle; i >= 0 && i < leg->count; i++)
        amb_turn_toward(robot, leg->bones[i],
                        rotated(robot->draft.stance[last_of(leg)].basis, sole), DOWN);
}

/* ---- Legs ---- */

typedef struct {
    Chain *chain;
    float straight[AMBLE_MAX_LEG_JOINTS], folded[AMBLE_MAX_LEG_JOINTS];
    Vec outward, sole;
} Leg;

/* The joints above the thigh turn no more than it takes for the leg to fold in an upright plane. */
static void right_plane(Mechanism *robot, const Chain *leg) {
    for (int i = leg->thigh - 1; i >= 0; i--) {
        Vec axis = axis_of(robot, leg->bones[leg->thigh]);
        if (absolute(axis.y) > 1 - PARALLEL && absolute(axis_of(robot, leg->bones[i]).y) < PARALLEL)
            amb_turn_toward(robot, leg->bones[i], axis, (Vec){axis.x, 0, axis.z});
    }
}

/* A canted hip twists the leg as it swings, and a joint below it can undo that. */
static void untwist(Mechanism *robot, const Chain *leg) {
    int knee = leg->bones[first_knee(leg)];
    for (int i = leg->thigh + 1; i < first_knee(leg) && !robot->members[knee].slides; i++) {
        Vec axis = axis_of(robot, knee);
        amb_turn_toward(robot, leg->bones[i], axis, (Vec){axis.x, 0, 0});
    }
}

/* Folds every knee by a share of its travel, and hangs the leg under its hip. */
static void fold(Mechanism *robot, const Leg *leg, float share) {
    const Chain *chain = leg->chain;
    for (int i = 0; i < chain->count; i++)
        if (chain->sides[i] != 0)
            amb_set_position(robot, chain->bones[i], mix(leg->straight[i], leg->folded[i], share));
    int thigh = chain->bones[chain->thigh];
    if (chain->is_splayed)
        amb_turn_toward(robot, thigh, line_of(robot, chain, first_knee(chain)),
                        add_scaled(DOWN, leg->outward, SPLAYED_LEAN));
    else
        amb_turn_toward(robot, thigh, line_of(robot, chain, chain->thigh), DOWN);
    if (!chain->is_splayed)
        untwist(robot, chain);
    if (length(leg->sole) > 0)
        flatten_foot(robot, chain, leg->sole);
}

/* Each of these falls as a leg folds. */
typedef float Gauge(const Mechanism *robot, const Chain *leg);

static float reach_of(const Mechanism *robot, const Chain *leg) {
    Vec line = line_of(robot, leg, leg->thigh), axis = axis_of(robot, leg->bones[leg->thigh]);
    for (int i = leg->thigh + 1; i < leg->count; i++)
        if (leg->sides[i] != 0 && !robot->members[leg->bones[i]].slides)
            axis = axis_of(robot, leg->bones[i]);
    return length(across(line, axis));
}

static float straightness_of(const Mechanism *robot, const Chain *leg) {
    return -absolute(amb_knee_bend(robot, leg, first_knee(leg)));
}

static float depth_of(const Mechanism *robot, const Chain *leg) {
    return -amb_foot_bottom(robot, leg);
}

static float gauge_at(Mechanism *robot, const Leg *leg, Gauge *gauge, float share) {
    fold(robot, leg, share);
    return gauge(robot, leg->chain);
}

static void fold_until(Mechanism *robot, const Leg *leg, Gauge *gauge, float wanted) {
    float least = LEAST_FOLD, most = 1 - LEAST_FOLD;
    for (int i = 0; i < HALVINGS; i++) {
        float middle = (least + most) / 2;
        *(gauge_at(robot, leg, gauge, middle) > wanted ? &least : &most) = middle;
    }
}

static void fold_naturally(Mechanism *robot, const Leg *leg) {
    float crouch = robot->skeleton->def.crouch;
    bool is_told = !__builtin_isnan(crouch);
    if (leg->chain->is_splayed && !is_told) {
        fold_until(robot, leg, straightness_of, -SPLAYED_BEND);
        return;
    }
    float longest = gauge_at(robot, leg, reach_of, 0), shortest = gauge_at(robot, leg, reach_of, 1);
    float share = robot->leg_count > 2          ? LEVEL_REACH
                  : count_knees(leg->chain) > 1 ? BIRD_REACH
                                                : BIPED_REACH;
    float usual = greater(share * longest, mix(shortest, longest, LOWEST_STANCE));
    fold_until(robot, leg, reach_of, is_told ? (1 - crouch) * longest : usual);
}

static Vec outward_of(const Mechanism *robot, const Chain *leg) {
    Vec out =
        subtract(place_of(robot, leg->bones[first_knee(leg)]), place_of(robot, leg->bones[0]));
    return normalized((Vec){out.x, 0, out.z});
}

/* A leg that points ahead or behind strides by folding, which is hard on its knee. */
static void turn_aside(Mechanism *robot, const Chain *leg) {
    Vec out = outward_of(robot, leg);
    if (leg->is_splayed && absolute(out.x) > 1 - PARALLEL)
        amb_turn_toward(robot, leg->bones[0], out, (Vec){out.x, 0, FORE_AND_AFT * out.z});
}

static Leg stand_leg(Mechanism *robot, Chain *chain) {
    right_plane(robot, chain);
    turn_aside(robot, chain);
    Leg leg = {.chain = chain, .outward = outward_of(robot, chain)};
    for (int i = 0; i < chain->count; i++)
        if (chain->sides[i] != 0)
            amb_knee_travel(robot, chain, i, chain->sides[i], &leg.straight[i], &leg.folded[i]);
    fold_naturally(robot, &leg);
    if (chain->ankle >= 0) {
        leg.sole = find_sole(robot, chain);
        flatten_foot(robot, chain, leg.sole);
    }
    return leg;
}

/* Cyclic coordinate descent: each joint in turn brings the ankle as near as it can. */
static void shift_foot(Mechanism *robot, const Leg *leg) {
    const Chain *chain = leg->chain;
    if (!chain->hint || length(vec_from(chain->hint->stance)) == 0)
        return;
    Vec target =
        add_scaled(ankle_of(robot, chain), vec_from(chain->hint->stance), span_of(robot, chain));
    for (int pass = 0; pass < SHIFT_PASSES; pass++) {
        for (int i = chain->count - 1; i >= 0; i--) {
            int bone = chain->bones[i];
            bool twists = !chain->is_splayed && absolute(axis_of(robot, bone).y) > PARALLEL;
            if (chain->sides[i] != 0 || (i <= chain->thigh && !twists))
                amb_turn_toward(robot, bone, line_of(robot, chain, i),
                                subtract(target, place_of(robot, bone)));
        }
    }
    if (chain->ankle >= 0)
        flatten_foot(robot, chain, leg->sole);
}

/* ---- Arms ---- */

/* The hinge with the most arm on both sides of it, or the chain's length if there is none. */
static int find_elbow(const Mechanism *robot, const Chain *arm) {
    int elbow = arm->count;
    float most = ELBOW_LEVER * span_of(robot, arm);
    for (int i = 1; i < arm->count; i++) {
        Vec pivot = place_of(robot, arm->bones[i]), axis = axis_of(robot, arm->bones[i]);
        float lever = lesser(length(cross(axis, subtract(pivot, place_of(robot, arm->bones[0])))),
                             length(cross(axis, subtract(tip_of(robot, last_of(arm)), pivot))));
        if (lever > most && !robot->members[arm->bones[i]].slides) {
            most = lever;
            elbow = i;
        }
    }
    return elbow;
}

static Vec upper_arm(const Mechanism *robot, const Chain *arm, int elbow, int from) {
    Vec end = elbow < arm->count ? place_of(robot, arm->bones[elbow]) : tip_of(robot, last_of(arm));
    return normalized(subtract(end, place_of(robot, arm->bones[from])));
}

static void hang_arm(Mechanism *robot, const Chain *arm, bool relaxes) {
    int elbow = find_elbow(robot, arm);
    float side = place_of(robot, arm->bones[0]).x < place_of(robot, robot->root).x ? -1 : 1;
    for (int i = 0; i < elbow; i++) {
        robot->members[arm->bones[i]].role = AMBLE_ROLE_SHOULDER;
        Vec line = upper_arm(robot, arm, elbow, i);
        bool has_lever = length(cross(axis_of(robot, arm->bones[i]), line)) > LOWERS_ARM;
        if (relaxes && has_lever && dot(line, DOWN) < HANGING)
            amb_turn_toward(robot, arm->bones[i], line, (Vec){side * ARM_SPREAD, -1, 0});
    }
    if (elbow == arm->count)
        return;
    robot->members[arm->bones[elbow]].role = AMBLE_ROLE_ELBOW;
    Vec forearm = subtract(tip_of(robot, last_of(arm)), place_of(robot, arm->bones[elbow]));
    if (relaxes)
        amb_turn_toward(robot, arm->bones[elbow], forearm, (Vec){0, -1, FOREARM_LIFT});
}

void amb_take_stance(Mechanism *robot) {
    bool relaxes = !robot->skeleton->def.keep_pose;
    for (int i = 0; i < robot->arm_count && robot->leg_count == 2; i++)
        hang_arm(robot, &robot->arms[i], relaxes);
    if (!relaxes)
        return;
    Leg legs[AMBLE_MAX_LEGS];
    float depth = __builtin_inff();
    for (int i = 0; i < robot->leg_count; i++) {
        legs[i] = stand_leg(robot, &robot->legs[i]);
        depth = lesser(depth, depth_of(robot, &robot->legs[i]));
    }
    for (int i = 0; i < robot->leg_count; i++) {
        fold_until(robot, &legs[i], depth_of, depth);
        shift_foot(robot, &legs[i]);
    }
}

/* Stands the legs evenly, with their soles flat on one floor and their knees ready to bend. */
#include <float.h>
#include <math.h>

#include "rig/character/anatomy.h"

#define LEAST_BEND (6 * RADIANS_PER_DEGREE) /* shows the gait which way a knee goes */
#define NEARLY_ACROSS 0.9f  /* the cosine within which a knee's axis is squared to the body */
#define SPLAYED_ACROSS 0.3f /* the same for a splayed knee */
#define NO_LENGTH 1e-20f    /* metres, to divide by in place of 0 */
#define MOST_DRAWN_IN 0.7f  /* of the way out to its foot, that a splayed leg keeps */

/* Shares of a leg's length. */
#define LEVEL_REACH 0.9f       /* a level trunk does not dip at each step, so its legs need slack */
#define SPLAYED_REACH 0.84f    /* the same for a splayed leg, which has further to swing */
#define SHORTEST_REACH 0.75f   /* that an upright leg stands at, so that it can still fold */
#define SPLAYED_HEIGHT 0.28f   /* the least under a splayed hip, for the belly to clear */
#define FOLDED_REACH 0.3f      /* of its shorter bone, by which a knee stays short of shut */
#define WIDEST_STANCE 0.1f     /* out from under an upright leg's hip */
#define NARROWEST_STANCE 0.05f /* from the middle */
#define LONGEST_STANCE 0.03f   /* ahead of that hip, or behind it */
#define LEAST_HEIGHT 0.12f     /* of its reach, that a hip keeps over its ankle */

static const Vec UP = {0, 1, 0};

/* ---- One leg ---- */

static Basis basis_along(Vec bone, Vec axis) {
    Vec y = normalized(bone), x = normalized(across(axis, y));
    return (Basis){x, y, cross(x, y)};
}

static Basis turn_between(Basis from, Basis to) {
    Basis back = {{from.x.x, from.y.x, from.z.x},
                  {from.x.y, from.y.y, from.z.y},
                  {from.x.z, from.y.z, from.z.z}};
    return combined(to, back);
}

/* Turns each segment, and leaves a foot that has an ankle at the attitude that it had. */
static void turn_segments(Anatomy *anatomy, FoundLeg *leg, unsigned in_shin, Basis thigh,
                          Basis shin) {
    Basis done = identity_basis();
    Vec ankle_was = leg->ankle_at;
    for (int i = 0; i < leg->count; i++) {
        Basis wanted = in_shin >> i & 1 ? shin : thigh;
        Frame motion = turning_about(place_of(anatomy, leg->bones[i]), turn_between(done, wanted));
        amb_draft_move(anatomy->draft, leg->bones[i], motion);
        leg->ankle_at = placed(motion, leg->ankle_at);
        done = wanted;
    }
    if (leg->ankle >= 0)
        amb_draft_move(anatomy->draft, leg->ankle,
                       turning_about(leg->ankle_at, turn_between(done, identity_basis())));
    if (leg->branch.control >= 0)
        amb_draft_move(anatomy->draft, leg->branch.control,
                       (Frame){identity_basis(), subtract(leg->ankle_at, ankle_was)});
}

static float longest_reach(const TwoBones *bones) {
    float thigh = length(bones->thigh), shin = length(bones->shin);
    return square_root(square(thigh) + square(shin) + 2 * thigh * shin * turn_of(LEAST_BEND).cos);
}

/* The gait keeps a splayed knee on top, and an upright one in line with the walk. */
static Vec squared_axis(const Anatomy *anatomy, const FoundLeg *leg, Vec axis, Vec line) {
    if (anatomy->skeleton->def.keep_pose)
        return axis;
    Vec wanted = is_splayed(anatomy, leg) ? normalized(cross(UP, line)) : (Vec){1, 0, 0};
    float agreement = dot(wanted, axis);
    float least = is_splayed(anatomy, leg) ? SPLAYED_ACROSS : NEARLY_ACROSS;
    return absolute(agreement) > least ? scaled(wanted, agreement < 0 ? -1 : 1) : axis;
}

/* Two-bone inverse kinematics. A knee that was told to point the other way folds through. */
static void reach_for(Anatomy *anatomy, FoundLeg *leg, Vec target) {
    TwoBones bones = two_bones_of(anatomy, leg);
    Vec was = add(bones.thigh, bones.shin),
        line = subtract(target, place_of(anatomy, leg->bones[0]));
    Basis swing = swing_between(was, line);
    if (leg->count == 1) {
        turn_segments(anatomy, leg, 0, swing, swing);
        return;
    }
    Vec wanted = normalized(cross(was, leg->knee)), old_axis = wanted;
    if (angle_between(bones.thigh, bones.shin) > CLEAR_BEND) {
        old_axis = normalized(cross(bones.thigh, bones.shin));
        old_axis = scaled(old_axis, dot(old_axis, wanted) < 0 ? -1 : 1);
    }
    Vec down = normalized(line);
    Vec axis = normalized(across(squared_axis(anatomy, leg, rotated(swing, wanted), line), down));
    float thigh = length(bones.thigh), shin = length(bones.shin);
    float reach = clamp(length(line), absolute(thigh - shin) + FOLDED_REACH * lesser(thigh, shin),
                        longest_reach(&bones));
    float along = 0.5f * (reach + (thigh * thigh - shin * shin) / reach);
    leg->knee = cross(axis, down);
    Vec knee = add_scaled(scaled(down, along), leg->knee,
                          square_root(at_least(square(thigh) - square(along), 0)));
    turn_segments(anatomy, leg, bones.in_shin,
                  turn_between(basis_along(bones.thigh, old_axis), basis_along(knee, axis)),
                  turn_between(basis_along(bones.shin, old_axis),
                               basis_along(subtract(scaled(down, reach), knee), axis)));
}

/* ---- All the legs ---- */

/* Where a foot should stand, across the ground: midway between it and its twin's reflection. */
static Vec home_of(const Anatomy *anatomy, const FoundLeg *leg) {
    const FoundLeg *twin = &anatomy->legs[leg->twin];
    Vec home = leg->ankle_at, hip = place_of(anatomy, leg->bones[0]);
    if (anatomy->skeleton->def.keep_pose)
        return home;
    float middle = (hip.x + place_of(anatomy, twin->bones[0]).x) / 2;
    if (twin != leg) {
        home.x = middle + (home.x - twin->ankle_at.x) / 2;
        home.z = (home.z + twin->ankle_at.z) / 2;
    }
    if (is_splayed(anatomy, leg) && is_splayed(anatomy, twin))
        return home;
    float hip_z = (hip.z + place_of(anatomy, twin->bones[0]).z) / 2;
    float slack = LONGEST_STANCE * leg->length;
    home.z = clamp(home.z, hip_z - slack, hip_z + slack);
    float side = (hip.x == middle ? home.x : hip.x) < middle ? -1 : 1;
    if (twin != leg && anatomy->leg_count == 2)
        home.x = middle + side * clamp(side * (home.x - middle), NARROWEST_STANCE * leg->length,
                                       absolute(hip.x - middle) + WIDEST_STANCE * leg->length);
    return home;
}

/* The floor on which a leg would stand at `home` with a given reach. */
static float floor_at(const Anatomy *anatomy, const FoundLeg *leg, Vec home, float reach) {
    Vec hip = place_of(anatomy, leg->bones[0]);
    float out = length(across(subtract(home, hip), UP));
    float drop = square_root(at_least(square(reach) - square(out), square(LEAST_HEIGHT * reach)));
    return hip.y - drop - (leg->ankle_at.y - amb_sole_height(anatomy, leg));
}

static float usable_reach(const Anatomy *anatomy, const FoundLeg *leg) {
    TwoBones bones = two_bones_of(anatomy, leg);
    float full = longest_reach(&bones), crouch = anatomy->skeleton->def.crouch;
    if (leg->count == 1)
        return full;
    if (!isnan(crouch))
        return (1 - crouch) * full;
    if (anatomy->leg_count == 2 || anatomy->skeleton->def.keep_pose)
        return full;
    return (is_splayed(anatomy, leg) ? SPLAYED_REACH : LEVEL_REACH) * full;
}

/* A splayed leg that is stretched out draws its foot in, where an upright one lowers the body. */
static Vec drawn_in(const Anatomy *anatomy, const FoundLeg *leg, Vec home, float floor) {
    Vec hip = place_of(anatomy, leg->bones[0]), out = across(subtract(home, hip), UP);
    float drop = hip.y - floor - (leg->ankle_at.y - amb_sole_height(anatomy, leg));
    float most = square_root(at_least(square(usable_reach(anatomy, leg)) - square(drop), 0));
    return add_scaled(hip, out, clamp(most / at_least(length(out), NO_LENGTH), MOST_DRAWN_IN, 1));
}

/* The highest floor that leaves a leg room to fold on a slope, and a low belly room over it. */
static float roomy_floor(const Anatomy *anatomy, const FoundLeg *leg, Vec home) {
    TwoBones bones = two_bones_of(anatomy, leg);
    if (anatomy->skeleton->def.keep_pose || leg->count == 1)
        return FLT_MAX;
    if (is_splayed(anatomy, leg))
        return place_of(anatomy, leg->bones[0]).y - SPLAYED_HEIGHT * leg->length;
    return floor_at(anatomy, leg, home, SHORTEST_REACH * longest_reach(&bones));
}

static float choose_floor(const Anatomy *anatomy, Vec *homes) {
    float given = FLT_MAX, floor = -FLT_MAX;
    bool is_told = !isnan(anatomy->skeleton->def.crouch);
    for (const FoundLeg *leg = anatomy->legs; leg < anatomy->legs + anatomy->leg_count; leg++) {
        float reach = distance_between(leg->ankle_at, place_of(anatomy, leg->bones[0]));
        /* Two legs that come together from a stride keep their reach, and so stand taller. */
        given = lesser(given, anatomy->leg_count == 2
                                  ? floor_at(anatomy, leg, homes[leg - anatomy->legs], reach)
                                  : amb_sole_height(anatomy, leg));
    }
    for (int i = 0; i < anatomy->leg_count; i++)
        given = lesser(given, roomy_floor(anatomy, &anatomy->legs[i], homes[i]));
    for (int i = 0; i < anatomy->leg_count; i++) {
        const FoundLeg *leg = &anatomy->legs[i];
        if (is_splayed(anatomy, leg) && leg->count > 1 && !is_told)
            homes[i] = drawn_in(anatomy, leg, homes[i], given);
        floor = greater(floor, floor_at(anatomy, leg, homes[i], usable_reach(anatomy, leg)));
    }
    return is_told ? floor : greater(floor, given);
}

void amb_relax_legs(Anatomy *anatomy) {
    const amble_skeleton_def *def = &anatomy->skeleton->def;
    Vec homes[AMBLE_MAX_LEGS];
    for (int i = 0; i < anatomy->leg_count; i++) {
        FoundLeg *leg = &anatomy->legs[i];
        leg->sole_pad = BARE_SOLE * leg->length + leg->branch.gap * def->unit;
        homes[i] = add_scaled(home_of(anatomy, leg), vec_from(leg->hint.stance), leg->length);
        if (!def->keep_pose && has_free_foot(leg) && !is_splayed(anatomy, leg))
            amb_level_sole(anatomy, leg);
    }
    anatomy->floor = choose_floor(anatomy, homes);
    for (int i = 0; i < anatomy->leg_count; i++) {
        FoundLeg *leg = &anatomy->legs[i];
        /* A foot with no ankle turns with its leg, which moves its lowest point. */
        for (int pass = 0; pass < (has_free_foot(leg) ? 1 : 3); pass++) {
            homes[i].y = anatomy->floor + leg->ankle_at.y - amb_sole_height(anatomy, leg);
            reach_for(anatomy, leg, homes[i]);
        }
    }
}

/* Bending a swing around the opposite leg and over the ground. */
#include "gait/plan/feet.h"
#include "gait/plan/sweep.h"
#include "gait/plan/walls.h"

#define STEEPNESS 0.4f    /* least gradient at which a foot leaves the ground and meets it */
#define MOST_LOBE 1.6f    /* metres of lobe for each squared second of swing left */
#define HURRIED_LOBE 4.0f /* times that at an edge or in a stagger: better than a trip */
#define MOST_BOW 4        /* times that too, sideways, to get round the other leg */
#define HIGHEST_LOBE 0.5f /* metres; a toe against a riser must not send the foot over the hip */
#define STUB 0.025f       /* metres too low, next to a foothold, that no smooth ground gives */

static void bow_outward(const Planning *p, int limb, Sweep *sweep) {
    int opposite = p->body->limbs[limb].opposite;
    Step *step = &p->gait->steps[limb];
    float across = travel_left(step, 0);
    if (opposite < 0 || p->body->limbs[limb].splay != 0 || !is_walking(p, opposite) || across == 0)
        return;
    const Limb *other = &p->body->limbs[opposite];
    Foothold beside = foothold_of(&p->gait->steps[opposite]);
    Turn yaw = turn_of(beside.yaw);
    Passing passing = {.other = other,
                       .place = vec3_from(beside.place),
                       .forward = vec3_from(forward_of(yaw)),
                       .travel_left = across};
    float bow = lesser(amb_bow_needed(sweep, &passing), MOST_BOW * sweep->most_lobe);
    if (bow == 0)
        return;
    Vec shift = scaled(left_of(yaw), -other->side * bow);
    amb_add_lobe(step->x, across, LOBE_MIDDLE, shift.x);
    amb_add_lobe(step->z, across, LOBE_MIDDLE, shift.z);
    amb_bow_sweep(sweep, &passing, vec3_from(shift));
}

/* Something thin may stand between two samples and under neither. Both then count as over it. */
static void include_ridges(const Planning *p, Sweep *sweep, int point) {
    int row = row_of(sweep, point);
    const float *x = sweep->eyes.x + row, *z = sweep->eyes.z + row;
    float *heights = sweep->ground + row, before = heights[0];
    for (int i = 1; i < sweep->samples; i++) {
        float top = amb_ridge_between(p, (Vec){x[i - 1], 0, z[i - 1]}, (Vec){x[i], 0, z[i]},
                                      greater(before, heights[i]));
        before = heights[i];
        heights[i - 1] = greater(top, heights[i - 1]);
        heights[i] = greater(top, heights[i]);
    }
}

static void clear_ground(Step *step, const Sweep *sweep) {
    Lobes lobes = amb_lobes_needed(sweep);
    amb_add_lobe(step->y, sweep->left, LOBE_EARLY, lesser(lobes.early, sweep->most_lobe));
    amb_add_lobe(step->y, sweep->left, LOBE_LATE, lesser(lobes.late, sweep->most_lobe));
}

/* A foot that skims its foothold looks as if it slid. At either end of a swing it is at rest, so it
 * moves along its acceleration, which that end's lobe alone changes. */
static void steepen(Step *step, const Foothold *foothold, Lobe lobe, float left) {
    float w = lobe == LOBE_EARLY ? 1 : 0;
    Vec way = {amb_arrival_bend(step->x, w), amb_arrival_bend(step->y, w),
               amb_arrival_bend(step->z, w)};
    if (step->arrival < step->landing)
        way.x = way.z = 0;
    float lack = STEEPNESS * level_length(way) - (way.y - rise_along(foothold, way));
    amb_add_lobe(step->y, left, lobe, at_least(lack, 0) * square(left) / LOBE_END_BEND);
}

bool amb_clear_swing(Planning *p, int limb, bool closely) {
    Step *step = &p->gait->steps[limb];
    Foothold to = foothold_of(step);
    Sweep sweep;
    sweep.samples = closely ? CLOSE_SAMPLES : SAMPLES;
    sweep.points = closely ? CLOSE_POINTS : POINTS;
    sweep.left = swing_left(step, 0);
    sweep.most_lobe =
        MOST_LOBE * square(step->landing) * (closely || is_urgent(p) ? HURRIED_LOBE : 1);
    sweep.most_lobe = at_most(sweep.most_lobe, HIGHEST_LOBE);
    if (sweep.left > JUST_LIFTED)
        steepen(step, &p->planner->legs[limb].start.foothold, LOBE_EARLY, 1);
    steepen(step, &to, LOBE_LATE, sweep.left);
    amb_sweep_foot((const float *)step, &p->body->limbs[limb].sole, &sweep);
    bow_outward(p, limb, &sweep);
    amb_heights_under(p, &sweep.eyes, sweep.ground);
    for (int point = 0; p->cluttered && point < sweep.points; point++)
        include_ridges(p, &sweep, point);
    amb_measure_lack(&sweep);
    clear_ground(step, &sweep);
    return greater(sweep.lack[0], sweep.lack[sweep.samples - 1]) < STUB;
}

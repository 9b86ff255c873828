/* Puts a walker somewhere else, in mid-stride. */
#include "gait/plan/carriage.h"
#include "gait/plan/feet.h"
#include "gait/plan/move.h"
#include "gait/plan/walls.h"

#define LEAST_SWING_LEFT 0.15f /* share of a swing; with less, a foot is as good as down */

/* Moves the whole walker as it is, so that `level` under its root comes to a place. */
static void move_walker(Planning *p, amble_placement to, float level, float fraction) {
    Gait *gait = p->gait;
    Planner *planner = p->planner;
    Root now = gait->root;
    root_advance(&now, interval_of(fraction * gait->tick.seconds));
    Vec center = {now.x, level, now.z};
    Move move = move_about(center, wrap_angle(to.heading * RADIANS_PER_DEGREE - now.heading),
                           scaled(center, -1));
    Vec shift = displacement(&move, (Vec){gait->root.x, 0, gait->root.z});
    gait->root.x += shift.x;
    gait->root.z += shift.z;
    gait->root.heading += move.angle;
    gait->height.start -= level;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        move_rigidly(&gait->steps[limb], &planner->legs[limb], &move);
    planner->anchor = to.position;
    planner->stuck = false;
    planner->due = 0;
    planner->controller.from = planner->controller.to = to;
    planner->controller.wanted_heading = to.heading;
    planner->controller.level = 0;
    forget_forecast(p);
}

/* What its height is reckoned from: the ground under it, unless that is nowhere near. */
static float level_to_move(const Planning *p) {
    const Gait *gait = p->gait;
    float feet = spline_at(&gait->height, gait->clock).value - p->stature;
    float ground = amb_height_under(p, (Vec){gait->root.x, feet + LOOK_FROM, gait->root.z});
    if (p->planner->footing == FLYING)
        return gait->steps[p->planner->last_limb].y[0];
    return p->planner->footing != CARRIED && absolute(ground - feet) < p->planner->limits.drop
               ? ground
               : feet;
}

/* Metres from a foot down to the ground, or 0 over a hole. */
static float clearance_of(const Planning *p, int limb) {
    Vec place = foothold_at(&p->gait->steps[limb], p->gait->clock).place;
    float clearance = place.y - amb_height_under(p, eye_over(place));
    return __builtin_isnan(clearance) ? 0 : clearance;
}

/* Puts the end of a step on the ground that is now there, and a swinging foot as far above it as it
 * was before. False if there is none near the level that the body is at. */
static bool refit(Planning *p, int limb, float clearance) {
    Step *step = &p->gait->steps[limb];
    Leg *leg = &p->planner->legs[limb];
    Foothold before = foothold_of(step), found = before;
    found.place.y = 0;
    if (!amb_find_foothold(p, limb, &found) || amb_is_past_cliff(p, limb, &found))
        return false;
    Move move = move_about((Vec){0}, 0, subtract(found.place, before.place));
    move_rigidly(step, leg, &move);
    leg->end.foothold.slope_x = step->slope_x[0] = found.slope_x;
    leg->end.foothold.slope_z = step->slope_z[0] = found.slope_z;
    float left = swing_left(step, p->gait->clock);
    if (left > LEAST_SWING_LEFT) {
        step->y[0] += clamp(clearance - clearance_of(p, limb), -LOOK_FROM, LOOK_FROM);
        amb_arrive_at(step->y, left, found.place.y);
    }
    amb_note_overhang(p, limb, &found);
    amb_note_ground(p, limb);
    leg->last_support = leg->support;
    leg->adrift = false;
    return true;
}

bool amb_teleport(const Subject *subject, amble_placement to, float fraction) {
    Planner planner;
    copy_planner(&planner, subject->planner, subject->body);
    Gait gait = *subject->gait;
    Planning p;
    amb_begin_planning(&p, &(Subject){subject->body, subject->ground, &planner, &gait}, 0);
    to.position.y = amb_floor_for(subject, to.position, gait.unit);
    if (!__builtin_isfinite(to.position.y))
        return false;
    float clearances[AMBLE_MAX_LEGS] = {0};
    for (int limb = 0; limb < p.body->limb_count; limb++)
        clearances[limb] = clearance_of(&p, limb);
    move_walker(&p, to, level_to_move(&p), fraction);

    Footing footing = planner.footing;
    planner.footing = FLYING; /* so that any level will do for a foothold */
    for (int limb = 0; limb < p.body->limb_count; limb++)
        if (is_walking(&p, limb) && !refit(&p, limb, clearances[limb]))
            return false;
    planner.footing = footing;
    if (!is_biped(p.body)) {
        gait.pitch = gait.roll = (Spline){0};
        amb_level_trunk(&p);
    }
    amb_start_tilt(&p);
    copy_planner(subject->planner, &planner, subject->body);
    *subject->gait = gait;
    return true;
}

void amb_teleport_aloft(const Subject *subject, amble_placement to, float fraction) {
    Planning p;
    amb_begin_planning(&p, subject, 0);
    move_walker(&p, to, p.planner->controller.level, fraction);
}

/* Swings outside the rhythm: through a jump, back from the caller, or after a foothold is lost. */
#include "gait/plan/feet.h"

#define LEAP_TRAVEL 0.05f /* of the way, in lobes that make the travel steady, as a flight's is */
#define LEAP_HEEL_UP 0.4f /* share of the most, with which a foot comes down from a flight */
#define TUCK_HEEL_UP 0.5f /* and with which a carried one hangs */
#define SHORT_FLIGHT 1.0f /* metres that a foot travels by itself */
#define LONG_FLIGHT 3.0f  /* and more, over which it comes to be carried */
#define MOST_CARRIED 0.9f /* share of the way to its tucked place that it is then drawn */
#define TUCK_LIFT 0.04f   /* metres, so that it leaves the ground cleanly */
#define LEVEL_LEEWAY 0.5f /* share of the steepest slope, by which a foothold may be off level */
#define CLIFF 1.0f        /* metres of height past that, which no leg can span */

enum {
    RETREATS = 4 /* places tried, from the wanted one back to under the body */
};

void amb_tuck(Planning *p, int limb, float seconds, float rise) {
    Step *step = &p->gait->steps[limb];
    Course then = amb_course_at(p, seconds);
    Foothold to = amb_home_of(p, limb, &then);
    to.place.y = greater(to.place.y, level_of_body(p)) + rise;
    amb_untuck(p, limb);
    amb_launch(p, limb, &to, seconds, TUCK_HEEL_UP * p->body->limbs[limb].most_heel_up);
    amb_arrive_at(step->freed, 1, 1);
    amb_arrive_at(step->tucked, 1, 1);
    amb_add_lobe(step->y, 1, LOBE_EARLY, TUCK_LIFT);
    /* It never rolls flat, but stays as far into that roll as a landing foot is. */
    float pitch = pitch_at(step, 0);
    step->per_roll = 0;
    step->pitch[0] += (pitch - pitch_at(step, 0)) / (1 - smoothstep(EARLY_ROLL));
    p->planner->legs[limb].lands_at = NEVER;
}

/* While a foot is tucked its own place does not show, and may be far behind by now. */
void amb_untuck(Planning *p, int limb) {
    Step *step = &p->gait->steps[limb];
    if (step->tucked[0] < 1 || landing_of(p, limb) > 0)
        return;
    Course now = amb_course_at(p, 0);
    Foothold under = amb_home_of(p, limb, &now);
    step->x[0] = under.place.x;
    step->y[0] = level_of_body(p);
    step->z[0] = under.place.z;
    step->yaw[0] = now.heading;
}

float amb_level_leeway(Planning *p, int limb) {
    const Limits *limits = &p->planner->limits;
    float out = level_length(vec_from(p->body->limbs[limb].home));
    Course now = amb_course_at(p, 0);
    return limits->drop + LEVEL_LEEWAY * limits->slope * (out + effort_of(&now) * p->rhythm.stance);
}

bool amb_is_past_cliff(Planning *p, int limb, const Foothold *foothold) {
    return absolute(foothold->place.y) > amb_level_leeway(p, limb) + CLIFF;
}

bool amb_find_landing(Planning *p, int limb, Leap leap, Foothold *foothold) {
    Foothold wanted = *foothold = amb_wanted_foothold(p, limb, leap.seconds);
    float footing_time = p->planner->footing == ON_FOOT ? 0 : leap.seconds;
    Vec back = subtract(amb_course_at(p, footing_time).place, wanted.place);
    /* Any step or drop is allowed from where the foot is, as long as it ends near the level. */
    Footing footing = p->planner->footing;
    p->planner->footing = FLYING;
    bool found = false;
    for (int i = 0; i < RETREATS && !found; i++) {
        Foothold tried = wanted;
        tried.place = add_scaled(wanted.place, back, (float)i / (RETREATS - 1));
        tried.place.y = leap.level;
        found = amb_find_foothold(p, limb, &tried) &&
                absolute(tried.place.y - leap.level) < leap.leeway;
        *foothold = found ? tried : *foothold;
    }
    p->planner->footing = footing;
    foothold->place.y = found ? foothold->place.y : leap.level;
    return found;
}

/* No swing keeps pace with a long flight, so the body carries the foot for much of the way. The
 * share is 27/4 w^2 (1 - w), which peaks at 1 and is nothing at either end. */
static void carry_midway(Step *step, float distance) {
    float share = 27.0f / 4 * MOST_CARRIED * smoothstep((distance - SHORT_FLIGHT) / LONG_FLIGHT);
    step->tucked[1] += share;
    step->tucked[2] -= share;
}

void amb_leap_to(Planning *p, int limb, Leap leap, const Foothold *to) {
    Step *step = &p->gait->steps[limb];
    bool flying = is_aloft(p->planner);
    amb_untuck(p, limb);
    Vec travel = scaled(subtract(to->place, foothold_at(step, 0).place), LEAP_TRAVEL);
    amb_note_overhang(p, limb, to);
    amb_launch(p, limb, to, leap.seconds,
               flying ? LEAP_HEEL_UP * p->body->limbs[limb].most_heel_up : 0);
    add_place_lobe(step, LOBE_EARLY, travel, leap.height);
    add_place_lobe(step, LOBE_LATE, scaled(travel, -1), leap.trails ? 0 : leap.height);
    amb_clear_swing(p, limb, true);
    if (leap.height > 0 && flying)
        carry_midway(step, length(travel) / LEAP_TRAVEL);
}

void amb_leap(Planning *p, int limb, Leap leap) {
    Foothold to;
    (void)amb_find_landing(p, limb, leap, &to); /* with nothing there, it feels for the ground */
    amb_leap_to(p, limb, leap, &to);
}

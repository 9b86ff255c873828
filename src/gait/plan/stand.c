/* A new walker: its style, and standing it on the ground. */
#include "gait/plan/carriage.h"
#include "gait/plan/feet.h"
#include "gait/plan/pace.h"
#include "gait/plan/walls.h"
#include "rig/style.h"

enum {
    DRAWING_STEPS = 4 /* places that a foot tries, between its home and the body's middle */
};

void amb_restyle(const Body *body, Planner *planner, const amble_style *style) {
    amble_style habits = amb_random_style(planner->seed);
    amble_style own = amb_combine_styles(&body->style, &habits);
    planner->given_style = *style;
    planner->style = amb_combine_styles(&own, style);
    for (int limb = 0; limb < body->limb_count; limb++)
        planner->legs[limb].settled = false;
}

/* A foot whose home is over a cliff, or on top of one, is drawn in toward the body. The
 * floor under its very middle is at level 0, however little room there is on it. */
static bool find_first_foothold(Planning *p, int limb, Foothold *found) {
    const Foothold home = foothold_of(&p->gait->steps[limb]);
    for (int left = DRAWING_STEPS; left >= 0; left--) {
        *found = home;
        found->place = scaled(home.place, (float)left / DRAWING_STEPS);
        if (!amb_find_foothold(p, limb, found) && __builtin_isnan(amb_fit_sole(p, limb, found)))
            return false;
        if (!amb_is_past_cliff(p, limb, found))
            return true;
    }
    *found = (Foothold){.yaw = home.yaw};
    return true;
}

static bool plant_feet(Planning *p) {
    Course course = amb_course_at(p, 0);
    p->planner->footing = FLYING; /* so that any level will do for a foothold */
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        Foothold home = amb_home_of(p, limb, &course);
        amb_plant(p, limb, &home);
    }
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        Foothold found;
        if (!find_first_foothold(p, limb, &found))
            return false;
        amb_plant(p, limb, &found);
    }
    p->planner->footing = ON_FOOT;
    return true;
}

bool amb_stand(const Subject *subject, amble_placement at, float scale, uint32_t seed) {
    const Body *body = subject->body;
    Planner *planner = subject->planner;
    float unit = body->leg_length * scale;
    at.position.y = amb_floor_for(subject, at.position, unit);
    if (!__builtin_isfinite(at.position.y))
        return false;
    *planner = (Planner){.anchor = at.position,
                         .planned_at = -REPLAN_TICKS,
                         .due = NEVER,
                         .limits = amb_default_limits(body),
                         .seed = seed};
    *subject->gait = (Gait){.tick = usual_tick(body, unit),
                            .unit = unit,
                            .scale = scale,
                            .root.heading = at.heading * RADIANS_PER_DEGREE};
    amble_style plain = amble_style_defaults();
    amb_restyle(body, planner, &plain);

    Planning p;
    amb_begin_planning(&p, subject, 0);
    amb_choose_rhythm(&p, false);
    if (!plant_feet(&p))
        return false;
    if (is_biped(body))
        p.gait->bend.start = planner->style.lean * RADIANS_PER_DEGREE;
    else
        amb_level_trunk(&p);
    if (body->limbs[0].splay != 0 && !plant_feet(&p)) /* their homes follow that tilt */
        return false;
    amb_start_tilt(&p);
    p.gait->height.start = amb_standing_height(&p, 0);
    for (int limb = 0; limb < body->limb_count; limb++) {
        Leg *leg = &planner->legs[limb];
        leg->lift_at = leg->lands_at = NEVER;
        leg->settled = true;
        leg->start = leg->end = amb_step_end_at(&p, limb, 0);
    }
    if (planner->style.idle > 0)
        planner->due = 0;
    return true;
}

/* A foot's way through the air to its foothold. */
#include "gait/plan/feet.h"
#include "gait/plan/pace.h"
#include "ground/ground.h"

#define LANDING_TOE_UP 0.38f  /* radians, for a foot that lands well ahead of its hip */
#define LANDING_HEEL_UP 0.40f /* and for one that lands well behind it, or a step down */
#define SLOPE_TOE_UP 0.7f     /* share of a gradient ahead that has raised the toe already */
#define PITCH_FROM 0.04f      /* metres from the hip at which that pitch begins */
#define PITCH_SPAN 0.28f      /* and over which it grows */
#define ROLL_SHARE 0.26f      /* of a swing's time, for the roll to flat */
#define HEEL_DROP_SHARE 0.7f  /* or, landing toe first, for the heel to come down */
#define USUAL_SWING 0.45f     /* seconds; a longer one rolls no more slowly */

/* Lobes, fitted to measured human gait: heights in metres, and the rest as shares. */
#define EARLY_LIFT 0.007f      /* just after the lift-off */
#define LATE_LIFT 0.017f       /* just before the landing */
#define IN_PLACE_LIFT 0.04f    /* for a step too short for the push-off to bend the knee */
#define FULL_STEP 1.2f         /* metres of travel at which none of that is left */
#define LEVEL_BODY_LIFT 0.06f  /* for a leg with no such push-off */
#define SPLAYED_LIFT 0.1f      /* and for a splayed one */
#define ROBOT_LIFT 0.6f        /* of that, for a robot, to spare its motors */
#define MOST_FOLD 0.6f         /* of how far a leg can shorten... */
#define LEAST_FOLD_LEFT 0.3f   /* ...less these metres, which slopes and the push-off need */
#define STYLE_LIFT 0.052f      /* for each unit of a style's step height */
#define FULL_LIFT_TIME 0.25f   /* seconds, for hips 1 m high; a quicker swing lifts less */
#define EARLY_TRAVEL 0.006f    /* along the way: the foot dwells, then gets there early */
#define LATE_TRAVEL 0.07f      /* the lobe that gets it there */
#define LEVEL_LATE_TRAVEL 0.5f /* of that, with more legs than two */
#define EVEN_TRAVEL 0.03f      /* a robot sets off early and arrives late, for a lower top speed */
#define PITCH_HOLD (-0.49f)    /* of the push-off's pitch, in mid-swing */
#define RUNNING_EARLY_LIFT 0.053f /* for each metre a second: the heel kicks up behind */
#define HIGHEST_KICK 5.0f         /* metres a second, past which it kicks no higher */
#define FULL_FOLD 0.7f           /* metres that a leg must be able to shorten by, for all of that */
#define LEAST_KICK 0.35f         /* of it, for a leg that cannot fold as a person's does */
#define RUNNING_LATE_LIFT 0.005f /* for each metre a second too */
#define RUNNING_EARLY_TRAVEL (-0.04f) /* a runner's foot trails at first */
#define SPRINTING_EARLY_TRAVEL 0.03f  /* or the leg would be left trailing straight */
#define SPRINT_FROM 3.5f /* metres a second, at which the one starts to become the other */
#define SPRINT_SPAN 2    /* metres a second more, by which it has */
#define RUNNING_LATE_TRAVEL (-0.046f) /* a runner's foot gets there late */
#define RUNNING_PITCH_HOLD 0.22f      /* and its toe stays pointed for longer */

#define STEP_EDGE 0.05f /* metres of height that its slopes do not explain, which mark a step */
#define SURE_EDGE (2 * STEP_EDGE) /* even where nothing had seen one */
#define SLIGHT_EDGE 0.02f         /* metres of it that a swing should at least look out for, */
#define EDGE_PER_TRAVEL 0.06f     /* beyond what the curve of a hill gives for each metre */
#define CAREFUL_STRIDE 0.8f       /* metres; a longer one is too quick to confine at an edge */
#define MOST_SHIFT 6.0f    /* metres that a foothold moves for each squared second of swing left */
#define URGENT_SHIFT 30.0f /* the same in a stagger, or under a controller */
#define SEARCH_LEEWAY 1.5f /* times that, once the search has moved it too */
#define LAST_CHANGE 0.25f  /* share of a swing, at its end, in which the foothold is fixed */
#define LAST_URGENT_CHANGE (LAST_CHANGE / 2) /* in a stagger, or under a controller */
#define LAST_ROUGH_CHANGE 0.8f /* and on broken ground, where a late change would trip it */
#define TURN_AS_SHIFT 0.5f     /* metres of shift that are as hard as a radian of turn */
#define SHORTEST_SWING 0.55f   /* of the usual one, when another foot cannot wait */
#define LEAST_OVERLAP 0.5f     /* of a walk's usual time on both feet, that it then keeps */
#define LONGEST_FLIGHT 1.3f    /* of a run's usual time on neither */
#define MOST_HASTE 0.12f       /* of a cycle, by which a nearer foothold shortens a step */
#define MOST_DELAY 0.25f       /* and a further one lengthens it */
#define LIMP_SWING 0.25f       /* share of the sound leg's swing that a limp cuts */

/* The part of a swing in which the foot travels, at an edge: shares of its time. */
typedef struct {
    float start, end;
} Window;

static const Window STEPPING_UP = {0.2f, 0.95f};    /* it rises before it travels */
static const Window STEPPING_DOWN = {0.05f, 0.8f};  /* it travels before it sinks */
static const Window STEPPING_OVER = {0.12f, 0.88f}; /* a little of both */

void amb_note_ground(Planning *p, int limb) {
    Leg *leg = &p->planner->legs[limb];
    if (!p->ground || !p->ground->has_tags)
        return;
    Vec above = eye_over(foothold_of(&p->gait->steps[limb]).place);
    amble_vec3 point = vec3_from(scaled(above, p->gait->unit));
    amble_hit hit;
    amb_ground_hits(p->ground, p->planner->anchor, &point, &hit, 1);
    leg->under = hit.height / p->gait->unit;
    leg->tag = hit.tag;
    leg->support = hit.support;
}

void amb_plant(Planning *p, int limb, const Foothold *foothold) {
    p->gait->steps[limb] = (Step){.landing = -1,
                                  .per_swing = 1,
                                  .per_roll = 1,
                                  .arrival = -1,
                                  .per_travel = 1,
                                  .x = {foothold->place.x},
                                  .y = {foothold->place.y},
                                  .z = {foothold->place.z},
                                  .yaw = {foothold->yaw},
                                  .slope_x = {foothold->slope_x},
                                  .slope_z = {foothold->slope_z}};
    amb_note_ground(p, limb);
    p->planner->legs[limb].last_support = p->planner->legs[limb].support;
}

#define RESTART(curve, w, rate) amb_arrival_restart(curve, COUNT_OF(curve), w, rate, seconds)

/* The push-off, or whatever the foot was doing in the air, carries on into the new swing. */
static void restart_step(Step *step, float seconds) {
    float w = swing_left(step, 0), across = travel_left(step, 0), pitch = pitch_at(step, 0);
    float per_travel = across < 1 ? step->per_travel : 0;
    RESTART(step->x, across, per_travel);
    RESTART(step->z, across, per_travel);
    RESTART(step->yaw, across, per_travel);
    RESTART(step->y, w, step->per_swing);
    RESTART(step->slope_x, w, step->per_swing);
    RESTART(step->slope_z, w, step->per_swing);
    RESTART(step->freed, w, step->per_swing);
    /* A foot that was in mid-swing stays as loose as it was. */
    step->freed[0] = greater(step->freed[0], looseness_at(w));
    RESTART(step->tucked, w, step->per_swing);
    RESTART(step->pitch, w, step->per_swing);
    step->pitch[0] = pitch;
    step->pitch[1] += step->push.pieces[0].linear * seconds;
    step->pitch[2] = -step->pitch[1];
    step->push = (Spline){0};
    step->landing = step->arrival = seconds;
    step->per_swing = step->per_travel = 1 / seconds;
}

static void head_for(Step *step, const Foothold *to, float pitch) {
    float left = swing_left(step, 0), across = travel_left(step, 0);
    amb_arrive_at(step->x, across, to->place.x);
    amb_arrive_at(step->z, across, to->place.z);
    amb_arrive_at(step->yaw, across, to->yaw);
    amb_arrive_at(step->y, left, to->place.y);
    amb_arrive_at(step->slope_x, left, to->slope_x);
    amb_arrive_at(step->slope_z, left, to->slope_z);
    amb_arrive_at(step->pitch, left, pitch);
}

static void record_start(Planning *p, int limb) {
    Leg *leg = &p->planner->legs[limb];
    const Step *step = &p->gait->steps[limb];
    Foothold from = foothold_at(step, 0);
    bool was_down = landing_of(p, limb) <= 0 && step->freed[0] == 0;
    leg->number += was_down;
    leg->redirected &= !was_down;
    leg->start_level = level_of_step(step, leg, 0);
    leg->start =
        (StepEnd){from, amb_hip_at(p, limb, 0),
                  foot_on(frame_of(from), step, &p->body->limbs[limb].sole, 0).ankle.origin};
    leg->last_support = leg->support;
    leg->last_tag = leg->tag;
    leg->lift_at = NEVER;
    leg->settled = false;
}

void amb_launch(Planning *p, int limb, const Foothold *to, float seconds, float pitch) {
    Step *step = &p->gait->steps[limb];
    record_start(p, limb);
    restart_step(step, seconds);
    float roll = (pitch > 0 ? HEEL_DROP_SHARE : ROLL_SHARE) * lesser(seconds, USUAL_SWING);
    step->per_roll = 1 / roll;
    head_for(step, to, pitch);
    amb_arrive_at(step->freed, 1, 0);
    amb_arrive_at(step->tucked, 1, 0);
    p->planner->legs[limb].lands_at = amb_tick_at(p, seconds + p->gait->tick.seconds / 2);
    amb_note_ground(p, limb);
}

/* The change of level between two footholds that their slopes do not account for. */
static float step_between(const Foothold *from, const Foothold *to) {
    Vec travel = subtract(to->place, from->place);
    return travel.y - (rise_along(from, travel) + rise_along(to, travel)) / 2;
}

/* Heel first when stepping forward, toe first when stepping back or down, and flat on the spot. */
static float landing_pitch(Planning *p, int limb, const Foothold *from, const Foothold *to,
                           float landing) {
    if (p->body->limbs[limb].round_foot)
        return 0;
    Course course = amb_course_at(p, landing);
    Vec forward = forward_of(course.facing);
    float ahead = dot(subtract(to->place, amb_home_of(p, limb, &course).place), forward);
    const Leg *leg = &p->planner->legs[limb];
    float share = leg->heel_in_air || leg->ball_hovers ? 0 : p->body->limbs[limb].most_heel_up;
    if (p->rough)
        return step_between(from, to) < -STEP_EDGE ? LANDING_HEEL_UP * share : 0;
    float toe_up = LANDING_TOE_UP * share * smoothstep((ahead - PITCH_FROM) / PITCH_SPAN);
    toe_up = at_least(toe_up - SLOPE_TOE_UP * at_least(rise_along(to, forward), 0), 0);
    return LANDING_HEEL_UP * share * smoothstep((-ahead - PITCH_FROM) / PITCH_SPAN) - toe_up;
}

/* The shape of a swing over smooth ground. */
static void shape_swing(Planning *p, int limb, Vec travel, float push) {
    Step *step = &p->gait->steps[limb];
    float spring = p->rhythm.spring, strider = is_biped(p->body) ? 1 : 0;
    const Limb *leg = &p->body->limbs[limb];
    float folds =
        smoothstep((p->reaches[limb] - leg->min_reach) / FULL_FOLD) * (leg->bend > 0 ? strider : 0);
    float hurry = mix(RUNNING_EARLY_TRAVEL, SPRINTING_EARLY_TRAVEL,
                      smoothstep((p->rhythm.speed - SPRINT_FROM) / SPRINT_SPAN));
    float kick = spring * at_most(p->rhythm.speed, HIGHEST_KICK) * mix(LEAST_KICK, 1, folds);
    float early = mix(strider * EARLY_TRAVEL, hurry, spring);
    float late = mix(LATE_TRAVEL * mix(LEVEL_LATE_TRAVEL, 1, strider), RUNNING_LATE_TRAVEL, spring);
    if (p->body->is_mechanism && !is_biped(p->body)) {
        early = EVEN_TRAVEL;
        late = -EVEN_TRAVEL;
    }
    add_place_lobe(step, LOBE_EARLY, scaled(travel, early), EARLY_LIFT + RUNNING_EARLY_LIFT * kick);
    add_place_lobe(step, LOBE_LATE, scaled(travel, late), LATE_LIFT + RUNNING_LATE_LIFT * kick);
    amb_add_lobe(step->pitch, 1, LOBE_MIDDLE,
                 strider * push * mix(PITCH_HOLD, RUNNING_PITCH_HOLD, spring));
}

static void raise_for_style(Planning *p, int limb, Vec travel) {
    float in_place = IN_PLACE_LIFT * (1 - smoothstep(length(travel) / FULL_STEP));
    const Limb *leg = &p->body->limbs[limb];
    float own = is_biped(p->body) ? in_place : leg->splay != 0 ? SPLAYED_LIFT : LEVEL_BODY_LIFT;
    own *= p->body->is_mechanism && leg->splay != 0 ? ROBOT_LIFT : 1;
    float style = p->planner->style.step_height;
    float height = own * at_most(style, 1) + STYLE_LIFT * at_least(style - 1, 0);
    /* A leg must not fold right up, and a quick step has no time to go high. */
    height = lesser(
        height, greater(own, MOST_FOLD * (p->reaches[limb] - leg->min_reach - LEAST_FOLD_LEFT)));
    height *= at_most(square(landing_of(p, limb) / (FULL_LIFT_TIME * hip_beat(p->body))), 1);
    amb_add_lobe(p->gait->steps[limb].y, 1, LOBE_MIDDLE, height);
}

static void confine_travel(Step *step, float change_of_level) {
    Window window = change_of_level > STEP_EDGE    ? STEPPING_UP
                    : change_of_level < -STEP_EDGE ? STEPPING_DOWN
                                                   : STEPPING_OVER;
    step->arrival = window.end * step->landing;
    step->per_travel = step->per_swing / (window.end - window.start);
}

static float swing_time(Planning *p, int limb) {
    const Limb *leg = &p->body->limbs[limb];
    float swing = p->rhythm.swing * (p->rough ? ROUGH_SWING : 1);
    if (leg->opposite >= 0)
        swing *= 1 - LIMP_SWING * soreness_of(p, leg->opposite);
    float shortest = SHORTEST_SWING * swing;
    /* It must be down a little before the other foot is out of range, or in a run soon after. */
    float overlap = is_biped(p->body) ? (p->rhythm.stance - p->rhythm.swing) / 2 : 0;
    overlap *= overlap > 0 ? LEAST_OVERLAP : LONGEST_FLIGHT;
    for (int other = 0; other < p->body->limb_count; other++)
        if (amb_limbs_conflict(p, limb, other) ||
            (is_biped(p->body) && other != limb && is_walking(p, other)))
            swing = amb_time_in_range(p, other, swing + overlap) - overlap;
    return greater(swing, shortest);
}

/* A biped that must step long or short takes its time or hurries, so that its body keeps up. */
static float retime(Planning *p, Vec shift, float swing) {
    Course course = amb_course_at(p, swing);
    float speed = effort_of(&course);
    if (!is_biped(p->body) || p->halting || speed < STILL_SPEED)
        return swing;
    float cycles = clamp(dot(shift, velocity_of(&course)) / (square(speed) * p->rhythm.cycle),
                         -MOST_HASTE, MOST_DELAY);
    for (int limb = 0; limb < p->body->limb_count; limb++)
        p->planner->legs[limb].ahead += cycles;
    p->planner->phase -= cycles;
    return swing * (1 + cycles);
}

/* Shapes the swing that has just been launched. False if it runs into an edge that nothing saw. */
static bool fly(Planning *p, int limb, bool at_edge, float push) {
    Step *step = &p->gait->steps[limb];
    Foothold from = p->planner->legs[limb].start.foothold, to = foothold_of(step);
    Vec travel = subtract(to.place, from.place);
    float change_of_level = step_between(&from, &to);
    at_edge |= absolute(change_of_level) > SURE_EDGE;
    if (at_edge && p->rhythm.spring == 0)
        confine_travel(step, change_of_level);
    else
        shape_swing(p, limb, travel, push);
    raise_for_style(p, limb, travel);
    bool suspect = absolute(change_of_level) > SLIGHT_EDGE + EDGE_PER_TRAVEL * length(travel);
    return amb_clear_swing(p, limb, at_edge || suspect || p->cluttered) || at_edge;
}

void amb_lift(Planning *p, int limb) {
    Step *step = &p->gait->steps[limb];
    Leg *leg = &p->planner->legs[limb];
    float swing = swing_time(p, limb), push = step->push.start;
    Foothold from = foothold_of(step), wanted = amb_wanted_foothold(p, limb, swing), to = wanted;
    bool was_at_edge = leg->at_edge;
    leg->start.foothold = from;
    if (amb_find_foothold(p, limb, &to)) {
        swing = retime(p, subtract(to.place, wanted.place), swing);
    } else {
        to = from;
        amb_stop_over_feet(p);
    }
    amb_note_overhang(p, limb, &to);
    amb_launch(p, limb, &to, swing, landing_pitch(p, limb, &from, &to, swing));
    leg->settled = amb_is_last_step(p, swing);

    /* A long stride is too quick to confine, unless it turns out that it must be. */
    bool near_edge = (was_at_edge || leg->at_edge) &&
                     level_length(subtract(to.place, from.place)) < CAREFUL_STRIDE;
    Step launched = *step;
    if (!fly(p, limb, p->rough || near_edge, push)) {
        *step = launched;
        (void)fly(p, limb, true, push);
    }
}

void amb_resteer(Planning *p, int limb) {
    Step *step = &p->gait->steps[limb];
    Leg *leg = &p->planner->legs[limb];
    bool urgent = is_urgent(p);
    float across = travel_left(step, 0);
    if (across < (urgent ? LAST_URGENT_CHANGE : p->rough ? LAST_ROUGH_CHANGE : LAST_CHANGE))
        return;
    Foothold present = foothold_of(step), to = amb_wanted_foothold(p, limb, step->landing);
    float most = (urgent ? URGENT_SHIFT : MOST_SHIFT) * square(across / step->per_travel);
    Vec shift = subtract(to.place, present.place);
    float size = level_length(shift) + TURN_AS_SHIFT * absolute(to.yaw - present.yaw);
    if (size > most) {
        to.place = add_scaled(present.place, shift, most / size);
        to.yaw = mix(present.yaw, to.yaw, most / size);
    }
    if (!amb_find_foothold(p, limb, &to) ||
        length(subtract(to.place, present.place)) > SEARCH_LEEWAY * most)
        return;
    leg->settled = amb_is_last_step(p, step->landing) && size <= most;
    amb_note_overhang(p, limb, &to);
    head_for(step, &to, landing_pitch(p, limb, &leg->start.foothold, &to, step->landing));
    amb_note_ground(p, limb);
    amb_clear_swing(p, limb, p->rough || leg->at_edge || p->cluttered);
}

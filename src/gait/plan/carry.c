/* Moving a walker other than by its steps: on a platform, by teleport, or with a changing ground.
 */
#include "gait/plan/planning.h"
#include "ground/ground.h"

#define NOTICED_CHANGE 1e-4f /* metres by which the ground must move under a foot */
#define FASTEST_SINK 3.0f    /* metres a second at which a foot follows ground that drops away */
#define EVEN_GROUND 0.03f    /* metres of unevenness, within which a sole is tilted to fit again */

/* A turn about the vertical through `pivot`, and then a shift. */
typedef struct {
    float angle;
    Basis turn;
    Vec pivot, shift;
} Move;

static Move move_about(Vec pivot, float angle, Vec shift) {
    return (Move){angle, turned_y(identity_basis(), turn_of(angle)), pivot, shift};
}

static Vec displacement(const Move *move, Vec point) {
    Vec arm = subtract(point, move->pivot);
    return add(subtract(rotated(move->turn, arm), arm), move->shift);
}

static void turn_pair(const Move *move, float *x, float *z) {
    Vec turned = rotated(move->turn, (Vec){*x, 0, *z});
    *x = turned.x;
    *z = turned.z;
}

static void move_step_end(StepEnd *end, const Move *move) {
    end->foothold.place = add(end->foothold.place, displacement(move, end->foothold.place));
    end->foothold.yaw += move->angle;
    end->hip = add(end->hip, displacement(move, end->hip));
    end->ankle = add(end->ankle, displacement(move, end->ankle));
    turn_pair(move, &end->foothold.slope_x, &end->foothold.slope_z);
}

static void move_ends_of(float *arrival, float start, float end) {
    arrival[0] += start;
    amb_arrive_at(arrival, 1, arrival[0] + (end - start));
}

/* The two ends of a step may stand on different things. A foot in the air blends their motions. */
static void move_step(Step *step, Leg *leg, const Move *start, const Move *end) {
    Vec to = displacement(end, foothold_of(step).place);
    Vec from = displacement(start, leg->start.foothold.place);
    move_ends_of(step->x, from.x, to.x);
    move_ends_of(step->y, from.y, to.y);
    move_ends_of(step->z, from.z, to.z);
    move_ends_of(step->yaw, start->angle, end->angle);
    turn_pair(end, step->slope_x, step->slope_z);
    leg->under += to.y;
    move_step_end(&leg->start, start);
    move_step_end(&leg->end, end);
}

bool amb_stands_on(const Body *body, const Planner *planner, uint32_t support) {
    for (int limb = 0; limb < body->limb_count; limb++)
        if (planner->legs[limb].support == support || planner->legs[limb].last_support == support)
            return planner->footing != CARRIED;
    return false;
}

/* How much of its weight is on a support, from 0 to 1. */
static float share_on(const Planning *p, uint32_t support) {
    float share = 0;
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        const Leg *leg = &p->planner->legs[limb];
        float left = smoothstep(swing_left(&p->gait->steps[limb], p->gait->clock));
        if (is_walking(p, limb))
            share += mix(leg->support == support, leg->last_support == support, left);
    }
    return share / (float)p->walking_limbs;
}

static amble_point shifted(amble_point point, Vec shift, float unit) {
    return (amble_point){point.x + (double)(shift.x * unit), point.y + (double)(shift.y * unit),
                         point.z + (double)(shift.z * unit)};
}

void amb_ride_support(const Subject *subject, uint32_t support, amble_placement from,
                      amble_placement to, int64_t tick) {
    Planning p;
    amb_begin_planning(&p, subject, tick);
    Planner *planner = p.planner;
    Root *root = &p.gait->root;
    Vec shift = {(float)(to.position.x - from.position.x), (float)(to.position.y - from.position.y),
                 (float)(to.position.z - from.position.z)};
    Move move = move_about(amb_from_world(&p, from.position),
                           wrap_angle((to.heading - from.heading) * RADIANS_PER_DEGREE),
                           scaled(shift, 1 / p.gait->unit));

    /* The body's own shift goes into the anchor, so that a long ride adds no rounding to the feet.
     */
    float share = share_on(&p, support);
    Vec centre = {root->x, 0, root->z}, own = displacement(&move, centre),
        carried = scaled(own, share);
    Move on = move_about(centre, move.angle, subtract(own, carried)),
         off = move_about(centre, 0, scaled(carried, -1));
    planner->anchor = shifted(planner->anchor, carried, p.gait->unit);
    root->heading += move.angle * share;
    Controller *controller = &planner->controller;
    controller->from.position = shifted(controller->from.position, carried, p.gait->unit);
    controller->from.heading += move.angle * share / RADIANS_PER_DEGREE;
    if (!controller->is_fresh) {
        controller->to = controller->from;
        controller->wanted_heading += move.angle * share / RADIANS_PER_DEGREE;
    }

    for (int limb = 0; limb < p.body->limb_count; limb++) {
        Leg *leg = &planner->legs[limb];
        if (p.gait->clock >= landing_of(&p, limb))
            leg->last_support = leg->support;
        move_step(&p.gait->steps[limb], leg, leg->last_support == support ? &on : &off,
                  leg->support == support ? &on : &off);
        leg->settled &= share == 1;
    }
    if ((share > 0 && share < 1) || absolute(root->heading) > 2 * PI)
        amb_request_plan(planner, tick + 1);
}

static void move_rigidly(Step *step, Leg *leg, const Move *move) {
    Vec shift = displacement(move, foothold_of(step).place);
    for (int i = 1; i < COUNT_OF(step->x); i++)
        turn_pair(move, &step->x[i], &step->z[i]);
    for (int i = 0; i < COUNT_OF(step->slope_x); i++)
        turn_pair(move, &step->slope_x[i], &step->slope_z[i]);
    step->x[0] += shift.x;
    step->y[0] += shift.y;
    step->z[0] += shift.z;
    step->yaw[0] += move->angle;
    move_step_end(&leg->start, move);
    move_step_end(&leg->end, move);
}

/* Puts the end of a step on the ground that is now there. NaN if there is none; else its rise. */
static float refit(Planning *p, int limb) {
    Step *step = &p->gait->steps[limb];
    Leg *leg = &p->planner->legs[limb];
    Foothold before = foothold_of(step), found = before;
    found.place.y = 0;
    if (!amb_find_foothold(p, limb, &found))
        return __builtin_nanf("");
    Move move = move_about((Vec){0}, 0, subtract(found.place, before.place));
    move_rigidly(step, leg, &move);
    leg->end.foothold.slope_x = step->slope_x[0] = found.slope_x;
    leg->end.foothold.slope_z = step->slope_z[0] = found.slope_z;
    amb_note_ground(p, limb);
    leg->last_support = leg->support;
    return move.shift.y;
}

bool amb_teleport(const Subject *subject, amble_placement to, float fraction) {
    Planner planner = *subject->planner;
    Gait gait = *subject->gait;
    Planning p;
    amb_begin_planning(&p, &(Subject){subject->body, subject->ground, &planner, &gait}, 0);
    planner.anchor = to.position;
    planner.anchor.y = p.ground ? amble_ground_height(p.ground, to.position, NULL) : 0;
    if (!__builtin_isfinite(planner.anchor.y))
        return false;

    Root now = gait.root;
    root_advance(&now, interval_of(fraction * gait.tick.seconds));
    Vec centre = {now.x, 0, now.z};
    Move move = move_about(centre, wrap_angle(to.heading * RADIANS_PER_DEGREE - now.heading),
                           scaled(centre, -1));
    Vec shift = displacement(&move, (Vec){gait.root.x, 0, gait.root.z});
    gait.root.x += shift.x;
    gait.root.z += shift.z;
    gait.root.heading += move.angle;

    Footing footing = planner.footing;
    planner.footing = FLYING; /* so that any level will do for a foothold */
    float rise = __builtin_inff();
    for (int limb = 0; limb < p.body->limb_count; limb++)
        move_rigidly(&gait.steps[limb], &planner.legs[limb], &move);
    for (int limb = 0; limb < p.body->limb_count; limb++) {
        float own = refit(&p, limb);
        if (__builtin_isnan(own) && is_walking(&p, limb))
            return false;
        rise = is_walking(&p, limb) ? lesser(rise, own) : rise;
    }
    gait.height.start += rise;
    planner.footing = footing;
    planner.stuck = false;
    to.position.y = planner.anchor.y;
    planner.controller.from = planner.controller.to = to;
    planner.controller.wanted_heading = to.heading;
    *subject->planner = planner;
    *subject->gait = gait;
    return true;
}

/* Metres that the ground has risen under each foot since it last looked; 0 where it has gone. */
static bool measure_changes(const Subject *subject, float unit, float *changes) {
    const Planner *planner = subject->planner;
    amble_vec3 points[AMBLE_MAX_LEGS];
    for (int limb = 0; limb < subject->body->limb_count; limb++)
        points[limb] = vec3_from(
            scaled(add(planner->legs[limb].end.foothold.place, (Vec){0, LOOK_FROM, 0}), unit));
    amb_ground_heights(subject->ground, planner->anchor, points, changes,
                       subject->body->limb_count);
    bool any = false;
    for (int limb = 0; limb < subject->body->limb_count; limb++) {
        const Leg *leg = &planner->legs[limb];
        float change = changes[limb] / unit - leg->under;
        bool bears = leg->mode == LEG_WALKING && planner->footing != CARRIED;
        changes[limb] = bears && absolute(change) > NOTICED_CHANGE ? change : 0;
        any |= changes[limb] != 0;
    }
    return any;
}

bool amb_ground_has_moved(const Subject *subject, float unit) {
    float changes[AMBLE_MAX_LEGS];
    return measure_changes(subject, unit, changes);
}

void amb_follow_ground(const Subject *subject, int64_t tick) {
    Planning p;
    amb_begin_planning(&p, subject, tick);
    float changes[AMBLE_MAX_LEGS];
    measure_changes(subject, p.gait->unit, changes);
    for (int limb = 0; limb < p.body->limb_count; limb++) {
        if (changes[limb] == 0)
            continue;
        Step *step = &p.gait->steps[limb];
        Leg *leg = &p.planner->legs[limb];
        float rise = at_least(changes[limb], -FASTEST_SINK * p.gait->tick.seconds);
        Move move = move_about((Vec){0}, 0, (Vec){0, rise, 0});
        move_step(step, leg, &move, &move);
        p.gait->height.start += rise / (float)p.walking_limbs;

        Foothold fitted = foothold_of(step);
        if (rise == changes[limb] && amb_fit_sole(&p, limb, &fitted) < EVEN_GROUND) {
            step->y[0] = fitted.place.y;
            step->slope_x[0] = fitted.slope_x;
            step->slope_z[0] = fitted.slope_z;
        }
    }
    amb_request_plan(p.planner, tick);
}

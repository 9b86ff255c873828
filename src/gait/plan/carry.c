/* Moving a walker other than by its steps: on a platform, by teleport, or with a changing ground.
 */
#include "gait/plan/planning.h"
#include "ground/ground.h"

#define NOTICED_CHANGE 1e-4f /* metres by which the ground must move under a foot */
#define FASTEST_HEAVE 4.0f   /* metres a second; ground that moves faster has come or gone */
#define EVEN_GROUND 0.03f    /* metres of unevenness, within which a sole is tilted to fit again */
/* share of a swing; any nearer its end, a foot is as good as down */
#define LEAST_SWING_LEFT 0.15f
/* of its step up: the most that two supports may part by, in height */
#define WIDEST_STRADDLE 1.3f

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
    leg->under += shift.y;
    leg->start_level += shift.y;
    move_step_end(&leg->start, move);
    move_step_end(&leg->end, move);
}

static void move_ends_of(float *arrival, float start, float end) {
    arrival[0] += start;
    amb_arrive_at(arrival, 1, arrival[0] + (end - start));
}

/* The two ends of a step may stand on different things. A foot in the air blends their motions. */
static void move_step(Step *step, Leg *leg, const Move *start, const Move *end) {
    if (start == end) {
        move_rigidly(step, leg, end);
        return;
    }
    Vec to = displacement(end, foothold_of(step).place);
    Vec from = displacement(start, leg->start.foothold.place);
    move_ends_of(step->x, from.x, to.x);
    move_ends_of(step->y, from.y, to.y);
    move_ends_of(step->z, from.z, to.z);
    move_ends_of(step->yaw, start->angle, end->angle);
    turn_pair(end, step->slope_x, step->slope_z);
    leg->under += to.y;
    leg->start_level += from.y;
    move_step_end(&leg->start, start);
    move_step_end(&leg->end, end);
}

bool amb_stands_on(const Body *body, const Planner *planner, uint32_t support) {
    for (int limb = 0; limb < body->limb_count; limb++)
        if (planner->legs[limb].support == support || planner->legs[limb].last_support == support)
            return planner->footing != CARRIED || planner->controller.in_charge;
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

/* As a lift leaves with some of its feet, the fewer must come over to the rest. */
static void choose_side(const Planning *p, uint32_t support, float share) {
    float sums[2] = {0}, counts[2] = {0};
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        bool on = p->planner->legs[limb].support == support;
        sums[on] += is_walking(p, limb) ? p->gait->steps[limb].y[0] : 0;
        counts[on] += is_walking(p, limb) ? 1 : 0;
    }
    float apart = absolute(sums[1] * counts[0] - sums[0] * counts[1]);
    if (apart <= WIDEST_STRADDLE * p->planner->limits.step_up * counts[0] * counts[1])
        return;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        p->planner->legs[limb].adrift =
            (p->planner->legs[limb].support == support) != (share > 0.5f);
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

    /* The body's shift goes into the anchor, so that a long ride adds no rounding to the feet. */
    float share = share_on(&p, support);
    bool straddles = share > 0 && share < 1;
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
        leg->settled &= !straddles;
    }
    if (straddles && planner->footing == ON_FOOT)
        choose_side(&p, support, share);
    if (straddles || absolute(root->heading) > 2 * PI)
        amb_request_plan(planner, tick + 1);
}

/* Moves the whole walker as it is, so that `level` under its root comes to a place. */
static void move_walker(Planning *p, amble_placement to, float level, float fraction) {
    Gait *gait = p->gait;
    Planner *planner = p->planner;
    Root now = gait->root;
    root_advance(&now, interval_of(fraction * gait->tick.seconds));
    Vec centre = {now.x, level, now.z};
    Move move = move_about(centre, wrap_angle(to.heading * RADIANS_PER_DEGREE - now.heading),
                           scaled(centre, -1));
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
    p->forecast_count = 0;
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
    float clearance = place.y - amb_height_under(p, add(place, (Vec){0, LOOK_FROM, 0}));
    return __builtin_isnan(clearance) ? 0 : clearance;
}

/* Puts the end of a step on the ground that is now there, and a swinging foot as far above it as it
 * was before. False if there is none. */
static bool refit(Planning *p, int limb, float clearance) {
    Step *step = &p->gait->steps[limb];
    Leg *leg = &p->planner->legs[limb];
    Foothold before = foothold_of(step), found = before;
    found.place.y = 0;
    if (!amb_find_foothold(p, limb, &found))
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

/* Metres that the ground has risen under each foot since it last looked, or -infinity if gone. */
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
        if (__builtin_isnan(changes[limb]) && !__builtin_isnan(leg->under))
            change = -__builtin_inff();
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

static void heave(Planning *p, int limb, float rise) {
    Step *step = &p->gait->steps[limb];
    Move move = move_about((Vec){0}, 0, (Vec){0, rise, 0});
    move_rigidly(step, &p->planner->legs[limb], &move);
    p->gait->height.start += rise / (float)p->walking_limbs;

    Foothold fitted = foothold_of(step);
    if (amb_fit_sole(p, limb, &fitted) < EVEN_GROUND) {
        step->y[0] = fitted.place.y;
        step->slope_x[0] = fitted.slope_x;
        step->slope_z[0] = fitted.slope_z;
    }
    amb_note_ground(p, limb);
}

/* Feet go with ground that heaves, and are put on top of any that appears under them. One that has
 * lost its ground, or the ground that it was making for, is left to the plan. */
void amb_follow_ground(const Subject *subject, int64_t tick) {
    Planning p;
    amb_begin_planning(&p, subject, tick);
    float changes[AMBLE_MAX_LEGS], most = FASTEST_HEAVE * p.gait->tick.seconds;
    measure_changes(subject, p.gait->unit, changes);
    amb_request_plan(p.planner, tick);
    for (int limb = 0; limb < p.body->limb_count; limb++) {
        bool swinging = landing_of(&p, limb) > p.gait->clock;
        if (changes[limb] < -most || (changes[limb] > most && swinging)) {
            p.planner->legs[limb].adrift = true;
            p.planner->due = tick;
        } else if (changes[limb] != 0) {
            heave(&p, limb, changes[limb]);
        }
    }
}

/* Off the ground, by a jump, a fall or a controller: coming down, and sinking into the landing. */
#include "gait/plan/carriage.h"
#include "gait/plan/feet.h"
#include "gait/plan/footing.h"
#include "gait/plan/pace.h"

#define CROUCH_DEPTH 0.3f       /* of its hip height, at most, for the push or the landing */
#define DEEPEST_CROUCH 0.36f    /* of that height below standing, all told */
#define LAME_CROUCH 0.55f       /* share of that, with a foot carried under it */
#define CROUCH_PER_SPEED 0.075f /* metres for each metre a second of take-off or landing */
#define RUNNING_CROUCH 0.7f     /* share of that, for a runner */
#define LEAST_SLACK 0.02f       /* metres of reach kept in hand, so that no knee snaps straight */
#define SLACK_PER_HEIGHT 0.1f   /* and more for each metre of the jump, since the foot lags */
#define MOST_SLACK 0.2f         /* metres, however high the jump */
#define LANDING_FOLD 0.25f   /* of its hip height: the most that its legs are folded on landing */
#define SHORTEST_FALL 0.002f /* seconds; a nearer touchdown gets no key */
#define HARD_LANDING 0.9f    /* metres a second; a softer one is absorbed as if it were this */
#define ABSORBED (HARD_LANDING / 2) /* metres a second of sinking, at which that is over */
#define RECOVERY_TIME 0.38f         /* seconds to rise again, for hips 1 m high */
#define STRIDING_DIP 0.07f   /* of its hip height, that it stays low by if it lands on the move */
#define WALKING_STANCE 0.45f /* share of a stance, from a walker's landing to its first step */

#define TUCK_TIME 0.22f        /* seconds to draw the feet up */
#define ARRIVING_TIME 0.17f    /* seconds before the ground at which the legs reach for it */
#define SHORTEST_ARRIVAL 0.07f /* seconds that they need, however near it is */
#define MOST_DELAY 0.25f       /* seconds by which its footholds may put off a landing */
#define CATCH_UP_TIME 0.15f    /* seconds for the pelvis to join a controller's height */
#define CATCH_UP_TICKS 4       /* or these, for a tiny body: the key must outlast the next plan */
#define TERMINAL_SPEED 50.0f   /* metres a second, at which a fall stops gaining */
#define FASTEST_PELVIS (2 * TERMINAL_SPEED) /* up or down, whatever a curve asks for */
#define FASTEST_THROW 15.0f /* metres a second upward, that it keeps on being let go */
#define ARRIVING_GAP 0.03f  /* metres above the ground at which a carried body is on it */
#define HOVERING 0.1f       /* metres a second, up or down; a slower one near the ground stands */

enum {
    REHEARSALS = 2 /* of a landing, each with the time that the last one found */
};

float amb_crouch_depth(const Planning *p, float speed) {
    return lesser(CROUCH_PER_SPEED * speed, CROUCH_DEPTH * p->body->hip_height);
}

float amb_deepest_crouch(const Planning *p, float upright) {
    float share = is_lame(p) ? LAME_CROUCH : 1;
    return upright - share * DEEPEST_CROUCH * p->body->hip_height;
}

float amb_flight_reach(const Planning *p, int limb, float speed) {
    const Limb *leg = &p->body->limbs[limb];
    float slack = at_most(SLACK_PER_HEIGHT * square(speed) / (2 * GRAVITY), MOST_SLACK);
    return leg->max_reach - LEAST_SLACK - slack;
}

float amb_first_landing(const Planning *p) {
    float time = NO_LIFT;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        time = is_walking(p, limb) ? lesser(time, landing_of(p, limb)) : time;
    return time;
}

/* ---- Coming down ---- */

/* The foot that has been in the air longest, or else the first that is walking. */
static int leading_limb(const Planning *p) {
    int lead = -1;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        if (is_walking(p, limb) && (lead < 0 || (landing_of(p, limb) > landing_of(p, lead))))
            lead = limb;
    return lead;
}

/* A runner lands on one foot and runs on. Anything else lands on them all. */
static void send_feet_down(Planning *p, Leap leap) {
    Planner *planner = p->planner;
    int lead = leading_limb(p);
    float flight = leap.seconds;
    bool running = planner->duty < FLIGHT_DUTY && is_biped(p->body) && !p->halting;
    amb_start_cycle(p, lead, flight + p->rhythm.stance * (running ? 1 : WALKING_STANCE));
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        if (!is_walking(p, limb))
            continue;
        float later = (planner->legs[limb].ahead - planner->legs[lead].ahead) * p->rhythm.cycle;
        leap.seconds = flight + (running ? later : 0);
        leap.trails = running && limb != lead;
        leap.leeway = amb_level_leeway(p, limb);
        amb_leap(p, limb, leap);
    }
    planner->last_limb = lead;
    planner->cycle = p->rhythm.cycle;
}

/* The level of the feet that take the landing. */
static float landing_level(const Planning *p) {
    float sum = 0, count = 0, until = at_least(amb_first_landing(p), 0) + p->gait->tick.seconds;
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        bool bears = is_walking(p, limb) && landing_of(p, limb) <= until;
        sum += bears ? p->gait->steps[limb].y[0] : 0;
        count += bears ? 1 : 0;
    }
    return sum / count;
}

/* The height at which a falling body is low enough for the feet that land first. */
static float touchdown_height(Planning *p) {
    float time = amb_first_landing(p), speed = p->gait->height.pieces[0].linear - GRAVITY * time;
    float height =
        landing_level(p) + p->stature + amb_crouch_depth(p, absolute(speed)) / CROUCH_PER_STRETCH;
    Frame trunk = amb_trunk_at(p, time);
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        if (!is_walking(p, limb) || landing_of(p, limb) > time)
            continue;
        float pitch = pitch_at(&p->gait->steps[limb], time);
        height = lesser(height,
                        amb_leg_ceiling(p, limb, trunk, pitch, amb_flight_reach(p, limb, speed)));
    }
    return height;
}

/* It falls freely, unless things have changed so that its legs would miss or be crushed. */
static Key touchdown_key(Planning *p) {
    Motion now = spline_at(&p->gait->height, 0);
    float time = amb_first_landing(p), ceiling = touchdown_height(p) + LEAST_SLACK;
    float height =
        clamp(height_in_fall(now, time), ceiling - LANDING_FOLD * p->body->hip_height, ceiling);
    height += amb_excess_fold(p, time, height - LEAST_CROUCH, ceiling - height);
    float rate = final_rate(now.value, now.rate, height, time);
    return (Key){time, height, clamp(rate, -FASTEST_PELVIS, 0)};
}

/* The time of the landing depends on the footholds and they on it, so it rehearses. */
void amb_come_down(Planning *p, float seconds, float level, float height) {
    p->planner->footing = FLYING;
    Planner planner;
    copy_planner(&planner, p->planner, p->body);
    Gait gait = *p->gait;
    Leap leap = {.seconds = seconds, .level = level, .height = height};
    Motion now = spline_at(&gait.height, 0);
    for (int i = 0; i < REHEARSALS; i++) {
        send_feet_down(p, leap);
        float time = fall_time(now.rate, now.value - touchdown_height(p));
        leap.seconds = clamp(time, SHORTEST_ARRIVAL, seconds + MOST_DELAY);
        copy_planner(p->planner, &planner, p->body);
        *p->gait = gait;
    }
    send_feet_down(p, leap);
}

void amb_notice_landing(Planning *p) {
    Planner *planner = p->planner;
    if (planner->footing != FLYING || amb_first_landing(p) > 0)
        return;
    planner->footing = ON_FOOT;
    planner->jump = 0;
    planner->news |= 1u << AMBLE_EVENT_LANDED;
    planner->urgent_until = amb_tick_at(p, STAGGER_TIME);
}

int64_t amb_landing_tick(const Planning *p) {
    return amb_tick_at(p, amb_first_landing(p) + p->gait->tick.seconds / 2);
}

/* Where it has stopped sinking, from the motion that it has at a key. */
static Key bottom_key(Planning *p, Key from, bool has_begun) {
    float speed = at_least(-from.rate, HARD_LANDING);
    float room = from.value - amb_deepest_crouch(p, landing_level(p) + p->stature);
    if (has_begun) {
        float time = time_until(p, p->planner->absorbing_until);
        float left = clamp(room, 0, speed * time / 2);
        left -= amb_excess_fold(p, time, from.value - left, left);
        return (Key){time, from.value - left, 0};
    }
    float depth =
        amb_crouch_depth(p, speed) * (p->planner->duty < FLIGHT_DUTY ? RUNNING_CROUCH : 1);
    depth = lesser(depth, room);
    depth -= amb_excess_fold(p, from.time + 2 * depth / speed, from.value - depth, depth);
    depth = at_least(depth, LEAST_CROUCH);
    Key bottom = {from.time + 2 * depth / speed, from.value - depth, 0};
    p->planner->absorbing_until = amb_tick_at(p, bottom.time + p->gait->tick.seconds / 2);
    return bottom;
}

bool amb_plan_landing(Planning *p) {
    Motion now = spline_at(&p->gait->height, 0);
    Key keys[SPLINE_PIECES], from = {0, now.value, now.rate};
    bool flying = p->planner->footing == FLYING;
    int count = 0;
    if (flying && amb_first_landing(p) > SHORTEST_FALL)
        from = keys[count++] = touchdown_key(p);
    else if (!flying && (p->tick >= p->planner->absorbing_until || from.rate > -ABSORBED))
        return false;

    Key bottom = keys[count++] = bottom_key(p, from, !flying);
    float end = bottom.time + RECOVERY_TIME * hip_beat(p->body);
    float low = landing_level(p) + p->stature - STRIDING_DIP * p->body->hip_height;
    float height =
        p->next_limb < 0 ? amb_standing_height(p, end + SETTLE_TIME) : greater(low, bottom.value);
    keys[count++] = (Key){end, height, 0};
    amb_spline_through(&p->gait->height, keys, count, 0);
    amb_plan_push(p);
    return true;
}

void amb_fold_bounce(Planning *p) {
    Gait *gait = p->gait;
    gait->height.start += gait->bounce.start;
    float rate = gait->height.pieces[0].linear + gait->bounce.pieces[0].linear;
    gait->height.pieces[0].linear = clamp(rate, -FASTEST_PELVIS, FASTEST_PELVIS);
    gait->bounce = (Spline){0};
}

/* ---- Carried, with no landing in sight ---- */

/* The level of its feet and their rate of climb. */
static Motion carried_motion(const Planning *p) {
    const Controller *controller = &p->planner->controller;
    return controller->in_charge
               ? (Motion){controller->level, controller->climb}
               : (Motion){level_of_body(p),
                          clamp(p->gait->height.pieces[0].linear, -TERMINAL_SPEED, FASTEST_THROW)};
}

void amb_leave_ground(Planning *p) {
    Planner *planner = p->planner;
    float climb = carried_motion(p).rate;
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        planner->legs[limb].adrift = false;
        if (is_walking(p, limb))
            amb_tuck(p, limb, TUCK_TIME, at_least(climb - GRAVITY * TUCK_TIME / 2, 0) * TUCK_TIME);
    }
    planner->footing = CARRIED;
    planner->jump = 0;
    if (planner->controller.in_charge && climb > 0)
        planner->news |= 1u << AMBLE_EVENT_JUMPED;
}

/* A body that is deep in the ground is put on top at once: a curve to there would fling it. */
static void unearth(const Planning *p, float depth) {
    p->gait->height = (Spline){.start = p->gait->height.start};
    p->planner->anchor.y += (double)depth * (double)p->gait->unit;
}

void amb_watch_for_ground(Planning *p) {
    Root *root = &p->gait->root;
    if (!p->planner->controller.in_charge) { /* it cannot look out for walls as it falls */
        root->speed.goal = root->strafe.goal = root->turn.goal = 0;
        p->halting = true;
        forget_forecast(p);
    }
    Motion feet = carried_motion(p);
    Vec place = amb_course_at(p, SHORTEST_ARRIVAL).place;
    float gap = amb_gap_below(p, (Vec){place.x, feet.value, place.z});
    if (__builtin_isnan(gap))
        return;
    if (gap < -LOOK_FROM) {
        if (!p->planner->controller.in_charge)
            unearth(p, -gap);
        return;
    }
    float time = fall_time(feet.rate, gap);
    bool tucked = amb_first_landing(p) < TUCK_TIME / 2;
    bool resting = tucked && (gap < ARRIVING_GAP || (absolute(feet.rate) < HOVERING &&
                                                     gap < p->planner->limits.drop / 2));
    if (!resting && !(feet.rate <= 0 && time < ARRIVING_TIME))
        return;
    amb_come_down(p, clamp(time, SHORTEST_ARRIVAL, ARRIVING_TIME), feet.value - gap, 0);
    /* A foot that was still being drawn up remembers the level that it left, however far off. */
    for (int limb = 0; limb < p->body->limb_count; limb++)
        if (is_walking(p, limb))
            p->planner->legs[limb].start_level = feet.value;
}

void amb_plan_carried_height(Planning *p) {
    Motion feet = carried_motion(p);
    float time = greater(CATCH_UP_TIME, CATCH_UP_TICKS * p->gait->tick.seconds);
    bool falling = !p->planner->controller.in_charge && feet.rate > -TERMINAL_SPEED;
    float gained = falling ? -GRAVITY * time : 0;
    Key key = {time, feet.value + (feet.rate + gained / 2) * time + p->stature, feet.rate + gained};
    amb_spline_through(&p->gait->height, &key, 1, 0);
}

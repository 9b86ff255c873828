/* A jump: the crouch, the flight under gravity, and the landing. */
#include "gait/plan/planning.h"

#define CROUCH_TIME 0.34f /* seconds from a stand to the take-off, for hips 1 m high */
#define LEAST_NOTICE 0.12f
#define AFTER_LANDING 0.08f     /* seconds that a foot must have been down to push */
#define STRIDING 0.9f           /* metres a second, above which it takes off in its stride */
#define CROUCH_DEPTH 0.3f       /* of its hip height, at most */
#define CROUCH_PER_SPEED 0.075f /* metres for each metre a second of take-off or landing */
#define SLACK_PER_HEIGHT                                                                           \
    0.07f /* metres of reach kept in hand, so that knees do not snap straight */
#define LEAST_SLACK 0.015f
#define TUCK_SHARE 0.8f     /* of the jump's height, for each lobe of the feet's swing */
#define HARD_LANDING 0.9f   /* metres a second */
#define RECOVERY_TIME 0.38f /* seconds */
#define STRIDING_DIP                                                                               \
    0.07f /* of its hip height, that it stays below standing if it lands on the move */
#define NEAREST_KEY 0.04f
#define JUMP_ACCELERATION 200.0f /* m/s^2: the keys of a jump are not to be softened */

enum {
    FLIGHT_PROBES = 16
};
#define LONGEST_FALL 3.0f /* metres below the take-off */

static float jump_slack(const Planning *p) {
    return LEAST_SLACK + SLACK_PER_HEIGHT * p->planner->jump;
}

static float take_off_speed(const Planning *p) {
    return square_root(2 * GRAVITY * p->planner->jump);
}

static float mean_level(const Planning *p) {
    float sum = 0;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        sum += is_walking(p, limb) ? p->gait->steps[limb].y[0] : 0;
    return sum / (float)p->walking_limbs;
}

static float fall_time(float speed, float drop) {
    return (speed + square_root(at_least(square(speed) + 2 * GRAVITY * drop, 0))) / GRAVITY;
}

/* Follows the feet's parabola down to the ground. 0 if it meets a wall, or nothing. */
static float flight_time(Planning *p, float take_off, float speed, float level) {
    float apex = speed / GRAVITY, spacing = fall_time(speed, LONGEST_FALL) / FLIGHT_PROBES;
    for (int i = 1; i <= FLIGHT_PROBES; i++) {
        float time = spacing * (float)i, feet = level + time * (speed - GRAVITY * time / 2);
        float highest = level + square(at_least(speed, 0)) / (2 * GRAVITY);
        Vec place = amb_course_at(p, take_off + time).place;
        float ground =
            amb_height_under(p, (Vec){place.x, highest + p->planner->limits.step_up, place.z});
        if (!(ground > feet + (time < apex ? p->planner->limits.step_up : 0)))
            continue;
        float landing = fall_time(speed, level - ground);
        place = amb_course_at(p, take_off + landing).place;
        float there =
            amb_height_under(p, (Vec){place.x, highest + p->planner->limits.step_up, place.z});
        bool lands =
            there < highest && absolute(there - ground) < p->planner->limits.drop + p->grade;
        return lands ? fall_time(speed, level - there) : 0;
    }
    return 0;
}

float amb_fall_time(Planning *p) {
    Motion now = spline_at(&p->gait->height, 0);
    float time = flight_time(p, 0, now.rate, now.value - amb_stature(p));
    return time == 0 ? 0 : at_least(time, LEAST_NOTICE);
}

static bool is_striding(Planning *p) {
    Course now = amb_course_at(p, 0);
    return effort_of(&now) > STRIDING * square_root(p->body->hip_height);
}

/* From a stand it waits for its feet and crouches. In its stride it goes from the next foot. */
static float take_off_time(Planning *p) {
    float time = CROUCH_TIME * square_root(p->body->hip_height);
    if (is_striding(p) && is_biped(p->body) && p->next_limb >= 0)
        return p->lifts[p->next_limb];
    if (is_striding(p))
        return LEAST_NOTICE;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        time = greater(time, is_walking(p, limb) ? landing_of(p, limb) + 2 * AFTER_LANDING : 0);
    return time;
}

static bool has_foot_down_by(const Planning *p, float time) {
    for (int limb = 0; limb < p->body->limb_count; limb++)
        if (is_walking(p, limb) && landing_of(p, limb) <= time)
            return true;
    return false;
}

void amb_prepare_jump(Planning *p) {
    Root *root = &p->gait->root, wanted = *root;
    float time = take_off_time(p);
    if (time < LEAST_NOTICE || !has_foot_down_by(p, time - AFTER_LANDING))
        return; /* until the next plan */

    /* Nothing steers it in the air, so it keeps the velocity that it is about to have. */
    Course soon = amb_course_at(p, AFTER_LANDING);
    bool still = p->halting && effort_of(&soon) < 0.1f;
    root->speed.goal = still ? 0 : soon.speed;
    root->strafe.goal = still ? 0 : soon.strafe;
    root->turn.goal = 0;
    p->forecast_count = 0;
    if (flight_time(p, time, take_off_speed(p), mean_level(p)) == 0) {
        *root = wanted;
        p->forecast_count = 0;
        p->planner->jump = 0;
        return;
    }
    p->planner->footing = CROUCHING;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        amb_set_lift(p, limb, is_walking(p, limb) ? time : NO_LIFT);
}

/* The highest that the legs which are down can push it to. */
static float take_off_height(Planning *p, float time) {
    Frame trunk = amb_trunk_at(p, time);
    float height = __builtin_inff();
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        if (!is_walking(p, limb) || landing_of(p, limb) > time)
            continue;
        const Limb *leg = &p->body->limbs[limb];
        Frame sole = frame_of(foothold_of(&p->gait->steps[limb]));
        float pitch = amb_push_allowed(p, limb, sole, amb_hip_at(p, limb, time));
        float reach = lesser(leg->max_reach - jump_slack(p), 1.1f * leg->stand_reach);
        height = lesser(height, amb_leg_ceiling(p, limb, trunk, pitch, reach));
    }
    return height;
}

static float depth_for(const Planning *p, float speed) {
    return lesser(CROUCH_PER_SPEED * speed, CROUCH_DEPTH * p->body->hip_height);
}

void amb_plan_crouch(Planning *p) {
    float time = p->lifts[p->next_limb], speed = take_off_speed(p), depth = depth_for(p, speed);
    Key keys[SPLINE_PIECES], take_off = {time, take_off_height(p, time), speed};
    int count = 0;
    if (amb_touchdown_key(p, &keys[0]) && keys[0].time < time - NEAREST_KEY)
        count++;
    /* A steady push from the bottom of the crouch takes twice its depth over the speed. */
    float bottom = time - 2 * depth / speed;
    if (!is_striding(p) && bottom > (count ? keys[0].time : 0) + NEAREST_KEY)
        keys[count++] = (Key){bottom, take_off.value - depth, 0};
    keys[count++] = take_off;
    amb_spline_through(&p->gait->height, keys, count, JUMP_ACCELERATION);
    amb_plan_push(p);
}

/* The foot that has been in the air longest, or else the first that is walking. */
static int leading_limb(const Planning *p) {
    int lead = -1;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        if (is_walking(p, limb) && (lead < 0 || (landing_of(p, limb) > landing_of(p, lead))))
            lead = limb;
    return lead;
}

void amb_come_down(Planning *p, float flight, float height) {
    Planner *planner = p->planner;
    int lead = leading_limb(p);
    bool running = planner->duty < 0.5f && is_biped(p->body);
    planner->footing = FLYING;
    amb_start_cycle(p, lead, flight + p->rhythm.stance * (running ? 1 : 0.45f));
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        float later =
            running ? (planner->legs[limb].ahead - planner->legs[lead].ahead) * p->rhythm.cycle : 0;
        if (is_walking(p, limb))
            amb_leap(p, limb, flight + later, height);
    }
    planner->last_limb = lead;
    planner->cycle = p->rhythm.cycle;
}

void amb_take_off(Planning *p) {
    Motion now = spline_at(&p->gait->height, 0);
    float sole =
        now.value - amb_stature(p) + jump_slack(p) / 2 + (is_striding(p) ? STRIDING_DIP / 2 : 0);
    float flight = flight_time(p, 0, now.rate, sole);
    if (flight == 0) /* the ground has changed since it looked */
        flight = fall_time(now.rate, 0);
    p->planner->news |= 1u << AMBLE_EVENT_JUMPED;
    amb_come_down(p, at_least(flight, LEAST_NOTICE), TUCK_SHARE * p->planner->jump);
}

bool amb_plan_landing(Planning *p) {
    Motion now = spline_at(&p->gait->height, 0);
    Key keys[SPLINE_PIECES], from = {0, now.value, now.rate};
    int count = 0;
    if (p->planner->footing == FLYING && amb_touchdown_key(p, &from))
        keys[count++] = from;
    else if (p->tick >= p->planner->absorbing_until || from.rate > -HARD_LANDING / 2)
        return false;

    float upright = mean_level(p) + amb_stature(p), speed = at_least(-from.rate, HARD_LANDING);
    float room = from.value - (upright - 1.3f * CROUCH_DEPTH * p->body->hip_height);
    float depth =
        clamp(room, speed * NEAREST_KEY / 2, greater(depth_for(p, speed), speed * NEAREST_KEY / 2));
    depth *= p->planner->duty < 0.5f ? 0.6f : 1;
    Key bottom = keys[count++] = (Key){from.time + 2 * depth / speed, from.value - depth, 0};
    p->planner->absorbing_until = amb_tick_at(p, bottom.time);

    float end = bottom.time + RECOVERY_TIME * square_root(p->body->hip_height);
    float height = p->next_limb < 0
                       ? amb_standing_height(p, end + SETTLE_TIME)
                       : greater(upright - STRIDING_DIP * p->body->hip_height, bottom.value);
    keys[count++] = (Key){end, height, 0};
    amb_spline_through(&p->gait->height, keys, count, JUMP_ACCELERATION);
    amb_plan_push(p);
    return true;
}

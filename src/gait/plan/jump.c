/* A jump, as far as the take-off: choosing it, and the crouch. */
#include "gait/plan/carriage.h"
#include "gait/plan/feet.h"
#include "gait/plan/footing.h"
#include "gait/plan/pace.h"

#define CROUCH_TIME 0.36f     /* seconds from a stand to the take-off, for hips 1 m high */
#define LEAST_PUSH_TIME 0.11f /* seconds that a foot must have to push for */
#define PUSH_PER_SPEED 0.022f /* and more, for each metre a second of take-off */
#define MOST_PUSH_SHARE 0.8f  /* of a stance, or no foot would ever be down for long enough */
#define STRIDING 0.9f         /* metres a second, above which it takes off in its stride */
#define MOST_LUNGE 3.6f       /* metres a second that a jump may aim to add, for a range of 1 m */
#define SIDE_LUNGE 0.5f       /* share of that, sideways */
#define MOST_LAG 0.55f        /* of its range, that it may leave a pushing foot behind by */
#define LAG_LEEWAY 0.03f      /* metres more than its stride would have */
#define DEEP_DIP 6.0f     /* a lone cubic to the take-off dips about its speed x time over this */
#define TUCK_SHARE 0.82f  /* of the jump's height, for each lobe of the feet's swing */
#define NEAREST_KEY 0.04f /* seconds between two keys of the crouch */

enum {
    LUNGES = 9 /* tried, from the whole command down to none of it */
};

static float take_off_speed(const Planning *p) {
    return square_root(2 * GRAVITY * p->planner->jump);
}

static float time_to_take_off(const Planning *p) {
    return time_until(p, p->planner->take_off_at);
}

/* How long it has to push for, on the feet that are down by then. */
static float push_time_until(const Planning *p, float time) {
    float landing = NO_LIFT;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        if (is_walking(p, limb) && p->lifts[limb] >= time)
            landing = lesser(landing, landing_of(p, limb));
    return time - at_least(landing, 0);
}

/* From a stand it waits for its feet and crouches. In its stride it goes when the first foot to
 * have had time to push would have lifted anyway. NO_LIFT if it must wait for a later plan. */
static float take_off_time(Planning *p, bool striding) {
    float push = LEAST_PUSH_TIME + PUSH_PER_SPEED * take_off_speed(p);
    float time = striding ? NO_LIFT : greater(CROUCH_TIME * hip_beat(p->body), push);
    push = lesser(push, MOST_PUSH_SHARE * p->rhythm.stance);
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        float lift = p->lifts[limb];
        if (!striding && is_walking(p, limb))
            time = greater(time, landing_of(p, limb) + push);
        else if (striding && lift < time && push_time_until(p, lift) >= push)
            time = lift;
    }
    return is_biped(p->body) && striding && time > p->lifts[p->next_limb] ? NO_LIFT : time;
}

static Throw throw_at(Planning *p, float time) {
    Course course = amb_course_at(p, time);
    Throw flight = {course.place, velocity_of(&course)};
    float ground =
        amb_height_under(p, add(course.place, (Vec){0, level_of_body(p) + LOOK_FROM, 0}));
    flight.from.y = absolute(ground - level_of_body(p)) < LOOK_FROM ? ground : level_of_body(p);
    flight.velocity.y = take_off_speed(p);
    return flight;
}

/* The command in gait units, or what is left of it to a body that is short of a leg. */
static amble_command wished_motion(const Planning *p) {
    const Root *root = &p->gait->root;
    if (is_lame(p))
        return (amble_command){root->speed.goal, 0, root->strafe.goal};
    amble_command command = p->planner->command, most = amb_command_limits(p->body, p->gait->unit);
    float beat = real_speed(p->body, p->gait->unit);
    return (amble_command){clamp(command.speed, -most.speed, most.speed) / beat, 0,
                           clamp(command.strafe, -most.strafe, most.strafe) / beat};
}

static float within(float wanted, float middle, float leeway) {
    return clamp(wanted, middle - leeway, middle + leeway);
}

/* Metres from its home of the furthest foot that is down until the take-off. */
static float furthest_lag(Planning *p, float time, bool stepping) {
    Course course = amb_course_at(p, time);
    float lag = 0;
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        if (!is_walking(p, limb) || landing_of(p, limb) > time ||
            (stepping && p->lifts[limb] < time))
            continue;
        Vec foot = foothold_of(&p->gait->steps[limb]).place;
        lag = greater(lag, distance_from_home(p, limb, foot, &course));
    }
    return lag;
}

/* It goes the way that it is told even if the ground had stopped it, since that may be what the
 * jump is for. It holds back as far as it must to stay over its feet and have a landing. */
static bool choose_lunge(Planning *p, float time, bool striding) {
    Root *root = &p->gait->root, walking = *root;
    amble_command wished = wished_motion(p);
    float most_lag =
        greater(furthest_lag(p, time, striding) + LAG_LEEWAY, MOST_LAG * p->body->range);
    root->turn.goal = 0;
    for (int i = 0; i < LUNGES; i++) {
        float share = 1 - (float)i / (LUNGES - 1), most = MOST_LUNGE * p->body->range;
        root->speed.goal = share * within(wished.speed, root->speed.value, most);
        root->strafe.goal = share * within(wished.strafe, root->strafe.value, SIDE_LUNGE * most);
        forget_forecast(p);
        Throw flight = throw_at(p, time);
        if (furthest_lag(p, time, striding) <= most_lag && amb_flight_time(p, &flight) > 0)
            return true;
    }
    *root = walking;
    forget_forecast(p);
    return false;
}

void amb_prepare_jump(Planning *p) {
    Planner *planner = p->planner;
    const Root *root = &p->gait->root;
    float turning = is_biped(p->body) ? 0 : absolute(root->turn.value) * p->body->radius;
    bool striding = p->next_limb >= 0 &&
                    root_effort(root) + turning > STRIDING * p->body->range * hip_beat(p->body);
    float time = take_off_time(p, striding);
    if (time == NO_LIFT || p->tick < planner->absorbing_until)
        return;
    if (!choose_lunge(p, time, striding)) {
        planner->jump = 0;
        return;
    }
    planner->footing = CROUCHING;
    planner->striding = striding;
    planner->take_off_at = amb_tick_at(p, time);
    amb_schedule_take_off(p);
}

void amb_schedule_take_off(Planning *p) {
    float time = time_to_take_off(p);
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        bool steps_first = p->planner->striding && !is_biped(p->body) && p->lifts[limb] < time;
        if (is_walking(p, limb) && !steps_first)
            amb_set_lift(p, limb, time);
    }
}

/* The highest that the legs which are down can push it to. */
static float take_off_height(Planning *p, float time) {
    Frame trunk = amb_trunk_at(p, time);
    float height = level_of_body(p) + p->stature + LOOK_FROM;
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        if (!is_walking(p, limb) || landing_of(p, limb) > time || p->lifts[limb] < time)
            continue;
        Frame sole = sole_of(p, limb);
        float pitch = amb_push_allowed(p, limb, sole, amb_hip_at(p, limb, time));
        float reach = amb_flight_reach(p, limb, take_off_speed(p));
        height = lesser(height, amb_leg_ceiling(p, limb, trunk, pitch, reach));
    }
    return height;
}

void amb_plan_crouch(Planning *p) {
    float time = time_to_take_off(p), speed = take_off_speed(p);
    float depth = amb_crouch_depth(p, speed), upright = throw_at(p, time).from.y + p->stature;
    Key keys[SPLINE_PIECES];
    Key take_off = {time, lesser(take_off_height(p, time), upright + depth / CROUCH_PER_STRETCH),
                    speed};
    int count = 0;
    if (amb_touchdown_key(p, &keys[0]) && keys[0].time < time - NEAREST_KEY)
        count++;
    /* A steady push from the bottom of the crouch takes twice its depth over the speed. */
    depth = lesser(depth, at_least(take_off.value - amb_deepest_crouch(p, upright), depth / 2));
    depth -=
        amb_excess_fold(p, time - 2 * depth / speed, take_off.value - depth, depth - LEAST_CROUCH);
    float bottom = time - 2 * depth / speed;
    float start = count ? keys[0].time : 0;
    bool crouches = !p->planner->striding || speed * (time - start) > DEEP_DIP * depth;
    if (crouches && bottom > start + NEAREST_KEY)
        keys[count++] = (Key){bottom, take_off.value - depth, 0};
    keys[count++] = take_off;
    amb_spline_through(&p->gait->height, keys, count, 0);
    amb_plan_push(p);
}

/* Nothing steers it in the air. */
static void coast(Spring *spring) {
    float velocity = absolute(spring->value) < STILL_SPEED ? 0 : spring->value;
    *spring = (Spring){spring->value, 0, velocity};
}

void amb_take_off(Planning *p) {
    Root *root = &p->gait->root;
    coast(&root->speed);
    coast(&root->strafe);
    p->halting = root->speed.goal == 0 && root->strafe.goal == 0;
    forget_forecast(p);
    Throw flight = throw_at(p, 0);
    float time = amb_flight_time(p, &flight);
    if (time == 0) /* the ground has changed since it looked */
        time = fall_time(flight.velocity.y, 0);
    p->planner->news |= 1u << AMBLE_EVENT_JUMPED;
    float level = height_in_fall((Motion){flight.from.y, flight.velocity.y}, time);
    /* The feet's swing is a straight line with a parabola's height on top. */
    amb_come_down(p, time, level, TUCK_SHARE * GRAVITY * square(time) / 8);
}

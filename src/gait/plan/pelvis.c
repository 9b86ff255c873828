/* A biped's height: as high as its planted legs allow, and low enough in time for each landing.
 *
 * A walk is keyed at mid-swing, at the landing and at the next lift-off, and then checked between.
 * A run is keyed at each end of its flight. */
#include "gait/plan/carriage.h"
#include "gait/plan/feet.h"

#define MOST_BOB 0.038f       /* metres that mid-stance may rise above the line of the landings */
#define FULL_BOB_CYCLE 1.05f  /* seconds; a quicker cycle has less of that */
#define MOST_BOUNCE 1.2f      /* of a style's bounce that adds to it; the legs allow no more */
#define SLOPE_FLATTENING 1.4f /* share of it lost for a gradient of 1 */
#define USUAL_DIP 0.05f       /* metres below standing, at a landing */
#define STRETCH_SHARE 0.65f   /* of the reach that a leg has to spare, that it may use */
#define UNSTRETCHED 0.006f    /* metres; a straight leg has less than this */
#define STYLE_BOB 0.025f      /* metres that a landing sinks, for each unit of a style's bounce */
#define LIMP_DIP 0.035f       /* metres lower over a sore leg */
#define LANDING_LEAD 0.22f    /* of a stride, that a foot lands ahead of its hip */
#define LANDING_SLACK 0.001f  /* metres shorter than standing that a leg lands */
#define LOADING_SLACK 0.01f   /* and has yielded by, when it takes the whole weight */
#define HEEL_DROP 0.25f       /* share of a raised heel's height that a landing does not count on */
#define FLAT_FOOT_SLACK 0.02f /* metres that a trailing leg keeps until its heel can rise */
#define PUSH_GAIN 0.04f       /* metres of height that a raised heel gives on a climb */
#define PUSH_AT_LANDING 0.49f /* share of the push-off that may be made by the other's landing */
#define TAKE_OFF_RISE 0.004f  /* metres higher that a runner leaves the ground than meets it */
#define TAKE_OFF_SLACK 0.017f /* metres shorter than standing that its legs are at both */
#define MOST_CLIMB 1          /* metres up or down, that one running step is believed to make */
#define SHARPEST_CORNER 2.8f  /* m/s^2, as a mean from one key to the next but one */
#define DEEPEST_ROUNDING 0.07f /* of the hips' height, that a key comes down to keep to that */
#define GENTLE_RISE 4.0f       /* m/s^2 upward at most, in a walk */
#define MID_STEP_RISE (GENTLE_RISE / 2) /* once the step has begun */
#define CHECK_AT 0.55f                  /* share of the way from one key to the next */
#define NEARLY_FLAT 0.55f               /* share of a roll, after the landing */
#define NEAREST_KEY 0.04f /* seconds between two keys, or the cubic between them would jerk */
#define HEIGHT_ACCELERATION 8.0f  /* m/s^2 at most, after a change of plan */
#define EASY_ACCELERATION 5.5f    /* the same for legs that stand bent */
#define URGENT_ACCELERATION 30.0f /* and in a run, a stagger or a hurried swing */
#define HURRIED_SWING 0.15f       /* seconds; as in a fast spin */

typedef struct {
    Key keys[SPLINE_PIECES];
    int count;
    /* The keys whose rates, and values if need be, are still to choose. */
    int first_free, last_free;
    Key beyond; /* the following mid-stance, which sets the last key's rate */
} Heights;

/* For a trailing leg, which may use this share of its push-off if it is about to lift. */
static float trailing_ceiling(Planning *p, int limb, Frame trunk, float share, float slack) {
    float reach = p->reaches[limb] - slack, flat = amb_leg_ceiling(p, limb, trunk, 0, reach);
    if (limb != p->next_limb || share == 0)
        return flat;
    Vec hip = add(placed(trunk, vec_from(p->body->limbs[limb].hip)), (Vec){0, flat, 0});
    float pitch = share * amb_push_allowed(p, limb, sole_of(p, limb), hip);
    return greater(flat, amb_leg_ceiling(p, limb, trunk, pitch, reach));
}

/* A leg that stands bent straightens sooner than let the pelvis dip more than a level walk does. */
static float stretched(const Planning *p, float ceiling) {
    float spare = p->body->limbs[0].max_reach - p->reaches[0];
    float usual = greater(p->gait->steps[0].y[0], p->gait->steps[1].y[0]) + p->stature - USUAL_DIP;
    return clamp(usual, ceiling, ceiling + STRETCH_SHARE * at_least(spare - UNSTRETCHED, 0));
}

/* So does one that bears the whole weight, unless it may need that reach at any moment. */
static float stretched_at_leisure(const Planning *p, float ceiling) {
    return is_urgent(p) ? ceiling : stretched(p, ceiling);
}

static float walking_share(Planning *p) {
    return smoothstep(p->rhythm.speed);
}

/* A quick step has no time to rise and fall, and on a slope the climb takes the place of that. */
static float bob_over(const Planning *p, int limb) {
    float room = at_most(square(p->rhythm.cycle / FULL_BOB_CYCLE), 1) *
                 at_least(1 - SLOPE_FLATTENING * p->grade, 0);
    float bob = MOST_BOB * room * at_most(p->planner->style.bounce, MOST_BOUNCE);
    return mix(bob, -LIMP_DIP, soreness_of(p, limb));
}

static Key key_at_landing(Planning *p, int limb) {
    float time = landing_of(p, limb);
    Frame trunk = amb_trunk_at(p, time);
    /* A foot that lands toe first will lower its ankle sooner than the pelvis can follow. */
    float sinking =
        HEEL_DROP * p->body->limbs[limb].sole.ball * at_least(p->gait->steps[limb].pitch[0], 0);
    float height = amb_rolling_ceiling(p, limb, trunk, time, LANDING_SLACK + sinking);
    float push = p->planner->legs[1 - limb].ball_hovers ? 0 : PUSH_AT_LANDING;
    if (is_walking(p, 1 - limb))
        height = lesser(height,
                        trailing_ceiling(p, 1 - limb, trunk, push, push > 0 ? 0 : FLAT_FOOT_SLACK));
    return (Key){time,
                 stretched(p, height) -
                     STYLE_BOB * at_least(p->planner->style.bounce - 1, 0) * walking_share(p),
                 0};
}

static Key key_at_mid_swing(Planning *p, int limb, Key landing) {
    float time = mid_swing_time(p);
    /* After a change of plan, part of the rise has been made already. */
    float rise_left = square(time * p->gait->steps[limb].per_swing / MID_SWING);
    float line = mix(p->gait->height.start, landing.value, time / landing.time);
    float ceiling =
        stretched_at_leisure(p, trailing_ceiling(p, 1 - limb, amb_trunk_at(p, time), 0, 0));
    return (Key){time, lesser(ceiling, line + bob_over(p, 1 - limb) * rise_left), 0};
}

/* The ground about where the next step will end. */
static float next_level(Planning *p, const Course *course, float level) {
    Vec foot = amb_home_of(p, p->next_limb, course).place;
    float found = amb_height_under(p, (Vec){foot.x, level + LOOK_FROM, foot.z});
    Foothold bearer = foothold_of(&p->gait->steps[1 - p->next_limb]);
    float on_its_slope = level + rise_along(&bearer, subtract(foot, bearer.place));
    float miss = lesser(absolute(found - level), absolute(found - on_its_slope));
    return miss < p->planner->limits.drop + p->grade ? found : level;
}

/* A guess at the pelvis over the foot that will carry it next, from the ground one step further. */
static Key key_beyond(Planning *p, Key landing) {
    int bearer = 1 - p->next_limb;
    float lift = p->lifts[p->next_limb], level = p->gait->steps[bearer].y[0];
    Course course = amb_course_at(p, lift + p->rhythm.swing + p->rhythm.cycle / 4);
    /* A leg leaning by half a step is shorter by the square of that over twice its length. */
    float dip =
        square(LANDING_LEAD * p->rhythm.cycle * effort_of(&course)) / (2 * p->reaches[bearer]);
    float next_landing =
        p->stature - dip + lesser(next_level(p, &course, level), level + PUSH_GAIN);
    float height = lesser(stretched_at_leisure(p, level + p->stature),
                          (landing.value + next_landing) / 2 + bob_over(p, bearer));
    return (Key){lift + MID_SWING * p->rhythm.swing, height, 0};
}

static Key key_at_lift(Planning *p, Key landing, Key beyond) {
    float time = p->lifts[p->next_limb];
    Frame trunk = amb_trunk_at(p, time);
    float share = (time - landing.time) / (beyond.time - landing.time);
    float height = mix(landing.value, beyond.value, (share + smoothstep(share)) / 2);
    height = lesser(height,
                    stretched_at_leisure(p, amb_rolling_ceiling(p, 1 - p->next_limb, trunk, time,
                                                                LOADING_SLACK * walking_share(p))));
    return (Key){time, lesser(height, stretched(p, trailing_ceiling(p, p->next_limb, trunk, 1, 0))),
                 0};
}

/* Leaves with the velocity that brings it down where the next foot lands. */
static Key key_at_take_off(Planning *p) {
    int limb = p->next_limb, other = 1 - limb;
    float time = p->lifts[limb], flight = p->rhythm.swing;
    float ceiling =
        stretched(p, trailing_ceiling(p, limb, amb_trunk_at(p, time), 1, TAKE_OFF_SLACK));
    float arrival = ceiling - TAKE_OFF_RISE;
    if (is_walking(p, other)) {
        float landing = landing_of(p, other);
        flight = at_least(landing - time, NEAREST_KEY);
        arrival = amb_rolling_ceiling(p, other, amb_trunk_at(p, landing), landing, TAKE_OFF_SLACK);
    }
    float climb =
        clamp(p->gait->steps[other].y[0] - p->gait->steps[limb].y[0], -MOST_CLIMB, MOST_CLIMB) *
        (float)is_walking(p, other);
    /* The flight makes its share of a climb. Uphill that lands it on a leg that is well bent. */
    float steady = climb / (flight + p->rhythm.stance), rise = steady * flight - TAKE_OFF_RISE;
    float height = lesser(ceiling, arrival - rise);
    return (Key){time, height, GRAVITY * flight / 2 + rise / flight};
}

static bool flight_follows(const Planning *p) {
    int other = 1 - p->next_limb;
    return p->next_limb >= 0 &&
           (!is_walking(p, other) || landing_of(p, other) > p->lifts[p->next_limb]);
}

/* The leg that comes down last, or the only one that is walking. */
static int last_to_land(const Planning *p) {
    return !is_walking(p, 0) || (is_walking(p, 1) && landing_of(p, 1) > landing_of(p, 0));
}

static void add_walking_keys(Planning *p, Heights *heights, Key before) {
    int limb = last_to_land(p);
    float end = p->next_limb < 0 ? NO_LIFT : p->lifts[p->next_limb];
    if (landing_of(p, limb) > before.time + NEAREST_KEY &&
        landing_of(p, limb) < end - NEAREST_KEY / 2) {
        before = key_at_landing(p, limb);
        if (heights->count == 0 && limb == p->planner->last_limb && mid_swing_time(p) > NEAREST_KEY)
            heights->keys[heights->count++] = key_at_mid_swing(p, limb, before);
        heights->keys[heights->count++] = before;
    }
    if (p->next_limb < 0) {
        heights->last_free = heights->count - 1;
        heights->keys[heights->count++] =
            (Key){p->rest, amb_standing_height(p, p->rest + SETTLE_TIME), 0};
        return;
    }
    heights->beyond = key_beyond(p, before);
    heights->last_free = heights->count;
    heights->keys[heights->count++] = key_at_lift(p, before, heights->beyond);
}

static Heights choose_keys(Planning *p) {
    Heights heights = {.last_free = -1};
    Key before = {0, p->gait->height.start, 0};
    if (amb_touchdown_key(p, &before)) {
        heights.keys[heights.count++] = before;
        heights.first_free = 1;
    }
    if (flight_follows(p))
        heights.keys[heights.count++] = key_at_take_off(p);
    else
        add_walking_keys(p, &heights, before);
    return heights;
}

/* Each free key takes the rate of the parabola through it and its neighbours. */
static void join_keys(Planning *p, Heights *heights) {
    for (int i = heights->first_free; i <= heights->last_free; i++) {
        Key *key = &heights->keys[i];
        Key before = i > 0 ? key[-1] : (Key){0, p->gait->height.start, 0};
        Key after = i + 1 < heights->count ? key[1] : heights->beyond;
        float time_in = key->time - before.time, time_out = after.time - key->time;
        key->rate = mix((key->value - before.value) / time_in,
                        (after.value - key->value) / time_out, time_in / (time_in + time_out));
    }
    bool urgent = heights->first_free > 0 || is_urgent(p) || p->rhythm.swing < HURRIED_SWING;
    /* Legs that stand bent can make up for a pelvis that sinks late. */
    bool bent = p->body->limbs[0].max_reach - p->reaches[0] > USUAL_DIP;
    float most = bent ? EASY_ACCELERATION : HEIGHT_ACCELERATION;
    amb_spline_through(&p->gait->height, heights->keys, heights->count,
                       urgent ? URGENT_ACCELERATION : most);
}

/* It must sink in time for a landing, but nothing obliges it to rise, least of all in mid-step. */
static void rise_gently(const Planning *p, Heights *heights) {
    bool walking = p->walking_limbs == 2 && p->rhythm.spring == 0 && !is_urgent(p);
    if (!walking || heights->first_free > 0 || heights->last_free < 0)
        return;
    Key *key = &heights->keys[0];
    Motion now = spline_at(&p->gait->height, 0);
    bool lifting = swing_left(&p->gait->steps[p->planner->last_limb], 0) > JUST_LIFTED;
    float acceleration = lifting ? GENTLE_RISE : MID_STEP_RISE;
    key->value =
        lesser(key->value, now.value + key->time * (now.rate + acceleration * key->time / 2));
}

/* A key that the legs hold low makes a corner in the path. It cannot be raised, so the one before
 * comes down to round the corner off. */
static void round_corners(const Planning *p, Heights *heights) {
    for (int i = heights->last_free; i > heights->first_free; i--) {
        Key *key = &heights->keys[i], after = i + 1 < heights->count ? key[1] : heights->beyond;
        float time_in = key->time - key[-1].time, time_out = after.time - key->time;
        float least_rate =
            (after.value - key->value) / time_out - SHARPEST_CORNER * (time_in + time_out) / 2;
        float lowest = key[-1].value - DEEPEST_ROUNDING * p->body->hip_height;
        key[-1].value = clamp(key->value - least_rate * time_in, lowest, key[-1].value);
    }
}

/* About the middle of a piece, unless a foot rolls flat before that: its ankle is lowest then. */
static float time_to_check(const Planning *p, float from, float to) {
    const Step *step = &p->gait->steps[last_to_land(p)];
    float middle = mix(from, to, CHECK_AT), flat = step->landing + NEARLY_FLAT / step->per_roll;
    return flat > from && flat < middle ? flat : middle;
}

/* Lowers the free keys on each side of a piece whose middle is too high. */
static void lower_where_needed(Planning *p, Heights *heights) {
    for (int i = heights->first_free; i < heights->count && i <= heights->last_free + 1; i++) {
        Key *key = &heights->keys[i];
        bool lower_start = i > heights->first_free, lower_end = i <= heights->last_free;
        float excess =
            lower_start || lower_end
                ? amb_excess_height(p, time_to_check(p, i > 0 ? key[-1].time : 0, key->time))
                : 0;
        if (excess == 0)
            continue;
        float drop = lower_start && lower_end ? excess : 2 * excess;
        if (lower_start)
            key[-1].value -= drop;
        if (lower_end)
            key->value -= drop;
        join_keys(p, heights);
    }
}

void amb_plan_height(Planning *p) {
    Heights heights = choose_keys(p);
    round_corners(p, &heights);
    rise_gently(p, &heights);
    join_keys(p, &heights);
    amb_plan_push(p);
    lower_where_needed(p, &heights);
    /* A sprinter's stance is too short for all the push-off that its take-off counted on. */
    float excess = flight_follows(p) ? amb_excess_height(p, p->lifts[p->next_limb]) : 0;
    if (excess > 0) {
        heights.keys[heights.count - 1].value -= excess + TAKE_OFF_SLACK;
        join_keys(p, &heights);
    }
}

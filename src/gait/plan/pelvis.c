/* The pelvis's height: as high as the planted legs allow, and low enough in time for each landing.
 *
 * It is keyed at mid-swing, at the landing and at the next lift-off, and then checked between. */
#include "gait/plan/planning.h"
#include "gait/plan/shaping.h"

#define MOST_BOB 0.05f        /* metres that mid-stance may rise above the line of the landings */
#define LANDING_SLACK 0.002f  /* metres shorter than standing that a leg lands */
#define LOADING_SLACK 0.004f  /* and has yielded by, when it takes the whole weight */
#define PUSH_GAIN 0.04f       /* metres of height that a raised heel gives on a climb */
#define PUSH_AT_LANDING 0.58f /* share of the push-off that may be made by the other's landing */
#define MOST_STRETCH 0.02f    /* metres that a bent leg may extend beyond standing, between keys */
#define KNEE_RESERVE 0.003f   /* metres of full reach that it leaves even then */
#define NEAREST_KEY 0.04f     /* seconds */
#define HEIGHT_ACCELERATION 8.0f /* m/s^2 */
#define LOOK_FROM 0.6f           /* metres above the foot */

typedef struct {
    Key keys[SPLINE_PIECES];
    int count;
    Key beyond; /* the following mid-stance, which sets the last key's rate */
} Heights;

/* The highest pelvis that keeps a leg within `reach`, with its foot rolled by `pitch`. */
static float leg_ceiling(const Planning *p, int limb, Frame pelvis, float pitch, float reach) {
    const Limb *leg = &p->body->limbs[limb];
    Vec ankle = rolled_ankle(&leg->sole, small_turn(pitch), 0);
    return headroom(placed(pelvis, vec_from(leg->hip)),
                    on_sole(sole_at(&p->gait->steps[limb], 0), ankle), reach);
}

/* For a leg that rolls as it already means to. */
static float rolling_ceiling(const Planning *p, int limb, Frame pelvis, float time, float slack) {
    return leg_ceiling(p, limb, pelvis, pitch_at(&p->gait->steps[limb], time),
                       p->body->limbs[limb].stand_reach - slack);
}

/* For a trailing leg, which may use this share of its push-off if it is about to lift. */
static float trailing_ceiling(const Planning *p, int limb, Frame pelvis, float share) {
    const Limb *leg = &p->body->limbs[limb];
    Frame sole = sole_at(&p->gait->steps[limb], 0);
    float flat = leg_ceiling(p, limb, pelvis, 0, leg->stand_reach);
    if (!p->lifting || limb != p->planner->next_limb)
        return flat;
    Vec hip = add(placed(pelvis, vec_from(leg->hip)), (Vec){0, flat, 0});
    float pitch = share * amb_push_allowed(sole, hip);
    return greater(flat, leg_ceiling(p, limb, pelvis, pitch, leg->stand_reach));
}

float amb_standing_height(Planning *p, float time) {
    Frame pelvis = amb_pelvis_at(p, time);
    float height = __builtin_inff();
    for (int limb = 0; limb < p->body->limb_count; limb++)
        height = lesser(height, leg_ceiling(p, limb, pelvis, 0, p->body->limbs[limb].stand_reach));
    return height;
}

static Key key_at_landing(Planning *p, int limb) {
    float time = p->gait->steps[limb].landing;
    Frame pelvis = amb_pelvis_at(p, time);
    float landing = rolling_ceiling(p, limb, pelvis, time, LANDING_SLACK);
    return (Key){
        time, lesser(landing, trailing_ceiling(p, other_limb(limb), pelvis, PUSH_AT_LANDING)), 0};
}

static Key key_at_mid_swing(Planning *p, int limb, Key landing) {
    float time = mid_swing_time(p);
    /* After a change of plan, part of the rise has been made already. */
    float rise_left = square(time * p->gait->steps[limb].per_swing / MID_SWING);
    float line = mix(p->gait->height.start, landing.value, time / landing.time);
    float ceiling = trailing_ceiling(p, other_limb(limb), amb_pelvis_at(p, time), 0);
    return (Key){time, lesser(ceiling, line + MOST_BOB * rise_left), 0};
}

/* A guess at the pelvis over the foot that will carry it next, from the ground one step further. */
static Key key_beyond(Planning *p, Key landing) {
    int bearer = other_limb(p->planner->next_limb);
    const Limb *leg = &p->body->limbs[bearer];
    float level = p->gait->steps[bearer].y[0];
    float stature = leg->sole.ankle_height + leg->stand_reach - leg->hip.y;

    Root root = amb_root_at(p, p->lift + p->rhythm.swing + p->rhythm.step / 2);
    Vec foot = amb_home_of(p, p->planner->next_limb, &root).place;
    amble_vec3 point = {foot.x, level + LOOK_FROM, foot.z};
    float next_level = level;
    amb_heights_under(p, &point, &next_level, 1);

    /* A leg leaning by half a step is shorter by the square of that over twice its length. */
    float dip = square(0.45f * p->rhythm.step * root_effort(&root)) / (2 * leg->stand_reach);
    float next_landing = stature - dip + lesser(next_level, level + PUSH_GAIN);
    float height = lesser(level + stature, (landing.value + next_landing) / 2 + MOST_BOB);
    return (Key){p->lift + MID_SWING * p->rhythm.swing, height, 0};
}

static Key key_at_lift(Planning *p, Key landing, Key beyond) {
    Frame pelvis = amb_pelvis_at(p, p->lift);
    int lifter = p->planner->next_limb;
    float share = (p->lift - landing.time) / (beyond.time - landing.time);
    float height = mix(landing.value, beyond.value, (share + smoothstep(share)) / 2);
    float load = LOADING_SLACK * smoothstep(root_effort(&p->gait->root));
    height = lesser(height, rolling_ceiling(p, other_limb(lifter), pelvis, p->lift, load));
    return (Key){p->lift, lesser(height, trailing_ceiling(p, lifter, pelvis, 1)), 0};
}

static Heights choose_keys(Planning *p) {
    Heights heights = {0};
    int limb = p->planner->last_limb;
    Key landing = {0, p->gait->height.start, 0};
    if (p->gait->steps[limb].landing > NEAREST_KEY) {
        landing = key_at_landing(p, limb);
        if (mid_swing_time(p) > NEAREST_KEY)
            heights.keys[heights.count++] = key_at_mid_swing(p, limb, landing);
        heights.keys[heights.count++] = landing;
    }
    if (p->lifting) {
        heights.beyond = key_beyond(p, landing);
        heights.keys[heights.count++] = key_at_lift(p, landing, heights.beyond);
    } else {
        float time = landing.time + SETTLE_TIME;
        heights.keys[heights.count++] = (Key){time, amb_standing_height(p, time + SETTLE_TIME), 0};
    }
    return heights;
}

/* Each key takes the rate of the parabola through it and its neighbours. */
static void join_keys(Planning *p, Heights *heights) {
    Key before = {0, p->gait->height.start, 0};
    for (int i = 0; i < heights->count - !p->lifting; i++) {
        Key *key = &heights->keys[i];
        Key after = i + 1 < heights->count ? key[1] : heights->beyond;
        float time_in = key->time - before.time, time_out = after.time - key->time;
        key->rate = mix((key->value - before.value) / time_in,
                        (after.value - key->value) / time_out, time_in / (time_in + time_out));
        before = *key;
    }
    amb_spline_through(&p->gait->height, heights->keys, heights->count, HEIGHT_ACCELERATION);
}

/* Metres by which the pelvis is higher than its planted legs allow. */
static float excess_at(Planning *p, float time) {
    Frame pelvis = amb_pelvis_at(p, time);
    float height = spline_at(&p->gait->height, time).value, excess = 0;
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        const Limb *leg = &p->body->limbs[limb];
        float stretch = lesser(leg->max_reach - KNEE_RESERVE - leg->stand_reach, MOST_STRETCH);
        if (time >= p->gait->steps[limb].landing)
            excess = greater(excess, height - rolling_ceiling(p, limb, pelvis, time, -stretch));
    }
    return excess;
}

/* Lowers the keys on each side of a piece whose middle is too high. The present and the final
 * standing height stay as they are. */
static void lower_where_needed(Planning *p, Heights *heights) {
    for (int i = 0; i < heights->count; i++) {
        Key *key = &heights->keys[i];
        float excess = excess_at(p, ((i > 0 ? key[-1].time : 0) + key->time) / 2);
        bool lower_start = i > 0, lower_end = p->lifting || i + 1 < heights->count;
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
    join_keys(p, &heights);
    amb_plan_push(p);
    lower_where_needed(p, &heights);
}

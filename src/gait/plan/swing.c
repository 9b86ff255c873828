/* A foot's way through the air: to its foothold, around the other leg and over the ground. */
#include "gait/plan/planning.h"
#include "gait/plan/shaping.h"

#define LANDING_TOE_UP 0.36f  /* radians, for a foot that lands well ahead of its hip */
#define LANDING_HEEL_UP 0.40f /* and for one that lands well behind it */
#define PITCH_FROM 0.04f      /* metres from the hip at which that pitch begins */
#define PITCH_SPAN 0.28f      /* and over which it grows */
#define ROLL_SHARE 0.36f      /* of a swing's time, from landing until the sole is flat */

#define EARLY_LIFT 0.03f /* heights of the lobes on level ground, in foot lengths */
#define LATE_LIFT 0.03f
#define IN_PLACE_LIFT 0.13f   /* added for a step too short for the push-off to bend the knee */
#define FULL_STEP 1.2f        /* metres of travel at which none of that is left */
#define EARLY_TRAVEL (-0.02f) /* lobes along the way, as shares of it: the foot gets there early   \
                               */
#define LATE_TRAVEL 0.062f
#define PITCH_HOLD (-0.5f) /* share of the push-off's pitch that lingers in mid-swing */
#define STEEPNESS 0.4f     /* least gradient at which a foot leaves the ground and meets it */
#define CLEARANCE 0.018f   /* metres over the ground in mid-swing */
#define PASSING_GAP 0.02f  /* and from the planted foot */
#define PASSING_ZONE 0.08f /* before and behind that foot, for the shins */
#define MOST_LOBE 1.0f     /* metres of lobe for each squared second of swing left */
#define MOST_SHIFT 6.0f    /* likewise for moving the foothold: an acceleration of 36 m/s^2 */
#define LAST_CHANGE 0.25f  /* share of a swing, at its end, in which the foothold is fixed */

enum {
    SAMPLES = 7,
    FOOT_POINTS = 5
};

/* Points under the foot, at even times over the rest of a swing. */
typedef struct {
    float left;      /* share of the swing that it covers */
    float most_lobe; /* metres; a higher one would jerk the foot */
    Vec points[SAMPLES][FOOT_POINTS];
} Sweep;

static float sample_share(int sample) {
    return (float)(sample + 1) / (SAMPLES + 1);
}

static void sweep_foot(const Step *step, const Sole *sole, Sweep *sweep) {
    for (int i = 0; i < SAMPLES; i++) {
        FootTarget foot = foot_at(step, sole, step->landing * (1 - sample_share(i)));
        Vec ball = {0, sole->ball_height - sole->ankle_height, sole->ball};
        Frame toe = {foot.toe, placed(foot.ankle, ball)};
        float toe_length = sole->tip - sole->ball;
        Vec *points = sweep->points[i];
        points[0] = placed(foot.ankle, (Vec){sole->left, -sole->ankle_height, sole->heel});
        points[1] = placed(foot.ankle, (Vec){sole->right, -sole->ankle_height, sole->heel});
        points[2] = placed(toe, (Vec){sole->left, -sole->ball_height, toe_length});
        points[3] = placed(toe, (Vec){sole->right, -sole->ball_height, toe_length});
        points[4] = placed(foot.ankle, (Vec){0, -sole->ankle_height, sole->ball / 2});
    }
}

/* How far outward a foot must move to pass the planted one; 0 if it is not alongside. */
static float crowding(const Vec *points, const Limb *planted, Frame sole) {
    float inner = planted->side > 0 ? -planted->sole.right : planted->sole.left;
    float nearest = 1, front = -1, back = 1;
    for (int i = 0; i < FOOT_POINTS; i++) {
        Vec point = unrotated(sole.basis, subtract(points[i], sole.origin));
        nearest = lesser(nearest, -planted->side * point.x);
        front = greater(front, point.z);
        back = lesser(back, point.z);
    }
    bool alongside =
        front > planted->sole.heel - PASSING_ZONE && back < planted->sole.tip + PASSING_ZONE;
    return alongside ? inner + PASSING_GAP - nearest : 0;
}

static void bow_outward(const Planning *p, int limb, Sweep *sweep) {
    const Limb *planted = &p->body->limbs[other_limb(limb)];
    Frame sole = sole_at(&p->gait->steps[other_limb(limb)], 0);
    float bow = 0;
    /* The first and last samples are beside the footholds, which already keep their distance. */
    for (int i = 1; i < SAMPLES - 1; i++)
        bow = greater(bow, crowding(sweep->points[i], planted, sole) /
                               amb_lobe_at(LOBE_MIDDLE, sample_share(i)));
    if (bow == 0)
        return;

    Vec shift = scaled(sole.basis.x, -planted->side * lesser(bow, sweep->most_lobe));
    shift.y = 0;
    amb_add_lobe(p->gait->steps[limb].x, sweep->left, LOBE_MIDDLE, shift.x);
    amb_add_lobe(p->gait->steps[limb].z, sweep->left, LOBE_MIDDLE, shift.z);
    for (int i = 0; i < SAMPLES; i++)
        for (int j = 0; j < FOOT_POINTS; j++)
            sweep->points[i][j] =
                add_scaled(sweep->points[i][j], shift, amb_lobe_at(LOBE_MIDDLE, sample_share(i)));
}

/* Raises an early and a late lobe, by the least that lifts each sample clear. */
static void clear_ground(const Planning *p, Step *step, const Sweep *sweep) {
    amble_vec3 points[SAMPLES * FOOT_POINTS];
    float heights[SAMPLES * FOOT_POINTS];
    for (int i = 0; i < SAMPLES * FOOT_POINTS; i++)
        points[i] =
            vec3_from(add(sweep->points[i / FOOT_POINTS][i % FOOT_POINTS], (Vec){0, 0.5f, 0}));
    amb_heights_under(p, points, heights, SAMPLES * FOOT_POINTS);

    float early = 0, late = 0;
    for (int i = 0; i < SAMPLES; i++) {
        float depth = -1; /* a hole gives NaN, which `greater` passes over */
        for (int j = 0; j < FOOT_POINTS; j++)
            depth = greater(heights[i * FOOT_POINTS + j] - sweep->points[i][j].y, depth);
        float x = 1 - sample_share(i), w = x * sweep->left;
        float of_early = amb_lobe_at(LOBE_EARLY, x), of_late = amb_lobe_at(LOBE_LATE, x);
        float lack = depth + CLEARANCE * 4 * w * (1 - w) - early * of_early - late * of_late;
        float share = at_least(lack, 0) / (square(of_early) + square(of_late));
        early += share * of_early;
        late += share * of_late;
    }
    amb_add_lobe(step->y, sweep->left, LOBE_EARLY, lesser(early, sweep->most_lobe));
    amb_add_lobe(step->y, sweep->left, LOBE_LATE, lesser(late, sweep->most_lobe));
}

/* Heel first when stepping forward, toe first when stepping back, and flat on the spot. */
static float landing_pitch(Planning *p, int limb, const Foothold *foothold) {
    Root root = amb_root_at(p, p->gait->steps[limb].landing);
    Foothold home = amb_home_of(p, limb, &root);
    Vec forward = forward_of(turn_of(foothold->yaw));
    float ahead = dot(subtract(foothold->place, home.place), forward);
    /* A slope ahead has already raised the toe. */
    float rise = at_least(foothold->slope_x * forward.x + foothold->slope_z * forward.z, 0);
    float toe_up = LANDING_TOE_UP * smoothstep((ahead - PITCH_FROM) / PITCH_SPAN) - 0.7f * rise;
    return LANDING_HEEL_UP * smoothstep((-ahead - PITCH_FROM) / PITCH_SPAN) - at_least(toe_up, 0);
}

static void head_for(Planning *p, int limb, const Foothold *foothold, float left) {
    Step *step = &p->gait->steps[limb];
    amb_arrive_at(step->x, left, foothold->place.x);
    amb_arrive_at(step->y, left, foothold->place.y);
    amb_arrive_at(step->z, left, foothold->place.z);
    amb_arrive_at(step->yaw, left, foothold->yaw);
    amb_arrive_at(step->slope_x, left, foothold->slope_x);
    amb_arrive_at(step->slope_z, left, foothold->slope_z);
    amb_arrive_at(step->pitch, left, landing_pitch(p, limb, foothold));
}

/* A foot that skims its foothold looks as if it slid. At either end of a swing it is at rest, so
 * it moves along its acceleration, which that end's lobe alone changes. */
static void steepen(Step *step, const Foothold *foothold, Lobe lobe, float left) {
    float w = lobe == LOBE_EARLY ? 1 : 0;
    Vec way = {amb_arrival_bend(step->x, w), amb_arrival_bend(step->y, w),
               amb_arrival_bend(step->z, w)};
    float rise = way.y - foothold->slope_x * way.x - foothold->slope_z * way.z;
    float lack = STEEPNESS * length((Vec){way.x, 0, way.z}) - rise;
    amb_add_lobe(step->y, left, lobe, at_least(lack, 0) * square(left) / LOBE_END_BEND);
}

static void avoid_obstacles(Planning *p, int limb, float left) {
    Step *step = &p->gait->steps[limb];
    Foothold to = foothold_of(step);
    steepen(step, &to, LOBE_LATE, left);
    Sweep sweep;
    sweep.left = left;
    sweep.most_lobe = MOST_LOBE * square(step->landing);
    sweep_foot(step, &p->body->limbs[limb].sole, &sweep);
    bow_outward(p, limb, &sweep);
    clear_ground(p, step, &sweep);
}

void amb_plant(Step *step, const Foothold *foothold) {
    *step = (Step){.landing = -SETTLE_TIME - 1,
                   .per_swing = 1,
                   .per_roll = 1,
                   .x = {foothold->place.x},
                   .y = {foothold->place.y},
                   .z = {foothold->place.z},
                   .yaw = {foothold->yaw},
                   .slope_x = {foothold->slope_x},
                   .slope_z = {foothold->slope_z}};
}

/* The push-off carries on into the swing: w^2 (1 - w) leaves at a unit rate and comes to nothing.
 */
static void leave_ground(Step *step, float swing) {
    Foothold from = foothold_of(step);
    Motion push = spline_at(&step->push, 0);
    amb_plant(step, &from);
    step->landing = swing;
    step->per_swing = 1 / swing;
    step->per_roll = 1 / (ROLL_SHARE * swing);
    step->pitch[0] = push.value;
    step->pitch[1] = push.rate * swing;
    step->pitch[2] = -push.rate * swing;
}

static void add_lobe(Step *step, float left, Lobe lobe, Vec size) {
    amb_add_lobe(step->x, left, lobe, size.x);
    amb_add_lobe(step->y, left, lobe, size.y);
    amb_add_lobe(step->z, left, lobe, size.z);
}

/* The shape of a swing over level ground. */
static void shape_swing(Step *step, const Sole *sole, Vec travel, float push) {
    float foot = sole->tip - sole->heel;
    float in_place = 1 - smoothstep(length(travel) / FULL_STEP);
    add_lobe(step, 1, LOBE_EARLY, add_scaled((Vec){0, foot * EARLY_LIFT, 0}, travel, EARLY_TRAVEL));
    add_lobe(step, 1, LOBE_LATE, add_scaled((Vec){0, foot * LATE_LIFT, 0}, travel, LATE_TRAVEL));
    amb_add_lobe(step->y, 1, LOBE_MIDDLE, foot * IN_PLACE_LIFT * in_place);
    amb_add_lobe(step->pitch, 1, LOBE_MIDDLE, PITCH_HOLD * push);
}

void amb_lift(Planning *p, int limb) {
    Step *step = &p->gait->steps[limb];
    float push = step->push.start;
    leave_ground(step, p->rhythm.swing);
    Foothold from = foothold_of(step), to;
    if (!amb_choose_foothold(p, limb, __builtin_inff(), &to))
        to = from;
    head_for(p, limb, &to, 1);
    shape_swing(step, &p->body->limbs[limb].sole, subtract(to.place, from.place), push);
    steepen(step, &from, LOBE_EARLY, 1);
    avoid_obstacles(p, limb, 1);
}

void amb_resteer(Planning *p, int limb) {
    const Step *step = &p->gait->steps[limb];
    float left = swing_left(step, 0);
    Foothold to;
    if (left < LAST_CHANGE ||
        !amb_choose_foothold(p, limb, MOST_SHIFT * square(step->landing), &to))
        return;
    head_for(p, limb, &to, left);
    avoid_obstacles(p, limb, left);
}

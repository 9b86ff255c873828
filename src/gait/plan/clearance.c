/* Bending a swing around the opposite leg and over the ground. */
#include "gait/plan/planning.h"

#define STEEPNESS 0.4f         /* least gradient at which a foot leaves the ground and meets it */
#define CLEARANCE 0.018f       /* metres over the ground in mid-swing */
#define ROUGH_CLEARANCE 0.035f /* over broken ground, whose peaks may lie between the samples */
#define EDGE_CLEARANCE 0.012f  /* more over the edge of a step */
#define EDGE_RISE 0.04f        /* metres between two samples, beyond a slope's, that mark an edge */
#define PASSING_GAP 0.02f      /* metres from the opposite foot */
#define PASSING_ZONE 0.08f     /* before and behind that foot, for the shins */
#define BOW_FROM 0.4f          /* of its full size, from which a bow is asked to clear that foot */
#define CLOSE_BOW_FROM 0.2f    /* where a search may have put one foot in front of the other */
#define MOST_LOBE 1.6f         /* metres of lobe for each squared second of swing left */
#define STUB 0.025f            /* metres too low, next to a foothold, that no smooth ground gives */
#define PROBE_HEIGHT 0.5f      /* above each point */

enum {
    SAMPLES = 7,
    CLOSE_SAMPLES = 15,
    POINTS = 5,
    CLOSE_POINTS = 9
};

/* Points under the foot, at even times over the rest of a swing. */
typedef struct {
    int samples, points;
    float left;      /* share of the swing that it covers */
    float most_lobe; /* metres; a higher one would jerk the foot */
    Vec at[CLOSE_SAMPLES * CLOSE_POINTS];
} Sweep;

/* What is left of the sweep at a sample, from 1 to 0. */
static float share_left(const Sweep *sweep, int sample) {
    return 1 - (float)(sample + 1) / (float)(sweep->samples + 1);
}

static void outline_foot(const FootTarget *foot, const Sole *sole, Vec *points, int count) {
    Vec heel = placed(foot->ankle, (Vec){0, -sole->ankle_height, sole->heel});
    Vec ball = placed(foot->ankle, (Vec){0, -sole->ankle_height, sole->ball});
    Vec hinge = add_scaled(ball, foot->ankle.basis.y, sole->ball_height);
    Vec tip =
        placed((Frame){foot->toe, hinge}, (Vec){0, -sole->ball_height, sole->tip - sole->ball});
    Vec middle = scaled(add(heel, ball), 0.5f);
    const Vec rows[] = {heel, tip, ball, middle};
    for (int i = 0; i < count - 1; i++)
        points[i] = add_scaled(rows[i / 2], foot->sole.x, i % 2 ? sole->right : sole->left);
    points[count - 1] = scaled(add(middle, ball), 0.5f);
}

static void sweep_foot(const Step *step, const Sole *sole, Sweep *sweep) {
    for (int i = 0; i < sweep->samples; i++) {
        float time = step->landing * (1 - share_left(sweep, i));
        FootTarget foot = foot_on(frame_of(foothold_at(step, time)), step, sole, time);
        outline_foot(&foot, sole, &sweep->at[i * sweep->points], sweep->points);
    }
}

/* How far outward a foot must move to pass the opposite one; 0 if it is not alongside. */
static float crowding(const Vec *points, const Limb *other, Frame sole) {
    float inner = other->side > 0 ? -other->sole.right : other->sole.left;
    float nearest = 1, front = -1, back = 1;
    for (int i = 0; i < 4; i++) {
        Vec from_sole = subtract(points[i], sole.origin);
        float along = dot(from_sole, sole.basis.z);
        nearest = lesser(nearest, -other->side * dot(from_sole, sole.basis.x));
        front = greater(front, along);
        back = lesser(back, along);
    }
    bool alongside =
        front > other->sole.heel - PASSING_ZONE && back < other->sole.tip + PASSING_ZONE;
    return alongside ? inner + PASSING_GAP - nearest : 0;
}

static void bow_outward(const Planning *p, int limb, Sweep *sweep) {
    int opposite = p->body->limbs[limb].opposite;
    Step *step = &p->gait->steps[limb];
    float across = travel_left(step, 0);
    if (opposite < 0 || p->body->limbs[limb].splay != 0 || !is_walking(p, opposite) || across == 0)
        return;
    const Limb *other = &p->body->limbs[opposite];
    Foothold beside = foothold_of(&p->gait->steps[opposite]);
    Frame sole = {turned_y(identity_basis(), turn_of(beside.yaw)), beside.place};

    float lobes[CLOSE_SAMPLES] = {0}, bow = 0;
    for (int i = 0; i < sweep->samples; i++) {
        float time = step->landing * (1 - share_left(sweep, i));
        lobes[i] = amb_lobe_at(LOBE_MIDDLE, travel_left(step, time) / across);
        /* Near its ends it is beside the footholds, which already keep their distance. */
        if (lobes[i] > (sweep->samples == CLOSE_SAMPLES ? CLOSE_BOW_FROM : BOW_FROM))
            bow = greater(bow, crowding(&sweep->at[i * sweep->points], other, sole) / lobes[i]);
    }
    if (bow == 0)
        return;
    Vec shift = scaled(sole.basis.x, -other->side * lesser(bow, 4 * sweep->most_lobe));
    amb_add_lobe(step->x, across, LOBE_MIDDLE, shift.x);
    amb_add_lobe(step->z, across, LOBE_MIDDLE, shift.z);
    for (int i = 0; i < sweep->samples * sweep->points; i++)
        sweep->at[i] = add_scaled(sweep->at[i], shift, lobes[i / sweep->points]);
}

/* An edge between two samples could be anywhere between them, so both must clear its top. */
static float depth_at_edge(const Sweep *sweep, const float *heights, int index, int neighbour) {
    if (neighbour < 0 || neighbour >= sweep->samples * sweep->points)
        return -1;
    float run = level_length(subtract(sweep->at[neighbour], sweep->at[index]));
    bool is_edge = heights[neighbour] > heights[index] + EDGE_RISE + 0.7f * run ||
                   __builtin_isnan(heights[index]);
    return is_edge ? heights[neighbour] + EDGE_CLEARANCE - sweep->at[index].y : -1;
}

/* Metres by which each sample is too low. A hole gives NaN, which `greater` passes over. */
static void measure_lack(const Planning *p, const Sweep *sweep, float *lack) {
    amble_vec3 points[CLOSE_SAMPLES * CLOSE_POINTS];
    float heights[CLOSE_SAMPLES * CLOSE_POINTS];
    int count = sweep->samples * sweep->points;
    for (int i = 0; i < count; i++)
        points[i] = vec3_from(add(sweep->at[i], (Vec){0, PROBE_HEIGHT, 0}));
    amb_heights_under(p, points, heights, count);

    for (int sample = 0; sample < sweep->samples; sample++) {
        float depth = -1, w = share_left(sweep, sample) * sweep->left;
        for (int i = sample * sweep->points; i < (sample + 1) * sweep->points; i++) {
            depth = greater(heights[i] - sweep->at[i].y, depth);
            if (sweep->samples == CLOSE_SAMPLES) {
                depth = greater(depth_at_edge(sweep, heights, i, i - sweep->points), depth);
                depth = greater(depth_at_edge(sweep, heights, i, i + sweep->points), depth);
            }
        }
        lack[sample] = depth + (sweep->samples == CLOSE_SAMPLES ? ROUGH_CLEARANCE : CLEARANCE) * 4 *
                                   w * (1 - w);
    }
}

/* The least height of one lobe that clears the samples which it dominates, given the other's. */
static float lobe_needed(const Sweep *sweep, const float *lack, Lobe lobe, float other_height) {
    float height = 0;
    for (int i = 0; i < sweep->samples; i++) {
        float own = amb_lobe_at(lobe, share_left(sweep, i));
        float other =
            amb_lobe_at(lobe == LOBE_EARLY ? LOBE_LATE : LOBE_EARLY, share_left(sweep, i));
        if (own >= other)
            height = greater(height, (lack[i] - other * other_height) / own);
    }
    return height;
}

/* Raises an early and a late lobe, which share the work in the middle. */
static void clear_ground(Step *step, const Sweep *sweep, const float *lack) {
    float middle = at_least(lack[sweep->samples / 2], 0) / (2 * amb_lobe_at(LOBE_LATE, 0.5f));
    float early = lobe_needed(sweep, lack, LOBE_EARLY, middle);
    float late = lobe_needed(sweep, lack, LOBE_LATE, early);
    early = lobe_needed(sweep, lack, LOBE_EARLY, late);
    amb_add_lobe(step->y, sweep->left, LOBE_EARLY, lesser(early, sweep->most_lobe));
    amb_add_lobe(step->y, sweep->left, LOBE_LATE, lesser(late, sweep->most_lobe));
}

/* A foot that skims its foothold looks as if it slid. At either end of a swing it is at rest, so it
 * moves along its acceleration, which that end's lobe alone changes. */
static void steepen(Step *step, const Foothold *foothold, Lobe lobe, float left) {
    float w = lobe == LOBE_EARLY ? 1 : 0;
    Vec way = {amb_arrival_bend(step->x, w), amb_arrival_bend(step->y, w),
               amb_arrival_bend(step->z, w)};
    if (step->arrival < step->landing)
        way.x = way.z = 0;
    float lack = STEEPNESS * level_length(way) - (way.y - rise_along(foothold, way));
    amb_add_lobe(step->y, left, lobe, at_least(lack, 0) * square(left) / LOBE_END_BEND);
}

bool amb_clear_swing(Planning *p, int limb, bool closely) {
    Step *step = &p->gait->steps[limb];
    Foothold to = foothold_of(step);
    Sweep sweep;
    sweep.samples = closely ? CLOSE_SAMPLES : SAMPLES;
    sweep.points = closely ? CLOSE_POINTS : POINTS;
    sweep.left = swing_left(step, 0);
    sweep.most_lobe = MOST_LOBE * square(step->landing) * (closely || is_urgent(p) ? 4.0f : 1.0f);
    if (sweep.left > 0.999f)
        steepen(step, &p->planner->legs[limb].start.foothold, LOBE_EARLY, 1);
    steepen(step, &to, LOBE_LATE, sweep.left);
    sweep_foot(step, &p->body->limbs[limb].sole, &sweep);
    bow_outward(p, limb, &sweep);
    float lack[CLOSE_SAMPLES] = {0};
    measure_lack(p, &sweep, lack);
    clear_ground(step, &sweep, lack);
    return greater(lack[0], lack[sweep.samples - 1]) < STUB;
}

/* A swing is sampled by the tick's own functions, with a different time in each lane. */
#define AMB_LANES 4

#include "gait/plan/sweep.h"

#include "gait/plan/shaping.h"
#include "gait/tick/foot.h"

#define CLEARANCE 0.018f       /* metres over the ground in mid-swing */
#define ROUGH_CLEARANCE 0.035f /* over broken ground, whose peaks may lie between the samples */
#define EDGE_CLEARANCE 0.012f  /* more over the edge of a step */
#define EDGE_RISE 0.04f        /* metres between two samples, beyond a slope's, that mark an edge */
#define PASSING_GAP 0.02f      /* metres from the opposite foot */
#define PASSING_ZONE 0.08f     /* before and behind that foot, for the shins */
#define BOW_FROM 0.4f          /* of its full size, from which a bow is asked to clear that foot */
#define CLOSE_BOW_FROM 0.2f    /* where a search may have put one foot in front of the other */
#define EDGE_SLOPE 0.7f        /* rise over run of the steepest slope that is no edge */
#define PROBE_HEIGHT 0.5f      /* metres above each point, from which the ground is looked for */
#define WELL_CLEAR 1 /* metres: more than any margin, so as good as no ground or no foot */

static float greatest(lane four) {
    lane pairs = greater(four, __builtin_shufflevector(four, four, 2, 3, 0, 1));
    return greater(pairs, __builtin_shufflevector(pairs, pairs, 1, 0, 3, 2))[0];
}

/* What is left of the sweep at four samples, from 1 to 0. */
static lane share_left(const Sweep *sweep, int first) {
    return 1 - ((lane){1, 2, 3, 4} + (float)first) * (1 / (float)(sweep->samples + 1));
}

static void outline_foot(const FootTarget *foot, const Sole *sole, int first, Sweep *sweep) {
    Vec under = add_scaled(foot->ankle.origin, foot->ankle.basis.y, splat(-sole->ankle_height));
    Vec heel = add_scaled(under, foot->ankle.basis.z, splat(sole->heel));
    Vec ball = add_scaled(under, foot->ankle.basis.z, splat(sole->ball));
    Vec hinge = add_scaled(ball, foot->ankle.basis.y, splat(sole->ball_height));
    Vec tip = on_sole((Frame){foot->toe, hinge},
                      vec_from((amble_vec3){0, -sole->ball_height, sole->tip - sole->ball}));
    Vec middle = scaled(add(heel, ball), splat(0.5f));
    const Vec rows[] = {heel, tip, ball, middle};
    for (int i = 0; i < sweep->points; i++) {
        Vec point = i == sweep->points - 1 ? scaled(add(middle, ball), splat(0.5f))
                                           : add_scaled(rows[i / 2], foot->sole.x,
                                                        splat(i % 2 ? sole->right : sole->left));
        int at = row_of(sweep, i) + first;
        store_lanes(&sweep->eyes.x[at], point.x);
        store_lanes(&sweep->eyes.y[at], point.y + PROBE_HEIGHT);
        store_lanes(&sweep->eyes.z[at], point.z);
        store_lanes(&sweep->y[at], point.y);
    }
}

void amb_sweep_foot(const float *fields, const Sole *sole, Sweep *sweep) {
    Step step;
    for (size_t i = 0; i < sizeof step / sizeof(lane); i++)
        ((lane *)&step)[i] = splat(fields[i]);
    sweep->eyes.count = row_of(sweep, sweep->points);
    for (int first = 0; first < sweep->samples; first += AMB_LANES) {
        lane time = step.landing * (1 - share_left(sweep, first));
        FootTarget foot = foot_on(frame_of(foothold_at(&step, time)), &step, sole, time);
        outline_foot(&foot, sole, first, sweep);
        store_lanes(&sweep->travel_left[first], travel_left(&step, time));
    }
}

/* How far outward a foot must move to pass the opposite one; 0 if it is not alongside. */
static lane crowding(const Sweep *sweep, int first, const Passing *passing) {
    const Limb *other = passing->other;
    float inner = other->side > 0 ? -other->sole.right : other->sole.left;
    lane nearest = splat(WELL_CLEAR), front = splat(-WELL_CLEAR), back = splat(WELL_CLEAR);
    for (int corner = 0; corner < 4; corner++) {
        int at = row_of(sweep, corner) + first;
        lane x = load_lanes(&sweep->eyes.x[at]) - passing->place.x;
        lane z = load_lanes(&sweep->eyes.z[at]) - passing->place.z;
        lane along = x * passing->forward.x + z * passing->forward.z;
        nearest = lesser(nearest, other->side * (z * passing->forward.x - x * passing->forward.z));
        front = greater(front, along);
        back = lesser(back, along);
    }
    lane_mask alongside =
        (front > other->sole.heel - PASSING_ZONE) & (back < other->sole.tip + PASSING_ZONE);
    return pick(alongside, inner + PASSING_GAP - nearest, splat(0));
}

static lane bow_at(const Sweep *sweep, int first, const Passing *passing) {
    return lobe_at(LOBE_MIDDLE, load_lanes(&sweep->travel_left[first]) / passing->travel_left);
}

float amb_bow_needed(const Sweep *sweep, const Passing *passing) {
    /* Near its ends it is beside the footholds, which already keep their distance. */
    float least = sweep->samples == CLOSE_SAMPLES ? CLOSE_BOW_FROM : BOW_FROM;
    lane bow = splat(0);
    for (int first = 0; first < sweep->samples; first += AMB_LANES) {
        lane lobe = bow_at(sweep, first, passing);
        bow = pick(lobe > least, greater(bow, crowding(sweep, first, passing) / lobe), bow);
    }
    return greatest(bow);
}

void amb_bow_sweep(Sweep *sweep, const Passing *passing, amble_vec3 lobe) {
    for (int first = 0; first < sweep->samples; first += AMB_LANES) {
        lane share = bow_at(sweep, first, passing);
        for (int i = 0; i < sweep->points; i++) {
            int at = row_of(sweep, i) + first;
            store_lanes(&sweep->eyes.x[at], load_lanes(&sweep->eyes.x[at]) + lobe.x * share);
            store_lanes(&sweep->eyes.z[at], load_lanes(&sweep->eyes.z[at]) + lobe.z * share);
        }
    }
}

/* A point's values at the samples just before or after four. The ends are their own neighbours. */
AMB_INLINE lane beside(const float *values, int first, int step) {
    lane own = load_lanes(values + first);
    if (step < 0 && first == 0)
        return __builtin_shufflevector(own, own, 0, 0, 1, 2);
    if (step > 0 && first + AMB_LANES > CLOSE_SAMPLES)
        return __builtin_shufflevector(own, own, 1, 2, 2, 3);
    return load_lanes(values + first + step);
}

/* An edge between two samples could be anywhere between them, so both must clear its top. */
AMB_INLINE lane depth_at_edge(const Sweep *sweep, int point, int first, int step) {
    int row = row_of(sweep, point);
    const float *x = sweep->eyes.x + row, *z = sweep->eyes.z + row, *ground = sweep->ground + row;
    lane own = load_lanes(ground + first), top = beside(ground, first, step);
    lane run = square_root(square(beside(x, first, step) - load_lanes(x + first)) +
                           square(beside(z, first, step) - load_lanes(z + first)));
    lane_mask is_smooth = top <= own + EDGE_RISE + EDGE_SLOPE * run; /* not beside a hole, either */
    return pick(is_smooth, splat(-WELL_CLEAR),
                top + EDGE_CLEARANCE - load_lanes(&sweep->y[row + first]));
}

/* A hole gives NaN, which `greater` passes over. */
void amb_measure_lack(Sweep *sweep) {
    bool closely = sweep->samples == CLOSE_SAMPLES;
    for (int first = 0; first < sweep->samples; first += AMB_LANES) {
        lane depth = splat(-WELL_CLEAR), w = share_left(sweep, first) * sweep->left;
        for (int i = 0; i < sweep->points; i++) {
            int at = row_of(sweep, i) + first;
            depth = greater(load_lanes(&sweep->ground[at]) - load_lanes(&sweep->y[at]), depth);
            for (int step = -1; closely && step <= 1; step += 2)
                depth = greater(depth_at_edge(sweep, i, first, step), depth);
        }
        store_lanes(&sweep->lack[first],
                    depth + (closely ? ROUGH_CLEARANCE : CLEARANCE) * 4 * w * (1 - w));
    }
}

/* The least height of one lobe that clears the samples which it dominates, given the other's. */
AMB_INLINE float lobe_needed(const Sweep *sweep, Lobe lobe, float other_height) {
    lane height = splat(0);
    for (int first = 0; first < sweep->samples; first += AMB_LANES) {
        lane left = share_left(sweep, first), own = lobe_at(lobe, left);
        lane other = lobe_at(lobe == LOBE_EARLY ? LOBE_LATE : LOBE_EARLY, left);
        lane needed = (load_lanes(&sweep->lack[first]) - other * other_height) / own;
        height = pick((own >= other) & (left > 0), greater(height, needed), height);
    }
    return greatest(height);
}

Lobes amb_lobes_needed(const Sweep *sweep) {
    lane middle =
        at_least(splat(sweep->lack[sweep->samples / 2]), 0) / (2 * lobe_at(LOBE_LATE, splat(0.5f)));
    float late = lobe_needed(sweep, LOBE_LATE, lobe_needed(sweep, LOBE_EARLY, middle[0]));
    return (Lobes){lobe_needed(sweep, LOBE_EARLY, late), late};
}

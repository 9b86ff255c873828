#include "gait/plan/shaping.h"

void amb_spline_restart(Spline *spline, float time) {
    Motion motion = spline_at(spline, time);
    *spline = (Spline){.start = motion.value, .pieces[0].linear = motion.rate};
}

/* The nearest key that a steady acceleration within the limit, give or take, can reach. */
static Key within_limit(Key from, Key key, float max_acceleration) {
    float t = key.time, coasted = from.value + from.rate * t;
    float farthest = 0.5f * max_acceleration * t * t, leeway = 0.5f * max_acceleration * t;
    key.value = clamp(key.value, coasted - farthest, coasted + farthest);
    float steady_rate = final_rate(from.value, from.rate, key.value, t);
    key.rate = clamp(key.rate, steady_rate - leeway, steady_rate + leeway);
    return key;
}

void amb_spline_through(Spline *spline, const Key *keys, int count, float max_acceleration) {
    Key from = {0, spline->start, spline->pieces[0].linear};
    for (int i = 0; i < count; i++) {
        bool limited = i == 0 && max_acceleration > 0;
        Key to = limited ? within_limit(from, keys[0], max_acceleration) : keys[i];
        float seconds = to.time - from.time, per_second = 1 / seconds;
        float secant = (to.value - from.value) * per_second;
        spline->pieces[i].seconds = seconds;
        spline->pieces[i].linear = from.rate;
        spline->pieces[i].quadratic = (3 * secant - 2 * from.rate - to.rate) * per_second;
        spline->pieces[i].cubic = (from.rate + to.rate - 2 * secant) * per_second * per_second;
        from = to;
    }
}

/* w^2 (1 - w) leaves at a unit rate and comes to nothing. */
void amb_arrival_restart(float *arrival, int count, float w, float per_second, float seconds) {
    float slope = 0;
    arrival[0] = arrival_at(arrival, count, w);
    for (int i = count - 1; i > 0; i--) {
        slope = (slope + (float)(i + 1) * arrival[i]) * w;
        arrival[i] = 0;
    }
    arrival[1] = -slope * per_second * seconds;
    arrival[2] = -arrival[1];
}

/* Adds the change x (1 - smoothstep(w / left)). */
void amb_arrive_at(float *arrival, float left, float value) {
    float change = value - arrival[0];
    arrival[0] = value;
    arrival[1] -= 3 * change / (left * left);
    arrival[2] += 2 * change / (left * left * left);
}

enum {
    LOBE_TERMS = 5 /* of an arrival, after its constant */
};

float amb_arrival_bend(const float *arrival, float w) {
    float bend = 0;
    for (int i = LOBE_TERMS; i > 0; i--)
        bend = bend * w + 0.5f * (float)(i * (i + 1)) * arrival[i];
    return bend;
}

/* Coefficients of x^2 to x^6 in x^4 (1 - x)^2, x^2 (1 - x)^2 and x^2 (1 - x)^4. */
static const struct {
    float per_peak;
    int terms;
    float powers[LOBE_TERMS];
} LOBES[] = {
    [LOBE_EARLY] = {LOBE_END_BEND, 5, {0, 0, 1, -2, 1}},
    [LOBE_MIDDLE] = {MIDDLE_LOBE_SCALE, 3, {1, -2, 1}},
    [LOBE_LATE] = {LOBE_END_BEND, 5, {1, -4, 6, -4, 1}},
};

void amb_add_lobe(float *arrival, float left, Lobe lobe, float height) {
    float per_left = 1 / left, factor = height * LOBES[lobe].per_peak * square(per_left);
    for (int i = 0; i < LOBES[lobe].terms; i++) {
        arrival[1 + i] += factor * LOBES[lobe].powers[i];
        factor *= per_left;
    }
}

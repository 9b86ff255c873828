/* Writing curves so that whatever is moving keeps its place and its velocity. */
#ifndef AMBLE_GAIT_PLAN_SHAPING_H
#define AMBLE_GAIT_PLAN_SHAPING_H

#include "gait/curves.h"

typedef struct {
    float time, value, rate;
} Key;

/* Cubics between the extremes of a wave accelerate by this, times its amplitude over period^2. */
#define WAVE_PEAK_ACCELERATION 48

/* Keeps only a spline's motion at this time, as its new start. */
void amb_spline_restart(Spline *spline, float time);

/* From the spline's start through up to SPLINE_PIECES keys. The first key gives way if reaching it
 * would take more than this acceleration, as it can after a change of plan. 0 is no limit. */
void amb_spline_through(Spline *spline, const Key *keys, int count, float max_acceleration);

/* To one value, at which it comes to rest. */
static inline void ease_to(Spline *spline, float time, float value) {
    amb_spline_through(spline, &(Key){time, value, 0}, 1, 0);
}

/* The rate at which a steady acceleration ends, if it goes from one value to another. */
static inline float final_rate(float from, float rate, float to, float seconds) {
    return 2 * (to - from) / seconds - rate;
}

/* A spring with no goal coasts for (rate + 2 w value) / w^2, so its rate says where it stops. */
static inline float rate_to_coast(float value, float distance) {
    return SPRING_RATE * (SPRING_RATE * distance - 2 * value);
}

/* Rewrites an arrival, which is at `w` and falling by `per_second`, to take `seconds` from here and
 * end where it is now. */
void amb_arrival_restart(float *arrival, int count, float w, float per_second, float seconds);

/* The rest add to an arrival over what is `left` of its swing, and change nothing before that. */

void amb_arrive_at(float *arrival, float left, float value);

/* Half the second derivative in w of an arrival of 6 terms. */
float amb_arrival_bend(const float *arrival, float w);
#define LOBE_END_BEND (729.0f / 16) /* that of an early or a late lobe, at its own end */
#define MIDDLE_LOBE_SCALE 16        /* 1 over the peak of x^2 (1 - x)^2 */

/* Bumps of height 1 over the rest of a swing, at x = w / left. */
typedef enum {
    LOBE_EARLY,
    LOBE_MIDDLE,
    LOBE_LATE
} Lobe;

AMB_INLINE lane lobe_at(Lobe lobe, lane x) {
    if (lobe == LOBE_MIDDLE)
        return MIDDLE_LOBE_SCALE * square(x * (1 - x));
    return LOBE_END_BEND * square((lobe == LOBE_EARLY ? x : 1 - x) * x * (1 - x));
}

/* The middle lobe needs an arrival of 4 terms, and the others one of 6. */
void amb_add_lobe(float *arrival, float left, Lobe lobe, float height);

#endif

/* Writing curves so that whatever is moving keeps its place and its velocity. */
#ifndef AMBLE_GAIT_PLAN_SHAPING_H
#define AMBLE_GAIT_PLAN_SHAPING_H

#include "gait/curves.h"

typedef struct {
    float time, value, rate;
} Key;

/* Keeps only a spline's motion at this time, as its new start. */
void amb_spline_restart(Spline *spline, float time);

/* From the spline's start through up to SPLINE_PIECES keys. The first key gives way if reaching it
 * would take more than this acceleration, as it can after a change of plan. 0 is no limit. */
void amb_spline_through(Spline *spline, const Key *keys, int count, float max_acceleration);

/* Rewrites an arrival, which is at `w` and falling by `per_second`, to take `seconds` from here and
 * end where it is now. */
void amb_arrival_restart(float *arrival, int count, float w, float per_second, float seconds);

/* The rest add to an arrival over what is `left` of its swing, and change nothing before that. */

void amb_arrive_at(float *arrival, float left, float value);

/* Half the second derivative in w of an arrival of 6 terms. */
float amb_arrival_bend(const float *arrival, float w);
#define LOBE_END_BEND (729.0f / 16) /* that of an early or a late lobe, at its own end */

/* Bumps of height 1 over the rest of a swing, at x = w / left. */
typedef enum {
    LOBE_EARLY,
    LOBE_MIDDLE,
    LOBE_LATE
} Lobe;

AMB_INLINE lane lobe_at(Lobe lobe, lane x) {
    if (lobe == LOBE_MIDDLE)
        return 16 * square(x * (1 - x));
    return LOBE_END_BEND * square((lobe == LOBE_EARLY ? x : 1 - x) * x * (1 - x));
}

/* The middle lobe needs an arrival of 4 terms, and the others one of 6. */
void amb_add_lobe(float *arrival, float left, Lobe lobe, float height);

#endif

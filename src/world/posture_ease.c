/* Eases between blends, with no jump in value or in rate when one interrupts another. */
#include <math.h>

#include "world/posture_state.h"

static Blend add_blend(Blend a, Blend b, float factor) {
    return (Blend){a.gait + b.gait * factor, a.aim + b.aim * factor,
                   add_scaled(a.held, b.held, factor), add_scaled(a.slack, b.slack, factor)};
}

static bool has_ended(const Ease *ease, double time) {
    return time >= ease->start + (double)ease->seconds;
}

static float progress(const Ease *ease, double time, float seconds) {
    return seconds > 0 ? clamp((float)(time - ease->start) / seconds, 0, 1) : 1;
}

/* A cubic Hermite curve, except that its starting rate may die away early. */
Blend amb_ease_at(const Ease *ease, double time) {
    if (has_ended(ease, time))
        return ease->to;
    float u = progress(ease, time, ease->seconds), v = progress(ease, time, ease->coast_seconds);
    Blend eased = add_blend(ease->from, add_blend(ease->to, ease->from, -1), smoothstep(u));
    return add_blend(eased, ease->rate, ease->coast_seconds * v * square(1 - v));
}

static Blend rate_at(const Ease *ease, double time) {
    Blend still = {0};
    if (has_ended(ease, time))
        return still;
    float u = progress(ease, time, ease->seconds), v = progress(ease, time, ease->coast_seconds);
    Blend travel = add_blend(ease->to, ease->from, -1);
    Blend eased = add_blend(still, travel, 6 * u * (1 - u) / ease->seconds);
    return add_blend(eased, ease->rate, (1 - v) * (1 - 3 * v));
}

void amb_ease_toward(Ease *ease, Blend goal, double time, float seconds) {
    /* A quick ease's rate, kept through a slow one, would carry the joint far past its mark. */
    *ease = (Ease){.start = time,
                   .seconds = seconds,
                   .from = amb_ease_at(ease, time),
                   .to = goal,
                   .rate = rate_at(ease, time),
                   .coast_seconds = lesser(seconds, ease->seconds)};
}

double amb_ease_release_time(const Ease *ease) {
    return ease->to.gait == 1 ? ease->start + (double)ease->seconds : (double)INFINITY;
}

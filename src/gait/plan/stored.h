/* A Planner as a snapshot holds it: the same bytes on every platform, with its padding cleared. */
#ifndef AMBLE_GAIT_PLAN_STORED_H
#define AMBLE_GAIT_PLAN_STORED_H

#include "gait/plan/plan.h"

#define LATEST_TICK (INT64_C(1) << 52) /* two million years; a sum of a few cannot overflow */

static inline bool is_tick(int64_t tick) {
    return tick >= -LATEST_TICK && tick <= LATEST_TICK;
}

static inline bool is_tick_or_never(int64_t tick) {
    return is_tick(tick) || tick == NEVER;
}

size_t amb_stored_planner_bytes(int limb_count);
void amb_store_planner(unsigned char *bytes, const Planner *planner, int limb_count);
void amb_load_planner(Planner *planner, const unsigned char *bytes, int limb_count);
/* Whether a loaded one is safe to plan with. Its floats may be anything. */
bool amb_is_planner_sound(const Planner *planner, int limb_count);

#endif

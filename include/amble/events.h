/* Footfalls and what else happened during a step. */
#ifndef AMBLE_EVENTS_H
#define AMBLE_EVENTS_H

#include <amble/walker.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum amble_event_kind {
    AMBLE_EVENT_FOOTFALL,
    AMBLE_EVENT_LIFT_OFF,
    AMBLE_EVENT_BLOCKED,
    AMBLE_EVENT_JUMPED,
    AMBLE_EVENT_LANDED,
} amble_event_kind;

/* Owned by the world; later releases may add fields at its end. */
typedef struct amble_event {
    amble_event_kind kind;
    amble_walker walker;
    double time;
    int leg;           /* or -1 for an event of the whole body */
    amble_point place; /* of the sole, or of the walker */
    amble_vec3 normal; /* of the sole, or straight up */
    float speed;       /* of the body, in metres a second, rise or fall included */
    uint32_t tag;      /* of the ground there */
} amble_event;

/* What happened during the last step, in order of time, from index 0 until NULL. */
AMBLE_API const amble_event *amble_world_event(const amble_world *world, int index);
/* How many more there were than the world's `max_events`. The earliest are the ones kept. */
AMBLE_API int amble_world_events_lost(const amble_world *world);

#ifdef __cplusplus
}
#endif
#endif

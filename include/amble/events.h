/* Footfalls, and what else happened during a step. A world reports them if its definition has
 * `max_events`.
 *
 * Threads: These calls only read the world, so any number may run at once between steps. */
#ifndef AMBLE_EVENTS_H
#define AMBLE_EVENTS_H

#include <amble/walker.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What happened. */
typedef enum amble_event_kind {
    AMBLE_EVENT_FOOTFALL, /* a foot came down */
    AMBLE_EVENT_LIFT_OFF, /* a foot left the ground */
    AMBLE_EVENT_BLOCKED,  /* the ground ahead stopped the walker */
    AMBLE_EVENT_JUMPED,   /* the whole body took off */
    AMBLE_EVENT_LANDED,   /* the whole body came down */
} amble_event_kind;

/* One thing that happened. The world owns it until its next step, and later releases may add fields
 * at its end. */
typedef struct amble_event {
    amble_event_kind kind; /* skip any that you do not know */
    amble_walker walker;   /* that it happened to */
    double time;           /* the world's, in seconds */
    int leg;               /* its index in the rig, or -1 for an event of the whole body */
    amble_point place;     /* of the sole, or of the walker, in the world */
    amble_vec3 normal;     /* of the sole, or straight up */
    float speed;           /* of the body, in metres a second, rise or fall included */
    uint32_t tag;          /* of the ground there */
} amble_event;

/* What happened during the last step, in order of time, from index 0 until NULL. */
AMBLE_API const amble_event *amble_world_event(const amble_world *world, int index);
/* How many more there were than the world's `max_events`. The earliest are the ones kept. */
AMBLE_API int amble_world_events_lost(const amble_world *world);

#ifdef __cplusplus
}
#endif
#endif

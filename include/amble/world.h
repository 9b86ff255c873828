/* A world holds walkers on one ground, and steps them.
 *
 * Threads: A call that changes a world must be the only call on it. Calls that take a const world
 * only read it, so any number may run at once, unless one says otherwise. A world uses other
 * threads only through its `jobs`, and never after a call returns. */
#ifndef AMBLE_WORLD_H
#define AMBLE_WORLD_H

#include <amble/ground.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Ticks a second. The walk advances by whole ticks, and is posed for any time between them. */
#define AMBLE_TICK_RATE 60

/* The most walkers in a world. */
#define AMBLE_MAX_WALKERS 1000000
/* The most threads that a world shares its work among. */
#define AMBLE_MAX_THREADS 1024

/* Walkers, their time, and what happened in their last step. */
typedef struct amble_world amble_world;

/* One thread's share of a world's work, which `parallel_for` is handed. */
typedef void (*amble_task)(void *job, int index);

/* How a world uses your threads; pool.h has some ready. Leave it zeroed for the calling thread
 * alone. The tasks share the work out among themselves and never wait, so they may run on any
 * threads, in any order, or one after another. The results are the same bits. */
typedef struct amble_jobs {
    /* Calls task(job, index) once for each index from 0 to count - 1, and returns when all are
     * done. */
    void (*parallel_for)(void *context, amble_task task, void *job, int count);
    void *context; /* borrowed */
    int threads;   /* the greatest `count`: 1 to AMBLE_MAX_THREADS */
} amble_jobs;

/* How to make a world. */
typedef struct amble_world_def {
    size_t size;
    const amble_ground *ground; /* borrowed; NULL is an endless plane at Y = 0 */
    amble_point origin;         /* matrices are relative to it, so keep it near what you look at */
    int lanes;                  /* walkers in a vector: 4, 8, or 0 for the widest that runs here */
    int max_events;             /* how many one step can report; 0 turns events off */
    amble_allocator allocator;  /* called only on the thread that calls the world */
    amble_jobs jobs;            /* your threads, if any */
} amble_world_def;

/* An endless plane, one thread, and no events. */
static inline amble_world_def amble_world_defaults(void) {
    amble_world_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    return def;
}

/* Makes an empty world at time 0. Free it with amble_world_destroy. */
AMBLE_API amble_world *amble_world_create(const amble_world_def *def, amble_error *error);
/* Frees a world and its walkers. Their rigs, their paths and the ground stay yours. */
AMBLE_API void amble_world_destroy(amble_world *world);

/* Moves time on by 0 to 86,400 seconds. It runs the ticks that fall due and poses every walker for
 * the new time, also between ticks. How the time is cut into steps does not change the walk. It
 * allocates nothing. */
AMBLE_API bool amble_world_step(amble_world *world, double seconds, amble_error *error);
/* Seconds that it has been stepped by. */
AMBLE_API double amble_world_time(const amble_world *world);
/* How many walkers it works on at once: 4 or 8. */
AMBLE_API int amble_world_lanes(const amble_world *world);
/* The ground that it borrowed, or NULL for the plane. */
AMBLE_API const amble_ground *amble_world_ground(const amble_world *world);
/* The place that matrices are measured from. */
AMBLE_API amble_point amble_world_origin(const amble_world *world);
/* Moves that place. It changes the matrices, never the walk. */
AMBLE_API bool amble_world_set_origin(amble_world *world, amble_point origin, amble_error *error);

#ifdef __cplusplus
}
#endif
#endif

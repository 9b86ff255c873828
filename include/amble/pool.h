/* `amble-pool`: ready threads, for a program that has no job system of its own. It is a library
 * apart from the core, and needs POSIX threads.
 *
 * Threads: A pool serves one call at a time, so worlds that share one must not be called at
 * once. */
#ifndef AMBLE_POOL_H
#define AMBLE_POOL_H

#include <amble/amble.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Threads that sleep until a world has work for them. */
typedef struct amble_pool amble_pool;

/* Starts a pool. `threads`, from 1 to AMBLE_MAX_THREADS, counts the caller's own, which works too.
 * Free it with amble_pool_destroy. */
AMBLE_API amble_pool *amble_pool_create(int threads, amble_error *error);
/* Stops its threads and frees it. Call it only after every world that has its jobs is destroyed. */
AMBLE_API void amble_pool_destroy(amble_pool *pool);
/* What to put in an amble_world_def, which then borrows the pool. NULL gives no threads. */
AMBLE_API amble_jobs amble_pool_jobs(amble_pool *pool);

#ifdef __cplusplus
}
#endif
#endif

/* A pool of threads, for a program that has no job system of its own. It is a library apart from
 * the core, `amble-pool`, and needs POSIX threads. The conventions of amble.h hold here too. */
#ifndef AMBLE_POOL_H
#define AMBLE_POOL_H

#include <amble/amble.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct amble_pool amble_pool;

/* `threads`, from 1 to AMBLE_MAX_THREADS, counts the caller's own, which works too. */
AMBLE_API amble_pool *amble_pool_create(int threads, amble_error *error);
/* Only after every world that has its jobs. */
AMBLE_API void amble_pool_destroy(amble_pool *pool);
/* For amble_world_def. Worlds that are called one at a time may share a pool. NULL gives none. */
AMBLE_API amble_jobs amble_pool_jobs(amble_pool *pool);

#ifdef __cplusplus
}
#endif
#endif

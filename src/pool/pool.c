#include <amble/pool.h>

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* Waking a thread takes a good part of a step, so one that has to wait first watches for a while.
 * It does not yield meanwhile: on a busy machine that would give its core away for milliseconds. */
#define WATCH_SECONDS 100e-6

struct amble_pool {
    pthread_mutex_t lock; /* held while signalling, so that no sleeper misses a change */
    pthread_cond_t changed;
    amble_task task;
    void *job;
    atomic_int unclaimed, unfinished; /* of the job's tasks */
    atomic_bool closing;

    int helper_count;
    pthread_t helpers[];
};

typedef bool Condition(const amble_pool *pool);

static bool has_news(const amble_pool *pool) {
    return pool->unclaimed > 0 || pool->closing;
}

static bool is_finished(const amble_pool *pool) {
    return pool->unfinished == 0;
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void wait_until(amble_pool *pool, Condition *holds) {
    for (double end = seconds_now() + WATCH_SECONDS; seconds_now() < end;)
        if (holds(pool))
            return;
    pthread_mutex_lock(&pool->lock);
    while (!holds(pool))
        pthread_cond_wait(&pool->changed, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

/* A task that has been claimed keeps its job from ending, so the job is still the one to read. */
static void run_unclaimed(amble_pool *pool) {
    int left = pool->unclaimed;
    while (left > 0) {
        if (!atomic_compare_exchange_weak(&pool->unclaimed, &left, left - 1))
            continue;
        pool->task(pool->job, left - 1);
        if (--pool->unfinished == 0) {
            pthread_mutex_lock(&pool->lock);
            pthread_cond_broadcast(&pool->changed);
            pthread_mutex_unlock(&pool->lock);
        }
        left = pool->unclaimed;
    }
}

static void *help(void *context) {
    amble_pool *pool = context;
    while (!pool->closing) {
        run_unclaimed(pool);
        wait_until(pool, has_news);
    }
    return NULL;
}

static void parallel_for(void *context, amble_task task, void *job, int count) {
    amble_pool *pool = context;
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->job = job;
    pool->unfinished = count;
    pool->unclaimed = count;
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
    run_unclaimed(pool);
    wait_until(pool, is_finished);
}

static amble_pool *refuse(amble_error *error, amble_status status, int threads, const char *why) {
    if (error) {
        error->status = status;
        snprintf(error->message, sizeof error->message, "no pool of %d threads: %s", threads, why);
    }
    return NULL;
}

#define TEXT(number) #number
#define TEXT_OF(macro) TEXT(macro)

amble_pool *amble_pool_create(int threads, amble_error *error) {
    if (threads < 1 || threads > AMBLE_MAX_THREADS)
        return refuse(error, AMBLE_INVALID, threads,
                      "it must have from 1 to " TEXT_OF(AMBLE_MAX_THREADS));
    amble_pool *pool = calloc(1, sizeof *pool + (size_t)threads * sizeof(pthread_t));
    if (!pool)
        return refuse(error, AMBLE_OUT_OF_MEMORY, threads, "out of memory");
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    for (; pool->helper_count < threads - 1; pool->helper_count++) {
        int failure = pthread_create(&pool->helpers[pool->helper_count], NULL, help, pool);
        if (failure) {
            amble_pool_destroy(pool);
            return refuse(error, AMBLE_SYSTEM, threads, strerror(failure));
        }
    }
    return pool;
}

void amble_pool_destroy(amble_pool *pool) {
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->helper_count; i++)
        pthread_join(pool->helpers[i], NULL);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

amble_jobs amble_pool_jobs(amble_pool *pool) {
    return pool ? (amble_jobs){parallel_for, pool, pool->helper_count + 1} : (amble_jobs){0};
}

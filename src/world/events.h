/* The events of one step. Each worker logs its own, and the first log then takes them all. */
#ifndef AMBLE_WORLD_EVENTS_H
#define AMBLE_WORLD_EVENTS_H

#include "base/memory.h"
#include "gait/plan/plan.h"

/* It has a cache line to itself, since its neighbour is another thread's. */
typedef struct {
    _Alignas(CACHE_LINE) amble_event *heap; /* with the latest at its top */
    int count, room;
    int64_t lost;
} EventLog;

/* One allocation holds them all. */
EventLog *amb_logs_create(int count, int room, const amble_allocator *allocator,
                          amble_error *error);
void amb_logs_clear(EventLog *logs, int count);
void amb_log_event(EventLog *log, const Subject *subject, amble_walker walker, int64_t tick,
                   amble_event_kind kind, int limb);
/* Leaves the earliest of them all in the first, in order. */
void amb_logs_merge(EventLog *logs, int count);

#endif

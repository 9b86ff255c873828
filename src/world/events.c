#include "world/events.h"

#include "world/world.h"

/* Places come before walkers, whose ids depend on the order in which they were added. */
static bool comes_before(const amble_event *a, const amble_event *b) {
    if (a->time != b->time)
        return a->time < b->time;
    if (a->kind != b->kind)
        return a->kind < b->kind;
    if (a->leg != b->leg)
        return a->leg < b->leg;
    if (a->place.x != b->place.x)
        return a->place.x < b->place.x;
    if (a->place.z != b->place.z)
        return a->place.z < b->place.z;
    return a->place.y != b->place.y ? a->place.y < b->place.y : a->walker < b->walker;
}

/* Puts an event at the top of a heap, which has the latest there, and lets it sink to its place. */
static void sink(amble_event *heap, int count, amble_event event) {
    int place = 0;
    while (place < count / 2) {
        int child = 2 * place + 1;
        child += child + 1 < count && comes_before(&heap[child], &heap[child + 1]);
        if (!comes_before(&event, &heap[child]))
            break;
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = event;
}

/* They arrive block by block, not in order of time. A heap keeps the earliest, in any order. */
static void keep_if_early(EventLog *log, amble_event event) {
    amble_event *heap = log->heap;
    if (log->count == log->room) {
        log->lost++;
        if (comes_before(&event, &heap[0]))
            sink(heap, log->count, event);
        return;
    }
    int place = log->count++;
    for (; place > 0 && comes_before(&heap[(place - 1) / 2], &event); place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = event;
}

EventLog *amb_logs_create(int count, int room, const amble_allocator *allocator,
                          amble_error *error) {
    uint64_t wanted = sizeof(EventLog) + (uint64_t)room * sizeof(amble_event);
    size_t bytes = (size_t)wanted == wanted ? (size_t)wanted : SIZE_MAX; /* which is refused */
    EventLog *logs = amb_allocate_raw(allocator, (size_t)count, bytes, error);
    for (int i = 0; logs && i < count; i++)
        logs[i] =
            (EventLog){(amble_event *)(logs + count) + (size_t)i * (size_t)room, .room = room};
    return logs;
}

void amb_logs_clear(EventLog *logs, int count) {
    for (int i = 0; i < count; i++)
        logs[i].lost = logs[i].count = 0;
}

void amb_log_event(EventLog *log, const Subject *subject, amble_walker walker, int64_t tick,
                   amble_event_kind kind, int limb) {
    if (log->room == 0)
        return;
    amble_event event = amb_report_event(subject, kind, limb);
    event.walker = walker;
    event.time = (double)tick / AMBLE_TICK_RATE;
    keep_if_early(log, event);
}

void amb_logs_merge(EventLog *logs, int count) {
    for (const EventLog *other = logs + 1; other < logs + count; other++) {
        logs->lost += other->lost;
        for (int i = 0; i < other->count; i++)
            keep_if_early(logs, other->heap[i]);
    }
    for (int left = logs->count - 1; left > 0; left--) {
        amble_event displaced = logs->heap[left];
        logs->heap[left] = logs->heap[0];
        sink(logs->heap, left, displaced);
    }
}

const amble_event *amble_world_event(const amble_world *world, int index) {
    return world && index >= 0 && index < world->logs->count ? &world->logs->heap[index] : NULL;
}

int amble_world_events_lost(const amble_world *world) {
    int64_t lost = world ? world->logs->lost : 0;
    return lost < INT32_MAX ? (int)lost : INT32_MAX;
}

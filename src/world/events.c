/* The events of the last step. */
#include "world/world.h"

static bool comes_before(const amble_event *a, const amble_event *b) {
    if (a->time != b->time)
        return a->time < b->time;
    if (a->walker != b->walker)
        return a->walker < b->walker;
    return a->kind != b->kind ? a->kind < b->kind : a->leg < b->leg;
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

/* They arrive block by block, not in order of time. A heap keeps the earliest, for any width. */
void amb_add_event(amble_world *world, const Subject *subject, amble_walker walker, int64_t tick,
                   amble_event_kind kind, int limb) {
    if (world->max_events == 0)
        return;
    amble_event *heap = world->events, event = amb_report_event(subject, kind, limb);
    event.walker = walker;
    event.time = (double)tick / AMBLE_TICK_RATE;
    if (world->event_count == world->max_events) {
        world->events_lost += world->events_lost < INT32_MAX;
        if (comes_before(&event, &heap[0]))
            sink(heap, world->event_count, event);
        return;
    }
    int place = world->event_count++;
    for (; place > 0 && comes_before(&heap[(place - 1) / 2], &event); place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = event;
}

void amb_sort_events(amble_world *world) {
    for (int count = world->event_count - 1; count > 0; count--) {
        amble_event displaced = world->events[count];
        world->events[count] = world->events[0];
        sink(world->events, count, displaced);
    }
}

const amble_event *amble_world_event(const amble_world *world, int index) {
    return world && index >= 0 && index < world->event_count ? &world->events[index] : NULL;
}

int amble_world_events_lost(const amble_world *world) {
    return world ? world->events_lost : 0;
}

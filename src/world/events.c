/* The events of the last step. */
#include "world/world.h"

void amb_add_event(amble_world *world, const Subject *subject, amble_walker walker, int64_t tick,
                   amble_event_kind kind, int limb) {
    if (world->event_count == world->max_events) {
        world->events_lost += world->max_events > 0 && world->events_lost < INT32_MAX;
        return;
    }
    amble_event *event = &world->events[world->event_count++];
    *event = amb_report_event(subject, kind, limb);
    event->walker = walker;
    event->time = (double)tick / AMBLE_TICK_RATE;
}

static bool comes_before(const amble_event *a, const amble_event *b) {
    if (a->time != b->time)
        return a->time < b->time;
    if (a->walker != b->walker)
        return a->walker < b->walker;
    return a->kind != b->kind ? a->kind < b->kind : a->leg < b->leg;
}

/* Shell's sort, since qsort may allocate. The order is total, so it is the same for any width. */
void amb_sort_events(amble_world *world) {
    amble_event *events = world->events;
    for (int gap = world->event_count / 2; gap > 0;
         gap = gap == 2 ? 1 : (int)((int64_t)gap * 5 / 11)) {
        for (int i = gap; i < world->event_count; i++) {
            amble_event event = events[i];
            int place = i;
            for (; place >= gap && comes_before(&event, &events[place - gap]); place -= gap)
                events[place] = events[place - gap];
            events[place] = event;
        }
    }
}

const amble_event *amble_world_event(const amble_world *world, int index) {
    return world && index >= 0 && index < world->event_count ? &world->events[index] : NULL;
}

int amble_world_events_lost(const amble_world *world) {
    return world ? world->events_lost : 0;
}

/* Making and freeing a world. */
#include "world/world.h"

#include "base/error.h"
#include "base/memory.h"

bool amb_check_place(amble_point place, const char *what, amble_error *error) {
    bool near = __builtin_fabs(place.x) <= FARTHEST_PLACE &&
                __builtin_fabs(place.y) <= FARTHEST_PLACE &&
                __builtin_fabs(place.z) <= FARTHEST_PLACE;
    return near || amb_fail(error, AMBLE_INVALID, "%s (%g, %g, %g) is not within %g m of zero",
                            what, place.x, place.y, place.z, FARTHEST_PLACE);
}

amble_world *amble_world_create(const amble_world_def *def, amble_error *error) {
    amble_world_def known = amble_world_defaults();
    if (!amb_read_sized(&known, def, "amble_world_def", error) ||
        !amb_check_place(known.origin, "the origin", error))
        return NULL;
    const Kernel *kernel = amb_pick_kernel(known.lanes);
    if (!kernel) {
        amb_fail(error, AMBLE_INVALID, "%d lanes do not run here: ask for 0, 4, or with AVX2 for 8",
                 known.lanes);
        return NULL;
    }
    if (known.max_events < 0) {
        amb_fail(error, AMBLE_INVALID, "max_events is %d, and must be 0 or more", known.max_events);
        return NULL;
    }
    /* The events follow the world in its own allocation. */
    size_t slots = sizeof(amble_world) / sizeof(amble_event) + 1 + (size_t)known.max_events;
    amble_world *world = amb_allocate(&known.allocator, slots, sizeof(amble_event), error);
    if (world)
        *world = (amble_world){.allocator = known.allocator,
                               .ground = known.ground,
                               .kernel = kernel,
                               .origin = known.origin,
                               .events = (amble_event *)(world + 1),
                               .max_events = known.max_events,
                               .first_free = -1};
    return world;
}

void amble_world_destroy(amble_world *world) {
    if (!world)
        return;
    amble_allocator allocator = world->allocator;
    for (int i = 0; i < world->walker_count; i++) {
        amb_posture_destroy(world->walkers[i].posture, &allocator);
        amb_release(&allocator, world->walkers[i].pilot);
    }
    for (int i = 0; i < world->crowd_count; i++)
        amb_crowd_destroy(world->crowds[i], &allocator);
    amb_release(&allocator, world->walkers);
    amb_release(&allocator, (void *)world->crowds);
    amb_release(&allocator, world);
}

double amble_world_time(const amble_world *world) {
    return world ? ((double)world->tick + world->fraction) / AMBLE_TICK_RATE : 0;
}

int amble_world_lanes(const amble_world *world) {
    return world ? world->kernel->lanes : 0;
}

const amble_ground *amble_world_ground(const amble_world *world) {
    return world ? world->ground : NULL;
}

amble_point amble_world_origin(const amble_world *world) {
    return world ? world->origin : (amble_point){0, 0, 0};
}

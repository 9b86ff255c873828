#include "footprint.h"

#include "world/world.h"

#include <stdlib.h>

enum {
    WALKERS = 512 /* this many, and twice as many, fill their pages */
};

static void *allocate(void *total, size_t bytes) {
    *(size_t *)total += bytes;
    return malloc(bytes);
}

static void release(void *total, void *memory) {
    (void)total;
    free(memory);
}

static bool add_walkers(amble_world *world, const amble_rig *rig) {
    amble_walker_def def = amble_walker_defaults(rig);
    for (int i = 0; i < WALKERS; i++)
        if (!amble_walker_add(world, &def, NULL))
            return false;
    return true;
}

Footprint footprint_of(const amble_rig *rig) {
    size_t total = 0;
    amble_world_def def = amble_world_defaults();
    def.allocator = (amble_allocator){allocate, release, &total};
    amble_world *world = amble_world_create(&def, NULL);
    Footprint footprint = {0};
    bool started = add_walkers(world, rig);
    total = 0;
    if (started && add_walkers(world, rig)) {
        const size_t *bytes = world->crowds[0]->bytes;
        size_t passed_over = first_gait_field(world->crowds[0]->body) * sizeof(float);
        footprint =
            (Footprint){total / WALKERS - bytes[PART_MATRICES],
                        bytes[PART_GAITS] - passed_over + bytes[PART_SEATS], bytes[PART_MATRICES]};
    }
    amble_world_destroy(world);
    return footprint;
}

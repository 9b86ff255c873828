/* Making and freeing a world. */
#include "world/world.h"

#include "base/error.h"
#include "base/memory.h"

static bool check_jobs(amble_jobs jobs, amble_error *error) {
    return !jobs.parallel_for || (jobs.threads >= 1 && jobs.threads <= AMBLE_MAX_THREADS) ||
           amb_fail(error, AMBLE_INVALID, "the jobs have %d threads, and must have from 1 to %d",
                    jobs.threads, AMBLE_MAX_THREADS);
}

amble_world *amble_world_create(const amble_world_def *def, amble_error *error) {
    amble_world_def known = amble_world_defaults();
    if (!amb_read_sized(&known, def, "amble_world_def", error) ||
        !amb_check_place(known.origin, "the origin", error) || !check_jobs(known.jobs, error))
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
    known.jobs.threads = known.jobs.parallel_for ? known.jobs.threads : 1;
    EventLog *logs = amb_logs_create(known.jobs.threads, known.max_events, &known.allocator, error);
    amble_world *world = logs ? amb_allocate(&known.allocator, 1, sizeof *world, error) : NULL;
    if (!world) {
        amb_release(&known.allocator, logs);
        return NULL;
    }
    *world = (amble_world){.allocator = known.allocator,
                           .jobs = known.jobs,
                           .ground = known.ground,
                           .kernel = kernel,
                           .origin = known.origin,
                           .logs = logs,
                           .max_events = known.max_events,
                           .first_free = -1};
    return world;
}

void amble_world_destroy(amble_world *world) {
    if (!world)
        return;
    amble_allocator allocator = world->allocator;
    for (int i = 0; i < world->walker_count; i++) {
        amb_release(&allocator, walker_at(world, i)->posture);
        amb_release(&allocator, walker_at(world, i)->pilot);
    }
    while (world->crowd_count > 0)
        amb_close_crowd(world, world->crowds[world->crowd_count - 1]);
    amb_pages_trim(&world->walkers, 0, &allocator);
    amb_release(&allocator, (void *)world->crowds);
    amb_let_go(&world->restored_paths, &allocator);
    amb_cells_release(&world->grid, &allocator);
    amb_release(&allocator, world->logs);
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

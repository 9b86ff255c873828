/* Recording one walker's recent past. */
#include "overlay/tracer.h"

#include "base/error.h"
#include "base/memory.h"
#include "world/world.h"

#define TICK_SLACK 1e-6 /* ticks: sixtieths of a second may add up to just under a whole one */

amble_tracer *amble_tracer_create(const amble_world *world, amble_walker walker,
                                  amble_error *error) {
    amble_walker_state state = {.size = sizeof state};
    if (!amble_walker_get_state(world, walker, &state, error))
        return NULL;
    const amble_rig *rig = amble_walker_rig(world, walker);
    const amble_allocator *allocator = &world->allocator;
    size_t bytes = sizeof(amble_tracer) + (size_t)amble_rig_leg_count(rig) * sizeof(LegTrace);
    amble_tracer *tracer = amb_allocate(allocator, 1, bytes, error);
    if (!tracer)
        return NULL;
    amble_geometry room = amb_overlay_room(rig);
    tracer->world = world;
    tracer->walker = walker;
    tracer->rig = rig;
    tracer->allocator = *allocator;
    tracer->spheres =
        amb_allocate(allocator, (size_t)room.sphere_count, sizeof(amble_sphere), error);
    tracer->lines = amb_allocate(allocator, (size_t)room.line_count, sizeof(amble_line), error);
    if (!tracer->spheres || !tracer->lines) {
        amble_tracer_destroy(tracer);
        return NULL;
    }
    tracer->newest_tick = -1;
    for (int i = 0; i < AMBLE_TRACER_TICKS; i++)
        tracer->samples[i].tick = -1;
    amble_tracer_record(tracer);
    return tracer;
}

void amble_tracer_destroy(amble_tracer *tracer) {
    if (!tracer)
        return;
    amble_allocator allocator = tracer->allocator;
    amb_release(&allocator, tracer->spheres);
    amb_release(&allocator, tracer->lines);
    amb_release(&allocator, tracer);
}

bool amble_tracer_copy(amble_tracer *to, const amble_tracer *from, amble_error *error) {
    if (!to || !from)
        return amb_fail(error, AMBLE_INVALID, "a tracer is null");
    if (to->rig != from->rig)
        return amb_fail(error, AMBLE_INVALID, "the two tracers follow different rigs");
    to->newest_tick = from->newest_tick;
    memmove(to->samples, from->samples, sizeof to->samples);
    memmove(to->legs, from->legs, (size_t)amble_rig_leg_count(to->rig) * sizeof(LegTrace));
    return true;
}

static amble_point place_of(const amble_matrix *matrix, amble_point origin) {
    return point_from(origin, vec3_from(frame_from(matrix).origin));
}

static void leave_footprint(LegTrace *trace, const amble_step *step, amble_point origin) {
    if (trace->footprint_count > 0 && trace->printed_step == step->number)
        return;
    trace->printed_step = step->number;
    trace->footprints[trace->footprint_count++ % FOOTPRINTS_KEPT] =
        (Footprint){place_of(&step->end.sole, origin), frame_from(&step->end.sole).basis};
}

void amble_tracer_record(amble_tracer *tracer) {
    const amble_matrix *matrices =
        tracer ? amble_walker_matrices(tracer->world, tracer->walker) : NULL;
    if (!matrices || amble_walker_rig(tracer->world, tracer->walker) != tracer->rig)
        return;
    int64_t tick = (int64_t)(amble_world_time(tracer->world) * AMBLE_TICK_RATE + TICK_SLACK);
    if (tick == tracer->newest_tick)
        return;
    const amble_rig *rig = tracer->rig;
    amble_point origin = amble_world_origin(tracer->world);
    int slot = (int)(tick % AMBLE_TRACER_TICKS), planted = 0;
    for (int i = 0; i < amble_rig_leg_count(rig); i++) {
        const amble_leg *leg = amble_rig_leg(rig, i);
        LegTrace *trace = &tracer->legs[i];
        if (tick < tracer->newest_tick) /* the world has been rewound */
            trace->footprint_count = 0;
        trace->hips[slot] = place_of(&matrices[leg->joints[0]], origin);
        trace->feet[slot] = place_of(&matrices[leg->foot], origin);
        amble_step step = {.size = sizeof step};
        if (amble_walker_get_step(tracer->world, tracer->walker, i, &step, NULL) && step.planted) {
            planted |= 1 << i;
            leave_footprint(trace, &step, origin);
        }
    }
    tracer->samples[slot] = (Sample){tick, planted};
    tracer->newest_tick = tick;
}

int amb_tracer_slot(const amble_tracer *tracer, int ticks_ago) {
    if (ticks_ago < 0 || ticks_ago >= AMBLE_TRACER_TICKS || ticks_ago > tracer->newest_tick)
        return -1;
    int64_t tick = tracer->newest_tick - ticks_ago;
    int slot = (int)(tick % AMBLE_TRACER_TICKS);
    return tracer->samples[slot].tick == tick ? slot : -1;
}

int amble_tracer_planted(const amble_tracer *tracer, int ticks_ago) {
    int slot = tracer ? amb_tracer_slot(tracer, ticks_ago) : -1;
    return slot < 0 ? -1 : tracer->samples[slot].planted;
}

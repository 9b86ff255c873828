/* Which crowd a walker sits in, and which steps pose it. */
#include "base/error.h"
#include "base/memory.h"
#include "world/world.h"

/* Ticks from one pose to the next, at a detail that has any. */
static int interval_at(amble_detail detail) {
    return detail == AMBLE_DETAIL_QUARTER ? 4 : detail == AMBLE_DETAIL_HALF ? 2 : 1;
}

bool amb_is_pose_due(Cadence cadence, int64_t after, int64_t until) {
    if (cadence.detail == AMBLE_DETAIL_FULL || cadence.detail == AMBLE_DETAIL_NONE)
        return cadence.detail == AMBLE_DETAIL_FULL;
    int interval = interval_at(cadence.detail);
    return (after + cadence.turn) / interval != (until + cadence.turn) / interval;
}

static Body *shared_body(const amble_world *world, const amble_rig *rig) {
    for (int i = 0; i < world->crowd_count; i++)
        if (world->crowds[i]->rig == rig)
            return world->crowds[i]->body;
    return NULL;
}

static Crowd *open_crowd(amble_world *world, const amble_rig *rig, Cadence cadence,
                         amble_error *error) {
    Crowd **crowds =
        (Crowd **)amb_reserve(&world->allocator, (void *)world->crowds, &world->crowd_capacity,
                              world->crowd_count + 1, sizeof(Crowd *), error);
    if (!crowds)
        return NULL;
    world->crowds = crowds;
    Body *shared = shared_body(world, rig);
    Body *body = shared ? shared : amb_body_compile(rig, &world->allocator, error);
    Crowd *crowd =
        body ? amb_crowd_create(rig, body, cadence, world->kernel->lanes, &world->allocator, error)
             : NULL;
    if (crowd)
        crowds[world->crowd_count++] = crowd;
    else if (!shared)
        amb_release(&world->allocator, body);
    return crowd;
}

Crowd *amb_crowd_for(amble_world *world, const amble_rig *rig, Cadence cadence,
                     amble_error *error) {
    for (int i = 0; i < world->crowd_count; i++) {
        Crowd *crowd = world->crowds[i];
        if (crowd->rig == rig && crowd->cadence.detail == cadence.detail &&
            crowd->cadence.turn == cadence.turn)
            return crowd;
    }
    return open_crowd(world, rig, cadence, error);
}

void amb_close_crowd(amble_world *world, Crowd *crowd) {
    int index = world->crowd_count - 1;
    while (world->crowds[index] != crowd)
        index--;
    world->crowds[index] = world->crowds[--world->crowd_count];
    if (!shared_body(world, crowd->rig))
        amb_release(&world->allocator, crowd->body);
    amb_crowd_destroy(crowd, &world->allocator);
}

void amb_unseat(amble_world *world, const Walker *walker) {
    Crowd *crowd = walker->crowd;
    int seat = walker->seat;
    amb_crowd_remove(crowd, seat, &world->allocator);
    if (seat < crowd->count)
        walker_at(world, crowd_seat(crowd, seat)->walker)->seat = seat;
    if (crowd->count == 0)
        amb_close_crowd(world, crowd);
}

static bool move_to_crowd(amble_world *world, Walker *walker, Crowd *crowd, amble_error *error) {
    Gait gait;
    amb_crowd_read(walker->crowd, walker->seat, &gait);
    if (!amb_crowd_add(crowd, &gait, planner_of(walker), *crowd_seat(walker->crowd, walker->seat),
                       &world->allocator, error)) {
        if (crowd->count == 0)
            amb_close_crowd(world, crowd);
        return false;
    }
    amb_unseat(world, walker);
    walker->crowd = crowd;
    walker->seat = crowd->count - 1;
    amb_pose_walker(world, walker);
    return true;
}

bool amble_walker_set_detail(amble_world *world, amble_walker id, amble_detail detail,
                             amble_error *error) {
    Walker *walker = amb_find_walker(world, id, error);
    if (!walker)
        return false;
    if ((unsigned)detail > AMBLE_DETAIL_NONE)
        return amb_fail(error, AMBLE_INVALID, "there is no detail %d", (int)detail);
    if (detail == walker->crowd->cadence.detail)
        return true;
    /* The seed picks its turn, which spreads a crowd over the ticks and depends on no other. */
    Cadence cadence = {detail, (int)(planner_of(walker)->seed % (uint32_t)interval_at(detail))};
    Crowd *crowd = amb_crowd_for(world, walker->rig, cadence, error);
    return crowd && move_to_crowd(world, walker, crowd, error);
}

amble_detail amble_walker_detail(const amble_world *world, amble_walker id) {
    const Walker *walker = amb_find_walker(world, id, NULL);
    return walker ? walker->crowd->cadence.detail : AMBLE_DETAIL_NONE;
}

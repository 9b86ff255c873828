/* Avoidance's part in a step. Everyone is noted before anyone chooses, and each then changes only
 * itself, so neither the threads nor the order of the seats can matter. */
#include "base/error.h"
#include "world/world.h"

enum {
    FEWEST_TO_SHARE = 128
};

bool amb_reserve_avoidance(amble_world *world, int walkers, amble_error *error) {
    return !world->avoids || amb_cells_reserve(&world->grid, walkers, &world->allocator, error);
}

void amb_forget_presence(amble_world *world, int index) {
    if (world->avoids)
        world->grid.given[index] = (Presence){0};
}

static void note_presences(void *context, int worker, Crowd *crowd, int first, int end) {
    (void)worker;
    const amble_world *world = context;
    for (int seat = first; seat < end; seat++) {
        Gait gait;
        Subject subject = amb_open_seat(world, crowd, seat, &gait);
        int index = crowd_seat(crowd, seat)->walker;
        world->grid.given[index] =
            amb_presence_of(&subject, walker_at(world, index)->pilot, world->avoided_at);
        world->grid.given[index].walker = index;
    }
}

/* In the grid's order, in which neighbours are near each other in memory. */
static void choose_dodges(void *context, int worker, int first, int end) {
    (void)worker;
    const amble_world *world = context;
    const Presence *sorted = world->grid.sorted;
    for (const Presence *self = sorted + first; self < sorted + end; self++) {
        Neighbours neighbours;
        amb_find_neighbours(&world->grid, self, &neighbours);
        Choice choice = amb_choose_dodge(self, &neighbours);
        if (!choice.dodge.is_on && !self->dodge.is_on && !choice.gives_up_goal)
            continue;
        const Walker *walker = walker_at(world, self->walker);
        amb_take_dodge(&choice, planner_of(walker), walker->pilot, world->avoided_at);
        amb_set_alarm(world, walker->crowd, walker->seat, world->avoided_at);
    }
}

void amb_avoid(amble_world *world, int64_t tick) {
    world->avoided_at = tick;
    amb_share_seats(world, note_presences, world);
    amb_cells_sort(&world->grid, world->walker_count);
    amb_share_out(world, world->grid.count, FEWEST_TO_SHARE, choose_dodges, world);
}

static void end_dodges(const amble_world *world) {
    for (int index = 0; index < world->walker_count; index++) {
        const Walker *walker = walker_at(world, index);
        if (!walker->crowd || !planner_of(walker)->dodge.is_on)
            continue;
        amb_take_dodge(&(Choice){.is_urgent = true}, planner_of(walker), NULL, world->tick);
        amb_set_alarm(world, walker->crowd, walker->seat, world->tick);
    }
}

bool amble_world_set_avoidance(amble_world *world, bool on, amble_error *error) {
    if (!world)
        return amb_fail(error, AMBLE_INVALID, "the world is null");
    if (on && !amb_cells_reserve(&world->grid, world->walker_count + 1, &world->allocator, error))
        return false;
    if (!on && world->avoids) {
        end_dodges(world);
        amb_cells_release(&world->grid, &world->allocator);
    }
    world->avoids = on;
    return true;
}

float amble_walker_radius(const amble_world *world, amble_walker id) {
    const Walker *walker = amb_find_walker(world, id, NULL);
    return walker ? amb_personal_radius(walker->crowd->body, unit_of(walker)) : 0;
}

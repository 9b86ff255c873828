/* Adding, removing and reading walkers. */
#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"
#include "world/world.h"

#define LONGEST_REACTION 10.0f /* seconds */
/* The most that a seed picks, in the gait's seconds. It is about a step, so that a crowd which sets
 * off at once has its plans spread evenly over the ticks. */
#define SEEDED_REACTION 0.5f

Walker *amb_find_walker(const amble_world *world, amble_walker id, amble_error *error) {
    if (!world) {
        amb_fail(error, AMBLE_INVALID, "the world is null");
        return NULL;
    }
    uint32_t index = (uint32_t)id;
    if (index < (uint32_t)world->walker_count && walker_at(world, (int)index)->crowd &&
        walker_id(world, (int)index) == id)
        return walker_at(world, (int)index);
    amb_fail(error, AMBLE_STALE, "the walker was removed, or was never in this world");
    return NULL;
}

static bool check_size(const amble_walker_def *def, amble_error *error) {
    if (!(def->height >= 0))
        return amb_fail(error, AMBLE_INVALID, "a height of %g m is not 0 or more",
                        (double)def->height);
    float leg = amble_rig_leg_length(def->rig) * scale_for(def->rig, def->height);
    if (amble_rig_leg_count(def->rig) > 0 && !(leg >= SHORTEST_LEG && leg <= LONGEST_LEG))
        return amb_fail(
            error, AMBLE_LIMIT,
            "at this height \"%s\" has legs %g m long, and they must be from %g to %g m",
            amble_rig_name(def->rig), (double)leg, (double)SHORTEST_LEG, (double)LONGEST_LEG);
    return true;
}

static bool check_def(const amble_world *world, const amble_walker_def *def, amble_error *error) {
    if (!world || !def->rig)
        return amb_fail(error, AMBLE_INVALID, "the %s is null", world ? "rig" : "world");
    if (!amb_check_heading(def->heading, error))
        return false;
    if (!(def->reaction <= LONGEST_REACTION))
        return amb_fail(error, AMBLE_INVALID, "a reaction of %g seconds is not %g or less",
                        (double)def->reaction, (double)LONGEST_REACTION);
    if (world->first_free < 0 && world->walker_count == AMBLE_MAX_WALKERS)
        return amb_fail(error, AMBLE_LIMIT, "a world holds at most %d walkers", AMBLE_MAX_WALKERS);
    return check_size(def, error) && amb_check_place(def->at, "the place", error) &&
           amb_check_command(def->command, error);
}

static int next_index(const amble_world *world) {
    return world->first_free >= 0 ? world->first_free : world->walker_count;
}

/* It only makes room, so that a walker which is then refused leaves no trace in a snapshot. */
static bool reserve_index(amble_world *world, amble_error *error) {
    return world->first_free >= 0 ||
           (amb_reserve_avoidance(world, world->walker_count + 1, error) &&
            amb_pages_extend(&world->walkers, world->walker_count, sizeof(Walker),
                             &world->allocator, error));
}

static int take_index(amble_world *world) {
    int index = next_index(world);
    if (world->first_free >= 0)
        world->first_free = walker_at(world, index)->seat;
    else
        *walker_at(world, world->walker_count++) = (Walker){0};
    return index;
}

static int reaction_ticks(const amble_walker_def *def, const Subject *subject) {
    float seconds = def->reaction;
    if (seconds < 0 && def->seed != 0)
        seconds = SEEDED_REACTION * absolute(random_at(def->seed, REACTION_DRAW)) *
                  real_second(subject->body, subject->gait->unit);
    return (int)nearest_whole(clamp(seconds, 0, LONGEST_REACTION) * AMBLE_TICK_RATE);
}

static bool seat_walker(amble_world *world, Crowd *crowd, const amble_walker_def *def,
                        amble_error *error) {
    Gait gait;
    Planner planner;
    Subject subject = {crowd->body, world->ground, &planner, &gait};
    amble_placement at = {def->at, tidy_heading(def->heading)};
    if (!amb_stand(&subject, at, scale_for(def->rig, def->height), def->seed))
        return amb_fail_for_ground(def->at, error);
    amb_place_anchor(world, &planner, &gait);
    planner.reaction = reaction_ticks(def, &subject);
    Seat seat = {.due = NEVER, .walker = next_index(world)};
    return amb_crowd_add(crowd, &gait, &planner, seat, &world->allocator, error);
}

amble_walker amble_walker_add(amble_world *world, const amble_walker_def *def, amble_error *error) {
    amble_walker_def known = amble_walker_defaults(NULL);
    if (!amb_read_sized(&known, def, "amble_walker_def", error) ||
        !check_def(world, &known, error) || !reserve_index(world, error))
        return 0;
    Crowd *crowd = amb_crowd_for(world, known.rig, (Cadence){AMBLE_DETAIL_FULL, 0}, error);
    if (!crowd)
        return 0;
    if (!seat_walker(world, crowd, &known, error)) {
        if (crowd->count == 0)
            amb_close_crowd(world, crowd);
        return 0;
    }
    int index = take_index(world);
    Walker *walker = walker_at(world, index);
    *walker = (Walker){.generation = walker->generation + 1,
                       .crowd = crowd,
                       .seat = crowd->count - 1,
                       .rig = known.rig,
                       .scale = scale_for(known.rig, known.height)};
    amb_set_alarm(world, crowd, walker->seat, world->tick);
    amb_pose_walker(world, walker);
    amble_walker_command(world, walker_id(world, index), known.command, NULL);
    return walker_id(world, index);
}

bool amble_walker_remove(amble_world *world, amble_walker id, amble_error *error) {
    Walker *walker = amb_find_walker(world, id, error);
    if (!walker)
        return false;
    world->followers -= planner_of(walker)->controller.in_charge;
    amb_unseat(world, walker);
    world->pilots -= walker->pilot != NULL;
    amb_release(&world->allocator, walker->pilot);
    amb_release(&world->allocator, walker->posture);
    *walker = (Walker){.generation = walker->generation, .seat = world->first_free};
    int index = (int)(uint32_t)id;
    amb_forget_presence(world, index);
    if (walker->generation < UINT32_MAX)
        world->first_free = index;
    return true;
}

bool amble_walker_check(const amble_world *world, amble_walker id, amble_error *error) {
    return amb_find_walker(world, id, error) != NULL;
}

int amble_world_walkers(const amble_world *world, amble_walker *ids, int room) {
    int count = 0;
    for (int i = 0; world && i < world->walker_count; i++) {
        if (!walker_at(world, i)->crowd)
            continue;
        if (ids && count < room)
            ids[count] = walker_id(world, i);
        count++;
    }
    return count;
}

const amble_rig *amble_walker_rig(const amble_world *world, amble_walker id) {
    const Walker *walker = amb_find_walker(world, id, NULL);
    return walker ? walker->rig : NULL;
}

const amble_matrix *amble_walker_matrices(const amble_world *world, amble_walker id) {
    const Walker *walker = amb_find_walker(world, id, NULL);
    return walker ? crowd_matrices(walker->crowd, walker->seat) : NULL;
}

bool amble_walker_get_state(const amble_world *world, amble_walker id, amble_walker_state *state,
                            amble_error *error) {
    const Walker *walker = amb_find_walker(world, id, error);
    if (!walker)
        return false;
    Gait gait;
    Subject subject = open_walker(world, walker, &gait);
    amble_walker_state known = amb_report_state(&subject, (float)world->fraction);
    return amb_write_sized(state, &known, "amble_walker_state", error);
}

bool amble_walker_get_step(const amble_world *world, amble_walker id, int leg, amble_step *step,
                           amble_error *error) {
    const Walker *walker = amb_find_walker(world, id, error);
    if (!walker || !amb_check_leg(walker, leg, error))
        return false;
    Gait gait;
    Subject subject = open_walker(world, walker, &gait);
    amble_step known = amb_report_step(&subject, leg, (float)world->fraction);
    return amb_write_sized(step, &known, "amble_step", error);
}

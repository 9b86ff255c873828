/* A walker's small public state, which every later release can restore. */
#include "base/error.h"
#include "rig/style.h"
#include "steer/run_up.h"
#include "world/world.h"

#include <amble/snapshot.h>

/* A later release that adds fields gives them defaults for a record of this size. */
#define FIRST_RECORD_SIZE 96
#define STYLE_AT offsetof(amble_walker_record, stride)

_Static_assert(sizeof(amble_walker_record) == FIRST_RECORD_SIZE &&
                   STYLE_AT + STYLE_BYTES == FIRST_RECORD_SIZE,
               "stored records hold these fields, in this order");

static bool check_size(const amble_walker_record *record, amble_error *error) {
    if (!record)
        return amb_fail(error, AMBLE_INVALID, "the amble_walker_record is null");
    return record->size == FIRST_RECORD_SIZE ||
           amb_fail(error, AMBLE_INVALID,
                    "the amble_walker_record has size %zu, not %d: it was never set, or is from a "
                    "later release",
                    (size_t)record->size, FIRST_RECORD_SIZE);
}

bool amble_walker_get_record(const amble_world *world, amble_walker id, amble_walker_record *record,
                             amble_error *error) {
    const Walker *walker = amb_find_walker(world, id, error);
    amble_walker_state state = {.size = sizeof state};
    if (!walker || !check_size(record, error) || !amble_walker_get_state(world, id, &state, error))
        return false;
    *record = (amble_walker_record){.size = sizeof *record,
                                    .heading = state.heading,
                                    .position = state.position,
                                    .velocity = state.velocity,
                                    .command = state.command};
    store_style((unsigned char *)record + STYLE_AT, &planner_of(walker)->given_style);
    return true;
}

static bool check_record(const amble_walker_record *record, amble_style *style,
                         amble_error *error) {
    if (!check_size(record, error) || !amb_check_heading(record->heading, error))
        return false;
    if (!amb_check_command(record->velocity, NULL))
        return amb_fail(error, AMBLE_INVALID, "the velocity is not finite");
    *style = loaded_style((const unsigned char *)record + STYLE_AT);
    return amb_check_place(record->position, "the position", error) &&
           amb_check_command(record->command, error) && amble_style_check(style, error);
}

bool amble_walker_set_record(amble_world *world, amble_walker id, const amble_walker_record *record,
                             amble_error *error) {
    Walker *walker = amb_find_walker(world, id, error);
    Arrival arrival;
    if (!walker || !check_record(record, &arrival.style, error))
        return false;
    arrival.at = (amble_placement){record->position, tidy_heading(record->heading)};
    arrival.velocity = record->velocity;
    arrival.tick = world->tick;
    arrival.fraction = (float)world->fraction;

    Gait gait;
    Planner planner;
    Subject subject = open_walker(world, walker, &gait);
    copy_planner(&planner, subject.planner, subject.body);
    subject.planner = &planner;
    if (!amb_arrive_moving(&subject, &arrival))
        return amb_fail_for_ground(record->position, error);
    world->followers -= planner_of(walker)->controller.in_charge;
    copy_planner(planner_of(walker), &planner, subject.body);
    amb_end_trip(walker);
    planner_of(walker)->command = record->command;
    close_walker(world, walker, &gait);
    return true;
}

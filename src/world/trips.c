/* Sending walkers on trips, and asking how those go. */
#include "base/error.h"
#include "base/memory.h"
#include "steer/route.h"
#include "world/world.h"

#define LONGEST_TRIP 86400.0 /* seconds */
#define FASTEST_TRIP 1e6f    /* metres a second */
#define WIDEST_OFFSET 1e6f   /* metres */

static bool check_def(const amble_trip_def *def, amble_error *error) {
    if (!def->path)
        return amb_fail(error, AMBLE_INVALID, "the path is null");
    if (__builtin_isinf(def->facing))
        return amb_fail(error, AMBLE_INVALID, "the facing is not finite");
    return amb_check_range("a trip's time", def->seconds, 0, LONGEST_TRIP, "seconds", error) &&
           check_float_range("the speed", def->speed, 0, FASTEST_TRIP, "metres a second", error) &&
           check_float_range("the offset", def->offset, -WIDEST_OFFSET, WIDEST_OFFSET, "metres",
                             error) &&
           check_float_range("the flank", def->flank, 0, WIDEST_OFFSET, "metres", error) &&
           check_float_range("stop_short", def->stop_short, 0, WIDEST_OFFSET, "metres", error);
}

/* A walker keeps its pilot from its first trip on. */
static bool hire_pilot(amble_world *world, Walker *walker, amble_error *error) {
    if (walker->pilot)
        return true;
    walker->pilot = amb_allocate(&world->allocator, 1, sizeof(Pilot), error);
    world->pilots += walker->pilot != NULL;
    return walker->pilot;
}

static bool is_proven(const amble_trip_def *def, const amble_world *world, const Walker *walker) {
    const amble_path *path = def->path;
    return path->proven_on && path->proven_on == world->ground &&
           path->proven_for == walker->crowd->fingerprint && path->proven_unit == unit_of(walker) &&
           def->offset == 0;
}

bool amble_walker_travel(amble_world *world, amble_walker id, const amble_trip_def *def,
                         amble_error *error) {
    Walker *walker = amb_find_walker(world, id, error);
    amble_trip_def known = amble_trip_defaults(NULL);
    if (!walker || !amb_read_sized(&known, def, "amble_trip_def", error) ||
        !check_def(&known, error))
        return false;
    known.facing = tidy_heading(known.facing);

    Gait gait;
    Pilot pilot;
    Planner planner;
    copy_planner(&planner, planner_of(walker), walker->crowd->body);
    Subject subject = open_walker(world, walker, &gait);
    subject.planner = &planner;
    amb_begin_trip(&pilot, &subject, &known, is_proven(&known, world, walker), world->tick);
    if ((known.seconds > 0 &&
         !amb_time_trip(&pilot, &subject, world->tick, known.seconds, error)) ||
        !hire_pilot(world, walker, error))
        return false;
    world->followers -= planner_of(walker)->controller.in_charge;
    copy_planner(planner_of(walker), &planner, walker->crowd->body);
    *walker->pilot = pilot;
    amb_set_alarm(world, walker->crowd, walker->seat, world->tick);
    return true;
}

void amb_end_trip(const Walker *walker) {
    if (is_under_way(walker->pilot))
        planner_of(walker)->command = (amble_command){0, 0, 0};
    planner_of(walker)->way_left = 0;
    planner_of(walker)->way_is_known = false;
    if (walker->pilot)
        walker->pilot->task = TASK_NONE;
}

static void note_block(amble_trip_state *state, const Pilot *pilot) {
    state->phase = AMBLE_TRIP_BLOCKED;
    state->blocked_at = (double)pilot->stalled_at / AMBLE_TICK_RATE;
}

static amble_trip_state report(const Pilot *pilot, const Subject *subject, float fraction) {
    amble_trip_state state = amb_report_trip(pilot, subject->planner);
    state.blocked_at = __builtin_nan("");
    if (state.phase == AMBLE_TRIP_BLOCKED)
        note_block(&state, pilot);
    state.position = amb_report_state(subject, fraction).position;
    return state;
}

static const Pilot *pilot_of(const Walker *walker) {
    static const Pilot NO_PILOT = {.task = TASK_NONE};
    return walker->pilot ? walker->pilot : &NO_PILOT;
}

bool amble_walker_get_trip(const amble_world *world, amble_walker id, amble_trip_state *state,
                           amble_error *error) {
    const Walker *walker = amb_find_walker(world, id, error);
    if (!walker)
        return false;
    Gait gait;
    Subject subject = open_walker(world, walker, &gait);
    amble_trip_state known = report(pilot_of(walker), &subject, (float)world->fraction);
    return amb_write_sized(state, &known, "amble_trip_state", error);
}

bool amble_walker_foresee_trip(const amble_world *world, amble_walker id, amble_trip_state *end,
                               amble_error *error) {
    const Walker *walker = amb_find_walker(world, id, error);
    if (!walker)
        return false;
    Gait gait;
    Rehearsal rehearsal;
    Subject subject = open_walker(world, walker, &gait);
    amb_begin_rehearsal(&rehearsal, pilot_of(walker), &subject, world->tick);
    amb_rehearse_all(&rehearsal);
    amble_trip_state known = report(&rehearsal.pilot, &rehearsal.subject, 0);
    if (amb_has_given_up(&rehearsal.pilot, &rehearsal.subject, rehearsal.tick))
        note_block(&known, &rehearsal.pilot);
    return amb_write_sized(end, &known, "amble_trip_state", error);
}

static bool check_route(const amble_route_def *def, amble_error *error) {
    amble_point goal = def->goal;
    goal.y = __builtin_isnan(goal.y) ? 0 : goal.y;
    return amb_check_place(goal, "the goal", error) &&
           check_float_range("the speed", def->speed, 0, FASTEST_TRIP, "metres a second", error) &&
           (def->max_places >= 0 ||
            amb_fail(error, AMBLE_INVALID, "max_places is %d, not 0 or more", def->max_places));
}

amble_path *amble_route_find(const amble_world *world, amble_walker id, const amble_route_def *def,
                             amble_error *error) {
    const Walker *walker = amb_find_walker(world, id, error);
    amble_route_def known = amble_route_defaults((amble_point){0, 0, 0});
    if (!walker || !amb_read_sized(&known, def, "amble_route_def", error) ||
        !check_route(&known, error))
        return NULL;
    Gait gait;
    Subject subject = open_walker(world, walker, &gait);
    amble_path *route = amb_find_route(&subject, world->tick, &known, &world->allocator, error);
    if (route) {
        route->proven_for = walker->crowd->fingerprint;
        route->proven_unit = unit_of(walker);
    }
    return route;
}

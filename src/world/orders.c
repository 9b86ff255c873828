/* Telling a walker where and how to walk. All of it waits for the next plan, so that the walk
 * does not depend on where between two ticks it was said. */
#include "base/error.h"
#include "rig/style.h"
#include "world/world.h"

#define MOST_LIMIT 1.5f     /* of the body's own */
#define GENTLEST_SLOPE 1.0f /* degrees */
#define STEEPEST_SLOPE 50.0f
#define SHORTEST_CYCLE 0.01f /* seconds */
#define LONGEST_CYCLE 1000.0f

/* As plan_soon, for what a standing walker may take its time over. */
static bool plan_when_ready(const amble_world *world, const Walker *walker) {
    amb_request_plan(planner_of(walker), ready_at(planner_of(walker), world->tick));
    amb_set_alarm(world, walker->crowd, walker->seat, world->tick);
    return true;
}

bool amble_walker_command(amble_world *world, amble_walker id, amble_command command,
                          amble_error *error) {
    const Walker *walker = amb_find_walker(world, id, error);
    if (!walker || !amb_check_command(command, error))
        return false;
    Planner *planner = planner_of(walker);
    amble_command old = planner->command;
    bool same =
        command.speed == old.speed && command.turn == old.turn && command.strafe == old.strafe;
    same = same && !planner->controller.in_charge && !is_under_way(walker->pilot);
    amb_end_trip(walker);
    if (same)
        return true;
    bool was_led = planner->controller.in_charge;
    world->followers -= was_led;
    planner->controller.in_charge = false;
    planner->command = command;
    planner->stuck = false;
    return was_led ? plan_soon(world, walker) : plan_when_ready(world, walker);
}

bool amble_walker_keep_time(amble_world *world, amble_walker id, float cycle, double at,
                            amble_error *error) {
    const Walker *walker = amb_find_walker(world, id, error);
    if (!walker || (cycle != 0 && !check_float_range("the cycle", cycle, SHORTEST_CYCLE,
                                                     LONGEST_CYCLE, "seconds", error)))
        return false;
    if (!__builtin_isfinite(at))
        return amb_fail(error, AMBLE_INVALID, "the time of the beat is not finite");
    Planner *planner = planner_of(walker);
    planner->beat = cycle;
    planner->beat_lag = cycle > 0 ? (float)__builtin_fmod(at, (double)cycle) / cycle : 0;
    return true;
}

bool amble_walker_set_gait(amble_world *world, amble_walker id, amble_gait gait,
                           amble_error *error) {
    const Walker *walker = amb_find_walker(world, id, error);
    if (!walker)
        return false;
    if (!amble_rig_has_gait(walker->rig, gait))
        return amb_fail(error, AMBLE_INVALID, "\"%s\" has %d legs, and no gait \"%s\"",
                        amble_rig_name(walker->rig), amble_rig_leg_count(walker->rig),
                        amble_gait_name(gait) ? amble_gait_name(gait) : "?");
    planner_of(walker)->wanted_gait = gait;
    return plan_when_ready(world, walker);
}

bool amble_walker_set_style(amble_world *world, amble_walker id, const amble_style *style,
                            amble_error *error) {
    const Walker *walker = amb_find_walker(world, id, error);
    amble_style known;
    if (!walker || !amb_read_style(&known, style, error))
        return false;
    amb_restyle(walker->crowd->body, planner_of(walker), &known);
    return plan_when_ready(world, walker);
}

bool amble_walker_get_style(const amble_world *world, amble_walker id, amble_style *style,
                            amble_error *error) {
    const Walker *walker = amb_find_walker(world, id, error);
    return walker && amb_write_sized(style, &planner_of(walker)->given_style, "amble_style", error);
}

static amble_limits public_limits(Limits limits, float unit) {
    return (amble_limits){sizeof(amble_limits), limits.step_up * unit, limits.drop * unit,
                          angle_of(limits.slope, 1) / RADIANS_PER_DEGREE};
}

static amble_limits highest_limits(const Walker *walker) {
    amble_limits usual = public_limits(amb_default_limits(walker->crowd->body), unit_of(walker));
    return (amble_limits){usual.size, MOST_LIMIT * usual.step_up, MOST_LIMIT * usual.drop,
                          STEEPEST_SLOPE};
}

/* Rounding must not take one out of its range, or what is read could not be set again. */
static amble_limits present_limits(const Walker *walker) {
    amble_limits limits = public_limits(planner_of(walker)->limits, unit_of(walker));
    amble_limits highest = highest_limits(walker);
    limits.step_up = lesser(limits.step_up, highest.step_up);
    limits.drop = lesser(limits.drop, highest.drop);
    limits.slope = clamp(limits.slope, GENTLEST_SLOPE, highest.slope);
    return limits;
}

bool amble_walker_get_limits(const amble_world *world, amble_walker id, amble_limits *limits,
                             amble_error *error) {
    const Walker *walker = amb_find_walker(world, id, error);
    if (!walker)
        return false;
    amble_limits known = present_limits(walker);
    return amb_write_sized(limits, &known, "amble_limits", error);
}

bool amble_walker_set_limits(amble_world *world, amble_walker id, const amble_limits *limits,
                             amble_error *error) {
    const Walker *walker = amb_find_walker(world, id, error);
    if (!walker)
        return false;
    Planner *planner = planner_of(walker);
    float unit = unit_of(walker);
    amble_limits known = present_limits(walker), highest = highest_limits(walker);
    if (!amb_read_sized(&known, limits, "amble_limits", error) ||
        !check_float_range("step_up", known.step_up, 0, highest.step_up, "metres", error) ||
        !check_float_range("drop", known.drop, 0, highest.drop, "metres", error) ||
        !check_float_range("slope", known.slope, GENTLEST_SLOPE, highest.slope, "degrees", error))
        return false;
    Turn slope = small_turn(known.slope * RADIANS_PER_DEGREE);
    planner->limits = (Limits){known.step_up / unit, known.drop / unit, slope.sin / slope.cos};
    planner->stuck = false;
    return plan_when_ready(world, walker);
}

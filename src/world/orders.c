/* What a caller can tell a walker to do. Nearly all of it waits for the next plan, so that the walk
 * does not depend on where between two ticks it was said. */
#include "base/error.h"
#include "rig/style.h"
#include "world/world.h"

#define HIGHEST_JUMP 2.0f /* leg lengths */
#define LOWEST_JUMP 0.02f
#define MOST_LIMIT 1.5f     /* of the body's own */
#define GENTLEST_SLOPE 1.0f /* degrees */
#define STEEPEST_SLOPE 50.0f
#define SHORTEST_CYCLE 0.01f /* seconds */
#define LONGEST_CYCLE 1000.0f
#define LONGEST_REACH 60.0f /* seconds */
#define HARDEST_SHOVE 1e6f  /* metres a second */
#define NO_MOTION 1e3f      /* a speed that no controller has, so that the first tick plans */

/* Always true, so that a call can end on it. */
static bool plan_soon(const amble_world *world, const Walker *walker) {
    amb_request_plan(planner_of(walker), world->tick + 1);
    amb_set_alarm(world, walker->crowd, walker->seat, world->tick);
    return true;
}

/* The same for what a standing walker may take its time over. */
static bool plan_when_ready(const amble_world *world, const Walker *walker) {
    amb_request_plan(planner_of(walker), ready_at(planner_of(walker), world->tick));
    amb_set_alarm(world, walker->crowd, walker->seat, world->tick);
    return true;
}

static bool check_placement(amble_placement placement, amble_error *error) {
    return amb_check_place(placement.position, "the place", error) &&
           amb_check_heading(placement.heading, error);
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

/* ---- How it walks ---- */

bool amble_walker_keep_time(amble_world *world, amble_walker id, float cycle, double at,
                            amble_error *error) {
    const Walker *walker = amb_find_walker(world, id, error);
    if (!walker || (cycle != 0 && !amb_check_range("the cycle", cycle, SHORTEST_CYCLE,
                                                   LONGEST_CYCLE, "s", error)))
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
        !amb_check_range("step_up", known.step_up, 0, highest.step_up, "m", error) ||
        !amb_check_range("drop", known.drop, 0, highest.drop, "m", error) ||
        !amb_check_range("slope", known.slope, GENTLEST_SLOPE, highest.slope, "degrees", error))
        return false;
    Turn slope = small_turn(known.slope * RADIANS_PER_DEGREE);
    planner->limits = (Limits){known.step_up / unit, known.drop / unit, slope.sin / slope.cos};
    planner->stuck = false;
    return plan_when_ready(world, walker);
}

/* ---- Inside a game ---- */

bool amble_walker_jump(amble_world *world, amble_walker id, float height, amble_error *error) {
    const Walker *walker = amb_find_walker(world, id, error);
    if (!walker || !amb_check_range("the jump's height", height, LOWEST_JUMP * unit_of(walker),
                                    HIGHEST_JUMP * unit_of(walker), "m", error))
        return false;
    Planner *planner = planner_of(walker);
    if (planner->footing != ON_FOOT || planner->controller.in_charge)
        return true;
    planner->jump = height / unit_of(walker);
    return plan_soon(world, walker);
}

bool amble_walker_shove(amble_world *world, amble_walker id, amble_vec3 velocity,
                        amble_error *error) {
    const Walker *walker = amb_find_walker(world, id, error);
    if (!walker ||
        !amb_check_range("the shove", length(vec_from(velocity)), 0, HARDEST_SHOVE, "m/s", error))
        return false;
    Planner *planner = planner_of(walker);
    planner->shove = add_scaled(planner->shove, vec_from(velocity),
                                1 / real_speed(walker->crowd->body, unit_of(walker)));
    return plan_soon(world, walker);
}

bool amble_walker_teleport(amble_world *world, amble_walker id, amble_point at, float heading,
                           amble_error *error) {
    Walker *walker = amb_find_walker(world, id, error);
    if (!walker || !check_placement((amble_placement){at, heading}, error))
        return false;
    Gait gait;
    Subject subject = open_walker(world, walker, &gait);
    if (!amb_teleport(&subject, (amble_placement){at, tidy_heading(heading)},
                      (float)world->fraction))
        return amb_fail_for_ground(at, error);
    close_walker(world, walker, &gait);
    amb_end_trip(walker);
    return plan_soon(world, walker);
}

bool amble_walker_follow(amble_world *world, amble_walker id, amble_point position, float heading,
                         amble_error *error) {
    const Walker *walker = amb_find_walker(world, id, error);
    if (!walker || !check_placement((amble_placement){position, heading}, error))
        return false;
    Planner *planner = planner_of(walker);
    Controller *controller = &planner->controller;
    amb_end_trip(walker);
    if (!controller->in_charge) {
        amble_walker_state state = {.size = sizeof state};
        amble_walker_get_state(world, id, &state, NULL);
        *controller = (Controller){.in_charge = true,
                                   .from = {state.position, state.heading},
                                   .planned = {NO_MOTION, 0, 0}};
        controller->level = (float)(state.position.y - planner->anchor.y) / unit_of(walker);
        planner->jump = planner->footing == ON_FOOT ? 0 : planner->jump;
        world->followers++;
        amb_set_alarm(world, walker->crowd, walker->seat, world->tick);
    }
    controller->wanted_heading = tidy_heading(heading);
    controller->to = (amble_placement){position, controller->wanted_heading};
    controller->is_fresh = true;
    return true;
}

bool amble_world_move_support(amble_world *world, uint32_t support, amble_placement from,
                              amble_placement to, amble_error *error) {
    if (!world || support == 0)
        return amb_fail(error, AMBLE_INVALID,
                        world ? "support 0 is ground that never moves" : "the world is null");
    if (!check_placement(from, error) || !check_placement(to, error))
        return false;
    from.heading = tidy_heading(from.heading);
    to.heading = tidy_heading(to.heading);
    for (int i = 0; i < world->walker_count; i++) {
        Walker *walker = walker_at(world, i);
        if (!walker->crowd || !amb_stands_on(walker->crowd->body, planner_of(walker), support))
            continue;
        Gait gait;
        Subject subject = open_walker(world, walker, &gait);
        amb_ride_support(&subject, support, from, to, world->tick);
        close_walker(world, walker, &gait);
    }
    return true;
}

static bool order_leg(amble_world *world, amble_walker id, int leg, LegOrder order,
                      amble_error *error) {
    const Walker *walker = amb_find_walker(world, id, error);
    if (!walker || !amb_check_leg(walker, leg, error))
        return false;
    Planner *planner = planner_of(walker);
    int legs = amble_rig_leg_count(walker->rig), taken = 0;
    for (int other = 0; other < legs; other++)
        taken += (other == leg ? order : planner->legs[other].order).mode != LEG_WALKING;
    if (2 * taken > legs)
        return amb_fail(error, AMBLE_LIMIT, "\"%s\" can do without at most %d of its %d legs",
                        amble_rig_name(walker->rig), legs / 2, legs);
    order.is_new = true;
    order.seconds /= real_second(walker->crowd->body, unit_of(walker));
    planner->legs[leg].order = order;
    return plan_soon(world, walker);
}

bool amble_walker_reach(amble_world *world, amble_walker id, int leg, amble_point target,
                        float seconds, amble_error *error) {
    return amb_check_place(target, "the target", error) &&
           amb_check_range("the time", seconds, 0, LONGEST_REACH, "s", error) &&
           order_leg(world, id, leg,
                     (LegOrder){.mode = LEG_REACHING, .seconds = seconds, .target = target}, error);
}

bool amble_walker_disable_leg(amble_world *world, amble_walker id, int leg, amble_error *error) {
    return order_leg(world, id, leg, (LegOrder){.mode = LEG_TUCKED}, error);
}

bool amble_walker_restore_leg(amble_world *world, amble_walker id, int leg, amble_error *error) {
    return order_leg(world, id, leg, (LegOrder){.mode = LEG_WALKING}, error);
}

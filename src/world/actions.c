/* What a game does to a walker: jumps, shoves, follow mode, moving ground and taken legs. As
 * with orders, nearly all of it waits for the next plan. */
#include "base/error.h"
#include "world/world.h"

#define HIGHEST_JUMP 2.0f /* leg lengths */
#define LOWEST_JUMP 0.02f
#define LONGEST_REACH 60.0f /* seconds */
#define HARDEST_SHOVE 1e6f  /* metres a second */
#define NO_MOTION 1e3f      /* a speed that no controller has, so that the first tick plans */

static bool check_placement(amble_placement placement, amble_error *error) {
    return amb_check_place(placement.position, "the place", error) &&
           amb_check_heading(placement.heading, error);
}

bool amble_walker_jump(amble_world *world, amble_walker id, float height, amble_error *error) {
    const Walker *walker = amb_find_walker(world, id, error);
    if (!walker || !check_float_range("the jump's height", height, LOWEST_JUMP * unit_of(walker),
                                      HIGHEST_JUMP * unit_of(walker), "metres", error))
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
    if (!walker || !check_float_range("the shove", length(vec_from(velocity)), 0, HARDEST_SHOVE,
                                      "metres a second", error))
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
           check_float_range("the time", seconds, 0, LONGEST_REACH, "seconds", error) &&
           order_leg(world, id, leg,
                     (LegOrder){.mode = LEG_REACHING, .seconds = seconds, .target = target}, error);
}

bool amble_walker_disable_leg(amble_world *world, amble_walker id, int leg, amble_error *error) {
    return order_leg(world, id, leg, (LegOrder){.mode = LEG_TUCKED}, error);
}

bool amble_walker_restore_leg(amble_world *world, amble_walker id, int leg, amble_error *error) {
    return order_leg(world, id, leg, (LegOrder){.mode = LEG_WALKING}, error);
}

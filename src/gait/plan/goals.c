/* Turns the command into the root's goals: slower on hard ground, and none at a barrier. */
#include "gait/plan/feet.h"
#include "gait/plan/pace.h"
#include "gait/plan/way.h"

static void set_blocked(Planner *planner, bool blocked) {
    if (blocked && !planner->blocked)
        planner->news |= 1u << AMBLE_EVENT_BLOCKED;
    planner->blocked = blocked;
}

static void slow_for_ground(Planning *p, bool obliged) {
    Root *root = &p->gait->root;
    Planner *planner = p->planner;
    float effort = square_root(square(root->speed.goal) + square(root->strafe.goal));
    float safe = amb_safe_speed(p, effort);
    bool cramped = p->walls && !obliged && safe == 0 && amb_turns_into_wall(p, LOOK_AGAIN);
    root->turn.goal = cramped ? 0 : root->turn.goal;
    if (obliged || effort == 0) {
        planner->stuck = false;
        set_blocked(planner, cramped);
        return;
    }
    root->speed.goal *= safe / effort;
    root->strafe.goal *= safe / effort;
    set_blocked(planner, safe == 0);
}

static void wish_goals(Planning *p) {
    Root *root = &p->gait->root;
    amble_command command = p->planner->command;
    if (p->planner->dodge.is_on)
        command = (amble_command){p->planner->dodge.speed, command.turn, p->planner->dodge.strafe};
    float speed = real_speed(p->body, p->gait->unit);
    root->speed.goal = command.speed / speed;
    root->strafe.goal = command.strafe / speed;
    root->turn.goal = command.turn * real_second(p->body, p->gait->unit) * RADIANS_PER_DEGREE;
    amb_limit_goals(p);
    amb_spare_motors(p);
}

void amb_obey_command(Planning *p) {
    Root *root = &p->gait->root;
    Planner *planner = p->planner;
    /* A controller, or a jump that has begun, has already decided where the root goes. */
    bool obliged = planner->controller.in_charge || planner->footing != ON_FOOT;
    if (!obliged)
        wish_goals(p);
    slow_for_ground(p, obliged);
    p->halting = root->speed.goal == 0 && root->strafe.goal == 0 && root->turn.goal == 0;
    forget_forecast(p);
}

static void stop_after(Spring *spring, float distance) {
    spring->goal = 0;
    spring->rate = rate_to_coast(spring->value, distance);
}

void amb_stop_over_feet(Planning *p) {
    Root *root = &p->gait->root;
    if (p->planner->controller.in_charge || p->planner->footing != ON_FOOT)
        return;
    Course now = amb_course_at(p, 0);
    Vec lead = {0};
    for (int limb = 0; limb < p->body->limb_count; limb++)
        if (is_walking(p, limb))
            lead = add(lead, subtract(foothold_of(&p->gait->steps[limb]).place,
                                      amb_home_of(p, limb, &now).place));
    lead = scaled(lead, 1 / (float)p->walking_limbs);
    if (root->speed.goal != 0 || root->strafe.goal != 0) {
        p->planner->stuck = true;
        set_blocked(p->planner, true);
    }
    stop_after(&root->speed, dot(lead, forward_of(now.facing)));
    stop_after(&root->strafe, dot(lead, left_of(now.facing)));
    p->halting = root->turn.goal == 0;
    forget_forecast(p);
}

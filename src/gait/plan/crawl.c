/* The crawl's timing: one leg swings, the trunk shifts its weight off the next, and that one
 * swings. The feet set the pace, and the root slows down for them. */
#include "gait/plan/carriage.h"
#include "gait/plan/pace.h"

#define SWING_TIME 0.42f    /* seconds, for hips 1 m high */
#define QUICK_SWING 0.34f   /* seconds, with legs to spare, of which there are more to get round */
#define USUAL_SHIFT 0.36f   /* seconds between two swings, on four legs */
#define SHORTEST_SHIFT 0.1f /* and with a trunk that need not move */
#define SHIFT_ACCELERATION 3.5f /* m/s^2 at its peak */
#define STANCE_TRAVEL 0.6f      /* of the body's range, leaving the rest for the shift */
#define FURTHEST_BEHIND 0.4f    /* likewise: how far from its home a foot may be left */
#define MOST_SIDESTEP 0.3f      /* of the hips' height in a stance, for upright legs */
#define SLOWEST 0.05f           /* of its goals, so that waiting for a foot is never a halt */
#define FEWEST_LEGS 4           /* one in the air, and three to stand on */

Rhythm amb_crawl_rhythm(const Body *body, float speed) {
    bool has_spare = body->limb_count > FEWEST_LEGS;
    float swing = (has_spare ? QUICK_SWING : SWING_TIME) * hip_beat(body);
    float cycle = (float)body->limb_count * (swing + (has_spare ? SHORTEST_SHIFT : USUAL_SHIFT));
    return (Rhythm){.cycle = cycle, .swing = swing, .stance = cycle - swing, .speed = speed};
}

float amb_crawl_speed(const Body *body) {
    return STANCE_TRAVEL * body->range / amb_crawl_rhythm(body, 0).stance;
}

/* A level vector in the root's axes, as the share of a foot's range that it uses up. An upright leg
 * has less room to the side, where the trunk's shift adds to its lean. */
static Vec against_range(const Body *body, const Limb *limb, float aside, float ahead) {
    float sideways = MOST_SIDESTEP * body->hip_height / STANCE_TRAVEL;
    return (Vec){aside / (limb->splay == 0 ? lesser(sideways, body->range) : body->range), 0,
                 ahead / body->range};
}

/* Of a foot's home, in ranges a second, once the root has reached its goals. */
static Vec home_velocity(const Planning *p, int limb) {
    const Root *root = &p->gait->root;
    const Limb *leg = &p->body->limbs[limb];
    return against_range(p->body, leg, root->strafe.goal + root->turn.goal * leg->home.z,
                         root->speed.goal - root->turn.goal * leg->home.x);
}

/* The share of the goals at which a foot is still in range when its turn comes. */
static float share_within_range(const Planning *p, int limb, float cycle) {
    const Root *root = &p->gait->root;
    const Limb *leg = &p->body->limbs[limb];
    Turn facing = turn_of(root->heading);
    Vec foot = subtract(foothold_of(&p->gait->steps[limb]).place, (Vec){root->x, 0, root->z});
    Vec lead = against_range(p->body, leg, dot(foot, left_of(facing)) - leg->home.x,
                             dot(foot, forward_of(facing)) - leg->home.z);
    float wait = p->planner->cycle > 0 ? at_least(p->planner->legs[limb].ahead, 0) : 1;
    Vec travel = scaled(home_velocity(p, limb), wait * cycle);
    float distance = length(travel);
    float room = FURTHEST_BEHIND + dot(lead, travel) / at_least(distance, TINY);
    return at_least(room, 0) < distance ? at_least(room, 0) / distance : 1;
}

void amb_limit_crawl(Planning *p) {
    Root *root = &p->gait->root;
    float top = amb_crawl_speed(p->body) / p->body->range, busiest = top;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        busiest = greater(busiest, length(home_velocity(p, limb)));
    scale_goals(root, top / busiest);

    float share = 1, cycle = amb_crawl_rhythm(p->body, 0).cycle;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        if (is_walking(p, limb))
            share = lesser(share, share_within_range(p, limb, cycle));
    scale_goals(root, at_least(share, SLOWEST));
}

/* A lift-off that has been promised stands, since the trunk is on its way for it. */
static float lift_time(Planning *p, int limb) {
    float down = 0;
    for (int other = 0; other < p->body->limb_count; other++)
        down = greater(down, is_walking(p, other) ? landing_of(p, other) : 0);
    int64_t promised = p->planner->legs[limb].lift_at;
    if (promised != NEVER && promised > p->tick)
        return greater(time_until(p, promised), down > 0 ? down + SHORTEST_SHIFT / 2 : 0);
    /* A cubic from rest to rest peaks at an acceleration of 6 d / t^2. */
    float shift = square_root(6 * amb_shift_to_spare(p, limb, down) / SHIFT_ACCELERATION);
    return down + at_least(shift, SHORTEST_SHIFT);
}

void amb_schedule_crawl(Planning *p, const bool *steps) {
    const Leg *legs = p->planner->legs;
    int next = -1;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        if (steps[limb] && (next < 0 || legs[limb].ahead < legs[next].ahead))
            next = limb;
    float time = next < 0 ? NO_LIFT : lift_time(p, next);
    if (next >= 0)
        amb_start_cycle(p, next, time);
    for (int limb = 0; limb < p->body->limb_count; limb++)
        amb_set_lift(p, limb, limb == next ? time : NO_LIFT);
}

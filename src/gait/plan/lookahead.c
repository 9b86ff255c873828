/* Turns the command into the root's goals, braking for an edge, a hole or a face too steep. */
#include "gait/plan/planning.h"

#define NATURAL_PACE 1.35f /* metres a second: a Froude number of 0.19 */
#define FASTEST_SPEED 2.2f /* a Froude number of 0.5, where walking ends */
#define FASTEST_STRAFE 0.7f
#define FASTEST_TURN 150.0f /* degrees a second */

enum {
    MOST_PROBES = 16
};
#define PROBE_SPACING 0.25f
#define PROBE_HEIGHT 1.0f  /* above the feet, from where it looks down */
#define STEEPEST_RISE 0.5f /* over two probes, which is 45 degrees; also sideways */
#define HIGHEST_STEP 0.33f /* between two probes */
#define SIDE_MARGIN 0.1f   /* beyond the circle that the feet need */
#define FRONT_MARGIN 0.45f
#define SLOWEST_STEP 0.65f    /* seconds that may pass before it looks again */
#define SLOWEST_APPROACH 0.3f /* metres a second; below this it stops instead */
#define RESTART_ROOM 0.4f   /* more room that a blocked walker needs, so that it does not dither */
#define TURN_FORESIGHT 0.7f /* seconds of turning that bend the line of probes */

float amb_natural_pace(float leg_length) {
    return NATURAL_PACE * square_root(leg_length);
}

amble_command amb_command_limits(float leg_length) {
    float beat = square_root(leg_length);
    return (amble_command){FASTEST_SPEED * beat, FASTEST_TURN / beat, FASTEST_STRAFE * beat};
}

/* Pairs of points, left and right, along the arc that the goals lead along. */
static void lay_probes(const Planning *p, float effort, amble_vec3 *points, int pairs) {
    const Root *root = &p->gait->root;
    Vec centre = {root->x, p->gait->steps[p->planner->last_limb].y[0] + PROBE_HEIGHT, root->z};
    float course = root->heading + angle_of(root->strafe.goal, root->speed.goal);
    float half_width = p->body->radius + SIDE_MARGIN;
    for (int i = 0; i < pairs; i++) {
        float seconds = at_most((float)i * PROBE_SPACING / effort, TURN_FORESIGHT);
        Turn way = turn_of(course + root->turn.goal * seconds);
        centre = add_scaled(centre, forward_of(way), PROBE_SPACING);
        *points++ = vec3_from(add_scaled(centre, left_of(way), half_width));
        *points++ = vec3_from(add_scaled(centre, left_of(way), -half_width));
    }
}

/* Written so that NaN, which is no ground, fails. */
static bool is_passable(const float *heights, int index, float width) {
    float across = absolute(heights[index] - heights[index ^ 1]);
    return across <= width * STEEPEST_RISE / (2 * PROBE_SPACING) &&
           (index < 2 || absolute(heights[index] - heights[index - 2]) <= HIGHEST_STEP) &&
           (index < 4 || absolute(heights[index] - heights[index - 4]) <= STEEPEST_RISE);
}

/* How far the way is clear, up to a little past `distance`. */
static float clear_distance(const Planning *p, float effort, float distance) {
    amble_vec3 points[2 * MOST_PROBES];
    float heights[2 * MOST_PROBES];
    int pairs = (int)at_most(distance / PROBE_SPACING + 1, MOST_PROBES);
    lay_probes(p, effort, points, pairs);
    amb_heights_under(p, points, heights, 2 * pairs);
    int clear = 0;
    while (clear < 2 * pairs && is_passable(heights, clear, 2 * (p->body->radius + SIDE_MARGIN)))
        clear++;
    int clear_pairs = clear / 2;
    return (float)clear_pairs * PROBE_SPACING;
}

/* The share of the commanded speed that still lets it stop in time. */
static float safe_share(const Planning *p, float effort) {
    const Root *root = &p->gait->root;
    /* A critically damped spring coasts for 2 v / w. */
    float along = (root->speed.value * root->speed.goal + root->strafe.value * root->strafe.goal);
    float reserved = 2 * at_least(along, 0) / (effort * SPRING_RATE) + p->body->radius +
                     FRONT_MARGIN - PROBE_SPACING + (p->planner->blocked ? RESTART_ROOM : 0);
    float room = clear_distance(p, effort, reserved + effort * SLOWEST_STEP) - reserved;
    float safe = room / SLOWEST_STEP;
    if (safe >= effort)
        return 1;
    return safe < SLOWEST_APPROACH ? 0 : safe / effort;
}

void amb_obey_command(Planning *p) {
    Root *root = &p->gait->root;
    amble_command command = p->planner->command;
    float beat = square_root(p->gait->unit);
    root->speed.goal = clamp(command.speed / beat, -FASTEST_SPEED, FASTEST_SPEED);
    root->strafe.goal = clamp(command.strafe / beat, -FASTEST_STRAFE, FASTEST_STRAFE);
    root->turn.goal = clamp(command.turn * beat, -FASTEST_TURN, FASTEST_TURN) * RADIANS_PER_DEGREE;

    float effort = square_root(square(root->speed.goal) + square(root->strafe.goal));
    float share = effort > 0 ? safe_share(p, effort) : 1;
    root->speed.goal *= share;
    root->strafe.goal *= share;
    p->planner->blocked = share == 0;
    p->halting = effort * share == 0 && root->turn.goal == 0;
}

/* Turns the command into the root's goals: slower on hard ground, and none at a barrier. */
#include "gait/plan/planning.h"

#define STEP_UP 0.28f /* metres, for a body whose hips are as high as its legs are long */
#define DROP 0.34f
#define STEEPEST_SLOPE 0.78f /* 38 degrees */
#define WIDEST_GAP 0.46f     /* of the body's range */

enum {
    MOST_PROBES = 56
};
#define PROBE_SPACING 0.15f
#define LOOK_BEHIND 0.45f    /* metres behind the rear feet's home, where they may still be */
#define EDGE_BEND 0.055f     /* change of rise from one probe to the next that marks an edge */
#define TRACK_SHARE 0.7f     /* of a many-legged stance, which must be on passable ground */
#define FRONT_MARGIN 0.3f    /* metres left between the body and a barrier */
#define TURN_FORESIGHT 0.7f  /* seconds of turning that bend the line of probes */
#define GRADE_FORESIGHT 0.9f /* seconds of travel within which a slope slows it */

#define LOOK_AGAIN 0.65f      /* seconds that may pass before the next plan */
#define SLOWEST_APPROACH 0.2f /* metres a second; below this it stops instead */
#define RESTART_ROOM 0.3f  /* more room that a blocked walker needs, so that it does not dither */
#define WALKING_CLIMB 0.7f /* metres a second, up or down */
#define RUNNING_CLIMB 1.15f
#define SLOWEST_RUN 2.4f
#define ROUGH_PACE 0.56f /* of the natural one */

Limits amb_default_limits(const Body *body) {
    float tallness = (1 + body->hip_height) / 2;
    return (Limits){STEP_UP * tallness, DROP * tallness, STEEPEST_SLOPE};
}

/* The line along which it means to go, from behind its feet. */
typedef struct {
    int count, own; /* of stations, and the one at the root */
    Vec places[MOST_PROBES];
    Vec lefts[MOST_PROBES];
    float length, width; /* of its stance from the root, along the way and across it */
    float front, flank;  /* the same for its whole body */
} Way;

static void measure_body(const Body *body, Turn aside, Way *way) {
    float along = absolute(aside.cos), across = absolute(aside.sin);
    way->length = along * body->half_length + across * body->half_stance;
    way->width = along * body->half_stance + across * body->half_length;
    way->front = along * body->extent.z + across * body->extent.x;
    way->flank = along * body->extent.x + across * body->extent.z;
}

/* Each probe looks down from as high as the ground could have climbed, but from under any roof that
 * the body fits beneath. */
static void lay_way(const Planning *p, float course, float effort, float distance, Way *way) {
    const Root *root = &p->gait->root;
    float level = p->gait->height.start - amb_stature(p);
    way->own = (int)((way->length + LOOK_BEHIND) / PROBE_SPACING);
    way->own = way->own < MOST_PROBES / 2 ? way->own : MOST_PROBES / 2;
    way->count = (int)at_most((float)way->own + 2 + distance / PROBE_SPACING, MOST_PROBES);

    Turn facing = turn_of(course);
    float bend = root->turn.goal * PROBE_SPACING / at_least(effort, 0.3f);
    Turn turn = small_turn(clamp(bend, -1, 1));
    int bending_until = way->own + (int)(effort * TURN_FORESIGHT / PROBE_SPACING);
    Vec place = add_scaled((Vec){root->x, 0, root->z}, forward_of(facing),
                           -PROBE_SPACING * (float)way->own);
    for (int i = 0; i < way->count; i++) {
        float climbed = LOOK_FROM * (1 + PROBE_SPACING * absolute((float)(i - way->own)));
        way->places[i] = (Vec){place.x, level + lesser(climbed, p->body->extent.y), place.z};
        way->lefts[i] = left_of(facing);
        if (i >= way->own && i < bending_until)
            facing = (Turn){facing.sin * turn.cos + facing.cos * turn.sin,
                            facing.cos * turn.cos - facing.sin * turn.sin};
        place = add_scaled(place, forward_of(facing), PROBE_SPACING);
    }
}

/* Heights `aside` of the way, at every `stride`th station from `first`. */
static void probe(const Planning *p, const Way *way, float aside, int first, int stride,
                  float *heights) {
    amble_vec3 points[MOST_PROBES];
    int count = 0;
    for (int i = first; i < way->count; i += stride)
        points[count++] = vec3_from(add_scaled(way->places[i], way->lefts[i], aside));
    amb_heights_under(p, points, heights, count);
}

/* Three rises in a row, all too steep, are a face rather than a step. */
static bool is_steep_face(const float *heights, float most_rise) {
    float a = heights[-2] - heights[-3], b = heights[-1] - heights[-2],
          c = heights[0] - heights[-1];
    return lesser(a, lesser(b, c)) > most_rise || greater(a, greater(b, c)) < -most_rise;
}

/* The first station that it cannot get to along one track. Holes and pits are stepped over. */
static int first_barrier(const Planning *p, const Way *way, float aside, const float *heights) {
    const Limits *limits = &p->planner->limits;
    float most_rise = limits->slope * PROBE_SPACING;
    float level = p->gait->height.start - amb_stature(p), rise = 0;
    int last = way->own; /* that bears */
    if (absolute(heights[last] - level) < limits->drop + limits->slope * (PROBE_SPACING + absolute(aside)))
        level = heights[last];
    for (int i = last + 1; i < way->count; i++) {
        float change = heights[i] - level;
        if (change > limits->step_up + at_least(rise, 0))
            return i;
        if (change >= -limits->drop + at_most(rise, 0)) {
            if (last == i - 1 && i - 3 >= way->own && is_steep_face(&heights[i], most_rise))
                return i - 2;
            rise = absolute(change) <= most_rise ? change : 0;
            level = heights[i];
            last = i;
        } else if ((float)(i - last - 1) * PROBE_SPACING > WIDEST_GAP * p->body->range) {
            break;
        }
    }
    return last + 1;
}

/* The first station at which a wall or a steep bank is in the way of the body's sides. */
static int first_wall(const Planning *p, const Way *way, const float *middle, int until) {
    enum {
        EVERY = 2
    };
    float left[MOST_PROBES], right[MOST_PROBES];
    const Limits *limits = &p->planner->limits;
    float bank = limits->slope * way->flank;
    int first = way->own + 1 + (int)(way->length / PROBE_SPACING);
    probe(p, way, way->flank, first, EVERY, left);
    probe(p, way, -way->flank, first, EVERY, right);
    for (int i = first, k = 0; i < until; i += EVERY, k++) {
        float rise_left = left[k] - middle[i], rise_right = right[k] - middle[i];
        bool wall = rise_left > bank + limits->step_up || rise_right > bank + limits->step_up;
        if (wall || (absolute(rise_left) > bank && absolute(rise_right) > bank &&
                     rise_left * rise_right < 0))
            return i - 1;
    }
    return until;
}

/* Notes edges and the steepest grade, on the ground that it will cross soon. */
static void survey(Planning *p, const Way *way, const float *heights, int until) {
    enum {
        SPAN = 4
    };
    for (int i = 2; i < until; i++) {
        p->rough |= !(absolute(heights[i] - 2 * heights[i - 1] + heights[i - 2]) < EDGE_BEND);
        if (i >= way->own && i >= SPAN)
            p->grade = greater(absolute(heights[i] - heights[i - SPAN]) / (SPAN * PROBE_SPACING),
                               p->grade);
    }
    p->grade = lesser(p->grade, p->planner->limits.slope);
}

/* Metres from the root that the way is clear for. */
static float look_along(Planning *p, const Way *way, float effort) {
    float tracks[2][MOST_PROBES];
    int track_count = is_biped(p->body) ? 1 : 2, barrier = way->count;
    int soon = way->own + 3 + (int)((way->length + effort * GRADE_FORESIGHT) / PROBE_SPACING);
    for (int i = 0; i < track_count; i++) {
        float aside = track_count == 1 ? 0 : (float)(2 * i - 1) * TRACK_SHARE * way->width;
        probe(p, way, aside, 0, 1, tracks[i]);
        int first = first_barrier(p, way, aside, tracks[i]);
        barrier = first < barrier ? first : barrier;
        survey(p, way, tracks[i], soon < first ? soon : first);
    }
    for (int i = 0; track_count == 2 && i < barrier; i++)
        tracks[0][i] = greater(tracks[0][i], tracks[1][i]);
    return (float)(first_wall(p, way, tracks[0], barrier) - 1 - way->own) * PROBE_SPACING;
}

static float ground_speed_limit(const Planning *p, float effort) {
    float beat = square_root(p->body->hip_height), grade = at_least(p->grade, 1e-3f);
    if (p->rough)
        return ROUGH_PACE * amb_natural_pace(p->body, 1);
    float running = RUNNING_CLIMB * beat / grade;
    return lesser(running, effort) > SLOWEST_RUN * beat ? running : WALKING_CLIMB * beat / grade;
}

/* The speed that suits the ground, and still lets it stop in time. */
static float safe_speed(Planning *p, float effort) {
    const Root *root = &p->gait->root;
    float aside = angle_of(root->strafe.goal, root->speed.goal);
    Turn direction = turn_of(aside);
    Way way;
    measure_body(p->body, direction, &way);
    /* A critically damped spring coasts for 2 v / w. */
    float along = root->speed.value * direction.cos + root->strafe.value * direction.sin;
    float reserved = 2 * at_least(along, 0) / SPRING_RATE + way.front + FRONT_MARGIN +
                     (p->planner->blocked ? RESTART_ROOM : 0);
    lay_way(p, root->heading + aside, effort,
            reserved + effort * LOOK_AGAIN + WIDEST_GAP * p->body->range, &way);
    float safe = (look_along(p, &way, effort) - reserved) / LOOK_AGAIN;
    if (p->planner->stuck || safe < lesser(effort, SLOWEST_APPROACH))
        return 0;
    return lesser(lesser(safe, effort), ground_speed_limit(p, effort));
}

static void slow_for_ground(Planning *p, bool obliged) {
    Root *root = &p->gait->root;
    Planner *planner = p->planner;
    float effort = square_root(square(root->speed.goal) + square(root->strafe.goal));
    float safe = safe_speed(p, effort);
    if (obliged || effort == 0) {
        planner->blocked = planner->stuck = false;
        return;
    }
    root->speed.goal *= safe / effort;
    root->strafe.goal *= safe / effort;
    if (safe == 0 && !planner->blocked)
        planner->news |= 1u << AMBLE_EVENT_BLOCKED;
    planner->blocked = safe == 0;
}

void amb_obey_command(Planning *p) {
    Root *root = &p->gait->root;
    Planner *planner = p->planner;
    /* A controller, or a jump that has begun, has already decided where the root goes. */
    bool obliged = planner->controller.in_charge || planner->footing != ON_FOOT;
    if (!obliged) {
        float beat = square_root(p->gait->unit);
        root->speed.goal = planner->command.speed / beat;
        root->strafe.goal = planner->command.strafe / beat;
        root->turn.goal = planner->command.turn * beat * RADIANS_PER_DEGREE;
        amb_limit_goals(p);
    }
    slow_for_ground(p, obliged);
    p->halting = root->speed.goal == 0 && root->strafe.goal == 0 && root->turn.goal == 0;
    p->forecast_count = 0;
}

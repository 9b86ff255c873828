/* Looks along the way ahead, for the speed that the ground allows. */
#include "gait/plan/way.h"

#define STEP_UP 0.28f        /* metres, for a body whose hips are as high as its legs are long */
#define DROP 0.34f           /* metres down, likewise */
#define STEEPEST_SLOPE 0.78f /* rise over run: 38 degrees */

#define LOOK_BEHIND 0.45f    /* metres behind the rear feet's home, where they may still be */
#define FOOT_TUCK 0.26f      /* metres that a foot moves inward to stay on a ledge */
#define UNEVEN_FLANKS 0.1f   /* metres of camber at which the feet's own tracks are looked at */
#define FRONT_MARGIN 0.3f    /* metres left between the body and a barrier */
#define OVERHANG 1.0f        /* metres before its feet, past which a body may reach over a drop */
#define TURN_FORESIGHT 0.7f  /* seconds of turning that bend the line of probes */
#define GRADE_FORESIGHT 0.9f /* seconds of travel within which a slope slows it */
#define GRADE_MARGIN 3       /* stations beyond that, so that even a standing walker sees an edge */
#define SLOWEST_BEND 0.3f    /* metres a second; a slower walker's line bends no tighter */
#define SHARPEST_BEND 1      /* radians from one station to the next */
#define MOST_COSINE 2        /* more than any true one: stations are counted from it, so no NaN */
#define LEAST_GRADE 1e-3f    /* rise over run; level ground then allows any speed */

#define SLOWEST_APPROACH 0.2f /* metres a second; below this it stops instead */
#define RESTART_ROOM 0.3f     /* metres more that a blocked walker needs, or it would dither */
#define NEW_COURSE 0.5f     /* radians from the way that it was stuck in, at which it tries again */
#define WALKING_CLIMB 0.7f  /* metres a second, up or down */
#define RUNNING_CLIMB 1.15f /* the same in a run */
#define SLOWEST_RUN 2.4f    /* metres a second; a slope that allows less is walked */
#define ROUGH_PACE 0.56f    /* of the natural one, on steps and among gaps */
#define BACKWARD_PACE 0.8f  /* of that, going backward */
#define SIDEWAYS_PACE 0.5f  /* and going sideways */

Limits amb_default_limits(const Body *body) {
    float tallness = (1 + body->hip_height) / 2;
    return (Limits){STEP_UP * tallness, DROP * tallness, STEEPEST_SLOPE};
}

static void measure_body(const Body *body, Turn aside, Way *way) {
    float along = at_most(absolute(aside.cos), MOST_COSINE);
    float across = at_most(absolute(aside.sin), MOST_COSINE);
    way->length = along * body->half_length + across * body->half_stance;
    way->width = along * body->half_stance + across * body->half_length;
    way->front = along * body->extent.z + across * body->extent.x;
    way->flank = along * body->extent.x + across * body->extent.z;
}

static int stations_in(float metres) {
    return (int)clamp(metres / PROBE_SPACING, 0, MOST_STATIONS);
}

/* Each probe looks down from as high as the ground could have climbed, but from under any roof that
 * the body fits beneath. */
static void lay_way(const Planning *p, float course, float effort, float distance, Way *way) {
    const Root *root = &p->gait->root;
    float level = level_of_body(p);
    way->own = (int)((way->length + LOOK_BEHIND) / PROBE_SPACING);
    way->own = way->own < MOST_STATIONS / 2 ? way->own : MOST_STATIONS / 2;
    way->count = (int)at_most((float)way->own + 2 + distance / PROBE_SPACING, MOST_STATIONS);
    way->soon = way->own + GRADE_MARGIN + stations_in(way->length + effort * GRADE_FORESIGHT);

    Turn facing = turn_of(course);
    float bend = root->turn.goal * PROBE_SPACING / at_least(effort, SLOWEST_BEND);
    Turn turn = small_turn(clamp(bend, -SHARPEST_BEND, SHARPEST_BEND));
    int bending_until = way->own + stations_in(effort * TURN_FORESIGHT);
    Vec place = add_scaled((Vec){root->x, 0, root->z}, forward_of(facing),
                           -PROBE_SPACING * (float)way->own);
    int count = way->count, own = way->own;
    for (int i = 0; i < count; i++) {
        way->x[i] = place.x;
        way->z[i] = place.z;
        way->left_x[i] = left_of(facing).x;
        way->left_z[i] = left_of(facing).z;
        if (i >= own && i < bending_until)
            facing = turn_sum(facing, turn);
        place = add_scaled(place, forward_of(facing), PROBE_SPACING);
    }
    float headroom = p->body->extent.y;
    for (int i = 0; i < count; i++) {
        float climbed = LOOK_FROM * (1 + PROBE_SPACING * absolute((float)(i - own)));
        way->y[i] = level + lesser(climbed, headroom);
    }
}

/* Notes edges and the steepest grade, on the ground that it will cross soon. */
static void survey(Planning *p, const Way *way, const Track *track) {
    enum {
        SPAN = 4 /* stations over which a grade is taken, so that stairs count as a slope */
    };
    const float *heights = track->heights;
    int until = way->soon < track->barrier ? way->soon : track->barrier;
    int edges = 0;
    for (int i = 2; i < until; i++)
        edges += !(absolute(heights[i] - 2 * heights[i - 1] + heights[i - 2]) < EDGE_BEND);
    p->rough |= edges > 0;
    float rise = 0;
    for (int i = way->own; i < until; i++) {
        int from = i - SPAN < way->own ? way->own : i - SPAN;
        rise = greater(absolute(track->levels[i] - track->levels[from]), rise);
    }
    p->grade = lesser(greater(rise / (SPAN * PROBE_SPACING), p->grade), p->planner->limits.slope);
}

static void follow_track(Planning *p, const Way *way, float aside, Track *track) {
    track->aside = aside;
    amb_probe_track(p, way, aside, track->heights);
    amb_walk_track(p, way, track);
    survey(p, way, track);
}

/* What two rises in a row have in common, which is a slope's and not a step's. */
static float steady_rise(float first, float second) {
    return first * second > 0 ? lesser(absolute(first), absolute(second)) : 0;
}

/* The first station at which a wall or a steep bank is in the way of the body's sides. It also says
 * whether the ground falls away or steps up beside the middle track. */
static int first_wall(const Planning *p, const Way *way, const Track *middle, bool *uneven) {
    enum {
        EVERY = 2 /* stations between looks to the sides */
    };
    const Limits *limits = &p->planner->limits;
    float bank = limits->slope * way->flank;
    int first = way->own + 1 + (int)(way->length / PROBE_SPACING);
    Probes probes;
    probes.count = 0;
    for (int i = first; i < middle->barrier; i += EVERY) {
        add_probe(&probes, beside_way(way, i, way->flank));
        add_probe(&probes, beside_way(way, i, -way->flank));
    }
    float sides[MOST_PROBES];
    amb_heights_under(p, &probes, sides);
    for (int i = first, k = 0; i < middle->barrier; i += EVERY, k += 2) {
        float rise_left = sides[k] - middle->levels[i],
              rise_right = sides[k + 1] - middle->levels[i];
        *uneven |= !(absolute(rise_left + rise_right) < 2 * UNEVEN_FLANKS);
        bool wall = rise_left > bank + limits->step_up || rise_right > bank + limits->step_up;
        float across = steady_rise(-rise_right, rise_left) / way->flank;
        float along = steady_rise(middle->heights[i - 1] - middle->heights[i - 2],
                                  middle->heights[i] - middle->heights[i - 1]) /
                      PROBE_SPACING;
        if (wall || (across > 0 && square(across) + square(along) > square(limits->slope)))
            return i - 1;
    }
    return middle->barrier;
}

/* The first station at which the feet's own tracks end, or lie too far below the body's. */
static int first_barrier_beside(Planning *p, const Way *way, const Track *middle, float aside) {
    const Limits *limits = &p->planner->limits;
    Track left, right;
    follow_track(p, way, aside, &left);
    follow_track(p, way, -aside, &right);
    int i = way->own + 1;
    for (; i < left.barrier && i < right.barrier && i < middle->barrier; i++)
        if (2 * middle->levels[i] - left.levels[i] - right.levels[i] >
            limits->drop + limits->slope * aside / 2)
            break;
    return i;
}

/* Metres from the root that the way is clear for. */
static float look_along(Planning *p, Way *way) {
    Track middle;
    bool uneven = false;
    middle.aside = 0;
    if (p->walls)
        amb_follow_floor(p, way, middle.heights);
    else
        amb_probe_track(p, way, 0, middle.heights);
    amb_walk_track(p, way, &middle);
    survey(p, way, &middle);
    int barrier = first_wall(p, way, &middle, &uneven);
    float aside = way->width + p->body->limbs[0].sole.left - FOOT_TUCK;
    if (uneven && aside > 0) {
        int beside = first_barrier_beside(p, way, &middle, aside);
        barrier = beside < barrier ? beside : barrier;
    }
    if (p->walls)
        barrier = amb_first_obstruction(p, way, &middle, barrier);
    float clear = (float)(barrier - 1 - way->own) * PROBE_SPACING;
    bool is_drop = barrier == middle.barrier && barrier < way->count &&
                   !(middle.heights[way->count - 1] >= middle.levels[barrier - 1]);
    return clear + (is_drop ? at_least(way->front - way->length - OVERHANG, 0) : 0);
}

static float ground_speed_limit(const Planning *p, float effort, Turn direction) {
    float beat = hip_beat(p->body), grade = at_least(p->grade, LEAST_GRADE);
    if (p->rough)
        return ROUGH_PACE *
               mix(SIDEWAYS_PACE, direction.cos > 0 ? 1 : BACKWARD_PACE, square(direction.cos)) *
               amb_natural_pace(p->body);
    float running = RUNNING_CLIMB * beat / grade;
    return lesser(running, effort) > SLOWEST_RUN * beat ? running : WALKING_CLIMB * beat / grade;
}

/* A foot that found nowhere to go holds it back until it is sent another way. */
static bool is_stuck(const Planning *p) {
    const Root *root = &p->gait->root;
    Planner *planner = p->planner;
    float course = root->heading + angle_of(root->strafe.goal, root->speed.goal);
    if (planner->stuck && absolute(wrap_angle(course - planner->course)) < NEW_COURSE)
        return true;
    planner->stuck = false;
    planner->course = course;
    return false;
}

float amb_safe_speed(Planning *p, float effort) {
    const Root *root = &p->gait->root;
    float aside = angle_of(root->strafe.goal, root->speed.goal);
    Turn direction = turn_of(aside);
    Way way;
    measure_body(p->body, direction, &way);
    /* A critically damped spring coasts for 2 v / w. */
    float along = root->speed.value * direction.cos + root->strafe.value * direction.sin;
    float reserved = 2 * at_least(along, 0) / SPRING_RATE + way.front + FRONT_MARGIN +
                     (p->planner->blocked ? RESTART_ROOM : 0);
    lay_way(p, root->heading + aside, effort, reserved + effort * LOOK_AGAIN + widest_gap(p->body),
            &way);
    float clear = look_along(p, &way), way_left = p->planner->way_left;
    bool is_safe = p->planner->way_is_known || (way_left > 0 && way_left + way.front <= clear);
    float safe = is_safe && !p->planner->dodge.is_on ? effort : (clear - reserved) / LOOK_AGAIN;
    if (is_stuck(p) || safe < lesser(effort, SLOWEST_APPROACH))
        return 0;
    return lesser(lesser(safe, effort), ground_speed_limit(p, effort, direction));
}

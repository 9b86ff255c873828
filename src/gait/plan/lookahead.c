/* Turns the command into the root's goals: slower on hard ground, and none at a barrier. */
#include "gait/plan/way.h"

#define STEP_UP 0.28f /* metres, for a body whose hips are as high as its legs are long */
#define DROP 0.34f
#define STEEPEST_SLOPE 0.78f /* 38 degrees */
#define WIDEST_GAP 0.45f     /* metres, for a body with a range of 1 */

enum {
    GAP_PROBES = 24
};
#define LOOK_BEHIND 0.45f    /* metres behind the rear feet's home, where they may still be */
#define EDGE_BEND 0.042f     /* change of rise from one probe to the next that marks an edge */
#define FACE_SPAN 0.004f     /* metres each way over which a probe's own slope is taken */
#define FOOT_TUCK 0.26f      /* metres that a foot moves inward to stay on a ledge */
#define UNEVEN_FLANKS 0.1f   /* metres of camber at which the feet's own tracks are looked at */
#define FRONT_MARGIN 0.3f    /* metres left between the body and a barrier */
#define OVERHANG 1.0f        /* metres before its feet, past which a body may reach over a drop */
#define TURN_FORESIGHT 0.7f  /* seconds of turning that bend the line of probes */
#define GRADE_FORESIGHT 0.9f /* seconds of travel within which a slope slows it */

#define LOOK_AGAIN 0.65f      /* seconds that may pass before the next plan */
#define SLOWEST_APPROACH 0.2f /* metres a second; below this it stops instead */
#define RESTART_ROOM 0.3f  /* more room that a blocked walker needs, so that it does not dither */
#define NEW_COURSE 0.5f    /* radians */
#define WALKING_CLIMB 0.7f /* metres a second, up or down */
#define RUNNING_CLIMB 1.15f
#define SLOWEST_RUN 2.4f
#define ROUGH_PACE 0.56f   /* of the natural one */
#define BACKWARD_PACE 0.8f /* of that */
#define SIDEWAYS_PACE 0.5f

Limits amb_default_limits(const Body *body) {
    float tallness = (1 + body->hip_height) / 2;
    return (Limits){STEP_UP * tallness, DROP * tallness, STEEPEST_SLOPE};
}

static void measure_body(const Body *body, Turn aside, Way *way) {
    /* Stations are counted from these, so even a forged snapshot must not make them NaN. */
    float along = at_most(absolute(aside.cos), 2), across = at_most(absolute(aside.sin), 2);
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
    float level = p->gait->height.start - p->stature;
    way->own = (int)((way->length + LOOK_BEHIND) / PROBE_SPACING);
    way->own = way->own < MOST_STATIONS / 2 ? way->own : MOST_STATIONS / 2;
    way->count = (int)at_most((float)way->own + 2 + distance / PROBE_SPACING, MOST_STATIONS);
    way->soon = way->own + 3 + stations_in(way->length + effort * GRADE_FORESIGHT);

    Turn facing = turn_of(course);
    float bend = root->turn.goal * PROBE_SPACING / at_least(effort, 0.3f);
    Turn turn = small_turn(clamp(bend, -1, 1));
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

static Vec beside_way(const Way *way, int station, float aside) {
    return (Vec){way->x[station] + way->left_x[station] * aside, way->y[station],
                 way->z[station] + way->left_z[station] * aside};
}

/* Heights `aside` of every station. */
static void probe_track(const Planning *p, const Way *way, float aside, float *heights) {
    Probes probes;
    probes.count = way->count;
    for (int i = 0; i < way->count; i++) {
        Vec point = beside_way(way, i, aside);
        set_probe(&probes, i, point.x, point.y, point.z);
    }
    amb_heights_under(p, &probes, heights);
}

static Vec track_point(const Way *way, const Track *track, int station) {
    return beside_way(way, station, track->aside);
}

static float widest_gap(const Body *body) {
    return WIDEST_GAP * square_root(body->range);
}

static bool is_steep_at(const Planning *p, const Way *way, const Track *track, int i) {
    Vec point = track_point(way, track, i);
    Vec span = {-way->left_z[i] * FACE_SPAN, 0, way->left_x[i] * FACE_SPAN};
    Probes probes;
    probes.count = 0;
    add_probe(&probes, add(point, span));
    add_probe(&probes, subtract(point, span));
    float ends[2];
    amb_heights_under(p, &probes, ends);
    return !(absolute(ends[0] - ends[1]) <= p->planner->limits.slope * 2 * FACE_SPAN);
}

/* A probe beside a steep rise or fall may be on a tread, or on the face itself. */
static bool is_on_face(const Planning *p, const Way *way, const Track *track, int i) {
    float most_rise = p->planner->limits.slope * PROBE_SPACING;
    const float *heights = track->heights;
    bool is_gentle = absolute(heights[i] - heights[i - 1]) <= most_rise &&
                     (i + 1 == way->count || absolute(heights[i + 1] - heights[i]) <= most_rise);
    return !is_gentle && is_steep_at(p, way, track, i);
}

/* The ground beside the root, unless that is far from the level of the feet around it. */
static float starting_level(const Planning *p, const Way *way, const Track *track) {
    const Limits *limits = &p->planner->limits;
    Vec start = track_point(way, track, way->own);
    float sum = 0, weights = 0, ground = track->heights[way->own];
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        Vec foot = foothold_of(&p->gait->steps[limb]).place;
        float weight =
            1 / (square(foot.x - start.x) + square(foot.z - start.z) + square(PROBE_SPACING));
        sum += is_walking(p, limb) ? weight * foot.y : 0;
        weights += is_walking(p, limb) ? weight : 0;
    }
    float level = sum / weights;
    bool near = absolute(ground - level) < limits->drop + limits->slope * 2 * PROBE_SPACING;
    return near && !is_on_face(p, way, track, way->own) ? ground : level;
}

/* Between two stations that bear, measured finely, so that the verdict holds as it comes nearer. */
static bool is_gap_too_wide(const Planning *p, const Way *way, const Track *track, int from,
                            int to) {
    float span = PROBE_SPACING * (float)(to - from);
    if (span <= widest_gap(p->body))
        return false;
    Vec start = track_point(way, track, from), along = subtract(track_point(way, track, to), start);
    Probes probes;
    probes.count = 0;
    float heights[GAP_PROBES], width = 0;
    for (int i = 0; i < GAP_PROBES; i++)
        add_probe(&probes, add_scaled(start, along, ((float)i + 0.5f) / GAP_PROBES));
    amb_heights_under(p, &probes, heights);
    for (int i = 0; i < GAP_PROBES; i++) {
        float off_banks = lesser(absolute(heights[i] - track->levels[from]),
                                 absolute(heights[i] - track->heights[to]));
        width += off_banks < EDGE_BEND ? 0 : span / GAP_PROBES;
    }
    return width > widest_gap(p->body);
}

/* Whether every station from the root on is an easy step from the one before, as most are. */
static bool is_plain(const Limits *limits, const Way *way, const float *heights) {
    float easy = lesser(limits->slope * PROBE_SPACING, lesser(limits->step_up, limits->drop));
    int hard = 0;
    for (int i = way->own + 1; i < way->count; i++)
        hard += !(absolute(heights[i] - heights[i - 1]) <= easy);
    return hard == 0;
}

/* Goes from each station that bears to the next, over holes, pits and faces. */
static void walk_track(const Planning *p, const Way *way, Track *track) {
    const Limits *limits = &p->planner->limits;
    int last = way->own;
    float level = starting_level(p, way, track), rise = 0;
    if (level == track->heights[last] && is_plain(limits, way, track->heights)) {
        memcpy(track->levels, track->heights, (size_t)way->count * sizeof(float));
        track->barrier = way->count;
        return;
    }
    track->levels[last] = level;
    float most_rise = limits->slope * PROBE_SPACING, widest = widest_gap(p->body);
    for (int i = last + 1; i < way->count; i++) {
        float change = track->heights[i] - level;
        if (change > limits->step_up + at_least(rise, 0) ||
            (float)(i - last - 2) * PROBE_SPACING > widest)
            break;
        if (change >= -limits->drop + at_most(rise, 0) && !is_on_face(p, way, track, i)) {
            if (i > last + 1 && is_gap_too_wide(p, way, track, last, i))
                break;
            rise = absolute(change) <= most_rise ? change : 0;
            level = track->heights[i];
            last = i;
        }
        track->levels[i] = level;
    }
    track->barrier = last + 1;
}

/* Notes edges and the steepest grade, on the ground that it will cross soon. */
static void survey(Planning *p, const Way *way, const Track *track) {
    enum {
        SPAN = 4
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
    probe_track(p, way, aside, track->heights);
    walk_track(p, way, track);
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
        EVERY = 2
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
        probe_track(p, way, 0, middle.heights);
    walk_track(p, way, &middle);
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
    float beat = square_root(p->body->hip_height), grade = at_least(p->grade, 1e-3f);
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
    lay_way(p, root->heading + aside, effort, reserved + effort * LOOK_AGAIN + widest_gap(p->body),
            &way);
    float clear = look_along(p, &way), way_left = p->planner->way_left;
    bool is_safe = p->planner->way_is_known || (way_left > 0 && way_left + way.front <= clear);
    float safe = is_safe && !p->planner->dodge.is_on ? effort : (clear - reserved) / LOOK_AGAIN;
    if (is_stuck(p) || safe < lesser(effort, SLOWEST_APPROACH))
        return 0;
    return lesser(lesser(safe, effort), ground_speed_limit(p, effort, direction));
}

static void set_blocked(Planner *planner, bool blocked) {
    if (blocked && !planner->blocked)
        planner->news |= 1u << AMBLE_EVENT_BLOCKED;
    planner->blocked = blocked;
}

static void slow_for_ground(Planning *p, bool obliged) {
    Root *root = &p->gait->root;
    Planner *planner = p->planner;
    float effort = square_root(square(root->speed.goal) + square(root->strafe.goal));
    float safe = safe_speed(p, effort);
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
    p->forecast_count = 0;
}

/* A spring with no goal coasts for (rate + 2 w value) / w^2, so its rate says where it stops. */
static void stop_after(Spring *spring, float distance) {
    spring->goal = 0;
    spring->rate = SPRING_RATE * (SPRING_RATE * distance - 2 * spring->value);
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
    p->forecast_count = 0;
}

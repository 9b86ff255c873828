/* A trip's course: from stop to stop, and what it does at each. Constants are in gait units. */
#include "steer/pilot.h"

#include "gait/tick/root.h"

#define INTERVAL 0.1f           /* seconds between commands */
#define FEWEST_TICKS 3          /* between them, for a tiny body */
#define ROUNDING 0.65           /* metres before a corner at which the bend begins */
#define ROUNDING_PER_OFFSET 1.5 /* so that the inner lane of a right angle has no loop */
#define ROUNDING_PER_FLANK 4.0  /* so that a formation's inner lane keeps some room */
#define FORMING_UP 0.8f         /* seconds for a formation to get going */
#define HAIRPIN (-0.6)          /* the cosine of a corner that is taken by stopping and turning */
#define SCAN_LENGTH 3.0         /* metres, and... */
#define SCAN_COASTS 8.0         /* ...times its coast, that it looks ahead for those */
#define KNOTTED 0.25            /* metres made good for each one along the path */

#define ON_ROUTE 0.3     /* metres off a proven route, within which it is trusted */
#define DOCK_LENGTH 0.25 /* metres from a stop, at which it steps onto it any way... */
#define DOCK_WIDTH 0.6   /* ...unless it is further off than this to the side */
#define DOCKED 0.012     /* metres from the stop at which it is there */
#define ADRIFT 0.05      /* and at which it must step onto it again... */
#define MOST_REDOCKS 2   /* ...so many times */
#define LAST_COAST 0.05  /* metres still to coast, within which it may turn to face */
#define FACED 0.005f     /* radians */
#define AT_REST 0.06f    /* metres or radians a second */

/* Smaller changes wait for the next step's plan, so a straight costs no more plans than usual. */
#define NOTABLE_SPEED 0.08f /* of the speed */
#define NOTABLE_TURN 0.1f   /* radians a second */

#define HEADWAY 0.1     /* metres that count as getting somewhere */
#define RETRY_TIME 1.0f /* seconds between tries, for a walker that is blocked */
#define MOST_RETRIES 3
#define PATIENCE 6.0f /* seconds with no headway, besides those that the headway takes */

static int64_t ticks_in(float seconds) {
    return (int64_t)(seconds * AMBLE_TICK_RATE + 0.5f);
}

static const Knot *knot_at(const Pilot *pilot, int index) {
    return &pilot->line.path->knots[index];
}

/* ---- Stretches ------------------------------------------------------------------------------- */

static void note_headway(Pilot *pilot, int64_t tick) {
    pilot->furthest = pilot->along;
    pilot->stalled_at = tick;
    pilot->retries = 0;
}

static void begin_stretch(Pilot *pilot, int64_t tick) {
    Line *line = &pilot->line;
    double end = knot_at(pilot, pilot->pause_at)->along - (double)pilot->stop_short;
    pilot->mark = pilot->along = line->from = line->to;
    pilot->marked_at = NEVER;
    line->to = end > line->from ? end : line->from;
    pilot->at_hairpin = false;
    pilot->redocks = 0;
    pilot->task = TASK_WALK;
    note_headway(pilot, tick);
}

/* The cosine of the turn at a point, seen over the rounding so that fine detail does not count. */
static double straightness_at(const Line *line, double along) {
    double from = clamp_double(along - line->rounding, line->from, along);
    double to = clamp_double(along + line->rounding, along, line->to);
    Flat corner = amb_sharp_place(line, along);
    Flat in = flat_between(amb_sharp_place(line, from), corner);
    Flat out = flat_between(corner, amb_sharp_place(line, to));
    double least = line->rounding / 2;
    if (flat_length(in) < least || flat_length(out) < least)
        return 1;
    return flat_dot(in, out) / (flat_length(in) * flat_length(out));
}

static bool is_hairpin(const Pilot *pilot, int index) {
    const Knot *knot = knot_at(pilot, index);
    double straightness = straightness_at(&pilot->line, knot->along);
    return straightness < HAIRPIN && (knot[1].along - knot->along > pilot->line.rounding ||
                                      straightness < straightness_at(&pilot->line, knot[1].along));
}

static void scan_for_hairpin(Pilot *pilot, const Helm *helm) {
    Line *line = &pilot->line;
    double horizon = pilot->along + line->rounding + SCAN_LENGTH * (double)helm->unit +
                     SCAN_COASTS * helm->coast;
    horizon = horizon < line->to ? horizon : line->to;
    while (!pilot->at_hairpin && knot_at(pilot, pilot->scanned)->along < horizon) {
        pilot->at_hairpin = is_hairpin(pilot, pilot->scanned);
        if (pilot->at_hairpin)
            line->to = knot_at(pilot, pilot->scanned)->along;
        else
            pilot->scanned++;
    }
}

/* Slides its mark forward until that is abreast of the walker, and past any knot in the path. */
static void keep_abreast(Pilot *pilot, const Helm *helm) {
    const Line *line = &pilot->line;
    for (int pass = 0; pass < 3; pass++) {
        Flat way = amb_rounded_way(line, pilot->along);
        Flat off = flat_between(amb_rounded_place(line, pilot->along), helm->place);
        double slide =
            flat_length(way) < KNOTTED ? line->rounding / 4 : flat_dot(off, way) / flat_length(way);
        pilot->along = clamp_double(pilot->along + clamp_double(slide, 0, line->rounding),
                                    line->from, line->to);
        if (slide < line->rounding / 8)
            return;
    }
}

/* ---- Tasks ----------------------------------------------------------------------------------- */

static bool is_last_stop(const Pilot *pilot) {
    return !pilot->at_hairpin && pilot->pause_at == pilot->line.path->count - 1;
}

static float turn_to_facing(const Pilot *pilot, const Helm *helm) {
    return wrap_angle(pilot->facing - helm->rest_heading);
}

/* A turn before then would bend its last steps away from the end. */
static bool has_coasted(const Helm *helm) {
    return flat_distance(helm->place, helm->rest) < LAST_COAST * (double)helm->unit;
}

static bool is_at_rest(const Root *root) {
    return root_effort(root) < AT_REST && absolute(root->turn.value) < AT_REST;
}

/* The mark is a place in the ranks, which moves on by the clock. */
static void move_mark(Pilot *pilot, const Helm *helm, int64_t tick) {
    if (pilot->marked_at == NEVER)
        pilot->marked_at = tick + ticks_in(FORMING_UP);
    if (!pilot->in_formation || tick <= pilot->marked_at)
        return;
    pilot->mark += (double)amb_asked_speed(pilot, pilot->mark + helm->coast) *
                   (double)(tick - pilot->marked_at) / AMBLE_TICK_RATE;
    pilot->marked_at = tick;
}

static void walk(Pilot *pilot, const Helm *helm) {
    scan_for_hairpin(pilot, helm);
    keep_abreast(pilot, helm);
    double left = pilot->line.to - pilot->along, unit = (double)helm->unit;
    if (left - helm->coast < DOCK_LENGTH * unit &&
        (left < DOCK_LENGTH * unit ||
         flat_length(amb_way_to_dock(pilot, helm)) < DOCK_WIDTH * unit))
        pilot->task = TASK_DOCK;
}

static void dock(Pilot *pilot, const Helm *helm, int64_t tick) {
    keep_abreast(pilot, helm);
    if (flat_length(amb_way_to_dock(pilot, helm)) > DOCKED * (double)helm->unit)
        return;
    pilot->along = pilot->line.to;
    if (pilot->at_hairpin) {
        pilot->scanned++;
        begin_stretch(pilot, tick);
    } else {
        bool turns = is_last_stop(pilot) && !__builtin_isnan(pilot->facing);
        pilot->task = turns ? TASK_FACE : TASK_SETTLE;
    }
}

/* A robot's motors may not stop it as soon as it is told, and anything may be shoved. */
static void hold_dock(Pilot *pilot, const Helm *helm, int64_t tick) {
    if (pilot->redocks == MOST_REDOCKS ||
        flat_length(amb_way_to_dock(pilot, helm)) < ADRIFT * (double)helm->unit)
        return;
    pilot->redocks++;
    pilot->task = TASK_DOCK;
    note_headway(pilot, tick);
}

static void settle(Pilot *pilot, const Root *root, int64_t tick) {
    if (!is_at_rest(root))
        return;
    pilot->task = is_last_stop(pilot) ? TASK_DONE : TASK_PAUSE;
    pilot->arrived_at = tick;
    pilot->resumes_at = tick + ticks_in(knot_at(pilot, pilot->pause_at)->point.pause);
}

/* One task may end and the next begin on the same tick. */
static void move_on(Pilot *pilot, const Helm *helm, const Root *root, int64_t tick) {
    if (pilot->task == TASK_PAUSE && tick >= pilot->resumes_at) {
        pilot->pause_at = knot_at(pilot, pilot->pause_at + 1)->next_pause;
        begin_stretch(pilot, tick);
    }
    if (pilot->task == TASK_WALK) {
        move_mark(pilot, helm, tick);
        walk(pilot, helm);
    }
    if (pilot->task == TASK_FACE || pilot->task == TASK_SETTLE)
        hold_dock(pilot, helm, tick);
    if (pilot->task == TASK_DOCK)
        dock(pilot, helm, tick);
    if (pilot->task == TASK_FACE && absolute(turn_to_facing(pilot, helm)) < FACED)
        pilot->task = TASK_SETTLE;
    if (pilot->task == TASK_SETTLE)
        settle(pilot, root, tick);
}

static amble_command command_for(const Pilot *pilot, const Helm *helm) {
    switch (pilot->task) {
    case TASK_WALK:
        return amb_walking_command(pilot, helm);
    case TASK_DOCK:
        return amb_docking_command(pilot, helm);
    case TASK_FACE:
        return amb_turning_command(helm, has_coasted(helm) ? turn_to_facing(pilot, helm) : 0);
    default:
        return (amble_command){0, 0, 0};
    }
}

static float way_left(const Pilot *pilot, const Helm *helm) {
    Flat dock = flat_moved(helm->rest, amb_way_to_dock(pilot, helm), 1);
    float direct = (float)flat_distance(helm->place, dock);
    return is_under_way(pilot)
               ? greater(direct, (float)(pilot->line.to - pilot->along)) / helm->unit
               : 0;
}

/* The gait looks straight ahead, and would stop short of walls that a route turns away from. */
static bool is_on_proven_way(const Pilot *pilot, const Helm *helm) {
    return pilot->is_proven && is_under_way(pilot) &&
           pilot->along > -ON_ROUTE * (double)helm->unit &&
           absolute(amb_drift(pilot, helm)) < (float)ON_ROUTE * helm->unit;
}

/* ---- Orders ---------------------------------------------------------------------------------- */

static bool is_notable(amble_command old, amble_command new, const Helm *helm) {
    return absolute(new.speed - old.speed) + absolute(new.strafe - old.strafe) >
               NOTABLE_SPEED * absolute(new.speed) ||
           absolute(new.turn - old.turn) * RADIANS_PER_DEGREE * helm->beat >
               (new.speed == 0 ? 0 : NOTABLE_TURN);
}

/* A blocked walker stands, and so would never look at the ground again by itself. */
static bool tries_again(Pilot *pilot, Planner *planner, const Helm *helm, int64_t tick) {
    if (pilot->along > pilot->furthest + HEADWAY * (double)helm->unit)
        note_headway(pilot, tick);
    if (!planner->blocked || tick - planner->planned_at < ticks_in(RETRY_TIME * helm->beat) / 2)
        return false;
    int64_t retry_at = pilot->stalled_at + (pilot->retries + 1) * ticks_in(RETRY_TIME * helm->beat);
    if (planner->stuck && pilot->retries < MOST_RETRIES && tick >= retry_at) {
        planner->stuck = false;
        pilot->retries++;
    }
    return true;
}

void amb_steer(Pilot *pilot, const Subject *subject, int64_t tick) {
    Planner *planner = subject->planner;
    Helm helm = amb_read_helm(pilot, subject);
    move_on(pilot, &helm, &subject->gait->root, tick);
    amble_command command = command_for(pilot, &helm);
    planner->way_left = way_left(pilot, &helm);
    planner->way_is_known = is_on_proven_way(pilot, &helm);
    bool retries = tries_again(pilot, planner, &helm, tick);
    if (retries || planner->due <= tick || is_notable(planner->command, command, &helm)) {
        planner->command = command;
        amb_request_plan(planner, tick);
    }
    pilot->due = tick + (pilot->task == TASK_SETTLE ? 1 : pilot->interval);
    if (pilot->task == TASK_PAUSE)
        pilot->due = pilot->resumes_at;
}

bool amb_is_homing(const Pilot *pilot) {
    return pilot && (pilot->task == TASK_WALK || pilot->task == TASK_DOCK) && is_last_stop(pilot);
}

/* Once it is done, its path may have been destroyed. */
bool amb_is_home(const Pilot *pilot) {
    return pilot && (pilot->task == TASK_DONE || (pilot->task >= TASK_FACE && is_last_stop(pilot)));
}

void amb_stop_short(Pilot *pilot, Planner *planner) {
    pilot->redocks = MOST_REDOCKS;
    pilot->task = __builtin_isnan(pilot->facing) ? TASK_SETTLE : TASK_FACE;
    planner->command = (amble_command){0, 0, 0};
}

/* The way to the first point along which the walker is already in its lane, whichever way it faces.
 * It solves to_point = length x way - offset x left(way). */
static Flat way_of_lane(Flat to_point, double offset, Flat otherwise) {
    double squared = flat_dot(to_point, to_point);
    if (squared <= offset * offset)
        return otherwise;
    double length = __builtin_sqrt(squared - offset * offset);
    return flat_moved(flat_moved((Flat){0, 0}, to_point, length / squared), flat_left(to_point),
                      offset / squared);
}

static Flat end_of_trip(const Pilot *pilot) {
    Line line = pilot->line;
    line.from = -line.lead_in;
    line.to =
        clamp_double(amble_path_length(line.path) - (double)pilot->stop_short, line.from, 1e300);
    Flat way = amb_rounded_way(&line, line.to);
    double length = flat_length(way);
    return flat_moved(amb_sharp_place(&line, line.to), flat_left(way),
                      length > 0 ? (double)pilot->offset / length : 0);
}

void amb_begin_trip(Pilot *pilot, const Subject *subject, const amble_trip_def *def, bool is_proven,
                    int64_t tick) {
    float unit = subject->gait->unit;
    int interval = (int)ticks_in(INTERVAL * real_second(subject->body, unit));
    int64_t ready = ready_at(subject->planner, tick);
    float pace = amb_natural_pace(subject->body) * real_speed(subject->body, unit);
    *pilot = (Pilot){.due = ready,
                     .interval = interval > FEWEST_TICKS ? interval : FEWEST_TICKS,
                     .pause_at = def->path->knots[0].next_pause,
                     .speed = def->speed > 0 ? def->speed : pace,
                     .haste = 1,
                     .facing = def->facing * RADIANS_PER_DEGREE,
                     .offset = def->offset,
                     .stop_short = def->stop_short,
                     .in_formation = def->flank > 0,
                     .is_proven = is_proven};
    Helm helm = amb_read_helm(pilot, subject);
    Flat first = flat_of(def->path->knots[0].point.at);
    Flat way = flat_facing(helm.heading);
    if (pilot->in_formation)
        way = way_of_lane(flat_between(helm.place, first), (double)def->offset, way);
    Flat start = flat_moved(helm.place, flat_left(way), -(double)def->offset);
    double lead_in = flat_distance(start, first);
    double widening = pilot->in_formation ? ROUNDING_PER_FLANK * (double)def->flank
                                          : ROUNDING_PER_OFFSET * (double)absolute(def->offset);
    pilot->line = (Line){.path = def->path,
                         .start = start,
                         .lead_in = lead_in,
                         .to = -lead_in,
                         .rounding = ROUNDING * def->path->rounding * (double)unit + widening};
    pilot->goal = end_of_trip(pilot);
    begin_stretch(pilot, ready - 1);
    subject->planner->controller.in_charge = false;
    subject->planner->stuck = false;
}

bool amb_has_given_up(const Pilot *pilot, const Subject *subject, int64_t tick) {
    if (pilot->task != TASK_WALK && pilot->task != TASK_DOCK)
        return false;
    const Planner *planner = subject->planner;
    float unit = subject->gait->unit, patience = PATIENCE * real_second(subject->body, unit);
    float speed = absolute(planner->command.speed) + absolute(planner->command.strafe);
    if (!planner->blocked && speed > 0)
        patience += (float)DOCK_WIDTH * unit / speed;
    return (float)(tick - pilot->stalled_at) > patience * AMBLE_TICK_RATE;
}

static amble_trip_phase phase_of(const Pilot *pilot, const Planner *planner) {
    switch (pilot->task) {
    case TASK_NONE:
        return AMBLE_TRIP_NONE;
    case TASK_PAUSE:
        return AMBLE_TRIP_PAUSING;
    case TASK_DONE:
        return AMBLE_TRIP_ARRIVED;
    default:
        return planner->blocked ? AMBLE_TRIP_BLOCKED : AMBLE_TRIP_WALKING;
    }
}

amble_trip_state amb_report_trip(const Pilot *pilot, const Planner *planner) {
    amble_trip_state state = {
        .size = sizeof state, .phase = phase_of(pilot, planner), .arrived_at = __builtin_nan("")};
    if (pilot->task == TASK_DONE) {
        state.next = pilot->pause_at;
        state.arrived_at = (double)pilot->arrived_at / AMBLE_TICK_RATE;
    } else if (pilot->task != TASK_NONE) {
        const amble_path *path = pilot->line.path;
        int next = amb_knot_before(path, pilot->along) + 1;
        state.next = next < pilot->pause_at ? next : pilot->pause_at;
        double left = amble_path_length(path) - (double)pilot->stop_short - pilot->along;
        state.distance = left > 0 ? left : 0;
    }
    return state;
}

/* From where a walker is on its line to a command. The constants are in gait units. */
#include "gait/tick/root.h"
#include "steer/pilot.h"

#define EASY_SPIN 2.0f       /* radians a second, for a body that reaches no further than... */
#define EASY_SPIN_REACH 0.4f /* ...this from its root to a foot */
#define SHARE_OF_SPIN 0.7f   /* of the most that it can do */
#define BEND_SPIN 0.75f      /* of the easy spin, which leaves some for putting it right */
#define SPIN_BRAKING 8.0f    /* radians a second^2 */
#define CORNERING 2.5f       /* m/s^2, sideways */
#define BRAKING 1.4f         /* m/s^2 */
#define SIDESTEP 0.35f       /* metres a second, sideways or backward */

#define AIM_TIME 0.25f     /* seconds in which it means to have the line's heading */
#define RETURN_TIME 0.7f   /* seconds of travel, and... */
#define RETURN_LENGTH 0.6f /* ...metres, over which it makes back to the line */
#define WALK_WITHIN 0.35f  /* radians off its way, up to which it keeps its speed */
#define STAND_BEYOND 1.0f  /* and from which it turns on the spot */
#define LEAST_ADVANCE 0.2  /* metres that it walks for each one along the path */
#define DRESSING_TIME 1.5f /* seconds in which it means to be back in its rank */
#define MOST_DRESSING 0.3f /* of the speed, that it adds or takes off for that */
#define LEAST_BEND 1e-4f   /* radians a metre */
#define MOST_STATIONS 4096 /* that it looks ahead: only a forged snapshot needs so many */

static float heading_of(Flat way) {
    return angle_of((float)way.x, (float)way.z);
}

Helm amb_read_helm(const Pilot *pilot, const Subject *subject) {
    const Root *root = &subject->gait->root;
    float unit = subject->gait->unit, beat = real_second(subject->body, unit);
    amble_command most = amb_command_limits(subject->body, unit);
    float spin = EASY_SPIN * at_most(square_root(EASY_SPIN_REACH / subject->body->radius), 1);
    Helm helm = {.place = flat_moved(flat_of(subject->planner->anchor),
                                     (Flat){(double)root->x, (double)root->z}, (double)unit),
                 .heading = root->heading,
                 .rest_heading = root->heading + coast_of(&root->turn),
                 .coast = (double)(coast_of(&root->speed) * unit),
                 .unit = unit,
                 .beat = beat,
                 .force = unit / square(beat),
                 .seconds = (float)pilot->interval / AMBLE_TICK_RATE,
                 .spin = lesser(spin / beat, SHARE_OF_SPIN * most.turn * RADIANS_PER_DEGREE),
                 .top_speed = most.speed};
    Flat ahead = flat_facing((helm.heading + helm.rest_heading) / 2);
    helm.rest = flat_moved(flat_moved(helm.place, ahead, helm.coast), flat_left(ahead),
                           (double)(coast_of(&root->strafe) * unit));
    return helm;
}

static Flat unit_way(Flat way) {
    double length = flat_length(way);
    return flat_moved((Flat){0, 0}, way, length > 0 ? 1 / length : 0);
}

float amb_asked_speed(const Pilot *pilot, double along) {
    int before = amb_knot_before(pilot->line.path, along);
    float own = before < 0 ? 0 : pilot->line.path->knots[before].speed;
    return (own > 0 ? own : pilot->speed) * pilot->haste;
}

/* The most from which it can slow to `speed` within a distance. */
static float speed_before(const Helm *helm, float speed, double distance) {
    return square_root(square(speed) + 2 * BRAKING * helm->force * at_least((float)distance, 0));
}

/* That covers a distance and no more. */
static float arriving_speed(const Helm *helm, double distance) {
    return lesser(speed_before(helm, 0, distance), at_least((float)distance, 0) / helm->seconds);
}

/* What the bends and the speeds ahead allow. The stations stay put, so that it does not flutter. */
static float safe_speed(const Pilot *pilot, const Helm *helm, double lead) {
    const Line *line = &pilot->line;
    double spacing = line->rounding / 2, distance = 0;
    double station = line->from + spacing * __builtin_trunc((lead - line->from) / spacing);
    float speed = lesser(amb_asked_speed(pilot, lead), helm->top_speed);
    Flat way = amb_rounded_way(line, station);
    for (int i = 0;
         i < MOST_STATIONS && station < line->to && speed_before(helm, 0, distance) < speed; i++) {
        Flat next = amb_rounded_way(line, station + spacing);
        float turn = wrap_angle(heading_of(next) - heading_of(way));
        double length = spacing * (flat_length(way) + flat_length(next)) / 2;
        length =
            clamp_double(length - (double)(pilot->offset * turn), LEAST_ADVANCE * spacing, 1e9);
        float bend = at_least(absolute(turn) / (float)length, LEAST_BEND);
        float limit =
            lesser(BEND_SPIN * helm->spin / bend, square_root(CORNERING * helm->force / bend));
        speed = lesser(speed, speed_before(helm, limit, distance));
        station += spacing;
        distance += length * clamp_double((station - lead) / spacing, 0, 1);
        if (station < line->to)
            speed = lesser(speed, speed_before(helm, amb_asked_speed(pilot, station), distance));
        way = next;
    }
    return speed;
}

/* Along the path from here, as far as a distance over the ground takes it. */
static double further_on(const Line *line, double along, double distance) {
    double advance = flat_length(amb_rounded_way(line, along + distance / 2));
    return along + distance / clamp_double(advance, LEAST_ADVANCE, 1);
}

float amb_drift(const Pilot *pilot, const Helm *helm) {
    Flat way = unit_way(amb_rounded_way(&pilot->line, pilot->along));
    Flat off = flat_between(amb_rounded_place(&pilot->line, pilot->along), helm->place);
    double slant = flat_dot(flat_facing(helm->heading), flat_left(way));
    return (float)(flat_dot(off, flat_left(way)) + helm->coast * slant) - pilot->offset;
}

static float degrees_a_second(const Helm *helm, float radians) {
    return clamp(radians, -helm->spin, helm->spin) / RADIANS_PER_DEGREE;
}

/* A rank wheels: its lanes differ in length round a bend, and each is covered in the same time. */
static float speed_in_rank(const Pilot *pilot, const Helm *helm, double lead) {
    const Line *line = &pilot->line;
    double span = (double)helm->unit;
    Flat before = amb_rounded_way(line, lead - span), after = amb_rounded_way(line, lead + span);
    float turn = wrap_angle(heading_of(after) - heading_of(before)) / (2 * helm->unit);
    float lane_length = (float)flat_length(amb_rounded_way(line, lead)) - pilot->offset * turn;
    float asked = amb_asked_speed(pilot, lead), most = MOST_DRESSING * asked;
    float late = (float)(pilot->mark - pilot->along) / (DRESSING_TIME * helm->beat);
    return lesser((asked + clamp(late, -most, most)) * at_least(lane_length, (float)LEAST_ADVANCE),
                  helm->top_speed);
}

amble_command amb_walking_command(const Pilot *pilot, const Helm *helm) {
    const Line *line = &pilot->line;
    double lead = clamp_double(further_on(line, pilot->along, helm->coast), line->from, line->to);
    float speed =
        pilot->in_formation ? speed_in_rank(pilot, helm, lead) : safe_speed(pilot, helm, lead);
    speed = lesser(speed, arriving_speed(helm, line->to - lead));
    float back = angle_of(-amb_drift(pilot, helm),
                          RETURN_LENGTH * helm->unit + RETURN_TIME * helm->beat * speed);
    float off = wrap_angle(heading_of(amb_rounded_way(line, lead)) + back - helm->rest_heading);
    speed *= smoothstep((STAND_BEYOND - absolute(off)) / (STAND_BEYOND - WALK_WITHIN));

    /* It aims by what it is doing, which on hard ground is slower than what it asks for. */
    float seconds = greater(AIM_TIME * helm->beat, 2 * helm->seconds);
    float doing = (float)helm->coast * SPRING_RATE / (2 * helm->beat);
    double aim = further_on(line, lead, (double)(clamp(doing, 0, speed) * seconds));
    off = wrap_angle(heading_of(amb_rounded_way(line, aim)) + back - helm->rest_heading);
    return (amble_command){speed, degrees_a_second(helm, off / seconds), 0};
}

Flat amb_way_to_dock(const Pilot *pilot, const Helm *helm) {
    const Line *line = &pilot->line;
    Flat left = flat_left(unit_way(amb_rounded_way(line, line->to)));
    Flat end = flat_moved(amb_sharp_place(line, line->to), left, (double)pilot->offset);
    return flat_between(helm->rest, end);
}

amble_command amb_docking_command(const Pilot *pilot, const Helm *helm) {
    Flat way = amb_way_to_dock(pilot, helm), ahead = flat_facing(helm->rest_heading);
    float forward = (float)flat_dot(unit_way(way), ahead);
    float aside = (float)flat_dot(unit_way(way), flat_left(ahead));
    float awkward = at_least(greater(absolute(aside), -forward), 1e-3f);
    float speed =
        lesser(amb_asked_speed(pilot, pilot->along), SIDESTEP * helm->unit / helm->beat / awkward);
    speed = lesser(speed, arriving_speed(helm, flat_length(way)));
    return (amble_command){speed * forward, 0, speed * aside};
}

amble_command amb_turning_command(const Helm *helm, float radians) {
    float rate = lesser(square_root(2 * SPIN_BRAKING * absolute(radians)) / helm->beat,
                        absolute(radians) / helm->seconds);
    return (amble_command){0, degrees_a_second(helm, radians < 0 ? -rate : rate), 0};
}

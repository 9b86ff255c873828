/* Looking ahead among storeys and walls. */
#include "gait/plan/walls.h"
#include "gait/plan/way.h"

#define LEAST_LEEWAY 0.1f   /* metres of rise or fall before a floor is looked for afresh */
#define LEVEL_STRETCH 0.12f /* and within which a stretch of the way is tried as one */
#define STRAIGHT_STRETCH (LEVEL_STRETCH / 4) /* metres that such a stretch may bend aside */
#define TURN_SPACING 0.35f /* radians between the headings at which a turn is tried */

enum {
    MOST_TURN_TRIES = 9 /* half a turn's worth */
};

/* Where the floor is expected, from one station on. */
typedef struct {
    int first;
    float level, rise; /* there, and to each next station */
} Guess;

static float level_at(Guess guess, int station) {
    return guess.level + guess.rise * (float)(station - guess.first);
}

static void look_along_guess(const Planning *p, const Way *way, Guess guess, float *heights) {
    Probes probes;
    probes.count = way->count - guess.first;
    for (int i = guess.first; i < way->count; i++)
        set_probe(&probes, i - guess.first, way->x[i], level_at(guess, i) + LOOK_FROM, way->z[i]);
    amb_heights_under(p, &probes, heights + guess.first);
}

void amb_follow_floor(const Planning *p, Way *way, float *heights) {
    const Limits *limits = &p->planner->limits;
    float most_rise = limits->slope * PROBE_SPACING, look = amb_look_height(p);
    float leeway = at_least(lesser(look, p->body->extent.y - look) - limits->step_up, LEAST_LEEWAY);
    float floor = level_of_body(p);
    Guess guess = {0, floor, 0};
    look_along_guess(p, way, guess, heights);
    guess.first = way->own;
    for (int i = 0; i < way->count; i++) {
        if (i > guess.first && absolute(floor - level_at(guess, i - 1)) > leeway) {
            float rise = (floor - guess.level) / (float)(i - guess.first);
            guess = (Guess){i, floor, clamp(rise, -most_rise, most_rise)};
            look_along_guess(p, way, guess, heights);
        }
        float change = i < way->own ? 0 : heights[i] - floor;
        if (change < limits->step_up + 2 * most_rise && change > -limits->drop - 2 * most_rise)
            floor += change;
        way->y[i] = floor + LOOK_FROM;
    }
}

static float top_at(const Track *track, int station) {
    return greater(track->heights[station], track->levels[station]);
}

/* The last station of a stretch that is straight, and nearly level. */
static int end_of_stretch(const Way *way, const Track *track, int from, int barrier) {
    int to = from + 1;
    float low = lesser(top_at(track, from), top_at(track, to));
    float high = greater(top_at(track, from), top_at(track, to));
    for (; to + 1 < barrier; to++) {
        low = lesser(low, top_at(track, to + 1));
        high = greater(high, top_at(track, to + 1));
        float bend = absolute(
            dot(subtract(station_at(way, to + 1), station_at(way, from)), left_at(way, from)));
        if (high - low > LEVEL_STRETCH || bend > STRAIGHT_STRETCH)
            break;
    }
    return to;
}

static bool is_obstructed(const Planning *p, const Way *way, const Track *track, int from, int to) {
    Vec feet = station_at(way, from), along = subtract(station_at(way, to), feet);
    along.y = 0;
    feet.y = top_at(track, from);
    for (int i = from + 1; i <= to; i++)
        feet.y = greater(feet.y, top_at(track, i));
    return amb_is_walled_ahead(p, feet, normalized(along), length(along), way->flank);
}

/* One hull around all the stretches, which in the open meets nothing. */
static bool is_open(const Planning *p, const Way *way, const Track *track, int first, int last) {
    Vec from = station_at(way, first), to = station_at(way, last);
    from.y = top_at(track, first);
    to.y = top_at(track, last);
    float aside = 0, leeway = 0;
    for (int i = first + 1; i < last; i++) {
        Vec on_line =
            add_scaled(from, subtract(to, from), (float)(i - first) / (float)(last - first));
        aside = greater(aside, level_length(subtract(station_at(way, i), on_line)));
        leeway = greater(leeway, absolute(top_at(track, i) - on_line.y));
    }
    return aside < PROBE_SPACING && !amb_is_walled_between(p, from, to, way->flank + aside, leeway);
}

/* It starts inside the body's front, so that a wall which it only brushes does not hold it. */
int amb_first_obstruction(const Planning *p, const Way *way, const Track *middle, int barrier) {
    int first = way->own + (int)(way->front / PROBE_SPACING);
    if (first + 1 >= barrier || is_open(p, way, middle, first, barrier - 1))
        return barrier;
    for (int from = first, to; from + 1 < barrier; from = to) {
        to = end_of_stretch(way, middle, from, barrier);
        if (!is_obstructed(p, way, middle, from, to))
            continue;
        for (int i = from; i < to; i++)
            if (is_obstructed(p, way, middle, i, i + 1))
                return i + 1;
    }
    return barrier;
}

bool amb_turns_into_wall(Planning *p, float seconds) {
    const Root *root = &p->gait->root;
    Course now = amb_course_at(p, 0);
    Vec feet = add_scaled(now.place, velocity_of(&now), COAST_TIME);
    feet.y = level_of_body(p);
    float underside = p->planner->limits.step_up;
    float angle = root->turn.goal * seconds + root->turn.value * COAST_TIME;
    int tries = 1 + (int)at_most(absolute(angle) / TURN_SPACING, MOST_TURN_TRIES - 1);
    /* One that is against a wall already must be free to turn away. */
    if (angle * root->turn.goal <= 0 || amb_is_body_walled(p, feet, root->heading, underside))
        return false;
    for (int i = 1; i <= tries; i++)
        if (amb_is_body_walled(p, feet, root->heading + angle * (float)i / (float)tries, underside))
            return true;
    return false;
}

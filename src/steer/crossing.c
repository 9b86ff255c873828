/* A straight walk, judged as the gait's own look ahead will judge it: along three tracks, from each
 * station that bears to the next. */
#include "ground/ground.h"
#include "steer/scout.h"

#define BRUSH_ROOM 0.015f /* beside the body */
#define EDGE_BEND 0.04f   /* change of rise from one station to the next that marks an edge */
#define NEAR_ROOM 0.1f    /* beside the body, within which a wall or an edge costs much */
#define FAR_ROOM 0.35f    /* and a little */

/* On top of a length's own cost, which is 1. */
#define SLOPE_COST 0.6f /* at the steepest */
#define EDGE_COST 0.5f
#define RUBBLE_COST 8.0f
#define GAP_COST 3.0f
#define CAMBER_COST 2.0f /* with the sides a whole step off the middle */
#define NEAR_COST 1.5f
#define FAR_COST 0.7f

enum {
    MIDDLE,
    LEFT,
    RIGHT,
    TRACKS
};

typedef struct {
    float level, rise; /* at the last station that bore, and up to it */
    float gap;         /* since then */
} Track;

typedef struct {
    const Scout *scout;
    amble_point origin;
    Vec ahead, left;
    Track tracks[TRACKS];
    float toil; /* of the last station */
} March;

typedef struct {
    float height;
    float steepness; /* its gradient squared, over the most that is allowed */
} Spot;

static Vec point_of(const March *march, float along, float aside, float level) {
    Vec point = add_scaled(scaled(march->ahead, along), march->left, aside);
    return (Vec){point.x, level, point.z};
}

/* In the middle, and this far to each side. */
static void look_at(const March *march, float along, float aside, Spot *spots) {
    const Scout *scout = march->scout;
    const float asides[TRACKS] = {0, aside, -aside};
    amble_vec3 points[TRACKS];
    amble_hit hits[TRACKS];
    for (int i = 0; i < TRACKS; i++) {
        Vec point = point_of(march, along, asides[i], march->tracks[i].level + scout->look);
        points[i] = vec3_from(scaled(point, scout->unit));
    }
    amb_ground_hits(scout->ground, march->origin, points, hits, TRACKS);
    for (int i = 0; i < TRACKS; i++) {
        float up = square(hits[i].normal.y);
        spots[i] = (Spot){hits[i].height / scout->unit,
                          (1 - up) / (at_least(up, 1e-6f) * square(scout->limits.slope))};
    }
}

static float most_camber(const Scout *scout, float aside) {
    return scout->limits.step_up + scout->limits.slope * aside;
}

/* A start may be over a gap, so each track takes its level from the nearest ground behind. */
static bool take_stand(March *march) {
    const Scout *scout = march->scout;
    bool found[TRACKS] = {false};
    int missing = TRACKS;
    for (int back = 0; missing > 0 && (float)back * PROBE_SPACING <= scout->widest_gap; back++) {
        Spot spots[TRACKS];
        float behind = (float)back * PROBE_SPACING;
        look_at(march, -behind, scout->feet_aside, spots);
        for (int i = 0; i < TRACKS; i++) {
            float leeway = most_camber(scout, behind + (i == MIDDLE ? 0 : scout->feet_aside));
            if (found[i] || !(absolute(spots[i].height) <= leeway))
                continue;
            march->tracks[i] = (Track){.level = spots[i].height, .gap = behind};
            found[i] = true;
            missing--;
        }
    }
    /* A side with nothing under it yet may still find some, as on leaving a brink. */
    return found[MIDDLE];
}

/* False at a barrier. */
static bool step_onto(March *march, Track *track, Spot spot, float stride) {
    const Limits *limits = &march->scout->limits;
    float change = spot.height - track->level;
    if (change > limits->step_up + at_least(track->rise, 0))
        return false;
    /* One steep triangle of a fine grid is only a pebble, unless the ground keeps up that rise. */
    bool is_slope = absolute(change) <= limits->slope * stride;
    if (!(change >= -limits->drop + at_most(track->rise, 0)) || (spot.steepness > 1 && !is_slope)) {
        track->gap += stride;
        march->toil += GAP_COST / TRACKS;
        return track->gap - stride / 2 <= march->scout->widest_gap;
    }
    march->toil += (SLOPE_COST * at_most(spot.steepness, 1) +
                    (is_slope || absolute(change) < EDGE_BEND ? 0 : EDGE_COST)) /
                   TRACKS;
    march->toil += spot.steepness > 1 ? RUBBLE_COST / TRACKS : 0;
    *track = (Track){.level = spot.height, .rise = is_slope ? change : 0};
    return true;
}

static bool step_feet(March *march, float along, float stride) {
    const Scout *scout = march->scout;
    Spot spots[TRACKS];
    look_at(march, along, scout->feet_aside, spots);
    march->toil = 0;
    for (int i = 0; i < TRACKS; i++)
        if (!step_onto(march, &march->tracks[i], spots[i], stride))
            return false;
    float left = march->tracks[LEFT].level - march->tracks[MIDDLE].level;
    float right = march->tracks[RIGHT].level - march->tracks[MIDDLE].level;
    march->toil += CAMBER_COST * absolute(left + right) / scout->limits.step_up;
    float across =
        left * right < 0 ? lesser(absolute(left), absolute(right)) / scout->feet_aside : 0;
    float steepness = square(across) + square(march->tracks[MIDDLE].rise / stride);
    if (spots[MIDDLE].steepness > 1 && steepness > square(scout->limits.slope))
        return false;
    return greater(absolute(left), absolute(right)) <= most_camber(scout, scout->feet_aside);
}

static bool is_clear(const March *march, float along, float stride, float level, float room) {
    Strip strip = {march->origin, point_of(march, along - stride, 0, level), march->ahead, stride,
                   march->scout->flank + room};
    return amb_is_strip_clear(march->scout, &strip);
}

/* Whether there is no wall, no hole and no drop within so much room of the body. */
static bool is_open(const March *march, float along, float level, float room) {
    const Scout *scout = march->scout;
    float aside = scout->flank + room;
    Spot spots[TRACKS];
    look_at(march, along, aside, spots);
    float left = spots[LEFT].height - level, right = spots[RIGHT].height - level;
    /* An even slope rises on one side by as much as it falls on the other. */
    return absolute(left + right) < scout->limits.step_up &&
           absolute(left) < most_camber(scout, aside) &&
           is_clear(march, along, scout->detail, level, room);
}

static float cost_of_squeeze(const March *march, float along, float level) {
    if (is_open(march, along, level, FAR_ROOM))
        return 0;
    return is_open(march, along, level, NEAR_ROOM) ? FAR_COST : FAR_COST + NEAR_COST;
}

/* Gives the higher of the middle's levels before and after, or NaN at a barrier. */
static float go_on(March *march, float along, float stride) {
    float before = march->tracks[MIDDLE].level;
    if (!step_feet(march, along, stride))
        return __builtin_nanf("");
    float level = greater(before, march->tracks[MIDDLE].level);
    return is_clear(march, along, stride, level, BRUSH_ROOM) ? level : __builtin_nanf("");
}

static bool is_over_gap(const March *march) {
    return march->tracks[MIDDLE].gap + march->tracks[LEFT].gap + march->tracks[RIGHT].gap > 0;
}

static bool is_open_beyond(March *march, float beyond) {
    const Scout *scout = march->scout;
    float reach = scout->is_wary ? scout->front + beyond : scout->feet_ahead;
    int stations = (int)(reach / PROBE_SPACING) + 1;
    float stride = reach / (float)stations;
    for (int i = 1; i <= stations || is_over_gap(march); i++)
        if (__builtin_isnan(go_on(march, stride * (float)i, stride)))
            return false;
    return true;
}

Crossing amb_cross(const Scout *scout, amble_point from, Flat to, float beyond) {
    Flat way = flat_between(flat_of(from), to);
    double metres = flat_length(way), length = metres / (double)scout->unit;
    Crossing crossing = {.is_possible = metres == 0, .level = from.y};
    if (metres == 0)
        return crossing;
    Vec ahead = {(float)(way.x / metres), 0, (float)(way.z / metres)};
    March march = {.scout = scout, .origin = from, .ahead = ahead, .left = {ahead.z, 0, -ahead.x}};
    if (!take_stand(&march))
        return crossing;
    int64_t stations = (int64_t)(length / (double)PROBE_SPACING) + 1;
    float stride = (float)(length / (double)stations);
    for (int64_t i = 1; i <= stations; i++) {
        /* The origin comes along, so that a walk of any length is measured in small floats. */
        Flat place = flat_moved(flat_of(from), way, (double)i / (double)stations);
        march.origin = (amble_point){place.x, from.y, place.z};
        float level = go_on(&march, 0, stride);
        if (__builtin_isnan(level))
            return crossing;
        float squeeze = cost_of_squeeze(&march, 0, level);
        crossing.is_tight = squeeze > 0;
        crossing.cost += (double)(stride * (1 + march.toil + squeeze));
    }
    crossing.level = from.y + (double)(march.tracks[MIDDLE].level * scout->unit);
    crossing.is_possible =
        is_open_beyond(&march, beyond) &&
        amb_fits(scout, (amble_point){to.x, crossing.level, to.z}, angle_of(ahead.x, ahead.z));
    return crossing;
}

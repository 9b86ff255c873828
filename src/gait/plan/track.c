/* Walks one line of the way in thought, to find where the ground stops it. */
#include "gait/plan/way.h"

#define FACE_SPAN 0.004f /* metres each way over which a probe's own slope is taken */

enum {
    GAP_PROBES = 24 /* across a gap, to measure it */
};

void amb_probe_track(const Planning *p, const Way *way, float aside, float *heights) {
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

void amb_walk_track(const Planning *p, const Way *way, Track *track) {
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

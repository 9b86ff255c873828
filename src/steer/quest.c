/* What the search and the straightening both ask about a way to the goal. */
#include "steer/search.h"

#define STOPPING_ROOM 0.4 /* gait units that a wary walker wants ahead of its nose */

bool amb_is_same_floor(const Quest *quest, double level, double other) {
    return __builtin_fabs(level - other) < (double)(quest->scout.height * quest->scout.unit) / 2;
}

double amb_distance_to_goal(const Quest *quest, amble_point place) {
    Flat way = flat_between(flat_of(place), flat_of(quest->goal));
    double rise = __builtin_isnan(quest->goal.y) ? 0 : quest->goal.y - place.y;
    return __builtin_sqrt(flat_dot(way, way) + rise * rise);
}

static bool passes_hazard(const Quest *quest, const Hazard *hazard, amble_point from, Flat to,
                          double level) {
    Flat way = flat_between(flat_of(from), to);
    Flat off = flat_between(flat_of(from), flat_of(hazard->place));
    if (flat_dot(off, way) <= 0)
        return false; /* it may always walk away from one */
    double share = clamp_double(flat_dot(off, way) / flat_dot(way, way), 0, 1);
    return flat_length(flat_moved(off, way, -share)) < hazard->radius &&
           (quest->scout.has_one_floor ||
            amb_is_same_floor(quest, from.y + (level - from.y) * share, hazard->place.y));
}

Crossing amb_quest_cross(const Quest *quest, amble_point from, Flat to) {
    double left = flat_distance(to, flat_of(quest->goal)) / (double)quest->scout.unit;
    Crossing crossing =
        amb_cross(&quest->scout, from, to, (float)clamp_double(left, 0, STOPPING_ROOM));
    for (int i = 0; crossing.is_possible && i < quest->hazard_count; i++)
        crossing.is_possible = !passes_hazard(quest, &quest->hazards[i], from, to, crossing.level);
    return crossing;
}

/* A route is searched for, pulled straight, and then rehearsed. Where the walker comes to grief,
 * the next search keeps away, so a route that is handed out is one that has been walked. */
#include "steer/route.h"

#include "base/error.h"
#include "base/memory.h"
#include "steer/search.h"

#include <stdio.h>

/* Gait units. */
#define FINEST_SPACING 0.1
#define USUAL_SPACING (3 * FINEST_SPACING)
#define HAZARD_RADIUS 0.12
#define HAZARD_REACH 1.5 /* within which another makes one larger */
#define LEAVING_ROOM 0.5 /* in which a walker may brush what it starts beside */

#define REFINEMENT 3.0    /* from one lattice to the next */
#define MOST_SPACINGS 200 /* between the start and the goal, on the first */
#define HAZARD_GROWTH 1.7
#define DEARER_SHORT_CUT 1.01
#define USUAL_PLACES 1000000
#define REHEARSED_TICKS (86400 * (int64_t)AMBLE_TICK_RATE)

/* ---- Searching ------------------------------------------------------------------------------- */

/* A coarse lattice crosses open country quickly, and a fine one finds the narrow ways. */
static amble_status search_lattices(Quest *quest, Trail *trail) {
    double unit = (double)quest->scout.unit;
    double distance = amb_distance_to_goal(quest, quest->start) / unit;
    int levels = 1;
    double spacing = USUAL_SPACING;
    for (; spacing * MOST_SPACINGS < distance; levels++)
        spacing *= REFINEMENT;
    amble_status status = AMBLE_NO_GROUND, coarser = AMBLE_LIMIT;
    for (; levels >= 0; levels--) {
        coarser = status;
        status = amb_search(quest, spacing * unit, quest->places_left / (levels ? 2 : 1), trail);
        if (status == AMBLE_OK || status == AMBLE_OUT_OF_MEMORY)
            return status;
        spacing /= REFINEMENT;
    }
    /* All that the usual lattice reaches has been seen, and the finest was only a last hope. */
    return coarser == AMBLE_NO_GROUND ? coarser : status;
}

static bool is_short_cut(const Quest *quest, const Corner *from, const Corner *to) {
    Crossing crossing = amb_quest_cross(quest, from->place, flat_of(to->place));
    return crossing.is_possible && amb_is_same_floor(quest, crossing.level, to->place.y) &&
           crossing.cost <= DEARER_SHORT_CUT * (to->cost - from->cost);
}

/* Strides double while they succeed and halve when they fail, so a long trail takes few tries. */
static int furthest_short_cut(const Quest *quest, const Trail *trail, int from) {
    int reached = from + 1, last = trail->count - 1;
    bool growing = true;
    for (int stride = 1; stride > 0 && reached < last;) {
        int to = reached + stride < last ? reached + stride : last;
        bool works = is_short_cut(quest, &trail->corners[from], &trail->corners[to]);
        reached = works ? to : reached;
        growing = growing && works;
        stride = growing ? 2 * stride : stride / 2;
    }
    return reached;
}

static void pull_straight(const Quest *quest, Trail *trail) {
    int kept = 1;
    for (int at = 0; at < trail->count - 1; kept++) {
        at = furthest_short_cut(quest, trail, at);
        trail->corners[kept] = trail->corners[at];
    }
    trail->count = kept;
}

static amble_path *path_along(const Quest *quest, const Trail *trail, amble_error *error) {
    amble_waypoint *points =
        amb_allocate(quest->allocator, (size_t)trail->count, sizeof *points, error);
    if (!points)
        return NULL;
    for (int i = 0; i < trail->count; i++)
        points[i].at = trail->corners[i].place;
    amble_path_def def = amble_path_defaults(points, trail->count);
    def.allocator = *quest->allocator;
    amble_path *path = amble_path_create(&def, error);
    amb_release(quest->allocator, points);
    return path;
}

/* ---- Rehearsing ------------------------------------------------------------------------------ */

typedef enum {
    WALKED,
    HELD_UP, /* it got there, but the ground stopped it for a moment */
    FAILED,
} Outcome;

static bool has_left(const Quest *quest, amble_point place) {
    return flat_length(flat_between(flat_of(quest->start), flat_of(place))) >
           LEAVING_ROOM * (double)quest->scout.unit;
}

/* `trouble` is where it went wrong, if it did. */
static Outcome rehearse(const Quest *quest, const Subject *subject, int64_t tick,
                        const amble_trip_def *trip, amble_point *trouble) {
    Rehearsal rehearsal;
    amb_begin_rehearsal(&rehearsal, &(Pilot){0}, subject, tick);
    amb_begin_trip(&rehearsal.pilot, &rehearsal.subject, trip, tick);
    Outcome outcome = WALKED;
    bool must_fit = false;
    amble_point place = quest->start;
    while (amb_rehearse_on(&rehearsal)) {
        if (rehearsal.tick - tick > REHEARSED_TICKS)
            return outcome;
        place = amb_report_state(&rehearsal.subject, 0).position;
        bool fits = amb_fits(&quest->scout, place, rehearsal.gait.root.heading);
        must_fit = must_fit || fits || has_left(quest, place);
        if (must_fit && !fits)
            break;
        if (rehearsal.planner.blocked && outcome == WALKED && has_left(quest, place)) {
            outcome = HELD_UP;
            *trouble = place;
        }
    }
    if (rehearsal.pilot.task == TASK_DONE &&
        (__builtin_isnan(quest->goal.y) || amb_is_same_floor(quest, place.y, quest->goal.y)))
        return outcome;
    *trouble = place;
    return FAILED;
}

static void add_hazard(Quest *quest, amble_point place) {
    double unit = (double)quest->scout.unit, radius = HAZARD_RADIUS * unit;
    for (int i = 0; i < quest->hazard_count; i++) {
        const Hazard *other = &quest->hazards[i];
        double apart = flat_length(flat_between(flat_of(place), flat_of(other->place)));
        radius *= apart < HAZARD_REACH * unit + other->radius ? HAZARD_GROWTH : 1;
    }
    quest->hazards[quest->hazard_count++] = (Hazard){place, radius};
}

/* ---- The whole ------------------------------------------------------------------------------- */

typedef struct {
    char text[96];
} PlaceText;

static PlaceText text_of(amble_point place) {
    PlaceText words;
    if (__builtin_isnan(place.y))
        (void)snprintf(words.text, sizeof words.text, "[%.2f, %.2f]", place.x, place.z);
    else
        (void)snprintf(words.text, sizeof words.text, "[%.2f, %.2f, %.2f]", place.x, place.y,
                       place.z);
    return words;
}

static bool fits_some_way(const Scout *scout, amble_point place) {
    enum {
        WAYS = 8
    };
    for (int way = 0; way < WAYS; way++)
        if (amb_fits(scout, place, PI * (float)way / WAYS))
            return true;
    return false;
}

/* With no Y on ground that may have several floors, only the search can tell which has room. */
static bool settle_goal(Quest *quest, amble_error *error) {
    amble_point asked = quest->goal, floor = asked;
    floor.y = amb_floor_below(&quest->scout, asked);
    if (__builtin_isnan(floor.y))
        return amb_fail(error, AMBLE_NO_GROUND, "there is no route to %s: no ground is under it",
                        text_of(asked).text);
    if (__builtin_isnan(asked.y) && !amble_ground_grid(quest->scout.ground))
        return true;
    quest->goal = floor;
    return fits_some_way(&quest->scout, floor) ||
           amb_fail(error, AMBLE_NO_GROUND,
                    "there is no route to %s: this body has no room to stand there",
                    text_of(asked).text);
}

static void explain(const Quest *quest, amble_point asked, amble_status status,
                    amble_error *error) {
    double away = amb_distance_to_goal(quest, quest->nearest);
    if (status == AMBLE_OUT_OF_MEMORY)
        amb_fail(error, status, "out of memory in the search for a route");
    else if (quest->hazard_count > 0)
        amb_fail(error, AMBLE_NO_GROUND,
                 "there is no route to %s that this body can walk: the best is too tight or too "
                 "rough at %s",
                 text_of(asked).text, text_of(quest->hazards[0].place).text);
    else if (status == AMBLE_LIMIT)
        amb_fail(error, status,
                 "no route to %s was found before the search gave up; it got as near as %s, "
                 "%.1f m away. Try a nearer goal, or a path",
                 text_of(asked).text, text_of(quest->nearest).text, away);
    else
        amb_fail(error, status,
                 "there is no route to %s that this body's size and its step, drop and slope "
                 "limits allow; it can get as near as %s, %.1f m away",
                 text_of(asked).text, text_of(quest->nearest).text, away);
}

static amble_status find_path(Quest *quest, amble_path **path) {
    Trail trail;
    amble_status status = search_lattices(quest, &trail);
    if (status != AMBLE_OK)
        return status;
    pull_straight(quest, &trail);
    pull_straight(quest, &trail);
    amble_error error;
    *path = path_along(quest, &trail, &error);
    amb_release(quest->allocator, trail.corners);
    return *path ? AMBLE_OK : error.status;
}

amble_path *amb_find_route(const Subject *subject, int64_t tick, const amble_route_def *def,
                           const amble_allocator *allocator, amble_error *error) {
    enum {
        TRIES_FOR_BETTER = 3
    };
    Quest quest = {.scout = amb_scout_for(subject),
                   .allocator = allocator,
                   .start = amb_report_state(subject, 0).position,
                   .goal = def->goal,
                   .heading = subject->gait->root.heading,
                   .places_left = def->most_places > 0 ? def->most_places : USUAL_PLACES};
    quest.nearest = quest.start;
    if (!settle_goal(&quest, error))
        return NULL;
    amble_path *best = NULL, *path = NULL;
    amble_status status = AMBLE_NO_GROUND;
    while (quest.hazard_count < (best ? TRIES_FOR_BETTER : MOST_HAZARDS) &&
           (status = find_path(&quest, &path)) == AMBLE_OK) {
        amble_trip_def trip = amble_trip_defaults(path);
        trip.speed = def->speed;
        amble_point trouble;
        Outcome outcome = rehearse(&quest, subject, tick, &trip, &trouble);
        bool is_better = outcome == WALKED || (outcome == HELD_UP && !best);
        amble_path_destroy(is_better ? best : path);
        best = is_better ? path : best;
        if (outcome == WALKED)
            break;
        add_hazard(&quest, trouble);
    }
    if (!best)
        explain(&quest, def->goal, status, error);
    return best;
}

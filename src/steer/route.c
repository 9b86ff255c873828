/* A route is searched for, pulled straight, and then rehearsed. Where the walker comes to grief,
 * the next search keeps away, so a route that is handed out is one that has been walked. */
#include "steer/route.h"

#include "base/error.h"
#include "base/memory.h"
#include "steer/search.h"

#include <stdio.h>

/* Gait units. */
#define FINEST_SPACING 0.1 /* between the places of the finest lattice */
#define USUAL_SPACING (3 * FINEST_SPACING)
#define CLEAN_STEP 0.012f  /* the deepest that a foot may dip into the ground */
#define HAZARD_RADIUS 0.12 /* kept clear around where a rehearsal came to grief */
#define UNMOVED 1e-4       /* from the start, within which it never set off */
#define HAZARD_REACH 1.5   /* within which another makes one larger */

#define REFINEMENT 3.0        /* from one lattice to the next */
#define MOST_SPACINGS 200     /* between the start and the goal, on the first */
#define HAZARD_GROWTH 1.7     /* for each other that is near */
#define DEARER_SHORT_CUT 1.01 /* of the cost of the corners that it leaves out */
#define TRIES_FOR_CLEANER 3   /* hazards, once some route has been walked */
#define USUAL_PLACES 1000000  /* looked at, unless the caller says */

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
        status = amb_search(quest, spacing * unit, levels == 0,
                            quest->places_left / (levels ? 2 : 1), trail);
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

static amble_path *path_along(const Quest *quest, const Trail *trail) {
    amble_waypoint *points =
        amb_allocate(quest->allocator, (size_t)trail->count, sizeof *points, NULL);
    if (!points)
        return NULL;
    for (int i = 0; i < trail->count; i++)
        points[i].at = trail->corners[i].place;
    amble_path_def def = amble_path_defaults(points, trail->count);
    def.allocator = *quest->allocator;
    amble_path *path = amble_path_create(&def, NULL);
    amb_release(quest->allocator, points);
    return path;
}

/* ---- Trying ---------------------------------------------------------------------------------- */

static void add_hazard(Quest *quest, amble_point place) {
    double unit = (double)quest->scout.unit, radius = HAZARD_RADIUS * unit;
    for (int i = 0; i < quest->hazard_count; i++) {
        const Hazard *other = &quest->hazards[i];
        double apart = flat_distance(flat_of(place), flat_of(other->place));
        radius *= apart < HAZARD_REACH * unit + other->radius ? HAZARD_GROWTH : 1;
    }
    quest->hazards[quest->hazard_count++] = (Hazard){place, radius};
}

/* A hazard at the start turns no search aside, since a walker may always leave one. */
static bool is_stuck_at_start(const Quest *quest) {
    if (quest->hazard_count == 0)
        return false;
    Flat last = flat_of(quest->hazards[quest->hazard_count - 1].place);
    return flat_distance(flat_of(quest->start), last) < UNMOVED * (double)quest->scout.unit;
}

/* Ways to walk one trail, from the smoothest to the most exact. */
static const struct {
    int pulls;
    double rounding;
} MANNERS[] = {{2, 1}, {2, 0.45}, {0, 0.6}};

static amble_path *path_in_manner(const Quest *quest, const Trail *trail, int manner) {
    Trail pulled = {amb_allocate(quest->allocator, (size_t)trail->count, sizeof(Corner), NULL),
                    trail->count};
    if (!pulled.corners)
        return NULL;
    memcpy(pulled.corners, trail->corners, (size_t)trail->count * sizeof(Corner));
    for (int i = 0; i < MANNERS[manner].pulls; i++)
        pull_straight(quest, &pulled);
    amble_path *path = path_along(quest, &pulled);
    amb_release(quest->allocator, pulled.corners);
    if (!path)
        return NULL;
    path->rounding = MANNERS[manner].rounding;
    path->proven_on = quest->scout.is_wary ? NULL : quest->scout.ground;
    return path;
}

/* The cleanest route that has been walked so far. */
typedef struct {
    amble_path *path;
    float stumble;
} Best;

static bool is_clean(const Best *best) {
    return best->path && best->stumble < CLEAN_STEP;
}

/* Notes a hazard if the trail cannot be walked cleanly in any manner. */
static amble_status try_trail(Quest *quest, const Trail *trail, Best *best) {
    Proof proof = {0};
    for (int manner = 0; manner < COUNT_OF(MANNERS) && !is_clean(best); manner++) {
        amble_path *path = path_in_manner(quest, trail, manner);
        if (!path)
            return AMBLE_OUT_OF_MEMORY;
        proof = amb_prove(quest, path);
        bool is_better = proof.arrives && (!best->path || proof.stumble < best->stumble);
        amble_path_destroy(is_better ? best->path : path);
        *best = is_better ? (Best){path, proof.stumble} : *best;
    }
    if (!is_clean(best))
        add_hazard(quest, proof.trouble);
    return AMBLE_OK;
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

/* Whether a last short step would do, from any side. */
static bool can_stand(const Scout *scout, amble_point place) {
    enum {
        WAYS = 16
    };
    for (int way = 0; way < WAYS; way++) {
        Flat from = flat_moved(flat_of(place), flat_facing(2 * PI * (float)way / WAYS),
                               FINEST_SPACING * (double)scout->unit);
        if (amb_cross(scout, (amble_point){from.x, place.y, from.z}, flat_of(place), 0).is_possible)
            return true;
    }
    return false;
}

/* With no Y on ground that may have several floors, only the search can tell which has room. */
static bool settle_goal(Quest *quest, amble_error *error) {
    amble_point asked = quest->goal, floor = asked;
    floor.y = amb_floor_below(&quest->scout, asked);
    if (__builtin_isnan(floor.y))
        return amb_fail(error, AMBLE_NO_GROUND, "there is no route to %s: no ground is under it",
                        text_of(asked).text);
    if (__builtin_isnan(asked.y) && !quest->scout.has_one_floor)
        return true;
    quest->goal = floor;
    return can_stand(&quest->scout, floor) ||
           amb_fail(
               error, AMBLE_NO_GROUND,
               "there is no route to %s: it is too tight or too steep there for this body to stand",
               text_of(asked).text);
}

static void explain(const Quest *quest, amble_point asked, amble_status status,
                    amble_error *error) {
    double away = amb_distance_to_goal(quest, quest->nearest);
    if (status == AMBLE_OUT_OF_MEMORY)
        amb_fail(error, status, "out of memory in the search for a route");
    else if (is_stuck_at_start(quest))
        amb_fail(error, AMBLE_NO_GROUND,
                 "there is no route to %s: it is too tight or too rough at %s for this body to set "
                 "off; start it elsewhere, or at another heading",
                 text_of(asked).text, text_of(quest->start).text);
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

/* A body that straddles a step has its mean level in the air, and the floor is what counts. */
static amble_point start_of(const Scout *scout, const Subject *subject) {
    amble_point start = amb_report_state(subject, 0).position;
    double floor = amb_floor_below(scout, start);
    bool is_near = __builtin_fabs(floor - start.y) < (double)(scout->look * scout->unit);
    start.y = is_near ? floor : start.y;
    return start;
}

amble_path *amb_find_route(const Subject *subject, int64_t tick, const amble_route_def *def,
                           const amble_allocator *allocator, amble_error *error) {
    Quest quest = {.subject = subject,
                   .tick = tick,
                   .speed = def->speed,
                   .scout = amb_scout_for(subject),
                   .allocator = allocator,
                   .goal = def->goal,
                   .places_left = def->max_places > 0 ? def->max_places : USUAL_PLACES};
    quest.nearest = quest.start = start_of(&quest.scout, subject);
    if (!settle_goal(&quest, error))
        return NULL;
    Best best = {0};
    amble_status status = AMBLE_OK;
    while (!is_clean(&best) && status == AMBLE_OK && !is_stuck_at_start(&quest) &&
           quest.hazard_count < (best.path ? TRIES_FOR_CLEANER : MOST_HAZARDS)) {
        Trail trail = {0};
        status = search_lattices(&quest, &trail);
        if (status == AMBLE_OK)
            status = try_trail(&quest, &trail, &best);
        amb_release(allocator, trail.corners);
    }
    if (!best.path)
        explain(&quest, def->goal, status, error);
    return best.path;
}

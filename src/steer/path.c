/* Making a path, and finding places on it. */
#include "steer/path.h"

#include "base/digest.h"
#include "base/error.h"
#include "base/memory.h"

#define LONGEST_PAUSE 1e6f /* seconds */
#define SHORTEST_SPAN 1e-3 /* of the rounding; a mean over less would only show rounding errors */

static bool is_near(double metres) {
    return __builtin_fabs(metres) <= FARTHEST_PLACE;
}

static bool check_point(const amble_waypoint *point, int index, amble_error *error) {
    amble_point at = point->at;
    if (!is_near(at.x) || !is_near(at.z) || !(is_near(at.y) || __builtin_isnan(at.y)))
        return amb_fail(error, AMBLE_INVALID, "point %d (%g, %g, %g) is not within %g m of zero",
                        index, at.x, at.y, at.z, FARTHEST_PLACE);
    if (!(point->speed >= 0) || !__builtin_isfinite(point->speed))
        return amb_fail(error, AMBLE_INVALID, "point %d has a speed of %g m/s, not 0 or more",
                        index, (double)point->speed);
    return (point->pause >= 0 && point->pause <= LONGEST_PAUSE) ||
           amb_fail(error, AMBLE_INVALID, "point %d has a pause of %g s, not from 0 to %g", index,
                    (double)point->pause, (double)LONGEST_PAUSE);
}

static const amble_waypoint *given_point(const amble_path_def *def, int index) {
    return (const amble_waypoint *)((const char *)def->points + (size_t)index * def->point_size);
}

static bool check_def(const amble_path_def *def, amble_error *error) {
    if (!def->points || def->count < 1)
        return amb_fail(error, AMBLE_INVALID, "a path needs at least one point");
    if (def->count > AMBLE_MAX_WAYPOINTS)
        return amb_fail(error, AMBLE_LIMIT, "a path holds at most %d points", AMBLE_MAX_WAYPOINTS);
    if (def->point_size != sizeof(amble_waypoint))
        return amb_fail(error, AMBLE_INVALID, "point_size is %zu, not %zu", def->point_size,
                        sizeof(amble_waypoint));
    for (int i = 0; i < def->count; i++)
        if (!check_point(given_point(def, i), i, error))
            return false;
    return true;
}

static Flat from_first(const amble_path *path, Flat place) {
    return flat_between(flat_of(path->knots[0].point.at), place);
}

/* The integral over a straight piece is its length times its middle. */
static Flat sum_on_to(const amble_path *path, const Knot *knot, Flat place, double along) {
    Flat ends = flat_moved(from_first(path, flat_of(knot->point.at)), from_first(path, place), 1);
    return flat_moved(knot->sum, ends, (along - knot->along) / 2);
}

static void measure(amble_path *path) {
    Knot *knots = path->knots;
    knots[0].speed = knots[0].point.speed;
    for (int i = 1; i < path->count; i++) {
        Flat place = flat_of(knots[i].point.at);
        knots[i].along = knots[i - 1].along + flat_distance(flat_of(knots[i - 1].point.at), place);
        knots[i].sum = sum_on_to(path, &knots[i - 1], place, knots[i].along);
        knots[i].speed = knots[i].point.speed > 0 ? knots[i].point.speed : knots[i - 1].speed;
    }
    for (int i = path->count - 1; i >= 0; i--) {
        bool stops = i == path->count - 1 || knots[i].point.pause > 0;
        knots[i].next_pause = stops ? i : knots[i + 1].next_pause;
    }
}

amble_path *amble_path_create(const amble_path_def *def, amble_error *error) {
    amble_path_def known = amble_path_defaults(NULL, 0);
    if (!amb_read_sized(&known, def, "amble_path_def", error) || !check_def(&known, error))
        return NULL;
    size_t bytes = sizeof(amble_path) + (size_t)known.count * sizeof(Knot);
    amble_path *path = amb_allocate(&known.allocator, 1, bytes, error);
    if (!path)
        return NULL;
    path->allocator = known.allocator;
    path->rounding = 1;
    path->count = known.count;
    for (int i = 0; i < known.count; i++)
        path->knots[i].point = *given_point(&known, i);
    path->fingerprint = amb_digest(known.points, (size_t)known.count * known.point_size, 0);
    measure(path);
    return path;
}

void amble_path_destroy(amble_path *path) {
    if (!path)
        return;
    amble_allocator allocator = path->allocator;
    amb_release(&allocator, path);
}

const amble_waypoint *amble_path_point(const amble_path *path, int index) {
    return path && index >= 0 && index < path->count ? &path->knots[index].point : NULL;
}

double amble_path_length(const amble_path *path) {
    return path ? path->knots[path->count - 1].along : 0;
}

/* ---- Places ---------------------------------------------------------------------------------- */

int amb_knot_before(const amble_path *path, double along) {
    int before = -1, after = path->count;
    while (after - before > 1) {
        int middle = (before + after) / 2;
        if (path->knots[middle].along <= along)
            before = middle;
        else
            after = middle;
    }
    return before;
}

static Flat place_after(const Line *line, int before, double along) {
    const Knot *knot = &line->path->knots[before < 0 ? 0 : before];
    Flat place = flat_of(knot->point.at);
    if (before < 0)
        return flat_moved(place, flat_between(place, line->start),
                          -along < line->lead_in ? -along / line->lead_in : 1);
    if (before == line->path->count - 1)
        return place;
    return flat_moved(place, flat_between(place, flat_of(knot[1].point.at)),
                      (along - knot->along) / (knot[1].along - knot->along));
}

Flat amb_sharp_place(const Line *line, double along) {
    return place_after(line, amb_knot_before(line->path, along), along);
}

static Flat sum_to(const Line *line, double along) {
    int before = amb_knot_before(line->path, along);
    return sum_on_to(line->path, &line->path->knots[before < 0 ? 0 : before],
                     place_after(line, before, along), along);
}

/* It shrinks towards each end, so that the line meets it. */
static double span_at(const Line *line, double along) {
    double behind = clamp_double(line->rounding, 0, along - line->from);
    return clamp_double(behind, 0, line->to - along);
}

Flat amb_rounded_place(const Line *line, double along) {
    double span = span_at(line, along);
    if (span < SHORTEST_SPAN * line->rounding)
        return amb_sharp_place(line, along);
    Flat sum = flat_between(sum_to(line, along - span), sum_to(line, along + span));
    return flat_moved(flat_of(line->path->knots[0].point.at), sum, 1 / (2 * span));
}

Flat amb_rounded_way(const Line *line, double along) {
    along = clamp_double(along, line->from, line->to);
    double span = span_at(line, along);
    span = clamp_double(span, line->rounding / 4, line->rounding);
    double from = clamp_double(along - span, line->from, line->to);
    double to = clamp_double(along + span, line->from, line->to);
    Flat chord = flat_between(amb_sharp_place(line, from), amb_sharp_place(line, to));
    return flat_moved((Flat){0, 0}, chord, to > from ? 1 / (to - from) : 0);
}

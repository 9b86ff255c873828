/* The flags that say where a job's walker starts, and where it goes. */
#include "job_parts.h"
#include "terminal.h"
#include "values.h"

#include <math.h>

#define MOST_ANGLE 3600       /* degrees */
#define SOONEST_ARRIVAL 0.001 /* seconds */

bool has_trip(const amble_scene_walker *walker) {
    return walker->path_count > 0 || !isnan(walker->goal.x);
}

static amble_point place_of(const double *numbers, int count) {
    return (amble_point){numbers[0], count == 3 ? numbers[1] : NAN, numbers[count - 1]};
}

static bool flag_place(const Arguments *arguments, const char *name, amble_point *place,
                       amble_error *error) {
    double numbers[3];
    int count = flag_numbers(arguments, name, 2, 3, numbers, error);
    if (count > 0)
        *place = place_of(numbers, count);
    return count >= 0;
}

static bool read_path(const char *text, amble_scene_walker *walker, amble_error *error) {
    /* A space beside a comma is within a point. */
    g_auto(GStrv) points = g_regex_split_simple(";|(?<![,\\s])\\s++(?!,)", text, G_REGEX_RAW, 0);
    for (int i = 0; points[i]; i++) {
        if (!*g_strstrip(points[i]))
            continue;
        double numbers[3];
        int count = parse_numbers(points[i], 3, numbers);
        if (count < 2)
            return fail(error, "--path: \"%s\" is not a point X,Z or X,Y,Z", points[i]);
        amble_scene_add_waypoint(walker, -1, place_of(numbers, count), NULL);
    }
    return walker->path_count > 0 || fail(error, "--path: it needs a point, such as 0,5");
}

/* The new trip takes the place of any other, and of the driving. */
static void forget_way(amble_scene_walker *walker) {
    while (walker->path_count > 0)
        amble_scene_remove_waypoint(walker, walker->path_count - 1, NULL);
    walker->goal.x = NAN;
    remove_cues(walker, AMBLE_CUE_DRIVE);
    remove_cues(walker, AMBLE_CUE_GO);
}

static float heading_towards(amble_point from, amble_point to) {
    return (float)round(atan2(to.x - from.x, to.z - from.z) * 180 / G_PI);
}

/* With no scene to place it, a walker stands at the head of a line and faces along it. */
static void start_on_path(amble_scene_walker *walker) {
    if (walker->path_count < 2)
        return;
    walker->at = walker->path[0]->at;
    walker->heading = heading_towards(walker->at, walker->path[1]->at);
}

static bool override_way(const Arguments *arguments, amble_scene_walker *walker,
                         amble_error *error) {
    const char *path = flag_text(arguments, "path");
    if (path && flag_given(arguments, "goal"))
        return fail(error, "--goal: it cannot go with --path; give one or the other");
    if (path || flag_given(arguments, "goal"))
        forget_way(walker);
    if (path && !read_path(path, walker, error))
        return false;
    if (!arguments_operand(arguments) && !flag_given(arguments, "at"))
        start_on_path(walker);
    return flag_place(arguments, "goal", &walker->goal, error);
}

bool override_trip(const Arguments *arguments, amble_scene_walker *walker, amble_error *error) {
    if (!override_way(arguments, walker, error))
        return false;
    const char *detail = flag_given(arguments, "arrive") ? "arrive" : "facing";
    if (flag_given(arguments, detail) && !has_trip(walker))
        return fail(error, "--%s: it goes with a path or a goal", detail);
    if (!flag_place(arguments, "at", &walker->at, error))
        return false;
    /* Facing +Z, a long body might start across a passage in which it cannot turn. */
    if (!arguments_operand(arguments) && flag_given(arguments, "goal"))
        walker->heading = heading_towards(walker->at, walker->goal);
    return flag_float(arguments, "heading", -MOST_ANGLE, MOST_ANGLE, &walker->heading, error) &&
           flag_float(arguments, "facing", -MOST_ANGLE, MOST_ANGLE, &walker->facing, error) &&
           flag_double(arguments, "arrive", SOONEST_ARRIVAL, AMBLE_MAX_SECONDS, &walker->arrive,
                       error);
}

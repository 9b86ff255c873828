#include "scene/trip.h"

#include "model/failure.h"

#include <math.h>

static amble_path *path_of(const amble_scene_walker *walker, amble_error *error) {
    g_autofree amble_waypoint *points = g_new(amble_waypoint, walker->path_count);
    for (int i = 0; i < walker->path_count; i++)
        points[i] = *walker->path[i];
    amble_path_def def = amble_path_defaults(points, walker->path_count);
    return amble_path_create(&def, error);
}

/* A group takes the route of its first member. */
static amble_path *route_to(const Troop *troop, const amble_world *world, amble_point goal,
                            float speed, amble_error *error) {
    amble_route_def def = amble_route_defaults(goal);
    def.speed = speed;
    return amble_route_find(world, troop->actors[0].walker, &def, error);
}

/* Each member keeps its place in the rows. The troop takes the path over, even if this fails. */
static bool send(Troop *troop, amble_world *world, amble_path *path, amble_trip_def def,
                 amble_error *error) {
    amble_path *last = troop->path;
    def.path = troop->path = path;
    bool sent = true;
    for (int member = 0; member < troop->count; member++) {
        Seat seat = amb_rows_seat(&troop->rows, member);
        def.offset = (float)(seat.left * troop->rows.spacing);
        def.stop_short = (float)(seat.behind * troop->rows.spacing);
        amble_walker walker = troop->actors[member].walker;
        sent = sent && amble_walker_travel(world, walker, &def, error);
        if (!sent) /* it must not be left on the last path */
            amble_walker_command(world, walker, (amble_command){0}, NULL);
    }
    amble_path_destroy(last);
    return sent;
}

bool amb_set_off(Troop *troop, amble_world *world, const amble_scene_walker *walker,
                 amble_error *error) {
    bool has_goal = !isnan(walker->goal.x);
    if (!has_goal && walker->path_count == 0)
        return true;
    amble_path *path = has_goal ? route_to(troop, world, walker->goal, walker->speed, error)
                                : path_of(walker, error);
    if (!path)
        return FAIL_AT(error, has_goal ? "goal" : "path");
    amble_trip_def def = amble_trip_defaults(NULL);
    def.speed = walker->speed;
    def.facing = walker->facing;
    def.seconds = walker->arrive;
    return send(troop, world, path, def, error) || FAIL_AT(error, "arrive");
}

bool amb_go(Troop *troop, amble_world *world, const amble_cue *cue, amble_error *error) {
    amble_path *path = route_to(troop, world, cue->target, cue->command.speed, error);
    amble_trip_def def = amble_trip_defaults(NULL);
    def.speed = cue->command.speed;
    def.facing = cue->heading;
    return path && send(troop, world, path, def, error);
}

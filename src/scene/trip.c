#include "scene/trip.h"

#include "model/failure.h"
#include "scene/gather.h"
#include "scene/march.h"

#include <math.h>

/* A group has one speed, so that it stays together. */
static float speed_of(const Troop *troop, float asked) {
    return asked > 0 || (troop->count == 1 && !troop->walker->in_step) ? asked
                                                                       : amb_troop_pace(troop);
}

/* ---- Formations ------------------------------------------------------------------------------ */

/* A group as it stands, seen along the way that it sets off. */
typedef struct Formation {
    Facing ahead;
    double front, flank; /* how far it reaches ahead of its place, and to either side */
} Formation;

/* How far to the left and ahead of the group's place a member starts. */
static Member seen_along(const Troop *troop, int member, Facing ahead) {
    amble_point place =
        amb_member_place(&troop->members[member], (amble_point){0}, troop->walker->heading);
    return (Member){.left = place.x * ahead.z - place.z * ahead.x,
                    .ahead = place.x * ahead.x + place.z * ahead.z};
}

static Formation formation_toward(const Troop *troop, amble_point point) {
    amble_point at = troop->walker->at;
    bool is_there = point.x == at.x && point.z == at.z;
    Formation formation = {
        .ahead = amb_facing(is_there ? troop->walker->heading
                                     : amb_heading_of(point.x - at.x, point.z - at.z)),
        .front = -INFINITY,
        .flank = troop->spacing / 4};
    for (int i = 0; i < troop->count; i++) {
        Member seen = seen_along(troop, i, formation.ahead);
        formation.front = fmax(formation.front, seen.ahead);
        formation.flank = fmax(formation.flank, fabs(seen.left));
    }
    return formation;
}

/* A group does not turn back for a point that is already among its ranks. */
static int first_point(const Troop *troop) {
    const amble_scene_walker *walker = troop->walker;
    int first = 0;
    for (; troop->count > 1 && first + 1 < walker->path_count; first++) {
        amble_point point = walker->path[first]->at;
        Formation formation = formation_toward(troop, point);
        double ahead = (point.x - walker->at.x) * formation.ahead.x +
                       (point.z - walker->at.z) * formation.ahead.z;
        if (ahead > formation.front + troop->spacing / 4 || walker->path[first]->pause > 0)
            break;
    }
    return first;
}

static amble_path *path_from(const amble_scene_walker *walker, int first, amble_error *error) {
    g_autofree amble_waypoint *points = g_new(amble_waypoint, walker->path_count);
    for (int i = 0; i < walker->path_count; i++)
        points[i] = *walker->path[i];
    amble_path_def def = amble_path_defaults(points + first, walker->path_count - first);
    return amble_path_create(&def, error);
}

/* Each member keeps to its own lane, and stops as far short as it is behind the front. */
static bool follow_path(Troop *troop, amble_world *world, amble_trip_def def, amble_error *error) {
    const amble_scene_walker *walker = troop->walker;
    int first = first_point(troop);
    for (int i = 0; i < first; i++)
        def.speed = walker->path[i]->speed > 0 ? walker->path[i]->speed : def.speed;
    def.path = troop->path = path_from(walker, first, error);
    if (!def.path)
        return FAIL_AT(error, "path");
    Formation formation = formation_toward(troop, walker->path[first]->at);
    for (int i = 0; i < troop->count; i++) {
        if (troop->count > 1) {
            Member seen = seen_along(troop, i, formation.ahead);
            def.offset = (float)seen.left;
            def.stop_short = (float)(formation.front - seen.ahead);
            def.flank = (float)formation.flank;
        }
        if (!amble_walker_travel(world, troop->actors[i].walker, &def, error))
            return FAIL_AT(error, "arrive");
    }
    return true;
}

/* ---- Goals ----------------------------------------------------------------------------------- */

/* With no heading to end on, those round a goal turn to it. */
static float facing_at_end(const amble_path *lane, amble_point goal) {
    int last = 0;
    while (amble_path_point(lane, last + 1))
        last++;
    amble_point end = amble_path_point(lane, last)->at;
    return end.x == goal.x && end.z == goal.z ? NAN
                                              : amb_heading_of(goal.x - end.x, goal.z - end.z);
}

/* The troop takes the paths over, even if this fails. */
static bool send(Troop *troop, amble_world *world, amble_path *route, amble_path **lanes,
                 amble_point goal, amble_trip_def def, amble_error *error) {
    bool sent = true;
    for (int i = 0; i < troop->count; i++) {
        amble_trip_def own = def;
        own.path = lanes ? lanes[i] : route;
        own.facing = lanes && isnan(def.facing) ? facing_at_end(lanes[i], goal) : def.facing;
        sent = sent && amble_walker_travel(world, troop->actors[i].walker, &own, error);
        if (!sent) /* it must not be left on the last path */
            amble_walker_command(world, troop->actors[i].walker, (amble_command){0}, NULL);
    }
    amb_drop_paths(troop);
    troop->lanes = lanes;
    troop->path = route;
    return sent;
}

/* One search serves the whole group. */
static bool make_for(Troop *troop, amble_world *world, amble_point goal, amble_trip_def def,
                     amble_error *error) {
    amble_route_def search = amble_route_defaults(goal);
    search.speed = def.speed;
    amble_path *route = amble_route_find(world, troop->actors[0].walker, &search, error);
    if (!route)
        return false;
    if (troop->count == 1)
        return send(troop, world, route, NULL, goal, def, error);
    amble_path **lanes = (amble_path **)amb_member_list(troop, sizeof(amble_path *), error);
    if (lanes && amb_plan_gathering(troop, world, troop->terrain, route, lanes, error))
        return send(troop, world, route, lanes, goal, def, error);
    amb_destroy_lanes(lanes, troop->count);
    amble_path_destroy(route);
    return false;
}

/* The speed that a trip will mostly be walked at, for a group's beat. */
static float marching_speed(const Troop *troop, const amble_world *world, amble_trip_def def) {
    amble_trip_state trip = {.size = sizeof trip};
    if (def.seconds > 0 && amble_walker_get_trip(world, troop->actors[0].walker, &trip, NULL))
        return (float)(trip.distance / def.seconds);
    for (int i = 0; i < troop->walker->path_count; i++)
        def.speed = fmaxf(def.speed, troop->walker->path[i]->speed);
    return def.speed;
}

bool amb_set_off(Troop *troop, amble_world *world, amble_error *error) {
    const amble_scene_walker *walker = troop->walker;
    bool has_goal = !isnan(walker->goal.x);
    if (!has_goal && walker->path_count == 0)
        return amb_beat_time(troop, world,
                             amb_effort_of(amb_actor_state(world, troop->actors).command), error);
    amble_trip_def def = amble_trip_defaults(NULL);
    def.speed = speed_of(troop, walker->speed);
    def.facing = walker->facing;
    def.seconds = walker->arrive;
    if (has_goal && !make_for(troop, world, walker->goal, def, error))
        return FAIL_AT(error, troop->path ? "arrive" : "goal");
    return (has_goal || follow_path(troop, world, def, error)) &&
           amb_beat_time(troop, world, marching_speed(troop, world, def), error);
}

bool amb_go(Troop *troop, amble_world *world, const amble_cue *cue, amble_error *error) {
    amble_trip_def def = amble_trip_defaults(NULL);
    def.speed = speed_of(troop, cue->command.speed);
    def.facing = cue->heading;
    return make_for(troop, world, cue->target, def, error) &&
           amb_beat_time(troop, world, def.speed, error);
}

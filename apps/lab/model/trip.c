#include "model/trip.h"

#include "model/cues.h"

/* A point on a level lies this far above its floor, in heights of the body, so that rounding cannot
 * make it mean the floor below. */
static const double ABOVE_FLOOR = 0.05;
static const int DIGITS = 3; /* of a saved place: millimetres */
/* What corners, hills, starting and stopping add to the time that a trip takes. */
static const double DETOUR = 1.25, SPARE_SECONDS = 3;

/* ---- A scene's walker ------------------------------------------------------------------------ */

bool trip_has_goal(const amble_scene_walker *walker) {
    return !isnan(walker->goal.x);
}

bool trip_is_planned(const amble_scene_walker *walker) {
    return walker->path_count > 0 || trip_has_goal(walker);
}

bool moves_by_itself(const amble_scene_walker *walker) {
    return trip_is_planned(walker) || cues_drive_after(walker, -1);
}

void trip_forget_goal(amble_scene_walker *walker) {
    walker->goal = (amble_point){NAN, NAN, NAN};
    if (walker->path_count > 0)
        return;
    walker->speed = 0;
    walker->facing = NAN;
    walker->arrive = 0;
}

void trip_forget(amble_scene_walker *walker) {
    while (walker->path_count > 0)
        amble_scene_remove_waypoint(walker, walker->path_count - 1, NULL);
    trip_forget_goal(walker);
}

void trip_copy(amble_scene_walker *walker, const amble_scene_walker *from) {
    trip_forget(walker);
    for (int i = 0; i < from->path_count; i++) {
        amble_waypoint point = *from->path[i];
        point.at = moved_over(point.at, from->at, walker->at);
        *amble_scene_add_waypoint(walker, i, point.at, NULL) = point;
    }
    walker->goal = moved_over(from->goal, from->at, walker->at);
    walker->speed = from->speed;
    walker->facing = from->facing;
    walker->arrive = from->arrive;
}

/* ---- The trip under way ---------------------------------------------------------------------- */

amble_trip_state trip_state(const Session *session) {
    amble_trip_state state = {.size = sizeof state};
    amble_walker_get_trip(session_world(session), session_walker(session), &state, NULL);
    return state;
}

bool trip_is_under_way(const Session *session) {
    amble_trip_phase phase = trip_state(session).phase;
    return phase != AMBLE_TRIP_NONE && phase != AMBLE_TRIP_ARRIVED;
}

/* Only a level has floors for a Y to choose between. */
static amble_point as_saved(const Session *session, amble_point place) {
    place.y =
        session_is_in_level(session) ? place.y + ABOVE_FLOOR * session_body_height(session) : NAN;
    return (amble_point){rounded(place.x, DIGITS), rounded(place.y, DIGITS),
                         rounded(place.z, DIGITS)};
}

static double distance_between(amble_point a, amble_point b) {
    return hypot(a.x - b.x, a.z - b.z);
}

/* Lengthens the scene if it must, so that an export goes all the way. */
static void make_time_for(const Session *session, amble_scene *scene, double further) {
    const amble_scene_walker *walker = scene->walkers[DRIVEN];
    double speed = walker->speed > 0 ? walker->speed : session_pace(session);
    double seconds = SPARE_SECONDS;
    for (int i = 0; i < walker->path_count; i++) {
        const amble_waypoint *point = walker->path[i];
        amble_point last = i > 0 ? walker->path[i - 1]->at : walker->at;
        seconds += DETOUR * distance_between(last, point->at) / speed + point->pause;
        speed = point->speed > 0 ? point->speed : speed;
    }
    seconds += DETOUR * further / speed;
    scene->duration = CLAMP(ceil(seconds), scene->duration, AMBLE_MAX_SECONDS);
}

bool trip_go(Session *session, amble_point place) {
    amble_scene_walker *walker = session_entry(session);
    amble_point goal = as_saved(session, place), from = session_state(session).position;
    if (!session_go(session, goal, walker->speed))
        return false;
    if (session->recording_unsaved || walker->path_count > 0 || cues_drive_after(walker, -1))
        return true;
    walker->goal = goal;
    walker->arrive = 0;
    make_time_for(session, session->scene,
                  distance_between(walker->at, from) + trip_state(session).distance);
    session->changed = true;
    return true;
}

/* ---- Changing the path ----------------------------------------------------------------------- */

/* Takes the scene over. */
static bool adopt_trip(Session *session, amble_scene *scene) {
    if (session->recording_unsaved) {
        amble_scene_destroy(scene);
        return session_complain(session,
                                "This would change the walk that was recorded; save that first");
    }
    make_time_for(session, scene, 0);
    return session_change_to(session, scene);
}

static bool adopt_path(Session *session, amble_scene *scene) {
    amble_scene_walker *walker = scene->walkers[DRIVEN];
    trip_forget_goal(walker);
    cues_drop_drive_after(walker, -1);
    return adopt_trip(session, scene);
}

bool trip_add_point(Session *session, int index, amble_point place) {
    amble_scene *scene = session_snapshot(session);
    amble_scene_add_waypoint(scene->walkers[DRIVEN], index, as_saved(session, place), NULL);
    return adopt_path(session, scene);
}

bool trip_move_point(Session *session, int index, amble_point place) {
    amble_scene *scene = session_snapshot(session);
    scene->walkers[DRIVEN]->path[index]->at = as_saved(session, place);
    return adopt_path(session, scene);
}

bool trip_remove_point(Session *session, int index) {
    amble_scene *scene = session_snapshot(session);
    amble_scene_remove_waypoint(scene->walkers[DRIVEN], index, NULL);
    return adopt_path(session, scene);
}

bool trip_set_pause(Session *session, int index, float seconds) {
    amble_scene *scene = session_snapshot(session);
    scene->walkers[DRIVEN]->path[index]->pause = seconds;
    return adopt_path(session, scene);
}

bool trip_set_speed(Session *session, float speed) {
    amble_scene *scene = session_snapshot(session);
    scene->walkers[DRIVEN]->speed = speed;
    scene->walkers[DRIVEN]->arrive = 0;
    return adopt_trip(session, scene);
}

bool trip_clear(Session *session) {
    amble_scene *scene = session_snapshot(session);
    trip_forget(scene->walkers[DRIVEN]);
    return adopt_trip(session, scene);
}

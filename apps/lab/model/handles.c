#include "model/handles.h"

static const double ABOVE_POINT = 0.25; /* heights of the body */
enum {
    SPOTS_A_STRETCH = 64
};

/* The Y from which to look down for a point's ground. */
static double lookout_over(const Session *session, amble_point point, amble_vec3 last) {
    if (!session_is_in_level(session))
        return INFINITY;
    double height = session_body_height(session);
    return isnan(point.y) ? session_point_of(session, last).y + height
                          : point.y + ABOVE_POINT * height;
}

amble_vec3 handles_ground(const Session *session, amble_point point, amble_vec3 last) {
    point.y = lookout_over(session, point, last);
    point.y = amble_ground_height(amble_player_terrain(session->player), point, NULL);
    amble_vec3 place = session_place_of(session, point);
    return (amble_vec3){place.x, isnan(place.y) ? last.y : place.y, place.z};
}

amble_vec3 *handles_places(const Handles *handles, const Session *session, int *count) {
    const amble_scene_walker *walker = session_entry(session);
    *count = walker->path_count + 1;
    amble_vec3 *places = g_new(amble_vec3, *count);
    places[0] = handles_ground(session, walker->at, (amble_vec3){0, 0, 0});
    for (int i = 0; i < walker->path_count; i++) {
        bool held = handles->held && handles->picked == i;
        places[i + 1] =
            handles_ground(session, held ? handles->place : walker->path[i]->at, places[i]);
    }
    return places;
}

/* Infinite for a place behind the eye. */
static float distance_to(const amble_view *view, Spot spot, amble_vec3 place) {
    amble_vec3 seen = amble_matrix_apply(&view->world_to_eye, place);
    float height = -2 * seen.z * tanf((float)radians(view->field_of_view / 2));
    return height > 0 ? hypotf(view->aspect / 2 + seen.x / height - spot.x,
                               0.5f - seen.y / height - spot.y)
                      : INFINITY;
}

typedef float Distance(const Session *session, const amble_view *view, Spot spot, amble_vec3 from,
                       amble_vec3 to);

static float distance_to_end(G_GNUC_UNUSED const Session *session, const amble_view *view,
                             Spot spot, G_GNUC_UNUSED amble_vec3 from, amble_vec3 to) {
    return distance_to(view, spot, to);
}

/* A stretch is drawn over the ground, so it is no straight line in the picture. */
static float distance_to_stretch(const Session *session, const amble_view *view, Spot spot,
                                 amble_vec3 from, amble_vec3 to) {
    amble_vec3 way = {to.x - from.x, 0, to.z - from.z}, place = from;
    float nearest = INFINITY;
    for (int i = 1; i < SPOTS_A_STRETCH; i++) {
        amble_point point =
            session_point_of(session, vec3_along(from, way, (float)i / SPOTS_A_STRETCH));
        point.y = NAN;
        place = handles_ground(session, point, place);
        nearest = fminf(nearest, distance_to(view, spot, place));
    }
    return nearest;
}

static int find_nearest(const Session *session, const amble_view *view, Spot spot, float reach,
                        Distance *measure) {
    int count, nearest = -1;
    amble_vec3 *places = handles_places(&(Handles){0}, session, &count);
    for (int i = 1; i < count; i++) {
        float distance = measure(session, view, spot, places[i - 1], places[i]);
        if (distance <= reach) {
            reach = distance;
            nearest = i - 1;
        }
    }
    g_free(places);
    return nearest;
}

int handles_point_at(const Session *session, const amble_view *view, Spot spot, float reach) {
    return find_nearest(session, view, spot, reach, distance_to_end);
}

int handles_stretch_at(const Session *session, const amble_view *view, Spot spot, float reach) {
    return find_nearest(session, view, spot, reach, distance_to_stretch);
}

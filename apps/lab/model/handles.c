#include "model/handles.h"

#include <glib.h>
#include <math.h>

enum {
    SPOTS_A_STRETCH = 64
};

amble_vec3 handles_ground(const Session *session, amble_point point, amble_vec3 last) {
    const amble_ground *terrain = amble_player_terrain(session->player);
    amble_point origin = amble_world_origin(amble_player_world(session->player));
    double headroom = session_body_height(session);
    amble_point above = point;
    above.y = !amble_ground_mesh(terrain) ? INFINITY
              : isnan(point.y)            ? origin.y + last.y + headroom
                                          : point.y + headroom / 4;
    double height = amble_ground_height(terrain, above, NULL);
    return (amble_vec3){(float)(point.x - origin.x),
                        isnan(height) ? last.y : (float)(height - origin.y),
                        (float)(point.z - origin.z)};
}

amble_vec3 *handles_places(const Handles *handles, const Session *session, int *count) {
    const amble_scene_walker *walker = session->scene->walkers[DRIVEN];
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
    float height = -2 * seen.z * tanf(view->field_of_view / 2 * (float)G_PI / 180);
    return height > 0 ? hypotf(view->aspect / 2 + seen.x / height - spot.x,
                               0.5f - seen.y / height - spot.y)
                      : INFINITY;
}

int handles_point_at(const Session *session, const amble_view *view, Spot spot, float reach) {
    int count, nearest = -1;
    amble_vec3 *places = handles_places(&(Handles){0}, session, &count);
    for (int i = 1; i < count; i++) {
        float distance = distance_to(view, spot, places[i]);
        if (distance <= reach) {
            reach = distance;
            nearest = i - 1;
        }
    }
    g_free(places);
    return nearest;
}

/* A stretch is drawn over the ground, so it is no straight line in the picture. */
static float distance_to_stretch(const Session *session, const amble_view *view, Spot spot,
                                 amble_vec3 from, amble_vec3 to) {
    amble_point origin = amble_world_origin(amble_player_world(session->player));
    amble_vec3 place = from;
    float nearest = INFINITY;
    for (int i = 1; i < SPOTS_A_STRETCH; i++) {
        double share = (double)i / SPOTS_A_STRETCH;
        amble_point point = {origin.x + from.x + share * (to.x - from.x), NAN,
                             origin.z + from.z + share * (to.z - from.z)};
        place = handles_ground(session, point, place);
        nearest = fminf(nearest, distance_to(view, spot, place));
    }
    return nearest;
}

int handles_stretch_at(const Session *session, const amble_view *view, Spot spot, float reach) {
    int count, nearest = -1;
    amble_vec3 *places = handles_places(&(Handles){0}, session, &count);
    for (int i = 1; i < count; i++) {
        float distance = distance_to_stretch(session, view, spot, places[i - 1], places[i]);
        if (distance <= reach) {
            reach = distance;
            nearest = i - 1;
        }
    }
    g_free(places);
    return nearest;
}

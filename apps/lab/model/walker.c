/* What a session's driven walker is, and where. */
#include "model/session.h"

double session_time(const Session *session) {
    return amble_player_time(session->player);
}

amble_world *session_world(const Session *session) {
    return amble_player_world(session->player);
}

amble_scene_walker *session_entry(const Session *session) {
    return session->scene->walkers[DRIVEN];
}

amble_walker session_walker(const Session *session) {
    return amble_player_actor(session->player, 0)->walker;
}

const amble_model *session_model(const Session *session) {
    return amble_player_actor(session->player, 0)->model;
}

const amble_rig *session_rig(const Session *session) {
    return session_model(session)->rig;
}

amble_walker_state session_state(const Session *session) {
    amble_walker_state state = {.size = sizeof state};
    amble_walker_get_state(session_world(session), session_walker(session), &state, NULL);
    return state;
}

float session_body_height(const Session *session) {
    return amble_rig_height(session_rig(session)) * session_state(session).scale;
}

const amble_matrix *session_matrices(const Session *session) {
    return amble_walker_matrices(session_world(session), session_walker(session));
}

bool session_is_in_level(const Session *session) {
    return amble_ground_mesh(amble_player_terrain(session->player)) != NULL;
}

amble_vec3 session_place_of(const Session *session, amble_point point) {
    amble_point origin = amble_world_origin(session_world(session));
    return (amble_vec3){(float)(point.x - origin.x), (float)(point.y - origin.y),
                        (float)(point.z - origin.z)};
}

amble_point session_point_of(const Session *session, amble_vec3 place) {
    amble_point origin = amble_world_origin(session_world(session));
    return (amble_point){origin.x + place.x, origin.y + place.y, origin.z + place.z};
}

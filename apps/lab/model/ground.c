/* A session's ground: generated, or from a file. */
#include "model/trip.h"

#include <amble/io.h>

/* The room that a walker needs to start in, in heights of its body. */
static const float BULK_WIDTH = 0.2f, BULK_STEP = 0.15f;

/* A place on the old ground may lie off the new, so the walkers move together to another. */
static void move_walkers_to(amble_scene *scene, amble_point place) {
    amble_point first = scene->walkers[DRIVEN]->at;
    for (int i = 0; i < scene->walker_count; i++) {
        amble_point *at = &scene->walkers[i]->at;
        *at = (amble_point){at->x - first.x + place.x, place.y, at->z - first.z + place.z};
        trip_forget(scene->walkers[i]);
    }
}

/* How the old file was read says nothing about the new. */
static void forget_file(amble_scene_terrain *terrain) {
    amble_scene *fresh = amble_scene_create();
    amble_scene_set_text(&terrain->file, NULL, NULL);
    *terrain = *fresh->terrain;
    amble_scene_destroy(fresh);
}

static amble_scene *snapshot_on(Session *session, amble_terrain_kind kind,
                                const char *terrain_file) {
    amble_scene *scene = session_snapshot(session);
    bool is_other_file = g_strcmp0(scene->terrain->file, terrain_file) != 0;
    if (is_other_file || scene->terrain->kind != kind)
        move_walkers_to(scene, (amble_point){0, NAN, 0});
    if (is_other_file && scene->terrain->file)
        forget_file(scene->terrain);
    if (is_other_file)
        scene->terrain->scale = 0;
    trip_forget_goal(scene->walkers[DRIVEN]); /* there may be no route to it now */
    scene->terrain->kind = kind;
    amble_scene_set_text(&scene->terrain->file, terrain_file, NULL);
    return scene;
}

/* A target that was clicked on the old ground would hang in the air, or lie buried. */
static bool change_ground_to(Session *session, amble_scene *scene) {
    if (!session_change_to(session, scene))
        return false;
    amble_point target = session->posture.target;
    target.y = amble_ground_height(amble_player_terrain(session->player), target, NULL);
    if (session->posture.aiming && !moves_by_itself(scene->walkers[DRIVEN]) && !isnan(target.y))
        session_aim(session, target);
    return true;
}

bool session_set_ground(Session *session, amble_terrain_kind kind) {
    amble_scene *scene = snapshot_on(session, kind, NULL);
    scene->terrain->platform = true;
    if (kind != AMBLE_TERRAIN_HILLS)
        scene->walkers[DRIVEN]->heading = 0; /* which faces what is built */
    return change_ground_to(session, scene);
}

bool session_set_hills(Session *session, uint32_t seed, int passes) {
    amble_scene *scene = snapshot_on(session, AMBLE_TERRAIN_HILLS, NULL);
    scene->terrain->seed = seed;
    scene->terrain->passes = passes;
    return change_ground_to(session, scene);
}

/* A grid's middle may be a hole, and a level's topmost floor is its roof. */
static bool find_start(const amble_ground *ground, float body_height, amble_point *start) {
    const amble_mesh_ground *level = amble_ground_mesh(ground);
    amble_bulk bulk = amble_bulk_defaults();
    bulk.height = body_height;
    bulk.radius = BULK_WIDTH * body_height;
    bulk.step = BULK_STEP * body_height;
    if (!amble_ground_nearest(ground, (amble_point){0, level ? body_height : NAN, 0}, &bulk, start,
                              NULL))
        return false;
    start->y = level ? start->y + bulk.step : NAN;
    return true;
}

bool session_open_terrain(Session *session, const char *path) {
    amble_error error;
    amble_scene *scene = snapshot_on(session, AMBLE_TERRAIN_HILLS, path);
    amble_ground_file_def def = amble_ground_file_defaults();
    amble_ground *ground = amble_terrain_file_def(scene->terrain, &def, &error)
                               ? amble_read_ground(path, &def, &error)
                               : NULL;
    if (!ground) {
        amble_scene_destroy(scene);
        return session_complain(session, error.message);
    }
    amble_point start;
    if (find_start(ground, session_body_height(session), &start))
        move_walkers_to(scene, start);
    amble_ground_destroy(ground);
    return change_ground_to(session, scene);
}

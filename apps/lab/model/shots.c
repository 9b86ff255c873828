#include "model/shots.h"

#include "model/anatomy.h"
#include "model/cues.h"

#include <amble/render.h>

/* Lengths are in heights of the body. */
static const float SHOT_SPEED = 10; /* a second */
static const float MISS_RANGE = 30;
static const float GUN_KICK = 0.035f;
static const float TORSO_KICK = 2.5f; /* degrees */
static const int RECOIL_TICKS = 20;

static Shot aim_shot(const amble_player *player, const amble_matrix *muzzle, float body_height) {
    amble_vec3 barrel = matrix_axis(muzzle, AXIS_Z), hit;
    float length = vec3_length(barrel);
    Shot shot = {
        .time = amble_player_time(player),
        .muzzle = matrix_place(muzzle),
        .direction = {barrel.x / length, barrel.y / length, barrel.z / length},
        .range = MISS_RANGE * body_height,
    };
    shot.hits = amble_pick_ground(player, (amble_ray){shot.muzzle, shot.direction}, &hit);
    if (shot.hits)
        shot.range = vec3_distance(hit, shot.muzzle);
    return shot;
}

void shots_fire(Shots *shots, const amble_player *player, float body_height) {
    const amble_actor *actor = amble_player_actor(player, 0);
    const amble_matrix *joints = amble_walker_matrices(amble_player_world(player), actor->walker);
    shots->body_height = body_height;
    for (int i = 0; i < amble_rig_marker_count(actor->model->rig); i++) {
        const amble_marker *marker = amble_rig_marker(actor->model->rig, i);
        if (!anatomy_is_muzzle(marker))
            continue;
        amble_matrix muzzle = amble_matrix_multiply(&joints[marker->joint], &marker->matrix);
        shots->ring[shots->fired++ % SHOTS_KEPT] = aim_shot(player, &muzzle, body_height);
    }
}

float shot_progress(const Shots *shots, const Shot *shot, double time) {
    float flown = (float)(time - shot->time) * SHOT_SPEED * shots->body_height;
    return shot->range > 0 ? flown / shot->range : 1;
}

int shots_landed(const Shots *shots, double time) {
    int landed = 0;
    for (int i = 0; i < MIN(shots->fired, SHOTS_KEPT); i++)
        landed += shots->ring[i].hits && shot_progress(shots, &shots->ring[i], time) >= 1;
    return landed;
}

static long ticks_since_last(const Shots *shots, double time) {
    return tick_at(time - shots->ring[(shots->fired - 1) % SHOTS_KEPT].time);
}

bool shots_recoiling(const Shots *shots, double time) {
    return shots->fired > 0 && ticks_since_last(shots, time) <= RECOIL_TICKS;
}

/* Rises to 1 in the first quarter of the recoil, and settles to exactly 0 at its end. */
static float kick_after(long ticks) {
    float part = fminf((float)ticks / (float)RECOIL_TICKS, 1), rest = 1 - part;
    const float peak = 0.25f * 0.75f * 0.75f * 0.75f;
    return part * rest * rest * rest / peak;
}

static const amble_marker *muzzle_on(const amble_rig *rig, int joint) {
    for (int i = 0; i < amble_rig_marker_count(rig); i++) {
        const amble_marker *marker = amble_rig_marker(rig, i);
        if (marker->joint == joint && anatomy_is_muzzle(marker))
            return marker;
    }
    return NULL;
}

bool shots_add_recoil(const Shots *shots, double time, const amble_rig *rig, int joint,
                      amble_edit *edit) {
    float kick = kick_after(ticks_since_last(shots, time));
    /* Rocking the root would take the feet with it. */
    if (joint > 0 && joint == anatomy_find(rig, TORSO)) {
        edit->rotation.x -= kick * TORSO_KICK;
        return true;
    }
    const amble_marker *muzzle = muzzle_on(rig, joint);
    if (!muzzle)
        return false;
    edit->translation = vec3_along(edit->translation, matrix_axis(&muzzle->matrix, AXIS_Z),
                                   -kick * GUN_KICK * amble_rig_height(rig));
    return true;
}

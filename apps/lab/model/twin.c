#include "model/twin.h"

#include "model/cues.h"
#include "model/trip.h"

#include <amble/render.h>

static const double TWIN_DISTANCE = 1.1; /* to the walker's right, in its heights */
static const float TWIN_ZOOM = 0.68f;    /* makes room for both */

int session_twin(const Session *session) {
    return session->sine.mode == SINE_BESIDE ? session->run->walker_count - 1 : -1;
}

amble_cue twin_cue(const amble_scene *run, amble_cue cue) {
    cue.target =
        moved_over(cue.target, run->walkers[DRIVEN]->at, run->walkers[run->walker_count - 1]->at);
    return cue;
}

void twin_add(amble_scene *run, double own_height) {
    const amble_scene_walker *driven = run->walkers[DRIVEN];
    amble_scene_walker *twin = amble_scene_add_walker(run, driven->rig, NULL);
    double heading = radians(driven->heading);
    double distance = TWIN_DISTANCE * (driven->height > 0 ? driven->height : own_height);
    twin->height = driven->height;
    twin->gait = driven->gait;
    twin->limits = driven->limits;
    twin->heading = driven->heading;
    twin->at.x = driven->at.x - distance * cos(heading);
    twin->at.y = driven->at.y;
    twin->at.z = driven->at.z + distance * sin(heading);
    trip_copy(twin, driven);
    for (int i = 0; i < driven->cue_count; i++) {
        amble_cue cue = twin_cue(run, *driven->cues[i]);
        if (cue_moves_walker(&cue))
            cues_add(twin, &cue);
    }
}

amble_camera session_camera(const Session *session) {
    amble_camera camera = *session->scene->camera;
    if (session_twin(session) < 0 || camera.focus != AMBLE_FOCUS_WALKER)
        return camera;
    /* Under the same commands, the two stay as far apart as they started. */
    amble_point from = session->run->walkers[DRIVEN]->at;
    amble_point to = session->run->walkers[session_twin(session)]->at;
    amble_view view = amble_camera_view(&camera, session->player, 1);
    const float *right = view.world_to_eye.m[0];
    camera.pan_x +=
        (float)((to.x - from.x) * right[0] + (to.z - from.z) * right[2]) / 2 / view.focus_size;
    camera.zoom *= TWIN_ZOOM;
    return camera;
}

/* A small scene with one of everything, for the libraries above the core. */
#ifndef AMBLE_TESTS_MISUSE_STAGE_H
#define AMBLE_TESTS_MISUSE_STAGE_H

#include "misuse/spoil.h"

#include <amble/scene.h>

static inline amble_scene *sample_scene(void) {
    amble_scene *scene = amble_scene_create();
    scene->duration = 0.1;
    scene->terrain->passes = 0;
    scene->terrain->samples = 17;
    scene->terrain->cell = 2;
    amble_scene_walker *entry = amble_scene_add_walker(scene, "robot", NULL);
    amble_scene_add_waypoint(entry, 0, (amble_point){0, NAN, 3}, NULL);
    amble_scene_add_cue(entry, 0.05, AMBLE_CUE_RELEASE, NULL);
    amble_scene_platform *platform = amble_scene_add_platform(scene, NULL);
    platform->size = (amble_vec3){1, 1, 1};
    platform->at.x = 9;
    return scene;
}

static inline amble_player *sample_player(void) {
    amble_error why;
    amble_scene *scene = sample_scene();
    amble_player *player = amble_player_create(scene, NULL, &why);
    amble_scene_destroy(scene);
    if (!player)
        fail_msg("%s", why.message);
    return player;
}

#endif

/* Players on small made-up grounds, for the tests of drawing and of the camera. */
#ifndef AMBLE_TESTS_RENDER_STAGE_H
#define AMBLE_TESTS_RENDER_STAGE_H

#include <amble/render.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef float Relief(float x, float z);

static inline float level(float x, float z) {
    return 0 * x * z;
}

/* 8 m high, along the line Z = 9. */
static inline float ridge(float x, float z) {
    return 0 * x + fmaxf(8 - 2 * fabsf(z - 9), 0);
}

static inline float pit(float x, float z) {
    return fabsf(x - 12) < 5 && fabsf(z) < 5 ? NAN : 0;
}

static inline amble_ground *sample_relief(void *context, const amble_scene_terrain *terrain,
                                          amble_model **level, amble_error *error) {
    (void)terrain, (void)level;
    enum {
        HALF = 35,
        SIDE = 2 * HALF + 1
    };
    float heights[SIDE][SIDE];
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++)
            heights[z][x] = (*(Relief **)context)((float)(x - HALF), (float)(z - HALF));
    amble_grid_def def = amble_grid_defaults();
    def.columns = def.rows = SIDE;
    def.heights = heights[0];
    return amble_grid_create(&def, error);
}

/* Walkers that set off at time 0. With no relief they are on generated hills. */
static inline amble_player *stage(const char *rig, int count, Relief *relief) {
    amble_scene *scene = amble_scene_create();
    amble_scene_walker *walker = amble_scene_add_walker(scene, rig, NULL);
    walker->count = count;
    amble_scene_add_cue(walker, 0, AMBLE_CUE_DRIVE, NULL)->command = (amble_command){.speed = 0.8f};
    amble_scene_set_text(&scene->terrain->file, relief ? "relief" : NULL, NULL);
    amble_loader loader = {sizeof loader, .load_ground = sample_relief, .context = (void *)&relief};
    amble_error error;
    amble_player *player = amble_player_create(scene, &loader, &error);
    amble_scene_destroy(scene);
    if (!player)
        fail_msg("%s", error.message);
    return player;
}

/* Takes the scene over. */
static inline amble_player *stage_scene(amble_scene *scene) {
    amble_error error;
    amble_player *player = amble_player_create(scene, NULL, &error);
    amble_scene_destroy(scene);
    if (!player)
        fail_msg("%s", error.message);
    return player;
}

/* Where a place shows: (0, 0) is the picture's top left and (1, 1) its bottom right. */
static inline amble_vec3 project(const amble_view *view, amble_vec3 place) {
    amble_vec3 seen = amble_matrix_apply(&view->world_to_eye, place);
    float reach = -2 * seen.z * tanf(view->field_of_view * (float)M_PI / 360);
    return (amble_vec3){0.5f + seen.x / reach / view->aspect, 0.5f - seen.y / reach, -seen.z};
}

static inline int joint_named(const amble_player *player, const char *name) {
    return amble_rig_find_joint(amble_player_actor(player, 0)->model->rig, name);
}

static inline amble_vec3 joint_place(const amble_player *player, int actor, int joint) {
    amble_walker walker = amble_player_actor(player, actor)->walker;
    return amble_matrix_apply(&amble_walker_matrices(amble_player_world(player), walker)[joint],
                              (amble_vec3){0});
}

#endif

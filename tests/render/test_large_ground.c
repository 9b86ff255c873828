/* A grid of 4,096 x 4,096 oblong cells, walked 10 km from its middle and 4 km up. */
#include "studio.h"

enum {
    SIDE = 4096
};

static amble_ground *make_plateau(void *context, const amble_scene_terrain *terrain,
                                  amble_model **level, amble_error *error) {
    (void)context, (void)terrain, (void)level;
    float *heights = malloc(sizeof(float) * SIDE * SIDE), waves[SIDE];
    for (int i = 0; i < SIDE; i++)
        waves[i] = 6 * sinf(0.021f * (float)i) + 0.4f * sinf(0.37f * (float)i);
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++)
            heights[z * SIDE + x] = 4000 + waves[x] + waves[z];
    amble_grid_def def = amble_grid_defaults();
    def.columns = def.rows = SIDE;
    def.cell_x = 6;
    def.cell_z = 11;
    def.heights = heights;
    amble_ground *ground = amble_grid_create(&def, error);
    free(heights);
    return ground;
}

static int open_plateau(void **state) {
    if (open_studio(state))
        return 1;
    amble_scene *scene = amble_scene_create();
    amble_scene_set_text(&scene->terrain->file, "plateau", NULL);
    amble_scene_walker *walker = amble_scene_add_walker(scene, "human", NULL);
    walker->at.x = 10000;
    amble_scene_add_cue(walker, 0, AMBLE_CUE_DRIVE, NULL)->command.speed = 1.2f;
    amble_loader loader = {sizeof loader, .load_ground = make_plateau};
    show(state, amble_player_create(scene, &loader, NULL));
    amble_scene_destroy(scene);
    return 0;
}

static void few_of_its_triangles_are_drawn(void **state) {
    Studio *studio = *state;
    for (int focus = AMBLE_FOCUS_WALKER; focus <= AMBLE_FOCUS_TERRAIN; focus++) {
        studio->camera = (amble_camera){.focus = focus, .azimuth = 90, .elevation = 10, .zoom = 1};
        shoot(studio);
        assert_in_range(amble_renderer_stats(studio->renderer)->triangles, 1000, SIDE * SIDE / 50);
    }
}

/* With no sun and no sky light the ground is black, so any crack would show as the sky behind. */
static void it_has_no_cracks(void **state) {
    Studio *studio = *state;
    studio->light = (amble_light){.elevation = 40};
    for (int i = 0; i < 4; i++) {
        studio->camera =
            (amble_camera){.azimuth = 70.0f * (float)i, .elevation = 24, .zoom = 0.02f};
        Picture picture = shoot(studio);
        for (int y = 1; y < HEIGHT - 1; y++)
            for (int x = 1; x < WIDTH - 1; x++)
                assert_in_range(abs(2 * picture.pixels[y][x][2] - picture.pixels[y - 1][x - 1][2] -
                                    picture.pixels[y + 1][x + 1][2]),
                                0, 8);
    }
}

/* A float has millimetre steps out there, which would show as jerks of that size. */
static void a_planted_foot_does_not_jitter_in_the_picture(void **state) {
    Studio *studio = *state;
    const amble_world *world = amble_player_world(studio->player);
    const amble_actor *actor = amble_player_actor(studio->player, 0);
    studio->camera = (amble_camera){.azimuth = 20, .elevation = 30, .zoom = 1};
    float seen[3] = {0};
    for (int i = 0; i < 40; i++) {
        assert_true(amble_player_play_to(studio->player, 3 + i * 2e-4, NULL));
        amble_step step = {.size = sizeof step};
        assert_true(amble_walker_get_step(world, actor->walker, 0, &step, NULL));
        int foot = amble_rig_leg(actor->model->rig, step.planted ? 0 : 1)->foot;
        amble_view view = amble_camera_view(&studio->camera, studio->player, 1);
        seen[i % 3] =
            amble_matrix_apply(&view.world_to_eye, joint_place(studio->player, 0, foot)).y;
        if (i >= 2)
            assert_true(fabsf(seen[i % 3] - 2 * seen[(i - 1) % 3] + seen[(i - 2) % 3]) < 2e-5f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(few_of_its_triangles_are_drawn),
        cmocka_unit_test(it_has_no_cracks),
        cmocka_unit_test(a_planted_foot_does_not_jitter_in_the_picture),
    };
    return cmocka_run_group_tests(tests, open_plateau, close_studio);
}

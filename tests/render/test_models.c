/* Skins, textures, vertex colours, holes, two sides and mirrors. */
#include "costume.h"
#include "studio.h"

enum {
    RED,
    GREEN,
    BLUE,
    STRAY_PIXELS = 12,
};

static Picture shoot_walk(void **state, amble_model *model, int count, bool draft) {
    Studio *studio = show(state, stage_model(model, count, 1.2f));
    studio->camera.azimuth = studio->light.azimuth = 60;
    studio->frame.draft = draft;
    assert_true(amble_player_play_to(studio->player, 2.2, NULL));
    return shoot(studio);
}

static void a_skin_draws_as_the_same_rigid_pieces_do(void **state) {
    for (int draft = 0; draft < 2; draft++) {
        Picture rigid = shoot_walk(state, plain_human(), 1, draft);
        Picture skinned = shoot_walk(state, skinned_human(), 1, draft);
        Picture other = shoot_walk(state, placard(), 1, draft);
        assert_in_range(count_changes(&rigid, &skinned, 60), 0, 5 * STRAY_PIXELS);
        assert_true(count_changes(&rigid, &other, 60) > 1000);
    }
}

static void each_walker_of_a_crowd_has_its_own_pose(void **state) {
    Picture rigid = shoot_walk(state, plain_human(), 6, false);
    Picture skinned = shoot_walk(state, skinned_human(), 6, false);
    assert_in_range(count_changes(&rigid, &skinned, 80), 0, 10 * STRAY_PIXELS);
}

static void a_skinned_crowd_takes_few_draw_calls_and_simpler_meshes(void **state) {
    const Studio *studio = *state;
    const amble_draw_stats *stats = amble_renderer_stats(studio->renderer);
    shoot_walk(state, skinned_human(), 400, false);
    const amble_model *model = amble_player_actor(studio->player, 0)->model;
    int triangles = model->meshes[model->pieces[0]->mesh]->size.indices / 3;
    assert_in_range(stats->body_draw_calls, 2, 10);
    assert_in_range(stats->triangles, 400, 400 * triangles / 2);
}

static void legs_take_their_own_colours(void **state) {
    for (int skinned = 0; skinned < 2; skinned++) {
        Studio *studio = show(state, stage_model(skinned ? skinned_human() : plain_human(), 1, 0));
        studio->frame.color_legs = true;
        Picture picture = shoot(studio);
        amble_view view = amble_camera_view(&studio->camera, studio->player, (float)WIDTH / HEIGHT);
        const amble_rig *rig = amble_player_actor(studio->player, 0)->model->rig;
        for (int leg = 0; leg < 2; leg++) {
            amble_vec3 knee = joint_place(studio->player, 0, amble_rig_leg(rig, leg)->joints[1]);
            amble_vec3 at = project(&view, knee);
            const uint8_t *pixel = picture.pixels[(int)(at.y * HEIGHT) - 6][(int)(at.x * WIDTH)];
            amble_color color = amble_leg_color(rig, leg);
            assert_true((float)(pixel[RED] - pixel[BLUE]) * (color.r - color.b) > 40);
        }
    }
}

/* A place on the placard, in the root joint's frame. */
static amble_vec3 on_placard(const Studio *studio, float x, float y) {
    amble_view view = amble_camera_view(&studio->camera, studio->player, (float)WIDTH / HEIGHT);
    const amble_matrix *root = amble_walker_matrices(amble_player_world(studio->player),
                                                     amble_player_actor(studio->player, 0)->walker);
    return project(&view, amble_matrix_apply(root, (amble_vec3){x, y, 0}));
}

/* The channel that stands out there, or -1. */
static int hue_at(const Studio *studio, float x, float y) {
    Picture picture = shoot(studio);
    amble_vec3 at = on_placard(studio, x, y);
    const uint8_t *pixel = picture.pixels[(int)(at.y * HEIGHT)][(int)(at.x * WIDTH)];
    for (int i = 0; i < 3; i++)
        if (pixel[i] > 2 * MAX(pixel[(i + 1) % 3], pixel[(i + 2) % 3]))
            return i;
    return -1;
}

static bool is_picked(const Studio *studio, float x, float y) {
    amble_view view = amble_camera_view(&studio->camera, studio->player, (float)WIDTH / HEIGHT);
    amble_vec3 at = on_placard(studio, x, y);
    return amble_pick_joint(studio->player, 0, amble_view_ray(&view, at.x, at.y), NULL) >= 0;
}

static amble_model *quartered(void) {
    amble_model *model = placard();
    model->pieces[0]->texture = add_quarters(model);
    return model;
}

static void a_texture_lies_the_right_way_up(void **state) {
    Studio *studio = show(state, stage_model(quartered(), 1, 0));
    for (int draft = 0; draft < 2; draft++) {
        studio->frame.draft = draft;
        assert_int_equal(hue_at(studio, -0.25f, 0.25f), RED);
        assert_int_equal(hue_at(studio, 0.25f, 0.25f), GREEN);
        assert_int_equal(hue_at(studio, -0.25f, -0.25f), BLUE);
    }
}

static void a_texture_wraps_as_it_asks(void **state) {
    static const int HUES[][2] = {[AMBLE_WRAP_REPEAT] = {RED, GREEN},
                                  [AMBLE_WRAP_CLAMP] = {GREEN, GREEN},
                                  [AMBLE_WRAP_MIRROR] = {GREEN, RED}};
    for (amble_wrap wrap = AMBLE_WRAP_REPEAT; wrap <= AMBLE_WRAP_MIRROR; wrap++) {
        amble_model *model = quartered();
        model->textures[0]->wrap_u = wrap;
        for (int i = 0; i < 4; i++)
            model->meshes[model->pieces[0]->mesh]->uvs[i].u += 1;
        const Studio *studio = show(state, stage_model(model, 1, 0));
        assert_int_equal(hue_at(studio, -0.25f, 0.25f), HUES[wrap][0]);
        assert_int_equal(hue_at(studio, 0.25f, 0.25f), HUES[wrap][1]);
    }
}

static void vertex_colours_show(void **state) {
    static const amble_color COLORS[] = {{1, 0, 0}, {1, 0, 0}, {0, 0, 1}, {0, 0, 1}};
    amble_model *model = placard();
    model->meshes[model->pieces[0]->mesh]->colors = g_memdup2(COLORS, sizeof COLORS);
    const Studio *studio = show(state, stage_model(model, 1, 0));
    assert_int_equal(hue_at(studio, -0.45f, 0), RED);
    assert_int_equal(hue_at(studio, 0.45f, 0), BLUE);
}

static void a_clear_texel_is_a_hole_to_the_eye_the_sun_and_the_pointer(void **state) {
    Picture pictures[2];
    Studio *studio = NULL;
    for (int cut = 0; cut < 2; cut++) {
        amble_model *model = quartered();
        model->pieces[0]->cutoff = cut ? 0.5f : 0;
        studio = show(state, stage_model(model, 1, 0));
        studio->light.azimuth = -55;
        studio->camera.elevation = 30;
        pictures[cut] = shoot(studio);
        assert_int_equal(is_picked(studio, 0.25f, -0.25f), !cut);
        assert_true(is_picked(studio, -0.25f, -0.25f));
    }
    amble_vec3 hole = on_placard(studio, 0.25f, -0.25f);
    assert_true(change_at(&pictures[0], &pictures[1], hole.x * WIDTH, hole.y * HEIGHT) > 60);
    int sunlit = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = (int)(on_placard(studio, 0.55f, 0).x * WIDTH); x < WIDTH; x++)
            sunlit += pictures[1].pixels[y][x][GREEN] > pictures[0].pixels[y][x][GREEN] + 20;
    assert_true(sunlit > 50);
}

static void only_a_two_sided_piece_shows_its_back(void **state) {
    for (int two_sided = 0; two_sided < 2; two_sided++) {
        amble_model *model = quartered();
        model->pieces[0]->two_sided = two_sided;
        Studio *studio = show(state, stage_model(model, 1, 0));
        studio->camera.azimuth = studio->light.azimuth = 180;
        assert_int_equal(hue_at(studio, -0.25f, 0.25f), two_sided ? RED : -1);
    }
}

/* Lit from the wrong side, it would be much darker. */
static void a_mirrored_or_turned_piece_is_lit_as_a_plain_one(void **state) {
    show(state, stage_model(placard(), 1, 0));
    Picture plain = shoot(*state);
    for (int kind = 0; kind < 3; kind++) {
        amble_model *model = placard();
        model->pieces[0]->matrix.m[0][0] = -1;
        model->pieces[0]->two_sided = kind > 0;
        model->pieces[0]->matrix.m[2][2] = kind == 2 ? -1 : 1;
        Picture picture = shoot(show(state, stage_model(model, 1, 0)));
        assert_in_range(count_changes(&plain, &picture, 25), 0, STRAY_PIXELS);
    }
}

static void a_pick_on_a_skin_finds_the_joint_that_moves_it(void **state) {
    (void)state;
    amble_player *player = stage_model(skinned_human(), 1, 1.2f);
    assert_true(amble_player_play_to(player, 2.2, NULL));
    const amble_leg *leg = amble_rig_leg(amble_player_actor(player, 0)->model->rig, 0);
    amble_vec3 knee = joint_place(player, 0, leg->joints[1]);
    amble_vec3 ankle = joint_place(player, 0, leg->joints[2]);
    amble_ray ray = {{(knee.x + ankle.x) / 2, (knee.y + ankle.y) / 2, knee.z + 5}, {0, 0, -1}};
    assert_int_equal(amble_pick_joint(player, 0, ray, NULL), leg->joints[1]);
    amble_player_destroy(player);
}

static void the_camera_frames_a_surface_that_reaches_past_the_joints(void **state) {
    amble_model *model = placard();
    model->pieces[0]->matrix.m[0][0] = 8;
    const Studio *studio = show(state, stage_model(model, 1, 0));
    assert_in_range(100 * on_placard(studio, 4, 0).x, 70, 99);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_skin_draws_as_the_same_rigid_pieces_do),
        cmocka_unit_test(each_walker_of_a_crowd_has_its_own_pose),
        cmocka_unit_test(a_skinned_crowd_takes_few_draw_calls_and_simpler_meshes),
        cmocka_unit_test(legs_take_their_own_colours),
        cmocka_unit_test(a_texture_lies_the_right_way_up),
        cmocka_unit_test(a_texture_wraps_as_it_asks),
        cmocka_unit_test(vertex_colours_show),
        cmocka_unit_test(a_clear_texel_is_a_hole_to_the_eye_the_sun_and_the_pointer),
        cmocka_unit_test(only_a_two_sided_piece_shows_its_back),
        cmocka_unit_test(a_mirrored_or_turned_piece_is_lit_as_a_plain_one),
        cmocka_unit_test(a_pick_on_a_skin_finds_the_joint_that_moves_it),
        cmocka_unit_test(the_camera_frames_a_surface_that_reaches_past_the_joints),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}

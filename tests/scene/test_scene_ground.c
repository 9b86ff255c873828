/* The ground that a scene builds: stairs, ramps, the course, and platforms that move. */
#include "support.h"

static amble_hit hit_below(const amble_player *player, amble_point from) {
    amble_hit hit;
    assert_done(amble_ground_query(amble_world_ground(amble_player_world(player)), from,
                                   &(amble_vec3){0, 0, 0}, &hit, 1, &error));
    hit.height += (float)from.y;
    return hit;
}

static double top_of(const amble_scene *scene) {
    amble_player *player = player_of(scene, NULL);
    double top = grid_of(player)->highest;
    amble_player_destroy(player);
    return top;
}

TEST(built_ground_suits_the_first_walker_unless_it_has_sizes) {
    amble_scene *scene = small_scene("human");
    amble_scene_terrain *terrain = scene->terrain;
    for (terrain->kind = AMBLE_TERRAIN_STAIRS; amble_terrain_name(terrain->kind); terrain->kind++) {
        scene->walkers[0]->height = 1;
        double small = top_of(scene);
        scene->walkers[0]->height = 3;
        assert_true(small > 0.1);
        assert_near(top_of(scene), 3 * small, 1e-4);
    }
    *terrain = (amble_scene_terrain){.kind = AMBLE_TERRAIN_STAIRS, .rise = 0.1, .count = 7};
    assert_near(top_of(scene), 0.7, 1e-5);
    *terrain = (amble_scene_terrain){.kind = AMBLE_TERRAIN_RAMP, .slope = 45, .length = 2};
    assert_near(top_of(scene), 2, 0.05);
    amble_scene_destroy(scene);
}

TEST(the_course_brings_a_platform_that_is_always_in_the_way) {
    amble_scene *scene = small_scene("human");
    scene->terrain->kind = AMBLE_TERRAIN_COURSE;
    amble_player *player = player_of(scene, NULL);
    const amble_platform *platform = amble_player_platform(player, 0);
    double rightmost = 0, leftmost = 0;
    for (int second = 0; second < 8; second++) {
        assert_done(amble_player_play_to(player, second, &error));
        amble_point top = platform->placement.position;
        assert_int_equal(hit_below(player, (amble_point){0, 1, top.z}).support, platform->support);
        rightmost = fmin(rightmost, top.x);
        leftmost = fmax(leftmost, top.x);
    }
    assert_true(leftmost - rightmost > 1);
    assert_null(amble_player_platform(player, 1));
    amble_player_destroy(player);

    scene->terrain->platform = false;
    player = player_of(scene, NULL);
    assert_null(amble_player_platform(player, 0));
    assert_ptr_equal(amble_world_ground(amble_player_world(player)), amble_player_terrain(player));
    amble_player_destroy(player);
    amble_scene_destroy(scene);
}

static amble_scene *scene_with_lift(void) {
    amble_scene *scene = small_scene("human");
    scene->terrain->passes = 0;
    add_lift(scene);
    return scene;
}

TEST(a_platform_waits_goes_and_comes_back) {
    amble_scene *scene = scene_with_lift();
    amble_player *player = player_of(scene, NULL);
    const double shares[][2] = {{0, 0}, {0.5, 0}, {1.5, 0.5}, {2.5, 1},
                                {3, 1}, {4, 0.5}, {5, 0},     {11.5, 0.5}};
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        assert_done(amble_player_play_to(player, shares[i][0], &error));
        amble_placement now = amble_player_platform(player, 0)->placement;
        assert_near(now.position.x, 3 * shares[i][1], 1e-9);
        assert_near(now.position.y, 1 + shares[i][1], 1e-9);
        assert_near(remainder(now.heading - 20 * shares[i][0], 360), 0, 1e-4);
    }
    amble_player_destroy(player);
    amble_scene_destroy(scene);
}

TEST(the_ground_has_a_platform_from_above_and_a_floor_under_it) {
    amble_scene *scene = scene_with_lift();
    scene->platforms[0]->heading = 30;
    amble_scene_platform *shelf = amble_scene_add_platform(scene, NULL);
    shelf->size = (amble_vec3){1, 0.1f, 1};
    shelf->at.y = 0.5;
    amble_player *player = player_of(scene, NULL);
    const struct {
        amble_point from;
        double height;
        uint32_t support;
    } cases[] = {{{0, 9, 0}, 1, 1},   {{0, 0.8, 0}, 1, 1}, {{0, 0.7, 0}, 0.5, 2},
                 {{0, 0.3, 0}, 0, 0}, {{5, 9, 3}, 1, 1},   {{-5, 9, 3}, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_near(hit_below(player, cases[i].from).height, cases[i].height, 1e-5);
        assert_int_equal(hit_below(player, cases[i].from).support, cases[i].support);
    }
    assert_near(state_of(player, 0).position.y, 1, 1e-4);
    amble_player_destroy(player);
    amble_scene_destroy(scene);
}

static amble_vec3 foot_on_platform(const amble_player *player) {
    const amble_leg *leg = amble_rig_leg(amble_player_actor(player, 0)->model->rig, 0);
    amble_matrix platform = amble_player_platform_matrix(player, 0);
    amble_matrix to_platform = amble_matrix_inverse(&platform);
    amble_matrix foot = amble_matrix_multiply(&to_platform, &matrices_of(player, 0)[leg->foot]);
    return amble_matrix_apply(&foot, (amble_vec3){0, 0, 0});
}

TEST(feet_keep_their_place_on_a_platform_between_ticks_too) {
    amble_scene *scene = scene_with_lift();
    scene->walkers[0]->at = (amble_point){2, NAN, -3};
    amble_player *player = player_of(scene, NULL);
    amble_vec3 first = foot_on_platform(player);
    for (int frame = 1; frame < 200; frame++) {
        assert_done(amble_player_play_to(player, frame / 47.0, &error));
        amble_vec3 now = foot_on_platform(player);
        assert_near(hypotf(hypotf(now.x - first.x, now.z - first.z), now.y - first.y), 0, 1e-3);
    }
    assert_near(state_of(player, 0).heading, 20 * 199 / 47.0, 0.5);
    amble_player_destroy(player);
    amble_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(built_ground_suits_the_first_walker_unless_it_has_sizes),
        cmocka_unit_test(the_course_brings_a_platform_that_is_always_in_the_way),
        cmocka_unit_test(a_platform_waits_goes_and_comes_back),
        cmocka_unit_test(the_ground_has_a_platform_from_above_and_a_floor_under_it),
        cmocka_unit_test(feet_keep_their_place_on_a_platform_between_ticks_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

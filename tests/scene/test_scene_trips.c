/* A scene's paths and goals, as its player performs them. */
#include "support.h"

static amble_scene *level_scene(void) {
    amble_scene *scene = amble_scene_create();
    scene->terrain->passes = 0;
    scene->terrain->samples = 65;
    amble_scene_add_walker(scene, "human", NULL);
    return scene;
}

static amble_point place(double x, double z) {
    return (amble_point){x, NAN, z};
}

static void assert_stands_at(const amble_player *player, int actor, double x, double z) {
    amble_walker_state walker = state_of(player, actor);
    assert_true(walker.standing);
    assert_near(walker.position.x, x, 0.04);
    assert_near(walker.position.z, z, 0.04);
}

TEST(points_are_added_removed_and_copied) {
    amble_scene *scene = level_scene();
    amble_scene_walker *walker = scene->walkers[0];
    amble_scene_add_waypoint(walker, -1, place(3, 0), NULL);
    amble_scene_add_waypoint(walker, 0, place(1, 0), NULL);
    amble_scene_add_waypoint(walker, 1, place(2, 0), NULL)->pause = 1;
    amble_scene_add_waypoint(walker, 9, place(4, 0), NULL);
    amble_scene *copy = amble_scene_copy(scene, NULL);
    amble_scene_remove_waypoint(walker, 1, NULL);
    assert_true(walker->path_count == 3 && walker->path[1]->at.x == 3);
    amble_scene_destroy(scene);
    for (int i = 0; i < 4; i++)
        assert_true(copy->walkers[0]->path[i]->at.x == i + 1);
    assert_true(copy->walkers[0]->path[1]->pause == 1);
    amble_scene_destroy(copy);
}

TEST(a_group_keeps_its_rows_round_a_corner) {
    amble_scene *scene = level_scene();
    amble_scene_walker *walker = scene->walkers[0];
    walker->count = 4;
    walker->spacing = 1;
    walker->facing = 90;
    amble_scene_add_waypoint(walker, -1, place(0, 4), NULL);
    amble_scene_add_waypoint(walker, -1, place(6, 4), NULL);
    amble_player *player = player_of(scene, NULL);
    assert_done(amble_player_play_to(player, 15, &error));
    assert_stands_at(player, 0, 6, 4);
    assert_stands_at(player, 1, 6, 3);
    assert_stands_at(player, 2, 5, 4);
    assert_stands_at(player, 3, 5, 3);
    assert_near(amble_path_length(amble_player_path(player, 0)), 6, 1e-9);
    amble_player_destroy(player);
    amble_scene_destroy(scene);
}

TEST(a_goal_that_is_given_live_replays_from_the_scene) {
    amble_scene *scene = level_scene();
    scene->walkers[0]->goal = place(0, 9);
    amble_player *live = player_of(scene, NULL);
    assert_done(amble_player_play_to(live, 1.234, &error));
    amble_cue cue = {.kind = AMBLE_CUE_GO, .target = place(500, 0), .heading = NAN};
    assert_refused(amble_player_perform(live, 0, &cue, &error), "go: there is no route");
    cue.target = place(-3, 1);
    assert_done(amble_player_perform(live, 0, &cue, &error));
    *amble_scene_add_cue(scene->walkers[0], cue.time, cue.kind, NULL) = cue;
    amble_player *replay = player_of(scene, NULL);
    assert_done(amble_player_play_to(live, 9, &error) && amble_player_play_to(replay, 9, &error));
    assert_stands_at(live, 0, -3, 1);
    assert_memory_equal(matrices_of(live, 0), matrices_of(replay, 0), sizeof(amble_matrix));
    amble_player_destroy(live);
    amble_player_destroy(replay);
    amble_scene_destroy(scene);
}

TEST(a_trip_that_cannot_be_made_is_refused_by_its_field) {
    amble_scene *scene = level_scene();
    amble_scene_walker *walker = scene->walkers[0];
    walker->goal = place(500, 0);
    assert_refused(amble_player_create(scene, NULL, &error), "walkers[0].goal: there is no route");
    walker->goal = place(10, 0);
    walker->arrive = 1;
    assert_refused(amble_player_create(scene, NULL, &error), "walkers[0].arrive: it cannot get");
    walker->goal.x = NAN;
    amble_scene_add_waypoint(walker, -1, place(0, 4), NULL)->speed = 50;
    assert_refused(amble_player_create(scene, NULL, &error), "walkers[0].path[0].speed: 50 is too");
    amble_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_are_added_removed_and_copied),
        cmocka_unit_test(a_group_keeps_its_rows_round_a_corner),
        cmocka_unit_test(a_goal_that_is_given_live_replays_from_the_scene),
        cmocka_unit_test(a_trip_that_cannot_be_made_is_refused_by_its_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

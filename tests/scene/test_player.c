/* The player: the same scene always gives the same bits, however it is played. */
#include "support.h"

static void assert_same_pose_at(double time, amble_player *one, amble_player *other) {
    assert_done(amble_player_play_to(one, time, &error));
    assert_done(amble_player_play_to(other, time, &error));
    int joints = amble_rig_joint_count(amble_player_actor(one, 0)->model->rig);
    assert_memory_equal(matrices_of(one, 0), matrices_of(other, 0), joints * sizeof(amble_matrix));
}

/* Takes the scene over. */
static void assert_stops_change_nothing(amble_scene *scene) {
    const double rates[] = {7, 23.976, 60, 240}, looks[] = {0.5, 1.013, 1.2, 1.6251, 3, 5.71};
    for (size_t r = 0; r < COUNT_OF(rates); r++) {
        amble_player *direct = player_of(scene, NULL), *halting = player_of(scene, NULL);
        if (r % 2)
            assert_non_null(amble_player_tracer(halting));
        int frame = 0;
        for (size_t i = 0; i < COUNT_OF(looks); i++) {
            for (; frame / rates[r] < looks[i]; frame++)
                assert_done(amble_player_play_to(halting, frame / rates[r], &error));
            assert_same_pose_at(looks[i], direct, halting);
        }
        amble_player_destroy(direct);
        amble_player_destroy(halting);
    }
    amble_scene_destroy(scene);
}

TEST(stops_on_the_way_change_nothing) {
    assert_stops_change_nothing(busy_scene());
    assert_stops_change_nothing(lively_scene());
}

/* Takes the script over. */
static void assert_replays(amble_scene *script) {
    amble_scene *record = amble_scene_copy(script, NULL);
    while (record->walkers[0]->cue_count > 0)
        amble_scene_remove_cue(record->walkers[0], 0, NULL);
    amble_player *live = player_of(record, NULL);
    for (int i = 0; i < script->walkers[0]->cue_count; i++) {
        amble_cue cue = *script->walkers[0]->cues[i];
        assert_done(amble_player_play_to(live, cue.time * 1.0137, &error));
        assert_done(amble_player_perform(live, 0, &cue, &error));
        assert_near(cue.time, amble_player_time(live), 0);
        amble_cue *kept = cue_on(record->walkers[0], cue.time, cue.kind, cue.joint);
        cue.joint = kept->joint;
        *kept = cue;
    }
    amble_player *replay = player_of(record, NULL);
    assert_same_pose_at(amble_player_time(live) + 0.11, live, replay);
    assert_same_pose_at(7, live, replay);
    assert_true(hypot(state_of(replay, 0).position.x, state_of(replay, 0).position.z) > 0.1);
    amble_player_destroy(live);
    amble_player_destroy(replay);
    amble_scene_destroy(script);
    amble_scene_destroy(record);
}

TEST(a_performed_cue_replays_to_the_same_bits) {
    assert_replays(busy_scene());
    assert_replays(lively_scene());
}

TEST(a_cue_falls_on_the_nearest_tick) {
    amble_scene *scene = small_scene("human");
    drive(scene->walkers[0], 30.4 / AMBLE_TICK_RATE, 1, 0);
    amble_player *player = player_of(scene, NULL);
    assert_done(amble_player_play_to(player, 29.9 / AMBLE_TICK_RATE, &error));
    assert_near(state_of(player, 0).command.speed, 0, 0);
    assert_done(amble_player_play_to(player, 30.0 / AMBLE_TICK_RATE, &error));
    assert_near(state_of(player, 0).command.speed, 1, 0);
    assert_refused(amble_player_play_to(player, 0.2, &error), "cannot play back");
    assert_refused(amble_player_play_to(player, NAN, &error), "out of range");
    amble_player_destroy(player);
    amble_scene_destroy(scene);
}

TEST(the_tracer_sees_every_tick_of_a_long_stride) {
    amble_scene *scene = busy_scene();
    amble_player *player = player_of(scene, NULL);
    const amble_tracer *tracer = amble_player_tracer(player);
    assert_done(amble_player_play_to(player, 2, &error));
    for (int ago = 0; ago <= 2 * AMBLE_TICK_RATE; ago++)
        assert_true(amble_tracer_planted(tracer, ago) > 0);
    amble_player_destroy(player);
    amble_scene_destroy(scene);
}

TEST(a_group_stands_in_rows_behind_its_first_walker) {
    amble_scene *scene = small_scene("human");
    amble_scene_walker *group = scene->walkers[0];
    group->at.x = 1;
    group->heading = 90;
    group->count = 7;
    group->spacing = 2;
    drive(group, 0.5, 1, 0);
    amble_scene_add_walker(scene, "human", NULL)->at.z = 9;
    amble_player *player = player_of(scene, NULL);
    const double places[][2] = {{1, 0},   {1, -2}, {1, 2},  {-1, 0},
                                {-1, -2}, {-1, 2}, {-3, 0}, {0, 9}};
    assert_int_equal(amble_player_actor_count(player), COUNT_OF(places));
    assert_done(amble_player_play_to(player, 0.5, &error));
    for (int i = 0; i < (int)COUNT_OF(places); i++) {
        assert_near(state_of(player, i).position.x, places[i][0], 1e-4);
        assert_near(state_of(player, i).position.z, places[i][1], 1e-4);
        assert_near(state_of(player, i).command.speed, i < group->count, 0);
        assert_int_equal(amble_player_actor(player, i)->entry, i >= group->count);
        assert_ptr_equal(amble_player_actor(player, i)->model,
                         amble_player_actor(player, 0)->model);
    }
    assert_null(amble_player_actor(player, COUNT_OF(places)));
    amble_player_destroy(player);
    amble_scene_destroy(scene);
}

TEST(hills_suit_the_first_walker_and_grow_for_a_group) {
    amble_scene *scene = small_scene("human");
    scene->walkers[0]->height = 0.5f;
    amble_player *player = player_of(scene, NULL);
    assert_near(grid_of(player)->cell_x, 0.125, 0);
    assert_int_equal(grid_of(player)->columns, scene->terrain->samples);
    amble_world *world = amble_player_world(player);
    assert_near(amble_world_origin(world).y, grid_of(player)->heights[65 * 65 / 2], 1e-6);
    amble_player_destroy(player);

    scene->walkers[0]->count = 200;
    player = player_of(scene, NULL);
    assert_true(grid_of(player)->columns > scene->terrain->samples);
    amble_player_destroy(player);
    amble_scene_destroy(scene);
}

TEST(reaching_the_edge_is_no_error) {
    amble_scene *scene = small_scene("human");
    scene->terrain->samples = 17;
    drive(scene->walkers[0], 0, 1.2f, 0);
    amble_player *player = player_of(scene, NULL);
    assert_done(amble_player_play_to(player, 10, &error));
    assert_true(state_of(player, 0).blocked);
    amble_player_destroy(player);
    amble_scene_destroy(scene);
}

TEST(what_cannot_be_played_is_refused_at_the_start) {
    amble_scene *scene = busy_scene();
    amble_scene_walker *walker = scene->walkers[0];
    amble_scene_set_text(&scene->source, "s.json", NULL);
    walker->at.x = 500;
    assert_refused(amble_player_create(scene, NULL, &error), "s.json: walkers[0].at: ");
    assert_says("the nearest place");
    amble_scene_set_text(&scene->terrain->file, "valley.tif", NULL);
    assert_refused(amble_player_create(scene, NULL, &error), "s.json: terrain: valley.tif");
    walker->cues[2]->command.speed = -500;
    assert_refused(amble_player_create(scene, NULL, &error), "walkers[0].commands[2].speed: -500");
    assert_says("m/s at most");
    amble_scene_set_text(&walker->cues[1]->joint, "tail", NULL);
    assert_refused(amble_player_create(scene, NULL, &error),
                   "walkers[0].commands[1].pose.joint: mech has no joint \"tail\"");
    assert_says("launcher");
    amble_scene_set_text(&walker->rig, "mach", NULL);
    assert_refused(amble_player_create(scene, NULL, &error),
                   "walkers[0].rig: unknown rig \"mach\"");
    assert_says("human");
    amble_scene_destroy(scene);
}

TEST(a_refused_cue_leaves_the_player_where_it_was) {
    amble_scene *scene = small_scene("human");
    amble_player *player = player_of(scene, NULL);
    assert_done(amble_player_play_to(player, 0.01, &error));
    amble_cue cue = {.kind = AMBLE_CUE_DRIVE, .command.turn = 30000};
    assert_refused(amble_player_perform(player, 0, &cue, &error), "turn: 30000 is too fast");
    assert_refused(amble_player_perform(player, 1, &cue, &error), "no walker 1");
    cue.kind = AMBLE_CUE_POSE;
    assert_refused(amble_player_perform(player, 0, &cue, &error), "pose.joint");
    assert_near(amble_player_time(player), 0.01, 1e-12);
    amble_player_destroy(player);
    amble_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stops_on_the_way_change_nothing),
        cmocka_unit_test(a_performed_cue_replays_to_the_same_bits),
        cmocka_unit_test(a_cue_falls_on_the_nearest_tick),
        cmocka_unit_test(the_tracer_sees_every_tick_of_a_long_stride),
        cmocka_unit_test(a_group_stands_in_rows_behind_its_first_walker),
        cmocka_unit_test(hills_suit_the_first_walker_and_grow_for_a_group),
        cmocka_unit_test(reaching_the_edge_is_no_error),
        cmocka_unit_test(what_cannot_be_played_is_refused_at_the_start),
        cmocka_unit_test(a_refused_cue_leaves_the_player_where_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A walker's manner and a game's cues, measured in the world that they act on. */
#include "support.h"

static amble_scene *level_scene(const char *rig) {
    amble_scene *scene = small_scene(rig);
    scene->terrain->passes = 0;
    return scene;
}

static amble_player *played_to(const amble_scene *scene, double time) {
    amble_player *player = player_of(scene, NULL);
    assert_done(amble_player_play_to(player, time, &error));
    return player;
}

static const amble_rig *rig_of(const amble_player *player) {
    return amble_player_actor(player, 0)->model->rig;
}

static amble_vec3 foot_of(const amble_player *player, int actor, int leg) {
    int foot = amble_rig_leg(rig_of(player), leg)->foot;
    return amble_matrix_apply(&matrices_of(player, actor)[foot], (amble_vec3){0, 0, 0});
}

TEST(a_walker_starts_with_its_manner_and_cues_change_it) {
    amble_scene *scene = level_scene("human");
    amble_scene_walker *entry = scene->walkers[0];
    entry->gait = AMBLE_GAIT_RUN;
    entry->style.crouch = 0.1f;
    entry->limits.drop = 0.05f;
    drive(entry, 0, 1.3f, 0);
    cue_on(entry, 3, AMBLE_CUE_GAIT, NULL)->gait = AMBLE_GAIT_WALK;
    cue_on(entry, 3, AMBLE_CUE_STYLE, NULL)->style.lean = 12;
    amble_player *player = played_to(scene, 2.5);
    const amble_world *world = amble_player_world(player);
    amble_walker walker = amble_player_actor(player, 0)->walker;
    amble_style style = amble_style_defaults();
    amble_limits limits = {.size = sizeof limits};
    assert_done(amble_walker_get_style(world, walker, &style, &error) &&
                amble_walker_get_limits(world, walker, &limits, &error));
    assert_int_equal(state_of(player, 0).gait, AMBLE_GAIT_RUN);
    assert_near(style.crouch, 0.1, 1e-6);
    assert_near(limits.drop, 0.05, 1e-6);
    assert_true(limits.step_up > 0.1f && limits.slope > 10);

    assert_done(amble_player_play_to(player, 6, &error) &&
                amble_walker_get_style(world, walker, &style, &error));
    assert_int_equal(state_of(player, 0).gait, AMBLE_GAIT_WALK);
    assert_true(style.crouch == 0 && style.lean == 12);
    amble_player_destroy(player);
    amble_scene_destroy(scene);
}

/* Of its left foot from the walker's own place. */
static double left_foot_ahead(const amble_player *player, int actor) {
    return foot_of(player, actor, 0).z - state_of(player, actor).position.z;
}

TEST(members_of_a_group_differ_and_the_first_keeps_the_seed) {
    amble_scene *scene = level_scene("human");
    scene->walkers[0]->seed = 5;
    drive(scene->walkers[0], 0, 1.2f, 0);
    amble_player *alone = played_to(scene, 5);
    scene->walkers[0]->count = 3;
    amble_player *group = played_to(scene, 5);
    assert_near(left_foot_ahead(group, 0), left_foot_ahead(alone, 0), 0);
    for (int i = 0; i < 3; i++)
        assert_true(fabs(left_foot_ahead(group, i) - left_foot_ahead(group, (i + 1) % 3)) > 1e-3);
    amble_player_destroy(alone);
    amble_player_destroy(group);
    amble_scene_destroy(scene);
}

static double rise_in_flight(float asked) {
    amble_scene *scene = level_scene("human");
    cue_on(scene->walkers[0], 0.1, AMBLE_CUE_JUMP, NULL)->height = asked;
    amble_player *player = player_of(scene, NULL);
    double standing = matrices_of(player, 0)->m[1][3], highest = standing;
    for (int tick = 0; tick < 2 * AMBLE_TICK_RATE; tick++) {
        assert_done(amble_player_play_to(player, (double)tick / AMBLE_TICK_RATE, &error));
        highest = fmax(highest, matrices_of(player, 0)->m[1][3]);
    }
    amble_player_destroy(player);
    amble_scene_destroy(scene);
    return highest - standing;
}

TEST(a_jump_rises_as_asked_or_as_suits_the_body) {
    assert_near(rise_in_flight(0.8f), 0.8, 0.1);
    assert_near(rise_in_flight(0), 0.36, 0.1);
}

TEST(a_shove_moves_it_that_way) {
    amble_scene *scene = level_scene("human");
    cue_on(scene->walkers[0], 0.1, AMBLE_CUE_SHOVE, NULL)->velocity.x = -1.5f;
    amble_player *player = played_to(scene, 3);
    assert_true(state_of(player, 0).position.x < -0.1);
    assert_near(state_of(player, 0).position.z, 0, 0.05);
    amble_player_destroy(player);
    amble_scene_destroy(scene);
}

TEST(a_teleported_group_forms_its_rows_again) {
    amble_scene *scene = level_scene("human");
    amble_scene_walker *group = scene->walkers[0];
    group->count = 2;
    group->spacing = 2;
    group->heading = 90;
    cue_on(group, 1, AMBLE_CUE_TELEPORT, NULL)->target = (amble_point){4, NAN, 5};
    amble_cue *turned = cue_on(group, 2, AMBLE_CUE_TELEPORT, NULL);
    turned->target = (amble_point){-3, 1, 0};
    turned->heading = 0;
    amble_player *player = played_to(scene, 1);
    assert_near(state_of(player, 1).position.x, 4, 1e-3);
    assert_near(state_of(player, 1).position.z, 3, 1e-3);
    assert_near(state_of(player, 1).heading, 90, 1e-3);
    assert_done(amble_player_play_to(player, 2, &error));
    assert_near(state_of(player, 1).position.x, -1, 1e-3);
    assert_near(state_of(player, 1).heading, 0, 1e-3);
    amble_player_destroy(player);
    amble_scene_destroy(scene);
}

TEST(each_member_reaches_for_its_own_target_and_gives_the_leg_back) {
    amble_scene *scene = level_scene("human");
    amble_scene_walker *group = scene->walkers[0];
    group->count = 2;
    group->spacing = 2;
    amble_cue *reach = cue_on(group, 0.1, AMBLE_CUE_REACH, NULL);
    reach->target = (amble_point){0.1, 0.3, 0.4};
    reach->seconds = 0.4f;
    cue_on(group, 2, AMBLE_CUE_RESTORE, NULL);
    cue_on(group, 4, AMBLE_CUE_DISABLE, NULL)->leg = 1;
    amble_player *player = played_to(scene, 1.9);
    for (int member = 0; member < group->count; member++) {
        assert_near(foot_of(player, member, 0).x, 0.1 + 2 * member, 0.1);
        assert_near(foot_of(player, member, 0).z, 0.4, 0.1);
        assert_true(foot_of(player, member, 0).y > 0.3f);
    }
    assert_done(amble_player_play_to(player, 6, &error));
    assert_true(foot_of(player, 1, 0).y < 0.12f && foot_of(player, 1, 1).y > 0.15f);
    amble_player_destroy(player);
    amble_scene_destroy(scene);
}

TEST(a_look_turns_the_head_or_else_the_torso) {
    const char *const cases[][2] = {{"human", "head"}, {"mech", "torso"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        amble_scene *scene = level_scene(cases[i][0]);
        cue_on(scene->walkers[0], 0, AMBLE_CUE_LOOK, NULL)->target = (amble_point){60, 2, 80};
        amble_player *player = played_to(scene, 1);
        int joint = amble_rig_find_joint(rig_of(player), cases[i][1]);
        assert_near(matrices_of(player, 0)[joint].m[0][2], 0.6, 0.02);
        amble_player_destroy(player);
        amble_scene_destroy(scene);
    }
}

TEST(what_the_body_cannot_do_is_refused_with_what_it_can) {
    amble_scene *scene = level_scene("human");
    amble_scene_walker *walker = scene->walkers[0];
    walker->limits.step_up = 5;
    assert_refused(amble_player_create(scene, NULL, &error), "walkers[0].limits: ");
    cue_on(walker, 3, AMBLE_CUE_JUMP, NULL)->height = 9;
    assert_refused(amble_player_create(scene, NULL, &error),
                   "walkers[0].commands[0].jump.height: 9 is too high");
    cue_on(walker, 2, AMBLE_CUE_DISABLE, NULL)->leg = 2;
    assert_refused(
        amble_player_create(scene, NULL, &error),
        "commands[0].disable.leg: human has no leg 2; its legs are 0 (hip.L), 1 (hip.R)");
    walker->gait = AMBLE_GAIT_TROT;
    assert_refused(amble_player_create(scene, NULL, &error),
                   "walkers[0].gait: human has no gait \"trot\"; its gaits are auto, walk, run");
    amble_scene_destroy(scene);
}

TEST(a_cue_that_fails_in_play_is_named) {
    amble_scene *scene = level_scene("human");
    cue_on(scene->walkers[0], 1, AMBLE_CUE_TELEPORT, NULL)->target = (amble_point){900, NAN, 0};
    amble_player *player = player_of(scene, NULL);
    assert_refused(amble_player_play_to(player, 2, &error), "walkers[0].commands[0].teleport: ");
    amble_player_destroy(player);
    amble_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_starts_with_its_manner_and_cues_change_it),
        cmocka_unit_test(members_of_a_group_differ_and_the_first_keeps_the_seed),
        cmocka_unit_test(a_jump_rises_as_asked_or_as_suits_the_body),
        cmocka_unit_test(a_shove_moves_it_that_way),
        cmocka_unit_test(a_teleported_group_forms_its_rows_again),
        cmocka_unit_test(each_member_reaches_for_its_own_target_and_gives_the_leg_back),
        cmocka_unit_test(a_look_turns_the_head_or_else_the_torso),
        cmocka_unit_test(what_the_body_cannot_do_is_refused_with_what_it_can),
        cmocka_unit_test(a_cue_that_fails_in_play_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A player that is rewound plays the same again: cues, platforms, trips, groups and its tracer. */
#include "base/digest.h"

#include <setjmp.h>
#include <stdarg.h>

#include <amble/scene.h>
#include <cmocka.h>
#include <math.h>

enum {
    LOOKS = 12,
    LAST_DRIVE = 3 /* among the group's cues */
};

static const double LOOK_INTERVAL = 0.337;

static void add_go(amble_scene_walker *walker, double time, double x, double z) {
    amble_scene_add_cue(walker, time, AMBLE_CUE_GO, NULL)->target = (amble_point){x, NAN, z};
}

/* A group that marches, gathers twice and marches again, and one that rides a platform. */
static amble_player *open_player(void) {
    amble_scene *scene = amble_scene_create();
    scene->terrain->passes = 0;
    scene->terrain->samples = 129;
    scene->avoidance = true;
    amble_scene_walker *group = amble_scene_add_walker(scene, "human", NULL);
    group->count = 4;
    group->in_step = true;
    amble_scene_add_cue(group, 0.2, AMBLE_CUE_DRIVE, NULL)->command.speed = 1;
    add_go(group, 1.2, 3, 5);
    add_go(group, 2.2, -3, 4);
    amble_scene_add_cue(group, 3.2, AMBLE_CUE_DRIVE, NULL)->command.speed = 0.6f;
    amble_scene_walker *rider = amble_scene_add_walker(scene, "quadruped", NULL);
    rider->at.x = 10;
    amble_scene_add_cue(rider, 1.7, AMBLE_CUE_LOOK, NULL)->seconds = 1;
    *amble_scene_add_platform(scene, NULL) = (amble_scene_platform){
        .size = {4, 0.2f, 4}, .at = {10, 0.3, 0}, .to = {12, 0.5, 0}, .seconds = 3, .turn = 20};
    amble_error error;
    amble_player *player = amble_player_create(scene, NULL, &error);
    amble_scene_destroy(scene);
    if (!player)
        fail_msg("%s", error.message);
    amble_player_tracer(player);
    return player;
}

static uint64_t look_at(amble_player *player) {
    amble_matrix platform = amble_player_platform_matrix(player, 0);
    amble_geometry trails = amble_tracer_geometry(amble_player_tracer(player),
                                                  AMBLE_OVERLAY_PATHS | AMBLE_OVERLAY_FOOTPRINTS);
    double figures[] = {amble_player_time(player), amble_path_length(amble_player_path(player, 0))};
    uint64_t digest =
        amb_digest(figures, sizeof figures, amb_digest(&platform, sizeof platform, 0));
    digest = amb_digest(trails.lines, (size_t)trails.line_count * sizeof *trails.lines, digest);
    const amble_actor *actor;
    for (int i = 0; (actor = amble_player_actor(player, i)); i++)
        digest = amb_digest(amble_walker_matrices(amble_player_world(player), actor->walker),
                            (size_t)amble_rig_joint_count(actor->model->rig) * sizeof(amble_matrix),
                            digest);
    return digest;
}

static void every_moment_plays_on_the_same(void **state) {
    (void)state;
    amble_player *player = open_player();
    amble_moment *moments[LOOKS];
    uint64_t looks[LOOKS];
    for (int i = 0; i < LOOKS; i++) {
        assert_true(amble_player_play_to(player, i * LOOK_INTERVAL, NULL));
        moments[i] = amble_player_save(player, NULL);
        looks[i] = look_at(player);
    }
    assert_true(amble_walker_remove(amble_player_world(player),
                                    amble_player_actor(player, 4)->walker, NULL));
    for (int round = 0; round < LOOKS; round++) {
        int from = round * 5 % LOOKS; /* both back and forward */
        assert_true(amble_player_restore(player, moments[from], NULL));
        for (int i = from; i < LOOKS && i < from + 4; i++) {
            assert_true(amble_player_play_to(player, i * LOOK_INTERVAL, NULL));
            assert_true(look_at(player) == looks[i]);
        }
    }
    amble_player_destroy(player);
    for (int i = 0; i < LOOKS; i++)
        amble_moment_destroy(moments[i]);
}

static void a_cancelled_cue_stays_cancelled(void **state) {
    (void)state;
    amble_player *player = open_player();
    amble_moment *start = amble_player_save(player, NULL);
    assert_true(amble_player_play_to(player, 0.5, NULL));
    assert_false(amble_player_cancel_cue(player, 0, 0, NULL));
    assert_false(amble_player_cancel_cue(player, 0, LAST_DRIVE + 1, NULL));
    assert_false(amble_player_cancel_cue(player, 2, 0, NULL));
    assert_false(amble_player_cancel_cue(NULL, 0, 1, NULL));
    assert_true(amble_player_cancel_cue(player, 0, 1, NULL));
    assert_true(amble_player_cancel_cue(player, 0, 1, NULL));
    assert_true(amble_player_restore(player, start, NULL));
    assert_true(amble_player_play_to(player, 3.5, NULL));
    amble_walker_state walker = {.size = sizeof walker};
    assert_true(amble_walker_get_state(amble_player_world(player),
                                       amble_player_actor(player, 0)->walker, &walker, NULL));
    assert_true(walker.command.speed == 0.6f);
    assert_null(amble_player_path(player, 0));
    amble_moment_destroy(start);
    amble_player_destroy(player);
}

static void another_players_moment_is_refused(void **state) {
    (void)state;
    amble_player *player = open_player();
    amble_moment *moment = amble_player_save(player, NULL);
    amble_player_destroy(player);
    player = open_player();
    amble_error error;
    assert_false(amble_player_restore(player, moment, &error));
    assert_non_null(strstr(error.message, "another player"));
    assert_false(amble_player_restore(player, NULL, NULL));
    assert_false(amble_player_restore(NULL, moment, NULL));
    assert_null(amble_player_save(NULL, NULL));
    amble_moment_destroy(NULL);
    amble_moment_destroy(moment);
    amble_player_destroy(player);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_moment_plays_on_the_same),
        cmocka_unit_test(a_cancelled_cue_stays_cancelled),
        cmocka_unit_test(another_players_moment_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

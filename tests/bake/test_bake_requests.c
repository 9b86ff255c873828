/* What only the library offers, and the CSV that the tests outside take amble's poses from. */
#include "io/scratch.h"

static double cell(char **header, char **row, const char *owner, const char *column) {
    g_autofree char *heading = g_strconcat(owner, ".", column, NULL);
    for (int i = 0; header[i]; i++)
        if (g_str_equal(header[i], heading))
            return g_ascii_strtod(row[i], NULL);
    return NAN;
}

static void assert_row_shows(char **header, const char *line, amble_player *player) {
    g_auto(GStrv) row = g_strsplit(line, ",", -1);
    assert_int_equal(g_strv_length(row), g_strv_length(header));
    assert_done(amble_player_play_to(player, g_ascii_strtod(row[0], NULL), &error));
    const amble_rig *rig = amble_player_actor(player, 0)->model->rig;
    amble_point origin = amble_world_origin(amble_player_world(player));
    for (int joint = 0; joint < amble_rig_joint_count(rig); joint++) {
        const char *name = amble_rig_joint(rig, joint)->name;
        const amble_matrix *matrix = &matrices_of(player, 0)[joint];
        assert_near(cell(header, row, name, "x"), origin.x + matrix->m[0][3], 2e-5);
        assert_near(cell(header, row, name, "y"), origin.y + matrix->m[1][3], 2e-5);
        assert_near(cell(header, row, name, "z"), origin.z + matrix->m[2][3], 2e-5);
    }
}

TEST(a_csv_holds_the_worlds_places) {
    amble_scene *scene = busy_scene();
    scene->walkers[0]->at = (amble_point){3.25, NAN, -7};
    amble_player *baked = player_of(scene, NULL), *played = player_of(scene, NULL);
    amble_bake_def def = amble_bake_defaults();
    def.fps = 25;
    assert_done(amble_bake(baked, &def, "a.csv", &error));
    g_autofree char *text = content_of("a.csv", NULL);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    g_auto(GStrv) header = g_strsplit(lines[0], ",", -1);
    assert_int_equal(g_strv_length(lines), 1 + 51);
    for (int i = 1; lines[i]; i++)
        assert_row_shows(header, lines[i], played);
    amble_player_destroy(baked);
    amble_player_destroy(played);
    amble_scene_destroy(scene);
}

TEST(every_body_can_do_its_locomotion_set) {
    for (int body = 0; amble_builtin_name(body); body++) {
        amble_rig *rig = amble_rig_builtin(amble_builtin_name(body), NULL, &error);
        amble_command most = amble_rig_command_limits(rig, 0.3f);
        amble_loop loop = amble_loop_defaults();
        int index = 0;
        for (; amble_locomotion_name(index); index++) {
            assert_done(amble_locomotion_loop(rig, 0.3f, index, &loop, &error));
            assert_string_equal(loop.name, amble_locomotion_name(index));
            assert_true(fabsf(loop.command.speed) < most.speed);
            assert_true(fabsf(loop.command.turn) < most.turn);
            assert_true(fabsf(loop.command.strafe) < most.strafe);
        }
        assert_refused(amble_locomotion_loop(rig, 0, index, &loop, &error), "no loop 10");
        assert_refused(amble_locomotion_loop(rig, NAN, 0, &loop, &error), "height");
        amble_rig_destroy(rig);
    }
}

TEST(loops_of_ones_own_keep_their_names_and_leave_the_player_at_its_start) {
    amble_scene *scene = small_scene("quadruped");
    amble_player *player = player_of(scene, NULL);
    amble_loop loops[] = {amble_loop_defaults(), amble_loop_defaults()};
    loops[1].name = "jog \"on\"";
    loops[1].command.speed = 0.7f;
    loops[1].gait = AMBLE_GAIT_TROT;
    amble_bake_def def = amble_bake_defaults();
    def.loops = loops;
    def.loop_count = 2;
    assert_done(amble_bake(player, &def, "a.json", &error));
    g_autofree char *text = content_of("a.json", NULL);
    assert_non_null(strstr(text, "\"name\": \"jog \\\"on\\\"\""));
    assert_non_null(strstr(text, "\"gait\": \"trot\""));
    assert_near(amble_player_time(player), 0, 0);
    amble_player_destroy(player);
    amble_scene_destroy(scene);
}

TEST(a_bad_request_leaves_the_old_file) {
    put("a.bvh", "old");
    amble_scene *scene = small_scene("human");
    scene->walkers[0]->count = 2;
    amble_player *player = player_of(scene, NULL);
    amble_bake_def def = amble_bake_defaults();
    assert_refused(amble_bake(player, &def, "a.bvh", &error), "a.bvh: a BVH holds one walker");
    def.actor = 2;
    assert_refused(amble_bake(player, &def, "a.bvh", &error), "no walker 2");
    def.actor = 1;
    def.loop_count = 1;
    assert_refused(amble_bake(player, &def, "a.bvh", &error), "an array");
    amble_loop loop = {0};
    def.loops = &loop;
    assert_refused(amble_bake(player, &def, "a.bvh", &error), "amble_loop_defaults");
    loop = amble_loop_defaults();
    loop.command.speed = NAN;
    assert_refused(amble_bake(player, &def, "a.bvh", &error), "a.bvh: ");
    loop.command.speed = 1;
    loop.gait = AMBLE_GAIT_TRIPOD;
    assert_refused(amble_bake(player, &def, "a.bvh", &error), "tripod");
    assert_null(amble_chart_create(player, 2, &error));
    assert_refused(amble_write_chart(NULL, "a.svg", &error), "a.svg: ");
    assert_untouched("a.bvh", 1);
    amble_player_destroy(player);
    amble_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_csv_holds_the_worlds_places),
        SCRATCH_TEST(every_body_can_do_its_locomotion_set),
        SCRATCH_TEST(loops_of_ones_own_keep_their_names_and_leave_the_player_at_its_start),
        SCRATCH_TEST(a_bad_request_leaves_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

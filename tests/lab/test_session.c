/* The lab's model, with no window: above all, that what it saves replays to the same bits. */
#include "model/anatomy.h"
#include "model/hierarchy.h"
#include "model/trip.h"

#include <setjmp.h>
#include <stdarg.h>

#include <amble/io.h>
#include <cmocka.h>
#include <glib.h>
#include <glib/gstdio.h>
#include <math.h>

static char complaint[sizeof(amble_error)];
static bool refusing;

static bool adopt(G_GNUC_UNUSED void *context, G_GNUC_UNUSED amble_player *player,
                  amble_error *error) {
    g_strlcpy(error->message, "refused", sizeof error->message);
    return !refusing;
}

static void complain(G_GNUC_UNUSED void *context, const char *message) {
    g_strlcpy(complaint, message, sizeof complaint);
}

static int open_session(void **state) {
    complaint[0] = '\0';
    refusing = false;
    *state = session_create((SessionHooks){adopt, complain, NULL});
    return *state ? 0 : -1;
}

static int close_session(void **state) {
    session_destroy(*state);
    return 0;
}

static int joint_at(const Session *session, Landmark landmark) {
    return anatomy_find(session_rig(session), landmark);
}

/* In frames that never line up with the ticks. */
static void run_for(Session *session, double seconds) {
    double until = session_time(session) + seconds;
    session_set_running(session, true);
    while (session_time(session) < until)
        session_advance(session, 0.0231);
}

static void assert_plays_to(const amble_scene *scene, double time, const amble_matrix *shown) {
    amble_player *player = amble_player_create(scene, NULL, NULL);
    assert_non_null(player);
    assert_true(amble_player_play_to(player, time, NULL));
    const amble_actor *actor = amble_player_actor(player, 0);
    assert_memory_equal(amble_walker_matrices(amble_player_world(player), actor->walker), shown,
                        sizeof *shown * (size_t)amble_rig_joint_count(actor->model->rig));
    amble_player_destroy(player);
}

static char *temporary_file(const char *pattern, const char *content) {
    char *path = NULL;
    g_close(g_file_open_tmp(pattern, &path, NULL), NULL);
    assert_true(g_file_set_contents(path, content, -1, NULL));
    return path;
}

static amble_scene *saved_and_read_back(Session *session) {
    g_autofree char *path = temporary_file("amble-test-XXXXXX.json", "");
    assert_true(session_save(session, path));
    amble_scene *scene = amble_read_scene(path, NULL);
    assert_int_equal(g_unlink(path), 0);
    assert_non_null(scene);
    return scene;
}

static amble_gait any_gait(const Session *session, GRand *random) {
    amble_gait gait = (amble_gait)g_rand_int_range(random, 0, AMBLE_GAIT_TRIPOD + 1);
    return amble_rig_has_gait(session_rig(session), gait) ? gait : AMBLE_GAIT_AUTO;
}

static amble_style leaning(float degrees) {
    amble_style style = amble_style_defaults();
    style.lean = degrees;
    return style;
}

static void do_something(Session *session, GRand *random) {
    int joint = g_rand_int_range(random, 0, amble_rig_joint_count(session_rig(session)));
    float amount = (float)g_rand_double_range(random, -1, 1);
    switch (g_rand_int_range(random, 0, 14)) {
    case 0:
        session_pose(session, joint, (amble_vec3){40 * amount, 20, 0});
        break;
    case 1:
        session_aim(session, (amble_point){30 * amount, 5, 20});
        break;
    case 2:
        session_release(session, amount < 0 ? -1 : joint);
        break;
    case 3:
        session_edit(session, joint, (amble_edit){.rotation.y = amount, .scale = {1, 1.2f, 1}});
        break;
    case 4:
        session_fire(session);
        break;
    case 5:
        session_set_sine_mode(session, amount < 0 ? SINE_OFF : SINE_ALONE);
        break;
    case 6:
        session_set_running(session, !session->running);
        break;
    case 7:
        session_jump(session);
        break;
    case 8:
        session_shove(session, (amble_vec3){amount, 0, 0});
        session_shove(session, (amble_vec3){0, 0, amount / 2});
        break;
    case 9:
        session_set_gait(session, any_gait(session, random));
        break;
    case 10:
        session_set_style(session, leaning(15 * amount));
        break;
    default:
        session_drive(session, (amble_command){2 * amount, 300 * amount, -9 * amount});
    }
}

static void a_recording_replays_bit_for_bit(void **state) {
    Session *session = *state;
    for (guint32 seed = 0; seed < 25; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        assert_true(session_set_body(session, amble_builtin_name((int)seed % 5)));
        assert_true(session_set_ground(session, (amble_terrain_kind)(seed % 4)));
        int record_from = g_rand_int_range(random, 0, 30);
        for (int action = 0; action < 60; action++) {
            if (action == record_from)
                session_set_recording(session, true);
            do_something(session, random);
            session_advance(session, g_rand_double_range(random, 0, 0.2));
        }
        session_step(session);
        amble_scene *scene = saved_and_read_back(session);
        assert_true(scene->duration == session_time(session));
        assert_plays_to(scene, scene->duration, session_matrices(session));
        amble_scene_destroy(scene);
    }
    assert_string_equal(complaint, "");
}

static void a_scene_with_no_recording_keeps_the_posture_alone(void **state) {
    Session *session = *state;
    session_drive(session, (amble_command){.speed = 1});
    for (int degrees = 1; degrees <= 30; degrees++) {
        run_for(session, 0.05);
        session_pose(session, joint_at(session, TORSO), (amble_vec3){0, (float)degrees, 0});
    }
    session_pose(session, joint_at(session, LEFT_KNEE), (amble_vec3){20, 0, 0});
    session_release(session, joint_at(session, LEFT_HIP));
    assert_true(session_reset(session));
    assert_false(session->posture.joints[joint_at(session, LEFT_KNEE)].posed);
    assert_true(session_angles(session, joint_at(session, TORSO)).y == 30);
    assert_true(session_state(session).command.speed == 0);
    assert_in_range(session->scene->walkers[DRIVEN]->cue_count, 1, 3);
    assert_plays_to(session->scene, 0, session_matrices(session));
}

static void what_follows_a_recording_does_not_change_it(void **state) {
    Session *session = *state;
    session_set_recording(session, true);
    session_drive(session, (amble_command){.speed = 1, .turn = 5});
    run_for(session, 1);
    session_set_recording(session, false);
    double end = session_time(session);
    g_autofree amble_matrix *shown =
        g_memdup2(session_matrices(session),
                  sizeof(amble_matrix) * (size_t)amble_rig_joint_count(session_rig(session)));
    session_aim(session, (amble_point){20, 0, 0});
    session_drive(session, (amble_command){.speed = -1});
    run_for(session, 1);
    assert_true(session_reset(session));
    assert_int_equal(session_loss_on_closing(session), LOSS_RECORDING);
    assert_true(session->scene->duration == end);
    assert_plays_to(session->scene, end, shown);
}

static void time_passes_at_the_rate_and_only_while_running(void **state) {
    Session *session = *state;
    session_advance(session, 1);
    assert_true(session_time(session) == 0);
    session_set_running(session, true);
    session->rate = 0.05;
    session_advance(session, 0.1);
    assert_true(fabs(session_time(session) - 0.005) < 1e-9);
    session->rate = 5;
    session_advance(session, 0.1);
    assert_true(fabs(session_time(session) - 0.505) < 1e-9);
    session_set_running(session, false);
    assert_true(fabs(session_time(session) - 31.0 / AMBLE_TICK_RATE) < 1e-9);
}

static void a_failure_leaves_everything_as_it_was(void **state) {
    Session *session = *state;
    session_set_recording(session, true);
    run_for(session, 0.5);
    const amble_player *player = session->player;
    assert_false(session_open_terrain(session, "/no/such.tif"));
    assert_non_null(strstr(complaint, "/no/such.tif"));
    assert_false(session_open_scene(session, "/no/such.json"));
    assert_false(session_save(session, "/no/such/folder.json"));
    assert_false(session_set_body(session, "dragon"));
    refusing = true;
    assert_false(session_set_army(session, 9));
    session_set_sine_mode(session, SINE_BESIDE);
    assert_ptr_equal(session->player, player);
    assert_true(session->recording && !session->changed && !session->path);
    assert_int_equal(session->sine.mode, SINE_OFF);
    assert_null(session->scene->terrain->file);
    assert_int_equal(session->scene->walkers[DRIVEN]->count, 1);
}

static void the_target_comes_down_to_new_ground(void **state) {
    Session *session = *state;
    session_aim(session, (amble_point){10, 7, 20});
    assert_true(session_set_hills(session, 1, 0));
    amble_point target = session->posture.target;
    assert_true(session->posture.aiming && target.x == 10 && target.y == 0 && target.z == 20);
}

static void gait_and_style_outlast_a_reset_and_the_style_a_new_body(void **state) {
    Session *session = *state;
    run_for(session, 0.5);
    session_set_gait(session, AMBLE_GAIT_RUN);
    session_set_style(session, leaning(20));
    session_jump(session);
    assert_true(session_reset(session));
    assert_int_equal(session->scene->walkers[DRIVEN]->cue_count, 2);
    assert_int_equal(session->posture.gait, AMBLE_GAIT_RUN);
    assert_true(session_set_body(session, "hexapod"));
    assert_int_equal(session->posture.gait, AMBLE_GAIT_AUTO);
    assert_true(session_style(session).lean == 20);
}

static void the_course_lies_ahead_and_has_its_platform(void **state) {
    Session *session = *state;
    session->scene->walkers[DRIVEN]->at.x = 50;
    session->scene->walkers[DRIVEN]->heading = 90;
    session_drive(session, (amble_command){.strafe = 0.5f});
    assert_true(session_set_ground(session, AMBLE_TERRAIN_COURSE));
    amble_walker_state walker = session_state(session);
    assert_true(fabs(walker.position.x) < 0.1 && walker.heading == 0);
    assert_true(walker.command.strafe == 0.5f);
    assert_non_null(amble_player_platform(session->player, 0));
    assert_true(session_set_hills(session, 1, 0));
    assert_null(amble_player_platform(session->player, 0));
}

static void the_twin_is_never_saved(void **state) {
    Session *session = *state;
    session_set_sine_mode(session, SINE_BESIDE);
    session_set_recording(session, true);
    session_drive(session, (amble_command){.speed = 1});
    run_for(session, 1);
    assert_int_equal(amble_player_actor_count(session->player), 2);
    amble_scene *scene = saved_and_read_back(session);
    assert_int_equal(scene->walker_count, 1);
    assert_plays_to(scene, scene->duration, session_matrices(session));
    amble_scene_destroy(scene);
}

static amble_point twin_position(const Session *session) {
    amble_walker_state twin = {.size = sizeof twin};
    assert_true(amble_walker_get_state(amble_player_world(session->player),
                                       amble_player_actor(session->player, 1)->walker, &twin,
                                       NULL));
    return twin.position;
}

static void the_twin_makes_room_for_a_new_height(void **state) {
    Session *session = *state;
    session_set_sine_mode(session, SINE_BESIDE);
    double own_height = session_body_height(session), at_first = twin_position(session).x;
    assert_true(session_set_height(session, (float)(3 * own_height)));
    assert_true(fabs(twin_position(session).x - 3 * at_first) < 0.01);
    assert_true(session_set_height(session, 0));
    assert_true(fabs(twin_position(session).x - at_first) < 0.01);
}

static void the_twin_makes_room_for_a_rig_file_that_has_grown(void **state) {
    Session *session = *state;
    g_autofree char *path = temporary_file("amble-test-XXXXXX.json", "");
    assert_true(amble_write_rig_file(session_model(session), 1, path, NULL));
    assert_true(session_set_body(session, path));
    session_set_sine_mode(session, SINE_BESIDE);
    session_drive(session, (amble_command){.speed = 1});
    double at_first = twin_position(session).x;
    assert_true(amble_write_rig_file(session_model(session), 3, path, NULL));
    assert_true(session_reload_body(session));
    assert_int_equal(g_unlink(path), 0);
    assert_true(fabs(twin_position(session).x - 3 * at_first) < 0.01);
    assert_true(session_command(session).speed == 1);
}

/* A floor at 0 under a roof at 9, both facing up. */
static const char HALL[] = "v -40 0 -40\nv -40 0 40\nv 40 0 40\nv 40 0 -40\nf 1 2 3 4\n"
                           "v -40 9 -40\nv -40 9 40\nv 40 9 40\nv 40 9 -40\nf 5 6 7 8\n";

static void the_twin_keeps_to_the_walkers_floor_and_goes_where_it_is_sent(void **state) {
    Session *session = *state;
    g_autofree char *path = temporary_file("amble-test-XXXXXX.obj", HALL);
    assert_true(session_open_terrain(session, path));
    amble_cue *go = amble_scene_add_cue(session->scene->walkers[DRIVEN], 0.5, AMBLE_CUE_GO, NULL);
    go->target = (amble_point){0, 0.2, 8};
    session_set_sine_mode(session, SINE_BESIDE);
    assert_int_equal(g_unlink(path), 0);
    amble_point start = twin_position(session);
    assert_true(fabs(start.y) < 0.1);
    session_seek(session, 12L * AMBLE_TICK_RATE);
    assert_true(fabs(session_state(session).position.z - 8) < 0.5);
    assert_true(hypot(twin_position(session).x - start.x, twin_position(session).z - 8) < 0.5);
}

static void package_folders_serve_a_scene_that_is_opened(void **state) {
    Session *session = *state;
    g_autofree char *path = temporary_file(
        "amble-test-XXXXXX.json", "{\"packages\": [\"/a\"], \"walkers\": [{\"rig\": \"robot\"}]}");
    session_set_packages(session, (char *[]){"/a", "/b", NULL});
    assert_true(session_open_scene(session, path));
    assert_int_equal(g_unlink(path), 0);
    assert_true(g_strv_equal((const char *const *)amble_player_scene(session->player)->packages,
                             (const char *[]){"/a", "/b", NULL}));
}

static void an_export_with_no_recording_walks_as_the_controls_are_set(void **state) {
    Session *session = *state;
    session_pose(session, joint_at(session, LEFT_ELBOW), (amble_vec3){-30, 0, 0});
    session_set_sine_mode(session, SINE_ALONE);
    session_drive(session, (amble_command){.speed = 1.5f, .turn = -10});
    run_for(session, 2);
    amble_scene *scene = session_scene_for_export(session);
    assert_plays_to(scene, session_time(session), session_matrices(session));
    amble_scene_destroy(scene);
}

static void the_factors_multiply_to_each_joints_matrix(void **state) {
    Session *session = *state;
    session_drive(session, (amble_command){.speed = 1, .turn = 20});
    session_edit(session, joint_at(session, TORSO), (amble_edit){.scale = {2, 1, 0.5f}});
    run_for(session, 2);
    amble_matrix view = amble_matrix_identity();
    for (int joint = 0; joint < amble_rig_joint_count(session_rig(session)); joint++) {
        int count;
        g_autofree Factor *factors = hierarchy_factors(session, &view, joint, &count);
        for (int cell = 0; cell < 12; cell++)
            assert_float_equal(factors[count - 1].product.m[cell / 4][cell % 4],
                               session_matrices(session)[joint].m[cell / 4][cell % 4], 1e-4);
        /* The placement has taken the walker's travel, which leaves the root only its sway. */
        assert_true(hypotf(factors[3].matrix.m[0][3], factors[3].matrix.m[2][3]) < 0.6f);
    }
}

static amble_point place_at(double x, double z) {
    return (amble_point){x, 0, z};
}

static void a_recording_with_a_path_and_clicks_replays_bit_for_bit(void **state) {
    Session *session = *state;
    assert_true(session_set_hills(session, 1, 10));
    assert_true(trip_add_point(session, -1, place_at(5, 20)));
    assert_true(trip_go(session, place_at(-12, 6)));
    run_for(session, 2);
    session_set_recording(session, true);
    session_drive(session, (amble_command){.speed = 1, .turn = 10});
    run_for(session, 1);
    assert_true(trip_go(session, place_at(9, -9)));
    run_for(session, 2);
    assert_false(trip_remove_point(session, 0));
    assert_non_null(strstr(complaint, "recorded"));
    amble_scene *scene = saved_and_read_back(session);
    assert_plays_to(scene, scene->duration, session_matrices(session));
    amble_scene_destroy(scene);
}

static void a_click_is_the_goal_until_a_path_is_drawn(void **state) {
    Session *session = *state;
    assert_true(trip_go(session, place_at(4, 40)));
    amble_scene *scene = session_scene_for_export(session);
    assert_true(scene->walkers[DRIVEN]->goal.z == 40 && scene->walkers[DRIVEN]->cue_count == 0);
    assert_true(scene->duration > 40 / session_pace(session));
    amble_scene_destroy(scene);

    assert_false(trip_go(session, place_at(4, 4000)));
    assert_true(session->scene->walkers[DRIVEN]->goal.z == 40);
    assert_true(trip_add_point(session, -1, place_at(0, 9)));
    assert_false(trip_has_goal(session->scene->walkers[DRIVEN]));
    run_for(session, 1);
    /* Its steering is not the user's, and so does not outlast the path. */
    assert_true(trip_remove_point(session, 0));
    assert_true(session_state(session).command.speed == 0);
}

/* What the view and the controls show. */
static guint look_of(const Session *session) {
    size_t joints = (size_t)amble_rig_joint_count(session_rig(session));
    g_autoptr(GBytes) matrices =
        g_bytes_new(session_matrices(session), joints * sizeof(amble_matrix));
    guint look = g_bytes_hash(matrices) + (guint)session->shots.fired + 100 * session->sine.mode +
                 1000 * session->posture.gait + 10000 * session->posture.aiming;
    for (size_t i = 0; i < joints; i++)
        look = 3 * look + session->posture.joints[i].posed;
    return look;
}

enum {
    DRIVEN_TICKS = 200
};

static void drive_by_hand(Session *session, GRand *random, guint *looks) {
    for (long tick = session_settle(session); tick <= DRIVEN_TICKS;
         tick = session_settle(session)) {
        while (g_rand_int_range(random, 0, 5) == 0)
            do_something(session, random);
        looks[tick] = look_of(session);
        session_set_running(session, true);
        session_advance(session, 0.01);
    }
}

static void assert_seeks_to(Session *session, GRand *random, const guint *looks) {
    for (int i = 0; i < 30; i++) {
        long tick = i == 0 ? 0 : g_rand_int_range(random, 0, DRIVEN_TICKS);
        session_seek(session, tick);
        assert_int_equal(session_settle(session), tick);
        assert_int_equal(look_of(session), looks[tick]);
        session_set_running(session, true);
        session_advance(session, 0.01);
    }
}

static void any_tick_comes_back_and_a_branch_is_what_is_recorded(void **state) {
    Session *session = *state;
    for (guint32 seed = 0; seed < 4; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        guint looks[DRIVEN_TICKS + 1] = {0};
        assert_true(session_set_body(session, amble_builtin_name((int)seed)));
        assert_true(session_set_ground(session, (amble_terrain_kind)(seed % 4)));
        session_set_sine_mode(session, SINE_OFF);
        assert_true(session_reset(session));
        session_set_recording(session, seed % 2 == 0);
        drive_by_hand(session, random, looks);
        assert_seeks_to(session, random, looks);
        session_seek(session, DRIVEN_TICKS / 3);
        session_jump(session);
        assert_int_equal(session->history.end, DRIVEN_TICKS / 3);
        drive_by_hand(session, random, looks);
        assert_seeks_to(session, random, looks);
        session_seek(session, session->history.end);
        if (!session->recording)
            continue;
        amble_scene *scene = saved_and_read_back(session);
        assert_plays_to(scene, scene->duration, session_matrices(session));
        amble_scene_destroy(scene);
    }
    assert_string_equal(complaint, "");
}

/* At 1 m/s after a second, and 2 m/s after two. */
static void start_driven_scene(Session *session) {
    amble_scene *scene = session_snapshot(session);
    for (int i = 1; i <= 2; i++)
        amble_scene_add_cue(scene->walkers[DRIVEN], i, AMBLE_CUE_DRIVE, NULL)->command.speed =
            (float)i;
    assert_true(session_start(session, scene));
}

static void taking_over_keeps_the_past_and_a_refusal_the_future(void **state) {
    Session *session = *state;
    start_driven_scene(session);
    session_seek(session, 150);
    session_seek(session, 90);
    assert_false(trip_go(session, place_at(4, 4000)));
    assert_int_equal(session->history.end, 150);
    session_drive(session, (amble_command){.speed = -1});
    const float speeds[] = {0, 1, -1, -1};
    for (int i = 0; i < 4; i++) {
        session_seek(session, 30 + 40L * i);
        assert_true(session_state(session).command.speed == speeds[i]);
    }
}

static void a_branch_before_taking_over_gives_the_scene_its_driving_back(void **state) {
    Session *session = *state;
    start_driven_scene(session);
    const long branches[] = {40, 20};
    const float speeds[] = {-1, 2};
    session_seek(session, 40);
    session_drive(session, (amble_command){.speed = -1});
    session_seek(session, 150);
    for (int i = 0; i < 2; i++) {
        session_seek(session, branches[i]);
        session_jump(session);
        session_seek(session, 150);
        assert_true(session_state(session).command.speed == speeds[i]);
        assert_plays_to(session->run, session_time(session), session_matrices(session));
    }
}

static void a_recording_of_no_length_leaves_the_scenes_commands(void **state) {
    Session *session = *state;
    start_driven_scene(session);
    session_set_recording(session, true);
    assert_true(session_set_hills(session, 1, 0));
    session_set_recording(session, false);
    assert_int_equal(session->scene->walkers[DRIVEN]->cue_count, 2);
}

static void looking_back_at_a_recording_does_not_cut_it(void **state) {
    Session *session = *state;
    session_set_recording(session, true);
    session_seek(session, 60);
    session_drive(session, (amble_command){.speed = 1});
    session_seek(session, 120);
    guint look = look_of(session);
    session_seek(session, 0);
    assert_true(session_reset(session));
    assert_false(session->recording);
    assert_true(session->scene->duration == 2);
    session_seek(session, 120);
    assert_int_equal(look_of(session), look);
}

static void the_history_keeps_within_its_room(void **state) {
    Session *session = *state;
    const History *history = &session->history;
    session_seek(session, 40L * MOST_KEYFRAMES);
    assert_in_range(history->keyframes->len, MOST_KEYFRAMES / 2, MOST_KEYFRAMES);

    assert_true(session_set_army(session, 20));
    session->history.room = 6 * history_bytes(history);
    session_drive(session, (amble_command){.speed = 1});
    session_seek(session, 77);
    guint look = look_of(session);
    for (long tick = 100; tick < 1000; tick += 25) {
        session_seek(session, tick);
        assert_in_range(history_bytes(history), history->room / 2, history->room);
    }
    session_seek(session, 77);
    assert_int_equal(look_of(session), look);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_session, close_session)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_recording_replays_bit_for_bit),
        TEST(a_scene_with_no_recording_keeps_the_posture_alone),
        TEST(what_follows_a_recording_does_not_change_it),
        TEST(time_passes_at_the_rate_and_only_while_running),
        TEST(a_failure_leaves_everything_as_it_was),
        TEST(the_target_comes_down_to_new_ground),
        TEST(gait_and_style_outlast_a_reset_and_the_style_a_new_body),
        TEST(the_course_lies_ahead_and_has_its_platform),
        TEST(a_recording_with_a_path_and_clicks_replays_bit_for_bit),
        TEST(a_click_is_the_goal_until_a_path_is_drawn),
        TEST(the_twin_is_never_saved),
        TEST(any_tick_comes_back_and_a_branch_is_what_is_recorded),
        TEST(taking_over_keeps_the_past_and_a_refusal_the_future),
        TEST(a_branch_before_taking_over_gives_the_scene_its_driving_back),
        TEST(a_recording_of_no_length_leaves_the_scenes_commands),
        TEST(looking_back_at_a_recording_does_not_cut_it),
        TEST(the_twin_makes_room_for_a_new_height),
        TEST(the_twin_makes_room_for_a_rig_file_that_has_grown),
        TEST(the_twin_keeps_to_the_walkers_floor_and_goes_where_it_is_sent),
        TEST(package_folders_serve_a_scene_that_is_opened),
        TEST(the_history_keeps_within_its_room),
        TEST(an_export_with_no_recording_walks_as_the_controls_are_set),
        TEST(the_factors_multiply_to_each_joints_matrix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The camera and picking, which need no OpenGL. */
#include "stage.h"

static const amble_camera FRONT = {.elevation = 10, .zoom = 1};

static void assert_shows(const amble_view *view, amble_vec3 place) {
    amble_vec3 seen = project(view, place);
    if (!(seen.z > 0 && seen.x > 0 && seen.x < 1 && seen.y > 0 && seen.y < 1))
        fail_msg("a place is out of the picture, at %g, %g", seen.x, seen.y);
}

static double ground_under(const amble_player *player, amble_vec3 place) {
    const amble_world *world = amble_player_world(player);
    amble_point origin = amble_world_origin(world);
    amble_point from = {origin.x + place.x, 1e9, origin.z + place.z};
    return amble_ground_height(amble_world_ground(world), from, NULL) - origin.y;
}

static void frames_and_follows_every_body(void **state) {
    (void)state;
    static const float ASPECTS[] = {0.5f, 1, 2.4f};
    for (int rig = 0; amble_builtin_name(rig); rig++) {
        amble_player *player = stage(amble_builtin_name(rig), 1, NULL);
        int joints = amble_rig_joint_count(amble_player_actor(player, 0)->model->rig);
        for (int i = 0; i < 12; i++) {
            amble_player_play_to(player, i, NULL);
            amble_camera camera = {.azimuth = 50.0f * (float)i, .elevation = 10, .zoom = 1};
            amble_view view = amble_camera_view(&camera, player, ASPECTS[i % 3]);
            for (int joint = 0; joint < joints; joint++)
                assert_shows(&view, joint_place(player, 0, joint));
        }
        amble_player_destroy(player);
    }
}

static void keeps_the_highest_jump_in_view_without_a_jerk(void **state) {
    (void)state;
    for (int rig = 0; amble_builtin_name(rig); rig++) {
        amble_player *player = stage(amble_builtin_name(rig), 1, level);
        const amble_rig *body = amble_player_actor(player, 0)->model->rig;
        amble_cue jump = {.kind = AMBLE_CUE_JUMP, .height = 1.99f * amble_rig_leg_length(body)};
        assert_true(amble_player_perform(player, 0, &jump, NULL));
        float first = amble_camera_view(&FRONT, player, 1.5f).focus.y;
        float last = first, last_rise = 0, highest = first;
        for (int tick = 1; tick < 4 * AMBLE_TICK_RATE; tick++) {
            amble_player_play_to(player, (double)tick / AMBLE_TICK_RATE, NULL);
            amble_view view = amble_camera_view(&FRONT, player, 1.5f);
            for (int joint = 0; joint < amble_rig_joint_count(body); joint++)
                assert_shows(&view, joint_place(player, 0, joint));
            assert_true(fabsf(view.focus.y - last - last_rise) < 0.04f * view.focus_size);
            last_rise = view.focus.y - last;
            last = view.focus.y;
            highest = fmaxf(highest, last);
        }
        assert_true(highest - first > jump.height / 2 && highest - first < jump.height);
        amble_player_destroy(player);
    }
}

static float distance_between(amble_vec3 a, amble_vec3 b) {
    return hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z);
}

static void an_orbit_turns_at_its_rate(void **state) {
    (void)state;
    amble_player *player = stage("human", 1, level);
    amble_player_play_to(player, 3, NULL);
    amble_camera orbit = FRONT, turned = FRONT;
    orbit.mode = AMBLE_CAMERA_ORBIT;
    orbit.orbit_rate = -25;
    turned.azimuth = -75;
    assert_true(distance_between(amble_camera_view(&orbit, player, 1).eye,
                                 amble_camera_view(&turned, player, 1).eye) < 1e-4f);
    amble_player_destroy(player);
}

static void a_fixed_camera_stays_where_it_started_and_turns_to_the_walker(void **state) {
    (void)state;
    for (int count = 1; count <= 9; count += 8) {
        amble_player *player = stage("quadruped", count, NULL);
        amble_camera camera = {.azimuth = 60, .zoom = 1, .lock_to_heading = true};
        amble_view first = amble_camera_view(&camera, player, 1);
        camera.mode = AMBLE_CAMERA_FIXED;
        camera.at.x = camera.look_at.x = NAN;
        amble_player_play_to(player, 9, NULL);
        amble_view later = amble_camera_view(&camera, player, 1);
        assert_true(distance_between(first.eye, later.eye) < 0.01f);
        assert_true(distance_between(first.focus, later.focus) > 3);
        assert_shows(&later, joint_place(player, 0, 0));
        amble_player_destroy(player);
    }
}

static void a_fixed_camera_takes_its_place_its_aim_and_its_lens(void **state) {
    (void)state;
    amble_player *player = stage("human", 1, level);
    assert_true(amble_world_set_origin(amble_player_world(player), (amble_point){10, 0, 0}, NULL));
    amble_camera camera = {
        .mode = AMBLE_CAMERA_FIXED, .at = {3, 5, 7}, .zoom = 2, .field_of_view = 90};
    static const amble_point TARGETS[] = {{-20, 1, 4}, {3, 0, 7}}; /* the second is straight down */
    for (int i = 0; i < 2; i++) {
        amble_point target = camera.look_at = TARGETS[i];
        amble_view view = amble_camera_view(&camera, player, 1);
        amble_vec3 seen =
            project(&view, (amble_vec3){(float)target.x - 10, (float)target.y, (float)target.z});
        assert_true(distance_between(view.eye, (amble_vec3){-7, 5, 7}) < 1e-5f);
        assert_true(hypotf(seen.x - 0.5f, seen.y - 0.5f) < 1e-4f);
        assert_float_equal(view.field_of_view, 53.13, 0.01);
    }
    amble_player_destroy(player);
}

static void a_fixed_camera_pans_to_the_view_of_one_that_follows(void **state) {
    (void)state;
    amble_player *player = stage("human", 1, level);
    amble_camera camera = {.azimuth = 70, .elevation = 35, .zoom = 1, .pan_x = 0.8f, .pan_y = 0.3f};
    amble_view following = amble_camera_view(&camera, player, 1);
    camera.mode = AMBLE_CAMERA_FIXED;
    camera.at.x = camera.look_at.x = NAN;
    amble_view fixed = amble_camera_view(&camera, player, 1);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            assert_true(fabsf(fixed.world_to_eye.m[row][column] -
                              following.world_to_eye.m[row][column]) < 1e-4f);
    amble_player_destroy(player);
}

static void frames_a_whole_group_or_the_whole_terrain(void **state) {
    (void)state;
    amble_player *player = stage("robot", 50, level);
    for (int i = 0; i < 40; i++) {
        amble_camera camera = {
            .azimuth = 15.0f * (float)i, .elevation = 2.2f * (float)i, .zoom = 1};
        amble_view view = amble_camera_view(&camera, player, 1.5f);
        for (int actor = 0; actor < 50; actor++)
            assert_shows(&view, joint_place(player, actor, 0));
        camera.focus = AMBLE_FOCUS_TERRAIN;
        view = amble_camera_view(&camera, player, i % 2 ? 1 : 2);
        for (int corner = 0; corner < 4; corner++)
            assert_shows(&view, (amble_vec3){corner & 1 ? 35 : -35, 0, corner & 2 ? 35 : -35});
    }
    amble_player_destroy(player);
}

static void never_goes_under_the_ground(void **state) {
    (void)state;
    amble_player *player = stage("mech", 1, NULL);
    for (int i = 0; i < 500; i++) {
        amble_camera camera = {.azimuth = 37.0f * (float)i,
                               .elevation = (float)(i % 10) * -10,
                               .zoom = 0.2f * powf(2, (float)(i % 9)),
                               .pan_y = (float)(i % 7) * -0.5f};
        amble_view view = amble_camera_view(&camera, player, 1.5f);
        assert_true(view.eye.y > ground_under(player, view.eye));
    }
    amble_player_destroy(player);
}

static void rises_to_see_over_a_hill(void **state) {
    (void)state;
    amble_player *player = stage("mech", 1, ridge);
    amble_camera camera = {.elevation = 5, .zoom = 0.5f};
    amble_view view = amble_camera_view(&camera, player, 1.5f);
    amble_vec3 hips = project(&view, joint_place(player, 0, 0)), hit;
    assert_true(amble_pick_ground(player, amble_view_ray(&view, hips.x, hips.y), &hit));
    assert_true(hit.z < 0);
    amble_player_destroy(player);
}

static void lock_to_heading_turns_with_the_walker(void **state) {
    (void)state;
    amble_player *player = stage("human", 1, level);
    amble_cue turn = {.kind = AMBLE_CUE_DRIVE, .command.turn = 30};
    assert_true(amble_player_perform(player, 0, &turn, NULL));
    amble_player_play_to(player, 3, NULL);
    amble_walker_state walker = {.size = sizeof walker};
    amble_walker_get_state(amble_player_world(player), amble_player_actor(player, 0)->walker,
                           &walker, NULL);
    assert_true(walker.heading > 30);

    amble_camera camera = {.lock_to_heading = true, .azimuth = 20, .zoom = 1};
    amble_view view = amble_camera_view(&camera, player, 1);
    double bearing = atan2f(view.eye.x - view.focus.x, view.eye.z - view.focus.z) * 180 / M_PI;
    assert_true(fabs(bearing - walker.heading - 20) < 0.01);
    amble_player_destroy(player);
}

static void picks_the_ground_that_feet_stand_on(void **state) {
    (void)state;
    amble_player *player = stage("mech", 1, NULL);
    amble_camera camera = {.azimuth = 130, .elevation = 40, .zoom = 0.3f};
    amble_view view = amble_camera_view(&camera, player, 1.5f);
    for (int i = 0; i < 100; i++) {
        float x = (float)(i % 11) / 10, y = (float)(i % 9) / 8;
        amble_vec3 hit;
        assert_true(amble_pick_ground(player, amble_view_ray(&view, x, y), &hit));
        assert_true(fabs(hit.y - ground_under(player, hit)) < 1e-3);
        assert_true(hypotf(project(&view, hit).x - x, project(&view, hit).y - y) < 1e-4f);
    }
    amble_player_destroy(player);
}

static void rays_miss_holes_and_the_sky(void **state) {
    (void)state;
    amble_player *player = stage("mech", 1, pit);
    amble_vec3 hit;
    assert_true(amble_pick_ground(player, (amble_ray){{-100, 10, 0}, {10, -1, 0}}, &hit));
    assert_true(fabsf(hit.x) < 1e-3f);
    assert_true(amble_pick_ground(player, (amble_ray){{3, 9, 3}, {0, -1, 0}}, NULL));
    assert_false(amble_pick_ground(player, (amble_ray){{12, 9, 0}, {0, -1, 0}}, &hit));
    assert_false(amble_pick_ground(player, (amble_ray){{50, 9, 0}, {0, -1, 0}}, &hit));
    assert_false(amble_pick_ground(player, (amble_ray){{0, 9, 0}, {1, 1, 0}}, &hit));
    assert_false(amble_pick_ground(player, (amble_ray){{0, 9, 0}, {NAN, -1, 0}}, &hit));
    assert_false(amble_pick_ground(NULL, (amble_ray){{0, 9, 0}, {0, -1, 0}}, &hit));
    amble_player_destroy(player);
}

static void picks_the_nearest_joint(void **state) {
    (void)state;
    amble_player *player = stage("human", 1, level);
    amble_view view = amble_camera_view(&FRONT, player, 1);
    int knee = joint_named(player, "knee.L");
    amble_vec3 shin = joint_place(player, 0, knee);
    shin.y -= 0.15f;
    amble_vec3 seen = project(&view, shin);
    amble_ray ray = amble_view_ray(&view, seen.x, seen.y);
    float distance = 0;
    assert_int_equal(amble_pick_joint(player, 0, ray, &distance), knee);
    assert_true(fabsf(distance - seen.z) < 0.2f);

    amble_ray from_right = {{-5, shin.y, shin.z}, {1, 0, 0}};
    assert_int_equal(amble_pick_joint(player, 0, from_right, NULL), joint_named(player, "knee.R"));
    assert_int_equal(amble_pick_joint(player, 0, amble_view_ray(&view, 0, 0), NULL), -1);
    assert_int_equal(amble_pick_joint(player, 1, ray, NULL), -1);
    amble_player_destroy(player);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_and_follows_every_body),
        cmocka_unit_test(keeps_the_highest_jump_in_view_without_a_jerk),
        cmocka_unit_test(an_orbit_turns_at_its_rate),
        cmocka_unit_test(a_fixed_camera_stays_where_it_started_and_turns_to_the_walker),
        cmocka_unit_test(a_fixed_camera_takes_its_place_its_aim_and_its_lens),
        cmocka_unit_test(a_fixed_camera_pans_to_the_view_of_one_that_follows),
        cmocka_unit_test(frames_a_whole_group_or_the_whole_terrain),
        cmocka_unit_test(never_goes_under_the_ground),
        cmocka_unit_test(rises_to_see_over_a_hill),
        cmocka_unit_test(lock_to_heading_turns_with_the_walker),
        cmocka_unit_test(picks_the_ground_that_feet_stand_on),
        cmocka_unit_test(rays_miss_holes_and_the_sky),
        cmocka_unit_test(picks_the_nearest_joint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

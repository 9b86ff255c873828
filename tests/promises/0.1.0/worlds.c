/* A walker, and everything that it can be told. */
#include "program.h"

#define WALKER stage->world, stage->walker

static amble_step step_of(const Stage *stage, int leg) {
    amble_step step = {.size = sizeof step};
    OK(amble_walker_get_step(WALKER, leg, &step, &error));
    return step;
}

static amble_vec3 place_of(const Stage *stage, int joint) {
    return amble_matrix_apply(&amble_walker_matrices(WALKER)[joint], (amble_vec3){0, 0, 0});
}

static void walking(void **state) {
    const Stage *stage = *state;
    assert_ptr_equal(amble_walker_rig(WALKER), stage->rig);
    OK(amble_walker_command(WALKER, (amble_command){.speed = 1}, &error));
    OK(amble_walker_keep_time(WALKER, 1.2f, 0, &error));
    amble_walker_state now = state_after(stage, 4);
    IS(amble_world_time(stage->world), 4);
    NEAR(now.position.z, 3.5, 1);
    NEAR(now.velocity.speed, 1, 0.2);
    assert_true(step_of(stage, 0).number > 1);
    assert_int_equal(amble_world_event(stage->world, 0)->walker, stage->walker);
    IS(amble_world_events_lost(stage->world), 0);
    OK(amble_world_set_origin(stage->world, now.position, &error));
    IS(amble_world_origin(stage->world).z, now.position.z);
    NEAR(place_of(stage, 0).z, 0, 0.3);

    OK(amble_walker_remove(WALKER, &error));
    assert_false(amble_walker_check(WALKER, &error));
    IS(error.status, AMBLE_STALE);
}

static void settings(void **state) {
    const Stage *stage = *state;
    amble_style style = amble_style_defaults(), given = {.size = sizeof given};
    style.idle = 1.5f;
    OK(amble_walker_set_style(WALKER, &style, &error));
    OK(amble_walker_get_style(WALKER, &given, &error));
    IS(given.idle, 1.5);
    amble_limits limits = {sizeof limits, 0.1f, 0.2f, 30}, held = {.size = sizeof held};
    OK(amble_walker_set_limits(WALKER, &limits, &error));
    OK(amble_walker_get_limits(WALKER, &held, &error));
    IS(held.drop, 0.2);
    OK(amble_walker_set_detail(WALKER, AMBLE_DETAIL_HALF, &error));
    IS(amble_walker_detail(WALKER), AMBLE_DETAIL_HALF);
    OK(amble_walker_set_gait(WALKER, AMBLE_GAIT_RUN, &error));
    OK(amble_walker_command(WALKER, (amble_command){.speed = 2}, &error));
    IS(state_after(stage, 3).gait, AMBLE_GAIT_RUN);
}

static void actions(void **state) {
    const Stage *stage = *state;
    OK(amble_walker_jump(WALKER, 0.4f, &error));
    bool flew = false;
    for (int tick = 0; tick < 3 * AMBLE_TICK_RATE; tick++)
        flew |= state_after(stage, 1.0 / AMBLE_TICK_RATE).airborne;
    assert_true(flew);
    OK(amble_walker_shove(WALKER, (amble_vec3){1.5f, 0, 0}, &error));
    assert_true(state_after(stage, 3).position.x > 0.1);
    OK(amble_walker_teleport(WALKER, (amble_point){20, 1, 0}, 90, &error));
    NEAR(state_after(stage, 0).heading, 90, 1);

    int foot = amble_rig_leg(stage->rig, 0)->foot;
    OK(amble_walker_reach(WALKER, 0, (amble_point){20.4, 0.4, 0}, 0.5f, &error));
    state_after(stage, 2);
    NEAR(place_of(stage, foot).y, 0.45, 0.15);
    OK(amble_walker_disable_leg(WALKER, 0, &error));
    state_after(stage, 2);
    assert_false(step_of(stage, 0).planted);
    OK(amble_walker_restore_leg(WALKER, 0, &error));
    state_after(stage, 3);
    assert_true(step_of(stage, 0).planted);

    for (int tick = 1; tick <= 60; tick++) {
        OK(amble_walker_follow(WALKER, (amble_point){20 + tick / 60.0, 0, 0}, 90, &error));
        state_after(stage, 1 / 60.0);
    }
    NEAR(state_after(stage, 0).position.x, 21, 0.1);
}

static amble_vec3 angles_of(const Stage *stage, int joint) {
    amble_vec3 angles;
    OK(amble_walker_get_angles(WALKER, joint, &angles, &error));
    return angles;
}

static void postures(void **state) {
    const Stage *stage = *state;
    int head = amble_rig_head(stage->rig), joints = amble_rig_joint_count(stage->rig);
    OK(amble_walker_pose(WALKER, head, (amble_vec3){0, -20, 0}, 0, &error));
    NEAR(angles_of(stage, head).y, -20, 0.5);
    OK(amble_walker_aim(WALKER, head, (amble_point){5, 1.6, 5}, 0, &error));
    assert_true(angles_of(stage, head).y > 10);
    OK(amble_walker_release(WALKER, -1, 0, &error));
    NEAR(angles_of(stage, head).y, 0, 5);
    float height = place_of(stage, head).y;
    OK(amble_walker_edit(WALKER, head, &(amble_edit){{0, 1, 0}, {0, 0, 0}, {1, 1, 1}}, &error));
    NEAR(place_of(stage, head).y, height + 1, 0.1);

    amble_matrix pose[AMBLE_MAX_JOINTS] = {0};
    for (int i = 0; i < joints; i++)
        pose[i] = amble_rig_joint(stage->rig, i)->attachment;
    pose[0].m[0][3] += 2;
    OK(amble_walker_blend(WALKER, pose, NULL, joints, &error));
    OK(amble_walker_fade(WALKER, 0, 0, &error));
    NEAR(place_of(stage, 0).x, 2, 0.1);
}

static void trips(void **state) {
    const Stage *stage = *state;
    const amble_waypoint points[] = {{.at = {0, NAN, 1}}, {.at = {2, NAN, 1}, .speed = 1}};
    amble_path_def def = amble_path_defaults(points, 2);
    amble_path *path = amble_path_create(&def, &error);
    OK(path);
    IS(amble_path_length(path), 2);
    IS(amble_path_point(path, 1)->speed, 1);
    OK(amble_world_set_avoidance(stage->world, true, &error));
    NEAR(amble_walker_radius(WALKER), 0.4, 0.3);
    amble_trip_def trip = amble_trip_defaults(path);
    amble_trip_state end = {.size = sizeof end}, now = {.size = sizeof now};
    OK(amble_walker_travel(WALKER, &trip, &error));
    OK(amble_walker_foresee_trip(WALKER, &end, &error));
    IS(end.phase, AMBLE_TRIP_ARRIVED);
    NEAR(state_after(stage, end.arrived_at + 1).position.x, 2, 0.2);
    OK(amble_walker_get_trip(WALKER, &now, &error));
    IS(now.phase, AMBLE_TRIP_ARRIVED);
    amble_path_destroy(path);

    amble_route_def route = amble_route_defaults((amble_point){2, NAN, 5});
    OK(path = amble_route_find(WALKER, &route, &error));
    NEAR(amble_path_length(path), 4, 0.5);
    amble_path_destroy(path);
}

static void poses_and_overlays(void **state) {
    const Stage *stage = *state;
    amble_pose_format_def def = amble_pose_format_defaults(stage->rig);
    def.layout = AMBLE_MATRIX_COLUMNS_4X4;
    def.entries = (const int[]){0};
    def.count = 1;
    amble_pose_format *format = amble_pose_format_create(&def, &error);
    float root[16];
    OK(format);
    IS(amble_pose_format_bytes(format), sizeof root);
    OK(amble_world_write_poses(stage->world, format, &stage->walker, 1, root, 0, sizeof root,
                               &error));
    IS(root[13], place_of(stage, 0).y);
    amble_pose_format_destroy(format);

    amble_tracer *tracer = amble_tracer_create(WALKER, &error);
    amble_tracer *copy = amble_tracer_create(WALKER, &error);
    OK(tracer && copy);
    state_after(stage, 0.1);
    amble_tracer_record(tracer);
    OK(amble_tracer_copy(copy, tracer, &error));
    IS(amble_tracer_planted(copy, 0), 3);
    assert_true(amble_tracer_geometry(copy, AMBLE_OVERLAY_SKELETON).line_count > 10);
    amble_tracer_destroy(tracer);
    amble_tracer_destroy(copy);
}

static void saving(void **state) {
    const Stage *stage = *state;
    OK(amble_walker_command(WALKER, (amble_command){.speed = 1}, &error));
    size_t size = amble_world_snapshot_size(stage->world);
    void *snapshot = test_malloc(size);
    OK(amble_world_save(stage->world, snapshot, size, &error));
    double walked = state_after(stage, 2).position.z;
    amble_walker_record record = {.size = sizeof record};
    OK(amble_walker_get_record(WALKER, &record, &error));
    OK(amble_world_restore(stage->world, snapshot, size, NULL, 0, &error));
    test_free(snapshot);
    amble_walker listed;
    IS(amble_world_walkers(stage->world, &listed, 1), 1);
    assert_int_equal(listed, stage->walker);
    IS(state_after(stage, 0).position.z, 0);
    OK(amble_walker_set_record(WALKER, &record, &error));
    NEAR(state_after(stage, 0).position.z, walked, 0.01);
}

#define STAGED(test) cmocka_unit_test_setup_teardown(test, set_stage, clear_stage)

int use_worlds(void) {
    const struct CMUnitTest tests[] = {
        STAGED(walking), STAGED(settings),           STAGED(actions), STAGED(postures),
        STAGED(trips),   STAGED(poses_and_overlays), STAGED(saving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

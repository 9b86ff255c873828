/* Misuse of worlds and of everything that their walkers can be told or asked. */
#include "misuse/spoil.h"

#include <stdlib.h>

#define WALKER PTR(world), ID(walker)
#define LEG INDEX(0, amble_rig_leg_count(rig))
#define JOINT INDEX(1, amble_rig_joint_count(rig))
#define JOINT_OR_ALL INDEX_OR_NONE(1, amble_rig_joint_count(rig))

static void run_in_turn(void *context, amble_task task, void *job, int count) {
    (void)context;
    for (int i = 0; i < count; i++)
        task(job, i);
}

static void worlds(void **state) {
    (void)state;
    EACH_MISUSE {
        amble_world_def def = {.origin = POINT(0, 0, 0),
                               .lanes = WRONG(BETWEEN(4, 0, 8), 5),
                               .max_events = NOT_NEGATIVE(1),
                               .allocator = ALLOCATOR,
                               .jobs = {run_in_turn, NULL, BETWEEN(2, 1, AMBLE_MAX_THREADS)}};
        JUDGE_MADE(amble_world_destroy, amble_world_create(SIZED(def), WHY));
    }
    amble_world_destroy(NULL);
    TRY(amble_world_event(PTR(world), INDEX(0, 1)));
    TRY(amble_world_events_lost(PTR(world)));
    TRY(amble_world_step(PTR(world), LENGTH(0.1), WHY));
    TRY(amble_world_set_origin(PTR(world), POINT(1, 0, 0), WHY));
    TRY(amble_world_set_avoidance(PTR(world), true, WHY));
    TRY(amble_world_origin(PTR(world)).x);
    TRY(amble_world_time(PTR(world)));
    TRY(amble_world_lanes(PTR(world)));
    assert_null(amble_world_ground(NULL));
}

static void adding_and_removing(void **state) {
    (void)state;
    EACH_MISUSE {
        amble_walker_def def = amble_walker_defaults(PTR(rig));
        def.height = LENGTH(2);
        def.at = POINT(0, 9, 0);
        def.heading = NUM(0);
        def.command = COMMAND(1);
        def.reaction = WRONG(WRONG(0, NAN), INFINITY);
        JUDGE(amble_walker_add(PTR(world), SIZED(def), WHY));
    }
    TRY(amble_walker_remove(WALKER, WHY));
}

static void reading_a_walker(void **state) {
    (void)state;
    static amble_transform bones[AMBLE_MAX_JOINTS];
    amble_walker_state now;
    amble_step step;
    amble_style style;
    amble_limits limits;
    amble_vec3 angles;
    amble_matrix marker;
    TRY(amble_walker_check(WALKER, WHY));
    TRY(amble_walker_rig(WALKER));
    TRY(amble_walker_matrices(WALKER));
    TRY(amble_walker_radius(WALKER));
    TRY(amble_walker_detail(WALKER) != AMBLE_DETAIL_NONE);
    TRY(amble_walker_get_state(WALKER, SIZED(now), WHY));
    TRY(amble_walker_get_step(WALKER, LEG, SIZED(step), WHY));
    TRY(amble_walker_get_style(WALKER, SIZED(style), WHY));
    TRY(amble_walker_get_limits(WALKER, SIZED(limits), WHY));
    TRY(amble_walker_get_angles(WALKER, JOINT, PTR(&angles), WHY));
    TRY(amble_walker_get_marker(WALKER, PTR(WRONG(amble_rig_marker(rig, 0)->name, "?")),
                                PTR(&marker), WHY));
    TRY(amble_walker_get_bones(WALKER, NULL, PTR(bones), EXACTLY(amble_rig_bone_count(rig)), WHY));
}

static void changing_the_walk(void **state) {
    (void)state;
    TRY(amble_walker_command(WALKER, COMMAND(1), WHY));
    TRY(amble_walker_set_detail(WALKER, INDEX(AMBLE_DETAIL_FULL, AMBLE_DETAIL_NONE + 1), WHY));
    TRY(amble_walker_set_gait(WALKER, INDEX(AMBLE_GAIT_WALK, AMBLE_GAIT_TROT), WHY));
    TRY(amble_walker_keep_time(WALKER, LENGTH(1), NUM(0), WHY));
    EACH_MISUSE {
        amble_style style = amble_style_defaults();
        style.stride = LENGTH(1);
        JUDGE(amble_walker_set_style(WALKER, SIZED(style), WHY));
    }
    EACH_MISUSE {
        amble_limits limits = {0, LENGTH(0.1f), LENGTH(0.1f), LENGTH(20)};
        JUDGE(amble_walker_set_limits(WALKER, SIZED(limits), WHY));
    }
}

static void actions(void **state) {
    (void)state;
    TRY(amble_walker_shove(WALKER, VEC(1, 0, 0), WHY));
    TRY(amble_walker_teleport(WALKER, POINT(0, 9, 0), NUM(0), WHY));
    TRY(amble_walker_reach(WALKER, LEG, POINT(0, 1, 1), LENGTH(1), WHY));
    TRY(amble_walker_disable_leg(WALKER, LEG, WHY));
    TRY(amble_walker_restore_leg(WALKER, LEG, WHY));
    TRY(amble_walker_jump(WALKER, LENGTH(0.5f), WHY));
    TRY(amble_walker_follow(WALKER, POINT(0, 0, 0), NUM(0), WHY));
    TRY(amble_world_move_support(PTR(world), WRONG(1, 0), (amble_placement){POINT(0, 0, 0), NUM(0)},
                                 (amble_placement){POINT(1, 0, 0), NUM(0)}, WHY));
}

static void postures(void **state) {
    (void)state;
    static amble_matrix pose[AMBLE_MAX_JOINTS];
    static float weights[AMBLE_MAX_JOINTS];
    int joints = amble_rig_joint_count(rig);
    TRY(amble_walker_pose(WALKER, JOINT, VEC(9, 0, 0), LENGTH(0), WHY));
    TRY(amble_walker_aim(WALKER, JOINT_OR_ALL, POINT(9, 0, 9), LENGTH(0), WHY));
    TRY(amble_walker_release(WALKER, JOINT_OR_ALL, LENGTH(0), WHY));
    TRY(amble_walker_fade(WALKER, LENGTH(0.5f), LENGTH(0), WHY));
    TRY(amble_walker_edit(WALKER, JOINT, &(amble_edit){VEC(0, 0, 0), VEC(0, 0, 0), VEC(1, 1, 1)},
                          WHY));
    for (int i = 0; i < joints; i++)
        pose[i] = amble_rig_joint(rig, i)->attachment;
    EACH_MISUSE {
        pose[1].m[0][0] = NUM(1);
        pose[1].m[1][3] = NUM(0);
        weights[1] = LENGTH(1);
        JUDGE(amble_walker_blend(WALKER, pose, weights, EXACTLY(joints), WHY));
    }
}

static void paths(void **state) {
    (void)state;
    EACH_MISUSE {
        amble_waypoint point = {{NUM(0), NUM_OR_NAN(0), NUM(9)}, LENGTH(1), LENGTH(0)};
        amble_path_def def = amble_path_defaults(PTR(&point), BETWEEN(1, 1, AMBLE_MAX_WAYPOINTS));
        def.point_size = WRONG(def.point_size, 0);
        def.allocator = ALLOCATOR;
        JUDGE_MADE(amble_path_destroy, amble_path_create(SIZED(def), WHY));
    }
    EACH_MISUSE {
        amble_route_def def = amble_route_defaults((amble_point){NUM(0), NUM_OR_NAN(0), NUM(5)});
        def.speed = LENGTH(0);
        def.max_places = NOT_NEGATIVE(1000);
        JUDGE_MADE(amble_path_destroy, amble_route_find(WALKER, SIZED(def), WHY));
    }
    amble_path_destroy(NULL);
}

static void trips(void **state) {
    (void)state;
    const amble_waypoint points[] = {{.at = {0, 0, 4}}, {.at = {0, 0, 6}}};
    amble_path_def path_def = amble_path_defaults(points, 2);
    amble_path *path = amble_path_create(&path_def, NULL);
    TRY(amble_path_point(PTR(path), INDEX(0, 2)));
    TRY(amble_path_length(PTR(path)));
    EACH_MISUSE {
        amble_trip_def def = amble_trip_defaults(PTR(path));
        def.seconds = LENGTH(0);
        def.speed = LENGTH(0);
        def.facing = NUM_OR_NAN(0);
        def.offset = NUM(0);
        def.stop_short = LENGTH(0);
        def.flank = LENGTH(0);
        JUDGE(amble_walker_travel(WALKER, SIZED(def), WHY));
    }
    amble_trip_state trip;
    TRY(amble_walker_get_trip(WALKER, SIZED(trip), WHY));
    TRY(amble_walker_foresee_trip(WALKER, SIZED(trip), WHY));
    assert_true(amble_walker_remove(world, walker, NULL));
    amble_path_destroy(path);
}

static void poses_for_upload(void **state) {
    (void)state;
    EACH_MISUSE {
        int entry = INDEX(0, amble_rig_joint_count(rig));
        amble_matrix bind = amble_matrix_identity();
        bind.m[1][1] = NUM(1);
        amble_pose_format_def def = amble_pose_format_defaults(PTR(rig));
        def.space = INDEX(AMBLE_POSE_SKINNING, AMBLE_POSE_SKINNING + 1);
        def.layout = INDEX(AMBLE_MATRIX_ROWS_3X4, AMBLE_MATRIX_COLUMNS_4X4 + 1);
        def.count = BETWEEN(1, 1, AMBLE_MAX_POSE_ENTRIES);
        def.entries = &entry;
        def.inverse_binds = &bind;
        def.allocator = ALLOCATOR;
        JUDGE_MADE(amble_pose_format_destroy, amble_pose_format_create(SIZED(def), WHY));
    }
    amble_pose_format_def def = amble_pose_format_defaults(rig);
    amble_pose_format *format = amble_pose_format_create(&def, NULL);
    size_t bytes = amble_pose_format_bytes(format), room = 2 * bytes;
    void *buffer = malloc(room);
    TRY(amble_pose_format_bytes(PTR(format)));
    EACH_MISUSE {
        amble_walker list[] = {walker, ID(walker)};
        size_t stride = WRONG(WRONG(bytes, bytes - 1), SIZE_MAX);
        JUDGE(amble_world_write_poses(PTR(world), PTR(format), PTR(list), NOT_NEGATIVE(2),
                                      PTR(buffer), stride, WRONG(room, room - 1), WHY));
    }
    free(buffer);
    amble_pose_format_destroy(format);
    amble_pose_format_destroy(NULL);
}

static void tracers(void **state) {
    (void)state;
    EACH_MISUSE {
        JUDGE_MADE(amble_tracer_destroy, amble_tracer_create(WALKER, WHY));
    }
    amble_tracer *tracer = amble_tracer_create(world, walker, NULL);
    TRY(amble_tracer_planted(PTR(tracer), INDEX(0, 1)) != -1);
    TRY(amble_tracer_geometry(PTR(tracer), ~0U).line_count);
    amble_tracer *twin = amble_tracer_create(world, walker, NULL);
    TRY(amble_tracer_copy(PTR(twin), PTR(tracer), WHY));
    amble_tracer_destroy(twin);
    assert_true(amble_walker_remove(world, walker, NULL));
    amble_tracer_record(tracer);
    assert_int_equal(amble_tracer_geometry(tracer, ~0U).line_count, 0);
    amble_tracer_destroy(tracer);
    amble_tracer_record(NULL);
    amble_tracer_destroy(NULL);
}

static void saving_and_restoring(void **state) {
    (void)state;
    size_t size = amble_world_snapshot_size(world);
    void *saved = malloc(size);
    const amble_rig *rigs[] = {rig};
    amble_walker listed;
    amble_walker_record record;
    TRY(amble_world_snapshot_size(PTR(world)));
    TRY(amble_world_walkers(PTR(world), &listed, 1));
    TRY(amble_world_save(PTR(world), PTR(saved), WRONG(size, size - 1), WHY));
    TRY(amble_world_restore(PTR(world), PTR(saved), WRONG(size, size - 1), PTR(rigs),
                            NOT_NEGATIVE(1), WHY));
    TRY(amble_walker_get_record(WALKER, SIZED(record), WHY));
    EACH_MISUSE {
        record.heading = NUM(0);
        record.position = POINT(0, 0, 0);
        record.velocity = COMMAND(1);
        record.command = COMMAND(1);
        record.stride = LENGTH(1);
        JUDGE(amble_walker_set_record(WALKER, SIZED(record), WHY));
    }
    free(saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MISUSE_TEST(worlds),
        MISUSE_TEST(adding_and_removing),
        MISUSE_TEST(reading_a_walker),
        MISUSE_TEST(changing_the_walk),
        MISUSE_TEST(actions),
        MISUSE_TEST(postures),
        MISUSE_TEST(paths),
        MISUSE_TEST(trips),
        MISUSE_TEST(poses_for_upload),
        MISUSE_TEST(tracers),
        MISUSE_TEST(saving_and_restoring),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

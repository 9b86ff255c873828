/* The tracer's memory, and the geometry that it draws. */
#include "posture/stage.h"

#define EVERY_OVERLAY (~0U)

static amble_tracer *trace(Stage stage, int ticks) {
    amble_tracer *tracer = amble_tracer_create(stage.world, stage.walker, NULL);
    assert_non_null(tracer);
    for (int i = 0; i < ticks; i++) {
        wait_for(stage, TICK);
        amble_tracer_record(tracer);
    }
    return tracer;
}

static bool has_sphere_at(amble_geometry geometry, Vec point) {
    for (int i = 0; i < geometry.sphere_count; i++)
        if (length(subtract(vec_from(geometry.spheres[i].center), point)) < 1e-4f)
            return true;
    return false;
}

static amble_step step_of(Stage stage, int leg) {
    amble_step step = {.size = sizeof step};
    assert_true(amble_walker_get_step(stage.world, stage.walker, leg, &step, NULL));
    return step;
}

static void steps_mark_both_ends_of_each_leg(void **state) {
    (void)state;
    Stage stage = stage_of("mech", 1);
    amble_tracer *tracer = trace(stage, 200);
    amble_geometry geometry = amble_tracer_geometry(tracer, AMBLE_OVERLAY_STEPS);
    assert_int_equal(geometry.sphere_count, 12);
    for (int leg = 0; leg < 2; leg++) {
        amble_step step = step_of(stage, leg);
        const amble_vec3 points[] = {step.start.hip, step.start.knee, step.start.ankle,
                                     step.end.hip,   step.end.knee,   step.end.ankle};
        for (int i = 0; i < 6; i++)
            assert_true(has_sphere_at(geometry, vec_from(points[i])));
    }
    assert_int_equal(amble_tracer_geometry(tracer, 0).line_count, 0);
    amble_tracer_destroy(tracer);
    strike(stage);
}

static void trails_stay_where_they_were_when_the_origin_moves(void **state) {
    (void)state;
    Stage stage = stage_of("human", 1);
    amble_tracer *tracer = trace(stage, 120);
    int hip = amble_rig_leg(stage.rig, 0)->joints[0];
    Vec was = frame_of(stage, hip).origin;
    wait_for(stage, 0.5);
    amble_tracer_record(tracer);
    assert_true(amble_world_set_origin(stage.world, (amble_point){3, 1, -2}, NULL));
    amble_geometry geometry = amble_tracer_geometry(tracer, AMBLE_OVERLAY_PATHS);
    assert_true(has_sphere_at(geometry, frame_of(stage, hip).origin));
    assert_true(has_sphere_at(geometry, subtract(was, (Vec){3, 1, -2})));
    amble_tracer_destroy(tracer);
    strike(stage);
}

static void footprints_and_normals_lie_on_the_ground(void **state) {
    (void)state;
    amble_hills_def hills = amble_hills_defaults();
    hills.samples = 65;
    amble_ground *ground = amble_hills_create(&hills, NULL);
    Stage stage = stage_with(amble_rig_builtin("mech", NULL, NULL), ground, 0, 1);
    amble_tracer *tracer = trace(stage, 0);
    int lines_a_print = amble_tracer_geometry(tracer, AMBLE_OVERLAY_FOOTPRINTS).line_count / 2;
    for (int i = 0; i < 300; i++) {
        wait_for(stage, TICK);
        amble_tracer_record(tracer);
    }
    int prints = 0;
    for (int leg = 0; leg < 2; leg++)
        prints += (int)step_of(stage, leg).number + step_of(stage, leg).planted;
    amble_geometry geometry = amble_tracer_geometry(tracer, AMBLE_OVERLAY_FOOTPRINTS);
    assert_true(prints > 4 && lines_a_print > 3);
    assert_int_equal(geometry.line_count, prints * lines_a_print);

    geometry = amble_tracer_geometry(tracer, AMBLE_OVERLAY_FOOTPRINTS | AMBLE_OVERLAY_NORMALS);
    assert_true(geometry.line_count > prints * lines_a_print + 100);
    for (int i = 0; i < geometry.line_count; i++) {
        amble_vec3 from = geometry.lines[i].from;
        double above = from.y - amble_ground_height(ground, (amble_point){from.x, 0, from.z}, NULL);
        assert_true(above > -1e-4 && above < 0.03);
    }
    amble_tracer_destroy(tracer);
    strike(stage);
    amble_ground_destroy(ground);
}

static void the_skeleton_has_a_bone_and_three_axes_for_each_joint(void **state) {
    (void)state;
    Stage stage = stage_of("robot", 1);
    amble_tracer *tracer = trace(stage, 30);
    amble_geometry geometry = amble_tracer_geometry(tracer, AMBLE_OVERLAY_SKELETON);
    assert_int_equal(geometry.line_count, 4 * stage.joint_count - 1);
    for (int i = 0; i < stage.joint_count; i++)
        assert_true(has_sphere_at(geometry, frame_of(stage, i).origin));
    amble_tracer_destroy(tracer);
    strike(stage);
}

static void footfalls_are_kept_by_the_tick(void **state) {
    (void)state;
    Stage stage = stage_of("human", 1);
    amble_tracer *tracer = trace(stage, 0);
    assert_int_equal(amble_tracer_planted(tracer, 0), 3);
    assert_int_equal(amble_tracer_planted(tracer, 1), -1);
    static int planted[3 * AMBLE_TRACER_TICKS];
    for (int ticks_ago = 3 * AMBLE_TRACER_TICKS - 1; ticks_ago >= 0; ticks_ago--) {
        for (int half = 0; half < 2; half++) {
            wait_for(stage, TICK / 2);
            amble_tracer_record(tracer);
        }
        planted[ticks_ago] = step_of(stage, 0).planted | step_of(stage, 1).planted << 1;
    }
    for (int ticks_ago = 0; ticks_ago < AMBLE_TRACER_TICKS; ticks_ago++)
        assert_int_equal(amble_tracer_planted(tracer, ticks_ago), planted[ticks_ago]);
    assert_int_equal(amble_tracer_planted(tracer, AMBLE_TRACER_TICKS), -1);
    assert_true(amble_tracer_geometry(tracer, EVERY_OVERLAY).line_count > 1500);

    wait_for(stage, 2 * TICK);
    amble_tracer_record(tracer);
    assert_int_equal(amble_tracer_planted(tracer, 1), -1); /* it was never shown that tick */
    assert_int_equal(amble_tracer_planted(tracer, 2), planted[0]);
    amble_tracer_destroy(tracer);
    strike(stage);
}

static void eight_legs_on_points_are_all_traced(void **state) {
    (void)state;
    Stage stage = stage_with(rig_of_legs(8, AMBLE_SHAPE_SPHERE, (amble_vec3){0.04f, 0.04f, 0.04f}),
                             NULL, 0, 1);
    amble_tracer *tracer = trace(stage, 0);
    assert_int_equal(amble_tracer_planted(tracer, 0), 0xff);
    amble_geometry prints = amble_tracer_geometry(tracer, AMBLE_OVERLAY_FOOTPRINTS);
    assert_true(prints.line_count > 8 * 3);
    for (int i = 0; i < prints.line_count; i++) {
        amble_line line = prints.lines[i];
        assert_true(length(subtract(vec_from(line.to), vec_from(line.from))) > 0.01f);
        assert_true((line.from.x > 0) == (line.color.b > line.color.r)); /* left is blue */
    }
    int lifted = 0;
    for (int tick = 0; tick < 40 * AMBLE_TICK_RATE; tick++) {
        wait_for(stage, TICK);
        amble_tracer_record(tracer);
        for (int leg = 0; leg < 8; leg++)
            assert_int_equal(amble_tracer_planted(tracer, 0) >> leg & 1,
                             step_of(stage, leg).planted);
        lifted |= ~amble_tracer_planted(tracer, 0) & 0xff;
    }
    assert_int_equal(lifted, 0xff);
    assert_true(amble_tracer_geometry(tracer, EVERY_OVERLAY).line_count > 8 * 500);
    amble_tracer_destroy(tracer);
    strike(stage);
}

static void a_removed_walker_draws_nothing(void **state) {
    (void)state;
    Stage stage = stage_of("robot", 1);
    amble_tracer *tracer = trace(stage, 10);
    assert_true(amble_walker_remove(stage.world, stage.walker, NULL));
    amble_tracer_record(tracer);
    assert_int_equal(amble_tracer_geometry(tracer, EVERY_OVERLAY).sphere_count, 0);
    assert_int_equal(amble_tracer_geometry(NULL, EVERY_OVERLAY).sphere_count, 0);
    assert_null(amble_tracer_create(stage.world, stage.walker, NULL));
    amble_tracer_destroy(tracer);
    strike(stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_mark_both_ends_of_each_leg),
        cmocka_unit_test(trails_stay_where_they_were_when_the_origin_moves),
        cmocka_unit_test(footprints_and_normals_lie_on_the_ground),
        cmocka_unit_test(the_skeleton_has_a_bone_and_three_axes_for_each_joint),
        cmocka_unit_test(footfalls_are_kept_by_the_tick),
        cmocka_unit_test(eight_legs_on_points_are_all_traced),
        cmocka_unit_test(a_removed_walker_draws_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

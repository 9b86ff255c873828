/* The meter tells a planned walk from a bad one, and measures known faults at their true size. */
#include <amble/scene.h>

#include "posture/stage.h"

typedef void Puppeteer(Stage stage, float time);

/* Plays for five seconds, with a puppeteer who moves the body on each tick. */
static amble_figures measure(const char *body, float pace, Puppeteer *puppeteer) {
    amble_model *model = amble_model_create(amble_rig_builtin(body, NULL, NULL), NULL);
    Stage stage = stage_with(model->rig, NULL, 0, pace);
    puppeteer(stage, 0);
    amble_meter *meter = amble_meter_create(stage.world, stage.walker, model, NULL);
    assert_non_null(meter);
    for (int tick = 1; tick <= 5 * AMBLE_TICK_RATE; tick++) {
        wait_for(stage, TICK);
        puppeteer(stage, (float)(tick * TICK));
        amble_meter_record(meter);
        amble_meter_record(meter); /* a second look at one moment adds nothing */
    }
    amble_figures figures = *amble_meter_figures(meter);
    amble_meter_destroy(meter);
    amble_world_destroy(stage.world);
    amble_model_destroy(model);
    return figures;
}

static void move_origin(Stage stage, float time) {
    amble_world_set_origin(stage.world, (amble_point){floorf(time), 0, -3 * floorf(time)}, NULL);
}

static void swing_legs(Stage stage, float time) {
    for (int side = 0; side < 2; side++) {
        const amble_leg *leg = amble_rig_leg(stage.rig, side);
        pose(stage, leg->joints[0], (Vec){(side ? -35.0f : 35.0f) * sinf(3 * time), 0, 0}, 0);
        for (int i = 1; i < leg->joint_count; i++)
            pose(stage, leg->joints[i], (Vec){0, 0, 0}, 0);
    }
}

static void shift_body(Stage stage, amble_vec3 by) {
    amble_edit edit = {.translation = by, .scale = {1, 1, 1}};
    assert_true(amble_walker_edit(stage.world, stage.walker, 0, &edit, NULL));
}

static void drag_hovering(Stage stage, float time) {
    shift_body(stage, (amble_vec3){0.4f * time, 0.1f, 0});
}

static void sink(Stage stage, float time) {
    shift_body(stage, (amble_vec3){0, -0.01f * time, 0});
}

static void bend_elbow(Stage stage, float time) {
    pose(stage, joint_named(stage, "elbow.R"), (Vec){-25 * time, 0, 0}, 0);
}

static void the_planned_walk_does_not_slide_and_a_sine_walk_does(void **state) {
    (void)state;
    for (int i = 0; amble_builtin_name(i); i++) {
        amble_figures planned = measure(amble_builtin_name(i), 1, move_origin);
        assert_true(planned.travel > 5);
        assert_true(planned.slide_percent < 0.5);
        assert_true(planned.penetration < 0.01);
        assert_true(measure(amble_builtin_name(i), 1, swing_legs).slide_percent > 25);
    }
}

static void hovering_hides_no_slide(void **state) {
    (void)state;
    amble_figures figures = measure("human", 0, drag_hovering);
    assert_true(fabs(figures.slide - 4) < 0.01); /* two feet, two metres each */
    assert_true(fabs(figures.slide_percent - 100) < 0.1);
    assert_true(figures.penetration == 0);
}

static void penetration_is_the_deepest_reached(void **state) {
    (void)state;
    assert_true(fabs(measure("mech", 0, sink).penetration - 0.05) < 0.002);
}

static void the_fastest_joint_is_named_with_its_speed(void **state) {
    (void)state;
    amble_figures figures = measure("robot", 0, bend_elbow);
    Stage stage = stage_of("robot", 0);
    assert_true(fabs(figures.joint_speed - 25) < 0.05);
    assert_int_equal(figures.fastest_joint, joint_named(stage, "elbow.R"));
    assert_true(figures.slide < 1e-4);
    strike(stage);
}

static void it_needs_a_walker_and_its_own_model(void **state) {
    (void)state;
    Stage stage = stage_of("robot", 0);
    amble_model *other = amble_model_create(amble_rig_builtin("mech", NULL, NULL), NULL);
    assert_null(amble_meter_create(stage.world, stage.walker, other, NULL));
    assert_null(amble_meter_create(stage.world, stage.walker, NULL, NULL));
    assert_null(amble_meter_create(stage.world, 0, other, NULL));
    assert_null(amble_meter_figures(NULL));
    amble_model_destroy(other);
    strike(stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_planned_walk_does_not_slide_and_a_sine_walk_does),
        cmocka_unit_test(hovering_hides_no_slide),
        cmocka_unit_test(penetration_is_the_deepest_reached),
        cmocka_unit_test(the_fastest_joint_is_named_with_its_speed),
        cmocka_unit_test(it_needs_a_walker_and_its_own_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

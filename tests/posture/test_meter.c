/* The meter tells a planned walk from a bad one, and measures known faults at their true size. */
#include <amble/scene.h>

#include "posture/stage.h"

typedef void Puppeteer(Stage stage, float time);

/* Plays for five seconds, with a puppeteer who moves the body on each tick. */
static amble_figures measure_on(const amble_ground *ground, amble_rig *rig, float pace,
                                Puppeteer *puppeteer) {
    amble_model *model = amble_model_create(rig, NULL);
    Stage stage = stage_with(model->rig, ground, 0, pace);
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

static amble_figures measure(const char *body, float pace, Puppeteer *puppeteer) {
    return measure_on(NULL, amble_rig_builtin(body, NULL, NULL), pace, puppeteer);
}

static void move_origin(Stage stage, float time) {
    amble_world_set_origin(stage.world, (amble_point){floorf(time), 0, -3 * floorf(time)}, NULL);
}

static void swing_legs(Stage stage, float time) {
    for (int side = 0; side < amble_rig_leg_count(stage.rig); side++) {
        const amble_leg *leg = amble_rig_leg(stage.rig, side);
        pose(stage, leg->joints[0], (Vec){(side % 2 ? -35.0f : 35.0f) * sinf(3 * time), 0, 0}, 0);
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

/* Hops of half a second, with a rest between them. */
static void hop_under(Stage stage, float time, float gravity) {
    float hops = floorf(time), flown = fminf(time - hops, 0.5f);
    shift_body(stage, (amble_vec3){hops + 2 * flown, gravity / 2 * flown * (0.5f - flown), 0});
}

static void hop(Stage stage, float time) {
    hop_under(stage, time, 9.81f);
}

static void waft(Stage stage, float time) {
    hop_under(stage, time, 1.5f);
}

static void drag(Stage stage, float time) {
    shift_body(stage, (amble_vec3){0.4f * time, 0, 0});
}

static void vanish_and_return(Stage stage, float time) {
    shift_body(stage, (amble_vec3){30 * floorf(time), 0, 0});
}

static void run_flat_out(Stage stage, float time) {
    amble_command fastest = {.speed = amble_rig_command_limits(stage.rig, 0).speed};
    if (time == 0)
        assert_true(amble_walker_command(stage.world, stage.walker, fastest, NULL));
}

static void jump_now_and_then(Stage stage, float time) {
    if (time == 1 || time == 3)
        assert_true(amble_walker_jump(stage.world, stage.walker,
                                      amble_rig_leg_length(stage.rig) / 2, NULL));
}

#define BALL_RADIUS 0.2f

/* Its feet are balls, centred on the ankles and large enough for their facets to matter. */
static amble_rig *ball_footed(void) {
    return rig_of_legs(2, AMBLE_SHAPE_SPHERE, vec3_from(scaled((Vec){2, 2, 2}, BALL_RADIUS)));
}

static void move_balls(Stage stage, float distance, float radians) {
    for (int leg = 0; leg < 2; leg++) {
        amble_edit edit = {.translation.z = distance,
                           .rotation.x = radians / RADIANS_PER_DEGREE,
                           .scale = {1, 1, 1}};
        int foot = amble_rig_leg(stage.rig, leg)->foot;
        assert_true(amble_walker_edit(stage.world, stage.walker, foot, &edit, NULL));
    }
}

static void roll_balls(Stage stage, float time) {
    move_balls(stage, 0.1f * time, 0.1f * time / BALL_RADIUS);
}

static void spin_balls(Stage stage, float time) {
    move_balls(stage, 0, 0.1f * time / BALL_RADIUS);
}

static void answer_with_a_deck(void *context, amble_point origin, const amble_vec3 *offsets,
                               amble_hit *hits, int count) {
    (void)context, (void)offsets;
    for (int i = 0; i < count; i++) {
        hits[i].height = (float)-origin.y;
        hits[i].support = 1;
    }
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

static void a_flight_is_no_slide_but_a_drift_is(void **state) {
    (void)state;
    amble_figures hopping = measure("human", 0, hop);
    assert_true(hopping.travel > 9.9);
    assert_true(hopping.slide_percent < 0.1);
    assert_true(measure("human", 0, waft).slide_percent > 90);
}

static void every_body_runs_and_jumps_without_slide(void **state) {
    (void)state;
    for (int i = 0; amble_builtin_name(i); i++) {
        assert_true(measure(amble_builtin_name(i), 0, run_flat_out).slide_percent < 0.5);
        assert_true(measure(amble_builtin_name(i), 1, jump_now_and_then).slide_percent < 0.5);
    }
}

static void every_foot_of_any_body_counts(void **state) {
    (void)state;
    assert_true(fabs(measure("quadruped", 0, drag).slide - 4 * 2) < 0.01);
    assert_true(fabs(measure("hexapod", 0, drag).slide - 6 * 2) < 0.01);
}

static void a_ball_that_rolls_grips_and_one_that_spins_slides(void **state) {
    (void)state;
    amble_figures rolling = measure_on(NULL, ball_footed(), 0, roll_balls);
    assert_true(rolling.travel > 0.99);
    assert_true(rolling.slide_percent < 0.5);
    assert_true(measure_on(NULL, ball_footed(), 0, spin_balls).slide > 0.5);
}

static void a_ride_or_a_teleport_is_no_slide(void **state) {
    (void)state;
    amble_callback_ground_def def = amble_callback_ground_defaults(answer_with_a_deck, NULL);
    amble_ground *deck = amble_callback_ground_create(&def, NULL);
    amble_figures riding = measure_on(deck, amble_rig_builtin("robot", NULL, NULL), 0, drag);
    assert_true(riding.travel > 3.9 && riding.slide == 0);
    assert_true(measure("robot", 0, vanish_and_return).slide < 1e-3);
    amble_ground_destroy(deck);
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
        cmocka_unit_test(a_flight_is_no_slide_but_a_drift_is),
        cmocka_unit_test(every_body_runs_and_jumps_without_slide),
        cmocka_unit_test(every_foot_of_any_body_counts),
        cmocka_unit_test(a_ball_that_rolls_grips_and_one_that_spins_slides),
        cmocka_unit_test(a_ride_or_a_teleport_is_no_slide),
        cmocka_unit_test(penetration_is_the_deepest_reached),
        cmocka_unit_test(the_fastest_joint_is_named_with_its_speed),
        cmocka_unit_test(it_needs_a_walker_and_its_own_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

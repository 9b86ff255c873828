/* Events must say what the poses show. */
#include "world/bodies.h"

static void check_foot_event(const Trial *trial, const amble_event *event, double border) {
    Vec place = {(float)event->place.x, (float)event->place.y, (float)event->place.z};
    Vec to_foot = subtract(trial_foot(trial, event->leg), place);
    assert_true(event->walker == trial->walker);
    assert_about(event->time, amble_world_time(trial->world), 1e-9);
    assert_between(hypotf(to_foot.x, to_foot.z) / trial->leg, 0, 0.2);
    assert_true(is_down(trial, event->leg));
    assert_about(event->place.y, 0.1 * event->place.z, 0.002 * trial->leg);
    assert_true(is_near(vec_from(event->normal), normalized((Vec){0, 1, -0.1f}), 0.002f));
    assert_int_equal(event->tag, event->place.z < border ? 11 : 22);
    assert_about(event->speed, trial_state(trial).velocity.speed, 0.4 * trial->beat);
}

static void each_footfall_and_lift_off_is_reported_once(void **body) {
    double border = 3 * leg_length_of(*body);
    Blocks blocks = {
        .count = 2,
        .blocks = {{{{0, 0.1 * (border - 50), border - 50}, 0}, FAR, 100, 0, 0.1, 11, 0},
                   {{{0, 0.1 * (border + 50), border + 50}, 0}, FAR, 100, 0, 0.1, 22, 0}}};
    Trial *trial = trial_begin(*body, ground_of(&blocks));
    uint32_t lifts[AMBLE_MAX_LEGS] = {0}, falls[AMBLE_MAX_LEGS] = {0};
    for (int frame = 0; frame < frames_in(trial, 12); frame++) {
        trial_command(trial, frame < frames_in(trial, 8) ? 1 : 0, 0, 0);
        trial_frame(trial);
        const amble_event *event = NULL;
        for (int i = 0; (event = amble_world_event(trial->world, i)); i++) {
            assert_between(event->leg, 0, trial->leg_count - 1);
            check_foot_event(trial, event, border);
            (event->kind == AMBLE_EVENT_FOOTFALL ? falls : lifts)[event->leg]++;
        }
        for (int leg = 0; leg < trial->leg_count; leg++) {
            assert_between(lifts[leg] - falls[leg], 0, 1);
            assert_true(lifts[leg] > falls[leg] || is_down(trial, leg));
        }
    }
    assert_between(trial_state(trial).position.z, 1.3 * border, FAR);
    for (int leg = 0; leg < trial->leg_count; leg++)
        assert_int_equal(falls[leg], trial_step(trial, leg).number);
    trial_end(trial);
}

/* Runs until an event of the whole body, which must be of this kind. */
static amble_event await_event(Trial *trial, amble_event_kind kind) {
    for (int frame = frames_in(trial, 12); frame > 0; frame--) {
        trial_frame(trial);
        const amble_event *event = NULL;
        for (int i = 0; (event = amble_world_event(trial->world, i)); i++) {
            if (event->leg >= 0)
                continue;
            assert_int_equal(event->kind, kind);
            assert_about(event->place.z, trial_state(trial).position.z, 1e-4);
            return *event;
        }
    }
    fail_msg("the event never came");
    return (amble_event){0};
}

static void it_reports_blocked_then_jumped_then_landed(void **body) {
    Blocks blocks = {0};
    add_slab(&blocks, -FAR, FAR, 0)->tag = 5;
    add_slab(&blocks, 4 * leg_length_of(*body), FAR, 50);
    Trial *trial = trial_begin(*body, ground_of(&blocks));
    trial_command(trial, 1, 0, 0);
    await_event(trial, AMBLE_EVENT_BLOCKED);
    assert_true(trial_state(trial).blocked);
    run_beats(trial, 3);

    trial_command(trial, 0, 0, 0);
    float height = 0.5f * trial->leg, speed = sqrtf(2 * ONE_G * height);
    assert_true(amble_walker_jump(trial->world, trial->walker, height, NULL));
    amble_event jumped = await_event(trial, AMBLE_EVENT_JUMPED);
    assert_int_equal(count_events(trial, AMBLE_EVENT_LIFT_OFF), trial->leg_count);
    amble_event landed = await_event(trial, AMBLE_EVENT_LANDED);
    assert_int_equal(count_events(trial, AMBLE_EVENT_FOOTFALL), trial->leg_count);
    assert_about(jumped.speed / speed, 1, 0.02);
    assert_about(landed.speed / speed, 1, 0.2);
    assert_about((landed.time - jumped.time) * ONE_G / (2 * speed), 1, 0.1);
    assert_int_equal(landed.tag, 5);
    trial_end(trial);
}

static amble_world *crowd_after_a_hitch(const amble_rig *rig, int max_events) {
    amble_world_def def = amble_world_defaults();
    def.max_events = max_events;
    amble_world *world = amble_world_create(&def, NULL);
    amble_walker_def walker = amble_walker_defaults(rig);
    walker.command.speed = 1;
    for (walker.seed = 1; walker.seed <= 20; walker.seed++)
        assert_true(amble_walker_add(world, &walker, NULL));
    assert_true(amble_world_step(world, 3, NULL));
    return world;
}

static void they_come_in_order_and_an_overflow_keeps_the_earliest(void **body) {
    amble_rig *rig = amble_rig_builtin(*body, NULL, NULL);
    amble_world *all = crowd_after_a_hitch(rig, 5000), *some = crowd_after_a_hitch(rig, 37);
    amble_world *none = crowd_after_a_hitch(rig, 0);
    int count = 1;
    for (; amble_world_event(all, count); count++)
        assert_true(amble_world_event(all, count)->time >= amble_world_event(all, count - 1)->time);
    assert_between(count, 100, 4999);
    assert_int_equal(amble_world_events_lost(all), 0);
    assert_int_equal(amble_world_events_lost(some), count - 37);
    for (int i = 0; i < 37; i++) {
        const amble_event *kept = amble_world_event(some, i), *wanted = amble_world_event(all, i);
        assert_true(kept->time == wanted->time && kept->walker == wanted->walker &&
                    kept->leg == wanted->leg);
    }
    assert_null(amble_world_event(some, 37));
    assert_null(amble_world_event(some, -1));
    assert_null(amble_world_event(none, 0));
    assert_int_equal(amble_world_events_lost(none), 0);
    assert_true(amble_world_step(some, 0, NULL));
    assert_null(amble_world_event(some, 0));
    assert_int_equal(amble_world_events_lost(some), 0);
    amble_world_destroy(all);
    amble_world_destroy(some);
    amble_world_destroy(none);
    amble_rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOR_ALL(each_footfall_and_lift_off_is_reported_once),
        FOR_ALL(it_reports_blocked_then_jumped_then_landed),
        FOR_BODY(they_come_in_order_and_an_overflow_keeps_the_earliest, "human"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

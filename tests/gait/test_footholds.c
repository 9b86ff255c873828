/* Ground that can be crossed, if the feet are put in the right places. */
#include "gait/outings.h"

#define RISE 0.16
#define STAIRS_END 12.5 /* past the last riser of any flight here */

static void cross_stairs(const char *body, double tread, Approach approach) {
    Trial *trial = set_off(body, stairs_for(body, RISE, tread), approach, 0.8f);
    double highest = 0;
    while (progress_of(trial) < STAIRS_END) {
        amble_event footfall = next_footfall(trial);
        double treads = footfall.place.y / (RISE * trial->leg);
        assert_float_equal(treads, round(treads), 0.06);
        assert_true(footfall.normal.y > 0.98f);
        assert_false(trial_state(trial).blocked);
        highest = fmax(highest, round(treads));
    }
    assert_int_equal(highest, 4);
    finish(trial);
}

static void feet_land_on_treads_and_clear_risers(void **state) {
    (void)state;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        cross_stairs(body, 0.5, FORWARD);
        cross_stairs(body, 0.32, FORWARD); /* shorter than some feet */
    }
}

static void stairs_are_crossed_backward_and_sideways(void **state) {
    (void)state;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        cross_stairs(body, 0.5, BACKWARD);
        cross_stairs(body, 0.75, SIDEWAYS);
    }
}

/* Metres that the first leg's foot goes in its next step. */
static float next_stride(Trial *trial) {
    while (next_footfall(trial).leg != 0) {
    }
    amble_step step = trial_step(trial, 0);
    return step.end.ankle.z - step.start.ankle.z;
}

static void steps_are_shorter_and_slower_on_stairs(void **state) {
    (void)state;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        for (Approach approach = FORWARD; approach <= SIDEWAYS; approach++) {
            Trial *level = set_off(body, NULL, approach, 1);
            Trial *stairs = set_off(body, stairs_for(body, RISE, 0.75), approach, 1);
            assert_true(gets_to(level, 4) && gets_to(stairs, 4));
            assert_true(effort_of(stairs) < 0.7f * effort_of(level));
            float free = next_stride(level) + next_stride(level);
            float careful = next_stride(stairs) + next_stride(stairs);
            assert_true(careful < free || approach == SIDEWAYS); /* those are short already */
            trial_end(level);
            finish(stairs);
        }
    }
}

/* How far from its middle a body's feet stand. */
static double half_stance_of(const char *body) {
    amble_rig *rig = amble_rig_builtin(body, NULL, NULL);
    double widest = 0;
    for (int i = 0; i < amble_rig_leg_count(rig); i++)
        widest = fmax(widest, amble_rig_joint(rig, amble_rig_leg(rig, i)->foot)->rest.m[0][3]);
    widest /= amble_rig_leg_length(rig);
    amble_rig_destroy(rig);
    return widest;
}

static void logs_are_stepped_over_and_gaps_across(void **state) {
    (void)state;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        for (int shift = 0; shift < 4; shift++) {
            double leg = leg_length_of(body), log = 2 + 0.17 * shift, gap = log + 2.5;
            double width = half_stance_of(body) < 0.5 ? 0.36 : 0.3; /* less for a sprawling body */
            Blocks blocks = {0};
            add_slab(&blocks, -FAR * leg, gap * leg, 0);
            add_slab(&blocks, log * leg, (log + 0.16) * leg, 0.15 * leg);
            add_slab(&blocks, (gap + width) * leg, FAR * leg, 0);
            Trial *trial = set_off(body, ground_of(&blocks), FORWARD, 1);
            assert_true(gets_to(trial, gap + 2));
            finish(trial);
        }
    }
}

/* A ridge like a roof lies across the way, and is too steep to stand on but low enough to clear. */
static void feet_avoid_a_face_that_is_too_steep(void **state) {
    (void)state;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        for (int shift = 0; shift < 4; shift++) {
            double leg = leg_length_of(body), ridge = 2 + 0.17 * shift;
            Blocks blocks = {0};
            add_slab(&blocks, -FAR * leg, FAR * leg, 0);
            add_slab(&blocks, (ridge - 0.12) * leg, ridge * leg, 0.06 * leg)->grade = 1;
            add_slab(&blocks, ridge * leg, (ridge + 0.12) * leg, 0.06 * leg)->grade = -1;
            Trial *trial = set_off(body, ground_of(&blocks), FORWARD, 1);
            while (progress_of(trial) < ridge + 2)
                assert_true(next_footfall(trial).normal.y > 0.98f);
            finish(trial);
        }
    }
}

/* From Z = 2 the way is raised, and its edge runs just inside the line of the left feet. */
static void walk_along_edge(const char *body, double grade, double depth) {
    double leg = leg_length_of(body), edge = 0.85 * half_stance_of(body);
    Blocks blocks = {0};
    add_slab(&blocks, -FAR * leg, 2 * leg, 0);
    add_slab(&blocks, 2 * leg, FAR * leg, -depth * leg);
    Block *ledge = add_slab(&blocks, 2 * leg, 22 * leg, 10 * grade * leg);
    ledge->top.position.x = (edge - 5) * leg;
    ledge->width = 10 * leg;
    ledge->grade = grade;
    ledge->tag = 1;
    Trial *trial = set_off(body, ground_of(&blocks), FORWARD, 0.8f);
    while (progress_of(trial) < 8) {
        amble_event footfall = next_footfall(trial);
        if (footfall.place.z > 3.5 * leg)
            assert_int_equal(footfall.tag, 1);
    }
    finish(trial);
}

static void every_foot_stays_on_a_ledge_or_a_ramp(void **state) {
    (void)state;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        walk_along_edge(body, 0, 3);
        if (half_stance_of(body) < 0.5) /* a sprawling body straddles a kerb */
            walk_along_edge(body, 0, 0.15);
        walk_along_edge(body, 0.2, 0);
    }
}

static void every_body_crosses_the_ramp_and_the_course(void **state) {
    (void)state;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        Trial *trial = set_off(body, ramp_for(body, 20), FORWARD, 1);
        assert_true(gets_to(trial, 14));
        finish(trial);

        amble_course_def course = amble_course_defaults();
        course.scale = leg_length_of(body);
        trial = set_off(body, amble_course_create(&course, NULL), FORWARD, 1);
        assert_true(gets_to(trial, amble_course_obstacle(6)->start));
        finish(trial);
    }
}

static void ordinary_hills_never_hold_a_walker_up(void **state) {
    (void)state;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        for (uint32_t seed = 1; seed <= 3; seed++) {
            Trial *trial =
                trial_at(body, hills_for(2 * leg_length_of(body), seed), 0, 0, 100 * (float)seed);
            trial_command(trial, 0.8f, 4, 0);
            run_beats(trial, 1.5);
            while (amble_world_time(trial->world) < 15 * trial->beat) {
                trial_frame(trial);
                assert_true(effort_of(trial) > 0.7f);
            }
            Figures limits = usual_limits();
            float travel = (float)trial->leg_count * 15 * 0.8f * trial->pace / trial->beat;
            limits.slide = 0.002f * travel; /* it adds up over so long a walk */
            finish_within(trial, limits);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(feet_land_on_treads_and_clear_risers),
        cmocka_unit_test(stairs_are_crossed_backward_and_sideways),
        cmocka_unit_test(steps_are_shorter_and_slower_on_stairs),
        cmocka_unit_test(logs_are_stepped_over_and_gaps_across),
        cmocka_unit_test(feet_avoid_a_face_that_is_too_steep),
        cmocka_unit_test(every_foot_stays_on_a_ledge_or_a_ramp),
        cmocka_unit_test(every_body_crosses_the_ramp_and_the_course),
        cmocka_unit_test(ordinary_hills_never_hold_a_walker_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The crawl keeps the centre of mass over the feet, and the margin says when it is not. */
#include "scene/support.h"

#include <glib.h>
#include <math.h>

typedef struct {
    amble_rig *rig;
    amble_ground *ground;
    amble_world *world;
    amble_walker walker;
    double margin; /* the least so far, in leg lengths */
    int most_lifted;
} Outing;

static Outing set_out(const char *rig, int passes, amble_gait gait) {
    Outing outing = {.rig = amble_rig_builtin(rig, NULL, NULL), .margin = INFINITY};
    amble_hills_def hills = amble_hills_defaults();
    hills.passes = passes;
    hills.samples = 65;
    hills.cell = 0.3;
    outing.ground = amble_hills_create(&hills, NULL);
    amble_world_def world = amble_world_defaults();
    world.ground = outing.ground;
    outing.world = amble_world_create(&world, NULL);
    amble_walker_def walker = amble_walker_defaults(outing.rig);
    outing.walker = amble_walker_add(outing.world, &walker, NULL);
    assert_true(amble_walker_set_gait(outing.world, outing.walker, gait, NULL));
    return outing;
}

static void finish(Outing *outing) {
    amble_world_destroy(outing->world);
    amble_ground_destroy(outing->ground);
    amble_rig_destroy(outing->rig);
}

static int lifted_feet(const Outing *outing) {
    int lifted = 0;
    for (int leg = 0; leg < amble_rig_leg_count(outing->rig); leg++) {
        amble_step step = {.size = sizeof step};
        assert_true(amble_walker_get_step(outing->world, outing->walker, leg, &step, NULL));
        lifted += !step.planted;
    }
    return lifted;
}

static amble_walker_state go(Outing *outing, amble_command command, double seconds) {
    assert_true(amble_walker_command(outing->world, outing->walker, command, NULL));
    for (int tick = 0; tick < seconds * AMBLE_TICK_RATE; tick++) {
        assert_true(amble_world_step(outing->world, 1.0 / AMBLE_TICK_RATE, NULL));
        double margin = amble_walker_balance_margin(outing->world, outing->walker);
        outing->margin = fmin(outing->margin, margin / amble_rig_leg_length(outing->rig));
        outing->most_lifted = MAX(outing->most_lifted, lifted_feet(outing));
    }
    amble_walker_state state = {.size = sizeof state};
    assert_true(amble_walker_get_state(outing->world, outing->walker, &state, NULL));
    return state;
}

static void it_stays_balanced_whatever_it_is_told(void **state) {
    (void)state;
    const char *const rigs[] = {"quadruped", "hexapod"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 4; i++) {
        Outing outing = set_out(rigs[i % 2], i < 2 ? 0 : 80, AMBLE_GAIT_CRAWL);
        amble_walker_state ahead = go(&outing, (amble_command){1, 0, 0}, 10);
        assert_int_equal(ahead.gait, AMBLE_GAIT_CRAWL);
        assert_true(ahead.position.z > amble_rig_leg_length(outing.rig));
        for (int change = 0; change < 40; change++) {
            amble_command command = {(float)g_rand_int_range(random, -1, 2),
                                     60 * (float)g_rand_int_range(random, -1, 2),
                                     (float)g_rand_int_range(random, -1, 2)};
            go(&outing, command, g_rand_double_range(random, 0.05, 3));
        }
        assert_true(go(&outing, (amble_command){0}, 8).standing);
        assert_int_equal(outing.most_lifted, 1);
        assert_true(outing.margin > 0.03);
        finish(&outing);
    }
}

static void a_trot_is_not_balanced_and_can_become_a_crawl(void **state) {
    (void)state;
    Outing outing = set_out("quadruped", 0, AMBLE_GAIT_TROT);
    go(&outing, (amble_command){1, 0, 0}, 2);
    assert_true(outing.margin < 0);
    assert_true(amble_walker_set_gait(outing.world, outing.walker, AMBLE_GAIT_CRAWL, NULL));
    go(&outing, (amble_command){1, 0, 0}, 2);
    outing.margin = INFINITY;
    go(&outing, (amble_command){1, 0, 0}, 6);
    assert_true(outing.margin > 0.03);
    assert_true(amble_walker_set_gait(outing.world, outing.walker, AMBLE_GAIT_AUTO, NULL));
    assert_float_equal(go(&outing, (amble_command){0.8f, 0, 0}, 3).velocity.speed, 0.8, 0.01);
    finish(&outing);
}

static void standing_square_the_margin_is_half_the_stance(void **state) {
    (void)state;
    Outing outing = set_out("quadruped", 0, AMBLE_GAIT_AUTO);
    float widest = 0, narrowest = INFINITY;
    for (int i = 0; i < amble_rig_leg_count(outing.rig); i++) {
        const amble_leg *leg = amble_rig_leg(outing.rig, i);
        widest = fmaxf(widest, fmaxf(leg->sole_high.x, -leg->sole_low.x));
        narrowest = fminf(narrowest, fmaxf(leg->sole_high.x, -leg->sole_low.x));
    }
    double margin = amble_walker_balance_margin(outing.world, outing.walker);
    assert_true(margin > narrowest - 0.005 && margin < widest + 0.005);
    assert_true(isnan(amble_walker_balance_margin(outing.world, 0)));
    finish(&outing);
}

static void two_legs_cannot_crawl(void **state) {
    (void)state;
    amble_rig *rig = amble_rig_builtin("human", NULL, NULL);
    assert_false(amble_rig_has_gait(rig, AMBLE_GAIT_CRAWL));
    amble_rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stays_balanced_whatever_it_is_told),
        cmocka_unit_test(a_trot_is_not_balanced_and_can_become_a_crawl),
        cmocka_unit_test(standing_square_the_margin_is_half_the_stance),
        cmocka_unit_test(two_legs_cannot_crawl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

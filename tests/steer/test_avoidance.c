/* Avoidance, judged by how near walkers come, and by whether they still get where they are going.
 */
#include "steer/journeys.h"
#include "support/level.h"

#include <amble/pool.h>

enum {
    MOST_WALKERS = 160
};

/* Of the sum of two radii, which leave some elbow room round the bodies. */
static const double NEAREST = 0.88;

typedef struct {
    amble_world *world;
    amble_rig *rigs[3];
    amble_walker walkers[MOST_WALKERS];
    int count;
} Throng;

typedef enum {
    HUMAN,
    MECH,
    HEXAPOD
} Kind;

static Throng throng_in(amble_world_def def, bool avoids) {
    Throng throng = {.world = amble_world_create(&def, NULL),
                     .rigs = {amble_rig_builtin("human", NULL, NULL),
                              amble_rig_builtin("mech", NULL, NULL),
                              amble_rig_builtin("hexapod", NULL, NULL)}};
    assert_true(amble_world_set_avoidance(throng.world, avoids, NULL));
    return throng;
}

static void disperse(Throng *throng) {
    amble_world_destroy(throng->world);
    for (int i = 0; i <= HEXAPOD; i++)
        amble_rig_destroy(throng->rigs[i]);
}

static amble_walker_def def_of(const Throng *throng, Kind kind, double x, double z, float heading,
                               float speed) {
    amble_walker_def def = amble_walker_defaults(throng->rigs[kind]);
    def.at.x = x;
    def.at.z = z;
    def.heading = heading;
    def.command.speed = speed;
    def.seed = (uint32_t)(int)(1000 + 17 * x + 131 * z);
    return def;
}

static amble_walker join(Throng *throng, amble_walker_def def) {
    amble_walker walker = throng->walkers[throng->count++] =
        amble_walker_add(throng->world, &def, NULL);
    assert_true(walker != 0);
    return walker;
}

static amble_walker_state member_state(const Throng *throng, int index) {
    amble_walker_state state = {.size = sizeof state};
    assert_true(amble_walker_get_state(throng->world, throng->walkers[index], &state, NULL));
    return state;
}

/* The least distance between any two over this time, in sums of their radii. */
static double closest_over(const Throng *throng, double seconds) {
    double closest = INFINITY;
    for (int look = 0; look < seconds * 20; look++) {
        assert_true(amble_world_step(throng->world, 0.05, NULL));
        amble_point places[MOST_WALKERS];
        double radii[MOST_WALKERS];
        for (int i = 0; i < throng->count; i++) {
            places[i] = member_state(throng, i).position;
            radii[i] = amble_walker_radius(throng->world, throng->walkers[i]);
            for (int j = 0; j < i; j++)
                closest =
                    fmin(closest, hypot(places[i].x - places[j].x, places[i].z - places[j].z) /
                                      (radii[i] + radii[j]));
        }
    }
    return closest;
}

static void assert_kept_apart(const Throng *throng, double seconds) {
    double closest = closest_over(throng, seconds);
    print_message("closest approach: %.2f\n", closest);
    assert_true(closest > NEAREST);
}

/* Metres along its heading from the origin. */
static double progress_of(const Throng *throng, int index) {
    amble_walker_state state = member_state(throng, index);
    double heading = state.heading * acos(-1) / 180;
    return state.position.x * sin(heading) + state.position.z * cos(heading);
}

/* Two columns of four files, which make for the origin from the south and from another side. */
static amble_walker_def in_columns(const Throng *throng, int index, float other_heading) {
    int file = index / 2 % 4, rank = index / 8;
    float heading = index % 2 ? other_heading : 0;
    double left = 1.3 * (file - 1.5), back = 4 + 1.3 * rank, angle = heading * acos(-1) / 180;
    return def_of(throng, HUMAN, left * cos(angle) - back * sin(angle),
                  -left * sin(angle) - back * cos(angle), heading, 1.3f);
}

static void columns_pass_head_on_and_across(void **state) {
    (void)state;
    for (int heading = 90; heading <= 180; heading += 45) {
        Throng throng = throng_in(amble_world_defaults(), true);
        for (int i = 0; i < 64; i++)
            join(&throng, in_columns(&throng, i, (float)heading));
        assert_kept_apart(&throng, 30);
        for (int i = 0; i < throng.count; i++)
            assert_true(progress_of(&throng, i) > 6);
        disperse(&throng);
    }
}

static void without_it_they_pass_through_each_other(void **state) {
    (void)state;
    Throng throng = throng_in(amble_world_defaults(), true);
    for (int i = 0; i < 16; i++)
        join(&throng, in_columns(&throng, i, 180));
    assert_true(closest_over(&throng, 2) > NEAREST);
    assert_true(amble_world_set_avoidance(throng.world, false, NULL));
    assert_true(closest_over(&throng, 6) < 0.7);
    for (int i = 0; i < throng.count; i++)
        assert_float_equal(member_state(&throng, i).velocity.strafe, 0, 1e-3);
    disperse(&throng);
}

static void those_with_one_goal_stop_round_it(void **state) {
    (void)state;
    Throng throng = throng_in(amble_world_defaults(), true);
    amble_waypoint goal = point_at(0, 0);
    amble_path_def def = amble_path_defaults(&goal, 1);
    amble_path *path = amble_path_create(&def, NULL);
    amble_trip_def trip = amble_trip_defaults(path);
    for (int i = 0; i < 40; i++) {
        double far = 7 + i % 3 * 2;
        amble_walker walker =
            join(&throng, def_of(&throng, HUMAN, far * sin(i * 0.157), far * cos(i * 0.157), 0, 0));
        assert_true(amble_walker_travel(throng.world, walker, &trip, NULL));
    }
    assert_kept_apart(&throng, 25);
    for (int i = 0; i < throng.count; i++) {
        amble_trip_state end = {.size = sizeof end};
        assert_true(amble_walker_get_trip(throng.world, throng.walkers[i], &end, NULL));
        assert_int_equal(end.phase, AMBLE_TRIP_ARRIVED);
        assert_true(hypot(end.position.x, end.position.z) < 4 && member_state(&throng, i).standing);
    }
    disperse(&throng);
    amble_path_destroy(path);
}

static void those_who_stand_are_walked_round(void **state) {
    (void)state;
    Throng throng = throng_in(amble_world_defaults(), true);
    join(&throng, def_of(&throng, HUMAN, 0, -5, 0, 1.3f));
    join(&throng, def_of(&throng, HUMAN, 0, 0, 0, 0));
    for (int i = 0; i < 15; i++) {
        int rank = i / 5;
        join(&throng,
             def_of(&throng, HUMAN, 1.6 * (i % 5 - 2) + 0.8 * (rank % 2), 2 + 1.6 * rank, 0, 0));
    }
    assert_kept_apart(&throng, 16);
    assert_true(progress_of(&throng, 0) > 8);
    assert_true(member_state(&throng, 1).position.x == 0 &&
                member_state(&throng, 1).position.z == 0);
    disperse(&throng);
}

static void sizes_mix_from_a_toy_to_a_mech(void **state) {
    (void)state;
    Throng throng = throng_in(amble_world_defaults(), true);
    join(&throng, def_of(&throng, MECH, 0, -10, 0, 2));
    join(&throng, def_of(&throng, HEXAPOD, -6, 0, 90, 0.8f));
    for (int i = 0; i < 36; i++) {
        int rank = i / 6;
        amble_walker_def def =
            def_of(&throng, HUMAN, 1.5 * (i % 6 - 2.5), 2 + 1.5 * rank, 180, i % 3 ? 1 : 0.5f);
        def.height = i % 3 ? 1.8f : 0.4f;
        join(&throng, def);
    }
    assert_kept_apart(&throng, 35);
    assert_true(progress_of(&throng, 0) > 10);
    disperse(&throng);
}

static void a_wild_command_is_still_steered(void **state) {
    (void)state;
    Throng throng = throng_in(amble_world_defaults(), true);
    join(&throng, def_of(&throng, HUMAN, 0, -20, 0, 1e30f));
    join(&throng, def_of(&throng, HUMAN, 0, 0, 0, 0));
    assert_kept_apart(&throng, 10);
    assert_true(progress_of(&throng, 0) > 5);
    disperse(&throng);
}

static void two_that_start_as_one_step_apart(void **state) {
    (void)state;
    Throng throng = throng_in(amble_world_defaults(), true);
    for (uint32_t seed = 1; seed <= 2; seed++) {
        amble_walker_def def = def_of(&throng, HUMAN, 0, 0, 0, 0);
        def.seed = seed;
        join(&throng, def);
    }
    assert_true(closest_over(&throng, 4) < 0.2);
    assert_kept_apart(&throng, 1);
    disperse(&throng);
}

static void another_floor_and_a_removed_walker_are_ignored(void **state) {
    (void)state;
    static Level level;
    add_box(&level, (amble_vec3){-9, -1, -9}, (amble_vec3){9, 0, 9});
    add_box(&level, (amble_vec3){-9, 2.3f, -9}, (amble_vec3){9, 2.5f, 9});
    amble_world_def world = amble_world_defaults();
    amble_ground *ground = ground_of_level(&level);
    world.ground = ground;
    Throng throng = throng_in(world, true);
    amble_walker_def below = def_of(&throng, HUMAN, 0, -4, 0, 1.3f);
    below.at.y = 1;
    join(&throng, below);
    join(&throng, def_of(&throng, HUMAN, 0, 4, 180, 1.3f));
    amble_walker gone = join(&throng, def_of(&throng, HUMAN, 0, -2, 0, 0));
    assert_true(amble_world_step(throng.world, 0.2, NULL) &&
                amble_walker_remove(throng.world, gone, NULL));
    throng.count--;
    assert_true(closest_over(&throng, 7) < 0.2);
    assert_true(fabs(member_state(&throng, 0).position.x) < 1e-4 &&
                fabs(member_state(&throng, 1).position.x) < 1e-4);
    disperse(&throng);
    amble_ground_destroy(ground);
}

static void planted_feet_stay_put_in_a_crush(void **state) {
    (void)state;
    Throng throng = throng_in(amble_world_defaults(), true);
    for (int i = 0; i < 48; i++)
        join(&throng, in_columns(&throng, i, 90));
    int foot = amble_rig_leg(throng.rigs[HUMAN], 0)->toe;
    double travel = 0, slide = 0;
    for (int tick = 0; tick < 12 * AMBLE_TICK_RATE; tick++) {
        amble_matrix before[MOST_WALKERS];
        for (int i = 0; i < throng.count; i++)
            before[i] = amble_walker_matrices(throng.world, throng.walkers[i])[foot];
        assert_true(amble_world_step(throng.world, 1.0 / AMBLE_TICK_RATE, NULL));
        for (int i = 0; i < throng.count; i++) {
            amble_step step = {.size = sizeof step};
            assert_true(amble_walker_get_step(throng.world, throng.walkers[i], 0, &step, NULL));
            const amble_matrix *now = &amble_walker_matrices(throng.world, throng.walkers[i])[foot];
            double moved =
                hypotf(now->m[0][3] - before[i].m[0][3], now->m[2][3] - before[i].m[2][3]);
            travel += moved;
            slide += step.planted ? moved : 0; /* which includes its roll from the heel */
        }
    }
    print_message("a planted toe makes %.2f%% of its travel\n", 100 * slide / travel);
    assert_true(slide < 0.025 * travel);
    disperse(&throng);
}

static void the_bits_are_the_same_however_it_is_run(void **state) {
    (void)state;
    amble_pool *pool = amble_pool_create(3, NULL);
    amble_world_def other = amble_world_defaults();
    other.lanes = 4;
    other.jobs = amble_pool_jobs(pool);
    Throng plain = throng_in(amble_world_defaults(), true), odd = throng_in(other, true);
    for (int i = 0; i < MOST_WALKERS; i++) {
        join(&plain, in_columns(&plain, i, 180));
        join(&odd, in_columns(&odd, MOST_WALKERS - 1 - i, 180));
    }
    assert_true(amble_world_step(plain.world, 7, NULL));
    for (int frame = 0; frame < 7 * 144; frame++)
        assert_true(amble_world_step(odd.world, 1.0 / 144, NULL));
    size_t bytes = (size_t)amble_rig_joint_count(plain.rigs[HUMAN]) * sizeof(amble_matrix);
    for (int i = 0; i < MOST_WALKERS; i++)
        assert_memory_equal(amble_walker_matrices(plain.world, plain.walkers[i]),
                            amble_walker_matrices(odd.world, odd.walkers[MOST_WALKERS - 1 - i]),
                            bytes);
    assert_true(fabs(member_state(&plain, 0).position.x - in_columns(&plain, 0, 180).at.x) > 0.1);
    disperse(&plain);
    disperse(&odd);
    amble_pool_destroy(pool);
}

static void *allocate_while_allowed(void *allowance, size_t bytes) {
    return (*(int *)allowance)-- > 0 ? malloc(bytes) : NULL;
}

static void release(void *allowance, void *memory) {
    (void)allowance;
    free(memory);
}

static void it_allocates_only_when_turned_on_or_joined(void **state) {
    (void)state;
    int allowance = 1000;
    amble_world_def def = amble_world_defaults();
    def.allocator = (amble_allocator){allocate_while_allowed, release, &allowance};
    Throng throng = throng_in(def, false);
    for (int i = 0; i < 16; i++)
        join(&throng, in_columns(&throng, i, 180));
    amble_error error;
    for (int given = 0; allowance = given, !amble_world_set_avoidance(throng.world, true, &error);
         given++)
        assert_int_equal(error.status, AMBLE_OUT_OF_MEMORY);
    allowance = 1000;
    for (int i = 16; i < 100; i++)
        join(&throng, in_columns(&throng, i, 180));
    allowance = 0;
    assert_kept_apart(&throng, 6);
    assert_int_equal(allowance, 0);
    disperse(&throng);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_pass_head_on_and_across),
        cmocka_unit_test(without_it_they_pass_through_each_other),
        cmocka_unit_test(those_with_one_goal_stop_round_it),
        cmocka_unit_test(those_who_stand_are_walked_round),
        cmocka_unit_test(sizes_mix_from_a_toy_to_a_mech),
        cmocka_unit_test(a_wild_command_is_still_steered),
        cmocka_unit_test(two_that_start_as_one_step_apart),
        cmocka_unit_test(another_floor_and_a_removed_walker_are_ignored),
        cmocka_unit_test(planted_feet_stay_put_in_a_crush),
        cmocka_unit_test(the_bits_are_the_same_however_it_is_run),
        cmocka_unit_test(it_allocates_only_when_turned_on_or_joined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

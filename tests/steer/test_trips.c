/* Trips as a game meets them: in crowds, under any frame time, cut short, and misused. */
#include "steer/journeys.h"
#include "support/ledger.h"

enum {
    WALKERS = 11
};

typedef struct {
    Ledger ledger;
    amble_rig *rig;
    amble_ground *hills;
    amble_world *world;
    amble_path *path;
    amble_walker walkers[WALKERS];
} Parade;

/* Abreast, a metre apart, on one path. */
static void begin_parade(Parade *parade, int lanes) {
    *parade = (Parade){.rig = amble_rig_builtin("human", NULL, NULL)};
    amble_hills_def hills = amble_hills_defaults();
    hills.passes = 10;
    amble_world_def world = amble_world_defaults();
    world.ground = parade->hills = amble_hills_create(&hills, NULL);
    world.lanes = lanes;
    world.allocator = (amble_allocator){allocate, release, &parade->ledger};
    parade->world = amble_world_create(&world, NULL);
    const amble_waypoint points[] = {point_at(0, 12), point_at(12, 24)};
    amble_path_def path = amble_path_defaults(points, COUNT(points));
    parade->path = amble_path_create(&path, NULL);
    for (int i = 0; i < WALKERS; i++) {
        amble_trip_def trip = amble_trip_defaults(parade->path);
        amble_walker_def def = amble_walker_defaults(parade->rig);
        def.at.x = trip.offset = (float)i - (WALKERS - 1) / 2.0f;
        def.seed = (uint32_t)i;
        parade->walkers[i] = amble_walker_add(parade->world, &def, NULL);
        assert_true(amble_walker_travel(parade->world, parade->walkers[i], &trip, NULL));
    }
}

static void end_parade(Parade *parade) {
    amble_world_destroy(parade->world);
    assert_int_equal(parade->ledger.live, 0);
    amble_path_destroy(parade->path);
    amble_ground_destroy(parade->hills);
    amble_rig_destroy(parade->rig);
}

static amble_trip_state trip_in(const Parade *parade, int index) {
    amble_trip_state trip = {.size = sizeof trip};
    assert_true(amble_walker_get_trip(parade->world, parade->walkers[index], &trip, NULL));
    return trip;
}

static void a_crowd_shares_a_path_in_lanes_and_allocates_nothing(void **state) {
    (void)state;
    Parade parade;
    begin_parade(&parade, 0);
    int calls = parade.ledger.made;
    assert_true(amble_world_step(parade.world, 40, NULL));
    assert_int_equal(parade.ledger.made, calls);
    for (int i = 0; i < WALKERS; i++) {
        amble_trip_state trip = trip_in(&parade, i);
        double aside = (i - (WALKERS - 1) / 2.0) * M_SQRT1_2;
        assert_int_equal(trip.phase, AMBLE_TRIP_ARRIVED);
        assert_about(trip.position.x, 12 + aside, 0.03);
        assert_about(trip.position.z, 24 - aside, 0.03);
    }
    end_parade(&parade);
}

static void frame_times_lanes_and_neighbours_change_nothing(void **state) {
    (void)state;
    Parade whole, cut;
    begin_parade(&whole, 0);
    begin_parade(&cut, 4);
    assert_true(amble_walker_remove(cut.world, cut.walkers[0], NULL));
    assert_true(amble_world_step(whole.world, 12, NULL));
    for (int frame = 0; frame < 12 * 144; frame++)
        assert_true(amble_world_step(cut.world, 1.0 / 144, NULL));
    size_t bytes = (size_t)amble_rig_joint_count(whole.rig) * sizeof(amble_matrix);
    for (int i = 1; i < WALKERS; i++)
        assert_memory_equal(amble_walker_matrices(whole.world, whole.walkers[i]),
                            amble_walker_matrices(cut.world, cut.walkers[i]), bytes);
    end_parade(&whole);
    end_parade(&cut);
}

static void what_is_foreseen_is_what_happens(void **state) {
    (void)state;
    Parade parade;
    begin_parade(&parade, 0);
    assert_true(amble_world_step(parade.world, 2.345, NULL));
    amble_trip_state end = {.size = sizeof end};
    assert_true(amble_walker_foresee_trip(parade.world, parade.walkers[3], &end, NULL));
    assert_int_equal(end.phase, AMBLE_TRIP_ARRIVED);
    assert_true(amble_world_step(parade.world, end.arrived_at - 2.345, NULL));
    amble_trip_state trip = trip_in(&parade, 3);
    assert_true(trip.arrived_at == end.arrived_at);
    assert_memory_equal(&trip.position, &end.position, sizeof end.position);
    end_parade(&parade);
}

static void a_command_a_teleport_or_a_controller_ends_a_trip(void **state) {
    (void)state;
    Parade parade;
    begin_parade(&parade, 0);
    amble_world *world = parade.world;
    assert_true(amble_world_step(world, 3, NULL));
    assert_true(amble_walker_command(world, parade.walkers[0], (amble_command){0}, NULL));
    assert_true(amble_walker_teleport(world, parade.walkers[1], (amble_point){0, 99, 0}, 0, NULL));
    assert_true(
        amble_walker_follow(world, parade.walkers[2], trip_in(&parade, 2).position, 0, NULL));
    assert_true(amble_world_step(world, 5, NULL));
    for (int i = 0; i < 3; i++) {
        assert_int_equal(trip_in(&parade, i).phase, AMBLE_TRIP_NONE);
        assert_between(trip_in(&parade, i).position.z, 0, 5);
    }
    assert_int_equal(trip_in(&parade, 3).phase, AMBLE_TRIP_WALKING);

    amble_trip_def again = amble_trip_defaults(parade.path);
    assert_true(amble_walker_travel(world, parade.walkers[2], &again, NULL));
    assert_true(amble_world_step(world, 40, NULL));
    assert_int_equal(trip_in(&parade, 2).phase, AMBLE_TRIP_ARRIVED);
    end_parade(&parade);
}

static void a_route_that_runs_out_of_memory_says_so_and_leaks_none(void **state) {
    (void)state;
    Parade parade;
    begin_parade(&parade, 0);
    amble_route_def def = amble_route_defaults((amble_point){3, NAN, 4});
    amble_path *route = NULL;
    int refusals = 0;
    while (!route) {
        amble_error error;
        parade.ledger.failing = parade.ledger.made + ++refusals;
        route = amble_route_find(parade.world, parade.walkers[0], &def, &error);
        assert_true(route || error.status == AMBLE_OUT_OF_MEMORY);
    }
    assert_true(refusals > 5);
    amble_path_destroy(route);
    end_parade(&parade);
}

static void bad_points_and_bad_trips_are_refused(void **state) {
    (void)state;
    const amble_waypoint BAD[] = {{.at = {NAN, 0, 0}},
                                  {.at = {0, INFINITY, 0}},
                                  {.speed = -1},
                                  {.speed = INFINITY},
                                  {.pause = NAN}};
    amble_error error;
    for (int i = 0; i < COUNT(BAD); i++) {
        amble_path_def def = amble_path_defaults(&BAD[i], 1);
        assert_null(amble_path_create(&def, &error));
        assert_non_null(strstr(error.message, "point 0"));
    }
    amble_path_def empty = amble_path_defaults(BAD, 0);
    assert_null(amble_path_create(&empty, &error));
    assert_null(amble_path_create(NULL, &error));

    Parade parade;
    begin_parade(&parade, 0);
    amble_trip_def trips[5];
    for (int i = 0; i < COUNT(trips); i++)
        trips[i] = amble_trip_defaults(i ? parade.path : NULL);
    trips[1].speed = NAN;
    trips[2].seconds = -1;
    trips[3].facing = INFINITY;
    trips[4].offset = NAN;
    for (int i = 0; i < COUNT(trips); i++) {
        assert_false(amble_walker_travel(parade.world, parade.walkers[0], &trips[i], &error));
        assert_int_equal(error.status, AMBLE_INVALID);
    }
    amble_route_def route = amble_route_defaults((amble_point){NAN, 0, 0});
    assert_null(amble_route_find(parade.world, parade.walkers[0], &route, &error));
    assert_int_equal(trip_in(&parade, 0).phase, AMBLE_TRIP_WALKING);
    end_parade(&parade);
}

static void a_trip_to_where_it_stands_takes_no_step(void **state) {
    (void)state;
    Trial *trial = trial_begin("human", NULL);
    amble_waypoint points[] = {point_at(0, 0), point_at(0, 0)};
    amble_path *path = path_for(trial, points, COUNT(points));
    set_off(trial, amble_trip_defaults(path));
    trial_run(trial, 1);
    assert_int_equal(trip_of(trial).phase, AMBLE_TRIP_ARRIVED);
    assert_int_equal(steps_taken(trial), 0);
    trial_end(trial);
    amble_path_destroy(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_shares_a_path_in_lanes_and_allocates_nothing),
        cmocka_unit_test(frame_times_lanes_and_neighbours_change_nothing),
        cmocka_unit_test(what_is_foreseen_is_what_happens),
        cmocka_unit_test(a_command_a_teleport_or_a_controller_ends_a_trip),
        cmocka_unit_test(a_route_that_runs_out_of_memory_says_so_and_leaks_none),
        cmocka_unit_test(bad_points_and_bad_trips_are_refused),
        cmocka_unit_test(a_trip_to_where_it_stands_takes_no_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

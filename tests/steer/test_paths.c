/* How a walker keeps to a path. Places are in leg lengths. */
#include "steer/journeys.h"

static void it_rounds_corners_and_stops_on_the_last_point(void **body) {
    Trial *trial = trial_begin(*body, NULL);
    float stature = trial_pelvis(trial).y;
    amble_waypoint points[] = {point_at(0, 4), point_at(4, 4), point_at(4, 0)};
    amble_path *path = path_for(trial, points, COUNT(points));
    amble_trip_def def = amble_trip_defaults(path);
    def.facing = -90;
    set_off(trial, def);
    double nearest = INFINITY, speed_there = 0;
    while (goes_on(trial)) {
        amble_point at = trial_state(trial).position;
        double x = at.x / trial->leg, z = at.z / trial->leg;
        assert_between(fmin(fmin(fabs(x), fabs(x - 4)), fabs(z - 4)), 0, 0.3);
        if (distance_from(trial, 0, 4) < nearest) {
            nearest = distance_from(trial, 0, 4);
            speed_there = trial_state(trial).velocity.speed;
        }
    }
    assert_between(nearest, 0.1, 0.45);
    assert_between(speed_there / trial->pace, 0.3, 0.95);
    run_beats(trial, 3);
    assert_between(distance_from(trial, 4, 0), 0, 0.03);
    assert_about(trial_state(trial).heading, -90, 1);
    assert_stands(trial, stature, 0);
    conclude(trial, usual_limits());
    amble_path_destroy(path);
}

static void at_a_run_it_slows_for_a_tight_corner(void **body) {
    Trial *trial = trial_begin(*body, NULL);
    amble_waypoint points[] = {point_at(0, 14), point_at(-10, 10)};
    amble_path *path = path_for(trial, points, COUNT(points));
    amble_trip_def def = amble_trip_defaults(path);
    def.speed = RUNNING * trial->pace;
    set_off(trial, def);
    float fastest = 0;
    while (goes_on(trial)) {
        float speed = trial_state(trial).velocity.speed;
        fastest = fmaxf(fastest, speed);
        assert_between(trial_state(trial).position.z / trial->leg, 0, 14.1);
        if (distance_from(trial, 0, 14) < 0.5)
            assert_between(speed, 0, 1.2 * trial->pace);
    }
    assert_about(fastest, def.speed, 0.09 * def.speed);
    assert_between(distance_from(trial, -10, 10), 0, 0.05);
    conclude(trial, sudden_limits());
    amble_path_destroy(path);
}

static void it_goes_all_the_way_to_a_hairpin_and_back(void **body) {
    Trial *trial = trial_begin(*body, NULL);
    amble_waypoint points[] = {point_at(0, -3), point_at(0, 0)};
    amble_path *path = path_for(trial, points, COUNT(points));
    set_off(trial, amble_trip_defaults(path));
    double nearest = INFINITY;
    while (goes_on(trial))
        nearest = fmin(nearest, distance_from(trial, 0, -3));
    assert_between(nearest, 0, 0.1);
    assert_between(distance_from(trial, 0, 0), 0, 0.05);
    conclude(trial, usual_limits());
    amble_path_destroy(path);
}

static void a_finely_sampled_loop_is_walked_whole_and_at_speed(void **body) {
    enum {
        SAMPLES = 2000,
        RADIUS = 3
    };
    static amble_waypoint points[SAMPLES + 1];
    for (int i = 0; i <= SAMPLES; i++) {
        double angle = 2 * M_PI * i / SAMPLES;
        points[i] = point_at(RADIUS - RADIUS * cos(angle), RADIUS * sin(angle));
    }
    Trial *trial = trial_begin(*body, NULL);
    amble_path *path = path_for(trial, points, COUNT(points));
    set_off(trial, amble_trip_defaults(path));
    while (goes_on(trial))
        assert_about(distance_from(trial, RADIUS, 0), RADIUS, 0.08);
    double least = amble_path_length(path) / trial->pace;
    assert_between(trip_of(trial).arrived_at, least, least + 2 * trial->beat);
    conclude(trial, usual_limits());
    amble_path_destroy(path);
}

static void more_points_on_the_same_lines_change_nothing(void **body) {
    enum {
        EACH = 300
    };
    static amble_waypoint dense[2 * EACH];
    for (int i = 0; i < EACH; i++) {
        dense[i] = point_at(0, 3.0 * (i - i % 2) / EACH); /* each comes twice */
        dense[EACH + i] = point_at(3.0 * i / (EACH - 1), 3);
    }
    amble_waypoint sparse[] = {point_at(0, 3), point_at(3, 3)};
    Trial *one = trial_begin(*body, NULL), *other = trial_begin(*body, NULL);
    amble_path *few = path_for(one, sparse, COUNT(sparse));
    amble_path *many = path_for(other, dense, COUNT(dense));
    set_off(one, amble_trip_defaults(few));
    set_off(other, amble_trip_defaults(many));
    while (goes_on(one)) {
        trial_frame(other);
        assert_between(length(subtract(trial_pelvis(one), trial_pelvis(other))), 0,
                       0.01 * one->leg);
    }
    trial_end(one);
    trial_end(other);
    amble_path_destroy(few);
    amble_path_destroy(many);
}

static void it_pauses_and_takes_up_a_points_speed(void **body) {
    Trial *trial = trial_begin(*body, NULL);
    amble_waypoint points[] = {point_at(0, 3), point_at(0, 6)};
    points[0].pause = 2;
    points[0].speed = trial->pace / 2;
    amble_path *path = path_for(trial, points, COUNT(points));
    set_off(trial, amble_trip_defaults(path));
    double paused = 0;
    while (goes_on(trial)) {
        amble_trip_state trip = trip_of(trial);
        if (trip.phase == AMBLE_TRIP_PAUSING) {
            paused += TICK;
            assert_int_equal(trip.next, 0);
            assert_between(distance_from(trial, 0, 3), 0, 0.04);
            assert_about(trip.distance, 3 * trial->leg, 1e-3);
        }
        if (distance_from(trial, 0, 5) < 0.2)
            assert_about(trial_state(trial).velocity.speed / trial->pace, 0.5, 0.02);
    }
    assert_about(paused, 2, 2 * TICK);
    conclude(trial, usual_limits());
    amble_path_destroy(path);
}

static void it_arrives_on_time_though_stairs_slow_it(void **body) {
    amble_stairs_def stairs = amble_stairs_defaults();
    stairs.scale = leg_length_of(*body);
    Trial *trial = trial_begin(*body, amble_stairs_create(&stairs, NULL));
    amble_waypoint points[] = {point_at(0, 1), point_at(0, 10)};
    points[0].pause = 1;
    amble_path *path = path_for(trial, points, COUNT(points));
    amble_trip_def def = amble_trip_defaults(path);
    def.seconds = 2;
    amble_error error;
    assert_false(amble_walker_travel(trial->world, trial->walker, &def, &error));
    assert_int_equal(error.status, AMBLE_LIMIT);
    assert_int_equal(trip_of(trial).phase, AMBLE_TRIP_NONE);
    const char *figure = strstr(error.message, "needs about ");
    assert_non_null(figure);

    def.seconds = 1.3 * strtod(figure + strlen("needs about "), NULL);
    set_off(trial, def);
    walk_to_the_end(trial);
    assert_about(trip_of(trial).arrived_at, def.seconds, 0.2 * trial->beat);
    trial_end(trial);
    amble_path_destroy(path);
}

static void shoved_off_its_path_it_comes_back(void **body) {
    Trial *trial = trial_begin(*body, NULL);
    amble_waypoint points[] = {point_at(0, 10)};
    amble_path *path = path_for(trial, points, COUNT(points));
    set_off(trial, amble_trip_defaults(path));
    run_beats(trial, 1.5);
    amble_vec3 shove = {1.5f * trial->beat, 0, 0};
    assert_true(amble_walker_shove(trial->world, trial->walker, shove, NULL));
    double furthest = 0;
    while (goes_on(trial)) {
        amble_point at = trial_state(trial).position;
        furthest = fmax(furthest, at.x / trial->leg);
        assert_true(at.z / trial->leg < 8 || fabs(at.x) / trial->leg < 0.1);
    }
    assert_between(furthest, 0.2, 1.5);
    trial_end(trial);
    amble_path_destroy(path);
}

static void a_wall_blocks_it_until_it_is_taken_away(void **body) {
    double leg = leg_length_of(*body);
    Blocks blocks = {0};
    add_slab(&blocks, -FAR, FAR, 0);
    add_slab(&blocks, 4 * leg, 5 * leg, 3 * leg);
    Trial *trial = trial_begin(*body, ground_of(&blocks));
    amble_waypoint points[] = {point_at(0, 8)};
    amble_path *path = path_for(trial, points, COUNT(points));
    set_off(trial, amble_trip_defaults(path));
    amble_trip_state end = {.size = sizeof end};
    assert_true(amble_walker_foresee_trip(trial->world, trial->walker, &end, NULL));
    assert_int_equal(end.phase, AMBLE_TRIP_BLOCKED);
    run_beats(trial, 12);
    assert_int_equal(trip_of(trial).phase, AMBLE_TRIP_BLOCKED);
    assert_between(distance_from(trial, 0, end.position.z / leg), 0, 0.01);
    assert_between(end.distance / leg, 4.2, 6.5);
    blocks.count--;
    walk_to_the_end(trial);
    conclude(trial, usual_limits());
    amble_path_destroy(path);
}

static void it_goes_up_to_a_last_point_that_is_near_a_wall(void **body) {
    double leg = leg_length_of(*body);
    Blocks blocks = {0};
    add_slab(&blocks, -FAR, FAR, 0);
    add_slab(&blocks, 4 * leg, 5 * leg, 3 * leg);
    Trial *trial = trial_begin(*body, ground_of(&blocks));
    amble_waypoint points[] = {point_at(0, 3.55)};
    amble_path *path = path_for(trial, points, COUNT(points));
    set_off(trial, amble_trip_defaults(path));
    walk_to_the_end(trial);
    run_beats(trial, 2);
    conclude(trial, usual_limits());
    amble_path_destroy(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOR_ALL(it_rounds_corners_and_stops_on_the_last_point),
        FOR_ALL(at_a_run_it_slows_for_a_tight_corner),
        FOR_ALL(it_goes_all_the_way_to_a_hairpin_and_back),
        FOR_ALL(a_finely_sampled_loop_is_walked_whole_and_at_speed),
        FOR_BODY(more_points_on_the_same_lines_change_nothing, "human"),
        FOR_ALL(it_pauses_and_takes_up_a_points_speed),
        FOR_ALL(it_arrives_on_time_though_stairs_slow_it),
        FOR_ALL(shoved_off_its_path_it_comes_back),
        FOR_ALL(a_wall_blocks_it_until_it_is_taken_away),
        FOR_BODY(it_goes_up_to_a_last_point_that_is_near_a_wall, "human"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

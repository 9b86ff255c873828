/* Finding a way over each kind of ground, or saying that there is none. */
#include "steer/journeys.h"
#include "support/level.h"

/* A height for each place, all in leg lengths. */
typedef double (*Relief)(double x, double z);

static amble_ground *grid_of(Relief relief, int samples, double cell, double leg) {
    float *heights = malloc(sizeof(float) * (size_t)samples * (size_t)samples);
    assert_non_null(heights);
    double half = cell * (samples - 1) / 2;
    for (int row = 0; row < samples; row++)
        for (int column = 0; column < samples; column++)
            heights[row * samples + column] =
                (float)(leg * relief(column * cell - half, row * cell - half));
    amble_grid_def def = amble_grid_defaults();
    def.columns = def.rows = samples;
    def.cell_x = def.cell_z = cell * leg;
    def.heights = heights;
    amble_ground *ground = amble_grid_create(&def, NULL);
    free(heights);
    return ground;
}

/* Twenty legs wide. */
static Trial *trial_on(const char *body, Relief relief) {
    return trial_begin(body, grid_of(relief, 401, 0.05, leg_length_of(body)));
}

static amble_path *find(const Trial *trial, amble_point goal, amble_error *error) {
    amble_route_def def = amble_route_defaults(
        (amble_point){goal.x * trial->leg, goal.y * trial->leg, goal.z * trial->leg});
    return amble_route_find(trial->world, trial->walker, &def, error);
}

/* Gives the route's length in legs. */
static double walk_to(Trial *trial, amble_point goal) {
    amble_error error;
    amble_path *route = find(trial, goal, &error);
    if (!route)
        fail_msg("%s", error.message);
    set_off(trial, amble_trip_defaults(route));
    walk_to_the_end(trial);
    assert_between(distance_from(trial, goal.x, goal.z), 0, 0.05);
    assert_between(trial->worst.penetration, 0, 0.02);
    double legs = amble_path_length(route) / trial->leg;
    amble_path_destroy(route);
    return legs;
}

static void assert_no_route(const Trial *trial, amble_point goal, const char *words) {
    amble_error error;
    assert_null(find(trial, goal, &error));
    assert_int_equal(error.status, AMBLE_NO_GROUND);
    if (!strstr(error.message, words))
        fail_msg("'%s' is not in '%s'", words, error.message);
}

static const amble_point BEYOND = {0, NAN, 8};

static double thin_wall(double x, double z) {
    return fabs(z - 4) < 0.02 && x < 4 ? 3 : 0;
}

static double chasm(double x, double z) {
    return fabs(z - 4) < 1 && x < 4 ? NAN : 0;
}

/* Fifty degrees, easing off to one side. */
static double bank(double x, double z) {
    double run = x < 4 ? 0.84 : 4;
    return fmin(fmax((z - 5) / run + 1, 0), 1);
}

static void it_goes_round_a_thin_wall_a_chasm_and_a_bank(void **body) {
    const Relief RELIEFS[] = {thin_wall, chasm, bank};
    for (int i = 0; i < COUNT(RELIEFS); i++) {
        Trial *trial = trial_on(*body, RELIEFS[i]);
        assert_between(walk_to(trial, BEYOND), 11, 17);
        trial_end(trial);
    }
}

static void in_the_open_it_goes_straight(void **body) {
    Trial *trial = trial_begin(*body, NULL);
    assert_about(walk_to(trial, (amble_point){-5, NAN, -12}), 13, 0.01);
    conclude(trial, usual_limits());
}

/* As when a game keeps a second world to predict with, or rolls one back. */
static void a_copy_of_the_world_takes_a_route_in_the_same_way(void **body) {
    Trial *trial = trial_on(*body, thin_wall);
    amble_world_def def = amble_world_defaults();
    def.ground = amble_world_ground(trial->world);
    amble_world *copy = amble_world_create(&def, NULL);
    size_t size = amble_world_snapshot_size(trial->world);
    void *bytes = malloc(size);
    const amble_rig *rig = trial->rig;
    assert_int_equal(amble_world_save(trial->world, bytes, size, NULL), size);
    assert_true(amble_world_restore(copy, bytes, size, &rig, 1, NULL));
    free(bytes);

    amble_path *route = find(trial, BEYOND, NULL);
    amble_trip_def trip = amble_trip_defaults(route);
    amble_world *worlds[] = {trial->world, copy};
    for (int i = 0; i < COUNT(worlds); i++) {
        assert_true(amble_walker_travel(worlds[i], trial->walker, &trip, NULL));
        assert_true(amble_world_step(worlds[i], 10, NULL));
    }
    assert_memory_equal(amble_walker_matrices(trial->world, trial->walker),
                        amble_walker_matrices(copy, trial->walker),
                        (size_t)amble_rig_joint_count(rig) * sizeof(amble_matrix));
    amble_world_destroy(copy);
    trial_end(trial);
    amble_path_destroy(route);
}

static double terrace(double x, double z) {
    (void)x;
    return z > 4 ? 0.2 : 0;
}

static void its_own_limits_decide(void **body) {
    Trial *trial = trial_on(*body, terrace);
    amble_limits own = {.size = sizeof own};
    assert_true(amble_walker_get_limits(trial->world, trial->walker, &own, NULL));
    amble_limits timid = own;
    timid.step_up = 0.1f * trial->leg;
    assert_true(amble_walker_set_limits(trial->world, trial->walker, &timid, NULL));
    assert_no_route(trial, BEYOND, "it can get as near as [");
    assert_true(amble_walker_set_limits(trial->world, trial->walker, &own, NULL));
    assert_between(walk_to(trial, BEYOND), 8, 9);
    trial_end(trial);
}

static double doorway(double x, double z) {
    return fabs(z - 4) < 0.3 && fabs(x - 2.1) > 0.5 ? 3 : 0;
}

static void a_doorway_lets_through_only_what_fits(void **state) {
    (void)state;
    Trial *slim = trial_on("quadruped", doorway), *wide = trial_on("hexapod", doorway);
    assert_between(walk_to(slim, BEYOND), 9, 11);
    assert_no_route(wide, BEYOND, "there is no route");
    trial_end(slim);
    trial_end(wide);
}

static void a_goal_that_cannot_be_stood_on_is_refused(void **body) {
    Trial *trial = trial_on(*body, chasm);
    assert_no_route(trial, (amble_point){0, NAN, 4}, "no ground is under it");
    assert_no_route(trial, (amble_point){0, NAN, 400}, "no ground is under it");
    trial_end(trial);
    trial = trial_on(*body, thin_wall);
    assert_no_route(trial, (amble_point){0, NAN, 3.9}, "too tight or too steep");
    trial_end(trial);
}

static void it_goes_round_a_block_on_a_games_own_ground(void **body) {
    double leg = leg_length_of(*body);
    Blocks blocks = {0};
    add_slab(&blocks, -FAR, FAR, 0);
    add_slab(&blocks, 3 * leg, 5 * leg, 3 * leg)->width = 4 * leg;
    Trial *trial = trial_begin(*body, ground_of(&blocks));
    assert_between(walk_to(trial, BEYOND), 9, 13);
    assert_between(blocks.largest_batch, 1, AMBLE_GROUND_BATCH);
    trial_end(trial);
}

static double lake(double x, double z) {
    return hypot(x, z - 500) < 300 ? NAN : 0;
}

static void a_far_goal_costs_few_places_and_a_search_can_give_up(void **state) {
    (void)state;
    Trial *trial = trial_begin("human", grid_of(lake, 513, 4, leg_length_of("human")));
    amble_route_def def = amble_route_defaults((amble_point){0, NAN, 1000 * trial->leg});
    def.max_places = 200000;
    amble_path *route = amble_route_find(trial->world, trial->walker, &def, NULL);
    assert_between(amble_path_length(route) / trial->leg, 1180, 1300);
    amble_path_destroy(route);
    amble_error error;
    def.max_places = 100;
    assert_null(amble_route_find(trial->world, trial->walker, &def, &error));
    assert_int_equal(error.status, AMBLE_LIMIT);
    trial_end(trial);
}

/* A gallery three legs up, over the start, with a ramp to it from the far end. The short way to
 * the ramp's foot lies under a beam. */
static Trial *trial_in_hall(const char *body, float beam) {
    static Level level;
    level.count = 0;
    add_box(&level, (amble_vec3){-6, -1, -3}, (amble_vec3){9, 0, 14});
    add_box(&level, (amble_vec3){-2, 2.8f, -2}, (amble_vec3){6, 3, 2});
    add_slope(&level, (amble_vec3){3, 3, 2}, (amble_vec3){6, 0, 10});
    add_box(&level, (amble_vec3){-3, beam, 5}, (amble_vec3){3, beam + 0.3f, 5.3f});
    for (int i = 0; i < level.count; i++)
        level.corners[i] = vec3_from(scaled(vec_from(level.corners[i]), leg_length_of(body)));
    amble_rig *rig = amble_rig_builtin(body, NULL, NULL);
    amble_walker_def def = amble_walker_defaults(rig);
    def.at.y = 0.1;
    return trial_begin_with(rig, ground_of_level(&level), def);
}

static void it_finds_the_floor_above_and_keeps_out_from_under_a_low_beam(void **body) {
    double lengths[2];
    for (int is_low = 0; is_low < 2; is_low++) {
        Trial *trial = trial_in_hall(*body, is_low ? 0.7f : 2.4f);
        amble_path *route = find(trial, (amble_point){0, 3, 0}, NULL);
        assert_non_null(route);
        lengths[is_low] = amble_path_length(route) / trial->leg;
        set_off(trial, amble_trip_defaults(route));
        walk_to_the_end(trial);
        assert_about(trial_state(trial).position.y / trial->leg, 3, 0.01);
        amble_path_destroy(route);
        trial_end(trial);
    }
    assert_between(lengths[0], 18, 28);
    assert_between(lengths[1], lengths[0] + 2, 36);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOR_ALL(it_goes_round_a_thin_wall_a_chasm_and_a_bank),
        FOR_BODY(in_the_open_it_goes_straight, "human"),
        FOR_BODY(a_copy_of_the_world_takes_a_route_in_the_same_way, "human"),
        FOR_BODY(its_own_limits_decide, "human"),
        cmocka_unit_test(a_doorway_lets_through_only_what_fits),
        FOR_BODY(a_goal_that_cannot_be_stood_on_is_refused, "human"),
        FOR_ALL(it_goes_round_a_block_on_a_games_own_ground),
        cmocka_unit_test(a_far_goal_costs_few_places_and_a_search_can_give_up),
        FOR_BODY(it_finds_the_floor_above_and_keeps_out_from_under_a_low_beam, "human"),
        FOR_BODY(it_finds_the_floor_above_and_keeps_out_from_under_a_low_beam, "quadruped"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

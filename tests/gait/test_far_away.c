/* A walk is as clean 10 km from the origin and 4 km up as it is at the origin. */
#include "gait/outings.h"

enum {
    SIDE = 801
};
static const double CELL = 25, AWAY = 9850;

/* Every patch of four cells has the same slopes, in heights that a float holds exactly. */
static amble_ground *plateau(float altitude) {
    static float heights[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        heights[i] = altitude + 4 * (float)(i % SIDE % 2) + 2.5f * (float)(i / SIDE % 2);
    amble_grid_def def = amble_grid_defaults();
    def.columns = def.rows = SIDE;
    def.cell_x = def.cell_z = CELL;
    def.heights = heights;
    return amble_grid_create(&def, NULL);
}

static Vec walk(const char *body, double away, float altitude) {
    amble_walker_def def = amble_walker_defaults(NULL);
    def.at.x = def.at.z = away + 1;
    def.heading = -120;
    Trial *trial = trial_begin_with(amble_rig_builtin(body, NULL, NULL), plateau(altitude), def);
    assert_true(amble_world_set_origin(trial->world, (amble_point){away, altitude, away}, NULL));
    trial_frame(trial);
    trial->worst = (Figures){0};
    trial_cut(trial);
    trial_command(trial, 1, 10, 0);
    trial_run(trial, 8);
    Vec foot = trial_foot(trial, 0);
    finish(trial);
    return foot;
}

static void the_same_walk_ends_on_the_same_spot(void **state) {
    (void)state;
    const char *body = NULL;
    FOR_EACH_BODY(body) {
        Vec home = walk(body, 0, 0);
        assert_true(length(home) > 2);
        assert_true(length(subtract(walk(body, AWAY, 0), home)) < 2e-4f);
        assert_true(length(subtract(walk(body, AWAY, 4000), home)) < 2e-4f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_same_walk_ends_on_the_same_spot)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

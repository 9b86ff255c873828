#include "program.h"

amble_error error;

_Noreturn void failed(const char *call, const char *file, int line) {
    print_error("%s: %s\n", call, error.message);
    _fail(file, line);
    abort(); /* not reached: cmocka jumps out of the test */
}

void check_near(double value, double wanted, double slack, const char *text, const char *file,
                int line) {
    if (fabs(value - wanted) <= slack)
        return;
    print_error("%s is %g, and should be %g\n", text, value, wanted);
    _fail(file, line);
}

int set_stage(void **state) {
    static Stage stage;
    OK(stage.rig = amble_rig_builtin("human", NULL, &error));
    amble_world_def world = amble_world_defaults();
    world.max_events = 64;
    OK(stage.world = amble_world_create(&world, &error));
    amble_walker_def walker = amble_walker_defaults(stage.rig);
    OK(stage.walker = amble_walker_add(stage.world, &walker, &error));
    *state = &stage;
    return 0;
}

int clear_stage(void **state) {
    Stage *stage = *state;
    amble_world_destroy(stage->world);
    amble_rig_destroy(stage->rig);
    return 0;
}

amble_walker_state state_after(const Stage *stage, double seconds) {
    amble_walker_state state = {.size = sizeof state};
    OK(amble_world_step(stage->world, seconds, &error));
    OK(amble_walker_get_state(stage->world, stage->walker, &state, &error));
    return state;
}

amble_style style_of(const amble_rig *rig) {
    amble_style style = {.size = sizeof style};
    OK(amble_rig_get_style(rig, &style, &error));
    return style;
}

void check_flat_place(amble_point place, double x, double z) {
    IS(place.x, x), IS(place.z, z);
    assert_true(isnan(place.y));
}

int main(void) {
    int failures = use_bodies() + use_grounds() + use_worlds() + use_scenes();
    failures += open_stored_files() + open_bare_files();
    return failures != 0;
}

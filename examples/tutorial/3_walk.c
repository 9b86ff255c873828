/* Lesson 3: give the joints roles, and the body walks. */
#include "body.h"
#include "sketch.h"

int main(void) {
    amble_error error;
    amble_rig *rig = build_body(&error);
    require(rig, &error);
    amble_ground *ground = build_bumps(0.1f, &error);
    require(ground, &error);

    amble_world_def world_def = amble_world_defaults();
    world_def.ground = ground;
    amble_world *world = amble_world_create(&world_def, &error);
    require(world, &error);

    amble_walker_def walker_def = amble_walker_defaults(rig);
    walker_def.command.speed = amble_rig_pace(rig, 0);
    amble_walker walker = amble_walker_add(world, &walker_def, &error);
    require(walker, &error);

    sketch_open("tutorial-walk.svg", 760, 260);
    sketch_view(55, 215, 105, 0);
    sketch_ground(ground, 0, -0.4f, 6.6f, -0.3f);
    for (int picture = 0; picture < 9; picture++) {
        sketch_rig(rig, amble_walker_matrices(world, walker));
        sketch_flush(1);
        require(amble_world_step(world, picture == 0 ? 0.9 : 0.6, &error), &error);
    }
    sketch_close();

    amble_world_destroy(world);
    amble_ground_destroy(ground);
    amble_rig_destroy(rig);
    return 0;
}

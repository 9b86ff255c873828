/* Following a controller: your game decides where the character is, and amble supplies the legs. */
#include "need.h"

#define FRAME (1.0 / 50)

/* Stands in for a character controller. It walks ahead, runs off to its left, and stops dead. */
static void move(amble_placement *controller, double time) {
    if (time < 2) {
        controller->position.z += 1.4 * FRAME;
    } else if (time < 4) {
        controller->heading = 90;
        controller->position.x += 3.5 * FRAME;
    }
}

int main(void) {
    amble_world_def world_def = amble_world_defaults();
    amble_world *world = amble_world_create(&world_def, &error);
    amble_rig *rig = amble_rig_builtin("human", NULL, &error);
    need(world && rig);
    amble_walker_def def = amble_walker_defaults(rig);
    amble_walker hero = amble_walker_add(world, &def, &error);
    need(hero);

    amble_placement controller = {{0, 0, 0}, 0};
    for (int frame = 0; frame < 350; frame++) {
        move(&controller, frame * FRAME);
        /* Before each step, say where its feet will be at the end of that step. */
        need(amble_walker_follow(world, hero, controller.position, controller.heading, &error));
        need(amble_world_step(world, FRAME, &error));

        amble_walker_state state = {.size = sizeof state};
        need(amble_walker_get_state(world, hero, &state, &error));
        if (frame % 50 == 49)
            printf("controller at %.2f %.2f, walker at %.2f %.2f: %s\n", controller.position.x,
                   controller.position.z, state.position.x, state.position.z,
                   state.standing ? "stand" : amble_gait_name(state.gait));
    }

    amble_world_destroy(world);
    amble_rig_destroy(rig);
    return 0;
}

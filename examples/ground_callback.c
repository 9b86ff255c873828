/* Your own ground: a dog crosses dunes that exist only as a formula. A game would cast rays into
 * its physics here. */
#include "need.h"

#include <math.h>

typedef struct {
    double height, radians_per_metre;
} Dunes;

static void look_down(void *context, amble_point origin, const amble_vec3 *offsets, amble_hit *hits,
                      int count) {
    const Dunes *dunes = context;
    for (int i = 0; i < count; i++) {
        double z = origin.z + offsets[i].z;
        if (z > 12)
            continue; /* a hit that is left alone means no ground */
        double angle = z * dunes->radians_per_metre;
        double slope = dunes->height * dunes->radians_per_metre * cos(angle);
        hits[i].height = (float)(dunes->height * sin(angle) - origin.y); /* above the origin */
        hits[i].normal = (amble_vec3){0, 1, (float)-slope};              /* of any length */
    }
}

int main(void) {
    Dunes dunes = {.height = 0.5, .radians_per_metre = 0.6};
    amble_callback_ground_def ground_def = amble_callback_ground_defaults(look_down, &dunes);
    amble_ground *ground = amble_callback_ground_create(&ground_def, &error);
    need(ground);

    amble_world_def world_def = amble_world_defaults();
    world_def.ground = ground;
    amble_world *world = amble_world_create(&world_def, &error);
    amble_rig *rig = amble_rig_builtin("quadruped", NULL, &error);
    need(world && rig);

    amble_walker_def def = amble_walker_defaults(rig);
    def.command.speed = 1;
    amble_walker dog = amble_walker_add(world, &def, &error);
    need(dog);

    amble_walker_state state = {.size = sizeof state};
    for (int i = 0; i < 7; i++) {
        need(amble_world_step(world, 2, &error));
        need(amble_walker_get_state(world, dog, &state, &error));
        printf("%5.2f m along, %5.2f m up%s\n", state.position.z, state.position.y,
               state.blocked ? ", and stopped by the edge" : "");
    }

    amble_world_destroy(world);
    amble_rig_destroy(rig);
    amble_ground_destroy(ground);
    return 0;
}

/* Footstep events: when each foot lands, and on what, for a sound or a puff of dust. */
#include "need.h"

enum {
    WOOD,
    GRAVEL
};
static const char *const SOUNDS[] = {"knock", "crunch"};

/* Boards up to Z = 3, and gravel beyond. A triangle's tag comes back in its events. */
static amble_ground *make_path(void) {
    const amble_vec3 corners[] = {{-2, 0, -2}, {2, 0, -2}, {-2, 0, 3},
                                  {2, 0, 3},   {-2, 0, 9}, {2, 0, 9}};
    const uint32_t indices[] = {0, 2, 1, 1, 2, 3, 2, 4, 3, 3, 4, 5};
    const uint32_t tags[] = {WOOD, WOOD, GRAVEL, GRAVEL};
    amble_mesh_ground_def def = amble_mesh_ground_defaults();
    def.vertices = corners;
    def.vertex_count = 6;
    def.indices = indices;
    def.tags = tags;
    def.triangle_count = 4;
    return amble_mesh_ground_create(&def, &error);
}

int main(void) {
    amble_ground *ground = make_path();
    amble_world_def world_def = amble_world_defaults();
    world_def.ground = ground;
    world_def.max_events = 16; /* in one step; events are off without it */
    amble_world *world = amble_world_create(&world_def, &error);
    amble_rig *rig = amble_rig_builtin("human", NULL, &error);
    need(ground && world && rig);
    amble_walker_def def = amble_walker_defaults(rig);
    def.command.speed = 1.3f;
    need(amble_walker_add(world, &def, &error));

    for (int frame = 0; frame < 150; frame++) {
        need(amble_world_step(world, 1.0 / 30, &error));
        const amble_event *event;
        for (int i = 0; (event = amble_world_event(world, i)); i++)
            if (event->kind == AMBLE_EVENT_FOOTFALL)
                printf("%.2f s: leg %d, %.2f m along: %s\n", event->time, event->leg,
                       event->place.z, SOUNDS[event->tag]);
    }

    amble_world_destroy(world);
    amble_rig_destroy(rig);
    amble_ground_destroy(ground);
    return 0;
}

/* Other engines' axes: a human walks a quarter circle to its left, as four engines would see it. */
#include "axes.h"
#include "need.h"

static void show(const char *engine, const Axes *axes, amble_transform root, float heading) {
    amble_transform theirs = transform_to_engine(axes, root);
    amble_vec3 at = theirs.translation;
    amble_quaternion turn = theirs.rotation;
    printf("%-8s at %7.2f %7.2f %7.2f, yaw %3.0f, rotation %5.2f %5.2f %5.2f %5.2f\n", engine, at.x,
           at.y, at.z, convert_yaw(axes, heading), turn.x, turn.y, turn.z, turn.w);
}

int main(void) {
    amble_world_def world_def = amble_world_defaults();
    amble_world *world = amble_world_create(&world_def, &error);
    amble_rig *rig = amble_rig_builtin("human", NULL, &error);
    need(world && rig);
    amble_walker_def def = amble_walker_defaults(rig);
    def.command = (amble_command){.speed = 1, .turn = 20};
    amble_walker walker = amble_walker_add(world, &def, &error);
    need(walker);

    amble_walker_state state = {.size = sizeof state};
    while (state.heading < 90) {
        need(amble_world_step(world, 1.0 / 60, &error));
        need(amble_walker_get_state(world, walker, &state, &error));
    }

    /* Each bone converts just as the root does. */
    static amble_transform root, bones[AMBLE_MAX_JOINTS];
    need(amble_walker_get_bones(world, walker, &root, bones, amble_rig_bone_count(rig), &error));
    show("Unreal", &UNREAL, root, state.heading);
    show("Unity", &UNITY, root, state.heading);
    show("Blender", &BLENDER, root, state.heading);
    show("ROS", &ROS, root, state.heading);

    amble_world_destroy(world);
    amble_rig_destroy(rig);
    return 0;
}

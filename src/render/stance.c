#include "stance.h"

/* A file's other nodes, such as its lamps and controls, may lie anywhere. */
static float rig_spread(const amble_rig *rig) {
    Box joints = box_empty();
    for (int i = 0; i < amble_rig_joint_count(rig); i++) {
        const amble_joint *joint = amble_rig_joint(rig, i);
        if (joint->role != AMBLE_ROLE_NONE || amble_rig_part_count(rig) > 0)
            joints = box_with(joints, column(&joint->rest, 3), 0);
    }
    return fmaxf(fmaxf(joints.high.x - joints.low.x, joints.high.z - joints.low.z), 0);
}

Stance amb_stance_of(const amble_player *player, int actor) {
    const amble_world *world = amble_player_world(player);
    const amble_actor *found = amble_player_actor(player, actor);
    amble_walker_state state = {.size = sizeof state};
    if (!found || !amble_walker_get_state(world, found->walker, &state, NULL))
        return (Stance){.height = 1, .size = 1};

    amble_point origin = amble_world_origin(world);
    Stance stance = {.heading = state.heading};
    stance.feet = to_place(origin, state.position);
    stance.height = amble_rig_height(found->model->rig) * state.scale;
    stance.spread = rig_spread(found->model->rig) * state.scale;
    stance.size = fmaxf(stance.height, stance.spread);
    return stance;
}

Stance amb_stance_at(const amble_player *player, int actor, bool at_start) {
    Stance stance = amb_stance_of(player, actor);
    const amble_actor *found = amble_player_actor(player, actor);
    if (found && at_start) {
        stance.feet =
            to_place(amble_world_origin(amble_player_world(player)), found->start.position);
        stance.heading = found->start.heading;
    }
    return stance;
}

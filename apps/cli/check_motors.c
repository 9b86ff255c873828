#include "check_motors.h"
#include "terminal.h"

#include <math.h>

void record_motors(Motors *motors, const amble_world *world, const amble_actor *actor) {
    const amble_rig *rig = actor->model->rig;
    double time = amble_world_time(world), seconds = motors->positions ? time - motors->time : 0;
    if (!motors->positions)
        motors->positions = g_new0(float, amble_rig_joint_count(rig));
    motors->time = time;
    for (int i = 0; i < amble_rig_joint_count(rig); i++) {
        const amble_joint *joint = amble_rig_joint(rig, i);
        amble_vec3 angles;
        if (joint->top_speed == 0 ||
            !amble_walker_get_angles(world, actor->walker, i, &angles, NULL))
            continue;
        double moved = angles.x - motors->positions[i];
        moved = joint->kind == AMBLE_JOINT_HINGE ? remainder(moved, 360) : moved;
        motors->positions[i] = angles.x;
        double percent = seconds > 0 ? 100 * fabs(moved) / (seconds * joint->top_speed) : 0;
        if (percent > motors->percent) {
            motors->percent = percent;
            motors->at = time;
            motors->joint = amble_urdf_joint_name(actor->model, joint->bone);
        }
    }
}

void clear_motors(Motors *motors) {
    g_free(motors->positions);
}

json_t *motors_json(const Motors *motors) {
    if (!motors->joint)
        return json_null();
    return json_pack("{sf so sf}", "percent", motors->percent, "joint", json_text(motors->joint),
                     "peak_at", motors->at);
}

void say_motors(const Motors *motors) {
    if (motors->joint)
        say("  velocity limit    %s: %s reaches %.0f%% of its own, at %.2f s",
            motors->percent > 100 ? "passed" : "kept", motors->joint, ceil(motors->percent),
            motors->at);
}

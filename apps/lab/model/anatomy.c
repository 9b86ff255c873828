#include "model/anatomy.h"

#include <glib.h>
#include <math.h>

typedef enum Side {
    RIGHT = -1,
    EITHER,
    LEFT,
} Side;

static const struct {
    const char *name;
    amble_role role;
    Side side;
} LANDMARKS[LANDMARK_COUNT] = {
    [TORSO] = {"torso", AMBLE_ROLE_SPINE, EITHER},
    [LEFT_SHOULDER] = {"left shoulder", AMBLE_ROLE_SHOULDER, LEFT},
    [RIGHT_SHOULDER] = {"right shoulder", AMBLE_ROLE_SHOULDER, RIGHT},
    [LEFT_ELBOW] = {"left elbow", AMBLE_ROLE_ELBOW, LEFT},
    [RIGHT_ELBOW] = {"right elbow", AMBLE_ROLE_ELBOW, RIGHT},
    [LEFT_HIP] = {"left hip", AMBLE_ROLE_HIP, LEFT},
    [RIGHT_HIP] = {"right hip", AMBLE_ROLE_HIP, RIGHT},
    [LEFT_KNEE] = {"left knee", AMBLE_ROLE_KNEE, LEFT},
    [RIGHT_KNEE] = {"right knee", AMBLE_ROLE_KNEE, RIGHT},
    [HEAD] = {"head", AMBLE_ROLE_HEAD, EITHER},
    [LAUNCHER] = {"launcher", AMBLE_ROLE_MOUNT, EITHER},
    [LEFT_ANKLE] = {"left ankle", AMBLE_ROLE_ANKLE, LEFT},
    [RIGHT_ANKLE] = {"right ankle", AMBLE_ROLE_ANKLE, RIGHT},
    [LEFT_TOE] = {"left toe", AMBLE_ROLE_TOE, LEFT},
    [RIGHT_TOE] = {"right toe", AMBLE_ROLE_TOE, RIGHT},
};

/* Two axes count as the same one within 45 degrees. */
static const float LEAST_ALIGNMENT = 0.7f;

const char *landmark_name(Landmark landmark) {
    return LANDMARKS[landmark].name;
}

static int find_role(const amble_rig *rig, amble_role role, Side side) {
    for (int i = 0; i < amble_rig_joint_count(rig); i++) {
        const amble_joint *joint = amble_rig_joint(rig, i);
        float leftward = joint->rest.m[0][3];
        if (joint->role == role && (side == EITHER || leftward * (float)side > 0))
            return i;
    }
    return -1;
}

int anatomy_find(const amble_rig *rig, Landmark landmark) {
    int joint = find_role(rig, LANDMARKS[landmark].role, LANDMARKS[landmark].side);
    /* A body in one piece has its root for a torso. */
    return joint < 0 && landmark == TORSO ? 0 : joint;
}

bool anatomy_is_free(const amble_joint *joint, Axis angle) {
    return joint->kind != AMBLE_JOINT_FIXED && joint->follows < 0 &&
           (joint->kind == AMBLE_JOINT_BALL || angle == AXIS_X) &&
           vec3_get(joint->low, angle) < vec3_get(joint->high, angle);
}

int anatomy_angle_about(const amble_joint *joint, Axis body_axis, float *sign) {
    const float *row = joint->rest.m[body_axis];
    for (Axis angle = AXIS_X; joint->kind != AMBLE_JOINT_SLIDE && angle < AXIS_COUNT; angle++) {
        amble_vec3 hinge = joint->axis;
        float alignment = joint->kind == AMBLE_JOINT_HINGE
                              ? row[0] * hinge.x + row[1] * hinge.y + row[2] * hinge.z
                              : row[angle];
        if (anatomy_is_free(joint, angle) && fabsf(alignment) >= LEAST_ALIGNMENT) {
            *sign = copysignf(1, alignment);
            return (int)angle;
        }
    }
    return -1;
}

amble_vec3 anatomy_within_limits(const amble_joint *joint, amble_vec3 angles) {
    return (amble_vec3){CLAMP(angles.x, joint->low.x, joint->high.x),
                        CLAMP(angles.y, joint->low.y, joint->high.y),
                        CLAMP(angles.z, joint->low.z, joint->high.z)};
}

bool anatomy_is_muzzle(const amble_marker *marker) {
    return g_str_has_prefix(marker->name, "muzzle");
}

bool anatomy_is_armed(const amble_rig *rig) {
    for (int i = 0; i < amble_rig_marker_count(rig); i++)
        if (anatomy_is_muzzle(amble_rig_marker(rig, i)))
            return true;
    return false;
}

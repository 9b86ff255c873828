#include "model/sine_walk.h"

#include "model/anatomy.h"

#include <math.h>

typedef enum Movement {
    SWINGS,
    FOLDS, /* a knee or an elbow, which bends one way only */
    STIFF,
} Movement;

/* Left opposes right, and each arm the leg on its side. A knee folds while its thigh swings
 * forward, which is a quarter of a cycle ahead of it. */
static const struct {
    Landmark landmark;
    Movement movement;
    double lead; /* in cycles */
} LIMBS[SINE_WALK_JOINTS] = {
    {LEFT_HIP, SWINGS, 0},       {RIGHT_HIP, SWINGS, 0.5}, {LEFT_KNEE, FOLDS, 0.25},
    {RIGHT_KNEE, FOLDS, 0.75},   {LEFT_ANKLE, STIFF, 0},   {RIGHT_ANKLE, STIFF, 0},
    {LEFT_TOE, STIFF, 0},        {RIGHT_TOE, STIFF, 0},    {LEFT_SHOULDER, SWINGS, 0.5},
    {RIGHT_SHOULDER, SWINGS, 0}, {LEFT_ELBOW, FOLDS, 0.5}, {RIGHT_ELBOW, FOLDS, 0},
};

/* Turns a limb's forward swing, or its fold, into the joint's own angles. */
static amble_vec3 joint_angles(const amble_joint *joint, float degrees, Movement movement) {
    amble_vec3 angles = {0};
    float sign;
    int angle = anatomy_angle_about(joint, AXIS_X, &sign);
    if (angle < 0 || movement == STIFF)
        return angles;
    /* A hanging limb swings forward by a negative turn about +X, and folds where it has room. */
    float low = vec3_get(joint->low, angle), high = vec3_get(joint->high, angle);
    float room = high >= -low ? 1 : -1;
    *vec3_component(&angles, angle) =
        movement == FOLDS ? copysignf(fmaxf(degrees, 0), room) : -sign * degrees;
    return angles;
}

bool sine_walk_cue(const SineWalk *walk, const amble_rig *rig, int limb, double time,
                   amble_cue *cue) {
    const amble_joint *joint = amble_rig_joint(rig, anatomy_find(rig, LIMBS[limb].landmark));
    if (!joint)
        return false;
    float wave = (float)sin(walk->rate * time + 2 * M_PI * LIMBS[limb].lead);
    *cue = (amble_cue){
        .time = time,
        .kind = AMBLE_CUE_POSE,
        .joint = (char *)joint->name,
        .angles = joint_angles(joint, walk->swing * wave + walk->offset, LIMBS[limb].movement),
    };
    return true;
}

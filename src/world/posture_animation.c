/* The layer of a posture that mixes the walk with the caller's own pose. */
#include "base/rotation.h"
#include "rig/rig.h"
#include "world/posture_frames.h"
#include "world/posture_state.h"

/* Turns the short way round, at an even rate. */
static Frame frame_between(Frame from, Frame to, float share) {
    if (share <= 0 || share >= 1)
        return share <= 0 ? from : to;
    amble_quaternion turn = quaternion_from(basis_seen_from(from.basis, to.basis));
    Vec axis = {turn.x, turn.y, turn.z};
    float radians = (turn.w < 0 ? -2.0f : 2.0f) * angle_of(length(axis), absolute(turn.w));
    return (Frame){combined(from.basis, basis_about(normalized(axis), turn_of(share * radians))),
                   point_between(from.origin, to.origin, share)};
}

/* A foot goes straight from the walk's place to the pose's. Left to the blended angles, it would
 * swing through the ground, even where both have it in one place. */
static void fade_feet(Posture *posture, Frame body, float share) {
    const amble_rig *rig = posture->rig;
    for (int leg = 0; leg < rig->leg_count; leg++) {
        int joint = rig->legs[leg].foot;
        Frame foot = posture->joints[joint].animation;
        while ((joint = rig->joints[joint].parent) >= 0)
            foot = chained(posture->joints[joint].animation, foot);
        posture->feet[leg] = frame_between(posture->feet[leg], chained(body, foot), share);
    }
}

void amb_posture_animate(Posture *posture, double time, const Setting *setting) {
    float faded = 1 - clamp(amb_ease_at(&posture->fade, time).gait, 0, 1);
    for (int i = 0; i < posture->rig->joint_count; i++) {
        int above = posture->rig->joints[i].parent;
        PostureJoint *own = &posture->joints[i];
        own->altered = faded > 0 || own->weight > 0;
        if (!own->altered)
            continue;
        Frame pose = own->animation;
        if (above < 0)
            pose = frame_seen_from(setting->placement, chained(setting->body, pose));
        own->local = frame_between(own->local, pose, faded);
        if (faded > 0)
            own->frame =
                chained(above < 0 ? setting->placement : posture->joints[above].frame, own->local);
        own->local = frame_between(own->local, pose, own->weight);
    }
    if (faded > 0)
        fade_feet(posture, setting->body, faded);
}

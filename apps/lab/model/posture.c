#include "model/posture.h"

#include "model/anatomy.h"
#include "model/cues.h"

void posture_clear(Posture *posture) {
    posture->aiming = false;
    for (int i = 0; i < AMBLE_MAX_JOINTS; i++)
        posture->joints[i] = (JointPosture){.edit = NO_EDIT};
}

/* As in the core: -1 means every joint, and a leg goes back to the gait as a whole. */
static void note_release(Posture *posture, const amble_rig *rig, int joint) {
    int leg = joint < 0 ? -1 : amble_rig_joint(rig, joint)->leg;
    for (int i = 0; i < amble_rig_joint_count(rig); i++)
        if (joint < 0 || i == joint || (leg >= 0 && amble_rig_joint(rig, i)->leg == leg))
            posture->joints[i].posed = false;
    if (joint < 0)
        posture->aiming = false;
}

static void note_aim(Posture *posture, const amble_rig *rig, int joint, amble_point target) {
    for (int i = 0; i < amble_rig_joint_count(rig); i++)
        if (i == joint || (joint < 0 && amble_rig_joint(rig, i)->leg < 0))
            posture->joints[i].posed = false;
    posture->aiming = true;
    posture->target = target;
}

void posture_note(Posture *posture, const amble_rig *rig, const amble_cue *cue) {
    int joint = cue->joint ? amble_rig_find_joint(rig, cue->joint) : -1;
    if (cue->kind == AMBLE_CUE_RELEASE) {
        note_release(posture, rig, joint);
    } else if (cue->kind == AMBLE_CUE_AIM) {
        note_aim(posture, rig, joint, cue->target);
    } else if (cue->kind == AMBLE_CUE_POSE && joint >= 0) {
        posture->joints[joint].posed = true;
        posture->joints[joint].angles =
            anatomy_within_limits(amble_rig_joint(rig, joint), cue->angles);
    } else if (cue->kind == AMBLE_CUE_EDIT && joint >= 0) {
        posture->joints[joint].edit = cue->edit;
    } else if (cue->kind == AMBLE_CUE_GAIT) {
        posture->gait = cue->gait;
    }
}

bool posture_holds(const Posture *posture, const amble_rig *rig, const char *joint) {
    return posture->joints[amble_rig_find_joint(rig, joint)].posed;
}

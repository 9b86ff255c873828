/* What the cues so far have asked of a walker: the values that the controls show. */
#ifndef LAB_POSTURE_H
#define LAB_POSTURE_H

#include <amble/scene.h>

typedef struct JointPosture {
    bool posed;
    amble_vec3 angles;
    amble_edit edit;
} JointPosture;

typedef struct Posture {
    JointPosture joints[AMBLE_MAX_JOINTS];
    bool aiming;
    amble_point target;
    amble_gait gait; /* as chosen; the walker's state has the one in use */
} Posture;

void posture_clear(Posture *posture);
void posture_note(Posture *posture, const amble_rig *rig, const amble_cue *cue);
/* Whether one of the rig's joints is posed. */
bool posture_holds(const Posture *posture, const amble_rig *rig, const char *joint);

#endif

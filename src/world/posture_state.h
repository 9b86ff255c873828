/* What a posture holds: shared by the calls that set it and the pass that applies it. */
#ifndef AMBLE_WORLD_POSTURE_STATE_H
#define AMBLE_WORLD_POSTURE_STATE_H

#include "world/aim.h"
#include "world/posture.h"

/* A joint's angles are gait x the gait's + aim x the aim's + held + slack. */
typedef struct {
    float gait, aim;
    Vec held;
    Vec slack; /* what is left to turn since the target changed */
} Blend;

/* A blend as a formula of time, so that it does not matter how often it is looked at. */
typedef struct {
    double start;
    float seconds;
    Blend from, to;
    Blend rate;          /* a second: what it took over from the ease that it interrupted */
    float coast_seconds; /* in which that dies away */
} Ease;

typedef struct {
    Ease ease;
    bool has_sight;
    Sight sight;
    amble_point target;
    bool catching_up;     /* its aim has just changed, and its slack must make up the difference */
    bool setting_off;     /* its ease has just begun */
    amble_vec3 first_aim; /* the aim's angles at that moment */
    bool edited;
    Frame edit;
    Frame animation; /* the caller's pose: to its parent, or for the root to body space */
    float weight;    /* of that pose, while the walk is faded fully in */
    bool carries_leg;

    /* The rest is as the last pass left it. */
    bool driven;       /* it is posed or aimed */
    bool altered;      /* the caller's pose has a share in it, or the legs have pulled it */
    bool moved;        /* it is driven or altered, or hangs from a joint that is */
    bool changed;      /* it is moved or edited, or hangs from a joint that is */
    amble_vec3 angles; /* if driven */
    Blend blend;
    Vec excess; /* if driven: how far past its limits the angles are that it would otherwise have */
    Frame local;            /* to its parent, in the rig's metres */
    Frame frame;            /* to the world, with no edits */
    amble_matrix from_gait; /* if changed: the matrix that it had */
} PostureJoint;

struct Posture {
    const amble_world *world;
    amble_walker walker;
    const amble_rig *rig;
    double busy_until; /* from then on it changes nothing */
    Ease fade;         /* its `gait` is the walk's share, and the caller's pose has the rest */
    Frame feet[AMBLE_MAX_LEGS]; /* where the last pass had to keep them */
    PostureJoint joints[];
};

static inline size_t posture_bytes(const amble_rig *rig) {
    return sizeof(Posture) + (size_t)amble_rig_joint_count(rig) * sizeof(PostureJoint);
}

/* The walker as one pass sees it. */
typedef struct {
    Frame placement; /* what the root turns on: level, at the root itself, facing the heading */
    Frame body;      /* body space, with the middle of the feet at the walker's position */
    amble_point origin;
} Setting;

/* Mixes the caller's pose into each joint's `local`, and a fade into `frame` and `feet` as well. */
void amb_posture_animate(Posture *posture, double time, const Setting *setting);
/* With the joints that carry legs turned, sets the `local` of each leg's to keep its foot. */
void amb_posture_plant(Posture *posture, double time, Frame placement);

Blend amb_ease_at(const Ease *ease, double time);
/* Sets off from where it is, at the rate that it has. */
void amb_ease_toward(Ease *ease, Blend goal, double time, float seconds);
/* The time from which the joint is the gait's again; infinite if it is held. */
double amb_ease_release_time(const Ease *ease);

/* Takes the last pass back off the matrices that it changed. */
void amb_posture_undo(const Posture *posture, double time, amble_matrix *matrices);

/* A joint's angles as the matrices show them, where the posture has not changed them. */
amble_vec3 amb_angles_in_matrices(const amble_world *world, amble_walker walker, int index);
/* The same for any joint of a posture that is busy. */
amble_vec3 amb_angles_in_posture(const Posture *posture, int index);

#endif

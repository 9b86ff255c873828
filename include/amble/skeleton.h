/* Your own skeleton: hand over its bones as arrays, and get them back walking, in your order and
 * your axes. The legs are found from geometry.
 *
 * Threads: The rig never changes, so threads may share it. amble_walker_get_bones only reads its
 * world. */
#ifndef AMBLE_SKELETON_H
#define AMBLE_SKELETON_H

#include <amble/walker.h>
#include <math.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The most bones in a skeleton. It is final. */
#define AMBLE_MAX_BONES 65535

/* ---- What you hand over ---------------------------------------------------------------------- */

/* The bones that move one vertex. A weight of 0 leaves its bone out. */
typedef struct amble_influence {
    uint16_t bones[4]; /* their indices */
    float weights[4];  /* each one's share */
} amble_influence;

/* How a robot's link moves on its parent. Positions are degrees for a hinge and metres for a slide,
 * measured from the bone's given transform, which may lie outside the limits. Later releases may
 * add fields at its end, as they may to the two hints. */
typedef struct amble_mechanics {
    amble_joint_kind kind; /* a hinge, a slide, or fixed */
    amble_vec3 axis;       /* in the bone's frame */
    float low, high;       /* infinite for a joint that turns freely */
    float top_speed;       /* each second; 0 for no limit */
    int follows;           /* the bone that it mimics, or -1 */
    float ratio, offset;   /* its position is then ratio x that bone's + offset */
    float mass;            /* kilograms */
    amble_vec3 center;     /* of that mass, in the bone's frame */
} amble_mechanics;

/* One leg, told and not found. Each bone but the hip may be -1, to have it found. */
typedef struct amble_leg_hint {
    int hip, ankle, toe; /* their bones */
    int foot;            /* a control bone outside the chain that carries the foot */
    amble_vec3 knee;     /* the way that its knee points, in body space; zero to find it */
    amble_vec3 stance;   /* moves its sole from where it would stand, in leg lengths */
} amble_leg_hint;

/* What one bone does, told and not found. */
typedef struct amble_bone_hint {
    int bone;                  /* its index */
    bool has_role, has_limits; /* which of the rest to take */
    amble_role role;           /* in place of the one that would be found */
    amble_vec3 low, high;      /* as its joint's; a robot's can only be narrowed */
} amble_bone_hint;

/* Skeleton space is what the roots' transforms are given in. Nothing here is kept. */
typedef struct amble_skeleton_def {
    size_t size;
    const char *name;                  /* of the rig, for messages */
    int bone_count;                    /* how many `parents`, `transforms` and `names` hold */
    const int *parents;                /* in any order; -1 for a root, and there may be several */
    const amble_transform *transforms; /* each bone to its parent, at rest */
    const char *const *names;          /* or NULL; any may be NULL or repeated */
    float unit;                        /* metres in one unit of skeleton space */

    /* Of the surface at rest, which shows the soles; with 0, plain links are made. */
    int vertex_count;
    const amble_vec3 *vertices;        /* in skeleton space */
    const amble_influence *influences; /* one for each vertex */

    const amble_mechanics *mechanics; /* one for each bone of a robot, or NULL */

    amble_vec3 up, forward;            /* in skeleton space; zero finds them, or is a URDF's */
    int leg_count, bone_hint_count;    /* how many the next two hold */
    const amble_leg_hint *legs;        /* told, and so not looked for; or NULL */
    const amble_bone_hint *bone_hints; /* likewise */
    bool keep_pose;                    /* stand as given, without relaxing the arms or the stance */
    bool is_true_size;                 /* its unit is certain, so no size gets a warning */
    float crouch;             /* share of their length that the legs stand folded by; NaN to find */
    const amble_style *style; /* the rig's own, or NULL */

    amble_allocator allocator;                            /* of the rig */
    size_t mechanics_size, leg_hint_size, bone_hint_size; /* let those three structs grow */
} amble_skeleton_def;

/* A skeleton in metres with no bones yet, and everything left to be found. */
static inline amble_skeleton_def amble_skeleton_defaults(void) {
    amble_skeleton_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.unit = 1;
    def.crouch = NAN;
    def.mechanics_size = sizeof(amble_mechanics);
    def.leg_hint_size = sizeof(amble_leg_hint);
    def.bone_hint_size = sizeof(amble_bone_hint);
    return def;
}

/* Makes a rig that drives the skeleton. Fails, saying what to do, for one whose legs cannot be
 * found or cannot walk. Free it with amble_rig_destroy. */
AMBLE_API amble_rig *amble_rig_from_skeleton(const amble_skeleton_def *def, amble_error *error);

/* ---- What was found -------------------------------------------------------------------------- */

/* A rig's joints are rigid frames in a tree of their own, and each bone rides on one of them. The
 * rig owns it, and later releases may add fields at its end. */
typedef struct amble_bone {
    const char *name;     /* as given, or "" */
    int parent;           /* as given */
    amble_transform rest; /* as given */
    int joint; /* or -1 for one that stays at rest on its parent, and so moves no vertex */
    amble_matrix matrix; /* bone to that joint; may scale, mirror or shear */
} amble_bone;

/* How the skeleton lies. The rig owns it, and later releases may add fields at its end. */
typedef struct amble_skeleton {
    amble_vec3 up, forward; /* in skeleton space */
    amble_matrix to_body;   /* skeleton space to body space */
    bool is_mechanism;      /* it came with mechanics */
} amble_skeleton;

/* A sentence on what was found, and why. The rig owns it, and later releases may add fields at its
 * end. */
typedef struct amble_finding {
    const char *text;   /* for a person to read */
    int leg;            /* that it is about, or -1 */
    bool is_warning;    /* a guess that may be wrong, or something that the user should mend */
    bool is_about_size; /* the warning that giving a walker a height answers */
} amble_finding;

/* The axes that were given or found. */
AMBLE_API const amble_skeleton *amble_rig_skeleton(const amble_rig *rig);
/* How many bones it was given. A rig from a builder has one for each joint. */
AMBLE_API int amble_rig_bone_count(const amble_rig *rig);
/* One of its bones, in the order given. */
AMBLE_API const amble_bone *amble_rig_bone(const amble_rig *rig, int index);
/* What was found, from index 0 until NULL. */
AMBLE_API const amble_finding *amble_rig_finding(const amble_rig *rig, int index);
/* The hint that would give a leg as it was found; NULL for a rig from a builder. */
AMBLE_API const amble_leg_hint *amble_rig_leg_hint(const amble_rig *rig, int leg);

/* ---- What you get back ----------------------------------------------------------------------- */

/* A walker's pose as its skeleton's own transforms, `count` of them, each from a bone to its
 * parent. `placement` takes skeleton space to the world less its origin: it is the root motion, and
 * follows the walker's position and heading. Given NULL for it, the roots carry that motion
 * themselves. */
AMBLE_API bool amble_walker_get_bones(const amble_world *world, amble_walker walker,
                                      amble_transform *placement, amble_transform *transforms,
                                      int count, amble_error *error);

#ifdef __cplusplus
}
#endif
#endif

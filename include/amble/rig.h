/* A rig is a tree of joints, each carrying parts. Take a built-in one, build one with builder.h, or
 * hand over your own skeleton with skeleton.h. Body space has the rig as it was built, in metres,
 * standing on Y = 0 and facing +Z.
 *
 * Threads: A rig never changes, so any number of threads and worlds may share it. */
#ifndef AMBLE_RIG_H
#define AMBLE_RIG_H

#include <amble/shapes.h>
#include <amble/style.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The most joints in a rig. It is final. */
#define AMBLE_MAX_JOINTS 1024
/* The most legs on a rig. It is final. */
#define AMBLE_MAX_LEGS 8
/* The most joints from a hip down to its ankle. It is final. */
#define AMBLE_MAX_LEG_JOINTS 8

/* A body's joints, parts, markers and legs. */
typedef struct amble_rig amble_rig;

/* What the gait does with a joint. Names mean nothing to it. */
typedef enum amble_role {
    AMBLE_ROLE_NONE, /* rides on its parent */
    AMBLE_ROLE_PELVIS,
    AMBLE_ROLE_SPINE,
    AMBLE_ROLE_NECK,
    AMBLE_ROLE_HEAD,
    AMBLE_ROLE_SHOULDER,
    AMBLE_ROLE_ELBOW,
    AMBLE_ROLE_WRIST,
    AMBLE_ROLE_HIP, /* starts a leg */
    AMBLE_ROLE_KNEE,
    AMBLE_ROLE_ANKLE,
    AMBLE_ROLE_TOE,
    AMBLE_ROLE_MOUNT, /* a turret or a launcher: still until it is posed or aimed */
    AMBLE_ROLE_TAIL,
} amble_role;

/* "none", "pelvis" and so on; NULL past the last. */
AMBLE_API const char *amble_role_name(amble_role role);

/* A joint's angles are measured from the pose that it was built in. A ball joint turns about its
 * own Y, then X, then Z. A hinge turns about its axis by the X angle alone, and a slide moves along
 * its axis by that many of the rig's metres. */
typedef enum amble_joint_kind {
    AMBLE_JOINT_BALL,
    AMBLE_JOINT_HINGE,
    AMBLE_JOINT_SLIDE,
    AMBLE_JOINT_FIXED,
} amble_joint_kind;

/* What a part is made of. */
typedef struct amble_material {
    amble_color color; /* of its surface */
    float metallic;    /* 0 to 1 */
    float roughness;   /* 0 to 1 */
    float glow;        /* 0 to 1: how much of its colour it gives off unlit */
} amble_material;

/* One joint. The rig owns it, and later releases may add fields at its end. */
typedef struct amble_joint {
    const char *name;        /* unique in the rig */
    int parent;              /* lower than this joint's index; -1 for joint 0, the root */
    int leg;                 /* the leg that it is in or hangs from, or -1 */
    amble_role role;         /* what the gait does with it */
    amble_joint_kind kind;   /* how it moves */
    amble_vec3 axis;         /* a hinge's or a slide's, in the joint's frame */
    amble_vec3 low, high;    /* limits of its angles, in degrees, or a slide's metres */
    amble_matrix attachment; /* joint to parent at rest; rigid, since scale goes into the parts */
    amble_matrix rest;       /* joint to body space; rigid */
    int bone;                /* of skeleton.h that it stands for, or -1 for one that amble added */
    float position;          /* a robot's position at rest, which its X angle adds to */
    float top_speed;         /* of a robot's X angle, each second; 0 for no limit */
    int follows;             /* the joint that a robot's mimics, or -1 */
    float ratio;             /* of its angle to that joint's */
    float mass;              /* kilograms; 0 unless it is a robot's */
    amble_vec3 center;       /* of that mass, in the joint's frame */
} amble_joint;

/* One shape on a joint. The rig owns it, and later releases may add fields at its end. */
typedef struct amble_part {
    int joint;               /* that it rides on */
    amble_shape shape;       /* the mesh to draw */
    amble_matrix matrix;     /* shape to joint, size included; may mirror or shear */
    amble_material material; /* to draw it with */
} amble_part;

/* A named frame on a joint, such as a muzzle. It points along its +Z. The rig owns it, and later
 * releases may add fields at its end. */
typedef struct amble_marker {
    const char *name;    /* unique among the rig's markers */
    int joint;           /* that it rides on */
    amble_matrix matrix; /* marker to joint; rigid */
} amble_marker;

/* One leg. The rig owns it, and later releases may add fields at its end. */
typedef struct amble_leg {
    int joint_count;                  /* how many of `joints` it has */
    int joints[AMBLE_MAX_LEG_JOINTS]; /* from the hip down to the ankle */
    int foot;                         /* the joint that carries the foot */
    int toe;                          /* the toe's joint, or -1 */
    amble_vec3 sole_low, sole_high;   /* body-space bounds of the face that meets the ground */
    amble_vec3 foot_low, foot_high;   /* body-space bounds of the whole foot, toe included */
} amble_leg;

/* The names of the built-in bodies, from index 0 until NULL. */
AMBLE_API const char *amble_builtin_name(int index);
/* Makes a built-in body, such as "human" or "mech". `allocator` may be NULL. Free it with
 * amble_rig_destroy. */
AMBLE_API amble_rig *amble_rig_builtin(const char *name, const amble_allocator *allocator,
                                       amble_error *error);
/* Frees a rig. Call it only after every world that holds a walker of this rig is destroyed. */
AMBLE_API void amble_rig_destroy(amble_rig *rig);

/* What it was called when it was made. */
AMBLE_API const char *amble_rig_name(const amble_rig *rig);
/* Metres from the ground to its top, at rest. */
AMBLE_API float amble_rig_height(const amble_rig *rig);
/* Fills in `style`, whose `size` must be set, with its own way of walking. A walker's style goes on
 * top of that. */
AMBLE_API bool amble_rig_get_style(const amble_rig *rig, amble_style *style, amble_error *error);
/* Metres along the bones from the hip, then down to the sole; the mean of the legs, or 0 with
 * none. */
AMBLE_API float amble_rig_leg_length(const amble_rig *rig);

/* How many joints it has, and so how many matrices a walker of it has. */
AMBLE_API int amble_rig_joint_count(const amble_rig *rig);
/* One of its joints. Parents come before their children. */
AMBLE_API const amble_joint *amble_rig_joint(const amble_rig *rig, int index);
/* The index of the joint of that name, or -1. */
AMBLE_API int amble_rig_find_joint(const amble_rig *rig, const char *name);
/* How many parts it has. */
AMBLE_API int amble_rig_part_count(const amble_rig *rig);
/* One of its parts. Draw it with its joint's matrix x its own. */
AMBLE_API const amble_part *amble_rig_part(const amble_rig *rig, int index);
/* How many markers it has. */
AMBLE_API int amble_rig_marker_count(const amble_rig *rig);
/* One of its markers. */
AMBLE_API const amble_marker *amble_rig_marker(const amble_rig *rig, int index);
/* How many legs it has. With none it can be posed, but cannot walk. */
AMBLE_API int amble_rig_leg_count(const amble_rig *rig);
/* One of its legs. */
AMBLE_API const amble_leg *amble_rig_leg(const amble_rig *rig, int index);

/* Forward kinematics with no gait: placement x (attachment x rotation) down to each joint. `angles`
 * and `matrices` hold `count` items, one a joint. NULL `placement` or `angles` means none. */
AMBLE_API bool amble_rig_pose(const amble_rig *rig, const amble_matrix *placement,
                              const amble_vec3 *angles, amble_matrix *matrices, int count,
                              amble_error *error);

/* In kilograms; 0 unless it is a robot's. */
AMBLE_API float amble_rig_mass(const amble_rig *rig);
/* Where its weight is centred, given a matrix for each joint, or NULL for body space at rest.
 * Without masses it is the centre of the parts' volume, and without those the middle of the
 * hips. */
AMBLE_API amble_vec3 amble_rig_center_of_mass(const amble_rig *rig, const amble_matrix *matrices);

#ifdef __cplusplus
}
#endif
#endif

/* What is worked out about a character, in the order of the functions below. */
#ifndef AMBLE_RIG_CHARACTER_ANATOMY_H
#define AMBLE_RIG_CHARACTER_ANATOMY_H

#include <float.h>

#include "rig/segments.h"
#include "rig/skeleton/draft.h"

enum {
    LONGEST_PATH = 64,
    MOST_LIMBS = 64,
    MOST_FRAMES = 8,
    BONES_WITH_KNEE = 3, /* the fewest that show one: at the hip, the knee and the end */
};

#define CLEAR_BEND (12 * RADIANS_PER_DEGREE)     /* of a knee, that shows which way it goes */
#define STRAIGHT_ELBOW (20 * RADIANS_PER_DEGREE) /* one that is bent less shows nothing */
#define NEGLIGIBLE 1e-3f                         /* of the body's size */
#define NO_TURN 1e-6f   /* the sine below which two directions give no axis */
#define BARE_SOLE 0.03f /* of a leg, under the lowest bone of a foot with no mesh */

typedef struct FoundLeg FoundLeg;

typedef struct {
    bool is_solid;  /* it or a bone below it carries surface; IK controls and end markers do not */
    bool is_holder; /* it only holds its parent's mesh, so its own origin means nothing */
    bool is_bare;   /* it has no surface, of its own or on a holder */
    bool is_assembled; /* it is in a body whose limbs bend at empty nodes that carry meshes */
    Vec center;        /* of its own surface, or else its origin */

    /* For the up that is being tried. */
    float low, top; /* of its subtree: the lowest surface, and the highest solid bone */
    bool is_trunk;

    amble_role role;
    bool is_in_leg, is_body; /* a control is not of the body */
    const FoundLeg *foot;    /* that it lies loose at, or NULL */
} Trait;

typedef struct {
    int count;
    int bones[LONGEST_PATH]; /* each the parent of the next */
} Path;

/* The rotations of skeleton space and of the nodes above the body, outermost first. */
typedef struct {
    int count;
    Basis axes[MOST_FRAMES];
    int bones[MOST_FRAMES]; /* -1 for skeleton space */
} OuterFrames;

/* A branch that runs down from the trunk, and may be a leg. Skeleton space. */
typedef struct {
    int hip, tip;
    int control;             /* a bone outside it that carries its foot, or -1 */
    float length, low, drop; /* drop is from its hip down to its lowest point */
    float rise;              /* likewise from its highest bone, which may be a spider's knee */
    float gap;               /* between the ground and the lower of it and its twin */
} Branch;

/* The legs that one direction of up would give. */
typedef struct {
    Vec up;
    int count;
    Branch legs[MOST_LIMBS];
    float score; /* 0 if it could not stand */
} Footing;

struct FoundLeg {
    Branch branch;
    amble_leg_hint hint; /* as told, or with all but the hip left open */
    int count;           /* of segments */
    int bones[MOST_SEGMENTS];
    int ankle, toe; /* or -1; with no ankle and no control, the foot is part of the last segment */
    int twists;     /* bones between the hip and the ankle that are not joints */

    /* Body space, from when forward is known. */
    Vec ankle_at;
    float length;
    float sole_pad; /* under its lowest bone, where there is no mesh */
    Vec knee;       /* the way that it points */
    const char *knee_reason;
    int twin; /* the leg that mirrors it, or itself */
};

typedef struct {
    const Skeleton *skeleton;
    Draft *draft;
    Trait *traits;
    bool has_mesh;
    Vec *origins; /* by rank; they stand in for a mesh that is missing */
    Vec middle;
    float size; /* across the whole body, in skeleton space */

    Vec up;
    int leg_count;
    FoundLeg legs[AMBLE_MAX_LEGS];
    int pelvis; /* the nearest bone that carries every leg, or -1 */

    /* Body space. */
    Vec hips; /* their middle */
    float leg_length, floor;
    int lowered_arms;
} Anatomy;

/* traits.c */
bool amb_anatomy_open(Anatomy *anatomy, Draft *draft);
void amb_anatomy_close(Anatomy *anatomy);
/* From an ancestor down to a bone. Only the lower end of a longer one is kept. */
Path amb_path_between(const Anatomy *anatomy, int top, int bottom);
OuterFrames amb_outer_frames(const Anatomy *anatomy);
/* A rigid thing on a skinned body, such as a hat or a sword. */
bool amb_is_prop(const Anatomy *anatomy, int bone);
/* Of a bone's own surface, in body space: its volume in legs cubed, the way that it runs, and its
 * far end. */
float amb_own_bulk(const Anatomy *anatomy, int bone);
Vec amb_along_surface(const Anatomy *anatomy, int bone);
float amb_own_reach(const Anatomy *anatomy, int bone);

/* hips.c: the length of a path from one of its bones to the end of its surface, and whether that
 * bone only leads out to the hip, as a collarbone does. */
float amb_length_from(const Anatomy *anatomy, const Path *path, int first);
bool amb_leads_to_hip(const Anatomy *anatomy, const Path *path, int index);
/* branches.c: gives every branch that could be a leg, or those that were told. */
void amb_find_branches(Anatomy *anatomy, Footing *footing);
/* balance.c: how well legs would carry the body, or 0 if they could not. */
float amb_score_footing(const Anatomy *anatomy, const Footing *footing);
float amb_lowest_foot(const Footing *footing);
/* How widely the feet touch one level floor, in legs. */
float amb_floor_contact(const Anatomy *anatomy, const Footing *footing);
/* footing.c: chooses up and the legs. */
bool amb_find_footing(Anatomy *anatomy);
/* ankle.c */
bool amb_has_ankle(const Anatomy *anatomy, const Branch *branch);
void amb_find_ankle(const Anatomy *anatomy, FoundLeg *leg);
/* Just above the middle of where a leg with no ankle meets the ground. */
Vec amb_over_contact(const Anatomy *anatomy, const Branch *branch);
/* chain.c: a leg's ankle, toe and segments. */
bool amb_trace_leg(const Anatomy *anatomy, FoundLeg *leg);
/* symmetry.c: across the body in skeleton space, to its left or its right. */
Vec amb_find_sideways(const Anatomy *anatomy);
/* In body space: gives each leg its twin, and puts those that were not told in order. */
void amb_arrange_legs(Anatomy *anatomy);
/* facing.c: chooses forward, which sets body space. */
void amb_find_facing(Anatomy *anatomy);
/* knees.c: 1 or -1 for a pole target before or behind a knee in body space, or else 0. */
float amb_pole_side(const Anatomy *anatomy, Vec knee, float leg_length);
void amb_find_knees(Anatomy *anatomy);
/* roles.c: the spine, head, arms and tail. */
void amb_find_roles(Anatomy *anatomy);
/* shoulders.c: gives the arms on a spine their roles, and counts its bones up to theirs. */
int amb_find_arms(Anatomy *anatomy, const Path *path);
/* soles.c: the height of a foot's lowest point, and laying it flat. */
float amb_sole_height(const Anatomy *anatomy, const FoundLeg *leg);
void amb_level_sole(Anatomy *anatomy, const FoundLeg *leg);
/* stance.c and arms.c: from the given pose to one that can walk. */
void amb_relax_legs(Anatomy *anatomy);
void amb_relax_arms(Anatomy *anatomy);
/* From a shoulder or an elbow to the next joint of its arm. */
Vec amb_along_arm(const Anatomy *anatomy, int bone);
/* The first bone of a subtree with a role, or -1. */
int amb_role_under(const Anatomy *anatomy, int top, amble_role role);
/* clearance.c */
void amb_clear_ground(Anatomy *anatomy);
/* joints.c */
void amb_add_joints(Anatomy *anatomy);
/* plain_foot.c: parts for the joints of a foot that has no surface. `toe` may be -1. */
void amb_add_plain_foot(Anatomy *anatomy, const FoundLeg *leg, int ankle, int toe);
/* report.c */
void amb_report_facing(const Anatomy *anatomy, const char *reason, bool is_doubtful);
void amb_report_anatomy(const Anatomy *anatomy);

/* ---- Small readers ---- */

typedef struct {
    const Vec *begin, *end;
} Points;

static inline const Bone *bone_of(const Anatomy *anatomy, int bone) {
    return &anatomy->skeleton->bones[bone];
}

#define FOR_EACH_CHILD(child, anatomy, parent)                                                     \
    for (int(child) = bone_of(anatomy, parent)->first_child; (child) >= 0;                         \
         (child) = bone_of(anatomy, child)->next_sibling)

/* The bone that carries a branch's foot, as far as is known before it is traced. */
static inline int end_of(const Branch *branch) {
    return branch->control >= 0 ? branch->control : branch->tip;
}

static inline int bones_in(const Anatomy *anatomy, const Branch *branch) {
    return bone_of(anatomy, branch->tip)->depth - bone_of(anatomy, branch->hip)->depth + 1;
}

static inline Points own_points(const Anatomy *anatomy, int index) {
    const Bone *bone = bone_of(anatomy, index);
    if (!anatomy->has_mesh)
        return (Points){anatomy->origins + bone->rank, anatomy->origins + bone->rank + 1};
    const Vec *points = anatomy->skeleton->points;
    return (Points){points + bone->first_point, points + bone->end_point};
}

static inline Points subtree_points(const Anatomy *anatomy, int index) {
    const Bone *bone = bone_of(anatomy, index);
    if (!anatomy->has_mesh)
        return (Points){anatomy->origins + bone->rank, anatomy->origins + bone->end_rank};
    const Vec *points = anatomy->skeleton->points;
    return (Points){points + bone->first_point, points + bone->subtree_end_point};
}

/* As given, in skeleton space. */
static inline Vec origin_of(const Anatomy *anatomy, int bone) {
    return bone_of(anatomy, bone)->rest.origin;
}

/* From the bone before one on a path, to it. */
static inline float link_length(const Anatomy *anatomy, const Path *path, int index) {
    return distance_between(origin_of(anatomy, path->bones[index]),
                            origin_of(anatomy, path->bones[index - 1]));
}

/* Along the up that is being tried. */
static inline float height_of(const Anatomy *anatomy, int bone) {
    return dot(origin_of(anatomy, bone), anatomy->up);
}

/* As it stands now, in body space. */
static inline Vec place_of(const Anatomy *anatomy, int bone) {
    return anatomy->draft->stance[bone].origin;
}

static inline bool is_under(const Anatomy *anatomy, int bone, int ancestor) {
    return descends_from(anatomy->skeleton, bone, ancestor);
}

/* One whose origin is a place where the body bends. */
static inline bool is_pivot(const Anatomy *anatomy, int bone) {
    return anatomy->traits[bone].is_solid && !anatomy->traits[bone].is_holder;
}

/* Whether a bone is of the upper body, and is no control. Needs `is_body`. */
static inline bool is_upper(const Anatomy *anatomy, int bone) {
    return anatomy->traits[bone].is_body && !anatomy->traits[bone].is_in_leg &&
           !is_under(anatomy, anatomy->pelvis, bone);
}

static inline float height_over_sole(const Anatomy *anatomy, const Branch *branch, Vec point) {
    return dot(point, anatomy->up) - branch->low;
}

/* Along the up that is being tried, or FLT_MAX if it has no surface. */
static inline float lowest_own_point(const Anatomy *anatomy, int bone) {
    Points points = own_points(anatomy, bone);
    float lowest = FLT_MAX;
    for (const Vec *point = points.begin; point < points.end; point++)
        lowest = lesser(lowest, dot(*point, anatomy->up));
    return lowest;
}

static inline float farthest_from(Points points, Vec from) {
    float farthest = 0;
    for (const Vec *point = points.begin; point < points.end; point++)
        farthest = greater(farthest, distance_between(*point, from));
    return farthest;
}

/* The least rotation that takes one direction to another. */
static inline Basis swing_between(Vec from, Vec to) {
    Vec axis = cross(normalized(from), normalized(to));
    if (!(length(axis) > NO_TURN))
        return identity_basis();
    return basis_about(normalized(axis), turn_of(angle_between(from, to)));
}

/* The bone that carries a foot's surface, or -1 if the foot is part of the last segment. */
static inline int foot_bone(const FoundLeg *leg) {
    return leg->branch.control >= 0 ? leg->branch.control : leg->ankle;
}

/* Whether a leg's foot turns on an ankle of its own. */
static inline bool has_free_foot(const FoundLeg *leg) {
    return foot_bone(leg) >= 0;
}

/* Each runs to the next joint, as the leg stands now. */
static inline void segments_of(const Anatomy *anatomy, const FoundLeg *leg, Vec *segments) {
    for (int i = 0; i < leg->count; i++) {
        Vec end = i + 1 < leg->count ? place_of(anatomy, leg->bones[i + 1]) : leg->ankle_at;
        segments[i] = subtract(end, place_of(anatomy, leg->bones[i]));
    }
}

static inline TwoBones two_bones_of(const Anatomy *anatomy, const FoundLeg *leg) {
    Vec segments[MOST_SEGMENTS];
    segments_of(anatomy, leg, segments);
    return amb_two_bones(segments, leg->count);
}

/* Its foot stands well out from under its hip, as an insect's does. */
static inline bool is_splayed(const Anatomy *anatomy, const FoundLeg *leg) {
    Vec line = subtract(leg->ankle_at, place_of(anatomy, leg->bones[0]));
    return anatomy->leg_count > 2 &&
           (absolute(line.x) > SPLAYED * leg->length || absolute(line.z) > -line.y);
}

#endif

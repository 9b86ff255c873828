/* Gives the rig its joints, all with body space's axes, and says which one each bone rides on. */
#include "rig/character/anatomy.h"

/* Degrees. */
#define MOST_KNEE_BEND 158.0f /* about where a calf meets its thigh */
#define LOOSE_KNEE 60.0f      /* either way, for a joint inside one of the two bones */
#define LEAST_TRAVEL 15.0f    /* each way, so that a knee that is modelled straight is not locked */
#define STUMP_SWING 8.0f      /* a tail of one bone is as likely an abdomen */
#define FULL_TURN 360.0f

/* Leg lengths. */
#define PELVIS_SLACK 0.25f    /* from the hips, within which the pelvis's bone is its pivot */
#define LINK_THICKNESS 0.085f /* of the limbs that a body with no mesh is given */

#define HEEL_UP_SLOPE 1.5f /* of a sole as it leaves the ground */
#define CLEAR_AXIS 0.1f    /* the sine between two directions that are enough to give an axis */

enum {
    MOST_PLAIN_JOINTS = 512 /* past this, bones with no role ride on their parents */
};

typedef struct {
    amble_vec3 low, high;
} Limits;

/* Degrees, for the left side: about a person's range, and more in the legs, to suit any animal. */
static const Limits LIMITS[] = {
    [AMBLE_ROLE_NONE] = {{-180, -180, -180}, {180, 180, 180}},
    [AMBLE_ROLE_PELVIS] = {{-90, -180, -90}, {90, 180, 90}},
    [AMBLE_ROLE_SPINE] = {{-20, -35, -20}, {30, 35, 20}},
    [AMBLE_ROLE_NECK] = {{-35, -40, -20}, {35, 40, 20}},
    [AMBLE_ROLE_HEAD] = {{-40, -55, -20}, {35, 55, 20}},
    [AMBLE_ROLE_SHOULDER] = {{-170, -80, -20}, {60, 80, 150}},
    [AMBLE_ROLE_ELBOW] = {{-140, 0, 0}, {0, 0, 0}},
    [AMBLE_ROLE_WRIST] = {{-40, -90, -70}, {40, 90, 70}},
    [AMBLE_ROLE_HIP] = {{-130, -80, -80}, {100, 80, 80}},
    [AMBLE_ROLE_KNEE] = {{-LOOSE_KNEE, 0, 0}, {LOOSE_KNEE, 0, 0}},
    [AMBLE_ROLE_ANKLE] = {{-120, -60, -60}, {120, 60, 60}},
    [AMBLE_ROLE_TOE] = {{-75, 0, 0}, {30, 0, 0}},
    [AMBLE_ROLE_MOUNT] = {{-60, -180, 0}, {60, 180, 0}},
    [AMBLE_ROLE_TAIL] = {{-60, -60, -45}, {60, 60, 45}},
};

static amble_joint joint_at(const Anatomy *anatomy, int parent, int bone, Vec at, amble_role role) {
    amble_joint joint = amb_plain_joint(parent, bone, (Frame){identity_basis(), at});
    joint.role = role;
    joint.low = LIMITS[role].low;
    joint.high = LIMITS[role].high;
    if (role == AMBLE_ROLE_ELBOW || role == AMBLE_ROLE_KNEE || role == AMBLE_ROLE_TOE)
        joint.kind = AMBLE_JOINT_HINGE;
    if (role == AMBLE_ROLE_SHOULDER && at.x < anatomy->hips.x) {
        joint.low.z = -LIMITS[role].high.z;
        joint.high.z = -LIMITS[role].low.z;
    }
    return joint;
}

static amble_vec3 within_a_turn(amble_vec3 angles, bool is_hinge) {
    float x = clamp(angles.x, -FULL_TURN, FULL_TURN);
    float y = clamp(angles.y, -FULL_TURN, FULL_TURN);
    float z = clamp(angles.z, -FULL_TURN, FULL_TURN);
    return is_hinge ? (amble_vec3){x, 0, 0} : (amble_vec3){x, y, z};
}

static int add_joint(Anatomy *anatomy, amble_joint joint) {
    const amble_bone_hint *hint =
        joint.bone < 0 ? NULL : amb_bone_hint(anatomy->skeleton, joint.bone);
    if (hint && hint->has_limits) {
        joint.low = within_a_turn(hint->low, joint.kind == AMBLE_JOINT_HINGE);
        joint.high = within_a_turn(hint->high, joint.kind == AMBLE_JOINT_HINGE);
    }
    return amb_draft_joint(anatomy->draft, joint);
}

/* The joint of the nearest bone above that has one, or else the pelvis. */
static int joint_above(const Anatomy *anatomy, int bone) {
    for (bone = bone_of(anatomy, bone)->parent; bone >= 0; bone = bone_of(anatomy, bone)->parent)
        if (anatomy->draft->carriers[bone] >= 0)
            return anatomy->draft->carriers[bone];
    return 0;
}

/* ---- The trunk ---- */

/* The middle of the hips that hang from the pelvis itself, and not from further up the spine. */
static Vec hips_on_pelvis(const Anatomy *anatomy) {
    Vec hips = {0};
    float count = 0;
    for (const FoundLeg *leg = anatomy->legs; leg < anatomy->legs + anatomy->leg_count; leg++) {
        int above = bone_of(anatomy, leg->bones[0])->parent;
        while (above != anatomy->pelvis && anatomy->traits[above].role != AMBLE_ROLE_SPINE)
            above = bone_of(anatomy, above)->parent;
        if (above == anatomy->pelvis) {
            hips = add(hips, place_of(anatomy, leg->bones[0]));
            count++;
        }
    }
    return count > 0 ? scaled(hips, 1 / count) : anatomy->hips;
}

/* The gait rocks the body about its pelvis, so that must be near the hips that it carries. */
static void add_pelvis(Anatomy *anatomy) {
    Vec hips = hips_on_pelvis(anatomy);
    int bone = anatomy->pelvis;
    bool is_near = bone >= 0 && distance_between(place_of(anatomy, bone), hips) <
                                    PELVIS_SLACK * anatomy->leg_length;
    amble_joint joint =
        joint_at(anatomy, -1, bone, is_near ? place_of(anatomy, bone) : hips, AMBLE_ROLE_PELVIS);
    joint.name = bone < 0 ? "pelvis" : NULL;
    add_joint(anatomy, joint);
}

/* An elbow bends the way that it is bent, or else forward. */
static void shape_elbow(const Anatomy *anatomy, amble_joint *joint) {
    Vec at = place_of(anatomy, joint->bone), fore = amb_along_arm(anatomy, joint->bone);
    int shoulder = joint->bone;
    while (shoulder >= 0 && anatomy->traits[shoulder].role != AMBLE_ROLE_SHOULDER)
        shoulder = bone_of(anatomy, shoulder)->parent;
    if (shoulder < 0)
        return;
    Vec upper = subtract(at, place_of(anatomy, shoulder));
    float bend = angle_between(upper, fore);
    Vec axis = cross(bend > STRAIGHT_ELBOW ? normalized(fore) : (Vec){0, 0, 1}, normalized(upper));
    if (length(axis) > CLEAR_AXIS)
        joint->axis = vec3_from(normalized(axis));
    joint->high.x = bend / RADIANS_PER_DEGREE;
    joint->low.x = at_most(joint->low.x + joint->high.x, 0);
}

static bool is_stump(const Anatomy *anatomy, int bone) {
    const Bone *own = bone_of(anatomy, bone);
    FOR_EACH_CHILD (child, anatomy, bone)
        if (anatomy->traits[child].role == AMBLE_ROLE_TAIL)
            return false;
    return own->parent < 0 || anatomy->traits[own->parent].role != AMBLE_ROLE_TAIL;
}

static void add_upper_joint(Anatomy *anatomy, int bone) {
    amble_role role = anatomy->traits[bone].role;
    amble_joint joint =
        joint_at(anatomy, joint_above(anatomy, bone), bone, place_of(anatomy, bone), role);
    if (role == AMBLE_ROLE_ELBOW)
        shape_elbow(anatomy, &joint);
    if (role == AMBLE_ROLE_TAIL && is_stump(anatomy, bone)) {
        joint.low.y = -STUMP_SWING;
        joint.high.y = STUMP_SWING;
    }
    add_joint(anatomy, joint);
}

/* ---- Legs ---- */

static int is_in_shin(const TwoBones *bones, int segment) {
    return (int)(bones->in_shin >> segment & 1);
}

/* The shin may turn on the thigh until the leg is straight, or this joint is, or it is folded. */
static void limit_knee(amble_joint *joint, const TwoBones *bones, const Vec *segments, int index) {
    Vec axis = normalized(cross(bones->thigh, bones->shin));
    float flip = axis.x < 0 ? -1 : 1;
    /* 1 from the thigh into the shin, -1 back out of it, and 0 inside either. */
    float sense = (float)(is_in_shin(bones, index) - is_in_shin(bones, index - 1));
    joint->axis = vec3_from(scaled(axis, flip));
    if (sense == 0)
        return;
    Vec above = segments[index - 1], below = segments[index];
    float whole = angle_between(bones->thigh, bones->shin) / RADIANS_PER_DEGREE;
    float own =
        sense * angle_of(dot(cross(above, below), axis), dot(above, below)) / RADIANS_PER_DEGREE;
    float open = -lesser(whole, at_least(own, LEAST_TRAVEL));
    float fold = at_least(MOST_KNEE_BEND - greater(whole, own), LEAST_TRAVEL);
    joint->low.x = lesser(flip * sense * open, flip * sense * fold);
    joint->high.x = greater(flip * sense * open, flip * sense * fold);
}

/* Toe controls and the like, which lie loose at a foot, go along with it. */
static void carry_loose_bones(Anatomy *anatomy, const FoundLeg *leg, int ankle) {
    if (leg->branch.control >= 0)
        anatomy->draft->carriers[leg->branch.control] = ankle;
    for (int bone = 0; bone < anatomy->skeleton->count; bone++)
        if (anatomy->traits[bone].foot == leg)
            anatomy->draft->carriers[bone] = ankle;
}

static bool has_surface(const Anatomy *anatomy, int bone) {
    return bone >= 0 && anatomy->has_mesh &&
           subtree_points(anatomy, bone).begin < subtree_points(anatomy, bone).end;
}

/* A rigid foot may reach past its toe's bone, and would dig in as the heel rose. The joint then
 * lies where the foot itself rolls. */
static Vec ball_of(const Anatomy *anatomy, const FoundLeg *leg) {
    Vec ball = place_of(anatomy, leg->toe);
    int foot = bone_of(anatomy, leg->toe)->parent;
    if (!anatomy->has_mesh || bone_of(anatomy, foot)->shares_vertices)
        return ball;
    Points points = own_points(anatomy, foot);
    Frame motion = amb_draft_motion(anatomy->draft, foot);
    for (const Vec *point = points.begin; point < points.end; point++) {
        Vec at = placed(motion, *point);
        ball.z = greater(ball.z, at.z - (at.y - anatomy->floor) / HEEL_UP_SLOPE);
    }
    return ball;
}

static void add_foot(Anatomy *anatomy, const FoundLeg *leg, int shin) {
    int control = leg->branch.control;
    amble_joint joint = joint_at(anatomy, shin, leg->ankle >= 0 ? leg->ankle : control,
                                 leg->ankle_at, AMBLE_ROLE_ANKLE);
    if (!has_free_foot(leg)) {
        joint.name = "sole";
        joint.kind = AMBLE_JOINT_FIXED;
        joint.low = joint.high = (amble_vec3){0};
    }
    int ankle = add_joint(anatomy, joint), toe = -1;
    if (ankle < 0)
        return;
    carry_loose_bones(anatomy, leg, ankle);
    if (leg->toe >= 0)
        toe = add_joint(anatomy,
                        joint_at(anatomy, ankle, leg->toe, ball_of(anatomy, leg), AMBLE_ROLE_TOE));
    if (!anatomy->has_mesh ||
        (!has_surface(anatomy, leg->bones[leg->count - 1]) && !has_surface(anatomy, control)))
        amb_add_plain_foot(anatomy, leg, ankle, toe);
}

static void add_leg(Anatomy *anatomy, const FoundLeg *leg) {
    Vec segments[MOST_SEGMENTS];
    segments_of(anatomy, leg, segments);
    TwoBones bones = amb_two_bones(segments, leg->count);
    int parent = joint_above(anatomy, leg->bones[0]);
    for (int i = 0; i < leg->count; i++) {
        amble_joint joint =
            joint_at(anatomy, parent, leg->bones[i], place_of(anatomy, leg->bones[i]),
                     i == 0 ? AMBLE_ROLE_HIP : AMBLE_ROLE_KNEE);
        if (i > 0)
            limit_knee(&joint, &bones, segments, i);
        parent = add_joint(anatomy, joint);
    }
    add_foot(anatomy, leg, parent);
}

void amb_add_joints(Anatomy *anatomy) {
    const Skeleton *skeleton = anatomy->skeleton;
    Draft *draft = anatomy->draft;
    add_pelvis(anatomy);
    for (int rank = 0; rank < skeleton->count; rank++) {
        int bone = skeleton->order[rank];
        bool has_role = anatomy->traits[bone].role != AMBLE_ROLE_NONE;
        if (is_upper(anatomy, bone) && (has_role || draft->rig->joint_count < MOST_PLAIN_JOINTS))
            add_upper_joint(anatomy, bone);
    }
    for (int i = 0; i < anatomy->leg_count; i++)
        add_leg(anatomy, &anatomy->legs[i]);
    if (!anatomy->has_mesh)
        amb_draft_links(draft, LINK_THICKNESS * anatomy->leg_length);
}

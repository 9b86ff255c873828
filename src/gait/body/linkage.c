/* Compiles a robot's leg: its axles and motors, and the simple limb that the plan takes it for. */
#include "gait/pose/linkage.h"
#include "base/error.h"
#include "gait/body/compile.h"

#define SPRING_TRAVEL 0.4f /* of the freest knee's: one that has less is a spring, and is held */
#define MOST_TRAVEL 180    /* degrees that the freest knee counts for, since some spin freely */
#define PARALLEL 0.95f     /* the cosine between two axes that count as one way */
#define OWN_FREEDOM 0.25f  /* of a hold's lever, left once the place and other holds are served */
#define PROBE_STEP 0.01f   /* metres that a foot is moved at a time, to find its reach */
#define PROBE_MISS 0.001f  /* metres from its target at which it has got there */
#define FURTHEST_PROBE 3   /* metres, for a slide that has no limit */
#define FREE_TWIST 0.7f    /* radians each way, that a person's turns use */
#define CANTED 0.8f        /* the least cosine between a thigh's axis and its knee's */

enum {
    CENTERING_ROUNDS = 8 /* from axis to axis, in search of a hip's centre */
};

typedef struct {
    const amble_rig *rig;
    const amble_leg *leg;
    Linkage *linkage;
    LinkagePose stance; /* from the pelvis */
    int knee;           /* the first axle that folds it */
} Leg;

static const amble_joint *joint_at(const Leg *leg, int axle) {
    return amble_rig_joint(leg->rig, leg->leg->joints[axle]);
}

/* The joint at the head of those that mimic each other, and this one's gait position for one of
 * that joint's own units. */
static int leader_of(const amble_rig *rig, int index, float *ratio) {
    const amble_joint *joint = amble_rig_joint(rig, index);
    *ratio = gait_measure(rig, joint);
    for (; joint->follows >= 0; joint = amble_rig_joint(rig, index)) {
        *ratio *= joint->ratio;
        index = joint->follows;
    }
    return index;
}

bool amb_is_mimicked_or_mimics(const amble_rig *rig, int joint) {
    for (int other = 0; other < amble_rig_joint_count(rig); other++)
        if (amble_rig_joint(rig, other)->follows == joint)
            return true;
    return amble_rig_joint(rig, joint)->follows >= 0;
}

/* Of one joint's gait position to another's, or 0 if they move apart. */
static float gearing(const amble_rig *rig, int joint, int to) {
    float own = 0, other = 0;
    bool together = leader_of(rig, joint, &own) == leader_of(rig, to, &other);
    return together && other != 0 ? own / other : 0;
}

static void narrow(Motor *motor, float ratio, float low, float high) {
    motor->low = greater(motor->low, lesser(low / ratio, high / ratio));
    motor->high = lesser(motor->high, greater(low / ratio, high / ratio));
}

/* It stops where the first of the joints that it moves would. */
static Motor motor_of(const amble_rig *rig, int driven) {
    Motor motor = {-PI, PI};
    for (int i = 0; i < amble_rig_joint_count(rig); i++) {
        const amble_joint *joint = amble_rig_joint(rig, i);
        float ratio = gearing(rig, i, driven), measure = gait_measure(rig, joint);
        if (ratio != 0)
            narrow(&motor, ratio, at_most(joint->low.x * measure + LIMIT_MARGIN, 0),
                   at_least(joint->high.x * measure - LIMIT_MARGIN, 0));
    }
    return motor;
}

static bool is_spring(const Leg *leg, int axle) {
    const amble_joint *own = joint_at(leg, axle);
    for (int i = 0; own->role == AMBLE_ROLE_KNEE && i < leg->leg->joint_count; i++) {
        const amble_joint *other = joint_at(leg, i);
        if (other->role == AMBLE_ROLE_KNEE && other->kind == own->kind &&
            own->high.x - own->low.x <
                SPRING_TRAVEL * at_most(other->high.x - other->low.x, MOST_TRAVEL))
            return !amb_is_mimicked_or_mimics(leg->rig, leg->leg->joints[axle]);
    }
    return false;
}

static void assign_motor(const Leg *leg, int index) {
    Linkage *linkage = leg->linkage;
    Axle *axle = &linkage->axles[index];
    int joint = leg->leg->joints[index];
    if (gearing(leg->rig, joint, joint) == 0 || joint_at(leg, index)->kind == AMBLE_JOINT_FIXED ||
        is_spring(leg, index))
        return;
    for (int above = 0; above < index; above++) {
        float ratio = gearing(leg->rig, joint, leg->leg->joints[above]);
        if (ratio != 0) {
            axle->motor = linkage->axles[above].motor;
            axle->ratio = ratio * linkage->axles[above].ratio;
            return;
        }
    }
    axle->motor = linkage->motor_count;
    linkage->motors[linkage->motor_count++] = motor_of(leg->rig, joint);
}

static void list_axles(Leg *leg) {
    *leg->linkage = (Linkage){.axle_count = leg->leg->joint_count};
    for (int i = 0; i < leg->leg->joint_count; i++) {
        const amble_joint *joint = joint_at(leg, i);
        Vec before = rest_place(leg->rig, i == 0 ? 0 : leg->leg->joints[i - 1]);
        leg->linkage->axles[i] =
            (Axle){.offset = vec3_from(subtract(rest_place(leg->rig, leg->leg->joints[i]), before)),
                   .axis = vec3_from(body_axis(joint)),
                   .slides = joint->kind == AMBLE_JOINT_SLIDE,
                   .motor = -1,
                   .ratio = 1};
        assign_motor(leg, i);
    }
    pose_linkage(leg->linkage, &(Frame){.basis = identity_basis()}, &(Positions){0}, &leg->stance);
}

/* The next axle up or down the leg that moves, or else the one at that end. */
static int moving_neighbour(const Leg *leg, int axle, int step) {
    int last = leg->linkage->axle_count - 1;
    do
        axle += step;
    while (axle > 0 && axle < last && leg->linkage->axles[axle].motor < 0);
    return axle;
}

/* Radians about a knee's axis, from the bone above it to the one below. */
static float bend_at(const Leg *leg, int knee) {
    const Vec *pivots = leg->stance.pivots, axis = leg->stance.axes[knee];
    Vec upper = subtract(pivots[knee], pivots[moving_neighbour(leg, knee, -1)]);
    Vec lower = subtract(pivots[moving_neighbour(leg, knee, 1)], pivots[knee]);
    return angle_of(dot(cross(upper, lower), axis),
                    dot(upper, lower) - dot(upper, axis) * dot(lower, axis));
}

/* Whatever its own limits, a knee keeps to the side that it stands on. */
static void keep_knees_bent(const Leg *leg) {
    for (int i = 1; i < leg->linkage->axle_count - 1; i++) {
        const Axle *axle = &leg->linkage->axles[i];
        if (joint_at(leg, i)->role != AMBLE_ROLE_KNEE || axle->slides || axle->motor < 0)
            continue;
        float bend = bend_at(leg, i), side = bend < 0 ? -1 : 1;
        narrow(&leg->linkage->motors[axle->motor], side * axle->ratio,
               at_most(ROBOT_LEAST_BEND * RADIANS_PER_DEGREE - side * bend, 0),
               at_least(ROBOT_MOST_BEND * RADIANS_PER_DEGREE - side * bend, 0));
    }
}

/* Gram and Schmidt's method: what is left of a row once the rows before it are taken out. */
static float own_part(Miss *miss, int motors, int row, const bool *kept) {
    float size = 0;
    for (int before = 0; before < row; before++) {
        float shared = 0, whole = TINY;
        for (int i = 0; i < motors && kept[before]; i++) {
            shared += miss->slopes[i][row] * miss->slopes[i][before];
            whole += square(miss->slopes[i][before]);
        }
        for (int i = 0; i < motors; i++)
            miss->slopes[i][row] -= miss->slopes[i][before] * shared / whole;
    }
    for (int i = 0; i < motors; i++)
        size += square(miss->slopes[i][row]);
    return square_root(size);
}

static void choose_holds(const Leg *leg) {
    Linkage *linkage = leg->linkage;
    for (int hold = 0; hold < HOLD_COUNT; hold++)
        linkage->holds[hold] = true;
    Miss miss;
    measure_miss(linkage, &leg->stance, leg->stance.foot.origin, &leg->stance.foot.basis, &miss);
    bool kept[MISS_ROWS] = {false};
    for (int row = 0; row < MISS_ROWS; row++)
        kept[row] = own_part(&miss, linkage->motor_count, row, kept) > OWN_FREEDOM * HOLD_LEVER;
    for (int hold = 0; hold < HOLD_COUNT; hold++)
        linkage->holds[hold] = kept[PLACE_ROWS + hold];
}

static bool find_knee(Leg *leg) {
    int last = leg->linkage->axle_count - 1;
    for (leg->knee = 1; leg->knee < last; leg->knee++)
        if (joint_at(leg, leg->knee)->role == AMBLE_ROLE_KNEE)
            break;
    return leg->knee < last;
}

static Vec nearest_on_axle(const Leg *leg, int axle, Vec point) {
    Vec pivot = leg->stance.pivots[axle], axis = leg->stance.axes[axle];
    return add_scaled(pivot, axis, dot(subtract(point, pivot), axis));
}

/* The point that the hip's hinges move least, so that they keep the ankle about the same distance
 * from it. Going from one's axis to the next's closes in on it. */
static Vec center_of_hip(const Leg *leg) {
    Vec center = leg->stance.foot.origin;
    int thigh = leg->knee - 1;
    for (int i = 0; i < leg->knee; i++)
        if (absolute(dot(leg->stance.axes[i], leg->stance.axes[leg->knee])) > CANTED)
            thigh = i;
    for (int round = 0; round < CENTERING_ROUNDS; round++) {
        for (int i = 0; i < leg->knee; i++)
            center = i == thigh || leg->linkage->axles[i].slides ? center
                                                                 : nearest_on_axle(leg, i, center);
        center = nearest_on_axle(leg, thigh, center);
    }
    return center;
}

bool amb_linkage_reaches(const Linkage *linkage, amble_vec3 ankle) {
    Frame pelvis = {.basis = identity_basis()};
    FootTarget foot = {.sole = pelvis.basis, .ankle = {pelvis.basis, vec_from(ankle)}};
    Positions positions;
    LinkagePose pose;
    solve_linkage(linkage, &(Limb){.round_foot = true}, &pelvis, &foot, &positions);
    pose_linkage(linkage, &pelvis, &positions, &pose);
    return length(subtract(pose.foot.origin, foot.ankle.origin)) < PROBE_MISS;
}

/* Moves the foot along the leg's line by this step, until some joint's limit stops it. */
static float probe_reach(const Leg *leg, const Limb *limb, float step) {
    Vec hip = vec_from(limb->hip), line = normalized(subtract(leg->stance.foot.origin, hip));
    float reach = limb->stand_reach;
    while (absolute(step) > PROBE_MISS && reach > PROBE_STEP && reach < FURTHEST_PROBE) {
        if (amb_linkage_reaches(leg->linkage, vec3_from(add_scaled(hip, line, reach + 2 * step))))
            reach += step;
        else
            step /= 2;
    }
    return reach;
}

static void compile_outline(const Leg *leg, Limb *limb) {
    Vec hip = center_of_hip(leg), ankle = leg->stance.foot.origin;
    Vec thigh = subtract(leg->stance.pivots[leg->knee], hip);
    Vec shin = subtract(ankle, leg->stance.pivots[leg->knee]);
    bool slides = leg->linkage->axles[leg->knee].slides;
    Vec axis = slides ? (Vec){1, 0, 0} : leg->stance.axes[leg->knee];
    axis = scaled(axis, axis.x < 0 ? -1 : 1);
    Vec out = subtract(ankle, leg->stance.pivots[0]);
    bool swings_level = absolute(leg->stance.axes[0].y) > PARALLEL &&
                        amble_rig_leg_count(leg->rig) > 2 &&
                        length((Vec){out.x, 0, out.z}) > SPLAYED;
    Vec home = rest_place(leg->rig, leg->leg->foot);
    *limb = (Limb){.hip = vec3_from(hip),
                   .home = {home.x, 0, home.z},
                   .thigh = slides ? length(add(thigh, shin)) : length(thigh),
                   .shin = slides ? 0 : length(shin),
                   .axis = vec3_from(axis),
                   .bend = dot(cross(thigh, shin), axis) < 0 ? -1 : 1,
                   .splay = swings_level ? 1 : 0,
                   .stride_share = 1,
                   .stand_reach = length(subtract(ankle, hip))};
}

/* A flat foot can be turned from the trunk only as far as the leg's upright hinge goes. */
static float stiffness_of(const Linkage *linkage) {
    for (int i = 0; i < linkage->axle_count && linkage->holds[HOLD_YAW]; i++) {
        const Axle *axle = &linkage->axles[i];
        if (axle->motor < 0 || axle->slides || absolute(axle->axis.y) < CANTED)
            continue;
        Motor motor = linkage->motors[axle->motor];
        return clamp(1 - lesser(-motor.low, motor.high) / FREE_TWIST, 0, MOST_STIFFNESS);
    }
    return 0;
}

static void drive_links(const Leg *leg, int limb, Link *links) {
    for (int joint = 1; joint < amble_rig_joint_count(leg->rig); joint++) {
        for (int i = 0; i < leg->linkage->axle_count; i++) {
            const Axle *axle = &leg->linkage->axles[i];
            float ratio = gearing(leg->rig, joint, leg->leg->joints[i]);
            if (axle->motor < 0 || ratio == 0)
                continue;
            const amble_joint *own = amble_rig_joint(leg->rig, joint);
            links[joint].kind = LINK_AXLE;
            links[joint].limb = limb;
            links[joint].axle = (Axle){.axis = vec3_from(body_axis(own)),
                                       .slides = own->kind == AMBLE_JOINT_SLIDE,
                                       .motor = axle->motor,
                                       .ratio = ratio * axle->ratio};
        }
    }
}

static bool is_geared_to_another_leg(const Leg *leg, int index) {
    for (int other = 0; other < index; other++) {
        const amble_leg *earlier = amble_rig_leg(leg->rig, other);
        for (int i = 0; i < earlier->joint_count; i++)
            for (int j = 0; j < leg->leg->joint_count; j++)
                if (gearing(leg->rig, earlier->joints[i], leg->leg->joints[j]) != 0)
                    return true;
    }
    return false;
}

bool amb_compile_linkage(const amble_rig *rig, int index, Body *body, Link *links,
                         amble_error *error) {
    Leg leg = {.rig = rig, .leg = amble_rig_leg(rig, index), .linkage = &body->linkages[index]};
    Limb *limb = &body->limbs[index];
    list_axles(&leg);
    if (!find_knee(&leg))
        return amb_refuse_leg(rig, leg.leg, "needs a knee or a slide, to lift its foot", error);
    if (is_geared_to_another_leg(&leg, index))
        return amb_refuse_leg(rig, leg.leg, "mimics another leg, so it cannot step alone", error);
    keep_knees_bent(&leg);
    compile_outline(&leg, limb);
    amb_compile_foot(rig, leg.leg, limb);
    limb->max_reach = probe_reach(&leg, limb, PROBE_STEP);
    limb->min_reach = probe_reach(&leg, limb, -PROBE_STEP);
    if (!(limb->min_reach < limb->stand_reach && limb->stand_reach < limb->max_reach))
        return amb_refuse_leg(rig, leg.leg, "has limits that leave it no room to step", error);
    if (!limb->round_foot)
        choose_holds(&leg);
    limb->stiffness = stiffness_of(leg.linkage);
    if (links)
        drive_links(&leg, index, links);
    return true;
}

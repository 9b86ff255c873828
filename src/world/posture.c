/* The pass that lays a posture over the gait's matrices: first the caller's animation, then poses
 * and aims, then edits. The feet stay where they were through all but a fade and an edit. */
#include "rig/angles.h"
#include "rig/rig.h"
#include "world/posture_frames.h"
#include "world/posture_state.h"

#define FARTHEST_TARGET 1e9 /* metres; beyond it, only the direction matters */
#define FAINTEST_AIM 0.01f

static Vec relative_to(amble_point point, amble_point origin) {
    double x = point.x - origin.x, y = point.y - origin.y, z = point.z - origin.z;
    double distance = __builtin_sqrt(x * x + y * y + z * z);
    double shrink = distance > FARTHEST_TARGET ? FARTHEST_TARGET / distance : 1;
    return (Vec){(float)(x * shrink), (float)(y * shrink), (float)(z * shrink)};
}

/* In body space: the point of the floor that a walker's position stands for. */
static Vec middle_of_feet(const amble_rig *rig) {
    Vec sum = {0, 0, 0};
    for (int leg = 0; leg < rig->leg_count; leg++)
        sum = add(sum, frame_from(&rig->joints[rig->legs[leg].foot].rest).origin);
    return scaled((Vec){sum.x, 0, sum.z}, 1 / (float)rig->leg_count);
}

static Setting setting_of(const amble_world *world, amble_walker walker, amble_point origin,
                          const amble_matrix *root) {
    amble_walker_state state = {.size = sizeof state};
    amble_walker_get_state(world, walker, &state, NULL);
    Basis size = {{state.scale, 0, 0}, {0, state.scale, 0}, {0, 0, state.scale}};
    Basis facing = turned_y(size, amb_turn_of_degrees(state.heading));
    Vec body = subtract(relative_to(state.position, origin),
                        rotated(facing, middle_of_feet(amble_walker_rig(world, walker))));
    return (Setting){{facing, frame_from(root).origin}, {facing, body}, origin};
}

static amble_vec3 angles_of(const amble_joint *joint, Frame local) {
    Frame moved = frame_seen_from(frame_from(&joint->attachment), local);
    if (joint->kind == AMBLE_JOINT_SLIDE)
        return (amble_vec3){dot(moved.origin, vec_from(joint->axis)), 0, 0};
    return amb_joint_angles(joint, moved.basis);
}

amble_vec3 amb_angles_in_matrices(const amble_world *world, amble_walker walker, int index) {
    const amble_joint *joint = &amble_walker_rig(world, walker)->joints[index];
    const amble_matrix *matrices = amble_walker_matrices(world, walker);
    Frame parent = joint->parent < 0
                       ? setting_of(world, walker, amble_world_origin(world), matrices).placement
                       : frame_from(&matrices[joint->parent]);
    return angles_of(joint, frame_seen_from(parent, frame_from(&matrices[index])));
}

amble_vec3 amb_angles_in_posture(const Posture *posture, int index) {
    const PostureJoint *own = &posture->joints[index];
    return own->driven ? own->angles : angles_of(&posture->rig->joints[index], own->local);
}

static void read_gait(Posture *posture, Frame placement, const amble_matrix *matrices) {
    const amble_rig *rig = posture->rig;
    for (int i = 0; i < rig->joint_count; i++) {
        int above = rig->joints[i].parent;
        PostureJoint *own = &posture->joints[i];
        own->frame = frame_from(&matrices[i]);
        own->local =
            frame_seen_from(above < 0 ? placement : posture->joints[above].frame, own->frame);
    }
    for (int leg = 0; leg < rig->leg_count; leg++)
        posture->feet[leg] = posture->joints[rig->legs[leg].foot].frame;
}

/* Gives the joints in the legs, or the others, the gait's and the held part of their angles. An aim
 * further up needs these to know where its muzzle lies. */
static void hold_joints(Posture *posture, double time, bool in_legs) {
    for (int i = 0; i < posture->rig->joint_count; i++) {
        const amble_joint *joint = &posture->rig->joints[i];
        PostureJoint *own = &posture->joints[i];
        if ((joint->leg >= 0) != in_legs)
            continue;
        own->driven = time < amb_ease_release_time(&own->ease);
        if (!own->driven)
            continue;
        Blend *blend = &own->blend;
        *blend = amb_ease_at(&own->ease, time);
        amble_vec3 own_angles = angles_of(joint, own->local);
        blend->held = add_scaled(blend->held, vec_from(own_angles), blend->gait);
        own->excess = subtract(vec_from(own_angles), vec_from(amb_joint_clamp(joint, own_angles)));
        amb_joint_place(joint, vec3_from(blend->held), &own->local);
        /* A bone that was stretched to keep a foot lets go. */
        if (in_legs && joint->kind != AMBLE_JOINT_SLIDE)
            own->local.origin = point_between(frame_from(&joint->attachment).origin,
                                              own->local.origin, blend->gait);
    }
}

/* Letting go is judged once, from the heading. Were each joint to judge for itself, the sway of the
 * walk would be magnified at every link, and the arms would flail. */
static Vec target_of(const PostureJoint *own, const Setting *setting) {
    Vec target = relative_to(own->target, setting->origin);
    Frame body = setting->placement;
    Vec seen = seen_from(body.basis, subtract(target, body.origin));
    return own->sight.lets_go_behind && seen.z < 0 ? placed(body, amb_fold_target(seen)) : target;
}

static amble_vec3 aim_joint(const Posture *posture, int index, Frame parent,
                            const Setting *setting) {
    const amble_joint *joints = posture->rig->joints;
    const PostureJoint *own = &posture->joints[index];
    Ray ray = own->sight.ray;
    for (int below = own->sight.carrier; below != index; below = joints[below].parent) {
        Frame local = posture->joints[below].local;
        ray = (Ray){placed(local, ray.origin), rotated(local.basis, ray.direction)};
    }
    Frame unturned = {frame_from(&joints[index].attachment).basis, own->local.origin};
    Frame rest = chained(parent, unturned);
    Vec target = seen_from(rest.basis, subtract(target_of(own, setting), rest.origin));
    return amb_aim_angles(&joints[index], &own->sight, ray, target);
}

/* To a joint that spins freely, 180 and -180 degrees are one place, but half of each is not. So an
 * ease counts the aim's angles on from where they were when it set off. */
static Vec share_of_aim(PostureJoint *own, const amble_joint *joint, amble_vec3 aim) {
    float share = own->blend.aim;
    if (!own->setting_off || (share != 0 && share != 1))
        aim = amb_unwind_angles(joint, aim, own->first_aim);
    if (own->setting_off)
        own->first_aim = aim;
    return scaled(vec_from(aim), share);
}

/* A new target moves the aim's angles at a stroke. The slack cancels that, and then eases away. */
static Vec take_up_slack(PostureJoint *own, const amble_joint *joint, Vec angles) {
    Vec shown = vec_from(amb_unwind_angles(joint, own->angles, vec3_from(angles)));
    Vec jump = subtract(shown, angles);
    Ease *ease = &own->ease;
    ease->from.slack = add(ease->from.slack, jump);
    /* If the aim was still easing in, the jump would go on growing with it. */
    float growth = ease->rate.aim / at_least(ease->from.aim, FAINTEST_AIM);
    ease->rate.slack = add_scaled(ease->rate.slack, jump, growth);
    return shown;
}

/* What the caller's animation has past a limit is kept, or a joint would jump as it was let go. */
static amble_vec3 within_limits(const amble_joint *joint, const PostureJoint *own, Vec angles) {
    amble_vec3 middle = vec3_from(scaled(add(vec_from(joint->low), vec_from(joint->high)), 0.5f));
    Vec kept = scaled(own->excess, clamp(2 * own->blend.gait - 1, 0, 1));
    amble_vec3 unwound = amb_unwind_angles(joint, vec3_from(subtract(angles, kept)), middle);
    return vec3_from(add(vec_from(amb_joint_clamp(joint, unwound)), kept));
}

static void finish_angles(Posture *posture, int index, Frame parent, const Setting *setting) {
    const amble_joint *joint = &posture->rig->joints[index];
    PostureJoint *own = &posture->joints[index];
    Vec angles = add(own->blend.held, own->blend.slack);
    if (own->has_sight && (own->blend.aim != 0 || own->ease.to.aim != 0))
        angles = add(angles, share_of_aim(own, joint, aim_joint(posture, index, parent, setting)));
    if (own->catching_up)
        angles = take_up_slack(own, joint, angles);
    own->catching_up = own->setting_off = false;
    own->angles = within_limits(joint, own, angles);
    amb_joint_place(joint, own->angles, &own->local);
}

/* Turns the joints that carry legs, or the others. Parents come first, so that each joint aims from
 * where those above it have put it. */
static void turn_joints(Posture *posture, const Setting *setting, bool carriers) {
    for (int i = 0; i < posture->rig->joint_count; i++) {
        int above = posture->rig->joints[i].parent;
        PostureJoint *own = &posture->joints[i];
        if (own->carries_leg != carriers)
            continue;
        own->moved = own->driven || own->altered || (above >= 0 && posture->joints[above].moved);
        if (!own->moved)
            continue;
        Frame parent = above < 0 ? setting->placement : posture->joints[above].frame;
        if (own->driven)
            finish_angles(posture, i, parent, setting);
        own->frame = chained(parent, own->local);
    }
}

/* Edits come last, so that an aim does not undo them: a gun can recoil off its target. */
static void write_matrices(Posture *posture, Frame placement, amble_matrix *matrices) {
    for (int i = 0; i < posture->rig->joint_count; i++) {
        int above = posture->rig->joints[i].parent;
        PostureJoint *own = &posture->joints[i];
        own->changed = own->moved || own->edited || (above >= 0 && posture->joints[above].changed);
        if (!own->changed)
            continue;
        Frame frame = chained(above < 0 ? placement : frame_from(&matrices[above]), own->local);
        own->from_gait = matrices[i];
        matrices[i] = matrix_from(own->edited ? chained(frame, own->edit) : frame);
    }
}

void amb_posture_apply(Posture *posture, double time, amble_point origin, amble_matrix *matrices) {
    if (time >= posture->busy_until)
        return;
    Setting setting = setting_of(posture->world, posture->walker, origin, matrices);
    read_gait(posture, setting.placement, matrices);
    amb_posture_animate(posture, time, &setting);
    hold_joints(posture, time, false);
    turn_joints(posture, &setting, true);
    amb_posture_plant(posture, time, setting.placement);
    hold_joints(posture, time, true);
    turn_joints(posture, &setting, false);
    write_matrices(posture, setting.placement, matrices);
}

void amb_posture_undo(const Posture *posture, double time, amble_matrix *matrices) {
    if (time >= posture->busy_until)
        return;
    for (int i = 0; i < posture->rig->joint_count; i++)
        if (posture->joints[i].changed)
            matrices[i] = posture->joints[i].from_gait;
}

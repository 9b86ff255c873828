/* The public calls that animate, pose, aim, release and edit a walker's joints. */
#include <math.h>

#include "base/error.h"
#include "base/memory.h"
#include "rig/angles.h"
#include "rig/rig.h"
#include "world/posture_state.h"
#include "world/world.h"

#define EVERY_JOINT (-1)
#define SHORTEST_EASE 1e-4f /* seconds; anything quicker is at once */
#define LONGEST_EASE 1e6f
#define GREATEST_TARGET 1e15 /* metres along each axis */
#define GREATEST_EDIT_SHIFT 1e6f
#define GREATEST_EDIT_SCALE 1e3f
#define LEAST_VOLUME 1e-3f /* between the unit axes of a matrix that is not flat */

static const Blend gait_alone = {.gait = 1}, aim_alone = {.aim = 1};

/* ---- Checks ---------------------------------------------------------------------------------- */

static Walker *find_jointed(const amble_world *world, amble_walker id, int joint, int lowest,
                            amble_error *error) {
    Walker *walker = amb_find_walker(world, id, error);
    if (!walker || (joint >= lowest && joint < walker->rig->joint_count))
        return walker;
    amb_fail(error, AMBLE_INVALID, "there is no joint %d: the rig has joints 0 to %d", joint,
             walker->rig->joint_count - 1);
    return NULL;
}

static bool is_within(amble_vec3 v, float most) {
    return fabsf(v.x) <= most && fabsf(v.y) <= most && fabsf(v.z) <= most;
}

static bool check_angles(amble_vec3 angles, amble_error *error) {
    return (isfinite(angles.x) && isfinite(angles.y) && isfinite(angles.z)) ||
           amb_fail(error, AMBLE_INVALID, "the angles are not finite");
}

static bool check_seconds(float seconds, amble_error *error) {
    return check_float_range("an ease", seconds, 0, LONGEST_EASE, "seconds", error);
}

static bool check_target(amble_point target, amble_error *error) {
    return (fabs(target.x) <= GREATEST_TARGET && fabs(target.y) <= GREATEST_TARGET &&
            fabs(target.z) <= GREATEST_TARGET) ||
           amb_fail(error, AMBLE_INVALID, "the target must be within %g metres on each axis",
                    GREATEST_TARGET);
}

static bool check_edit(const amble_edit *edit, amble_error *error) {
    if (!is_within(edit->translation, GREATEST_EDIT_SHIFT))
        return amb_fail(error, AMBLE_INVALID, "an edit's translation must be within %g metres",
                        (double)GREATEST_EDIT_SHIFT);
    if (!is_within(edit->scale, GREATEST_EDIT_SCALE))
        return amb_fail(error, AMBLE_INVALID, "an edit's scale must be from -%g to %g",
                        (double)GREATEST_EDIT_SCALE, (double)GREATEST_EDIT_SCALE);
    return check_angles(edit->rotation, error);
}

static bool is_share(float share) {
    return share >= 0 && share <= 1;
}

static bool is_a_pose(Frame frame) {
    Basis b = frame.basis;
    return is_within(vec3_from(frame.origin), GREATEST_EDIT_SHIFT) &&
           dot(cross(normalized(b.x), normalized(b.y)), normalized(b.z)) > LEAST_VOLUME;
}

static bool check_animation(const amble_rig *rig, const amble_matrix *pose, const float *weights,
                            int count, amble_error *error) {
    if ((pose || weights) && count != rig->joint_count)
        return amb_fail(error, AMBLE_INVALID, "the pose has %d joints, but the rig has %d", count,
                        rig->joint_count);
    for (int i = 0; i < rig->joint_count; i++) {
        if (pose && !is_a_pose(frame_from(&pose[i])))
            return amb_fail(error, AMBLE_INVALID,
                            "the matrix of joint \"%s\" is flat, mirrored, huge or not finite",
                            rig->joints[i].name);
        if (weights && !is_share(weights[i]))
            return amb_fail(error, AMBLE_INVALID,
                            "the weight of joint \"%s\" must be from 0 to 1, not %g",
                            rig->joints[i].name, (double)weights[i]);
    }
    return true;
}

/* ---- Changing a posture ---------------------------------------------------------------------- */

static bool ensure_posture(amble_world *world, Walker *walker, amble_walker id,
                           amble_error *error) {
    if (walker->posture)
        return true;
    Posture *posture = amb_allocate(&world->allocator, 1, posture_bytes(walker->rig), error);
    if (!posture)
        return false;
    *posture = (Posture){.world = world, .walker = id, .rig = walker->rig, .fade.to = gait_alone};
    for (int i = 0; i < walker->rig->joint_count; i++) {
        PostureJoint *own = &posture->joints[i];
        own->ease.to = gait_alone;
        own->animation = frame_from(&walker->rig->joints[i].attachment);
        own->carries_leg = amb_carries_a_leg(walker->rig, i);
    }
    walker->posture = posture;
    crowd_seat(walker->crowd, walker->seat)->has_posture = true;
    return true;
}

static amble_vec3 present_angles(const amble_world *world, const Walker *walker, amble_walker id,
                                 int joint) {
    if (walker->posture && amble_world_time(world) < walker->posture->busy_until)
        return amb_angles_in_posture(walker->posture, joint);
    return amb_angles_in_matrices(world, id, joint);
}

static void start_ease(const Posture *posture, Ease *ease, Blend goal, float seconds) {
    amb_ease_toward(ease, goal, amble_world_time(posture->world),
                    seconds < SHORTEST_EASE ? 0 : seconds);
}

static void ease_joint(Posture *posture, int joint, Blend goal, float seconds) {
    posture->joints[joint].setting_off = true;
    start_ease(posture, &posture->joints[joint].ease, goal, seconds);
}

static bool is_held(const Posture *posture, int joint) {
    return posture->joints[joint].ease.to.gait == 0;
}

static bool share_a_leg(const amble_rig *rig, int a, int b) {
    return rig->joints[a].leg >= 0 && rig->joints[a].leg == rig->joints[b].leg;
}

/* Half a leg cannot walk, so the rest of this joint's leg stays as it is now. */
static void hold_rest_of_leg(const Walker *walker, int joint, float seconds) {
    Posture *posture = walker->posture;
    for (int i = 0; i < walker->rig->joint_count; i++) {
        if (i == joint || !share_a_leg(walker->rig, i, joint) || is_held(posture, i))
            continue;
        amble_vec3 angles = present_angles(posture->world, walker, posture->walker, i);
        ease_joint(posture, i, (Blend){.held = vec_from(angles)}, seconds);
    }
}

static void hold_joint(Posture *posture, int index, amble_vec3 angles, float seconds) {
    amble_vec3 held = amb_joint_clamp(&posture->rig->joints[index], angles);
    ease_joint(posture, index, (Blend){.held = vec_from(held)}, seconds);
}

static void aim_joint_at(Posture *posture, int joint, Company company, amble_point target,
                         float seconds) {
    PostureJoint *own = &posture->joints[joint];
    bool was_aiming = amb_ease_at(&own->ease, amble_world_time(posture->world)).aim != 0;
    own->catching_up = was_aiming && seconds >= SHORTEST_EASE;
    if (!own->has_sight || own->sight.company != company)
        own->sight = amb_find_sight(posture->rig, joint, company);
    own->has_sight = true;
    own->target = target;
    ease_joint(posture, joint, aim_alone, seconds);
}

/* A neck that only aims to help its head is let go with it. */
static bool is_helping(const Posture *posture, int neck, int head) {
    const PostureJoint *own = &posture->joints[neck];
    return amb_is_neck_of(posture->rig, neck, head) && own->ease.to.aim != 0 &&
           own->sight.company == AIMING_WITH_NECK;
}

static Frame without_scale(Frame frame) {
    Vec z = normalized(frame.basis.z), x = normalized(cross(normalized(frame.basis.y), z));
    return (Frame){{x, cross(z, x), z}, frame.origin};
}

static Frame frame_of_edit(const amble_edit *edit) {
    Basis turn = amb_ball_rotation(edit->rotation);
    return (Frame){scaled_axes(turn, vec_from(edit->scale)), vec_from(edit->translation)};
}

/* Every change ends here, so the matrices always show the posture as it is. Posing afresh from the
 * gait would redo every walker that shares this one's block. */
static void show_posture(const amble_world *world, const Walker *walker) {
    Posture *posture = walker->posture;
    amble_matrix *matrices = crowd_matrices(walker->crowd, walker->seat);
    double time = amble_world_time(world);
    amb_posture_undo(posture, time, matrices);
    posture->busy_until = amb_ease_release_time(&posture->fade);
    for (int i = 0; i < walker->rig->joint_count; i++) {
        const PostureJoint *own = &posture->joints[i];
        bool for_good = own->edited || own->weight > 0;
        double until = for_good ? (double)INFINITY : amb_ease_release_time(&own->ease);
        posture->busy_until = until > posture->busy_until ? until : posture->busy_until;
    }
    amb_posture_apply(posture, time, world->origin, matrices);
}

/* ---- The calls ------------------------------------------------------------------------------- */

bool amble_walker_pose(amble_world *world, amble_walker id, int joint, amble_vec3 angles,
                       float seconds, amble_error *error) {
    Walker *walker = find_jointed(world, id, joint, 0, error);
    if (!walker || !check_angles(angles, error) || !check_seconds(seconds, error) ||
        !ensure_posture(world, walker, id, error))
        return false;
    hold_rest_of_leg(walker, joint, seconds);
    hold_joint(walker->posture, joint, angles, seconds);
    show_posture(world, walker);
    return true;
}

bool amble_walker_aim(amble_world *world, amble_walker id, int joint, amble_point target,
                      float seconds, amble_error *error) {
    Walker *walker = find_jointed(world, id, joint, EVERY_JOINT, error);
    if (!walker || !check_target(target, error) || !check_seconds(seconds, error) ||
        !ensure_posture(world, walker, id, error))
        return false;
    const amble_rig *rig = walker->rig;
    Company company = joint == EVERY_JOINT                         ? AIMING_WITH_BODY
                      : rig->joints[joint].role == AMBLE_ROLE_HEAD ? AIMING_WITH_NECK
                                                                   : AIMING_ALONE;
    if (company != AIMING_WITH_BODY)
        hold_rest_of_leg(walker, joint, seconds);
    for (int i = 0; i < rig->joint_count; i++)
        if (company == AIMING_WITH_BODY ? amb_aims_with_body(rig, i)
                                        : i == joint || amb_is_neck_of(rig, i, joint))
            aim_joint_at(walker->posture, i, company, target, seconds);
    show_posture(world, walker);
    return true;
}

bool amble_walker_release(amble_world *world, amble_walker id, int joint, float seconds,
                          amble_error *error) {
    Walker *walker = find_jointed(world, id, joint, EVERY_JOINT, error);
    if (!walker || !check_seconds(seconds, error))
        return false;
    if (!walker->posture)
        return true;
    for (int i = 0; i < walker->rig->joint_count; i++) {
        bool named = joint == EVERY_JOINT || i == joint || share_a_leg(walker->rig, i, joint) ||
                     is_helping(walker->posture, i, joint);
        /* A release that is under way can be hurried, but asking again does not hold it up. */
        double free_at = amble_world_time(world) + (double)seconds;
        if (named && free_at < amb_ease_release_time(&walker->posture->joints[i].ease))
            ease_joint(walker->posture, i, gait_alone, seconds);
    }
    show_posture(world, walker);
    return true;
}

bool amble_walker_get_angles(const amble_world *world, amble_walker id, int joint,
                             amble_vec3 *angles, amble_error *error) {
    const Walker *walker = find_jointed(world, id, joint, 0, error);
    if (!walker)
        return false;
    if (!angles)
        return amb_fail(error, AMBLE_INVALID, "the place for the angles is null");
    *angles = present_angles(world, walker, id, joint);
    return true;
}

bool amble_walker_edit(amble_world *world, amble_walker id, int joint, const amble_edit *edit,
                       amble_error *error) {
    Walker *walker = find_jointed(world, id, joint, 0, error);
    if (!walker)
        return false;
    if (!edit && !walker->posture)
        return true;
    if ((edit && !check_edit(edit, error)) || !ensure_posture(world, walker, id, error))
        return false;
    PostureJoint *own = &walker->posture->joints[joint];
    own->edited = edit != NULL;
    if (edit)
        own->edit = frame_of_edit(edit);
    show_posture(world, walker);
    return true;
}

bool amble_walker_blend(amble_world *world, amble_walker id, const amble_matrix *pose,
                        const float *weights, int count, amble_error *error) {
    Walker *walker = amb_find_walker(world, id, error);
    if (!walker || !check_animation(walker->rig, pose, weights, count, error) ||
        !ensure_posture(world, walker, id, error))
        return false;
    for (int i = 0; i < walker->rig->joint_count; i++) {
        const amble_joint *joint = &walker->rig->joints[i];
        PostureJoint *own = &walker->posture->joints[i];
        own->animation = without_scale(frame_from(pose ? &pose[i] : &joint->attachment));
        own->weight = weights && joint->leg < 0 ? weights[i] : 0;
    }
    show_posture(world, walker);
    return true;
}

bool amble_walker_fade(amble_world *world, amble_walker id, float walk, float seconds,
                       amble_error *error) {
    Walker *walker = amb_find_walker(world, id, error);
    if (!walker || !check_seconds(seconds, error))
        return false;
    if (!is_share(walk))
        return amb_fail(error, AMBLE_INVALID, "the walk's share must be from 0 to 1, not %g",
                        (double)walk);
    if (!ensure_posture(world, walker, id, error))
        return false;
    /* A fade that is under way can be hurried, but asking again does not hold it up. */
    Ease *fade = &walker->posture->fade;
    double done_at = amble_world_time(world) + (double)seconds;
    if (walk != fade->to.gait || done_at < fade->start + (double)fade->seconds)
        start_ease(walker->posture, fade, (Blend){.gait = walk}, seconds);
    show_posture(world, walker);
    return true;
}

bool amble_walker_get_marker(const amble_world *world, amble_walker id, const char *name,
                             amble_matrix *matrix, amble_error *error) {
    const Walker *walker = amb_find_walker(world, id, error);
    if (!walker)
        return false;
    if (!name || !matrix)
        return amb_fail(error, AMBLE_INVALID, "the marker's name or the place for it is null");
    for (int i = 0; i < walker->rig->marker_count; i++) {
        const amble_marker *marker = &walker->rig->markers[i];
        if (strcmp(marker->name, name) != 0)
            continue;
        *matrix = amble_matrix_multiply(&amble_walker_matrices(world, id)[marker->joint],
                                        &marker->matrix);
        return true;
    }
    return amb_fail(error, AMBLE_INVALID, "rig \"%s\" has no marker \"%s\"", walker->rig->name,
                    name);
}

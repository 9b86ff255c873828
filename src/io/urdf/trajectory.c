#include "io/urdf/trajectory.h"

#include "io/bake/names.h"
#include "io/urdf/export.h"

#include <math.h>

static const double RADIANS_PER_DEGREE = G_PI / 180;

/* A rotation in doubles. */
typedef struct {
    double x, y, z, w;
} Rotation;

static Rotation forward(amble_quaternion q) {
    return (Rotation){q.x, q.y, q.z, q.w};
}

static Rotation backward(amble_quaternion q) {
    return (Rotation){-q.x, -q.y, -q.z, q.w};
}

/* Applies b, then a. */
static Rotation product(Rotation a, Rotation b) {
    return (Rotation){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                      a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                      a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                      a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

/* ---- Joints ---- */

static double unit_of(const amble_mechanics *mechanics) {
    return mechanics->kind == AMBLE_JOINT_HINGE ? RADIANS_PER_DEGREE : 1;
}

/* Of the turns that look the same, the one nearest to `near`. */
static double angle_of(const amble_transform *zero, const amble_transform *now, amble_vec3 axis,
                       double near) {
    Rotation turn = product(backward(zero->rotation), forward(now->rotation));
    double angle = 2 * atan2(turn.x * axis.x + turn.y * axis.y + turn.z * axis.z, turn.w);
    return near + remainder(angle - near, 2 * G_PI);
}

static double travel_of(const amble_transform *zero, const amble_transform *now, amble_vec3 axis) {
    amble_matrix at_zero = amble_matrix_from_transform(zero),
                 to_link = amble_matrix_inverse(&at_zero);
    amble_vec3 moved = amble_matrix_apply(&to_link, now->translation);
    return (double)moved.x * axis.x + (double)moved.y * axis.y + (double)moved.z * axis.z;
}

/* The pose keeps a joint inside its limits. This keeps rounding from taking it out again. */
static double within_limits(double position, double low, double high) {
    double per_unit = pow(10, TRAJECTORY_PLACES);
    double least = ceil(low * per_unit) / per_unit, most = floor(high * per_unit) / per_unit;
    return least <= most ? CLAMP(position, least, most) : low;
}

static double position_of(const Asset *asset, int link, const amble_transform *now, double before) {
    const amble_mechanics *mechanics = asset_mechanics(asset, link);
    const amble_transform *zero = &asset_node(asset, link)->transform;
    double low = mechanics->low * unit_of(mechanics), high = mechanics->high * unit_of(mechanics);
    if (mechanics->kind == AMBLE_JOINT_SLIDE)
        return within_limits(travel_of(zero, now, mechanics->axis), low, high);
    double near = high - low < 2 * G_PI - RADIANS_PER_DEGREE ? (low + high) / 2 : before;
    return within_limits(angle_of(zero, now, mechanics->axis, near), low, high);
}

static double standing_position(const Asset *asset, const amble_rig *rig, int link) {
    const amble_joint *joint = amble_rig_joint(rig, amble_rig_bone(rig, link)->joint);
    return joint && joint->bone == link ? joint->position * unit_of(asset_mechanics(asset, link))
                                        : 0;
}

/* ---- Frames ---- */

static amble_point place_of(const Reel *reel, const amble_matrix *matrix, amble_vec3 point) {
    amble_vec3 at = amble_matrix_apply(matrix, point);
    return in_urdf_frame(
        (amble_point){reel->origin.x + at.x, reel->origin.y + at.y, reel->origin.z + at.z});
}

static Foot foot_of(const Reel *reel, const amble_matrix *links, int index) {
    const amble_rig *rig = reel->cast->model->rig;
    const amble_leg *leg = amble_rig_leg(rig, index);
    int link = amb_foot_bone(rig, leg);
    const amble_bone *bone = amble_rig_bone(rig, link);
    amble_matrix to_body =
        amble_matrix_multiply(&amble_rig_joint(rig, bone->joint)->rest, &bone->matrix);
    amble_matrix to_link = amble_matrix_inverse(&to_body);
    amble_vec3 tip = amble_matrix_apply(&amble_rig_joint(rig, leg->foot)->rest, (amble_vec3){0});
    return (Foot){place_of(reel, &links[link], (amble_vec3){0}),
                  place_of(reel, &links[link], amble_matrix_apply(&to_link, tip)),
                  reel->cast->planted >> index & 1};
}

static amble_quaternion base_rotation(const Performer *robot, amble_quaternion before) {
    static const Rotation TO_URDF_FRAME = {0.5, 0.5, 0.5, 0.5}; /* as in_urdf_frame turns */
    Rotation q = product(TO_URDF_FRAME, product(forward(robot->placement.rotation),
                                                forward(robot->bones[0].rotation)));
    double size = copysign(sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w),
                           q.x * before.x + q.y * before.y + q.z * before.z + q.w * before.w);
    return (amble_quaternion){(float)(q.x / size), (float)(q.y / size), (float)(q.z / size),
                              (float)(q.w / size)};
}

static void record_frame(Trajectory *trajectory, const Reel *reel, int frame) {
    const Performer *robot = reel->cast;
    const Stance *before = frame > 0 ? &trajectory->frames[frame - 1] : NULL;
    g_autofree amble_matrix *links = g_new(amble_matrix, robot->bone_count);
    amb_performer_matrices(robot, links);
    Stance stance = {
        .base = place_of(reel, &links[0], (amble_vec3){0}),
        .rotation = base_rotation(robot, before ? before->rotation : (amble_quaternion){.w = 1}),
        .positions = trajectory->positions + (ptrdiff_t)frame * trajectory->joint_count,
        .feet = trajectory->feet + (ptrdiff_t)frame * trajectory->leg_count};
    for (int joint = 0; joint < trajectory->joint_count; joint++) {
        int link = trajectory->links[joint];
        stance.positions[joint] =
            position_of(trajectory->asset, link, &robot->bones[link],
                        before ? before->positions[joint]
                               : standing_position(trajectory->asset, robot->model->rig, link));
    }
    for (int leg = 0; leg < trajectory->leg_count; leg++)
        stance.feet[leg] = foot_of(reel, links, leg);
    trajectory->frames[frame] = stance;
}

bool amb_trajectory_record(Trajectory *trajectory, Reel *reel, amble_error *error) {
    const Asset *asset = amb_model_asset(reel->cast->model);
    size_t frames = (size_t)reel->frame_count;
    *trajectory = (Trajectory){.asset = asset,
                               .leg_count = amble_rig_leg_count(reel->cast->model->rig),
                               .frame_count = reel->frame_count,
                               .links = g_new(int, asset->nodes->len),
                               .fps = reel->fps,
                               .loops = reel->cycle != NULL};
    for (int link = 0; link < (int)asset->nodes->len; link++)
        if (asset_mechanics(asset, link)->kind != AMBLE_JOINT_FIXED)
            trajectory->links[trajectory->joint_count++] = link;
    trajectory->frames = g_try_new(Stance, frames);
    trajectory->positions = g_try_new(double, frames *(size_t)trajectory->joint_count);
    trajectory->feet = g_try_new(Foot, frames * (size_t)trajectory->leg_count);
    if (!trajectory->frames || !trajectory->positions || !trajectory->feet)
        return FAIL(error, AMBLE_OUT_OF_MEMORY, "no memory for %zu frames", frames);
    for (int frame = 0; frame < reel->frame_count; frame++) {
        if (!amb_reel_play(reel, frame, error))
            return false;
        record_frame(trajectory, reel, frame);
    }
    return true;
}

void amb_trajectory_clear(Trajectory *trajectory) {
    g_free(trajectory->links);
    g_free(trajectory->frames);
    g_free(trajectory->positions);
    g_free(trajectory->feet);
}

/* ---- Velocities ---- */

typedef struct {
    const Stance *from, *to;
    double per_second;
} Span;

static Span span_around(const Trajectory *trajectory, int frame) {
    int from = MAX(frame - 1, 0), to = MIN(frame + 1, trajectory->frame_count - 1);
    return (Span){&trajectory->frames[from], &trajectory->frames[to],
                  trajectory->fps / MAX(to - from, 1)};
}

static double rate_over(Span span, int joint) {
    return (span.to->positions[joint] - span.from->positions[joint]) * span.per_second;
}

double amb_joint_velocity(const Trajectory *trajectory, int frame, int joint) {
    int last = trajectory->frame_count - 1;
    if (!trajectory->loops || (frame > 0 && frame < last))
        return rate_over(span_around(trajectory, frame), joint);
    return (rate_over(span_around(trajectory, 0), joint) +
            rate_over(span_around(trajectory, last), joint)) /
           2;
}

amble_point amb_base_velocity(const Trajectory *trajectory, int frame) {
    Span span = span_around(trajectory, frame);
    return (amble_point){(span.to->base.x - span.from->base.x) * span.per_second,
                         (span.to->base.y - span.from->base.y) * span.per_second,
                         (span.to->base.z - span.from->base.z) * span.per_second};
}

amble_point amb_base_spin(const Trajectory *trajectory, int frame) {
    Span span = span_around(trajectory, frame);
    Rotation turn = product(forward(span.to->rotation), backward(span.from->rotation));
    double sine = sqrt(turn.x * turn.x + turn.y * turn.y + turn.z * turn.z);
    double factor = sine > 0 ? 2 * atan2(sine, turn.w) / sine * span.per_second : 0;
    return (amble_point){turn.x * factor, turn.y * factor, turn.z * factor};
}

Haste amb_greatest_haste(const Trajectory *trajectory) {
    Haste greatest = {0};
    for (int joint = 0; joint < trajectory->joint_count; joint++) {
        const amble_mechanics *mechanics =
            asset_mechanics(trajectory->asset, trajectory->links[joint]);
        double limit = mechanics->top_speed * unit_of(mechanics);
        for (int frame = 1; limit > 0 && frame < trajectory->frame_count; frame++) {
            Span span = {&trajectory->frames[frame - 1], &trajectory->frames[frame],
                         trajectory->fps};
            double share = fabs(rate_over(span, joint)) / limit;
            if (share > greatest.share)
                greatest = (Haste){share, trajectory->links[joint], frame};
        }
    }
    return greatest;
}

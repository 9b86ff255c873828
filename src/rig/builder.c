/* The matrix stack that builds a rig. */
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/error.h"
#include "base/geometry.h"
#include "base/memory.h"
#include "rig/angles.h"
#include "rig/rig.h"
#include "rig/style.h"

/* Lengths and scales stay between 1 / LARGEST and LARGEST, where float maths on them is safe. */
#define LARGEST 1e6f
#define WIDEST_LIMIT 360

static const amble_material PLAIN_GREY = {{0.7f, 0.7f, 0.7f}, 0, 0.6f, 0};

/* What a push saves and a pop brings back. */
typedef struct {
    Frame transform; /* to body space; it may scale, mirror and shear */
    int joint;
    amble_material material;
    int64_t pushed_at; /* the call that saved it */
} Level;

struct amble_builder {
    amble_rig *rig;
    int joint_room, part_room, marker_room;
    Level top, *saved;
    int depth, saved_room;
    int64_t call; /* counted from 1 */
    const char *function;
    amble_error mistake;
};

/* ---- Mistakes ---- */

/* Starts each call. After a mistake, the rest do nothing. */
static bool begin(amble_builder *builder, const char *function) {
    if (!builder || builder->mistake.status != AMBLE_OK)
        return false;
    builder->call++;
    builder->function = function;
    return true;
}

/* Code has no line numbers to report, so the place is the call and the joint that it was under. */
AMB_PRINTF(3, 4)
static bool refuse(amble_builder *builder, amble_status status, const char *format, ...) {
    char cause[sizeof builder->mistake.message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const amble_joint *joint = amble_rig_joint(builder->rig, builder->top.joint);
    return amb_fail(&builder->mistake, status, "rig \"%s\", call %lld (%s)%s%s%s: %s",
                    builder->rig->name, (long long)builder->call, builder->function,
                    joint ? " under joint \"" : "", joint ? joint->name : "", joint ? "\"" : "",
                    cause);
}

static bool refuse_vector(amble_builder *builder, const char *what, Vec v, const char *fault) {
    return refuse(builder, AMBLE_INVALID, "the %s (%g, %g, %g) %s", what, (double)v.x, (double)v.y,
                  (double)v.z, fault);
}

/* False for NaN too. */
static bool is_within(float x, float low, float high) {
    return x >= low && x <= high;
}

static bool all_within(Vec v, float low, float high) {
    return is_within(v.x, low, high) && is_within(v.y, low, high) && is_within(v.z, low, high);
}

static bool check_axis(amble_builder *builder, Vec axis) {
    return is_within(length(axis), 1 / LARGEST, LARGEST) ||
           refuse_vector(builder, "axis", axis, "has no direction");
}

static bool check_limits(amble_builder *builder, const amble_joint *joint) {
    Vec low = vec_from(joint->low), high = vec_from(joint->high);
    if (!all_within(low, -WIDEST_LIMIT, WIDEST_LIMIT) ||
        !all_within(high, -WIDEST_LIMIT, WIDEST_LIMIT))
        return refuse(builder, AMBLE_INVALID, "the limits of \"%s\" must be from %d to %d degrees",
                      joint->name, -WIDEST_LIMIT, WIDEST_LIMIT);
    return all_within(subtract(high, low), 0, INFINITY) ||
           refuse(builder, AMBLE_INVALID, "a low limit of \"%s\" is above its high one",
                  joint->name);
}

static bool check_name(amble_builder *builder, const char *name, bool taken) {
    if (!name || !*name)
        return refuse(builder, AMBLE_INVALID, "the name is null or empty");
    return !taken || refuse(builder, AMBLE_INVALID, "the name \"%s\" is already taken", name);
}

static bool check_has_joint(amble_builder *builder) {
    return builder->top.joint >= 0 ||
           refuse(builder, AMBLE_INVALID, "there is no joint here to carry it; add one first");
}

/* ---- Memory ---- */

static const char *copy_name(amble_builder *builder, const char *name) {
    return amb_rig_copy_text(builder->rig, name, &builder->mistake);
}

static void *with_one_more(amble_builder *builder, void *items, int count, int *room, size_t size) {
    return amb_reserve(&builder->rig->allocator, items, room, count + 1, size, &builder->mistake);
}

amble_builder *amble_builder_create(const char *name, const amble_allocator *allocator) {
    amble_builder *builder = amb_allocate(allocator, 1, sizeof *builder, NULL);
    amble_rig *rig = amb_allocate(allocator, 1, sizeof *rig, NULL);
    if (!builder || !rig) {
        amb_release(allocator, builder);
        amb_release(allocator, rig);
        return NULL;
    }
    if (allocator)
        rig->allocator = *allocator;
    rig->style = amble_style_defaults();
    builder->rig = rig;
    builder->top =
        (Level){.transform.basis = identity_basis(), .joint = -1, .material = PLAIN_GREY};
    if (name && *name)
        rig->name = copy_name(builder, name);
    else
        amb_fail(&builder->mistake, AMBLE_INVALID, "the rig's name is null or empty");
    return builder;
}

static bool complete(amble_builder *builder) {
    if (!begin(builder, "amble_builder_finish"))
        return false;
    if (builder->depth > 0) {
        builder->top = builder->saved[builder->depth - 1];
        builder->call = builder->top.pushed_at;
        builder->function = "amble_push";
        return refuse(builder, AMBLE_INVALID, "the stack is unbalanced: this push has no pop");
    }
    if (builder->rig->joint_count == 0)
        return refuse(builder, AMBLE_INVALID, "it has no joints");
    return amb_rig_measure(builder->rig, 0, &builder->mistake) &&
           amb_rig_add_own_bones(builder->rig, &builder->mistake);
}

amble_rig *amble_builder_finish(amble_builder *builder, amble_error *error) {
    if (!builder) {
        amb_fail(error, AMBLE_OUT_OF_MEMORY, "out of memory for a rig's builder");
        return NULL;
    }
    amble_rig *rig = builder->rig;
    bool completed = complete(builder);
    if (!completed && error)
        *error = builder->mistake;
    amb_release(&rig->allocator, builder->saved);
    amb_release(&rig->allocator, builder);
    if (completed)
        return rig;
    amble_rig_destroy(rig);
    return NULL;
}

/* ---- The stack ---- */

void amble_push(amble_builder *builder) {
    if (!begin(builder, __func__))
        return;
    Level *saved =
        with_one_more(builder, builder->saved, builder->depth, &builder->saved_room, sizeof *saved);
    if (!saved)
        return;
    builder->saved = saved;
    builder->top.pushed_at = builder->call;
    saved[builder->depth++] = builder->top;
}

void amble_pop(amble_builder *builder) {
    if (!begin(builder, __func__))
        return;
    if (builder->depth == 0)
        refuse(builder, AMBLE_INVALID, "the stack is unbalanced: this pop has no push");
    else
        builder->top = builder->saved[--builder->depth];
}

void amble_translate(amble_builder *builder, float x, float y, float z) {
    if (!begin(builder, __func__))
        return;
    Frame *transform = &builder->top.transform;
    transform->origin = placed(*transform, (Vec){x, y, z});
    if (!all_within(transform->origin, -LARGEST, LARGEST))
        refuse_vector(builder, "offset", (Vec){x, y, z}, "is not a number, or leads past 1,000 km");
}

/* Dividing, where normalized() multiplies, keeps a vector along an axis exact. */
static Vec unit(Vec v) {
    float size = length(v);
    return (Vec){v.x / size, v.y / size, v.z / size};
}

void amble_rotate(amble_builder *builder, float degrees, float x, float y, float z) {
    Vec axis = {x, y, z};
    if (!begin(builder, __func__) || !check_axis(builder, axis))
        return;
    if (!isfinite(degrees)) {
        refuse(builder, AMBLE_INVALID, "the angle is not finite");
        return;
    }
    Basis *basis = &builder->top.transform.basis;
    *basis = combined(*basis, basis_about(unit(axis), amb_turn_of_degrees(degrees)));
}

/* Whether a basis keeps three usable dimensions, however it is turned afterwards. */
static bool is_solid(Basis b) {
    Vec lengths = {length(b.x), length(b.y), length(b.z)};
    float longest = greater(lengths.x, greater(lengths.y, lengths.z));
    return all_within(lengths, 1 / LARGEST, LARGEST) &&
           absolute(volume_of(b)) * LARGEST >= longest * longest * longest;
}

void amble_scale(amble_builder *builder, float x, float y, float z) {
    if (!begin(builder, __func__))
        return;
    Basis *basis = &builder->top.transform.basis;
    *basis = scaled_axes(*basis, (Vec){x, y, z});
    if (!is_solid(*basis))
        refuse_vector(builder, "scale", (Vec){x, y, z}, "is zero, extreme or not a number");
}

void amble_paint(amble_builder *builder, amble_material material) {
    if (!begin(builder, __func__))
        return;
    if (all_within((Vec){material.color.r, material.color.g, material.color.b}, 0, 1) &&
        all_within((Vec){material.metallic, material.roughness, material.glow}, 0, 1))
        builder->top.material = material;
    else
        refuse(builder, AMBLE_INVALID, "each of a material's values must be from 0 to 1");
}

/* ---- Joints, parts and markers ---- */

/* The stack's transform without its scale. Z keeps its direction, and a mirror flips X. */
static Frame rigid_frame(const amble_builder *builder) {
    Frame stack = builder->top.transform;
    Vec z = unit(stack.basis.z), x = unit(cross(stack.basis.y, z));
    return (Frame){{x, cross(z, x), z}, stack.origin};
}

/* From body space into the current joint's frame. */
static amble_matrix on_current_joint(const amble_builder *builder, Frame frame) {
    if (builder->top.joint < 0)
        return matrix_from(frame);
    Frame joint = frame_from(&builder->rig->joints[builder->top.joint].rest);
    return matrix_from(
        (Frame){{unrotated(joint.basis, frame.basis.x), unrotated(joint.basis, frame.basis.y),
                 unrotated(joint.basis, frame.basis.z)},
                unrotated(joint.basis, subtract(frame.origin, joint.origin))});
}

/* In a mirror across X, a turn about X keeps its sense and turns about Y and Z reverse. */
static void mirror(amble_joint *joint) {
    amble_vec3 low = joint->low, high = joint->high;
    joint->low = (amble_vec3){low.x, 0 - high.y, 0 - high.z};
    joint->high = (amble_vec3){high.x, 0 - low.y, 0 - low.z};
    joint->axis = vec3_from(subtract((Vec){0, 0, 0}, vec_from(joint->axis)));
}

static bool check_joint(amble_builder *builder, const amble_joint *joint) {
    const amble_rig *rig = builder->rig;
    if (!check_name(builder, joint->name, amble_rig_find_joint(rig, joint->name) >= 0) ||
        !check_axis(builder, vec_from(joint->axis)) || !check_limits(builder, joint))
        return false;
    if ((unsigned)joint->role > AMBLE_ROLE_TAIL)
        return refuse(builder, AMBLE_INVALID, "\"%s\" has the unknown role %d", joint->name,
                      (int)joint->role);
    if (builder->top.joint < 0 && rig->joint_count > 0)
        return refuse(builder, AMBLE_INVALID, "\"%s\" would be a second root, beside \"%s\"",
                      joint->name, rig->joints[0].name);
    return rig->joint_count < AMBLE_MAX_JOINTS ||
           refuse(builder, AMBLE_LIMIT, "\"%s\" is past the limit of %d joints", joint->name,
                  AMBLE_MAX_JOINTS);
}

static void add_joint(amble_builder *builder, amble_joint joint) {
    if (!check_joint(builder, &joint))
        return;
    Basis stack = builder->top.transform.basis;
    Frame rest = rigid_frame(builder);
    joint.parent = builder->top.joint;
    joint.bone = builder->rig->joint_count;
    joint.follows = -1;
    joint.rest = matrix_from(rest);
    joint.attachment = on_current_joint(builder, rest);
    joint.axis = vec3_from(unit(unrotated(rest.basis, rotated(stack, vec_from(joint.axis)))));
    if (volume_of(stack) < 0)
        mirror(&joint);

    amble_rig *rig = builder->rig;
    amble_joint *joints =
        with_one_more(builder, rig->joints, rig->joint_count, &builder->joint_room, sizeof joint);
    if (!joints)
        return;
    rig->joints = joints;
    joint.name = copy_name(builder, joint.name);
    builder->top.joint = rig->joint_count;
    joints[rig->joint_count++] = joint;
}

void amble_add_ball(amble_builder *builder, const char *name, amble_role role, amble_vec3 low,
                    amble_vec3 high) {
    amble_joint ball = {.name = name,
                        .role = role,
                        .kind = AMBLE_JOINT_BALL,
                        .axis.x = 1,
                        .low = low,
                        .high = high};
    if (begin(builder, __func__))
        add_joint(builder, ball);
}

void amble_add_hinge(amble_builder *builder, const char *name, amble_role role, amble_vec3 axis,
                     float low, float high) {
    amble_joint hinge = {.name = name,
                         .role = role,
                         .kind = AMBLE_JOINT_HINGE,
                         .axis = axis,
                         .low.x = low,
                         .high.x = high};
    if (begin(builder, __func__))
        add_joint(builder, hinge);
}

static bool check_part(amble_builder *builder, amble_shape shape, Vec size) {
    if (!amble_shape_name(shape))
        return refuse(builder, AMBLE_INVALID, "there is no shape %d", (int)shape);
    return all_within(size, 1 / LARGEST, LARGEST) ||
           refuse_vector(builder, "size", size, "must be from a micrometre to 1,000 km each way");
}

void amble_add_part(amble_builder *builder, amble_shape shape, float width, float height,
                    float depth) {
    Vec size = {width, height, depth};
    if (!begin(builder, __func__) || !check_has_joint(builder) || !check_part(builder, shape, size))
        return;
    amble_rig *rig = builder->rig;
    amble_part *parts =
        with_one_more(builder, rig->parts, rig->part_count, &builder->part_room, sizeof *parts);
    if (!parts)
        return;
    rig->parts = parts;
    Level top = builder->top;
    Frame sized = {scaled_axes(top.transform.basis, size), top.transform.origin};
    parts[rig->part_count++] =
        (amble_part){top.joint, shape, on_current_joint(builder, sized), top.material};
}

static bool has_marker(const amble_rig *rig, const char *name) {
    for (int i = 0; name && i < rig->marker_count; i++)
        if (strcmp(rig->markers[i].name, name) == 0)
            return true;
    return false;
}

void amble_add_marker(amble_builder *builder, const char *name) {
    if (!begin(builder, __func__) || !check_has_joint(builder) ||
        !check_name(builder, name, has_marker(builder->rig, name)))
        return;
    amble_rig *rig = builder->rig;
    amble_marker *markers = with_one_more(builder, rig->markers, rig->marker_count,
                                          &builder->marker_room, sizeof *markers);
    if (!markers)
        return;
    rig->markers = markers;
    markers[rig->marker_count++] = (amble_marker){copy_name(builder, name), builder->top.joint,
                                                  on_current_joint(builder, rigid_frame(builder))};
}

void amble_builder_set_style(amble_builder *builder, const amble_style *style) {
    amble_error error;
    if (begin(builder, __func__) && !amb_read_style(&builder->rig->style, style, &error))
        refuse(builder, error.status, "%s", error.message);
}

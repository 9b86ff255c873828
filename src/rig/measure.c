/* What follows from a rig's joints and surface: its floor, its height, its legs and their soles. */
#include <float.h>

#include "base/box.h"
#include "base/error.h"
#include "base/memory.h"
#include "rig/rig.h"
#include "rig/shapes.h"

/* A vertex is in the sole if it is within this share of the foot's height of the lowest. */
#define SOLE_TOLERANCE 1e-3f

static bool is_empty(Box bounds) {
    return bounds.low.y > bounds.high.y;
}

static Vec rest_position(const amble_rig *rig, int joint) {
    return frame_from(&rig->joints[joint].rest).origin;
}

static bool add_parts_to_surface(amble_rig *rig, amble_error *error) {
    int count = rig->surface_count, room = count;
    for (int i = 0; i < rig->part_count; i++)
        count += amble_shape_size(rig->parts[i].shape).vertices;
    if (count == room)
        return true;
    SurfacePoint *surface =
        amb_reserve(&rig->allocator, rig->surface, &room, count, sizeof *surface, error);
    if (!surface)
        return false;
    rig->surface = surface;
    amble_vertex vertices[AMB_MOST_SHAPE_VERTICES];
    for (int i = 0; i < rig->part_count; i++) {
        const amble_part *part = &rig->parts[i];
        amble_matrix to_body = amble_matrix_multiply(&rig->joints[part->joint].rest, &part->matrix);
        for (int v = amb_shape_vertices(part->shape, vertices) - 1; v >= 0; v--)
            surface[rig->surface_count++] =
                (SurfacePoint){amble_matrix_apply(&to_body, vertices[v].position), part->joint};
    }
    return true;
}

/* In body space, of the vertices no higher than `ceiling` that move with a joint. */
static Box vertex_bounds(const amble_rig *rig, int joint, float ceiling) {
    Box bounds = NO_BOX;
    for (int i = 0; i < rig->surface_count; i++) {
        const SurfacePoint *point = &rig->surface[i];
        if (point->at.y <= ceiling && hangs_from(rig, point->joint, joint))
            bounds = box_with(bounds, vec_from(point->at));
    }
    return bounds;
}

bool amb_rig_bulk(const amble_rig *rig, int joint, amble_vec3 *middle) {
    Box bounds = NO_BOX;
    for (int i = 0; i < rig->surface_count; i++)
        if (rig->surface[i].joint == joint)
            bounds = box_with(bounds, vec_from(rig->surface[i].at));
    *middle = vec3_from(box_middle(bounds));
    return !is_empty(bounds);
}

/* A bare skeleton is measured by its joints. */
static Box body_bounds(const amble_rig *rig) {
    Box bounds = vertex_bounds(rig, 0, FLT_MAX);
    for (int i = 0; rig->surface_count == 0 && i < rig->joint_count; i++)
        bounds = box_with(bounds, rest_position(rig, i));
    return bounds;
}

static void stand_on_floor(amble_rig *rig) {
    Box body = body_bounds(rig);
    rig->height = body.high.y - body.low.y;
    for (int i = 0; i < rig->joint_count; i++)
        rig->joints[i].rest.m[1][3] -= body.low.y;
    for (int i = 0; i < rig->surface_count; i++)
        rig->surface[i].at.y -= body.low.y;
    rig->skeleton.to_body.m[1][3] -= body.low.y;
    rig->joints[0].attachment = rig->joints[0].rest;
}

/* A hip that is not already in a leg starts one. The first ankle below it carries the foot. */
static bool find_legs(amble_rig *rig, amble_error *error) {
    for (int i = 0; i < rig->joint_count; i++) {
        amble_joint *joint = &rig->joints[i];
        joint->leg = i == 0 ? -1 : rig->joints[joint->parent].leg;
        if (joint->leg < 0 && joint->role == AMBLE_ROLE_HIP) {
            if (rig->leg_count == AMBLE_MAX_LEGS)
                return amb_fail(error, AMBLE_LIMIT,
                                "rig \"%s\": hip \"%s\" starts a leg past the limit of %d",
                                rig->name, joint->name, AMBLE_MAX_LEGS);
            joint->leg = rig->leg_count++;
            rig->legs[joint->leg] = (amble_leg){.joints = {i}, .foot = -1, .toe = -1};
        }
        if (joint->leg < 0)
            continue;
        amble_leg *leg = &rig->legs[joint->leg];
        if (joint->role == AMBLE_ROLE_ANKLE && leg->foot < 0)
            leg->foot = i;
        else if (joint->role == AMBLE_ROLE_TOE && leg->toe < 0 && joint->parent == leg->foot)
            leg->toe = i;
    }
    return true;
}

static bool trace_chain(const amble_rig *rig, amble_leg *leg, amble_error *error) {
    int hip = leg->joints[0];
    if (leg->foot < 0)
        return amb_fail(error, AMBLE_INVALID, "rig \"%s\": there is no ankle below hip \"%s\"",
                        rig->name, rig->joints[hip].name);
    leg->joint_count = 1;
    for (int joint = leg->foot; joint != hip; joint = rig->joints[joint].parent)
        leg->joint_count++;
    if (leg->joint_count > AMBLE_MAX_LEG_JOINTS)
        return amb_fail(error, AMBLE_LIMIT,
                        "rig \"%s\": the leg from hip \"%s\" has %d joints, past the limit of %d",
                        rig->name, rig->joints[hip].name, leg->joint_count, AMBLE_MAX_LEG_JOINTS);
    for (int i = leg->joint_count - 1, joint = leg->foot; i > 0; i--) {
        leg->joints[i] = joint;
        joint = rig->joints[joint].parent;
    }
    return true;
}

static bool measure_foot(const amble_rig *rig, amble_leg *leg, float sole_depth,
                         amble_error *error) {
    int carrier = sole_carrier(rig, leg);
    Box foot = vertex_bounds(rig, carrier, FLT_MAX);
    if (is_empty(foot))
        return amb_fail(error, AMBLE_INVALID, "rig \"%s\": ankle \"%s\" has no part to stand on",
                        rig->name, rig->joints[leg->foot].name);
    Box sole =
        vertex_bounds(rig, carrier, mix(foot.low.y, foot.high.y, SOLE_TOLERANCE) + sole_depth);
    leg->foot_low = vec3_from(foot.low);
    leg->foot_high = vec3_from(foot.high);
    leg->sole_low = vec3_from(sole.low);
    leg->sole_high = vec3_from(sole.high);
    return true;
}

static float leg_length(const amble_rig *rig, const amble_leg *leg) {
    float total = rest_position(rig, leg->foot).y - leg->sole_low.y;
    for (int i = 1; i < leg->joint_count; i++)
        total += length(frame_from(&rig->joints[leg->joints[i]].attachment).origin);
    return total;
}

bool amb_rig_measure(amble_rig *rig, float sole_depth, amble_error *error) {
    if (!add_parts_to_surface(rig, error))
        return false;
    stand_on_floor(rig);
    if (!find_legs(rig, error))
        return false;
    for (int i = 0; i < rig->leg_count; i++) {
        amble_leg *leg = &rig->legs[i];
        if (!trace_chain(rig, leg, error) || !measure_foot(rig, leg, sole_depth, error))
            return false;
        rig->leg_length += leg_length(rig, leg) / (float)rig->leg_count;
    }
    return true;
}

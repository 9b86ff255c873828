#include "support/surface.h"

#define SOLE_HEIGHT 0.05f /* leg lengths: what lies this low at rest may touch the ground */

enum {
    ROD_SAMPLES = 6
};

static void add_spot(Surface *surface, Spot spot) {
    for (int i = surface->spot_count - 1; i >= 0 && surface->spots[i].joint == spot.joint; i--)
        if (length(subtract(surface->spots[i].point, spot.point)) < 1e-5f)
            return;
    assert_true(surface->spot_count < MAX_SPOTS);
    surface->spots[surface->spot_count++] = spot;
}

static Vec furthest_vertex(const ShapeMesh *mesh, Vec way) {
    Vec best = vec_from(mesh->vertices[0].position);
    for (int i = 1; i < mesh->size.vertices; i++)
        if (dot(vec_from(mesh->vertices[i].position), way) > dot(best, way))
            best = vec_from(mesh->vertices[i].position);
    return best;
}

static bool is_ball_foot(const amble_rig *rig, const amble_part *part) {
    const amble_leg *leg = amble_rig_leg(rig, amble_rig_joint(rig, part->joint)->leg);
    return leg && leg->foot == part->joint && part->shape == AMBLE_SPHERE &&
           length(subtract(vec_from(leg->sole_high), vec_from(leg->sole_low))) < 1e-3f;
}

/* All of a sole, and the eight corners of anything else. */
static void add_spots(const amble_rig *rig, const amble_part *part, Surface *surface) {
    const amble_joint *joint = amble_rig_joint(rig, part->joint);
    Frame shape = frame_from(&part->matrix);
    if (is_ball_foot(rig, part)) {
        add_spot(surface, (Spot){part->joint, joint->leg, shape.origin, length(shape.basis.y) / 2});
        return;
    }
    ShapeMesh mesh = mesh_of(part->shape);
    for (int i = 0; joint->leg >= 0 && i < mesh.size.vertices; i++) {
        Vec point = placed(shape, vec_from(mesh.vertices[i].position));
        if (placed(frame_from(&joint->rest), point).y < SOLE_HEIGHT * amble_rig_leg_length(rig))
            add_spot(surface, (Spot){part->joint, joint->leg, point, 0});
    }
    for (int corner = 0; corner < 8; corner++) {
        Vec way = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1};
        add_spot(surface, (Spot){part->joint, -1, placed(shape, furthest_vertex(&mesh, way)), 0});
    }
}

static void add_rod(const amble_part *part, int leg, Surface *surface) {
    Frame shape = frame_from(&part->matrix);
    Vec axes[] = {shape.basis.x, shape.basis.y, shape.basis.z}, longest = axes[0];
    float thinnest = INFINITY;
    for (int i = 0; i < 3; i++) {
        longest = length(axes[i]) > length(longest) ? axes[i] : longest;
        thinnest = fminf(thinnest, length(axes[i]));
    }
    Vec half = scaled(normalized(longest), (length(longest) - thinnest) / 2);
    assert_true(surface->rod_count < MAX_RODS);
    surface->rods[surface->rod_count++] = (Rod){part->joint, leg, subtract(shape.origin, half),
                                                add(shape.origin, half), thinnest / 2};
}

void survey_surface(const amble_rig *rig, Surface *surface) {
    surface->spot_count = surface->rod_count = 0;
    for (int i = 0; i < amble_rig_part_count(rig); i++) {
        const amble_part *part = amble_rig_part(rig, i);
        int leg = amble_rig_joint(rig, part->joint)->leg;
        add_spots(rig, part, surface);
        if (leg >= 0)
            add_rod(part, leg, surface);
    }
}

static float distance_to_rod(Vec point, const Rod *rod) {
    Vec along = subtract(rod->to, rod->from), off = subtract(point, rod->from);
    float share = clamp(dot(off, along) / fmaxf(dot(along, along), 1e-12f), 0, 1);
    return length(add_scaled(off, along, -share));
}

static float rod_overlap(const Rod *a, const Rod *b) {
    float nearest = INFINITY;
    for (int i = 0; i <= ROD_SAMPLES; i++) {
        Vec point = add_scaled(a->from, subtract(a->to, a->from), (float)i / ROD_SAMPLES);
        nearest = fminf(nearest, distance_to_rod(point, b));
    }
    return a->radius + b->radius - nearest;
}

float leg_overlap(const Surface *surface, const amble_matrix *matrices, float scale) {
    Rod rods[MAX_RODS];
    float overlap = -INFINITY;
    for (int i = 0; i < surface->rod_count; i++) {
        const Rod *rod = &surface->rods[i];
        Frame joint = frame_from(&matrices[rod->joint]);
        rods[i] = (Rod){rod->joint, rod->leg, placed(joint, rod->from), placed(joint, rod->to),
                        rod->radius * scale};
        float span = length(subtract(rods[i].to, rods[i].from)) + rods[i].radius;
        for (int other = 0; other < i; other++)
            if (rods[other].leg != rod->leg &&
                distance_to_rod(rods[i].from, &rods[other]) - span - rods[other].radius < -overlap)
                overlap = fmaxf(overlap, rod_overlap(&rods[i], &rods[other]));
    }
    return overlap;
}

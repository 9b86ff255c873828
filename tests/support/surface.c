#include "support/surface.h"

#include "base/box.h"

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
    return leg && leg->foot == part->joint && part->shape == AMBLE_SHAPE_SPHERE &&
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
    memset(surface, 0, sizeof *surface);
    for (int i = 0; i < amble_rig_part_count(rig); i++) {
        const amble_part *part = amble_rig_part(rig, i);
        int leg = amble_rig_joint(rig, part->joint)->leg;
        add_spots(rig, part, surface);
        if (leg >= 0)
            add_rod(part, leg, surface);
    }
    for (int i = 0; i < surface->spot_count; i++) {
        int leg = surface->spots[i].leg;
        if (leg >= 0)
            surface->soles[leg].spots[surface->soles[leg].count++] = i;
    }
}

static float distance_to_rod(Vec point, const Rod *rod) {
    Vec along = subtract(rod->to, rod->from), off = subtract(point, rod->from);
    float share = clamp(dot(off, along) / at_least(dot(along, along), 1e-12f), 0, 1);
    return length(add_scaled(off, along, -share));
}

static float rod_overlap(const Rod *a, const Rod *b) {
    float nearest = INFINITY;
    for (int i = 0; i <= ROD_SAMPLES; i++) {
        Vec point = add_scaled(a->from, subtract(a->to, a->from), (float)i / ROD_SAMPLES);
        nearest = lesser(nearest, distance_to_rod(point, b));
    }
    return a->radius + b->radius - nearest;
}

static Box bounds_of(const Rod *rod) {
    Box ends = box_with((Box){rod->from, rod->from}, rod->to);
    Vec margin = {rod->radius, rod->radius, rod->radius};
    return (Box){subtract(ends.low, margin), add(ends.high, margin)};
}

static bool meet(const Box *a, const Box *b) {
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.z <= b->high.z &&
           b->low.z <= a->high.z && a->low.y <= b->high.y && b->low.y <= a->high.y;
}

/* Neighbouring rods on one joint. Most pairs of these are too far apart to be worth opening. */
typedef struct {
    int first, end;
    Box bounds;
} Bundle;

static float bundle_overlap(const Rod *rods, const Box *bounds, const Bundle *a, const Bundle *b) {
    float overlap = 0;
    for (int i = a->first; i < a->end; i++) {
        if (!meet(&bounds[i], &b->bounds))
            continue;
        for (int other = b->first; other < b->end; other++)
            if (meet(&bounds[i], &bounds[other]))
                overlap = greater(overlap, rod_overlap(&rods[i], &rods[other]));
    }
    return overlap;
}

float leg_overlap(const Surface *surface, const Frame *joints, float scale) {
    Rod rods[MAX_RODS];
    Box bounds[MAX_RODS];
    Bundle bundles[MAX_RODS];
    int count = 0;
    for (int i = 0; i < surface->rod_count; i++) {
        const Rod *rod = &surface->rods[i];
        rods[i] = (Rod){rod->joint, rod->leg, placed(joints[rod->joint], rod->from),
                        placed(joints[rod->joint], rod->to), rod->radius * scale};
        bounds[i] = bounds_of(&rods[i]);
        if (i == 0 || rod->joint != rods[i - 1].joint)
            bundles[count++] = (Bundle){i, i, bounds[i]};
        Bundle *last = &bundles[count - 1];
        last->end++;
        last->bounds = box_with(box_with(last->bounds, bounds[i].low), bounds[i].high);
    }
    float overlap = 0;
    for (const Bundle *a = bundles; a < bundles + count; a++)
        for (const Bundle *b = bundles; b < a; b++)
            if (rods[a->first].leg != rods[b->first].leg && meet(&a->bounds, &b->bounds))
                overlap = greater(overlap, bundle_overlap(rods, bounds, a, b));
    return overlap;
}

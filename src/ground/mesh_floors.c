/* Looking down on a mesh. The planner asks about points that lie close together, so a packet of
 * them goes down the tree as one, and parts only where the tree does. */
#include "ground/mesh_lanes.h"

#include <math.h>

/* A point just off a triangle is in a crack only if all else is this many seams lower. */
#define CRACK_DEPTH 4

enum {
    PACKET = 64 /* a bit each in a PointSet */
};

typedef uint64_t PointSet;

typedef struct {
    const Mesh *mesh;
    Origin origin;
    const amble_vec3 *offsets;
    float x[PACKET], y[PACKET], z[PACKET]; /* in the world, rounded */
    Vec low, high;                         /* of all that they look through */
    float best[PACKET];                    /* the height of each one's floor so far, as ranked */
    float *heights;
    int found[PACKET]; /* leaf x FAN + triangle */
} Packet;

/* Gives the set of them all. */
static PointSet fill_packet(Packet *packet, int count) {
    const Origin *origin = &packet->origin;
    PointSet all = 0;
    lane low = splat(INFINITY), high = splat(-INFINITY);
    lane rough = {origin->rough[0], origin->rough[1], origin->rough[2], 0};
    lane rest = {origin->rest[0], origin->rest[1], origin->rest[2], 0};
    for (int i = 0; i < count; i++) {
        amble_vec3 offset = packet->offsets[i];
        lane point = ((lane){offset.x, offset.y, offset.z, 0} + rest) + rough;
        packet->x[i] = point[0];
        packet->y[i] = point[1];
        packet->z[i] = point[2];
        low = lesser(point, low);
        high = greater(point, high);
        packet->best[i] = -INFINITY;
        packet->heights[i] = NAN;
        packet->found[i] = 0;
        all |= (PointSet)1 << i;
    }
    for (int i = count; i % FAN; i++)
        packet->x[i] = packet->y[i] = packet->z[i] = packet->best[i] = NAN;
    packet->low = (Vec){splat(low[0]), splat(-GREATEST_HEIGHT), splat(low[2])};
    packet->high = (Vec){splat(high[0]), splat(high[1]), splat(high[2])};
    return all;
}

/* Those of `points` that are over a child's box, and have no floor above it yet. */
AMB_INLINE PointSet points_over(const Packet *packet, PointSet points, const Node *node, int i) {
    lane west = splat(node->low[0][i]), east = splat(node->high[0][i]);
    lane north = splat(node->low[2][i]), south = splat(node->high[2][i]);
    lane bottom = splat(node->low[1][i]);
    lane top = splat((node->high[1][i] - packet->origin.rough[1]) - packet->origin.rest[1]);
    PointSet over = 0;
    for (PointSet left = points; left;) {
        int at = __builtin_ctzll(left) & -FAN;
        lane x = load_lanes(packet->x + at), z = load_lanes(packet->z + at);
        over |= (PointSet)bits_of((x >= west) & (x <= east) & (z >= north) & (z <= south) &
                                  (load_lanes(packet->y + at) >= bottom) &
                                  (load_lanes(packet->best + at) < top))
                << at;
        left &= ~((PointSet)0xF << at);
    }
    return over & points;
}

/* How much of a corner there is in a point, which is 0 along the opposite edge. */
typedef struct {
    lane per_x, per_z;
    lane least; /* a seam's width beyond that edge */
} Weight;

AMB_INLINE Weight weight_of(lane per_x, lane per_z, float seam) {
    return (Weight){per_x, per_z, -seam * (absolute(per_x) + absolute(per_z)) - 1e-6f};
}

AMB_INLINE void look_at_leaf(Packet *packet, PointSet points, int index) {
    const Leaf *leaf = &packet->mesh->leaves[index];
    float seam = packet->mesh->seam;
    Vec a = points_from(&packet->origin, leaf->corners[0]);
    Vec b = points_from(&packet->origin, leaf->corners[1]);
    Vec c = points_from(&packet->origin, leaf->corners[2]);
    lane per_area = load_lanes(leaf->per_area);
    Weight to_b = weight_of((a.z - c.z) * per_area, (c.x - a.x) * per_area, seam);
    Weight to_c = weight_of((b.z - a.z) * per_area, (a.x - b.x) * per_area, seam);
    Weight to_a = weight_of(to_b.per_x + to_c.per_x, to_b.per_z + to_c.per_z, seam);
    /* Widened edges meet far beyond a sliver's tip, so its box bounds it too. */
    Vec low = {least_of(a.x, b.x, c.x) - seam, least_of(a.y, b.y, c.y),
               least_of(a.z, b.z, c.z) - seam};
    Vec high = {greatest_of(a.x, b.x, c.x) + seam, greatest_of(a.y, b.y, c.y),
                greatest_of(a.z, b.z, c.z) + seam};

    for (; points; points &= points - 1) {
        int i = __builtin_ctzll(points);
        Vec point = vec_from(packet->offsets[i]);
        lane x = point.x - a.x, z = point.z - a.z;
        lane u = x * to_b.per_x + z * to_b.per_z, v = x * to_c.per_x + z * to_c.per_z;
        lane w = 1 - u - v;
        lane height = greater(lesser(a.y + (u * (b.y - a.y) + v * (c.y - a.y)), high.y), low.y);
        lane rank = pick(least_of(u, v, w) < 0, height - CRACK_DEPTH * seam, height);
        unsigned under = bits_of((u >= to_b.least) & (v >= to_c.least) & (w >= to_a.least) &
                                 (point.x >= low.x) & (point.x <= high.x) & (point.z >= low.z) &
                                 (point.z <= high.z) & (height <= point.y + seam));
        for (; under; under &= under - 1) {
            int triangle = __builtin_ctz(under);
            if (rank[triangle] > packet->best[i]) {
                packet->best[i] = rank[triangle];
                packet->heights[i] = height[triangle];
                packet->found[i] = index * FAN + triangle;
            }
        }
    }
}

typedef struct {
    const Node *parent;
    int child;
    PointSet points;
} Visit;

/* Down through the nodes in which the whole packet has only one way to go. */
AMB_INLINE const Node *first_fork(const Packet *packet, const Node *node, unsigned *children) {
    for (;;) {
        *children = children_within(node, packet->low, packet->high);
        if (*children == 0 || (*children & (*children - 1)))
            return node;
        int only = node->children[__builtin_ctz(*children)];
        if (only < 0)
            return node;
        node = &packet->mesh->nodes[only];
    }
}

/* The highest child comes off the stack first, and what it finds rules out those below. */
static void look_down(Packet *packet, int count) {
    Visit pending[MOST_PENDING];
    int waiting = 0, next = 0;
    PointSet points = fill_packet(packet, count);
    for (;;) {
        if (points && next < 0) {
            look_at_leaf(packet, points, ~next);
        } else if (points) {
            unsigned children;
            const Node *node = first_fork(packet, &packet->mesh->nodes[next], &children);
            for (; children; children &= children - 1) {
                pending[waiting++] = (Visit){node, __builtin_ctz(children), points};
                fetch_child(packet->mesh, node->children[__builtin_ctz(children)]);
            }
        }
        if (waiting == 0)
            return;
        Visit visit = pending[--waiting];
        points = points_over(packet, visit.points, visit.parent, visit.child);
        next = visit.parent->children[visit.child];
    }
}

static void begin_packet(Packet *packet, const amble_ground *ground, amble_point origin) {
    packet->mesh = (const Mesh *)ground;
    packet->origin = origin_at(origin);
}

static int packet_size(int left) {
    return left < PACKET ? left : PACKET;
}

void amb_mesh_heights(const amble_ground *ground, amble_point origin, const amble_vec3 *offsets,
                      float *heights, int count) {
    Packet packet;
    begin_packet(&packet, ground, origin);
    for (int done = 0; done < count; done += packet_size(count - done)) {
        packet.offsets = offsets + done;
        packet.heights = heights + done;
        look_down(&packet, packet_size(count - done));
    }
}

static amble_hit hit_of(const Packet *packet, int i) {
    if (isnan(packet->heights[i]))
        return (amble_hit){.height = NAN, .normal = {0, 1, 0}};
    const Leaf *leaf = &packet->mesh->leaves[packet->found[i] / FAN];
    amble_vec3 n = amb_triangle_normal(leaf, packet->found[i] % FAN);
    return (amble_hit){.height = packet->heights[i],
                       .normal = n.y > 0 ? n : (amble_vec3){0 - n.x, 0 - n.y, 0 - n.z},
                       .tag = leaf->tags[packet->found[i] % FAN]};
}

void amb_mesh_hits(const amble_ground *ground, amble_point origin, const amble_vec3 *offsets,
                   amble_hit *hits, int count) {
    float heights[PACKET];
    Packet packet;
    begin_packet(&packet, ground, origin);
    packet.heights = heights;
    for (int done = 0; done < count; done += packet_size(count - done)) {
        packet.offsets = offsets + done;
        look_down(&packet, packet_size(count - done));
        for (int i = 0; i < packet_size(count - done); i++)
            hits[done + i] = hit_of(&packet, i);
    }
}

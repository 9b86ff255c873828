/* The five generic meshes. They are computed on request, so the core keeps no tables. */
#include "rig/shapes.h"

#include "base/error.h"
#include "rig/angles.h"

#define BEVEL 0.05f    /* of the unit cube */
#define CAP 0.25f      /* a capsule's ends are round when it is twice as long as it is wide */
#define SIDES 16       /* a multiple of 4, so that round shapes touch their cube */
#define SPHERE_BANDS 5 /* from a pole to the equator */
#define CAP_BANDS 4

/* Counts what it is given, and writes it to whichever arrays it has. */
typedef struct {
    amble_vertex *vertices;
    uint32_t *indices;
    amble_mesh_size size;
} Mesh;

static int add_vertex(Mesh *mesh, Vec position, Vec normal) {
    if (mesh->vertices)
        mesh->vertices[mesh->size.vertices] =
            (amble_vertex){vec3_from(position), vec3_from(normalized(normal))};
    return mesh->size.vertices++;
}

/* A triangle with a repeated corner, as at a pole, is left out. */
static void add_triangle(Mesh *mesh, int a, int b, int c) {
    if (a == b || b == c || c == a)
        return;
    if (mesh->indices)
        memcpy(mesh->indices + mesh->size.indices,
               (uint32_t[]){(uint32_t)a, (uint32_t)b, (uint32_t)c}, 3 * sizeof(uint32_t));
    mesh->size.indices += 3;
}

static void add_quad(Mesh *mesh, int a, int b, int c, int d) {
    add_triangle(mesh, a, b, c);
    add_triangle(mesh, a, c, d);
}

/* ---- Box ---- */

/* A corner is three bits, one for each axis, and has a vertex on each of its three faces. A bevel
 * blends the normals of the faces that it joins, and so shades as a rounded edge. */
static int box_vertex(int corner, int face_axis) {
    return 3 * corner + face_axis % 3;
}

static void add_box_corner(Mesh *mesh, int corner) {
    Vec sign = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1};
    Vec normals[3] = {{sign.x, 0, 0}, {0, sign.y, 0}, {0, 0, sign.z}};
    for (int axis = 0; axis < 3; axis++)
        add_vertex(mesh, add_scaled(scaled(sign, 0.5f - BEVEL), normals[axis], BEVEL),
                   normals[axis]);
    int second = sign.x * sign.y * sign.z > 0 ? 1 : 2;
    add_triangle(mesh, box_vertex(corner, 0), box_vertex(corner, second),
                 box_vertex(corner, 3 - second));
}

/* The two faces across an axis, and the four bevels along it. */
static void add_box_sides(Mesh *mesh, int axis) {
    int along = 1 << axis, u = 1 << (axis + 1) % 3, v = 1 << (axis + 2) % 3;
    int around[4] = {0, u, u | v, v}; /* counter-clockwise about the axis */
    int low[4], high[4];
    for (int i = 0; i < 4; i++) {
        int near = around[i], far = near | along;
        int before = axis + 1 + i % 2, after = axis + 2 - i % 2;
        add_quad(mesh, box_vertex(near, before), box_vertex(near, after), box_vertex(far, after),
                 box_vertex(far, before));
        low[i] = box_vertex(near, axis);
        high[i] = box_vertex(far, axis);
    }
    add_quad(mesh, low[3], low[2], low[1], low[0]);
    add_quad(mesh, high[0], high[1], high[2], high[3]);
}

static void build_box(Mesh *mesh) {
    for (int corner = 0; corner < 8; corner++)
        add_box_corner(mesh, corner);
    for (int axis = 0; axis < 3; axis++)
        add_box_sides(mesh, axis);
}

/* ---- Wedge ---- */

static void add_flat_face(Mesh *mesh, const Vec *corners, int count) {
    Vec normal = cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0]));
    int first = mesh->size.vertices;
    for (int i = 0; i < count; i++)
        add_vertex(mesh, corners[i], normal);
    for (int i = 2; i < count; i++)
        add_triangle(mesh, first, first + i - 1, first + i);
}

static void build_wedge(Mesh *mesh) {
    Vec left[3] = {{0.5f, -0.5f, -0.5f}, {0.5f, 0.5f, -0.5f}, {0.5f, -0.5f, 0.5f}}, right[3];
    for (int i = 0; i < 3; i++)
        right[i] = (Vec){-0.5f, left[i].y, left[i].z};
    add_flat_face(mesh, left, 3);
    add_flat_face(mesh, (Vec[]){right[2], right[1], right[0]}, 3);
    for (int i = 0, next = 1; i < 3; i++, next = (i + 1) % 3)
        add_flat_face(mesh, (Vec[]){left[i], right[i], right[next], left[next]}, 4);
}

/* ---- Round shapes: a profile turned about Y ---- */

typedef struct {
    float radius, y;
    float normal_out, normal_up;
} Ring;

static int ring_vertex(Ring ring, int first, int side) {
    return ring.radius > 0 ? first + side % SIDES : first;
}

static int add_ring(Mesh *mesh, Ring ring) {
    int first = mesh->size.vertices;
    for (int side = 0; side < (ring.radius > 0 ? SIDES : 1); side++) {
        Turn t = amb_turn_of_degrees(360.0f * (float)side / SIDES);
        add_vertex(mesh, (Vec){ring.radius * t.sin, ring.y, ring.radius * t.cos},
                   (Vec){ring.normal_out * t.sin, ring.normal_up, ring.normal_out * t.cos});
    }
    return first;
}

/* The rings run from the bottom pole to the top one. */
static void add_turned(Mesh *mesh, const Ring *rings, int count) {
    int below = add_ring(mesh, rings[0]);
    for (int i = 1; i < count; i++) {
        int above = add_ring(mesh, rings[i]);
        for (int side = 0; side < SIDES; side++)
            add_quad(mesh, ring_vertex(rings[i - 1], below, side),
                     ring_vertex(rings[i - 1], below, side + 1),
                     ring_vertex(rings[i], above, side + 1), ring_vertex(rings[i], above, side));
        below = above;
    }
}

static void build_cylinder(Mesh *mesh) {
    const float inset = 0.5f - BEVEL;
    Ring rings[] = {{0, -0.5f, 0, -1},   {inset, -0.5f, 0, -1}, {0.5f, -inset, 1, 0},
                    {0.5f, inset, 1, 0}, {inset, 0.5f, 0, 1},   {0, 0.5f, 0, 1}};
    add_turned(mesh, rings, sizeof rings / sizeof *rings);
}

/* Two half ellipsoids, each `cap` high, and the tube between them if they do not meet. */
static void build_capped(Mesh *mesh, float cap, int bands) {
    Ring rings[2 * (SPHERE_BANDS + 1)];
    int count = 2 * bands + (cap < 0.5f ? 2 : 1);
    for (int i = 0; i <= bands; i++) {
        Turn from_pole = amb_turn_of_degrees(90 * (float)i / (float)bands);
        Ring top = {0.5f * from_pole.sin, 0.5f - cap + cap * from_pole.cos, cap * from_pole.sin,
                    0.5f * from_pole.cos};
        rings[i] = (Ring){top.radius, -top.y, top.normal_out, -top.normal_up};
        rings[count - 1 - i] = top;
    }
    add_turned(mesh, rings, count);
}

/* ---- Public calls ---- */

static amble_mesh_size build(amble_shape shape, Mesh mesh) {
    switch (shape) {
    case AMBLE_SHAPE_BOX:
        build_box(&mesh);
        break;
    case AMBLE_SHAPE_WEDGE:
        build_wedge(&mesh);
        break;
    case AMBLE_SHAPE_CYLINDER:
        build_cylinder(&mesh);
        break;
    case AMBLE_SHAPE_CAPSULE:
        build_capped(&mesh, CAP, CAP_BANDS);
        break;
    case AMBLE_SHAPE_SPHERE:
        build_capped(&mesh, 0.5f, SPHERE_BANDS);
        break;
    }
    return mesh.size;
}

int amb_shape_vertices(amble_shape shape, amble_vertex vertices[AMB_MOST_SHAPE_VERTICES]) {
    _Static_assert(CAP_BANDS <= SPHERE_BANDS &&
                       2 * SPHERE_BANDS * SIDES + 2 <= AMB_MOST_SHAPE_VERTICES,
                   "the round shapes must fit their arrays");
    return build(shape, (Mesh){.vertices = vertices}).vertices;
}

const char *amble_shape_name(amble_shape shape) {
    static const char *const names[] = {"box", "wedge", "cylinder", "capsule", "sphere"};
    return (unsigned)shape < AMBLE_SHAPE_COUNT ? names[shape] : NULL;
}

amble_mesh_size amble_shape_size(amble_shape shape) {
    return build(shape, (Mesh){0});
}

bool amble_shape_mesh(amble_shape shape, amble_vertex *vertices, uint32_t *indices,
                      amble_mesh_size room, amble_error *error) {
    if (!amble_shape_name(shape))
        return amb_fail(error, AMBLE_INVALID, "there is no shape %d", (int)shape);
    if (!vertices || !indices)
        return amb_fail(error, AMBLE_INVALID, "an array for the shape's mesh is null");
    amble_mesh_size needed = amble_shape_size(shape);
    if (room.vertices < needed.vertices || room.indices < needed.indices)
        return amb_fail(error, AMBLE_INVALID,
                        "a %s has %d vertices and %d indices, but there is room for %d and %d",
                        amble_shape_name(shape), needed.vertices, needed.indices, room.vertices,
                        room.indices);
    build(shape, (Mesh){.vertices = vertices, .indices = indices});
    return true;
}

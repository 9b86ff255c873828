/* Builds a mesh's tree by halving its triangles along their longest side, again and again. That
 * fixes the tree's size and depth beforehand, whatever the triangles are like. */
#include "ground/mesh.h"

#include <math.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/vector.h"

#define LEAST_UPRIGHT 1e-3 /* of a unit normal: a steeper face is a wall and nothing else */
#define WIDEST_SEAM 1.0f   /* metres */
#define LEAST_AREA 1e-18   /* m^2, doubled; a smaller triangle has no direction */

static const GroundKind mesh_kind = {.heights = amb_mesh_heights, .hits = amb_mesh_hits};

const amble_mesh_ground *amble_ground_mesh(const amble_ground *ground) {
    return ground && ground->kind == &mesh_kind ? &((const Mesh *)ground)->shape : NULL;
}

/* ---- Triangles ------------------------------------------------------------------------------- */

typedef struct {
    amble_vec3 corners[3];
} Triangle;

static size_t vertex_index(const amble_mesh_ground_def *def, int triangle, int corner) {
    size_t place = 3 * (size_t)triangle + (size_t)corner;
    return def->indices ? def->indices[place] : place;
}

static Triangle triangle_of(const amble_mesh_ground_def *def, int index) {
    Triangle triangle;
    for (int corner = 0; corner < 3; corner++)
        triangle.corners[corner] = def->vertices[vertex_index(def, index, corner)];
    return triangle;
}

static amble_point side_of(amble_vec3 from, amble_vec3 to) {
    return (amble_point){(double)to.x - (double)from.x, (double)to.y - (double)from.y,
                         (double)to.z - (double)from.z};
}

/* Along its normal, and twice its area long. Doubles keep a sliver's direction. */
static amble_point area_of(Triangle t) {
    amble_point a = side_of(t.corners[0], t.corners[1]), b = side_of(t.corners[0], t.corners[2]);
    return (amble_point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double size_of(amble_point v) {
    return sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
}

amble_vec3 amb_triangle_normal(const Leaf *leaf, int triangle) {
    Origin zero = {0};
    Triangle t;
    for (int corner = 0; corner < 3; corner++)
        t.corners[corner] = corner_from(&zero, leaf, triangle, corner);
    amble_point area = area_of(t);
    double per_size = 1 / size_of(area);
    return (amble_vec3){(float)(area.x * per_size), (float)(area.y * per_size),
                        (float)(area.z * per_size)};
}

static bool is_near_enough(amble_vec3 v) {
    return fabsf(v.x) <= GREATEST_HEIGHT && fabsf(v.y) <= GREATEST_HEIGHT &&
           fabsf(v.z) <= GREATEST_HEIGHT;
}

static bool check_triangle(const amble_mesh_ground_def *def, int triangle, amble_error *error) {
    for (int corner = 0; corner < 3; corner++) {
        size_t index = vertex_index(def, triangle, corner);
        if (index >= (size_t)def->vertex_count)
            return amb_fail(error, AMBLE_INVALID, "triangle %d uses vertex %zu, and there are %d",
                            triangle, index, def->vertex_count);
        if (!is_near_enough(def->vertices[index]))
            return amb_fail(error, AMBLE_INVALID,
                            "vertex %zu is not a place within %g metres of the origin", index,
                            (double)GREATEST_HEIGHT);
    }
    return true;
}

static bool check_definition(const amble_mesh_ground_def *def, amble_error *error) {
    if (def->triangle_count < 1 || def->vertex_count < 1 || !def->vertices)
        return amb_fail(error, AMBLE_INVALID, "a mesh needs vertices and at least one triangle");
    if (def->triangle_count > AMBLE_MAX_GROUND_TRIANGLES)
        return amb_fail(error, AMBLE_LIMIT, "a mesh of %d triangles is past the limit of %d",
                        def->triangle_count, AMBLE_MAX_GROUND_TRIANGLES);
    if (!check_float_range("a mesh's seam", def->seam, 0, WIDEST_SEAM, "metres", error))
        return false;
    for (int triangle = 0; triangle < def->triangle_count; triangle++)
        if (!check_triangle(def, triangle, error))
            return false;
    return true;
}

/* ---- Sorting --------------------------------------------------------------------------------- */

typedef struct {
    float center[3];
    int triangle;
} Item;

typedef struct {
    float low[3], high[3];
} Box;

static const Box EMPTY_BOX = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static void include(Box *box, const float *point) {
    for (int axis = 0; axis < 3; axis++) {
        box->low[axis] = lesser(box->low[axis], point[axis]);
        box->high[axis] = greater(box->high[axis], point[axis]);
    }
}

static Box box_of(Triangle t) {
    Box box = EMPTY_BOX;
    for (int corner = 0; corner < 3; corner++)
        include(&box, (float[]){t.corners[corner].x, t.corners[corner].y, t.corners[corner].z});
    return box;
}

/* Leaves out the triangles that have no area, and counts the rest. */
static int list_items(const amble_mesh_ground_def *def, Item *items) {
    int count = 0;
    for (int index = 0; index < def->triangle_count; index++) {
        Triangle triangle = triangle_of(def, index);
        Box box = box_of(triangle);
        for (int axis = 0; axis < 3; axis++)
            items[count].center[axis] = (box.low[axis] + box.high[axis]) / 2;
        items[count].triangle = index;
        count += size_of(area_of(triangle)) > LEAST_AREA;
    }
    return count;
}

static int longest_axis(const Item *items, int count) {
    Box box = EMPTY_BOX;
    for (int i = 0; i < count; i++)
        include(&box, items[i].center);
    int longest = 0;
    for (int axis = 1; axis < 3; axis++)
        if (box.high[axis] - box.low[axis] > box.high[longest] - box.low[longest])
            longest = axis;
    return longest;
}

/* Hoare's selection: no item before `cut` ends up further along than one after it. Pivots are
 * drawn from a fixed sequence, so that no ordinary order of triangles is a slow one. */
static void divide(Item *items, int count, int cut) {
    int axis = longest_axis(items, count);
    uint32_t draw = (uint32_t)count;
    for (int first = 0, last = count - 1; first < last;) {
        draw = draw * 1664525u + 1013904223u;
        float pivot = items[first + (int)((draw >> 4) % (uint32_t)(last - first + 1))].center[axis];
        int i = first, k = last;
        while (i <= k) {
            while (items[i].center[axis] < pivot)
                i++;
            while (items[k].center[axis] > pivot)
                k--;
            if (i > k)
                break;
            Item held = items[i];
            items[i++] = items[k];
            items[k--] = held;
        }
        first = k < cut ? i : first;
        last = cut < i ? k : last;
    }
}

/* ---- The tree -------------------------------------------------------------------------------- */

typedef struct {
    const amble_mesh_ground_def *def;
    Mesh *mesh;
    int node_count;
} Builder;

typedef struct {
    Box box;
    int32_t reference;
    bool is_steep;
} Child;

/* Every child of a node is a full tree of this many triangles, but the last. */
static int triangles_per_child(int count) {
    int each = FAN;
    while (each * FAN < count)
        each *= FAN;
    return each;
}

static int most_nodes(int leaves) {
    int nodes = 0;
    do {
        leaves = (leaves + FAN - 1) / FAN;
        nodes += leaves;
    } while (leaves > 1);
    return nodes;
}

static void store_triangle(Leaf *leaf, int place, Triangle triangle) {
    for (int corner = 0; corner < 3; corner++) {
        leaf->corners[corner][0][place] = triangle.corners[corner].x;
        leaf->corners[corner][1][place] = triangle.corners[corner].y;
        leaf->corners[corner][2][place] = triangle.corners[corner].z;
    }
    amble_point area = area_of(triangle);
    bool is_wall = fabs(area.y) < LEAST_UPRIGHT * size_of(area);
    leaf->per_area[place] = is_wall ? NAN : (float)(1 / area.y);
}

static bool is_steep(Triangle triangle) {
    amble_point area = area_of(triangle);
    return area.x * area.x + area.z * area.z > area.y * area.y;
}

static Child build_leaf(Builder *b, const Item *items, int count) {
    Child child = {.box = EMPTY_BOX, .reference = ~b->mesh->leaf_count};
    Leaf *leaf = &b->mesh->leaves[b->mesh->leaf_count++];
    for (int place = 0; place < FAN; place++) {
        int index = items[place < count ? place : 0].triangle;
        Triangle triangle = triangle_of(b->def, index);
        store_triangle(leaf, place, triangle);
        child.is_steep |= is_steep(triangle);
        leaf->tags[place] = b->def->tags ? b->def->tags[index] : 0;
        Box box = box_of(triangle);
        include(&child.box, box.low);
        include(&child.box, box.high);
    }
    return child;
}

static void sort_by_top(Child *children) {
    for (int i = 1; i < FAN; i++)
        for (int k = i; k > 0 && children[k].box.high[1] < children[k - 1].box.high[1]; k--) {
            Child held = children[k];
            children[k] = children[k - 1];
            children[k - 1] = held;
        }
}

/* Outward by the seam, and by what rounding can do to a place this far from the origin. */
static float widened(float edge, float seam, float outward) {
    return edge + outward * (seam + at_most(fabsf(edge), GREATEST_HEIGHT) * 0x1p-22f);
}

static void store_children(Node *node, Child *children, float seam) {
    sort_by_top(children);
    node->steep = 0;
    for (int i = 0; i < FAN; i++) {
        node->children[i] = children[i].reference;
        node->steep |= (unsigned)children[i].is_steep << i;
        for (int axis = 0; axis < 3; axis++) {
            node->low[axis][i] = widened(children[i].box.low[axis], seam, -1);
            node->high[axis][i] = widened(children[i].box.high[axis], seam, 1);
        }
    }
}

static void divide_among_children(Item *items, int count, int each) {
    int half = count > 2 * each ? 2 * each : count;
    if (half < count)
        divide(items, count, half);
    if (half > each)
        divide(items, half, each);
    if (count - half > each)
        divide(items + half, count - half, each);
}

static Child build_node(Builder *b, Item *items, int count) {
    Child whole = {.box = EMPTY_BOX, .reference = b->node_count++}, children[FAN];
    int each = triangles_per_child(count);
    divide_among_children(items, count, each);
    for (int i = 0; i < FAN; i++) {
        int first = i * each, share = count - first < each ? count - first : each;
        children[i] = (Child){.box = EMPTY_BOX, .reference = ~0};
        if (share <= 0)
            continue;
        children[i] = share <= FAN ? build_leaf(b, items + first, share)
                                   : build_node(b, items + first, share);
        include(&whole.box, children[i].box.low);
        include(&whole.box, children[i].box.high);
        whole.is_steep |= children[i].is_steep;
    }
    store_children(&b->mesh->nodes[whole.reference], children, b->def->seam);
    return whole;
}

static Mesh *build(const amble_mesh_ground_def *def, Item *items, amble_error *error) {
    int count = list_items(def, items), leaves = (count + FAN - 1) / FAN;
    if (count == 0) {
        amb_fail(error, AMBLE_NO_GROUND, "none of the mesh's triangles has any area");
        return NULL;
    }
    size_t head = (sizeof(Mesh) / CACHE_LINE + 1) * CACHE_LINE, nodes = (size_t)most_nodes(leaves);
    Mesh *mesh = amb_allocate(&def->allocator, 1,
                              head + nodes * sizeof(Node) + (size_t)leaves * sizeof(Leaf), error);
    if (!mesh)
        return NULL;
    mesh->ground = (amble_ground){&mesh_kind, def->allocator, mesh, def->tags != NULL};
    mesh->seam = def->seam;
    mesh->nodes = (Node *)((char *)mesh + head);
    mesh->leaves = (Leaf *)(mesh->nodes + nodes);
    Box box = build_node(&(Builder){def, mesh, 0}, items, count).box;
    mesh->shape = (amble_mesh_ground){
        count, {box.low[0], box.low[1], box.low[2]}, {box.high[0], box.high[1], box.high[2]}};
    return mesh;
}

amble_ground *amble_mesh_ground_create(const amble_mesh_ground_def *def, amble_error *error) {
    amble_mesh_ground_def known = amble_mesh_ground_defaults();
    if (!amb_read_sized(&known, def, "mesh ground definition", error) ||
        !check_definition(&known, error))
        return NULL;
    Item *items =
        amb_allocate(&known.allocator, (size_t)known.triangle_count, sizeof *items, error);
    Mesh *mesh = items ? build(&known, items, error) : NULL;
    amb_release(&known.allocator, items);
    return mesh ? &mesh->ground : NULL;
}

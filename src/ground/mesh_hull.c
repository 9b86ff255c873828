/* Whether a hull meets a mesh. The hull is convex, so a triangle is inside it if anything is left
 * after cutting away what lies beyond each face. */
#include "ground/mesh_lanes.h"
#include "ground/walls.h"

#define DIAGONAL 0.70710678f

enum {
    SIDES = 8,
    FACES = 2 * SIDES + 1,
    MOST_CORNERS = 2 * (3 + FACES) /* a cut adds one; the rest is for rounding */
};

/* Inside is where dot(normal, point) <= offset. */
typedef struct {
    amble_vec3 normal;
    float offset;
} Face;

typedef struct {
    Origin feet;
    Face faces[FACES];
} Solid;

static float larger(float a, float b) {
    return a > b ? a : b;
}

/* The underside comes first, since it rules out the most. */
static void shape_faces(const Hull *hull, Face *faces) {
    static const float AHEAD[SIDES] = {1, -1, 0, 0, DIAGONAL, DIAGONAL, -DIAGONAL, -DIAGONAL};
    static const float LEFT[SIDES] = {0, 0, 1, -1, DIAGONAL, -DIAGONAL, DIAGONAL, -DIAGONAL};
    for (int i = 0; i < SIDES; i++) {
        float ahead = AHEAD[i], left = LEFT[i];
        float x = ahead * hull->ahead_x + left * hull->ahead_z;
        float z = ahead * hull->ahead_z - left * hull->ahead_x;
        float end = ahead > 0 ? hull->front : hull->back;
        float reach = larger(ahead, -ahead) * (end - hull->corner) +
                      larger(left, -left) * (hull->flank - hull->corner) + hull->corner;
        faces[SIDES + i] = (Face){{x, 0, z}, reach};
        faces[i] = (Face){{x * hull->slope + hull->ahead_x * hull->grade, -1,
                           z * hull->slope + hull->ahead_z * hull->grade},
                          larger(ahead, 0) * hull->run * hull->slope - hull->step};
    }
    faces[FACES - 1] = (Face){{0, 1, 0}, hull->height};
}

static float beyond(const Face *face, amble_vec3 p) {
    return face->normal.x * p.x + face->normal.y * p.y + face->normal.z * p.z - face->offset;
}

static int cut(const Face *face, const amble_vec3 *corners, int count, amble_vec3 *kept) {
    int left = 0;
    amble_vec3 a = corners[count - 1];
    float from = beyond(face, a);
    for (int i = 0; i < count && left + 2 <= MOST_CORNERS; i++) {
        amble_vec3 b = corners[i];
        float to = beyond(face, b);
        if ((from < 0) != (to < 0)) {
            float t = from / (from - to);
            kept[left++] =
                (amble_vec3){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t};
        }
        if (to < 0)
            kept[left++] = b;
        a = b;
        from = to;
    }
    return left;
}

static bool is_inside(const Solid *solid, const Leaf *leaf, int triangle) {
    amble_vec3 corners[2][MOST_CORNERS];
    int count = 3;
    for (int corner = 0; corner < count; corner++)
        corners[0][corner] = corner_from(&solid->feet, leaf, triangle, corner);
    for (int i = 0; i < FACES && count > 0; i++)
        count = cut(&solid->faces[i], corners[i % 2], count, corners[1 - i % 2]);
    return count > 0;
}

/* Most triangles lie wholly beyond one face, which is quick to see. */
static bool meets_leaf(const Solid *solid, const Leaf *leaf) {
    Vec a = points_from(&solid->feet, leaf->corners[0]);
    Vec b = points_from(&solid->feet, leaf->corners[1]);
    Vec c = points_from(&solid->feet, leaf->corners[2]);
    unsigned near = 0xF;
    for (int i = 0; i < FACES && near; i++) {
        Vec normal = vec_from(solid->faces[i].normal);
        near &= bits_of(least_of(dot(normal, a), dot(normal, b), dot(normal, c)) <
                        solid->faces[i].offset);
    }
    for (; near; near &= near - 1)
        if (is_inside(solid, leaf, __builtin_ctz(near)))
            return true;
    return false;
}

static Vec corner_of_box(const Hull *hull, const Origin *feet, float sign, float height) {
    float x = sign * hull->ahead_x, z = sign * hull->ahead_z;
    float along_x = larger(x * hull->front, -x * hull->back) + larger(z, -z) * hull->flank;
    float along_z = larger(z * hull->front, -z * hull->back) + larger(x, -x) * hull->flank;
    return (Vec){splat(feet->rough[0] + (feet->rest[0] + sign * along_x)),
                 splat(feet->rough[1] + (feet->rest[1] + height)),
                 splat(feet->rough[2] + (feet->rest[2] + sign * along_z))};
}

bool amb_mesh_meets(const Mesh *mesh, amble_point origin, const Hull *hull) {
    Solid solid;
    solid.feet = origin_at(point_from(origin, hull->feet));
    float dip = larger(-hull->grade * hull->front, hull->grade * hull->back);
    Vec low = corner_of_box(hull, &solid.feet, -1, hull->step - dip);
    Vec high = corner_of_box(hull, &solid.feet, 1, hull->height);
    bool shaped = false; /* in the open, no leaf is near enough to need the faces */
    int pending[MOST_PENDING];
    pending[0] = 0;
    for (int waiting = 1; waiting > 0;) {
        int next = pending[--waiting];
        if (next >= 0) {
            const Node *node = &mesh->nodes[next];
            unsigned sought = hull->seeks_steep ? node->steep : ~0U;
            for (unsigned met = children_within(node, low, high) & sought; met; met &= met - 1)
                pending[waiting++] = node->children[__builtin_ctz(met)];
            continue;
        }
        if (!shaped)
            shape_faces(hull, solid.faces);
        shaped = true;
        if (meets_leaf(&solid, &mesh->leaves[~next]))
            return true;
    }
    return false;
}

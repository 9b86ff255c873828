/* What can be said of each bone before it is known which way is up. */
#include "base/box.h"
#include "base/memory.h"
#include "base/rotation.h"
#include "rig/character/anatomy.h"

#define SAME_PLACE 1e-4f /* of the body's size */
#define CENTERED 0.4f /* of a mesh's reach: a wedge's middle is nearer, and a limb's is at half */

static bool is_rigid_leaf(const Anatomy *anatomy, int index) {
    const Bone *bone = bone_of(anatomy, index);
    return bone->first_child < 0 && bone->moves_vertices && !bone->shares_vertices;
}

static int leaves_on_empty(const Anatomy *anatomy, int bone) {
    if (bone_of(anatomy, bone)->moves_vertices)
        return 0;
    int leaves = 0;
    FOR_EACH_CHILD (child, anatomy, bone)
        leaves += is_rigid_leaf(anatomy, child);
    return leaves;
}

/* Two empty nodes, one under the other, that both carry meshes. */
static bool is_limb_of_empties(const Anatomy *anatomy, int bone) {
    if (leaves_on_empty(anatomy, bone) == 0)
        return false;
    FOR_EACH_CHILD (child, anatomy, bone)
        if (leaves_on_empty(anatomy, child) > 0)
            return true;
    return false;
}

static bool is_assembled(const Anatomy *anatomy, int bone) {
    int parent = bone_of(anatomy, bone)->parent, limbs = 0;
    FOR_EACH_CHILD (child, anatomy, bone)
        limbs += is_limb_of_empties(anatomy, child);
    return limbs >= 2 || (parent >= 0 && anatomy->traits[parent].is_assembled);
}

static bool is_centered(const Anatomy *anatomy, int bone) {
    Vec origin = origin_of(anatomy, bone);
    return distance_between(anatomy->traits[bone].center, origin) <
           CENTERED * farthest_from(own_points(anatomy, bone), origin);
}

/* Exporters hang a rigid mesh on a node of its own, under the bone that moves it. Several such
 * leaves at places of their own are a toy's limbs instead, unless they are the boxes and balls that
 * a body is assembled from. The parent's parent must have been marked. */
static void mark_holders(Anatomy *anatomy, int parent) {
    Trait *trait = &anatomy->traits[parent];
    trait->is_assembled = is_assembled(anatomy, parent);
    trait->is_bare = !bone_of(anatomy, parent)->moves_vertices;
    int leaves = leaves_on_empty(anatomy, parent);
    FOR_EACH_CHILD (child, anatomy, parent) {
        if (leaves == 0 || !is_rigid_leaf(anatomy, child))
            continue;
        float apart = distance_between(origin_of(anatomy, child), origin_of(anatomy, parent));
        if (leaves == 1 || apart < SAME_PLACE * anatomy->size ||
            (trait->is_assembled && is_centered(anatomy, child))) {
            anatomy->traits[child].is_holder = true;
            trait->is_bare = false;
        }
    }
}

static Vec center_of(const Anatomy *anatomy, int bone) {
    Points points = own_points(anatomy, bone);
    Vec origin = origin_of(anatomy, bone), sum = {0};
    for (const Vec *point = points.begin; point < points.end; point++)
        sum = add(sum, subtract(*point, origin));
    return add_scaled(origin, sum, 1 / at_least((float)(points.end - points.begin), 1));
}

static Vec farthest_point(const Vec *points, int count, Vec from) {
    Vec end = from;
    for (int i = 0; i < count; i++)
        if (distance_between(points[i], from) > distance_between(end, from))
            end = points[i];
    return end;
}

static int subtree_size(const Anatomy *anatomy, int bone) {
    return bone_of(anatomy, bone)->end_rank - bone_of(anatomy, bone)->rank;
}

/* The surface, or else the bones without the cameras and lights that stand around them. */
static Points body_points(const Anatomy *anatomy) {
    const Skeleton *skeleton = anatomy->skeleton;
    if (anatomy->has_mesh)
        return (Points){skeleton->points, skeleton->points + skeleton->point_count};
    Points points = {anatomy->origins, anatomy->origins + skeleton->count};
    for (int rank = 0; rank < skeleton->count; rank++)
        if (4 * subtree_size(anatomy, skeleton->order[rank]) > 3 * skeleton->count)
            points = subtree_points(anatomy, skeleton->order[rank]);
    return points;
}

/* From any point to the farthest, and from there to the farthest again. */
static void measure_size(Anatomy *anatomy) {
    Points body = body_points(anatomy);
    const Vec *points = body.begin;
    int count = (int)(body.end - body.begin);
    Vec one = farthest_point(points, count, points[0]), other = farthest_point(points, count, one);
    anatomy->size = distance_between(one, other);
    Box box = NO_BOX;
    Vec mean = {0};
    for (int i = 0; i < count; i++) {
        box = box_with(box, points[i]);
        mean = add_scaled(mean, points[i], 1 / (float)count);
    }
    /* Vertices crowd in a face, but bones are spread much as weight is. */
    anatomy->middle = anatomy->has_mesh ? box_middle(box) : mean;
}

bool amb_anatomy_open(Anatomy *anatomy, Draft *draft) {
    const Skeleton *skeleton = draft->skeleton;
    const amble_allocator *allocator = &skeleton->def.allocator;
    size_t count = (size_t)skeleton->count;
    *anatomy = (Anatomy){.skeleton = skeleton,
                         .draft = draft,
                         .traits = amb_allocate(allocator, count, sizeof(Trait), &draft->mistake),
                         .origins = amb_allocate(allocator, count, sizeof(Vec), &draft->mistake),
                         .has_mesh = skeleton->point_count > 0};
    if (!anatomy->traits || !anatomy->origins)
        return false;
    for (int rank = 0; rank < skeleton->count; rank++)
        anatomy->origins[rank] = origin_of(anatomy, skeleton->order[rank]);
    measure_size(anatomy);
    for (int rank = skeleton->count - 1; rank >= 0; rank--) {
        int bone = skeleton->order[rank], parent = skeleton->bones[bone].parent;
        Trait *trait = &anatomy->traits[bone];
        trait->is_solid |= !anatomy->has_mesh || skeleton->bones[bone].moves_vertices;
        trait->center = center_of(anatomy, bone);
        if (parent >= 0)
            anatomy->traits[parent].is_solid |= trait->is_solid;
    }
    for (int rank = 0; rank < skeleton->count; rank++)
        mark_holders(anatomy, skeleton->order[rank]);
    return true;
}

void amb_anatomy_close(Anatomy *anatomy) {
    amb_release(&anatomy->skeleton->def.allocator, anatomy->traits);
    amb_release(&anatomy->skeleton->def.allocator, anatomy->origins);
}

Path amb_path_between(const Anatomy *anatomy, int top, int bottom) {
    int count = bone_of(anatomy, bottom)->depth + 1 - (top < 0 ? 0 : bone_of(anatomy, top)->depth);
    Path path = {.count = count < LONGEST_PATH ? count : LONGEST_PATH};
    for (int i = path.count - 1; i >= 0; i--, bottom = bone_of(anatomy, bottom)->parent)
        path.bones[i] = bottom;
    return path;
}

OuterFrames amb_outer_frames(const Anatomy *anatomy) {
    const Skeleton *skeleton = anatomy->skeleton;
    OuterFrames frames = {1, {identity_basis()}, {-1}};
    for (int rank = 0; rank < skeleton->count && frames.count < MOST_FRAMES; rank++) {
        int bone = skeleton->order[rank];
        if (2 * subtree_size(anatomy, bone) <= skeleton->count)
            continue;
        amble_matrix matrix = matrix_from(skeleton->bones[bone].rest);
        frames.bones[frames.count] = bone;
        frames.axes[frames.count++] =
            basis_from_quaternion(amble_transform_from_matrix(&matrix).rotation);
        if (skeleton->bones[bone].moves_vertices)
            break;
    }
    return frames;
}

bool amb_is_prop(const Anatomy *anatomy, int bone) {
    int parent = bone_of(anatomy, bone)->parent;
    if (!is_rigid_leaf(anatomy, bone) || parent < 0)
        return false;
    /* In a body that is rigid all through, its hands and its head are such leaves too. */
    for (; parent >= 0; parent = bone_of(anatomy, parent)->parent)
        if (bone_of(anatomy, parent)->shares_vertices)
            return true;
    return false;
}

/* The bounds in the stance of a bone's own surface and its holders', as far as that lies beyond a
 * plane through `from` that faces along `way`. A zero `way` takes in all of it. */
static Box box_beyond(const Anatomy *anatomy, int bone, Vec from, Vec way) {
    Box box = NO_BOX;
    for (int at = bone; at >= 0; at = at == bone ? bone_of(anatomy, bone)->first_child
                                                 : bone_of(anatomy, at)->next_sibling) {
        if (at != bone && (!anatomy->traits[at].is_holder || amb_is_prop(anatomy, at)))
            continue;
        Points points = own_points(anatomy, at);
        Frame motion = amb_draft_motion(anatomy->draft, at);
        for (const Vec *point = points.begin; point < points.end; point++)
            if (dot(subtract(placed(motion, *point), from), way) >= 0)
                box = box_with(box, placed(motion, *point));
    }
    return box.low.x > box.high.x ? box_with(box, place_of(anatomy, bone)) : box;
}

static Box own_box(const Anatomy *anatomy, int bone) {
    return box_beyond(anatomy, bone, (Vec){0}, (Vec){0});
}

float amb_own_bulk(const Anatomy *anatomy, int bone) {
    Box box = own_box(anatomy, bone);
    Vec size = scaled(subtract(box.high, box.low), 1 / anatomy->leg_length);
    return size.x * size.y * size.z;
}

/* From the near half to the far one, since a toy's pivot may lie anywhere in its limb. */
Vec amb_along_surface(const Anatomy *anatomy, int bone) {
    Vec middle = box_middle(own_box(anatomy, bone)),
        way = subtract(middle, place_of(anatomy, bone));
    for (int pass = 0; pass < 3; pass++)
        way = subtract(box_middle(box_beyond(anatomy, bone, middle, way)),
                       box_middle(box_beyond(anatomy, bone, middle, scaled(way, -1))));
    return way;
}

float amb_own_reach(const Anatomy *anatomy, int bone) {
    Box box = own_box(anatomy, bone);
    Vec size = subtract(box.high, box.low);
    return distance_between(box_middle(box), place_of(anatomy, bone)) +
           greater(size.x, greater(size.y, size.z)) / 2;
}

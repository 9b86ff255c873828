/* A walker's pose as the local transforms of the skeleton that its rig was made from. */
#include "base/error.h"
#include "base/rotation.h"
#include "rig/angles.h"
#include "rig/rig.h"
#include "world/world.h"

#define SAME_SCALE 1e-4f /* a scale this near to its rest's is that, but for rounding */

typedef struct {
    const amble_rig *rig;
    const amble_matrix *joints;
    amble_matrix placement;
    amble_transform *transforms;
} Posing;

static amble_matrix placement_of(const amble_world *world, const amble_rig *rig,
                                 const amble_walker_state *state) {
    Basis b = turned_y(identity_basis(), amb_turn_of_degrees(state->heading));
    amble_matrix root =
        matrix_from((Frame){scaled_axes(b, (Vec){state->scale, state->scale, state->scale}),
                            way_between(world->origin, state->position)});
    return amble_matrix_multiply(&root, &rig->skeleton.to_body);
}

static amble_matrix on_its_joint(const Posing *posing, const amble_bone *bone) {
    return amble_matrix_multiply(&posing->joints[bone->joint], &bone->matrix);
}

/* Where an engine will put a bone that has been written. Under a stretched parent that is not
 * quite its joint's frame, since a transform holds no shear, so the walk goes on up the tree. */
static amble_matrix world_of(const Posing *posing, int index) {
    amble_matrix below = amble_matrix_identity(), top = posing->placement;
    for (; index >= 0; index = posing->rig->bones[index].parent) {
        const amble_bone *bone = &posing->rig->bones[index];
        if (bone->joint >= 0 && !posing->rig->has_stretched_bones) {
            top = on_its_joint(posing, bone);
            break;
        }
        amble_matrix local = amble_matrix_from_transform(&posing->transforms[index]);
        below = amble_matrix_multiply(&local, &below);
    }
    return amble_matrix_multiply(&top, &below);
}

static float scale_like(float size, float rest) {
    if (absolute(size - absolute(rest)) <= SAME_SCALE * size)
        return rest;
    return rest < 0 ? -size : size;
}

/* Mirrors along the axes that the rest does, so that it blends with the skeleton's own clips. */
static amble_transform transform_like(const amble_matrix *matrix, const amble_transform *rest) {
    Frame frame = frame_from(matrix);
    Basis b = frame.basis;
    Vec scale = {scale_like(length(b.x), rest->scale.x), scale_like(length(b.y), rest->scale.y),
                 scale_like(length(b.z), rest->scale.z)};
    if (volume_of(b) * scale.x * scale.y * scale.z < 0)
        scale.x = -scale.x;
    b = scaled_axes(b, scale);
    return (amble_transform){vec3_from(frame.origin), quaternion_from(nearest_rotation(b)),
                             vec3_from(scale)};
}

/* The translations are subtracted first, which keeps a short bone exact far from the origin. */
static amble_matrix relative_to(amble_matrix parent, amble_matrix child) {
    for (int row = 0; row < 3; row++) {
        child.m[row][3] -= parent.m[row][3];
        parent.m[row][3] = 0;
    }
    amble_matrix inverse = amble_matrix_inverse(&parent);
    return amble_matrix_multiply(&inverse, &child);
}

static bool is_flat(const amble_matrix *matrix) {
    Basis b = frame_from(matrix).basis;
    return !(absolute(volume_of(b)) > 1e-30f);
}

static amble_transform local_of(const Posing *posing, const amble_bone *bone) {
    if (bone->joint < 0 || is_flat(&bone->matrix))
        return bone->rest;
    const amble_bone *parent = amble_rig_bone(posing->rig, bone->parent);
    amble_matrix local =
        parent && parent->joint == bone->joint && !posing->rig->has_stretched_bones
            ? relative_to(parent->matrix, bone->matrix)
            : relative_to(world_of(posing, bone->parent), on_its_joint(posing, bone));
    amble_transform transform = transform_like(&local, &bone->rest);
    if (posing->rig->has_stretched_bones)
        transform.scale = bone->rest.scale;
    return transform;
}

static void carry_on_roots(const Posing *posing) {
    for (int i = 0; i < posing->rig->bone_count; i++) {
        if (posing->rig->bones[i].parent >= 0)
            continue;
        amble_matrix local = amble_matrix_from_transform(&posing->transforms[i]);
        amble_matrix carried = amble_matrix_multiply(&posing->placement, &local);
        posing->transforms[i] = transform_like(&carried, &posing->rig->bones[i].rest);
    }
}

bool amble_walker_get_bones(const amble_world *world, amble_walker walker,
                            amble_transform *placement, amble_transform *transforms, int count,
                            amble_error *error) {
    amble_walker_state state = {.size = sizeof state};
    if (!amble_walker_get_state(world, walker, &state, error))
        return false;
    const amble_rig *rig = amble_walker_rig(world, walker);
    if (!transforms)
        return amb_fail(error, AMBLE_INVALID, "the array of transforms is null");
    if (count != rig->bone_count)
        return amb_fail(error, AMBLE_INVALID, "rig \"%s\" has %d bones, not %d", rig->name,
                        rig->bone_count, count);
    Posing posing = {rig, amble_walker_matrices(world, walker), placement_of(world, rig, &state),
                     transforms};
    for (int i = 0; i < count; i++)
        transforms[rig->bone_order[i]] = local_of(&posing, &rig->bones[rig->bone_order[i]]);
    if (placement)
        *placement = amble_transform_from_matrix(&posing.placement);
    else
        carry_on_roots(&posing);
    return true;
}

/* Posing, aiming, and blending your own animation over the walk.
 *
 * Changes ease in over `seconds` of the world's time; with 0 the matrices show them at once. None
 * changes the walk underneath. When one moves the hips, the legs bend to keep the feet in place.
 * Angles are in degrees, as amble_joint_kind describes them, and targets are in the world. A
 * walker's first posture allocates.
 *
 * Threads: The rule in world.h covers these calls. */
#ifndef AMBLE_POSTURE_H
#define AMBLE_POSTURE_H

#include <amble/walker.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Holds a joint at these angles, within its limits, in place of the gait's. Posing any joint of a
 * leg takes that whole leg from the gait. */
AMBLE_API bool amble_walker_pose(amble_world *world, amble_walker walker, int joint,
                                 amble_vec3 angles, float seconds, amble_error *error);
/* Keeps turning a joint, within its limits, to point at a target. What points is the first marker
 * that it carries, or else an arm's last bone, or else the way that it faced at rest. Joint -1
 * aims the torso, the head, the arms and every mount, except for joints that carry a leg. A head
 * shares its turn with its neck. */
AMBLE_API bool amble_walker_aim(amble_world *world, amble_walker walker, int joint,
                                amble_point target, float seconds, amble_error *error);
/* The joint to aim for a look at something: the head, or else the top of the spine, or else -1. */
AMBLE_API int amble_rig_head(const amble_rig *rig);
/* Gives a posed or aimed joint, or the leg that it is in, back to the gait. -1 releases all. */
AMBLE_API bool amble_walker_release(amble_world *world, amble_walker walker, int joint,
                                    float seconds, amble_error *error);
/* The angles that a joint has now, whoever set them, leaving out any edit. */
AMBLE_API bool amble_walker_get_angles(const amble_world *world, amble_walker walker, int joint,
                                       amble_vec3 *angles, amble_error *error);

/* Translation x rotation x scale in a joint's own frame, after its angles and free of its limits.
 * Everything below the joint follows. */
typedef struct amble_edit {
    amble_vec3 translation; /* in the rig's metres */
    amble_vec3 rotation;    /* as a ball joint's angles */
    amble_vec3 scale;       /* a factor along each axis */
} amble_edit;

/* Lays an edit over a joint at once, in place of any earlier one. NULL removes it. */
AMBLE_API bool amble_walker_edit(amble_world *world, amble_walker walker, int joint,
                                 const amble_edit *edit, amble_error *error);

/* Your own animation, which shows at once and holds until the next call. `pose` has a matrix for
 * each of the rig's joints: from the joint to its parent in the rig's metres, as `attachment` is,
 * or for the root to body space. Any scale in it is left out. Each weight, from 0 to 1, is how far
 * that joint follows the pose in place of the walk; a leg's count as 0. NULL `weights` are all 0,
 * and a NULL `pose` is the rig at rest. Poses, aims and edits go on top. */
AMBLE_API bool amble_walker_blend(amble_world *world, amble_walker walker, const amble_matrix *pose,
                                  const float *weights, int count, amble_error *error);
/* Fades the whole walk, legs included, over that pose: `walk` is 1 for all of it and 0 for none. */
AMBLE_API bool amble_walker_fade(amble_world *world, amble_walker walker, float walk, float seconds,
                                 amble_error *error);

/* Where a named marker is now, such as a muzzle, in the same space as the joints' matrices. */
AMBLE_API bool amble_walker_get_marker(const amble_world *world, amble_walker walker,
                                       const char *name, amble_matrix *matrix, amble_error *error);

#ifdef __cplusplus
}
#endif
#endif

/* Poses for a renderer: many walkers' matrices in your own buffer, ready for upload.
 *
 * Threads: A format never changes, so any number of threads and worlds may share it. Writing poses
 * reads the world, and uses its `jobs`: with those, let one thread write at a time. */
#ifndef AMBLE_POSES_H
#define AMBLE_POSES_H

#include <amble/skeleton.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The most matrices that a format writes for one walker. */
#define AMBLE_MAX_POSE_ENTRIES 65536

/* Where each matrix takes its joint or bone. */
typedef enum amble_pose_space {
    AMBLE_POSE_WORLD,    /* to the world less its origin, as amble_walker_matrices gives */
    AMBLE_POSE_LOCAL,    /* to its parent, or for a root to the world */
    AMBLE_POSE_SKINNING, /* from the mesh to the world: the world matrix x the inverse bind */
} amble_pose_space;

/* How a matrix lies in the buffer. */
typedef enum amble_matrix_layout {
    AMBLE_MATRIX_ROWS_3X4,    /* 12 floats: an amble_matrix, three RGBA texels, HLSL's float3x4 */
    AMBLE_MATRIX_COLUMNS_4X4, /* 16 floats, as GLSL's mat4 and glTF have them */
} amble_matrix_layout;

/* Which matrices to write for each walker of a rig, and how. */
typedef struct amble_pose_format amble_pose_format;

/* How to make a format. */
typedef struct amble_pose_format_def {
    size_t size;
    const amble_rig *rig;       /* borrowed */
    amble_pose_space space;     /* of each matrix */
    amble_matrix_layout layout; /* of each matrix */
    /* Entries are the bones of the rig's skeleton, in place of its joints. A bone with no joint in
     * it or above it rides on the root joint. */
    bool of_bones;
    int count;          /* of `entries` and of `inverse_binds`, which are copied */
    const int *entries; /* as a skin lists them; NULL is every joint or bone, in order */
    /* For skinning: from the mesh to each entry. NULL suits a mesh that is bound at rest, in body
     * space for joints and in skeleton space for bones. */
    const amble_matrix *inverse_binds;
    amble_allocator allocator; /* of the format */
} amble_pose_format_def;

/* Every joint of that rig, as amble_walker_matrices gives them. */
static inline amble_pose_format_def amble_pose_format_defaults(const amble_rig *rig) {
    amble_pose_format_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.rig = rig;
    return def;
}

/* Makes a format. Free it with amble_pose_format_destroy. */
AMBLE_API amble_pose_format *amble_pose_format_create(const amble_pose_format_def *def,
                                                      amble_error *error);
/* Frees a format. */
AMBLE_API void amble_pose_format_destroy(amble_pose_format *format);
/* The bytes of one walker's pose. */
AMBLE_API size_t amble_pose_format_bytes(const amble_pose_format *format);

/* Writes each walker's pose in turn, on the world's threads. They must all have the format's rig.
 * Poses start `stride` bytes apart, or with 0 are packed. The buffer has `room` bytes, needs no
 * alignment and is never read, so it may be mapped from a GPU. It allocates nothing. */
AMBLE_API bool amble_world_write_poses(const amble_world *world, const amble_pose_format *format,
                                       const amble_walker *walkers, int count, void *buffer,
                                       size_t stride, size_t room, amble_error *error);

#ifdef __cplusplus
}
#endif
#endif

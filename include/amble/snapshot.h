/* Saving and rewinding: snapshots of a whole world, and records of one walker.
 *
 * Threads: Each of these is a call on a world, and world.h's rule covers it. A snapshot's bytes are
 * only read, so several worlds may restore the same ones at once. */
#ifndef AMBLE_SNAPSHOT_H
#define AMBLE_SNAPSHOT_H

#include <amble/walker.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Snapshots: exact, and for one release alone --------------------------------------------- */

/* A snapshot is bytes, which you own and may copy, at any alignment. It holds the world's time,
 * origin, avoidance and last events, and every walker with its id, posture, trip and path. It does
 * not hold rigs, the ground, or the rest of the world's definition. Worlds in the same state give
 * the same bytes, whatever their lanes and threads. */

/* The bytes that a snapshot would take now; 0 for a null world. */
AMBLE_API size_t amble_world_snapshot_size(const amble_world *world);
/* Gives the bytes that it wrote, or 0 if `room` has too few. It allocates nothing. */
AMBLE_API size_t amble_world_save(const amble_world *world, void *buffer, size_t room,
                                  amble_error *error);

/* Replaces all of a world's state. On the same ground, it then goes on with the same bits as the
 * world that was saved. That may be another world, in another process.
 *
 * Each walker needs a rig that is alike in every value to the one that it was saved with. That is
 * looked for among the world's walkers, and then in `rigs`, which may be NULL and in any order. A
 * rig that is taken from there is borrowed, as a new walker's is. The world owns its copies of the
 * snapshot's paths, and lets go of those that it had borrowed.
 *
 * Walkers that were added since the snapshot are gone, and their ids will be given out again.
 * Pointers to matrices and events no longer hold. It allocates only for paths, and for what the
 * world has no room for yet.
 *
 * Fails with AMBLE_INVALID if the snapshot is cut or altered, or is of other rigs or another
 * release. The bytes need not be trusted: forged ones can spoil the walk, but not the memory. */
AMBLE_API bool amble_world_restore(amble_world *world, const void *snapshot, size_t size,
                                   const amble_rig *const *rigs, int rig_count, amble_error *error);

/* ---- Records: small, and good for every later release ---------------------------------------- */

/* For save games and replication. It has no padding and the same layout on every platform, so its
 * bytes may be stored as they are. Later releases may add fields at its end, and will read this
 * one by its size. */
typedef struct amble_walker_record {
    uint32_t size;          /* bytes: set it to `sizeof` before amble fills the rest */
    float heading;          /* degrees to the left of +Z */
    amble_point position;   /* metres, level with its feet */
    amble_command velocity; /* what it is doing */
    amble_command command;  /* what it was asked to do */
    /* Its style, in amble_style's units. */
    float stride, step_height, stance_width, crouch, bounce, sway, lean, arm_swing, asymmetry, idle;
} amble_walker_record;

/* Fills a record, whose size is set, with the walker as it is now. */
AMBLE_API bool amble_walker_get_record(const amble_world *world, amble_walker walker,
                                       amble_walker_record *record, amble_error *error);
/* Puts a walker on the ground at that place, in mid-stride at that velocity, as far as its body and
 * its limits allow. One that is moving much like that already keeps its rhythm. It ends a trip,
 * follow mode, a jump and a reach; the rest of the walker stays as it is. Fails with
 * AMBLE_NO_GROUND if there is nothing to stand on. It allocates nothing. */
AMBLE_API bool amble_walker_set_record(amble_world *world, amble_walker walker,
                                       const amble_walker_record *record, amble_error *error);

#ifdef __cplusplus
}
#endif
#endif

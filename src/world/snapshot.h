/* The bytes of a snapshot, in order:
 *
 *     a Header
 *     a Slot for each index that the world has given out
 *     for each slot that is taken: a Label, a Gait and a Planner, and as far as the label says so,
 *         a Pilot, the points of its path, a Posture and the matrices
 *     a StoredEvent for each event
 *     the digest of all that
 *
 * Nothing in it depends on where a walker is seated, and nothing is aligned. */
#ifndef AMBLE_WORLD_SNAPSHOT_H
#define AMBLE_WORLD_SNAPSHOT_H

#include "gait/plan/stored.h"
#include "world/world.h"

#include <amble/snapshot.h>

#define SNAPSHOT_MAGIC "amblesnp"
#define CHECKSUM_BYTES sizeof(uint64_t)

enum {
    SLOT_TAKEN = -2
};

/* Every release begins with the magic and its name, so that it can name another's. */
typedef struct {
    char magic[sizeof SNAPSHOT_MAGIC - 1];
    char release[24];
    uint64_t layout; /* tells apart builds that go by one name, and the other byte order */
    uint64_t size;
    amble_point origin;
    int64_t tick;
    double fraction;
    int64_t events_lost;
    int32_t slot_count, first_free, event_count, avoids;
} Header;

typedef struct {
    uint32_t generation;
    int32_t next_free; /* or -1, or SLOT_TAKEN */
} Slot;

typedef struct {
    uint64_t rig; /* its fingerprint */
    float scale;
    uint8_t detail, turn, has_pilot, has_posture;
    /* For a trip that is under way. Paths are numbered as they appear, and bring their points with
     * them the first time. */
    int32_t path, point_count;
} Label;

typedef struct {
    amble_walker walker;
    double time;
    amble_point place;
    amble_vec3 normal;
    float speed;
    uint32_t tag;
    int16_t kind, leg;
} StoredEvent;

_Static_assert(sizeof(Header) == 112 && sizeof(Label) == 24 && sizeof(StoredEvent) == 64 &&
                   sizeof(amble_waypoint) == 32,
               "these are stored whole, and must have no padding");
_Static_assert(sizeof AMBLE_VERSION <= sizeof((Header *)0)->release, "the release's name must fit");

/* Other matrices are the gait's alone, as it is now, so posing gives them back. */
static inline bool has_matrices(const Label *label) {
    return label->has_posture || label->detail != AMBLE_DETAIL_FULL;
}

/* snapshot_parts.c. A part is sound if stepping can safely use it, whatever its floats are. */
uint64_t amb_snapshot_layout(void);

void amb_store_pilot(unsigned char *bytes, const Pilot *pilot);
/* Of a copy of those bytes, once it has been given its path. */
bool amb_is_pilot_sound(const Pilot *pilot);

size_t amb_stored_posture_bytes(const amble_rig *rig);
void amb_store_posture(unsigned char *bytes, const Posture *posture);
bool amb_is_stored_posture_sound(const unsigned char *bytes, const amble_rig *rig);
void amb_load_posture(const amble_world *world, int index, const unsigned char *bytes);

/* snapshot_read.c */
/* What is left to read. */
typedef struct {
    const unsigned char *next;
    size_t left;
} Reader;

/* A snapshot whose header, checksum, slots and events have been checked. */
typedef struct {
    Header header;
    const unsigned char *slots, *events;
    Reader walkers;
} Contents;

/* Where one walker's parts lie. Those that it lacks are NULL. */
typedef struct {
    Label label;
    const unsigned char *gait, *planner, *pilot, *points, *posture, *matrices;
} StoredWalker;

bool amb_open_snapshot(Contents *contents, const void *bytes, size_t size, amble_error *error);
Slot amb_stored_slot(const Contents *contents, int index);
amble_event amb_stored_event(const Contents *contents, int index);
/* These two are false if the bytes run out, or the label makes no sense. */
bool amb_read_label(Reader *reader, Label *label);
bool amb_read_parts(Reader *reader, const Crowd *crowd, StoredWalker *stored);
/* Always false. */
bool amb_fail_as_forged(amble_error *error, const char *part);

#endif

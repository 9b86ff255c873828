/* Finding the parts of a snapshot, in bytes that may have come from anyone. */
#include "base/digest.h"
#include "base/error.h"
#include "world/snapshot.h"

enum {
    MOST_TURNS = 4
};

bool amb_fail_as_forged(amble_error *error, const char *part) {
    return amb_fail(error, AMBLE_INVALID,
                    "the snapshot's checksum is right, but no world could have %s like its own",
                    part);
}

/* NULL if there are not that many left. */
static const unsigned char *take(Reader *reader, size_t count, size_t item_size) {
    size_t size = 0;
    if (__builtin_mul_overflow(count, item_size, &size) || size > reader->left)
        return NULL;
    reader->next += size;
    reader->left -= size;
    return reader->next - size;
}

/* ---- The whole ------------------------------------------------------------------------------- */

static bool check_release(const Header *header, amble_error *error) {
    static const char OWN[sizeof header->release] = AMBLE_VERSION;
    if (memcmp(header->release, OWN, sizeof OWN) == 0)
        return true;
    char name[sizeof OWN + 1] = {0};
    for (size_t i = 0; i < sizeof OWN && header->release[i]; i++)
        name[i] = (char)(header->release[i] >= ' ' && header->release[i] <= '~' ? header->release[i]
                                                                                : '?');
    return amb_fail(error, AMBLE_INVALID,
                    "the snapshot is from another release, \"%s\", and this is " AMBLE_VERSION,
                    name);
}

static bool check_seal(Header *header, const unsigned char *bytes, size_t size,
                       amble_error *error) {
    if (memcmp(bytes, SNAPSHOT_MAGIC, size < sizeof header->magic ? size : sizeof header->magic) !=
        0)
        return amb_fail(error, AMBLE_INVALID, "these bytes are not a snapshot");
    if (size < sizeof *header + CHECKSUM_BYTES)
        return amb_fail(error, AMBLE_INVALID, "the snapshot is cut short, at %zu bytes", size);
    memcpy(header, bytes, sizeof *header);
    if (!check_release(header, error))
        return false;
    if (header->size != size)
        return amb_fail(
            error, AMBLE_INVALID, "the snapshot %s: it has %zu bytes, and should have %.0f",
            size < header->size ? "is cut short" : "runs on", size, (double)header->size);
    uint64_t checksum = amb_digest(bytes, size - CHECKSUM_BYTES, 0);
    if (memcmp(&checksum, bytes + size - CHECKSUM_BYTES, CHECKSUM_BYTES) != 0)
        return amb_fail(error, AMBLE_INVALID,
                        "the snapshot has been altered: its checksum is wrong");
    return header->layout == amb_snapshot_layout() ||
           amb_fail(error, AMBLE_INVALID,
                    "the snapshot is from another build of " AMBLE_VERSION
                    ", which lays out its walkers differently");
}

static bool is_header_sound(const Header *header) {
    return amb_check_place(header->origin, "", NULL) && header->tick >= 0 &&
           header->tick <= LATEST_TICK / 2 && header->fraction >= 0 && header->fraction < 1 &&
           header->events_lost >= 0 && header->events_lost <= INT64_MAX / 2 &&
           header->slot_count >= 0 && header->slot_count <= AMBLE_MAX_WALKERS &&
           header->event_count >= 0 && (header->avoids == 0 || header->avoids == 1);
}

Slot amb_stored_slot(const Contents *contents, int index) {
    Slot slot;
    memcpy(&slot, contents->slots + (size_t)index * sizeof slot, sizeof slot);
    return slot;
}

/* The free list must end, and pass only slots that can be given out. */
static bool are_slots_sound(const Contents *contents) {
    int count = contents->header.slot_count, free_count = 0;
    for (int i = 0; i < count; i++) {
        Slot slot = amb_stored_slot(contents, i);
        if (slot.next_free == SLOT_TAKEN && slot.generation == 0)
            return false;
        free_count += slot.next_free != SLOT_TAKEN;
    }
    for (int i = contents->header.first_free; i != -1; i = amb_stored_slot(contents, i).next_free)
        if (i < 0 || i >= count || free_count-- == 0 ||
            amb_stored_slot(contents, i).generation == UINT32_MAX)
            return false;
    return true;
}

amble_event amb_stored_event(const Contents *contents, int index) {
    StoredEvent stored;
    memcpy(&stored, contents->events + (size_t)index * sizeof stored, sizeof stored);
    return (amble_event){.kind = (amble_event_kind)stored.kind,
                         .walker = stored.walker,
                         .time = stored.time,
                         .leg = stored.leg,
                         .place = stored.place,
                         .normal = stored.normal,
                         .speed = stored.speed,
                         .tag = stored.tag};
}

static bool are_events_sound(const Contents *contents) {
    for (int i = 0; i < contents->header.event_count; i++) {
        amble_event event = amb_stored_event(contents, i);
        if ((unsigned)event.kind > AMBLE_EVENT_LANDED || event.leg < -1 ||
            event.leg >= AMBLE_MAX_LEGS)
            return false;
    }
    return true;
}

bool amb_open_snapshot(Contents *contents, const void *bytes, size_t size, amble_error *error) {
    const Header *header = &contents->header;
    if (!check_seal(&contents->header, bytes, size, error))
        return false;
    if (!is_header_sound(header))
        return amb_fail_as_forged(error, "a header");
    Reader reader = {(const unsigned char *)bytes + sizeof *header,
                     size - sizeof *header - CHECKSUM_BYTES};
    contents->slots = take(&reader, (size_t)header->slot_count, sizeof(Slot));
    if (!contents->slots || !are_slots_sound(contents))
        return amb_fail_as_forged(error, "ids");
    if ((size_t)header->event_count > reader.left / sizeof(StoredEvent))
        return amb_fail_as_forged(error, "events");
    reader.left -= (size_t)header->event_count * sizeof(StoredEvent);
    contents->walkers = reader;
    contents->events = reader.next + reader.left;
    return are_events_sound(contents) || amb_fail_as_forged(error, "events");
}

/* ---- One walker ------------------------------------------------------------------------------ */

bool amb_read_label(Reader *reader, Label *label) {
    const unsigned char *bytes = take(reader, 1, sizeof *label);
    if (!bytes)
        return false;
    memcpy(label, bytes, sizeof *label);
    return label->detail <= AMBLE_DETAIL_NONE && label->turn < MOST_TURNS &&
           label->has_pilot <= 1 && label->has_posture <= 1 && label->path >= -1 &&
           label->point_count >= 0 && (label->path < 0 || label->has_pilot) &&
           (label->point_count == 0 || label->path >= 0);
}

/* True, with NULL, for a part that has no items. */
static bool read_part(Reader *reader, const unsigned char **part, int count, size_t item_size) {
    *part = count > 0 ? take(reader, (size_t)count, item_size) : NULL;
    return count == 0 || *part;
}

bool amb_read_parts(Reader *reader, const Crowd *crowd, StoredWalker *stored) {
    const Label *label = &stored->label;
    return read_part(reader, &stored->gait, 1, crowd->bytes[PART_GAITS]) &&
           read_part(reader, &stored->planner, 1,
                     amb_stored_planner_bytes(crowd->body->limb_count)) &&
           read_part(reader, &stored->pilot, label->has_pilot, sizeof(Pilot)) &&
           read_part(reader, &stored->points, label->point_count, sizeof(amble_waypoint)) &&
           read_part(reader, &stored->posture, label->has_posture,
                     amb_stored_posture_bytes(crowd->rig)) &&
           read_part(reader, &stored->matrices, has_matrices(label), crowd->bytes[PART_MATRICES]);
}

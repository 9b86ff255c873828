/* Writing a snapshot. The same pass, with nowhere to write, measures it. */
#include "base/digest.h"
#include "base/error.h"
#include "world/snapshot.h"

enum {
    REMEMBERED_PATHS = 256
};

typedef struct {
    uint64_t fingerprint;
    int number; /* plus 1, so that 0 is none */
} WrittenPath;

typedef struct {
    unsigned char *bytes; /* or NULL */
    uint64_t size;        /* so far */
    int path_count;
    /* Walkers share a path that is still here. One that has been pushed out is written again. */
    WrittenPath paths[REMEMBERED_PATHS];
} Writer;

/* Where the next part goes, or NULL if it is only being measured. */
static unsigned char *claim(Writer *writer, size_t size) {
    unsigned char *place = writer->bytes ? writer->bytes + (size_t)writer->size : NULL;
    writer->size += size;
    return place;
}

static void put(Writer *writer, const void *part, size_t size) {
    unsigned char *place = claim(writer, size);
    if (place)
        memcpy(place, part, size);
}

static void number_path(Writer *writer, const amble_path *path, Label *label) {
    WrittenPath *written = &writer->paths[path->fingerprint % REMEMBERED_PATHS];
    if (written->number == 0 || written->fingerprint != path->fingerprint) {
        *written = (WrittenPath){path->fingerprint, ++writer->path_count};
        label->point_count = path->count;
    }
    label->path = written->number - 1;
}

static void write_gait_and_planner(Writer *writer, const Walker *walker) {
    const Crowd *crowd = walker->crowd;
    int limbs = crowd->body->limb_count;
    size_t gait_bytes = crowd->bytes[PART_GAITS];
    unsigned char *place = claim(writer, gait_bytes + amb_stored_planner_bytes(limbs));
    if (!place)
        return;
    Gait gait;
    amb_crowd_read(crowd, walker->seat, &gait);
    memcpy(place, &gait, gait_bytes);
    amb_store_planner(place + gait_bytes, planner_of(walker), limbs);
}

static void write_trip(Writer *writer, const Pilot *pilot, int point_count) {
    unsigned char *place = claim(writer, sizeof *pilot);
    if (place)
        amb_store_pilot(place, pilot);
    for (int i = 0; i < point_count; i++)
        put(writer, &pilot->line.path->knots[i].point, sizeof(amble_waypoint));
}

static void write_posture(Writer *writer, const Walker *walker) {
    unsigned char *place = claim(writer, amb_stored_posture_bytes(walker->rig));
    if (place)
        amb_store_posture(place, walker->posture);
}

static void write_walker(Writer *writer, const Walker *walker) {
    const Crowd *crowd = walker->crowd;
    Label label = {.rig = crowd->fingerprint,
                   .scale = walker->scale,
                   .detail = (uint8_t)crowd->cadence.detail,
                   .turn = (uint8_t)crowd->cadence.turn,
                   .has_pilot = walker->pilot && walker->pilot->task != TASK_NONE,
                   .has_posture = walker->posture != NULL,
                   .path = -1};
    if (is_under_way(walker->pilot))
        number_path(writer, walker->pilot->line.path, &label);
    put(writer, &label, sizeof label);
    write_gait_and_planner(writer, walker);
    if (label.has_pilot)
        write_trip(writer, walker->pilot, label.point_count);
    if (label.has_posture)
        write_posture(writer, walker);
    if (has_matrices(&label))
        put(writer, crowd_matrices(crowd, walker->seat), crowd->bytes[PART_MATRICES]);
}

static Header header_of(const amble_world *world, uint64_t size) {
    Header header = {.release = AMBLE_VERSION,
                     .layout = amb_snapshot_layout(),
                     .size = size,
                     .origin = world->origin,
                     .tick = world->tick,
                     .fraction = world->fraction,
                     .events_lost = world->logs->lost,
                     .slot_count = world->walker_count,
                     .first_free = world->first_free,
                     .event_count = world->logs->count,
                     .avoids = world->avoids};
    memcpy(header.magic, SNAPSHOT_MAGIC, sizeof header.magic);
    return header;
}

static void write_event(Writer *writer, const amble_event *event) {
    StoredEvent stored = {event->walker, event->time, event->place,         event->normal,
                          event->speed,  event->tag,  (int16_t)event->kind, (int16_t)event->leg};
    put(writer, &stored, sizeof stored);
}

/* All but the header and the checksum. It gives the size of the whole. */
static uint64_t write_contents(const amble_world *world, void *bytes) {
    Writer writer = {.bytes = bytes, .size = sizeof(Header)};
    for (int i = 0; i < world->walker_count; i++) {
        const Walker *walker = walker_at(world, i);
        Slot slot = {walker->generation, walker->crowd ? SLOT_TAKEN : walker->seat};
        put(&writer, &slot, sizeof slot);
    }
    for (int i = 0; i < world->walker_count; i++)
        if (walker_at(world, i)->crowd)
            write_walker(&writer, walker_at(world, i));
    for (int i = 0; i < world->logs->count; i++)
        write_event(&writer, &world->logs->heap[i]);
    return writer.size + CHECKSUM_BYTES;
}

size_t amble_world_snapshot_size(const amble_world *world) {
    uint64_t size = world ? write_contents(world, NULL) : 0;
    return (size_t)size == size ? (size_t)size : SIZE_MAX;
}

size_t amble_world_save(const amble_world *world, void *buffer, size_t room, amble_error *error) {
    if (!world || !buffer)
        return amb_fail(error, AMBLE_INVALID, "the %s is null", world ? "buffer" : "world");
    size_t size = amble_world_snapshot_size(world);
    if (room < size)
        return amb_fail(error, AMBLE_INVALID,
                        "the snapshot takes %zu bytes, and the buffer has room for %zu", size,
                        room);
    Header header = header_of(world, write_contents(world, buffer));
    memcpy(buffer, &header, sizeof header);
    uint64_t checksum = amb_digest(buffer, size - CHECKSUM_BYTES, 0);
    memcpy((char *)buffer + size - CHECKSUM_BYTES, &checksum, CHECKSUM_BYTES);
    return size;
}

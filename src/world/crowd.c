#include "world/crowd.h"

#include "base/memory.h"

Crowd *amb_crowd_create(const amble_rig *rig, int lanes, const amble_allocator *allocator,
                        amble_error *error) {
    Body *body = amb_body_compile(rig, allocator, error);
    Crowd *crowd = body ? amb_allocate(allocator, 1, sizeof *crowd, error) : NULL;
    if (!crowd) {
        amb_release(allocator, body);
        return NULL;
    }
    *crowd = (Crowd){.rig = rig,
                     .body = body,
                     .lanes = lanes,
                     .field_count = gait_field_count(body->limb_count)};
    return crowd;
}

static void release_arrays(const Crowd *crowd, const amble_allocator *allocator) {
    amb_release(allocator, crowd->blocks);
    amb_release(allocator, crowd->seats);
    amb_release(allocator, crowd->planners);
    amb_release(allocator, crowd->matrices);
}

void amb_crowd_destroy(Crowd *crowd, const amble_allocator *allocator) {
    release_arrays(crowd, allocator);
    amb_release(allocator, crowd->body);
    amb_release(allocator, crowd);
}

static size_t pose_bytes(const Crowd *crowd) {
    return (size_t)crowd->body->link_count * sizeof(amble_matrix);
}

static void *grown(const void *items, const Crowd *crowd, int capacity, size_t item_size,
                   const amble_allocator *allocator, amble_error *error) {
    void *larger = amb_allocate(allocator, (size_t)capacity, item_size, error);
    if (larger && items)
        memcpy(larger, items, (size_t)crowd->capacity * item_size);
    return larger;
}

/* All the arrays grow or none does, so a failure leaves callers' pointers good. */
static bool grow(Crowd *crowd, const amble_allocator *allocator, amble_error *error) {
    Crowd larger = *crowd;
    int capacity = larger.capacity = crowd->capacity ? 2 * crowd->capacity : crowd->lanes;
    size_t gait_bytes = crowd->field_count * sizeof(float);
    larger.blocks = grown(crowd->blocks, crowd, capacity, gait_bytes, allocator, error);
    larger.seats = grown(crowd->seats, crowd, capacity, sizeof(Seat), allocator, error);
    larger.planners = grown(crowd->planners, crowd, capacity, sizeof(Planner), allocator, error);
    larger.matrices = grown(crowd->matrices, crowd, capacity, pose_bytes(crowd), allocator, error);
    bool whole = larger.blocks && larger.seats && larger.planners && larger.matrices;
    release_arrays(whole ? crowd : &larger, allocator);
    if (whole)
        *crowd = larger;
    return whole;
}

bool amb_crowd_add(Crowd *crowd, const Gait *gait, const Planner *planner, Seat seat,
                   const amble_allocator *allocator, amble_error *error) {
    if (crowd->count == crowd->capacity && !grow(crowd, allocator, error))
        return false;
    int index = crowd->count++;
    crowd->seats[index] = seat;
    crowd->planners[index] = *planner;
    int copies = index % crowd->lanes == 0 ? crowd->lanes : 1;
    for (int i = 0; i < copies; i++)
        amb_crowd_write(crowd, index + i, gait);
    return true;
}

void amb_crowd_remove(Crowd *crowd, int seat) {
    int last = --crowd->count;
    if (seat == last)
        return;
    Gait gait;
    amb_crowd_read(crowd, last, &gait);
    amb_crowd_write(crowd, seat, &gait);
    crowd->seats[seat] = crowd->seats[last];
    crowd->planners[seat] = crowd->planners[last];
    memcpy(crowd_matrices(crowd, seat), crowd_matrices(crowd, last), pose_bytes(crowd));
}

/* A Gait is nothing but floats, so one lane of a block is a strided copy of it. */
void amb_crowd_read(const Crowd *crowd, int seat, Gait *gait) {
    const float *field = crowd_block(crowd, seat) + seat % crowd->lanes;
    float *fields = (float *)gait;
    for (size_t i = 0; i < crowd->field_count; i++, field += crowd->lanes)
        fields[i] = *field;
}

void amb_crowd_write(Crowd *crowd, int seat, const Gait *gait) {
    float *field = crowd_block(crowd, seat) + seat % crowd->lanes;
    const float *fields = (const float *)gait;
    for (size_t i = 0; i < crowd->field_count; i++, field += crowd->lanes)
        *field = fields[i];
}

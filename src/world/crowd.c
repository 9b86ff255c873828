#include "world/crowd.h"

#include "base/memory.h"
#include "rig/rig.h"

Crowd *amb_crowd_create(const amble_rig *rig, Body *body, Cadence cadence, int lanes,
                        const amble_allocator *allocator, amble_error *error) {
    size_t pose_bytes = (size_t)body->link_count * sizeof(amble_matrix);
    Crowd *crowd = amb_allocate(allocator, 1, sizeof *crowd + (size_t)lanes * pose_bytes, error);
    if (!crowd)
        return NULL;
    *crowd = (Crowd){.rig = rig,
                     .fingerprint = amb_rig_fingerprint(rig),
                     .body = body,
                     .cadence = cadence,
                     .lanes = lanes,
                     .bytes = {[PART_GAITS] = gait_field_count(body->limb_count) * sizeof(float),
                               [PART_MATRICES] = pose_bytes,
                               [PART_SEATS] = sizeof(Seat),
                               [PART_PLANNERS] = planner_bytes(body)}};
    for (int part = 0; part < PART_COUNT; part++)
        crowd->before[part + 1] = crowd->before[part] + crowd->bytes[part];
    return crowd;
}

void amb_crowd_destroy(Crowd *crowd, const amble_allocator *allocator) {
    amb_pages_trim(&crowd->pages, 0, allocator);
    amb_release(allocator, crowd);
}

bool amb_crowd_add(Crowd *crowd, const Gait *gait, const Planner *planner, Seat seat,
                   const amble_allocator *allocator, amble_error *error) {
    if (!amb_pages_extend(&crowd->pages, crowd->count, crowd->before[PART_COUNT], allocator, error))
        return false;
    int index = crowd->count++;
    *crowd_seat(crowd, index) = seat;
    copy_planner(crowd_planner(crowd, index), planner, crowd->body);
    int copies = index % crowd->lanes == 0 ? crowd->lanes : 1;
    for (int i = 0; i < copies; i++)
        amb_crowd_write(crowd, index + i, gait);
    return true;
}

void amb_crowd_remove(Crowd *crowd, int seat, const amble_allocator *allocator) {
    int last = --crowd->count;
    if (seat != last) {
        Gait gait;
        amb_crowd_read(crowd, last, &gait);
        amb_crowd_write(crowd, seat, &gait);
        for (Part part = PART_MATRICES; part < PART_COUNT; part++)
            memcpy(crowd_part(crowd, part, seat), crowd_part(crowd, part, last),
                   crowd->bytes[part]);
    }
    /* The page of the freed seat stays, so a crowd that hovers at its edge allocates nothing. */
    amb_pages_trim(&crowd->pages, place_in_pages(last).page + 1, allocator);
}

/* A Gait is nothing but floats, so one lane of a block is a strided copy of it. With constant
 * strides the unrolled loop is only loads and stores. */
AMB_INLINE void copy_fields(float *restrict to, size_t to_stride, const float *restrict from,
                            size_t from_stride, size_t count) {
    enum {
        RUN = 16
    };
    size_t left = count;
    for (; left >= RUN; left -= RUN, to += RUN * to_stride, from += RUN * from_stride) {
#pragma GCC unroll 16
        for (size_t i = 0; i < RUN; i++)
            to[i * to_stride] = from[i * from_stride];
    }
    for (size_t i = 0; i < left; i++)
        to[i * to_stride] = from[i * from_stride];
}

/* A walker's first field that a tick touches. */
static float *lane_of(const Crowd *crowd, int seat, size_t first) {
    return crowd_block(crowd, seat) + first * (size_t)crowd->lanes + (seat & (crowd->lanes - 1));
}

void amb_crowd_read(const Crowd *crowd, int seat, Gait *gait) {
    size_t first = first_gait_field(crowd->body);
    size_t count = crowd->bytes[PART_GAITS] / sizeof(float) - first;
    float *fields = (float *)gait + first;
    memset(gait, 0, first * sizeof(float));
    if (crowd->lanes == 8)
        copy_fields(fields, 1, lane_of(crowd, seat, first), 8, count);
    else
        copy_fields(fields, 1, lane_of(crowd, seat, first), 4, count);
}

void amb_crowd_write(Crowd *crowd, int seat, const Gait *gait) {
    size_t first = first_gait_field(crowd->body);
    size_t count = crowd->bytes[PART_GAITS] / sizeof(float) - first;
    const float *fields = (const float *)gait + first;
    if (crowd->lanes == 8)
        copy_fields(lane_of(crowd, seat, first), 8, fields, 1, count);
    else
        copy_fields(lane_of(crowd, seat, first), 4, fields, 1, count);
}

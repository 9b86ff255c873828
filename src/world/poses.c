/* Many walkers' matrices, written out as a renderer wants them. */
#include "base/error.h"
#include "rig/rig.h"
#include "world/pose_format.h"
#include "world/world.h"

enum {
    LEAST_WALKERS = 32 /* in one thread's run */
};

typedef float Row __attribute__((vector_size(16), aligned(4)));

/* A matrix that stays in vectors from its load to its store. */
typedef struct {
    Row x, y, z;
} Rows;

AMB_INLINE Rows rows_of(const amble_matrix *matrix) {
    Rows rows;
    memcpy(&rows, matrix, sizeof rows);
    return rows;
}

AMB_INLINE Row translation_in(Row row) {
    return __builtin_shufflevector(row, (Row){0}, 4, 4, 4, 3);
}

AMB_INLINE Row blend(float x, float y, float z, Rows rows) {
    return x * rows.x + y * rows.y + z * rows.z;
}

AMB_INLINE Row row_times(Row row, Rows rows) {
    return blend(row[0], row[1], row[2], rows) + translation_in(row);
}

AMB_INLINE Rows product(Rows a, Rows b) {
    return (Rows){row_times(a.x, b), row_times(a.y, b), row_times(a.z, b)};
}

AMB_INLINE Row cross_of(Row a, Row b) {
    Row turned = a * __builtin_shufflevector(b, b, 1, 2, 0, 3) -
                 __builtin_shufflevector(a, a, 1, 2, 0, 3) * b;
    return __builtin_shufflevector(turned, turned, 1, 2, 0, 3);
}

/* inverse(base) x matrix. The translations are subtracted first, which keeps a short bone exact far
 * from the origin. A base that an edit has flattened gives zeros. */
AMB_INLINE Rows relative_to(Rows base, Rows matrix) {
    Row a = cross_of(base.y, base.z), b = cross_of(base.z, base.x), c = cross_of(base.x, base.y);
    Row parts = a * base.x;
    float per_volume = 1 / (parts[0] + parts[1] + parts[2]);
    per_volume = __builtin_isfinite(per_volume) ? per_volume : 0;
    Rows moved = {(matrix.x - translation_in(base.x)) * per_volume,
                  (matrix.y - translation_in(base.y)) * per_volume,
                  (matrix.z - translation_in(base.z)) * per_volume};
    return (Rows){blend(a[0], b[0], c[0], moved), blend(a[1], b[1], c[1], moved),
                  blend(a[2], b[2], c[2], moved)};
}

AMB_INLINE Rows matrix_of(const Entry *entry, const amble_matrix *joints, bool is_plain) {
    Rows matrix = rows_of(&joints[entry->joint]);
    if (entry->base >= 0) {
        matrix = relative_to(rows_of(&joints[entry->base]), matrix);
        if (!is_plain)
            matrix = product(rows_of(&entry->before), matrix);
    }
    return is_plain ? matrix : product(matrix, rows_of(&entry->after));
}

AMB_INLINE char *put(char *to, Row row) {
    memcpy(to, &row, sizeof row);
    return to + sizeof row;
}

/* Gives where the next goes. */
AMB_INLINE char *put_matrix(char *to, Rows rows, amble_matrix_layout layout) {
    if (layout == AMBLE_MATRIX_ROWS_3X4)
        return put(put(put(to, rows.x), rows.y), rows.z);
    for (int i = 0; i < 4; i++)
        to = put(to, (Row){rows.x[i], rows.y[i], rows.z[i], i == 3 ? 1 : 0});
    return to;
}

typedef struct {
    const amble_world *world;
    const amble_pose_format *format;
    const amble_walker *walkers;
    char *buffer;
    size_t stride;
} Writing;

static void write_run(void *context, int worker, int first, int end) {
    (void)worker;
    const Writing *writing = context;
    const amble_pose_format *format = writing->format;
    for (int i = first; i < end; i++) {
        const amble_matrix *joints = amble_walker_matrices(writing->world, writing->walkers[i]);
        char *to = writing->buffer + (size_t)i * writing->stride;
        for (int entry = 0; entry < format->count; entry++)
            to = put_matrix(to, matrix_of(&format->entries[entry], joints, format->is_plain),
                            format->layout);
    }
}

static bool check_room(size_t bytes, int count, size_t stride, size_t room, amble_error *error) {
    if (stride < bytes)
        return amb_fail(error, AMBLE_INVALID, "a stride of %zu bytes is less than a pose's %zu",
                        stride, bytes);
    return count == 0 || (room >= bytes && (room - bytes) / stride >= (size_t)count - 1) ||
           amb_fail(error, AMBLE_INVALID, "%zu bytes do not hold %d poses that are %zu bytes apart",
                    room, count, stride);
}

static bool check_walkers(const Writing *writing, int count, amble_error *error) {
    const amble_rig *wanted = writing->format->rig;
    for (int i = 0; i < count; i++) {
        const amble_rig *rig = amble_walker_rig(writing->world, writing->walkers[i]);
        if (!rig)
            return amb_fail(error, AMBLE_STALE,
                            "walker %d of the list was removed, or was never in this world", i);
        if (rig != wanted)
            return amb_fail(error, AMBLE_INVALID,
                            "walker %d of the list has a rig \"%s\" that is not the format's", i,
                            rig->name);
    }
    return true;
}

bool amble_world_write_poses(const amble_world *world, const amble_pose_format *format,
                             const amble_walker *walkers, int count, void *buffer, size_t stride,
                             size_t room, amble_error *error) {
    if (!world || !format)
        return amb_fail(error, AMBLE_INVALID, "the %s is null", world ? "format" : "world");
    if (count < 0)
        return amb_fail(error, AMBLE_INVALID, "a count of %d walkers is not 0 or more", count);
    if (count > 0 && (!walkers || !buffer))
        return amb_fail(error, AMBLE_INVALID, "the %s is null", walkers ? "buffer" : "list");
    size_t bytes = amble_pose_format_bytes(format);
    Writing writing = {world, format, walkers, buffer, stride ? stride : bytes};
    if (!check_room(bytes, count, writing.stride, room, error) ||
        !check_walkers(&writing, count, error))
        return false;
    amb_share_out(world, count, LEAST_WALKERS, write_run, &writing);
    return true;
}

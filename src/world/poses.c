/* Many walkers' matrices, written out as a renderer wants them. */
#include <amble/amble.h>

#include "base/error.h"
#include "base/memory.h"
#include "rig/rig.h"
#include "world/world.h"

enum {
    LEAST_WALKERS = 32, /* in one thread's run */
    FULL_ROWS = 4
};

/* A joint or a bone, at rest in the rig. */
typedef struct {
    int joint, parent;
    amble_matrix to_joint;
    amble_matrix to_mesh; /* body space for a joint, and skeleton space for a bone */
} Node;

/* Its matrix is before x inverse(base's) x joint's x after, or with no base the last two alone. */
typedef struct {
    int joint, base;
    amble_matrix before, after;
} Entry;

struct amble_pose_format {
    amble_allocator allocator;
    const amble_rig *rig;
    amble_matrix_layout layout;
    bool is_plain; /* every `before` and `after` is the identity */
    int count;
    Entry entries[];
};

/* ---- Formats ---- */

static int node_count(const amble_pose_format_def *def) {
    return def->of_bones ? def->rig->bone_count : def->rig->joint_count;
}

static bool check_def(const amble_pose_format_def *def, amble_error *error) {
    if (!def->rig)
        return amb_fail(error, AMBLE_INVALID, "the rig is null");
    if ((unsigned)def->space > AMBLE_POSE_SKINNING ||
        (unsigned)def->layout > AMBLE_MATRIX_COLUMNS_4X4)
        return amb_fail(error, AMBLE_INVALID, "there is no space %d with layout %d",
                        (int)def->space, (int)def->layout);
    if (def->inverse_binds && def->space != AMBLE_POSE_SKINNING)
        return amb_fail(error, AMBLE_INVALID, "inverse binds are for skinning matrices only");
    const char *kind = def->of_bones ? "bone" : "joint";
    if (!def->entries)
        return def->count == node_count(def) || (def->count == 0 && !def->inverse_binds) ||
               amb_fail(error, AMBLE_INVALID, "\"%s\" has %d %ss, not %d", def->rig->name,
                        node_count(def), kind, def->count);
    if (def->count < 1 || def->count > AMBLE_MAX_POSE_ENTRIES)
        return amb_fail(error, AMBLE_INVALID, "a pose has from 1 to %d entries, not %d",
                        AMBLE_MAX_POSE_ENTRIES, def->count);
    for (int i = 0; i < def->count; i++)
        if (def->entries[i] < 0 || def->entries[i] >= node_count(def))
            return amb_fail(error, AMBLE_INVALID, "entry %d: \"%s\" has no %s %d", i,
                            def->rig->name, kind, def->entries[i]);
    return true;
}

static bool check_binds(const amble_pose_format_def *def, amble_error *error) {
    for (int i = 0; def->inverse_binds && i < def->count; i++)
        for (int cell = 0; cell < 12; cell++)
            if (!__builtin_isfinite(def->inverse_binds[i].m[cell / 4][cell % 4]))
                return amb_fail(error, AMBLE_INVALID, "inverse bind %d is not finite", i);
    return true;
}

static void list_joints(const amble_rig *rig, Node *nodes) {
    for (int i = 0; i < rig->joint_count; i++)
        nodes[i] = (Node){i, rig->joints[i].parent, amble_matrix_identity(), rig->joints[i].rest};
}

static void list_bones(const amble_rig *rig, Node *nodes) {
    amble_matrix body_to_root = amble_matrix_inverse(&rig->joints[0].rest);
    Node top = {0, -1, amble_matrix_multiply(&body_to_root, &rig->skeleton.to_body),
                amble_matrix_identity()};
    for (int i = 0; i < rig->bone_count; i++) {
        const amble_bone *bone = &rig->bones[rig->bone_order[i]];
        const Node *parent = bone->parent >= 0 ? &nodes[bone->parent] : &top;
        amble_matrix rest = amble_matrix_from_transform(&bone->rest);
        Node node = {bone->joint, bone->parent, bone->matrix,
                     amble_matrix_multiply(&parent->to_mesh, &rest)};
        if (bone->joint < 0) {
            node.joint = parent->joint;
            node.to_joint = amble_matrix_multiply(&parent->to_joint, &rest);
        }
        nodes[rig->bone_order[i]] = node;
    }
}

static Entry entry_of(const amble_pose_format_def *def, const Node *nodes, int index) {
    const Node *node = &nodes[def->entries ? def->entries[index] : index];
    Entry entry = {.joint = node->joint, .base = -1, .after = node->to_joint};
    if (def->space == AMBLE_POSE_SKINNING) {
        amble_matrix bind =
            def->inverse_binds ? def->inverse_binds[index] : amble_matrix_inverse(&node->to_mesh);
        entry.after = amble_matrix_multiply(&node->to_joint, &bind);
    } else if (def->space == AMBLE_POSE_LOCAL && node->parent >= 0) {
        entry.base = nodes[node->parent].joint;
        entry.before = amble_matrix_inverse(&nodes[node->parent].to_joint);
    }
    return entry;
}

amble_pose_format *amble_pose_format_create(const amble_pose_format_def *def, amble_error *error) {
    amble_pose_format_def known = amble_pose_format_defaults(NULL);
    if (!amb_read_sized(&known, def, "amble_pose_format_def", error) || !check_def(&known, error) ||
        !check_binds(&known, error))
        return NULL;
    int count = known.entries ? known.count : node_count(&known);
    Node *nodes = amb_allocate(&known.allocator, (size_t)node_count(&known), sizeof *nodes, error);
    size_t bytes = sizeof(amble_pose_format) + (size_t)count * sizeof(Entry);
    amble_pose_format *format = nodes ? amb_allocate(&known.allocator, 1, bytes, error) : NULL;
    if (format) {
        *format = (amble_pose_format){known.allocator, known.rig, known.layout,
                                      !known.of_bones && known.space != AMBLE_POSE_SKINNING, count};
        (known.of_bones ? list_bones : list_joints)(known.rig, nodes);
        for (int i = 0; i < count; i++)
            format->entries[i] = entry_of(&known, nodes, i);
    }
    amb_release(&known.allocator, nodes);
    return format;
}

void amble_pose_format_destroy(amble_pose_format *format) {
    if (!format)
        return;
    amble_allocator allocator = format->allocator;
    amb_release(&allocator, format);
}

static size_t matrix_bytes(const amble_pose_format *format) {
    return format->layout == AMBLE_MATRIX_ROWS_3X4 ? sizeof(amble_matrix)
                                                   : sizeof(float[4][FULL_ROWS]);
}

size_t amble_pose_format_bytes(const amble_pose_format *format) {
    return format ? (size_t)format->count * matrix_bytes(format) : 0;
}

/* ---- Writing ---- */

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

/* Many walkers' matrices, written out as a renderer wants them. */
#include <amble/poses.h>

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
    if ((unsigned)def->space > AMBLE_POSE_SKINNING || (unsigned)def->layout > AMBLE_COLUMNS_4X4)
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
        amble_matrix rest = amble_transform_matrix(&bone->rest);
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
    if (!amb_read_sized(&known, def, "amble_pose_format_def", error) || !check_def(&known, error))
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
    return format->layout == AMBLE_ROWS_3X4 ? sizeof(amble_matrix) : sizeof(float[4][FULL_ROWS]);
}

size_t amble_pose_format_bytes(const amble_pose_format *format) {
    return format ? (size_t)format->count * matrix_bytes(format) : 0;
}

/* ---- Writing ---- */

typedef float Row __attribute__((vector_size(16), aligned(4)));

/* As amble_matrix_multiply, a row at a time. */
AMB_INLINE amble_matrix product(const amble_matrix *a, const amble_matrix *b) {
    Row rows[3];
    memcpy(rows, b, sizeof rows);
    amble_matrix result;
    for (int i = 0; i < 3; i++) {
        const float *m = a->m[i];
        Row row = m[0] * rows[0] + m[1] * rows[1] + m[2] * rows[2] + (Row){0, 0, 0, m[3]};
        memcpy(result.m[i], &row, sizeof row);
    }
    return result;
}

static amble_matrix matrix_of(const Entry *entry, const amble_matrix *joints, bool is_plain) {
    amble_matrix matrix = joints[entry->joint];
    if (entry->base >= 0) {
        matrix = amb_matrix_relative(joints[entry->base], matrix);
        if (!is_plain)
            matrix = product(&entry->before, &matrix);
    }
    return is_plain ? matrix : product(&matrix, &entry->after);
}

static void write_columns(const amble_matrix *matrix, char *to) {
    const float(*m)[4] = matrix->m;
    for (int column = 0; column < 4; column++) {
        Row values = {m[0][column], m[1][column], m[2][column], column == 3 ? 1 : 0};
        memcpy(to + (size_t)column * sizeof values, &values, sizeof values);
    }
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
        for (int entry = 0; entry < format->count; entry++, to += matrix_bytes(format)) {
            amble_matrix matrix = matrix_of(&format->entries[entry], joints, format->is_plain);
            if (format->layout == AMBLE_ROWS_3X4)
                memcpy(to, &matrix, sizeof matrix);
            else
                write_columns(&matrix, to);
        }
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

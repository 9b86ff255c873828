#include "world/pose_format.h"

#include "base/error.h"
#include "base/memory.h"
#include "rig/rig.h"

/* A joint or a bone, at rest in the rig. */
typedef struct {
    int joint, parent;
    amble_matrix to_joint;
    amble_matrix to_mesh; /* body space for a joint, and skeleton space for a bone */
} Node;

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
    return format->layout == AMBLE_MATRIX_ROWS_3X4 ? sizeof(amble_matrix) : sizeof(float[4][4]);
}

size_t amble_pose_format_bytes(const amble_pose_format *format) {
    return format ? (size_t)format->count * matrix_bytes(format) : 0;
}

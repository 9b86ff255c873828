/* A built rig as a tree of nodes, with a left and a right that match written once. */
#include "io/rig_file/frames.h"
#include "io/rig_file/rig_file.h"
#include "io/rig_file/values.h"

/* How a limb is looked at: as it is, or as one of a pair, less its side and made a left one. */
typedef enum Side {
    WHOLE,
    LEFT,
    RIGHT,
} Side;

typedef struct Tracing {
    const amble_rig *rig;
    json_t *materials;
    Side side;
    bool sided; /* every name so far ends as the side asks */
} Tracing;

static const amble_matrix MIRROR = {{{-1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

static json_t *name_json(Tracing *tracing, const char *name) {
    const char *suffix = (const char *[]){"", ".L", ".R"}[tracing->side];
    bool fits = g_str_has_suffix(name, suffix) && strlen(name) > strlen(suffix);
    tracing->sided &= fits;
    g_autofree char *valid = g_utf8_make_valid(name, strlen(name) - (fits ? strlen(suffix) : 0));
    return json_string(valid);
}

static Moves moves_of(const Tracing *tracing, const amble_matrix *matrix) {
    amble_matrix left = tracing->side == RIGHT ? amble_matrix_multiply(&MIRROR, matrix) : *matrix;
    return amb_moves_of(&left);
}

static void set_unless_zero(json_t *node, const char *field, amble_vec3 v, int decimals) {
    g_autoptr(json_t) list = amb_vec3_json(v, decimals);
    g_autoptr(json_t) zero = amb_vec3_json((amble_vec3){0, 0, 0}, 0);
    if (!json_equal(list, zero))
        json_object_set(node, field, list);
}

static void set_place(json_t *node, Moves moves) {
    set_unless_zero(node, "at", moves.at, LENGTH_DECIMALS);
    set_unless_zero(node, "rotate", moves.rotate, ANGLE_DECIMALS);
}

/* Its name in the file's table, to which it is added if it is new. */
static json_t *material_json(json_t *table, const amble_material *material) {
    amble_color color = material->color;
    g_autoptr(json_t) described =
        json_pack("{so so so so}", "color",
                  amb_vec3_json((amble_vec3){color.r, color.g, color.b}, LENGTH_DECIMALS),
                  "metallic", amb_rounded_json(material->metallic, LENGTH_DECIMALS), "roughness",
                  amb_rounded_json(material->roughness, LENGTH_DECIMALS), "glow",
                  amb_rounded_json(material->glow, LENGTH_DECIMALS));
    const char *name;
    json_t *known;
    json_object_foreach(table, name, known) {
        if (json_equal(known, described))
            return json_string(name);
    }
    json_t *fresh = json_sprintf("paint%zu", json_object_size(table) + 1);
    json_object_set(table, json_string_value(fresh), described);
    return fresh;
}

static json_t *part_json(const Tracing *tracing, const amble_part *part) {
    Moves moves = moves_of(tracing, &part->matrix);
    json_t *size = amb_vec3_json(moves.scale, LENGTH_DECIMALS);
    json_t *node = json_pack("{ss so}", "shape", amble_shape_name(part->shape), "size",
                             moves.shears ? json_integer(1) : size);
    set_place(node, moves.shears ? (Moves){.rotate = moves.inner} : moves);
    json_object_set_new(node, "material", material_json(tracing->materials, &part->material));
    if (!moves.shears)
        return node;
    json_t *group = json_object();
    set_place(group, moves);
    json_object_set_new(group, "scale", size);
    json_object_set_new(group, "children", json_pack("[o]", node));
    return group;
}

static json_t *marker_json(Tracing *tracing, const amble_marker *marker) {
    json_t *node = json_pack("{so}", "marker", name_json(tracing, marker->name));
    set_place(node, moves_of(tracing, &marker->matrix));
    return node;
}

/* In a mirror across X, a turn about X keeps its sense and turns about Y and Z reverse. */
static amble_joint mirrored(amble_joint joint) {
    amble_vec3 low = joint.low, high = joint.high;
    joint.low = (amble_vec3){low.x, -high.y, -high.z};
    joint.high = (amble_vec3){high.x, -low.y, -low.z};
    joint.axis = (amble_vec3){joint.axis.x, -joint.axis.y, -joint.axis.z};
    return joint;
}

static json_t *joint_json(Tracing *tracing, int index);

/* NULL unless the first `count` limbs are the left sides of the `count` that follow. */
static json_t *pair_json(const Tracing *outer, const int *limbs, int count) {
    Tracing left = {outer->rig, outer->materials, LEFT, true}, right = left;
    right.side = RIGHT;
    g_autoptr(json_t) nodes = json_array();
    for (int i = 0; i < count; i++) {
        json_array_append_new(nodes, joint_json(&left, limbs[i]));
        g_autoptr(json_t) twin = joint_json(&right, limbs[count + i]);
        if (!left.sided || !right.sided || !json_equal(json_array_get(nodes, i), twin))
            return NULL;
    }
    json_t *pair = json_pack("{sb}", "mirror", true);
    if (count == 1)
        json_object_update(pair, json_array_get(nodes, 0));
    else
        json_object_set(pair, "children", nodes);
    return pair;
}

static int count_left_limbs(const amble_rig *rig, const int *limbs, int most) {
    int count = 0;
    while (count < most && g_str_has_suffix(amble_rig_joint(rig, limbs[count])->name, ".L"))
        count++;
    return count;
}

static void add_limbs(Tracing *tracing, int parent, json_t *children) {
    g_autoptr(GArray) limbs = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = parent + 1; i < amble_rig_joint_count(tracing->rig); i++)
        if (amble_rig_joint(tracing->rig, i)->parent == parent)
            g_array_append_val(limbs, i);
    for (int done = 0; done < (int)limbs->len;) {
        const int *next = &g_array_index(limbs, int, done);
        int most = tracing->side == WHOLE ? ((int)limbs->len - done) / 2 : 0;
        int lefts = count_left_limbs(tracing->rig, next, most);
        json_t *pair = lefts > 0 ? pair_json(tracing, next, lefts) : NULL;
        json_array_append_new(children, pair ? pair : joint_json(tracing, *next));
        done += pair ? 2 * lefts : 1;
    }
}

static json_t *children_json(Tracing *tracing, int joint) {
    const amble_rig *rig = tracing->rig;
    json_t *children = json_array();
    for (int i = 0; i < amble_rig_part_count(rig); i++)
        if (amble_rig_part(rig, i)->joint == joint)
            json_array_append_new(children, part_json(tracing, amble_rig_part(rig, i)));
    for (int i = 0; i < amble_rig_marker_count(rig); i++)
        if (amble_rig_marker(rig, i)->joint == joint)
            json_array_append_new(children, marker_json(tracing, amble_rig_marker(rig, i)));
    add_limbs(tracing, joint, children);
    return children;
}

static json_t *joint_json(Tracing *tracing, int index) {
    amble_joint joint = *amble_rig_joint(tracing->rig, index);
    if (tracing->side == RIGHT)
        joint = mirrored(joint);
    json_t *node = json_pack("{so ss ss}", "joint", name_json(tracing, joint.name), "role",
                             amble_role_name(joint.role), "kind",
                             joint.kind == AMBLE_JOINT_BALL ? "ball" : "hinge");
    set_place(node, moves_of(tracing, &joint.attachment));
    if (joint.kind != AMBLE_JOINT_BALL)
        json_object_set_new(node, "axis", amb_direction_json(joint.axis, AXIS_WORDS));
    json_object_set_new(node, "limits", amb_limits_json(joint.kind, joint.low, joint.high));
    g_autoptr(json_t) children = children_json(tracing, index);
    if (json_array_size(children) > 0)
        json_object_set(node, "children", children);
    return node;
}

void amb_export_body(json_t *document, const amble_rig *rig) {
    Tracing tracing = {rig, json_object(), WHOLE, true};
    json_object_set_new(document, "materials", tracing.materials);
    json_object_set_new(document, "body", joint_json(&tracing, 0));
}

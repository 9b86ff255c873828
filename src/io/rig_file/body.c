/* A body made of parts: each node of the file's tree is a push, a few calls and a pop. */
#include "io/rig_file/material.h"
#include "io/rig_file/rig_file.h"
#include "io/rig_file/values.h"

#include <math.h>

enum {
    MOST_NODES = 100000, /* once templates and mirrors are spelt out */
    DEEPEST = 500,
    MOST_MARKERS = 4096, /* they are looked up by name, one after another */
    LONGEST_NAME = 1000, /* bytes, with its prefixes; a template would multiply more */
    NOT_GIVEN = -1,
};

static const float SMALLEST = 1e-6f, LARGEST = 1e6f, HALF_TURN = 180;

typedef struct Node {
    char *joint, *marker, *use, *prefix;
    int shape, role, kind;
    amble_vec3 at, rotate;
    bool mirror;
} Node;

/* What a node hands down to those below it. */
typedef struct Scope {
    const char *prefix, *suffix;
    const char *template; /* that was entered here, or NULL */
    bool has_joint;
    int depth;
    const struct Scope *outer;
} Scope;

typedef struct Assembly {
    const Reader *reader;
    const Place *top;
    amble_builder *builder;
    GHashTable *joints, *markers; /* from each name that is taken to its node */
    int node_count;
} Assembly;

static const char *shape_word(int index) {
    return amble_shape_name((amble_shape)index);
}

static const char *kind_word(int index) {
    return (const char *[]){
        [AMBLE_JOINT_BALL] = "ball", [AMBLE_JOINT_HINGE] = "hinge", NULL}[index];
}

#define NODE(member) offsetof(Node, member)

static const Field NODE_FIELDS[] = {
    {"joint", NODE(joint), .type = FIELD_TEXT},
    {"role", NODE(role), FIELD_WORD, .word = amb_role_word},
    {"kind", NODE(kind), FIELD_WORD, .word = kind_word},
    {"axis", .type = FIELD_APART},
    {"limits", .type = FIELD_APART},
    {"shape", NODE(shape), FIELD_WORD, .word = shape_word},
    {"size", .type = FIELD_APART},
    {"marker", NODE(marker), .type = FIELD_TEXT},
    {"use", NODE(use), .type = FIELD_TEXT},
    {"at", .type = FIELD_APART},
    {"rotate", .type = FIELD_APART},
    {"scale", .type = FIELD_APART},
    {"material", .type = FIELD_APART},
    {"mirror", NODE(mirror), .type = FIELD_BOOL},
    {"prefix", NODE(prefix), .type = FIELD_TEXT},
    {"note", .type = FIELD_APART},
    {"children", .type = FIELD_APART},
    {0},
};

static void clear_node(Node *node) {
    amble_scene_set_text(&node->joint, NULL, NULL);
    amble_scene_set_text(&node->marker, NULL, NULL);
    amble_scene_set_text(&node->use, NULL, NULL);
    amble_scene_set_text(&node->prefix, NULL, NULL);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Node, clear_node)

/* ---- What a node adds ------------------------------------------------------------------------ */

/* One number for all three ways, or a list. A scale may be negative, and a size may not. */
static bool read_extent(const Reader *reader, const Place *place, float least, float extent[3]) {
    bool is_list = json_array_size(place->value) == 3;
    if (place->value && !is_list && !json_is_number(place->value))
        return amb_refuse_type(reader, place, "a number, or a list [x, y, z]");
    for (size_t i = 0; i < 3; i++) {
        Place item = is_list ? amb_item(place, i) : *place;
        if (!amb_read_range(reader, &item, least, LARGEST, &extent[i]))
            return false;
        if (fabsf(extent[i]) < SMALLEST)
            return amb_refuse(reader, &item, "%g would flatten it", extent[i]);
    }
    return true;
}

static bool move(const Assembly *assembly, const Place *place, const Node *node) {
    Place given = amb_member(place, "scale");
    float scale[3] = {1, 1, 1};
    if (!read_extent(assembly->reader, &given, -LARGEST, scale))
        return false;
    amble_translate(assembly->builder, node->at.x, node->at.y, node->at.z);
    amble_rotate(assembly->builder, node->rotate.y, 0, 1, 0);
    amble_rotate(assembly->builder, node->rotate.x, 1, 0, 0);
    amble_rotate(assembly->builder, node->rotate.z, 0, 0, 1);
    amble_scale(assembly->builder, scale[0], scale[1], scale[2]);
    return true;
}

/* With its prefixes and its side, and owned by `taken`. NULL if another has it. */
static const char *take_name(const Reader *reader, const Place *place, const Scope *scope,
                             const char *name, GHashTable *taken) {
    char *full = g_strconcat(scope->prefix, name, scope->suffix, NULL);
    if (g_hash_table_replace(taken, full, place->value))
        return full;
    amb_refuse(reader, place,
               "the name \"%.64s\" is already taken; choose another, or give each use of a "
               "template its own \"prefix\"",
               full);
    return NULL;
}

static bool is_hinge(const Place *place, const Node *node) {
    if (node->kind != NOT_GIVEN)
        return node->kind == AMBLE_JOINT_HINGE;
    return json_object_get(place->value, "axis") || node->role == AMBLE_ROLE_KNEE ||
           node->role == AMBLE_ROLE_ELBOW || node->role == AMBLE_ROLE_TOE;
}

static bool check_joint(const Assembly *assembly, const Place *place, const Scope *scope,
                        bool hinge) {
    const Reader *reader = assembly->reader;
    Place axis = amb_member(place, "axis"), limits = amb_member(place, "limits");
    guint count = g_hash_table_size(assembly->joints);
    if (count > 0 && !scope->has_joint)
        return amb_refuse(reader, place, "a body has one root, and this would be a second");
    if (count == AMBLE_MAX_JOINTS)
        return amb_refuse(reader, place, "a body has at most %d joints", AMBLE_MAX_JOINTS);
    if (!hinge && axis.value)
        return amb_refuse(reader, &axis, "a ball has no axis");
    if (!limits.value || hinge != json_is_object(limits.value))
        return true;
    return amb_refuse_type(reader, &limits,
                           hinge ? "a hinge's list [low, high]"
                                 : "a ball's { \"x\": [low, high], \"y\": ..., \"z\": ... }");
}

static bool add_joint(Assembly *assembly, const Place *place, const Node *node, Scope *scope) {
    const Reader *reader = assembly->reader;
    Place given_axis = amb_member(place, "axis"), limits = amb_member(place, "limits");
    amble_vec3 axis = {1, 0, 0}, high = {HALF_TURN, HALF_TURN, HALF_TURN};
    amble_vec3 low = {-HALF_TURN, -HALF_TURN, -HALF_TURN};
    bool hinge = is_hinge(place, node);
    if (!check_joint(assembly, place, scope, hinge) ||
        !amb_read_direction(reader, &given_axis, AXIS_WORDS, &axis) ||
        !amb_read_limits(reader, &limits, &low, &high))
        return false;
    const char *name = take_name(reader, place, scope, node->joint, assembly->joints);
    if (!name)
        return false;
    if (hinge)
        amble_add_hinge(assembly->builder, name, (amble_role)node->role, axis, low.x, high.x);
    else
        amble_add_ball(assembly->builder, name, (amble_role)node->role, low, high);
    scope->has_joint = true;
    return true;
}

static bool check_carried(const Reader *reader, const Place *place, const Scope *scope) {
    return scope->has_joint ||
           amb_refuse(reader, place, "there is no \"joint\" here or above to carry it");
}

static bool add_part(const Assembly *assembly, const Place *place, const Node *node,
                     const Scope *scope) {
    Place given = amb_member(place, "size");
    float size[3] = {0};
    if (!given.value)
        return amb_refuse(assembly->reader, place, "the field \"size\" is missing");
    if (!check_carried(assembly->reader, place, scope) ||
        !read_extent(assembly->reader, &given, SMALLEST, size))
        return false;
    amble_add_part(assembly->builder, (amble_shape)node->shape, size[0], size[1], size[2]);
    return true;
}

static bool add_marker(const Assembly *assembly, const Place *place, const Node *node,
                       const Scope *scope) {
    if (g_hash_table_size(assembly->markers) == MOST_MARKERS)
        return amb_refuse(assembly->reader, place, "a body has at most %d markers", MOST_MARKERS);
    const char *name = take_name(assembly->reader, place, scope, node->marker, assembly->markers);
    if (!name || !check_carried(assembly->reader, place, scope))
        return false;
    amble_add_marker(assembly->builder, name);
    return true;
}

/* ---- The tree -------------------------------------------------------------------------------- */

static bool add_node(Assembly *assembly, const Place *place, const Scope *outer);

static bool add_list(Assembly *assembly, const Place *list, const Scope *scope) {
    if (!amb_check_list(assembly->reader, list))
        return false;
    for (size_t i = 0; i < json_array_size(list->value); i++) {
        Place item = amb_item(list, i);
        if (!add_node(assembly, &item, scope))
            return false;
    }
    return true;
}

static bool add_template(Assembly *assembly, const Place *place, const Node *node, Scope scope) {
    Place use = amb_member(place, "use"), table = amb_member(assembly->top, "templates"), template;
    for (const Scope *outer = scope.outer; outer; outer = outer->outer)
        if (g_strcmp0(outer->template, node->use) == 0)
            return amb_refuse(assembly->reader, &use, "the template \"%.64s\" would contain itself",
                              node->use);
    scope.template = node->use;
    return amb_look_up(assembly->reader, &use, &table, "template", &template) &&
           (json_is_array(template.value) ? add_list : add_node)(assembly, &template, &scope);
}

/* The node as it is written, or else its mirror image. */
static bool add_side(Assembly *assembly, const Place *place, const Node *node, const Scope *outer,
                     bool mirrored) {
    const char *side = mirrored ? ".R" : ".L";
    g_autofree char *prefix = g_strconcat(outer->prefix, node->prefix, NULL);
    g_autofree char *suffix = g_strconcat(node->mirror ? side : "", outer->suffix, NULL);
    Scope scope = {prefix, suffix, NULL, outer->has_joint, outer->depth + 1, outer};
    Place children = amb_member(place, "children");
    amble_push(assembly->builder);
    amble_scale(assembly->builder, mirrored ? -1 : 1, 1, 1);
    bool added = move(assembly, place, node) &&
                 amb_paint_node(assembly->reader, assembly->top, place, assembly->builder) &&
                 (!node->joint || add_joint(assembly, place, node, &scope)) &&
                 (node->shape == NOT_GIVEN || add_part(assembly, place, node, &scope)) &&
                 (!node->marker || add_marker(assembly, place, node, &scope)) &&
                 (!node->use || add_template(assembly, place, node, scope)) &&
                 add_list(assembly, &children, &scope);
    amble_pop(assembly->builder);
    return added;
}

static bool check_lengths(const Reader *reader, const Place *place, const Scope *outer) {
    static const char *const NAMES[] = {"joint", "marker", "prefix", "use", "material"};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        Place name = amb_member(place, NAMES[i]);
        if (strlen(outer->prefix) + json_string_length(name.value) > LONGEST_NAME)
            return amb_refuse(reader, &name, "a name holds at most %d bytes, with its prefixes",
                              LONGEST_NAME);
    }
    return true;
}

static bool read_node(const Reader *reader, const Place *place, Node *node) {
    static const char *const OF_JOINTS[] = {"role", "kind", "axis", "limits", NULL};
    static const char *const OF_SHAPES[] = {"size", NULL};
    Place at = amb_member(place, "at"), rotate = amb_member(place, "rotate");
    return amb_read_fields(reader, place, NODE_FIELDS, node) &&
           amb_read_vector(reader, &at, &node->at) &&
           amb_read_vector(reader, &rotate, &node->rotate) &&
           (node->joint ||
            amb_check_absent(reader, place, OF_JOINTS, "it goes with a \"joint\"")) &&
           (node->shape != NOT_GIVEN ||
            amb_check_absent(reader, place, OF_SHAPES, "it goes with a \"shape\""));
}

static bool add_node(Assembly *assembly, const Place *place, const Scope *outer) {
    /* A message starts from the nearest joint, which is easier to find than a count of children. */
    const char *joint = json_string_value(json_object_get(place->value, "joint"));
    g_autofree char *label = joint && *joint ? g_strdup_printf("joint \"%.48s\"", joint) : NULL;
    Place here = label ? (Place){place->value, assembly->top, label, 0} : *place;
    if (++assembly->node_count > MOST_NODES || outer->depth == DEEPEST) {
        set_error(assembly->reader->error, AMBLE_LIMIT,
                  "body: with its templates spelt out, it may have %d nodes, %d deep at most",
                  MOST_NODES, DEEPEST);
        amb_add_line(assembly->reader, place);
        return false;
    }
    g_auto(Node) node = {.shape = NOT_GIVEN, .kind = NOT_GIVEN};
    return check_lengths(assembly->reader, &here, outer) &&
           read_node(assembly->reader, &here, &node) &&
           add_side(assembly, &here, &node, outer, false) &&
           (!node.mirror || add_side(assembly, &here, &node, outer, true));
}

/* ---- What the body may leave unused ---------------------------------------------------------- */

static bool check_material(const Reader *reader, const Place *place) {
    return amb_read_material(reader, place, &(amble_material){0});
}

/* A node or a list of them, for the fields alone. */
static bool check_nodes(const Reader *reader, const Place *place) {
    if (json_is_array(place->value)) {
        for (size_t i = 0; i < json_array_size(place->value); i++) {
            Place item = amb_item(place, i);
            if (!check_nodes(reader, &item))
                return false;
        }
        return true;
    }
    g_auto(Node) node = {.shape = NOT_GIVEN};
    Place children = amb_member(place, "children");
    return read_node(reader, place, &node) && (!children.value || check_nodes(reader, &children));
}

static bool check_table(const Reader *reader, const Place *table,
                        bool (*check)(const Reader *, const Place *)) {
    const char *name;
    json_t *value;
    json_object_foreach(table->value, name, value) {
        if (!check(reader, &(Place){value, table, name, 0}))
            return false;
    }
    return true;
}

amble_model *amb_read_body(const Reader *reader, const Place *top, const RigHeader *header,
                           float scale) {
    Place body = amb_member(top, "body"), materials = amb_member(top, "materials"),
          templates = amb_member(top, "templates");
    g_autoptr(GHashTable) joints = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) markers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Assembly assembly = {reader, top, amble_builder_create(header->name, NULL), joints, markers, 0};
    amble_builder_set_style(assembly.builder, &header->style);
    amble_scale(assembly.builder, scale, scale, scale);
    bool added =
        amb_check_object(reader, &materials) && amb_check_object(reader, &templates) &&
        add_node(&assembly, &body, &(Scope){.prefix = "", .suffix = ""}) &&
        check_table(reader, &materials, check_material) &&
        check_table(reader, &templates, check_nodes) &&
        (g_hash_table_size(joints) > 0 || amb_refuse(reader, &body, "it has no \"joint\""));
    amble_rig *rig = amble_builder_finish(assembly.builder, added ? reader->error : NULL);
    if (added && rig)
        return amble_model_create(rig, reader->error);
    if (added)
        amb_add_line_of_named(reader, &body, joints);
    amble_rig_destroy(rig);
    return NULL;
}

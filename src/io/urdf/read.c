/* A URDF's links and joints, as nodes and their mechanics. */
#include "io/urdf/slips.h"
#include "io/urdf/urdf.h"
#include "io/urdf/visuals.h"

#include <math.h>

static const double DEGREES_PER_RADIAN = 180 / G_PI;
static const char EXPAND[] = "expand it first, as with `xacro robot.xacro > robot.urdf` (from ROS, "
                             "or `pip install xacro`), and give amble the result";

typedef struct {
    const Element *element;
    const Element *joint; /* whose child it is, or NULL */
    int node;
} Link;

typedef struct {
    const Element *robot;
    Asset *asset;
    GHashTable *links;  /* of Link, by name */
    GHashTable *driven; /* the same, by the name of their joint */
    GPtrArray *order;   /* the same, by node */
} Tree;

static const char *name_of(const Element *element) {
    return amb_xml_text(element, "name");
}

/* ---- Macros ---- */

/* Expanded files often keep the namespace, and plug-ins keep $(find ...) for their own use. */
static bool is_macro(const Element *element, bool in_body) {
    for (int i = 0; in_body && element->attributes[i]; i += 2)
        if (strstr(element->attributes[i + 1], "${") || strstr(element->attributes[i + 1], "$(arg"))
            return true;
    return g_str_has_prefix(element->name, "xacro:");
}

static bool check_expanded(const Element *parent, bool in_body, amble_error *error) {
    for (const Element *child = parent->first; child; child = child->next) {
        bool is_body = in_body || (!parent->parent && (g_str_equal(child->name, "link") ||
                                                       g_str_equal(child->name, "joint")));
        if (is_macro(child, is_body))
            return FAIL_IN(child, error, "it holds xacro macros; %s", EXPAND);
        if (!check_expanded(child, is_body, error))
            return false;
    }
    return true;
}

/* ---- The tree ---- */

static bool check_new_name(GHashTable *known, const Element *element, amble_error *error) {
    const char *name = name_of(element);
    if (!name || !*name)
        return FAIL_IN(element, error, "a <%s> has no name", element->name);
    return !g_hash_table_contains(known, name) ||
           FAIL_IN(element, error, "there is already a %s named \"%s\"", element->name, name);
}

static bool list_links(Tree *tree, amble_error *error) {
    FOR_EACH_CHILD (element, tree->robot, "link") {
        if (!check_new_name(tree->links, element, error))
            return false;
        Link link = {.element = element, .node = -1};
        g_hash_table_insert(tree->links, (char *)name_of(element), g_memdup2(&link, sizeof link));
    }
    guint count = g_hash_table_size(tree->links);
    if (count > AMBLE_MAX_JOINTS)
        return FAIL(error, AMBLE_LIMIT, "it has %u links, and a robot may have up to %d", count,
                    AMBLE_MAX_JOINTS);
    return count > 0 || FAIL_IN(tree->robot, error, "the robot has no <link>");
}

/* `end` is "parent" or "child". */
static Link *link_at(const Tree *tree, const Element *joint, const char *end, amble_error *error) {
    const Element *element = amb_xml_child(joint, end);
    const char *name = amb_xml_text(element, "link");
    Link *link = name ? g_hash_table_lookup(tree->links, name) : NULL;
    if (!name)
        (void)FAIL_IN(joint, error, "joint \"%s\" has no <%s link=\"...\">", name_of(joint), end);
    else if (!link)
        (void)FAIL_IN(element, error, "the %s of joint \"%s\" is \"%s\", and there is no such link",
                      end, name_of(joint), name);
    return link;
}

static Link *parent_of(const Tree *tree, const Link *link) {
    return link->joint ? link_at(tree, link->joint, "parent", NULL) : NULL;
}

static bool connect_links(Tree *tree, amble_error *error) {
    FOR_EACH_CHILD (joint, tree->robot, "joint") {
        if (!check_new_name(tree->driven, joint, error))
            return false;
        Link *parent = link_at(tree, joint, "parent", error);
        Link *child = parent ? link_at(tree, joint, "child", error) : NULL;
        if (!child)
            return false;
        if (child->joint)
            return FAIL_IN(joint, error,
                           "link \"%s\" is the child of both \"%s\" and \"%s\"; a URDF is a tree, "
                           "so leave out the joint that closes the loop",
                           name_of(child->element), name_of(child->joint), name_of(joint));
        for (const Link *above = parent; above; above = parent_of(tree, above))
            if (above == child)
                return FAIL_IN(joint, error, "joint \"%s\" makes link \"%s\" hang from itself",
                               name_of(joint), name_of(child->element));
        child->joint = joint;
        g_hash_table_insert(tree->driven, (char *)name_of(joint), child);
        g_ptr_array_add(tree->order, child);
    }
    return true;
}

static bool has_type(const Element *joint, const char *type) {
    return g_strcmp0(amb_xml_text(joint, "type"), type) == 0;
}

/* The link that floats in a root which stands for the world and holds nothing else; or NULL. */
static Link *floating_base(const Tree *tree, const Link *root) {
    Link *base = NULL;
    for (guint i = 0; i < tree->order->len; i++) {
        Link *link = tree->order->pdata[i];
        if (parent_of(tree, link) != root)
            continue;
        if (base || !has_type(link->joint, "floating"))
            return NULL;
        base = link;
    }
    return base;
}

/* With no loops, at least one link has no parent. */
static bool order_links(Tree *tree, amble_error *error) {
    Link *root = NULL;
    FOR_EACH_CHILD (element, tree->robot, "link") {
        Link *link = g_hash_table_lookup(tree->links, name_of(element));
        if (!link->joint && root)
            return FAIL_IN(element, error,
                           "links \"%s\" and \"%s\" both lack a parent; join them, so that the "
                           "robot is one tree",
                           name_of(root->element), name_of(element));
        root = link->joint ? root : link;
    }
    Link *base = floating_base(tree, root);
    if (base) {
        g_hash_table_remove(tree->driven, name_of(base->joint));
        g_ptr_array_remove(tree->order, base);
        base->joint = NULL;
    }
    g_ptr_array_insert(tree->order, 0, base ? base : root);
    for (guint i = 0; i < tree->order->len; i++)
        ((Link *)tree->order->pdata[i])->node = (int)i;
    return true;
}

/* ---- Mechanics ---- */

/* From the URDF's unit of position to amble's. */
static double unit_of(const amble_mechanics *mechanics) {
    return mechanics->kind == AMBLE_JOINT_HINGE ? DEGREES_PER_RADIAN : 1;
}

/* A limit is rounded inward, so that a position at amble's limit is inside the file's. */
static float rounded_toward(double value, double toward) {
    float rounded = (float)value;
    return (rounded - value) * (toward - value) < 0 ? nextafterf(rounded, (float)toward) : rounded;
}

static bool read_kind(const Element *joint, amble_mechanics *mechanics, amble_error *error) {
    if (has_type(joint, "revolute") || has_type(joint, "continuous"))
        mechanics->kind = AMBLE_JOINT_HINGE;
    else if (has_type(joint, "prismatic"))
        mechanics->kind = AMBLE_JOINT_SLIDE;
    else if (has_type(joint, "floating") || has_type(joint, "planar"))
        return FAIL_IN(
            joint, error,
            "joint \"%s\" is %s, which amble cannot move; amble moves the base by "
            "itself, so make the joint fixed, or build it from revolute and prismatic ones",
            name_of(joint), amb_xml_text(joint, "type"));
    else if (!has_type(joint, "fixed"))
        return FAIL_IN(joint, error,
                       "the type of joint \"%s\" must be revolute, continuous, prismatic or fixed",
                       name_of(joint));
    return true;
}

static bool read_axis(const Element *joint, amble_mechanics *mechanics, amble_error *error) {
    const Element *element = amb_xml_child(joint, "axis");
    double axis[3] = {1, 0, 0};
    if (!amb_xml_numbers(element, "xyz", axis, 3, error))
        return false;
    double length = hypot(hypot(axis[0], axis[1]), axis[2]);
    if (length < 1e-12)
        return FAIL_IN(element, error, "joint \"%s\" moves, so its axis cannot be zero",
                       name_of(joint));
    mechanics->axis = (amble_vec3){(float)(axis[0] / length), (float)(axis[1] / length),
                                   (float)(axis[2] / length)};
    return true;
}

static bool read_limits(const Element *joint, amble_mechanics *mechanics, amble_error *error) {
    const Element *limit = amb_xml_child(joint, "limit");
    double low = 0, high = 0, speed = 0, unit = unit_of(mechanics);
    if (!amb_xml_numbers(limit, "velocity", &speed, 1, error))
        return false;
    mechanics->top_speed = rounded_toward(fabs(speed) * unit, 0);
    if (has_type(joint, "continuous")) {
        mechanics->low = -INFINITY;
        mechanics->high = INFINITY;
        return true;
    }
    if (!limit)
        return FAIL_IN(joint, error,
                       "joint \"%s\" is %s, so it needs a <limit lower=\"...\" upper=\"...\">%s",
                       name_of(joint), amb_xml_text(joint, "type"),
                       mechanics->kind == AMBLE_JOINT_HINGE ? ", or the type continuous" : "");
    if (!amb_xml_numbers(limit, "lower", &low, 1, error) ||
        !amb_xml_numbers(limit, "upper", &high, 1, error))
        return false;
    if (low > high)
        return FAIL_IN(limit, error, "the lower limit of joint \"%s\" is above its upper one",
                       name_of(joint));
    mechanics->low = rounded_toward(low * unit, high * unit);
    mechanics->high = fmaxf(rounded_toward(high * unit, low * unit), mechanics->low);
    return true;
}

static bool read_joint(const Element *joint, amble_mechanics *mechanics, amble_error *error) {
    return read_kind(joint, mechanics, error) &&
           (mechanics->kind == AMBLE_JOINT_FIXED ||
            (read_axis(joint, mechanics, error) && read_limits(joint, mechanics, error)));
}

static bool read_mass(const Element *link, amble_mechanics *mechanics, amble_error *error) {
    static const double HEAVIEST = 1e12;
    const Element *inertial = amb_xml_child(link, "inertial");
    const Element *element = amb_xml_child(inertial, "mass");
    amble_transform origin;
    double mass = 0;
    if (!amb_xml_origin(inertial, &origin, error) ||
        !amb_xml_numbers(element, "value", &mass, 1, error))
        return false;
    if (mass < 0 || mass > HEAVIEST)
        return FAIL_IN(element, error, "the mass of link \"%s\" must be from 0 to %g kg",
                       name_of(link), HEAVIEST);
    mechanics->mass = (float)mass;
    mechanics->center = origin.translation;
    return true;
}

static bool add_link(Tree *tree, const Link *link, amble_error *error) {
    amble_mechanics mechanics = {
        .kind = AMBLE_JOINT_FIXED, .axis = {1, 0, 0}, .follows = -1, .ratio = 1};
    amble_transform origin;
    if (!amb_xml_origin(link->joint, &origin, error) ||
        (link->joint && !read_joint(link->joint, &mechanics, error)) ||
        !read_mass(link->element, &mechanics, error))
        return false;
    const Link *parent = parent_of(tree, link);
    amb_asset_add_node(tree->asset, name_of(link->element), parent ? parent->node : -1, origin);
    g_array_append_val(tree->asset->mechanics, mechanics);
    g_ptr_array_add(tree->asset->joint_names, g_strdup(name_of(link->joint)));
    return true;
}

static bool read_mimic(Tree *tree, const Link *link, amble_error *error) {
    const Element *mimic = amb_xml_child(link->joint, "mimic");
    amble_mechanics *own = asset_mechanics(tree->asset, link->node);
    if (!mimic || own->kind == AMBLE_JOINT_FIXED)
        return true;
    const char *name = amb_xml_text(mimic, "joint");
    const Link *leader = name ? g_hash_table_lookup(tree->driven, name) : NULL;
    if (!leader || asset_mechanics(tree->asset, leader->node)->kind == AMBLE_JOINT_FIXED)
        return FAIL_IN(mimic, error, "joint \"%s\" mimics \"%s\", which is not a joint that moves",
                       name_of(link->joint), name ? name : "");
    for (int node = leader->node; node >= 0; node = asset_mechanics(tree->asset, node)->follows)
        if (node == link->node)
            return FAIL_IN(mimic, error, "joint \"%s\" ends up mimicking itself",
                           name_of(link->joint));
    double ratio = 1, offset = 0;
    if (!amb_xml_numbers(mimic, "multiplier", &ratio, 1, error) ||
        !amb_xml_numbers(mimic, "offset", &offset, 1, error))
        return false;
    own->follows = leader->node;
    own->ratio =
        (float)(ratio * unit_of(own) / unit_of(asset_mechanics(tree->asset, leader->node)));
    own->offset = (float)(offset * unit_of(own));
    return true;
}

static bool read_tree(Tree *tree, const char *const *packages, amble_error *error) {
    if (!list_links(tree, error) || !connect_links(tree, error) || !order_links(tree, error))
        return false;
    const Element *elements[AMBLE_MAX_JOINTS];
    for (guint i = 0; i < tree->order->len; i++) {
        elements[i] = ((Link *)tree->order->pdata[i])->element;
        if (!add_link(tree, tree->order->pdata[i], error))
            return false;
    }
    for (guint i = 0; i < tree->order->len; i++)
        if (!read_mimic(tree, tree->order->pdata[i], error))
            return false;
    return amb_read_visuals(tree->asset, elements, packages, error);
}

static bool check_robot(const Element *robot, amble_error *error) {
    if (!g_str_equal(robot->name, "robot"))
        return FAIL_IN(robot, error, "a URDF starts with <robot>, not <%s>", robot->name);
    const char *version = amb_xml_text(robot, "version");
    if (version && g_ascii_strtoll(version, NULL, 10) > 1)
        return FAIL_IN(robot, error, "it is URDF %s, and amble reads 1.0 to 1.2", version);
    return check_expanded(robot, false, error);
}

Asset *amb_read_urdf(const char *path, const char *const *packages, amble_error *error) {
    g_autoptr(Element) robot = amb_read_xml(path, error);
    if (robot && amb_has_extension(path, ".xacro")) {
        set_error(error, AMBLE_INVALID, "it is a xacro file, not a URDF; %s", EXPAND);
        return NULL;
    }
    if (!robot || !check_robot(robot, error))
        return NULL;
    g_autoptr(Asset) asset = amb_asset_create(path);
    asset->up = (amble_vec3){0, 0, 1};
    asset->forward = (amble_vec3){1, 0, 0};
    g_autoptr(GHashTable) links = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) driven = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    Tree tree = {robot, asset, links, driven, order};
    amb_warn_of_slips(asset, robot);
    bool has_slips = asset->warnings->len > 0;
    if (read_tree(&tree, packages, error))
        return g_steal_pointer(&asset);
    /* A refusal gives no warnings, and the slip may well be its cause. */
    if (error && has_slips)
        set_error(error, error->status, "%s. Also, %s", error->message,
                  (const char *)asset->warnings->pdata[0]);
    return NULL;
}

const char *amble_urdf_joint_name(const amble_model *model, int bone) {
    const Asset *asset = amb_model_asset(model);
    return asset && (guint)bone < asset->joint_names->len ? asset->joint_names->pdata[bone] : NULL;
}

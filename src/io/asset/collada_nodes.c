/* Checks how deep a COLLADA file nests, and what its <instance_node>s would grow into. */
#include "io/asset/tidy.h"
#include "io/xml.h"

static const double NODE_BYTES = 1500; /* that Assimp takes for each */

typedef struct Node {
    struct Node *parent;
    GPtrArray *children; /* of Node */
    GPtrArray *uses;     /* of char: the ids of the nodes that it instances */
    double size;         /* with all that is below it, once that is known; else 0 */
    int height;
    bool is_entered;
} Node;

typedef struct Outline {
    GPtrArray *nodes;
    GHashTable *named; /* by id, or else by name */
    Node *open;
} Outline;

static void free_node(void *node) {
    g_ptr_array_unref(((Node *)node)->children);
    g_ptr_array_unref(((Node *)node)->uses);
    g_free(node);
}

static void open_node(Outline *outline, const XmlTag *tag) {
    g_autofree char *id = plain_attribute(amb_xml_attribute(tag->attributes, "id"));
    g_autofree char *name = plain_attribute(amb_xml_attribute(tag->attributes, "name"));
    Node *node = g_new(Node, 1);
    *node =
        (Node){outline->open, g_ptr_array_new(), .uses = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(outline->nodes, node);
    if (outline->open)
        g_ptr_array_add(outline->open->children, node);
    if (id)
        g_hash_table_insert(outline->named, g_strdup(id), node);
    if (name && !g_hash_table_contains(outline->named, name))
        g_hash_table_insert(outline->named, g_strdup(name), node);
    outline->open = node;
}

static bool is_node(const char *tag) {
    return g_str_equal(tag, "node") || g_str_equal(tag, "visual_scene");
}

static bool open_element(void *context, const XmlTag *tag, amble_error *error) {
    Outline *outline = context;
    g_autofree char *url = plain_attribute(amb_xml_attribute(tag->attributes, "url"));
    if (is_node(tag->name))
        open_node(outline, tag);
    if (outline->open && g_str_equal(tag->name, "instance_node") && url && *url == '#')
        g_ptr_array_add(outline->open->uses, g_strdup(url + 1));
    return tag->depth > MOST_NESTING
               ? fail_as_too_deep(error)
               : amb_check_tally((Tally){.nodes = outline->nodes->len}, error);
}

static bool close_element(void *context, const char *name, amble_error *error) {
    (void)error;
    Outline *outline = context;
    if (is_node(name))
        outline->open = outline->open->parent;
    return true;
}

static bool measure(const Outline *outline, Node *node, int depth, amble_error *error) {
    if (depth + node->height > MOST_NESTING)
        return fail_as_too_deep(error);
    if (node->size > 0)
        return true;
    if (node->is_entered)
        return FAIL(error, AMBLE_INVALID, "an <instance_node> makes a node contain itself");
    node->is_entered = true;
    Tally sum = {.nodes = 1};
    guint own = node->children->len;
    for (guint i = 0; i < own + node->uses->len; i++) {
        Node *below = i < own ? node->children->pdata[i]
                              : g_hash_table_lookup(outline->named, node->uses->pdata[i - own]);
        if (below && (!measure(outline, below, depth + 1, error) ||
                      !amb_tally(&sum, (Tally){.nodes = below->size}, error)))
            return false;
        node->height = MAX(node->height, below ? below->height + 1 : 0);
    }
    node->size = sum.nodes;
    return true;
}

bool amb_check_collada_nodes(GBytes *content, amble_error *error) {
    static const XmlHandlers HANDLERS = {open_element, .close = close_element};
    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(free_node);
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Outline outline = {.nodes = nodes, .named = named};
    if (!amb_parse_xml(content, &HANDLERS, &outline, error))
        return false;
    double largest = nodes->len;
    for (guint i = 0; i < nodes->len; i++) {
        Node *node = nodes->pdata[i];
        if (!measure(&outline, node, 0, error))
            return false;
        largest = MAX(largest, node->size);
    }
    return amb_check_tally((Tally){.nodes = largest}, error) &&
           amb_check_room(largest * NODE_BYTES, error);
}

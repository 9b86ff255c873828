/* Checks how deep a COLLADA file nests, and what its <instance_node>s would grow into. */
#include "io/asset/proof.h"

#include <expat.h>

static const double NODE_BYTES = 1500;     /* that Assimp takes for each */
static const size_t PIECE_BYTES = 1 << 20; /* that Expat is given at a time, since it copies them */

typedef struct Node {
    struct Node *parent;
    GPtrArray *children; /* of Node */
    GPtrArray *uses;     /* of char: the ids of the nodes that it instances */
    double size;         /* with all that is below it, once that is known; else 0 */
    int height;
    bool is_entered;
} Node;

typedef struct Outline {
    XML_Parser parser;
    GPtrArray *nodes;
    GHashTable *named; /* by id, or else by name */
    Node *open;
    int depth, deepest;
} Outline;

static void free_node(void *node) {
    g_ptr_array_unref(((Node *)node)->children);
    g_ptr_array_unref(((Node *)node)->uses);
    g_free(node);
}

static const char *value_of(const char **attributes, const char *name) {
    while (*attributes && !g_str_equal(*attributes, name))
        attributes += 2;
    return *attributes ? attributes[1] : NULL;
}

static void open_node(Outline *outline, const char *id, const char *name) {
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

static void open_element(void *context, const char *tag, const char **attributes) {
    Outline *outline = context;
    const char *url = g_str_equal(tag, "instance_node") ? value_of(attributes, "url") : NULL;
    if (is_node(tag))
        open_node(outline, value_of(attributes, "id"), value_of(attributes, "name"));
    if (outline->open && url && *url == '#')
        g_ptr_array_add(outline->open->uses, g_strdup(url + 1));
    outline->depth++;
    outline->deepest = MAX(outline->deepest, outline->depth);
    if (outline->deepest > PROOF_MAX_DEPTH ||
        !amb_check_tally((Tally){.nodes = outline->nodes->len}, NULL))
        XML_StopParser(outline->parser, XML_FALSE);
}

static void close_element(void *context, const char *tag) {
    Outline *outline = context;
    outline->depth--;
    if (is_node(tag))
        outline->open = outline->open->parent;
}

static bool measure(const Outline *outline, Node *node, int depth, amble_error *error) {
    if (depth + node->height > PROOF_MAX_DEPTH)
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

/* Assimp's own parser forgives more, so a mistake only ends the outline. */
static void read_outline(Outline *outline, const char *data, size_t size) {
    /* Any bytes are text in this encoding, and names need only be compared. */
    outline->parser = XML_ParserCreate("ISO-8859-1");
    if (!outline->parser)
        return;
    XML_SetUserData(outline->parser, outline);
    XML_SetElementHandler(outline->parser, open_element, close_element);
    for (size_t at = 0; at < size; at += PIECE_BYTES)
        if (XML_Parse(outline->parser, data + at, (int)MIN(size - at, PIECE_BYTES), XML_FALSE) !=
            XML_STATUS_OK)
            break;
    XML_ParserFree(outline->parser);
}

bool amb_proofread_collada(const char *data, size_t size, amble_error *error) {
    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(free_node);
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Outline outline = {.nodes = nodes, .named = named};
    read_outline(&outline, data, size);
    if (outline.deepest > PROOF_MAX_DEPTH)
        return fail_as_too_deep(error);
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

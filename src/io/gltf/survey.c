/* Adds up what a glTF file declares, before anything is made of it. */
#include "io/gltf/source.h"

#include <math.h>

/* Of attributes and morph targets, for every vertex of every use of a mesh. */
static const double MAX_ITEMS_READ = 1e9;

bool amb_check_allowance(const Source *source, double numbers, amble_error *error) {
    return numbers <= source->allowance ||
           FAIL(error, AMBLE_LIMIT,
                "its accessors stand for %.0f numbers, and a file of its size may have up to %.0f",
                numbers, source->allowance);
}

/* They may overlap, or store nothing at all. */
bool amb_survey_accessors(const Source *source, amble_error *error) {
    double numbers = 0;
    for (int i = 0; i < source_count(source, "accessors"); i++)
        numbers += accessor_count(source, i) *
                   amb_describe_accessor(source_item(source, "accessors", i)).width;
    return amb_check_allowance(source, numbers, error) || FAIL_AT(error, "accessors");
}

Tally amb_survey_primitive(const Source *source, const json_t *primitive) {
    const json_t *attributes = json_object_get(primitive, "attributes");
    double mode = number_in(primitive, "mode", MODE_TRIANGLES);
    if (index_in(attributes, "POSITION") < 0 || mode < MODE_TRIANGLES)
        return (Tally){.pieces = 1};
    double stored = accessor_count(source, index_in(attributes, "POSITION"));
    int indices = index_in(primitive, "indices");
    double listed = indices < 0 ? stored : accessor_count(source, indices);
    double triangles = mode == MODE_TRIANGLES ? floor(listed / 3) : fmax(listed - 2, 0);
    bool is_faceted = index_in(attributes, "NORMAL") < 0;
    return (Tally){.pieces = 1,
                   .vertices = is_faceted ? 3 * triangles : fmin(stored, 3 * triangles),
                   .triangles = triangles};
}

static double items_in(const Source *source, json_t *attributes, double vertices) {
    double items = 1;
    const char *name;
    json_t *index;
    json_object_foreach(attributes, name, index) {
        const json_t *accessor = source_item(source, "accessors", index_in(attributes, name));
        items += 1 + vertices + number_in(json_object_get(accessor, "sparse"), "count", 0);
    }
    return items;
}

static double items_read(const Source *source, const json_t *primitive, const json_t *weights,
                         double vertices) {
    const json_t *targets = json_object_get(primitive, "targets");
    double items = items_in(source, json_object_get(primitive, "attributes"), vertices);
    for (size_t i = 0; i < json_array_size(targets); i++)
        items += number_at(weights, i, 0) == 0
                     ? 1
                     : items_in(source, json_array_get(targets, i), vertices);
    return items;
}

static bool survey_node(const Source *source, const json_t *node, Tally *shown, double *items,
                        amble_error *error) {
    const json_t *mesh = source_item(source, "meshes", index_in(node, "mesh"));
    const json_t *skin = source_item(source, "skins", index_in(node, "skin"));
    const json_t *primitives = json_object_get(mesh, "primitives");
    const json_t *weights =
        json_object_get(json_object_get(node, "weights") ? node : mesh, "weights");
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        Tally use = amb_survey_primitive(source, json_array_get(primitives, i));
        use.bones = (double)json_array_size(json_object_get(skin, "joints"));
        if (!amb_tally(shown, use, error))
            return false;
        *items += items_read(source, json_array_get(primitives, i), weights, use.vertices);
        if (*items > MAX_ITEMS_READ)
            return FAIL(error, AMBLE_LIMIT,
                        "its vertices times their attributes and morph targets may be up to %.0f",
                        MAX_ITEMS_READ);
    }
    return true;
}

bool amb_survey_meshes(const Source *source, amble_error *error) {
    Tally shown = {0};
    double items = 0;
    for (int node = 0; node < source_count(source, "nodes"); node++)
        if (source->bone_of[node] >= 0 &&
            !survey_node(source, source_item(source, "nodes", node), &shown, &items, error))
            return FAIL_AT(error, "nodes[%d]", node);
    return true;
}

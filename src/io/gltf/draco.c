/* Decodes the primitives that Draco compressed, for their accessors to give like any others. */
#include "io/gltf/draco_library.h"
#include "io/gltf/source.h"

static const int WIDEST = 4; /* numbers in an attribute */

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DracoMesh, amb_draco_close)

static Elements *add_decoded(Source *source, json_t *accessor, Elements kind, size_t count) {
    Elements *elements = g_memdup2(&kind, sizeof kind);
    elements->count = (int)count;
    elements->values = g_new0(double, (size_t)kind.width *count);
    g_hash_table_insert(source->decoded, accessor, elements);
    json_object_set_new(accessor, "count", json_integer(elements->count));
    return elements;
}

/* An accessor of its own, since some encoders let primitives share one that only describes. */
static json_t *renew_accessor(Source *source, json_t *holder, const char *name) {
    json_t *old = source_item(source, "accessors", index_in(holder, name));
    json_t *accessor = old ? json_copy(old) : json_object();
    json_object_set_new(holder, name,
                        json_integer(amb_gltf_append(source->json, "accessors", accessor)));
    return accessor;
}

/* `numbers` counts what the file's primitives have been decoded to. */
static bool decode_primitive(Source *source, json_t *primitive, double *numbers,
                             amble_error *error) {
    const json_t *packed = extension_of(primitive, DRACO_EXTENSION);
    g_autoptr(GBytes) bytes = amb_source_view(source, index_in(packed, "bufferView"));
    size_t vertices = 0, triangles = 0;
    g_autoptr(DracoMesh) mesh = amb_draco_open(g_bytes_get_data(bytes, NULL),
                                               g_bytes_get_size(bytes), &vertices, &triangles);
    if (!mesh || vertices == 0 || triangles == 0)
        return FAIL(error, AMBLE_INVALID, "it is damaged, or holds no triangles");
    json_t *ids = json_object_get(packed, "attributes"), *id;
    json_t *attributes = json_object_get(primitive, "attributes");
    double most = (double)vertices * WIDEST * (double)json_object_size(ids) + 3 * (double)triangles;
    *numbers += most;
    if (!amb_check_tally((Tally){.vertices = (double)vertices, .triangles = (double)triangles},
                         error) ||
        !amb_check_allowance(source, *numbers, error) ||
        !amb_check_room(most * sizeof(double), error))
        return false;
    const char *name;
    json_object_foreach(ids, name, id) {
        if (index_in(attributes, name) < 0)
            continue;
        json_t *accessor = renew_accessor(source, attributes, name);
        Elements kind = amb_describe_accessor(accessor);
        if (!kind.component || kind.width < 1 || kind.width > WIDEST ||
            !amb_draco_attribute(mesh, index_in(ids, name), kind.width,
                                 add_decoded(source, accessor, kind, vertices)->values))
            return FAIL(error, AMBLE_INVALID, "it has no %s of the stated type", name);
    }
    Elements kind = {.component = vertices < UINT16_MAX ? GLTF_UNSIGNED_SHORT : GLTF_UNSIGNED_INT,
                     .width = 1};
    json_t *indices = renew_accessor(source, primitive, "indices");
    amb_draco_indices(mesh, add_decoded(source, indices, kind, 3 * triangles)->values);
    json_object_del(primitive, "mode"); /* a strip comes out as plain triangles */
    return true;
}

bool amb_decode_draco(Source *source, amble_error *error) {
    double numbers = 0;
    for (int mesh = 0; mesh < source_count(source, "meshes"); mesh++) {
        json_t *primitives = json_object_get(source_item(source, "meshes", mesh), "primitives");
        size_t i;
        json_t *primitive;
        json_array_foreach(primitives, i, primitive) {
            if (extension_of(primitive, DRACO_EXTENSION) &&
                !decode_primitive(source, primitive, &numbers, error))
                return FAIL_AT(error, "meshes[%d].primitives[%zu]: its Draco data", mesh, i);
        }
    }
    return true;
}

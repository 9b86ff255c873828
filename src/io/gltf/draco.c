/* Decodes Draco's compressed primitives. Draco has no C interface, so each goes to Assimp as a file
 * of its own, with its attributes dressed as sets of colours, which Assimp gives back unchanged. */
#include "io/asset/assimp.h"
#include "io/gltf/source.h"

#include <math.h>

static const int BATCH = 8; /* the sets of colours that Assimp holds */

typedef struct Attribute {
    json_t *accessor;
    int id; /* Draco's */
} Attribute;

typedef struct Packed {
    char *uri; /* the compressed bytes */
    size_t size;
    json_t *indices;    /* their accessor, or NULL */
    GArray *attributes; /* of Attribute, the positions first */
} Packed;

static void declare(json_t *file, json_t *plain, json_t *packed, const char *name,
                    Attribute attribute) {
    int accessor = amb_gltf_append(file, "accessors",
                                   json_pack("{s:i, s:O, s:i}", "componentType", GLTF_FLOAT, "type",
                                             json_object_get(attribute.accessor, "type"), "count",
                                             index_in(attribute.accessor, "count")));
    json_object_set_new(plain, name, json_integer(accessor));
    json_object_set_new(packed, name, json_integer(attribute.id));
}

static json_t *file_of(const Packed *packed, const Attribute *batch, int count) {
    json_int_t size = (json_int_t)packed->size;
    json_t *plain = json_object(), *ids = json_object();
    json_t *primitive = json_pack("{s:o, s:{s:{s:i, s:o}}}", "attributes", plain, "extensions",
                                  DRACO_EXTENSION, "bufferView", 0, "attributes", ids);
    json_t *file = json_pack("{s:{s:s}, s:[s], s:[{s:s, s:I}], s:[{s:i, s:I}], s:[{s:[o]}], "
                             "s:[{s:i}], s:[{s:[i]}], s:i}",
                             "asset", "version", "2.0", "extensionsUsed", DRACO_EXTENSION,
                             "buffers", "uri", packed->uri, "byteLength", size, "bufferViews",
                             "buffer", 0, "byteLength", size, "meshes", "primitives", primitive,
                             "nodes", "mesh", 0, "scenes", "nodes", 0, "scene", 0);
    declare(file, plain, ids, "POSITION", g_array_index(packed->attributes, Attribute, 0));
    for (int i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("COLOR_%d", i);
        declare(file, plain, ids, name, batch[i]);
    }
    if (packed->indices) {
        json_t *indices = json_pack("{s:i, s:s, s:i}", "componentType", GLTF_UNSIGNED_INT, "type",
                                    "SCALAR", "count", index_in(packed->indices, "count"));
        json_object_set_new(primitive, "indices",
                            json_integer(amb_gltf_append(file, "accessors", indices)));
    }
    return file;
}

/* Draco may or may not have divided a normalised integer by its range. */
static void restore_integers(Elements *elements) {
    int count = elements->count * elements->width;
    double largest = 0;
    for (int i = 0; i < count; i++)
        largest = fmax(largest, fabs(elements->values[i]));
    double scale = largest <= 1 ? amb_elements_scale(elements) : 1;
    for (int i = 0; i < count; i++)
        elements->values[i] = round(elements->values[i] * scale);
}

static void keep_attribute(Source *source, json_t *accessor, const struct aiMesh *mesh, int set) {
    Elements elements = amb_describe_accessor(accessor);
    elements.count = (int)mesh->mNumVertices;
    elements.values = g_new(double, (size_t)elements.count *elements.width);
    for (int i = 0; i < elements.count; i++) {
        struct aiColor4D color = mesh->mColors[set][i];
        float values[] = {color.r, color.g, color.b, color.a};
        for (int k = 0; k < MIN(elements.width, 4); k++)
            elements.values[i * elements.width + k] = values[k];
    }
    if (elements.component != GLTF_FLOAT)
        restore_integers(&elements);
    g_hash_table_insert(source->decoded, accessor, g_memdup2(&elements, sizeof elements));
}

static void keep_indices(Source *source, json_t *accessor, const struct aiMesh *mesh) {
    Elements elements = {.component = GLTF_UNSIGNED_INT,
                         .width = 1,
                         .values = g_new(double, (size_t)mesh->mNumFaces * 3)};
    for (unsigned face = 0; face < mesh->mNumFaces; face++)
        for (int k = 0; k < 3 && mesh->mFaces[face].mNumIndices == 3; k++)
            elements.values[elements.count++] = mesh->mFaces[face].mIndices[k];
    g_hash_table_insert(source->decoded, accessor, g_memdup2(&elements, sizeof elements));
}

static bool decode_batch(Source *source, const Packed *packed, int first, amble_error *error) {
    const Attribute *batch = &g_array_index(packed->attributes, Attribute, first);
    int count = MIN((int)packed->attributes->len - first, BATCH);
    g_autoptr(json_t) file = file_of(packed, batch, count);
    g_autofree char *text = json_dumps(file, JSON_COMPACT);
    g_autoptr(Imported) scene = amb_import_gltf_text(text ? text : "", error);
    if (!scene)
        return false;
    const struct aiMesh *mesh = scene->mNumMeshes == 1 ? scene->mMeshes[0] : NULL;
    if (!mesh || mesh->mNumVertices == 0 || mesh->mNumVertices > ASSET_MAX_VERTICES ||
        mesh->mNumFaces > ASSET_MAX_INDICES / 3)
        return FAIL(error, AMBLE_INVALID, "it holds no mesh, or one that is too large");
    for (int i = 0; i < count; i++) {
        if (!mesh->mColors[i])
            return FAIL(error, AMBLE_INVALID, "attribute %d is not all there", batch[i].id);
        keep_attribute(source, batch[i].accessor, mesh, i);
    }
    if (packed->indices)
        keep_indices(source, packed->indices, mesh);
    return true;
}

static bool list_attributes(const Source *source, const json_t *primitive, GArray *attributes,
                            amble_error *error) {
    json_t *ids = json_object_get(extension_of(primitive, DRACO_EXTENSION), "attributes"), *id;
    const json_t *plain = json_object_get(primitive, "attributes");
    if (index_in(ids, "POSITION") < 0 || index_in(plain, "POSITION") < 0)
        return FAIL(error, AMBLE_INVALID, "it has no positions");
    const char *name;
    json_object_foreach(ids, name, id) {
        Attribute attribute = {source_item(source, "accessors", index_in(plain, name)),
                               index_in(ids, name)};
        if (!attribute.accessor)
            continue;
        Elements kind = amb_describe_accessor(attribute.accessor);
        if (!kind.component || kind.width < 1 || kind.width > 4 || kind.count < 1 ||
            kind.count > ASSET_MAX_VERTICES)
            return FAIL(error, AMBLE_INVALID, "%s has a wrong type or count", name);
        g_array_insert_val(attributes, g_str_equal(name, "POSITION") ? 0 : attributes->len,
                           attribute);
    }
    return true;
}

static bool decode_primitive(Source *source, const json_t *primitive, amble_error *error) {
    g_autoptr(GArray) attributes = g_array_new(FALSE, FALSE, sizeof(Attribute));
    if (!list_attributes(source, primitive, attributes, error))
        return false;
    g_autoptr(GBytes) bytes =
        amb_source_view(source, index_in(extension_of(primitive, DRACO_EXTENSION), "bufferView"));
    g_autofree char *encoded =
        g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_autofree char *uri = g_strconcat("data:application/octet-stream;base64,", encoded, NULL);
    Packed packed = {uri, g_bytes_get_size(bytes),
                     source_item(source, "accessors", index_in(primitive, "indices")), attributes};
    for (int first = 0; first < (int)attributes->len; first += BATCH)
        if (!decode_batch(source, &packed, first, error))
            return false;
    return true;
}

bool amb_decode_draco(Source *source, amble_error *error) {
    for (int mesh = 0; mesh < source_count(source, "meshes"); mesh++) {
        size_t i;
        json_t *primitive;
        json_array_foreach(json_object_get(source_item(source, "meshes", mesh), "primitives"), i,
                           primitive) {
            if (extension_of(primitive, DRACO_EXTENSION) &&
                !decode_primitive(source, primitive, error))
                return FAIL_AT(error, "meshes[%d].primitives[%zu]: its Draco data", mesh, i);
        }
    }
    return true;
}

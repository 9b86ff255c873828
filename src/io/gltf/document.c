#include "io/gltf/document.h"

#include "io/asset/picture.h"

#include <stdlib.h>

_Static_assert(G_BYTE_ORDER == G_LITTLE_ENDIAN, "a GLB holds numbers as they lie in memory");

/* Any float exactly, and an origin 10,000 km away to a tenth of a millimetre. */
#define DIGITS 12

Gltf amb_gltf_create(void) {
    json_t *json =
        json_pack("{s:{s:s, s:s}}", "asset", "version", "2.0", "generator", "amble " AMBLE_VERSION);
    return (Gltf){.json = json,
                  .once = json_object(),
                  .blocks = g_ptr_array_new_with_free_func(amb_release_bytes)};
}

void amb_gltf_clear(Gltf *gltf) {
    json_decref(gltf->json);
    json_decref(gltf->once);
    g_ptr_array_unref(gltf->blocks);
}

int amb_gltf_append(json_t *object, const char *list, json_t *item) {
    if (!json_object_get(object, list))
        json_object_set_new(object, list, json_array());
    json_t *items = json_object_get(object, list);
    json_array_append_new(items, item);
    return (int)json_array_size(items) - 1;
}

int amb_gltf_add(Gltf *gltf, const char *list, json_t *item) {
    return amb_gltf_append(gltf->json, list, item);
}

int amb_gltf_add_once(Gltf *gltf, const char *list, json_t *item) {
    char *text = json_dumps(item, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY);
    g_autofree char *key = g_strconcat(list, " ", text, NULL);
    free(text);
    if (json_object_get(gltf->once, key))
        json_decref(item);
    else
        json_object_set_new(gltf->once, key, json_integer(amb_gltf_add(gltf, list, item)));
    return (int)json_integer_value(json_object_get(gltf->once, key));
}

const char *amb_gltf_type(int width) {
    static const char *const TYPES[] = {NULL,   "SCALAR", "VEC2",
                                        "VEC3", "VEC4",   [GLTF_MATRIX_WIDTH] = "MAT4"};
    return TYPES[width];
}

json_t *amb_gltf_item(const Gltf *gltf, const char *list, int index) {
    return json_array_get(json_object_get(gltf->json, list), (size_t)index);
}

int amb_gltf_add_node(Gltf *gltf, int parent, json_t *node) {
    int index = amb_gltf_add(gltf, "nodes", node);
    if (parent >= 0)
        amb_gltf_append(amb_gltf_item(gltf, "nodes", parent), "children", json_integer(index));
    return index;
}

int amb_gltf_add_view(Gltf *gltf, GBytes *bytes, int target, size_t stride) {
    size_t size = g_bytes_get_size(bytes);
    json_t *view = json_pack("{s:i, s:I, s:I}", "buffer", 0, "byteOffset",
                             (json_int_t)gltf->buffer_size, "byteLength", (json_int_t)size);
    if (target)
        json_object_set_new(view, "target", json_integer(target));
    if (stride)
        json_object_set_new(view, "byteStride", json_integer((json_int_t)stride));
    g_ptr_array_add(gltf->blocks, bytes);
    size_t padding = -size % sizeof(uint32_t);
    if (padding)
        g_ptr_array_add(gltf->blocks, g_bytes_new_static("\0\0\0", padding));
    gltf->buffer_size += size + padding;
    return amb_gltf_add(gltf, "bufferViews", view);
}

int amb_gltf_add_accessor(Gltf *gltf, int view, size_t offset, int component, const char *type,
                          size_t count) {
    json_t *accessor = json_pack("{s:i, s:i, s:s, s:I}", "bufferView", view, "componentType",
                                 component, "type", type, "count", (json_int_t)count);
    if (offset)
        json_object_set_new(accessor, "byteOffset", json_integer((json_int_t)offset));
    return amb_gltf_add(gltf, "accessors", accessor);
}

void amb_gltf_add_channel(json_t *clip, json_t *sampler, int node, const char *path) {
    int index = amb_gltf_append(clip, "samplers", sampler);
    amb_gltf_append(
        clip, "channels",
        json_pack("{s:i, s:{s:i, s:s}}", "sampler", index, "target", "node", node, "path", path));
}

void amb_gltf_set_floats(json_t *object, const char *name, const float *values, int count) {
    for (int i = 0; i < count; i++)
        amb_gltf_append(object, name, json_real(values[i]));
}

int amb_gltf_add_image(Gltf *gltf, GBytes *file) {
    int view = amb_gltf_add_view(gltf, g_bytes_ref(file), 0, 0);
    return amb_gltf_add(
        gltf, "images",
        json_pack("{s:i, s:s}", "bufferView", view, "mimeType", amb_picture_type(file)));
}

bool amb_gltf_lists(const json_t *json, const char *list, const char *name) {
    size_t index;
    json_t *item;
    json_array_foreach(json_object_get(json, list), index, item) {
        if (g_strcmp0(json_string_value(item), name) == 0)
            return true;
    }
    return false;
}

void amb_gltf_declare(Gltf *gltf, const char *list, const char *name) {
    (void)amb_gltf_add_once(gltf, list, json_string(name));
}

static bool check_size(size_t size, amble_error *error) {
    return size <= UINT32_MAX ||
           FAIL(error, AMBLE_LIMIT, "it would be larger than the 4 GB that a GLB can hold");
}

bool amb_gltf_check_size(const Gltf *gltf, amble_error *error) {
    return check_size(gltf->buffer_size, error);
}

bool amb_gltf_write(Gltf *gltf, Output *output, amble_error *error) {
    amb_gltf_add(gltf, "buffers", json_pack("{s:I}", "byteLength", (json_int_t)gltf->buffer_size));
    char *text = json_dumps(gltf->json, JSON_COMPACT | JSON_REAL_PRECISION(DIGITS));
    if (!text)
        return FAIL(error, AMBLE_OUT_OF_MEMORY, "no memory for its JSON");
    size_t length = strlen(text), padding = -length % sizeof(uint32_t);
    uint32_t json_header[] = {(uint32_t)(length + padding), GLB_JSON_CHUNK};
    uint32_t binary_header[] = {(uint32_t)gltf->buffer_size, GLB_BINARY_CHUNK};
    uint32_t header[] = {GLB_MAGIC, GLB_VERSION, 0};
    size_t total = sizeof header + sizeof json_header + length + padding + sizeof binary_header +
                   gltf->buffer_size;
    if (!check_size(total, error)) {
        free(text);
        return false;
    }
    header[2] = (uint32_t)total;

    amb_output_write(output, header, sizeof header);
    amb_output_write(output, json_header, sizeof json_header);
    amb_output_write(output, text, length);
    amb_output_write(output, "   ", padding);
    amb_output_write(output, binary_header, sizeof binary_header);
    for (guint i = 0; i < gltf->blocks->len; i++) {
        GBytes *block = gltf->blocks->pdata[i];
        amb_output_write(output, g_bytes_get_data(block, NULL), g_bytes_get_size(block));
    }
    free(text);
    return true;
}

/* A glTF file's buffers, and the views into them. */
#include "io/asset/reference.h"
#include "io/gltf/source.h"

/* Far more than Draco and sparse morph targets make of a byte. */
static const double LEAST_ALLOWANCE = 1 << 24, ALLOWANCE_PER_BYTE = 256;

GBytes *amb_decode_data_uri(const char *uri, amble_error *error) {
    const char *start = strstr(uri, ";base64,");
    if (!start) {
        set_error(error, AMBLE_INVALID, "its data URI is not in base64");
        return NULL;
    }
    size_t size = 0;
    guchar *data = g_base64_decode(start + strlen(";base64,"), &size);
    return g_bytes_new_take(data, size);
}

/* Whether a real path is in a file's folder, or below it in none that is hidden. */
static bool lies_with(const char *real, const char *file) {
    g_autofree char *folder = amb_real_folder_of(file);
    g_autofree char *start = g_build_filename(folder, "/", NULL);
    return g_str_has_prefix(real, start) && !strstr(real + strlen(start) - 1, "/.");
}

/* Any bytes make a valid buffer, so only its name and its place tell one from a private file. */
static bool check_belongs(const char *path, const char *model, amble_error *error) {
    static const char *const EXTENSIONS[] = {".bin", ".glbin", ".glbuf", NULL};
    g_autofree char *real = amb_real_path(path), *real_model = amb_real_path(model);
    if (!real || !real_model)
        return FAIL(error, AMBLE_INVALID, "it is missing; put it beside the model");
    if (!amb_has_any_extension(real, EXTENSIONS))
        return FAIL(error, AMBLE_INVALID, "a buffer must be a .bin, .glbin or .glbuf file");
    return lies_with(real, model) || lies_with(real, real_model) ||
           FAIL(error, AMBLE_INVALID,
                "it lies outside the model's folder, or is hidden, so it could be a private file; "
                "if it is the model's own, copy it beside the model and name it there");
}

static GBytes *map_buffer(const char *model, const char *uri, amble_error *error) {
    g_autofree char *path = amb_find_reference(model, uri);
    GBytes *bytes = check_belongs(path, model, error) ? amb_map_input(path, error) : NULL;
    if (!bytes)
        add_place(error, "%s", uri);
    return bytes;
}

static bool load_buffer(Source *source, const json_t *buffer, const char *path, GBytes *binary,
                        amble_error *error) {
    const char *uri = text_in(buffer, "uri");
    size_t length = (size_t)number_in(buffer, "byteLength", 0);
    if (!uri && !(binary && source->buffers->len == 0))
        return FAIL(error, AMBLE_INVALID, "it has no uri, and the file holds no data for it");
    g_autoptr(GBytes) bytes = !uri                             ? g_bytes_ref(binary)
                              : g_str_has_prefix(uri, "data:") ? amb_decode_data_uri(uri, error)
                                                               : map_buffer(path, uri, error);
    if (!bytes)
        return false;
    if (g_bytes_get_size(bytes) < length)
        return FAIL(error, AMBLE_INVALID, "it is cut short: it has %zu of its %zu bytes",
                    g_bytes_get_size(bytes), length);
    if (!amb_check_room((double)length, error))
        return false;
    /* A copy, since the file may be saved over while the model lives. */
    g_ptr_array_add(source->buffers, g_bytes_new(g_bytes_get_data(bytes, NULL), length));
    return true;
}

static bool check_views(const Source *source, amble_error *error) {
    for (int i = 0; i < source_count(source, "bufferViews"); i++) {
        const json_t *view = source_item(source, "bufferViews", i);
        size_t size = g_bytes_get_size(source->buffers->pdata[index_in(view, "buffer")]);
        if (number_in(view, "byteOffset", 0) + number_in(view, "byteLength", 0) > (double)size)
            return FAIL(error, AMBLE_INVALID, "bufferViews[%d]: it runs past its buffer's end", i);
    }
    return true;
}

bool amb_load_buffers(Source *source, const char *path, GBytes *binary, amble_error *error) {
    double bytes = 0;
    for (int i = 0; i < source_count(source, "buffers"); i++)
        bytes += number_in(source_item(source, "buffers", i), "byteLength", 0);
    if (!amb_check_size(bytes, GLTF_FILE_MEGABYTES, "the sum of a glTF's buffers", error))
        return FAIL_AT(error, "buffers");
    for (int i = 0; i < source_count(source, "buffers"); i++)
        if (!load_buffer(source, source_item(source, "buffers", i), path, binary, error))
            return FAIL_AT(error, "buffers[%d]", i);
    json_object_del(source->json, "buffers"); /* its data URIs can be large */
    source->allowance = LEAST_ALLOWANCE + ALLOWANCE_PER_BYTE * bytes;
    return check_views(source, error);
}

GBytes *amb_source_view(const Source *source, int index) {
    const json_t *view = source_item(source, "bufferViews", index);
    return g_bytes_new_from_bytes(source->buffers->pdata[index_in(view, "buffer")],
                                  (size_t)number_in(view, "byteOffset", 0),
                                  (size_t)number_in(view, "byteLength", 0));
}

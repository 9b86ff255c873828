/* Opens a .gltf or a .glb: its JSON and its buffers. */
#include "io/gltf/source.h"

#include "io/asset/reference.h"

#include <stdlib.h>

static const size_t GLB_HEADER = 12, CHUNK_HEADER = 8;
static const int FILE_MEGABYTES = 4096, JSON_MEGABYTES = 1024;
/* Far more than Draco and sparse morph targets make of a byte. */
static const double LEAST_ALLOWANCE = 1 << 24, ALLOWANCE_PER_BYTE = 256;

static uint32_t word_at(GBytes *bytes, size_t offset) {
    uint32_t word;
    memcpy(&word, (const char *)g_bytes_get_data(bytes, NULL) + offset, sizeof word);
    return word;
}

static bool split_glb(GBytes *file, GBytes **text, GBytes **binary, amble_error *error) {
    uint32_t version = word_at(file, 4);
    size_t size = word_at(file, 8);
    if (version != GLB_VERSION)
        return FAIL(error, AMBLE_INVALID, "it is GLB version %u; export it as glTF 2.0", version);
    if (size > g_bytes_get_size(file))
        return FAIL(error, AMBLE_INVALID, "it is cut short: it has %zu of its %zu bytes",
                    g_bytes_get_size(file), size);
    for (size_t at = GLB_HEADER; at + CHUNK_HEADER <= size;) {
        size_t length = word_at(file, at);
        uint32_t kind = word_at(file, at + 4);
        if (length > size - at - CHUNK_HEADER)
            return FAIL(error, AMBLE_INVALID, "the chunk at byte %zu runs past the end", at);
        at += CHUNK_HEADER;
        if (kind == GLB_JSON_CHUNK && !*text)
            *text = g_bytes_new_from_bytes(file, at, length);
        if (kind == GLB_BINARY_CHUNK && !*binary)
            *binary = g_bytes_new_from_bytes(file, at, length);
        at += length;
    }
    return *text || FAIL(error, AMBLE_INVALID, "it has no JSON chunk");
}

static json_t *parse(GBytes *marked, amble_error *error) {
    g_autoptr(GBytes) bytes = amb_without_mark(marked);
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    while (size > 0 && data[size - 1] == '\0')
        size--;
    if (!amb_check_size((double)size, JSON_MEGABYTES, "a glTF's JSON", error) ||
        !amb_check_json_room(data, size, error))
        return NULL;
    /* Some exporters write names in their system's code page. */
    g_autofree char *text = g_utf8_make_valid(size ? data : "", (gssize)size);
    json_error_t problem;
    json_t *json = json_loads(text, JSON_ALLOW_NUL, &problem);
    /* The largest float is sometimes written out in full, as an accessor's bound. */
    if (!json && json_error_code(&problem) == json_error_numeric_overflow)
        json = json_loads(text, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &problem);
    if (!json && g_str_has_prefix(text, "version https://git-lfs"))
        set_error(error, AMBLE_INVALID, "it is only a Git LFS pointer; run `git lfs pull`");
    else if (!json && json_error_code(&problem) == json_error_stack_overflow)
        set_error(error, AMBLE_LIMIT, "its JSON may nest %d deep", JSON_PARSER_MAX_DEPTH);
    else if (!json)
        set_error(error, AMBLE_INVALID, "it is not glTF: line %d, column %d: %s", problem.line,
                  problem.column, problem.text);
    return json;
}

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

/* Any bytes make a valid buffer, so only its name can keep a private file out of a bake. */
static bool is_named_as_buffer(const char *path) {
    static const char *const EXTENSIONS[] = {".bin", ".glbin", ".glbuf", NULL};
    char *real = realpath(path, NULL);
    bool is_buffer = real && amb_has_any_extension(real, EXTENSIONS);
    free(real);
    return is_buffer;
}

static bool lies_with(const char *model, const char *path) {
    g_autofree char *folder = g_path_get_dirname(model);
    char *home = realpath(folder, NULL), *real = realpath(path, NULL);
    g_autofree char *start = home ? g_build_filename(home, "/", NULL) : NULL;
    bool is_inside = start && real && g_str_has_prefix(real, start);
    free(home);
    free(real);
    return is_inside;
}

/* One outside the model's folder must also be just as long as the model says, but for padding. */
static GBytes *map_buffer(const char *from, const char *uri, size_t length, amble_error *error) {
    g_autofree char *path = amb_find_reference(from, uri);
    GBytes *bytes = NULL;
    if (!path)
        set_error(error, AMBLE_INVALID, "it is missing; put it beside the model");
    else if (!is_named_as_buffer(path))
        set_error(error, AMBLE_INVALID, "a buffer must be a .bin, .glbin or .glbuf file");
    else
        bytes = amb_map_input(path, error);
    if (bytes && g_bytes_get_size(bytes) >= length + sizeof(uint32_t) && !lies_with(from, path)) {
        set_error(error, AMBLE_INVALID,
                  "it lies outside the model's folder, and is longer than the model says; if it is "
                  "the model's own, put it beside the model");
        g_clear_pointer(&bytes, g_bytes_unref);
    }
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
    g_autoptr(GBytes) bytes = !uri ? g_bytes_ref(binary)
                              : g_str_has_prefix(uri, "data:")
                                  ? amb_decode_data_uri(uri, error)
                                  : map_buffer(path, uri, length, error);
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

static bool load_buffers(Source *source, const char *path, GBytes *binary, amble_error *error) {
    double bytes = 0;
    for (int i = 0; i < source_count(source, "buffers"); i++)
        bytes += number_in(source_item(source, "buffers", i), "byteLength", 0);
    if (!amb_check_size(bytes, FILE_MEGABYTES, "the sum of a glTF's buffers", error))
        return false;
    for (int i = 0; i < source_count(source, "buffers"); i++)
        if (!load_buffer(source, source_item(source, "buffers", i), path, binary, error))
            return FAIL_AT(error, "buffers[%d]", i);
    json_object_del(source->json, "buffers"); /* its data URIs can be large */
    source->allowance = LEAST_ALLOWANCE + ALLOWANCE_PER_BYTE * bytes;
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

GBytes *amb_source_view(const Source *source, int index) {
    const json_t *view = source_item(source, "bufferViews", index);
    return g_bytes_new_from_bytes(source->buffers->pdata[index_in(view, "buffer")],
                                  (size_t)number_in(view, "byteOffset", 0),
                                  (size_t)number_in(view, "byteLength", 0));
}

static bool fill(Source *source, const char *path, amble_error *error) {
    if (!amb_check_file_size(path, FILE_MEGABYTES, "a glTF file", error))
        return false;
    g_autoptr(GBytes) file = amb_map_input(path, error);
    g_autoptr(GBytes) text = NULL;
    g_autoptr(GBytes) binary = NULL;
    if (!file)
        return false;
    bool is_glb = g_bytes_get_size(file) >= GLB_HEADER && word_at(file, 0) == GLB_MAGIC;
    if (is_glb && !split_glb(file, &text, &binary, error))
        return false;
    source->json = parse(is_glb ? text : file, error);
    return source->json && amb_check_gltf(source->json, error) &&
           load_buffers(source, path, binary, error) && check_views(source, error) &&
           amb_survey_accessors(source, error) && amb_decode_draco(source, error);
}

static void release_bytes(void *bytes) {
    g_bytes_unref(bytes);
}

static void release_elements(void *elements) {
    amb_elements_destroy(elements);
}

Source *amb_source_open(const char *path, amble_error *error) {
    Source *source = g_new(Source, 1);
    *source = (Source){.buffers = g_ptr_array_new_with_free_func(release_bytes),
                       .images = g_ptr_array_new_with_free_func(release_bytes),
                       .decoded = g_hash_table_new_full(NULL, NULL, NULL, release_elements)};
    if (fill(source, path, error))
        return source;
    amb_source_destroy(source);
    return NULL;
}

void amb_source_destroy(void *source) {
    Source *self = source;
    if (!self)
        return;
    json_decref(self->json);
    g_ptr_array_unref(self->buffers);
    g_ptr_array_unref(self->images);
    g_hash_table_unref(self->decoded);
    g_free(self->bone_of);
    g_free(self);
}

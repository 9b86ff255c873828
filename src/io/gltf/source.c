/* Opens a .gltf or a .glb. */
#include "io/gltf/source.h"
#include "io/json_file.h"

static const size_t GLB_HEADER = 12, CHUNK_HEADER = 8;
static const int JSON_MEGABYTES = 1024;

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

static void explain(const char *text, const json_error_t *problem, amble_error *error) {
    if (g_str_has_prefix(text, "version https://git-lfs"))
        set_error(error, AMBLE_INVALID, "it is only a Git LFS pointer; run `git lfs pull`");
    else if (json_error_code(problem) == json_error_stack_overflow)
        set_error(error, AMBLE_LIMIT, "its JSON may nest %d deep", JSON_PARSER_MAX_DEPTH);
    else
        set_error(error, AMBLE_INVALID, "line %d, column %d: it cannot be read as glTF: %s; %s",
                  problem->line, problem->column, problem->text, amb_json_advice(problem));
}

/* Exporters write names in their system's code page, and pad a GLB's JSON with zeros. */
static json_t *parse(GBytes *marked, amble_error *error) {
    g_autoptr(GBytes) bytes = amb_without_mark(marked);
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    if (!amb_check_not_utf16(bytes, error) ||
        !amb_check_size((double)size, JSON_MEGABYTES, "a glTF's JSON", error) ||
        !amb_check_json_room(data, size, error))
        return NULL;
    g_autofree char *text = g_utf8_make_valid(size ? data : "", (gssize)size);
    json_error_t problem;
    json_t *json = json_loads(text, JSON_ALLOW_NUL | JSON_DISABLE_EOF_CHECK, &problem);
    if (!json)
        explain(text, &problem, error);
    return json;
}

static bool fill(Source *source, const char *path, amble_error *error) {
    if (!amb_check_file_size(path, GLTF_FILE_MEGABYTES, "a glTF file", error))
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
           amb_load_buffers(source, path, binary, error) && amb_survey_accessors(source, error) &&
           amb_decode_draco(source, error);
}

static void release_elements(void *elements) {
    amb_elements_destroy(elements);
}

Source *amb_source_open(const char *path, amble_error *error) {
    Source *source = g_new(Source, 1);
    *source = (Source){.buffers = g_ptr_array_new_with_free_func(amb_release_bytes),
                       .images = g_ptr_array_new_with_free_func(amb_release_bytes),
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

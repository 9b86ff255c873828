#include "io/asset/proof.h"

enum {
    STL_COUNT_AT = 80,
    STL_HEADER = 84,
    STL_TRIANGLE = 50,
    STL_TAIL = 4096, /* bytes that hold a text's last line */
};

static bool starts_with(const char *data, size_t size, const char *word) {
    return size >= strlen(word) && memcmp(data, word, strlen(word)) == 0;
}

static bool is_whole_binary_stl(const char *data, size_t size) {
    uint32_t count;
    if (size < STL_HEADER)
        return false;
    memcpy(&count, data + STL_COUNT_AT, sizeof count);
    return size == STL_HEADER + (uint64_t)GUINT32_FROM_LE(count) * STL_TRIANGLE;
}

static bool proofread_stl(const char *data, size_t size, amble_error *error) {
    if (is_whole_binary_stl(data, size))
        return true;
    for (size_t at = size - MIN(size, STL_TAIL); at < size; at++)
        if (starts_with(data + at, size - at, "endsolid"))
            return true;
    return FAIL(error, AMBLE_INVALID,
                "it is cut short, or is not an STL: it has neither the length that a binary one "
                "states, nor the \"endsolid\" that ends a text");
}

static bool proofread_text_fbx(const char *data, size_t size, amble_error *error) {
    int depth = 0;
    for (const char *at = data, *end = data + size; at && at < end; at = at ? at + 1 : NULL) {
        depth += (*at == '{') - (*at == '}' && depth > 0);
        if (depth > PROOF_MAX_DEPTH)
            return fail_as_too_deep(error);
        if (*at == '"' || *at == ';') /* a string or a comment */
            at = memchr(at + 1, *at == '"' ? '"' : '\n', (size_t)(end - at - 1));
    }
    return true;
}

bool amb_proofread(const char *path, GBytes *content, amble_error *error) {
    size_t size;
    const char *data = g_bytes_get_data(content, &size);
    if (amb_has_extension(path, ".stl"))
        return proofread_stl(data, size, error);
    if (amb_has_extension(path, ".ply"))
        return amb_proofread_ply(data, size, error);
    if (amb_has_extension(path, ".dae"))
        return amb_proofread_collada(data, size, error);
    if (amb_has_extension(path, ".fbx") && !starts_with(data, size, "Kaydara FBX Binary"))
        return proofread_text_fbx(data, size, error);
    return true;
}

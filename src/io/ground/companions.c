#include "io/ground/companions.h"
#include "io/files.h"
#include "io/ground/words.h"

#include <string.h>

static const char *const WORLD_FILES[] = {"tfw", "tifw", "pgw", "pngw", "jgw", "bpw", "wld"};

char *amb_find_companion(const char *path, const char *extension) {
    g_autofree char *upper = g_ascii_strup(extension, -1);
    const char *dot = strrchr(path, '.');
    int whole = (int)strlen(path), stem = dot && !strchr(dot, '/') ? (int)(dot - path) : whole;
    for (int i = 0; i < 4; i++) {
        char *name =
            g_strdup_printf("%.*s.%s", i < 2 ? stem : whole, path, i % 2 ? upper : extension);
        if (g_file_test(name, G_FILE_TEST_IS_REGULAR))
            return name;
        g_free(name);
    }
    return NULL;
}

bool amb_has_header_file(const char *path) {
    g_autofree char *header = amb_find_companion(path, "hdr");
    return header != NULL;
}

static void add_companions(GStrvBuilder *paths, const char *path, const char *const *extensions,
                           size_t count) {
    for (size_t i = 0; i < count; i++) {
        g_autofree char *companion = amb_find_companion(path, extensions[i]);
        if (companion)
            g_strv_builder_add(paths, companion);
    }
}

/* A mask or an overview could be of any format, so neither is among them. */
GStrv amb_list_companions(const char *path) {
    static const char *const OTHERS[] = {"aux.xml", "hdr", "prj", "sgrd", "rdc", "ige", "gri"};
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    add_companions(paths, path, WORLD_FILES, G_N_ELEMENTS(WORLD_FILES));
    add_companions(paths, path, OTHERS, G_N_ELEMENTS(OTHERS));
    return g_strv_builder_end(paths);
}

static bool has_words(GBytes *content) {
    g_autoptr(GBytes) plain = amb_without_mark(content);
    Words words = words_of(plain, ' ');
    return next_word(&words);
}

static bool check_not_empty(const char *path, const char *extension, amble_error *error) {
    g_autofree char *companion = amb_find_companion(path, extension);
    if (!companion)
        return true;
    g_autoptr(GBytes) content = amb_map_input(companion, NULL);
    return (content && has_words(content)) ||
           FAIL(error, AMBLE_INVALID,
                "the .%s file beside it is empty or cannot be read; restore it, or remove it",
                extension);
}

bool amb_check_world_file(const char *path, amble_error *error) {
    for (size_t i = 0; i < G_N_ELEMENTS(WORLD_FILES); i++)
        if (!check_not_empty(path, WORLD_FILES[i], error))
            return false;
    return true;
}

bool amb_check_prj_file(const char *path, amble_error *error) {
    return check_not_empty(path, "prj", error);
}

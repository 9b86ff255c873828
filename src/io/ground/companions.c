#include "io/ground/companions.h"

#include <string.h>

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

/* A mask or an overview could be of any format, so neither is among them. */
GStrv amb_list_companions(const char *path) {
    static const char *const EXTENSIONS[] = {"aux.xml", "tfw", "tifw", "pgw", "pngw",
                                             "jgw",     "bpw", "wld",  "hdr", "prj",
                                             "sgrd",    "rdc", "ige",  "gri"};
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(EXTENSIONS); i++) {
        g_autofree char *companion = amb_find_companion(path, EXTENSIONS[i]);
        if (companion)
            g_strv_builder_add(paths, companion);
    }
    return g_strv_builder_end(paths);
}

#include "io/ground/companions.h"
#include "io/files.h"

#include <gdal.h>
#include <string.h>

static const size_t LONGEST_COMPANION = 1 << 16; /* bytes that are read of a .prj or world file */
static const char *const WORLD_FILES[] = {"tfw", "tifw", "pgw", "pngw", "jgw", "bpw", "wld"};

/* The ordinary file beside `path` with this extension, in place of its own or after it; or NULL. */
static char *find_companion(const char *path, const char *extension) {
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
    g_autofree char *header = find_companion(path, "hdr");
    return header != NULL;
}

static void add_companions(GStrvBuilder *paths, const char *path, const char *const *extensions,
                           size_t count) {
    for (size_t i = 0; i < count; i++) {
        g_autofree char *companion = find_companion(path, extensions[i]);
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

/* What a side file says, or NULL if it is not there. */
static char *read_companion(const char *path, const char *extension) {
    g_autofree char *name = find_companion(path, extension);
    if (!name)
        return NULL;
    g_autoptr(GBytes) content = amb_map_input(name, NULL);
    g_autoptr(GBytes) plain = content ? amb_without_mark(content) : NULL;
    size_t size = plain ? MIN(g_bytes_get_size(plain), LONGEST_COMPANION) : 0;
    return g_strstrip(g_strndup(size ? g_bytes_get_data(plain, NULL) : "", size));
}

static bool refuse_companion(const char *extension, const char *text, const char *due,
                             amble_error *error) {
    if (*text == '\0')
        return FAIL(error, AMBLE_INVALID,
                    "the .%s file beside it is empty or cannot be read; restore it, or remove it",
                    extension);
    return FAIL(error, AMBLE_INVALID,
                "the .%s file beside it is not %s, so the size of its cells is not known; mend "
                "it, or remove it",
                extension, due);
}

bool amb_check_world_file(const char *path, amble_error *error) {
    for (size_t i = 0; i < G_N_ELEMENTS(WORLD_FILES); i++) {
        g_autofree char *name = find_companion(path, WORLD_FILES[i]);
        g_autofree char *text = read_companion(path, WORLD_FILES[i]);
        double placement[6];
        if (text && !GDALLoadWorldFile(name, placement))
            return refuse_companion(WORLD_FILES[i], text, "six numbers, one to a line", error);
    }
    return true;
}

/* Only the older of its two forms has no brackets. */
static OGRErr import_map(OGRSpatialReferenceH map, char *text) {
    if (strchr(text, '['))
        return OSRImportFromWkt(map, &text);
    g_auto(GStrv) lines = g_regex_split_simple("[\\r\\n]+", text, G_REGEX_RAW, 0);
    return OSRImportFromESRI(map, lines);
}

bool amb_read_prj_file(const char *path, OGRSpatialReferenceH *map, amble_error *error) {
    g_autofree char *text = read_companion(path, "prj");
    *map = text ? OSRNewSpatialReference(NULL) : NULL;
    return !text || (*text && import_map(*map, text) == OGRERR_NONE) ||
           refuse_companion("prj", text, "a coordinate system in WKT or in ESRI's older form",
                            error);
}

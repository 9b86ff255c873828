#include "io/ground/tidy.h"
#include "io/ground/companions.h"
#include "io/ground/table.h"
#include "io/ground/text_grid.h"
#include "io/ground/zmap.h"

#include <cpl_conv.h>
#include <cpl_vsi.h>

static const char GZIP_SIGNATURE[] = "\x1F\x8B";

static char *name_in(const GdalSession *session, const char *path) {
    return g_build_filename(session->folder, CPLGetFilename(path), NULL);
}

/* The session holds the bytes, since GDAL only borrows them. */
static void lend(const GdalSession *session, const char *name, GBytes *content) {
    (void)VSIUnlink(name);
    g_ptr_array_add(session->lent, g_bytes_ref(content));
    size_t size;
    GByte *data = (GByte *)g_bytes_get_data(content, &size);
    VSILFILE *file = VSIFileFromMemBuffer(name, data, size, FALSE);
    if (file)
        (void)VSIFCloseL(file);
}

static bool has_marked_companion(const char *path) {
    g_auto(GStrv) companions = amb_list_companions(path);
    for (int i = 0; companions[i]; i++) {
        g_autoptr(GBytes) content = amb_map_input(companions[i], NULL);
        if (content && amb_has_mark(content))
            return true;
    }
    return false;
}

static void lend_companions(const GdalSession *session, const char *path) {
    g_auto(GStrv) companions = amb_list_companions(path);
    for (int i = 0; companions[i]; i++) {
        g_autoptr(GBytes) content = amb_map_input(companions[i], NULL);
        g_autoptr(GBytes) plain = content ? amb_without_mark(content) : NULL;
        g_autofree char *name = name_in(session, companions[i]);
        if (plain)
            lend(session, name, plain);
    }
}

/* GDAL does not know a table under its titles. One that is compressed it must read by itself. */
static bool is_table(const GdalSession *session, const char *path, GBytes *text) {
    static const char *const EXTENSIONS[] = {".xyz", ".csv", ".tsv", NULL}, *const XYZ[] = {"XYZ",
                                                                                            NULL};
    g_autofree char *copy = name_in(session, path);
    lend(session, copy, text);
    bool is_known = GDALIdentifyDriverEx(copy, GDAL_OF_RASTER, XYZ, NULL);
    CPLErrorReset();
    return is_known ? !amb_starts_with(text, GZIP_SIGNATURE)
                    : amb_has_any_extension(path, EXTENSIONS);
}

/* Gives the content itself where it is no text. */
static GBytes *tidy_content(const GdalSession *session, const char *path, const Request *request,
                            amble_error *error) {
    GBytes *content = request->content;
    if (amb_has_header_file(path)) /* it is bare samples, which may look like anything */
        return g_bytes_ref(content);
    g_autoptr(GBytes) text = amb_without_mark(content);
    if (amb_is_text_grid(text))
        return amb_tidy_text_grid(text, request->def, error);
    if (amb_is_zmap(text))
        return amb_tidy_zmap(text, request->def, error);
    if (is_table(session, path, text))
        return amb_check_not_utf16(text, error) ? amb_tidy_table(text, error) : NULL;
    return g_bytes_ref(content);
}

char *amb_tidy_raster(const GdalSession *session, const char *path, const Request *request,
                      amble_error *error) {
    g_autoptr(GBytes) tidy = tidy_content(session, path, request, error);
    if (!tidy)
        return NULL;
    bool is_unchanged = g_bytes_get_data(tidy, NULL) == g_bytes_get_data(request->content, NULL);
    if (is_unchanged && !has_marked_companion(path))
        return g_strdup(path);
    char *copy = name_in(session, path);
    lend(session, copy, tidy);
    lend_companions(session, path);
    return copy;
}

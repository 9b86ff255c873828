#include "io/asset/reference.h"

#include <glib.h>
#include <string.h>

static const size_t LONGEST_NAME = 1024; /* bytes: more than any file system allows */

/* As Windows and macOS compare names: in any case, and however an accent is put together. */
static char *loosened(const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name, -1), *folded = g_utf8_casefold(valid, -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_NFD);
}

static char *find_entry(const char *folder, const char *name) {
    g_autofree char *exact = g_build_filename(folder, name, NULL);
    if (g_file_test(exact, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&exact);
    if (strlen(name) > LONGEST_NAME)
        return NULL;
    g_autofree char *wanted = loosened(name);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
        g_autofree char *found =
            g_str_is_ascii(entry) ? g_ascii_strdown(entry, -1) : loosened(entry);
        if (g_str_equal(found, wanted))
            return g_build_filename(folder, entry, NULL);
    }
    return NULL;
}

char *amb_find_entries(const char *folder, char *const *names) {
    char *found = g_strdup(folder);
    for (int i = 0; found && names[i]; i++) {
        g_autofree char *parent = found;
        found = find_entry(parent, names[i]);
    }
    return found;
}

static char *follow(const char *folder, const char *path) {
    g_auto(GStrv) names = g_strsplit_set(path, "/\\", -1);
    g_autofree char *found = amb_find_entries(path[0] == '/' ? "/" : folder, names);
    return found && !g_file_test(found, G_FILE_TEST_IS_DIR) ? g_steal_pointer(&found) : NULL;
}

char *amb_find_reference(const char *from, const char *reference) {
    if (g_str_has_prefix(reference, "file://"))
        reference += strlen("file://");
    g_autofree char *folder = g_path_get_dirname(from);
    g_autofree char *unescaped = g_uri_unescape_string(reference, NULL);
    char *found = unescaped ? follow(folder, unescaped) : NULL;
    return found ? found : follow(folder, reference);
}

const char *amb_last_name(const char *path) {
    const char *name = path;
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\')
            name = at + 1;
    return name;
}

char *amb_find_picture(const char *from, const char *reference) {
    static const char *const FOLDERS[] = {"", "textures/", "../textures/"};
    const char *name = amb_last_name(reference);
    char *found = amb_find_reference(from, reference);
    for (size_t i = 0; !found && i < G_N_ELEMENTS(FOLDERS); i++) {
        g_autofree char *nearby = g_strconcat(FOLDERS[i], name, NULL);
        found = amb_find_reference(from, nearby);
    }
    return found;
}

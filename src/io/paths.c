#include "io/paths.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

/* A file further up than this is unlikely to be moved with the one that names it. */
static const int MAX_STEPS_UP = 2;

bool amb_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

bool amb_has_any_extension(const char *path, const char *const *extensions) {
    while (*extensions && !amb_has_extension(path, *extensions))
        extensions++;
    return *extensions != NULL;
}

char *amb_stem_of(const char *path) {
    char *name = g_filename_display_basename(path);
    char *dot = strrchr(name, '.');
    if (dot && dot != name)
        *dot = '\0';
    return name;
}

char *amb_real_path(const char *path) {
    return path ? realpath(path, NULL) : NULL; /* GLib's allocator is the system's */
}

char *amb_real_folder_of(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path), *real = amb_real_path(folder);
    return g_canonicalize_filename(real ? real : folder, NULL);
}

char *amb_in_real_folder(const char *path) {
    g_autofree char *folder = amb_real_folder_of(path), *name = g_path_get_basename(path);
    return g_build_filename(folder, name, NULL);
}

char *amb_path_from(const char *folder, const char *path) {
    g_autofree char *absolute = amb_in_real_folder(path);
    g_autofree char *shared = g_strdup(folder);
    g_autoptr(GString) relative = g_string_new(NULL);
    for (int up = 0; up <= MAX_STEPS_UP && strlen(shared) > 1; up++) {
        size_t length = strlen(shared);
        if (g_str_has_prefix(absolute, shared) && absolute[length] == '/')
            return g_strconcat(relative->str, absolute + length + 1, NULL);
        g_string_append(relative, "../");
        *strrchr(shared, '/') = '\0';
    }
    return g_steal_pointer(&absolute);
}

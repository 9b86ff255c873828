#include "io/urdf/locate.h"
#include "io/asset/reference.h"

#include <glib.h>
#include <string.h>

static char *file_under(const char *folder, const char *relative) {
    g_auto(GStrv) names = g_strsplit(relative, "/", -1);
    g_autofree char *path = amb_find_entries(folder, names);
    return path && g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

static char *file_under_any(const GPtrArray *folders, const char *relative) {
    char *found = NULL;
    for (guint i = 0; !found && i < folders->len; i++)
        found = file_under(folders->pdata[i], relative);
    return found;
}

static void add_folders_above(GPtrArray *folders, const char *file, int most) {
    char *folder = g_path_get_dirname(file);
    g_ptr_array_add(folders, folder);
    while (--most > 0 && !g_str_equal(folder, "/")) {
        folder = g_path_get_dirname(folder);
        g_ptr_array_add(folders, folder);
    }
}

static void add_variable(GPtrArray *folders, const char *variable, const char *inside) {
    const char *value = g_getenv(variable);
    g_auto(GStrv) entries = g_strsplit(value ? value : "", G_SEARCHPATH_SEPARATOR_S, -1);
    for (int i = 0; entries[i]; i++)
        if (*entries[i])
            g_ptr_array_add(folders, g_build_filename(entries[i], inside, NULL));
}

static GPtrArray *given_folders(const char *const *packages) {
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; packages && packages[i]; i++)
        g_ptr_array_add(folders, g_strdup(packages[i]));
    return folders;
}

/* A package that was downloaded has often been renamed, or lies flat. Only the folders that could
 * be that package are tried, since any robot may have a meshes/base.stl. */
static char *file_in_renamed(const char *inside, const char *urdf, const char *const *packages) {
    enum {
        DEEPEST_URDF = 3
    };
    g_autoptr(GPtrArray) folders = given_folders(packages);
    add_folders_above(folders, urdf, DEEPEST_URDF);
    char *found = NULL;
    for (const char *rest = inside; !found && rest; rest = strchr(rest + 1, '/'))
        found = file_under_any(folders, rest);
    return found;
}

/* `named` is the package's name, then the path inside it. */
static char *file_in_package(const char *named, const char *urdf, const char *const *packages) {
    g_autoptr(GPtrArray) folders = given_folders(packages);
    add_folders_above(folders, urdf, G_MAXINT);
    add_variable(folders, "ROS_PACKAGE_PATH", NULL);
    add_variable(folders, "AMENT_PREFIX_PATH", "share");
    add_variable(folders, "GZ_SIM_RESOURCE_PATH", NULL);
    add_variable(folders, "GAZEBO_MODEL_PATH", NULL);
    char *found = file_under_any(folders, named);
    const char *inside = strchr(named, '/');
    return found || !inside ? found : file_in_renamed(inside, urdf, packages);
}

static const char *after(const char *text, const char *scheme) {
    return g_ascii_strncasecmp(text, scheme, strlen(scheme)) == 0 ? text + strlen(scheme) : NULL;
}

static char *file_named(const char *reference, const char *urdf, const char *const *packages) {
    const char *named = after(reference, "package://");
    named = named ? named : after(reference, "model://");
    if (named)
        return file_in_package(named, urdf, packages);
    const char *path = after(reference, "file://");
    path = path ? path : reference;
    if (strstr(path, "://"))
        return NULL;
    g_autofree char *folder = g_path_get_dirname(urdf);
    char *found = file_under(g_path_is_absolute(path) ? "/" : folder, path);
    /* A path from the package's top, or from its author's machine. */
    return found || !*path ? found : file_in_renamed(path, urdf, packages);
}

char *amb_locate_resource(const char *reference, const char *urdf, const char *const *packages) {
    if (strlen(reference) >= PATH_MAX)
        return NULL;
    g_autofree char *whole = g_canonicalize_filename(urdf, NULL);
    g_autofree char *plain = g_strstrip(g_strdelimit(g_strdup(reference), "\\", '/'));
    g_autofree char *unescaped = g_uri_unescape_string(plain, NULL);
    char *found = file_named(plain, whole, packages);
    if (!found && unescaped && !g_str_equal(unescaped, plain))
        found = file_named(unescaped, whole, packages);
    return found;
}

#include "files.h"
#include "terminal.h"

#include <sys/stat.h>

bool has_extension(const char *path, const char *extensions) {
    const char *dot = strrchr(path, '.');
    if (!dot)
        return false;
    g_autofree char *extension = g_ascii_strdown(dot, -1);
    g_auto(GStrv) known = g_strsplit(extensions, " ", -1);
    return g_strv_contains((const char *const *)known, extension);
}

bool require_extension(const char *path, const char *extensions, amble_error *error) {
    return has_extension(path, extensions) ||
           fail(error, "%s: cannot write this kind of file; the name must end in %s%s", path,
                strchr(extensions, ' ') ? "one of " : "", extensions);
}

static bool same_file(const char *a, const char *b) {
    struct stat first, second;
    return a && b && stat(a, &first) == 0 && stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static bool is_model_of(const char *path, const char *rig, const amble_scene *scene) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS) || !amble_is_rig_file(rig))
        return false;
    amble_error ignored;
    amble_model *model = amble_read_model(rig, (const char *const *)scene->packages, &ignored);
    bool is_same = same_file(path, amble_model_file(model));
    amble_model_destroy(model);
    return is_same;
}

bool require_not_input(const char *output, const amble_scene *scene, amble_error *error) {
    bool is_input = same_file(output, scene->source) || same_file(output, scene->terrain->file);
    for (int i = 0; i < scene->walker_count && !is_input; i++) {
        const char *rig = scene->walkers[i]->rig;
        is_input = amble_scene_rig_is_file(rig) &&
                   (same_file(output, rig) || is_model_of(output, rig, scene));
    }
    return !is_input || fail(error, "%s: this is one of the inputs; choose another output", output);
}

amble_model *open_model(const char *rig, amble_error *error) {
    if (!amble_scene_rig_is_file(rig)) {
        amble_rig *built_in = amble_rig_builtin(rig, NULL, error);
        return built_in ? amble_model_create(built_in, error) : NULL;
    }
    const amble_loader *loader = amble_file_loader();
    return loader->load_model(loader->context, rig, NULL, error);
}

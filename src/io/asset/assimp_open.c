/* Runs Assimp, which sees files only through here: ordinary ones, proofread and tidied. */
#include "io/asset/assimp.h"
#include "io/asset/reference.h"
#include "io/asset/tidy.h"

#include <assimp/cfileio.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <locale.h>

static const int FILE_MEGABYTES = 2047; /* Assimp counts bytes in an int here and there */

/* Assimp keeps its last error and its list of imports in globals. */
G_LOCK_DEFINE_STATIC(assimp);

/* What Assimp may open: the model, and an OBJ's materials. */
typedef struct Files {
    Asset *asset;
    GBytes *model;
    char *problem; /* with the first materials that it asked for in vain */
    bool has_materials;
} Files;

typedef struct Opened {
    struct aiFile file; /* first, so that either leads to the other */
    GBytes *bytes;
    size_t at;
} Opened;

static size_t size_of(struct aiFile *file) {
    return g_bytes_get_size(((Opened *)file)->bytes);
}

static size_t place_in(struct aiFile *file) {
    return ((Opened *)file)->at;
}

static size_t read_from(struct aiFile *file, char *to, size_t size, size_t count) {
    Opened *opened = (Opened *)file;
    count = size ? MIN(count, (size_of(file) - opened->at) / size) : 0;
    if (count)
        memcpy(to, (const char *)g_bytes_get_data(opened->bytes, NULL) + opened->at, size * count);
    opened->at += size * count;
    return count;
}

static enum aiReturn seek_in(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    size_t from = origin == aiOrigin_SET   ? 0
                  : origin == aiOrigin_CUR ? place_in(file)
                                           : size_of(file);
    if (from + offset > size_of(file))
        return aiReturn_FAILURE;
    ((Opened *)file)->at = from + offset;
    return aiReturn_SUCCESS;
}

static GBytes *read_materials(Asset *asset, const char *name, amble_error *error) {
    g_autofree char *exact = amb_find_reference(".", name);
    g_autofree char *path = exact ? g_steal_pointer(&exact) : amb_find_picture(asset->path, name);
    if (!path || !amb_has_extension(name, ".mtl")) {
        set_error(error, AMBLE_INVALID, path ? "its name must end in .mtl" : "it is missing");
        return NULL;
    }
    g_autoptr(GBytes) marked = amb_map_input(path, error);
    g_autoptr(GBytes) text = marked ? amb_without_mark(marked) : NULL;
    return text ? amb_tidy_mtl(text, amb_last_name(name), asset, error) : NULL;
}

static GBytes *open_materials(Files *files, const char *name) {
    amble_error error;
    GBytes *materials = read_materials(files->asset, name, &error);
    files->has_materials |= materials != NULL;
    if (!materials && !files->problem)
        files->problem = g_strdup_printf("the materials in %s are left out: %s",
                                         amb_last_name(name), error.message);
    return materials;
}

static GBytes *read_model(const char *path, amble_error *error) {
    g_autoptr(GBytes) marked = amb_map_input(path, error);
    if (marked && amb_has_extension(path, ".dae"))
        return amb_tidy_collada(marked, error);
    if (!marked || !amb_check_not_utf16(marked, error))
        return NULL;
    g_autoptr(GBytes) content = amb_without_mark(marked);
    if (amb_has_extension(path, ".obj"))
        return amb_tidy_obj(content, error);
    if (amb_has_extension(path, ".stl"))
        return amb_tidy_stl(content, error);
    return amb_has_extension(path, ".ply") ? amb_tidy_ply(content, error)
                                           : amb_tidy_fbx(content, error);
}

static struct aiFile *open_file(struct aiFileIO *system, const char *name, const char *mode) {
    Files *files = (Files *)(void *)system->UserData;
    if (mode[0] != 'r')
        return NULL;
    GBytes *bytes = g_str_equal(name, files->asset->path)           ? g_bytes_ref(files->model)
                    : amb_has_extension(files->asset->path, ".obj") ? open_materials(files, name)
                                                                    : NULL;
    if (!bytes)
        return NULL;
    Opened *opened = g_new(Opened, 1);
    *opened = (Opened){.file = {.ReadProc = read_from,
                                .TellProc = place_in,
                                .FileSizeProc = size_of,
                                .SeekProc = seek_in},
                       .bytes = bytes};
    return &opened->file;
}

static void close_file(struct aiFileIO *files, struct aiFile *file) {
    (void)files;
    g_bytes_unref(((Opened *)file)->bytes);
    g_free(file);
}

static Imported *unless_failed(Imported *scene, amble_error *error) {
    if (!scene)
        set_error(error, AMBLE_INVALID, "cannot make sense of it: %s", aiGetErrorString());
    return scene;
}

static bool has_polygons(Imported *scene) {
    for (unsigned m = 0; m < scene->mNumMeshes; m++)
        for (unsigned i = 0; i < scene->mMeshes[m]->mNumFaces; i++)
            if (scene->mMeshes[m]->mFaces[i].mNumIndices > 3)
                return true;
    return false;
}

static Imported *import_file(Files *files, amble_error *error) {
    struct aiFileIO system = {open_file, close_file, (aiUserData)files};
    struct aiPropertyStore *options = aiCreatePropertyStore();
    /* Pivots are folded into their nodes, so that the tree is the one that its author saw. */
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    g_autoptr(Imported) scene =
        unless_failed(aiImportFileExWithProperties(files->asset->path, 0, &system, options), error);
    aiReleasePropertyStore(options);
    if (!scene || !amb_check_import(scene, error))
        return NULL;
    if (!has_polygons(scene))
        return g_steal_pointer(&scene);
    /* Assimp releases a scene that it fails to split. */
    scene = unless_failed(aiApplyPostProcessing(scene, aiProcess_Triangulate), error);
    return scene && amb_check_import(scene, error) ? g_steal_pointer(&scene) : NULL;
}

/* Assimp reads some of COLLADA's numbers by the locale, so 0.5 could be 0. */
static Imported *import_in_c_locale(Files *files, amble_error *error) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), own = uselocale(plain);
    Imported *scene = import_file(files, error);
    uselocale(own);
    freelocale(plain);
    return scene;
}

Imported *amb_import_file(Asset *asset, amble_error *error) {
    static const char KIND[] = "a model in this format";
    if (!amb_check_file_size(asset->path, FILE_MEGABYTES, KIND, error))
        return NULL;
    g_autoptr(GBytes) model = read_model(asset->path, error);
    if (!model || !amb_check_size((double)g_bytes_get_size(model), FILE_MEGABYTES, KIND, error))
        return NULL;
    Files files = {asset, .model = model};
    G_LOCK(assimp);
    Imported *scene = import_in_c_locale(&files, error);
    G_UNLOCK(assimp);
    /* Failing the name that an OBJ gives, Assimp tries the OBJ's own. */
    if (files.problem && !files.has_materials)
        amb_asset_warn(asset, "%s", files.problem);
    g_free(files.problem);
    return scene;
}

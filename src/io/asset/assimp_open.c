/* Runs Assimp, which sees files only through here: ordinary ones, less any byte-order mark. */
#include "io/asset/assimp.h"
#include "io/asset/proof.h"
#include "io/asset/reference.h"

#include <assimp/cfileio.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

static const int FILE_MEGABYTES = 2047; /* Assimp counts bytes in an int here and there */

/* Assimp keeps its last error and its list of imports in globals. */
G_LOCK_DEFINE_STATIC(assimp);

static const size_t PLY_HEAD = 4096; /* bytes in which to look for its format */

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

/* Besides the model, that is only an OBJ's materials. */
static char *allowed_path(const Asset *asset, const char *name) {
    if (g_str_equal(name, asset->path))
        return g_strdup(name);
    if (!amb_has_extension(name, ".mtl"))
        return NULL;
    char *path = amb_find_reference(".", name);
    return path ? path : amb_find_picture(asset->path, name);
}

/* Assimp reads on into stale bytes after a PLY's last number, unless a line end follows it. */
static GBytes *as_assimp_needs(GBytes *content, const char *path) {
    GBytes *plain = amb_without_mark(content);
    size_t size;
    const char *data = g_bytes_get_data(plain, &size);
    bool is_unended = amb_has_extension(path, ".ply") && size > 0 && data[size - 1] != '\n' &&
                      g_strstr_len(data, (gssize)MIN(size, PLY_HEAD), "format ascii");
    char *ended = is_unended ? g_try_malloc(size + 1) : NULL;
    if (!ended)
        return plain;
    memcpy(ended, data, size);
    ended[size] = '\n';
    g_bytes_unref(plain);
    return g_bytes_new_take(ended, size + 1);
}

static struct aiFile *open_file(struct aiFileIO *files, const char *name, const char *mode) {
    g_autofree char *path = allowed_path((const Asset *)(void *)files->UserData, name);
    g_autoptr(GBytes) bytes = path && mode[0] == 'r' ? amb_map_input(path, NULL) : NULL;
    if (!bytes)
        return NULL;
    Opened *opened = g_new(Opened, 1);
    *opened = (Opened){.file = {.ReadProc = read_from,
                                .TellProc = place_in,
                                .FileSizeProc = size_of,
                                .SeekProc = seek_in},
                       .bytes = as_assimp_needs(bytes, path)};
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

static Imported *import_file(Asset *asset, amble_error *error) {
    struct aiFileIO files = {open_file, close_file, (aiUserData)asset};
    struct aiPropertyStore *options = aiCreatePropertyStore();
    /* Pivots are folded into their nodes, so that the tree is the one that its author saw. */
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    g_autoptr(Imported) scene =
        unless_failed(aiImportFileExWithProperties(asset->path, 0, &files, options), error);
    aiReleasePropertyStore(options);
    if (!scene || !amb_check_import(scene, error))
        return NULL;
    if (!has_polygons(scene))
        return g_steal_pointer(&scene);
    /* Assimp releases a scene that it fails to split. */
    scene = unless_failed(aiApplyPostProcessing(scene, aiProcess_Triangulate), error);
    return scene && amb_check_import(scene, error) ? g_steal_pointer(&scene) : NULL;
}

Imported *amb_import_file(Asset *asset, amble_error *error) {
    if (!amb_check_file_size(asset->path, FILE_MEGABYTES, "a model in this format", error))
        return NULL;
    g_autoptr(GBytes) readable = amb_map_input(asset->path, error);
    if (!readable || !amb_check_not_utf16(readable, error))
        return NULL;
    g_autoptr(GBytes) content = amb_without_mark(readable);
    if (!amb_proofread(asset->path, content, error))
        return NULL;
    G_LOCK(assimp);
    Imported *scene = import_file(asset, error);
    G_UNLOCK(assimp);
    return scene;
}

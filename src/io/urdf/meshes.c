#include "io/urdf/meshes.h"

#include "io/urdf/locate.h"

static void release_pieces(void *pieces) {
    if (pieces)
        g_array_unref(pieces);
}

MeshFiles amb_mesh_files(Asset *asset, const char *const *packages) {
    return (MeshFiles){.asset = asset,
                       .packages = packages,
                       .paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                       .read =
                           g_hash_table_new_full(g_str_hash, g_str_equal, NULL, release_pieces)};
}

void amb_mesh_files_clear(MeshFiles *files) {
    g_hash_table_unref(files->read);
    g_hash_table_unref(files->paths);
    g_free(files->first_absent);
    g_free(files->first_problem);
}

static amble_model *read_mesh(MeshFiles *files, const char *path, amble_error *error) {
    if (amb_model_format(path) == MODEL_URDF) {
        set_error(error, AMBLE_INVALID, "it is a robot, not a mesh");
        return NULL;
    }
    /* The limits are of the whole robot, so once it is past one, no more is read. */
    if (!amb_check_tally(files->tally, error))
        return NULL;
    g_autoptr(Asset) asset = amb_read_asset(path, NULL, error);
    Tally own;
    if (!asset || !amb_tally_asset(asset, &own, error))
        return NULL;
    own.texels = (double)asset->texels;
    if (!amb_tally(&files->tally, own, error))
        return NULL;
    /* Freezing turns `up` to Y. A mesh keeps its own axes, whatever it says is up, but glTF is
     * always Y up and so is turned to Z. */
    bool is_gltf = amb_model_format(path) == MODEL_GLTF;
    asset->up = (amble_vec3){0, 0, is_gltf ? -1 : 0};
    return amb_freeze_asset(g_steal_pointer(&asset), error);
}

/* Moves a model's meshes and textures to the asset, and gives its pieces. */
static GArray *take_contents(Asset *asset, amble_model *model) {
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(amble_piece));
    for (int i = 0; i < model->piece_count; i++) {
        amble_piece piece = *model->pieces[i];
        piece.mesh += (int)asset->meshes->len;
        g_array_append_val(pieces, piece);
    }
    for (int i = 0; i < model->mesh_count; i++)
        g_ptr_array_add(asset->meshes, model->meshes[i]);
    for (int i = 0; i < model->texture_count; i++) {
        GBytes *picture = g_hash_table_lookup(amb_model_asset(model)->pictures, model->textures[i]);
        if (picture)
            g_hash_table_insert(asset->pictures, model->textures[i], g_bytes_ref(picture));
        g_ptr_array_add(asset->textures, model->textures[i]);
    }
    model->mesh_count = model->texture_count = 0;
    return pieces;
}

static GArray *read_pieces(MeshFiles *files, const char *path) {
    amble_error problem = {0};
    amble_model *model = read_mesh(files, path, &problem);
    if (!model) {
        if (files->unreadable++ == 0)
            files->first_problem = g_strdup_printf("%s: %s", path, problem.message);
        return NULL;
    }
    for (int i = 0; model->warnings && model->warnings[i]; i++)
        amb_asset_warn(files->asset, "%s: %s", path, model->warnings[i]);
    GArray *pieces = take_contents(files->asset, model);
    amble_model_destroy(model);
    return pieces;
}

/* One file has one path, however a reference spells it. */
static char *locate(MeshFiles *files, const char *reference) {
    g_autofree char *path = amb_locate_resource(reference, files->asset->path, files->packages);
    if (!path && files->absent++ == 0)
        files->first_absent = g_strdup(reference);
    return path ? amb_in_real_folder(path) : NULL;
}

const GArray *amb_mesh_file_pieces(MeshFiles *files, const char *reference) {
    if (!g_hash_table_contains(files->paths, reference))
        g_hash_table_insert(files->paths, g_strdup(reference), locate(files, reference));
    char *path = g_hash_table_lookup(files->paths, reference);
    if (path && !g_hash_table_contains(files->read, path))
        g_hash_table_insert(files->read, path, read_pieces(files, path));
    return path ? g_hash_table_lookup(files->read, path) : NULL;
}

void amb_mesh_files_warn(const MeshFiles *files) {
    static const char INSTEAD[] = "collision shapes or plain links are drawn instead";
    if (files->absent > 0)
        amb_asset_warn(
            files->asset,
            "%d mesh %s not found (%s%s), so %s; --package-path names a folder to search",
            files->absent, files->absent == 1 ? "file was" : "files were",
            files->absent == 1 ? "" : "the first is ", files->first_absent, INSTEAD);
    if (files->unreadable > 0)
        amb_asset_warn(files->asset, "%d mesh file%s could not be read, so %s: %s",
                       files->unreadable, files->unreadable == 1 ? "" : "s", INSTEAD,
                       files->first_problem);
}

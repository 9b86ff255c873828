/* Picks a model's reader by its extension. */
#include "io/asset/assimp.h"
#include "io/gltf/source.h"
#include "io/inputs.h"
#include "io/urdf/urdf.h"

static Asset *read_by_extension(const char *path, const char *const *packages, amble_error *error) {
    if (amb_has_extension(path, ".urdf") || amb_has_extension(path, ".xacro"))
        return amb_read_urdf(path, packages, error);
    if (amb_has_extension(path, ".glb") || amb_has_extension(path, ".gltf"))
        return amb_read_gltf(path, error);
    static const char *const OTHERS[] = {".fbx", ".dae", ".obj", ".stl", ".ply"};
    for (size_t i = 0; i < G_N_ELEMENTS(OTHERS); i++)
        if (amb_has_extension(path, OTHERS[i]))
            return amb_read_with_assimp(path, error);
    set_error(error, AMBLE_INVALID,
              "a model's name must end in .glb, .gltf, .fbx, .dae, .obj, .stl, .ply or .urdf");
    return NULL;
}

Asset *amb_read_asset(const char *path, const char *const *packages, amble_error *error) {
    g_autoptr(GHashTable) inputs = amb_inputs_begin();
    Asset *asset = read_by_extension(path, packages, error);
    amb_inputs_end(inputs);
    if (asset)
        asset->inputs = g_steal_pointer(&inputs);
    return asset;
}

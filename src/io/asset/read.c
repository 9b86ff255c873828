/* Picks a model's reader by its extension. */
#include "io/asset/assimp.h"
#include "io/gltf/source.h"
#include "io/inputs.h"
#include "io/urdf/urdf.h"

ModelFormat amb_model_format(const char *path) {
    static const char *const URDF[] = {".urdf", ".xacro", NULL};
    static const char *const GLTF[] = {".glb", ".gltf", NULL};
    static const char *const ASSIMP[] = {".fbx", ".dae", ".obj", ".stl", ".ply", NULL};
    if (amb_has_any_extension(path, URDF))
        return MODEL_URDF;
    if (amb_has_any_extension(path, GLTF))
        return MODEL_GLTF;
    return amb_has_any_extension(path, ASSIMP) ? MODEL_ASSIMP : MODEL_UNKNOWN;
}

static Asset *read_by_extension(const char *path, const char *const *packages, bool as_body,
                                amble_error *error) {
    switch (amb_model_format(path)) {
    case MODEL_URDF:
        return amb_read_urdf(path, packages, error);
    case MODEL_GLTF:
        return amb_read_gltf(path, as_body, error);
    case MODEL_ASSIMP:
        return amb_read_with_assimp(path, error);
    case MODEL_UNKNOWN:
        break;
    }
    set_error(error, AMBLE_INVALID,
              "a model's name must end in .glb, .gltf, .fbx, .dae, .obj, .stl, .ply or .urdf");
    return NULL;
}

static Asset *read_asset(const char *path, const char *const *packages, bool as_body,
                         amble_error *error) {
    g_autoptr(GHashTable) inputs = amb_inputs_begin();
    Asset *asset = read_by_extension(path, packages, as_body, error);
    amb_inputs_end(inputs);
    if (asset)
        asset->inputs = g_steal_pointer(&inputs);
    return asset;
}

Asset *amb_read_asset(const char *path, const char *const *packages, amble_error *error) {
    return read_asset(path, packages, false, error);
}

Asset *amb_read_body_asset(const char *path, const char *const *packages, amble_error *error) {
    return read_asset(path, packages, true, error);
}

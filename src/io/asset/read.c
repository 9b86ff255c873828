/* Picks a model's reader by its extension. */
#include "io/asset/asset.h"
#include "io/urdf/urdf.h"

Asset *amb_read_asset(const char *path, const char *const *packages, amble_error *error) {
    if (amb_has_extension(path, ".urdf") || amb_has_extension(path, ".xacro"))
        return amb_read_urdf(path, packages, error);
    set_error(error, AMBLE_INVALID,
              "a model's name must end in .glb, .gltf, .fbx, .dae, .obj, .stl, .ply or .urdf");
    return NULL;
}

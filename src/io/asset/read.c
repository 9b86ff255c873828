/* Picks a model's reader by its extension. */
#include "io/asset/asset.h"

Asset *amb_read_asset(const char *path, const char *const *packages, amble_error *error) {
    (void)path;
    (void)packages;
    set_error(error, AMBLE_INVALID,
              "a model's name must end in .glb, .gltf, .fbx, .dae, .obj, .stl, .ply or .urdf");
    return NULL;
}

#include "io/asset/tally.h"

static const Tally MOST = {.nodes = 1e6,
                           .pieces = 1e6,
                           .vertices = 5e7,
                           .triangles = 5e7,
                           .bones = 5e7,
                           .texels = 1 << 29};

static bool add(double *sum, double more, double most, const char *what, amble_error *error) {
    *sum += more;
    return *sum <= most || FAIL(error, AMBLE_LIMIT, "a model may have up to %.0f %s", most, what);
}

bool amb_tally(Tally *sum, Tally more, amble_error *error) {
    return add(&sum->nodes, more.nodes, MOST.nodes, "nodes", error) &&
           add(&sum->pieces, more.pieces, MOST.pieces, "uses of meshes", error) &&
           add(&sum->vertices, more.vertices, MOST.vertices,
               "vertices, counting each use of a mesh", error) &&
           add(&sum->triangles, more.triangles, MOST.triangles,
               "triangles, counting each use of a mesh", error) &&
           add(&sum->bones, more.bones, MOST.bones, "bones in skins, counting each use of a skin",
               error) &&
           add(&sum->texels, more.texels, MOST.texels, "pixels in its textures", error);
}

bool amb_check_tally(Tally tally, amble_error *error) {
    return amb_tally(&(Tally){0}, tally, error);
}

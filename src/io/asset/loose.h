/* Rigid meshes in a skinned file that no bone moves: a floor, a plinth, the hidden shape that
 * Blender shows bones by, or a hat that was never parented. */
#ifndef AMBLE_IO_ASSET_LOOSE_H
#define AMBLE_IO_ASSET_LOOSE_H

#include "io/asset/asset.h"

/* For each node: whether it is neither above nor below a bone of a skin. The caller frees them.
 * NULL if no piece is loose. */
bool *amb_mark_loose_nodes(const Asset *asset);

static inline bool is_loose_piece(const amble_piece *piece, const bool *is_loose) {
    return is_loose && !piece->skin && is_loose[piece->joint];
}

/* Leaves out, with a warning, each loose piece that the body does not wear, and says whether there
 * was any. `to_body` stands the file upright. */
bool amb_drop_strays(Asset *asset, const bool *is_loose, const amble_matrix *to_body);

#endif

/* What a walking model and scenery share, as each is made from an asset. */
#ifndef AMBLE_IO_ASSET_HANDOVER_H
#define AMBLE_IO_ASSET_HANDOVER_H

#include "io/asset/asset.h"

/* Takes both over. The model gets the meshes, the textures, the warnings and a copy of each piece,
 * which the caller must point at the rig's joints. */
amble_model *amb_hand_over(Asset *asset, amble_rig *rig);
/* The file's name, less its folder and extension, as valid UTF-8. The caller frees it. */
char *amb_asset_name(const Asset *asset);
/* From a piece's mesh to the file's space at rest: one for each entry of its skin, or else one. */
amble_matrix *amb_piece_matrices(const amble_piece *piece, const amble_matrix *pose);
amble_matrix amb_blend_matrices(const amble_matrix *matrices, const amble_influence *influence);

#endif

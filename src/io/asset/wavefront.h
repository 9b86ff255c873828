/* OBJ and MTL as people write them, put in the one form that Assimp reads rightly. It passes over a
 * vertex that is indented or has a number such as .5, which shifts every later index, and it
 * crashes on a picture that comes before any material. */
#ifndef AMBLE_IO_ASSET_WAVEFRONT_H
#define AMBLE_IO_ASSET_WAVEFRONT_H

#include "io/asset/asset.h"

/* NULL if a vertex or a face is wrong. Neither text has a byte-order mark. */
GBytes *amb_tidy_obj(GBytes *text, amble_error *error);
/* Leaves out a colour that is wrong, and warns the asset of it under the file's `name`. */
GBytes *amb_tidy_mtl(GBytes *text, const char *name, Asset *asset, amble_error *error);

#endif

/* What the parts of the glTF reader share. */
#ifndef AMBLE_IO_GLTF_READER_H
#define AMBLE_IO_GLTF_READER_H

#include "io/gltf/source.h"

typedef struct Reader {
    Source *source;
    Asset *asset;
    GPtrArray *pictures;  /* of Picture, or NULL, for each image */
    GHashTable *textures; /* from an image's index and sampling, as text, to its amble_texture */
    size_t texels;
} Reader;

/* An image that cannot be read is a warning. */
void amb_read_images(Reader *reader);
/* The JSON that picks a material's colour texture, or NULL. */
const json_t *amb_color_texture(const json_t *material);
/* Sets a piece's material, texture, cutoff and sides. The material may be NULL. */
void amb_paint_piece(Reader *reader, const json_t *material, amble_piece *piece);

/* Morphed by `weights`, which may be NULL. Gives no mesh for points or lines. */
bool amb_read_primitive(Reader *reader, const json_t *primitive, const json_t *weights,
                        amble_mesh **mesh, amble_error *error);

#endif

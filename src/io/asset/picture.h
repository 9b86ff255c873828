/* The pictures that a model's materials use. Only bytes that decode as one are ever kept. */
#ifndef AMBLE_IO_ASSET_PICTURE_H
#define AMBLE_IO_ASSET_PICTURE_H

#include "io/asset/asset.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

typedef struct Picture {
    GdkPixbuf *pixels;
    GBytes *file; /* PNG or JPEG, which every reader of glTF knows */
} Picture;

/* PNG, JPEG, WebP, BMP, GIF, TIFF or TGA. The name may be NULL; only a TGA needs one. `spent`
 * counts a model's texels against their limit. */
Picture *amb_decode_picture(GBytes *bytes, const char *name, size_t *spent, amble_error *error);
/* From a file that the asset names. */
Picture *amb_load_picture(const Asset *asset, const char *reference, size_t *spent,
                          amble_error *error);
/* For one that it names and amble leaves out, which no output may replace all the same. */
void amb_note_picture(const Asset *asset, const char *reference);
/* Takes a Picture or NULL. */
void amb_picture_destroy(void *picture);

/* Adds a texture that repeats; or warns that there is no room, and gives NULL. */
amble_texture *amb_add_texture(Asset *asset, const Picture *picture);
/* As a PNG; NULL if memory runs out. */
GBytes *amb_encode_texture(const amble_texture *texture);
const char *amb_picture_type(GBytes *file);

#endif

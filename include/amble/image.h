/* Pictures in memory.
 *
 * Threads: Any number of threads may read a picture that none is writing. */
#ifndef AMBLE_IMAGE_H
#define AMBLE_IMAGE_H

#include <amble/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* RGB bytes in sRGB, top row first, with no padding. */
typedef struct amble_image {
    int width, height; /* pixels */
    uint8_t *pixels;   /* the image owns them, and you may write to them */
} amble_image;

/* The most pixels along a side. */
#define AMBLE_MAX_IMAGE_SIDE 8192

/* Makes a black picture. Free it with amble_image_destroy. */
AMBLE_API amble_image *amble_image_create(int width, int height, amble_error *error);
/* Frees a picture and its pixels. */
AMBLE_API void amble_image_destroy(amble_image *image);

#ifdef __cplusplus
}
#endif
#endif

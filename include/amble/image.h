/* Pictures in memory. */
#ifndef AMBLE_IMAGE_H
#define AMBLE_IMAGE_H

#include <amble/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* RGB bytes, top row first, with no padding. */
typedef struct amble_image {
    int width, height;
    uint8_t *pixels;
} amble_image;

#define AMBLE_MAX_IMAGE_SIDE 8192

AMBLE_API amble_image *amble_image_create(int width, int height, amble_error *error);
AMBLE_API void amble_image_destroy(amble_image *image);

#ifdef __cplusplus
}
#endif
#endif

/* The pictures that the renderer fills and the writers save. */
#include "model/failure.h"

#include <amble/scene.h>

enum {
    CHANNELS = 3
};

amble_image *amble_image_create(int width, int height, amble_error *error) {
    if (MIN(width, height) < 1 || MAX(width, height) > AMBLE_MAX_IMAGE_SIDE) {
        set_error(error, MIN(width, height) < 1 ? AMBLE_INVALID : AMBLE_LIMIT,
                  "a picture cannot be %d x %d: each side must be from 1 to %d pixels", width,
                  height, AMBLE_MAX_IMAGE_SIDE);
        return NULL;
    }
    uint8_t *pixels = g_try_malloc0_n((size_t)width * (size_t)height, CHANNELS);
    if (!pixels) {
        set_error(error, AMBLE_OUT_OF_MEMORY, "no memory for a picture of %d x %d", width, height);
        return NULL;
    }
    amble_image *image = g_new(amble_image, 1);
    *image = (amble_image){.width = width, .height = height, .pixels = pixels};
    return image;
}

void amble_image_destroy(amble_image *image) {
    if (image)
        g_free(image->pixels);
    g_free(image);
}

/* Pictures out: PNG and PPM. */
#include "io/files.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

static const int CHANNELS = 3, BITS = 8;

static bool write_ppm(const amble_image *image, const char *path, amble_error *error) {
    g_auto(Output) output = {0};
    if (!amb_output_open(&output, path, error))
        return false;
    g_autofree char *header = g_strdup_printf("P6\n%d %d\n255\n", image->width, image->height);
    amb_output_write(&output, header, strlen(header));
    amb_output_write(&output, image->pixels, (size_t)image->width * image->height * CHANNELS);
    return amb_output_commit(&output, error);
}

static bool write_png(const amble_image *image, const char *path, amble_error *error) {
    g_autoptr(GdkPixbuf) pixbuf =
        gdk_pixbuf_new_from_data(image->pixels, GDK_COLORSPACE_RGB, FALSE, BITS, image->width,
                                 image->height, image->width * CHANNELS, NULL, NULL);
    g_autoptr(GError) problem = NULL;
    g_autofree char *data = NULL;
    size_t size = 0;
    if (!gdk_pixbuf_save_to_buffer(pixbuf, &data, &size, "png", &problem, NULL))
        return FAIL(error, AMBLE_SYSTEM, "%s", problem->message);
    return amb_write_whole(path, data, size, error);
}

static bool write_image(const amble_image *image, const char *path, amble_error *error) {
    if (!image || !image->pixels || MIN(image->width, image->height) < 1 ||
        MAX(image->width, image->height) > AMBLE_MAX_IMAGE_SIDE)
        return FAIL(error, AMBLE_INVALID, "the picture is null, or its size is out of range");
    if (amb_has_extension(path, ".png"))
        return write_png(image, path, error);
    if (amb_has_extension(path, ".ppm"))
        return write_ppm(image, path, error);
    return FAIL(error, AMBLE_INVALID, "a picture's name must end in .png or .ppm");
}

bool amble_write_image(const amble_image *image, const char *path, amble_error *error) {
    return amb_check_path(path, error) &&
           (write_image(image, path, error) || FAIL_AT(error, "%s", path));
}

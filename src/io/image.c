/* Pictures out: PNG and PPM, one at a time or as a sequence. */
#include "io/files.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

static const int CHANNELS = 3, BITS = 8;

struct amble_sequence {
    GArray *drafts; /* of Output */
};

static void write_ppm(const amble_image *image, Output *output) {
    g_autofree char *header = g_strdup_printf("P6\n%d %d\n255\n", image->width, image->height);
    amb_output_write(output, header, strlen(header));
    amb_output_write(output, image->pixels, (size_t)image->width * image->height * CHANNELS);
}

static bool write_png(const amble_image *image, Output *output, amble_error *error) {
    g_autoptr(GdkPixbuf) pixbuf =
        gdk_pixbuf_new_from_data(image->pixels, GDK_COLORSPACE_RGB, FALSE, BITS, image->width,
                                 image->height, image->width * CHANNELS, NULL, NULL);
    g_autoptr(GError) problem = NULL;
    g_autofree char *data = NULL;
    size_t size = 0;
    if (!gdk_pixbuf_save_to_buffer(pixbuf, &data, &size, "png", &problem, NULL))
        return FAIL(error, AMBLE_SYSTEM, "%s", problem->message);
    amb_output_write(output, data, size);
    return true;
}

static bool draft_image(const amble_image *image, const char *path, Output *output,
                        amble_error *error) {
    if (!image || !image->pixels || MIN(image->width, image->height) < 1 ||
        MAX(image->width, image->height) > AMBLE_MAX_IMAGE_SIDE)
        return FAIL(error, AMBLE_INVALID, "the picture is null, or its size is out of range");
    bool is_png = amb_has_extension(path, ".png");
    if (!is_png && !amb_has_extension(path, ".ppm"))
        return FAIL(error, AMBLE_INVALID, "a picture's name must end in .png or .ppm");
    if (!amb_output_open(output, path, error))
        return false;
    if (!is_png)
        write_ppm(image, output);
    return (!is_png || write_png(image, output, error)) && amb_output_finish(output, error);
}

bool amble_write_image(const amble_image *image, const char *path, amble_error *error) {
    g_auto(Output) output = {0};
    return amb_check_path(path, error) &&
           ((draft_image(image, path, &output, error) && amb_output_commit(&output, error)) ||
            FAIL_AT(error, "%s", path));
}

static void close_draft(void *draft) {
    amb_output_close(draft);
}

amble_sequence *amble_sequence_open(void) {
    amble_sequence *sequence = g_new(amble_sequence, 1);
    sequence->drafts = g_array_new(FALSE, FALSE, sizeof(Output));
    g_array_set_clear_func(sequence->drafts, close_draft);
    return sequence;
}

bool amble_sequence_add(amble_sequence *sequence, const amble_image *image, const char *path,
                        amble_error *error) {
    if (!sequence)
        return FAIL(error, AMBLE_INVALID, "the sequence is null");
    if (!amb_check_path(path, error))
        return false;
    Output draft = {0};
    if (!draft_image(image, path, &draft, error)) {
        amb_output_close(&draft);
        return FAIL_AT(error, "%s", path);
    }
    g_array_append_val(sequence->drafts, draft);
    return true;
}

bool amble_sequence_finish(amble_sequence *sequence, amble_error *error) {
    bool finished = sequence || FAIL(error, AMBLE_INVALID, "the sequence is null");
    for (guint i = 0; finished && i < sequence->drafts->len; i++) {
        Output *draft = &g_array_index(sequence->drafts, Output, i);
        finished = amb_output_commit(draft, error) || FAIL_AT(error, "%s", draft->target);
    }
    amble_sequence_abandon(sequence);
    return finished;
}

void amble_sequence_abandon(amble_sequence *sequence) {
    if (sequence)
        g_array_unref(sequence->drafts);
    g_free(sequence);
}

/* Contact sheets: a few moments of a walk side by side, each stamped with its time. */
#ifndef AMBLE_CLI_RENDER_STRIP_H
#define AMBLE_CLI_RENDER_STRIP_H

#include "command.h"

#define MAX_STRIP_PICTURES 400

typedef struct Strip {
    int count, columns;
    int size[2];        /* of each picture */
    double start, step; /* seconds */
} Strip;

/* The rows and columns that keep its pictures nearest to square, on a sheet of this size. */
bool strip_lay_out(Strip *strip, const int sheet[2], amble_error *error);
/* Spreads it over the first whole stride from `earliest` on, or else over the rest of the scene.
 * That plays the player past it. */
bool strip_find_stride(Strip *strip, amble_player *player, double earliest, amble_error *error);
/* From the walker's right, so that it walks as the sheet reads, unless the scene has set its own
 * camera. */
void strip_look_from_the_side(amble_camera *camera);
/* Stamps the picture, and copies it to its place. */
void strip_paste(const Strip *strip, int index, amble_image *picture, amble_image *sheet);

static inline double strip_time(const Strip *strip, int index) {
    return strip->start + index * strip->step;
}

#endif

/* Just enough SVG for the tutorial's diagrams. It draws every part as a box. */
#ifndef TUTORIAL_SKETCH_H
#define TUTORIAL_SKETCH_H

#include <amble/amble.h>

#define INK "#27313d"
#define RED "#d9432f"
#define BLUE "#2374c6"

/* Ends the program with the error's message unless `ok`. */
void require(bool ok, const amble_error *error);

void sketch_open(const char *path, int width, int height);
void sketch_close(void);

/* From now on the origin is at pixel (x, y). A view from 0 degrees sees the body's right side, with
 * +Z to the right; one from 90 sees its front. */
void sketch_view(float x, float y, float pixels_per_metre, float degrees);

/* Parts wait until the next flush, which draws them from far to near. `strength` 1 is solid. */
void sketch_part(const amble_part *part, const amble_matrix *joint);
void sketch_rig(const amble_rig *rig, const amble_matrix *joints);
void sketch_flush(float strength);

/* The dot at a joint's origin. */
void sketch_pivot(const amble_matrix *joint);
void sketch_line(amble_vec3 from, amble_vec3 to, const char *color, float width);
/* The ground under the line X = x, filled down to Y = bottom. */
void sketch_ground(const amble_ground *ground, float x, float from_z, float to_z, float bottom);
/* Centred on a pixel. */
void sketch_text(float x, float y, const char *text);

#endif

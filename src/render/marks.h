/* Spheres, lines and flat bars, each drawn as one quad that works out its own smooth outline. */
#ifndef AMBLE_RENDER_MARKS_H
#define AMBLE_RENDER_MARKS_H

#include "frame.h"

/* The attributes of shaders/mark.glsl, which knows these kinds by number. */
typedef enum MarkKind {
    MARK_SPHERE, /* `radius` in metres */
    MARK_LINE,   /* `radius` in pixels */
    MARK_FLAT,   /* a rectangle in pixels from the bottom left, grown by `radius` */
    MARK_STROKE, /* a line in those pixels */
} MarkKind;

typedef struct Mark {
    vec3s from;
    float radius;
    vec3s to;
    float kind;
    amble_color color;
    float opacity;
    float pull; /* metres toward the eye, so that it shows through what is just in front */
} Mark;

Stream amb_marks_create(void);
/* The overlays, the caller's extra geometry and the footfall chart. */
void amb_marks_draw(Stream *marks, Frame *frame);

/* Appends the first actor's footfall chart to an array of Marks. */
void amb_chart_add(GArray *queue, const Frame *frame);

#endif

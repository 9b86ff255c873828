/* What the camera frames, and how far off it must stand for that. */
#ifndef AMBLE_RENDER_SUBJECT_H
#define AMBLE_RENDER_SUBJECT_H

#include "land.h"
#include "stance.h"

/* An upright cylinder to fit in the picture. */
typedef struct Subject {
    vec3s center;
    float radius, height; /* a lone walker's radius is 0 */
    Stance walker;        /* the first; of size 0 for the terrain */
    float skin_spread;    /* that walker's surface's */
} Subject;

/* The camera's focus as it is now, or as it was at time 0. */
Subject amb_subject_of(const amble_camera *camera, const amble_player *player, const Land *land,
                       bool at_start);
/* The distance from which it fills a view, at an elevation in degrees. */
float amb_subject_distance(Subject subject, float elevation, const amble_view *view);
/* How far short of its centre to look from there. Perspective swells a disc's near half. */
float amb_subject_short_by(Subject subject, float elevation, float distance);

static inline float subject_size(Subject subject) {
    return fmaxf(2 * subject.radius, subject.walker.size);
}

#endif

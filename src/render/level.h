/* A level mesh, drawn with its own materials in place of a grid. */
#ifndef AMBLE_RENDER_LEVEL_H
#define AMBLE_RENDER_LEVEL_H

#include "frame.h"

typedef struct Level Level;

Level *amb_level_create(const amble_model *model);
void amb_level_destroy(Level *level);
/* Tells the shaders where it lies, where its shadows are and what is cut away. */
void amb_level_prepare(Level *level, Frame *frame);
void amb_level_cast_shadows(Level *level, Frame *frame);
void amb_level_draw(Level *level, Frame *frame);
void amb_level_draw_depth(const Level *level, Frame *frame);

#endif

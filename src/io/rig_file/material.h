/* The materials of a body made of parts, in. */
#ifndef AMBLE_IO_RIG_FILE_MATERIAL_H
#define AMBLE_IO_RIG_FILE_MATERIAL_H

#include "io/scene/fields.h"

/* A colour alone, or an object. */
bool amb_read_material(const Reader *reader, const Place *place, amble_material *material);
/* Paints with a node's material, if it has one. That may be a name from the file's table. */
bool amb_paint_node(const Reader *reader, const Place *top, const Place *node,
                    amble_builder *builder);

#endif

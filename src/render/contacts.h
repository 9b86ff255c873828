/* The sky that bodies hide from the ground: a dark patch under each, and under each foot. */
#ifndef AMBLE_RENDER_CONTACTS_H
#define AMBLE_RENDER_CONTACTS_H

#include "bodies.h"

static const float BODY_PATCH = 0.36f; /* walker sizes that the shade under a body reaches */

/* Fills a texture with the Figures' patches, and tells the shaders where it lies. */
void amb_contacts_paint(GLuint texture, const GArray *figures, Frame *frame);

#endif

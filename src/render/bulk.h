/* How much of a body lies near each point round it, as it stands at rest. A surface that looks into
 * the body's own bulk sees less sky, which darkens creases and undersides. */
#ifndef AMBLE_RENDER_BULK_H
#define AMBLE_RENDER_BULK_H

#include "volume.h"

/* Makes a 3D texture, and writes the matrix from body space to it. */
GLuint amb_bulk_create(const amble_model *model, amble_matrix *body_to_bulk);

#endif

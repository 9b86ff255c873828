/* Making and freeing what a model holds. All of it comes from g_malloc, a mesh's name too. */
#ifndef AMBLE_MODEL_CONTENTS_H
#define AMBLE_MODEL_CONTENTS_H

#include <amble/model.h>

/* Zeroed, and not NULL even for no items. Unlike g_new, clang-tidy accepts it under g_autofree. */
#define NEW_ITEMS(type, count) ((type *)amb_new_items((size_t)(count), sizeof(type)))
void *amb_new_items(size_t count, size_t size);

amble_mesh *amb_mesh_of_shape(amble_shape shape);
amble_skin *amb_skin_create(int count);
/* Adds a piece for each of the rig's parts, after those that it has. */
void amb_model_add_parts(amble_model *model);

/* Each takes the struct that it names, or NULL, and suits a GPtrArray. */
void amb_mesh_destroy(void *mesh);
void amb_skin_destroy(void *skin);
void amb_texture_destroy(void *texture);

#endif

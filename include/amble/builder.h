/* The matrix stack that builds a rig. */
#ifndef AMBLE_BUILDER_H
#define AMBLE_BUILDER_H

#include <amble/rig.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The stack holds a transform, the current joint and the current material. A builder remembers its
 * first mistake and reports it at the finish, so the calls between need no checks. */
typedef struct amble_builder amble_builder;

/* NULL when out of memory, which the other calls accept and the finish reports. */
AMBLE_API amble_builder *amble_builder_create(const char *name, const amble_allocator *allocator);
/* Frees the builder, whether or not it gives a rig. An unbalanced stack is an error. */
AMBLE_API amble_rig *amble_builder_finish(amble_builder *builder, amble_error *error);

AMBLE_API void amble_push(amble_builder *builder);
AMBLE_API void amble_pop(amble_builder *builder);
AMBLE_API void amble_translate(amble_builder *builder, float x, float y, float z);
AMBLE_API void amble_rotate(amble_builder *builder, float degrees, float x, float y, float z);
/* Applies to everything below it. A negative factor mirrors, joint axes and limits included. */
AMBLE_API void amble_scale(amble_builder *builder, float x, float y, float z);
AMBLE_API void amble_paint(amble_builder *builder, amble_material material);

/* Each adds a joint here, under the current one, and makes it current. Names are unique. */
AMBLE_API void amble_add_ball(amble_builder *builder, const char *name, amble_role role,
                              amble_vec3 low, amble_vec3 high);
AMBLE_API void amble_add_hinge(amble_builder *builder, const char *name, amble_role role,
                               amble_vec3 axis, float low, float high);
/* Centres a shape here, on the current joint. Its size affects nothing else. */
AMBLE_API void amble_add_part(amble_builder *builder, amble_shape shape, float width, float height,
                              float depth);
AMBLE_API void amble_add_marker(amble_builder *builder, const char *name);
/* The rig's own way of walking, such as a heavy machine's. */
AMBLE_API void amble_builder_set_style(amble_builder *builder, const amble_style *style);

#ifdef __cplusplus
}
#endif
#endif

/* The matrix stack that builds a rig, in the manner of classic OpenGL.
 *
 * Threads: A builder belongs to one thread at a time. */
#ifndef AMBLE_BUILDER_H
#define AMBLE_BUILDER_H

#include <amble/rig.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The stack holds a transform, the current joint and the current material. A builder remembers its
 * first mistake and reports it at the finish, so the calls between need no checks. */
typedef struct amble_builder amble_builder;

/* Starts a rig, and copies its name. `allocator` may be NULL. Gives NULL when out of memory, which
 * the other calls accept and the finish reports. Every builder must be given to
 * amble_builder_finish. */
AMBLE_API amble_builder *amble_builder_create(const char *name, const amble_allocator *allocator);
/* Frees the builder, whether or not it gives a rig. An unbalanced stack is an error. Free the rig
 * with amble_rig_destroy. */
AMBLE_API amble_rig *amble_builder_finish(amble_builder *builder, amble_error *error);

/* Saves the transform, the current joint and the material. */
AMBLE_API void amble_push(amble_builder *builder);
/* Brings back what the last push saved. */
AMBLE_API void amble_pop(amble_builder *builder);
/* Moves by so many metres along the present axes. */
AMBLE_API void amble_translate(amble_builder *builder, float x, float y, float z);
/* Turns counter-clockwise about an axis, which need not be of unit length. */
AMBLE_API void amble_rotate(amble_builder *builder, float degrees, float x, float y, float z);
/* Scales everything below it. A negative factor mirrors, joint axes and limits included. */
AMBLE_API void amble_scale(amble_builder *builder, float x, float y, float z);
/* Sets the material of the parts that follow. */
AMBLE_API void amble_paint(amble_builder *builder, amble_material material);

/* Adds a ball joint here, under the current joint, and makes it current. Its name is copied and
 * must be unique. `low` and `high` limit its angles about X, Y and Z, in degrees. */
AMBLE_API void amble_add_ball(amble_builder *builder, const char *name, amble_role role,
                              amble_vec3 low, amble_vec3 high);
/* The same for a hinge, which turns about `axis` from `low` to `high` degrees. */
AMBLE_API void amble_add_hinge(amble_builder *builder, const char *name, amble_role role,
                               amble_vec3 axis, float low, float high);
/* Centres a shape here, on the current joint. Its size, in metres, affects nothing else. */
AMBLE_API void amble_add_part(amble_builder *builder, amble_shape shape, float width, float height,
                              float depth);
/* Puts a marker here, on the current joint. Its name is copied and must be unique. */
AMBLE_API void amble_add_marker(amble_builder *builder, const char *name);
/* Sets the rig's own way of walking, such as a heavy machine's. */
AMBLE_API void amble_builder_set_style(amble_builder *builder, const amble_style *style);

#ifdef __cplusplus
}
#endif
#endif

/* From amble's matrices to glTF's translation, rotation and scale. */
#ifndef AMBLE_IO_GLTF_TRANSFORM_H
#define AMBLE_IO_GLTF_TRANSFORM_H

#include "io/json.h"

#include <amble/amble.h>

typedef enum Property {
    TRANSLATION,
    ROTATION, /* a quaternion: x, y, z, w */
    SCALE,
    PROPERTY_COUNT,
} Property;

typedef struct Transform {
    float of[PROPERTY_COUNT][4];
} Transform;

const char *amb_property_name(Property property);
static inline int property_width(Property property) {
    return property == ROTATION ? 4 : 3;
}

/* A mirror becomes a negative scale along X. A shear has no such form, and is lost. */
Transform amb_decompose(const amble_matrix *matrix);
bool amb_is_sheared(const amble_matrix *matrix);
/* With the rotation's numbers kept from -1 to 1, as glTF requires. */
Transform amb_transform_floats(const amble_transform *transform);
/* The matrix that takes `child`'s frame to `parent`'s. */
amble_matrix amb_relative_to(const amble_matrix *parent, const amble_matrix *child);
/* Leaves out what glTF assumes anyway. */
void amb_set_transform(json_t *node, const Transform *transform);

#endif

/* How a platform looks. */
#ifndef AMBLE_SCENE_PLATFORM_MODEL_H
#define AMBLE_SCENE_PLATFORM_MODEL_H

#include <amble/scene.h>

/* A box of one joint, which lies in the middle of its top. */
amble_model *amb_platform_model(amble_vec3 size, amble_error *error);

#endif

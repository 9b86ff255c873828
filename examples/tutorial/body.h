/* The body that the later lessons share, and a ground for it. */
#ifndef TUTORIAL_BODY_H
#define TUTORIAL_BODY_H

#include <amble/amble.h>

amble_rig *build_body(amble_error *error);
/* A lane along Z, with uneven bumps that reach `height` above and below Y = 0. */
amble_ground *build_bumps(float height, amble_error *error);

#endif

/* What the flags of `amble render` ask for. */
#ifndef AMBLE_CLI_RENDER_SHOT_H
#define AMBLE_CLI_RENDER_SHOT_H

#include "command.h"
#include "render_strip.h"

#include <amble/render.h>

typedef enum ShotKind {
    STILL,
    SEQUENCE,
    VIDEO,
    STRIP,
} ShotKind;

/* What to draw, and where to put it. */
typedef struct Shot {
    const char *output;
    ShotKind kind;
    int size[2];
    double fps;
    double time;   /* of the first picture; NaN for a moment in mid-stride */
    int frames[2]; /* the first and the last */
    Strip strip;
    amble_camera camera;
    amble_light light;
    amble_frame_def frame;
} Shot;

/* Whether -o could be written. It needs no player, so ask it first. */
bool check_shot_output(const Arguments *arguments, amble_error *error);
/* The shot's frame points to its camera and light, so it must stay where it is. */
bool read_shot(const Arguments *arguments, const amble_player *player, Shot *shot,
               amble_error *error);

#endif

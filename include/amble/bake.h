/* Baking: playing a scene into an animation file. The conventions of io.h hold here too. */
#ifndef AMBLE_BAKE_H
#define AMBLE_BAKE_H

#include <amble/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Long work reports how far it is, from 0 to 1. Returning false cancels it, which is a failure. */
typedef struct amble_progress {
    bool (*report)(void *context, double done);
    void *context;
} amble_progress;

typedef struct amble_bake_def {
    size_t size;
    double fps;
    bool with_ground;
    amble_progress progress;
} amble_bake_def;

static inline amble_bake_def amble_bake_defaults(void) {
    amble_bake_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.fps = 30;
    return def;
}

/* Plays a player from time 0 to its scene's end, and writes the walk as a GLB. */
AMBLE_API bool amble_bake(amble_player *player, const amble_bake_def *def, const char *path,
                          amble_error *error);

#ifdef __cplusplus
}
#endif
#endif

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

/* One cycle of a steady walk on level ground, which joins up with itself. It starts at the origin,
 * facing +Z, as the first leg lands. With a command of all zeros, the walker stands and breathes.
 */
typedef struct amble_loop {
    size_t size;
    const char *name; /* of its clip; borrowed */
    amble_command command;
    amble_gait gait;
} amble_loop;

static inline amble_loop amble_loop_defaults(void) {
    amble_loop loop;
    memset(&loop, 0, sizeof loop);
    loop.size = sizeof loop;
    loop.name = "amble";
    return loop;
}

#define AMBLE_MAX_LOOPS 256

/* The names of a locomotion set's loops, from index 0 until NULL: "idle", "walk", "run" and so on.
 */
AMBLE_API const char *amble_locomotion_name(int index);
/* Fills in that loop, at rates that suit a rig of this height (0: its own). */
AMBLE_API bool amble_locomotion_loop(const amble_rig *rig, float height, int index,
                                     amble_loop *loop, amble_error *error);

/* Is told, in a sentence, of something amiss in a file that is written all the same. */
typedef struct amble_warner {
    void (*warn)(void *context, const char *text);
    void *context;
} amble_warner;

typedef struct amble_bake_def {
    size_t size;
    double fps;
    bool with_ground; /* GLB only */
    bool keep_clips;  /* GLB only: the models' own clips follow amble's */
    bool in_place;    /* leaves out the root motion */
    int actor;        /* the only one to bake, or -1 for all */
    /* In place of the scene's walk, a clip for each, with one actor's body, size and style. */
    const amble_loop *loops;
    int loop_count;
    const char *footfalls; /* a .json to write the footfalls to as well, or NULL */
    const char *ground;    /* an .obj to write the ground to, in URDF's Z-up frame, or NULL */
    amble_progress progress;
    amble_warner warner;
} amble_bake_def;

static inline amble_bake_def amble_bake_defaults(void) {
    amble_bake_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.fps = 30;
    def.actor = -1;
    return def;
}

/* Plays a player from time 0 to its scene's end, and writes the walk as .glb, .bvh or .csv, or its
 * footfalls alone as .json. A BVH holds one walker, and a BVH or a CSV one clip. */
AMBLE_API bool amble_bake(amble_player *player, const amble_bake_def *def, const char *path,
                          amble_error *error);

/* One actor's footfalls and the angles of its legs' joints, to be drawn as an .svg. */
typedef struct amble_chart amble_chart;

/* Destroy it before the player. It keeps the first two minutes. */
AMBLE_API amble_chart *amble_chart_create(const amble_player *player, int actor,
                                          amble_error *error);
AMBLE_API void amble_chart_destroy(amble_chart *chart);
/* Call it after each tick. */
AMBLE_API void amble_chart_record(amble_chart *chart);
AMBLE_API bool amble_write_chart(const amble_chart *chart, const char *path, amble_error *error);

#ifdef __cplusplus
}
#endif
#endif

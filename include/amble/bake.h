/* Playing a scene into an animation file. It is part of `amble-io`, and the conventions of
 * io.h hold here too.
 *
 * Threads: A bake has its player to itself until it returns, and calls back on the same thread. A
 * chart belongs to its player's thread. */
#ifndef AMBLE_BAKE_H
#define AMBLE_BAKE_H

#include <amble/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Long work reports how far it is, from 0 to 1. Returning false cancels it, which is a failure. */
typedef struct amble_progress {
    bool (*report)(void *context, double done); /* or NULL */
    void *context;                              /* for `report` */
} amble_progress;

/* One cycle of a steady walk on level ground, which joins up with itself. It starts at the origin,
 * facing +Z, as the first leg lands. With a command of zeros, the walker stands and breathes. */
typedef struct amble_loop {
    size_t size;
    const char *name;      /* of its clip; borrowed */
    amble_command command; /* that it walks at */
    amble_gait gait;       /* that it walks in */
} amble_loop;

/* A loop that stands and breathes. */
static inline amble_loop amble_loop_defaults(void) {
    amble_loop loop;
    memset(&loop, 0, sizeof loop);
    loop.size = sizeof loop;
    loop.name = "amble";
    return loop;
}

/* The most loops in a bake. */
#define AMBLE_MAX_LOOPS 256

/* The names of a locomotion set's loops, from index 0 until NULL: "idle", "walk" and so on. */
AMBLE_API const char *amble_locomotion_name(int index);
/* Fills in `loop`, whose `size` must be set, with one of those, at rates that suit a rig of this
 * height (0: its own). */
AMBLE_API bool amble_locomotion_loop(const amble_rig *rig, float height, int index,
                                     amble_loop *loop, amble_error *error);

/* Is told, in a sentence, of something amiss in a file that is written all the same. */
typedef struct amble_warner {
    /* Or NULL; the text lasts only for the call. */
    void (*warn)(void *context, const char *text);
    void *context; /* for `warn` */
} amble_warner;

/* What to bake. */
typedef struct amble_bake_def {
    size_t size;
    double fps;       /* frames a second */
    bool with_ground; /* GLB only */
    bool keep_clips;  /* GLB only: the models' own clips follow amble's */
    bool in_place;    /* leaves out the root motion */
    int actor;        /* the only one to bake, or -1 for all */
    /* In place of the scene's walk, a clip for each, with one actor's body, size and style. */
    const amble_loop *loops;
    int loop_count;             /* how many there are */
    const char *footfalls_path; /* a .json to write the footfalls to as well, or NULL */
    const char *ground_path;    /* an .obj to write the ground to, in URDF's Z-up frame, or NULL */
    amble_progress progress;    /* told how far it is */
    amble_warner warner;        /* told what is amiss */
} amble_bake_def;

/* Every walker, at 30 frames a second. */
static inline amble_bake_def amble_bake_defaults(void) {
    amble_bake_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.fps = 30;
    def.actor = -1;
    return def;
}

/* Plays a player from time 0 to its scene's end, and writes the walk as .glb, .bvh or .csv, or its
 * footfalls alone as .json. A BVH holds one walker, and a BVH or a CSV one clip. A failure may
 * leave the player part of the way there. */
AMBLE_API bool amble_bake(amble_player *player, const amble_bake_def *def, const char *path,
                          amble_error *error);
/* Whether a bake to `path` is within the limits, when the walkers that go into it have so many
 * `bones` in all. A bake asks this itself; ask it sooner, to be spared placing a crowd in vain. */
AMBLE_API bool amble_bake_check_size(const char *path, double seconds, double fps, int64_t bones,
                                     amble_error *error);

/* One actor's footfalls and the angles of its legs' joints, to be drawn as an .svg. */
typedef struct amble_chart amble_chart;

/* Starts a chart, which keeps the first two minutes, and borrows the player. Free it with
 * amble_chart_destroy. */
AMBLE_API amble_chart *amble_chart_create(const amble_player *player, int actor,
                                          amble_error *error);
/* Frees a chart. Call it before the player is destroyed. */
AMBLE_API void amble_chart_destroy(amble_chart *chart);
/* Takes a sample. Call it after each tick. */
AMBLE_API void amble_chart_record(amble_chart *chart);
/* Writes it as an .svg. It needs two samples or more. */
AMBLE_API bool amble_write_chart(const amble_chart *chart, const char *path, amble_error *error);

#ifdef __cplusplus
}
#endif
#endif

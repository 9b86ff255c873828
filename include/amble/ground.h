/* What walkers stand on: a height grid, a mesh of triangles, or your own callback. Wherever a
 * ground is asked for, NULL is an endless plane at Y = 0. generators.h makes grids, and queries.h
 * asks a ground questions.
 *
 * Threads: A grid or a mesh never changes, so any number of threads and worlds may share it. A
 * callback ground is as safe to share as its callback. */
#ifndef AMBLE_GROUND_H
#define AMBLE_GROUND_H

#include <amble/vectors.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The most samples in a grid. */
#define AMBLE_MAX_GRID_SAMPLES (1 << 28)
/* The most triangles in a mesh ground. */
#define AMBLE_MAX_GROUND_TRIANGLES (1 << 25)

/* A ground of any kind. */
typedef struct amble_ground amble_ground;

/* A height grid is centred on the origin, with its samples as vertices. Columns run along +X and
 * the first row lies at -Z. Each cell is split from its (-X, -Z) corner to its (+X, +Z) corner. */
typedef struct amble_grid_def {
    size_t size;
    int columns, rows;     /* at least 2 each */
    double cell_x, cell_z; /* metres between samples */
    /* Metres, row by row, copied; NaN makes a hole of the triangles that touch it. */
    const float *heights;
    amble_allocator allocator; /* of the ground */
    /* With no `heights`, this writes them in place, which saves a large grid its copy. */
    bool (*fill)(void *context, float *heights, amble_error *error);
    void *context; /* for `fill`, which is called once, during creation */
} amble_grid_def;

/* Cells of 1 m, and no samples yet. */
static inline amble_grid_def amble_grid_defaults(void) {
    amble_grid_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.cell_x = def.cell_z = 1;
    return def;
}

/* A level: any triangles, wound either way, repeated or without area. What faces up or down is a
 * floor to whatever is above it, and everything is in a body's way. The arrays are copied. */
typedef struct amble_mesh_ground_def {
    size_t size;
    const amble_vec3 *vertices;       /* in the world, in metres */
    const uint32_t *indices;          /* three a triangle; NULL takes the vertices in order */
    const uint32_t *tags;             /* one a triangle, for its hits; or NULL */
    int vertex_count, triangle_count; /* how many the arrays hold */
    float seam; /* metres beyond its edges that a floor reaches, to close cracks: 0 to 1 */
    amble_allocator allocator; /* of the ground */
} amble_mesh_ground_def;

/* A seam of 1 mm, and no triangles yet. */
static inline amble_mesh_ground_def amble_mesh_ground_defaults(void) {
    amble_mesh_ground_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.seam = 0.001f;
    return def;
}

/* Makes a ground of triangles. Free it with amble_ground_destroy. */
AMBLE_API amble_ground *amble_mesh_ground_create(const amble_mesh_ground_def *def,
                                                 amble_error *error);
/* Makes a ground of heights. Free it with amble_ground_destroy. */
AMBLE_API amble_ground *amble_grid_create(const amble_grid_def *def, amble_error *error);

/* Frees a ground of any kind. Call it only after every world that stands on it is destroyed. */
AMBLE_API void amble_ground_destroy(amble_ground *ground);

/* A grid's samples. The ground owns it, and later releases may add fields at its end. */
typedef struct amble_grid {
    int columns, rows;     /* samples along X and along Z */
    double cell_x, cell_z; /* metres between samples */
    const float *heights;  /* metres, row by row; NaN is a hole */
    float lowest, highest; /* of the heights, holes left out */
} amble_grid;

/* Its samples, as for drawing it; NULL if the ground is not a grid. */
AMBLE_API const amble_grid *amble_ground_grid(const amble_ground *ground);

/* A mesh ground's extent. The ground owns it, and later releases may add fields at its end. */
typedef struct amble_mesh_ground {
    int triangle_count;   /* that have any area */
    amble_vec3 low, high; /* the corners of the box that holds them, in metres */
} amble_mesh_ground;

/* Its extent; NULL if the ground is not a mesh. */
AMBLE_API const amble_mesh_ground *amble_ground_mesh(const amble_ground *ground);

/* What lies below one point. */
typedef struct amble_hit {
    float height;      /* metres above the query's origin; NaN where there is no ground */
    amble_vec3 normal; /* of the triangle that was hit */
    uint32_t tag;      /* the kind of surface; 0 on a grid */
    uint32_t support;  /* the object that it belongs to; 0 for ground that never moves */
} amble_hit;

/* The most points that a callback is asked about at once. It is final. */
#define AMBLE_GROUND_BATCH 64

/* Your own ground, which may change between steps. For each point, origin + offset, give the first
 * surface below it, so that a floor is found under a roof. For a point inside something solid, give
 * that solid's top. Each hit starts as "no ground", with its normal straight up. The callback runs
 * on the thread that asks, and must not call the world that is asking. A world with `jobs` asks
 * from several threads at once, in no fixed order, so the answer must depend on the point alone. */
typedef void (*amble_ground_callback)(void *context, amble_point origin, const amble_vec3 *offsets,
                                      amble_hit *hits, int count);

/* A ground that asks you. */
typedef struct amble_callback_ground_def {
    size_t size;
    amble_ground_callback look_down; /* required */
    void *context;                   /* borrowed */
    amble_allocator allocator;       /* of the ground */
    const amble_ground *walls; /* borrowed: if it is a mesh, its walls and ceilings block bodies */
} amble_callback_ground_def;

/* That callback and its context, with no walls. */
static inline amble_callback_ground_def
amble_callback_ground_defaults(amble_ground_callback look_down, void *context) {
    amble_callback_ground_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.look_down = look_down;
    def.context = context;
    return def;
}

/* Makes a ground that asks your callback. Free it with amble_ground_destroy. */
AMBLE_API amble_ground *amble_callback_ground_create(const amble_callback_ground_def *def,
                                                     amble_error *error);

#ifdef __cplusplus
}
#endif
#endif

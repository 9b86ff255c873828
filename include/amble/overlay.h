/* Overlays: the plan as plain geometry. */
#ifndef AMBLE_OVERLAY_H
#define AMBLE_OVERLAY_H

#include <amble/walker.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    AMBLE_OVERLAY_STEPS = 1 << 0,      /* each step's start and end, for hips, knees and feet */
    AMBLE_OVERLAY_PATHS = 1 << 1,      /* spheres on the hips and feet, with trails */
    AMBLE_OVERLAY_FOOTPRINTS = 1 << 2, /* where feet have stood */
    AMBLE_OVERLAY_NORMALS = 1 << 3,    /* of the ground around the walker */
    AMBLE_OVERLAY_SKELETON = 1 << 4,   /* bones, and each joint's axes */
};

typedef struct amble_sphere {
    amble_vec3 centre;
    float radius;
    amble_color color;
} amble_sphere;

typedef struct amble_line {
    amble_vec3 from, to;
    amble_color color;
} amble_line;

/* Relative to the world's origin. */
typedef struct amble_geometry {
    const amble_sphere *spheres;
    const amble_line *lines;
    int sphere_count, line_count;
} amble_geometry;

/* Remembers one walker's last few seconds. It allocates only when created. */
typedef struct amble_tracer amble_tracer;
#define AMBLE_TRACER_TICKS 600

/* Destroy it before the world. */
AMBLE_API amble_tracer *amble_tracer_create(const amble_world *world, amble_walker walker,
                                            amble_error *error);
AMBLE_API void amble_tracer_destroy(amble_tracer *tracer);
/* Call it after each step of the world. It keeps at most one sample a tick. */
AMBLE_API void amble_tracer_record(amble_tracer *tracer);
/* The tracer owns the arrays, until the next call. */
AMBLE_API amble_geometry amble_tracer_geometry(amble_tracer *tracer, unsigned overlays);
/* For a footfall chart: a bit for each leg that was planted so many ticks ago, or -1 if unknown. */
AMBLE_API int amble_tracer_planted(const amble_tracer *tracer, int ticks_ago);

#ifdef __cplusplus
}
#endif
#endif

/* A walker's plan as plain spheres and lines, for any renderer to draw.
 *
 * Threads: A tracer belongs to one thread at a time, and its calls count as reads of its world.
 * Making or destroying one uses the world's allocator. */
#ifndef AMBLE_OVERLAY_H
#define AMBLE_OVERLAY_H

#include <amble/walker.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What to draw. Join them with a bitwise or. */
typedef enum amble_overlay {
    AMBLE_OVERLAY_STEPS = 1 << 0,      /* each step's start and end, for hips, knees and feet */
    AMBLE_OVERLAY_PATHS = 1 << 1,      /* spheres on the hips and feet, with trails */
    AMBLE_OVERLAY_FOOTPRINTS = 1 << 2, /* where feet have stood */
    AMBLE_OVERLAY_NORMALS = 1 << 3,    /* of the ground around the walker */
    AMBLE_OVERLAY_SKELETON = 1 << 4,   /* bones, and each joint's axes */
} amble_overlay;

/* A ball to draw. */
typedef struct amble_sphere {
    amble_vec3 center; /* in metres */
    float radius;      /* metres */
    amble_color color; /* to draw it in */
} amble_sphere;

/* A line to draw. */
typedef struct amble_line {
    amble_vec3 from, to; /* in metres */
    amble_color color;   /* to draw it in */
} amble_line;

/* Things to draw, relative to the world's origin. */
typedef struct amble_geometry {
    const amble_sphere *spheres;  /* borrowed */
    const amble_line *lines;      /* borrowed */
    int sphere_count, line_count; /* how many the arrays hold */
} amble_geometry;

/* Remembers one walker's last few seconds. It allocates only when created. */
typedef struct amble_tracer amble_tracer;
/* How many ticks a tracer remembers. */
#define AMBLE_TRACER_TICKS 600

/* Starts tracing a walker, and borrows its world. Free it with amble_tracer_destroy. */
AMBLE_API amble_tracer *amble_tracer_create(const amble_world *world, amble_walker walker,
                                            amble_error *error);
/* Frees a tracer. Call it before the world is destroyed. */
AMBLE_API void amble_tracer_destroy(amble_tracer *tracer);
/* Call it after each step of the world. It keeps at most one sample a tick. */
AMBLE_API void amble_tracer_record(amble_tracer *tracer);
/* Gives one tracer the past of another of the same rig, as when their world is rewound. */
AMBLE_API bool amble_tracer_copy(amble_tracer *to, const amble_tracer *from, amble_error *error);
/* What to draw for these amble_overlay bits. The tracer owns the arrays, until the next call. It is
 * empty once the walker is removed. */
AMBLE_API amble_geometry amble_tracer_geometry(amble_tracer *tracer, unsigned overlays);
/* For a footfall chart: a bit for each leg that was planted so many ticks ago, or -1 if unknown. */
AMBLE_API int amble_tracer_planted(const amble_tracer *tracer, int ticks_ago);

#ifdef __cplusplus
}
#endif
#endif

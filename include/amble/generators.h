/* Generated grounds: hills, stairs, a ramp and an obstacle course. All are grids.
 *
 * On the last three, a walker that starts at the origin and faces +Z crosses level ground, then
 * them, then level ground again. Their `scale` is the length in metres of the legs that they are
 * for. It sets their width, their cells, and every length that is left at 0.
 *
 * Threads: Any thread may make these calls, and what they make never changes. */
#ifndef AMBLE_GENERATORS_H
#define AMBLE_GENERATORS_H

#include <amble/ground.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The most passes that hills grow by. */
#define AMBLE_MAX_PASSES 200

/* Hills grown pass by pass from random points. The same definition always gives the same bits. */
typedef struct amble_hills_def {
    size_t size;
    uint32_t seed; /* picks the landscape */
    int passes;    /* 0 is level; up to AMBLE_MAX_PASSES */
    int samples;   /* along each side */
    double cell;   /* metres between samples; heights scale with it. 1 suits a body 4 m tall */
    amble_allocator allocator; /* of the ground */
} amble_hills_def;

/* Seed 1 after 40 passes, 256 m across. */
static inline amble_hills_def amble_hills_defaults(void) {
    amble_hills_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.seed = 1;
    def.passes = 40;
    def.samples = 257;
    def.cell = 1;
    return def;
}

/* The most risers in a flight. */
#define AMBLE_MAX_STAIRS 200

/* Stairs that go up, over a landing and down again. */
typedef struct amble_stairs_def {
    size_t size;
    double scale;              /* metres of leg */
    double rise, tread;        /* metres */
    int count;                 /* of risers each way: 1 to AMBLE_MAX_STAIRS */
    amble_allocator allocator; /* of the ground */
} amble_stairs_def;

/* Six risers that suit legs of 1 m. */
static inline amble_stairs_def amble_stairs_defaults(void) {
    amble_stairs_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.scale = 1;
    def.count = 6;
    return def;
}

/* A ramp that goes up, over a landing and down again. */
typedef struct amble_ramp_def {
    size_t size;
    double scale;              /* metres of leg */
    double slope;              /* degrees: 0 to 80 */
    double length;             /* metres of each slope, over the horizontal */
    amble_allocator allocator; /* of the ground */
} amble_ramp_def;

/* A slope of 20 degrees, for legs of 1 m. */
static inline amble_ramp_def amble_ramp_defaults(void) {
    amble_ramp_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.scale = 1;
    def.slope = 20;
    return def;
}

/* A row of obstacles, which amble_course_obstacle lists. */
typedef struct amble_course_def {
    size_t size;
    double scale;              /* metres of leg */
    uint32_t seed;             /* of the rubble */
    amble_allocator allocator; /* of the ground */
} amble_course_def;

/* The course for legs of 1 m. */
static inline amble_course_def amble_course_defaults(void) {
    amble_course_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.scale = 1;
    def.seed = 1;
    return def;
}

/* One stretch of the course. Multiply its figures by the course's scale for metres. amble owns it,
 * and later releases may add fields at its end. */
typedef struct amble_obstacle {
    const char *name;  /* such as "logs" */
    double start, end; /* along Z */
    double width;      /* centred on X = 0 */
} amble_obstacle;

/* In order, from index 0 until NULL: "stairs", "ramps", "logs", "gap", "rubble", "stones", and
 * "platform", which is level ground left clear for a moving one. */
AMBLE_API const amble_obstacle *amble_course_obstacle(int index);

/* Grows hills. Free them with amble_ground_destroy. */
AMBLE_API amble_ground *amble_hills_create(const amble_hills_def *def, amble_error *error);
/* Makes stairs. Free them with amble_ground_destroy. */
AMBLE_API amble_ground *amble_stairs_create(const amble_stairs_def *def, amble_error *error);
/* Makes a ramp. Free it with amble_ground_destroy. */
AMBLE_API amble_ground *amble_ramp_create(const amble_ramp_def *def, amble_error *error);
/* Makes the obstacle course. Free it with amble_ground_destroy. */
AMBLE_API amble_ground *amble_course_create(const amble_course_def *def, amble_error *error);

#ifdef __cplusplus
}
#endif
#endif

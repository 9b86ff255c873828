/* amble's core: build a body, give it a ground, and it walks.
 *
 * Space     Metres, seconds and degrees. Y is up and the axes are right-handed. At heading 0 a
 *           walker faces +Z and its left is +X.
 * Errors    A call that can fail returns false, NULL or a null id, changes nothing, and explains
 *           itself in its last argument, which may be NULL.
 * Growth    A struct that starts with `size` may gain fields in later releases. Start a definition
 *           from its `_defaults` function, and set `size` to `sizeof` in one that amble fills.
 * Threads   Rigs and grids never change, so threads may share them. Every other object belongs
 *           to one thread at a time, and a world uses more only through its `jobs`. There is no
 *           global state.
 */
#ifndef AMBLE_AMBLE_H
#define AMBLE_AMBLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#define AMBLE_VERSION "0.1.0"

#if defined(__GNUC__) && !defined(_WIN32)
#define AMBLE_API __attribute__((visibility("default")))
#else
#define AMBLE_API
#endif

#define AMBLE_TICK_RATE 60 /* ticks a second */
#define AMBLE_MAX_JOINTS 1024
#define AMBLE_MAX_LEGS 8
#define AMBLE_MAX_LEG_JOINTS 8
#define AMBLE_MAX_WALKERS 1000000
#define AMBLE_MAX_THREADS 1024
#define AMBLE_MAX_GRID_SAMPLES (1 << 28)
#define AMBLE_MAX_GROUND_TRIANGLES (1 << 25)

/* ---- Basics ---------------------------------------------------------------------------------- */

typedef enum amble_status {
    AMBLE_OK,
    AMBLE_INVALID,       /* an argument or a file's content is wrong */
    AMBLE_STALE,         /* the walker has been removed */
    AMBLE_LIMIT,         /* past one of amble's stated limits */
    AMBLE_OUT_OF_MEMORY, /* the allocator refused */
    AMBLE_NO_GROUND,     /* there is nothing to stand on */
    AMBLE_SYSTEM,        /* a file, a program or OpenGL failed; never from the core */
} amble_status;

typedef struct amble_error {
    amble_status status;
    char message[1020];
} amble_error;

/* Leave it zeroed for the C library's. `allocate` returns memory aligned as malloc's, or NULL. */
typedef struct amble_allocator {
    void *(*allocate)(void *context, size_t bytes);
    void (*release)(void *context, void *memory);
    void *context;
} amble_allocator;

typedef struct amble_vec3 {
    float x, y, z;
} amble_vec3;

/* A place in the world. Doubles, because a float has millimetre steps at 10 km. */
typedef struct amble_point {
    double x, y, z;
} amble_point;

/* An affine transform of column vectors: m[row][column], with the translation in column 3. */
typedef struct amble_matrix {
    float m[3][4];
} amble_matrix;

typedef struct amble_quaternion {
    float x, y, z, w;
} amble_quaternion;

/* Translation x rotation x scale, as engines and glTF keep a bone. */
typedef struct amble_transform {
    amble_vec3 translation;
    amble_quaternion rotation;
    amble_vec3 scale;
} amble_transform;

/* sRGB, each from 0 to 1. */
typedef struct amble_color {
    float r, g, b;
} amble_color;

AMBLE_API amble_matrix amble_matrix_identity(void);
/* Applies b, then a. */
AMBLE_API amble_matrix amble_matrix_multiply(const amble_matrix *a, const amble_matrix *b);
/* A matrix that flattens space has no inverse, and gives the identity. */
AMBLE_API amble_matrix amble_matrix_inverse(const amble_matrix *matrix);
AMBLE_API amble_vec3 amble_matrix_apply(const amble_matrix *matrix, amble_vec3 point);
AMBLE_API amble_matrix amble_transform_matrix(const amble_transform *transform);
/* The nearest transform: shear is left out, and a mirror becomes a negative scale along X. */
AMBLE_API amble_transform amble_matrix_transform(const amble_matrix *matrix);

/* ---- Shapes: the generic meshes that parts share --------------------------------------------- */

/* Each fills the cube from -0.5 to 0.5. */
typedef enum amble_shape {
    AMBLE_BOX,      /* with bevelled edges */
    AMBLE_WEDGE,    /* full height at -Z, sloping down to the bottom edge at +Z */
    AMBLE_CYLINDER, /* along Y */
    AMBLE_CAPSULE,  /* along Y */
    AMBLE_SPHERE,
} amble_shape;
#define AMBLE_SHAPE_COUNT 5

typedef struct amble_vertex {
    amble_vec3 position, normal;
} amble_vertex;

typedef struct amble_mesh_size {
    int vertices, indices;
} amble_mesh_size;

AMBLE_API const char *amble_shape_name(amble_shape shape);
AMBLE_API amble_mesh_size amble_shape_size(amble_shape shape);
/* Writes counter-clockwise triangles into arrays that hold `room` items. */
AMBLE_API bool amble_shape_mesh(amble_shape shape, amble_vertex *vertices, uint32_t *indices,
                                amble_mesh_size room, amble_error *error);

/* ---- Styles ---------------------------------------------------------------------------------- */

/* How a body walks, on top of its rig's own style. Factors multiply and the rest add. */
typedef struct amble_style {
    size_t size;
    float stride;       /* factor on the length of a step: 0.5 to 1.3 */
    float step_height;  /* factor on how high the feet lift: 0.5 to 6 */
    float stance_width; /* factor on how far apart they land: 0.5 to 2 */
    float crouch;       /* share of their length that the legs fold by: 0 to 0.3 */
    float bounce;       /* factor on the body's rise and fall: 0 to 3 */
    float sway;         /* factor on its shift from side to side: 0 to 3 */
    float lean;         /* degrees that the trunk bends forward: -20 to 40 */
    float arm_swing;    /* factor on the swing of arms, hips and tail: 0 to 2.5 */
    float asymmetry;    /* a limp: 1 spares the left side and -1 the right */
    float idle;         /* how much it breathes and shifts its weight while standing: 0 to 2 */
} amble_style;

static inline amble_style amble_style_defaults(void) {
    amble_style style;
    memset(&style, 0, sizeof style);
    style.size = sizeof style;
    style.stride = style.step_height = style.stance_width = 1;
    style.bounce = style.sway = style.arm_swing = 1;
    return style;
}

/* The names of the presets, from index 0 until NULL. The first, "natural", is the defaults. */
AMBLE_API const char *amble_style_name(int index);
AMBLE_API bool amble_style_preset(const char *name, amble_style *style, amble_error *error);
/* Fails, naming the field and its range, for a style that a walker would refuse. */
AMBLE_API bool amble_style_check(const amble_style *style, amble_error *error);

/* ---- Rigs: a tree of joints, each carrying parts --------------------------------------------- */

typedef struct amble_rig amble_rig;

/* What the gait does with a joint. Names mean nothing to it. */
typedef enum amble_role {
    AMBLE_ROLE_NONE, /* rides on its parent */
    AMBLE_ROLE_PELVIS,
    AMBLE_ROLE_SPINE,
    AMBLE_ROLE_NECK,
    AMBLE_ROLE_HEAD,
    AMBLE_ROLE_SHOULDER,
    AMBLE_ROLE_ELBOW,
    AMBLE_ROLE_WRIST,
    AMBLE_ROLE_HIP, /* starts a leg */
    AMBLE_ROLE_KNEE,
    AMBLE_ROLE_ANKLE,
    AMBLE_ROLE_TOE,
    AMBLE_ROLE_MOUNT, /* a turret or a launcher: still until it is posed or aimed */
    AMBLE_ROLE_TAIL,
} amble_role;

/* A joint's angles are measured from the pose that it was built in. A ball joint turns about its
 * own Y, then X, then Z. A hinge turns about its axis by the X angle alone, and a slide moves along
 * its axis by that many of the rig's metres. */
typedef enum amble_joint_kind {
    AMBLE_BALL,
    AMBLE_HINGE,
    AMBLE_SLIDE,
    AMBLE_FIXED,
} amble_joint_kind;

typedef struct amble_material {
    amble_color color;
    float metallic;  /* 0 to 1 */
    float roughness; /* 0 to 1 */
    float glow;      /* 0 to 1: how much of its colour it gives off unlit */
} amble_material;

/* The rig owns the next four structs, and later releases may add fields at their ends. Body space
 * has the rig as it was built, standing on Y = 0 and facing +Z. */
typedef struct amble_joint {
    const char *name;
    int parent; /* lower than this joint's index; -1 for joint 0, the root */
    int leg;    /* the leg that it is in or hangs from, or -1 */
    amble_role role;
    amble_joint_kind kind;
    amble_vec3 axis;         /* a hinge's or a slide's, in the joint's frame */
    amble_vec3 low, high;    /* limits of its angles */
    amble_matrix attachment; /* joint to parent at rest; rigid, since scale goes into the parts */
    amble_matrix rest;       /* joint to body space; rigid */
    int bone;                /* of skeleton.h that it stands for, or -1 for one that amble added */
    /* The rest is a robot's. */
    float position;    /* that its mechanics have at rest, which its X angle adds to */
    float top_speed;   /* of that angle, each second; 0 for no limit */
    int follows;       /* the joint that it mimics, or -1 */
    float ratio;       /* of its angle to that joint's */
    float mass;        /* kilograms */
    amble_vec3 centre; /* of that mass, in the joint's frame */
} amble_joint;

typedef struct amble_part {
    int joint;
    amble_shape shape;
    amble_matrix matrix; /* shape to joint, size included; may mirror or shear */
    amble_material material;
} amble_part;

/* A named frame on a joint, such as a muzzle. It points along its +Z. */
typedef struct amble_marker {
    const char *name;
    int joint;
    amble_matrix matrix; /* marker to joint; rigid */
} amble_marker;

typedef struct amble_leg {
    int joint_count;
    int joints[AMBLE_MAX_LEG_JOINTS]; /* from the hip down to the ankle */
    int foot;                         /* the joint that carries the foot */
    int toe;                          /* or -1 */
    amble_vec3 sole_low, sole_high;   /* body-space bounds of the face that meets the ground */
    amble_vec3 foot_low, foot_high;   /* body-space bounds of the whole foot, toe included */
} amble_leg;

/* The names of the built-in bodies, from index 0 until NULL. */
AMBLE_API const char *amble_builtin_name(int index);
AMBLE_API amble_rig *amble_rig_builtin(const char *name, const amble_allocator *allocator,
                                       amble_error *error);
/* Only after every world that holds a walker of this rig. Takes NULL, as every destroy does. */
AMBLE_API void amble_rig_destroy(amble_rig *rig);

AMBLE_API const char *amble_rig_name(const amble_rig *rig);
AMBLE_API float amble_rig_height(const amble_rig *rig);
AMBLE_API const amble_style *amble_rig_style(const amble_rig *rig);
/* Along the bones from the hip, then down to the sole; the mean of the legs, or 0 with none. */
AMBLE_API float amble_rig_leg_length(const amble_rig *rig);

/* An index out of range gives NULL, and a name that is not there gives -1. */
AMBLE_API int amble_rig_joint_count(const amble_rig *rig);
AMBLE_API const amble_joint *amble_rig_joint(const amble_rig *rig, int index);
AMBLE_API int amble_rig_find_joint(const amble_rig *rig, const char *name);
AMBLE_API int amble_rig_part_count(const amble_rig *rig);
AMBLE_API const amble_part *amble_rig_part(const amble_rig *rig, int index);
AMBLE_API int amble_rig_marker_count(const amble_rig *rig);
AMBLE_API const amble_marker *amble_rig_marker(const amble_rig *rig, int index);
AMBLE_API int amble_rig_leg_count(const amble_rig *rig);
AMBLE_API const amble_leg *amble_rig_leg(const amble_rig *rig, int index);

/* Forward kinematics with no gait: placement x (attachment x rotation) down to each joint. `angles`
 * and `matrices` hold `count` items, one a joint. NULL `placement` or `angles` means none. */
AMBLE_API bool amble_rig_pose(const amble_rig *rig, const amble_matrix *placement,
                              const amble_vec3 *angles, amble_matrix *matrices, int count,
                              amble_error *error);

/* In kilograms; 0 unless it is a robot's. */
AMBLE_API float amble_rig_mass(const amble_rig *rig);
/* Given a matrix for each joint, or NULL for body space at rest. Without masses it is the centre of
 * the parts' volume, and without those the middle of the hips. */
AMBLE_API amble_vec3 amble_rig_centre_of_mass(const amble_rig *rig, const amble_matrix *matrices);

/* ---- The matrix stack that builds a rig ------------------------------------------------------ */

/* The stack holds a transform, the current joint and the current material. A builder remembers its
 * first mistake and reports it at the finish, so the calls between need no checks. */
typedef struct amble_builder amble_builder;

/* NULL when out of memory, which the other calls accept and the finish reports. */
AMBLE_API amble_builder *amble_builder_create(const char *name, const amble_allocator *allocator);
/* Frees the builder, whether or not it gives a rig. An unbalanced stack is an error. */
AMBLE_API amble_rig *amble_builder_finish(amble_builder *builder, amble_error *error);

AMBLE_API void amble_push(amble_builder *builder);
AMBLE_API void amble_pop(amble_builder *builder);
AMBLE_API void amble_translate(amble_builder *builder, float x, float y, float z);
AMBLE_API void amble_rotate(amble_builder *builder, float degrees, float x, float y, float z);
/* Applies to everything below it. A negative factor mirrors, joint axes and limits included. */
AMBLE_API void amble_scale(amble_builder *builder, float x, float y, float z);
AMBLE_API void amble_paint(amble_builder *builder, amble_material material);

/* Each adds a joint here, under the current one, and makes it current. Names are unique. */
AMBLE_API void amble_add_ball(amble_builder *builder, const char *name, amble_role role,
                              amble_vec3 low, amble_vec3 high);
AMBLE_API void amble_add_hinge(amble_builder *builder, const char *name, amble_role role,
                               amble_vec3 axis, float low, float high);
/* Centres a shape here, on the current joint. Its size affects nothing else. */
AMBLE_API void amble_add_part(amble_builder *builder, amble_shape shape, float width, float height,
                              float depth);
AMBLE_API void amble_add_marker(amble_builder *builder, const char *name);
/* The rig's own way of walking, such as a heavy machine's. */
AMBLE_API void amble_set_style(amble_builder *builder, const amble_style *style);

/* ---- Ground ---------------------------------------------------------------------------------- */

typedef struct amble_ground amble_ground;

/* A height grid is centred on the origin, with its samples as vertices. Columns run along +X and
 * the first row lies at -Z. Each cell is split from its (-X, -Z) corner to its (+X, +Z) corner. */
typedef struct amble_grid_def {
    size_t size;
    int columns, rows;     /* at least 2 each */
    double cell_x, cell_z; /* metres between samples */
    const float *heights;  /* row by row, copied; NaN makes a hole of the triangles that touch it */
    amble_allocator allocator;
    /* With no `heights`, this writes them in place, which saves a large grid its copy. */
    bool (*fill)(void *context, float *heights, amble_error *error);
    void *context;
} amble_grid_def;

static inline amble_grid_def amble_grid_defaults(void) {
    amble_grid_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.cell_x = def.cell_z = 1;
    return def;
}

#define AMBLE_MAX_PASSES 200

/* Hills grown pass by pass from random points. The same definition always gives the same bits. */
typedef struct amble_hills_def {
    size_t size;
    uint32_t seed;
    int passes;  /* 0 is level; up to AMBLE_MAX_PASSES */
    int samples; /* along each side */
    double cell; /* metres between samples; heights scale with it. 1 suits a body 4 m tall */
    amble_allocator allocator;
} amble_hills_def;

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

/* Stairs, a ramp and an obstacle course are grids. A walker that starts at the origin and faces +Z
 * crosses level ground, then them, then level ground again. `scale` is the length in metres of the
 * legs that they are for. It sets their width, their cells, and every length that is left at 0. */

#define AMBLE_MAX_STAIRS 200

/* Up, over a landing and down again. */
typedef struct amble_stairs_def {
    size_t size;
    double scale;
    double rise, tread; /* metres */
    int count;          /* of risers each way: 1 to AMBLE_MAX_STAIRS */
    amble_allocator allocator;
} amble_stairs_def;

static inline amble_stairs_def amble_stairs_defaults(void) {
    amble_stairs_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.scale = 1;
    def.count = 6;
    return def;
}

/* Up, over a landing and down again. */
typedef struct amble_ramp_def {
    size_t size;
    double scale;
    double slope;  /* degrees: 0 to 80 */
    double length; /* metres of each slope, over the horizontal */
    amble_allocator allocator;
} amble_ramp_def;

static inline amble_ramp_def amble_ramp_defaults(void) {
    amble_ramp_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.scale = 1;
    def.slope = 20;
    return def;
}

typedef struct amble_course_def {
    size_t size;
    double scale;
    uint32_t seed; /* of the rubble */
    amble_allocator allocator;
} amble_course_def;

static inline amble_course_def amble_course_defaults(void) {
    amble_course_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.scale = 1;
    def.seed = 1;
    return def;
}

/* One stretch of the course. Multiply its figures by the course's scale. */
typedef struct amble_obstacle {
    const char *name;
    double start, end; /* along Z */
    double width;      /* centred on X = 0 */
} amble_obstacle;

/* In order, from index 0 until NULL: "stairs", "ramps", "logs", "gap", "rubble", "stones", and
 * "platform", which is level ground left clear for a moving one. */
AMBLE_API const amble_obstacle *amble_course_obstacle(int index);

/* A level: any triangles, wound either way, repeated or without area. What faces up or down is a
 * floor to whatever is above it, and everything is in a body's way. The arrays are copied. */
typedef struct amble_mesh_ground_def {
    size_t size;
    const amble_vec3 *vertices;
    const uint32_t *indices; /* three a triangle; NULL takes the vertices in order */
    const uint32_t *tags;    /* one a triangle, for its hits; or NULL */
    int vertex_count, triangle_count;
    float seam; /* metres beyond its edges that a floor reaches, to close cracks: 0 to 1 */
    amble_allocator allocator;
} amble_mesh_ground_def;

static inline amble_mesh_ground_def amble_mesh_ground_defaults(void) {
    amble_mesh_ground_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.seam = 0.001f;
    return def;
}

AMBLE_API amble_ground *amble_mesh_ground_create(const amble_mesh_ground_def *def,
                                                 amble_error *error);
AMBLE_API amble_ground *amble_grid_create(const amble_grid_def *def, amble_error *error);
AMBLE_API amble_ground *amble_hills_create(const amble_hills_def *def, amble_error *error);
AMBLE_API amble_ground *amble_stairs_create(const amble_stairs_def *def, amble_error *error);
AMBLE_API amble_ground *amble_ramp_create(const amble_ramp_def *def, amble_error *error);
AMBLE_API amble_ground *amble_course_create(const amble_course_def *def, amble_error *error);
/* Only after every world that stands on it. */
AMBLE_API void amble_ground_destroy(amble_ground *ground);

/* Owned by the ground; later releases may add fields at its end. */
typedef struct amble_grid {
    int columns, rows;
    double cell_x, cell_z;
    const float *heights;
    float lowest, highest; /* holes left out */
} amble_grid;

/* NULL if the ground is not a grid. */
AMBLE_API const amble_grid *amble_ground_grid(const amble_ground *ground);

/* Owned by the ground; later releases may add fields at its end. */
typedef struct amble_ground_shape {
    int triangles; /* that have any area */
    amble_vec3 low, high;
} amble_ground_shape;

/* NULL if the ground is not a mesh. */
AMBLE_API const amble_ground_shape *amble_ground_mesh(const amble_ground *ground);

typedef struct amble_hit {
    float height;      /* above the query's origin; NaN where there is no ground */
    amble_vec3 normal; /* of the triangle that was hit */
    uint32_t tag;      /* the kind of surface; 0 on a grid */
    uint32_t support;  /* the object that it belongs to; 0 for ground that never moves */
} amble_hit;

/* Looks straight down from origin + each offset. A grid is solid, so it also answers a point that
 * lies under its surface. A mesh is not: it gives the nearest floor at or below the point, and its
 * topmost for a Y of INFINITY. */
AMBLE_API bool amble_ground_query(const amble_ground *ground, amble_point origin,
                                  const amble_vec3 *offsets, amble_hit *hits, int count,
                                  amble_error *error);
/* One point: gives the ground's Y there, or NaN where there is none. `normal` may be NULL. */
AMBLE_API double amble_ground_height(const amble_ground *ground, amble_point from,
                                     amble_vec3 *normal);

/* The metres from `from` to where a line first meets the ground, or NaN if it gets to `to`.
 * `normal` may be NULL. It is exact on a mesh. A grid is tried every half cell, and a callback
 * every 5 cm. */
AMBLE_API double amble_ground_cast(const amble_ground *ground, amble_point from, amble_point to,
                                   amble_vec3 *normal);

/* The room that a body takes: an upright cylinder that is pointed below, so that it clears the
 * steps and slopes that it can walk on. */
typedef struct amble_bulk {
    size_t size;
    float radius, height;
    float step;  /* metres from its feet up to that point */
    float slope; /* degrees at which its underside rises from there */
} amble_bulk;

/* A person's. */
static inline amble_bulk amble_bulk_defaults(void) {
    amble_bulk bulk;
    memset(&bulk, 0, sizeof bulk);
    bulk.size = sizeof bulk;
    bulk.radius = bulk.step = 0.25f;
    bulk.height = 1.8f;
    bulk.slope = 38;
    return bulk;
}

/* Whether nothing is in the way of a body whose feet go straight from one place to another, or
 * stay at one. It does not ask whether anything bears them. False for a bulk that is not sound. */
AMBLE_API bool amble_ground_has_room(const amble_ground *ground, amble_point from, amble_point to,
                                     const amble_bulk *bulk);
/* Where a body has room, and a floor all round: the first such floor straight below `near` if there
 * is one, and else the nearest, in any direction. A Y of NaN looks from above everything. False if
 * there is nowhere. It may search the whole ground, so it is not for every frame. */
AMBLE_API bool amble_ground_nearest(const amble_ground *ground, amble_point near,
                                    const amble_bulk *bulk, amble_point *found);

#define AMBLE_GROUND_BATCH 64 /* the most points that a callback is asked about at once */

/* Your own ground, which may change between steps. For each point, origin + offset, give the first
 * surface below it, so that a floor is found under a roof. For a point inside something solid, give
 * that solid's top. Each hit starts as "no ground", with its normal straight up. The callback runs
 * on the thread that asks, and must not call the world that is asking. A world with `jobs` asks
 * from several threads at once, in no fixed order, so the answer must depend on the point alone. */
typedef void (*amble_ground_callback)(void *context, amble_point origin, const amble_vec3 *offsets,
                                      amble_hit *hits, int count);

typedef struct amble_callback_ground_def {
    size_t size;
    amble_ground_callback look_down;
    void *context; /* borrowed */
    amble_allocator allocator;
    const amble_ground *walls; /* borrowed: if it is a mesh, its walls and ceilings block bodies */
} amble_callback_ground_def;

static inline amble_callback_ground_def
amble_callback_ground_defaults(amble_ground_callback look_down, void *context) {
    amble_callback_ground_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.look_down = look_down;
    def.context = context;
    return def;
}

AMBLE_API amble_ground *amble_callback_ground_create(const amble_callback_ground_def *def,
                                                     amble_error *error);

/* ---- Worlds and walkers ---------------------------------------------------------------------- */

typedef struct amble_world amble_world;

/* How a world uses your threads; pool.h has some ready. Leave it zeroed for the calling thread
 * alone. `parallel_for` must call task(job, index) once for each index from 0 to count - 1, and
 * return when all are done. The tasks share the work out among themselves and never wait, so they
 * may run on any threads, in any order, or one after another. The results are the same bits. */
typedef void (*amble_task)(void *job, int index);

typedef struct amble_jobs {
    void (*parallel_for)(void *context, amble_task task, void *job, int count);
    void *context; /* borrowed */
    int threads;   /* the greatest `count`: 1 to AMBLE_MAX_THREADS */
} amble_jobs;

typedef struct amble_world_def {
    size_t size;
    const amble_ground *ground; /* borrowed; NULL is an endless plane at Y = 0 */
    amble_point origin;         /* matrices are relative to it, so keep it near what you look at */
    int lanes;                  /* walkers in a vector: 4, 8, or 0 for the widest that runs here */
    int max_events;             /* how many one step can report; 0 turns events off */
    amble_allocator allocator;  /* called only on the thread that calls the world */
    amble_jobs jobs;
} amble_world_def;

static inline amble_world_def amble_world_defaults(void) {
    amble_world_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    return def;
}

AMBLE_API amble_world *amble_world_create(const amble_world_def *def, amble_error *error);
AMBLE_API void amble_world_destroy(amble_world *world);

/* Runs the ticks that fall due and poses every walker for the new time, also between ticks. How
 * the time is cut into steps does not change the walk. It allocates nothing. */
AMBLE_API bool amble_world_step(amble_world *world, double seconds, amble_error *error);
AMBLE_API double amble_world_time(const amble_world *world);
AMBLE_API int amble_world_lanes(const amble_world *world);
AMBLE_API const amble_ground *amble_world_ground(const amble_world *world);
AMBLE_API amble_point amble_world_origin(const amble_world *world);
/* Changes the matrices, never the walk. */
AMBLE_API bool amble_world_set_origin(amble_world *world, amble_point origin, amble_error *error);

/* Never reused within a world. 0 is no walker. */
typedef uint64_t amble_walker;

typedef struct amble_command {
    float speed;  /* metres a second over the horizontal; negative walks backward */
    float turn;   /* degrees a second, to the left */
    float strafe; /* metres a second, to the left */
} amble_command;

typedef enum amble_gait {
    AMBLE_GAIT_AUTO, /* follows the body's size and speed */
    AMBLE_GAIT_WALK, /* for two to four legs */
    AMBLE_GAIT_RUN,  /* two legs */
    AMBLE_GAIT_TROT, /* three or four legs, as the next */
    AMBLE_GAIT_GALLOP,
    AMBLE_GAIT_WAVE, /* five legs or more, as the next two */
    AMBLE_GAIT_RIPPLE,
    AMBLE_GAIT_TRIPOD,
    AMBLE_GAIT_CRAWL, /* four legs or more: one at a time, with its weight over the others */
} amble_gait;

/* "auto", "walk" and so on; NULL past the last. */
AMBLE_API const char *amble_gait_name(amble_gait gait);
AMBLE_API bool amble_rig_has_gait(const amble_rig *rig, amble_gait gait);

typedef struct amble_walker_def {
    size_t size;
    const amble_rig *rig;  /* borrowed */
    float height;          /* scales the rig to stand this tall; 0 keeps its own size */
    amble_point at;        /* it stands on the ground below this point */
    float heading;         /* degrees to the left of +Z */
    amble_command command; /* its first; it starts from standing */
    uint32_t seed;         /* any but 0 gives it small habits of its own, so that a crowd varies */
    /* Seconds, up to 10, that it takes to set off whenever it stands. If negative, the seed picks
     * up to about one step's time, and seed 0 none. Equal reactions set a crowd off in step. */
    float reaction;
} amble_walker_def;

static inline amble_walker_def amble_walker_defaults(const amble_rig *rig) {
    amble_walker_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.rig = rig;
    def.at.y = 1e9; /* above everything */
    def.reaction = -1;
    return def;
}

/* The speed at which a rig of this height (0: its own) walks most naturally. */
AMBLE_API float amble_rig_pace(const amble_rig *rig, float height);
/* The most that it can do of each; its walkers slow to these. */
AMBLE_API amble_command amble_rig_command_limits(const amble_rig *rig, float height);

/* The new walker is already standing and posed. */
AMBLE_API amble_walker amble_walker_add(amble_world *world, const amble_walker_def *def,
                                        amble_error *error);
AMBLE_API bool amble_walker_remove(amble_world *world, amble_walker walker, amble_error *error);
/* Takes effect at the next tick, or within three if commands keep coming, and holds until the next.
 * A standing walker first takes its reaction time. */
AMBLE_API bool amble_walker_command(amble_world *world, amble_walker walker, amble_command command,
                                    amble_error *error);

AMBLE_API const amble_rig *amble_walker_rig(const amble_world *world, amble_walker walker);
/* A matrix for each joint, from the joint to the world less its origin, the walker's scale
 * included. The pointer holds until a walker is added, removed or given another detail. NULL for a
 * stale walker. */
AMBLE_API const amble_matrix *amble_walker_matrices(const amble_world *world, amble_walker walker);

/* How often steps pose a walker. It walks on the same at any detail, with its state and events. */
typedef enum amble_detail {
    AMBLE_DETAIL_FULL,    /* every step, as a new walker is */
    AMBLE_DETAIL_HALF,    /* every second tick; its seed picks which */
    AMBLE_DETAIL_QUARTER, /* every fourth */
    AMBLE_DETAIL_NONE,    /* never: its matrices stay as they were */
} amble_detail;

/* A change poses it at once, just as if it had been posed all along. It may allocate. */
AMBLE_API bool amble_walker_set_detail(amble_world *world, amble_walker walker, amble_detail detail,
                                       amble_error *error);
/* AMBLE_DETAIL_NONE for a stale walker. */
AMBLE_API amble_detail amble_walker_detail(const amble_world *world, amble_walker walker);

typedef struct amble_walker_state {
    size_t size;
    amble_point position;   /* on the walker's path, level with its feet; it does not sway */
    float heading;          /* -180 to 180 */
    float scale;            /* its height over its rig's */
    amble_command command;  /* what it was asked to do */
    amble_command velocity; /* what it is doing */
    bool standing;          /* its feet are under it and no step is coming */
    bool blocked;           /* the ground ahead has stopped it */
    bool airborne;          /* it is in a jump's flight, or its controller has it off the ground */
    amble_gait gait;        /* the one that it is using */
} amble_walker_state;

AMBLE_API bool amble_walker_get_state(const amble_world *world, amble_walker walker,
                                      amble_walker_state *state, amble_error *error);

/* A leg at one end of a step, relative to the world's origin. */
typedef struct amble_step_end {
    amble_vec3 hip, knee, ankle;
    amble_matrix sole; /* rigid; on the ground under the ankle, with +Y its normal and +Z forward */
} amble_step_end;

/* The step that a leg is taking, or took last. Before the first, both ends are where it stands. */
typedef struct amble_step {
    size_t size;
    uint32_t number; /* how many steps this leg has begun */
    bool planted;
    float progress; /* 0 at lift-off, 1 from landing on */
    float duration; /* seconds in the air */
    amble_step_end start, end;
} amble_step;

AMBLE_API bool amble_walker_get_step(const amble_world *world, amble_walker walker, int leg,
                                     amble_step *step, amble_error *error);

/* ---- Changing how it walks ------------------------------------------------------------------- */

/* These ease in over the next step or two. */

/* A fixed gait also holds the walker to speeds that it can do in that gait. */
AMBLE_API bool amble_walker_set_gait(amble_world *world, amble_walker walker, amble_gait gait,
                                     amble_error *error);
AMBLE_API bool amble_walker_set_style(amble_world *world, amble_walker walker,
                                      const amble_style *style, amble_error *error);
AMBLE_API bool amble_walker_get_style(const amble_world *world, amble_walker walker,
                                      amble_style *style, amble_error *error);

/* Ground past these blocks a walker. */
typedef struct amble_limits {
    size_t size;
    float step_up; /* metres that it steps up or over */
    float drop;    /* metres that it steps down */
    float slope;   /* degrees, of the steepest face that it stands on; up to 50 */
} amble_limits;

/* A new walker has the limits that suit its body. A step or a drop may be set up to half as much
 * again. */
AMBLE_API bool amble_walker_get_limits(const amble_world *world, amble_walker walker,
                                       amble_limits *limits, amble_error *error);
AMBLE_API bool amble_walker_set_limits(amble_world *world, amble_walker walker,
                                       const amble_limits *limits, amble_error *error);

/* ---- Inside a game --------------------------------------------------------------------------- */

/* Crouches, flies the way that it is commanded, and lands. It rises by `height`, which may be up
 * to twice its leg's length. It does nothing in the air, or where there is no ground to land on. */
AMBLE_API bool amble_walker_jump(amble_world *world, amble_walker walker, float height,
                                 amble_error *error);
/* Adds a horizontal velocity, in world axes, which it then steps to recover from. It is cut down to
 * what its legs can catch, and to what stops short of a wall or an edge. */
AMBLE_API bool amble_walker_shove(amble_world *world, amble_walker walker, amble_vec3 velocity,
                                  amble_error *error);
/* Moves it at once, in mid-stride, to the ground below `at`. Its feet come along. */
AMBLE_API bool amble_walker_teleport(amble_world *world, amble_walker walker, amble_point at,
                                     float heading, amble_error *error);

/* Follow mode: your controller owns the walker's place and heading, and amble supplies the legs.
 * Say before each step where it is at that step's end; `position` is level with its feet. Well
 * above the ground, its legs hang until it comes down. amble_walker_command ends the mode. */
AMBLE_API bool amble_walker_follow(amble_world *world, amble_walker walker, amble_point position,
                                   float heading, amble_error *error);

/* Tells the world that a support, which a ground's hits name, has been moved and turned about the
 * vertical from one placement to another. Feet and bodies that stand on it go along at once. */
typedef struct amble_placement {
    amble_point position;
    float heading;
} amble_placement;

AMBLE_API bool amble_world_move_support(amble_world *world, uint32_t support, amble_placement from,
                                        amble_placement to, amble_error *error);

/* Takes a leg from the gait and sends its sole to a place over `seconds`, as for a stomp or a kick.
 * The walker stops and stands on the others. Call it again to send the foot on. */
AMBLE_API bool amble_walker_reach(amble_world *world, amble_walker walker, int leg,
                                  amble_point target, float seconds, amble_error *error);
/* Tucks a leg up. The walker goes on with the others, more slowly, hopping if it must. One leg of
 * two may be taken or disabled, and up to half of more. */
AMBLE_API bool amble_walker_disable_leg(amble_world *world, amble_walker walker, int leg,
                                        amble_error *error);
/* Gives a taken or disabled leg back to the gait. */
AMBLE_API bool amble_walker_restore_leg(amble_world *world, amble_walker walker, int leg,
                                        amble_error *error);

typedef enum amble_event_kind {
    AMBLE_EVENT_FOOTFALL,
    AMBLE_EVENT_LIFT_OFF,
    AMBLE_EVENT_BLOCKED,
    AMBLE_EVENT_JUMPED,
    AMBLE_EVENT_LANDED,
} amble_event_kind;

/* Owned by the world; later releases may add fields at its end. */
typedef struct amble_event {
    amble_event_kind kind;
    amble_walker walker;
    double time;
    int leg;           /* or -1 for an event of the whole body */
    amble_point place; /* of the sole, or of the walker */
    amble_vec3 normal; /* of the sole, or straight up */
    float speed;       /* of the body, in metres a second, rise or fall included */
    uint32_t tag;      /* of the ground there */
} amble_event;

/* What happened during the last step, in order of time, from index 0 until NULL. */
AMBLE_API const amble_event *amble_world_event(const amble_world *world, int index);
/* How many more there were than the world's `max_events`. The earliest are the ones kept. */
AMBLE_API int amble_world_events_lost(const amble_world *world);

/* ---- Posing and aiming ----------------------------------------------------------------------- */

/* These ease in over `seconds` of the world's time; with 0 the matrices show them at once. None
 * changes the walk underneath. When one moves the hips, the legs bend to keep the feet in place. */

/* Holds a joint at these angles, within its limits, in place of the gait's. Posing any joint of a
 * leg takes that whole leg from the gait. */
AMBLE_API bool amble_walker_pose(amble_world *world, amble_walker walker, int joint,
                                 amble_vec3 angles, float seconds, amble_error *error);
/* Keeps turning a joint, within its limits, to point at a target. What points is the first marker
 * that it carries, or else an arm's last bone, or else the way that it faced at rest. Joint -1
 * aims the torso, the head, the arms and every mount, except for joints that carry a leg. A head
 * shares its turn with its neck. */
AMBLE_API bool amble_walker_aim(amble_world *world, amble_walker walker, int joint,
                                amble_point target, float seconds, amble_error *error);
/* The joint to aim for a look at something: the head, or else the top of the spine, or else -1. */
AMBLE_API int amble_rig_head(const amble_rig *rig);
/* Gives a posed or aimed joint, or the leg that it is in, back to the gait. -1 releases all. */
AMBLE_API bool amble_walker_release(amble_world *world, amble_walker walker, int joint,
                                    float seconds, amble_error *error);
/* The angles that a joint has now, whoever set them, leaving out any edit. */
AMBLE_API bool amble_walker_get_angles(const amble_world *world, amble_walker walker, int joint,
                                       amble_vec3 *angles, amble_error *error);

/* Translation x rotation x scale in a joint's own frame, after its angles and free of its limits.
 * Everything below the joint follows. */
typedef struct amble_edit {
    amble_vec3 translation; /* in the rig's metres */
    amble_vec3 rotation;    /* as a ball joint's angles */
    amble_vec3 scale;
} amble_edit;

/* NULL removes the edit. */
AMBLE_API bool amble_walker_edit(amble_world *world, amble_walker walker, int joint,
                                 const amble_edit *edit, amble_error *error);

/* Your own animation, which shows at once and holds until the next call. `pose` has a matrix for
 * each of the rig's joints: from the joint to its parent in the rig's metres, as `attachment` is,
 * or for the root to body space. Any scale in it is left out. Each weight, from 0 to 1, is how far
 * that joint follows the pose in place of the walk; a leg's count as 0. NULL `weights` are all 0,
 * and a NULL `pose` is the rig at rest. Poses, aims and edits go on top. */
AMBLE_API bool amble_walker_blend(amble_world *world, amble_walker walker, const amble_matrix *pose,
                                  const float *weights, int count, amble_error *error);
/* Fades the whole walk, legs included, over that pose: `walk` is 1 for all of it and 0 for none. */
AMBLE_API bool amble_walker_fade(amble_world *world, amble_walker walker, float walk, float seconds,
                                 amble_error *error);

/* Where a named marker is now, such as a muzzle, in the same space as the joints' matrices. */
AMBLE_API bool amble_walker_marker(const amble_world *world, amble_walker walker, const char *name,
                                   amble_matrix *matrix, amble_error *error);

/* ---- Overlays: the plan as plain geometry ---------------------------------------------------- */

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

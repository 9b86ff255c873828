/* Scenes, and the one player that the command and the lab share. It reads no files.
 *
 * The conventions of amble.h hold here too. The library allocates every struct in this header that
 * is reached through a pointer, and later releases may add fields at their ends. Strings belong to
 * the struct that points at them: change one with amble_scene_set_text.
 */
#ifndef AMBLE_SCENE_H
#define AMBLE_SCENE_H

#include <amble/model.h>
#include <amble/steer.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Pictures -------------------------------------------------------------------------------- */

/* RGB bytes, top row first, with no padding. */
typedef struct amble_image {
    int width, height;
    uint8_t *pixels;
} amble_image;

#define AMBLE_MAX_IMAGE_SIDE 8192

AMBLE_API amble_image *amble_image_create(int width, int height, amble_error *error);
AMBLE_API void amble_image_destroy(amble_image *image);

/* ---- Scenes ---------------------------------------------------------------------------------- */

#define AMBLE_SCENE_VERSION 1
#define AMBLE_MAX_SECONDS 86400 /* a day: the latest time that a scene or a player reaches */

typedef enum amble_terrain_kind {
    AMBLE_TERRAIN_HILLS,  /* seed, passes, samples, cell */
    AMBLE_TERRAIN_STAIRS, /* scale, rise, tread, count */
    AMBLE_TERRAIN_RAMP,   /* scale, slope, length */
    AMBLE_TERRAIN_COURSE, /* scale, seed, platform */
} amble_terrain_kind;

/* "hills", "stairs" and so on; NULL past the last. */
AMBLE_API const char *amble_terrain_name(amble_terrain_kind kind);

typedef enum amble_up {
    AMBLE_UP_Y,
    AMBLE_UP_Z,
} amble_up;

/* "y" or "z"; NULL past the last. */
AMBLE_API const char *amble_up_name(amble_up up);

/* A file, or else generated ground, as in amble.h's definition of that kind. */
typedef struct amble_scene_terrain {
    char *file;
    amble_terrain_kind kind;
    uint32_t seed;
    int passes, samples;
    double cell;  /* 0 suits the hills to the first walker */
    double scale; /* 0 is the length of the first walker's legs; for a level's file, 0 is 1 */
    double rise, tread;
    int count;
    double slope, length;
    bool platform; /* whether the course has its moving platform, which follows the scene's own */
    /* How an elevation file is read. Zeros leave each to the file, or to io.h's default. */
    double cell_x, cell_z; /* metres between samples */
    double low, high;      /* the heights of an image's black and white */
    double height_scale;
    int smooth;    /* passes that take the terraces out of an image */
    int window[4]; /* its first column and row, and how many of each */
    int step;      /* keeps every so many samples */
    int columns;   /* of a headerless file that is not square */
    amble_up up;   /* of a level */
} amble_scene_terrain;

/* A box to stand on. Where it is depends on the time alone. */
typedef struct amble_scene_platform {
    amble_vec3 size;
    amble_point at, to; /* the middle of its top at each end of its trip; `to.x` is NaN for none */
    float seconds;      /* that the trip takes each way */
    float wait;         /* seconds at each end, starting with `at` */
    float heading;      /* at time 0 */
    float turn;         /* degrees a second, to the left */
} amble_scene_platform;

#define AMBLE_MAX_PLATFORMS 256

typedef enum amble_focus {
    AMBLE_FOCUS_WALKER,
    AMBLE_FOCUS_TERRAIN,
} amble_focus;

typedef enum amble_camera_mode {
    AMBLE_CAMERA_FOLLOW, /* keeps its bearing from the focus */
    AMBLE_CAMERA_ORBIT,  /* circles the focus at `orbit_rate` */
    AMBLE_CAMERA_FIXED,  /* stays at `at`, and looks at `look_at` */
} amble_camera_mode;

/* "follow", "orbit" or "fixed"; NULL past the last. */
AMBLE_API const char *amble_camera_mode_name(amble_camera_mode mode);

/* Unless it is fixed, it looks at the focus from a distance that frames it. */
typedef struct amble_camera {
    amble_focus focus;
    bool lock_to_heading; /* the azimuth is then measured from the walker's heading */
    float azimuth;        /* 0 looks from +Z, 90 from +X */
    float elevation;      /* above the horizontal */
    float zoom;           /* 1 frames the focus; 2 is twice as near */
    float pan_x, pan_y;   /* right and up, in sizes of the focus */
    amble_camera_mode mode;
    float orbit_rate;    /* degrees a second, added to the azimuth */
    amble_point at;      /* X is NaN for where a following camera would be at time 0 */
    amble_point look_at; /* X is NaN to keep turning to the focus */
    float field_of_view; /* degrees from bottom to top; 0 is the usual */
} amble_camera;

typedef struct amble_light {
    float azimuth, elevation; /* of the sun, as the camera's */
    float sun, ambient;       /* strengths; 1 is daylight */
} amble_light;

typedef enum amble_cue_kind {
    AMBLE_CUE_DRIVE,    /* command */
    AMBLE_CUE_POSE,     /* joint, angles, seconds */
    AMBLE_CUE_AIM,      /* joint or NULL, target, seconds */
    AMBLE_CUE_RELEASE,  /* joint or NULL, seconds */
    AMBLE_CUE_EDIT,     /* joint, edit */
    AMBLE_CUE_LOOK,     /* target, seconds: aims the head, or with none the top of the spine */
    AMBLE_CUE_GAIT,     /* gait */
    AMBLE_CUE_STYLE,    /* style */
    AMBLE_CUE_JUMP,     /* height, or 0 for one that suits the body */
    AMBLE_CUE_SHOVE,    /* velocity */
    AMBLE_CUE_TELEPORT, /* target, whose Y may be NaN as a walker's; heading, or NaN to keep it */
    AMBLE_CUE_REACH,    /* leg, target, seconds */
    AMBLE_CUE_DISABLE,  /* leg */
    AMBLE_CUE_RESTORE,  /* leg */
    AMBLE_CUE_GO,       /* target, as a walker's goal; command.speed or 0; heading, as its facing */
} amble_cue_kind;

/* A timed command: one call of the core, made at the tick nearest its time. */
typedef struct amble_cue {
    double time;
    amble_cue_kind kind;
    amble_command command;
    char *joint;
    amble_vec3 angles;
    amble_point target;
    amble_edit edit;
    float seconds;
    amble_gait gait;
    amble_style style;
    float height;
    amble_vec3 velocity;
    float heading;
    int leg;
} amble_cue;

typedef enum amble_layout {
    AMBLE_LAYOUT_ROWS,     /* a block, with the first walker in the middle of its front row */
    AMBLE_LAYOUT_RINGS,    /* from the innermost outward */
    AMBLE_LAYOUT_SCATTER,  /* at random over a disc */
    AMBLE_LAYOUT_MATRICES, /* one for each */
} amble_layout;

/* Which way the members of a group start. In and out are from its place. */
typedef enum amble_face {
    AMBLE_FACE_AHEAD,
    AMBLE_FACE_IN,
    AMBLE_FACE_OUT,
    AMBLE_FACE_ANY,
} amble_face;

/* "rows", "ahead" and so on; NULL past the last. */
AMBLE_API const char *amble_layout_name(amble_layout layout);
AMBLE_API const char *amble_face_name(amble_face face);

/* Another rig in a group. The walker's own is the first member's, and makes up the rest. */
typedef struct amble_scene_mix {
    char *rig;
    float share;    /* of the members */
    float height;   /* 0 keeps the rig's own */
    bool has_style; /* or else it has the group's */
    amble_style style;
} amble_scene_mix;

#define AMBLE_MAX_MIX 64

typedef struct amble_scene_walker {
    char *rig;      /* a built-in's name or a file */
    float height;   /* 0 keeps the rig's own */
    amble_point at; /* Y is NaN for the topmost ground */
    float heading;
    int count; /* more than 1 makes a group, all under the same cues */
    amble_layout layout;
    float spacing;    /* between a group's walkers; 0 suits it to the body */
    amble_cue **cues; /* in order of time */
    int cue_count;
    uint32_t
        seed; /* 0 gives a lone walker no habits; a group's other members always get their own */
    amble_gait gait;
    amble_style style;
    amble_limits limits; /* each that is 0 keeps the body's own */
    /* A trip, which starts at time 0: along a path, or by a route to a goal, or neither. */
    amble_waypoint **path;
    int path_count;
    amble_point goal; /* X is NaN for none, and Y for any floor */
    float speed;      /* 0 is its natural pace */
    float facing;     /* the heading to end with, or NaN */
    double arrive;    /* the time at which to get there, or 0 */
    /* The rest of a group. */
    int columns;  /* of rows; 0 makes a square */
    float radius; /* of the innermost ring, or of a scatter; 0 suits it to the count */
    amble_face face;
    amble_matrix *matrices; /* from each member to the group's place and heading */
    int matrix_count;
    amble_scene_mix **mix;
    int mix_count;
    float vary_size;  /* the share by which a member may be taller or shorter */
    float vary_style; /* 0 to 1 */
    float vary_phase; /* the share of a cycle that footfalls are spread over, when in step */
    bool in_step;
    float cadence; /* steps a minute, when in step; 0 suits it to the speed */
} amble_scene_walker;

/* Paths in it are ready to open: a reader resolves them against the scene's file. */
typedef struct amble_scene {
    char *source; /* the file that it came from, for messages; or NULL */
    double duration;
    amble_scene_terrain *terrain;
    amble_camera *camera;
    amble_light *light;
    amble_scene_walker **walkers;
    int walker_count;
    amble_scene_platform **platforms;
    int platform_count;
    char **packages; /* folders for a URDF's `package://` paths, until NULL; or NULL */
    bool avoidance;  /* see amble_world_set_avoidance */
} amble_scene;

/* Ten seconds on generated hills, with no walkers. */
AMBLE_API amble_scene *amble_scene_create(void);
AMBLE_API amble_scene *amble_scene_copy(const amble_scene *scene);
AMBLE_API void amble_scene_destroy(amble_scene *scene);
/* Replaces one of a scene's strings with a copy of `text`, which may be NULL. */
AMBLE_API void amble_scene_set_text(char **field, const char *text);
AMBLE_API amble_scene_walker *amble_scene_add_walker(amble_scene *scene, const char *rig);
AMBLE_API void amble_scene_remove_walker(amble_scene *scene, int index);
/* Puts a point into a walker's path before `index`, or last if that is out of range. */
AMBLE_API amble_waypoint *amble_scene_add_waypoint(amble_scene_walker *walker, int index,
                                                   amble_point at);
AMBLE_API void amble_scene_remove_waypoint(amble_scene_walker *walker, int index);
/* The identity, last in the list. The pointer holds until the next is added. */
AMBLE_API amble_matrix *amble_scene_add_matrix(amble_scene_walker *walker);
AMBLE_API amble_scene_mix *amble_scene_add_mix(amble_scene_walker *walker, const char *rig,
                                               float share);
AMBLE_API void amble_scene_add_package(amble_scene *scene, const char *folder);
/* At rest at the origin, and of no size yet. */
AMBLE_API amble_scene_platform *amble_scene_add_platform(amble_scene *scene);
AMBLE_API void amble_scene_remove_platform(amble_scene *scene, int index);
/* A blank cue, whose edit, style and heading change nothing, placed after every cue that is not
 * later. */
AMBLE_API amble_cue *amble_scene_add_cue(amble_scene_walker *walker, double time,
                                         amble_cue_kind kind);
AMBLE_API void amble_scene_remove_cue(amble_scene_walker *walker, int index);
/* A rig with a dot or a slash in it is a file, and any other is a built-in. */
AMBLE_API bool amble_scene_rig_is_file(const char *rig);
/* Whether every value is in range. A player checks this too, and that each cue suits its body. */
AMBLE_API bool amble_scene_check(const amble_scene *scene, amble_error *error);

/* ---- The player ------------------------------------------------------------------------------ */

/* How a player gets what a scene names by file. io.h has one. */
typedef struct amble_loader {
    size_t size;
    /* For a level, it also sets `*level`, which starts as NULL, to the model that shows it. */
    amble_ground *(*load_ground)(void *context, const amble_scene_terrain *terrain,
                                 amble_model **level, amble_error *error);
    amble_model *(*load_model)(void *context, const char *path, const char *const *packages,
                               amble_error *error);
    void *context;
} amble_loader;

/* Owns the ground, the models and the world that a scene describes, and performs its cues. */
typedef struct amble_player amble_player;

/* One walker of the world. A scene's group gives several in a row. */
typedef struct amble_actor {
    amble_walker walker;
    const amble_model *model;
    int entry;             /* its index among the scene's walkers */
    amble_placement start; /* where it stood at time 0 */
    int mix;               /* its index in that walker's mix, or -1 for the walker's own rig */
} amble_actor;

/* A platform as it is now. It moves on whole ticks, together with the feet that stand on it. */
typedef struct amble_platform {
    amble_vec3 size;
    amble_placement placement; /* of the middle of its top */
    uint32_t support;          /* as the ground's hits name it */
    const amble_model *model;  /* of one joint, which lies at the placement */
} amble_platform;

/* Copies the scene and stands at time 0. With no loader, it finds nothing that is in a file. The
 * world's origin is on the ground where the first walker starts. */
AMBLE_API amble_player *amble_player_create(const amble_scene *scene, const amble_loader *loader,
                                            amble_error *error);
AMBLE_API void amble_player_destroy(amble_player *player);

/* Plays forward to a time, which may be past the scene's end. What it shows there does not depend
 * on the times at which it stopped on the way. */
AMBLE_API bool amble_player_play_to(amble_player *player, double time, amble_error *error);
AMBLE_API double amble_player_time(const amble_player *player);
/* Plays on to a whole tick, performs a cue on one of the scene's walkers, and sets its time to the
 * one at which a scene would give the same result. Joining it to a scene is what records it. */
AMBLE_API bool amble_player_perform(amble_player *player, int entry, amble_cue *cue,
                                    amble_error *error);

/* Changes that of its own copy of the scene. */
AMBLE_API bool amble_player_set_duration(amble_player *player, double seconds, amble_error *error);
AMBLE_API const amble_scene *amble_player_scene(const amble_player *player);
AMBLE_API amble_world *amble_player_world(const amble_player *player);
AMBLE_API int amble_player_actor_count(const amble_player *player);
AMBLE_API const amble_actor *amble_player_actor(const amble_player *player, int index);
/* The path of the last trip that one of the scene's walkers was sent on, or NULL. For a goal, it is
 * the route that was found. It holds until that walker's next trip. */
AMBLE_API const amble_path *amble_player_path(const amble_player *player, int entry);
/* A grid, or a level's mesh. The world's ground is this with the platforms on it. */
AMBLE_API const amble_ground *amble_player_terrain(const amble_player *player);
/* What shows a level, or NULL for a grid. Its joints' `rest` matrices put it in the world, before
 * the world's origin is taken off. */
AMBLE_API const amble_model *amble_player_level(const amble_player *player);
/* From index 0 until NULL. */
AMBLE_API const amble_platform *amble_player_platform(const amble_player *player, int index);
/* The matrix of its model's joint, relative to the world's origin as an actor's are. */
AMBLE_API amble_matrix amble_player_platform_matrix(const amble_player *player, int index);
/* Follows the first actor, and is recorded on every tick from the first call on. */
AMBLE_API amble_tracer *amble_player_tracer(amble_player *player);

/* ---- Measuring a walk from its poses alone --------------------------------------------------- */

typedef struct amble_meter amble_meter;

/* Owned by the meter. */
typedef struct amble_figures {
    double travel;        /* metres that the feet moved */
    double slide;         /* metres of that made while touching the ground */
    double slide_percent; /* of the travel, or of one leg length if that is more */
    double penetration;   /* metres: the deepest that the body went under the ground */
    double joint_speed;   /* degrees a second: the fastest turn of a joint on its parent */
    int fastest_joint;
} amble_figures;

/* Destroy it before the world and the model. */
AMBLE_API amble_meter *amble_meter_create(const amble_world *world, amble_walker walker,
                                          const amble_model *model, amble_error *error);
AMBLE_API void amble_meter_destroy(amble_meter *meter);
/* Call it after each tick. */
AMBLE_API void amble_meter_record(amble_meter *meter);
AMBLE_API const amble_figures *amble_meter_figures(const amble_meter *meter);

/* Metres by which a walker's centre of mass is now inside the polygon of its planted soles, seen
 * from above. Negative outside it, and NaN with no foot down. */
AMBLE_API double amble_balance_margin(const amble_world *world, amble_walker walker);

#ifdef __cplusplus
}
#endif
#endif

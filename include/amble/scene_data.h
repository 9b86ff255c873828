/* A scene as plain structs. */
#ifndef AMBLE_SCENE_DATA_H
#define AMBLE_SCENE_DATA_H

#include <amble/amble.h>

#ifdef __cplusplus
extern "C" {
#endif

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
    float style_room[16]; /* into which a later release's style grows */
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
    float style_room[16]; /* into which a later release's style grows */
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
    float style_room[16]; /* into which a later release's style grows */
    amble_limits limits;  /* each that is 0 keeps the body's own */
    float limits_room[8]; /* into which a later release's limits grow */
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

#ifdef __cplusplus
}
#endif
#endif

/* A scene as plain structs, which you may read and change. It owns everything that it points at:
 * change a string with amble_scene_set_text, and a list with the calls here. Those calls refuse
 * only a null or an index out of range, and amble_scene_check explains any value that is wrong.
 *
 * Threads: Any number of threads may read a scene that none is changing. */
#ifndef AMBLE_SCENE_DATA_H
#define AMBLE_SCENE_DATA_H

#include <amble/amble.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the scene files that this release writes. */
#define AMBLE_SCENE_VERSION 1
/* A day: the latest time that a scene or a player reaches. */
#define AMBLE_MAX_SECONDS 86400

/* Generated grounds, and the fields of a terrain that each one reads. */
typedef enum amble_terrain_kind {
    AMBLE_TERRAIN_HILLS,  /* seed, passes, samples, cell */
    AMBLE_TERRAIN_STAIRS, /* scale, rise, tread, count */
    AMBLE_TERRAIN_RAMP,   /* scale, slope, length */
    AMBLE_TERRAIN_COURSE, /* scale, seed, platform */
} amble_terrain_kind;

/* "hills", "stairs" and so on; NULL past the last. */
AMBLE_API const char *amble_terrain_name(amble_terrain_kind kind);

/* The axis that is up in a level's file. */
typedef enum amble_up {
    AMBLE_UP_Y,
    AMBLE_UP_Z,
} amble_up;

/* "y" or "z"; NULL past the last. */
AMBLE_API const char *amble_up_name(amble_up up);

/* A piece of a grid, in samples from its north-west corner. */
typedef struct amble_window {
    int column, row, columns, rows;
} amble_window;

/* A file, or else generated ground, as generators.h defines that kind. For an elevation file, a
 * field that is 0 leaves the matter to the file, or to io.h's default. */
typedef struct amble_scene_terrain {
    char *file;              /* elevation or a level; or NULL */
    amble_terrain_kind kind; /* when there is no file */
    uint32_t seed;           /* of hills, or of the course's rubble */
    int passes, samples;     /* of hills */
    double cell;             /* metres between hills' samples; 0 suits them to the first walker */
    /* Metres of leg, and 0 is the first walker's; or a factor on a level, and 0 is 1. */
    double scale;
    double rise, tread;   /* of stairs, in metres */
    int count;            /* of risers */
    double slope, length; /* of a ramp, in degrees and metres */
    bool platform; /* whether the course has its moving platform, which follows the scene's own */
    double cell_x, cell_z; /* metres between an elevation file's samples */
    double low, high;      /* metres that an image's black and white stand for */
    double height_scale;   /* a factor on a file's heights */
    int smooth;            /* passes that take the terraces out of an image */
    amble_window window;   /* the piece to read; all zeros for the whole */
    int step;              /* keeps every so many samples */
    int columns;           /* of a headerless file that is not square */
    amble_up up;           /* of a level */
} amble_scene_terrain;

/* A box to stand on. Where it is depends on the time alone. */
typedef struct amble_scene_platform {
    amble_vec3 size;    /* metres */
    amble_point at, to; /* the middle of its top at each end of its trip; `to.x` is NaN for none */
    float seconds;      /* that the trip takes each way */
    float wait;         /* seconds at each end, starting with `at` */
    float heading;      /* degrees, at time 0 */
    float turn;         /* degrees a second, to the left */
} amble_scene_platform;

/* The most platforms in a scene. */
#define AMBLE_MAX_PLATFORMS 256

/* What a camera frames: the first walker, or the whole ground. */
typedef enum amble_focus {
    AMBLE_FOCUS_WALKER,
    AMBLE_FOCUS_TERRAIN,
} amble_focus;

/* How a camera moves. */
typedef enum amble_camera_mode {
    AMBLE_CAMERA_FOLLOW, /* keeps its bearing from the focus */
    AMBLE_CAMERA_ORBIT,  /* circles the focus at `orbit_rate` */
    AMBLE_CAMERA_FIXED,  /* stays at `at`, and looks at `look_at` */
} amble_camera_mode;

/* "follow", "orbit" or "fixed"; NULL past the last. */
AMBLE_API const char *amble_camera_mode_name(amble_camera_mode mode);

/* A camera. Unless it is fixed, it looks at the focus from a distance that frames it. */
typedef struct amble_camera {
    amble_focus focus;      /* what it frames */
    bool lock_to_heading;   /* the azimuth is then measured from the walker's heading */
    float azimuth;          /* degrees: 0 looks from +Z, 90 from +X */
    float elevation;        /* degrees above the horizontal */
    float zoom;             /* 1 frames the focus; 2 is twice as near */
    float pan_x, pan_y;     /* right and up, in sizes of the focus */
    amble_camera_mode mode; /* how it moves */
    float orbit_rate;       /* degrees a second, added to the azimuth */
    amble_point at;         /* X is NaN for where a following camera would be at time 0 */
    amble_point look_at;    /* X is NaN to keep turning to the focus */
    float field_of_view;    /* degrees from bottom to top; 0 is the usual */
} amble_camera;

/* The sun and the sky. */
typedef struct amble_light {
    float azimuth, elevation; /* of the sun, as the camera's */
    float sun, ambient;       /* strengths; 1 is daylight */
} amble_light;

/* What a cue does, and the fields that it reads. */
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
    double time;           /* seconds from the scene's start */
    amble_cue_kind kind;   /* says which of the rest count */
    amble_command command; /* as for amble_walker_command */
    char *joint;           /* its name, or NULL */
    amble_vec3 angles;     /* degrees */
    amble_point target;    /* in the world */
    amble_edit edit;       /* as for amble_walker_edit */
    float seconds;         /* that it takes */
    amble_gait gait;       /* to change to */
    amble_style style;     /* to change to */
    float style_room[16];  /* into which a later release's style grows */
    float height;          /* metres */
    amble_vec3 velocity;   /* metres a second */
    float heading;         /* degrees */
    int leg;               /* its index in the rig */
} amble_cue;

/* How a group is laid out. */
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

/* "rows", "rings" and so on; NULL past the last. */
AMBLE_API const char *amble_layout_name(amble_layout layout);
/* "ahead", "in" and so on; NULL past the last. */
AMBLE_API const char *amble_face_name(amble_face face);

/* Another rig in a group. The walker's own is the first member's, and makes up the rest. */
typedef struct amble_scene_mix {
    char *rig;            /* a built-in's name or a file */
    float share;          /* of the members */
    float height;         /* metres; 0 keeps the rig's own */
    bool has_style;       /* or else it has the group's */
    amble_style style;    /* if it has one */
    float style_room[16]; /* into which a later release's style grows */
} amble_scene_mix;

/* The most other rigs in a group. */
#define AMBLE_MAX_MIX 64

/* One walker, or a group. Its trip, if it has a path or a goal, starts at time 0. */
typedef struct amble_scene_walker {
    char *rig;           /* a built-in's name or a file */
    float height;        /* metres; 0 keeps the rig's own */
    amble_point at;      /* Y is NaN for the topmost ground */
    float heading;       /* degrees to the left of +Z */
    int count;           /* more than 1 makes a group, all under the same cues */
    amble_layout layout; /* of a group */
    float spacing;       /* metres between a group's walkers; 0 suits it to the body */
    amble_cue **cues;    /* in order of time */
    int cue_count;       /* how many there are */
    /* 0 gives a lone walker no habits; a group's others always get their own. */
    uint32_t seed;
    amble_gait gait;       /* to start with */
    amble_style style;     /* to start with */
    float style_room[16];  /* into which a later release's style grows */
    amble_limits limits;   /* each that is 0 keeps the body's own */
    float limits_room[8];  /* into which a later release's limits grow */
    amble_waypoint **path; /* to walk along */
    int path_count;        /* of its points; 0 for no path */
    amble_point goal;      /* to find a route to; X is NaN for none, and Y for any floor */
    float speed;           /* of its trip, in metres a second; 0 is its natural pace */
    float facing;          /* the heading to end with, or NaN */
    double arrive;         /* the time at which to get there, or 0 */
    int columns;           /* of a group in rows; 0 makes a square */
    float radius;          /* metres, of the innermost ring or a scatter; 0 suits it to the count */
    amble_face face;       /* the way that a group's members start */
    amble_matrix *matrices; /* from each member to the group's place and heading */
    int matrix_count;       /* how many there are */
    amble_scene_mix **mix;  /* a group's other rigs */
    int mix_count;          /* how many there are */
    float vary_size;        /* the share by which a member may be taller or shorter */
    float vary_style;       /* how far members' styles differ: 0 to 1 */
    float vary_phase;       /* the share of a cycle that footfalls are spread over, when in step */
    bool in_step;           /* the group marches in step */
    float cadence;          /* steps a minute, when in step; 0 suits it to the speed */
} amble_scene_walker;

/* A whole scene. Paths in it are ready to open: a reader resolves them against the scene's file. */
typedef struct amble_scene {
    char *source;                     /* the file that it came from, for messages; or NULL */
    double duration;                  /* seconds */
    amble_scene_terrain *terrain;     /* never NULL */
    amble_camera *camera;             /* never NULL */
    amble_light *light;               /* never NULL */
    amble_scene_walker **walkers;     /* the camera follows the first */
    int walker_count;                 /* how many there are */
    amble_scene_platform **platforms; /* boxes on top of the terrain */
    int platform_count;               /* how many there are */
    char **packages; /* folders for a URDF's `package://` paths, until NULL; or NULL */
    bool avoidance;  /* see amble_world_set_avoidance */
    char *schema;    /* its file's "$schema", kept as it is for editors; or NULL */
} amble_scene;

/* Makes ten seconds on generated hills, with no walkers. Free it with amble_scene_destroy. */
AMBLE_API amble_scene *amble_scene_create(void);
/* Makes a copy that shares nothing. Free it with amble_scene_destroy. */
AMBLE_API amble_scene *amble_scene_copy(const amble_scene *scene, amble_error *error);
/* Frees a scene and all that is in it. */
AMBLE_API void amble_scene_destroy(amble_scene *scene);
/* Replaces one of a scene's strings with a copy of `text`, which may be NULL. */
AMBLE_API bool amble_scene_set_text(char **field, const char *text, amble_error *error);
/* Adds a walker of that rig, last, standing at the origin. The scene owns it. */
AMBLE_API amble_scene_walker *amble_scene_add_walker(amble_scene *scene, const char *rig,
                                                     amble_error *error);
/* Frees a walker, and moves the later ones down. */
AMBLE_API bool amble_scene_remove_walker(amble_scene *scene, int index, amble_error *error);
/* Puts a point into a walker's path before `index`, or last if that is out of range. The scene owns
 * it. */
AMBLE_API amble_waypoint *amble_scene_add_waypoint(amble_scene_walker *walker, int index,
                                                   amble_point at, amble_error *error);
/* Frees a point of a walker's path. */
AMBLE_API bool amble_scene_remove_waypoint(amble_scene_walker *walker, int index,
                                           amble_error *error);
/* Adds the identity, last, to a group's matrices. The pointer holds until the next is added. */
AMBLE_API amble_matrix *amble_scene_add_matrix(amble_scene_walker *walker, amble_error *error);
/* Adds another rig to a group, for a share of its members from 0 to 1. The scene owns it. */
AMBLE_API amble_scene_mix *amble_scene_add_mix(amble_scene_walker *walker, const char *rig,
                                               float share, amble_error *error);
/* Adds a copy of a folder's path to `packages`. */
AMBLE_API bool amble_scene_add_package(amble_scene *scene, const char *folder, amble_error *error);
/* Adds a platform at rest at the origin, and of no size yet. The scene owns it. */
AMBLE_API amble_scene_platform *amble_scene_add_platform(amble_scene *scene, amble_error *error);
/* Frees a platform, and moves the later ones down. */
AMBLE_API bool amble_scene_remove_platform(amble_scene *scene, int index, amble_error *error);
/* Adds a blank cue, whose edit, style and heading change nothing, after every cue that is not
 * later. The scene owns it. */
AMBLE_API amble_cue *amble_scene_add_cue(amble_scene_walker *walker, double time,
                                         amble_cue_kind kind, amble_error *error);
/* Frees one of a walker's cues. */
AMBLE_API bool amble_scene_remove_cue(amble_scene_walker *walker, int index, amble_error *error);
/* A rig with a dot or a slash in it is a file, and any other is a built-in. */
AMBLE_API bool amble_scene_rig_is_file(const char *rig);
/* Whether every value is in range. A player checks this too, and that each cue suits its body. */
AMBLE_API bool amble_scene_check(const amble_scene *scene, amble_error *error);

#ifdef __cplusplus
}
#endif
#endif

/* `amble-io`: reading and writing files. The conventions of scene.h hold here too.
 *
 * A message names the file, the place in it and the cause. A writer picks the format from the
 * path's extension, in any case, and replaces an existing file only with a complete one.
 *
 * Threads: Any number of threads may read and write at once, each with its own files. A video
 * belongs to one thread at a time. */
#ifndef AMBLE_IO_H
#define AMBLE_IO_H

#include <amble/bake.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Reads a scene's JSON. Free it with amble_scene_destroy. */
AMBLE_API amble_scene *amble_read_scene(const char *path, amble_error *error);
/* Writes a scene as JSON, if it passes amble_scene_check. */
AMBLE_API bool amble_write_scene(const amble_scene *scene, const char *path, amble_error *error);

/* The most passes of smoothing. */
#define AMBLE_MAX_SMOOTHING 100

/* How to read a ground's file. A field that is 0 leaves the matter to the file, or to a default.
 * The last two are for a level, and the rest for elevation. */
typedef struct amble_ground_file_def {
    size_t size;
    double cell_x, cell_z; /* metres between the file's samples; `cell_z` follows `cell_x` */
    /* Metres that an image's black and white stand for; else 0 and a tenth of its longer side. */
    double low, high;
    double height_scale; /* a factor on every height */
    int smooth;          /* passes that take out the terraces of whole-numbered heights */
    amble_window window; /* the piece to read; a size of 0 goes on to the edge */
    int step;            /* keeps one sample in this many, each way */
    int columns;         /* of a headerless file that is not square */
    double scale;        /* a factor on its size */
    amble_up up;         /* Z is usual in STL and PLY from CAD and scanners */
} amble_ground_file_def;

/* Leaves everything to the file. */
static inline amble_ground_file_def amble_ground_file_defaults(void) {
    amble_ground_file_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    return def;
}

/* Reads an elevation file or a level. `def` may be NULL. Free it with amble_ground_destroy. */
AMBLE_API amble_ground *amble_read_ground(const char *path, const amble_ground_file_def *def,
                                          amble_error *error);

/* What an elevation file holds, before it is made metres. */
typedef struct amble_elevation {
    size_t size;
    const char *format;     /* in words, which are never freed */
    int columns, rows;      /* of the whole file */
    double least, greatest; /* of the stored values that were read, holes left out */
    bool is_image;          /* they are shades, which say nothing of metres */
} amble_elevation;

/* Reads a grid, and fills in `facts`, whose `size` must be set. `def` and `facts` may be NULL. Free
 * it with amble_ground_destroy. */
AMBLE_API amble_ground *amble_read_elevation(const char *path, const amble_ground_file_def *def,
                                             amble_elevation *facts, amble_error *error);
/* Fills in `def`, whose `size` must be set, with what a scene's terrain says of its file. */
AMBLE_API bool amble_terrain_file_def(const amble_scene_terrain *terrain,
                                      amble_ground_file_def *def, amble_error *error);
/* Whether it is a mesh, by its extension: glTF, GLB, FBX, COLLADA, OBJ, STL or PLY. */
AMBLE_API bool amble_is_level_file(const char *path);
/* A level's ground, and the model that shows it: one joint at the origin, with every piece rigid
 * on it. The caller destroys both. `def` and `model` may be NULL. */
AMBLE_API amble_ground *amble_read_level(const char *path, const amble_ground_file_def *def,
                                         amble_model **model, amble_error *error);
/* A grid as ESRI ASCII (.asc), a 16-bit grey PNG that spans its range, or an OBJ with Z up. */
AMBLE_API bool amble_write_ground(const amble_ground *ground, const char *path, amble_error *error);

/* glTF, GLB, FBX, COLLADA, URDF, or a rig file (.json). `packages` are more folders to look for a
 * URDF's `package://` paths in, until NULL; it may be NULL. Free it with amble_model_destroy. */
AMBLE_API amble_model *amble_read_model(const char *path, const char *const *packages,
                                        amble_error *error);
/* The file that holds a model's bones, even if a rig file named it; NULL for one of parts. */
AMBLE_API const char *amble_model_file(const amble_model *model);
/* Whether it is a level and not a body: it has meshes, no skin and no legs. This reads it all. */
AMBLE_API bool amble_is_scenery_file(const char *path);

/* The version of the rig files that this release writes. */
#define AMBLE_RIG_FILE_VERSION 1

/* Whether it is a rig file and not a scene, by its content. False if it is not sound JSON. */
AMBLE_API bool amble_is_rig_file(const char *path);
/* The name of the URDF joint that moves one of a robot's bones, or NULL. The model owns it. */
AMBLE_API const char *amble_urdf_joint_name(const amble_model *model, int bone);
/* A rig file to start from: the parts of a rig that was built, or else the model's file and all
 * that was found in it. The body will stand `height` tall, or with 0 as it does now. */
AMBLE_API bool amble_write_rig_file(const amble_model *model, float height, const char *path,
                                    amble_error *error);

/* Lets a player open the files that its scene names. It is never freed. */
AMBLE_API const amble_loader *amble_file_loader(void);

/* Whether a file could be written at this path, so that long work need not fail at its end. It
 * makes and changes nothing. */
AMBLE_API bool amble_output_check(const char *path, amble_error *error);
/* Whether two paths are one file, however they are spelt or linked. Ask this and the next three
 * before writing to a path. A bake asks by itself. */
AMBLE_API bool amble_is_same_file(const char *one, const char *other);
/* Whether a path is one of a scene's rigs, its terrain, or a side file that places the terrain. The
 * scene's own `source` does not count. */
AMBLE_API bool amble_scene_names_file(const amble_scene *scene, const char *path);
/* Whether a path is the file that holds a model's bones or pieces, or a buffer, a mesh or a picture
 * that it names. */
AMBLE_API bool amble_model_uses_file(const amble_model *model, const char *path);
/* Both of those, for a player's scene, its level and all its bodies. */
AMBLE_API bool amble_player_uses_file(const amble_player *player, const char *path);

/* Writes a PNG or a PPM. */
AMBLE_API bool amble_write_image(const amble_image *image, const char *path, amble_error *error);

/* Pictures that take their names together, so that earlier ones are never left half replaced. */
typedef struct amble_sequence amble_sequence;

/* Starts a sequence. Free it with amble_sequence_finish or amble_sequence_abandon. */
AMBLE_API amble_sequence *amble_sequence_open(void);
/* Writes a picture aside, to take the name `path` at the finish. */
AMBLE_API bool amble_sequence_add(amble_sequence *sequence, const amble_image *image,
                                  const char *path, amble_error *error);
/* Gives every picture its name, and frees the sequence even if that fails. */
AMBLE_API bool amble_sequence_finish(amble_sequence *sequence, amble_error *error);
/* Frees the sequence, and leaves the files as they were. */
AMBLE_API void amble_sequence_abandon(amble_sequence *sequence);

/* MP4 or GIF, through the `ffmpeg` on the PATH. */
typedef struct amble_video amble_video;

/* Starts a video of `width` by `height` pixels, at `fps` frames a second. Free it with
 * amble_video_finish or amble_video_abandon. */
AMBLE_API amble_video *amble_video_open(const char *path, int width, int height, double fps,
                                        amble_error *error);
/* Adds a frame, which must be of the video's size. */
AMBLE_API bool amble_video_add(amble_video *video, const amble_image *frame, amble_error *error);
/* Completes the file, and frees the video even if that fails. Only success touches the file. */
AMBLE_API bool amble_video_finish(amble_video *video, amble_error *error);
/* Frees the video, and leaves the file as it was. */
AMBLE_API void amble_video_abandon(amble_video *video);

#ifdef __cplusplus
}
#endif
#endif

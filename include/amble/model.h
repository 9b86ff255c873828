/* A model is a rig and the triangles that show it. It owns everything that it points at.
 *
 * Threads: amble never changes a model once it is made, so threads may share it. */
#ifndef AMBLE_MODEL_H
#define AMBLE_MODEL_H

#include <amble/amble.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A place on a texture: (0, 0) is its top left, and (1, 1) its bottom right. */
typedef struct amble_uv {
    float u, v;
} amble_uv;

/* Triangles that any number of pieces may show. */
typedef struct amble_mesh {
    const char *name;       /* of its shape, or as in its file */
    amble_vertex *vertices; /* in the mesh's own space */
    uint32_t *indices;      /* counter-clockwise triangles */
    amble_mesh_size size;   /* of those two arrays */
    amble_uv *uvs;          /* one for each vertex, or NULL */
    amble_color *colors;    /* likewise; they multiply the material's */
    /* Likewise; they index a skin's entries, and their weights sum to 1. */
    amble_influence *influences;
} amble_mesh;

/* What a texture does beyond its edges. */
typedef enum amble_wrap {
    AMBLE_WRAP_REPEAT,
    AMBLE_WRAP_CLAMP,
    AMBLE_WRAP_MIRROR,
} amble_wrap;

/* Multiplies a material's colour. */
typedef struct amble_texture {
    int width, height;         /* pixels */
    uint8_t *pixels;           /* sRGB and straight alpha, top row first, with no padding */
    amble_wrap wrap_u, wrap_v; /* across and down */
    bool blocky;               /* magnified without blending, as a palette or pixel art wants */
} amble_texture;

/* A skinned vertex lies at the weighted sum of joint x matrix x vertex, over its influences. */
typedef struct amble_skin {
    int count;              /* of its entries */
    int *joints;            /* each entry's joint in the rig */
    amble_matrix *matrices; /* mesh to joint; may scale, mirror or shear */
} amble_skin;

/* One use of a shared mesh. */
typedef struct amble_piece {
    int mesh, joint;              /* their indices in the model and its rig */
    amble_matrix matrix;          /* mesh to joint; may mirror or shear */
    amble_material material;      /* to draw it with */
    const amble_skin *skin;       /* moves it in place of `joint` and `matrix`; or NULL */
    const amble_texture *texture; /* or NULL */
    float cutoff;                 /* a texel with less alpha than this is a hole */
    bool two_sided;               /* the backs of its triangles show too */
} amble_piece;

/* A body, a level or a platform, ready to draw. */
typedef struct amble_model {
    amble_rig *rig;                                         /* whose joints move it */
    amble_mesh **meshes;                                    /* that its pieces index */
    amble_piece **pieces;                                   /* all that there is to draw */
    amble_skin **skins;                                     /* that its pieces point at */
    amble_texture **textures;                               /* likewise */
    int mesh_count, piece_count, skin_count, texture_count; /* how many those hold */
    char **warnings; /* what its reader had to do without, until NULL; or NULL */
    /* For amble-io alone: what it keeps of the file, so that a bake can go back onto it. */
    void *source;
    void (*release_source)(void *source); /* likewise; frees that */
} amble_model;

/* Takes the rig over, and gives each shape that it uses one mesh. Free both with
 * amble_model_destroy. */
AMBLE_API amble_model *amble_model_create(amble_rig *rig, amble_error *error);
/* Frees a model and its rig, so call it only once no world has a walker of that rig. */
AMBLE_API void amble_model_destroy(amble_model *model);

/* What to tell the user, from index 0 until NULL: its reader's warnings, then its rig's. A height
 * above 0 is the one that it will be given, which settles any doubt about its size. */
AMBLE_API const char *amble_model_warning(const amble_model *model, float height, int index);

/* Where one of a piece's vertices is, given a matrix for each of the rig's joints. It is NaN for a
 * null, or a vertex that the piece does not have. */
AMBLE_API amble_vec3 amble_piece_vertex(const amble_model *model, const amble_piece *piece,
                                        int vertex, const amble_matrix *joints);

#ifdef __cplusplus
}
#endif
#endif

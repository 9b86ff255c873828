/* Models: a rig and the triangles that show it.
 *
 * The conventions of amble.h hold here too. The library allocates every struct in this header that
 * is reached through a pointer, and later releases may add fields at their ends.
 */
#ifndef AMBLE_MODEL_H
#define AMBLE_MODEL_H

#include <amble/amble.h>

#ifdef __cplusplus
extern "C" {
#endif

/* (0, 0) is a texture's top left. */
typedef struct amble_uv {
    float u, v;
} amble_uv;

typedef struct amble_mesh {
    const char *name;
    amble_vertex *vertices;
    uint32_t *indices; /* counter-clockwise triangles */
    amble_mesh_size size;
    /* Each of these has an item for every vertex, or is NULL. */
    amble_uv *uvs;
    amble_color *colors;         /* multiply the material's */
    amble_influence *influences; /* index a skin's entries; the weights sum to 1 */
} amble_mesh;

typedef enum amble_wrap {
    AMBLE_WRAP_REPEAT,
    AMBLE_WRAP_CLAMP,
    AMBLE_WRAP_MIRROR,
} amble_wrap;

/* Multiplies a material's colour. */
typedef struct amble_texture {
    int width, height;
    uint8_t *pixels; /* sRGB and straight alpha, top row first, with no padding */
    amble_wrap wrap_u, wrap_v;
    bool blocky; /* magnified without blending, as a palette or pixel art wants */
} amble_texture;

/* A skinned vertex lies at the weighted sum of joint x matrix x vertex, over its influences. */
typedef struct amble_skin {
    int count;
    int *joints;
    amble_matrix *matrices; /* mesh to joint; may scale, mirror or shear */
} amble_skin;

/* One use of a shared mesh. */
typedef struct amble_piece {
    int mesh, joint;
    amble_matrix matrix; /* mesh to joint; may mirror or shear */
    amble_material material;
    const amble_skin *skin;       /* moves it in place of `joint` and `matrix`; or NULL */
    const amble_texture *texture; /* or NULL */
    float cutoff;                 /* a texel with less alpha than this is a hole */
    bool two_sided;
} amble_piece;

typedef struct amble_model {
    amble_rig *rig;
    amble_mesh **meshes;
    amble_piece **pieces;
    amble_skin **skins;
    amble_texture **textures;
    int mesh_count, piece_count, skin_count, texture_count;
    char **warnings; /* what its reader had to do without, until NULL; or NULL */
    /* What its reader keeps of the file, so that a bake can go back onto it. */
    void *source;
    void (*release_source)(void *source);
} amble_model;

/* Takes the rig over, and gives each shape that it uses one mesh. */
AMBLE_API amble_model *amble_model_create(amble_rig *rig, amble_error *error);
AMBLE_API void amble_model_destroy(amble_model *model);

/* What to tell the user, from index 0 until NULL: its reader's warnings, then its rig's. A height
 * above 0 is the one that it will be given, which settles any doubt about its size. */
AMBLE_API const char *amble_model_warning(const amble_model *model, float height, int index);

/* Where one of a piece's vertices is, given a matrix for each of the rig's joints. */
AMBLE_API amble_vec3 amble_piece_vertex(const amble_model *model, const amble_piece *piece,
                                        int vertex, const amble_matrix *joints);

#ifdef __cplusplus
}
#endif
#endif

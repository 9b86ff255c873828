/* What the renderer keeps for one model, however many walkers wear it. */
#ifndef AMBLE_RENDER_KIT_H
#define AMBLE_RENDER_KIT_H

#include "mesh.h"
#include "paint.h"
#include "palette.h"

enum {
    WINDINGS = 2,
    QUEUES = DETAILS * WINDINGS
};

/* The instance attributes of shaders/body.glsl. For a skinned piece, both matrices come after the
 * skin's. */
typedef struct Instance {
    amble_matrix to_world, to_bulk;
    amble_color color;
    float cutoff;
    float metallic, roughness, glow;
    float posed_entry; /* where its skin starts in the palette */
    float feet, height, shade_line;
    float rest_entry; /* and where that skin at rest does */
    Tint tint;
} Instance;

/* The pieces that share a mesh and a Look. Each queue is one draw call. */
typedef struct Batch {
    const Mesh *mesh;
    Look look;
    GArray *queues[QUEUES];
    size_t offsets[QUEUES]; /* of each in the frame's buffer */
} Batch;

/* How one of the model's pieces is drawn. */
typedef struct Fitting {
    Batch *batch;
    Instance instance; /* with all that is the same for every walker */
    bool inside_out;   /* its skin mirrors it */
    float girth;       /* the mean of its two longer sides, or of its largest limb's */
} Fitting;

typedef struct KitSkin {
    const amble_skin *skin;
    guint rest_entry;
} KitSkin;

typedef struct Kit {
    const amble_model *model;
    Mesh *meshes;
    int mesh_count;
    GPtrArray *batches;
    Fitting *fittings; /* one for each piece */
    GArray *skins;     /* of KitSkin */
    guint entry_count; /* of all its skins */
    Box *joint_boxes;  /* round what each joint moves, in its own frame; may be empty */
    float *reaches;    /* how far that stands out from the joint */
    float main_girth;  /* a piece this large shows from any distance */
    GLuint bulk;
} Kit;

/* Adds its skins at rest to the palette. */
Kit *amb_kit_create(const amble_model *model, Paints *paints, Palette *palette);
void amb_kit_destroy(Kit *kit);

#endif

/* A level's triangles as one mesh, sorted by material and then by place, in clusters that can be
 * culled. Places are the level's own, not relative to the world's origin. */
#ifndef AMBLE_RENDER_LEVEL_MESH_H
#define AMBLE_RENDER_LEVEL_MESH_H

#include "mesh.h"
#include "paint.h"

/* The attributes of shaders/level.glsl. */
typedef struct LevelVertex {
    vec3s position;
    int8_t normal[4];
    amble_uv uv;
    uint8_t color[4]; /* the material's times the vertex's, and then its glow */
} LevelVertex;

typedef struct Finish {
    Look look;
    float cutoff;
} Finish;

typedef struct Cluster {
    Range indices;
    guint finish;
    Box bounds;
} Cluster;

typedef struct LevelMesh {
    GArray *vertices, *indices, *finishes, *clusters;
    Box bounds;
} LevelMesh;

LevelMesh amb_level_mesh_create(const amble_model *model, Paints *paints);
void amb_level_mesh_destroy(LevelMesh *mesh);

#endif

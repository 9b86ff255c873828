/* Puts a model into a bake's document, as the file that it came from had it. */
#ifndef AMBLE_IO_GLTF_GRAFT_H
#define AMBLE_IO_GLTF_GRAFT_H

#include "io/gltf/document.h"

typedef struct Graft Graft;

/* Adds the meshes, materials and textures that all of its copies share. The model must outlive the
 * document. */
Graft *amb_graft_create(Gltf *gltf, const amble_model *model, amble_error *error);
void amb_graft_destroy(Graft *graft);

/* Adds one copy, at rest, and gives the node that places it. Bone i's node is that + 1 + i. Scenery
 * has its file's nodes there instead, and uses the placing node's transform itself. */
int amb_graft_add(Graft *graft, int parent, const char *name);
/* Adds the file's own animations, each of which moves every copy. */
bool amb_graft_add_clips(Graft *graft, amble_error *error);

#endif

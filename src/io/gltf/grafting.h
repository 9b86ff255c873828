/* What the parts of a graft share. Its JSON is the pattern for each copy: there a node's index is a
 * bone's, and a skin's index is one into `skins`. */
#ifndef AMBLE_IO_GLTF_GRAFTING_H
#define AMBLE_IO_GLTF_GRAFTING_H

#include "io/gltf/graft.h"
#include "io/gltf/source.h"

struct Graft {
    Gltf *gltf;
    const amble_model *model;
    const Asset *asset;   /* or NULL */
    const Source *source; /* or NULL */
    json_t *nodes;        /* the bones, then what hangs from them */
    GArray *parents;      /* of int, one for each of those */
    json_t *skins;
    json_t *added;      /* from a key for something in the document to its index, to add it once */
    GArray *placements; /* of int */
};

/* Or -1. */
static inline int added_as(const Graft *graft, const char *key) {
    return index_in(graft->added, key);
}

static inline int remember(Graft *graft, const char *key, int index) {
    set_index(graft->added, key, index);
    return index;
}

static inline void shift_index(json_t *object, const char *name, int by) {
    int index = index_in(object, name);
    if (index >= 0)
        set_index(object, name, index + by);
}

static inline void copy_member(const json_t *from, json_t *to, const char *name) {
    if (json_object_get(from, name))
        json_object_set(to, name, json_object_get(from, name));
}

/* Takes the node over. */
void amb_graft_add_node(Graft *graft, int parent, json_t *node);

/* From a glTF file. */
bool amb_graft_source(Graft *graft, amble_error *error);
/* Its name and its extras. */
void amb_copy_labels(const json_t *from, json_t *to);
/* Gives the document's index for each of the file's materials. */
json_t *amb_graft_materials(Graft *graft);

/* From the model's pieces, all but those that the glTF file shows. */
bool amb_graft_pieces(Graft *graft, amble_error *error);

typedef enum Use {
    USE_PLAIN,
    USE_TIMES,
    USE_MATRICES,
    USE_INDICES,
    USE_ATTRIBUTE, /* this and those below are of vertices */
    USE_POSITIONS,
    USE_DIRECTIONS,
    USE_COLORS,
} Use;

/* Copies the accessor that `from` names, and names the copy in `to`. */
bool amb_copy_accessor(Graft *graft, const json_t *from, json_t *to, const char *name, Use use,
                       amble_error *error);
/* Gives an accessor, having mended the numbers that glTF forbids for their use. */
int amb_gltf_add_elements(Gltf *gltf, Elements *elements, Use use);
/* The same for floats that lie `stride` bytes apart. */
int amb_gltf_add_floats(Gltf *gltf, const void *first, size_t stride, int width, int count,
                        Use use);
/* Makes each vertex's weights sum to 1 over all sets, with no joint weighed twice. */
void amb_mend_weights(Elements **joints, Elements **weights, int set_count);

#endif

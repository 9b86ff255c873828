/* A glTF document as it is built: its JSON, and the blocks of bytes that make up its one buffer. */
#ifndef AMBLE_IO_GLTF_DOCUMENT_H
#define AMBLE_IO_GLTF_DOCUMENT_H

#include "io/files.h"
#include "io/json.h"

/* glTF takes these numbers from OpenGL. */
enum {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE = 5121,
    GLTF_SHORT = 5122,
    GLTF_UNSIGNED_SHORT = 5123,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126,
    GLTF_NEAREST = 9728,
    GLTF_REPEAT = 10497,
    GLTF_CLAMP = 33071,
    GLTF_MIRROR = 33648,
    GLTF_VERTEX_BUFFER = 34962,
    GLTF_INDEX_BUFFER = 34963,
};

enum {
    GLB_MAGIC = 0x46546C67,
    GLB_VERSION = 2,
    GLB_JSON_CHUNK = 0x4E4F534A,
    GLB_BINARY_CHUNK = 0x004E4942,
};

#define GLTF_MATRIX_WIDTH 16

typedef struct Gltf {
    json_t *json;
    json_t *once;      /* from a list's name and an item's text to its index */
    GPtrArray *blocks; /* of GBytes */
    size_t buffer_size;
} Gltf;

Gltf amb_gltf_create(void);
void amb_gltf_clear(Gltf *gltf);

/* Each takes over the JSON or the bytes that it is given. Those that add give the new index. */

/* To a list in an object, which it starts if need be, since glTF allows no empty list. */
int amb_gltf_append(json_t *object, const char *list, json_t *item);
int amb_gltf_add(Gltf *gltf, const char *list, json_t *item);
/* Unless this has added an equal one already. */
int amb_gltf_add_once(Gltf *gltf, const char *list, json_t *item);
/* A parent of -1 leaves it at the top. */
int amb_gltf_add_node(Gltf *gltf, int parent, json_t *node);
/* Only vertices have a stride, and animation has no target. */
int amb_gltf_add_view(Gltf *gltf, GBytes *bytes, int target, size_t stride);
int amb_gltf_add_accessor(Gltf *gltf, int view, size_t offset, int component, const char *type,
                          size_t count);
/* To an animation. `path` is the property that it moves. */
void amb_gltf_add_channel(json_t *clip, json_t *sampler, int node, const char *path);

/* The type of an accessor with this many numbers to an item, or NULL. */
const char *amb_gltf_type(int width);
json_t *amb_gltf_item(const Gltf *gltf, const char *list, int index);
void amb_gltf_set_floats(json_t *object, const char *name, const float *values, int count);

/* A PNG or a JPEG, of which it takes a reference. */
int amb_gltf_add_image(Gltf *gltf, GBytes *file);
/* For a list of extensions. */
bool amb_gltf_lists(const json_t *json, const char *list, const char *name);
void amb_gltf_declare(Gltf *gltf, const char *list, const char *name);
/* Fails once it has outgrown a GLB. */
bool amb_gltf_check_size(const Gltf *gltf, amble_error *error);

/* Writes it as a GLB. */
bool amb_gltf_write(Gltf *gltf, Output *output, amble_error *error);

static inline void set_index(json_t *object, const char *name, int index) {
    json_object_set_new(object, name, json_integer(index));
}

#endif

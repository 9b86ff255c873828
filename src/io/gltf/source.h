/* A glTF file as it was read, which a bake can go back onto. Once it is open, every index, size and
 * vector that amble uses in its JSON has been checked. */
#ifndef AMBLE_IO_GLTF_SOURCE_H
#define AMBLE_IO_GLTF_SOURCE_H

#include "io/asset/asset.h"
#include "io/gltf/document.h"

#define DRACO_EXTENSION "KHR_draco_mesh_compression"
#define WEBP_EXTENSION "EXT_texture_webp"
#define GLTF_FILE_MEGABYTES 4096

enum {
    MODE_TRIANGLES = 4,
    MODE_STRIP,
    MODE_FAN
};

typedef struct Source {
    json_t *json;
    GPtrArray *buffers;  /* of GBytes */
    GPtrArray *images;   /* of GBytes: a PNG or a JPEG, or NULL for one that could not be read */
    GHashTable *decoded; /* from an accessor's JSON to its Elements, where Draco held them */
    double allowance;    /* how many numbers its accessors may hold, in all */
    int *bone_of;        /* for each node: the asset's, or -1 for one that is not in the scene */
} Source;

/* An accessor's content, as it is stored: a normalised byte still runs to 255. */
typedef struct Elements {
    int component, width, count;
    bool normalized;
    double *values;
} Elements;

Asset *amb_read_gltf(const char *path, bool as_body, amble_error *error);

Source *amb_source_open(const char *path, amble_error *error);
/* Takes a Source or NULL. */
void amb_source_destroy(void *source);
bool amb_check_gltf(json_t *json, amble_error *error);
/* `binary` is a GLB's own chunk, or NULL. */
bool amb_load_buffers(Source *source, const char *path, GBytes *binary, amble_error *error);
/* These stop a small file from standing for a huge one. The last needs `bone_of`. */
bool amb_check_allowance(const Source *source, double numbers, amble_error *error);
bool amb_survey_accessors(const Source *source, amble_error *error);
bool amb_survey_meshes(const Source *source, amble_error *error);
/* What a primitive says that it shows: one piece, with no triangles if it is points or lines. */
Tally amb_survey_primitive(const Source *source, const json_t *primitive);
bool amb_decode_draco(Source *source, amble_error *error);

GBytes *amb_source_view(const Source *source, int index);
GBytes *amb_decode_data_uri(const char *uri, amble_error *error);

/* What an accessor says of itself, with no values. Its width or component is 0 if unknown. */
Elements amb_describe_accessor(const json_t *accessor);
/* Which of an accessor's items to read. It must have them all. */
typedef struct Pick {
    int count;
    const uint32_t *items; /* rising; or NULL for the first `count` */
} Pick;

/* A width of 0 accepts any. */
Elements *amb_unpack_some(const Source *source, int accessor, int width, Pick pick,
                          amble_error *error);
Elements *amb_unpack(const Source *source, int accessor, int width, amble_error *error);
void amb_elements_destroy(Elements *elements);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Elements, amb_elements_destroy)
size_t amb_component_size(int component);
/* Turns them into the floats that they stand for. */
void amb_elements_to_floats(Elements *elements);

static inline json_t *source_list(const Source *source, const char *list) {
    return json_object_get(source->json, list);
}

static inline int source_count(const Source *source, const char *list) {
    return (int)json_array_size(source_list(source, list));
}

/* NULL for an index of -1. */
static inline json_t *source_item(const Source *source, const char *list, int index) {
    return json_array_get(source_list(source, list), (size_t)index);
}

static inline double number_in(const json_t *object, const char *name, double otherwise) {
    const json_t *value = json_object_get(object, name);
    return json_is_number(value) ? json_number_value(value) : otherwise;
}

static inline double number_at(const json_t *array, size_t index, double otherwise) {
    const json_t *value = json_array_get(array, index);
    return json_is_number(value) ? json_number_value(value) : otherwise;
}

/* -1 if it is not there. */
static inline int index_in(const json_t *object, const char *name) {
    double value = number_in(object, name, -1);
    return value >= 0 && value <= INT_MAX ? (int)value : -1;
}

/* How many items an accessor says that it has; 0 for an index of -1. */
static inline double accessor_count(const Source *source, int accessor) {
    return number_in(source_item(source, "accessors", accessor), "count", 0);
}

static inline const char *text_in(const json_t *object, const char *name) {
    return json_string_value(json_object_get(object, name));
}

static inline json_t *extension_of(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

/* The image that a texture shows, or -1. */
static inline int image_of_texture(const json_t *texture) {
    int plain = index_in(texture, "source");
    return plain >= 0 ? plain : index_in(extension_of(texture, WEBP_EXTENSION), "source");
}

#endif

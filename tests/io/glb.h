/* Just enough of a GLB reader to pose what amble bakes. It shares no code with the writer. */
#ifndef AMBLE_TESTS_IO_GLB_H
#define AMBLE_TESTS_IO_GLB_H

#include "scratch.h"

#include <cglm/cglm.h>
#include <jansson.h>

typedef struct Glb {
    char *content;
    const char *buffer;
    json_t *json;
} Glb;

static inline Glb glb_open(const char *path) {
    size_t size;
    char *content = content_of(path, &size);
    uint32_t header[5];
    memcpy(header, content, sizeof header);
    assert_memory_equal(content, "glTF", 4);
    assert_int_equal(header[2], size);
    const char *text = content + sizeof header;
    return (Glb){content, text + header[3] + 8, json_loadb(text, header[3], 0, NULL)};
}

static inline void glb_close(Glb *glb) {
    json_decref(glb->json);
    g_free(glb->content);
}

/* Follows a path such as "nodes/3/name". */
G_GNUC_PRINTF(2, 3) static inline json_t *json_at(json_t *json, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *path = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_auto(GStrv) steps = g_strsplit(path, "/", -1);
    for (char **step = steps; *step; step++)
        json = json_is_array(json) ? json_array_get(json, strtoul(*step, NULL, 10))
                                   : json_object_get(json, *step);
    return json;
}

#define INT_AT(...) ((int)json_integer_value(json_at(__VA_ARGS__)))
#define SIZE_AT(...) ((int)json_array_size(json_at(__VA_ARGS__)))

static inline int glb_count(const Glb *glb, int accessor) {
    return INT_AT(glb->json, "accessors/%d/count", accessor);
}

/* Copies one item of an accessor, which is `size` bytes long. */
static inline void glb_read(const Glb *glb, int accessor, int index, void *into, size_t size) {
    json_t *spec = json_at(glb->json, "accessors/%d", accessor);
    json_t *view = json_at(glb->json, "bufferViews/%d", INT_AT(spec, "bufferView"));
    size_t stride = MAX((size_t)INT_AT(view, "byteStride"), size);
    assert_true(index < glb_count(glb, accessor));
    memcpy(into,
           glb->buffer + INT_AT(view, "byteOffset") + INT_AT(spec, "byteOffset") + index * stride,
           size);
}

/* The accessor that animates a node's property, or -1. */
static inline int glb_track(const Glb *glb, int node, const char *property) {
    json_t *animation = json_at(glb->json, "animations/0"), *channel;
    size_t i;
    json_array_foreach(json_at(animation, "channels"), i, channel) {
        json_t *target = json_object_get(channel, "target");
        if (json_integer_value(json_object_get(target, "node")) == node &&
            g_str_equal(json_string_value(json_object_get(target, "path")), property))
            return INT_AT(animation, "samplers/%d/output", INT_AT(channel, "sampler"));
    }
    return -1;
}

static inline void glb_property(const Glb *glb, int node, const char *property, int key,
                                float *values, int width) {
    json_t *still = json_at(glb->json, "nodes/%d/%s", node, property);
    for (int i = 0; still && i < width; i++)
        values[i] = (float)json_number_value(json_array_get(still, i));
    int track = glb_track(glb, node, property);
    if (track >= 0)
        glb_read(glb, track, key, values, width * sizeof *values);
}

/* Places every node below this one at a key, relative to a frame that `placed[node]` holds. */
static inline void glb_pose(const Glb *glb, int node, int key, mat4 *placed) {
    json_t *child;
    size_t i;
    json_array_foreach(json_at(glb->json, "nodes/%d/children", node), i, child) {
        int index = (int)json_integer_value(child);
        vec3 translation = {0, 0, 0}, scale = {1, 1, 1};
        versor rotation = {0, 0, 0, 1};
        glb_property(glb, index, "translation", key, translation, 3);
        glb_property(glb, index, "rotation", key, rotation, 4);
        glb_property(glb, index, "scale", key, scale, 3);
        glm_translate_to(placed[node], translation, placed[index]);
        glm_quat_rotate(placed[index], rotation, placed[index]);
        glm_scale(placed[index], scale);
        glb_pose(glb, index, key, placed);
    }
}

/* A triangle of a node's mesh, placed, and counter-clockwise by glTF's rule for mirrors. */
static inline void glb_triangle(const Glb *glb, int node, mat4 placed, int triangle,
                                vec3 corners[3]) {
    json_t *primitive =
        json_at(glb->json, "meshes/%d/primitives/0", INT_AT(glb->json, "nodes/%d/mesh", node));
    bool mirrored = glm_mat4_det(placed) < 0;
    for (int i = 0; i < 3; i++) {
        uint32_t vertex;
        vec3 position;
        glb_read(glb, INT_AT(primitive, "indices"), 3 * triangle + i, &vertex, sizeof vertex);
        glb_read(glb, INT_AT(primitive, "attributes/POSITION"), (int)vertex, position,
                 sizeof position);
        glm_mat4_mulv3(placed, position, 1, corners[mirrored ? 2 - i : i]);
    }
}

static inline int glb_triangle_count(const Glb *glb, int node) {
    int mesh = INT_AT(glb->json, "nodes/%d/mesh", node);
    return glb_count(glb, INT_AT(glb->json, "meshes/%d/primitives/0/indices", mesh)) / 3;
}

#endif

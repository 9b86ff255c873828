/* One of a glTF file's primitives, as a mesh of triangles. */
#include "io/asset/surface.h"
#include "io/gltf/reader.h"

typedef struct Primitive {
    const Source *source;
    const json_t *json, *attributes;
    amble_mesh *mesh;
    double stored;    /* vertices, which other primitives may share */
    uint32_t *picked; /* those that the mesh has, or NULL for all */
    amble_error *error;
} Primitive;

/* As floats, one item for each vertex. Gives none if `holder` does not name it. */
static bool read_attribute(const Primitive *primitive, const json_t *holder, const char *name,
                           int width, Elements **elements) {
    int accessor = index_in(holder, name);
    if (accessor < 0)
        return true;
    double count = accessor_count(primitive->source, accessor);
    if (count != primitive->stored)
        return FAIL(primitive->error, AMBLE_INVALID, "%s has %.0f items for %.0f vertices", name,
                    count, primitive->stored);
    Pick pick = {primitive->mesh->size.vertices, primitive->picked};
    *elements = amb_unpack_some(primitive->source, accessor, width, pick, primitive->error);
    if (!*elements)
        return FAIL_AT(primitive->error, "%s", name);
    amb_elements_to_floats(*elements);
    return true;
}

static void add_scaled(amble_vec3 *sum, const double *values, double weight) {
    sum->x += (float)(weight * values[0]);
    sum->y += (float)(weight * values[1]);
    sum->z += (float)(weight * values[2]);
}

/* Adds the positions and normals of the primitive itself, or of one of its morph targets. */
static bool add_shape(const Primitive *primitive, const json_t *holder, double weight) {
    g_autoptr(Elements) positions = NULL;
    g_autoptr(Elements) normals = NULL;
    bool is_faceted = index_in(primitive->attributes, "NORMAL") < 0;
    if (!read_attribute(primitive, holder, "POSITION", 3, &positions) ||
        (!is_faceted && !read_attribute(primitive, holder, "NORMAL", 3, &normals)))
        return false;
    for (int i = 0; i < primitive->mesh->size.vertices; i++) {
        amble_vertex *vertex = &primitive->mesh->vertices[i];
        if (positions)
            add_scaled(&vertex->position, &positions->values[3 * i], weight);
        if (normals)
            add_scaled(&vertex->normal, &normals->values[3 * i], weight);
    }
    return true;
}

static bool read_vertices(const Primitive *primitive, const json_t *weights) {
    primitive->mesh->vertices = g_new0(amble_vertex, primitive->mesh->size.vertices);
    if (!add_shape(primitive, primitive->attributes, 1))
        return false;
    const json_t *targets = json_object_get(primitive->json, "targets");
    for (size_t i = 0; i < json_array_size(targets); i++) {
        double weight = number_at(weights, i, 0);
        if (weight != 0 && !add_shape(primitive, json_array_get(targets, i), weight))
            return FAIL_AT(primitive->error, "targets[%zu]", i);
    }
    return true;
}

static bool read_uvs(const Primitive *primitive) {
    const json_t *choice = amb_color_texture(
        source_item(primitive->source, "materials", index_in(primitive->json, "material")));
    const json_t *transform = extension_of(choice, "KHR_texture_transform");
    int set = index_in(index_in(transform, "texCoord") >= 0 ? transform : choice, "texCoord");
    g_autofree char *name = g_strdup_printf("TEXCOORD_%d", MAX(set, 0));
    g_autoptr(Elements) uvs = NULL;
    if (choice && !read_attribute(primitive, primitive->attributes, name, 2, &uvs))
        return false;
    if (!uvs)
        return true;
    const json_t *offset = json_object_get(transform, "offset");
    const json_t *scale = json_object_get(transform, "scale");
    double angle = number_in(transform, "rotation", 0), c = cos(angle), s = sin(angle);
    primitive->mesh->uvs = g_new(amble_uv, uvs->count);
    for (int i = 0; i < uvs->count; i++) {
        double u = uvs->values[2 * i] * number_at(scale, 0, 1);
        double v = uvs->values[2 * i + 1] * number_at(scale, 1, 1);
        primitive->mesh->uvs[i] = (amble_uv){(float)(number_at(offset, 0, 0) + c * u + s * v),
                                             (float)(number_at(offset, 1, 0) - s * u + c * v)};
    }
    return true;
}

static bool read_colors(const Primitive *primitive) {
    g_autoptr(Elements) colors = NULL;
    if (!read_attribute(primitive, primitive->attributes, "COLOR_0", 0, &colors))
        return false;
    if (!colors)
        return true;
    if (colors->width < 3)
        return FAIL(primitive->error, AMBLE_INVALID, "COLOR_0 must be a VEC3 or a VEC4");
    primitive->mesh->colors = g_new(amble_color, colors->count);
    for (int i = 0; i < colors->count; i++) {
        const double *rgb = &colors->values[i * colors->width];
        primitive->mesh->colors[i] =
            (amble_color){srgb_of(rgb[0]), srgb_of(rgb[1]), srgb_of(rgb[2])};
    }
    return true;
}

static bool add_influences(const Primitive *primitive, const Elements *joints,
                           const Elements *weights) {
    amble_mesh *mesh = primitive->mesh;
    if (!mesh->influences)
        mesh->influences = g_new0(amble_influence, mesh->size.vertices);
    for (int i = 0; i < 4 * mesh->size.vertices; i++) {
        if (!(joints->values[i] >= 0 && joints->values[i] <= UINT16_MAX))
            return FAIL(primitive->error, AMBLE_INVALID, "vertex %d names joint %g", i / 4,
                        joints->values[i]);
        amb_add_influence(&mesh->influences[i / 4], (int)joints->values[i],
                          (float)weights->values[i]);
    }
    return true;
}

static bool read_influences(const Primitive *primitive) {
    for (int set = 0;; set++) {
        g_autofree char *joints_name = g_strdup_printf("JOINTS_%d", set);
        g_autofree char *weights_name = g_strdup_printf("WEIGHTS_%d", set);
        g_autoptr(Elements) joints = NULL;
        g_autoptr(Elements) weights = NULL;
        if (!read_attribute(primitive, primitive->attributes, joints_name, 4, &joints) ||
            !read_attribute(primitive, primitive->attributes, weights_name, 4, &weights))
            return false;
        if (!joints && !weights)
            break;
        if (!joints || !weights)
            return FAIL(primitive->error, AMBLE_INVALID, "it has only one of %s and %s",
                        joints_name, weights_name);
        if (!add_influences(primitive, joints, weights))
            return false;
    }
    for (int i = 0; primitive->mesh->influences && i < primitive->mesh->size.vertices; i++)
        amb_balance_influence(&primitive->mesh->influences[i]);
    return true;
}

/* Which of the listed vertices is this corner of this triangle. */
static int corner_of(int mode, int triangle, int corner) {
    if (mode == MODE_FAN)
        return corner == 0 ? 0 : triangle + corner;
    if (mode == MODE_STRIP) /* every other one is listed clockwise */
        return triangle + (triangle % 2 && corner > 0 ? 3 - corner : corner);
    return 3 * triangle + corner;
}

static bool read_triangles(const Primitive *primitive, int mode, int triangles) {
    amble_mesh *mesh = primitive->mesh;
    int accessor = index_in(primitive->json, "indices");
    g_autoptr(Elements) listed =
        accessor < 0 ? NULL : amb_unpack(primitive->source, accessor, 1, primitive->error);
    if (accessor >= 0 && !listed)
        return FAIL_AT(primitive->error, "indices");
    if (listed && listed->component != GLTF_UNSIGNED_BYTE &&
        listed->component != GLTF_UNSIGNED_SHORT && listed->component != GLTF_UNSIGNED_INT)
        return FAIL(primitive->error, AMBLE_INVALID, "its indices must be unsigned integers");
    mesh->size.indices = 3 * triangles;
    mesh->indices = g_new(uint32_t, mesh->size.indices);
    for (int i = 0; i < mesh->size.indices; i++) {
        int at = corner_of(mode, i / 3, i % 3);
        mesh->indices[i] = listed ? (uint32_t)listed->values[at] : (uint32_t)at;
        if (mesh->indices[i] >= (uint32_t)mesh->size.vertices)
            return FAIL(primitive->error, AMBLE_INVALID,
                        "triangle %d uses vertex %u, and there are only %d", i / 3,
                        mesh->indices[i], mesh->size.vertices);
    }
    return true;
}

bool amb_read_primitive(Reader *reader, const json_t *json, const json_t *weights,
                        amble_mesh **result, amble_error *error) {
    const Source *source = reader->source;
    const json_t *attributes = json_object_get(json, "attributes");
    double mode = number_in(json, "mode", MODE_TRIANGLES);
    Tally size = amb_survey_primitive(source, json);
    *result = NULL;
    if (mode > MODE_FAN)
        return FAIL(error, AMBLE_INVALID, "there is no mode %.0f", mode);
    if (size.triangles == 0)
        return true;
    if (!amb_check_room(mesh_bytes(size.vertices, 2 * size.triangles), error))
        return false;

    g_autoptr(amble_mesh) mesh = NEW_ITEMS(amble_mesh, 1);
    double stored = accessor_count(source, index_in(attributes, "POSITION"));
    Primitive primitive = {source, json, attributes, mesh, stored, .error = error};
    mesh->size.vertices = (int)MIN(stored, INT_MAX);
    if (!read_triangles(&primitive, (int)mode, (int)size.triangles))
        return false;
    g_autofree uint32_t *picked = amb_pick_vertices(mesh);
    primitive.picked = picked;
    if (!read_vertices(&primitive, weights) || !read_uvs(&primitive) || !read_colors(&primitive) ||
        !read_influences(&primitive) || !amb_tidy_mesh(mesh, NULL, error))
        return false;
    *result = g_steal_pointer(&mesh);
    return true;
}

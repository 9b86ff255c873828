#include "level_mesh.h"

enum {
    CLUSTER_TRIANGLES = 512,
    PLACE_BITS = 10, /* along each axis */
};

typedef struct Triangle {
    uint32_t finish, place;
    uint32_t corners[3];
} Triangle;

static guint finish_of(GArray *finishes, Finish finish) {
    for (guint i = 0; i < finishes->len; i++) {
        Finish known = g_array_index(finishes, Finish, i);
        if (look_equals(known.look, finish.look) && known.cutoff == finish.cutoff)
            return i;
    }
    return g_array_append_val(finishes, finish)->len - 1;
}

static int8_t to_signed_byte(float value) {
    return (int8_t)lroundf(fminf(fmaxf(value, -1), 1) * INT8_MAX);
}

static void add_vertices(LevelMesh *level, const amble_mesh *mesh, amble_material material,
                         const amble_matrix *to_level) {
    amble_matrix inverse = amble_matrix_inverse(to_level);
    for (int i = 0; i < mesh->size.vertices; i++) {
        amble_color dye = mesh->colors ? mesh->colors[i] : (amble_color){1, 1, 1};
        LevelVertex vertex = {.position = transformed(to_level, to_glm(mesh->vertices[i].position)),
                              .uv = mesh->uvs ? mesh->uvs[i] : (amble_uv){0},
                              .color = {to_byte(material.color.r * dye.r),
                                        to_byte(material.color.g * dye.g),
                                        to_byte(material.color.b * dye.b), to_byte(material.glow)}};
        vec3s normal; /* through the inverse's transpose */
        for (int axis = 0; axis < 3; axis++)
            normal.raw[axis] =
                glms_vec3_dot(column(&inverse, axis), to_glm(mesh->vertices[i].normal));
        float length = glms_vec3_norm(normal);
        for (int axis = 0; axis < 3; axis++)
            vertex.normal[axis] = to_signed_byte(length > 0 ? normal.raw[axis] / length : 0);
        g_array_append_val(level->vertices, vertex);
        level->bounds = box_with(level->bounds, vertex.position, 0);
    }
}

static void add_piece(LevelMesh *level, const amble_model *model, const amble_piece *piece,
                      Paints *paints, GArray *triangles) {
    const amble_mesh *mesh = model->meshes[piece->mesh];
    amble_matrix to_level =
        amble_matrix_multiply(&amble_rig_joint(model->rig, piece->joint)->rest, &piece->matrix);
    Finish finish = {amb_look_of(paints, model, piece), piece->cutoff};
    Triangle triangle = {.finish = finish_of(level->finishes, finish)};
    guint first = level->vertices->len;
    bool turned = mirrors(&to_level);
    add_vertices(level, mesh, piece->material, &to_level);
    for (int i = 0; i + 2 < mesh->size.indices; i += 3) {
        for (int k = 0; k < 3; k++)
            triangle.corners[k] = first + mesh->indices[i + (turned ? 2 - k : k)];
        g_array_append_val(triangles, triangle);
    }
}

static vec3s position_at(const LevelMesh *level, uint32_t index) {
    return g_array_index(level->vertices, LevelVertex, index).position;
}

/* Morton's order, which keeps most neighbours together. */
static uint32_t order_of(vec3s point, Box bounds) {
    float side = fmaxf(glms_vec3_max(box_extent(bounds)), FLT_MIN);
    uint32_t order = 0;
    for (int axis = 0; axis < 3; axis++) {
        float share = (point.raw[axis] - bounds.low.raw[axis]) / side;
        uint32_t cell = (uint32_t)(fminf(fmaxf(share, 0), 1) * ((1 << PLACE_BITS) - 1));
        for (int bit = 0; bit < PLACE_BITS; bit++)
            order |= (cell >> bit & 1) << (3 * bit + axis);
    }
    return order;
}

static int by_finish_and_place(const void *a, const void *b) {
    const Triangle *first = a, *second = b;
    if (first->finish != second->finish)
        return first->finish < second->finish ? -1 : 1;
    return (first->place > second->place) - (first->place < second->place);
}

static void add_to_cluster(LevelMesh *level, const Triangle *triangle) {
    GArray *clusters = level->clusters;
    Cluster *last = clusters->len ? &g_array_index(clusters, Cluster, clusters->len - 1) : NULL;
    if (!last || last->finish != triangle->finish || last->indices.count == 3 * CLUSTER_TRIANGLES) {
        Cluster started = {{level->indices->len, 0}, triangle->finish, box_empty()};
        g_array_append_val(clusters, started);
        last = &g_array_index(clusters, Cluster, clusters->len - 1);
    }
    g_array_append_vals(level->indices, triangle->corners, 3);
    last->indices.count += 3;
    for (int k = 0; k < 3; k++)
        last->bounds = box_with(last->bounds, position_at(level, triangle->corners[k]), 0);
}

LevelMesh amb_level_mesh_create(const amble_model *model, Paints *paints) {
    LevelMesh level = {.vertices = g_array_new(false, false, sizeof(LevelVertex)),
                       .indices = g_array_new(false, false, sizeof(uint32_t)),
                       .finishes = g_array_new(false, false, sizeof(Finish)),
                       .clusters = g_array_new(false, false, sizeof(Cluster)),
                       .bounds = box_empty()};
    GArray *triangles = g_array_new(false, false, sizeof(Triangle));
    for (int i = 0; i < model->piece_count; i++)
        add_piece(&level, model, model->pieces[i], paints, triangles);
    for (guint i = 0; i < triangles->len; i++) {
        Triangle *triangle = &g_array_index(triangles, Triangle, i);
        triangle->place = order_of(position_at(&level, triangle->corners[0]), level.bounds);
    }
    g_array_sort(triangles, by_finish_and_place);
    for (guint i = 0; i < triangles->len; i++)
        add_to_cluster(&level, &g_array_index(triangles, Triangle, i));
    g_array_unref(triangles);
    return level;
}

void amb_level_mesh_destroy(LevelMesh *mesh) {
    g_clear_pointer(&mesh->vertices, g_array_unref);
    g_array_unref(mesh->indices);
    g_array_unref(mesh->finishes);
    g_array_unref(mesh->clusters);
}

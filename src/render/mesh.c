#include "mesh.h"

#include "simplify.h"

/* For each coarser copy: its cells a side, and the pixels across below which a piece uses it. */
static const struct {
    int cells;
    float pixels;
} COARSER[DETAILS - 1] = {{20, 110}, {8, 56}, {3, 28}, {2, 9}};
enum {
    FEW_INDICES = 1500, /* a mesh this small needs only the two coarsest copies */
    FEW_CELLS = 3,
};

static MeshVertex vertex_of(const amble_mesh *mesh, int index) {
    amble_color color = mesh->colors ? mesh->colors[index] : (amble_color){1, 1, 1};
    return (MeshVertex){
        .position = to_glm(mesh->vertices[index].position),
        .normal = to_glm(mesh->vertices[index].normal),
        .uv = mesh->uvs ? mesh->uvs[index] : (amble_uv){0},
        .color = {to_byte(color.r), to_byte(color.g), to_byte(color.b)},
        .influence = mesh->influences ? mesh->influences[index] : (amble_influence){.bones = {0}},
    };
}

Range amb_add_edges(GArray *indices, Range triangles) {
    Range edges = {indices->len, 2 * triangles.count};
    for (guint i = 0; i < triangles.count; i++) {
        uint32_t ends[] = {
            g_array_index(indices, uint32_t, triangles.first + i),
            g_array_index(indices, uint32_t, triangles.first + i / 3 * 3 + (i + 1) % 3)};
        g_array_append_vals(indices, ends, 2);
    }
    return edges;
}

/* The indices from `first` on are the new copy's. */
static void add_detail(Mesh *mesh, GArray *indices, guint first, float pixels) {
    int detail = mesh->detail_count++;
    mesh->pixels[detail] = pixels;
    mesh->triangles[detail] = (Range){first, indices->len - first};
    mesh->edges[detail] = amb_add_edges(indices, mesh->triangles[detail]);
}

/* A copy is kept only if it saves enough, and leaves something to see. */
static void try_coarser(Mesh *mesh, const amble_mesh *source, int step, GArray *vertices,
                        GArray *indices) {
    guint first = indices->len, first_vertex = vertices->len;
    guint finer = mesh->triangles[mesh->detail_count - 1].count;
    if (finer < FEW_INDICES && COARSER[step].cells > FEW_CELLS)
        return;
    amb_mesh_simplify(source, COARSER[step].cells, vertices, indices);
    guint count = indices->len - first;
    if (count > 0 && count < finer - finer / 4) {
        add_detail(mesh, indices, first, COARSER[step].pixels);
    } else {
        g_array_set_size(indices, first);
        g_array_set_size(vertices, first_vertex);
    }
}

/* The vertex attributes of shaders/body.glsl. */
static void describe_vertices(void) {
    size_t stride = sizeof(MeshVertex);
    amb_attribute(0, 3, stride, offsetof(MeshVertex, position), 0);
    amb_attribute(1, 3, stride, offsetof(MeshVertex, normal), 0);
    amb_attribute(11, 2, stride, offsetof(MeshVertex, uv), 0);
    amb_packed_attribute(12, GL_UNSIGNED_BYTE, stride, offsetof(MeshVertex, color));
    amb_packed_attribute(13, GL_UNSIGNED_SHORT, stride, offsetof(MeshVertex, influence.bones));
    amb_attribute(14, 4, stride, offsetof(MeshVertex, influence.weights), 0);
}

Mesh amb_gpu_mesh_create(const amble_mesh *source) {
    GArray *vertices = g_array_sized_new(false, false, sizeof(MeshVertex), source->size.vertices);
    GArray *indices = g_array_new(false, false, sizeof(uint32_t));
    for (int i = 0; i < source->size.vertices; i++) {
        MeshVertex vertex = vertex_of(source, i);
        g_array_append_val(vertices, vertex);
    }
    g_array_append_vals(indices, source->indices, source->size.indices);

    Mesh mesh = {.bounds = amb_mesh_bounds(source)};
    add_detail(&mesh, indices, 0, INFINITY);
    for (int step = 0; step < DETAILS - 1; step++)
        try_coarser(&mesh, source, step, vertices, indices);
    mesh.vertex_array =
        amb_vertex_array_create(mesh.buffers, vertices->data, sizeof(MeshVertex) * vertices->len,
                                indices->data, sizeof(uint32_t) * indices->len);
    describe_vertices();
    g_array_unref(vertices);
    g_array_unref(indices);
    return mesh;
}

void amb_gpu_mesh_destroy(Mesh *mesh) {
    glDeleteVertexArrays(1, &mesh->vertex_array);
    glDeleteBuffers(2, mesh->buffers);
}

int amb_gpu_mesh_detail(const Mesh *mesh, float pixels) {
    int detail = 0;
    while (detail + 1 < mesh->detail_count && pixels < mesh->pixels[detail + 1])
        detail++;
    return detail;
}

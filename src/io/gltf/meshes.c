#include "io/gltf/meshes.h"

#include "io/asset/surface.h"

#include <cglm/cglm.h>

static void set_bounds(json_t *accessor, const amble_mesh *mesh) {
    vec3 low, high;
    glm_vec3_broadcast(INFINITY, low);
    glm_vec3_broadcast(-INFINITY, high);
    for (int i = 0; i < mesh->size.vertices; i++) {
        amble_vec3 p = mesh->vertices[i].position;
        glm_vec3_minv(low, (vec3){p.x, p.y, p.z}, low);
        glm_vec3_maxv(high, (vec3){p.x, p.y, p.z}, high);
    }
    amb_gltf_set_floats(accessor, "min", low, 3);
    amb_gltf_set_floats(accessor, "max", high, 3);
}

/* `release` frees each of the mesh's arrays once the document is done with it, unless it is NULL.
 */
static json_t *add_geometry(Gltf *gltf, const amble_mesh *mesh, GDestroyNotify release) {
    size_t vertices = (size_t)mesh->size.vertices, indices = (size_t)mesh->size.indices;
    GBytes *vertex_bytes = g_bytes_new_with_free_func(
        mesh->vertices, vertices * sizeof *mesh->vertices, release, mesh->vertices);
    GBytes *index_bytes = g_bytes_new_with_free_func(mesh->indices, indices * sizeof *mesh->indices,
                                                     release, mesh->indices);
    int vertex_view =
        amb_gltf_add_view(gltf, vertex_bytes, GLTF_VERTEX_BUFFER, sizeof(amble_vertex));
    int index_view = amb_gltf_add_view(gltf, index_bytes, GLTF_INDEX_BUFFER, 0);
    int positions = amb_gltf_add_accessor(gltf, vertex_view, 0, GLTF_FLOAT, "VEC3", vertices);
    int normals = amb_gltf_add_accessor(gltf, vertex_view, offsetof(amble_vertex, normal),
                                        GLTF_FLOAT, "VEC3", vertices);
    int triangles =
        amb_gltf_add_accessor(gltf, index_view, 0, GLTF_UNSIGNED_INT, "SCALAR", indices);
    set_bounds(amb_gltf_item(gltf, "accessors", positions), mesh);
    return json_pack("{s:{s:i, s:i}, s:i}", "attributes", "POSITION", positions, "NORMAL", normals,
                     "indices", triangles);
}

json_t *amb_gltf_material(amble_material material) {
    amble_color c = material.color;
    double red = linear_of(c.r), green = linear_of(c.g), blue = linear_of(c.b),
           glow = material.glow;
    g_autofree char *name = g_strdup_printf("paint_%02lx%02lx%02lx", lroundf(c.r * UINT8_MAX),
                                            lroundf(c.g * UINT8_MAX), lroundf(c.b * UINT8_MAX));
    json_t *json =
        json_pack("{s:s, s:{s:[f,f,f,i], s:f, s:f}}", "name", name, "pbrMetallicRoughness",
                  "baseColorFactor", red, green, blue, 1, "metallicFactor", material.metallic,
                  "roughnessFactor", material.roughness);
    if (glow > 0)
        json_object_set_new(json, "emissiveFactor",
                            json_pack("[f,f,f]", red * glow, green * glow, blue * glow));
    return json;
}

int amb_gltf_add_mesh(Gltf *gltf, const amble_mesh *mesh, amble_material material) {
    json_t *primitive = add_geometry(gltf, mesh, g_free);
    int paint = amb_gltf_add_once(gltf, "materials", amb_gltf_material(material));
    set_index(primitive, "material", paint);
    return amb_gltf_add(gltf, "meshes",
                        json_pack("{s:s, s:[o]}", "name", mesh->name, "primitives", primitive));
}

/* A copy with the matrix applied. Normals go by its inverse transpose, to stay square to faces. */
static amble_mesh transformed(const amble_mesh *mesh, const amble_matrix *matrix) {
    amble_mesh copy = *mesh;
    copy.vertices = g_new(amble_vertex, mesh->size.vertices);
    copy.indices = g_new(uint32_t, mesh->size.indices);
    amble_matrix inverse = amble_matrix_inverse(matrix);
    mat3 for_normals; /* cglm holds columns, so copying rows transposes */
    for (int row = 0; row < 3; row++)
        glm_vec3_copy(inverse.m[row], for_normals[row]);
    for (int i = 0; i < mesh->size.vertices; i++) {
        amble_vertex vertex = mesh->vertices[i];
        vec3 normal;
        glm_mat3_mulv(for_normals, (vec3){vertex.normal.x, vertex.normal.y, vertex.normal.z},
                      normal);
        glm_vec3_normalize(normal);
        copy.vertices[i] = (amble_vertex){amble_matrix_apply(matrix, vertex.position),
                                          {normal[0], normal[1], normal[2]}};
    }
    /* A mirror turns triangles clockwise, and listing their corners backward turns them back. */
    bool mirrors = glm_mat3_det(for_normals) < 0;
    for (int i = 0; i < mesh->size.indices; i++)
        copy.indices[i] = mesh->indices[mirrors ? mesh->size.indices - 1 - i : i];
    return copy;
}

json_t *amb_gltf_add_geometry(Gltf *gltf, const amble_mesh *mesh, const amble_matrix *matrix) {
    if (!matrix)
        return add_geometry(gltf, mesh, NULL);
    amble_mesh own = transformed(mesh, matrix);
    return add_geometry(gltf, &own, g_free);
}

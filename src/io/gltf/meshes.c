#include "io/gltf/meshes.h"

#include "io/gltf/transform.h"

#include <cglm/cglm.h>

/* The accessors of one mesh's triangles. */
typedef struct Geometry {
    int positions, normals, indices;
} Geometry;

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
static Geometry add_geometry(Gltf *gltf, const amble_mesh *mesh, GDestroyNotify release) {
    size_t vertices = (size_t)mesh->size.vertices, indices = (size_t)mesh->size.indices;
    GBytes *vertex_bytes = g_bytes_new_with_free_func(
        mesh->vertices, vertices * sizeof *mesh->vertices, release, mesh->vertices);
    GBytes *index_bytes = g_bytes_new_with_free_func(mesh->indices, indices * sizeof *mesh->indices,
                                                     release, mesh->indices);
    int vertex_view =
        amb_gltf_add_view(gltf, vertex_bytes, GLTF_VERTEX_BUFFER, sizeof(amble_vertex));
    int index_view = amb_gltf_add_view(gltf, index_bytes, GLTF_INDEX_BUFFER, 0);
    Geometry geometry;
    geometry.positions = amb_gltf_add_accessor(gltf, vertex_view, 0, GLTF_FLOAT, "VEC3", vertices);
    geometry.normals = amb_gltf_add_accessor(gltf, vertex_view, offsetof(amble_vertex, normal),
                                             GLTF_FLOAT, "VEC3", vertices);
    geometry.indices =
        amb_gltf_add_accessor(gltf, index_view, 0, GLTF_UNSIGNED_INT, "SCALAR", indices);
    set_bounds(amb_gltf_item(gltf, "accessors", geometry.positions), mesh);
    return geometry;
}

static int add_unless_present(Gltf *gltf, const char *list, json_t *item) {
    size_t index;
    json_t *present;
    json_array_foreach(json_object_get(gltf->json, list), index, present) {
        if (json_equal(present, item)) {
            json_decref(item);
            return (int)index;
        }
    }
    return amb_gltf_add(gltf, list, item);
}

/* The sRGB curve, undone: glTF's colour factors are linear. */
static double linear(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : fmin(pow((encoded + 0.055) / 1.055, 2.4), 1);
}

static int add_material(Gltf *gltf, amble_material material) {
    amble_color c = material.color;
    double red = linear(c.r), green = linear(c.g), blue = linear(c.b), glow = material.glow;
    g_autofree char *name = g_strdup_printf("paint_%02lx%02lx%02lx", lroundf(c.r * UINT8_MAX),
                                            lroundf(c.g * UINT8_MAX), lroundf(c.b * UINT8_MAX));
    json_t *json =
        json_pack("{s:s, s:{s:[f,f,f,i], s:f, s:f}}", "name", name, "pbrMetallicRoughness",
                  "baseColorFactor", red, green, blue, 1, "metallicFactor", material.metallic,
                  "roughnessFactor", material.roughness);
    if (glow > 0)
        json_object_set_new(json, "emissiveFactor",
                            json_pack("[f,f,f]", red * glow, green * glow, blue * glow));
    return add_unless_present(gltf, "materials", json);
}

static int add_painted(Gltf *gltf, const char *name, Geometry geometry, amble_material material) {
    json_t *primitive = json_pack("{s:{s:i, s:i}, s:i, s:i}", "attributes", "POSITION",
                                  geometry.positions, "NORMAL", geometry.normals, "indices",
                                  geometry.indices, "material", add_material(gltf, material));
    return add_unless_present(gltf, "meshes",
                              json_pack("{s:s, s:[o]}", "name", name, "primitives", primitive));
}

int amb_gltf_add_mesh(Gltf *gltf, const amble_mesh *mesh, amble_material material) {
    return add_painted(gltf, mesh->name, add_geometry(gltf, mesh, g_free), material);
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

json_t *amb_gltf_add_model(Gltf *gltf, const amble_model *model) {
    Geometry *shared = g_new0(Geometry, model->mesh_count);
    int pieces_on[AMBLE_MAX_JOINTS] = {0};
    json_t *nodes = json_array();
    for (int i = 0; i < model->piece_count; i++) {
        const amble_piece *piece = model->pieces[i];
        const amble_mesh *mesh = model->meshes[piece->mesh];
        g_autofree char *name =
            g_strdup_printf("%s_part%d", amble_rig_joint(model->rig, piece->joint)->name,
                            ++pieces_on[piece->joint]);
        json_t *node = json_pack("{s:s}", "name", name);
        int index;
        if (amb_is_sheared(&piece->matrix)) {
            amble_mesh own = transformed(mesh, &piece->matrix);
            index = amb_gltf_add_mesh(gltf, &own, piece->material);
        } else {
            if (shared[piece->mesh].indices == 0) /* never the first accessor, so not yet added */
                shared[piece->mesh] = add_geometry(gltf, mesh, NULL);
            index = add_painted(gltf, mesh->name, shared[piece->mesh], piece->material);
            Transform transform = amb_decompose(&piece->matrix);
            amb_set_transform(node, &transform);
        }
        json_object_set_new(node, "mesh", json_integer(index));
        json_array_append_new(nodes, node);
    }
    g_free(shared);
    return nodes;
}

#include "simplify.h"

enum {
    FACINGS = 6
};

Box amb_mesh_bounds(const amble_mesh *mesh) {
    Box box = box_empty();
    for (int i = 0; i < mesh->size.vertices; i++)
        box = box_with(box, to_glm(mesh->vertices[i].position), 0);
    return box;
}

static int cell_of(amble_vec3 position, Box bounds, int cells) {
    int cell = 0;
    for (int axis = 0; axis < 3; axis++) {
        float span = fmaxf(bounds.high.raw[axis] - bounds.low.raw[axis], FLT_MIN);
        float share = (to_glm(position).raw[axis] - bounds.low.raw[axis]) / span;
        cell = cell * cells + MIN((int)(share * (float)cells), cells - 1);
    }
    return cell;
}

static int facing_of(vec3s normal) {
    vec3s size = glms_vec3_abs(normal);
    int axis = size.x >= fmaxf(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    return 2 * axis + (normal.raw[axis] < 0);
}

/* The mean of a cell's vertices would shrink the mesh, so weigh the outermost the most. */
static vec3s *place_clusters(const amble_mesh *mesh, Box bounds, int cells) {
    int count = cells * cells * cells;
    Ball ball = box_ball(bounds);
    vec3s *places = g_new0(vec3s, count);
    float *weights = g_new0(float, count);
    for (int i = 0; i < mesh->size.vertices; i++) {
        vec3s position = to_glm(mesh->vertices[i].position);
        int cell = cell_of(mesh->vertices[i].position, bounds, cells);
        float weight = powf(glms_vec3_distance(position, ball.centre) / ball.radius, 16) + 1e-12f;
        weights[cell] += weight;
        places[cell] = glms_vec3_lerp(places[cell], position, weight / weights[cell]);
    }
    g_free(weights);
    return places;
}

void amb_mesh_simplify(const amble_mesh *mesh, int cells, GArray *vertices, GArray *indices) {
    Box bounds = amb_mesh_bounds(mesh);
    vec3s *places = place_clusters(mesh, bounds, cells);
    /* A cell gets a vertex for each way that its surface faces, so that edges stay sharp. */
    guint *made = g_new0(guint, (size_t)cells * cells * cells * FACINGS); /* index + 1 */

    for (int i = 0; i + 2 < mesh->size.indices; i += 3) {
        int corners[3];
        for (int k = 0; k < 3; k++)
            corners[k] = cell_of(mesh->vertices[mesh->indices[i + k]].position, bounds, cells);
        if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0])
            continue;
        vec3s normal = glms_vec3_cross(glms_vec3_sub(places[corners[1]], places[corners[0]]),
                                       glms_vec3_sub(places[corners[2]], places[corners[0]]));
        for (int k = 0; k < 3; k++) {
            guint *slot = &made[corners[k] * FACINGS + facing_of(normal)];
            if (!*slot) {
                amble_vertex vertex = {.position = from_glm(places[corners[k]])};
                *slot = g_array_append_val(vertices, vertex)->len;
            }
            uint32_t index = *slot - 1;
            amble_vertex *vertex = &g_array_index(vertices, amble_vertex, index);
            vertex->normal = from_glm(glms_vec3_add(to_glm(vertex->normal), normal));
            g_array_append_val(indices, index);
        }
    }
    g_free(made);
    g_free(places);
}

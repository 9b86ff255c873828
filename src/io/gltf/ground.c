/* A height grid as a mesh, with the very triangles that feet stand on. */
#include "io/gltf/meshes.h"

#include <math.h>

static const int MAX_SIDE = 4097; /* of a square grid; it makes 800 MB */
static const int CORNERS_PER_CELL = 6;
static const amble_material EARTH = {.color = {0.47f, 0.52f, 0.35f}, .roughness = 1};

typedef struct Mesher {
    const amble_grid *grid;
    amble_point origin;
    amble_mesh mesh;
    uint32_t *vertex_of; /* each sample's vertex plus 1, or 0 while no triangle has needed it */
} Mesher;

static uint32_t vertex_for(Mesher *mesher, int sample) {
    if (!mesher->vertex_of[sample]) {
        const amble_grid *grid = mesher->grid;
        int column = sample % grid->columns, row = sample / grid->columns;
        amble_vec3 position = {
            (float)((column - (grid->columns - 1) / 2.0) * grid->cell_x - mesher->origin.x),
            (float)(grid->heights[sample] - mesher->origin.y),
            (float)((row - (grid->rows - 1) / 2.0) * grid->cell_z - mesher->origin.z)};
        mesher->mesh.vertices[mesher->mesh.size.vertices++] = (amble_vertex){.position = position};
        mesher->vertex_of[sample] = (uint32_t)mesher->mesh.size.vertices;
    }
    return mesher->vertex_of[sample] - 1;
}

/* The rises are across the cell along +X and +Z. They are NaN if any corner is a hole. */
static void add_triangle(Mesher *mesher, const int samples[3], float rise_x, float rise_z) {
    if (isnan(rise_x) || isnan(rise_z))
        return;
    for (int corner = 0; corner < 3; corner++) {
        uint32_t vertex = vertex_for(mesher, samples[corner]);
        mesher->mesh.indices[mesher->mesh.size.indices++] = vertex;
        amble_vec3 *normal = &mesher->mesh.vertices[vertex].normal;
        normal->x -= (float)(rise_x / mesher->grid->cell_x);
        normal->y += 1;
        normal->z -= (float)(rise_z / mesher->grid->cell_z);
    }
}

static void add_cells(Mesher *mesher) {
    const float *h = mesher->grid->heights;
    int columns = mesher->grid->columns;
    for (int row = 0; row + 1 < mesher->grid->rows; row++) {
        for (int column = 0; column + 1 < columns; column++) {
            int nw = row * columns + column, ne = nw + 1, sw = nw + columns, se = sw + 1;
            add_triangle(mesher, (int[]){nw, se, ne}, h[ne] - h[nw], h[se] - h[ne]);
            add_triangle(mesher, (int[]){nw, sw, se}, h[se] - h[sw], h[sw] - h[nw]);
        }
    }
    for (int i = 0; i < mesher->mesh.size.vertices; i++) {
        amble_vec3 *n = &mesher->mesh.vertices[i].normal;
        float length = hypotf(hypotf(n->x, n->z), n->y);
        *n = (amble_vec3){n->x / length, n->y / length, n->z / length};
    }
}

bool amb_gltf_add_ground(Gltf *gltf, int parent, const amble_grid *grid, amble_point origin,
                         amble_error *error) {
    int samples = grid->columns * grid->rows;
    if (samples > MAX_SIDE * MAX_SIDE)
        return FAIL(error, AMBLE_LIMIT,
                    "a bake holds a ground of up to %d x %d samples, and this one has %d x %d",
                    MAX_SIDE, MAX_SIDE, grid->columns, grid->rows);
    Mesher mesher = {.grid = grid,
                     .origin = origin,
                     .mesh = {.name = "ground",
                              .vertices = g_try_new(amble_vertex, samples),
                              .indices = g_try_new(uint32_t, (size_t)samples * CORNERS_PER_CELL)},
                     .vertex_of = g_try_new0(uint32_t, samples)};
    bool has_room = mesher.mesh.vertices && mesher.mesh.indices && mesher.vertex_of;
    if (has_room)
        add_cells(&mesher);
    g_free(mesher.vertex_of);
    if (mesher.mesh.size.indices == 0) {
        g_free(mesher.mesh.vertices);
        g_free(mesher.mesh.indices);
        return has_room ? FAIL(error, AMBLE_NO_GROUND, "the ground is all holes")
                        : FAIL(error, AMBLE_OUT_OF_MEMORY, "no memory for the ground's mesh");
    }
    int mesh = amb_gltf_add_mesh(gltf, &mesher.mesh, EARTH);
    amb_gltf_add_node(gltf, parent, json_pack("{s:s, s:i}", "name", "ground", "mesh", mesh));
    return true;
}

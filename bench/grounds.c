#include "grounds.h"

#include "measure.h"

/* In leg lengths. */
#define TREAD 0.5
#define FIRST_RISER 4.0
#define HALF_WIDTH 1.0

amble_ground *mesh_of(const amble_grid *grid, double *seconds) {
    int side = grid->columns;
    g_autofree amble_vec3 *vertices = g_malloc_n((size_t)side * side, sizeof *vertices);
    g_autofree uint32_t *indices = g_malloc_n((size_t)side * side, 6 * sizeof *indices);
    amble_mesh_ground_def def = amble_mesh_ground_defaults();
    for (int i = 0; i < side * side; i++) {
        int row = i / side, column = i % side;
        vertices[i] =
            (amble_vec3){(float)((column - (side - 1) / 2.0) * grid->cell_x), grid->heights[i],
                         (float)((row - (side - 1) / 2.0) * grid->cell_z)};
        uint32_t cell[] = {i, i + side + 1, i + 1, i, i + side, i + side + 1};
        if (row == side - 1 || column == side - 1)
            continue;
        memcpy(indices + 3 * (size_t)def.triangle_count, cell, sizeof cell);
        def.triangle_count += 2;
    }
    def.vertices = vertices;
    def.indices = indices;
    def.vertex_count = side * side;
    amble_error error;
    double start = cpu_ns();
    amble_ground *mesh = amble_mesh_ground_create(&def, &error);
    need(mesh, &error);
    if (seconds)
        *seconds = (cpu_ns() - start) * 1e-9;
    return mesh;
}

amble_ground *stairs_for(const amble_rig *rig) {
    amble_stairs_def def = amble_stairs_defaults();
    def.scale = amble_rig_leg_length(rig);
    def.tread = TREAD * def.scale;
    def.count = AMBLE_MAX_STAIRS;
    amble_error error;
    amble_ground *stairs = amble_stairs_create(&def, &error);
    need(stairs, &error);
    return stairs;
}

void take_the_stairs(Orders *orders, const CrowdDef *def, GRand *random) {
    double leg = amble_rig_leg_length(def->rig);
    double along = g_rand_double_range(random, 0, 0.5); /* of the flight, the way that it goes */
    bool climbs = g_rand_boolean(random);
    orders->x = leg * g_rand_double_range(random, -HALF_WIDTH, HALF_WIDTH);
    orders->z = leg * (FIRST_RISER + (climbs ? along : 1 - along) * TREAD * (AMBLE_MAX_STAIRS - 1));
    orders->heading = climbs ? 0 : 180;
    orders->command.turn = 0;
}

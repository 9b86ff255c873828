/* Times a mesh against a grid of the same hills: building it, asking it, and walking on it. */
#include <amble/amble.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    QUERIES = 200000,
    WALKERS = 1024,
    WALKERS_IN_ROW = 32,
    PAIRS = 11,
    WALKED_SIDE = 257
};

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void *need(void *thing) {
    if (!thing) {
        fputs("ground-cost: out of memory\n", stderr);
        abort();
    }
    return thing;
}

static amble_ground *hills_of(int side, double cell) {
    amble_hills_def def = amble_hills_defaults();
    def.samples = side;
    def.cell = cell;
    return need(amble_hills_create(&def, NULL));
}

static amble_ground *mesh_of(const amble_grid *grid, double *seconds) {
    int side = grid->columns;
    amble_vec3 *vertices = need(calloc((size_t)side * side, sizeof *vertices));
    uint32_t *indices = need(calloc((size_t)side * side, 6 * sizeof *indices));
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
    double start = cpu_seconds();
    amble_ground *mesh = need(amble_mesh_ground_create(&def, NULL));
    *seconds = cpu_seconds() - start;
    free(vertices);
    free(indices);
    return mesh;
}

/* Single points along a line that winds over the whole mesh, as a walker's would. */
static double query_ns(const amble_ground *mesh, int side) {
    double start = cpu_seconds();
    for (int i = 0; i < QUERIES; i++) {
        float x = (float)(i % 4001) / 4001 - 0.5f, z = (float)i / QUERIES - 0.5f;
        amble_vec3 point = {x * (float)(side - 1), 1e4f, z * (float)(side - 1)};
        amble_hit hit;
        (void)amble_ground_query(mesh, (amble_point){0}, &point, &hit, 1, NULL);
    }
    return (cpu_seconds() - start) * 1e9 / QUERIES;
}

static void time_sizes(void) {
    static const int SIDES[] = {24, 72, 225, 709};
    puts("triangles   build s  query ns");
    for (size_t i = 0; i < sizeof SIDES / sizeof *SIDES; i++) {
        double seconds;
        amble_ground *hills = hills_of(SIDES[i], 1);
        amble_ground *mesh = mesh_of(amble_ground_grid(hills), &seconds);
        printf("%9d %9.3f %9.0f\n", amble_ground_mesh(mesh)->triangles, seconds,
               query_ns(mesh, SIDES[i]));
        amble_ground_destroy(mesh);
        amble_ground_destroy(hills);
    }
}

static amble_world *crowd_on(const amble_ground *ground, const amble_rig *rig, double cell) {
    amble_world_def world_def = amble_world_defaults();
    world_def.ground = ground;
    amble_world *world = need(amble_world_create(&world_def, NULL));
    for (int i = 0; i < WALKERS; i++) {
        amble_walker_def def = amble_walker_defaults(rig);
        int row = i / WALKERS_IN_ROW, column = i % WALKERS_IN_ROW;
        def.at.x = (column - WALKERS_IN_ROW / 2.0) * 5 * cell;
        def.at.z = (row - WALKERS_IN_ROW / 2.0) * 5 * cell;
        def.heading = (float)(i * 37);
        def.command.speed = amble_rig_pace(rig, 0) * (0.6f + 0.05f * (float)(i % 11));
        def.command.turn = 4 * (float)(i % 7 - 3);
        (void)amble_walker_add(world, &def, NULL);
    }
    return world;
}

/* For each walker and tick, over a second. */
static double step_ns(amble_world *world) {
    double start = cpu_seconds();
    for (int tick = 0; tick < AMBLE_TICK_RATE; tick++)
        (void)amble_world_step(world, 1.0 / AMBLE_TICK_RATE, NULL);
    return (cpu_seconds() - start) * 1e9 / AMBLE_TICK_RATE / WALKERS;
}

static int compare_doubles(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static double median(double *values) {
    qsort(values, PAIRS, sizeof *values, compare_doubles);
    return values[PAIRS / 2];
}

/* The two take turns, so that whatever slows the machine slows both. */
static void time_walk(const char *body) {
    amble_rig *rig = need(amble_rig_builtin(body, NULL, NULL));
    double cell = amble_rig_height(rig) / 4, seconds, grid_ns[PAIRS], mesh_ns[PAIRS], ratios[PAIRS];
    amble_ground *hills = hills_of(WALKED_SIDE, cell);
    amble_ground *mesh = mesh_of(amble_ground_grid(hills), &seconds);
    amble_world *on_grid = crowd_on(hills, rig, cell), *on_mesh = crowd_on(mesh, rig, cell);
    for (int pair = 0; pair < PAIRS; pair++) {
        grid_ns[pair] = step_ns(on_grid);
        mesh_ns[pair] = step_ns(on_mesh);
        ratios[pair] = mesh_ns[pair] / grid_ns[pair];
    }
    printf("%-9s %9.0f %9.0f %7.2f\n", body, median(grid_ns), median(mesh_ns), median(ratios));
    amble_world_destroy(on_mesh);
    amble_world_destroy(on_grid);
    amble_ground_destroy(mesh);
    amble_ground_destroy(hills);
    amble_rig_destroy(rig);
}

int main(void) {
    time_sizes();
    puts("\nbody        grid ns   mesh ns   ratio");
    for (int i = 0; amble_builtin_name(i); i++)
        time_walk(amble_builtin_name(i));
    return EXIT_SUCCESS;
}

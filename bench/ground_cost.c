/* Times a mesh against a grid of the same hills: building it, asking it, and walking on it. */
#include "grounds.h"
#include "timing.h"

#include <stdio.h>

enum {
    QUERIES = 200000,
    WALKERS = 1024
};

static amble_ground *hills_of(amble_hills_def def) {
    amble_error error;
    amble_ground *hills = amble_hills_create(&def, &error);
    need(hills, &error);
    return hills;
}

/* Single points along a line that winds over the whole mesh, as a walker's would. */
static double query_ns(const amble_ground *mesh, int side) {
    double start = cpu_ns();
    for (int i = 0; i < QUERIES; i++) {
        float x = (float)(i % 4001) / 4001 - 0.5f, z = (float)i / QUERIES - 0.5f;
        amble_vec3 point = {x * (float)(side - 1), 1e4f, z * (float)(side - 1)};
        amble_hit hit;
        (void)amble_ground_query(mesh, (amble_point){0}, &point, &hit, 1, NULL);
    }
    return (cpu_ns() - start) / QUERIES;
}

static void time_sizes(void) {
    static const int SIDES[] = {24, 72, 225, 709};
    puts("triangles   build s  query ns");
    for (size_t i = 0; i < G_N_ELEMENTS(SIDES); i++) {
        double seconds;
        amble_hills_def def = amble_hills_defaults();
        def.samples = SIDES[i];
        amble_ground *hills = hills_of(def);
        amble_ground *mesh = mesh_of(amble_ground_grid(hills), &seconds);
        printf("%9d %9.3f %9.0f\n", amble_ground_mesh(mesh)->triangle_count, seconds,
               query_ns(mesh, SIDES[i]));
        amble_ground_destroy(mesh);
        amble_ground_destroy(hills);
    }
}

static void time_walk(const char *body) {
    amble_error error;
    amble_rig *rig = amble_rig_builtin(body, NULL, &error);
    need(rig, &error);
    Crowd *on_grid = warm_crowd((CrowdDef){rig, .count = WALKERS});
    amble_ground *mesh = mesh_of(amble_ground_grid(on_grid->ground), NULL);
    Crowd *on_mesh = warm_crowd((CrowdDef){rig, WALKERS, .ground = mesh});
    Race result = race(crowd_on_cpu_clock(on_mesh), crowd_on_cpu_clock(on_grid));
    printf("%-9s %9.0f %9.0f %7.2f\n", body, result.second_ns, result.first_ns,
           result.ratio.median);
    crowd_destroy(on_mesh);
    crowd_destroy(on_grid);
    amble_ground_destroy(mesh);
    amble_rig_destroy(rig);
}

int main(void) {
    time_sizes();
    puts("\nbody        grid ns   mesh ns   ratio");
    for (int i = 0; amble_builtin_name(i); i++)
        time_walk(amble_builtin_name(i));
    return 0;
}

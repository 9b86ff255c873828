/* Levels for tests, put together from boxes and quadrilaterals. */
#ifndef AMBLE_TESTS_SUPPORT_LEVEL_H
#define AMBLE_TESTS_SUPPORT_LEVEL_H

#include <amble/amble.h>

#include <stdlib.h>

enum {
    LEVEL_CORNERS = 6000
};

typedef struct {
    amble_vec3 corners[LEVEL_CORNERS];
    int count;
} Level;

/* Its two triangles are wound opposite ways, since nothing may depend on that. */
static inline void add_quad(Level *level, amble_vec3 a, amble_vec3 b, amble_vec3 c, amble_vec3 d) {
    amble_vec3 corners[] = {a, b, c, a, d, c};
    if (level->count + 6 > LEVEL_CORNERS)
        abort();
    memcpy(level->corners + level->count, corners, sizeof corners);
    level->count += 6;
}

/* From `low`'s height at its least Z to `high`'s at its greatest. */
static inline void add_slope(Level *level, amble_vec3 low, amble_vec3 high) {
    add_quad(level, low, (amble_vec3){high.x, low.y, low.z}, high,
             (amble_vec3){low.x, high.y, high.z});
}

static inline void add_box(Level *level, amble_vec3 low, amble_vec3 high) {
    amble_vec3 c[8];
    for (int i = 0; i < 8; i++)
        c[i] = (amble_vec3){i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z};
    for (int side = 0; side < 2; side++) {
        int x = side, y = 2 * side, z = 4 * side;
        add_quad(level, c[x], c[x + 2], c[x + 6], c[x + 4]);
        add_quad(level, c[y], c[y + 1], c[y + 5], c[y + 4]);
        add_quad(level, c[z], c[z + 1], c[z + 3], c[z + 2]);
    }
}

static inline amble_ground *ground_of_level(const Level *level) {
    amble_mesh_ground_def def = amble_mesh_ground_defaults();
    def.vertices = level->corners;
    def.vertex_count = level->count;
    def.triangle_count = level->count / 3;
    return amble_mesh_ground_create(&def, NULL);
}

#endif

/* The nearest place where a body can stand. It may look at the whole ground, which suits a start
 * or a message, and not a step. */
#include <math.h>

#include "base/error.h"
#include "base/vector.h"
#include "ground/mesh.h"
#include "ground/space.h"

#define BLIND_RINGS 256  /* that are tried on ground with no cells to go by */
#define FAR_ABOVE 1e8    /* metres: from here, only the level distance counts */
#define LEAST_PACE 0.01f /* metres */
#define FIRST_INSET 2.2f /* paces from a triangle's outline: just over the body's radius */

enum {
    MOST_STOREYS = 256,
    RIM = 8,
    TRIES_IN_TRIANGLE = 8
};

typedef struct {
    const amble_ground *ground;
    Bulk bulk;
    amble_point wanted, best;
    double distance; /* squared, to the best */
} Search;

static double squared_distance(const Search *s, amble_point p) {
    double x = p.x - s->wanted.x, y = isinf(s->wanted.y) ? 0 : p.y - s->wanted.y,
           z = p.z - s->wanted.z;
    return x * x + y * y + z * z;
}

static bool bears_all_round(const Search *s, amble_point feet) {
    float leeway = s->bulk.step + s->bulk.slope * s->bulk.radius, heights[RIM];
    amble_vec3 points[RIM];
    for (int i = 0; i < RIM; i++) {
        Turn way = turn_of((float)i * (2 * PI / RIM));
        points[i] = (amble_vec3){s->bulk.radius * way.sin, leeway, s->bulk.radius * way.cos};
    }
    amb_ground_heights(s->ground, feet, points, heights, RIM);
    for (int i = 0; i < RIM; i++)
        if (!(absolute(heights[i]) <= leeway))
            return false;
    return true;
}

/* Tries the floor at or below a point. */
static bool try_below(Search *s, amble_point from) {
    amble_vec3 normal;
    amble_point feet = {from.x, amble_ground_height(s->ground, from, &normal), from.z};
    double distance = squared_distance(s, feet);
    if (isnan(feet.y) || distance >= s->distance ||
        square(normal.x) + square(normal.z) > square(s->bulk.slope * normal.y) + 1e-6f ||
        !bears_all_round(s, feet) || !amb_has_room(s->ground, feet, feet, &s->bulk))
        return false;
    s->best = feet;
    s->distance = distance;
    return true;
}

/* Square rings of places around a middle, outward until none can be nearer. */
static void search_rings(Search *s, amble_point middle, double pace, int rings) {
    for (int ring = 0; ring <= rings; ring++) {
        double reach = ring * pace;
        if (reach * reach >= s->distance)
            return;
        for (int i = -ring; i <= ring; i++) {
            double along = i * pace;
            try_below(s, (amble_point){middle.x + along, middle.y, middle.z - reach});
            try_below(s, (amble_point){middle.x + along, middle.y, middle.z + reach});
            try_below(s, (amble_point){middle.x - reach, middle.y, middle.z + along});
            try_below(s, (amble_point){middle.x + reach, middle.y, middle.z + along});
        }
    }
}

static double pace_of(const Search *s) {
    return (double)at_least(s->bulk.radius / 2, LEAST_PACE);
}

/* The middle of every cell that is not a hole, from the nearest row outward. */
static void search_cells(Search *s, const amble_grid *grid) {
    double west = (2 - grid->columns) * grid->cell_x / 2,
           north = (2 - grid->rows) * grid->cell_z / 2;
    int first = (int)clamp_double((s->wanted.z - north) / grid->cell_z, 0, grid->rows - 2);
    for (int i = 0; i < 2 * grid->rows; i++) {
        int row = i % 2 ? first + (i + 1) / 2 : first - i / 2;
        for (int column = 0; row >= 0 && row < grid->rows - 1 && column < grid->columns - 1;
             column++) {
            float height = grid->heights[row * grid->columns + column];
            amble_point place = {west + column * grid->cell_x, 0, north + row * grid->cell_z};
            if (!isnan(height) && squared_distance(s, place) < s->distance)
                try_below(s, place);
        }
    }
}

static Vec nearest_on_edge(Vec a, Vec b) {
    Vec along = subtract(b, a);
    return add_scaled(a, along, clamp(-dot(a, along) / at_least(dot(along, along), 1e-30f), 0, 1));
}

/* From the point of its outline that is nearest, in ever longer paces toward its middle. */
static void search_triangle(Search *s, const Origin *origin, const Leaf *leaf, int triangle) {
    Vec corners[3], middle = {0}, nearest = {INFINITY, 0, 0};
    float top = -INFINITY;
    for (int i = 0; i < 3; i++) {
        corners[i] = vec_from(corner_from(origin, leaf, triangle, i));
        top = greater(top, leaf->corners[i][1][triangle]);
        corners[i].y = isinf(s->wanted.y) ? 0 : corners[i].y;
        middle = add_scaled(middle, corners[i], 1 / 3.0f);
    }
    for (int i = 0; i < 3; i++) {
        Vec on_edge = nearest_on_edge(corners[i], corners[(i + 1) % 3]);
        nearest = dot(on_edge, on_edge) < dot(nearest, nearest) ? on_edge : nearest;
    }
    if ((double)dot(nearest, nearest) >= s->distance)
        return;
    float way = length(subtract(middle, nearest)), pace = FIRST_INSET * (float)pace_of(s);
    for (int i = 0; i < TRIES_IN_TRIANGLE; i++, pace *= 2) {
        bool last = pace >= way || i + 1 == TRIES_IN_TRIANGLE;
        Vec at = add_scaled(nearest, subtract(middle, nearest), last ? 1 : pace / way);
        amble_point from = {s->wanted.x + (double)at.x, (double)top, s->wanted.z + (double)at.z};
        if (try_below(s, from) || last)
            return;
    }
}

static void search_mesh(Search *s, const Mesh *mesh) {
    Origin origin =
        origin_at((amble_point){s->wanted.x, isinf(s->wanted.y) ? 0 : s->wanted.y, s->wanted.z});
    for (int i = 0; i < mesh->leaf_count; i++)
        for (int triangle = 0; triangle < FAN; triangle++)
            if (!isnan(mesh->leaves[i].per_area[triangle]))
                search_triangle(s, &origin, &mesh->leaves[i], triangle);
}

/* Every floor from a height down. They are at least a step apart, or the lower one has no room. */
static void search_column(Search *s, double top) {
    double fall = (double)at_least(s->bulk.step, LEAST_PACE);
    amble_point from = {s->wanted.x, top, s->wanted.z};
    for (int i = 0; i < MOST_STOREYS && !isnan(from.y); i++) {
        try_below(s, from);
        from.y = amble_ground_height(s->ground, from, NULL) - fall;
    }
}

bool amble_ground_nearest(const amble_ground *ground, amble_point wanted, const amble_bulk *bulk,
                          amble_point *found, amble_error *error) {
    Search s = {.ground = ground, .wanted = wanted, .distance = HUGE_VAL};
    if (!found)
        return amb_fail(error, AMBLE_INVALID, "the place to fill in is null");
    if (!isfinite(wanted.x) || !isfinite(wanted.z))
        return amb_fail(error, AMBLE_INVALID, "the place to search from is not finite");
    if (!amb_read_bulk(&s.bulk, bulk, error))
        return false;
    const amble_grid *grid = amble_ground_grid(ground);
    if (grid || !(fabs(wanted.y) < FAR_ABOVE))
        s.wanted.y = HUGE_VAL;
    search_column(&s, s.wanted.y);
    if (isinf(s.distance)) {
        search_column(&s, HUGE_VAL);
        if (grid)
            search_cells(&s, grid);
        else if (ground && ground->mesh)
            search_mesh(&s, ground->mesh);
        /* Cells and triangles may be far larger than the body, so it looks closely as well. */
        search_rings(&s, s.wanted, pace_of(&s), BLIND_RINGS);
    }
    if (isinf(s.distance))
        return amb_fail(error, AMBLE_NO_GROUND,
                        "nowhere on the ground is there room for a body %.3g m tall",
                        (double)s.bulk.height);
    *found = s.best;
    return true;
}

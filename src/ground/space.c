/* Lines and bodies against any ground: exactly where it has a mesh, and else by its heights. */
#include "ground/space.h"

#include <math.h>

#include "base/error.h"
#include "base/vector.h"
#include "ground/walls.h"

#define LARGEST_BULK 1e6f   /* metres */
#define LEAST_STEP 1e-3f    /* of its height */
#define STEEPEST_BULK 89.0f /* degrees */
#define BLIND_STRIDE 0.05   /* metres between looks at ground that has no cells to go by */
#define CAST_HALVINGS 24    /* of a stride: as many as a float has bits */

enum {
    MOST_STRIDES = 1 << 16,
    MOST_PIECES = 1 << 12,
    RING = 8
};

static double level_distance(amble_point from, amble_point to) {
    return sqrt((to.x - from.x) * (to.x - from.x) + (to.z - from.z) * (to.z - from.z));
}

static bool is_a_line(amble_point from, amble_point to) {
    return level_distance(from, to) + fabs(to.y - from.y) < 4 * (double)GREATEST_HEIGHT;
}

static int pieces_of(double whole, double piece, int most) {
    return whole < piece * most ? (int)(whole / piece) + 1 : most;
}

static const Mesh *mesh_of(const amble_ground *ground) {
    return ground ? ground->mesh : NULL;
}

/* ---- Lines ----------------------------------------------------------------------------------- */

/* Whether the ground that is seen from one point of a line has risen past it by another. */
static bool passes_under(const amble_ground *ground, amble_point from, amble_point to) {
    amble_vec3 eye = {0, (float)(from.y > to.y ? from.y - to.y : 0), 0};
    float height;
    amb_ground_heights(ground, to, &eye, &height, 1);
    return height >= 0;
}

static double cast_by_heights(const amble_ground *ground, amble_point from, amble_point to,
                              amble_vec3 *normal) {
    const amble_grid *grid = amble_ground_grid(ground);
    double stride = BLIND_STRIDE;
    if (grid)
        stride = (grid->cell_x < grid->cell_z ? grid->cell_x : grid->cell_z) / 2;
    int strides = ground ? pieces_of(level_distance(from, to), stride, MOST_STRIDES) : 1;
    for (int i = 0; i <= strides; i++) {
        double clear = (i > 0 ? i - 1.0 : 0) / strides, under = (double)i / strides;
        amble_point last = place_between(from, to, clear);
        if (!passes_under(ground, last, place_between(from, to, under)))
            continue;
        for (int halving = 0; halving < CAST_HALVINGS; halving++) {
            double middle = (clear + under) / 2;
            *(passes_under(ground, last, place_between(from, to, middle)) ? &under : &clear) =
                middle;
        }
        amble_point met = place_between(from, to, under);
        met.y = met.y > last.y ? met.y : last.y;
        (void)amble_ground_height(ground, met, normal);
        return under;
    }
    return (double)NAN;
}

double amble_ground_cast(const amble_ground *ground, amble_point from, amble_point to,
                         amble_vec3 *normal) {
    amble_vec3 facing = {0, 1, 0};
    double share = (double)NAN, level = level_distance(from, to), rise = to.y - from.y;
    if (is_a_line(from, to) && !amble_ground_mesh(ground))
        share = cast_by_heights(ground, from, to, &facing);
    if (is_a_line(from, to) && mesh_of(ground)) {
        double most = isnan(share) ? 1 : share;
        amble_vec3 reach = {(float)((to.x - from.x) * most), (float)(rise * most),
                            (float)((to.z - from.z) * most)};
        float met = amb_mesh_cast(ground->mesh, from, (amble_vec3){0}, reach, &facing);
        share = isnan(met) ? share : (double)met * most;
    }
    if (normal)
        *normal = facing;
    return share * sqrt(level * level + rise * rise);
}

/* ---- Bodies ---------------------------------------------------------------------------------- */

static bool is_size(float metres) {
    return metres >= 0 && metres <= LARGEST_BULK;
}

bool amb_read_bulk(Bulk *bulk, const amble_bulk *given, amble_error *error) {
    amble_bulk known = amble_bulk_defaults();
    if (!amb_read_sized(&known, given, "bulk", error))
        return false;
    if (!is_size(known.radius) || !is_size(known.height) || !is_size(known.step) ||
        !(known.slope >= 0 && known.slope <= 90))
        return amb_fail(error, AMBLE_INVALID,
                        "a bulk needs a radius, a height and a step that are lengths, and a slope "
                        "of 0 to 90 degrees");
    Turn slope = turn_of(at_most(known.slope, STEEPEST_BULK) * RADIANS_PER_DEGREE);
    /* The floor that it stands on must not count, however it is rounded. */
    float step = greater(known.step, LEAST_STEP * known.height);
    *bulk = (Bulk){known.radius, known.height, step, slope.sin / slope.cos};
    return true;
}

/* In level pieces, each of which is off the true line by a small part of a step. */
static bool clears_mesh(const Mesh *mesh, amble_point from, amble_point to, const Bulk *bulk) {
    double distance = level_distance(from, to), rise = to.y - from.y;
    int pieces = pieces_of(fabs(rise), (double)bulk->step / 4 + 1e-6, MOST_PIECES);
    float run = (float)(distance / pieces);
    Hull hull = {.feet = {0, (float)(rise / pieces / 2), 0},
                 .ahead_x = distance > 0 ? (float)((to.x - from.x) / distance) : 0,
                 .ahead_z = distance > 0 ? (float)((to.z - from.z) / distance) : 1,
                 .front = run + bulk->radius,
                 .back = bulk->radius,
                 .flank = bulk->radius,
                 .corner = bulk->radius,
                 .step = bulk->step,
                 .slope = bulk->slope,
                 .run = run,
                 .height = bulk->height};
    for (int i = 0; i < pieces; i++)
        if (amb_mesh_meets(mesh, place_between(from, to, (double)i / pieces), &hull))
            return false;
    return true;
}

/* Looks down from its top: in the middle, halfway out and at its rim. */
static bool clears_heights_at(const amble_ground *ground, amble_point feet, const Bulk *bulk) {
    amble_vec3 points[2 * RING + 1];
    float heights[2 * RING + 1], most[2 * RING + 1];
    for (int i = 0; i <= 2 * RING; i++) {
        int ring = (i + RING - 1) / RING;
        float radius = bulk->radius * (float)ring / 2;
        Turn way = turn_of((float)i * (2 * PI / RING));
        points[i] = (amble_vec3){radius * way.sin, bulk->height, radius * way.cos};
        most[i] = bulk->step + bulk->slope * radius;
    }
    amb_ground_heights(ground, feet, points, heights, 2 * RING + 1);
    for (int i = 0; i <= 2 * RING; i++)
        if (heights[i] > most[i])
            return false;
    return true;
}

static bool clears_heights(const amble_ground *ground, amble_point from, amble_point to,
                           const Bulk *bulk) {
    double distance = level_distance(from, to);
    double stride = bulk->radius > 0 ? (double)bulk->radius / 2 : BLIND_STRIDE;
    int strides = distance > 0 ? pieces_of(distance, stride, MOST_STRIDES) : 0;
    for (int i = 0; i <= strides; i++)
        if (!clears_heights_at(ground, place_between(from, to, i ? (double)i / strides : 0), bulk))
            return false;
    return true;
}

bool amb_has_room(const amble_ground *ground, amble_point from, amble_point to, const Bulk *bulk) {
    return (!mesh_of(ground) || clears_mesh(ground->mesh, from, to, bulk)) &&
           (amble_ground_mesh(ground) || clears_heights(ground, from, to, bulk));
}

bool amble_ground_has_room(const amble_ground *ground, amble_point from, amble_point to,
                           const amble_bulk *bulk, amble_error *error) {
    Bulk known = {0};
    if (!is_a_line(from, to))
        return amb_fail(error, AMBLE_INVALID, "the ends of the line are not both finite");
    return amb_read_bulk(&known, bulk, error) &&
           (amb_has_room(ground, from, to, &known) ||
            amb_fail(error, AMBLE_NO_GROUND, "the ground is in the body's way"));
}

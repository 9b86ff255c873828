/* A walker's size, and whether there is room for it. */
#include "steer/scout.h"

#include "gait/tick/root.h"
#include "ground/space.h"
#include "ground/walls.h"

/* The scout is a little more careful than the walker, which may not cross just where it did. */
#define SHARE_OF_STEP 0.99f
#define SHARE_OF_SLOPE 0.92f
#define FOOT_TUCK 0.2f      /* that a foot moves inward to stay on a ledge... */
#define NARROW_STANCE 0.25f /* ...unless it is this near the middle already */

#define COARSEST_DETAIL 0.15f /* between samples, however large a grid's cells are */
#define FINEST_DETAIL 0.025f  /* and however small */
#define SPARE_ROOM 0.15f      /* around a body that can turn freely */

enum {
    MOST_LANES = AMBLE_GROUND_BATCH
};

static float detail_of(const amble_ground *ground, float unit) {
    const amble_grid *grid = amble_ground_grid(ground);
    if (!grid)
        return COARSEST_DETAIL;
    float cell = (float)(grid->cell_x < grid->cell_z ? grid->cell_x : grid->cell_z);
    return clamp(cell / unit, FINEST_DETAIL, COARSEST_DETAIL);
}

Scout amb_scout_for(const Subject *subject) {
    const Body *body = subject->body;
    const Sole *sole = &body->limbs[0].sole;
    Limits limits = subject->planner->limits;
    float stance = body->half_stance + sole->left;
    return (Scout){.ground = subject->ground,
                   .unit = subject->gait->unit,
                   .limits = {SHARE_OF_STEP * limits.step_up, SHARE_OF_STEP * limits.drop,
                              SHARE_OF_SLOPE * limits.slope},
                   .front = body->extent.z,
                   .flank = body->extent.x,
                   .height = body->extent.y,
                   .has_one_floor = !subject->ground || amble_ground_grid(subject->ground),
                   .is_wary = subject->ground && subject->ground->kind->may_change,
                   .feet_ahead = body->half_length + sole->tip,
                   .feet_aside = greater(stance - FOOT_TUCK, lesser(stance, NARROW_STANCE)),
                   .widest_gap = widest_gap(body),
                   .look =
                       greater(at_most(LOOK_SHARE * body->extent.y, HIGHEST_LOOK), limits.step_up),
                   .detail = detail_of(subject->ground, subject->gait->unit)};
}

double amb_floor_below(const Scout *scout, amble_point place) {
    bool any = __builtin_isnan(place.y);
    amble_vec3 eye = {0, any ? GREATEST_HEIGHT : scout->limits.step_up * scout->unit, 0};
    place.y = any ? 0 : place.y;
    float height;
    amb_ground_heights(scout->ground, place, &eye, &height, 1);
    return place.y + (double)height;
}

static float underside_of(const Scout *scout) {
    return lesser(scout->limits.step_up, scout->height / 2);
}

/* Fills in what is the same for every hull, and takes it to metres. */
static bool meets_mesh(const Scout *scout, const Strip *strip, Hull hull) {
    if (!scout->ground || !scout->ground->mesh)
        return false;
    float unit = scout->unit;
    hull = (Hull){.feet = vec3_from(scaled(strip->feet, unit)),
                  .ahead_x = strip->ahead.x,
                  .ahead_z = strip->ahead.z,
                  .front = hull.front * unit,
                  .back = hull.back * unit,
                  .flank = strip->flank * unit,
                  .corner = hull.corner * unit,
                  .step = underside_of(scout) * unit,
                  .slope = scout->limits.slope,
                  .run = hull.run * unit,
                  .height = scout->height * unit};
    return amb_mesh_meets(scout->ground->mesh, strip->origin, &hull);
}

/* Whether the ground stands up into the body, along a line across it that is `along` ahead, and
 * `past` beyond its lowest point. */
static bool meets_heights(const Scout *scout, const Strip *strip, float along, float flank,
                          float past) {
    amble_vec3 points[MOST_LANES] = {0};
    float heights[MOST_LANES], asides[MOST_LANES];
    int gaps = (int)at_most(2 * flank / scout->detail + 1, MOST_LANES - 1);
    Vec middle = add_scaled(strip->feet, strip->ahead, along);
    Vec left = {strip->ahead.z, 0, -strip->ahead.x};
    middle.y += scout->height;
    for (int i = 0; i <= gaps; i++) {
        asides[i] = flank * (2 * (float)i / (float)gaps - 1);
        points[i] = vec3_from(scaled(add_scaled(middle, left, asides[i]), scout->unit));
    }
    amb_ground_heights(scout->ground, strip->origin, points, heights, gaps + 1);
    for (int i = 0; i <= gaps; i++) {
        float rise = heights[i] / scout->unit - strip->feet.y - underside_of(scout);
        if (rise > 0 &&
            square(rise) > square(scout->limits.slope) * (square(asides[i]) + square(past)))
            return true;
    }
    return false;
}

static bool has_heights(const Scout *scout) {
    return scout->ground && !amble_ground_mesh(scout->ground);
}

bool amb_is_strip_clear(const Scout *scout, const Strip *strip) {
    if (meets_mesh(scout, strip, (Hull){.front = strip->length, .run = strip->length}))
        return false;
    int rows = has_heights(scout) ? (int)(strip->length / scout->detail + 0.999f) : 0;
    for (int row = 0; row < rows; row++)
        if (meets_heights(scout, strip, strip->length * (float)row / (float)rows, strip->flank, 0))
            return false;
    return true;
}

bool amb_fits(const Scout *scout, amble_point feet, float heading) {
    Strip strip = {.origin = feet, .ahead = forward_of(turn_of(heading)), .flank = scout->flank};
    float front = scout->front, corner = lesser(front, scout->flank);
    if (meets_mesh(scout, &strip, (Hull){.front = front, .back = front, .corner = corner}))
        return false;
    int gaps = (int)(2 * front / scout->detail) + 1;
    for (int row = 0; has_heights(scout) && row <= gaps; row++) {
        float along = front * (2 * (float)row / (float)gaps - 1);
        float into_corner = at_least(absolute(along) - (front - corner), 0);
        float flank =
            scout->flank - corner + square_root(at_least(square(corner) - square(into_corner), 0));
        if (meets_heights(scout, &strip, along, flank, along))
            return false;
    }
    return true;
}

bool amb_is_roomy(const Scout *scout, amble_point feet) {
    float unit = scout->unit;
    Bulk bulk = {.radius = (greater(scout->front, scout->flank) + SPARE_ROOM) * unit,
                 .height = scout->height * unit,
                 .step = underside_of(scout) * unit,
                 .slope = scout->limits.slope};
    return amb_has_room(scout->ground, feet, feet, &bulk);
}

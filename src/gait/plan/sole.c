/* Laying a sole on ground that is more or less smooth. */
#include "gait/plan/planning.h"

#define SHARP_CREST 0.008f /* metres of unevenness under a sole */
#define OVER_AN_EDGE 0.04f /* metres above the ground; any less is only a crest */
#define IN_THE_AIR 0.008f  /* metres above the ground */

enum {
    SOLE_ROWS = 5,
    SOLE_COLUMNS = 3,
    SOLE_POINTS = SOLE_ROWS * SOLE_COLUMNS
};

/* From -1 to 1 across a row or a column of points. */
static float spread(int index, int count) {
    return 2 * (float)index / (float)(count - 1) - 1;
}

static int highest_point(const Vec *offsets, const float *heights, Vec slope) {
    int top = 0;
    for (int i = 1; i < SOLE_POINTS; i++)
        top = heights[i] - heights[top] > dot(slope, subtract(offsets[i], offsets[top])) ? i : top;
    return top;
}

/* A sole that touches only at one end tips until another row of it touches too, as a board would.
 * Returns that change of its lengthwise slope. */
static float tipping(const Vec *offsets, const float *heights, Vec slope, int top) {
    float inward = offsets[top].z < 0 ? 1 : -1, least = __builtin_inff();
    for (int i = 0; i < SOLE_POINTS; i++) {
        float run = inward * (offsets[i].z - offsets[top].z);
        float gap = heights[top] - heights[i] + dot(slope, subtract(offsets[i], offsets[top]));
        if (run > 0)
            least = lesser(least, gap / run);
    }
    return offsets[top].z == 0 ? 0 : -inward * least;
}

/* A sole's rectangle, laid level above a foothold. */
typedef struct {
    Vec centre, half;
    Turn yaw;
} Patch;

static void sample_patch(const Planning *p, const Patch *patch, const Vec *offsets, float *heights,
                         int count) {
    amble_vec3 points[SOLE_POINTS];
    for (int i = 0; i < count; i++) {
        Vec point = add_scaled(patch->centre, left_of(patch->yaw), offsets[i].x);
        points[i] = vec3_from(add_scaled(point, forward_of(patch->yaw), offsets[i].z));
    }
    amb_heights_under(p, points, heights, count);
}

/* A sharp crest may stand between the samples, so this looks again around the highest. */
static float level_around(const Planning *p, const Patch *patch, Vec top, Vec slope) {
    Vec offsets[SOLE_POINTS];
    float heights[SOLE_POINTS], level = -__builtin_inff();
    for (int i = 0; i < SOLE_POINTS; i++) {
        float x =
            top.x + patch->half.x * spread(i % SOLE_COLUMNS, SOLE_COLUMNS) / (SOLE_COLUMNS - 1);
        float z =
            top.z + patch->half.z * spread(i / SOLE_COLUMNS, SOLE_ROWS) * 1.5f / (SOLE_ROWS - 1);
        offsets[i] = (Vec){clamp(x, -patch->half.x, patch->half.x), 0,
                           clamp(z, -patch->half.z, patch->half.z)};
    }
    sample_patch(p, patch, offsets, heights, SOLE_POINTS);
    for (int i = 0; i < SOLE_POINTS; i++)
        level = greater(heights[i] - dot(slope, offsets[i]), level);
    return level;
}

/* The points are a centred grid, so each slope is fitted by itself. */
static Vec least_squares_slope(const Vec *offsets, const float *heights) {
    Vec moment = {0}, inertia = {1e-12f, 0, 1e-12f};
    for (int i = 0; i < SOLE_POINTS; i++) {
        moment = add_scaled(moment, offsets[i], heights[i] - heights[SOLE_POINTS / 2]);
        inertia = add(inertia, (Vec){square(offsets[i].x), 0, square(offsets[i].z)});
    }
    return (Vec){moment.x / inertia.x, 0, moment.z / inertia.z};
}

/* A plane through points all over the sole, raised onto the highest of them. One height and normal
 * under the ankle would sink the heel or the toe in any hollow. */
float amb_fit_sole(const Planning *p, int limb, Foothold *foothold) {
    const Sole *sole = &p->body->limbs[limb].sole;
    Turn yaw = turn_of(foothold->yaw);
    Vec middle = {(sole->left + sole->right) / 2, LOOK_FROM, (sole->tip + sole->heel) / 2};
    Patch patch = {add(foothold->place, rotated(turned_y(identity_basis(), yaw), middle)),
                   {(sole->left - sole->right) / 2, 0, (sole->tip - sole->heel) / 2},
                   yaw};
    Vec offsets[SOLE_POINTS];
    float heights[SOLE_POINTS];
    for (int i = 0; i < SOLE_POINTS; i++)
        offsets[i] = (Vec){patch.half.x * spread(i % SOLE_COLUMNS, SOLE_COLUMNS), 0,
                           patch.half.z * spread(i / SOLE_COLUMNS, SOLE_ROWS)};
    sample_patch(p, &patch, offsets, heights, SOLE_POINTS);
    Vec slope = least_squares_slope(offsets, heights);
    if (!__builtin_isfinite(slope.x + slope.z))
        return __builtin_nanf("");

    int top = highest_point(offsets, heights, slope);
    slope.z += tipping(offsets, heights, slope, top);
    float level = heights[top] - dot(slope, offsets[top]), lowest = level;
    for (int i = 0; i < SOLE_POINTS; i++)
        lowest = lesser(lowest, heights[i] - dot(slope, offsets[i]));
    if (level - lowest > SHARP_CREST)
        level = greater(level_around(p, &patch, offsets[top], slope), level);

    Vec gradient = add_scaled(scaled(left_of(yaw), slope.x), forward_of(yaw), slope.z);
    foothold->place.y = level - dot(slope, middle);
    foothold->slope_x = gradient.x;
    foothold->slope_z = gradient.z;
    return level - lowest;
}

/* From a point along the sole down to the ground. NaN over a hole. */
static float gap_under(const Planning *p, const Foothold *foothold, float along) {
    Vec point = on_sole(frame_of(*foothold), (Vec){0, 0, along});
    return point.y - amb_height_under(p, add(point, (Vec){0, LOOK_FROM, 0}));
}

void amb_note_overhang(const Planning *p, int limb, const Foothold *foothold) {
    const Sole *sole = &p->body->limbs[limb].sole;
    Leg *leg = &p->planner->legs[limb];
    leg->at_edge = p->searched;
    bool may_overhang = p->searched || p->unevenness > IN_THE_AIR;
    leg->heel_in_air = may_overhang && !(gap_under(p, foothold, sole->heel) < IN_THE_AIR);
    float gap = may_overhang ? gap_under(p, foothold, sole->ball) : 0;
    leg->ball_in_air = !(gap < OVER_AN_EDGE);
    leg->ball_hovers = !(gap < IN_THE_AIR);
}

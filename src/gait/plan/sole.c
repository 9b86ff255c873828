/* Laying a sole on ground that is more or less smooth. */
#include "gait/plan/feet.h"

#define SHARP_CREST 0.008f   /* metres of unevenness under a sole, from which it looks again */
#define SECOND_LOOK 1.5f     /* gaps between rows, that it then covers along the sole */
#define OVER_AN_EDGE 0.04f   /* metres above the ground; any less is only a crest */
#define IN_THE_AIR 0.008f    /* metres above the ground, at which a heel or a ball is off it */
#define LEAST_INERTIA 1e-12f /* m^2, for a sole with no width or no length */

enum {
    SOLE_ROWS = 5,    /* from heel to tip */
    SOLE_COLUMNS = 3, /* each edge, and the middle */
    SOLE_POINTS = SOLE_ROWS * SOLE_COLUMNS
};

/* From -1 to 1 across the sole and along it. One more point fills the last vector. */
static const float ACROSS[SOLE_POINTS + 1] = {-1, 0, 1, -1, 0, 1, -1, 0, 1, -1, 0, 1, -1, 0, 1};
static const float ALONG[SOLE_POINTS + 1] = {-1, -1,   -1,   -0.5f, -0.5f, -0.5f, 0, 0,
                                             0,  0.5f, 0.5f, 0.5f,  1,     1,     1};

/* A sole's rectangle, laid level above a foothold. */
typedef struct {
    Vec center, half;
    Turn yaw;
} Patch;

/* The ground under points of it, which are in its own axes. */
typedef struct {
    float x[SOLE_POINTS + 1], z[SOLE_POINTS + 1], heights[SOLE_POINTS + 1];
} Samples;

static void sample_patch(const Planning *p, const Patch *patch, Samples *samples) {
    Probes probes;
    probes.count = COUNT_OF(samples->x);
    for (int i = 0; i < COUNT_OF(samples->x); i++) {
        Vec point = add_scaled(patch->center, left_of(patch->yaw), samples->x[i]);
        point = add_scaled(point, forward_of(patch->yaw), samples->z[i]);
        set_probe(&probes, i, point.x, patch->center.y, point.z);
    }
    amb_heights_under(p, &probes, samples->heights);
}

/* The rise of a slope from one sample to another. */
static float rise_between(const Samples *samples, Vec slope, int from, int to) {
    return slope.x * (samples->x[to] - samples->x[from]) +
           slope.z * (samples->z[to] - samples->z[from]);
}

/* The height at the middle of a plane with this slope through a sample. */
static float level_of(const Samples *samples, Vec slope, int i) {
    return samples->heights[i] - (slope.x * samples->x[i] + slope.z * samples->z[i]);
}

static int highest_point(const Samples *samples, Vec slope) {
    int top = 0;
    for (int i = 1; i < SOLE_POINTS; i++)
        if (samples->heights[i] - samples->heights[top] > rise_between(samples, slope, top, i))
            top = i;
    return top;
}

/* A sole that touches only at one end tips until another row of it touches too, as a board would.
 * Returns that change of its lengthwise slope. */
static float tipping(const Samples *samples, Vec slope, int top) {
    if (samples->z[top] == 0)
        return 0;
    float inward = samples->z[top] < 0 ? 1 : -1, tilts[SOLE_POINTS + 1];
    for (int i = 0; i < COUNT_OF(tilts); i++) {
        float gap =
            samples->heights[top] - samples->heights[i] + rise_between(samples, slope, top, i);
        tilts[i] = gap / (inward * (samples->z[i] - samples->z[top]));
    }
    int row = top / SOLE_COLUMNS;
    int first = inward > 0 ? (row + 1) * SOLE_COLUMNS : 0;
    int end = inward > 0 ? SOLE_POINTS : row * SOLE_COLUMNS;
    float least = __builtin_inff();
    for (int i = first; i < end; i++)
        least = lesser(least, tilts[i]);
    return -inward * least;
}

/* A sharp crest may stand between the samples, so this looks again around the highest. */
static float level_around(const Planning *p, const Patch *patch, Vec top, Vec slope) {
    Samples samples;
    for (int i = 0; i < COUNT_OF(samples.x); i++) {
        float x = top.x + patch->half.x * ACROSS[i] / (SOLE_COLUMNS - 1);
        float z = top.z + patch->half.z * ALONG[i] * SECOND_LOOK / (SOLE_ROWS - 1);
        samples.x[i] = clamp(x, -patch->half.x, patch->half.x);
        samples.z[i] = clamp(z, -patch->half.z, patch->half.z);
    }
    sample_patch(p, patch, &samples);
    float level = -__builtin_inff();
    for (int i = 0; i < SOLE_POINTS; i++)
        level = greater(level_of(&samples, slope, i), level);
    return level;
}

/* The points are a centred grid, so each slope is fitted by itself. */
static Vec least_squares_slope(const Samples *samples) {
    Vec moment = {0}, inertia = {LEAST_INERTIA, 0, LEAST_INERTIA};
    for (int i = 0; i < SOLE_POINTS; i++) {
        Vec offset = {samples->x[i], 0, samples->z[i]};
        moment =
            add_scaled(moment, offset, samples->heights[i] - samples->heights[SOLE_POINTS / 2]);
        inertia = add(inertia, (Vec){square(offset.x), 0, square(offset.z)});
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
    Samples samples;
    for (int i = 0; i < COUNT_OF(samples.x); i++) {
        samples.x[i] = patch.half.x * ACROSS[i];
        samples.z[i] = patch.half.z * ALONG[i];
    }
    sample_patch(p, &patch, &samples);
    Vec slope = least_squares_slope(&samples);
    if (!__builtin_isfinite(slope.x + slope.z))
        return __builtin_nanf("");

    int top = highest_point(&samples, slope);
    slope.z += tipping(&samples, slope, top);
    float level = level_of(&samples, slope, top), lowest = level;
    for (int i = 0; i < SOLE_POINTS; i++)
        lowest = lesser(lowest, level_of(&samples, slope, i));
    if (level - lowest > SHARP_CREST)
        level = greater(level_around(p, &patch, (Vec){samples.x[top], 0, samples.z[top]}, slope),
                        level);

    Vec gradient = add_scaled(scaled(left_of(yaw), slope.x), forward_of(yaw), slope.z);
    foothold->place.y = level - dot(slope, middle);
    foothold->slope_x = gradient.x;
    foothold->slope_z = gradient.z;
    return level - lowest;
}

/* From a point along the sole down to the ground. NaN over a hole. */
static float gap_under(const Planning *p, const Foothold *foothold, float along) {
    Vec point = on_sole(frame_of(*foothold), (Vec){0, 0, along});
    return point.y - amb_height_under(p, eye_over(point));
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

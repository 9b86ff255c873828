/* Static balance: how far inside the polygon of its planted soles a walker's centre of mass is. */
#include <amble/scene.h>

#include <math.h>

enum {
    SOLE_CORNERS = 4
};

/* On the level, from the centre of mass. */
typedef struct {
    double x, z;
} Corner;

/* `rest` is the ankle's place in body space, which the sole's frame lies under. */
static void add_sole(const amble_leg *leg, amble_vec3 rest, const amble_matrix *sole, float scale,
                     amble_vec3 center, Corner *corners) {
    for (int i = 0; i < SOLE_CORNERS; i++) {
        amble_vec3 corner = {((i & 1 ? leg->sole_high : leg->sole_low).x - rest.x) * scale, 0,
                             ((i & 2 ? leg->sole_high : leg->sole_low).z - rest.z) * scale};
        corner = amble_matrix_apply(sole, corner);
        corners[i] = (Corner){(double)corner.x - center.x, (double)corner.z - center.z};
    }
}

static double distance_to_segment(Corner a, Corner b) {
    double x = b.x - a.x, z = b.z - a.z, squared = x * x + z * z;
    double share = squared > 0 ? fmin(fmax(-(a.x * x + a.z * z) / squared, 0), 1) : 0;
    return hypot(a.x + share * x, a.z + share * z);
}

/* How far the corners reach past the centre, square to the line from a to b. */
static double reach_across(const Corner *corners, int count, Corner a, Corner b) {
    double length = hypot(b.x - a.x, b.z - a.z), reach = -INFINITY;
    if (length == 0)
        return INFINITY;
    for (int i = 0; i < count; i++)
        reach = fmax(reach, (corners[i].x * (b.z - a.z) - corners[i].z * (b.x - a.x)) / length);
    return reach;
}

/* Every side of the hull joins two corners. From inside, the nearest side is the one that they
 * reach least far toward; from outside, the nearest of all the segments is a side. */
static double margin_among(const Corner *corners, int count) {
    double inside = INFINITY, outside = INFINITY;
    for (int a = 0; a < count; a++)
        for (int b = 0; b < count; b++) {
            inside = fmin(inside, reach_across(corners, count, corners[a], corners[b]));
            outside = fmin(outside, distance_to_segment(corners[a], corners[b]));
        }
    return inside > 0 && isfinite(inside) ? inside : -outside;
}

double amble_walker_balance_margin(const amble_world *world, amble_walker walker) {
    amble_walker_state state = {.size = sizeof state};
    if (!amble_walker_get_state(world, walker, &state, NULL))
        return NAN;
    const amble_rig *rig = amble_walker_rig(world, walker);
    amble_vec3 center = amble_rig_center_of_mass(rig, amble_walker_matrices(world, walker));
    Corner corners[SOLE_CORNERS * AMBLE_MAX_LEGS];
    int count = 0;
    for (int i = 0; i < amble_rig_leg_count(rig); i++) {
        const amble_leg *leg = amble_rig_leg(rig, i);
        amble_step step = {.size = sizeof step};
        if (!amble_walker_get_step(world, walker, i, &step, NULL) || !step.planted)
            continue;
        const amble_joint *ankle = amble_rig_joint(rig, leg->joints[leg->joint_count - 1]);
        add_sole(leg, amble_matrix_apply(&ankle->rest, (amble_vec3){0}), &step.end.sole,
                 state.scale, center, corners + count);
        count += SOLE_CORNERS;
    }
    return count > 0 ? margin_among(corners, count) : NAN;
}

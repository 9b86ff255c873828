/* Inverse kinematics for any chain of hinges and slides, within their limits.
 *
 * It is Levenberg and Marquardt's method, run from the stance for a fixed number of rounds. So the
 * answer is a smooth function of the target alone, and every lane does the same work. */
#ifndef AMBLE_GAIT_POSE_LINKAGE_H
#define AMBLE_GAIT_POSE_LINKAGE_H

#include "gait/pose/rocking.h"
#include "gait/tick/foot.h"

#define HOLD_LEVER 0.1f     /* metres of miss that count as much as a radian */
#define LEAST_DAMPING 1e-5f /* square metres, so that a straight leg's equations still solve */
#define MISS_DAMPING 0.25f  /* of the squared miss, so that a long move does not overshoot */

enum {
    LINKAGE_ROUNDS = 9, /* to get from the stance to any target in reach */
    PLACE_ROWS = 3,     /* of a miss: X, Y and Z come before the holds */
    MISS_ROWS = PLACE_ROWS + HOLD_COUNT
};

typedef struct {
    lane of[AMBLE_MAX_LEG_JOINTS];
} Positions;

typedef struct {
    Vec pivots[AMBLE_MAX_LEG_JOINTS], axes[AMBLE_MAX_LEG_JOINTS];
    Frame foot;
} LinkagePose;

/* How far the foot is from its target, and how each motor changes that. */
typedef struct {
    int rows;
    lane miss[MISS_ROWS];
    lane slopes[AMBLE_MAX_LEG_JOINTS][MISS_ROWS];
} Miss;

/* A frame carries body space along, so the axis is the same before and after the move. */
AMB_INLINE Frame moved_on_axis(Frame frame, amble_vec3 axis, bool slides, lane position) {
    if (slides)
        return (Frame){frame.basis, placed(frame, scaled(vec_from(axis), position))};
    return (Frame){combined(frame.basis, basis_about(vec_from(axis), turn_of(position))),
                   frame.origin};
}

static inline void pose_linkage(const Linkage *linkage, const Frame *pelvis,
                                const Positions *positions, LinkagePose *pose) {
    Frame frame = *pelvis;
    for (int i = 0; i < linkage->axle_count; i++) {
        const Axle *axle = &linkage->axles[i];
        frame.origin = pose->pivots[i] = placed(frame, vec_from(axle->offset));
        pose->axes[i] = rotated(frame.basis, vec_from(axle->axis));
        if (axle->motor >= 0)
            frame = moved_on_axis(frame, axle->axis, axle->slides,
                                  axle->ratio * positions->of[axle->motor]);
    }
    pose->foot = frame;
}

/* Each hold is a pair of axes, the foot's and the target's, that should be square to each other. */
static inline int miss_of_holds(const Linkage *linkage, const Basis *foot, const Basis *wanted,
                                lane *misses, Vec *pivots) {
    const Vec *own[HOLD_COUNT] = {&foot->z, &foot->z, &foot->x};
    const Vec *other[HOLD_COUNT] = {&wanted->y, &wanted->x, &wanted->y};
    int count = 0;
    for (int hold = 0; hold < HOLD_COUNT; hold++) {
        if (!linkage->holds[hold])
            continue;
        misses[count] = -HOLD_LEVER * dot(*own[hold], *other[hold]);
        pivots[count++] = scaled(cross(*own[hold], *other[hold]), splat(HOLD_LEVER));
    }
    return count;
}

static inline void measure_miss(const Linkage *linkage, const LinkagePose *pose, Vec ankle,
                                const Basis *wanted, Miss *miss) {
    Vec way = subtract(ankle, pose->foot.origin), pivots[HOLD_COUNT];
    miss->miss[0] = way.x;
    miss->miss[1] = way.y;
    miss->miss[2] = way.z;
    miss->rows = PLACE_ROWS +
                 miss_of_holds(linkage, &pose->foot.basis, wanted, miss->miss + PLACE_ROWS, pivots);
    for (int motor = 0; motor < linkage->motor_count; motor++)
        for (int row = 0; row < miss->rows; row++)
            miss->slopes[motor][row] = splat(0);

    for (int i = 0; i < linkage->axle_count; i++) {
        const Axle *axle = &linkage->axles[i];
        if (axle->motor < 0)
            continue;
        lane *slopes = miss->slopes[axle->motor];
        Vec axis = scaled(pose->axes[i], splat(axle->ratio));
        Vec travel =
            axle->slides ? axis : cross(axis, subtract(pose->foot.origin, pose->pivots[i]));
        slopes[0] += travel.x;
        slopes[1] += travel.y;
        slopes[2] += travel.z;
        for (int row = PLACE_ROWS; row < miss->rows && !axle->slides; row++)
            slopes[row] += dot(axis, pivots[row - PLACE_ROWS]);
    }
}

static inline lane row_product(const lane *a, const lane *b, int rows) {
    lane sum = splat(0);
    for (int row = 0; row < rows; row++)
        sum += a[row] * b[row];
    return sum;
}

/* A motor that is pressed against a limit drops out, and the others make up for it. */
static inline void drop_stopped_motors(const Linkage *linkage, const Positions *positions,
                                       Miss *miss) {
    for (int i = 0; i < linkage->motor_count; i++) {
        lane pull = row_product(miss->slopes[i], miss->miss, miss->rows);
        lane_mask stopped = ((positions->of[i] <= linkage->motors[i].low) & (pull < 0)) |
                            ((positions->of[i] >= linkage->motors[i].high) & (pull > 0));
        for (int row = 0; row < miss->rows; row++)
            miss->slopes[i][row] = pick(stopped, splat(0), miss->slopes[i][row]);
    }
}

/* The damped normal equations, by Gauss's elimination. They need no pivoting. */
static inline void solve_moves(const Miss *miss, int count, lane *moves) {
    lane system[AMBLE_MAX_LEG_JOINTS][AMBLE_MAX_LEG_JOINTS];
    lane damping = LEAST_DAMPING + MISS_DAMPING * row_product(miss->miss, miss->miss, miss->rows);
    for (int i = 0; i < count; i++) {
        moves[i] = row_product(miss->slopes[i], miss->miss, miss->rows);
        for (int j = i; j < count; j++)
            system[i][j] = row_product(miss->slopes[i], miss->slopes[j], miss->rows);
        system[i][i] += damping;
    }
    for (int i = 0; i < count; i++) {
        for (int below = i + 1; below < count; below++) {
            lane factor = system[i][below] / system[i][i];
            moves[below] -= factor * moves[i];
            for (int j = below; j < count; j++)
                system[below][j] -= factor * system[i][j];
        }
    }
    for (int i = count - 1; i >= 0; i--) {
        for (int j = i + 1; j < count; j++)
            moves[i] -= system[i][j] * moves[j];
        moves[i] /= system[i][i];
    }
}

/* Where the foot cannot be turned as wanted, it stands on the edge that is lowest. */
static inline Vec ankle_for(const Limb *limb, const FootTarget *foot, const Basis *turned) {
    if (limb->round_foot)
        return foot->ankle.origin;
    return add(foot->ankle.origin,
               subtract(rocked_by(&limb->sole, foot->sole, *turned, short_rockers()),
                        rocked_by(&limb->sole, foot->sole, foot->ankle.basis, short_rockers())));
}

static inline void solve_linkage(const Linkage *linkage, const Limb *limb, const Frame *pelvis,
                                 const FootTarget *foot, Positions *positions) {
    *positions = (Positions){0};
    for (int round = 0; round < LINKAGE_ROUNDS; round++) {
        LinkagePose pose;
        Miss miss;
        lane moves[AMBLE_MAX_LEG_JOINTS];
        pose_linkage(linkage, pelvis, positions, &pose);
        measure_miss(linkage, &pose, ankle_for(limb, foot, &pose.foot.basis), &foot->ankle.basis,
                     &miss);
        drop_stopped_motors(linkage, positions, &miss);
        solve_moves(&miss, linkage->motor_count, moves);
        for (int i = 0; i < linkage->motor_count; i++)
            positions->of[i] =
                clamp(positions->of[i] + moves[i], linkage->motors[i].low, linkage->motors[i].high);
    }
}

#endif

/* Moving a step as a whole, with the ground that it stands on. */
#ifndef AMBLE_GAIT_PLAN_MOVE_H
#define AMBLE_GAIT_PLAN_MOVE_H

#include "gait/plan/planning.h"

/* A turn about the vertical through `pivot`, and then a shift. */
typedef struct {
    float angle;
    Basis turn;
    Vec pivot, shift;
} Move;

static inline Move move_about(Vec pivot, float angle, Vec shift) {
    return (Move){angle, turned_y(identity_basis(), turn_of(angle)), pivot, shift};
}

static inline Vec displacement(const Move *move, Vec point) {
    Vec arm = subtract(point, move->pivot);
    return add(subtract(rotated(move->turn, arm), arm), move->shift);
}

static inline void turn_pair(const Move *move, float *x, float *z) {
    Vec turned = rotated(move->turn, (Vec){*x, 0, *z});
    *x = turned.x;
    *z = turned.z;
}

static inline void move_step_end(StepEnd *end, const Move *move) {
    end->foothold.place = add(end->foothold.place, displacement(move, end->foothold.place));
    end->foothold.yaw += move->angle;
    end->hip = add(end->hip, displacement(move, end->hip));
    end->ankle = add(end->ankle, displacement(move, end->ankle));
    turn_pair(move, &end->foothold.slope_x, &end->foothold.slope_z);
}

static inline void move_rigidly(Step *step, Leg *leg, const Move *move) {
    Vec shift = displacement(move, foothold_of(step).place);
    for (int i = 1; i < COUNT_OF(step->x); i++)
        turn_pair(move, &step->x[i], &step->z[i]);
    for (int i = 0; i < COUNT_OF(step->slope_x); i++)
        turn_pair(move, &step->slope_x[i], &step->slope_z[i]);
    step->x[0] += shift.x;
    step->y[0] += shift.y;
    step->z[0] += shift.z;
    step->yaw[0] += move->angle;
    leg->under += shift.y;
    leg->start_level += shift.y;
    move_step_end(&leg->start, move);
    move_step_end(&leg->end, move);
}

#endif

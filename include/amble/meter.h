/* Measuring a walk from its poses alone. */
#ifndef AMBLE_METER_H
#define AMBLE_METER_H

#include <amble/model.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct amble_meter amble_meter;

/* Owned by the meter. */
typedef struct amble_figures {
    double travel;        /* metres that the feet moved */
    double slide;         /* metres of that made while touching the ground */
    double slide_percent; /* of the travel, or of one leg length if that is more */
    double penetration;   /* metres: the deepest that the body went under the ground */
    double joint_speed;   /* degrees a second: the fastest turn of a joint on its parent */
    int fastest_joint;
} amble_figures;

/* Destroy it before the world and the model. */
AMBLE_API amble_meter *amble_meter_create(const amble_world *world, amble_walker walker,
                                          const amble_model *model, amble_error *error);
AMBLE_API void amble_meter_destroy(amble_meter *meter);
/* Call it after each tick. */
AMBLE_API void amble_meter_record(amble_meter *meter);
AMBLE_API const amble_figures *amble_meter_figures(const amble_meter *meter);

/* Metres by which a walker's centre of mass is now inside the polygon of its planted soles, seen
 * from above. Negative outside it, and NaN with no foot down. */
AMBLE_API double amble_balance_margin(const amble_world *world, amble_walker walker);

#ifdef __cplusplus
}
#endif
#endif

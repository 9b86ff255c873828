/* Measuring a walk from its poses alone.
 *
 * Threads: A meter belongs to one thread at a time, and its calls count as reads of its world. */
#ifndef AMBLE_METER_H
#define AMBLE_METER_H

#include <amble/model.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Watches one walker's feet and joints. */
typedef struct amble_meter amble_meter;

/* What a meter has seen so far. The meter owns it. */
typedef struct amble_figures {
    double travel;        /* metres that the feet moved */
    double slide;         /* metres of that made while touching the ground */
    double slide_percent; /* of the travel, or of one leg length if that is more */
    double penetration;   /* metres: the deepest that the body went under the ground */
    double joint_speed;   /* degrees a second: the fastest turn of a joint on its parent */
    int fastest_joint;    /* the joint that made that turn */
} amble_figures;

/* Starts watching a walker, and borrows its world and its model. Free it with
 * amble_meter_destroy. */
AMBLE_API amble_meter *amble_meter_create(const amble_world *world, amble_walker walker,
                                          const amble_model *model, amble_error *error);
/* Frees a meter. Call it before the world and the model are destroyed. */
AMBLE_API void amble_meter_destroy(amble_meter *meter);
/* Takes a sample. Call it after each tick. */
AMBLE_API void amble_meter_record(amble_meter *meter);
/* Its figures, which each sample brings up to date. */
AMBLE_API const amble_figures *amble_meter_figures(const amble_meter *meter);

/* Metres by which a walker's centre of mass is now inside the polygon of its planted soles, seen
 * from above. Negative outside it, and NaN with no foot down or a stale walker. */
AMBLE_API double amble_walker_balance_margin(const amble_world *world, amble_walker walker);

#ifdef __cplusplus
}
#endif
#endif

/* What `amble check` learns and says of a walker's static balance. */
#ifndef AMBLE_CLI_CHECK_BALANCE_H
#define AMBLE_CLI_CHECK_BALANCE_H

#include <amble/scene.h>

#include <jansson.h>

/* Starts zeroed. */
typedef struct Balance {
    double mass;             /* kilograms, or 0 for a rig with no masses */
    double margin, least_at; /* the least so far, in metres, and its time */
    long ticks, supported_ticks, inside_ticks;
} Balance;

void record_balance(Balance *balance, const amble_world *world, amble_walker walker);
json_t *balance_json(const Balance *balance);
void say_balance(const Balance *balance);

#endif

/* What every benchmark needs: clocks, medians, and a way to give up. */
#ifndef AMBLE_BENCH_MEASURE_H
#define AMBLE_BENCH_MEASURE_H

#include <amble/amble.h>

/* A benchmark has nothing to save, so a failure ends it with its message. */
void need(bool done, const amble_error *error);

/* This thread's own time, which leaves out what other programs take. */
double cpu_ns(void);
/* The same, summed over its threads. */
double process_ns(void);
double wall_ns(void);

typedef struct {
    double low, median, high; /* the quartiles */
} Spread;

/* Leaves the values sorted. */
Spread spread_of(double *values, int count);

#endif

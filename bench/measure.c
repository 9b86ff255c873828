#include "measure.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void need(bool done, const amble_error *error) {
    if (done)
        return;
    fprintf(stderr, "The benchmark failed: %s\n", error ? error->message : strerror(errno));
    exit(EXIT_FAILURE);
}

static double read_ns(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

double cpu_ns(void) {
    return read_ns(CLOCK_THREAD_CPUTIME_ID);
}

double process_ns(void) {
    return read_ns(CLOCK_PROCESS_CPUTIME_ID);
}

double wall_ns(void) {
    return read_ns(CLOCK_MONOTONIC);
}

static int compare_doubles(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

Spread spread_of(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    return (Spread){values[count / 4], values[count / 2], values[3 * count / 4]};
}

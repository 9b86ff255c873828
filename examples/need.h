/* The examples give up at the first call that fails. Yours would show the message and go on. */
#ifndef EXAMPLES_NEED_H
#define EXAMPLES_NEED_H

#include <amble/amble.h>
#include <stdio.h>
#include <stdlib.h>

static amble_error error;

static inline void need(bool worked) {
    if (!worked) {
        (void)fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

#endif

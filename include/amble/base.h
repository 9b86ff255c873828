/* The release, errors and allocation.
 *
 * Threads: Any thread may make these calls. Give each thread its own `amble_error`. */
#ifndef AMBLE_BASE_H
#define AMBLE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The release that these headers are from. */
#define AMBLE_VERSION "0.1.0"

/* Marks what the libraries export. */
#if defined(__GNUC__) && !defined(_WIN32)
#define AMBLE_API __attribute__((visibility("default")))
#else
#define AMBLE_API
#endif

/* Why a call failed. */
typedef enum amble_status {
    AMBLE_OK,            /* no failure has this status */
    AMBLE_INVALID,       /* an argument or a file's content is wrong */
    AMBLE_STALE,         /* the walker has been removed */
    AMBLE_LIMIT,         /* past one of amble's stated limits */
    AMBLE_OUT_OF_MEMORY, /* the allocator refused */
    AMBLE_NO_GROUND,     /* there is nothing to stand on, no room, or no route */
    AMBLE_SYSTEM,        /* a file, a thread, a program or OpenGL failed; never from the core */
} amble_status;

/* What a failed call fills in. It is yours, usually on the stack, and holds nothing to free. */
typedef struct amble_error {
    amble_status status; /* for the program */
    char message[1020];  /* for a person, and ended by a zero; its wording may change */
} amble_error;

/* The release of the library that is running, which may be later than AMBLE_VERSION. */
AMBLE_API const char *amble_version(void);
/* "ok", "invalid", "stale", "limit" and so on; NULL past the last. */
AMBLE_API const char *amble_status_name(amble_status status);

/* Where an object of the core gets its memory. Leave it zeroed for the C library's. It is copied,
 * and called only on the thread that makes a call. */
typedef struct amble_allocator {
    /* Gives memory aligned as malloc's, or NULL. */
    void *(*allocate)(void *context, size_t bytes);
    /* Or NULL, for an arena that you free all at once. */
    void (*release)(void *context, void *memory);
    void *context; /* borrowed */
} amble_allocator;

#ifdef __cplusplus
}
#endif
#endif

/* The release, errors and allocation. */
#ifndef AMBLE_BASE_H
#define AMBLE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#define AMBLE_VERSION "0.1.0"

#if defined(__GNUC__) && !defined(_WIN32)
#define AMBLE_API __attribute__((visibility("default")))
#else
#define AMBLE_API
#endif

typedef enum amble_status {
    AMBLE_OK,
    AMBLE_INVALID,       /* an argument or a file's content is wrong */
    AMBLE_STALE,         /* the walker has been removed */
    AMBLE_LIMIT,         /* past one of amble's stated limits */
    AMBLE_OUT_OF_MEMORY, /* the allocator refused */
    AMBLE_NO_GROUND,     /* there is nothing to stand on */
    AMBLE_SYSTEM,        /* a file, a program or OpenGL failed; never from the core */
} amble_status;

typedef struct amble_error {
    amble_status status;
    char message[1020];
} amble_error;

AMBLE_API const char *amble_version(void);
AMBLE_API const char *amble_status_name(amble_status status);

/* Leave it zeroed for the C library's. `allocate` returns memory aligned as malloc's, or NULL. */
typedef struct amble_allocator {
    void *(*allocate)(void *context, size_t bytes);
    void (*release)(void *context, void *memory);
    void *context;
} amble_allocator;

#ifdef __cplusplus
}
#endif
#endif

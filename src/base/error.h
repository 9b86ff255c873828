/* Filling in a caller's amble_error. */
#ifndef AMBLE_BASE_ERROR_H
#define AMBLE_BASE_ERROR_H

#include <amble/amble.h>

/* MinGW brings a printf that follows the standard, but checks formats against Microsoft's. */
#if defined(__MINGW32__) && !defined(__clang__)
#define AMB_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define AMB_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif

/* Always false, so that a caller can `return amb_fail(...)`. */
AMB_PRINTF(3, 4) bool amb_fail(amble_error *error, amble_status status, const char *format, ...);

/* Refuses a value that is outside its range or not a number, and names it. */
bool amb_check_range(const char *name, double value, double low, double high, const char *unit,
                     amble_error *error);

static inline bool check_float_range(const char *name, float value, float low, float high,
                                     const char *unit, amble_error *error) {
    return amb_check_range(name, (double)value, (double)low, (double)high, unit, error);
}

/* For a message: the names from index 0 until NULL, with commas between. */
void amb_join_names(char *text, size_t room, const char *(*name_of)(int index));

/* Copies a caller's size-tagged struct over `known`, which holds this release's defaults. */
bool amb_read_sized(void *known, const void *given, const char *type, amble_error *error);
/* Copies as much of `known` as the caller's size-tagged struct has room for. */
bool amb_write_sized(void *given, const void *known, const char *type, amble_error *error);

#endif

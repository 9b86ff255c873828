#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

bool amb_fail(amble_error *error, amble_status status, const char *format, ...) {
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        error->status = status;
        (void)vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
    return false;
}

bool amb_check_range(const char *name, double value, double low, double high, const char *unit,
                     amble_error *error) {
    return (value >= low && value <= high) ||
           amb_fail(error, AMBLE_INVALID, "%s must be from %g to %g %s, not %g", name, low, high,
                    unit, value);
}

void amb_join_names(char *text, size_t room, const char *(*name_of)(int index)) {
    size_t used = 0;
    for (int i = 0; name_of(i) && used < room; i++)
        used += (size_t)snprintf(text + used, room - used, "%s%s", i ? ", " : "", name_of(i));
}

static size_t size_tag(const void *sized) {
    return *(const size_t *)sized;
}

static bool check_size(const void *given, const void *known, const char *type, amble_error *error) {
    if (!given)
        return amb_fail(error, AMBLE_INVALID, "the %s is null", type);
    /* No release's struct ends part of the way through a word, where it could halve a pointer. */
    size_t size = size_tag(given);
    if (size <= sizeof size || size > size_tag(known) || size % sizeof size != 0)
        return amb_fail(
            error, AMBLE_INVALID,
            "the %s has size %zu, not %zu: it was never set, or is from a later release", type,
            size, size_tag(known));
    return true;
}

static void copy_fields(void *to, const void *from, size_t size) {
    memcpy((size_t *)to + 1, (const size_t *)from + 1, size - sizeof(size_t));
}

bool amb_read_sized(void *known, const void *given, const char *type, amble_error *error) {
    if (!check_size(given, known, type, error))
        return false;
    copy_fields(known, given, size_tag(given));
    return true;
}

bool amb_write_sized(void *given, const void *known, const char *type, amble_error *error) {
    if (!check_size(given, known, type, error))
        return false;
    copy_fields(given, known, size_tag(given));
    return true;
}

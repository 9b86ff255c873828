/* What a program can ask of the library that it is running with. */
#include <amble/base.h>

const char *amble_version(void) {
    return AMBLE_VERSION;
}

const char *amble_status_name(amble_status status) {
    static const char *const names[] = {"ok",        "invalid", "stale", "limit", "out-of-memory",
                                        "no-ground", "system"};
    return (size_t)status < sizeof names / sizeof names[0] ? names[status] : NULL;
}

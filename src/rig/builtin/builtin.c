/* The built-in bodies, by name. */
#include "base/error.h"
#include "rig/builtin/kit.h"

static const struct {
    const char *name;
    void (*build)(amble_builder *builder);
} BODIES[] = {
    {"mech", amb_build_mech},           {"human", amb_build_human},     {"robot", amb_build_robot},
    {"quadruped", amb_build_quadruped}, {"hexapod", amb_build_hexapod},
};

enum {
    BODY_COUNT = sizeof BODIES / sizeof *BODIES
};

const char *amble_builtin_name(int index) {
    return index >= 0 && index < BODY_COUNT ? BODIES[index].name : NULL;
}

static void refuse_name(const char *name, amble_error *error) {
    char known[128];
    amb_join_names(known, sizeof known, amble_builtin_name);
    amb_fail(error, AMBLE_INVALID, "unknown rig \"%s\": the built-in ones are %s", name ? name : "",
             known);
}

amble_rig *amble_rig_builtin(const char *name, const amble_allocator *allocator,
                             amble_error *error) {
    for (int i = 0; name && i < BODY_COUNT; i++) {
        if (strcmp(name, BODIES[i].name) == 0) {
            amble_builder *builder = amble_builder_create(name, allocator);
            BODIES[i].build(builder);
            return amble_builder_finish(builder, error);
        }
    }
    refuse_name(name, error);
    return NULL;
}

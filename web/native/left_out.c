/* The linker's --wrap puts these in place of code that the package cannot reach: a robot's, since
 * it has no way to describe mechanics, and the texts of snprintf's %m. */
#include "base/error.h"
#include "gait/body/compile.h"
#include "gait/plan/strain.h"
#include "rig/skeleton/skeleton.h"

#define IN_PLACE_OF(name, ours) __typeof__(name)(ours) __asm__("__wrap_" #name)

IN_PLACE_OF(amb_rig_from_mechanism, refuse_mechanism);
IN_PLACE_OF(amb_compile_linkage, refuse_linkage);
IN_PLACE_OF(amb_linkage_reaches, no_reach);
IN_PLACE_OF(amb_motor_strain, no_strain);
IN_PLACE_OF(strerror, no_text);

static bool refuse(amble_error *error) {
    return amb_fail(error, AMBLE_LIMIT, "this build of amble has no robots");
}

amble_rig *refuse_mechanism(const Skeleton *skeleton, amble_error *error) {
    refuse(error);
    return NULL;
}

bool refuse_linkage(const amble_rig *rig, int index, Body *body, Link *links, amble_error *error) {
    return refuse(error);
}

bool no_reach(const Linkage *linkage, amble_vec3 ankle) {
    return false;
}

float no_strain(const Body *body, const float *fields) {
    return 0;
}

char *no_text(int number) {
    return "";
}

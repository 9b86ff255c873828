/* Checks of what a caller passes, which many calls share. */
#include "base/error.h"
#include "world/world.h"

bool amb_check_place(amble_point place, const char *what, amble_error *error) {
    bool near = __builtin_fabs(place.x) <= FARTHEST_PLACE &&
                __builtin_fabs(place.y) <= FARTHEST_PLACE &&
                __builtin_fabs(place.z) <= FARTHEST_PLACE;
    return near || amb_fail(error, AMBLE_INVALID, "%s (%g, %g, %g) is not within %g m of zero",
                            what, place.x, place.y, place.z, FARTHEST_PLACE);
}

bool amb_check_heading(float heading, amble_error *error) {
    return __builtin_isfinite(heading) ||
           amb_fail(error, AMBLE_INVALID, "the heading is not finite");
}

bool amb_check_leg(const Walker *walker, int leg, amble_error *error) {
    return amble_rig_leg(walker->rig, leg) ||
           amb_fail(error, AMBLE_INVALID, "\"%s\" has no leg %d", amble_rig_name(walker->rig), leg);
}

bool amb_check_command(amble_command command, amble_error *error) {
    return (__builtin_isfinite(command.speed) && __builtin_isfinite(command.turn) &&
            __builtin_isfinite(command.strafe)) ||
           amb_fail(error, AMBLE_INVALID,
                    "the command (speed %g, turn %g, strafe %g) is not finite",
                    (double)command.speed, (double)command.turn, (double)command.strafe);
}

bool amb_fail_for_ground(amble_point at, amble_error *error) {
    return amb_fail(error, AMBLE_NO_GROUND, "there is no ground under every foot at x %g, z %g",
                    at.x, at.z);
}

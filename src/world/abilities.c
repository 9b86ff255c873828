/* How a rig would walk at some height, asked with no world. */
#include "world/world.h"

static bool measure(const amble_rig *rig, float height, Body *body) {
    return height >= 0 && __builtin_isfinite(height) && amb_body_measure(rig, body);
}

float amble_rig_pace(const amble_rig *rig, float height) {
    Body body;
    return measure(rig, height, &body)
               ? amb_natural_pace(&body) *
                     real_speed(&body, body.leg_length * scale_for(rig, height))
               : 0;
}

float amble_rig_cycle(const amble_rig *rig, float height, float speed) {
    Body body;
    if (!measure(rig, height, &body) || !__builtin_isfinite(speed))
        return 0;
    float unit = body.leg_length * scale_for(rig, height);
    float pace =
        absolute(speed) > 0 ? absolute(speed) / real_speed(&body, unit) : amb_natural_pace(&body);
    return amb_natural_cycle(&body, pace) * real_second(&body, unit);
}

amble_command amble_rig_command_limits(const amble_rig *rig, float height) {
    Body body;
    if (!measure(rig, height, &body))
        return (amble_command){0, 0, 0};
    return amb_command_limits(&body, body.leg_length * scale_for(rig, height));
}

bool amble_rig_has_gait(const amble_rig *rig, amble_gait gait) {
    return amb_has_gait(amble_rig_leg_count(rig), gait);
}

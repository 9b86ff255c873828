/* The loops that a game's blend tree is made of. */
#include "model/failure.h"

#include <amble/bake.h>

#include <math.h>

/* Speeds are shares of the natural pace, and turns are degrees a second for a leg 1 m long. */
static const struct {
    const char *name;
    amble_command rates;
} LOOPS[] = {
    {"idle", {0, 0, 0}},         {"walk", {1, 0, 0}},           {"run", {2.4f, 0, 0}},
    {"backward", {-0.6f, 0, 0}}, {"strafe_left", {0, 0, 0.4f}}, {"strafe_right", {0, 0, -0.4f}},
    {"turn_left", {0, 60, 0}},   {"turn_right", {0, -60, 0}},   {"walk_left", {1, 30, 0}},
    {"walk_right", {1, -30, 0}},
};

static const float COMFORT = 0.8f; /* of the most that a body can do */

const char *amble_locomotion_name(int index) {
    return index >= 0 && index < (int)G_N_ELEMENTS(LOOPS) ? LOOPS[index].name : NULL;
}

static float within(float rate, float limit) {
    return CLAMP(rate, -COMFORT * limit, COMFORT * limit);
}

bool amble_locomotion_loop(const amble_rig *rig, float height, int index, amble_loop *loop,
                           amble_error *error) {
    if (!rig || !loop || loop->size != sizeof *loop)
        return FAIL(error, AMBLE_INVALID, "it needs a rig, and a loop from amble_loop_defaults");
    if (!amble_locomotion_name(index))
        return FAIL(error, AMBLE_INVALID, "a locomotion set has no loop %d", index);
    if (amble_rig_leg_count(rig) == 0 || !(height >= 0 && isfinite(height)))
        return FAIL(error, AMBLE_INVALID, "it needs a rig with legs, and a height of 0 or more");
    float leg = amble_rig_leg_length(rig) * (height > 0 ? height / amble_rig_height(rig) : 1);
    float pace = amble_rig_pace(rig, height);
    amble_command rates = LOOPS[index].rates, most = amble_rig_command_limits(rig, height);
    loop->name = LOOPS[index].name;
    loop->gait = AMBLE_GAIT_AUTO;
    loop->command = (amble_command){within(rates.speed * pace, fmaxf(most.speed, pace / COMFORT)),
                                    within(rates.turn / sqrtf(leg), most.turn),
                                    within(rates.strafe * pace, most.strafe)};
    return true;
}

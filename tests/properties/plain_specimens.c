/* Rigs from the matrix stack. Each family of bodies has a file, since their helpers share names. */
#include "gait/bodies.h"
#include "properties/specimens.h"

amble_rig *draw_plain_rig(Dice *dice, amble_error *error) {
    if (toss(dice)) {
        int count = 1;
        while (amble_builtin_name(count))
            count++;
        return amble_rig_builtin(amble_builtin_name(roll_below(dice, count)), NULL, error);
    }
    Build build = build_of((uint32_t)roll_below(dice, 1000 * BUILD_KINDS));
    return rig_of(&build);
}

amble_rig *draw_stiff_rig(Dice *dice) {
    Build build = build_of((uint32_t)roll_below(dice, 1000 * BUILD_KINDS));
    build.hip_travel = roll_between(dice, 10, 60);
    build.ankle_travel = roll_between(dice, 5, 60);
    return rig_of(&build);
}

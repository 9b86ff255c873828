/* Times the whole walk of a crowd against a matrix stack that only poses it. These are the first
 * rows of walk-costs, in a few seconds. */
#include "timing.h"

#include <stdio.h>

enum {
    CHARACTERS = 10000
};

int main(void) {
    amble_error error;
    amble_rig *human = amble_rig_builtin("human", NULL, &error);
    need(human, &error);
    Stack *stack = stack_create(CHARACTERS);
    need(stack, NULL);
    printf("%d humans of %d joints against a stack of %d, in %d pairs of %d ticks\n\n", CHARACTERS,
           amble_rig_joint_count(human), STACK_JOINTS, PAIRS, TICKS_PER_TURN);
    printf("lanes   walk ns  stack ns   ratio     middle half  walking\n");
    /* First in the widest vectors that run here, then in each narrower one. */
    for (int lanes = 0; lanes == 0 || lanes >= 4; lanes /= 2) {
        g_autoptr(Crowd) crowd = warm_crowd((CrowdDef){human, CHARACTERS, .lanes = lanes});
        Race result = race(crowd_on_cpu_clock(crowd), stack_on_cpu_clock(stack));
        lanes = amble_world_lanes(crowd->world);
        printf("%5d %9.0f %9.0f %7.2f %7.2f to %.2f %8d\n", lanes, result.first_ns,
               result.second_ns, result.ratio.median, result.ratio.low, result.ratio.high,
               crowd_walking(crowd));
    }
    printf("\nThe stack's matrices sum to %.9g\n", stack_checksum(stack));
    stack_destroy(stack);
    amble_rig_destroy(human);
    return 0;
}

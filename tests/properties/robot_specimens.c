/* Rigs from a robot's links. */
#include "mechanism/machines.h"
#include "properties/specimens.h"

static Machine draw_machine(Dice *dice) {
    LowerLeg *const shins[] = {bent_shin, free_shin, sliding_shin, geared_shin};
    int kind = roll_below(dice, COUNT(shins) + 2), hands[2];
    if (kind < COUNT(shins))
        return dog(shins[kind], toss(dice) ? 0 : roll_between(dice, 300, 1500));
    return kind == COUNT(shins) ? humanoid(toss(dice), hands) : insect(true);
}

amble_rig *draw_robot(Dice *dice, amble_allocator allocator, amble_error *error) {
    Machine machine = draw_machine(dice);
    amble_skeleton_def def = def_of(&machine);
    def.allocator = allocator;
    return amble_rig_from_skeleton(&def, error);
}

/* Rigs from a character's bones, disguised as files disguise them. */
#include "properties/specimens.h"
#include "skeleton/creatures.h"

static Build draw_build(Dice *dice) {
    Build build = {.legs = toss(dice) ? 2 : 3 + roll_below(dice, AMBLE_MAX_LEGS - 2)};
    build.segments = 1 + roll_below(dice, 4);
    build.splayed = build.legs > 2 && build.segments > 1 && toss(dice);
    build.bend = build.splayed ? roll_between(dice, 30, 45) : roll_between(dice, -25, 25);
    build.spacing = roll_between(dice, 0.6f, 1.1f);
    bool *habits[] = {&build.twists, &build.control_feet, &build.hip_links, &build.toes,
                      &build.arms,   &build.tail,         &build.one_body};
    for (int i = 0; i < COUNT(habits); i++)
        *habits[i] = toss(dice);
    build.twists &= build.segments == 2;
    return build;
}

amble_rig *draw_skinned_rig(Dice *dice, amble_allocator allocator, amble_error *error) {
    Figure *figure = draw_creature(draw_build(dice));
    Disguise disguise = {.seed = dice->seed};
    disguise.hides_mesh = roll_below(dice, 4) == 0;
    disguise.turns_axes = toss(dice);
    disguise.mirrors_side = toss(dice);
    disguise.shuffles = toss(dice);
    Handover *handover = hand_over(figure, disguise);
    handover->def.name = "creature";
    handover->def.allocator = allocator;
    amble_rig *rig = amble_rig_from_skeleton(&handover->def, error);
    free(handover);
    free(figure);
    return rig;
}

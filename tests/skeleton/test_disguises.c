/* Random bodies of two to eight legs are found and walk, however their files disguise them.
 *
 * AMBLE_SEEDS in the environment sets how many are tried. */
#include <stdlib.h>

#include "base/random.h"
#include "skeleton/creatures.h"
#include "skeleton/stroll.h"

enum {
    SEEDS = 168
};

static bool chance(uint32_t seed, uint32_t index, float share) {
    return random_at(seed, index) < 2 * share - 1;
}

static Build build_of(uint32_t seed) {
    Build build = {.legs = 2 + (int)(seed % 7),
                   .segments = 2 + (int)(seed % 3),
                   .bend = 22 + 8 * random_at(seed, 0),
                   .spacing = 0.8f + 0.15f * random_at(seed, 1),
                   .twists = chance(seed, 2, 0.4f),
                   .control_feet = chance(seed, 3, 0.35f),
                   .decoys = chance(seed, 4, 0.4f),
                   .hip_links = chance(seed, 5, 0.3f),
                   .toes = chance(seed, 6, 0.5f),
                   .arms = chance(seed, 7, 0.7f),
                   .tail = chance(seed, 8, 0.6f),
                   .one_body = chance(seed, 9, 0.4f)};
    build.splayed = build.legs > 2 && chance(seed, 10, 0.4f);
    if (build.splayed)
        build.bend += 16;
    else if (build.segments == 2 && chance(seed, 11, 0.4f))
        build.bend = 0;
    else if (chance(seed, 12, 0.4f))
        build.bend = -build.bend;
    return build;
}

static Basis quarter_turns(uint32_t seed) {
    Basis turn = turned_y(identity_basis(), turn_of(PI / 2 * roundf(2 * random_at(seed, 30))));
    return turned_x(turn, turn_of(PI / 2 * roundf(2 * random_at(seed, 31))));
}

static Disguise disguise_of(uint32_t seed) {
    static const float SCALES[] = {0.01f, 1, 100, 1, 2.54f};
    return (Disguise){
        .hides_mesh = chance(seed, 20, 0.25f),
        .turns_axes = chance(seed, 21, 0.7f),
        .mirrors_side = chance(seed, 22, 0.5f),
        .shuffles = chance(seed, 23, 0.7f),
        .scale = SCALES[seed % 5],
        .turn = chance(seed, 24, 0.5f) ? quarter_turns(seed) : random_turn(seed, -1),
        .shift = {3 * random_at(seed, 25), 3 * random_at(seed, 26), 3 * random_at(seed, 27)},
        .seed = seed};
}

static const char *fault_in_leg(const amble_rig *rig, const Build *build, const Handover *handover,
                                const TrueLeg *truth) {
    const amble_leg *leg = amble_rig_leg(rig, leg_from(rig, handover->bone_of[truth->hip]));
    if (!leg)
        return "a hip is not found";
    if (leg->joint_count != build->segments + 1 ||
        bone_of_joint(rig, leg->joints[1]) != handover->bone_of[truth->knee])
        return "a leg has the wrong joints";
    int carrier = amble_rig_bone(rig, handover->bone_of[truth->foot])->joint;
    if (carrier != leg->foot && (build->control_feet || !build->splayed))
        return "a foot is not on its ankle";
    return NULL;
}

static const char *fault_in(const amble_rig *rig, const Build *build, const Figure *figure,
                            const Handover *handover) {
    if (dot(vec_from(amble_rig_skeleton(rig)->up), handover->up) < 0.9999f)
        return "up is wrong";
    if (amble_rig_leg_count(rig) != build->legs)
        return "the count of legs is wrong";
    if (dot(vec_from(amble_rig_skeleton(rig)->forward), handover->forward) < 0.999f)
        return "forward is wrong";
    for (int i = 0; i < build->legs; i++)
        if (fault_in_leg(rig, build, handover, &figure->legs[i]))
            return fault_in_leg(rig, build, handover, &figure->legs[i]);
    if (role_of_bone(rig, handover->bone_of[figure->head]) != AMBLE_ROLE_HEAD)
        return "the head is not found";
    if (figure->tail >= 0 && role_of_bone(rig, handover->bone_of[figure->tail]) != AMBLE_ROLE_TAIL)
        return "the tail is not found";
    for (int i = 0; i < 2 && figure->shoulders[0] >= 0; i++)
        if (role_of_bone(rig, handover->bone_of[figure->shoulders[i]]) != AMBLE_ROLE_SHOULDER ||
            role_of_bone(rig, handover->bone_of[figure->hands[i]]) != AMBLE_ROLE_WRIST)
            return "an arm is not found";
    return is_a_good_walk(stroll(rig, figure, handover)) ? NULL : "it walks badly";
}

static bool holds(uint32_t seed) {
    Build build = build_of(seed);
    Figure *figure = draw_creature(build);
    Disguise disguise = disguise_of(seed);
    Handover *handover = hand_over(figure, disguise);
    amble_error error;
    amble_rig *rig = amble_rig_from_skeleton(&handover->def, &error);
    const char *fault = rig ? fault_in(rig, &build, figure, handover) : error.message;
    if (fault)
        print_error("seed %u, %d legs of %d%s%s%s%s%s%s: %s\n", seed, build.legs, build.segments,
                    build.splayed ? ", splayed" : "", build.control_feet ? ", control feet" : "",
                    build.twists ? ", twists" : "", build.decoys ? ", decoys" : "",
                    build.hip_links ? ", links" : "", disguise.hides_mesh ? ", no mesh" : "",
                    fault);
    amble_rig_destroy(rig);
    free(handover);
    free(figure);
    return !fault;
}

static void every_disguised_body_is_found_and_walks(void **state) {
    (void)state;
    const char *wanted = getenv("AMBLE_SEEDS");
    uint32_t seeds = wanted ? (uint32_t)strtoul(wanted, NULL, 10) : SEEDS;
    int failures = 0;
    for (uint32_t seed = 0; seed < seeds; seed++)
        failures += !holds(seed);
    assert_int_equal(failures, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_disguised_body_is_found_and_walks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

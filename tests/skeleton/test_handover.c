/* Handing over a skeleton: hints, bad input, memory, and the transforms that come back. */
#include "base/random.h"
#include "base/rotation.h"
#include "skeleton/subject.h"

static const Disguise PLAIN = {0};

static amble_leg_hint hint_for(int hip) {
    return (amble_leg_hint){.hip = hip, .ankle = -1, .toe = -1, .foot = -1};
}

static void what_is_told_is_not_looked_for(void **state) {
    (void)state;
    Build build = beast();
    build.legs = 6;
    Subject subject = prepared(draw_creature(build), PLAIN);
    const Figure *figure = subject.figure;
    amble_leg_hint legs[] = {hint_for(figure->legs[5].hip), hint_for(figure->legs[0].hip),
                             hint_for(figure->legs[1].hip), hint_for(figure->legs[4].hip)};
    legs[1].knee.z = 1;
    legs[2].stance.x = 0.1f;
    amble_bone_hint head = {figure->head, true, true, AMBLE_ROLE_MOUNT, {-5, -6, -7}, {5, 6, 7}};
    amble_skeleton_def *def = &subject.handover->def;
    def->forward.z = -1;
    def->legs = legs;
    def->leg_count = 4;
    def->bone_hints = &head;
    def->bone_hint_count = 1;
    const amble_rig *rig = subject.rig = rig_from(subject.handover);

    assert_int_equal(amble_rig_leg_count(rig), 4);
    for (int i = 0; i < 4; i++)
        assert_int_equal(leg_from(rig, legs[i].hip), i);
    assert_true(standing_place(rig, figure->head).z < standing_place(rig, figure->tail).z);
    assert_true(knee_lead(rig, legs[1].hip) > 0.05f && knee_lead(rig, legs[2].hip) < -0.05f);
    assert_float_equal(standing_place(rig, figure->legs[1].foot).x -
                           standing_place(rig, legs[2].hip).x,
                       0.1f, 1e-3f);
    const amble_joint *joint = amble_rig_joint(rig, amble_rig_bone(rig, figure->head)->joint);
    assert_int_equal(joint->role, AMBLE_ROLE_MOUNT);
    assert_at(vec_from(joint->high), 5, 6, 7);
    dismiss(subject);
}

static void a_crouch_folds_the_legs(void **state) {
    (void)state;
    Subject subject = prepared(draw_creature(person()), PLAIN);
    subject.handover->def.crouch = 0.2f;
    subject.rig = rig_from(subject.handover);
    const TrueLeg *leg = &subject.figure->legs[0];
    Vec line =
        subtract(standing_place(subject.rig, leg->hip), standing_place(subject.rig, leg->foot));
    assert_float_equal(length(line), 0.8f, 0.005f);
    dismiss(subject);
}

static void what_was_found_gives_the_same_rig_as_hints(void **state) {
    (void)state;
    for (uint32_t kind = 0; kind < 16; kind++) {
        Build build = kind & 1 ? beast() : person();
        build.control_feet = build.twists = kind & 2;
        build.hip_links = build.decoys = kind & 4;
        Subject subject =
            found(draw_creature(build),
                  (Disguise){.hides_mesh = kind & 8, .turns_axes = true, .seed = kind});
        amble_leg_hint legs[AMBLE_MAX_LEGS];
        amble_skeleton_def *def = &subject.handover->def;
        for (; amble_rig_leg_hint(subject.rig, def->leg_count); def->leg_count++)
            legs[def->leg_count] = *amble_rig_leg_hint(subject.rig, def->leg_count);
        assert_int_equal(def->leg_count, build.legs);
        def->legs = legs;
        def->up = amble_rig_skeleton(subject.rig)->up;
        def->forward = amble_rig_skeleton(subject.rig)->forward;
        amble_rig *again = rig_from(subject.handover);
        assert_int_equal(amble_rig_joint_count(again), amble_rig_joint_count(subject.rig));
        for (int i = 0; i < amble_rig_joint_count(again); i++) {
            const amble_joint *first = amble_rig_joint(subject.rig, i),
                              *second = amble_rig_joint(again, i);
            assert_true(first->bone == second->bone && first->role == second->role);
            assert_true(
                is_near(frame_from(&first->rest).origin, frame_from(&second->rest).origin, 1e-3f));
        }
        amble_rig_destroy(again);
        dismiss(subject);
    }
}

static void bad_skeletons_are_refused_with_the_cause(void **state) {
    (void)state;
    Subject subject = prepared(draw_creature(person()), PLAIN);
    Handover *handover = subject.handover;
    amble_skeleton_def def = handover->def;
    assert_true(is_refused(NULL, "null"));
    def.bone_count = 0;
    assert_true(is_refused(&def, "no bones"));
    def.bone_count = AMBLE_MAX_BONES + 1;
    assert_true(is_refused(&def, "limits"));
    def = handover->def;
    def.influences = NULL;
    assert_true(is_refused(&def, "null"));
    def = handover->def;
    def.unit = NAN;
    assert_true(is_refused(&def, "unit"));
    def.unit = 1;
    def.up = def.forward = (amble_vec3){0, 1, 0};
    assert_true(is_refused(&def, "along up"));

    handover->parents[1] = 3;
    assert_true(is_refused(&handover->def, "circle"));
    handover->parents[1] = 1000;
    assert_true(is_refused(&handover->def, "not a bone"));
    handover->parents[1] = 0;
    handover->influences[7].bones[0] = 1000;
    assert_true(is_refused(&handover->def, "vertex 7"));
    handover->vertices[5].y = INFINITY;
    assert_true(is_refused(&handover->def, "vertex 5"));
    handover->transforms[2].rotation.w = NAN;
    assert_true(is_refused(&handover->def, "bone 2"));
    dismiss(subject);
}

static void bad_hints_are_refused_with_the_cause(void **state) {
    (void)state;
    Subject subject = prepared(draw_creature(person()), PLAIN);
    const TrueLeg *truth = subject.figure->legs;
    amble_leg_hint legs[] = {hint_for(truth[0].hip), hint_for(truth[0].knee)};
    amble_skeleton_def *def = &subject.handover->def;
    def->legs = legs;
    def->leg_count = 1;
    assert_true(is_refused(def, "at least 2"));
    def->leg_count = 2;
    assert_true(is_refused(def, "inside"));
    legs[1] = hint_for(-1);
    assert_true(is_refused(def, "not there"));
    legs[1] = hint_for(truth[1].hip);
    legs[1].ankle = truth[0].foot;
    assert_true(is_refused(def, "under its hip"));
    legs[1].ankle = -1;
    legs[1].toe = subject.figure->head;
    assert_true(is_refused(def, "its toe"));
    def->leg_count = 0;
    def->bone_hints =
        &(amble_bone_hint){.bone = subject.figure->head, .has_role = true, .role = AMBLE_ROLE_KNEE};
    def->bone_hint_count = 1;
    assert_true(is_refused(def, "cannot have the role"));
    dismiss(subject);
}

static int below(uint32_t seed, uint32_t index, int count) {
    return (int)(fabsf(random_at(seed, index)) * 0.999f * (float)count);
}

static bool is_finite_rig(const amble_rig *rig) {
    float sum = amble_rig_height(rig) + amble_rig_leg_length(rig);
    for (int i = 0; i < amble_rig_joint_count(rig); i++)
        sum += length(frame_from(&amble_rig_joint(rig, i)->rest).origin) +
               length(vec_from(amble_rig_joint(rig, i)->axis));
    return isfinite(sum);
}

static void mangle(Handover *handover, amble_leg_hint *legs, uint32_t seed) {
    int count = handover->def.bone_count - 1;
    for (uint32_t i = 0; i < 1 + seed % 9; i++) {
        int bone = 1 + below(seed, 3 * i, count - 1), kind = below(seed, 3 * i + 1, 4);
        if (kind == 0)
            handover->parents[bone] = below(seed, 3 * i + 2, bone + 1) - 1;
        else if (kind == 1)
            handover->transforms[bone].translation = (amble_vec3){0};
        else if (kind == 2)
            handover->transforms[bone].scale.y = roundf(2 * random_at(seed, 3 * i + 2));
        else
            handover->transforms[bone].rotation = quaternion_from(random_turn(seed, bone));
    }
    for (uint32_t i = 0; i < 2; i++) {
        legs[i] = hint_for(below(seed, 100 + i, count));
        legs[i].foot = seed % 2 ? -1 : below(seed, 110 + i, count);
    }
    handover->def.legs = legs;
    handover->def.leg_count = seed % 5 == 0 ? 2 : 0;
}

static void a_mangled_skeleton_gives_a_sound_rig_or_a_message(void **state) {
    (void)state;
    int rigs = 0, refusals = 0;
    for (uint32_t seed = 0; seed < 400; seed++) {
        Build build = seed % 2 ? beast() : person();
        build.control_feet = seed % 3 == 0;
        Subject subject = prepared(draw_creature(build), (Disguise){.hides_mesh = seed % 7 < 2});
        amble_leg_hint legs[2];
        mangle(subject.handover, legs, seed);
        amble_error error = {0};
        subject.rig = amble_rig_from_skeleton(&subject.handover->def, &error);
        assert_true(subject.rig ? is_finite_rig(subject.rig)
                                : strstr(error.message, "figure") != NULL);
        *(subject.rig ? &rigs : &refusals) += 1;
        dismiss(subject);
    }
    assert_true(rigs > 50 && refusals > 50);
}

typedef struct {
    int left, held;
} Ration;

static void *allocate_from(void *context, size_t bytes) {
    Ration *ration = context;
    if (ration->left-- == 0)
        return NULL;
    ration->held++;
    return malloc(bytes);
}

static void release_to(void *context, void *memory) {
    ((Ration *)context)->held--;
    free(memory);
}

static void any_allocation_may_fail_and_nothing_leaks(void **state) {
    (void)state;
    Subject subject = prepared(draw_creature(beast()), (Disguise){.hides_mesh = true});
    for (int allowed = 0;; allowed++) {
        Ration ration = {allowed, 0};
        subject.handover->def.allocator = (amble_allocator){allocate_from, release_to, &ration};
        amble_error error;
        amble_rig *rig = amble_rig_from_skeleton(&subject.handover->def, &error);
        bool was_made = rig;
        amble_rig_destroy(rig);
        assert_int_equal(ration.held, 0);
        assert_int_equal(was_made, ration.left >= 0);
        if (was_made)
            break;
        assert_int_equal(error.status, AMBLE_OUT_OF_MEMORY);
    }
    dismiss(subject);
}

static amble_walker walk_a_second(amble_world **world, const amble_rig *rig) {
    amble_world_def world_def = amble_world_defaults();
    *world = amble_world_create(&world_def, NULL);
    amble_walker_def def = amble_walker_defaults(rig);
    def.command = (amble_command){amble_rig_pace(rig, 0), 20, 0};
    amble_walker walker = amble_walker_add(*world, &def, NULL);
    assert_true(amble_world_step(*world, 1, NULL));
    return walker;
}

static void transforms_keep_the_skeletons_scales_and_offsets(void **state) {
    (void)state;
    Subject subject =
        prepared(draw_creature(person()), (Disguise){.turns_axes = true, .scale = 100, .seed = 5});
    amble_skeleton_def *def = &subject.handover->def;
    subject.handover->transforms[subject.figure->head].scale = (amble_vec3){1, -1, 1};
    def->unit = 0.01f;
    subject.rig = rig_from(subject.handover);
    amble_world *world = NULL;
    amble_walker walker = walk_a_second(&world, subject.rig);
    amble_transform placement, transforms[MOST_BONES];
    assert_false(
        amble_walker_get_bones(world, walker, &placement, transforms, def->bone_count - 1, NULL));
    assert_true(
        amble_walker_get_bones(world, walker, &placement, transforms, def->bone_count, NULL));
    assert_float_equal(placement.scale.x, 0.01f, 1e-6f);
    for (int bone = 0; bone < def->bone_count; bone++) {
        assert_memory_equal(&transforms[bone].scale, &def->transforms[bone].scale,
                            sizeof(amble_vec3));
        if (bone != bone_of_joint(subject.rig, 0))
            assert_true(is_near(vec_from(transforms[bone].translation),
                                vec_from(def->transforms[bone].translation), 1e-4f));
    }
    amble_world_destroy(world);
    dismiss(subject);
}

static void bones_land_on_their_joints_under_an_uneven_scale(void **state) {
    (void)state;
    Subject subject = prepared(draw_creature(person()), (Disguise){.hides_mesh = true});
    subject.handover->transforms[1].scale = (amble_vec3){1.2f, 1, 0.8f};
    subject.rig = rig_from(subject.handover);
    assert_true(stroll(subject.rig, subject.figure, subject.handover).misfit < 1e-4f);
    dismiss(subject);
}

static void a_built_rig_has_a_bone_for_each_joint(void **state) {
    (void)state;
    amble_rig *rig = amble_rig_builtin("quadruped", NULL, NULL);
    int count = amble_rig_bone_count(rig), parents[MOST_BONES];
    assert_int_equal(count, amble_rig_joint_count(rig));
    for (int i = 0; i < count; i++)
        parents[i] = amble_rig_bone(rig, i)->parent;
    amble_world *world = NULL;
    amble_walker walker = walk_a_second(&world, rig);
    amble_transform transforms[MOST_BONES];
    amble_matrix posed[MOST_BONES];
    assert_true(amble_walker_get_bones(world, walker, NULL, transforms, count, NULL));
    pose_bones(&(amble_skeleton_def){.bone_count = count, .parents = parents}, NULL, transforms,
               posed);
    for (int i = 0; i < count; i++) {
        Frame wanted = frame_from(&amble_walker_matrices(world, walker)[i]),
              got = frame_from(&posed[i]);
        assert_true(is_near(got.origin, wanted.origin, 1e-4f) &&
                    is_same_basis(got.basis, wanted.basis, 1e-3f));
    }
    amble_world_destroy(world);
    amble_rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_told_is_not_looked_for),
        cmocka_unit_test(a_crouch_folds_the_legs),
        cmocka_unit_test(what_was_found_gives_the_same_rig_as_hints),
        cmocka_unit_test(bad_skeletons_are_refused_with_the_cause),
        cmocka_unit_test(bad_hints_are_refused_with_the_cause),
        cmocka_unit_test(a_mangled_skeleton_gives_a_sound_rig_or_a_message),
        cmocka_unit_test(any_allocation_may_fail_and_nothing_leaks),
        cmocka_unit_test(transforms_keep_the_skeletons_scales_and_offsets),
        cmocka_unit_test(bones_land_on_their_joints_under_an_uneven_scale),
        cmocka_unit_test(a_built_rig_has_a_bone_for_each_joint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

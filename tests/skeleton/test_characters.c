/* Each oddity of real characters, one at a time. */
#include "skeleton/subject.h"

static const Disguise PLAIN = {0};
static const Disguise BARE = {.hides_mesh = true};

static void arms_in_a_t_come_down_clear_of_the_hips(void **state) {
    (void)state;
    for (int wide = 0; wide < 2; wide++) {
        Figure *figure = draw_creature(person());
        float hips = wide ? 0.36f : 0.18f;
        add_box(figure, 1, (Vec){-hips, 0.95f, -0.1f}, (Vec){hips, 1.1f, 0.1f});
        Subject subject = found(figure, PLAIN);
        for (int i = 0; i < 2; i++) {
            Vec shoulder = standing_place(subject.rig, figure->shoulders[i]);
            Vec hand = standing_place(subject.rig, figure->hands[i]);
            assert_true(shoulder.y - hand.y > 0.53f);
            assert_true(fabsf(hand.x) > hips && hand.x * shoulder.x > 0);
            assert_true(hand.z > shoulder.z);
        }
        assert_true(has_finding(subject.rig, "lowered"));
        dismiss(subject);
    }
}

static void a_pose_is_kept_on_request(void **state) {
    (void)state;
    Subject subject = prepared(draw_creature(person()), PLAIN);
    subject.handover->def.keep_pose = true;
    subject.rig = rig_from(subject.handover);
    int hand = subject.figure->hands[0];
    assert_true(is_near(standing_place(subject.rig, hand), subject.figure->places[hand], 0.003f));
    dismiss(subject);
}

static void a_stride_comes_together_with_its_soles_flat(void **state) {
    (void)state;
    for (int bare = 0; bare < 2; bare++) {
        Figure *figure = draw_creature(person());
        pitch_bone(figure, figure->legs[0].hip, -18);
        pitch_bone(figure, figure->legs[0].foot, bare ? 18 : 8);
        pitch_bone(figure, figure->legs[1].hip, 12);
        pitch_bone(figure, figure->legs[1].knee, 45);
        pitch_bone(figure, figure->legs[1].foot, -25);
        Subject subject = found(figure, bare ? BARE : PLAIN);
        assert_int_equal(amble_rig_leg_count(subject.rig), 2);
        Vec left = standing_place(subject.rig, figure->legs[0].foot);
        assert_true(
            is_near(mirrored(left), standing_place(subject.rig, figure->legs[1].foot), 0.005f));
        assert_true(fabsf(left.z) < 0.05f);
        for (int i = 0; i < 2; i++) {
            const amble_leg *leg = amble_rig_leg(subject.rig, i);
            assert_true(leg->sole_high.z - leg->sole_low.z > 0.2f && leg->sole_low.y < 0.002f);
        }
        assert_true(walks_well(subject));
        dismiss(subject);
    }
}

static void a_raised_paw_is_still_a_leg(void **state) {
    (void)state;
    Figure *figure = draw_creature(beast());
    pitch_bone(figure, figure->legs[2].hip, -40);
    pitch_bone(figure, figure->legs[2].knee, 60);
    pitch_bone(figure, figure->legs[2].foot, -20);
    Subject subject = found(figure, PLAIN);
    assert_int_equal(amble_rig_leg_count(subject.rig), 4);
    assert_true(walks_well(subject));
    dismiss(subject);
}

static void straight_knees_bend_as_animals_do(void **state) {
    (void)state;
    Subject man = found(draw_creature(person()), PLAIN);
    assert_true(knee_lead(man.rig, man.figure->legs[0].hip) > 0.01f);
    dismiss(man);
    Build build = beast();
    build.bend = 0;
    Subject dog = found(draw_creature(build), PLAIN);
    assert_true(knee_lead(dog.rig, dog.figure->legs[0].hip) > 0.01f);
    assert_true(knee_lead(dog.rig, dog.figure->legs[2].hip) < -0.01f);
    dismiss(dog);
}

static void a_pole_target_shows_a_straight_knee_its_way(void **state) {
    (void)state;
    Figure *figure = draw_creature(person());
    for (int i = 0; i < 2; i++)
        add_bone(figure, 0, add(figure->places[figure->legs[i].knee], (Vec){0, 0, -0.7f}));
    Subject subject = found(figure, PLAIN);
    assert_true(knee_lead(subject.rig, figure->legs[1].hip) < -0.01f);
    assert_true(has_finding(subject.rig, "pole target"));
    dismiss(subject);
}

static void a_tail_that_drags_is_no_leg(void **state) {
    (void)state;
    for (int kind = 0; kind < 4; kind++) {
        Build build = kind % 2 ? beast() : person();
        build.tail = build.tail_drags = true;
        Subject subject = found(draw_creature(build), kind < 2 ? PLAIN : BARE);
        assert_int_equal(amble_rig_leg_count(subject.rig), build.legs);
        assert_int_equal(role_of_bone(subject.rig, subject.figure->tail), AMBLE_ROLE_TAIL);
        dismiss(subject);
    }
}

static void misleading_names_change_nothing(void **state) {
    (void)state;
    Figure *figure = draw_creature(beast());
    figure->names[figure->head] = "tail";
    figure->names[figure->tail + 4] = "head";
    for (int i = 0; i < 4; i++)
        figure->names[figure->legs[i].hip] = "arm";
    Subject subject = found(figure, PLAIN);
    assert_int_equal(amble_rig_leg_count(subject.rig), 4);
    assert_at(vec_from(amble_rig_skeleton(subject.rig)->forward), 0, 0, 1);
    assert_true(amble_rig_find_joint(subject.rig, "arm_4") > 0);
    dismiss(subject);
}

static void controls_at_a_foot_go_along_with_it(void **state) {
    (void)state;
    Build build = person();
    build.decoys = true;
    Subject subject = found(draw_creature(build), PLAIN);
    const TrueLeg *leg = &subject.figure->legs[0];
    int pole = leg->foot + 3, roll = pole + 1;
    assert_int_equal(amble_rig_bone(subject.rig, pole)->joint, -1);
    assert_int_equal(amble_rig_bone(subject.rig, roll)->joint,
                     amble_rig_bone(subject.rig, leg->foot)->joint);
    dismiss(subject);
}

/* As in a rig whose shins aim at their controls, with no bone at the ankle. */
static void a_chain_may_stop_at_the_knee(void **state) {
    (void)state;
    for (int bare = 0; bare < 2; bare++) {
        Figure *figure = figure_create();
        int body = add_bone(figure, -1, (Vec){0, 1, 0});
        add_tube(figure, body, (Vec){0, 1.3f, 0}, 0.3f);
        add_tube(figure, add_bone(figure, body, (Vec){0, 1.3f, 0}), (Vec){0, 1.6f, 0}, 0.2f);
        for (int side = 1; side >= -1; side -= 2) {
            float x = 0.3f * (float)side;
            int hip = add_bone(figure, body, (Vec){x, 1, 0}),
                knee = add_bone(figure, hip, (Vec){x, 0.6f, 0.25f});
            int foot = add_bone(figure, -1, (Vec){x, 0.08f, 0});
            add_tube(figure, hip, figure->places[knee], 0.04f);
            add_tube(figure, knee, (Vec){x, 0.14f, 0.03f}, 0.03f);
            add_box(figure, foot, (Vec){x - 0.06f, 0, -0.06f}, (Vec){x + 0.06f, 0.08f, 0.2f});
            figure->legs[figure->leg_count++] = (TrueLeg){hip, knee, foot};
        }
        Subject subject = found(figure, bare ? BARE : PLAIN);
        const amble_leg *leg =
            amble_rig_leg(subject.rig, leg_from(subject.rig, figure->legs[0].hip));
        assert_non_null(leg);
        assert_int_equal(bone_of_joint(subject.rig, leg->foot), figure->legs[0].foot);
        assert_true(walks_well(subject));
        dismiss(subject);
    }
}

static Figure *draw_toy(void) {
    Figure *figure = figure_create();
    int root = add_bone(figure, -1, (Vec){0, 0, 0}),
        body = add_bone(figure, root, (Vec){0, 0.3f, 0});
    for (int i = 0; i < 3; i++)
        add_box(figure, body, (Vec){-0.25f, 0.3f, -0.15f},
                (Vec){0.25f, 0.6f + 0.2f * (float)i, 0.15f});
    for (int side = 1; side >= -1; side -= 2) {
        float x = 0.13f * (float)side;
        int leg = add_bone(figure, root, (Vec){x, 0.3f, 0});
        add_box(figure, leg, (Vec){x - 0.06f, 0, -0.06f}, (Vec){x + 0.06f, 0.3f, 0.11f});
        figure->legs[figure->leg_count++] = (TrueLeg){leg, -1, leg};
    }
    return figure;
}

static void kneeless_toy_legs_waddle(void **state) {
    (void)state;
    Subject subject = found(draw_toy(), (Disguise){.turns_axes = true, .seed = 3});
    const amble_leg *leg = amble_rig_leg(subject.rig, 0);
    assert_int_equal(leg->joint_count, 2);
    assert_int_equal(amble_rig_joint(subject.rig, leg->foot)->kind, AMBLE_JOINT_FIXED);
    amble_style style = amble_style_defaults();
    assert_true(amble_rig_get_style(subject.rig, &style, NULL) && style.sway > 1);
    assert_true(walks_well(subject));
    dismiss(subject);
}

static void a_skeleton_with_no_mesh_gets_links_and_feet(void **state) {
    (void)state;
    Build build = person();
    build.decoys = true;
    Subject subject = found(draw_creature(build), BARE);
    const amble_rig *rig = subject.rig;
    for (int i = 0; i < 2; i++) {
        const amble_leg *leg = amble_rig_leg(rig, i);
        assert_true(leg->sole_high.z - leg->sole_low.z > 0.15f);
        for (int j = 0; j < leg->joint_count; j++) {
            int parts = 0;
            for (int part = 0; part < amble_rig_part_count(rig); part++)
                parts += amble_rig_part(rig, part)->joint == leg->joints[j];
            assert_true(parts > 0);
        }
    }
    assert_int_equal(amble_rig_bone(rig, subject.figure->legs[0].foot + 3)->joint, -1);
    assert_true(walks_well(subject));
    dismiss(subject);
}

static void an_implausible_size_is_warned_of(void **state) {
    (void)state;
    static const float SCALES[] = {0.01f, 1, 100};
    for (int i = 0; i < 3; i++) {
        Subject subject = found(draw_creature(person()), (Disguise){.scale = SCALES[i]});
        assert_int_equal(has_finding(subject.rig, "--height"), i != 1);
        dismiss(subject);
    }
}

static void a_body_with_no_legs_is_refused(void **state) {
    (void)state;
    for (int bare = 0; bare < 2; bare++) {
        Figure *snake = figure_create();
        for (int i = 0; i < 12; i++)
            add_tube(snake, add_bone(snake, i - 1, (Vec){0, 0.1f, 0.2f * (float)i}),
                     (Vec){0, 0.1f, 0.2f * (float)(i + 1)}, 0.1f);
        Subject subject = prepared(snake, bare ? BARE : PLAIN);
        assert_true(is_refused(&subject.handover->def, "no legs were found"));
        dismiss(subject);
    }
}

static void a_body_that_lies_down_is_stood_up_with_a_warning(void **state) {
    (void)state;
    Figure *figure = draw_creature(person());
    pitch_bone(figure, 0, 90);
    Subject subject = found(figure, PLAIN);
    assert_true(amble_rig_finding(subject.rig, 0)->is_warning);
    assert_true(has_finding(subject.rig, "not upright"));
    dismiss(subject);
}

/* Face down, its arms would be as good as legs. */
static void a_ghost_is_not_stood_on_its_arms(void **state) {
    (void)state;
    Figure *ghost = figure_create();
    int body = add_bone(ghost, -1, (Vec){0, 0.2f, 0}),
        chest = add_bone(ghost, body, (Vec){0, 1, 0});
    add_tube(ghost, body, ghost->places[chest], 0.25f);
    add_tube(ghost, chest, (Vec){0, 1.5f, 0}, 0.2f);
    for (int side = 1; side >= -1; side -= 2) {
        int arm = add_bone(ghost, chest, (Vec){0.25f * (float)side, 1.1f, 0});
        int fore = add_bone(ghost, arm, (Vec){0.3f * (float)side, 1.05f, 0.3f});
        add_tube(ghost, arm, ghost->places[fore], 0.04f);
        add_tube(ghost, fore, (Vec){0.3f * (float)side, 1.05f, 0.65f}, 0.04f);
    }
    Subject subject = prepared(ghost, PLAIN);
    assert_true(is_refused(&subject.handover->def, "no legs were found"));
    dismiss(subject);
}

static void ten_legs_are_refused(void **state) {
    (void)state;
    Build build = beast();
    build.legs = 10;
    Subject subject = prepared(draw_creature(build), PLAIN);
    assert_true(is_refused(&subject.handover->def, "10 legs"));
    dismiss(subject);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arms_in_a_t_come_down_clear_of_the_hips),
        cmocka_unit_test(a_pose_is_kept_on_request),
        cmocka_unit_test(a_stride_comes_together_with_its_soles_flat),
        cmocka_unit_test(a_raised_paw_is_still_a_leg),
        cmocka_unit_test(straight_knees_bend_as_animals_do),
        cmocka_unit_test(a_pole_target_shows_a_straight_knee_its_way),
        cmocka_unit_test(a_tail_that_drags_is_no_leg),
        cmocka_unit_test(misleading_names_change_nothing),
        cmocka_unit_test(controls_at_a_foot_go_along_with_it),
        cmocka_unit_test(a_chain_may_stop_at_the_knee),
        cmocka_unit_test(kneeless_toy_legs_waddle),
        cmocka_unit_test(a_skeleton_with_no_mesh_gets_links_and_feet),
        cmocka_unit_test(an_implausible_size_is_warned_of),
        cmocka_unit_test(a_body_with_no_legs_is_refused),
        cmocka_unit_test(a_body_that_lies_down_is_stood_up_with_a_warning),
        cmocka_unit_test(a_ghost_is_not_stood_on_its_arms),
        cmocka_unit_test(ten_legs_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What only looks like a leg, a thigh, a foot or an arm, and what is one without looking it. */
#include "skeleton/subject.h"

static const Disguise PLAIN = {0};
static const Disguise BARE = {.hides_mesh = true};
static const int PELVIS = 1; /* of any creature */

#define COUNT(items) ((int)(sizeof(items) / sizeof *(items)))

/* A bone at each point but the last, with skin up to the next. Gives the first bone. */
static int add_chain(Figure *figure, int parent, const Vec *points, int count, float side,
                     float radius) {
    int first = figure->bone_count;
    for (int i = 0; i + 1 < count; i++) {
        Vec from = points[i], to = points[i + 1];
        parent = add_bone(figure, parent, side < 0 ? mirrored(from) : from);
        add_tube(figure, parent, side < 0 ? mirrored(to) : to, radius);
    }
    return first;
}

/* Gives the first bone of the left one. */
static int add_pair(Figure *figure, int parent, const Vec *points, int count, float radius) {
    int left = add_chain(figure, parent, points, count, 1, radius);
    add_chain(figure, parent, points, count, -1, radius);
    return left;
}

/* A root, and under it one bone with as much skin as a trunk has. */
static Figure *draw_trunk(Vec from, Vec to, float radius) {
    Figure *figure = figure_create();
    int trunk = add_bone(figure, add_bone(figure, -1, (Vec){0, 0, 0}), from);
    for (int i = 1; i <= 8; i++)
        add_tube(figure, trunk, add_scaled(from, subtract(to, from), (float)i / 8), radius);
    return figure;
}

/* A rigid part, which shares no skin. */
static int add_block(Figure *figure, int parent, Vec at, Vec low, Vec high) {
    int bone = add_bone(figure, parent, at);
    add_box(figure, bone, add(at, low), add(at, high));
    return bone;
}

static void assert_legless(Figure *figure, Disguise disguise) {
    Subject subject = prepared(figure, disguise);
    assert_true(is_refused(&subject.handover->def, "no legs were found"));
    dismiss(subject);
}

static void assert_stands(Subject subject, int legs) {
    assert_int_equal(amble_rig_leg_count(subject.rig), legs);
    assert_at(vec_from(amble_rig_skeleton(subject.rig)->up), 0, 1, 0);
}

/* ---- Not legs ---- */

static void fins_are_no_legs(void **state) {
    (void)state;
    static const Vec FIN[] = {
        {0.15f, 0.4f, 0.4f}, {0.35f, 0.28f, 0.35f}, {0.55f, 0.15f, 0.3f}, {0.7f, 0.06f, 0.25f}};
    for (int bare = 0; bare < 2; bare++) {
        Figure *fish = draw_trunk((Vec){0, 0.5f, 1}, (Vec){0, 0.5f, -1}, 0.2f);
        add_pair(fish, PELVIS, FIN, COUNT(FIN), 0.02f);
        assert_legless(fish, bare ? BARE : PLAIN);
    }
}

static void a_ball_does_not_stand_on_its_eyebrows(void **state) {
    (void)state;
    static const Vec BROW[] = {{0.1f, 0.7f, 0.3f}, {0.12f, 0.7f, 0.55f}};
    Figure *ball = draw_trunk((Vec){0, 0, 0}, (Vec){0, 1, 0}, 0.35f);
    add_pair(ball, PELVIS, BROW, COUNT(BROW), 0.005f);
    assert_legless(ball, PLAIN);
}

static void an_insect_in_flight_is_refused(void **state) {
    (void)state;
    static const Vec STING[] = {{0, 1.3f, -0.4f}, {0, 0.6f, -0.6f}, {0, -0.2f, -0.3f}};
    Figure *wasp = draw_trunk((Vec){0, 1.3f, -0.4f}, (Vec){0, 1.3f, 0.6f}, 0.15f);
    add_chain(wasp, PELVIS, STING, COUNT(STING), 1, 0.15f);
    for (int i = 0; i < 3; i++) {
        float z = 0.2f * (float)i, fold = i == 0 ? 0 : 0.36f,
              drop = square_root(square(0.6f) - square(fold));
        const Vec leg[] = {
            {0.15f, 1.2f, z}, {0.15f, 1.2f - drop, z + fold}, {0.15f, 1.2f - 2 * drop, z}};
        add_pair(wasp, PELVIS, leg, COUNT(leg), 0.01f);
    }
    assert_legless(wasp, PLAIN);
}

static void a_post_far_from_a_body_is_not_its_leg(void **state) {
    (void)state;
    Figure *scene = draw_trunk((Vec){0, 0.5f, 0}, (Vec){0, 2, 0}, 0.3f);
    for (int side = 1; side >= -1; side -= 2)
        add_block(scene, 0, (Vec){0.3f + (float)(1 + side), 1, 0}, (Vec){-0.1f, -1, -0.1f},
                  (Vec){0.1f, 0, 0.1f});
    assert_legless(scene, PLAIN);
}

static void a_long_neck_and_a_long_tail_are_no_pair(void **state) {
    (void)state;
    static const Vec NECK[] = {{0, 1.1f, 0.5f}, {0, 0.4f, 1.5f}, {0, 1, 2.5f}, {0, 1.4f, 3.5f}};
    static const Vec TAIL[] = {
        {0, 1.1f, -0.5f}, {0, 0.4f, -1.5f}, {0, 0.1f, -2.6f}, {0, 0.1f, -3.6f}};
    Figure *figure = draw_creature(person());
    add_chain(figure, PELVIS, NECK, COUNT(NECK), 1, 0.1f);
    add_chain(figure, PELVIS, TAIL, COUNT(TAIL), 1, 0.1f);
    Subject subject = found(figure, PLAIN);
    assert_stands(subject, 2);
    dismiss(subject);
}

/* ---- Legs after all ---- */

static void a_spider_may_hang_low_between_its_knees(void **state) {
    (void)state;
    Figure *spider = draw_trunk((Vec){0, 0.13f, -0.4f}, (Vec){0, 0.13f, 0.4f}, 0.1f);
    for (int i = 0; i < 4; i++) {
        float fan = (float)i - 1.5f;
        const Vec leg[] = {{0.1f, 0.13f, 0.1f * fan},
                           {0.55f, 0.55f, 0.25f * fan},
                           {1, 0.4f, 0.45f * fan},
                           {1.25f, 0.01f, 0.55f * fan}};
        add_pair(spider, PELVIS, leg, COUNT(leg), 0.012f);
    }
    Subject subject = found(spider, PLAIN);
    assert_stands(subject, 8);
    dismiss(subject);
}

static void a_frogs_folded_legs_keep_their_control_feet(void **state) {
    (void)state;
    static const Vec HIND[] = {
        {0.3f, 0.45f, -1}, {0.8f, 0.35f, -0.2f}, {0.8f, 0.03f, -1.4f}, {1, 0.03f, -0.4f}};
    static const Vec FORE[] = {{0.4f, 0.8f, 0.5f}, {0.6f, 0.4f, 0.3f}, {0.6f, 0, 0.6f}};
    Figure *frog = draw_trunk((Vec){0, 0.5f, -1}, (Vec){0, 0.9f, 1}, 0.3f);
    int hip = add_pair(frog, PELVIS, HIND, COUNT(HIND), 0.06f), foot = frog->bone_count;
    for (int side = 1; side >= -1; side -= 2)
        add_block(frog, 0, (Vec){(float)side, 0.03f, -0.4f}, (Vec){-0.1f, -0.03f, 0},
                  (Vec){0.1f, 0.05f, 0.4f});
    add_pair(frog, PELVIS, FORE, COUNT(FORE), 0.04f);
    Subject subject = found(frog, PLAIN);
    assert_stands(subject, 4);
    assert_int_equal(amble_rig_leg_hint(subject.rig, leg_from(subject.rig, hip))->foot, foot);
    dismiss(subject);
}

static void a_short_leg_is_not_the_foot_of_a_long_arm(void **state) {
    (void)state;
    static const Vec LEG[] = {{0.5f, 0.44f, 0}, {0.5f, 0.26f, 0.1f}, {0.5f, 0.1f, 0}};
    static const Vec ARM[] = {
        {0.3f, 1.3f, 0}, {0.6f, 0.9f, 0}, {0.65f, 0.55f, 0}, {0.7f, 0.25f, 0}};
    Figure *figure = draw_trunk((Vec){0, 0.5f, 0}, (Vec){0, 2, 0}, 0.3f);
    int hip = add_pair(figure, PELVIS, LEG, COUNT(LEG), 0.06f);
    add_pair(figure, PELVIS, ARM, COUNT(ARM), 0.07f);
    for (int side = 1; side >= -1; side -= 2)
        add_block(figure, 0, (Vec){0.5f * (float)side, 0.06f, 0}, (Vec){-0.08f, -0.06f, -0.06f},
                  (Vec){0.08f, 0.04f, 0.14f});
    Subject subject = found(figure, PLAIN);
    assert_stands(subject, 2);
    assert_true(leg_from(subject.rig, hip) >= 0);
    dismiss(subject);
}

static void a_gun_may_hang_below_the_feet(void **state) {
    (void)state;
    Figure *figure = draw_creature(person());
    add_block(figure, figure->hands[0], figure->places[figure->hands[0]], (Vec){0, -2.4f, 0},
              (Vec){0.05f, 0, 0.05f});
    Subject subject = found(figure, PLAIN);
    assert_stands(subject, 2);
    dismiss(subject);
}

static void cameras_around_a_bare_skeleton_change_nothing(void **state) {
    (void)state;
    Figure *figure = draw_creature(person());
    add_bone(figure, -1, (Vec){-30, 2, 80});
    add_bone(figure, -1, (Vec){5, 100, 60});
    Subject subject = found(figure, BARE);
    assert_stands(subject, 2);
    dismiss(subject);
}

static void peg_legs_stand_under_a_node_that_is_turned_over(void **state) {
    (void)state;
    static const Vec LEG[] = {{0.2f, 1, 0}, {0.2f, 0.5f, 0.1f}, {0.2f, 0, 0}};
    Figure *figure = draw_trunk((Vec){0, 1, 0}, (Vec){0, 1.6f, 0}, 0.3f);
    add_pair(figure, PELVIS, LEG, COUNT(LEG), 0.01f);
    Subject subject = found(figure, (Disguise){.turn = {{-1, 0, 0}, {0, -1, 0}, {0, 0, 1}}});
    assert_at(vec_from(amble_rig_skeleton(subject.rig)->up), 0, -1, 0);
    dismiss(subject);
}

/* ---- Thighs ---- */

static bool starts_at(const Vec *leg, int count, int index) {
    Figure *figure = draw_trunk((Vec){0, 1.2f, -0.5f}, (Vec){0, 1.2f, 0.5f}, 0.2f);
    int top = add_pair(figure, PELVIS, leg, count, 0.02f);
    Subject subject = found(figure, PLAIN);
    bool is_right = leg_from(subject.rig, top + index) >= 0;
    dismiss(subject);
    return is_right;
}

static void half_a_pelvis_is_no_thigh_but_a_birds_thigh_is(void **state) {
    (void)state;
    static const Vec DOG[] = {{0.15f, 1.2f, 0.45f},
                              {0.2f, 1, 0},
                              {0.2f, 0.5f, 0.1f},
                              {0.2f, 0.05f, 0},
                              {0.2f, 0.02f, 0.12f}};
    static const Vec BIRD[] = {{0.2f, 1.1f, -0.4f},
                               {0.2f, 0.75f, 0.1f},
                               {0.2f, 0.45f, -0.5f},
                               {0.2f, 0.05f, 0.05f},
                               {0.2f, 0.02f, 0.2f}};
    assert_true(starts_at(DOG, COUNT(DOG), 1));
    assert_true(starts_at(BIRD, COUNT(BIRD), 0));
}

static void a_straight_knee_bends_as_its_twin_does(void **state) {
    (void)state;
    Figure *figure = draw_creature(person());
    pitch_bone(figure, figure->legs[0].hip, 12);
    pitch_bone(figure, figure->legs[0].knee, -24);
    pitch_bone(figure, figure->legs[0].foot, 12);
    Subject subject = found(figure, PLAIN);
    for (int i = 0; i < 2; i++)
        assert_true(knee_lead(subject.rig, figure->legs[i].hip) < -0.01f);
    dismiss(subject);
}

/* ---- Feet ---- */

static void a_bone_in_line_is_the_ankle_if_it_carries_the_heel(void **state) {
    (void)state;
    static const Vec LEG[] = {{0.2f, 1, 0}, {0.2f, 0.6f, 0.1f}, {0.2f, 0.2f, 0}};
    Figure *figure = draw_trunk((Vec){0, 1, 0}, (Vec){0, 1.6f, 0}, 0.3f);
    int hip = 0, ankle = 0;
    for (int side = 1; side >= -1; side -= 2) {
        float x = 0.2f * (float)side;
        hip = add_chain(figure, PELVIS, LEG, COUNT(LEG), (float)side, 0.03f);
        ankle = add_block(figure, hip + 1, (Vec){x, 0.2f, 0}, (Vec){-0.08f, -0.2f, -0.15f},
                          (Vec){0.08f, 0, 0});
        add_block(figure, ankle, (Vec){x, 0.08f, -0.03f}, (Vec){-0.08f, -0.08f, 0.03f},
                  (Vec){0.08f, 0, 0.25f});
    }
    Subject subject = found(figure, PLAIN);
    assert_int_equal(amble_rig_leg_hint(subject.rig, leg_from(subject.rig, hip))->ankle, ankle);
    dismiss(subject);
}

static void a_rigid_foot_that_overlaps_its_toe_rolls_on_its_own_edge(void **state) {
    (void)state;
    Figure *figure = draw_creature(person());
    Vec toe = figure->places[figure->legs[0].foot + 1];
    for (int i = 0; i < 2; i++) {
        float x = figure->places[figure->legs[i].foot].x;
        add_box(figure, figure->legs[i].foot, (Vec){x - 0.04f, 0, toe.z},
                (Vec){x + 0.04f, 0.03f, toe.z + 0.03f});
    }
    Subject subject = found(figure, PLAIN);
    int joint = amble_rig_leg(subject.rig, leg_from(subject.rig, figure->legs[0].hip))->toe;
    float bone = standing_place(subject.rig, figure->legs[0].foot + 1).z;
    assert_float_equal(amble_rig_joint(subject.rig, joint)->rest.m[2][3] - bone, 0.03f, 0.002f);
    assert_true(walks_well(subject));
    dismiss(subject);
}

/* ---- Forward ---- */

static void pole_targets_show_which_way_a_peg_leg_faces(void **state) {
    (void)state;
    static const Vec LEG[] = {{0.2f, 1, 0}, {0.2f, 0.5f, 0}, {0.2f, 0, 0}};
    for (int way = 1; way >= -1; way -= 2) {
        Figure *figure = draw_trunk((Vec){0, 1, 0}, (Vec){0, 1.6f, 0}, 0.3f);
        add_pair(figure, PELVIS, LEG, COUNT(LEG), 0.03f);
        for (int side = 1; side >= -1; side -= 2)
            add_bone(figure, 0, (Vec){0.2f * (float)side, 0.8f, 2 * (float)way});
        Subject subject = found(figure, PLAIN);
        assert_at(vec_from(amble_rig_skeleton(subject.rig)->forward), 0, 0, (float)way);
        dismiss(subject);
    }
}

/* ---- Heads and arms ---- */

static void tall_ears_and_horns_are_neither_head_nor_arms(void **state) {
    (void)state;
    Figure *figure = draw_creature(beast());
    Vec head = figure->places[figure->head];
    int neck = figure->parents[figure->head];
    const Vec horn[] = {add(head, (Vec){0.05f, 0.2f, 0}), add(head, (Vec){0.15f, 0.4f, 0.25f}),
                        add(head, (Vec){0.2f, 0.6f, 0.5f})};
    int left = add_pair(figure, neck, horn, COUNT(horn), 0.02f);
    Subject subject = found(figure, PLAIN);
    assert_int_equal(role_of_bone(subject.rig, figure->head), AMBLE_ROLE_HEAD);
    assert_int_equal(role_of_bone(subject.rig, left), AMBLE_ROLE_NONE);
    dismiss(subject);
}

static void arms_are_found_on_a_headless_body_and_across_the_chest(void **state) {
    (void)state;
    static const Vec LEG[] = {
        {0.15f, 1, 0}, {0.15f, 0.5f, 0.05f}, {0.15f, 0.05f, 0}, {0.15f, 0.02f, 0.2f}};
    static const Vec SPINE[] = {{0, 1.2f, 0}, {0, 1.4f, 0}, {0, 1.7f, 0}};
    static const Vec ARM[] = {{0.25f, 1.6f, 0},
                              {0.5f, 1.35f, 0.1f},
                              {0.2f, 1.3f, 0.35f},
                              {0.05f, 1.3f, 0.4f},
                              {0.01f, 1.3f, 0.4f}};
    Figure *figure = draw_trunk((Vec){0, 1, 0}, (Vec){0, 1.2f, 0}, 0.2f);
    add_pair(figure, PELVIS, LEG, COUNT(LEG), 0.02f);
    int chest = add_chain(figure, PELVIS, SPINE, COUNT(SPINE), 1, 0.2f) + 1;
    int shoulder = add_pair(figure, chest, ARM, COUNT(ARM), 0.03f);
    Subject subject = found(figure, PLAIN);
    assert_int_equal(role_of_bone(subject.rig, shoulder), AMBLE_ROLE_SHOULDER);
    dismiss(subject);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fins_are_no_legs),
        cmocka_unit_test(a_ball_does_not_stand_on_its_eyebrows),
        cmocka_unit_test(an_insect_in_flight_is_refused),
        cmocka_unit_test(a_post_far_from_a_body_is_not_its_leg),
        cmocka_unit_test(a_long_neck_and_a_long_tail_are_no_pair),
        cmocka_unit_test(a_spider_may_hang_low_between_its_knees),
        cmocka_unit_test(a_frogs_folded_legs_keep_their_control_feet),
        cmocka_unit_test(a_short_leg_is_not_the_foot_of_a_long_arm),
        cmocka_unit_test(a_gun_may_hang_below_the_feet),
        cmocka_unit_test(cameras_around_a_bare_skeleton_change_nothing),
        cmocka_unit_test(peg_legs_stand_under_a_node_that_is_turned_over),
        cmocka_unit_test(half_a_pelvis_is_no_thigh_but_a_birds_thigh_is),
        cmocka_unit_test(a_straight_knee_bends_as_its_twin_does),
        cmocka_unit_test(a_bone_in_line_is_the_ankle_if_it_carries_the_heel),
        cmocka_unit_test(a_rigid_foot_that_overlaps_its_toe_rolls_on_its_own_edge),
        cmocka_unit_test(pole_targets_show_which_way_a_peg_leg_faces),
        cmocka_unit_test(tall_ears_and_horns_are_neither_head_nor_arms),
        cmocka_unit_test(arms_are_found_on_a_headless_body_and_across_the_chest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A robot's legs are found, and it walks with every joint on its axis and within its limits. */
#include "gait/outings.h"
#include "mechanism/machines.h"

#define WATCH_RATE 240.0 /* frames a second */

/* Reads each joint's position back from the bones, as the robot's own description counts it. */
typedef struct {
    const Machine *machine;
    Trial *trial;
    float positions[MOST_LINKS], travels[MOST_LINKS];
    float strain; /* the greatest share of a top speed */
    float drift;  /* metres that planted feet's joints have moved, in all */
    Vec feet[AMBLE_MAX_LEGS];
    bool planted[AMBLE_MAX_LEGS], has_begun;
} Watch;

static amble_rig *rig_from(const amble_skeleton_def *def) {
    amble_error error = {0};
    amble_rig *rig = amble_rig_from_skeleton(def, &error);
    assert_string_equal(error.message, "");
    return rig;
}

static amble_rig *rig_of(const Machine *machine) {
    amble_skeleton_def def = def_of(machine);
    return rig_from(&def);
}

static Watch watch(const Machine *machine, amble_rig *rig, amble_ground *ground) {
    return (Watch){.machine = machine,
                   .trial = trial_begin_with(rig, ground, amble_walker_defaults(rig))};
}

static float position_of(const Machine *machine, int link, const amble_transform *bone) {
    const amble_mechanics *joint = &machine->mechanics[link];
    Vec axis = vec_from(joint->axis);
    Vec turn = {bone->rotation.x, bone->rotation.y, bone->rotation.z};
    Vec shift =
        subtract(vec_from(bone->translation), vec_from(machine->transforms[link].translation));
    float turned = joint->kind == AMBLE_JOINT_HINGE ? dot(turn, axis) : 0;
    float slid = joint->kind == AMBLE_JOINT_SLIDE ? dot(shift, axis) : 0;
    assert_true(length(add_scaled(turn, axis, -turned)) < 1e-4f);
    assert_true(length(add_scaled(shift, axis, -slid)) < 1e-4f);
    if (joint->kind != AMBLE_JOINT_HINGE)
        return slid;
    float degrees = 2 * atan2f(turned, bone->rotation.w) / RADIANS_PER_DEGREE;
    float middle = isfinite(joint->low) ? (joint->low + joint->high) / 2 : 0;
    return middle + remainderf(degrees - middle, 360);
}

static void check_joints(Watch *watch) {
    const Machine *machine = watch->machine;
    amble_transform placement, bones[MOST_LINKS];
    assert_true(amble_walker_get_bones(watch->trial->world, watch->trial->walker, &placement, bones,
                                       machine->count, NULL));
    for (int link = 1; link < machine->count; link++) {
        const amble_mechanics *joint = &machine->mechanics[link];
        float position = position_of(machine, link, &bones[link]);
        float step = watch->has_begun ? fabsf(position - watch->positions[link]) : 0;
        assert_true(position >= joint->low && position <= joint->high);
        if (joint->follows >= 0)
            assert_float_equal(
                position, joint->ratio * watch->positions[joint->follows] + joint->offset, 0.01f);
        if (joint->top_speed > 0)
            watch->strain = fmaxf(watch->strain, step * (float)WATCH_RATE / joint->top_speed);
        watch->positions[link] = position;
        watch->travels[link] += step;
    }
    watch->has_begun = true;
}

static void follow_feet(Watch *watch) {
    for (int leg = 0; leg < watch->trial->leg_count; leg++) {
        Vec foot = trial_foot(watch->trial, leg);
        bool planted = trial_step(watch->trial, leg).planted;
        if (planted && watch->planted[leg])
            watch->drift += length(subtract(foot, watch->feet[leg]));
        watch->feet[leg] = foot;
        watch->planted[leg] = planted;
    }
}

static void run_watched(Watch *watch, double seconds) {
    watch->trial->frame_time = 1 / WATCH_RATE;
    for (int frame = 0; frame < seconds * WATCH_RATE; frame++) {
        trial_frame(watch->trial);
        check_joints(watch);
        follow_feet(watch);
    }
}

/* A round foot turns about its middle. A flat one with no roll rocks from edge to edge. */
static void assert_planted(const Watch *watch) {
    const Trial *trial = watch->trial;
    Figures limits = usual_limits();
    limits.slide = trial->leg_count == 2 ? 0.03f : INFINITY;
    if (trial->leg_count > 2)
        assert_float_equal(watch->drift, 0, 0.005f);
    limits.penetration = 0.02f;
    limits.floating = 0.02f;
    limits.stretch = limits.snap = limits.jolt = limits.overlap = INFINITY;
    assert_true(is_within(trial, limits));
}

static Watch walk_over_hills(const Machine *machine, int legs) {
    amble_rig *rig = rig_of(machine);
    assert_int_equal(amble_rig_leg_count(rig), legs);
    Watch seen = watch(machine, rig, hills_for(2 * amble_rig_leg_length(rig), 1));
    trial_command(seen.trial, 1, 0, 0);
    run_watched(&seen, 4);
    amble_point at = trial_state(seen.trial).position;
    assert_true(at.z > 2.8 * seen.trial->pace);
    trial_command(seen.trial, 0.5f, 20, 0);
    run_watched(&seen, 2);
    trial_command(seen.trial, 0, 0, 0);
    run_watched(&seen, 4);
    assert_true(trial_state(seen.trial).standing);
    assert_true(seen.strain <= 1);
    assert_planted(&seen);
    trial_end(seen.trial);
    return seen;
}

static void a_zero_pose_outside_the_limits_is_no_obstacle(void **state) {
    (void)state;
    Machine machine = dog(bent_shin, 900);
    walk_over_hills(&machine, 4);
}

static void a_straight_knee_with_no_limits_keeps_to_one_side(void **state) {
    (void)state;
    Machine machine = dog(free_shin, 0);
    assert_true(walk_over_hills(&machine, 4).positions[3] < -45);
}

static void a_slide_serves_as_a_knee(void **state) {
    (void)state;
    Machine machine = dog(sliding_shin, 900);
    assert_true(walk_over_hills(&machine, 4).travels[3] > 0.3f);
}

static void joints_that_mimic_move_as_one(void **state) {
    (void)state;
    Machine machine = dog(geared_shin, 2000);
    assert_true(walk_over_hills(&machine, 4).travels[3] > 360);
}

static void a_wheel_is_held_still_and_stood_on(void **state) {
    (void)state;
    Machine machine = dog(wheeled_shin, 900);
    assert_true(walk_over_hills(&machine, 4).travels[4] < 5);
}

static void one_long_manipulator_is_no_leg(void **state) {
    (void)state;
    Machine machine = dog(bent_shin, 900);
    add_arm(&machine, 0, down(-0.1f), (amble_vec3){0.5f, 0, 0});
    walk_over_hills(&machine, 4);
}

static void straight_splayed_legs_stand_with_their_knees_up(void **state) {
    (void)state;
    Machine machine = insect(true);
    assert_true(walk_over_hills(&machine, 6).positions[3] < -45);
}

static void a_humanoid_walks_with_its_arms_down(void **state) {
    (void)state;
    for (int rolls = 0; rolls < 2; rolls++) {
        int hands[2];
        Machine machine = humanoid(rolls, hands);
        Watch seen = walk_over_hills(&machine, 2);
        assert_true(seen.positions[hands[0] - 2] < -70 && seen.positions[hands[1] - 2] > 70);
        assert_true(seen.travels[hands[0] - 3] > 60);
    }
}

static void a_canted_hip_is_still_a_hip(void **state) {
    (void)state;
    int hands[2];
    Machine machine = humanoid(true, hands);
    machine.mechanics[2].axis = (amble_vec3){0, 0.8660254f, -0.5f};
    machine.mechanics[hands[0] + 1].axis = (amble_vec3){0, 0.8660254f, 0.5f};
    assert_true(walk_over_hills(&machine, 2).positions[5] > 15);
}

static void slow_motors_slow_the_walk_even_on_stairs_and_when_shoved(void **state) {
    (void)state;
    Machine quick = dog(bent_shin, 2000), slow = dog(bent_shin, 200);
    amble_rig *free_rig = rig_of(&quick), *rig = rig_of(&slow);
    assert_true(amble_rig_pace(rig, 0) < 0.6f * amble_rig_pace(free_rig, 0));
    amble_rig_destroy(free_rig);
    amble_stairs_def stairs = amble_stairs_defaults();
    stairs.scale = amble_rig_leg_length(rig);
    Watch seen = watch(&slow, rig, amble_stairs_create(&stairs, NULL));
    trial_command(seen.trial, 20, 0, 0);
    run_watched(&seen, 2);
    assert_true(
        amble_walker_shove(seen.trial->world, seen.trial->walker, (amble_vec3){0.2f, 0, 0}, NULL));
    run_watched(&seen, 14);
    assert_true(trial_state(seen.trial).position.y > 0.2);
    assert_true(seen.strain > 0.9f && seen.strain <= 1);
    trial_end(seen.trial);
}

static void a_trip_that_strains_the_motors_ends_when_it_was_foreseen_to(void **state) {
    (void)state;
    Machine machine = dog(bent_shin, 300);
    amble_skeleton_def skeleton = def_of(&machine);
    amble_rig *rig = amble_rig_from_skeleton(&skeleton, NULL);
    amble_hills_def hills = amble_hills_defaults();
    hills.cell = 0.15;
    hills.passes = 20;
    amble_ground *ground = amble_hills_create(&hills, NULL);
    amble_world_def world_def = amble_world_defaults();
    world_def.ground = ground;
    amble_world *world = amble_world_create(&world_def, NULL);
    amble_walker_def walker_def = amble_walker_defaults(rig);
    amble_walker walker = amble_walker_add(world, &walker_def, NULL);
    const amble_waypoint points[] = {{.at = {0, NAN, 4}, .speed = 9}, {.at = {4, NAN, 4}}};
    amble_path_def path_def = amble_path_defaults(points, 2);
    amble_path *path = amble_path_create(&path_def, NULL);
    amble_trip_def trip = amble_trip_defaults(path);
    assert_true(amble_walker_travel(world, walker, &trip, NULL));

    amble_trip_state foreseen = {.size = sizeof foreseen}, real = foreseen;
    assert_true(amble_walker_foresee_trip(world, walker, &foreseen, NULL));
    assert_true(amble_world_step(world, 60, NULL));
    assert_true(amble_walker_get_trip(world, walker, &real, NULL));
    assert_int_equal(real.phase, AMBLE_TRIP_ARRIVED);
    assert_true(real.arrived_at == foreseen.arrived_at);
    amble_world_destroy(world);
    amble_path_destroy(path);
    amble_ground_destroy(ground);
    amble_rig_destroy(rig);
}

static void hints_turn_knees_and_narrow_limits(void **state) {
    (void)state;
    Machine machine = dog(free_shin, 0);
    amble_leg_hint legs[4];
    for (int i = 0; i < 4; i++)
        legs[i] = (amble_leg_hint){1 + 4 * i, -1, -1, -1, {0, 0, 1}, {i % 2 ? -0.1f : 0.1f, 0, 0}};
    amble_bone_hint limit = {.bone = 3, .has_limits = true, .low.x = 20, .high.x = 120};
    amble_skeleton_def def = def_of(&machine);
    def.legs = legs;
    def.leg_count = 4;
    def.bone_hints = &limit;
    def.bone_hint_count = 1;
    amble_rig *rig = rig_from(&def);
    const amble_leg *leg = amble_rig_leg(rig, 0);
    const amble_joint *knee = amble_rig_joint(rig, leg->joints[2]);
    assert_true(knee->rest.m[2][3] > amble_rig_joint(rig, leg->foot)->rest.m[2][3] + 0.1f);
    assert_float_equal(knee->position + knee->high.x, 120, 1e-3f);
    assert_float_equal(amble_rig_joint(rig, leg->foot)->rest.m[0][3], 0.14f + 0.058f, 0.002f);
    amble_rig_destroy(rig);
}

static void a_role_that_a_joint_cannot_have_is_refused(void **state) {
    (void)state;
    Machine machine = dog(bent_shin, 900);
    int knee = 3, mast = add_hinge(&machine, 0, down(-0.1f), YAW, -90, 90);
    const struct {
        int bone;
        amble_role role;
        bool is_allowed;
    } cases[] = {{mast, AMBLE_ROLE_MOUNT, true}, {knee, AMBLE_ROLE_KNEE, true},
                 {mast, AMBLE_ROLE_HIP, false},  {mast, AMBLE_ROLE_PELVIS, false},
                 {mast, AMBLE_ROLE_KNEE, false}, {knee, AMBLE_ROLE_TAIL, false}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        amble_bone_hint hint = {.bone = cases[i].bone, .has_role = true, .role = cases[i].role};
        amble_skeleton_def def = def_of(&machine);
        def.bone_hints = &hint;
        def.bone_hint_count = 1;
        amble_error error = {0};
        amble_rig *rig = amble_rig_from_skeleton(&def, &error);
        if (cases[i].is_allowed)
            assert_int_equal(amble_rig_joint(rig, amble_rig_bone(rig, hint.bone)->joint)->role,
                             hint.role);
        else
            assert_non_null(strstr(error.message, "cannot have the role"));
        amble_rig_destroy(rig);
    }
}

static void a_slide_is_posed_in_metres(void **state) {
    (void)state;
    Machine machine = dog(bent_shin, 900);
    int mast = add_hinge(&machine, 0, down(-0.1f), YAW, 0, 0.3f);
    machine.mechanics[mast].kind = AMBLE_JOINT_SLIDE;
    Watch seen = watch(&machine, rig_of(&machine), NULL);
    int joint = amble_rig_bone(seen.trial->rig, mast)->joint;
    amble_vec3 position = {0.2f, 0, 0};
    assert_true(
        amble_walker_pose(seen.trial->world, seen.trial->walker, joint, position, 0.2f, NULL));
    run_watched(&seen, 0.5);
    assert_float_equal(seen.positions[mast], 0.2f, 1e-4f);
    assert_true(
        amble_walker_get_angles(seen.trial->world, seen.trial->walker, joint, &position, NULL));
    assert_float_equal(position.x, 0.2f, 1e-4f);
    trial_end(seen.trial);
}

static void assert_refused(const Machine *machine, const char *cause) {
    amble_skeleton_def def = def_of(machine);
    amble_error error = {0};
    assert_null(amble_rig_from_skeleton(&def, &error));
    if (!strstr(error.message, cause))
        fail_msg("\"%s\" does not say \"%s\"", error.message, cause);
}

static void a_robot_that_cannot_walk_is_told_why(void **state) {
    (void)state;
    Machine machine = {0};
    add_arm(&machine, add_link(&machine, -1, down(0)), down(0), down(0.4f));
    assert_refused(&machine, "no legs were found");
    machine = (Machine){0};
    machine.mechanics[add_link(&machine, -1, down(0))].mass = 20;
    for (int side = -1; side <= 1; side += 2)
        add_arm(&machine, 0, (amble_vec3){0, 0.2f * (float)side, 0.4f}, down(0.3f));
    assert_refused(&machine, "no legs were found");
    machine = insect(false);
    assert_refused(&machine, "no knee or slide");
    machine = dog(bent_shin, 0);
    mimic(&machine, 7, 3, 1, 0);
    assert_refused(&machine, "mimics another leg");
    mimic(&machine, 3, 7, 1, 0);
    assert_refused(&machine, "mimics itself");
    machine = dog(bent_shin, 0);
    mimic(&machine, 3, 1, 0.1f, 0);
    assert_refused(&machine, "cannot both mimic");
}

static void too_many_legs_are_past_a_limit(void **state) {
    (void)state;
    Machine machine = {0};
    int base = add_link(&machine, -1, down(0));
    for (int row = -2; row <= 2; row++) {
        for (int side = -1; side <= 1; side += 2) {
            amble_vec3 at = {0.2f * (float)row, 0.1f * (float)side, 0};
            int hip = add_hinge(&machine, base, at, ROLL, -50, 50);
            bent_shin(&machine, add_hinge(&machine, hip, down(0), PITCH, -90, 200));
        }
    }
    amble_skeleton_def skeleton = def_of(&machine);
    amble_error error;
    assert_null(amble_rig_from_skeleton(&skeleton, &error));
    assert_int_equal(error.status, AMBLE_LIMIT);
    assert_non_null(strstr(error.message, "more than 8 legs"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zero_pose_outside_the_limits_is_no_obstacle),
        cmocka_unit_test(a_straight_knee_with_no_limits_keeps_to_one_side),
        cmocka_unit_test(a_slide_serves_as_a_knee),
        cmocka_unit_test(joints_that_mimic_move_as_one),
        cmocka_unit_test(a_wheel_is_held_still_and_stood_on),
        cmocka_unit_test(one_long_manipulator_is_no_leg),
        cmocka_unit_test(straight_splayed_legs_stand_with_their_knees_up),
        cmocka_unit_test(a_humanoid_walks_with_its_arms_down),
        cmocka_unit_test(a_canted_hip_is_still_a_hip),
        cmocka_unit_test(slow_motors_slow_the_walk_even_on_stairs_and_when_shoved),
        cmocka_unit_test(a_trip_that_strains_the_motors_ends_when_it_was_foreseen_to),
        cmocka_unit_test(hints_turn_knees_and_narrow_limits),
        cmocka_unit_test(a_role_that_a_joint_cannot_have_is_refused),
        cmocka_unit_test(a_slide_is_posed_in_metres),
        cmocka_unit_test(a_robot_that_cannot_walk_is_told_why),
        cmocka_unit_test(too_many_legs_are_past_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

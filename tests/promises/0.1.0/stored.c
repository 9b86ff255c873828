/* The files in files/ open whole: every value in them is read back. */
#include "program.h"

/* The scene, the rig file and the record all hold this style. */
static void check_stored_style(const amble_style *style) {
    IS(style->stride, 0.75), IS(style->step_height, 1.5), IS(style->stance_width, 1.25);
    IS(style->crouch, 0.125), IS(style->bounce, 0.5), IS(style->sway, 2), IS(style->lean, 5);
    IS(style->arm_swing, 1.75), IS(style->asymmetry, -0.25), IS(style->idle, 0.375);
}

static amble_style preset(const char *name) {
    amble_style style = amble_style_defaults();
    OK(amble_style_preset(name, &style, &error));
    return style;
}

/* It must also play to its end. */
static amble_scene *opened(const char *path) {
    amble_scene *scene = amble_read_scene(path, &error);
    OK(scene);
    amble_player *player = amble_player_create(scene, amble_file_loader(), &error);
    OK(player && amble_player_play_to(player, scene->duration, &error));
    amble_player_destroy(player);
    return scene;
}

static void check_setting(const amble_scene *scene) {
    assert_string_equal(scene->schema, "scene.schema.json");
    IS(scene->duration, 2.5), IS(scene->avoidance, true);
    assert_true(amble_is_same_file(scene->packages[0], FILES "parts_of"));
    const amble_scene_terrain *hills = scene->terrain;
    IS(hills->kind, AMBLE_TERRAIN_HILLS), IS(hills->seed, 4000000000), IS(hills->passes, 2);
    IS(hills->samples, 65), IS(hills->cell, 1.5);
    const amble_scene_platform *lift = scene->platforms[0];
    IS3(lift->size, 3, 0.25, 2), IS3(lift->at, -20, 4, -21), IS3(lift->to, -22, 5, -23);
    IS(lift->seconds, 6), IS(lift->wait, 1.5), IS(lift->heading, 10), IS(lift->turn, 15);
    const amble_camera *camera = scene->camera;
    IS(camera->mode, AMBLE_CAMERA_ORBIT), IS(camera->orbit_rate, 12), IS(camera->field_of_view, 45);
    IS(camera->focus, AMBLE_FOCUS_TERRAIN), IS(camera->azimuth, 70), IS(camera->elevation, 25);
    IS(camera->zoom, 1.5), IS(camera->pan_x, 0.25), IS(camera->pan_y, -0.5);
    IS(camera->lock_to_heading, true);
    const amble_light *light = scene->light;
    IS(light->azimuth, 100), IS(light->elevation, 55), IS(light->sun, 1.25);
    IS(light->ambient, 0.75);
}

/* The file has one of each kind, in the order of the kinds. */
static void check_cues(const amble_scene_walker *walker) {
    amble_cue *const *cues = walker->cues;
    IS(walker->cue_count, 15);
    for (int i = 0; i < 15; i++)
        IS(cues[i]->kind, i), IS(cues[i]->time, (i + 1) / 8.0);
    for (int i = AMBLE_CUE_POSE; i <= AMBLE_CUE_EDIT; i++)
        assert_string_equal(cues[i]->joint, "head");
    IS(cues[0]->command.speed, 1), IS(cues[0]->command.turn, 10);
    IS(cues[0]->command.strafe, 0.125);
    IS3(cues[1]->angles, 5, 10, 15), IS(cues[1]->seconds, 0.25);
    IS3(cues[2]->target, 4, 5, 6), IS(cues[2]->seconds, 0.75);
    IS(cues[3]->seconds, 0.125);
    IS3(cues[4]->edit.translation, 0.125, 0.25, 0.5), IS3(cues[4]->edit.rotation, 1, 2, 3);
    IS3(cues[4]->edit.scale, 2, 3, 4);
    IS3(cues[5]->target, 7, 8, 9), IS(cues[5]->seconds, 1.5);
    IS(cues[6]->gait, AMBLE_GAIT_RUN);
    IS(cues[7]->style.stride, 1.25), IS(cues[7]->style.lean, preset("sneak").lean);
    IS(cues[8]->height, 0.25);
    IS3(cues[9]->velocity, 0.5, 0, -0.25);
    IS3(cues[10]->target, 3, 31, 4), IS(cues[10]->heading, 90);
    IS(cues[11]->leg, 1), IS3(cues[11]->target, 3, 0.5, 4.25), IS(cues[11]->seconds, 0.375);
    IS(cues[12]->leg, 1), IS(cues[13]->leg, 1);
    IS3(cues[14]->target, 5, 32, 4), IS(cues[14]->command.speed, 1.25), IS(cues[14]->heading, 45);
}

static void check_lone_walkers(amble_scene_walker *const *walkers) {
    const amble_scene_walker *driven = walkers[0], *led = walkers[1], *sent = walkers[2];
    assert_string_equal(driven->rig, "human");
    IS(driven->height, 1.75), IS3(driven->at, 1, 30, 2), IS(driven->heading, 20);
    IS(driven->seed, 9), IS(driven->gait, AMBLE_GAIT_WALK);
    IS(driven->limits.step_up, 0.25), IS(driven->limits.drop, 0.375), IS(driven->limits.slope, 35);
    check_stored_style(&driven->style);
    check_cues(driven);

    assert_true(amble_is_same_file(led->rig, FILES "parts.rig.json"));
    check_flat_place(led->at, -8, 3);
    check_flat_place(led->path[0]->at, -8, 4);
    check_flat_place(led->path[2]->at, -7, 6);
    IS(led->path_count, 3), IS3(led->path[1]->at, -8, 33, 5), IS(led->path[2]->speed, 0.5);
    IS(led->path[2]->pause, 0.25), IS(led->speed, 0.75), IS(led->arrive, 20), IS(led->facing, 135);

    assert_true(amble_is_same_file(sent->rig, FILES "robot.rig.json"));
    check_flat_place(sent->at, 8, -6);
    IS3(sent->goal, 9, 34, -5);
}

static void check_group(const amble_scene_walker *group, const char *rig, double x, double z,
                        int count) {
    assert_string_equal(group->rig, rig);
    check_flat_place(group->at, x, z);
    IS(group->count, count);
}

static void check_groups(amble_scene_walker *const *groups) {
    const amble_scene_walker *rows = groups[0], *rings = groups[1], *scatter = groups[2];
    const amble_scene_walker *placed = groups[3];
    check_group(rows, "human", 0, -15, 4);
    IS(rows->style.step_height, preset("march").step_height), IS(rows->layout, AMBLE_LAYOUT_ROWS);
    IS(rows->spacing, 2.5), IS(rows->columns, 2), IS(rows->face, AMBLE_FACE_OUT);
    IS(rows->in_step, true), IS(rows->cadence, 110), IS(rows->vary_size, 0.125);
    IS(rows->vary_style, 0.5), IS(rows->vary_phase, 0.25), IS(rows->mix_count, 1);
    const amble_scene_mix *mix = rows->mix[0];
    assert_string_equal(mix->rig, "robot");
    IS(mix->share, 0.5), IS(mix->height, 1.5), IS(mix->has_style, true), IS(mix->style.lean, 7);

    check_group(rings, "hexapod", 15, 15, 2);
    IS(rings->layout, AMBLE_LAYOUT_RINGS), IS(rings->radius, 3), IS(rings->face, AMBLE_FACE_IN);
    check_group(scatter, "quadruped", -15, 15, 2);
    IS(scatter->layout, AMBLE_LAYOUT_SCATTER), IS(scatter->face, AMBLE_FACE_ANY);
    check_group(placed, "mech", 15, -15, 3);
    IS(placed->layout, AMBLE_LAYOUT_MATRICES), IS(placed->face, AMBLE_FACE_AHEAD);
    for (int i = 0; i < 3; i++)
        IS3(amble_matrix_apply(&placed->matrices[i], (amble_vec3){1, 2, 3}), 3 + 6 * i, 2, 6 + i);
}

static void the_whole_scene(void **state) {
    (void)state;
    amble_scene *scene = opened(FILES "whole.scene.json");
    IS(scene->walker_count, 7), IS(scene->platform_count, 1);
    check_setting(scene);
    check_lone_walkers(scene->walkers);
    check_groups(scene->walkers + 3);
    amble_scene_destroy(scene);
}

static void the_other_terrains(void **state) {
    (void)state;
    amble_scene *scenes[] = {
        opened(FILES "stairs.scene.json"), opened(FILES "ramp.scene.json"),
        opened(FILES "course.scene.json"), opened(FILES "elevation.scene.json"),
        opened(FILES "level.scene.json"),  opened(FILES "short.scene.json")};
    const amble_scene_terrain *stairs = scenes[0]->terrain, *ramp = scenes[1]->terrain;
    const amble_scene_terrain *course = scenes[2]->terrain, *grid = scenes[3]->terrain;
    const amble_scene_terrain *level = scenes[4]->terrain;
    IS(stairs->kind, AMBLE_TERRAIN_STAIRS), IS(stairs->scale, 2), IS(stairs->rise, 0.25);
    IS(stairs->tread, 0.5), IS(stairs->count, 3);
    IS(ramp->kind, AMBLE_TERRAIN_RAMP), IS(ramp->slope, 15), IS(ramp->length, 2.5);
    IS(course->kind, AMBLE_TERRAIN_COURSE), IS(course->seed, 5), IS(course->platform, false);
    assert_true(amble_is_same_file(grid->file, FILES "heights.r16"));
    IS(grid->columns, 12), IS(grid->cell_x, 2), IS(grid->cell_z, 3), IS(grid->low, -1);
    IS(grid->high, 9), IS(grid->height_scale, 0.5), IS(grid->smooth, 3), IS(grid->step, 2);
    IS(grid->window.column, 1), IS(grid->window.row, 2);
    IS(grid->window.columns, 9), IS(grid->window.rows, 5);
    assert_true(amble_is_same_file(level->file, FILES "floor.obj"));
    IS(level->up, AMBLE_UP_Z), IS(level->scale, 4);
    assert_string_equal(scenes[5]->terrain->file, level->file);

    const amble_camera *fixed = scenes[0]->camera, *following = scenes[1]->camera;
    IS(fixed->mode, AMBLE_CAMERA_FIXED), IS3(fixed->at, 1, 2, 3), IS3(fixed->look_at, 4, 5, 6);
    IS(following->mode, AMBLE_CAMERA_FOLLOW), IS(following->focus, AMBLE_FOCUS_WALKER);
    IS(scenes[2]->camera->mode, AMBLE_CAMERA_ORBIT);
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++)
        amble_scene_destroy(scenes[i]);
}

static const amble_joint *joint_named(const amble_rig *rig, const char *name) {
    const amble_joint *joint = amble_rig_joint(rig, amble_rig_find_joint(rig, name));
    assert_non_null(joint);
    return joint;
}

static amble_vec3 offset_of(const amble_matrix *matrix) {
    return amble_transform_from_matrix(matrix).translation;
}

static void check_leg_of_parts(const amble_rig *rig, char side, double x) {
    const char *const kinds[] = {"hip", "knee", "ankle"};
    const amble_joint *joints[3];
    for (int i = 0; i < 3; i++) {
        char name[32];
        snprintf(name, sizeof name, "main_%s.%c", kinds[i], side);
        joints[i] = joint_named(rig, name);
        IS(joints[i]->role, AMBLE_ROLE_HIP + i);
        IS3(offset_of(&joints[i]->rest), x, 0.8125 - 0.375 * i, 0);
    }
    IS(joints[1]->kind, AMBLE_JOINT_HINGE), IS(joints[1]->high.x - joints[1]->low.x, 150);
}

static void the_body_from_parts(void **state) {
    (void)state;
    amble_model *model = amble_read_model(FILES "parts.rig.json", NULL, &error);
    OK(model);
    const amble_rig *rig = model->rig;
    assert_string_equal(amble_rig_name(rig), "stilts");
    IS(amble_rig_height(rig), 1.25), IS(amble_rig_joint_count(rig), 8);
    amble_style style = style_of(rig);
    check_stored_style(&style);
    const amble_joint *trunk = joint_named(rig, "trunk"), *turret = joint_named(rig, "turret");
    IS(trunk->role, AMBLE_ROLE_PELVIS), IS(trunk->kind, AMBLE_JOINT_BALL);
    IS3(trunk->low, -10, -30, -50), IS3(trunk->high, 20, 40, 60);
    IS(turret->role, AMBLE_ROLE_MOUNT), IS(turret->kind, AMBLE_JOINT_HINGE),
        IS3(turret->axis, 0, 1, 0);
    IS(turret->low.x, -70), IS(turret->high.x, 80);
    IS3(amble_matrix_apply(&turret->rest, (amble_vec3){0, 0, 1}), 1, 1.125, 0);
    check_leg_of_parts(rig, 'L', 0.125);
    check_leg_of_parts(rig, 'R', -0.125);
    assert_string_equal(amble_rig_marker(rig, 0)->name, "muzzle");
    IS3(offset_of(&amble_rig_marker(rig, 0)->matrix), 0, 0, 0.5);

    const amble_part *ball = amble_rig_part(rig, 0), *gun = amble_rig_part(rig, 1);
    const amble_part *foot = amble_rig_part(rig, 2);
    IS(amble_rig_part_count(rig), 4);
    IS(ball->shape, AMBLE_SHAPE_SPHERE),
        IS3(amble_transform_from_matrix(&ball->matrix).scale, .5, .5, .5);
    RGB(ball->material.color, 0.75, 0.5, 0.25), IS(ball->material.metallic, 0.875);
    IS(ball->material.roughness, 0.375), IS(ball->material.glow, 0.125);
    IS(gun->shape, AMBLE_SHAPE_WEDGE), RGB(gun->material.color, 0, 1, 0);
    IS3(amble_transform_from_matrix(&gun->matrix).scale, 0.125, 0.0625, 0.5);
    IS(foot->shape, AMBLE_SHAPE_BOX), RGB(foot->material.color, 0, 0, 1);
    IS3(amble_transform_from_matrix(&foot->matrix).scale, 0.125, 0.0625, 0.25);
    IS3(offset_of(&foot->matrix), 0, -0.03125, 0.0625);
    amble_model_destroy(model);
}

static void check_told_leg(const amble_rig *rig, int leg, int hip, int control, double x) {
    const amble_leg_hint *hint = amble_rig_leg_hint(rig, leg);
    IS(hint->hip, hip), IS(hint->ankle, hip + 2), IS(hint->toe, hip + 3), IS(hint->foot, control);
    NEAR(hint->knee.z, -1, 0.1), IS3(hint->stance, x, 0, 0.0625);
}

static void the_overrides(void **state) {
    (void)state;
    amble_model *model = amble_read_model(FILES "overrides.rig.json", NULL, &error);
    OK(model);
    const amble_rig *rig = model->rig;
    assert_string_equal(amble_rig_name(rig), "told");
    assert_true(amble_is_same_file(amble_model_file(model), FILES "person.gltf"));
    IS(amble_rig_height(rig), 1.5), IS(style_of(rig).lean, 3);
    IS3(amble_rig_skeleton(rig)->up, 0, 1, 0), IS3(amble_rig_skeleton(rig)->forward, 0, 0, -1);
    check_told_leg(rig, 0, 13, 21, 0.125);
    check_told_leg(rig, 1, 6, 20, -0.125);
    const amble_joint *head = joint_named(rig, "head");
    IS(head->role, AMBLE_ROLE_MOUNT), IS3(head->low, -10, -30, -5), IS3(head->high, 20, 40, 6);

    /* With keep_pose its arms stay level, and its crouch folds its legs by a quarter. */
    NEAR(joint_named(rig, "hand.L")->rest.m[1][3], joint_named(rig, "arm.L")->rest.m[1][3], 0.02);
    amble_vec3 hip = offset_of(&joint_named(rig, "thigh.L")->rest);
    NEAR(hip.y / amble_rig_leg_length(rig), 0.75, 0.06);
    amble_model_destroy(model);
}

/* In the files above, these fields say what amble would have taken anyway. */
static void the_unlikely_values(void **state) {
    (void)state;
    amble_model *scaled = amble_read_model(FILES "scaled.rig.json", NULL, &error);
    OK(scaled);
    IS(amble_rig_height(scaled->rig), 3);
    IS(style_of(scaled->rig).lean, preset("sneak").lean);
    IS(joint_named(scaled->rig, "base")->kind, AMBLE_JOINT_HINGE);
    IS(joint_named(scaled->rig, "arm")->kind, AMBLE_JOINT_BALL);
    amble_model_destroy(scaled);

    amble_model *tilted = amble_read_model(FILES "tilted.rig.json", NULL, &error);
    OK(tilted);
    NEAR(amble_rig_skeleton(tilted->rig)->up.z, 0.0625, 0.001);
    IS(amble_rig_leg_hint(tilted->rig, 0)->ankle, 9);
    IS(amble_rig_leg_hint(tilted->rig, 1)->ankle, 16);
    amble_model_destroy(tilted);
}

static void the_robot(void **state) {
    (void)state;
    amble_model *model = amble_read_model(FILES "robot.rig.json", NULL, &error);
    OK(model);
    assert_true(amble_model_uses_file(model, FILES "parts_of/dog_parts/mast.obj"));
    assert_string_equal(amble_urdf_joint_name(model, 1), "mast_joint");
    const amble_joint *mast = amble_rig_joint(model->rig, amble_rig_bone(model->rig, 1)->joint);
    IS(mast->position + mast->low.x, 0), IS(mast->position + mast->high.x, 0.125);
    amble_model_destroy(model);
}

static void the_record(void **state) {
    const Stage *stage = *state;
    amble_walker_record record = {0};
    FILE *file = fopen(FILES "walker.record", "rb");
    assert_non_null(file);
    IS(fread(&record, 1, sizeof record, file), 96);
    fclose(file);
    OK(amble_walker_set_record(stage->world, stage->walker, &record, &error));
    amble_walker_state now = state_after(stage, 0);
    IS3(now.position, 12.5, 0, -7.25), NEAR(now.heading, 30, 0.01);
    IS(now.command.speed, 1.25), IS(now.command.turn, 10), IS(now.command.strafe, 0.25);
    NEAR(now.velocity.speed, 1, 0.1), NEAR(now.velocity.turn, 5, 2);
    NEAR(now.velocity.strafe, 0.125, 0.05);
    amble_style style = {.size = sizeof style};
    OK(amble_walker_get_style(stage->world, stage->walker, &style, &error));
    check_stored_style(&style);
}

int open_stored_files(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_whole_scene),
        cmocka_unit_test(the_other_terrains),
        cmocka_unit_test(the_body_from_parts),
        cmocka_unit_test(the_overrides),
        cmocka_unit_test(the_unlikely_values),
        cmocka_unit_test(the_robot),
        cmocka_unit_test_setup_teardown(the_record, set_stage, clear_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Files that give only what is required: what they leave out keeps its meaning. */
#include "program.h"

static void check_natural(const amble_style *style) {
    IS(style->stride, 1), IS(style->step_height, 1), IS(style->stance_width, 1);
    IS(style->crouch, 0), IS(style->bounce, 1), IS(style->sway, 1), IS(style->lean, 0);
    IS(style->arm_swing, 1), IS(style->asymmetry, 0), IS(style->idle, 0);
}

static void check_setting(const amble_scene *scene) {
    IS(scene->duration, 10), IS(scene->avoidance, false);
    const amble_scene_terrain *terrain = scene->terrain;
    IS(terrain->kind, AMBLE_TERRAIN_HILLS), IS(terrain->seed, 1), IS(terrain->passes, 40);
    IS(terrain->samples, 257), IS(terrain->count, 6), IS(terrain->slope, 20);
    IS(terrain->platform, true), IS(terrain->up, AMBLE_UP_Y);
    const amble_scene_platform *box = scene->platforms[0];
    IS(box->seconds, 4), IS(box->wait, 0), IS(box->heading, 0), IS(box->turn, 0);
    assert_true(isnan(box->to.x));
    const amble_camera *camera = scene->camera;
    IS(camera->mode, AMBLE_CAMERA_FOLLOW), IS(camera->focus, AMBLE_FOCUS_WALKER);
    IS(camera->azimuth, 40), IS(camera->elevation, 8), IS(camera->zoom, 1);
    IS(camera->pan_x, 0), IS(camera->pan_y, 0), IS(camera->lock_to_heading, false);
    const amble_light *light = scene->light;
    IS(light->azimuth, -18), IS(light->elevation, 30), IS(light->sun, 1), IS(light->ambient, 1);
}

static void check_walkers(amble_scene_walker *const *walkers) {
    const amble_scene_walker *lone = walkers[0], *group = walkers[1], *led = walkers[2];
    check_flat_place(lone->at, 0, 0);
    IS(lone->height, 0), IS(lone->heading, 0), IS(lone->seed, 0), IS(lone->count, 1);
    IS(lone->gait, AMBLE_GAIT_AUTO);
    IS(lone->limits.step_up, 0), IS(lone->limits.drop, 0), IS(lone->limits.slope, 0);
    check_natural(&lone->style);
    IS(group->layout, AMBLE_LAYOUT_ROWS), IS(group->face, AMBLE_FACE_AHEAD);
    IS(group->spacing, 0), IS(group->columns, 0), IS(group->radius, 0), IS(group->in_step, false);
    IS(group->vary_size, 0), IS(group->vary_style, 0), IS(group->vary_phase, 0);
    IS(group->mix[0]->height, 0), IS(group->mix[0]->has_style, false);
    IS(led->speed, 0), IS(led->arrive, 0), IS(led->path[0]->speed, 0), IS(led->path[0]->pause, 0);
    assert_true(isnan(led->facing) && isnan(led->goal.x));
}

static void check_cues(amble_cue *const *cues) {
    const amble_cue *drive = cues[0], *pose = cues[1], *aim = cues[2], *release = cues[3];
    const amble_cue *edit = cues[4], *look = cues[5], *style = cues[6], *teleport = cues[7];
    const amble_cue *reach = cues[8], *go = cues[9];
    IS(drive->command.speed, 0), IS(drive->command.strafe, 0), IS(go->command.speed, 0);
    IS(pose->seconds, 0.5), IS(aim->seconds, 0.5), IS(release->seconds, 0.5);
    IS(look->seconds, 0.5), IS(reach->seconds, 0.5);
    assert_true(!aim->joint && !release->joint);
    IS3(edit->edit.translation, 0, 0, 0), IS3(edit->edit.rotation, 0, 0, 0);
    IS3(edit->edit.scale, 1, 1, 1);
    check_natural(&style->style);
    assert_true(isnan(teleport->heading) && isnan(go->heading));
}

static void the_bare_scene(void **state) {
    (void)state;
    amble_scene *scene = amble_read_scene(FILES "bare.scene.json", &error);
    OK(scene);
    check_setting(scene);
    check_walkers(scene->walkers);
    check_cues(scene->walkers[3]->cues);

    amble_player *player = amble_player_create(scene, NULL, &error);
    OK(player);
    float height = amble_rig_height(amble_player_actor(player, 0)->model->rig);
    IS(amble_ground_grid(amble_player_terrain(player))->cell_x, height / 4);
    IS(amble_camera_view(NULL, player, 1).field_of_view, 36);
    amble_player_destroy(player);
    amble_scene_destroy(scene);
}

/* Metres by which the first walker's root rises, in three seconds. */
static double rise_of(amble_player *player) {
    const amble_world *world = amble_player_world(player);
    amble_walker walker = amble_player_actor(player, 0)->walker;
    double start = amble_walker_matrices(world, walker)[0].m[1][3], top = start;
    for (int tick = 1; tick <= 3 * AMBLE_TICK_RATE; tick++) {
        OK(amble_player_play_to(player, (double)tick / AMBLE_TICK_RATE, &error));
        top = fmax(top, amble_walker_matrices(world, walker)[0].m[1][3]);
    }
    return top - start;
}

static void what_suits_the_body(void **state) {
    (void)state;
    amble_scene *scene = amble_read_scene(FILES "bare_stairs.scene.json", &error);
    OK(scene);
    IS(scene->camera->orbit_rate, 20);
    amble_player *player = amble_player_create(scene, NULL, &error);
    OK(player);
    double leg = amble_rig_leg_length(amble_player_actor(player, 0)->model->rig);
    NEAR(amble_ground_grid(amble_player_terrain(player))->highest / leg, 6 * 0.18, 0.001);
    NEAR(rise_of(player) / leg, 0.4, 0.1);
    amble_player_destroy(player);
    amble_scene_destroy(scene);
}

static void check_plain_grey(amble_material paint) {
    RGB(paint.color, 0.7, 0.7, 0.7);
    IS(paint.metallic, 0), IS(paint.roughness, 0.6), IS(paint.glow, 0);
}

static void the_bare_body(void **state) {
    (void)state;
    amble_model *model = amble_read_model(FILES "bare.rig.json", NULL, &error);
    OK(model);
    const amble_rig *rig = model->rig;
    assert_string_equal(amble_rig_name(rig), "bare.rig");
    IS(amble_rig_height(rig), 1);
    amble_style style = style_of(rig);
    check_natural(&style);
    const amble_joint *base = amble_rig_joint(rig, 0), *arm = amble_rig_joint(rig, 1);
    IS(base->role, AMBLE_ROLE_NONE), IS(base->kind, AMBLE_JOINT_BALL);
    IS3(base->low, -180, -180, -180), IS3(base->high, 180, 180, 180);
    IS(arm->kind, AMBLE_JOINT_HINGE), IS3(arm->axis, 1, 0, 0);
    IS(arm->low.x, -180), IS(arm->high.x, 180);
    check_plain_grey(amble_rig_part(rig, 0)->material);
    check_plain_grey(amble_rig_part(rig, 1)->material);
    amble_model_destroy(model);
}

int open_bare_files(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bare_scene),
        cmocka_unit_test(what_suits_the_body),
        cmocka_unit_test(the_bare_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

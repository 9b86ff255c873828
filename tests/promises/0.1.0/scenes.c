/* Scenes, players, files and pictures. What it writes goes in the working folder. */
#include "program.h"

#include <epoxy/gl.h>

/* The mech sets off over level ground, beside a platform. */
static int start_player(void **state) {
    amble_scene *scene = amble_scene_create();
    scene->duration = 1;
    scene->terrain->passes = 0;
    scene->terrain->samples = 33;
    amble_scene_walker *walker = amble_scene_add_walker(scene, "mech", NULL);
    amble_scene_add_cue(walker, 0, AMBLE_CUE_DRIVE, NULL)->command.speed = 2;
    amble_scene_add_cue(walker, 0.9, AMBLE_CUE_DRIVE, NULL);
    amble_scene_platform *platform = amble_scene_add_platform(scene, NULL);
    platform->size = (amble_vec3){1, 0.5f, 2};
    platform->at = (amble_point){9, 1, 0};
    OK(*state = amble_player_create(scene, amble_file_loader(), &error));
    amble_scene_destroy(scene);
    return 0;
}

static int end_player(void **state) {
    amble_player_destroy(*state);
    return 0;
}

/* It removes the file too, so that the next run has to write it again. */
static void check_written(const char *path) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_not_equal(fgetc(file), EOF);
    fclose(file);
    remove(path);
}

static void editing(void **state) {
    (void)state;
    NAMES(amble_terrain_name(i), "hills", "stairs", "ramp", "course");
    NAMES(amble_up_name(i), "y", "z");
    NAMES(amble_camera_mode_name(i), "follow", "orbit", "fixed");
    NAMES(amble_layout_name(i), "rows", "rings", "scatter", "matrices");
    NAMES(amble_face_name(i), "ahead", "in", "out", "any");
    assert_true(amble_scene_rig_is_file("a.glb") && !amble_scene_rig_is_file("mech"));

    amble_scene *scene = amble_scene_create();
    amble_scene_add_walker(scene, "mech", NULL);
    amble_scene_walker *group = amble_scene_add_walker(scene, "mech", NULL);
    group->layout = AMBLE_LAYOUT_MATRICES;
    group->count = 2;
    amble_scene_add_matrix(group, NULL);
    amble_scene_add_matrix(group, NULL)->m[0][3] = 3;
    amble_scene_add_mix(group, "robot", 0.5f, NULL);
    amble_scene_add_waypoint(group, -1, (amble_point){1, 2, 3}, NULL);
    amble_scene_add_waypoint(group, 0, (amble_point){4, 5, 6}, NULL);
    amble_scene_add_cue(group, 1, AMBLE_CUE_JUMP, NULL);
    amble_scene_add_platform(scene, NULL);
    assert_true(amble_scene_set_text(&group->rig, "human", NULL) &&
                amble_scene_add_package(scene, "a", NULL));
    assert_true(amble_scene_remove_walker(scene, 0, NULL) &&
                amble_scene_remove_platform(scene, 0, NULL));
    assert_true(amble_scene_remove_cue(group, 0, NULL) &&
                amble_scene_remove_waypoint(group, 1, NULL));
    OK(amble_scene_check(scene, &error));
    amble_scene *copy = amble_scene_copy(scene, NULL);
    amble_scene_destroy(scene);

    OK(amble_write_scene(copy, "scene.json", &error));
    OK(scene = amble_read_scene("scene.json", &error));
    assert_string_equal(scene->walkers[0]->rig, "human");
    IS3(scene->walkers[0]->path[0]->at, 4, 5, 6);
    IS(scene->walkers[0]->matrices[1].m[0][3], 3);
    assert_true(amble_is_same_file("scene.json", "./scene.json"));
    OK(amble_output_check("scene.json", &error));
    check_written("scene.json");
    amble_scene_destroy(scene);
    amble_scene_destroy(copy);
}

static void playing(void **state) {
    amble_player *player = *state;
    const amble_actor *actor = amble_player_actor(player, amble_player_actor_count(player) - 1);
    IS(amble_ground_grid(amble_player_terrain(player))->columns, 33);
    assert_null(amble_player_level(player));
    IS3(amble_player_platform(player, 0)->size, 1, 0.5, 2);
    IS(amble_player_platform_matrix(player, 0).m[0][3], 9);
    assert_non_null(amble_player_tracer(player));
    OK(amble_player_add_cue(player, 0, amble_player_scene(player)->walkers[0]->cues[1], &error));
    OK(amble_player_cancel_cue(player, 0, 2, &error));
    OK(amble_player_cancel_cue(player, 0, 1, &error));
    OK(amble_player_set_duration(player, 3, &error));
    IS(amble_player_scene(player)->duration, 3);
    amble_moment *start = amble_player_save(player, &error);
    OK(start);
    OK(amble_player_play_to(player, 3, &error));
    Stage stage = {.world = amble_player_world(player), .walker = actor->walker};
    NEAR(state_after(&stage, 0).velocity.speed, 2, 0.4);
    OK(amble_player_restore(player, start, &error));
    IS(amble_player_time(player), 0);
    amble_moment_destroy(start);

    amble_scene *orders = amble_scene_create();
    amble_cue *go =
        amble_scene_add_cue(amble_scene_add_walker(orders, "mech", NULL), 0, AMBLE_CUE_GO, NULL);
    go->target = (amble_point){0, NAN, 6};
    OK(amble_player_perform(player, 0, go, &error));
    NEAR(amble_path_length(amble_player_path(player, 0)), 6, 1);
    amble_scene_destroy(orders);
}

static void measuring(void **state) {
    amble_player *player = *state;
    const amble_actor *actor = amble_player_actor(player, 0);
    const amble_world *world = amble_player_world(player);
    assert_true(amble_walker_balance_margin(world, actor->walker) > 0);
    amble_meter *meter = amble_meter_create(world, actor->walker, actor->model, &error);
    amble_chart *chart = amble_chart_create(player, 0, &error);
    OK(meter && chart);
    for (int tick = 1; tick <= 60; tick++) {
        OK(amble_player_play_to(player, tick / 60.0, &error));
        amble_meter_record(meter);
        amble_chart_record(chart);
    }
    assert_true(amble_meter_figures(meter)->travel > 0.3);
    assert_true(amble_meter_figures(meter)->slide_percent < 5);
    OK(amble_write_chart(chart, "chart.svg", &error));
    check_written("chart.svg");
    amble_meter_destroy(meter);
    amble_chart_destroy(chart);

    amble_matrix marker;
    const char *name = amble_rig_marker(actor->model->rig, 0)->name;
    OK(amble_walker_get_marker(world, actor->walker, name, &marker, &error));
    assert_true(marker.m[1][3] > 1);
}

static bool note_progress(void *context, double done) {
    *(double *)context = done;
    return true;
}

static void baking(void **state) {
    double done = 0;
    amble_bake_def def = amble_bake_defaults();
    def.footfalls_path = "steps.json";
    def.progress = (amble_progress){note_progress, &done};
    OK(amble_bake_check_size("walk.glb", 10, def.fps, 1000, &error));
    OK(amble_bake(*state, &def, "walk.glb", &error));
    assert_true(done > 0.5);
    check_written("walk.glb");
    check_written("steps.json");
}

static void looping(void **state) {
    amble_loop loops[2] = {amble_loop_defaults(), amble_loop_defaults()};
    NAMES(amble_locomotion_name(i), "idle", "walk", "run", "backward", "strafe_left",
          "strafe_right", "turn_left", "turn_right", "walk_left", "walk_right");
    OK(amble_locomotion_loop(amble_player_actor(*state, 0)->model->rig, 0, 1, &loops[1], &error));
    assert_true(loops[1].command.speed > 0);
    amble_bake_def def = amble_bake_defaults();
    def.loops = loops;
    def.loop_count = 2;
    OK(amble_bake(*state, &def, "loops.glb", &error));
    check_written("loops.glb");
}

static void models(void **state) {
    (void)state;
    amble_model *model = amble_model_create(amble_rig_builtin("robot", NULL, &error), &error);
    OK(model);
    assert_null(amble_model_warning(model, 0, 0));
    amble_matrix joints[AMBLE_MAX_JOINTS];
    OK(amble_rig_pose(model->rig, NULL, NULL, joints, amble_rig_joint_count(model->rig), &error));
    NEAR(amble_piece_vertex(model, model->pieces[0], 0, joints).y, 1, 1);
    OK(amble_write_rig_file(model, 3, "rig.json", &error));
    amble_model_destroy(model);
    assert_true(amble_is_rig_file("rig.json"));
    OK(model = amble_read_model("rig.json", NULL, &error));
    NEAR(amble_rig_height(model->rig), 3, 0.01);
    amble_model_destroy(model);
    check_written("rig.json");
}

static void ground_files(void **state) {
    amble_ground_file_def def = amble_ground_file_defaults();
    amble_elevation facts = {.size = sizeof facts};
    OK(amble_write_ground(amble_player_terrain(*state), "ground.asc", &error));
    def.step = 2;
    amble_ground *ground = amble_read_elevation("ground.asc", &def, &facts, &error);
    OK(ground);
    IS(facts.columns, 33);
    IS(amble_ground_grid(ground)->columns, 17);
    amble_ground_destroy(ground);
    check_written("ground.asc");

    amble_scene *scene = amble_read_scene(FILES "level.scene.json", &error);
    OK(scene && amble_terrain_file_def(scene->terrain, &def, &error));
    const char *path = FILES "floor.obj";
    assert_true(amble_is_level_file(path) && amble_is_scenery_file(path));
    assert_true(amble_scene_names_file(scene, path) && !amble_player_uses_file(*state, path));
    amble_model *level;
    OK(ground = amble_read_level(path, &def, &level, &error));
    IS3(amble_ground_mesh(ground)->high, 20, 4, 20);
    assert_true(amble_model_uses_file(level, path));
    amble_ground_destroy(ground);
    OK(ground = amble_read_ground(path, NULL, &error));
    IS3(amble_ground_mesh(ground)->high, 5, 5, 1);
    amble_ground_destroy(ground);
    amble_model_destroy(level);
    amble_scene_destroy(scene);
}

static void pictures(void **state) {
    (void)state;
    amble_image *image = amble_image_create(16, 16, &error);
    OK(image && amble_write_image(image, "picture.png", &error));
    check_written("picture.png");
    amble_sequence *kept = amble_sequence_open(), *dropped = amble_sequence_open();
    OK(amble_sequence_add(kept, image, "kept.ppm", &error));
    OK(amble_sequence_add(dropped, image, "dropped.ppm", &error));
    OK(amble_sequence_finish(kept, &error));
    amble_sequence_abandon(dropped);
    check_written("kept.ppm");
    assert_int_not_equal(remove("dropped.ppm"), 0);
    amble_video *video = amble_video_open("video.mp4", 16, 16, 30, &error);
    OK(video && amble_video_add(video, image, &error) && amble_video_finish(video, &error));
    OK(video = amble_video_open("video.mp4", 16, 16, 30, &error));
    amble_video_abandon(video);
    check_written("video.mp4");
    amble_image_destroy(image);
}

/* As a window would have one bound. It goes with its context. */
static void bind_framebuffer(int side) {
    GLuint framebuffer, colors;
    glGenRenderbuffers(1, &colors);
    glBindRenderbuffer(GL_RENDERBUFFER, colors);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, side, side);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colors);
}

static void drawing(void **state) {
    amble_player *player = *state;
    amble_view view = amble_camera_view(NULL, player, 1);
    amble_vec3 place;
    assert_true(amble_pick_ground(player, amble_view_ray(&view, 0.5f, 1), &place));
    NEAR(place.y, 0, 0.05);
    assert_true(amble_pick_joint(player, 0, (amble_ray){{0, 20, 0}, {0, -1, 0}}, NULL) >= 0);
    const amble_rig *rig = amble_player_actor(player, 0)->model->rig;
    assert_true(amble_leg_color(rig, 0).r != amble_leg_color(rig, 1).r);

    amble_offscreen *offscreen = amble_offscreen_create(&error);
    OK(offscreen);
    amble_renderer *renderer = amble_renderer_create(&error);
    OK(renderer && amble_renderer_set_player(renderer, player, &error));
    amble_image *image = amble_image_create(16, 16, &error);
    amble_frame_def frame = amble_frame_defaults();
    frame.draft = true;
    OK(amble_renderer_capture(renderer, &frame, image, &error));
    assert_true(image->pixels[2] > 0);
    assert_true(amble_renderer_stats(renderer)->body_draw_calls > 0);
    bind_framebuffer(16);
    OK(amble_renderer_draw(renderer, &frame, 16, 16, &error));
    amble_image_destroy(image);
    amble_renderer_destroy(renderer);
    amble_offscreen_destroy(offscreen);
}

#define PLAYED(test) cmocka_unit_test_setup_teardown(test, start_player, end_player)

int use_scenes(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(editing), PLAYED(playing),
        PLAYED(measuring),         PLAYED(baking),
        PLAYED(looping),           cmocka_unit_test(models),
        PLAYED(ground_files),      cmocka_unit_test(pictures),
        PLAYED(drawing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

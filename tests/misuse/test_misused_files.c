/* Misuse of amble-io's calls. Other tests give it bad files. */
#include "io/scratch.h"
#include "misuse/stage.h"

static void scenes(void **state) {
    (void)state;
    amble_scene *scene = sample_scene();
    EACH_MISUSE {
        scene->duration = FINITE(1);
        JUDGE(amble_write_scene(PTR(scene), PTR("scene.json"), WHY));
    }
    EACH_MISUSE {
        JUDGE_MADE(amble_scene_destroy, amble_read_scene(PTR("scene.json"), WHY));
    }
    amble_scene_set_text(&scene->terrain->file, "scene.json", NULL);
    TRY(amble_scene_names_file(PTR(scene), PTR("scene.json")));
    TRY(amble_is_same_file(PTR("scene.json"), PTR("./scene.json")));
    TRY(amble_output_check(PTR("scene.json"), WHY));
    amble_ground_file_def def;
    TRY(amble_terrain_file_def(PTR(scene->terrain), SIZED(def), WHY));
    amble_scene_destroy(scene);
}

static void elevation(void **state) {
    (void)state;
    amble_player *player = sample_player();
    TRY(amble_write_ground(PTR(amble_player_terrain(player)), PTR("grid.png"), WHY));
    amble_player_destroy(player);
    EACH_MISUSE {
        amble_elevation facts;
        amble_ground_file_def def = {
            .cell_x = LENGTH(1),
            .cell_z = LENGTH(1),
            .low = NUM(0),
            .high = NUM(1),
            .height_scale = NUM(1),
            .smooth = BETWEEN(0, 0, AMBLE_MAX_SMOOTHING),
            .window = {INDEX(0, 17), INDEX(0, 17), NOT_NEGATIVE(0), NOT_NEGATIVE(0)},
            .step = NOT_NEGATIVE(0),
            .columns = NOT_NEGATIVE(0)};
        JUDGE_MADE(amble_ground_destroy, amble_read_elevation(PTR("grid.png"), SIZED_OR_NULL(def),
                                                              SIZED_OR_NULL(facts), WHY));
    }
    EACH_MISUSE {
        JUDGE_MADE(amble_ground_destroy, amble_read_ground(PTR("grid.png"), NULL, WHY));
    }
}

static void levels(void **state) {
    (void)state;
    put("level.obj", "v -9 0 -9\nv 0 0 9\nv 9 0 -9\nf 1 2 3\n");
    TRY(amble_is_level_file(PTR("level.obj")));
    TRY(amble_is_scenery_file(PTR("level.obj")));
    EACH_MISUSE {
        amble_model *model = NULL;
        amble_ground_file_def def = {.scale = LENGTH(1)};
        JUDGE_MADE(amble_ground_destroy,
                   amble_read_level(PTR("level.obj"), SIZED_OR_NULL(def), &model, WHY));
        amble_model_destroy(model);
    }
}

static void models(void **state) {
    (void)state;
    amble_player *player = sample_player();
    const amble_model *model = amble_player_actor(player, 0)->model;
    TRY(amble_write_rig_file(PTR(model), LENGTH(0), PTR("rig.json"), WHY));
    TRY(amble_is_rig_file(PTR("rig.json")));
    EACH_MISUSE {
        JUDGE_MADE(amble_model_destroy, amble_read_model(PTR("rig.json"), NULL, WHY));
    }
    assert_null(amble_model_file(NULL));
    assert_null(amble_urdf_joint_name(NULL, 0));
    assert_null(amble_urdf_joint_name(model, -1));
    assert_false(amble_model_uses_file(NULL, "rig.json") || amble_model_uses_file(model, NULL));
    assert_false(amble_player_uses_file(NULL, "rig.json") || amble_player_uses_file(player, NULL));
    amble_player_destroy(player);

    const amble_loader *loader = amble_file_loader();
    assert_null(loader->load_ground(loader->context, NULL, NULL, NULL));
    assert_null(loader->load_model(loader->context, NULL, NULL, NULL));
    loader->locate(NULL, NULL);
}

static uint8_t pixels[2 * 2 * 3];

static amble_image spoilt_image(void) {
    return (amble_image){BETWEEN(2, 1, AMBLE_MAX_IMAGE_SIDE), BETWEEN(2, 1, AMBLE_MAX_IMAGE_SIDE),
                         PTR(pixels)};
}

static void pictures(void **state) {
    (void)state;
    amble_sequence *sequence = amble_sequence_open();
    EACH_MISUSE {
        amble_image image = spoilt_image();
        JUDGE(amble_write_image(PTR(&image), PTR("a.ppm"), WHY));
    }
    EACH_MISUSE {
        amble_image image = spoilt_image();
        JUDGE(amble_sequence_add(PTR(sequence), PTR(&image), PTR("b.png"), WHY));
    }
    TRY(amble_sequence_finish(PTR(sequence), WHY));
    amble_sequence_abandon(NULL);
}

static void videos(void **state) {
    (void)state;
    amble_video *video = NULL;
    TRY(video = amble_video_open(PTR("a.mp4"), BETWEEN(2, 1, AMBLE_MAX_IMAGE_SIDE),
                                 BETWEEN(2, 1, AMBLE_MAX_IMAGE_SIDE), LENGTH(30), WHY));
    EACH_MISUSE {
        amble_image image = spoilt_image();
        JUDGE(amble_video_add(PTR(video), PTR(&image), WHY));
    }
    TRY(amble_video_finish(PTR(video), WHY));
    amble_video_abandon(NULL);
}

static void bakes(void **state) {
    (void)state;
    amble_loop loop;
    TRY(amble_locomotion_name(INDEX(0, AMBLE_MAX_LOOPS)));
    TRY(amble_locomotion_loop(PTR(rig), LENGTH(0), INDEX(0, AMBLE_MAX_LOOPS), SIZED(loop), WHY));
    EACH_MISUSE {
        amble_player *player = sample_player();
        amble_bake_def def = amble_bake_defaults();
        loop = amble_loop_defaults();
        loop.name = PTR("walk");
        loop.command = (amble_command){FINITE(1), FINITE(0), FINITE(0)};
        loop.gait = INDEX(AMBLE_GAIT_AUTO, AMBLE_GAIT_TROT);
        def.fps = LENGTH(10);
        def.actor = INDEX_OR_NONE(0, 1);
        def.loops = SIZED(loop);
        def.loop_count = BETWEEN(1, 0, AMBLE_MAX_LOOPS);
        JUDGE(amble_bake(PTR(player), SIZED(def), PTR("loop.csv"), WHY));
        amble_player_destroy(player);
    }
    TRY(amble_bake_check_size(PTR("walk.glb"), LENGTH(1), LENGTH(30), NOT_NEGATIVE(20), WHY));
}

static void charts(void **state) {
    (void)state;
    amble_player *player = sample_player();
    amble_chart *chart = NULL;
    TRY(chart = amble_chart_create(PTR(player), INDEX(0, 1), WHY));
    amble_chart_record(chart);
    assert_true(amble_walker_remove(amble_player_world(player),
                                    amble_player_actor(player, 0)->walker, NULL));
    amble_chart_record(chart);
    TRY(amble_write_chart(PTR(chart), PTR("chart.svg"), WHY));
    amble_chart_destroy(chart);
    amble_player_destroy(player);
    amble_chart_record(NULL);
    amble_chart_destroy(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MISUSE_TEST(scenes),   MISUSE_TEST(elevation), MISUSE_TEST(levels), MISUSE_TEST(models),
        MISUSE_TEST(pictures), MISUSE_TEST(videos),    MISUSE_TEST(bakes),  MISUSE_TEST(charts),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}

/* Scenes, models and pictures as plain data. */
#include "support.h"

TEST(cues_keep_order_of_time_then_of_adding) {
    amble_scene *scene = small_scene("human");
    amble_scene_walker *walker = scene->walkers[0];
    const double times[] = {2, 1, 2, 0, 1};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        drive(walker, times[i], (float)i, 0);
    amble_scene_remove_cue(walker, 1, NULL);
    amble_scene_remove_cue(walker, 9, NULL);
    const int left[] = {3, 4, 0, 2};
    assert_int_equal(walker->cue_count, COUNT_OF(left));
    for (size_t i = 0; i < COUNT_OF(left); i++)
        assert_near(walker->cues[i]->command.speed, left[i], 0);
    amble_scene_destroy(scene);
}

TEST(a_copy_outlives_its_original_and_grows) {
    amble_scene *scene = busy_scene(), *copy = amble_scene_copy(scene, NULL);
    amble_scene_destroy(scene);
    amble_scene_set_text(&copy->walkers[0]->rig, copy->walkers[0]->rig, NULL);
    drive(copy->walkers[0], 9, 0, 0);
    assert_string_equal(copy->walkers[0]->rig, "mech");
    assert_string_equal(copy->walkers[0]->cues[1]->joint, "torso");
    amble_scene_add_walker(copy, "human", NULL);
    amble_scene_remove_walker(copy, 0, NULL);
    assert_int_equal(copy->walker_count, 1);
    assert_string_equal(copy->walkers[0]->rig, "human");
    add_lift(copy);
    add_lift(copy)->turn = 5;
    amble_scene_remove_platform(copy, 0, NULL);
    assert_true(copy->platform_count == 1 && copy->platforms[0]->turn == 5);
    amble_scene_destroy(copy);
}

TEST(the_check_names_the_source_and_the_place) {
    amble_scene *scene = busy_scene();
    assert_done(amble_scene_check(scene, &error));
    amble_scene_set_text(&scene->source, "bell\a.json", NULL);
    scene->walkers[0]->cues[2]->command.turn = NAN;
    assert_refused(amble_scene_check(scene, &error), "bell?.json: walkers[0].commands[2].turn: ");
    assert_false(amble_scene_check(scene, NULL));
    assert_refused(amble_scene_check(NULL, &error), "null");
    amble_scene_destroy(scene);
}

TEST(a_model_shares_one_mesh_for_each_shape) {
    amble_model *model = amble_model_create(amble_rig_builtin("mech", NULL, &error), &error);
    assert_done(model);
    assert_int_equal(model->piece_count, amble_rig_part_count(model->rig));
    assert_true(model->mesh_count <= AMBLE_SHAPE_COUNT);
    for (int i = 0; i < model->piece_count; i++) {
        const amble_part *part = amble_rig_part(model->rig, i);
        const amble_piece *piece = model->pieces[i];
        assert_string_equal(model->meshes[piece->mesh]->name, amble_shape_name(part->shape));
        assert_memory_equal(&piece->matrix, &part->matrix, sizeof part->matrix);
    }
    amble_model_destroy(model);
    assert_refused(amble_model_create(NULL, &error), "null");
}

TEST(a_picture_has_a_size_within_limits) {
    assert_refused(amble_image_create(0, 5, &error), "from 1 to 8192");
    assert_refused(amble_image_create(5, AMBLE_MAX_IMAGE_SIDE + 1, &error), "from 1 to 8192");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cues_keep_order_of_time_then_of_adding),
        cmocka_unit_test(a_copy_outlives_its_original_and_grows),
        cmocka_unit_test(the_check_names_the_source_and_the_place),
        cmocka_unit_test(a_model_shares_one_mesh_for_each_shape),
        cmocka_unit_test(a_picture_has_a_size_within_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

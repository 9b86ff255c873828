/* A scene's groups, read and written. */
#include "io/scratch.h"
#include "scene/support.h"

#include <amble/io.h>

static amble_scene *read_group(const char *group) {
    g_autofree char *json =
        g_strdup_printf("{'avoidance': true, 'walkers': [{'rig': 'human', 'group': %s}]}", group);
    put("s.json", g_strdelimit(json, "'", '"'));
    return amble_read_scene("s.json", &error);
}

static amble_scene *rewritten(const char *group) {
    amble_scene *scene = read_group(group);
    assert_done(scene && amble_write_scene(scene, "back.json", &error));
    amble_scene_destroy(scene);
    scene = amble_read_scene("back.json", &error);
    assert_done(scene);
    return scene;
}

TEST(every_field_survives_a_save) {
    amble_scene *scene =
        rewritten("{'count': 9, 'layout': 'rings', 'radius': 4, 'face': 'out', 'in_step': true, "
                  "'cadence': 110, 'vary': {'size': 0.1, 'style': 0.5, 'phase': 0.2}, 'mix': ["
                  "{'rig': 'robot', 'share': 0.25, 'style': 'natural'}, "
                  "{'rig': 'mech', 'share': 0.5, 'height': 3}]}");
    const amble_scene_walker *group = scene->walkers[0];
    assert_true(scene->avoidance && group->count == 9 && group->layout == AMBLE_LAYOUT_RINGS);
    assert_true(group->radius == 4 && group->face == AMBLE_FACE_OUT && group->in_step);
    assert_true(group->cadence == 110 && group->vary_size == 0.1f && group->vary_style == 0.5f &&
                group->vary_phase == 0.2f);
    assert_true(group->mix_count == 2 && group->mix[0]->has_style && !group->mix[1]->has_style);
    assert_true(group->mix[1]->height == 3 && group->mix[1]->share == 0.5f);
    assert_string_equal(group->mix[1]->rig, "mech");
    amble_scene_destroy(scene);
}

TEST(a_matrix_is_rows_or_a_gltf_list) {
    amble_scene *scene = rewritten("{'matrices': [[[0, 0, 2, 5], [0, 2, 0, 6], [-2, 0, 0, 7]], "
                                   "[0, 0, -2, 0, 0, 2, 0, 0, 2, 0, 0, 0, 5, 6, 7, 1]]}");
    const amble_scene_walker *group = scene->walkers[0];
    assert_true(group->count == 2 && group->layout == AMBLE_LAYOUT_MATRICES);
    assert_true(group->matrices[0].m[2][3] == 7 && group->matrices[0].m[2][0] == -2);
    assert_memory_equal(&group->matrices[0], &group->matrices[1], sizeof(amble_matrix));
    amble_scene_destroy(scene);
}

TEST(mistakes_are_named) {
    static const char *const CASES[][2] = {
        {"{'spacing': 2}", "group: the field \"count\" is missing"},
        {"{'count': 1000001}",
         "group.count: 1000001 is out of range; it must be from 1 to 1000000"},
        {"{'count': 4, 'radius': 3}", "group.radius: it goes with the layouts"},
        {"{'count': 4, 'cadence': 100}", "group.cadence: it goes with \"in_step\": true"},
        {"{'count': 4, 'vary': {'size': 10}}", "group.vary.size: 10 is out of range"},
        {"{'count': 4, 'layout': 'matrices'}", "group.matrices: there are 0, for a count of 4"},
        {"{'count': 4, 'mix': ['robot']}", "group.mix[0]: expected an object"},
        {"{'count': 4, 'mix': [{'rig': 'robot', 'share': 0.6}, {'rig': 'mech', 'share': 0.6}]}",
         "group.mix: the shares add up to 1.2"},
        {"{'matrices': [[1, 2, 3]]}", "group.matrices[0]: expected 3 or 4 rows"},
        {"{'matrices': [[1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]]}", "its last row is not"},
        {"{'matrices': [[[1, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0]]]}", "it lays the walker down"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_refused(read_group(CASES[i][0]), CASES[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_survives_a_save),
        cmocka_unit_test(a_matrix_is_rows_or_a_gltf_list),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

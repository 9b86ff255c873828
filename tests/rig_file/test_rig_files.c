/* Rig files of parts. Those that name a model are tested through the command. */
#include "io/scratch.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(amble_model, amble_model_destroy)

/* Single quotes stand for double ones. */
static amble_model *read_text(const char *text) {
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    put("rig.json", json);
    return amble_read_model("rig.json", NULL, &error);
}

static const amble_joint *joint_named(const amble_model *model, const char *name) {
    const amble_joint *joint = amble_rig_joint(model->rig, amble_rig_find_joint(model->rig, name));
    assert_non_null(joint);
    return joint;
}

static float distance_between(amble_vec3 a, amble_vec3 b) {
    return hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z);
}

/* ---- An export is the same body -------------------------------------------------------------- */

/* A shape is its own mirror image across X, so either way round will do. */
static bool is_same_part(const amble_part *a, const amble_part *b) {
    float straight = 0, mirrored = 0;
    for (int i = 0; i < 12; i++) {
        float from_a = a->matrix.m[i / 4][i % 4], from_b = b->matrix.m[i / 4][i % 4];
        straight += fabsf(from_a - from_b);
        mirrored += fabsf(from_a - (i % 4 == 0 ? -from_b : from_b));
    }
    return a->joint == b->joint && a->shape == b->shape && fminf(straight, mirrored) < 1e-4f &&
           a->material.color.g == b->material.color.g && a->material.glow == b->material.glow &&
           a->material.metallic == b->material.metallic;
}

static void assert_same_body(const amble_rig *a, const amble_rig *b) {
    assert_int_equal(amble_rig_joint_count(a), amble_rig_joint_count(b));
    assert_int_equal(amble_rig_part_count(a), amble_rig_part_count(b));
    assert_int_equal(amble_rig_marker_count(a), amble_rig_marker_count(b));
    amble_style styles[2] = {amble_style_defaults(), amble_style_defaults()};
    assert_true(amble_rig_get_style(a, &styles[0], NULL) &&
                amble_rig_get_style(b, &styles[1], NULL));
    assert_memory_equal(&styles[0].stride, &styles[1].stride, 10 * sizeof(float));
    for (int i = 0; i < amble_rig_joint_count(a); i++) {
        const amble_joint *ours = amble_rig_joint(a, i), *theirs = amble_rig_joint(b, i);
        assert_string_equal(ours->name, theirs->name);
        assert_near(distance_between(ours->low, theirs->low), 0, 1e-4);
        assert_near(distance_between(ours->high, theirs->high), 0, 1e-4);
        assert_near(distance_between(ours->axis, theirs->axis), 0, 1e-5);
    }
    for (int i = 0; i < amble_rig_part_count(a); i++) {
        int found = 0;
        while (amble_rig_part(b, found) &&
               !is_same_part(amble_rig_part(a, i), amble_rig_part(b, found)))
            found++;
        assert_non_null(amble_rig_part(b, found));
    }
}

static amble_player *walking(const char *rig, float pace) {
    amble_scene *scene = small_scene(rig);
    drive(scene->walkers[0], 0, pace, 0);
    drive(scene->walkers[0], 2, 0.7f * pace, 25);
    drive(scene->walkers[0], 4, 0, 0);
    amble_player *player = amble_player_create(scene, amble_file_loader(), &error);
    amble_scene_destroy(scene);
    assert_done(player);
    return player;
}

static const amble_matrix *pose_at(amble_player *player, double time) {
    assert_done(amble_player_play_to(player, time, &error));
    return amble_walker_matrices(amble_player_world(player), amble_player_actor(player, 0)->walker);
}

static void assert_same_walk(const char *first, const char *second, const amble_rig *rig) {
    amble_player *a = walking(first, amble_rig_pace(rig, 0));
    amble_player *b = walking(second, amble_rig_pace(rig, 0));
    for (int tenth = 0; tenth < 60; tenth++) {
        const amble_matrix *ours = pose_at(a, tenth / 10.0), *theirs = pose_at(b, tenth / 10.0);
        for (int i = 0; i < amble_rig_joint_count(rig) * 12; i++)
            assert_near(ours[i / 12].m[i / 4 % 3][i % 4], theirs[i / 12].m[i / 4 % 3][i % 4], 1e-3);
    }
    amble_player_destroy(a);
    amble_player_destroy(b);
}

static amble_model *exported(const amble_model *model, float height) {
    assert_done(amble_write_rig_file(model, height, "export.json", &error));
    amble_model *back = amble_read_model("export.json", NULL, &error);
    assert_done(back);
    return back;
}

TEST(every_built_in_comes_back_and_walks_the_same) {
    for (int i = 0; amble_builtin_name(i); i++) {
        g_autoptr(amble_model) model =
            amble_model_create(amble_rig_builtin(amble_builtin_name(i), NULL, NULL), NULL);
        g_autoptr(amble_model) back = exported(model, 0);
        g_autofree char *text = content_of("export.json", NULL);
        assert_non_null(strstr(text, "\"mirror\": true"));
        assert_same_body(model->rig, back->rig);
        assert_same_walk(amble_builtin_name(i), "export.json", model->rig);
    }
}

TEST(shear_and_limbs_that_differ_come_back) {
    g_autoptr(amble_model) model = read_text(
        "{'body': {'joint': 'root', 'children': ["
        " {'scale': [1, 3, 0.5], 'rotate': [10, 20, 30], 'children': ["
        "   {'shape': 'wedge', 'size': [1, 2, 3], 'rotate': [40, -70, 15], 'mirror': true}]},"
        " {'shape': 'wedge', 'size': 1, 'rotate': [90, 30, 50]},"
        " {'joint': 'arm.L', 'at': [1, 0, 0], 'rotate': [0, 25, 0], 'limits': {'y': [-5, 10]}},"
        " {'joint': 'arm.R', 'at': [-1, 0, 0], 'rotate': [0, -25, 0], 'limits': {'y': [-5, "
        "10]}}]}}");
    assert_done(model);
    g_autoptr(amble_model) back = exported(model, 0);
    assert_same_body(model->rig, back->rig);
}

TEST(a_height_scales_the_whole_body) {
    g_autoptr(amble_model) model = amble_read_model(EXAMPLES_FOLDER "/strider.json", NULL, &error);
    assert_done(model);
    assert_int_equal(amble_rig_leg_count(model->rig), 4);
    g_autoptr(amble_model) back = exported(model, 3);
    assert_near(amble_rig_height(back->rig), 3, 1e-4);
    assert_near(amble_rig_leg_length(back->rig) / 3,
                amble_rig_leg_length(model->rig) / amble_rig_height(model->rig), 1e-4);
}

/* ---- What the nodes mean --------------------------------------------------------------------- */

TEST(templates_take_the_place_prefix_side_and_material_of_each_use) {
    g_autoptr(amble_model) model = read_text(
        "\xEF\xBB\xBF{'materials': {'red': '#FF0000'},\r\n"
        " 'templates': {'arm': [{'joint': 'arm', 'limits': {'y': [-5, 10]}, 'children': ["
        "   {'joint': 'elbow', 'role': 'elbow', 'at': [0, 0, 2], 'shape': 'box', 'size': 1,"
        "    'marker': 'tip'}]}]},"
        " 'body': {'joint': 'root', 'children': ["
        "   {'use': 'arm', 'at': [1, 0, 0], 'rotate': [0, 90, 0], 'mirror': true},"
        "   {'use': 'arm', 'prefix': 'big_', 'scale': 3, 'material': 'red'}]}}");
    assert_done(model);
    assert_string_equal(amble_rig_name(model->rig), "rig");
    assert_near(joint_named(model, "elbow.L")->rest.m[0][3], 3, 1e-6);
    assert_near(joint_named(model, "elbow.R")->rest.m[0][3], -3, 1e-6);
    assert_near(joint_named(model, "big_elbow")->rest.m[2][3], 6, 1e-6);
    assert_int_equal(joint_named(model, "elbow.L")->kind, AMBLE_JOINT_HINGE);
    assert_near(joint_named(model, "arm.R")->low.y, -10, 0);
    assert_string_equal(amble_rig_marker(model->rig, 1)->name, "tip.R");
    assert_near(amble_rig_part(model->rig, 0)->material.color.g, 0.7, 1e-6);
    assert_near(amble_rig_part(model->rig, 2)->material.color.g, 0, 0);
}

/* ---- Mistakes -------------------------------------------------------------------------------- */

#define UNDER_ROOT(node) "{'body': {'joint': 'root', 'children': [" node "]}}"

TEST(a_mistake_is_named_with_its_place) {
    static const char *const CASES[][2] = {
        {"{'body': ", "rig.json: line 1"},
        {"[]", "rig.json: expected an object"},
        {"{}", "needs a \"body\" made of parts, or a \"model\""},
        {"{'walkers': []}", "this is a scene and not a rig file"},
        {"{'version': 2, 'wings': 1}", "version: 2 needs a later amble"},
        {"{'body': {}, 'model': 'a.glb'}", "body: this is for a body made of parts"},
        {"{'body': {}, 'legs': []}", "legs: this overrides what is found in a \"model\""},
        {"{'body': {}}", "body: it has no \"joint\""},
        {"{'body': null}", "body: expected an object"},
        {"{'body': {}, 'height': 0}", "height: 0 is out of range"},
        {"{'body': {}, 'style': {'stride': 9}}", "stride is 9"},
        {"{'body': {'shape': 'box', 'size': 1}}", "body: there is no \"joint\" here or above"},
        {"{'body': {'joint': 'a', 'mirror': true}}", "joint \"a\": a body has one root"},
        {"{'model': 'none.glb'}", "rig.json: line 1: model: none.glb: cannot read it"},
        {"{'model': 'rig.json'}", "rig.json: line 1: model: rig.json: "},
        {UNDER_ROOT("{'shap': 'box'}"), "joint \"root\".children[0].shap: unknown field; did you"},
        {UNDER_ROOT("{'shape': 'box'}"), "the field \"size\" is missing"},
        {UNDER_ROOT("{'shape': 'box', 'size': [1, -1, 1]}"), "size[1]: -1 is out of range"},
        {UNDER_ROOT("{'size': 1}"), "size: it goes with a \"shape\""},
        {UNDER_ROOT("{'role': 'hip'}"), "role: it goes with a \"joint\""},
        {UNDER_ROOT("{'scale': 0}"), "scale: 0 would flatten it"},
        {UNDER_ROOT("{'material': '#12'}"), "material: expected a colour"},
        {UNDER_ROOT("{'material': {'glow': 2}}"), "material.glow: 2 is out of range"},
        {UNDER_ROOT("{'material': 'tin'}"), "there is no material \"tin\"; a colour is written"},
        {UNDER_ROOT("{'rotation': [0, 9, 0]}"), "did you mean \"rotate\"?"},
        {"{'materials': {'unused': {'metalic': 1}}, 'body': {'joint': 'a'}}",
         "materials.unused.metalic: unknown field"},
        {"{'templates': {'unused': [{'children': [{'shap': 1}]}]}, 'body': {'joint': 'a'}}",
         "templates.unused[0].children[0].shap: unknown field"},
        {UNDER_ROOT("{'joint': 'root'}"), "the name \"root\" is already taken"},
        {UNDER_ROOT("{'joint': 'k', 'axis': [0, 0, 0]}"), "joint \"k\".axis: [0, 0, 0] has no"},
        {UNDER_ROOT("{'joint': 'k', 'role': 'knee', 'limits': [9, 1]}"), "low limit is above"},
        {UNDER_ROOT("{'joint': 'k', 'limits': [1, 9]}"), "limits: expected a ball's"},
        {UNDER_ROOT("{'joint': 'h', 'role': 'hip'}"), "there is no ankle below hip \"h\""},
        {"{'templates': {'Leg': {}}, 'body': {'use': 'leg'}}", "did you mean \"Leg\"?"},
        {"{'templates': {'a': {'use': 'b'}, 'b': [{'use': 'a'}]}, 'body': {'use': 'a'}}",
         "templates.b[0].use: the template \"a\" would contain itself"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_refused(read_text(CASES[i][0]), CASES[i][1]);
}

TEST(templates_cannot_multiply_without_end) {
    g_autoptr(GString) text = g_string_new("{'body': {'joint': 'a', 'use': 't0'}, 'templates': {");
    for (int i = 0; i < 60; i++)
        g_string_append_printf(text, "'t%d': {'use': 't%d', 'mirror': true}, ", i, i + 1);
    g_string_append(text, "'t60': {}}}");
    assert_refused(read_text(text->str), "may have 100000 nodes");
}

TEST(a_rig_file_is_told_from_a_scene) {
    put("RIG.JSON", "{\"model\": \"a.glb\"}");
    put("scene.json", "{\"walkers\": []}");
    assert_true(amble_is_rig_file("RIG.JSON"));
    assert_false(amble_is_rig_file("scene.json"));
    assert_false(amble_is_rig_file("none.json"));
    assert_refused(amble_read_scene("RIG.JSON", &error), "this is a rig file and not a scene");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_built_in_comes_back_and_walks_the_same),
        SCRATCH_TEST(shear_and_limbs_that_differ_come_back),
        SCRATCH_TEST(a_height_scales_the_whole_body),
        SCRATCH_TEST(templates_take_the_place_prefix_side_and_material_of_each_use),
        SCRATCH_TEST(a_mistake_is_named_with_its_place),
        SCRATCH_TEST(templates_cannot_multiply_without_end),
        SCRATCH_TEST(a_rig_file_is_told_from_a_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

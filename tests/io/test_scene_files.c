/* Reading and writing scenes. The JSON here has ' for " to keep it legible. */
#include "scratch.h"

#include <locale.h>

#define WALKER(fields) "{'walkers': [{'rig': 'mech', " fields "}]}"
#define COMMAND(fields) WALKER("'commands': [{'t': 1, 'speed': 1}, {" fields "}]")
#define SETTING(fields) "{" fields ", 'walkers': []}"

static amble_scene *read_text(const char *path, const char *text) {
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    put(path, json);
    return amble_read_scene(path, &error);
}

static void assert_same_walker(const amble_scene_walker *a, const amble_scene_walker *b) {
    assert_string_equal(a->rig, b->rig);
    assert_memory_equal(&a->at, &b->at, sizeof a->at);
    assert_true(a->height == b->height && a->heading == b->heading && a->count == b->count &&
                a->spacing == b->spacing);
    assert_true(a->seed == b->seed && a->gait == b->gait &&
                a->limits.step_up == b->limits.step_up && a->limits.drop == b->limits.drop &&
                a->limits.slope == b->limits.slope);
    assert_memory_equal(&a->style, &b->style, sizeof a->style);
    assert_int_equal(a->cue_count, b->cue_count);
    for (int i = 0; i < a->cue_count; i++) {
        const amble_cue *p = a->cues[i], *q = b->cues[i];
        assert_true(p->time == q->time && p->kind == q->kind && p->seconds == q->seconds);
        assert_int_equal(g_strcmp0(p->joint, q->joint), 0);
        assert_memory_equal(&p->command, &q->command, sizeof p->command);
        assert_memory_equal(&p->angles, &q->angles, sizeof p->angles);
        assert_memory_equal(&p->target, &q->target, sizeof p->target);
        assert_memory_equal(&p->edit, &q->edit, sizeof p->edit);
        assert_true(p->gait == q->gait && p->height == q->height && p->leg == q->leg);
        assert_memory_equal(&p->style, &q->style, sizeof p->style);
        assert_memory_equal(&p->velocity, &q->velocity, sizeof p->velocity);
        assert_memory_equal(&p->heading, &q->heading, sizeof p->heading);
    }
}

static amble_scene *written_and_read(const amble_scene *scene) {
    assert_done(amble_write_scene(scene, "s.json", &error));
    amble_scene *back = amble_read_scene("s.json", &error);
    assert_done(back);
    return back;
}

static void assert_round_trip(void) {
    amble_scene *scene = busy_scene();
    scene->duration = 1.0 / 3;
    *scene->terrain = (amble_scene_terrain){.seed = UINT32_MAX, .samples = 33, .cell = 0.1};
    *scene->camera = (amble_camera){
        AMBLE_FOCUS_TERRAIN, true, -12.5f, 1e-7f, 1.1f, 0, -0.25f, .mode = AMBLE_CAMERA_FOLLOW};
    *scene->light = (amble_light){359.9f, 0, 1.0f / 3, 0};
    cue_on(scene->walkers[0], 1.5, AMBLE_CUE_RELEASE, "a \"b\"\\\n\xC3\xA9");
    amble_scene_walker *group = amble_scene_add_walker(scene, "human", NULL);
    group->at = (amble_point){1234567.891, -0.0, 1e-9};
    group->height = 1.8f;
    group->count = 12;
    group->spacing = 1.3f;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int tick = 0; tick < 2000; tick++)
        amble_scene_add_cue(group, tick / 60.0, AMBLE_CUE_DRIVE, NULL)->command = (amble_command){
            g_rand_double(random), g_rand_double_range(random, -99, 99), tick % 2 ? -0.0f : 0.0f};

    amble_scene *back = written_and_read(scene);
    assert_true(back->duration == scene->duration);
    assert_true(back->terrain->seed == UINT32_MAX && back->terrain->passes == 0 &&
                back->terrain->samples == 33 && back->terrain->cell == 0.1);
    assert_true(back->camera->focus == AMBLE_FOCUS_TERRAIN && back->camera->lock_to_heading);
    assert_memory_equal(&back->camera->azimuth, &scene->camera->azimuth, 5 * sizeof(float));
    assert_memory_equal(back->light, scene->light, sizeof *scene->light);
    assert_int_equal(back->walker_count, scene->walker_count);
    for (int i = 0; i < scene->walker_count; i++)
        assert_same_walker(back->walkers[i], scene->walkers[i]);
    g_autofree char *text = content_of("s.json", NULL);
    assert_non_null(strstr(text, "\n        { \"t\": 0.71, \"speed\": 0.7, \"turn\": 20 },\n"));
    amble_scene_destroy(scene);
    amble_scene_destroy(back);
}

TEST(a_scene_comes_back_exactly) {
    assert_round_trip();
}

TEST(manners_game_cues_and_platforms_come_back_exactly) {
    amble_scene *scene = lively_scene();
    amble_scene_walker *walker = scene->walkers[0];
    amble_cue *style = cue_on(walker, 5, AMBLE_CUE_STYLE, NULL);
    assert_done(amble_style_preset("march", &style->style, &error));
    style->style.asymmetry = -0.1f;
    cue_on(walker, 5, AMBLE_CUE_TELEPORT, NULL)->heading = 0;
    cue_on(walker, 5, AMBLE_CUE_JUMP, NULL)->height = 0.3f;
    amble_scene_add_platform(scene, NULL)->size = (amble_vec3){1, 2, 3};
    amble_scene *back = written_and_read(scene);
    assert_same_walker(back->walkers[0], walker);
    assert_int_equal(back->platform_count, 2);
    for (int i = 0; i < back->platform_count; i++) {
        const amble_scene_platform *a = back->platforms[i], *b = scene->platforms[i];
        assert_memory_equal(&a->size, &b->size, sizeof a->size);
        assert_memory_equal(&a->at, &b->at, sizeof *a - offsetof(amble_scene_platform, at));
    }
    g_autofree char *text = content_of("s.json", NULL);
    assert_non_null(strstr(text, "{ \"t\": 0.4, \"style\": \"sneak\" }"));
    assert_non_null(strstr(text, "\"style\": { \"preset\": \"march\", \"asymmetry\": -0.1 }"));
    assert_non_null(strstr(text, "{ \"t\": 1.5, \"jump\": {} }"));
    amble_scene_destroy(scene);
    amble_scene_destroy(back);
}

TEST(each_kind_of_terrain_keeps_its_own_settings) {
    static const char *const TERRAINS[] = {
        "{ 'kind': 'stairs', 'scale': 2, 'rise': 0.17, 'tread': 0.29, 'count': 12 }",
        "{ 'kind': 'ramp', 'slope': 12.5, 'length': 3 }",
        "{ 'kind': 'course', 'seed': 9, 'platform': false }",
    };
    for (size_t i = 0; i < COUNT_OF(TERRAINS); i++) {
        g_autofree char *json = g_strdup_printf(SETTING("'terrain': %s"), TERRAINS[i]);
        amble_scene *scene = read_text("in.json", json);
        assert_done(scene && amble_write_scene(scene, "s.json", &error));
        g_autofree char *text = g_strdelimit(content_of("s.json", NULL), "\"", '\'');
        assert_non_null(strstr(text, TERRAINS[i]));
        amble_scene_destroy(scene);
    }
    amble_scene *scene = read_text("s.json", SETTING("'terrain': 'course'"));
    assert_done(scene);
    assert_true(scene->terrain->kind == AMBLE_TERRAIN_COURSE && scene->terrain->platform);
    amble_scene_destroy(scene);
    scene = read_text("s.json", SETTING("'terrain': 'course.asc'"));
    assert_done(scene);
    assert_string_equal(scene->terrain->file, "course.asc");
    amble_scene_destroy(scene);
}

TEST(trips_files_cameras_and_packages_are_written_as_they_were_read) {
    static const char *const PIECES[] = {
        ("'terrain': { 'file': 'a.png', 'cell': [0.5, 2], 'range': [-1, 0], 'height_scale': 3, "
         "'smooth': 1, 'window': [0, 4, 8, 9], 'step': 1, 'columns': 7, 'up': 'z', 'scale': 2 }"),
        "'packages': ['ros', 'more/ros']",
        "'camera': { 'mode': 'fixed', 'at': [1, 2, 3], 'look_at': [0, 0, 0], 'field_of_view': 50",
        "'goal': [1, 2, 3],\n      'speed': 1.5,\n      'arrive': 9,\n      'facing': 0",
        "{ 't': 1, 'go': { 'goal': [4, 5], 'speed': 2, 'facing': 90 } }",
        "[0, 1],\n        [1, 2, 3],\n        { 'at': [4, 5], 'speed': 0.5, 'pause': 2 }",
    };
    g_autofree char *json =
        g_strdup_printf("{%s, %s, %s}, 'walkers': [{'rig': 'mech', %s, 'commands': [%s]}, "
                        "{'rig': 'mech', 'path': [%s]}]}",
                        PIECES[0], PIECES[1], PIECES[2], PIECES[3], PIECES[4], PIECES[5]);
    amble_scene *scene = read_text("in.json", json), *copy = amble_scene_copy(scene, NULL);
    assert_done(scene);
    amble_scene_destroy(scene);
    assert_done(amble_write_scene(copy, "s.json", &error));
    g_autofree char *text = g_strdelimit(content_of("s.json", NULL), "\"", '\'');
    for (size_t i = 0; i < COUNT_OF(PIECES); i++)
        if (!strstr(text, PIECES[i]))
            fail_msg("%s is not in %s", PIECES[i], text);
    amble_scene_destroy(copy);
}

TEST(a_saved_scene_keeps_the_schema_that_its_editor_uses) {
    amble_scene *scene = read_text("in.json", "{'$schema': '../s.json', 'walkers': []}");
    assert_done(scene);
    amble_scene *copy = amble_scene_copy(scene, NULL);
    amble_scene_destroy(scene);
    assert_done(amble_write_scene(copy, "out.json", &error));
    g_autofree char *text = content_of("out.json", NULL);
    assert_non_null(strstr(text, "\"$schema\": \"../s.json\""));
    amble_scene_destroy(copy);
}

TEST(a_decimal_comma_locale_changes_nothing) {
    put("comma.def",
        "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n");
    (void)run("sh -c 'localedef -c -i ./comma.def ./comma 2>&-'"); /* warns of what is left out */
    g_setenv("LOCPATH", *state, TRUE);
    bool has_locale = setlocale(LC_NUMERIC, "comma");
    g_unsetenv("LOCPATH");
    if (!has_locale)
        skip();
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_round_trip();
    (void)setlocale(LC_NUMERIC, "C");
}

TEST(what_is_left_out_has_its_default) {
    amble_scene *scene = read_text(
        "s.json", "\xEF\xBB\xBF{'walkers':\r\n[{'rig': 'mech', 'at': [1, 2e0], 'commands': [\r\n"
                  "{'t': 0, 'speed': 2}, {'t': 1, 'turn': 9}, {'t': 1, 'release': {}},"
                  "{'t': 2, 'edit': {'joint': 'torso'}}]}]}\r\n");
    assert_done(scene);
    const amble_scene_walker *walker = scene->walkers[0];
    assert_string_equal(scene->source, "s.json");
    assert_true(scene->duration == 10 && !scene->terrain->file && scene->camera->zoom == 1);
    assert_true(walker->at.x == 1 && isnan(walker->at.y) && walker->at.z == 2);
    assert_true(walker->height == 0 && walker->count == 1);
    assert_true(walker->cues[1]->command.speed == 0 && walker->cues[1]->command.turn == 9);
    assert_true(walker->cues[2]->seconds == 0.5f && !walker->cues[2]->joint);
    assert_true(walker->cues[3]->edit.scale.y == 1);
    amble_scene_destroy(scene);
}

static void assert_written_as(const amble_scene *scene, const char *path, const char *wanted) {
    assert_done(amble_write_scene(scene, path, &error));
    g_autofree char *text = content_of(path, NULL);
    if (!strstr(text, wanted))
        fail_msg("%s is not in %s", wanted, text);
}

TEST(paths_are_relative_to_the_scene) {
    assert_true(run("mkdir -p a/maps b/c/d"));
    amble_scene *scene = read_text(
        "a/s.json", "{'terrain': {'file': 'maps\\\\v.tif'}, 'walkers': [{'rig': './fox'}]}");
    assert_done(scene);
    assert_string_equal(scene->terrain->file, "a/maps/v.tif");
    assert_written_as(scene, "a/t.json", "{ \"file\": \"maps/v.tif\" }");
    assert_written_as(scene, "a/t.json", "\"./fox\"");
    assert_written_as(scene, "b/t.json", "\"../a/maps/v.tif\"");
    assert_written_as(scene, "b/c/d/t.json", "\"file\": \"/");
    assert_refused(amble_player_create(scene, amble_file_loader(), &error),
                   "a/s.json: line 1: walkers[0].rig: a/./fox: ");
    amble_scene_set_text(&scene->terrain->file, "caf\xE9.tif", NULL);
    assert_refused(amble_write_scene(scene, "u.json", &error), "UTF-8");
    amble_scene_destroy(scene);
}

TEST(a_mistake_is_named_with_its_place) {
    static const char *const CASES[][2] = {
        {"", "the file is empty"},
        {"{\n'walkers': [\n{'rig': 'mech',}]}", "line 3, column 16: "},
        {"{\n'duration': 1,\n'duration': 2}", "line 3, column 10: duplicate object key"},
        {"{'walkers': [", "cut short"},
        {"\xFF\xFE{", "saved as UTF-8"},
        {"{'duration': 1\n'walkers': []}",
         "line 2, column 9: '}' expected near '\"walkers\"'; a comma"},
        {"{'pan': [1 2]}", "a comma is missing"},
        {"{'pan': [1, 2,]}", "a comma is too many"},
        {"{'walkers': [{}}", "a closing bracket is missing"},
        {"{'walkers': [{}, 'duration': 1}", "a closing bracket is missing"},
        {"{}}", "follows the last closing bracket"},
        {"{'terrain: 1,\n'duration': 1}", "a closing quote is missing"},
        {"{\u201Cduration\u201D: 1}", "straight double quotes"},
        {"{duration: 1}", "need double quotes"},
        {"{'duration' = 1}", "a colon goes"},
        {"{'duration':\u00A01}", "an invisible character"},
        {"{'duration': \u22121}", "a plain hyphen"},
        {"{'duration': 1.5s}", "has a unit"},
        {"{'duration': +1}", "a number is written"},
        {"{'duration': 1e999}", "so large a number"},
        {"{'avoidance': True}", "lower case"},
        {"{'pan': (1, 2)}", "square brackets"},
        {"// mine\n{}", "no comments"},
        {"{'duration_in_seconds': 1}", "did you mean \"duration\"?"},
        {"[]", "expected an object"},
        {"{}", "the field \"walkers\" is missing"},
        {"{'walkers': {}}", "walkers: expected a list"},
        {"{'walkers': [null]}", "walkers[0]: expected an object { \"rig\": ... }, but found null"},
        {"{'walkers': [{'Rig': 'mech'}]}", "walkers[0].Rig: unknown field; did you mean \"rig\"?"},
        {"{'version': 2, 'novelty': 1}", "version: 2 needs a later amble"},
        {SETTING("'version': '1'"), "version: expected a whole number"},
        {SETTING("'duration': -1"), "duration: -1 is out of range"},
        {SETTING("'duration': 1e300"), "duration: 1e+300 is out of range"},
        {SETTING("'\\u001b[2J': 1"), "?[2J: unknown field; the fields here are version, duration"},
        {SETTING("'terrain': {'seed': -1}"), "terrain.seed: -1 is out of range"},
        {SETTING("'terrain': {'passes': 1.5}"), "terrain.passes: expected a whole number"},
        {SETTING("'terrain': {'passes': 201}"), "terrain.passes: 201 is out of range"},
        {SETTING("'terrain': {'passes': 1e12}"), "terrain.passes: 1e+12 is out of range"},
        {SETTING("'terrain': {'file': 'a.asc', 'seed': 1}"), "terrain: give either"},
        {SETTING("'camera': {'focus': 'sky'}"), "camera.focus: expected \"walker\" or \"terrain\""},
        {SETTING("'camera': {'lock_to_heading': 1}"), "expected true or false, but found 1"},
        {SETTING("'light': {'elevation': 91}"), "light.elevation: 91 is out of range"},
        {WALKER("'hieght': 2"), "walkers[0].hieght: unknown field; did you mean \"height\"?"},
        {WALKER("'height': 0"), "walkers[0].height: 0 is out of range"},
        {WALKER("'at': [1]"), "walkers[0].at: expected a list [x, z] or [x, y, z]"},
        {WALKER("'at': [1, 'b']"), "walkers[0].at[1]: expected a number"},
        {WALKER("'path': []"), "walkers[0].path: expected a list of points"},
        {WALKER("'path': [0, 1]"), "walkers[0].path[0]: expected a list [x, z] or [x, y, z]"},
        {WALKER("'path': [{'at': [0, 1], 'pause': -1}]"), "path[0].pause: -1 is out of range"},
        {WALKER("'path': [[0, 1]], 'goal': [0, 1]"), "walkers[0].goal: give either"},
        {WALKER("'speed': 1"), "walkers[0].speed: it goes with a \"path\" or a \"goal\""},
        {WALKER("'goal': [0, 1], 'commands': [{'t': 0, 'speed': 1}]"), "commands[0]: a speed or"},
        {COMMAND("'t': 2, 'go': {}"), "commands[1].go: the field \"goal\" is missing"},
        {SETTING("'terrain': {'smooth': 2}"), "terrain: \"smooth\" goes with a \"file\""},
        {SETTING("'terrain': {'file': 'a.png', 'cell': [1, 0]}"), "terrain.cell[1]: 0 is out of"},
        {SETTING("'terrain': {'file': 'a.png', 'range': [2, 1]}"), "terrain.range: 2 is not below"},
        {SETTING("'terrain': {'file': 'a.png', 'window': [0, 0, 9]}"), "terrain.window: expected"},
        {SETTING("'terrain': {'file': 'a.png', 'step': 0}"), "terrain.step: 0 is out of range"},
        {SETTING("'camera': {'mode': 'orbit', 'at': [0, 1, 2]}"), "camera.at: it goes with"},
        {SETTING("'packages': ['a', 1]"), "packages[1]: expected a name in quotes"},
        {WALKER("'group': {'count': 0}"), "walkers[0].group.count: 0 is out of range"},
        {WALKER("'group': {'count': 2, 'layout': 'wedge'}"), "group.layout: expected \"rows\""},
        {COMMAND("'t': 2, 'speed': '1,5'"), "commands[1].speed: expected a number, but found the"},
        {COMMAND("'t': 0.5, 'speed': 0"), "walkers[0].commands[1].t: 0.5 comes after 1"},
        {COMMAND("'speed': 0"), "walkers[0].commands[1]: the field \"t\" is missing"},
        {COMMAND("'t': 2"), "it has only a time"},
        {COMMAND("'t': 2, 'turn': 1, 'release': {}"), "a command does one thing"},
        {COMMAND("'t': 2, 'aim': {}"), "commands[1].aim: the field \"target\" is missing"},
        {COMMAND("'t': 2, 'edit': {'joint': 'a', 'scale': [1, 0, 1]}"), "edit.scale: 0 is out of"},
        {SETTING("'terrain': 'steps'"), "terrain: expected \"hills\", \"stairs\", \"ramp\" or"},
        {SETTING("'terrain': {'rise': 1}"), "terrain.rise: it goes with \"kind\": \"stairs\""},
        {SETTING("'terrain': {'kind': 'stairs', 'count': 0}"), "terrain.count: 0 is out of range"},
        {SETTING("'platforms': [{'at': [0, 0, 0]}]"), "platforms[0]: the field \"size\" is"},
        {SETTING("'platforms': [{'size': [1, 0, 1], 'at': [0, 0, 0]}]"), "platforms[0].size: 0 is"},
        {WALKER("'gait': 'canter'"), "walkers[0].gait: expected \"auto\", \"walk\", "},
        {WALKER("'style': 'strut'"), "walkers[0].style: expected \"natural\", "},
        {WALKER("'style': {'stide': 1}"), "style.stide: unknown field; did you mean \"stride\"?"},
        {WALKER("'limits': {'drop': -1}"), "walkers[0].limits.drop: -1 is out of range"},
        {COMMAND("'t': 2, 'style': {'stride': 9}"), "walkers[0].commands[1].style: "},
        {COMMAND("'t': 2, 'speed': 3, 'gait': 'run'"), "give \"gait\" its own"},
        {COMMAND("'t': 2, 'jump': 0.5"), "jump: expected an object { \"height\": ... }, but found"},
        {COMMAND("'t': 2, 'shove': {'velocity': [0, 1, 0]}"), "shove.velocity: a shove is level"},
        {COMMAND("'t': 2, 'disable': {'leg': -1}"), "commands[1].disable.leg: -1 is out of range"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_refused(read_text("s.json", CASES[i][0]), CASES[i][1]);
        assert_true(g_str_has_prefix(error.message, "s.json: "));
    }
    assert_refused(amble_read_scene("none.json", &error), "none.json: cannot read it");
    assert_refused(amble_read_scene(".", &error), "a folder");
    assert_refused(amble_read_scene(NULL, &error), "no file name");
}

TEST(a_scene_cut_at_any_length_is_refused) {
    amble_scene *scene = busy_scene();
    assert_done(amble_write_scene(scene, "s.json", &error));
    g_autofree char *text = g_strchomp(content_of("s.json", NULL));
    for (size_t length = strlen(text); length-- > 0;) {
        text[length] = '\0';
        assert_refused(read_text("s.json", text), "s.json: ");
    }
    amble_scene_destroy(scene);
}

TEST(the_example_scenes_play_without_being_stopped) {
    g_autoptr(GDir) folder = g_dir_open(SCENES_FOLDER, 0, NULL);
    int played = 0;
    for (const char *name; (name = g_dir_read_name(folder));) {
        if (!g_str_has_suffix(name, ".json"))
            continue;
        played++;
        g_autofree char *path = g_build_filename(SCENES_FOLDER, name, NULL);
        amble_scene *scene = amble_read_scene(path, &error);
        assert_done(scene);
        amble_player *player = player_of(scene, amble_file_loader());
        for (int second = 1; second <= scene->duration; second++) {
            assert_done(amble_player_play_to(player, second, &error));
            if (state_of(player, 0).blocked)
                fail_msg("%s is blocked at %d s", name, second);
        }
        amble_player_destroy(player);
        amble_scene_destroy(scene);
    }
    assert_true(played > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_scene_comes_back_exactly),
        SCRATCH_TEST(manners_game_cues_and_platforms_come_back_exactly),
        SCRATCH_TEST(each_kind_of_terrain_keeps_its_own_settings),
        SCRATCH_TEST(trips_files_cameras_and_packages_are_written_as_they_were_read),
        SCRATCH_TEST(a_saved_scene_keeps_the_schema_that_its_editor_uses),
        SCRATCH_TEST(a_decimal_comma_locale_changes_nothing),
        SCRATCH_TEST(what_is_left_out_has_its_default),
        SCRATCH_TEST(paths_are_relative_to_the_scene),
        SCRATCH_TEST(a_mistake_is_named_with_its_place),
        SCRATCH_TEST(a_scene_cut_at_any_length_is_refused),
        SCRATCH_TEST(the_example_scenes_play_without_being_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

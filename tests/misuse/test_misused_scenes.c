/* Misuse of amble-scene: scenes, players, models, pictures and meters. */
#include "misuse/stage.h"

static void lists_of_names_end(void **state) {
    (void)state;
    TRY(amble_terrain_name(INDEX(AMBLE_TERRAIN_COURSE, AMBLE_TERRAIN_COURSE + 1)));
    TRY(amble_up_name(INDEX(AMBLE_UP_Z, AMBLE_UP_Z + 1)));
    TRY(amble_camera_mode_name(INDEX(AMBLE_CAMERA_FIXED, AMBLE_CAMERA_FIXED + 1)));
    TRY(amble_layout_name(INDEX(AMBLE_LAYOUT_MATRICES, AMBLE_LAYOUT_MATRICES + 1)));
    TRY(amble_face_name(INDEX(AMBLE_FACE_ANY, AMBLE_FACE_ANY + 1)));
}

static void changing_a_scene_s_lists(void **state) {
    (void)state;
    amble_scene *scene = sample_scene();
    amble_scene_walker *entry = scene->walkers[0];
    EACH_MISUSE {
        JUDGE_MADE(amble_scene_destroy, amble_scene_copy(PTR(scene), WHY));
    }
    TRY(amble_scene_remove_cue(PTR(entry), INDEX(0, 1), WHY));
    TRY(amble_scene_remove_waypoint(PTR(entry), INDEX(0, 1), WHY));
    TRY(amble_scene_remove_platform(PTR(scene), INDEX(0, 1), WHY));
    TRY(amble_scene_add_cue(PTR(entry), 0, AMBLE_CUE_JUMP, WHY));
    TRY(amble_scene_add_waypoint(PTR(entry), INT32_MAX, (amble_point){0, 0, 0}, WHY));
    TRY(amble_scene_add_matrix(PTR(entry), WHY));
    TRY(amble_scene_add_mix(PTR(entry), NULL, 1, WHY));
    TRY(amble_scene_add_platform(PTR(scene), WHY));
    TRY(amble_scene_add_package(PTR(scene), PTR("folder"), WHY));
    TRY(amble_scene_set_text(PTR(&entry->rig), NULL, WHY));
    TRY(amble_scene_remove_walker(PTR(scene), INDEX(0, 1), WHY));
    TRY(amble_scene_add_walker(PTR(scene), NULL, WHY));
    TRY(amble_scene_rig_is_file(PTR("a.glb")));
    amble_scene_destroy(scene);
    amble_scene_destroy(NULL);
}

static void spoil_view(amble_camera *camera, amble_light *light) {
    camera->focus = INDEX(AMBLE_FOCUS_WALKER, AMBLE_FOCUS_TERRAIN + 1);
    camera->mode = INDEX(AMBLE_CAMERA_FIXED, AMBLE_CAMERA_FIXED + 1);
    camera->azimuth = NUM(0);
    camera->elevation = NUM(0);
    camera->zoom = LENGTH(1);
    camera->pan_x = NUM(0);
    camera->pan_y = NUM(0);
    camera->orbit_rate = NUM(0);
    camera->at = (amble_point){NUM_OR_NAN(9), NUM(9), NUM(9)};
    camera->look_at = (amble_point){NUM_OR_NAN(0), NUM(0), NUM(0)};
    camera->field_of_view = LENGTH(0);
    *light = (amble_light){NUM(0), NUM(45), LENGTH(1), LENGTH(1)};
}

static void spoil_entry(amble_scene_walker *entry) {
    amble_scene_set_text(&entry->rig, PTR("robot"), NULL);
    entry->height = LENGTH(0);
    entry->at = (amble_point){NUM(0), NUM_OR_NAN(0), NUM(0)};
    entry->heading = NUM(0);
    entry->count = BETWEEN(2, 1, AMBLE_MAX_WALKERS);
    entry->layout = INDEX(AMBLE_LAYOUT_ROWS, AMBLE_LAYOUT_MATRICES + 1);
    entry->face = INDEX(AMBLE_FACE_AHEAD, AMBLE_FACE_ANY + 1);
    entry->gait = INDEX(AMBLE_GAIT_AUTO, AMBLE_GAIT_CRAWL + 1);
    entry->spacing = LENGTH(0);
    entry->style.size = spoil_size(sizeof entry->style);
    entry->style.stride = NUM(1);
    entry->limits.step_up = LENGTH(0);
    entry->speed = LENGTH(0);
    entry->facing = NUM_OR_NAN(0);
    entry->arrive = LENGTH(0);
    entry->columns = NOT_NEGATIVE(0);
    entry->radius = LENGTH(0);
    entry->vary_size = LENGTH(0);
    entry->vary_style = LENGTH(0);
    entry->vary_phase = LENGTH(0);
    entry->cadence = LENGTH(0);
    *entry->path[0] = (amble_waypoint){{NUM(0), NUM_OR_NAN(0), NUM(3)}, LENGTH(0), LENGTH(0)};
    entry->cues[0]->time = LENGTH(0);
    entry->cues[0]->kind = INDEX(AMBLE_CUE_RELEASE, AMBLE_CUE_GO + 1);
    amble_scene_add_mix(entry, PTR("human"), LENGTH(0.5f), NULL)->height = LENGTH(0);
}

static void a_scene_s_values(void **state) {
    (void)state;
    EACH_MISUSE {
        amble_scene *scene = sample_scene();
        scene->duration = LENGTH(1);
        scene->terrain->kind = INDEX(AMBLE_TERRAIN_HILLS, AMBLE_TERRAIN_COURSE + 1);
        scene->terrain->passes = BETWEEN(0, 0, AMBLE_MAX_PASSES);
        scene->terrain->cell = LENGTH(2);
        *scene->platforms[0] = (amble_scene_platform){
            VEC(1, 1, 1), POINT(9, 0, 0), {NUM_OR_NAN(9), NUM(0), NUM(1)}, LENGTH(1), LENGTH(0),
            NUM(0),       NUM(0)};
        spoil_view(scene->camera, scene->light);
        spoil_entry(scene->walkers[0]);
        JUDGE(amble_scene_check(PTR(scene), WHY));
        amble_scene_destroy(scene);
    }
}

static void making_a_player(void **state) {
    (void)state;
    EACH_MISUSE {
        amble_loader loader = {0};
        amble_scene *scene = sample_scene();
        scene->duration = WRONG(1, NAN);
        /* The last three pass the scene's check, and fail later. */
        amble_scene_set_text(&scene->walkers[0]->rig, WRONG(WRONG("robot", "?"), "a.glb"), NULL);
        amble_scene_set_text(&scene->terrain->file, WRONG(NULL, "a.tif"), NULL);
        JUDGE_MADE(amble_player_destroy,
                   amble_player_create(PTR(scene), SIZED_OR_NULL(loader), WHY));
        amble_scene_destroy(scene);
    }
    amble_scene *scene = sample_scene();
    scene->walkers[0]->at.x = 1e3; /* off the ground, for a message that is added to on its way */
    assert_null(amble_player_create(scene, NULL, NULL));
    amble_scene_destroy(scene);
    amble_player_destroy(NULL);
}

static void adding_and_cancelling_a_cue(void **state) {
    (void)state;
    amble_scene *scene = amble_scene_create();
    scene->terrain->passes = 0;
    amble_scene_add_cue(amble_scene_add_walker(scene, "human", NULL), 1, AMBLE_CUE_JUMP, NULL);
    amble_player *player = amble_player_create(scene, NULL, NULL);
    EACH_MISUSE {
        amble_cue jump = {.time = WRONG(LENGTH(2), 0), .kind = AMBLE_CUE_JUMP, .height = LENGTH(0)};
        JUDGE(amble_player_add_cue(PTR(player), INDEX(0, 1), PTR(&jump), WHY));
    }
    TRY(amble_player_cancel_cue(PTR(player), INDEX(0, 1), INDEX(0, 2), WHY));
    amble_player_destroy(player);
    amble_scene_destroy(scene);
}

static void reading_a_player(void **state) {
    (void)state;
    amble_player *player = sample_player();
    TRY(amble_player_play_to(PTR(player), LENGTH(0.1), WHY));
    TRY(amble_player_set_duration(PTR(player), LENGTH(1), WHY));
    EACH_MISUSE JUDGE_MADE(amble_moment_destroy, amble_player_save(PTR(player), WHY));
    amble_moment *moment = amble_player_save(player, NULL);
    TRY(amble_player_restore(PTR(player), PTR(moment), WHY));
    amble_moment_destroy(moment);
    amble_moment_destroy(NULL);
    TRY(amble_player_time(PTR(player)));
    TRY(amble_player_scene(PTR(player)));
    TRY(amble_player_world(PTR(player)));
    TRY(amble_player_terrain(PTR(player)));
    TRY(amble_player_tracer(PTR(player)));
    TRY(amble_player_actor_count(PTR(player)));
    TRY(amble_player_actor(PTR(player), INDEX(0, 1)));
    TRY(amble_player_path(PTR(player), INDEX(0, 1)));
    TRY(amble_player_platform(PTR(player), INDEX(0, 1)));
    TRY(amble_player_platform_matrix(PTR(player), INDEX(0, 1)).m[0][3]);
    assert_null(amble_player_level(NULL));
    amble_player_destroy(player);
}

/* Only the fields that its kind reads. */
static void spoil_cue(amble_cue *cue, const amble_rig *body) {
    amble_cue_kind kind = cue->kind;
    if (kind == AMBLE_CUE_DRIVE)
        cue->command = COMMAND(1);
    if (kind == AMBLE_CUE_POSE || kind == AMBLE_CUE_EDIT)
        amble_scene_set_text(&cue->joint, PTR(WRONG(amble_rig_joint(body, 1)->name, "?")), NULL);
    if (kind == AMBLE_CUE_POSE)
        cue->angles = VEC(0, 0, 0);
    if (kind == AMBLE_CUE_EDIT)
        cue->edit = (amble_edit){VEC(0, 0, 0), VEC(0, 0, 0), VEC(1, 1, 1)};
    if (kind == AMBLE_CUE_AIM || kind == AMBLE_CUE_LOOK || kind == AMBLE_CUE_REACH)
        cue->target = POINT(0, 1, 1);
    if (kind == AMBLE_CUE_POSE || kind == AMBLE_CUE_RELEASE || kind == AMBLE_CUE_REACH)
        cue->seconds = LENGTH(1);
    if (kind == AMBLE_CUE_GAIT)
        cue->gait = INDEX(AMBLE_GAIT_WALK, AMBLE_GAIT_TROT);
    if (kind == AMBLE_CUE_STYLE)
        cue->style.stride = LENGTH(1);
    if (kind == AMBLE_CUE_JUMP)
        cue->height = LENGTH(0);
    if (kind == AMBLE_CUE_SHOVE)
        cue->velocity = VEC(1, 0, 0);
    if (kind >= AMBLE_CUE_REACH && kind <= AMBLE_CUE_RESTORE)
        cue->leg = INDEX(0, 2);
    if (kind == AMBLE_CUE_TELEPORT || kind == AMBLE_CUE_GO) {
        cue->target = (amble_point){NUM(0), NUM_OR_NAN(1), NUM(2)};
        cue->heading = NUM_OR_NAN(0);
    }
}

static void performing_each_kind_of_cue(void **state) {
    (void)state;
    amble_player *player = sample_player();
    amble_scene *script = sample_scene();
    for (int kind = 0; kind <= AMBLE_CUE_GO; kind++) {
        amble_cue *cue = amble_scene_add_cue(script->walkers[0], 0, kind, NULL);
        EACH_MISUSE {
            spoil_cue(cue, amble_player_actor(player, 0)->model->rig);
            JUDGE(amble_player_perform(PTR(player), INDEX(0, 1), PTR(cue), WHY));
        }
    }
    amble_scene_destroy(script);
    amble_player_destroy(player);
}

static void models_and_meters(void **state) {
    (void)state;
    amble_model *model = NULL;
    TRY(model = amble_model_create(PTR(rig), WHY));
    const amble_piece *piece = model->pieces[0];
    int vertices = model->meshes[piece->mesh]->size.vertices;
    TRY(!isnan(amble_piece_vertex(PTR(model), PTR(piece), INDEX(0, vertices),
                                  PTR(amble_walker_matrices(world, walker)))
                   .x));
    TRY(!isnan(amble_walker_balance_margin(PTR(world), ID(walker))));
    assert_null(amble_model_warning(NULL, 0, 0));
    assert_null(amble_model_warning(model, NAN, -1));
    EACH_MISUSE {
        JUDGE_MADE(amble_meter_destroy,
                   amble_meter_create(PTR(world), ID(walker), PTR(model), WHY));
    }
    amble_meter *meter = amble_meter_create(world, walker, model, NULL);
    TRY(amble_meter_figures(PTR(meter)));
    assert_true(amble_walker_remove(world, walker, NULL));
    amble_meter_record(meter);
    amble_meter_destroy(meter);
    amble_model_destroy(model);
    rig = NULL; /* the model took it over */
    amble_meter_record(NULL);
    amble_meter_destroy(NULL);
    amble_model_destroy(NULL);
}

static void pictures(void **state) {
    (void)state;
    EACH_MISUSE {
        JUDGE_MADE(amble_image_destroy,
                   amble_image_create(BETWEEN(1, 1, AMBLE_MAX_IMAGE_SIDE),
                                      BETWEEN(1, 1, AMBLE_MAX_IMAGE_SIDE), WHY));
    }
    amble_image_destroy(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MISUSE_TEST(lists_of_names_end),
        MISUSE_TEST(changing_a_scene_s_lists),
        MISUSE_TEST(a_scene_s_values),
        MISUSE_TEST(making_a_player),
        MISUSE_TEST(reading_a_player),
        MISUSE_TEST(adding_and_cancelling_a_cue),
        MISUSE_TEST(performing_each_kind_of_cue),
        MISUSE_TEST(models_and_meters),
        MISUSE_TEST(pictures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

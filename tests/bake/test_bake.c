/* Baked GLBs, read back and compared with the world that they came from. */
#include "io/glb.h"

enum {
    MAX_NODES = 1024
};
static const double TOLERANCE = 1e-4;
static mat4 placed[MAX_NODES] = {GLM_MAT4_IDENTITY_INIT}; /* relative to node 0, the origin */
/* A folder named on the command line, in which to leave each bake for the glTF validator. */
static const char *keep_folder;

static Glb bake(const amble_scene *scene, const amble_loader *loader, double fps,
                bool with_ground) {
    static int baked;
    g_autofree char *path = g_strdup_printf("%s/%d.GLB", keep_folder ? keep_folder : ".", ++baked);
    amble_bake_def def = amble_bake_defaults();
    def.fps = fps;
    def.with_ground = with_ground;
    amble_player *player = player_of(scene, loader);
    assert_done(amble_bake(player, &def, path, &error));
    amble_player_destroy(player);
    Glb glb = glb_open(path);
    assert_true(SIZE_AT(glb.json, "nodes") <= MAX_NODES);
    return glb;
}

/* The node of its first bone, which follows its placement's. */
static int root_of(const Glb *glb, int walker) {
    return INT_AT(glb->json, "extras/amble/walkers/%d/root", walker) + 1;
}

static int key_count(const Glb *glb) {
    return glb_count(glb, INT_AT(glb->json, "animations/0/samplers/0/input"));
}

static float key_time(const Glb *glb, int key) {
    float time;
    glb_read(glb, INT_AT(glb->json, "animations/0/samplers/0/input"), key, &time, sizeof time);
    return time;
}

static void assert_placed(int node, const amble_matrix *wanted) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            assert_near(placed[node][column][row], wanted->m[row][column], TOLERANCE);
}

static void assert_shows_actor(const Glb *glb, const amble_player *player, int actor) {
    const amble_rig *rig = amble_player_actor(player, actor)->model->rig;
    int root = root_of(glb, actor);
    for (int i = 0; i < amble_rig_joint_count(rig); i++) {
        assert_string_equal(json_string_value(json_at(glb->json, "nodes/%d/name", root + i)),
                            amble_rig_joint(rig, i)->name);
        assert_placed(root + i, &matrices_of(player, actor)[i]);
    }
    json_t *legs = json_at(glb->json, "extras/amble/walkers/%d/legs", actor);
    assert_int_equal(json_array_size(legs), amble_rig_leg_count(rig));
    for (int i = 0; i < amble_rig_leg_count(rig); i++) {
        const amble_leg *leg = amble_rig_leg(rig, i);
        assert_int_equal(INT_AT(legs, "%d/foot", i), root + leg->foot);
        assert_int_equal(SIZE_AT(legs, "%d/joints", i), leg->joint_count);
        assert_int_equal(INT_AT(legs, "%d/joints/0", i), root + leg->joints[0]);
    }
}

TEST(keys_hold_the_worlds_poses) {
    const double fps = 23.976;
    amble_scene *scene = busy_scene();
    scene->walkers[0]->at = (amble_point){3.25, NAN, -7};
    amble_scene_walker *pair = amble_scene_add_walker(scene, "human", NULL);
    pair->height = 0.9f;
    pair->count = 2;
    drive(pair, 0.2, 0.5f, -45);
    Glb glb = bake(scene, NULL, fps, false);
    amble_player *player = player_of(scene, NULL);
    assert_int_equal(SIZE_AT(glb.json, "extras/amble/walkers"), 3);
    assert_near(json_number_value(json_at(glb.json, "nodes/0/translation/0")), 3.25, 0);
    assert_near(json_number_value(json_at(glb.json, "nodes/0/translation/1")),
                amble_world_origin(amble_player_world(player)).y, 1e-9);
    assert_int_equal(key_count(&glb), 49);
    for (int key = 0; key < key_count(&glb); key += 6) {
        double time = fmin(key / fps, scene->duration);
        assert_near(key_time(&glb, key), time, 1e-6);
        assert_done(amble_player_play_to(player, time, &error));
        glb_pose(&glb, 0, key, placed);
        for (int actor = 0; actor < amble_player_actor_count(player); actor++)
            assert_shows_actor(&glb, player, actor);
    }
    amble_player_destroy(player);
    glb_close(&glb);
    amble_scene_destroy(scene);
}

TEST(a_spin_never_flips_a_rotation_and_bones_get_no_other_tracks) {
    amble_scene *scene = small_scene("human");
    scene->duration = 12;
    scene->walkers[0]->height = 2.1f;
    drive(scene->walkers[0], 0, 0.5f, 70);
    Glb glb = bake(scene, NULL, 30, false);
    int root = root_of(&glb, 0), track = glb_track(&glb, root - 1, "rotation");
    float lowest_w = 1;
    for (int key = 1; key < key_count(&glb); key++) {
        versor before, now;
        glb_read(&glb, track, key - 1, before, sizeof before);
        glb_read(&glb, track, key, now, sizeof now);
        assert_true(glm_quat_dot(before, now) > 0.99f);
        lowest_w = fminf(lowest_w, now[3]);
    }
    assert_true(lowest_w < -0.9f); /* it did go all the way round */
    for (int node = root; node < SIZE_AT(glb.json, "nodes"); node++) {
        assert_int_equal(glb_track(&glb, node, "scale"), -1);
        assert_int_equal(glb_track(&glb, node, "translation") >= 0, node == root);
    }
    glb_close(&glb);
    amble_scene_destroy(scene);
}

TEST(standing_still_lasts_the_duration_at_any_rate) {
    const double cases[][3] = {{2, 30, 61}, {0.1, 30, 4}, {0.01, 1, 2}, {1.00001, 10, 11}};
    amble_scene *scene = small_scene("robot");
    amble_player *player = player_of(scene, NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scene->duration = cases[i][0];
        Glb glb = bake(scene, NULL, cases[i][1], false);
        assert_int_equal(key_count(&glb), (int)cases[i][2]);
        assert_near(key_time(&glb, key_count(&glb) - 1), (float)scene->duration, 0);
        /* It stands with its knees a little bent, and so not at rest, but its head is. */
        const amble_rig *rig = amble_player_actor(player, 0)->model->rig;
        int root = root_of(&glb, 0), knee = amble_rig_leg(rig, 0)->joints[1];
        assert_true(glb_track(&glb, root - 1, "translation") >= 0);
        assert_true(glb_track(&glb, root + knee, "rotation") >= 0);
        assert_int_equal(glb_track(&glb, root + amble_rig_head(rig), "rotation"), -1);
        glb_close(&glb);
    }
    amble_player_destroy(player);
    amble_scene_destroy(scene);
}

/* The robot, with its first pieces mirrored, sheared, or both. */
static amble_model *load_warped(void *context, const char *path, const char *const *packages,
                                amble_error *problem) {
    (void)context, (void)path, (void)packages;
    amble_model *model = amble_model_create(amble_rig_builtin("robot", NULL, problem), problem);
    for (int i = 0; i < 4; i++) {
        amble_matrix warp = amble_matrix_identity();
        warp.m[1][1] = i % 2 ? -1 : 1;
        warp.m[0][2] = i / 2 ? 0.5f : 0;
        model->pieces[i]->matrix = amble_matrix_multiply(&model->pieces[i]->matrix, &warp);
    }
    model->pieces[0]->material = (amble_material){{1, 0.5f, 0}, 1, 0.25f, 0.5f};
    return model;
}

/* Six times the signed volume, and the corners' sum: both tell a misplaced or inside-out mesh. */
static void add_up(vec3 corners[3], vec4 sums) {
    vec3 across;
    glm_vec3_cross(corners[1], corners[2], across);
    sums[3] += glm_vec3_dot(corners[0], across);
    for (int i = 0; i < 3; i++)
        glm_vec3_muladds(corners[i], 1e-3f, sums);
}

TEST(mirrored_and_sheared_pieces_keep_their_shape_and_the_rest_share_meshes) {
    const amble_loader loader = {.size = sizeof loader, .load_model = load_warped};
    amble_scene *scene = small_scene("warped.rig");
    Glb glb = bake(scene, &loader, 1, false);
    amble_player *player = player_of(scene, &loader);
    const amble_model *model = amble_player_actor(player, 0)->model;
    int first = root_of(&glb, 0) + amble_rig_joint_count(model->rig);
    glb_pose(&glb, 0, 0, placed);
    for (int i = 0; i < 4; i++) {
        const amble_piece *piece = model->pieces[i];
        const amble_mesh *mesh = model->meshes[piece->mesh];
        amble_matrix matrix =
            amble_matrix_multiply(&matrices_of(player, 0)[piece->joint], &piece->matrix);
        vec4 baked = {0}, wanted = {0};
        for (int triangle = 0; triangle < mesh->size.indices / 3; triangle++) {
            vec3 corners[3];
            glb_triangle(&glb, first + i, placed[first + i], triangle, corners);
            add_up(corners, baked);
            for (int c = 0; c < 3; c++) {
                amble_vec3 p = amble_matrix_apply(
                    &matrix, mesh->vertices[mesh->indices[3 * triangle + c]].position);
                glm_vec3_copy((vec3){p.x, p.y, p.z}, corners[c]);
            }
            add_up(corners, wanted);
        }
        assert_near(glm_vec3_distance(baked, wanted), 0, TOLERANCE);
        assert_near(baked[3] / fabsf(wanted[3]), 1, 0.01);
    }
    int vertex_views = 0;
    for (int i = 0; i < SIZE_AT(glb.json, "bufferViews"); i++)
        vertex_views += INT_AT(glb.json, "bufferViews/%d/byteStride", i) > 0;
    assert_true(vertex_views <= model->mesh_count + 2);
    assert_true(SIZE_AT(glb.json, "meshes") < model->piece_count);
    json_t *paint = json_at(glb.json, "materials/0");
    assert_near(json_number_value(json_at(paint, "pbrMetallicRoughness/baseColorFactor/1")), 0.214,
                1e-3);
    assert_near(json_number_value(json_at(paint, "emissiveFactor/0")), 0.5, 1e-6);
    amble_player_destroy(player);
    glb_close(&glb);
    amble_scene_destroy(scene);
}

TEST(the_baked_ground_is_the_one_that_feet_stand_on) {
    put("g.asc", "ncols 4\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 9\n"
                 "-9999 4001 4000 4002\n4001 4000 4001 4000\n4000 4002 4000 4001\n");
    amble_scene *scene = small_scene("human");
    amble_scene_set_text(&scene->terrain->file, "g.asc", NULL);
    scene->walkers[0]->at.x = 2;
    Glb glb = bake(scene, amble_file_loader(), 1, true);
    amble_player *player = player_of(scene, amble_file_loader());
    const amble_world *world = amble_player_world(player);
    assert_string_equal(json_string_value(json_at(glb.json, "nodes/1/name")), "ground");
    assert_int_equal(glb_triangle_count(&glb, 1), 10);
    for (int triangle = 0; triangle < 10; triangle++) {
        vec3 c[3], middle = {0}, normal;
        glb_triangle(&glb, 1, placed[0], triangle, c);
        for (int i = 0; i < 3; i++)
            glm_vec3_muladds(c[i], 1.0f / 3, middle);
        amble_hit hit;
        assert_done(amble_ground_query(amble_world_ground(world), amble_world_origin(world),
                                       &(amble_vec3){middle[0], middle[1], middle[2]}, &hit, 1,
                                       &error));
        assert_near(hit.height, middle[1], 1e-3);
        glm_vec3_sub(c[1], c[0], c[1]);
        glm_vec3_sub(c[2], c[0], c[2]);
        glm_vec3_crossn(c[1], c[2], normal);
        assert_near(normal[1], hit.normal.y, TOLERANCE);
    }
    amble_player_destroy(player);
    glb_close(&glb);

    amble_scene_remove_walker(scene, 0, NULL);
    glb = bake(scene, amble_file_loader(), 1, true);
    assert_null(json_at(glb.json, "animations"));
    glb_close(&glb);
    amble_scene_destroy(scene);
}

static int find_node(const Glb *glb, const char *name) {
    for (int node = 0; node < SIZE_AT(glb->json, "nodes"); node++)
        if (g_strcmp0(json_string_value(json_at(glb->json, "nodes/%d/name", node)), name) == 0)
            return node;
    return -1;
}

TEST(platforms_come_with_the_ground_and_move_as_they_did) {
    const double fps = 25;
    amble_scene *scene = lively_scene();
    Glb bare = bake(scene, NULL, fps, false), glb = bake(scene, NULL, fps, true);
    assert_int_equal(find_node(&bare, "platform"), -1);
    int node = find_node(&glb, "platform");
    assert_true(node > 0 && SIZE_AT(glb.json, "nodes/%d/children", node) > 0);
    amble_player *player = player_of(scene, NULL);
    for (int key = 0; key < key_count(&glb); key += 7) {
        assert_done(amble_player_play_to(player, key / fps, &error));
        glb_pose(&glb, 0, key, placed);
        amble_matrix matrix = amble_player_platform_matrix(player, 0);
        assert_placed(node, &matrix);
        assert_shows_actor(&glb, player, 0);
    }
    amble_player_destroy(player);
    glb_close(&bare);
    glb_close(&glb);
    amble_scene_destroy(scene);
}

static bool stop_halfway(void *last, double done) {
    assert_true(done > *(double *)last);
    *(double *)last = done;
    return done < 0.5;
}

TEST(a_refused_or_cancelled_bake_leaves_the_old_file) {
    put("a.glb", "old");
    amble_scene *scene = busy_scene();
    scene->duration = 1000;
    amble_player *player = player_of(scene, NULL);
    amble_bake_def def = amble_bake_defaults();
    assert_refused(amble_bake(player, &def, "a.fbx", &error), "a.fbx: a bake's name");
    def.fps = 0;
    assert_refused(amble_bake(player, &def, "a.glb", &error), "frames a second, not 0");
    def.fps = 9000;
    assert_refused(amble_bake(player, &def, "a.glb", &error), "too many");
    double last = 0;
    def.fps = 0.1;
    def.progress = (amble_progress){stop_halfway, &last};
    assert_refused(amble_bake(player, &def, "a.glb", &error), "cancelled");
    assert_near(last, 0.5, 0.02);
    assert_refused(amble_bake(player, &def, "a.glb", &error), "still at time 0");
    assert_untouched("a.glb", 1);
    amble_player_destroy(player);
    amble_scene_destroy(scene);
}

int main(int count, char **arguments) {
    keep_folder = count > 1 ? arguments[1] : NULL;
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(keys_hold_the_worlds_poses),
        SCRATCH_TEST(a_spin_never_flips_a_rotation_and_bones_get_no_other_tracks),
        SCRATCH_TEST(standing_still_lasts_the_duration_at_any_rate),
        SCRATCH_TEST(mirrored_and_sheared_pieces_keep_their_shape_and_the_rest_share_meshes),
        SCRATCH_TEST(the_baked_ground_is_the_one_that_feet_stand_on),
        SCRATCH_TEST(platforms_come_with_the_ground_and_move_as_they_did),
        SCRATCH_TEST(a_refused_or_cancelled_bake_leaves_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

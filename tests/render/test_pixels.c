/* What the pictures show, read from their pixels. */
#include "studio.h"

typedef struct Rgb {
    int r, g, b;
} Rgb;

static amble_view view_of(const Studio *studio) {
    return amble_camera_view(&studio->camera, studio->player, (float)WIDTH / HEIGHT);
}

/* Takes a picture, and gives the mean of nine pixels round a place. */
static Rgb color_of(const Studio *studio, amble_vec3 place) {
    Picture picture = shoot(studio);
    amble_view view = view_of(studio);
    int x = (int)(project(&view, place).x * WIDTH), y = (int)(project(&view, place).y * HEIGHT);
    assert_in_range(x, 1, WIDTH - 2);
    assert_in_range(y, 1, HEIGHT - 2);
    Rgb sum = {0};
    for (int i = 0; i < 9; i++) {
        const uint8_t *pixel = picture.pixels[y + i / 3 - 1][x + i % 3 - 1];
        sum = (Rgb){sum.r + pixel[0], sum.g + pixel[1], sum.b + pixel[2]};
    }
    return (Rgb){sum.r / 9, sum.g / 9, sum.b / 9};
}

static void the_sky_is_blue_and_the_ground_green(void **state) {
    Studio *studio = show(state, stage("mech", 1, level));
    Rgb sky = color_of(studio, (amble_vec3){-400, 120, -1000});
    Rgb ground = color_of(studio, (amble_vec3){-3, 0, 0});
    assert_true(sky.b > sky.g && sky.g > sky.r);
    assert_true(ground.g > ground.b + 30);
}

static void the_shadow_lies_opposite_the_sun(void **state) {
    Studio *studio = show(state, stage("mech", 1, level));
    studio->camera = (amble_camera){.elevation = 50, .zoom = 0.7f};
    amble_vec3 east = {3.4f, 0, 0}, west = {-3.4f, 0, 0};
    for (int draft = 0; draft < 2; draft++) {
        studio->frame.draft = draft;
        studio->light.azimuth = 90;
        int east_lit = color_of(studio, east).g, west_shaded = color_of(studio, west).g;
        studio->light.azimuth = -90;
        assert_true(color_of(studio, east).g < east_lit * 0.7);
        assert_true(west_shaded < color_of(studio, west).g * 0.7);
    }
}

static void a_hill_shades_the_ground_and_the_walker(void **state) {
    int ground[2], walker[2];
    for (int hill = 0; hill < 2; hill++) {
        Studio *studio = show(state, stage("human", 1, hill ? ridge : level));
        studio->light.elevation = 15;
        ground[hill] = color_of(studio, (amble_vec3){1, 0, 0.5f}).g;
        walker[hill] = color_of(studio, joint_place(studio->player, 0, 0)).r;
    }
    assert_true(ground[1] < ground[0] * 0.8);
    assert_true(walker[1] < walker[0] * 0.8);
}

static void the_ground_darkens_round_a_planted_foot(void **state) {
    Studio *studio = show(state, stage("mech", 1, level));
    studio->light.sun = 0;
    studio->camera = (amble_camera){.azimuth = 90, .elevation = 30, .zoom = 1.2f};
    const amble_leg *leg = amble_rig_leg(amble_player_actor(studio->player, 0)->model->rig, 0);
    amble_vec3 beside = {fmaxf(leg->sole_high.x, -leg->sole_low.x) + 0.07f, 0, 0};
    int near_foot = color_of(studio, beside).g;
    amble_player_play_to(studio->player, 4, NULL);
    assert_true(near_foot < color_of(studio, beside).g * 0.85);
}

static void both_strengths_of_light_brighten_it(void **state) {
    Studio *studio = show(state, stage("mech", 1, level));
    amble_vec3 place = {3, 0, 1};
    int daylight = color_of(studio, place).g;
    studio->light.sun = 0;
    int overcast = color_of(studio, place).g;
    studio->light.ambient = 0;
    assert_true(daylight > overcast + 20 && overcast > color_of(studio, place).g + 20);
}

static void a_hole_shows_what_is_below(void **state) {
    Studio *studio = show(state, stage("mech", 1, pit));
    studio->camera = (amble_camera){.focus = AMBLE_FOCUS_TERRAIN, .elevation = 85, .zoom = 1};
    Rgb hole = color_of(studio, (amble_vec3){12, 0, 0});
    Rgb ground = color_of(studio, (amble_vec3){-12, 0, 0});
    assert_true(hole.b > hole.g && ground.g > ground.b);
}

static void no_sky_shows_between_levels_of_detail(void **state) {
    Studio *studio = show(state, stage("human", 1, NULL));
    studio->frame.draft = true; /* the coarsest, and a crack is a whole pixel */
    studio->light = (amble_light){.elevation = 60, .sun = 0.05f, .ambient = 0.05f};
    for (int i = 0; i < 8; i++) {
        studio->camera =
            (amble_camera){.azimuth = 47.0f * (float)i, .elevation = 55, .zoom = 0.12f};
        Picture picture = shoot(studio);
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                assert_in_range(picture.pixels[y][x][2], 0, 55);
    }
}

static void a_highlight_changes_only_what_moves_with_the_joint(void **state) {
    Studio *studio = show(state, stage("human", 1, level));
    Picture plain = shoot(studio);
    int knee = studio->frame.highlight = joint_named(studio->player, "knee.L");
    Picture lit = shoot(studio);

    amble_view view = view_of(studio);
    amble_vec3 above = joint_place(studio->player, 0, knee);
    above.y += 0.1f;
    amble_vec3 ankle = project(&view, joint_place(studio->player, 0, knee + 1));
    assert_true(change_at(&plain, &lit, (int)(ankle.x * WIDTH), (int)(ankle.y * HEIGHT)) > 40);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (x < WIDTH / 2 || (float)y < project(&view, above).y * HEIGHT)
                assert_int_equal(change_at(&plain, &lit, x, y), 0);
}

/* Mirroring a round shape and turning it about its axis leaves it as it was, but under a piece's
 * uneven size it makes a matrix that both mirrors and shears. */
static void mirrored_and_sheared_pieces_look_the_same(void **state) {
    Picture before = shoot(show(state, stage("human", 1, level)));
    const float half = sqrtf(0.5f);
    const amble_matrix twist = {{{-half, 0, half, 0}, {0, 1, 0, 0}, {half, 0, half, 0}}};
    amble_player *player = stage("human", 1, level);
    const amble_model *model = amble_player_actor(player, 0)->model;
    int twisted = 0;
    for (int i = 0; i < model->piece_count; i++)
        if (amble_rig_part(model->rig, i)->shape >= AMBLE_SHAPE_CYLINDER) {
            model->pieces[i]->matrix = amble_matrix_multiply(&model->pieces[i]->matrix, &twist);
            twisted++;
        }
    assert_true(twisted > 10);
    Picture after = shoot(show(state, player));
    assert_in_range(count_changes(&before, &after, 30), 0, 40);
}

static void extra_geometry_is_hidden_by_what_is_in_front(void **state) {
    Studio *studio = show(state, stage("mech", 1, level));
    amble_sphere sphere = {.radius = 0.3f, .color = {1, 0, 1}};
    studio->frame.extra = (amble_geometry){.spheres = &sphere, .sphere_count = 1};
    static const amble_vec3 PLACES[] = {{0, 3, 3}, {0, 2.7f, -2}, {3, -1, 0}};
    for (int i = 0; i < 6; i++) {
        studio->frame.draft = i >= 3;
        sphere.center = PLACES[i % 3];
        Rgb color = color_of(studio, sphere.center);
        assert_int_equal(color.r > color.g + 100 && color.b > color.g + 100, i % 3 == 0);
    }
}

static void a_line_may_pass_behind_the_eye(void **state) {
    Studio *studio = show(state, stage("mech", 1, level));
    amble_vec3 on_line = {2, 1, 0};
    int before = color_of(studio, on_line).b;
    amble_line line = {{2, 1, -20}, {2, 1, 50}, {0, 0, 1}};
    studio->frame.extra = (amble_geometry){.lines = &line, .line_count = 1};
    assert_true(color_of(studio, on_line).b > before + 40);
}

static void overlays_and_the_wireframe_show(void **state) {
    Studio *studio = show(state, stage("mech", 1, level));
    amble_player_tracer(studio->player);
    amble_player_play_to(studio->player, 3, NULL);
    Picture plain = shoot(studio), marked;
    for (unsigned bit = 1; bit <= AMBLE_OVERLAY_SKELETON; bit *= 2) {
        studio->frame.overlays = bit;
        marked = shoot(studio);
        assert_in_range(count_changes(&plain, &marked, 20), 20, WIDTH * HEIGHT / 4);
    }
    studio->frame.overlays = 0;
    studio->frame.wireframe = true;
    studio->camera.elevation = 60;
    int on_corner = color_of(studio, (amble_vec3){2, 0, 2}).b;
    assert_true(on_corner > color_of(studio, (amble_vec3){2.7f, 0, 2.3f}).b + 30);
}

static int count_left_leg_bars(const Studio *studio) {
    Picture picture = shoot(studio);
    int count = 0;
    for (int y = HEIGHT * 2 / 3; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            count += picture.pixels[y][x][0] < 30 && picture.pixels[y][x][2] > 240;
    return count;
}

static void the_footfall_chart_has_gaps_where_a_foot_is_up(void **state) {
    Studio *studio = show(state, stage("human", 1, level));
    amble_player_tracer(studio->player);
    amble_player_play_to(studio->player, 6, NULL);
    assert_int_equal(count_left_leg_bars(studio), 0);
    studio->frame.footfall_chart = true;
    int walking = count_left_leg_bars(studio);
    assert_true(
        amble_player_perform(studio->player, 0, &(amble_cue){.kind = AMBLE_CUE_DRIVE}, NULL));
    amble_player_play_to(studio->player, 16, NULL);
    int standing = count_left_leg_bars(studio);
    assert_in_range(walking, standing / 2, standing * 4 / 5);
    assert_true(standing > 500);
    studio->frame.draft = true; /* which the lab may stretch to twice its size */
    assert_in_range(count_left_leg_bars(studio), standing / 8, standing / 2);
}

static void a_platform_shows_and_takes_its_shadow_along(void **state) {
    amble_scene *scene = amble_scene_create();
    scene->terrain->passes = 0;
    amble_scene_add_walker(scene, "mech", NULL);
    *amble_scene_add_platform(scene, NULL) = (amble_scene_platform){
        .size = {2, 0.2f, 2}, .at = {4, 3, 0}, .to = {-4, 3, 0}, .seconds = 1};
    Studio *studio = show(state, stage_scene(scene));
    studio->camera = (amble_camera){.elevation = 35, .zoom = 0.6f};
    studio->light.elevation = 90;
    Rgb deck = color_of(studio, (amble_vec3){4, 3, 0});
    int shaded = color_of(studio, (amble_vec3){4, 0, 0}).g;
    int lit = color_of(studio, (amble_vec3){-4, 0, 0}).g;
    assert_true(deck.b > deck.g);
    amble_player_play_to(studio->player, 1, NULL);
    assert_true(color_of(studio, (amble_vec3){4, 3, 0}).b < deck.b / 2);
    assert_true(shaded < 0.7 * color_of(studio, (amble_vec3){4, 0, 0}).g);
    assert_true(color_of(studio, (amble_vec3){-4, 0, 0}).g < 0.7 * lit);
}

static void the_courses_platform_comes_on_top_of_the_most_that_a_scene_holds(void **state) {
    amble_scene *scene = amble_scene_create();
    scene->terrain->kind = AMBLE_TERRAIN_COURSE;
    scene->terrain->platform = true;
    amble_scene_add_walker(scene, "human", NULL);
    for (int i = 0; i < AMBLE_MAX_PLATFORMS; i++)
        *amble_scene_add_platform(scene, NULL) =
            (amble_scene_platform){{1, 1, 1}, .at = {1000 + i, 1, 0}, .to.x = NAN, .seconds = 1};
    Studio *studio = show(state, stage_scene(scene));
    amble_matrix last = amble_player_platform_matrix(studio->player, AMBLE_MAX_PLATFORMS);
    amble_point top =
        amble_player_platform(studio->player, AMBLE_MAX_PLATFORMS)->placement.position;
    studio->camera = (amble_camera){
        .mode = AMBLE_CAMERA_FIXED, .at = {top.x, top.y + 5, top.z}, .look_at = top, .zoom = 1};
    Rgb deck = color_of(studio, amble_matrix_apply(&last, (amble_vec3){0}));
    assert_true(deck.b > deck.g);
}

static void a_tread_is_lit_to_its_edge_over_a_dark_riser(void **state) {
    amble_scene *scene = amble_scene_create();
    *scene->terrain = (amble_scene_terrain){
        .kind = AMBLE_TERRAIN_STAIRS, .scale = 1, .rise = 0.3, .tread = 0.5, .count = 2};
    amble_scene_add_walker(scene, "human", NULL)->at = (amble_point){-0.7, NAN, 3.6};
    Studio *studio = show(state, stage_scene(scene));
    studio->camera = (amble_camera){.azimuth = 180, .elevation = 35, .zoom = 1};
    studio->light.elevation = 70;
    const float edge = 0.4f; /* of the first step, from the walker */
    int riser = color_of(studio, (amble_vec3){0.8f, 0.24f, edge}).g;
    int nose = color_of(studio, (amble_vec3){0.8f, 0.3f, edge + 0.09f}).g;
    int middle = color_of(studio, (amble_vec3){0.8f, 0.3f, edge + 0.2f}).g;
    assert_true(riser < 0.75 * nose);
    assert_true(nose > 0.93 * middle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sky_is_blue_and_the_ground_green),
        cmocka_unit_test(the_shadow_lies_opposite_the_sun),
        cmocka_unit_test(a_hill_shades_the_ground_and_the_walker),
        cmocka_unit_test(the_ground_darkens_round_a_planted_foot),
        cmocka_unit_test(a_platform_shows_and_takes_its_shadow_along),
        cmocka_unit_test(the_courses_platform_comes_on_top_of_the_most_that_a_scene_holds),
        cmocka_unit_test(a_tread_is_lit_to_its_edge_over_a_dark_riser),
        cmocka_unit_test(both_strengths_of_light_brighten_it),
        cmocka_unit_test(a_hole_shows_what_is_below),
        cmocka_unit_test(no_sky_shows_between_levels_of_detail),
        cmocka_unit_test(a_highlight_changes_only_what_moves_with_the_joint),
        cmocka_unit_test(mirrored_and_sheared_pieces_look_the_same),
        cmocka_unit_test(extra_geometry_is_hidden_by_what_is_in_front),
        cmocka_unit_test(a_line_may_pass_behind_the_eye),
        cmocka_unit_test(overlays_and_the_wireframe_show),
        cmocka_unit_test(the_footfall_chart_has_gaps_where_a_foot_is_up),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}

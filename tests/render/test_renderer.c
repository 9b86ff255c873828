/* The renderer's promises: the same bytes, few draw calls, threads, and clear errors. */
#include "studio.h"

#include <epoxy/gl.h>
#include <pthread.h>

static void a_frame_does_not_depend_on_earlier_frames(void **state) {
    Studio *studio = show(state, stage("mech", 1, NULL));
    amble_player_play_to(studio->player, 2, NULL);
    Picture alone = shoot(studio);

    show(state, stage("mech", 1, NULL));
    for (int i = 4; i >= 0; i--) {
        amble_player_play_to(studio->player, 2 - 0.4 * i, NULL);
        studio->frame.draft = i % 2;
        studio->camera.azimuth = studio->light.azimuth = 70.0f * (float)i;
        Picture picture = shoot(studio);
        assert_int_equal(count_changes(&alone, &picture, 0) == 0, i == 0);
    }
}

static void moving_the_origin_leaves_the_picture(void **state) {
    Studio *studio = show(state, stage("mech", 1, NULL));
    Picture before = shoot(studio);
    assert_true(amble_world_set_origin(amble_player_world(studio->player),
                                       (amble_point){150, 40, -70}, NULL));
    Picture after = shoot(studio);
    assert_in_range(count_changes(&before, &after, 24), 0, WIDTH * HEIGHT / 200);
}

static void a_draft_is_close_to_the_finished_picture(void **state) {
    Studio *studio = show(state, stage("mech", 1, NULL));
    for (int zoom = 1; zoom <= 3; zoom += 2) {
        studio->camera.zoom = (float)zoom;
        studio->frame.draft = false;
        Picture finished = shoot(studio);
        studio->frame.draft = true;
        Picture draft = shoot(studio);
        studio->camera.azimuth += 20;
        Picture turned = shoot(studio);
        assert_in_range(count_changes(&finished, &draft, 48), 1,
                        count_changes(&finished, &turned, 48) / 3);
    }
}

static void a_large_draft_still_hides_what_is_underground(void **state) {
    Studio *studio = show(state, stage("mech", 1, level));
    amble_sphere sphere = {{3, 0, 0}, 0.3f, {1, 0, 1}};
    studio->frame.extra = (amble_geometry){.spheres = &sphere, .sphere_count = 1};
    studio->frame.draft = true;
    amble_image *image = amble_image_create(1301, 801, NULL);
    for (int buried = 0; buried < 2; buried++) {
        sphere.center.y = buried ? -1 : 1;
        assert_true(amble_renderer_capture(studio->renderer, &studio->frame, image, NULL));
        amble_view view = amble_camera_view(&studio->camera, studio->player, 1301.0f / 801);
        amble_vec3 seen = project(&view, sphere.center);
        const uint8_t *pixel =
            image->pixels + 3 * ((size_t)(seen.y * 801) * 1301 + (size_t)(seen.x * 1301));
        assert_int_equal(pixel[1] > pixel[2], buried);
    }
    amble_image_destroy(image);
}

static amble_draw_stats cost_of(const Studio *studio) {
    shoot(studio);
    return *amble_renderer_stats(studio->renderer);
}

static void a_hundred_walkers_take_the_draw_calls_of_one(void **state) {
    amble_draw_stats costs[2];
    for (int i = 0; i < 2; i++) {
        Studio *studio = show(state, stage("robot", i ? 100 : 1, level));
        /* From straight above and far off, so that every walker is at the same level of detail. */
        studio->camera = (amble_camera){.focus = AMBLE_FOCUS_TERRAIN, .elevation = 89, .zoom = 1};
        costs[i] = cost_of(studio);
        int meshes = amble_player_actor(studio->player, 0)->model->mesh_count;
        assert_int_equal(costs[i].meshes_uploaded, meshes);
    }
    assert_in_range(costs[1].body_draw_calls, 1, costs[0].body_draw_calls);
    assert_true(costs[1].triangles > costs[0].triangles);
}

static void draw_calls_are_bounded_by_the_meshes(void **state) {
    enum {
        PASSES = 2,
        DETAILS = 5,
        WINDINGS = 2
    };
    Studio *studio = show(state, stage("robot", 400, NULL));
    studio->camera.zoom = 4;
    amble_draw_stats cost = cost_of(studio);
    assert_in_range(cost.body_draw_calls, 1, cost.meshes_uploaded * PASSES * DETAILS * WINDINGS);
    studio->camera.pan_x = 3;
    assert_int_equal(cost_of(studio).body_draw_calls, 0);
}

static void a_mixed_army_takes_no_more_draw_calls_for_being_larger(void **state) {
    amble_draw_stats costs[2];
    for (int i = 0; i < 2; i++) {
        amble_scene *scene = amble_scene_create();
        amble_scene_walker *army = amble_scene_add_walker(scene, "human", NULL);
        army->count = i ? 10000 : 2500;
        army->vary_size = 0.1f;
        amble_scene_add_mix(army, "robot", 0.3f, NULL);
        amble_scene_add_mix(army, "quadruped", 0.1f, NULL);
        scene->terrain->cell = 1.5;
        costs[i] = cost_of(show(state, stage_scene(scene)));
        print_message("%d draw calls for bodies, %lld triangles\n", costs[i].body_draw_calls,
                      (long long)costs[i].triangles);
    }
    assert_in_range(costs[1].body_draw_calls, 1, costs[0].body_draw_calls);
    assert_int_equal(costs[1].meshes_uploaded, costs[0].meshes_uploaded);
    assert_true(costs[1].triangles > costs[0].triangles);
}

static void draws_into_the_bound_framebuffer(void **state) {
    Studio *studio = show(state, stage("human", 1, NULL));
    GLuint framebuffer, color;
    glGenRenderbuffers(1, &color);
    glBindRenderbuffer(GL_RENDERBUFFER, color);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, WIDTH, HEIGHT);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);

    studio->frame.footfall_chart = true;
    assert_true(amble_renderer_draw(studio->renderer, &studio->frame, WIDTH, HEIGHT, NULL));
    static uint8_t drawn[HEIGHT][WIDTH][4];
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, drawn);
    Picture captured = shoot(studio);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            assert_memory_equal(drawn[HEIGHT - 1 - y][x], captured.pixels[y][x], 3);
            assert_int_equal(drawn[y][x][3], 255);
        }
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteRenderbuffers(1, &color);
}

typedef struct Job {
    amble_player *player;
    Picture picture;
    bool done;
} Job;

static void *render_elsewhere(void *context) {
    Job *job = context;
    amble_offscreen *offscreen = amble_offscreen_create(NULL);
    amble_renderer *renderer = amble_renderer_create(NULL);
    amble_image image = {WIDTH, HEIGHT, job->picture.pixels[0][0]};
    job->done = amble_renderer_set_player(renderer, job->player, NULL) &&
                amble_renderer_capture(renderer, NULL, &image, NULL);
    amble_renderer_destroy(renderer);
    amble_offscreen_destroy(offscreen);
    return NULL;
}

static void two_threads_draw_the_same(void **state) {
    Studio *studio = show(state, stage("mech", 1, NULL));
    studio->frame = amble_frame_defaults();
    Job job = {.player = stage("mech", 1, NULL)};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, render_elsewhere, &job), 0);
    for (int i = 0; i < 10; i++)
        shoot(studio);
    pthread_join(thread, NULL);
    assert_true(job.done);
    Picture here = shoot(studio);
    assert_int_equal(count_changes(&here, &job.picture, 0), 0);
    amble_player_destroy(job.player);
}

static void assert_refused(const Studio *studio, int width, const char *cause) {
    amble_error error = {0};
    assert_false(amble_renderer_draw(studio->renderer, &studio->frame, width, HEIGHT, &error));
    assert_int_equal(error.status, AMBLE_INVALID);
    assert_non_null(strstr(error.message, cause));
}

static void refuses_what_it_cannot_draw(void **state) {
    Studio *studio = show(state, NULL);
    assert_refused(studio, WIDTH, "no player");
    show(state, stage("mech", 1, level));
    assert_refused(studio, 0, "sides");
    assert_refused(studio, AMBLE_MAX_IMAGE_SIDE + 1, "sides");
    studio->frame.extra.line_count = 1;
    assert_refused(studio, WIDTH, "extra geometry");
    studio->camera.zoom = INFINITY;
    assert_refused(studio, WIDTH, "camera");
    studio->light.sun = NAN;
    assert_refused(studio, WIDTH, "light");
    studio->frame.size = 0;
    assert_refused(studio, WIDTH, "amble_frame_defaults");
    assert_false(amble_renderer_capture(studio->renderer, NULL, NULL, NULL));
    assert_false(amble_renderer_draw(NULL, NULL, WIDTH, HEIGHT, NULL));
}

static void draws_from_extreme_cameras_and_suns(void **state) {
    Studio *studio = show(state, stage("mech", 1, pit));
    static const float ELEVATIONS[] = {-90, 0, 90}, ZOOMS[] = {0, 1, 1e30f};
    for (int i = 0; i < 27; i++) {
        studio->frame.draft = true;
        studio->frame.highlight = AMBLE_MAX_JOINTS;
        studio->light.elevation = ELEVATIONS[i % 3];
        studio->camera = (amble_camera){.elevation = ELEVATIONS[i / 3 % 3], .zoom = ZOOMS[i / 9]};
        Picture picture = shoot(studio), black = {0};
        assert_int_equal(count_changes(&picture, &black, 0), WIDTH * HEIGHT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_does_not_depend_on_earlier_frames),
        cmocka_unit_test(moving_the_origin_leaves_the_picture),
        cmocka_unit_test(a_draft_is_close_to_the_finished_picture),
        cmocka_unit_test(a_large_draft_still_hides_what_is_underground),
        cmocka_unit_test(a_hundred_walkers_take_the_draw_calls_of_one),
        cmocka_unit_test(draw_calls_are_bounded_by_the_meshes),
        cmocka_unit_test(a_mixed_army_takes_no_more_draw_calls_for_being_larger),
        cmocka_unit_test(draws_into_the_bound_framebuffer),
        cmocka_unit_test(two_threads_draw_the_same),
        cmocka_unit_test(refuses_what_it_cannot_draw),
        cmocka_unit_test(draws_from_extreme_cameras_and_suns),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}

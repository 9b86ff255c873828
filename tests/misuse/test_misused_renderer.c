/* Misuse of amble-render. */
#include "misuse/stage.h"

#include <amble/render.h>

#define SIDE BETWEEN(8, 1, AMBLE_MAX_IMAGE_SIDE)

static bool is_finite_view(amble_view view) {
    amble_vec3 seen = amble_matrix_apply(&view.world_to_eye, view.focus);
    return isfinite(seen.x + seen.y + seen.z + view.field_of_view + view.aspect);
}

static void views_and_picks(void **state) {
    (void)state;
    amble_player *player = sample_player();
    amble_view view = amble_camera_view(NULL, player, 1);
    assert_true(is_finite_view(amble_camera_view(NULL, NULL, 1)));
    assert_true(is_finite_view(amble_camera_view(NULL, player, NAN)));
    amble_camera camera = *amble_player_scene(player)->camera;
    camera.azimuth = camera.zoom = NAN;
    assert_true(is_finite_view(amble_camera_view(&camera, player, 1)));

    TRY(amble_pick_ground(player, amble_view_ray(PTR(&view), FINITE(0.5f), FINITE(0.9f)), NULL));
    TRY(amble_pick_ground(PTR(player), (amble_ray){VEC(0, 9, 0), VEC(0, -1, 0)}, NULL));
    TRY(amble_pick_joint(PTR(player), INDEX(0, 1), (amble_ray){VEC(0, 9, 0), VEC(0, -1, 0)},
                         NULL) != -1);
    TRY(amble_leg_color(PTR(rig), INDEX(0, amble_rig_leg_count(rig))).g);
    amble_player_destroy(player);
}

static void drawing(amble_renderer *renderer, const amble_scene *scene) {
    static uint8_t pixels[8 * 8 * 3];
    EACH_MISUSE {
        amble_camera camera = *scene->camera;
        amble_light light = {FINITE(0), FINITE(45), FINITE(1), FINITE(1)};
        amble_sphere sphere = {.radius = 1};
        amble_line line = {.to.x = 1};
        camera.azimuth = FINITE(0);
        camera.zoom = FINITE(1);
        camera.mode = INDEX(AMBLE_CAMERA_FIXED, AMBLE_CAMERA_FIXED + 1);
        camera.at = (amble_point){9, FINITE(9), FINITE(9)};
        camera.look_at = (amble_point){0, FINITE(0), FINITE(0)};
        amble_frame_def frame = amble_frame_defaults();
        frame.camera = &camera;
        frame.light = &light;
        frame.draft = true;
        frame.extra = (amble_geometry){PTR(&sphere), PTR(&line), NOT_NEGATIVE(1), NOT_NEGATIVE(1)};
        amble_image image = {SIDE, SIDE, PTR(pixels)};
        JUDGE(amble_renderer_capture(PTR(renderer), SIZED_OR_NULL(frame), PTR(&image), WHY));
    }
    amble_error error = {AMBLE_OK, ""};
    assert_false(amble_renderer_draw(NULL, NULL, 8, 8, NULL));
    assert_false(amble_renderer_draw(renderer, NULL, 8, INT32_MIN, &error));
    assert_int_equal(error.status, AMBLE_INVALID);
}

static void renderers(void **state) {
    (void)state;
    assert_null(amble_renderer_create(NULL)); /* with no context */
    amble_offscreen *offscreen = amble_offscreen_create(NULL);
    amble_renderer *renderer = amble_renderer_create(NULL);
    amble_player *player = sample_player();
    assert_false(amble_renderer_draw(renderer, NULL, 8, 8, NULL)); /* with no player */
    TRY(amble_renderer_set_player(PTR(renderer), player, WHY));
    TRY(amble_renderer_stats(PTR(renderer)));
    drawing(renderer, amble_player_scene(player));
    amble_renderer_destroy(renderer);
    amble_player_destroy(player);
    amble_offscreen_destroy(offscreen);
    amble_renderer_destroy(NULL);
    amble_offscreen_destroy(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {MISUSE_TEST(views_and_picks), MISUSE_TEST(renderers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Lesson 5: hand the body to a scene, and draw it with amble's renderer. */
#include <amble/io.h>
#include <amble/render.h>
#include <stdio.h>

#include "body.h"
#include "sketch.h"

/* A player asks its loader for every rig whose name has a dot or a slash. */
static amble_model *load_body(void *context, const char *path, const char *const *packages,
                              amble_error *error) {
    (void)context, (void)path, (void)packages;
    amble_rig *rig = build_body(error);
    return rig ? amble_model_create(rig, error) : NULL;
}

static void photograph(amble_player *player, const char *path) {
    amble_error error;
    amble_offscreen *offscreen = amble_offscreen_create(&error);
    require(offscreen, &error);
    amble_renderer *renderer = amble_renderer_create(&error);
    require(renderer, &error);
    amble_image *image = amble_image_create(720, 320, &error);
    require(image, &error);

    amble_frame_def frame = amble_frame_defaults();
    frame.overlays = AMBLE_OVERLAY_PATHS | AMBLE_OVERLAY_FOOTPRINTS;
    require(amble_renderer_set_player(renderer, player, &error) &&
                amble_renderer_capture(renderer, &frame, image, &error) &&
                amble_write_image(image, path, &error),
            &error);
    printf("wrote %s\n", path);

    amble_image_destroy(image);
    amble_renderer_destroy(renderer);
    amble_offscreen_destroy(offscreen);
}

int main(void) {
    amble_scene *scene = amble_scene_create();
    amble_scene_walker *walker = amble_scene_add_walker(scene, "./boxer", NULL);
    amble_scene_add_cue(walker, 0, AMBLE_CUE_DRIVE, NULL)->command = (amble_command){1.2f, 12, 0};
    scene->camera->lock_to_heading = true;
    scene->camera->azimuth = -65;
    scene->camera->elevation = 11;

    amble_error error;
    amble_loader loader = {.size = sizeof loader, .load_model = load_body};
    amble_player *player = amble_player_create(scene, &loader, &error);
    require(player, &error);
    amble_player_tracer(player); /* starts the trails */
    require(amble_player_play_to(player, 5, &error), &error);
    photograph(player, "tutorial-hills.png");

    amble_player_destroy(player);
    amble_scene_destroy(scene);
    return 0;
}

/* What a frame costs to draw, finished and as a draft. The two alternate, so that their ratio holds
 * on a busy machine. Times are the processor's, summed over the driver's threads. */
#include "measure.h"

#include <amble/render.h>
#include <stdio.h>

enum {
    FRAMES = 15
};

static const struct {
    const char *rig;
    int count, width, height;
} CASES[] = {
    {"mech", 1, 900, 600},
    {"mech", 1, 1280, 720},
    {"mech", 1, 1500, 1000},
    {"robot", 1000, 900, 600},
};

static amble_error error;

static amble_player *start_walking(const char *rig, int count) {
    amble_scene *scene = amble_scene_create();
    amble_scene_walker *walker = amble_scene_add_walker(scene, rig, NULL);
    walker->count = count;
    amble_scene_add_cue(walker, 0, AMBLE_CUE_DRIVE, NULL)->command.speed = 1;
    amble_player *player = amble_player_create(scene, NULL, &error);
    amble_scene_destroy(scene);
    need(player, &error);
    return player;
}

static double milliseconds_to_draw(amble_renderer *renderer, bool draft, amble_image *image) {
    amble_frame_def frame = amble_frame_defaults();
    frame.draft = draft;
    double start = process_ns();
    need(amble_renderer_capture(renderer, &frame, image, &error), &error);
    return (process_ns() - start) * 1e-6;
}

static void measure(amble_renderer *renderer, amble_player *player, amble_image *image) {
    double finished = 0, draft = 0;
    for (int i = -1; i < FRAMES; i++) {
        need(amble_player_play_to(player, 2 + 0.1 * i, &error), &error);
        double weight = i < 0 ? 0 : 1.0 / FRAMES; /* the first frame compiles the shaders */
        draft += weight * milliseconds_to_draw(renderer, true, image);
        finished += weight * milliseconds_to_draw(renderer, false, image);
    }
    const amble_draw_stats *stats = amble_renderer_stats(renderer);
    printf("%11.0f %8.0f %5.2f %10d %10d\n", finished, draft, draft / finished, stats->draw_calls,
           stats->body_draw_calls);
}

int main(void) {
    amble_offscreen *offscreen = amble_offscreen_create(&error);
    need(offscreen, &error);
    amble_renderer *renderer = amble_renderer_create(&error);
    need(renderer, &error);
    printf("walkers     size        finished ms draft ms ratio draw calls for bodies\n");
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        amble_player *player = start_walking(CASES[i].rig, CASES[i].count);
        amble_image *image = amble_image_create(CASES[i].width, CASES[i].height, &error);
        need(image && amble_renderer_set_player(renderer, player, &error), &error);
        printf("%4d %-6s %4d x %-4d ", CASES[i].count, CASES[i].rig, CASES[i].width,
               CASES[i].height);
        measure(renderer, player, image);
        amble_renderer_set_player(renderer, NULL, NULL);
        amble_image_destroy(image);
        amble_player_destroy(player);
    }
    amble_renderer_destroy(renderer);
    amble_offscreen_destroy(offscreen);
    return 0;
}

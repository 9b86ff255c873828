/* One off-screen renderer for a whole group of tests, and small pictures from it. */
#ifndef AMBLE_TESTS_RENDER_STUDIO_H
#define AMBLE_TESTS_RENDER_STUDIO_H

#include "stage.h"

#include <stdlib.h>

enum {
    WIDTH = 240,
    HEIGHT = 160
};

typedef struct Picture {
    uint8_t pixels[HEIGHT][WIDTH][3];
} Picture;

typedef struct Studio {
    amble_offscreen *offscreen;
    amble_renderer *renderer;
    amble_player *player;
    amble_camera camera;
    amble_light light;
    amble_frame_def frame;
} Studio;

static inline int open_studio(void **state) {
    Studio *studio = *state = calloc(1, sizeof *studio);
    amble_error error;
    studio->offscreen = amble_offscreen_create(&error);
    studio->renderer = studio->offscreen ? amble_renderer_create(&error) : NULL;
    if (!studio->renderer)
        print_error("%s\n", error.message);
    return !studio->renderer;
}

static inline int close_studio(void **state) {
    Studio *studio = *state;
    amble_renderer_destroy(studio->renderer);
    amble_offscreen_destroy(studio->offscreen);
    amble_player_destroy(studio->player);
    free(studio);
    return 0;
}

/* Takes the player over, and looks at it from the front, with the sun behind the camera. */
static inline Studio *show(void **state, amble_player *player) {
    Studio *studio = *state;
    assert_true(amble_renderer_set_player(studio->renderer, player, NULL));
    amble_player_destroy(studio->player);
    studio->player = player;
    studio->camera = (amble_camera){.elevation = 10, .zoom = 1};
    studio->light = (amble_light){.elevation = 40, .sun = 1, .ambient = 1};
    studio->frame = amble_frame_defaults();
    studio->frame.camera = &studio->camera;
    studio->frame.light = &studio->light;
    return studio;
}

static inline Picture shoot(const Studio *studio) {
    Picture picture;
    amble_image image = {WIDTH, HEIGHT, picture.pixels[0][0]};
    amble_error error;
    if (!amble_renderer_capture(studio->renderer, &studio->frame, &image, &error))
        fail_msg("%s", error.message);
    return picture;
}

/* The largest difference of any channel. */
static inline int change_at(const Picture *a, const Picture *b, int x, int y) {
    int most = 0;
    for (int i = 0; i < 3; i++) {
        int change = abs(a->pixels[y][x][i] - b->pixels[y][x][i]);
        most = change > most ? change : most;
    }
    return most;
}

static inline int count_changes(const Picture *a, const Picture *b, int more_than) {
    int count = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            count += change_at(a, b, x, y) > more_than;
    return count;
}

#endif

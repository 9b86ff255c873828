/* Picks the ground in the middle of the view, which needs no OpenGL context, and links the rest. */
#include <amble/render.h>
#include <stdio.h>

int main(void) {
    amble_error error = {0};
    amble_scene *scene = amble_scene_create();
    amble_scene_add_walker(scene, "human", NULL);
    amble_player *player = amble_player_create(scene, NULL, &error);
    bool picked = false;
    if (player) {
        amble_view view = amble_camera_view(scene->camera, player, 1);
        amble_vec3 place;
        picked = amble_pick_ground(player, amble_view_ray(&view, 0.5F, 0.9F), &place);
    }
    puts(picked ? "picked" : error.message);
    amble_renderer_destroy(NULL);
    amble_offscreen_destroy(NULL);
    amble_player_destroy(player);
    amble_scene_destroy(scene);
    return picked ? 0 : 1;
}

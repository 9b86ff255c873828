/* Plays a scene file for a second. The loader brings in every reader, and what those link. */
#include <amble/io.h>
#include <stdio.h>

int main(int argc, char **argv) {
    amble_error error = {0};
    amble_scene *scene = argc > 1 ? amble_read_scene(argv[1], &error) : NULL;
    amble_player *player = scene ? amble_player_create(scene, amble_file_loader(), &error) : NULL;
    bool played = player && amble_player_play_to(player, 1, &error);
    puts(played ? "played" : error.message);
    amble_player_destroy(player);
    amble_scene_destroy(scene);
    return played ? 0 : 1;
}

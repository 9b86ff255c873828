#include "files.h"
#include "job.h"
#include "terminal.h"

static bool bake(const Arguments *arguments, amble_error *error) {
    const char *output = flag_text(arguments, "output");
    amble_bake_def def = amble_bake_defaults();
    def.with_ground = flag_given(arguments, "with-ground");
    def.progress = progress_callback("Baking");
    if (has_extension(output, ".bvh .csv"))
        return fail(error, "%s: this release writes no BVH or CSV; bake to .glb", output);
    if (!require_extension(output, ".glb", error) || !flag_fps(arguments, &def.fps, error))
        return false;

    g_autoptr(amble_player) player = open_player(arguments, error);
    if (!player || !require_not_input(output, amble_player_scene(player), error))
        return false;
    defer_interrupts();
    return amble_bake(player, &def, output, error);
}

const Command bake_command = {
    .name = "bake",
    .summary = "Write a walk as an animation that other programs can open",
    .operand = "[SCENE]",
    .output = "The .glb to write",
    .flags =
        (const Flag[]){
            {"fps", "N", "Keys a second (default: 30)"},
            {"with-ground", NULL, "Put the ground in the file too"},
            {0},
        },
    .shared_flags = scene_flags,
    .examples = "  amble bake --rig human --speed 1.2 --turn 10 -o walk.glb\n"
                "  amble bake scene.json --fps 60 --with-ground -o scene.glb",
    .run = bake,
};

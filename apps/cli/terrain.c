#include "command.h"
#include "files.h"
#include "terminal.h"

#define MIN_SAMPLES 2
#define MAX_SAMPLES 8193
#define MIN_CELL 0.001
#define MAX_CELL 1000

static bool terrain(const Arguments *arguments, amble_error *error) {
    const char *output = flag_text(arguments, "output");
    amble_hills_def def = amble_hills_defaults();
    if (!require_extension(output, ".asc .png", error) || !flag_seed(arguments, &def.seed, error) ||
        !flag_int(arguments, "passes", 0, AMBLE_MAX_PASSES, &def.passes, error) ||
        !flag_int(arguments, "samples", MIN_SAMPLES, MAX_SAMPLES, &def.samples, error) ||
        !flag_double(arguments, "cell", MIN_CELL, MAX_CELL, &def.cell, error))
        return false;

    g_autoptr(amble_ground) ground = amble_hills_create(&def, error);
    if (!ground)
        return false;
    defer_interrupts();
    return amble_write_ground(ground, output, error);
}

const Command terrain_command = {
    .name = "terrain",
    .summary = "Generate hills and write them as a height grid",
    .output = "The .asc (ESRI ASCII) or .png (16-bit grey) to write",
    .flags =
        (const Flag[]){
            {"seed", "N", "Which hills to generate (default: 1)"},
            {"passes", "N", "How far they grow; 0 is level (default: 40)"},
            {"samples", "N", "Heights along each side (default: 257)"},
            {"cell", "METRES", "Between samples; heights scale with it (default: 1)"},
            {0},
        },
    .examples = "  amble terrain --seed 7 --passes 60 -o hills.asc",
    .run = terrain,
};

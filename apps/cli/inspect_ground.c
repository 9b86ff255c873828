#include "inspect_ground.h"
#include "arguments.h"
#include "job_terrain.h"
#include "terminal.h"

#include <math.h>

static int count_holes(const amble_grid *grid) {
    int holes = 0;
    for (int i = 0; i < grid->columns * grid->rows; i++)
        holes += isnan(grid->heights[i]) ? 1 : 0;
    return holes;
}

json_t *ground_json(const amble_ground *ground) {
    const amble_mesh_ground *mesh = amble_ground_mesh(ground);
    if (mesh)
        return json_pack("{ss si s[fff] s[fff]}", "type", "level", "triangles",
                         mesh->triangle_count, "low", mesh->low.x, mesh->low.y, mesh->low.z, "high",
                         mesh->high.x, mesh->high.y, mesh->high.z);
    const amble_grid *grid = amble_ground_grid(ground);
    return json_pack("{ss si si s[ff] sf sf s[ff] si}", "type", "grid", "columns", grid->columns,
                     "rows", grid->rows, "cell", grid->cell_x, grid->cell_z, "min", grid->lowest,
                     "max", grid->highest, "heights", grid->lowest, grid->highest, "no_data",
                     count_holes(grid));
}

void describe_ground(const amble_ground *ground) {
    const amble_mesh_ground *mesh = amble_ground_mesh(ground);
    if (mesh) {
        say("  triangles %d", mesh->triangle_count);
        say("  extent    %g m to %g m along X, and %g m to %g m along Z", mesh->low.x, mesh->high.x,
            mesh->low.z, mesh->high.z);
        say("  heights   %g m to %g m", mesh->low.y, mesh->high.y);
        return;
    }
    const amble_grid *grid = amble_ground_grid(ground);
    say("  samples   %d columns by %d rows, %d without data", grid->columns, grid->rows,
        count_holes(grid));
    say("  cell      %.4g m by %.4g m", grid->cell_x, grid->cell_z);
    say("  extent    %g m along X by %g m along Z", grid->cell_x * (grid->columns - 1),
        grid->cell_z * (grid->rows - 1));
    say("  heights   %g m to %g m", grid->lowest, grid->highest);
}

static json_t *elevation_json(const amble_ground *ground, const amble_elevation *facts) {
    json_t *json = ground_json(ground);
    json_object_set_new(json, "min", json_real(facts->least));
    json_object_set_new(json, "max", json_real(facts->greatest));
    json_object_set_new(json, "format", json_text(facts->format));
    json_object_set_new(json, "image", json_boolean(facts->is_image));
    json_object_set_new(json, "file_columns", json_integer(facts->columns));
    json_object_set_new(json, "file_rows", json_integer(facts->rows));
    return json;
}

static void describe_elevation(const amble_ground *ground, const amble_elevation *facts,
                               const amble_ground_file_def *def) {
    describe_ground(ground);
    say("  file      %s, %d by %d; the values read are %g to %g", facts->format, facts->columns,
        facts->rows, facts->least, facts->greatest);
    if (facts->is_image && def->low == def->high)
        say("An image does not say how large it is: --cell and --range do.");
}

static bool inspect_elevation(const char *path, const amble_ground_file_def *def, bool as_json,
                              amble_error *error) {
    amble_elevation facts = {.size = sizeof facts};
    g_autoptr(amble_ground) ground = amble_read_elevation(path, def, &facts, error);
    if (!ground)
        return false;
    if (as_json) {
        say_json(elevation_json(ground, &facts));
    } else {
        say("%s: a height grid", path);
        describe_elevation(ground, &facts, def);
    }
    return true;
}

static bool inspect_level(const char *path, const amble_ground_file_def *def, bool as_json,
                          amble_error *error) {
    g_autoptr(amble_ground) ground = amble_read_level(path, def, NULL, error);
    if (!ground)
        return false;
    if (as_json) {
        say_json(ground_json(ground));
    } else {
        say("%s: a level", path);
        describe_ground(ground);
    }
    return true;
}

bool inspect_ground(const Arguments *arguments, amble_error *error) {
    g_autofree char *path = g_strdup(arguments_operand(arguments));
    amble_scene_terrain terrain = {.file = path};
    if (!override_terrain_file(arguments, &terrain, error))
        return false;
    amble_ground_file_def def = amble_ground_file_defaults();
    if (!amble_terrain_file_def(&terrain, &def, error))
        return false;
    bool as_json = flag_given(arguments, "json");
    return amble_is_level_file(path) ? inspect_level(path, &def, as_json, error)
                                     : inspect_elevation(path, &def, as_json, error);
}

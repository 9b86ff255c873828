#include "files.h"
#include "job.h"
#include "terminal.h"

#include <math.h>

#define RIG_EXTENSIONS ".glb .gltf .fbx .dae .urdf"

/* ---- Rigs ------------------------------------------------------------------------------------ */

static const char *role_name(amble_role role) {
    static const char *const names[] = {
        [AMBLE_ROLE_PELVIS] = "pelvis",     [AMBLE_ROLE_SPINE] = "spine",
        [AMBLE_ROLE_NECK] = "neck",         [AMBLE_ROLE_HEAD] = "head",
        [AMBLE_ROLE_SHOULDER] = "shoulder", [AMBLE_ROLE_ELBOW] = "elbow",
        [AMBLE_ROLE_WRIST] = "wrist",       [AMBLE_ROLE_HIP] = "hip",
        [AMBLE_ROLE_KNEE] = "knee",         [AMBLE_ROLE_ANKLE] = "ankle",
        [AMBLE_ROLE_TOE] = "toe",           [AMBLE_ROLE_MOUNT] = "mount",
        [AMBLE_ROLE_TAIL] = "tail",
    };
    return role < G_N_ELEMENTS(names) && names[role] ? names[role] : "none";
}

static const char *kind_name(amble_joint_kind kind) {
    return kind == AMBLE_HINGE ? "hinge" : "ball";
}

static json_t *vec3_json(amble_vec3 v) {
    return json_pack("[fff]", v.x, v.y, v.z);
}

static json_t *joint_json(const amble_joint *joint) {
    amble_vec3 position = amble_matrix_apply(&joint->rest, (amble_vec3){0, 0, 0});
    return json_pack("{so si ss ss so so so}", "name", json_text(joint->name), "parent",
                     joint->parent, "role", role_name(joint->role), "kind", kind_name(joint->kind),
                     "position", vec3_json(position), "low", vec3_json(joint->low), "high",
                     vec3_json(joint->high));
}

static json_t *leg_json(const amble_leg *leg) {
    json_t *joints = json_array();
    for (int i = 0; i < leg->joint_count; i++)
        json_array_append_new(joints, json_integer(leg->joints[i]));
    return json_pack("{so si}", "joints", joints, "foot", leg->foot);
}

static json_t *markers_json(const amble_rig *rig) {
    json_t *markers = json_array();
    for (int i = 0; i < amble_rig_marker_count(rig); i++) {
        const amble_marker *marker = amble_rig_marker(rig, i);
        amble_matrix rest =
            amble_matrix_multiply(&amble_rig_joint(rig, marker->joint)->rest, &marker->matrix);
        amble_vec3 position = amble_matrix_apply(&rest, (amble_vec3){0, 0, 0});
        json_array_append_new(markers,
                              json_pack("{so si so}", "name", json_text(marker->name), "joint",
                                        marker->joint, "position", vec3_json(position)));
    }
    return markers;
}

static json_t *gaits_json(const amble_rig *rig) {
    json_t *gaits = json_array();
    for (amble_gait gait = AMBLE_GAIT_AUTO + 1; amble_gait_name(gait); gait++)
        if (amble_rig_has_gait(rig, gait))
            json_array_append_new(gaits, json_string(amble_gait_name(gait)));
    return gaits;
}

static json_t *rig_json(const amble_rig *rig, const amble_limits *ground) {
    json_t *joints = json_array(), *legs = json_array();
    for (int i = 0; i < amble_rig_joint_count(rig); i++)
        json_array_append_new(joints, joint_json(amble_rig_joint(rig, i)));
    for (int i = 0; i < amble_rig_leg_count(rig); i++)
        json_array_append_new(legs, leg_json(amble_rig_leg(rig, i)));

    amble_command limits = amble_rig_command_limits(rig, 0);
    json_t *json = json_pack("{ss so}", "type", "rig", "name", json_text(amble_rig_name(rig)));
    json_object_set_new(json, "height", json_real(amble_rig_height(rig)));
    json_object_set_new(json, "leg_length", json_real(amble_rig_leg_length(rig)));
    json_object_set_new(json, "pace", json_real(amble_rig_pace(rig, 0)));
    json_object_set_new(json, "limits",
                        json_pack("{sf sf sf sf sf sf}", "speed", shown_limit(limits.speed), "turn",
                                  shown_limit(limits.turn), "strafe", shown_limit(limits.strafe),
                                  "step_up", ground->step_up, "drop", ground->drop, "slope",
                                  ground->slope));
    json_object_set_new(json, "gaits", gaits_json(rig));
    json_object_set_new(json, "markers", markers_json(rig));
    json_object_set_new(json, "parts", json_integer(amble_rig_part_count(rig)));
    json_object_set_new(json, "legs", legs);
    json_object_set_new(json, "joints", joints);
    return json;
}

static void describe_leg(const amble_rig *rig, int index) {
    const amble_leg *leg = amble_rig_leg(rig, index);
    g_autoptr(GString) chain = g_string_new(NULL);
    for (int i = 0; i < leg->joint_count; i++)
        g_string_append_printf(chain, "%s%s", i ? " > " : "",
                               amble_rig_joint(rig, leg->joints[i])->name);
    say("  leg %d   %s; sole %.2f m wide, %.2f m long", index, chain->str,
        leg->sole_high.x - leg->sole_low.x, leg->sole_high.z - leg->sole_low.z);
}

static void describe_joints_below(const amble_rig *rig, int parent, int indent) {
    enum {
        NAME_COLUMNS = 32
    };
    for (int i = parent + 1; i < amble_rig_joint_count(rig); i++) {
        const amble_joint *joint = amble_rig_joint(rig, i);
        if (joint->parent != parent)
            continue;
        say("%*s%-*s %-5s  %s", indent, "", MAX(0, NAME_COLUMNS - indent), joint->name,
            kind_name(joint->kind), role_name(joint->role));
        describe_joints_below(rig, i, indent + 2);
    }
}

static void describe_rig(const amble_rig *rig, const amble_limits *ground) {
    g_autofree char *gaits = list_gaits(rig);
    amble_command limits = amble_rig_command_limits(rig, 0);
    say("%s: a rig of %d joints and %d parts", amble_rig_name(rig), amble_rig_joint_count(rig),
        amble_rig_part_count(rig));
    say("  height  %.2f m, on %d legs of %.2f m", amble_rig_height(rig), amble_rig_leg_count(rig),
        amble_rig_leg_length(rig));
    say("  pace    %.2f m/s; at most %.2f m/s ahead, %.2f m/s sideways and %.0f deg/s",
        amble_rig_pace(rig, 0), shown_limit(limits.speed), shown_limit(limits.strafe),
        floorf(limits.turn));
    say("  gaits   %s", gaits);
    say("  limits  steps up %.2f m and down %.2f m, and stands on slopes to %.0f degrees",
        ground->step_up, ground->drop, ground->slope);
    for (int i = 0; i < amble_rig_leg_count(rig); i++)
        describe_leg(rig, i);
    for (int i = 0; i < amble_rig_marker_count(rig); i++)
        say("  marker  %s, on %s", amble_rig_marker(rig, i)->name,
            amble_rig_joint(rig, amble_rig_marker(rig, i)->joint)->name);
    say("Joints, with their kinds and roles:");
    describe_joints_below(rig, -1, 2);
}

/* Those of a new walker. */
static bool find_limits(const amble_rig *rig, amble_limits *limits, amble_error *error) {
    amble_world_def plane = amble_world_defaults();
    amble_walker_def def = amble_walker_defaults(rig);
    amble_world *world = amble_world_create(&plane, error);
    amble_walker walker = world ? amble_walker_add(world, &def, error) : 0;
    bool found = walker && amble_walker_get_limits(world, walker, limits, error);
    amble_world_destroy(world);
    return found;
}

static bool inspect_rig(const char *name, bool as_json, amble_error *error) {
    g_autoptr(amble_model) model = open_model(name, error);
    amble_limits limits = {.size = sizeof limits};
    if (!model || !find_limits(model->rig, &limits, error))
        return false;
    if (as_json)
        say_json(rig_json(model->rig, &limits));
    else
        describe_rig(model->rig, &limits);
    return true;
}

/* ---- Height grids ---------------------------------------------------------------------------- */

static int count_holes(const amble_grid *grid) {
    int holes = 0;
    for (int i = 0; i < grid->columns * grid->rows; i++)
        holes += isnan(grid->heights[i]) ? 1 : 0;
    return holes;
}

static json_t *grid_json(const amble_grid *grid) {
    return json_pack("{ss si si s[ff] sf sf si}", "type", "grid", "columns", grid->columns, "rows",
                     grid->rows, "cell", grid->cell_x, grid->cell_z, "min", grid->lowest, "max",
                     grid->highest, "no_data", count_holes(grid));
}

static void describe_grid(const amble_grid *grid) {
    say("  samples   %d columns by %d rows, %d without data", grid->columns, grid->rows,
        count_holes(grid));
    say("  cell      %.4g m by %.4g m", grid->cell_x, grid->cell_z);
    say("  extent    %g m along X by %g m along Z", grid->cell_x * (grid->columns - 1),
        grid->cell_z * (grid->rows - 1));
    say("  heights   %g m to %g m", grid->lowest, grid->highest);
}

static bool inspect_ground(const char *path, bool as_json, amble_error *error) {
    g_autoptr(amble_ground) ground = amble_read_ground(path, NULL, error);
    if (!ground)
        return false;
    if (as_json) {
        say_json(grid_json(amble_ground_grid(ground)));
    } else {
        say("%s: a height grid", path);
        describe_grid(amble_ground_grid(ground));
    }
    return true;
}

/* ---- Scenes ---------------------------------------------------------------------------------- */

static int count_platforms(const amble_player *player) {
    int count = 0;
    while (amble_player_platform(player, count))
        count++;
    return count;
}

static json_t *terrain_json(const amble_scene_terrain *terrain, const amble_grid *grid) {
    json_t *json = grid_json(grid);
    if (terrain->file) {
        json_object_set_new(json, "file", json_text(terrain->file));
        return json;
    }
    json_object_set_new(json, "kind", json_string(amble_terrain_name(terrain->kind)));
    if (terrain->kind == AMBLE_TERRAIN_HILLS) {
        json_object_set_new(json, "seed", json_integer(terrain->seed));
        json_object_set_new(json, "passes", json_integer(terrain->passes));
    }
    return json;
}

static json_t *scene_json(const amble_scene *scene, const amble_grid *grid, int platforms) {
    json_t *walkers = json_array();
    for (int i = 0; i < scene->walker_count; i++) {
        const amble_scene_walker *walker = scene->walkers[i];
        json_array_append_new(walkers,
                              json_pack("{so si s[ff] sf si}", "rig", json_text(walker->rig),
                                        "count", walker->count, "at", walker->at.x, walker->at.z,
                                        "heading", walker->heading, "commands", walker->cue_count));
    }
    return json_pack("{ss sf so si so}", "type", "scene", "duration", scene->duration, "terrain",
                     terrain_json(scene->terrain, grid), "platforms", platforms, "walkers",
                     walkers);
}

static void describe_scene(const amble_scene *scene, const amble_grid *grid, int platforms) {
    say("%s: a scene of %g s", scene->source, scene->duration);
    for (int i = 0; i < scene->walker_count; i++) {
        const amble_scene_walker *walker = scene->walkers[i];
        say("  walker    %d x %s at (%g, %g), heading %g, with %d command%s", walker->count,
            walker->rig, walker->at.x, walker->at.z, walker->heading, walker->cue_count,
            walker->cue_count == 1 ? "" : "s");
    }
    if (platforms > 0)
        say("  platforms %d", platforms);
    if (scene->terrain->file)
        say("  terrain   %s", scene->terrain->file);
    else if (scene->terrain->kind != AMBLE_TERRAIN_HILLS)
        say("  terrain   %s", amble_terrain_name(scene->terrain->kind));
    else
        say("  terrain   hills of seed %u, after %d passes", scene->terrain->seed,
            scene->terrain->passes);
    describe_grid(grid);
}

/* It sets the scene up as well, which finds the faults that reading alone cannot. */
static bool inspect_scene(const char *path, bool as_json, amble_error *error) {
    g_autoptr(amble_scene) scene = amble_read_scene(path, error);
    g_autoptr(amble_player) player =
        scene ? amble_player_create(scene, amble_file_loader(), error) : NULL;
    if (!player)
        return false;
    const amble_grid *grid = amble_ground_grid(amble_player_terrain(player));
    if (as_json)
        say_json(scene_json(scene, grid, count_platforms(player)));
    else
        describe_scene(scene, grid, count_platforms(player));
    return true;
}

static bool inspect(const Arguments *arguments, amble_error *error) {
    const char *subject = arguments_operand(arguments);
    bool as_json = flag_given(arguments, "json");
    if (!amble_scene_rig_is_file(subject) || has_extension(subject, RIG_EXTENSIONS))
        return inspect_rig(subject, as_json, error);
    if (has_extension(subject, ".json"))
        return inspect_scene(subject, as_json, error);
    return inspect_ground(subject, as_json, error);
}

const Command inspect_command = {
    .name = "inspect",
    .summary = "Describe a built-in rig, an elevation file or a scene",
    .operand = "FILE|RIG",
    .flags = (const Flag[]){{"json", NULL, "Print the description as JSON"}, {0}},
    .examples = "  amble inspect mech\n"
                "  amble inspect valley.tif --json",
    .run = inspect,
};

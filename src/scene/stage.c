#include "scene/stage.h"

#include "model/failure.h"
#include "scene/check.h"
#include "scene/cue.h"

#include <math.h>

static const double HILL_CELLS_PER_HEIGHT = 4;
/* Hills grow by this many cells at a time, so that they stay the same for groups of like size. */
static const double HILL_GROWTH = 64;
static const double SPACINGS_AROUND_GROUP = 2;

/* ---- Models ---------------------------------------------------------------------------------- */

static void destroy_model(void *model) {
    amble_model_destroy(model);
}

static amble_model *load_builtin(const char *name, amble_error *error) {
    g_autoptr(GString) known = g_string_new(NULL);
    for (int i = 0; amble_builtin_name(i); i++) {
        if (g_str_equal(name, amble_builtin_name(i))) {
            amble_rig *rig = amble_rig_builtin(name, NULL, error);
            return rig ? amble_model_create(rig, error) : NULL;
        }
        g_string_append_printf(known, "%s%s", i ? ", " : "", amble_builtin_name(i));
    }
    set_error(error, AMBLE_INVALID, "unknown rig \"%s\"; the built-ins are %s", name, known->str);
    return NULL;
}

static const amble_model *find_model(Stage *stage, const char *rig, const amble_loader *loader,
                                     amble_error *error) {
    amble_model *model = g_hash_table_lookup(stage->models, rig);
    if (model)
        return model;
    model = amble_scene_rig_is_file(rig) && loader->load_model
                ? loader->load_model(loader->context, rig, error)
                : load_builtin(rig, error);
    if (model)
        g_hash_table_insert(stage->models, g_strdup(rig), model);
    return model;
}

static bool cast_troop(Stage *stage, Troop *troop, const amble_scene_walker *walker,
                       const amble_loader *loader, amble_error *error) {
    troop->model = find_model(stage, walker->rig, loader, error);
    if (!troop->model)
        return FAIL_AT(error, "rig");
    for (int i = 0; i < walker->cue_count; i++)
        if (!amb_cue_suits(walker->cues[i], troop->model->rig, walker->height, error))
            return amb_fail_in_cue(error, i);
    troop->rows = amb_rows_of(walker, troop->model);
    troop->first_actor = stage->actor_count;
    stage->actor_count += walker->count;
    return true;
}

/* ---- Ground ---------------------------------------------------------------------------------- */

/* How far from the origin, along either axis, the groups need ground. */
static double reach_of_groups(const Stage *stage, const amble_scene *scene) {
    double reach = 0;
    for (int entry = 0; entry < scene->walker_count; entry++) {
        const Rows *rows = &stage->troops[entry].rows;
        int count = scene->walkers[entry]->count;
        for (int member = 0; count > 1 && member < count; member++) {
            amble_point place = amb_rows_place(rows, member);
            double furthest = fmax(fabs(place.x), fabs(place.z));
            reach = fmax(reach, furthest + SPACINGS_AROUND_GROUP * rows->spacing);
        }
    }
    return reach;
}

static amble_ground *grow_hills(const Stage *stage, const amble_scene *scene, amble_error *error) {
    amble_hills_def def = amble_hills_defaults();
    def.seed = scene->terrain->seed;
    def.passes = scene->terrain->passes;
    def.samples = scene->terrain->samples;
    if (scene->terrain->cell > 0) {
        def.cell = scene->terrain->cell;
    } else if (scene->walker_count > 0) {
        float height = scene->walkers[0]->height;
        def.cell = (height > 0 ? height : amble_rig_height(stage->troops[0].model->rig)) /
                   HILL_CELLS_PER_HEIGHT;
    }
    double cells = 2 * reach_of_groups(stage, scene) / def.cell;
    if (cells > def.samples - 1)
        def.samples = (int)fmin(ceil(cells / HILL_GROWTH) * HILL_GROWTH + 1, MAX_HILLS_SAMPLES);
    return amble_hills_create(&def, error);
}

static bool lay_ground(Stage *stage, const amble_scene *scene, const amble_loader *loader,
                       amble_error *error) {
    const amble_scene_terrain *terrain = scene->terrain;
    if (!terrain->file)
        stage->ground = grow_hills(stage, scene, error);
    else if (loader->load_ground)
        stage->ground = loader->load_ground(loader->context, terrain, error);
    else
        set_error(error, AMBLE_INVALID, "%s: the player was given no loader", terrain->file);
    return stage->ground || FAIL_AT(error, "terrain");
}

/* ---- Walkers --------------------------------------------------------------------------------- */

bool amb_is_opening_command(const amble_cue *cue) {
    return cue->kind == AMBLE_CUE_DRIVE && amb_cue_tick(cue) == 0;
}

static amble_point above(amble_point at) {
    if (isnan(at.y))
        at.y = amble_walker_defaults(NULL).at.y;
    return at;
}

static bool open_world(Stage *stage, const amble_scene *scene, amble_error *error) {
    amble_world_def def = amble_world_defaults();
    def.ground = stage->ground;
    if (scene->walker_count > 0)
        def.origin = scene->walkers[0]->at;
    double height = amble_ground_height(stage->ground, above(def.origin), NULL);
    def.origin.y = isnan(height) ? 0 : height;
    stage->world = amble_world_create(&def, error);
    return stage->world;
}

static bool fail_to_stand(const Stage *stage, int member, amble_error *error) {
    if (!error || error->status != AMBLE_NO_GROUND)
        return FAIL_AT(error, member ? "group" : "height");
    const amble_grid *grid = amble_ground_grid(stage->ground);
    if (grid)
        set_error(error, error->status,
                  "%s; the terrain reaches %g m each way in x and %g m in z, and may have holes",
                  error->message, (grid->columns - 1) * grid->cell_x / 2,
                  (grid->rows - 1) * grid->cell_z / 2);
    return member ? FAIL_AT(error, "group: member %d", member + 1) : FAIL_AT(error, "at");
}

static bool stand_troop(Stage *stage, int entry, const amble_scene_walker *walker,
                        amble_error *error) {
    const Troop *troop = &stage->troops[entry];
    amble_walker_def def = amble_walker_defaults(troop->model->rig);
    def.height = walker->height;
    def.heading = walker->heading;
    for (int i = 0; i < walker->cue_count; i++)
        if (amb_is_opening_command(walker->cues[i]))
            def.command = walker->cues[i]->command;
    for (int member = 0; member < walker->count; member++) {
        def.at = above(amb_rows_place(&troop->rows, member));
        amble_actor *actor = &stage->actors[troop->first_actor + member];
        *actor = (amble_actor){amble_walker_add(stage->world, &def, error), troop->model, entry};
        if (!actor->walker)
            return fail_to_stand(stage, member, error);
    }
    return true;
}

bool amb_stage_set(Stage *stage, const amble_scene *scene, const amble_loader *loader,
                   amble_error *error) {
    stage->models = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, destroy_model);
    stage->troops = g_new0(Troop, scene->walker_count);
    for (int entry = 0; entry < scene->walker_count; entry++)
        if (!cast_troop(stage, &stage->troops[entry], scene->walkers[entry], loader, error))
            return amb_fail_in_walker(error, entry);
    if (!lay_ground(stage, scene, loader, error) || !open_world(stage, scene, error))
        return false;
    stage->actors = g_new0(amble_actor, stage->actor_count);
    for (int entry = 0; entry < scene->walker_count; entry++)
        if (!stand_troop(stage, entry, scene->walkers[entry], error))
            return amb_fail_in_walker(error, entry);
    return true;
}

void amb_stage_clear(Stage *stage) {
    amble_world_destroy(stage->world);
    amble_ground_destroy(stage->ground);
    g_hash_table_unref(stage->models);
    g_free(stage->troops);
    g_free(stage->actors);
}

#include "scene/stage.h"

#include "model/failure.h"
#include "scene/check.h"
#include "scene/cue.h"
#include "scene/start.h"
#include "scene/suits.h"
#include "scene/terrain.h"
#include "scene/trip.h"

#include <math.h>

static const double SPACINGS_AROUND_GROUP = 2;
static const int FEWEST_FOR_THREADS = 512; /* walkers; fewer are done before a thread wakes */
static const guint MOST_THREADS = 16;
static const int FEWEST_LEGS = 2;

/* ---- Models ---------------------------------------------------------------------------------- */

static void destroy_model(void *model) {
    amble_model_destroy(model);
}

static amble_model *load_builtin(const char *name, amble_error *error) {
    amble_rig *rig = amble_rig_builtin(name, NULL, error);
    return rig ? amble_model_create(rig, error) : NULL;
}

static const amble_model *find_model(Stage *stage, const char *rig, const amble_loader *loader,
                                     amble_error *error) {
    amble_model *model = g_hash_table_lookup(stage->models, rig);
    if (model)
        return model;
    model = amble_scene_rig_is_file(rig) && loader->load_model
                ? loader->load_model(loader->context, rig, stage->packages, error)
                : load_builtin(rig, error);
    if (model)
        g_hash_table_insert(stage->models, g_strdup(rig), model);
    return model;
}

static bool cast_breed(Stage *stage, Breed *breed, const char *rig, float height,
                       const amble_loader *loader, amble_error *error) {
    breed->model = find_model(stage, rig, loader, error);
    if (!breed->model)
        return FAIL_AT(error, "rig");
    breed->height = height > 0 ? height : amble_rig_height(breed->model->rig);
    return true;
}

static bool cast_troop(Stage *stage, Troop *troop, const amble_scene_walker *walker,
                       const amble_loader *loader, amble_error *error) {
    troop->walker = walker;
    troop->breed_count = 1 + walker->mix_count;
    troop->breeds = g_new0(Breed, troop->breed_count);
    if (!cast_breed(stage, troop->breeds, walker->rig, walker->height, loader, error))
        return false;
    for (int i = 0; i < walker->mix_count; i++) {
        const amble_scene_mix *mix = walker->mix[i];
        troop->breeds[i + 1].style = mix->has_style ? &mix->style : NULL;
        if (!cast_breed(stage, &troop->breeds[i + 1], mix->rig, mix->height, loader, error))
            return amb_fail_in_list(error, "group.mix", i);
    }
    stage->actor_count += walker->count;
    return amb_muster(troop, error) && amb_walker_suits(troop, error);
}

/* ---- Ground ---------------------------------------------------------------------------------- */

static double reach_of(amble_point place) {
    return fmax(fabs(place.x), fabs(place.z));
}

/* How far from the origin, along either axis, a group needs ground to stand on. */
static double reach_of_group(const Troop *troop) {
    const amble_scene_walker *walker = troop->walker;
    double reach = 0, margin = 0;
    for (const Member *member = troop->members; member < troop->members + troop->count; member++) {
        reach = fmax(reach, reach_of(amb_member_place(member, walker->at, walker->heading)));
        margin = fmax(margin, member->height);
    }
    return reach + fmax(margin, SPACINGS_AROUND_GROUP * troop->spacing);
}

static Fit fit_of(const Stage *stage) {
    const Breed *first = stage->troop_count > 0 ? stage->troops[0].breeds : NULL;
    if (!first)
        return (Fit){.leg_length = 1};
    Fit fit = {first->height, leg_length_at(first->model->rig, first->height), 0};
    for (int entry = 0; entry < stage->troop_count; entry++)
        if (stage->troops[entry].count > 1)
            fit.reach = fmax(fit.reach, reach_of_group(&stage->troops[entry]));
    return fit;
}

static bool lay_terrain(Stage *stage, const amble_scene_terrain *terrain, Fit fit,
                        const amble_loader *loader, amble_error *error) {
    if (!terrain->file)
        stage->terrain = amb_generate_terrain(terrain, fit, error);
    else if (loader->load_ground)
        stage->terrain = loader->load_ground(loader->context, terrain, &stage->level, error);
    else
        set_error(error, AMBLE_INVALID, "%s: the player was given no loader", terrain->file);
    return stage->terrain || FAIL_AT(error, "terrain");
}

static bool lay_platforms(Stage *stage, const amble_scene *scene, Fit fit, amble_error *error) {
    Platforms *platforms = &stage->platforms;
    platforms->terrain = stage->terrain;
    for (int i = 0; i < scene->platform_count; i++)
        if (!amb_platforms_add(platforms, scene->platforms[i], error))
            return FAIL_AT(error, "platforms[%d]", i);
    amble_scene_platform own;
    if (amb_terrain_platform(scene->terrain, fit, &own) &&
        !amb_platforms_add(platforms, &own, error))
        return FAIL_AT(error, "terrain.platform");
    if (platforms->count > 0)
        stage->with_platforms = amb_platforms_ground(platforms, error);
    return platforms->count == 0 || stage->with_platforms;
}

/* ---- Walkers --------------------------------------------------------------------------------- */

bool amb_is_opening_command(const amble_cue *cue) {
    return cue->kind == AMBLE_CUE_DRIVE && amb_cue_tick(cue) == 0;
}

static bool open_world(Stage *stage, const amble_scene *scene, amble_error *error) {
    amble_world_def def = amble_world_defaults();
    def.ground = stage->with_platforms ? stage->with_platforms : stage->terrain;
    def.origin = scene->walker_count > 0
                     ? amb_member_place(stage->troops[0].members, scene->walkers[0]->at,
                                        scene->walkers[0]->heading)
                     : amble_walker_defaults(NULL).at;
    double height = amble_ground_height(def.ground, def.origin, NULL);
    def.origin.y = isnan(height) ? 0 : height;
    if (stage->actor_count >= FEWEST_FOR_THREADS && g_get_num_processors() > 1) {
        stage->pool = amble_pool_create((int)MIN(g_get_num_processors(), MOST_THREADS), error);
        if (!stage->pool)
            return false;
        def.jobs = amble_pool_jobs(stage->pool);
    }
    stage->world = amble_world_create(&def, error);
    return stage->world;
}

static bool fail_to_stand(const Stage *stage, const char *terrain_file, const Troop *troop,
                          int member, const amble_walker_def *def, amble_error *error) {
    if (amble_rig_leg_count(def->rig) < FEWEST_LEGS) {
        int mix = troop->actors[member].mix;
        return mix < 0 ? FAIL_AT(error, "rig") : FAIL_AT(error, "group.mix[%d].rig", mix);
    }
    bool has_no_ground = error && error->status == AMBLE_NO_GROUND;
    if (has_no_ground)
        amb_suggest_start(stage->terrain, terrain_file ? terrain_file : "the terrain", def, error);
    if (troop->count == 1)
        return FAIL_AT(error, has_no_ground ? "at" : "height");
    add_place(error, "group: member %d of %d", member + 1, troop->count);
    return has_no_ground &&
           FAIL(error, AMBLE_NO_GROUND, "%s; move the group, or make it smaller or closer",
                error->message);
}

static bool set_limits(amble_world *world, amble_walker walker, const amble_limits *asked,
                       amble_error *error) {
    amble_limits limits = {.size = sizeof limits};
    if (!amble_walker_get_limits(world, walker, &limits, error))
        return false;
    limits.step_up = asked->step_up > 0 ? asked->step_up : limits.step_up;
    limits.drop = asked->drop > 0 ? asked->drop : limits.drop;
    limits.slope = asked->slope > 0 ? asked->slope : limits.slope;
    return amble_walker_set_limits(world, walker, &limits, error);
}

static bool set_manner(amble_world *world, const Troop *troop, int member, amble_error *error) {
    const amble_scene_walker *walker = troop->walker;
    const amble_style *own = troop->breeds[troop->members[member].breed].style;
    amble_style style = amb_member_style(troop, member, own ? own : &walker->style);
    amble_walker id = troop->actors[member].walker;
    return (amble_walker_set_gait(world, id, walker->gait, error) || FAIL_AT(error, "gait")) &&
           (amble_walker_set_style(world, id, &style, error) || FAIL_AT(error, "style")) &&
           (set_limits(world, id, &walker->limits, error) || FAIL_AT(error, "limits"));
}

static bool stand_troop(Stage *stage, const amble_scene *scene, int entry, amble_error *error) {
    const amble_scene_walker *walker = scene->walkers[entry];
    Troop *troop = &stage->troops[entry];
    troop->terrain = stage->terrain;
    troop->actors = entry > 0 ? troop[-1].actors + troop[-1].count : stage->actors;
    amble_walker_def def = amble_walker_defaults(NULL);
    for (int i = 0; i < walker->cue_count; i++)
        if (amb_is_opening_command(walker->cues[i]))
            def.command = walker->cues[i]->command;
    for (int i = 0; i < troop->count; i++) {
        const Member *member = &troop->members[i];
        const amble_model *model = troop->breeds[member->breed].model;
        def.rig = model->rig;
        def.height = member->height;
        def.at = amb_member_place(member, walker->at, walker->heading);
        def.heading = walker->heading + member->heading;
        def.seed = amb_member_seed(walker->seed, i);
        def.reaction = walker->in_step ? 0 : def.reaction;
        amble_actor *actor = &troop->actors[i];
        *actor = (amble_actor){.walker = amble_walker_add(stage->world, &def, error),
                               .model = model,
                               .entry = entry,
                               .mix = member->breed - 1};
        if (!actor->walker)
            return fail_to_stand(stage, scene->terrain->file, troop, i, &def, error);
        amble_walker_state state = amb_actor_state(stage->world, actor);
        actor->start = (amble_placement){state.position, state.heading};
        if (!set_manner(stage->world, troop, i, error))
            return false;
    }
    return amb_set_off(troop, stage->world, error);
}

bool amb_stage_set(Stage *stage, const amble_scene *scene, const amble_loader *loader,
                   amble_error *error) {
    stage->models = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, destroy_model);
    stage->packages = (const char *const *)scene->packages;
    stage->troop_count = scene->walker_count;
    stage->troops = g_new0(Troop, scene->walker_count);
    for (int entry = 0; entry < scene->walker_count; entry++)
        if (!cast_troop(stage, &stage->troops[entry], scene->walkers[entry], loader, error))
            return amb_fail_in_walker(error, entry);
    Fit fit = fit_of(stage);
    if (!lay_terrain(stage, scene->terrain, fit, loader, error) ||
        !lay_platforms(stage, scene, fit, error) || !open_world(stage, scene, error))
        return false;
    stage->actors = g_try_new0(amble_actor, MAX(stage->actor_count, 1));
    if (!stage->actors)
        return FAIL(error, AMBLE_OUT_OF_MEMORY, "there is not the memory for %d walkers",
                    stage->actor_count);
    for (int entry = 0; entry < scene->walker_count; entry++)
        if (!stand_troop(stage, scene, entry, error))
            return amb_fail_in_walker(error, entry);
    return amble_world_set_avoidance(stage->world, scene->avoidance, error) ||
           FAIL_AT(error, "avoidance");
}

void amb_stage_clear(Stage *stage) {
    amble_world_destroy(stage->world);
    amble_pool_destroy(stage->pool);
    amble_ground_destroy(stage->with_platforms);
    amb_platforms_clear(&stage->platforms);
    amble_ground_destroy(stage->terrain);
    amble_model_destroy(stage->level);
    g_hash_table_unref(stage->models);
    for (int i = 0; i < stage->troop_count; i++)
        amb_disband(&stage->troops[i]);
    g_free(stage->troops);
    g_free(stage->actors);
}

/* Warns of a start that will spoil a job, where flags alone have put its one walker. */
#include "job.h"
#include "terminal.h"

#include <math.h>

#define TIME_TO_SET_OFF 0.1 /* seconds */
#define DEEPEST_BRUSH 0.1   /* of the body's height */

/* Tried in a world of its own, since a player cannot go back. */
static bool is_blocked_at_once(const amble_player *player) {
    const amble_scene_walker *walker = amble_player_scene(player)->walkers[0];
    amble_walker_def def = amble_walker_defaults(amble_player_actor(player, 0)->model->rig);
    def.height = walker->height;
    def.at =
        (amble_point){walker->at.x, isnan(walker->at.y) ? def.at.y : walker->at.y, walker->at.z};
    def.heading = walker->heading;
    def.command = walker->cues[0]->command;
    amble_world_def setting = amble_world_defaults();
    setting.ground = amble_player_terrain(player);
    amble_world *world = amble_world_create(&setting, NULL);
    amble_walker trial = world ? amble_walker_add(world, &def, NULL) : 0;
    amble_walker_state state = {.size = sizeof state};
    bool is_blocked = trial && amble_world_step(world, TIME_TO_SET_OFF, NULL) &&
                      amble_walker_get_state(world, trial, &state, NULL) && state.blocked;
    amble_world_destroy(world);
    return is_blocked;
}

static bool is_in_ground(const amble_player *player, float scale) {
    const amble_actor *actor = amble_player_actor(player, 0);
    amble_meter *meter =
        amble_meter_create(amble_player_world(player), actor->walker, actor->model, NULL);
    if (!meter)
        return false;
    amble_meter_record(meter);
    double depth = amble_meter_figures(meter)->penetration;
    amble_meter_destroy(meter);
    return depth > DEEPEST_BRUSH * scale * amble_rig_height(actor->model->rig);
}

static const char *fault_of_start(const amble_player *player, float scale) {
    if (!has_trip(amble_player_scene(player)->walkers[0]) && is_blocked_at_once(player))
        return "blocked";
    return is_in_ground(player, scale) ? "partly inside the ground" : NULL;
}

void warn_of_start(const amble_player *player) {
    const amble_scene *scene = amble_player_scene(player);
    amble_walker_state state = {.size = sizeof state};
    amble_walker_get_state(amble_player_world(player), amble_player_actor(player, 0)->walker,
                           &state, NULL);
    const char *fault = scene->terrain->file ? fault_of_start(player, state.scale) : NULL;
    if (fault)
        complain("warning: %s is %s where it starts on %s, at [%.2f, %.2f, %.2f]; %s, and "
                 "--heading another way",
                 scene->walkers[0]->rig, fault, scene->terrain->file, state.position.x,
                 state.position.y, state.position.z,
                 amble_player_level(player) ? "--at X,Y,Z picks another place or a lower floor"
                                            : "--at picks another place");
}

/* A scene made real at time 0: its models, its ground, and a world with everyone standing in it. */
#ifndef AMBLE_SCENE_STAGE_H
#define AMBLE_SCENE_STAGE_H

#include "scene/platforms.h"

#include <amble/pool.h>
#include <glib.h>

typedef struct Stage {
    GHashTable *models;          /* by the rig's name or file */
    const char *const *packages; /* the scene's */
    amble_ground *terrain;
    amble_model *level; /* that shows the terrain, if that is a mesh */
    Platforms platforms;
    amble_ground *with_platforms; /* the terrain and them; NULL if there are none */
    amble_pool *pool;             /* NULL unless there are many walkers */
    amble_world *world;
    Troop *troops;
    int troop_count;
    amble_actor *actors;
    int actor_count;
} Stage;

/* Fills a zeroed stage from a checked scene. Clear it afterwards, also after a failure. */
bool amb_stage_set(Stage *stage, const amble_scene *scene, const amble_loader *loader,
                   amble_error *error);
void amb_stage_clear(Stage *stage);

/* A walker is given these as it is added to the world, so they need no performing. */
bool amb_is_opening_command(const amble_cue *cue);

#endif

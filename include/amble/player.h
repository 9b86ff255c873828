/* A player turns a scene into a world, and performs its cues. Times are seconds from the scene's
 * start.
 *
 * Threads: A player, with its world and its tracer, belongs to one thread at a time. For a large
 * crowd it starts threads of its own, which work only during its calls. */
#ifndef AMBLE_PLAYER_H
#define AMBLE_PLAYER_H

#include <amble/model.h>
#include <amble/scene_data.h>

#ifdef __cplusplus
extern "C" {
#endif

/* How a player gets what a scene names by file, while it is being created. It takes over what these
 * return. io.h has one. */
typedef struct amble_loader {
    size_t size;
    /* For a level, it also sets `*level`, which starts as NULL, to the model that shows it. */
    amble_ground *(*load_ground)(void *context, const amble_scene_terrain *terrain,
                                 amble_model **level, amble_error *error);
    /* Makes a body; `packages` are the scene's. */
    amble_model *(*load_model)(void *context, const char *path, const char *const *packages,
                               amble_error *error);
    void *context; /* for both */
    /* Or NULL. Adds to a message about a scene where its `source` has the fault. The player keeps
     * this one, for the cues that fail as it plays. */
    void (*locate)(const amble_scene *scene, amble_error *error);
} amble_loader;

/* Owns the ground, the models and the world that a scene describes, and performs its cues. */
typedef struct amble_player amble_player;

/* One walker of the world. Each of a scene's `walkers` is called an entry here, and one that is a
 * group gives several actors in a row. */
typedef struct amble_actor {
    amble_walker walker;      /* its id in the player's world */
    const amble_model *model; /* that shows it, which the player owns */
    int entry;                /* its index among the scene's walkers */
    amble_placement start;    /* where it stood at time 0 */
    int mix;                  /* its index in that walker's mix, or -1 for the walker's own rig */
} amble_actor;

/* A platform as it is now. It moves on whole ticks, together with the feet that stand on it. */
typedef struct amble_platform {
    amble_vec3 size;           /* metres */
    amble_placement placement; /* of the middle of its top */
    uint32_t support;          /* as the ground's hits name it */
    const amble_model *model;  /* of one joint, which lies at the placement */
} amble_platform;

/* Copies the scene and stands at time 0. With no loader, it finds nothing that is in a file. The
 * world's origin is on the ground where the first walker starts. Free it with
 * amble_player_destroy. */
AMBLE_API amble_player *amble_player_create(const amble_scene *scene, const amble_loader *loader,
                                            amble_error *error);
/* Frees a player, with its world, its ground and its models. */
AMBLE_API void amble_player_destroy(amble_player *player);

/* Plays forward to a time, which may be past the scene's end. What it shows there does not depend
 * on the times at which it stopped on the way. */
AMBLE_API bool amble_player_play_to(amble_player *player, double time, amble_error *error);
/* The time that it has played to. */
AMBLE_API double amble_player_time(const amble_player *player);
/* Plays on to a whole tick, performs a cue on one of the scene's walkers, and sets its time to the
 * one at which a scene would give the same result. Joining it to a scene is what records it. */
AMBLE_API bool amble_player_perform(amble_player *player, int entry, amble_cue *cue,
                                    amble_error *error);

/* Changes the duration of its own copy of the scene. */
AMBLE_API bool amble_player_set_duration(amble_player *player, double seconds, amble_error *error);
/* Its own copy of the scene. */
AMBLE_API const amble_scene *amble_player_scene(const amble_player *player);
/* Its world, which it owns. Leave stepping it to the player. */
AMBLE_API amble_world *amble_player_world(const amble_player *player);
/* How many walkers the scene comes to, with its groups counted in full. */
AMBLE_API int amble_player_actor_count(const amble_player *player);
/* One of those walkers. */
AMBLE_API const amble_actor *amble_player_actor(const amble_player *player, int index);
/* The path of the last trip that one of the scene's walkers was sent on, or NULL. For a goal, it is
 * the route that was found. It holds until that walker's next trip, or a restore. */
AMBLE_API const amble_path *amble_player_path(const amble_player *player, int entry);
/* A grid, or a level's mesh. The world's ground is this with the platforms on it. */
AMBLE_API const amble_ground *amble_player_terrain(const amble_player *player);
/* What shows a level, or NULL for a grid. Its joints' `rest` matrices put it in the world, before
 * the world's origin is taken off. */
AMBLE_API const amble_model *amble_player_level(const amble_player *player);
/* Its platforms, from index 0 until NULL. */
AMBLE_API const amble_platform *amble_player_platform(const amble_player *player, int index);
/* The matrix of a platform's joint, relative to the world's origin as an actor's are; the identity
 * if there is no such platform. */
AMBLE_API amble_matrix amble_player_platform_matrix(const amble_player *player, int index);
/* A tracer that follows the first actor, or NULL with none. The player owns it, and records it on
 * every tick from the first call on. */
AMBLE_API amble_tracer *amble_player_tracer(amble_player *player);

/* A player as it was at one time: its world, platforms, trips, groups and tracer. */
typedef struct amble_moment amble_moment;

/* A moment that you own. It takes about the memory of the world's snapshot. */
AMBLE_API amble_moment *amble_player_save(const amble_player *player, amble_error *error);
/* Goes back or forward to one of this player's own moments, and plays on from there with the same
 * bits. The scene's later cues are performed again, and those given to amble_player_perform are
 * not. Pointers to matrices and paths no longer hold. */
AMBLE_API bool amble_player_restore(amble_player *player, const amble_moment *moment,
                                    amble_error *error);
/* Frees it, before or after its player. Takes NULL. */
AMBLE_API void amble_moment_destroy(amble_moment *moment);
/* Adds a copy of a cue, whose time is still to come, to the player's copy of the scene, as
 * amble_scene_add_cue would. No restore takes it out. */
AMBLE_API bool amble_player_add_cue(amble_player *player, int entry, const amble_cue *cue,
                                    amble_error *error);
/* Removes a cue that is still to come from the player's copy of the scene, as when a user takes
 * over from it. That walker's later cues move up by one. No restore brings it back. */
AMBLE_API bool amble_player_cancel_cue(amble_player *player, int entry, int index,
                                       amble_error *error);

#ifdef __cplusplus
}
#endif
#endif

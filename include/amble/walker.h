/* Adding a walker, commanding it, and reading it back.
 *
 * Threads: A walker is part of its world, and world.h's rule covers it. Calls that take only a rig
 * are safe on any thread. */
#ifndef AMBLE_WALKER_H
#define AMBLE_WALKER_H

#include <amble/rig.h>
#include <amble/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A walker's id, which means something only to its own world, and is never reused there unless the
 * world is rewound. 0 is no walker. A call given a removed one fails with AMBLE_STALE. */
typedef uint64_t amble_walker;

/* How to move, in the walker's own axes. */
typedef struct amble_command {
    float speed;  /* metres a second over the horizontal; negative walks backward */
    float turn;   /* degrees a second, to the left */
    float strafe; /* metres a second, to the left */
} amble_command;

/* The pattern that its feet fall in. */
typedef enum amble_gait {
    AMBLE_GAIT_AUTO,   /* follows the body's size and speed */
    AMBLE_GAIT_WALK,   /* for two to four legs */
    AMBLE_GAIT_RUN,    /* two legs */
    AMBLE_GAIT_TROT,   /* three or four legs */
    AMBLE_GAIT_GALLOP, /* likewise */
    AMBLE_GAIT_WAVE,   /* five legs or more */
    AMBLE_GAIT_RIPPLE, /* likewise */
    AMBLE_GAIT_TRIPOD, /* likewise */
    AMBLE_GAIT_CRAWL,  /* four legs or more: one at a time, with its weight over the others */
} amble_gait;

/* "auto", "walk" and so on; NULL past the last. */
AMBLE_API const char *amble_gait_name(amble_gait gait);
/* Whether a rig has the legs for a gait. */
AMBLE_API bool amble_rig_has_gait(const amble_rig *rig, amble_gait gait);

/* How to add a walker. */
typedef struct amble_walker_def {
    size_t size;
    const amble_rig *rig;  /* borrowed */
    float height;          /* metres that the rig is scaled to stand; 0 keeps its own size */
    amble_point at;        /* it stands on the ground below this point */
    float heading;         /* degrees to the left of +Z */
    amble_command command; /* its first; it starts from standing */
    uint32_t seed;         /* any but 0 gives it small habits of its own, so that a crowd varies */
    /* Seconds, up to 10, that it takes to set off whenever it stands. If negative, the seed picks
     * up to about one step's time, and seed 0 none. Equal reactions set a crowd off in step. */
    float reaction;
} amble_walker_def;

/* That rig at its own size, standing on the topmost ground at the origin and facing +Z. */
static inline amble_walker_def amble_walker_defaults(const amble_rig *rig) {
    amble_walker_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.rig = rig;
    def.at.y = 1e9; /* above everything */
    def.reaction = -1;
    return def;
}

/* Metres a second at which a rig of this height (0: its own) walks most naturally. It is 0 for a
 * rig that cannot walk, or a height that is not a length. */
AMBLE_API float amble_rig_pace(const amble_rig *rig, float height);
/* The most that such a rig can do of each; its walkers slow to these. */
AMBLE_API amble_command amble_rig_command_limits(const amble_rig *rig, float height);

/* Adds a walker, already standing and posed. The world owns it. Fails with AMBLE_NO_GROUND unless
 * there is ground under every foot. */
AMBLE_API amble_walker amble_walker_add(amble_world *world, const amble_walker_def *def,
                                        amble_error *error);
/* Frees a walker. Its id is stale from then on. */
AMBLE_API bool amble_walker_remove(amble_world *world, amble_walker walker, amble_error *error);
/* Whether a walker is in the world. If not, it says why, as the calls without an error cannot. */
AMBLE_API bool amble_walker_check(const amble_world *world, amble_walker walker,
                                  amble_error *error);
/* Gives the number of walkers, and writes the ids of the first `room`. `ids` may be NULL. */
AMBLE_API int amble_world_walkers(const amble_world *world, amble_walker *ids, int room);
/* Tells a walker how to move. That takes effect at the next tick, or within three if commands keep
 * coming, and holds until the next command. One that stands first takes its reaction time. */
AMBLE_API bool amble_walker_command(amble_world *world, amble_walker walker, amble_command command,
                                    amble_error *error);

/* The rig that it borrowed. */
AMBLE_API const amble_rig *amble_walker_rig(const amble_world *world, amble_walker walker);
/* A matrix for each joint, from the joint to the world less its origin, the walker's scale
 * included. The world owns them and rewrites them as it steps. The pointer holds until a walker is
 * added, removed or given another detail, or a snapshot is restored. NULL for a stale walker. */
AMBLE_API const amble_matrix *amble_walker_matrices(const amble_world *world, amble_walker walker);

/* How often steps pose a walker. It walks on the same at any detail, with its state and events. */
typedef enum amble_detail {
    AMBLE_DETAIL_FULL,    /* every step, as a new walker is */
    AMBLE_DETAIL_HALF,    /* every second tick; its seed picks which */
    AMBLE_DETAIL_QUARTER, /* every fourth */
    AMBLE_DETAIL_NONE,    /* never: its matrices stay as they were */
} amble_detail;

/* A change poses it at once, just as if it had been posed all along. It may allocate. */
AMBLE_API bool amble_walker_set_detail(amble_world *world, amble_walker walker, amble_detail detail,
                                       amble_error *error);
/* How often it is posed; AMBLE_DETAIL_NONE for a stale walker. */
AMBLE_API amble_detail amble_walker_detail(const amble_world *world, amble_walker walker);

/* Where a walker is and what it is doing. */
typedef struct amble_walker_state {
    size_t size;
    amble_point position;   /* on the walker's path, level with its feet; it does not sway */
    float heading;          /* degrees to the left of +Z: -180 to 180 */
    float scale;            /* its height over its rig's */
    amble_command command;  /* what it was asked to do */
    amble_command velocity; /* what it is doing */
    bool standing;          /* its feet are under it and no step is coming */
    bool blocked;           /* the ground ahead has stopped it */
    bool airborne;          /* it is in a jump's flight, or its controller has it off the ground */
    amble_gait gait;        /* the one that it is using */
} amble_walker_state;

/* Fills in `state`, whose `size` must be set, for the world's present time. */
AMBLE_API bool amble_walker_get_state(const amble_world *world, amble_walker walker,
                                      amble_walker_state *state, amble_error *error);

/* A leg at one end of a step, relative to the world's origin. */
typedef struct amble_step_end {
    amble_vec3 hip, knee, ankle; /* in metres */
    amble_matrix sole; /* rigid; on the ground under the ankle, with +Y its normal and +Z forward */
} amble_step_end;

/* The step that a leg is taking, or took last. Before the first, both ends are where it stands. */
typedef struct amble_step {
    size_t size;
    uint32_t number;           /* how many steps this leg has begun */
    bool planted;              /* its foot is on the ground */
    float progress;            /* 0 at lift-off, 1 from landing on */
    float duration;            /* seconds in the air */
    amble_step_end start, end; /* at lift-off and at landing */
} amble_step;

/* Fills in `step`, whose `size` must be set, for one of the rig's legs. */
AMBLE_API bool amble_walker_get_step(const amble_world *world, amble_walker walker, int leg,
                                     amble_step *step, amble_error *error);

/* Changes gait over the next step or two. A fixed gait also holds the walker to speeds that it can
 * do in that gait. */
AMBLE_API bool amble_walker_set_gait(amble_world *world, amble_walker walker, amble_gait gait,
                                     amble_error *error);
/* Changes style over the next step or two. */
AMBLE_API bool amble_walker_set_style(amble_world *world, amble_walker walker,
                                      const amble_style *style, amble_error *error);
/* Fills in `style`, whose `size` must be set, with the one that it was last given. */
AMBLE_API bool amble_walker_get_style(const amble_world *world, amble_walker walker,
                                      amble_style *style, amble_error *error);

/* Ground past these blocks a walker. */
typedef struct amble_limits {
    size_t size;
    float step_up; /* metres that it steps up or over */
    float drop;    /* metres that it steps down */
    float slope;   /* degrees, of the steepest face that it stands on: 1 to 50 */
} amble_limits;

/* Fills in `limits`, whose `size` must be set. A new walker has those that suit its body. */
AMBLE_API bool amble_walker_get_limits(const amble_world *world, amble_walker walker,
                                       amble_limits *limits, amble_error *error);
/* Changes what blocks it. A step or a drop may be set up to half as much again as a new
 * walker's. */
AMBLE_API bool amble_walker_set_limits(amble_world *world, amble_walker walker,
                                       const amble_limits *limits, amble_error *error);

#ifdef __cplusplus
}
#endif
#endif

/* Groups: who their members are, and where they stand. */
#ifndef AMBLE_SCENE_GROUP_H
#define AMBLE_SCENE_GROUP_H

#include <amble/scene.h>

/* The level unit vector of a heading. */
typedef struct Facing {
    float x, z;
} Facing;

/* One of the rigs in a group. The first is the scene's walker's own. */
typedef struct Breed {
    const amble_model *model;
    float height;             /* as scaled */
    float shortest;           /* of its members, with their sizes varied */
    const amble_style *style; /* its own, or NULL for the group's */
} Breed;

/* Its place and heading are measured from the group's. */
typedef struct Member {
    double left, up, ahead;
    float heading, height;
    int breed;
} Member;

/* What one of the scene's walkers became: a group, or a group of one. */
typedef struct Troop {
    const amble_scene_walker *walker;
    const amble_ground *terrain;
    Breed *breeds;
    int breed_count;
    Member *members;
    amble_actor *actors;
    int count;
    double spacing;

    amble_path *path;   /* of its last trip, or NULL */
    amble_path **lanes; /* each member's own version of that, or NULL */
    float cycle;        /* seconds, of the march that it is on; or 0 */
    double beat_at;     /* the time of one of its beats */
} Troop;

/* layout.c */
Facing amb_facing(double heading);
/* Degrees to the left of +Z. */
float amb_heading_of(double x, double z);
/* Gives each member its place and heading. It needs the spacing. */
bool amb_lay_out(Troop *troop, amble_error *error);
/* How many stand on a ring, no nearer to each other than the spacing. */
int amb_ring_capacity(double radius, double spacing);
/* A point to stand below, for a group that is at this place. */
amble_point amb_member_place(const Member *member, amble_point at, float heading);

/* group.c */
/* Makes the members of a troop that has its walker and its breeds' models. */
bool amb_muster(Troop *troop, amble_error *error);
/* The list may be NULL. */
void amb_destroy_lanes(amble_path **lanes, int count);
/* Only once none of its members is on them. */
void amb_drop_paths(Troop *troop);
void amb_disband(Troop *troop);
/* Like g_new0, for a list with an item for each member, but it fails where that would abort. */
void *amb_member_list(const Troop *troop, size_t item_size, amble_error *error);
/* All zeros if its walker has been removed, which the next call on that walker reports. */
amble_walker_state amb_actor_state(const amble_world *world, const amble_actor *actor);

/* A seed for each, of which member 0's is the group's own. */
uint32_t amb_member_seed(uint32_t seed, int member);

typedef enum Chance {
    CHANCE_BREED,
    CHANCE_SIZE,
    CHANCE_PHASE,
    CHANCE_HEADING,
    CHANCE_BEARING,
    CHANCE_DISTANCE,
    CHANCE_STYLE, /* and on, one for each parameter */
} Chance;

/* From -1 to 1. */
float amb_member_chance(const Troop *troop, int member, int chance);
/* As this member takes a style that the group is given. */
amble_style amb_member_style(const Troop *troop, int member, const amble_style *style);
/* The slowest of its breeds' natural paces. */
float amb_troop_pace(const Troop *troop);

static inline float leg_length_at(const amble_rig *rig, float height) {
    return amble_rig_leg_length(rig) * (height / amble_rig_height(rig));
}

#endif

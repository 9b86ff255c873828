/* Shots from a walker's muzzles. Each is a closed form of time, so nothing here is stepped. */
#ifndef LAB_SHOTS_H
#define LAB_SHOTS_H

#include <amble/scene.h>

#define SHOTS_KEPT 96

/* Relative to the world's origin. */
typedef struct Shot {
    double time;
    amble_vec3 muzzle, direction;
    float range; /* metres to the ground, or to where a miss fades */
    bool hits;
} Shot;

typedef struct Shots {
    Shot ring[SHOTS_KEPT]; /* the oldest gives way to the newest */
    int fired;
    float body_height; /* sizes and speeds go with it */
} Shots;

/* One shot from each muzzle of the player's first actor, along the muzzle's +Z. */
void shots_fire(Shots *shots, const amble_player *player, float body_height);
int shots_landed(const Shots *shots, double time);
/* The part of its way that a shot has gone, which passes 1 after it lands. */
float shot_progress(const Shots *shots, const Shot *shot, double time);

/* Whether the guns are still on their way back, or arrive at this very tick. */
bool shots_recoiling(const Shots *shots, double time);
/* Adds the recoil to a joint's edit, and says whether that joint takes any. */
bool shots_add_recoil(const Shots *shots, double time, const amble_rig *rig, int joint,
                      amble_edit *edit);

#endif

/* Poses the far ranks of a large army less often. */
#ifndef LAB_DETAIL_H
#define LAB_DETAIL_H

#include <amble/scene.h>

/* The eye is relative to the world's origin. */
void detail_grade(const amble_player *player, amble_vec3 eye);
/* Poses everyone for the present, as a still picture needs. */
void detail_restore(const amble_player *player);

#endif

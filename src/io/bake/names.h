/* What the writers call bones, feet and sides. */
#ifndef AMBLE_IO_BAKE_NAMES_H
#define AMBLE_IO_BAKE_NAMES_H

#include <amble/amble.h>
#include <glib.h>

/* A bone's name as valid UTF-8, or one made from its index. The caller frees it. */
char *amb_written_name(const amble_rig *rig, int bone);
/* Adds a number to a name that is already among `taken`, which then owns it. */
const char *amb_claim_name(GHashTable *taken, const char *name);
/* The bone that carries a leg's foot: its control bone, or else its last joint that has a bone. */
int amb_foot_bone(const amble_rig *rig, const amble_leg *leg);
bool amb_is_left_leg(const amble_leg *leg);

#endif

/* A job's models. Each is read once, to check the flags against and then for the player. */
#ifndef AMBLE_CLI_SHELF_H
#define AMBLE_CLI_SHELF_H

#include "command.h"

/* A built-in's name, or a file and the folders of its packages. */
amble_model *open_model(const char *rig, const char *const *packages, amble_error *error);

typedef struct Shelf Shelf;

/* It borrows the scene's list of package folders. */
Shelf *shelf_create(const amble_scene *scene);
void shelf_destroy(Shelf *shelf);

/* A built-in's name or a file. The shelf owns the model, until a player takes it. Only the first
 * asking for one that cannot be read says why. */
const amble_model *shelf_model(Shelf *shelf, const char *rig, amble_error *error);
amble_loader shelf_loader(Shelf *shelf);

#endif

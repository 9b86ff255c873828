/* Describing a height grid or a level. */
#ifndef AMBLE_CLI_INSPECT_GROUND_H
#define AMBLE_CLI_INSPECT_GROUND_H

#include "command.h"
#include "terminal.h"

json_t *ground_json(const amble_ground *ground);
/* The lines under a heading. */
void describe_ground(const amble_ground *ground);

/* The file that the command names, read as its flags say. */
bool inspect_ground(const Arguments *arguments, amble_error *error);

#endif

/* `amble inspect` for a body: built in, read from a model, or made by a rig file. */
#ifndef AMBLE_CLI_INSPECT_RIG_H
#define AMBLE_CLI_INSPECT_RIG_H

#include "command.h"

#include <jansson.h>

typedef struct RigReport {
    const amble_model *model;
    const amble_rig *rig;
    float height;        /* at which it is described, or 0 for its own */
    float scale;         /* of its lengths, to that height */
    amble_limits ground; /* those of a new walker */
} RigReport;

bool inspect_rig(const Arguments *arguments, amble_error *error);

json_t *rig_json(const RigReport *report);
/* Without `all`, it leaves out an imported rig's branches that only ride along. */
void describe_rig(const RigReport *report, bool all);

const char *joint_kind_name(amble_joint_kind kind);
bool has_one_axis(const amble_joint *joint);
bool is_robot(const amble_rig *rig);

#endif

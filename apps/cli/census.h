/* Counting a job's walkers and their bones from its scene, before any is placed. */
#ifndef AMBLE_CLI_CENSUS_H
#define AMBLE_CLI_CENSUS_H

#include "job.h"

/* With its groups counted in full. */
int count_walkers(const amble_scene *scene);
/* Those of one walker, or with -1 of all. It is never too many: a rig that cannot be read has none,
 * and one walker of a mixed group has as few as any there. */
int64_t count_bones(const Job *job, int actor);

#endif

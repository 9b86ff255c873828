/* What a plan asks of a mesh, beyond heights. With no walls, nothing is walled. */
#ifndef AMBLE_GAIT_PLAN_WALLS_H
#define AMBLE_GAIT_PLAN_WALLS_H

#include "gait/plan/planning.h"

/* The Y of the floor at or below a place, for a body with legs `unit` metres long; or NaN. */
double amb_floor_for(const Subject *subject, amble_point place, float unit);
/* Metres above a foot that floors are really looked for from, where LOOK_FROM was asked. */
float amb_look_height(const Planning *p);
/* For a body this wide each side, going level from where its feet are. */
bool amb_is_walled_ahead(const Planning *p, Vec feet, Vec way, float distance, float flank);
/* The same along a slope, for a body whose feet may be `leeway` above or below that line. */
bool amb_is_walled_between(const Planning *p, Vec from, Vec to, float flank, float leeway);
/* For the body in one place, from `underside` metres above its feet. */
bool amb_is_body_walled(const Planning *p, Vec feet, float heading, float underside);
/* Whether anything stands up from the straight way between where a foot is and a foothold. */
bool amb_is_swing_cluttered(const Planning *p, int limb, const Foothold *to);
/* The top of what stands between two points and above `level`. NaN for nothing, or for a wall. */
float amb_ridge_between(const Planning *p, Vec from, Vec to, float level);
/* Whether a foothold that was found for a wanted one is in a wall, or behind one. */
bool amb_is_foot_walled(const Planning *p, int limb, const Foothold *wanted,
                        const Foothold *foothold);

#endif

/* What a mesh can say and heights cannot: what lies beside a body, or over it. */
#ifndef AMBLE_GROUND_WALLS_H
#define AMBLE_GROUND_WALLS_H

#include "ground/ground.h"

/* The room that a body takes: upright, eight-sided, and pointed below like a pencil, so that it
 * clears the steps and slopes that it walks on. Metres. */
typedef struct {
    amble_vec3 feet;          /* under its middle, from the query's origin */
    float ahead_x, ahead_z;   /* a unit vector */
    float front, back, flank; /* from its middle */
    float corner;             /* the radius to which its outline is rounded */
    float step, slope;        /* its underside: this far over its feet, and rising outward so */
    float run;                /* that its lowest point stretches ahead for */
    float grade;              /* at which all its underside is tilted, rising ahead */
    float height;
    bool seeks_steep; /* so it may overlook triangles of 45 degrees or less */
} Hull;

/* Whether any triangle is inside the hull. */
bool amb_mesh_meets(const Mesh *mesh, amble_point origin, const Hull *hull);

/* The share of `reach` at which a line from origin + `from` first meets a triangle, or NaN. The
 * normal faces the line's start, and may be NULL. */
float amb_mesh_cast(const Mesh *mesh, amble_point origin, amble_vec3 from, amble_vec3 reach,
                    amble_vec3 *normal);

#endif

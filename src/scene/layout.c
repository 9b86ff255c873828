/* Where the members of a group stand. */
#include "model/failure.h"
#include "scene/group.h"

#include <math.h>

/* Metres. A floor's own height picks it, also when that was rounded to the centimetre. */
static const double FLOOR_LEEWAY = 0.006;

/* A scatter is a sunflower's spiral, shaken as much as the spacing allows. */
static const double GOLDEN_ANGLE = 137.50776405003785; /* degrees */
static const double SEEDS_APART = 1.54;                /* the least, in the spiral's units */
static const double USUAL_LOOSENESS = 1.15;            /* that unit, in spacings */

/* These round to floats, which hides the last bit in which one C library differs from the next. */
Facing amb_facing(double heading) {
    double radians = heading * G_PI / 180;
    return (Facing){(float)sin(radians), (float)cos(radians)};
}

float amb_heading_of(double x, double z) {
    return (float)(atan2(x, z) * 180 / G_PI);
}

static void move_member(Member *member, double bearing, double distance) {
    Facing way = amb_facing(fmod(bearing, 360));
    member->left += distance * way.x;
    member->ahead += distance * way.z;
}

/* A row fills from its middle outward: 0, then 1 to the left, 1 to the right, 2 to the left... */
static void lay_rows(Troop *troop) {
    int columns =
        troop->walker->columns > 0 ? troop->walker->columns : (int)ceil(sqrt(troop->count));
    for (int i = 0; i < troop->count; i++) {
        int turn = i % columns, left = turn % 2 ? (turn + 1) / 2 : -turn / 2, behind = i / columns;
        troop->members[i].left = left * troop->spacing;
        troop->members[i].ahead = -behind * troop->spacing;
    }
}

int amb_ring_capacity(double radius, double spacing) {
    if (2 * radius < spacing)
        return 1;
    float most = (float)(G_PI / asin(spacing / (2 * radius)));
    return (int)fmin(most + 1e-3, AMBLE_MAX_WALKERS);
}

/* The last ring is spread evenly, however few are left for it. */
static void lay_rings(Troop *troop) {
    for (int first = 0, ring = 0; first < troop->count; ring++) {
        double radius = troop->walker->radius + ring * troop->spacing;
        int count = MIN(amb_ring_capacity(radius, troop->spacing), troop->count - first);
        count = radius > 0 ? count : 1;
        for (int i = 0; i < count; i++)
            move_member(&troop->members[first + i], 360.0 * i / count, radius);
        first += count;
    }
}

static bool scatter(Troop *troop, amble_error *error) {
    double radius = troop->walker->radius, units = sqrt(troop->count) + SEEDS_APART / 2;
    double unit = radius > 0 ? radius / units : USUAL_LOOSENESS * troop->spacing;
    double shake = (SEEDS_APART * unit - troop->spacing) / 2;
    if (shake < 0)
        return FAIL(error, AMBLE_INVALID,
                    "group.radius: %d walkers %.3g m apart need a radius of %g m or more",
                    troop->count, troop->spacing,
                    ceil(10 * units * troop->spacing / SEEDS_APART) / 10);
    for (int i = 0; i < troop->count; i++) {
        Member *member = &troop->members[i];
        move_member(member, GOLDEN_ANGLE * i, unit * sqrt(i + 0.5));
        move_member(member, 180 * amb_member_chance(troop, i, CHANCE_BEARING),
                    shake * sqrt(fabsf(amb_member_chance(troop, i, CHANCE_DISTANCE))));
    }
    return true;
}

/* A walker stands upright, so a tilt is left out, and its height is all that scales. */
static void lay_by_matrices(Troop *troop) {
    for (int i = 0; i < troop->count; i++) {
        const float(*m)[4] = troop->walker->matrices[i].m;
        Member *member = &troop->members[i];
        member->left = m[0][3];
        member->up = m[1][3];
        member->ahead = m[2][3];
        member->heading = amb_heading_of(m[0][2], m[2][2]);
        member->height *= sqrtf(m[0][1] * m[0][1] + m[1][1] * m[1][1] + m[2][1] * m[2][1]);
    }
}

static void turn_members(Troop *troop) {
    amble_face face = troop->walker->face;
    for (int i = 0; face != AMBLE_FACE_AHEAD && i < troop->count; i++) {
        Member *member = &troop->members[i];
        if (face == AMBLE_FACE_ANY)
            member->heading = 180 * amb_member_chance(troop, i, CHANCE_HEADING);
        else if (member->left != 0 || member->ahead != 0)
            member->heading =
                amb_heading_of(member->left, member->ahead) + (face == AMBLE_FACE_IN ? 180.0f : 0);
    }
}

bool amb_lay_out(Troop *troop, amble_error *error) {
    switch (troop->walker->layout) {
    case AMBLE_LAYOUT_ROWS:
        lay_rows(troop);
        break;
    case AMBLE_LAYOUT_RINGS:
        lay_rings(troop);
        break;
    case AMBLE_LAYOUT_SCATTER:
        if (!scatter(troop, error))
            return false;
        break;
    case AMBLE_LAYOUT_MATRICES:
        lay_by_matrices(troop);
        break;
    }
    turn_members(troop);
    return true;
}

amble_point amb_member_place(const Member *member, amble_point at, float heading) {
    Facing ahead = amb_facing(heading);
    at.x += member->left * ahead.z + member->ahead * ahead.x;
    at.z += member->ahead * ahead.z - member->left * ahead.x;
    at.y = isnan(at.y) ? amble_walker_defaults(NULL).at.y : at.y + member->up + FLOOR_LEEWAY;
    return at;
}

/* What looking down cannot see on a mesh: walls, beams and ceilings. */
#include "ground/walls.h"
#include "gait/plan/walls.h"

#define LOW_LOOK_SHARE 0.9f /* of the body's height: the most from which it looks for floors */
#define SOLE_GAP 0.04f      /* metres over a sole from which a wall is in the foot's way */
#define SHIN_HEIGHT 0.35f   /* metres, and up to which */
#define RUG 0.05f           /* metres within which two floors are one */
#define SWING_SPARE 0.03f   /* metres by which a swing may stray from a straight line */
#define RUNG 0.025f         /* metres between the heights at which a ridge is tried */
#define RUNGS 16            /* of those; whatever is higher is a wall */
#define TOE_ROOM 0.1f       /* metres before a foot that it needs, to lift over anything next */
#define MOST_CEILINGS 16    /* surfaces with no headroom that it looks through, for a floor */
#define TURN_SLACK 0.9f     /* of its outline: a body may brush a wall as it turns */

static bool has_headroom(const Mesh *walls, amble_point feet, float height, float unit) {
    amble_vec3 from = {0, RUG * unit, 0}, reach = {0, (height - RUG) * unit, 0};
    return __builtin_isnan(amb_mesh_cast(walls, feet, from, reach, NULL));
}

/* From inside a slab, the first surface below is the ceiling of the room beneath. */
double amb_floor_for(const Subject *subject, amble_point place, float unit) {
    const amble_ground *ground = subject->ground;
    if (!ground)
        return 0;
    double first = place.y = amble_ground_height(ground, place, NULL);
    for (int i = 0; ground->mesh && i < MOST_CEILINGS && !__builtin_isnan(place.y); i++) {
        if (has_headroom(ground->mesh, place, subject->body->extent.y, unit))
            return place.y;
        place.y -= (double)(RUG * unit);
        place.y = amble_ground_height(ground, place, NULL);
    }
    return first;
}

/* Any surface within the body's own height is a floor or is in its way, so it may look from
 * anywhere in that. Halfway up leaves the most to spare on slopes, both up and down. */
float amb_look_height(const Planning *p) {
    float height = p->body->extent.y;
    float most = p->planner->controller.in_charge ? LOOK_FROM : HIGHEST_LOOK;
    return lesser(clamp(LOOK_SHARE * height, LOOK_FROM, most), LOW_LOOK_SHARE * height);
}

/* Takes a hull in gait units. */
static bool meets(const Planning *p, Hull hull, Vec feet, Vec ahead) {
    float unit = p->gait->unit;
    float *lengths[] = {&hull.front, &hull.back, &hull.flank, &hull.corner,
                        &hull.step,  &hull.run,  &hull.height};
    for (int i = 0; i < COUNT_OF(lengths); i++)
        *lengths[i] *= unit;
    hull.feet = vec3_from(scaled(feet, unit));
    hull.ahead_x = ahead.x;
    hull.ahead_z = ahead.z;
    return amb_mesh_meets(p->walls, p->planner->anchor, &hull);
}

static bool is_crossed(const Planning *p, Vec from, Vec to) {
    float unit = p->gait->unit;
    amble_vec3 start = vec3_from(scaled(from, unit));
    amble_vec3 reach = vec3_from(scaled(subtract(to, from), unit));
    return !__builtin_isnan(amb_mesh_cast(p->walls, p->planner->anchor, start, reach, NULL));
}

float amb_ridge_between(const Planning *p, Vec from, Vec to, float level) {
    for (int rung = 1; rung <= RUNGS; rung++) {
        from.y = to.y = level + RUNG * (float)rung;
        if (!__builtin_isnan(from.y) && !is_crossed(p, from, to))
            return rung > 1 ? from.y : __builtin_nanf("");
    }
    return __builtin_nanf("");
}

bool amb_is_walled_ahead(const Planning *p, Vec feet, Vec way, float distance, float flank) {
    const Limits *limits = &p->planner->limits;
    Hull hull = {.front = distance,
                 .flank = flank,
                 .step = lesser(limits->step_up, p->body->extent.y / 2),
                 .slope = limits->slope,
                 .run = distance,
                 .height = p->body->extent.y};
    return p->walls && meets(p, hull, feet, way);
}

bool amb_is_walled_between(const Planning *p, Vec from, Vec to, float flank, float leeway) {
    const Limits *limits = &p->planner->limits;
    Vec along = subtract(to, from);
    float distance = at_least(level_length(along), RUNG);
    Hull hull = {.front = distance,
                 .flank = flank,
                 .step = lesser(limits->step_up, p->body->extent.y / 2) - leeway,
                 .grade = along.y / distance,
                 .height = p->body->extent.y + at_least(along.y, 0) + leeway};
    return p->walls && meets(p, hull, from, (Vec){along.x / distance, 0, along.z / distance});
}

bool amb_is_body_walled(const Planning *p, Vec feet, float heading, float underside) {
    Vec size = scaled(vec_from(p->body->extent), TURN_SLACK);
    Hull hull = {.front = size.z,
                 .back = size.z,
                 .flank = size.x,
                 .corner = lesser(size.x, size.z),
                 .step = underside,
                 .slope = p->planner->limits.slope,
                 .height = p->body->extent.y};
    return p->walls && meets(p, hull, feet, forward_of(turn_of(heading)));
}

/* A swing is sampled too sparsely to be sure of meeting a kerb's corner. Gentle ground has none. */
bool amb_is_swing_cluttered(const Planning *p, int limb, const Foothold *to) {
    if (!p->walls || is_aloft(p->planner))
        return false;
    const Sole *sole = &p->body->limbs[limb].sole;
    Vec from = foothold_of(&p->gait->steps[limb]).place, travel = subtract(to->place, from);
    Vec facing = forward_of(turn_of(to->yaw));
    float distance = level_length(travel), length = greater(sole->tip, -sole->heel);
    bool is_stride = distance > length;
    Vec way = is_stride ? (Vec){travel.x / distance, 0, travel.z / distance} : facing;
    Vec aside = {way.z, 0, -way.x};
    float spare = is_stride ? SWING_SPARE : distance + SWING_SPARE;
    Hull hull = {.front = distance + length + TOE_ROOM,
                 .back = is_stride ? 0 : length + spare,
                 .flank = greater(sole->left, -sole->right) +
                          length * absolute(dot(facing, aside)) + spare,
                 .grade = is_stride ? travel.y / distance : rise_along(to, way),
                 .seeks_steep = true};
    hull.step = SOLE_GAP + absolute(rise_along(to, aside)) * hull.flank;
    hull.height = hull.step + at_least(hull.grade * hull.front, 0) + SOLE_GAP;
    return meets(p, hull, from, way);
}

static bool is_in_wall(const Planning *p, const Sole *sole, const Foothold *foothold) {
    Turn yaw = turn_of(foothold->yaw);
    Vec ahead = forward_of(yaw), left = left_of(yaw);
    Hull hull = {
        .front = sole->tip, .back = -sole->heel, .flank = greater(sole->left, -sole->right)};
    float rise = rise_along(foothold, ahead);
    hull.step = SOLE_GAP + greater(rise * sole->tip, rise * sole->heel) +
                absolute(rise_along(foothold, left)) * hull.flank;
    hull.height = hull.step + SOLE_GAP;
    return meets(p, hull, foothold->place, ahead);
}

/* From over where the body would stand, down to the shin. */
static bool is_beyond_wall(const Planning *p, const Limb *leg, const Foothold *wanted,
                           const Foothold *foothold) {
    Turn yaw = turn_of(wanted->yaw);
    Vec body = add_scaled(wanted->place, left_of(yaw), -leg->home.x);
    body = add_scaled(body, forward_of(yaw), -leg->home.z);
    Vec shin = add(foothold->place, (Vec){0, SHIN_HEIGHT * p->body->hip_height, 0});
    body.y = greater(level_of_body(p) + p->body->hip_height, shin.y);
    return is_crossed(p, body, shin);
}

bool amb_is_foot_walled(const Planning *p, int limb, const Foothold *wanted,
                        const Foothold *foothold) {
    const Limb *leg = &p->body->limbs[limb];
    return p->walls && (is_in_wall(p, &leg->sole, foothold) ||
                        (!is_aloft(p->planner) && is_beyond_wall(p, leg, wanted, foothold)));
}

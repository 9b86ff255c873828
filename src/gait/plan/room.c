/* Whether the whole body has somewhere to go, when it is thrown or shoved rather than walking. */
#include "gait/plan/footing.h"
#include "gait/plan/walls.h"

#define LONGEST_FALL 4.0f  /* metres below the take-off, that it is willing to jump down */
#define BELLY_HEIGHT 0.7f  /* of its hips: ground that is higher stops the front of the body */
#define FRONT_MARGIN 0.2f  /* metres beyond its body at rest, for limbs that swing out */
#define TUCKED_GAIN 0.12f  /* metres higher than its parabola that a rising foot is carried */
#define SHEER_FACE 0.05f   /* metres that the feet are under the ground, on meeting a wall */
#define COAST_SPACING 0.1f /* metres between the places at which a stagger is tried */
#define COAST_MARGIN 0.2f  /* metres short of a wall or an edge, at which it must stop */

enum {
    FLIGHT_PROBES = 32, /* even times along the longest flight */
    FLIGHT_HALVINGS = 6 /* of the time between two, to find the landing */
};

/* The ground under a body that stands somewhere. */
typedef struct {
    float level; /* at which its feet would meet it; NaN if there is none at all */
    bool bears;  /* every foot */
} Patch;

static float spread_of_feet(const Planning *p) {
    float lowest = __builtin_inff(), highest = -lowest;
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        if (!is_walking(p, limb))
            continue;
        lowest = lesser(lowest, p->gait->steps[limb].y[0]);
        highest = greater(highest, p->gait->steps[limb].y[0]);
    }
    return highest - lowest;
}

/* `place` is at about the level of its feet, and `way` is the direction that it moves in. */
static Patch patch_at(Planning *p, Vec place, Vec way) {
    const Body *body = p->body;
    Turn facing = turn_of(p->gait->root.heading);
    int count = body->limb_count;
    Probes probes;
    probes.count = 0;
    float heights[AMBLE_MAX_LEGS + 1];
    place.y += LOOK_FROM;
    for (int limb = 0; limb < count; limb++) {
        Vec foot = add_scaled(place, left_of(facing), body->limbs[limb].home.x);
        add_probe(&probes, add_scaled(foot, forward_of(facing), body->limbs[limb].home.z));
    }
    float front = FRONT_MARGIN + absolute(dot(way, forward_of(facing))) * body->extent.z +
                  absolute(dot(way, left_of(facing))) * body->extent.x;
    add_probe(&probes, add_scaled(place, way, front));
    amb_heights_under(p, &probes, heights);

    float sum = 0, lowest = __builtin_inff(), highest = -lowest;
    for (int limb = 0; limb < count; limb++) {
        sum += heights[limb];
        lowest = lesser(heights[limb], lowest);
        highest = greater(heights[limb], highest);
    }
    float uneven = spread_of_feet(p) + p->planner->limits.step_up;
    float belly = heights[count] - BELLY_HEIGHT * body->hip_height - p->grade * front;
    float mean = sum / (float)count;
    return (Patch){greater(mean, greater(belly, highest - uneven / 2)),
                   highest - lowest < uneven && mean >= belly};
}

static bool is_walled_in_front(const Planning *p, Vec place, Vec way) {
    Turn facing = turn_of(p->gait->root.heading);
    amble_vec3 extent = p->body->extent;
    float along = absolute(dot(way, forward_of(facing))),
          across = absolute(dot(way, left_of(facing)));
    float front = along * extent.z + across * extent.x;
    place = add_scaled(place, way, front - COAST_SPACING);
    place.y = greater(amb_height_under(p, eye_over(place)), place.y);
    return amb_is_walled_ahead(p, place, way, 2 * COAST_SPACING,
                               along * extent.x + across * extent.z);
}

float amb_room_to_coast(Planning *p, Vec place, Vec way, float wanted) {
    const Limits *limits = &p->planner->limits;
    for (int i = 1; COAST_SPACING * (float)(i - 1) < wanted + COAST_MARGIN; i++) {
        place = add_scaled(place, way, COAST_SPACING);
        Patch patch = patch_at(p, place, way);
        if (!patch.bears || patch.level > place.y + limits->step_up ||
            patch.level < place.y - limits->drop ||
            (p->walls && is_walled_in_front(p, (Vec){place.x, patch.level, place.z}, way)))
            return at_least(COAST_SPACING * (float)(i - 1) - COAST_MARGIN, 0);
        place.y = patch.level;
    }
    return wanted;
}

static Vec place_in_flight(const Throw *flight, float time) {
    Vec place = add_scaled(flight->from, flight->velocity, time);
    place.y -= GRAVITY * square(time) / 2;
    return place;
}

static Vec way_of(const Throw *flight) {
    return normalized((Vec){flight->velocity.x, 0, flight->velocity.z});
}

/* Metres that its feet are under the ground. */
static float depth_in_flight(Planning *p, const Throw *flight, float time) {
    Vec place = place_in_flight(flight, time);
    bool rising = flight->velocity.y > GRAVITY * time;
    float ahead = patch_at(p, place, way_of(flight)).level;
    float behind = patch_at(p, place, scaled(way_of(flight), -1)).level;
    return greater(ahead, behind) - place.y - (rising ? TUCKED_GAIN : 0);
}

static bool is_safe_landing(Planning *p, const Throw *flight, float time) {
    Vec place = place_in_flight(flight, time);
    float coast = COAST_TIME * level_length(flight->velocity);
    return flight->velocity.y < GRAVITY * time && depth_in_flight(p, flight, time) < SHEER_FACE &&
           patch_at(p, place, way_of(flight)).bears &&
           amb_room_to_coast(p, place, way_of(flight), coast) == coast;
}

float amb_flight_time(Planning *p, const Throw *flight) {
    float spacing = fall_time(flight->velocity.y, LONGEST_FALL) / FLIGHT_PROBES;
    for (int i = 1; i <= FLIGHT_PROBES; i++) {
        float clear = spacing * (float)(i - 1), under = clear + spacing;
        if (i > 1 && amb_is_body_walled(p, place_in_flight(flight, clear), p->gait->root.heading,
                                        BELLY_HEIGHT * p->body->hip_height))
            return 0;
        if (!(depth_in_flight(p, flight, under) > 0))
            continue;
        for (int halving = 0; halving < FLIGHT_HALVINGS; halving++) {
            float middle = (clear + under) / 2;
            *(depth_in_flight(p, flight, middle) > 0 ? &under : &clear) = middle;
        }
        return is_safe_landing(p, flight, under) ? under : 0;
    }
    return 0;
}

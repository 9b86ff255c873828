#include "scene/gather.h"

#include "model/failure.h"

#include <math.h>
#include <stdlib.h>

static const double STRIDE = 0.7; /* leg lengths between looks at the ground */
static const double MOST_STRIDES =
    400;                          /* on one straight; a longer one is looked at more coarsely */
static const int EMPTY_RINGS = 3; /* in a row with no ground, after which there is no more */
enum {
    CORNERS_TRIED = 8 /* at each end of the route, for a member to join it or leave it at */
};

typedef struct Gathering {
    const Troop *troop;
    const amble_ground *terrain;
    const amble_path *route;
    int corners; /* of that, before the goal */
    amble_point goal;
    amble_bulk bulk;
    amble_limits limits;
    double stride;
} Gathering;

typedef struct Comer {
    int member;
    amble_point from, to;
    double distance; /* from the middle of the group */
    float bearing;   /* likewise */
} Comer;

/* ---- The ground ------------------------------------------------------------------------------ */

/* Follows the floor along a straight, which is far cheaper than a search. Sets the end's Y. */
static bool can_walk(const Gathering *gathering, amble_point from, amble_point *to) {
    double dx = to->x - from.x, dz = to->z - from.z, length = sqrt(dx * dx + dz * dz);
    int strides = (int)fmin(ceil(length / gathering->stride), MOST_STRIDES);
    Facing slope = amb_facing(gathering->limits.slope);
    double rise = fmax(gathering->limits.step_up, length / MAX(strides, 1) * slope.x / slope.z);
    bool has_walls = amble_ground_mesh(gathering->terrain);
    amble_point last = from;
    for (int i = 1; i <= strides; i++) {
        amble_point next = {from.x + dx * i / strides, last.y + rise, from.z + dz * i / strides};
        next.y = amble_ground_height(gathering->terrain, next, NULL);
        if (!(fabs(next.y - last.y) <= rise) ||
            (has_walls &&
             !amble_ground_has_room(gathering->terrain, last, next, &gathering->bulk, NULL)))
            return false;
        last = next;
    }
    to->y = last.y;
    return true;
}

static amble_point point_off(amble_point middle, double bearing, double distance) {
    Facing way = amb_facing(bearing);
    return (amble_point){middle.x + distance * way.x, middle.y, middle.z + distance * way.z};
}

/* ---- Places round the goal ------------------------------------------------------------------- */

static int compare(double a, double b) {
    return (a > b) - (a < b);
}

static int by_distance(const void *a, const void *b) {
    const Comer *first = a, *second = b;
    int order = compare(first->distance, second->distance);
    return order ? order : first->member - second->member;
}

static int by_bearing(const void *a, const void *b) {
    const Comer *first = a, *second = b;
    int order = compare(first->bearing, second->bearing);
    return order ? order : first->member - second->member;
}

static void locate(const Troop *troop, const amble_world *world, Comer *comers) {
    amble_point middle = {0};
    for (int i = 0; i < troop->count; i++) {
        amble_walker_state state = amb_actor_state(world, &troop->actors[i]);
        comers[i] = (Comer){.member = i, .from = state.position};
        middle.x += state.position.x / troop->count;
        middle.z += state.position.z / troop->count;
    }
    for (Comer *comer = comers; comer < comers + troop->count; comer++) {
        double x = comer->from.x - middle.x, z = comer->from.z - middle.z;
        comer->distance = sqrt(x * x + z * z);
        comer->bearing = amb_heading_of(x, z);
    }
}

/* Those of a ring's places that can be walked to from the goal, in order of bearing. */
static GArray *places_on_ring(const Gathering *gathering, int ring) {
    double spacing = gathering->troop->spacing, radius = ring * spacing;
    int count = amb_ring_capacity(radius, spacing);
    GArray *places = g_array_new(FALSE, FALSE, sizeof(amble_point));
    for (int i = 0; i < count; i++) {
        double bearing = 360 * (i + 0.5) / count - 180;
        amble_point margin = point_off(gathering->goal, bearing, radius + spacing / 2);
        amble_point place = point_off(gathering->goal, bearing, radius);
        if (ring == 0 || can_walk(gathering, gathering->goal, &margin))
            g_array_append_val(places, place);
    }
    return places;
}

/* The group keeps its order: its middle goes to the goal, its left to the left and its front to the
 * far side, so that few cross or pass another. */
static bool deal_places(const Gathering *gathering, Comer *comers, amble_error *error) {
    int total = gathering->troop->count, dealt = 0;
    qsort(comers, (size_t)total, sizeof *comers, by_distance);
    for (int ring = 0, empty = 0; dealt < total && empty < EMPTY_RINGS; ring++) {
        g_autoptr(GArray) places = places_on_ring(gathering, ring);
        int room = (int)places->len, count = MIN(room, total - dealt);
        qsort(comers + dealt, (size_t)count, sizeof *comers, by_bearing);
        for (int i = 0, next = 0; i < count; i++) {
            int nearest = (int)((comers[dealt + i].bearing + 180.0) / 360 * room);
            next = CLAMP(nearest, next, room - (count - i));
            comers[dealt + i].to = g_array_index(places, amble_point, next++);
        }
        dealt += count;
        empty = room > 0 ? 0 : empty + 1;
    }
    return dealt == total ||
           FAIL(error, AMBLE_NO_GROUND,
                "the ground in sight of it has room for %d of the %d walkers, %.3g m apart", dealt,
                total, gathering->troop->spacing);
}

/* ---- Ways there ------------------------------------------------------------------------------ */

static amble_point corner_of(const Gathering *gathering, int index) {
    return amble_path_point(gathering->route, index)->at;
}

/* The furthest of the first few that it can make straight for. */
static int first_corner(const Gathering *gathering, const Comer *comer) {
    for (int i = MIN(gathering->corners, CORNERS_TRIED - 1); i > 0; i--) {
        amble_point corner = corner_of(gathering, i);
        if (can_walk(gathering, comer->from, &corner) &&
            !(fabs(corner.y - corner_of(gathering, i).y) > gathering->bulk.height))
            return i;
    }
    return 0;
}

static bool reaches_place(const Gathering *gathering, amble_point from, amble_point place) {
    amble_point wanted = place;
    if (!can_walk(gathering, from, &place))
        return false;
    return !amble_ground_mesh(gathering->terrain) ||
           (can_walk(gathering, gathering->goal, &wanted) &&
            fabs(wanted.y - place.y) < gathering->bulk.height);
}

/* Straight there if it can, and else by as little of the route as it needs. */
static amble_path *lane_for(const Gathering *gathering, const Comer *comer, amble_error *error) {
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(amble_waypoint));
    bool found = reaches_place(gathering, comer->from, comer->to);
    for (int i = found ? 0 : first_corner(gathering, comer); !found && i <= gathering->corners;
         i++) {
        amble_waypoint corner = {.at = corner_of(gathering, i)};
        g_array_append_val(points, corner);
        found = i > gathering->corners - CORNERS_TRIED &&
                reaches_place(gathering, corner.at, comer->to);
    }
    amble_waypoint end = {.at = {comer->to.x, NAN, comer->to.z}};
    g_array_append_val(points, end);
    amble_path_def def =
        amble_path_defaults(&g_array_index(points, amble_waypoint, 0), (int)points->len);
    return amble_path_create(&def, error);
}

static Gathering gathering_for(const Troop *troop, const amble_world *world,
                               const amble_ground *terrain, const amble_path *route) {
    Gathering gathering = {troop, terrain, route, .bulk = amble_bulk_defaults(),
                           .limits.size = sizeof(amble_limits)};
    while (amble_path_point(route, gathering.corners + 1))
        gathering.corners++;
    gathering.goal = corner_of(&gathering, gathering.corners);
    amble_walker first = troop->actors[0].walker;
    (void)amble_walker_get_limits(world, first, &gathering.limits, NULL);
    gathering.bulk.radius = amble_walker_radius(world, first);
    gathering.bulk.height = troop->members[0].height;
    gathering.bulk.step = gathering.limits.step_up;
    gathering.stride =
        STRIDE * leg_length_at(troop->breeds[0].model->rig, troop->members[0].height);
    return gathering;
}

bool amb_plan_gathering(const Troop *troop, const amble_world *world, const amble_ground *terrain,
                        const amble_path *route, amble_path **lanes, amble_error *error) {
    Gathering gathering = gathering_for(troop, world, terrain, route);
    g_autofree Comer *comers = amb_member_list(troop, sizeof(Comer), error);
    if (!comers)
        return false;
    locate(troop, world, comers);
    if (!deal_places(&gathering, comers, error))
        return false;
    for (const Comer *comer = comers; comer < comers + troop->count; comer++) {
        lanes[comer->member] = lane_for(&gathering, comer, error);
        if (!lanes[comer->member])
            return false;
    }
    return true;
}

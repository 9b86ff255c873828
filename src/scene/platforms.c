#include "scene/platforms.h"

#include "scene/platform_model.h"

#include <glib.h>
#include <math.h>

/* ---- Motion ---------------------------------------------------------------------------------- */

/* From 0 at the start to 1 at the far end. It sets off and arrives at rest. */
static double share_of_trip(const amble_scene_platform *plan, double time) {
    double one_way = (double)plan->wait + plan->seconds;
    double moving = fmax(fmod(time, one_way) - plan->wait, 0) / plan->seconds;
    double eased = moving * moving * (3 - 2 * moving);
    return fmod(time, 2 * one_way) < one_way ? eased : 1 - eased;
}

static void place(Platform *platform, int64_t tick) {
    const amble_scene_platform *plan = &platform->plan;
    double time = (double)tick / AMBLE_TICK_RATE;
    amble_point at = plan->at;
    if (!isnan(plan->to.x)) {
        double share = share_of_trip(plan, time);
        at.x += share * (plan->to.x - at.x);
        at.y += share * (plan->to.y - at.y);
        at.z += share * (plan->to.z - at.z);
    }
    float heading = (float)remainder(plan->heading + plan->turn * time, 360);
    platform->now.placement = (amble_placement){at, heading};
    platform->facing = amb_facing(heading);
}

static bool is_same_placement(amble_placement a, amble_placement b) {
    return a.position.x == b.position.x && a.position.y == b.position.y &&
           a.position.z == b.position.z && a.heading == b.heading;
}

bool amb_platforms_move(Platforms *platforms, int64_t tick, amble_world *world,
                        amble_error *error) {
    for (int i = 0; i < platforms->count; i++) {
        const amble_platform *now = &platforms->list[i].now;
        amble_placement from = now->placement;
        place(&platforms->list[i], tick);
        if (!is_same_placement(from, now->placement) &&
            !amble_world_move_support(world, now->support, from, now->placement, error))
            return false;
    }
    return true;
}

void amb_platforms_place(Platforms *platforms, int64_t tick) {
    for (int i = 0; i < platforms->count; i++)
        place(&platforms->list[i], tick);
}

amble_matrix amb_platform_matrix(const Platform *platform, amble_point origin) {
    amble_point at = platform->now.placement.position;
    float sine = platform->facing.x, cosine = platform->facing.z;
    return (amble_matrix){{{cosine, 0, sine, (float)(at.x - origin.x)},
                           {0, 1, 0, (float)(at.y - origin.y)},
                           {-sine, 0, cosine, (float)(at.z - origin.z)}}};
}

/* ---- Ground ---------------------------------------------------------------------------------- */

/* A point that is under the box does not meet it, and one inside it meets its top. */
static bool is_below(const Platform *platform, amble_point from) {
    amble_point top = platform->now.placement.position;
    amble_vec3 size = platform->now.size;
    Facing facing = platform->facing;
    double x = from.x - top.x, z = from.z - top.z;
    return from.y >= top.y - size.y && fabs(x * facing.z - z * facing.x) <= size.x / 2 &&
           fabs(x * facing.x + z * facing.z) <= size.z / 2;
}

static void look_down(void *context, amble_point origin, const amble_vec3 *offsets, amble_hit *hits,
                      int count) {
    const Platforms *platforms = context;
    /* If it refuses the points, their hits stay as they came: no ground. */
    (void)amble_ground_query(platforms->terrain, origin, offsets, hits, count, NULL);
    for (int i = 0; i < count; i++) {
        amble_point from = {origin.x + offsets[i].x, origin.y + offsets[i].y,
                            origin.z + offsets[i].z};
        for (int p = 0; p < platforms->count; p++) {
            const amble_platform *now = &platforms->list[p].now;
            float top = (float)(now->placement.position.y - origin.y);
            if (!(hits[i].height > top) && is_below(&platforms->list[p], from))
                hits[i] = (amble_hit){.height = top, .normal = {0, 1, 0}, .support = now->support};
        }
    }
}

amble_ground *amb_platforms_ground(Platforms *platforms, amble_error *error) {
    amble_callback_ground_def def = amble_callback_ground_defaults(look_down, platforms);
    def.walls = platforms->terrain;
    return amble_callback_ground_create(&def, error);
}

/* ---- The list -------------------------------------------------------------------------------- */

bool amb_platforms_add(Platforms *platforms, const amble_scene_platform *plan, amble_error *error) {
    amble_model *model = amb_platform_model(plan->size, error);
    if (!model)
        return false;
    platforms->list = g_renew(Platform, platforms->list, platforms->count + 1);
    Platform *platform = &platforms->list[platforms->count++];
    *platform = (Platform){
        .plan = *plan,
        .now = {.size = plan->size, .support = (uint32_t)platforms->count, .model = model}};
    place(platform, 0);
    return true;
}

void amb_platforms_clear(Platforms *platforms) {
    for (int i = 0; i < platforms->count; i++)
        amble_model_destroy((amble_model *)platforms->list[i].now.model);
    g_free(platforms->list);
}

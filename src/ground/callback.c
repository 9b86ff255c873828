/* Ground that the caller answers for. Nothing unsound passes through here in either direction. */
#include <math.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/vector.h"
#include "ground/ground.h"

#define LEAST_UPRIGHT 1e-3f /* of a unit normal: a face seen from above is not quite vertical */

typedef struct {
    amble_ground ground;
    amble_ground_callback look_down;
    void *context;
} CallbackGround;

static const amble_hit no_ground = {.height = NAN, .normal = {0, 1, 0}};

static bool is_a_place(amble_vec3 offset) {
    return isfinite(offset.x) && isfinite(offset.z) && !isnan(offset.y);
}

/* A normal of any length will do, and so will that of a triangle which is wound the wrong way. */
static amble_vec3 upward_unit(amble_vec3 given) {
    if (given.x == 0 && given.z == 0) /* most floors are level, and need no square root */
        return no_ground.normal;
    Vec normal = normalized(scaled(vec_from(given), given.y < 0 ? -1 : 1));
    if (!(absolute(length(normal) - 1) < 0.5f))
        return no_ground.normal;
    normal.y = at_least(normal.y, LEAST_UPRIGHT);
    return vec3_from(normal);
}

static bool is_a_height(float height, amble_point origin) {
    return fabs(origin.y + (double)height) <= (double)GREATEST_HEIGHT;
}

static void ask_batch(const CallbackGround *ground, amble_point origin, const amble_vec3 *offsets,
                      amble_hit *hits, int count) {
    amble_vec3 asked[AMBLE_GROUND_BATCH] = {0};
    for (int i = 0; i < count; i++) {
        if (is_a_place(offsets[i]))
            asked[i] = offsets[i];
        asked[i].y = clamp(asked[i].y, -2 * GREATEST_HEIGHT, 2 * GREATEST_HEIGHT);
        hits[i] = no_ground;
    }
    ground->look_down(ground->context, origin, asked, hits, count);
    for (int i = 0; i < count; i++) {
        if (is_a_place(offsets[i]) && is_a_height(hits[i].height, origin))
            hits[i].normal = upward_unit(hits[i].normal);
        else
            hits[i] = no_ground;
    }
}

static int batch_size(int left) {
    return left < AMBLE_GROUND_BATCH ? left : AMBLE_GROUND_BATCH;
}

static void callback_hits(const amble_ground *ground, amble_point origin, const amble_vec3 *offsets,
                          amble_hit *hits, int count) {
    for (int done = 0; done < count; done += batch_size(count - done))
        ask_batch((const CallbackGround *)ground, origin, offsets + done, hits + done,
                  batch_size(count - done));
}

static void callback_heights(const amble_ground *ground, amble_point origin,
                             const amble_vec3 *offsets, float *heights, int count) {
    for (int done = 0; done < count; done += batch_size(count - done)) {
        amble_hit hits[AMBLE_GROUND_BATCH];
        int size = batch_size(count - done);
        ask_batch((const CallbackGround *)ground, origin, offsets + done, hits, size);
        for (int i = 0; i < size; i++)
            heights[done + i] = hits[i].height;
    }
}

static const GroundKind callback_kind = {
    .heights = callback_heights, .hits = callback_hits, .may_change = true};

amble_ground *amble_callback_ground_create(const amble_callback_ground_def *def,
                                           amble_error *error) {
    amble_callback_ground_def known = amble_callback_ground_defaults(NULL, NULL);
    if (!amb_read_sized(&known, def, "callback ground definition", error))
        return NULL;
    if (!known.look_down) {
        amb_fail(error, AMBLE_INVALID, "the ground's callback is null");
        return NULL;
    }
    CallbackGround *ground = amb_allocate(&known.allocator, 1, sizeof *ground, error);
    if (!ground)
        return NULL;
    const Mesh *walls = known.walls ? known.walls->mesh : NULL;
    *ground = (CallbackGround){
        {&callback_kind, known.allocator, walls, true}, known.look_down, known.context};
    return &ground->ground;
}

#include "io/bake/take.h"

#include "model/failure.h"

#include <float.h>
#include <math.h>

/* Changes smaller than this, relative to the value, are the rounding of the matrices. */
static const float ROUNDING = 16 * FLT_EPSILON;

Take amb_take_create(const amble_rig *rig, int frame_count) {
    return (Take){rig, frame_count, 0, g_new0(JointTracks, amble_rig_joint_count(rig))};
}

void amb_take_clear(Take *take) {
    for (int joint = 0; joint < amble_rig_joint_count(take->rig); joint++)
        for (Property property = 0; property < PROPERTY_COUNT; property++)
            g_free(take->joints[joint].keys[property]);
    g_free(take->joints);
}

/* q and -q are one rotation, but blending across the change would spin the joint right round. */
static void keep_sign(float *rotation, const float *previous) {
    float agreement = 0;
    for (int i = 0; i < 4; i++)
        agreement += rotation[i] * previous[i];
    for (int i = 0; agreement < 0 && i < 4; i++)
        rotation[i] = -rotation[i];
}

static bool start_track(const Take *take, JointTracks *tracks, Property property) {
    size_t width = (size_t)property_width(property);
    float *keys = tracks->keys[property] = g_try_new(float, width * take->frame_count);
    for (int frame = 0; keys && frame < take->recorded; frame++)
        memcpy(keys + width * frame, tracks->first.of[property], width * sizeof *keys);
    return keys;
}

/* A value within `tolerance` of the first starts no track. */
static bool record_key(const Take *take, JointTracks *tracks, Property property, float *value,
                       float tolerance) {
    size_t width = (size_t)property_width(property), frame = (size_t)take->recorded;
    const float *first = tracks->first.of[property], *keys = tracks->keys[property];
    if (property == ROTATION)
        keep_sign(value, keys ? keys + width * (frame - 1) : first);
    bool changed = false;
    for (size_t i = 0; i < width; i++)
        changed |= fabsf(value[i] - first[i]) > tolerance;
    if (!keys && changed && !start_track(take, tracks, property))
        return false;
    if (tracks->keys[property])
        memcpy(tracks->keys[property] + width * frame, value, width * sizeof *value);
    return true;
}

/* In the rig's metres. Positions are rounded more coarsely the further out a walker is. */
static float translation_tolerance(const Take *take, const amble_matrix *root) {
    float scale = hypotf(hypotf(root->m[0][0], root->m[1][0]), root->m[2][0]);
    float distance = hypotf(hypotf(root->m[0][3], root->m[1][3]), root->m[2][3]);
    return ROUNDING * amble_rig_height(take->rig) + 2 * FLT_EPSILON * distance / scale;
}

static bool record_joint(Take *take, int joint, const amble_matrix *matrices, float slack) {
    int parent = amble_rig_joint(take->rig, joint)->parent;
    amble_matrix local =
        parent < 0 ? matrices[joint] : amb_relative_to(&matrices[parent], &matrices[joint]);
    Transform now = amb_decompose(&local);
    JointTracks *tracks = &take->joints[joint];
    if (take->recorded == 0) {
        tracks->first = now;
        if (parent < 0 && !start_track(take, tracks, TRANSLATION))
            return false;
    }
    const float *scale = now.of[SCALE];
    float largest = fmaxf(fabsf(scale[0]), fmaxf(scale[1], scale[2]));
    return record_key(take, tracks, TRANSLATION, now.of[TRANSLATION], slack) &&
           record_key(take, tracks, ROTATION, now.of[ROTATION], ROUNDING) &&
           record_key(take, tracks, SCALE, now.of[SCALE], ROUNDING * largest);
}

bool amb_take_record(Take *take, const amble_matrix *matrices, amble_error *error) {
    if (!matrices)
        return FAIL(error, AMBLE_STALE, "a walker has been removed from the player's world");
    float slack = translation_tolerance(take, &matrices[0]);
    for (int joint = 0; joint < amble_rig_joint_count(take->rig); joint++)
        if (!record_joint(take, joint, matrices, slack))
            return FAIL(error, AMBLE_OUT_OF_MEMORY, "no memory for %d frames", take->frame_count);
    take->recorded++;
    return true;
}

/* The clips that a file brings, as tracks of keys. */
#include "io/asset/assimp.h"

#include <math.h>

static const double USUAL_TICK_RATE = 25; /* of a clip that states none */

/* Gives its time, in ticks. */
static double read_key(const struct aiNodeAnim *channel, Property property, unsigned key,
                       float *values) {
    if (property != ROTATION) {
        struct aiVectorKey at =
            (property == TRANSLATION ? channel->mPositionKeys : channel->mScalingKeys)[key];
        memcpy(values, (float[]){at.mValue.x, at.mValue.y, at.mValue.z}, 3 * sizeof *values);
        return at.mTime;
    }
    struct aiQuaternion q = channel->mRotationKeys[key].mValue;
    float size = hypotf(hypotf(q.x, q.y), hypotf(q.z, q.w));
    memcpy(values, (float[]){q.x / size, q.y / size, q.z / size, q.w / size}, 4 * sizeof *values);
    return channel->mRotationKeys[key].mTime;
}

/* Keys that glTF could not hold are left out. */
static void read_track(Import *import, const struct aiNodeAnim *channel, double tick_rate,
                       AssetTrack track) {
    unsigned keys = (unsigned[]){channel->mNumPositionKeys, channel->mNumRotationKeys,
                                 channel->mNumScalingKeys}[track.property];
    size_t width = (size_t)property_width(track.property);
    if (keys == 0)
        return;
    track.times = g_new(float, keys);
    track.values = g_new(float, keys *width);
    for (unsigned key = 0; key < keys; key++) {
        float *values = &track.values[track.count * width];
        float time = (float)(read_key(channel, track.property, key, values) / tick_rate);
        bool is_later = track.count ? time > track.times[track.count - 1] : time >= 0;
        if (is_later && isfinite(time + values[0] + values[1] + values[2]))
            track.times[track.count++] = time;
    }
    g_array_append_val(import->asset->tracks, track);
}

static void read_clip(Import *import, const struct aiAnimation *clip) {
    int index = (int)import->asset->clip_names->len;
    double tick_rate = clip->mTicksPerSecond > 0 ? clip->mTicksPerSecond : USUAL_TICK_RATE;
    g_ptr_array_add(import->asset->clip_names, g_utf8_make_valid(clip->mName.data, -1));
    g_autofree bool *is_moved = NEW_ITEMS(bool, import->nodes->len);
    for (unsigned i = 0; i < clip->mNumChannels; i++) {
        int node = amb_import_find_node(import, &clip->mChannels[i]->mNodeName);
        if (node < 0 || is_moved[node])
            continue;
        is_moved[node] = true;
        for (Property property = TRANSLATION; property < PROPERTY_COUNT; property++)
            read_track(import, clip->mChannels[i], tick_rate,
                       (AssetTrack){.clip = index, .node = node, .property = property});
    }
}

void amb_import_clips(Import *import) {
    for (unsigned i = 0; i < import->scene->mNumAnimations; i++)
        read_clip(import, import->scene->mAnimations[i]);
}

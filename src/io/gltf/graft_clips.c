/* Copies the clips that a model brought, from glTF or from an asset's tracks, onto each copy. */
#include "io/gltf/grafting.h"

static bool can_morph(const Graft *graft, int bone) {
    int mesh = index_in(json_array_get(graft->nodes, (size_t)bone), "mesh");
    const json_t *primitives =
        json_object_get(amb_gltf_item(graft->gltf, "meshes", mesh), "primitives");
    return json_object_get(json_array_get(primitives, 0), "targets") != NULL;
}

static bool copy_channel(Graft *graft, const json_t *clip, const json_t *channel, json_t *to,
                         amble_error *error) {
    const json_t *target = json_object_get(channel, "target");
    const json_t *from =
        json_array_get(json_object_get(clip, "samplers"), (size_t)index_in(channel, "sampler"));
    int node = index_in(target, "node");
    if (node < 0 || graft->source->bone_of[node] < 0)
        return true;
    if (!from || !text_in(target, "path"))
        return FAIL(error, AMBLE_INVALID, "it has no sampler or no path");
    if (g_str_equal(text_in(target, "path"), "weights") &&
        !can_morph(graft, graft->source->bone_of[node]))
        return true; /* its mesh shows nothing, and was left out */
    json_t *sampler = json_object();
    copy_member(from, sampler, "interpolation");
    amb_gltf_add_channel(to, sampler, graft->source->bone_of[node], text_in(target, "path"));
    return amb_copy_accessor(graft, from, sampler, "input", USE_TIMES, error) &&
           amb_copy_accessor(graft, from, sampler, "output", USE_PLAIN, error);
}

static bool copy_source_clips(Graft *graft, json_t *clips, amble_error *error) {
    for (int i = 0; i < source_count(graft->source, "animations"); i++) {
        const json_t *from = source_item(graft->source, "animations", i);
        const json_t *channels = json_object_get(from, "channels");
        json_t *clip = json_object();
        json_array_append_new(clips, clip);
        amb_copy_labels(from, clip);
        for (size_t k = 0; k < json_array_size(channels); k++)
            if (!copy_channel(graft, from, json_array_get(channels, k), clip, error))
                return FAIL_AT(error, "animations[%d].channels[%zu]", i, k);
    }
    return true;
}

static void add_track(Gltf *gltf, const AssetTrack *track, json_t *clip) {
    Property property = track->property;
    int width = property_width(property);
    int times = amb_gltf_add_floats(gltf, track->times, sizeof(float), 1, track->count, USE_TIMES);
    int values = amb_gltf_add_floats(gltf, track->values, width * sizeof(float), width,
                                     track->count, USE_PLAIN);
    json_t *sampler = json_pack("{s:i, s:i}", "input", times, "output", values);
    amb_gltf_add_channel(clip, sampler, track->node, amb_property_name(property));
}

static void add_asset_clips(Graft *graft, json_t *clips) {
    const Asset *asset = graft->asset;
    for (guint i = 0; i < asset->clip_names->len; i++)
        json_array_append_new(clips, json_pack("{s:s}", "name", asset->clip_names->pdata[i]));
    for (guint i = 0; i < asset->tracks->len; i++) {
        const AssetTrack *track = &g_array_index(asset->tracks, AssetTrack, i);
        if (track->count > 0)
            add_track(graft->gltf, track, json_array_get(clips, (size_t)track->clip));
    }
}

static void stamp_clip(Graft *graft, json_t *pattern) {
    const json_t *channels = json_object_get(pattern, "channels");
    if (json_array_size(channels) == 0 || graft->placements->len == 0)
        return;
    json_t *clip = json_copy(pattern);
    json_object_del(clip, "channels");
    for (guint copy = 0; copy < graft->placements->len; copy++) {
        for (size_t i = 0; i < json_array_size(channels); i++) {
            json_t *channel = json_deep_copy(json_array_get(channels, i));
            shift_index(json_object_get(channel, "target"), "node",
                        g_array_index(graft->placements, int, copy) + 1);
            amb_gltf_append(clip, "channels", channel);
        }
    }
    amb_gltf_add(graft->gltf, "animations", clip);
}

bool amb_graft_add_clips(Graft *graft, amble_error *error) {
    g_autoptr(json_t) clips = json_array();
    if (graft->source && !copy_source_clips(graft, clips, error))
        return FAIL_AT(error, "%s", graft->asset->path);
    if (graft->asset)
        add_asset_clips(graft, clips);
    for (size_t i = 0; i < json_array_size(clips); i++)
        stamp_clip(graft, json_array_get(clips, i));
    return true;
}

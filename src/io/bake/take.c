#include "io/bake/take.h"

#include <errno.h>
#include <fcntl.h>
#include <float.h>
#include <glib/gstdio.h>
#include <math.h>
#include <unistd.h>

/* Changes smaller than this, relative to the value, are the rounding of the matrices. */
static const float ROUNDING = 16 * FLT_EPSILON;

/* ---- The scratch file ------------------------------------------------------------------------ */

Spool amb_spool_beside(const Output *output) {
    return (Spool){.folder = g_path_get_dirname(output->target), .descriptor = -1};
}

void amb_spool_clear(Spool *spool) {
    if (spool->descriptor >= 0)
        close(spool->descriptor);
    g_free(spool->folder);
}

static bool fail_to_spool(amble_error *error) {
    return FAIL(error, AMBLE_SYSTEM, "cannot write it: %s", g_strerror(errno ? errno : EIO));
}

static bool spool_append(Spool *spool, const void *data, size_t size, amble_error *error) {
    if (spool->descriptor < 0) {
        g_autofree char *path = g_build_filename(spool->folder, ".amble-XXXXXX.keys", NULL);
        spool->descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR);
        if (spool->descriptor < 0 || g_unlink(path) != 0)
            return fail_to_spool(error);
    }
    for (size_t done = 0; done < size;) {
        ssize_t written = write(spool->descriptor, (const char *)data + done, size - done);
        if (written <= 0)
            return fail_to_spool(error);
        done += (size_t)written;
    }
    spool->size += (int64_t)size;
    return true;
}

/* ---- Recording ------------------------------------------------------------------------------- */

Take amb_take_create(Spool *spool, int item_count, int frame_count) {
    Take take = {.spool = spool, .item_count = item_count, .frame_count = frame_count};
    take.tracks = g_malloc0_n((size_t)item_count, sizeof *take.tracks);
    take.units = g_new(float, item_count);
    for (int item = 0; item < item_count; item++)
        take.units[item] = 1;
    return take;
}

void amb_take_clear(Take *take) {
    for (int item = 0; item < take->item_count; item++) {
        for (Property property = 0; property < PROPERTY_COUNT; property++) {
            g_free(take->tracks[item][property].block);
            g_clear_pointer(&take->tracks[item][property].offsets, g_array_unref);
        }
    }
    g_free(take->tracks);
    g_free(take->units);
}

/* q and -q are one rotation, but blending across the change would spin the joint right round. */
static void keep_sign(float *rotation, const float *previous) {
    float agreement = 0;
    for (int i = 0; i < 4; i++)
        agreement += rotation[i] * previous[i];
    for (int i = 0; agreement < 0 && i < 4; i++)
        rotation[i] = -rotation[i];
}

/* `slack` is in the translation's own units. */
static bool differ(Property property, const float *a, const float *b, float slack) {
    for (int i = 0; i < property_width(property); i++) {
        float tolerance = property == TRANSLATION ? slack
                          : property == SCALE     ? ROUNDING * fabsf(a[i])
                                                  : ROUNDING;
        if (fabsf(a[i] - b[i]) > tolerance)
            return true;
    }
    return false;
}

static void fill(float *keys, const float *value, size_t width, int frames) {
    for (int frame = 0; frame < frames; frame++)
        memcpy(keys + width * (size_t)frame, value, width * sizeof *keys);
}

static bool spill(const Take *take, Track *track, size_t width, amble_error *error) {
    if (!track->offsets)
        track->offsets = g_array_new(FALSE, FALSE, sizeof(int64_t));
    g_array_append_val(track->offsets, take->spool->size);
    return spool_append(take->spool, track->block, BLOCK_FRAMES * width * sizeof(float), error);
}

static bool record_key(const Take *take, int item, Property property, float *value, float slack,
                       amble_error *error) {
    static const float UPRIGHT[4] = {0, 0, 0, 1};
    Track *track = &take->tracks[item][property];
    size_t width = (size_t)property_width(property);
    int place = take->recorded % BLOCK_FRAMES;
    if (property == ROTATION)
        keep_sign(value, take->recorded ? track->last : UPRIGHT);
    memcpy(track->last, value, sizeof track->last);
    if (take->recorded == 0)
        memcpy(track->first, value, sizeof track->first);

    if (track->block && place == 0 && !spill(take, track, width, error))
        return false;
    if (!track->block && differ(property, track->first, value, slack / take->units[item])) {
        track->block = g_new(float, width *(size_t)MIN(take->frame_count, BLOCK_FRAMES));
        track->still = take->recorded / BLOCK_FRAMES;
        fill(track->block, track->first, width, place);
    }
    if (track->block)
        fill(track->block + width * (size_t)place, value, width, 1);
    return true;
}

bool amb_take_record(Take *take, const amble_transform *transforms, float slack,
                     amble_error *error) {
    for (int item = 0; item < take->item_count; item++) {
        Transform now = amb_transform_floats(&transforms[item]);
        for (Property property = 0; property < PROPERTY_COUNT; property++)
            if (!record_key(take, item, property, now.of[property], slack, error))
                return false;
    }
    take->recorded++;
    return true;
}

/* ---- Reading --------------------------------------------------------------------------------- */

bool amb_take_leaves(const Take *take, int item, Property property, const amble_transform *rest,
                     float slack) {
    const Track *track = &take->tracks[item][property];
    Transform values = amb_transform_floats(rest);
    if (property == ROTATION)
        keep_sign(values.of[ROTATION], track->first);
    return track->block ||
           differ(property, track->first, values.of[property], slack / take->units[item]);
}

int amb_take_block_count(const Take *take) {
    return (take->frame_count + BLOCK_FRAMES - 1) / BLOCK_FRAMES;
}

int amb_take_block_frames(const Take *take, int block) {
    return MIN(take->frame_count - block * BLOCK_FRAMES, BLOCK_FRAMES);
}

bool amb_take_read(const Take *take, int item, Property property, int block, float *keys,
                   amble_error *error) {
    const Track *track = &take->tracks[item][property];
    int frames = amb_take_block_frames(take, block);
    size_t width = (size_t)property_width(property), size = (size_t)frames * width * sizeof *keys;
    if (!track->block || block < track->still)
        fill(keys, track->first, width, frames);
    else if (block + 1 == amb_take_block_count(take))
        memcpy(keys, track->block, size);
    else if (pread(take->spool->descriptor, keys, size,
                   g_array_index(track->offsets, int64_t, block - track->still)) != (ssize_t)size)
        return fail_to_spool(error);
    return true;
}

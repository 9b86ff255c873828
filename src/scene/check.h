/* The ranges of a scene's values. Messages name a value by its path in a scene file. */
#ifndef AMBLE_SCENE_CHECK_H
#define AMBLE_SCENE_CHECK_H

#include "model/failure.h"

#include <amble/scene.h>

typedef struct Range {
    double low, high;
    const char *unit;
} Range;

static inline bool within(double value, Range range, const char *name, amble_error *error) {
    if (value >= range.low && value <= range.high)
        return true;
    return FAIL(error, AMBLE_INVALID, "%s: %.7g is out of range; it must be from %.8g to %.8g%s",
                name, value, range.low, range.high, range.unit);
}

/* For a size that amble chooses when it is 0. */
static inline bool unset_or_within(double value, Range range, const char *name,
                                   amble_error *error) {
    return value == 0 || within(value, range, name, error);
}

static inline bool given(const char *text, const char *name, amble_error *error) {
    return (text && *text) || FAIL(error, AMBLE_INVALID, "%s: a name is needed here", name);
}

static inline bool check_style(const amble_style *style, amble_error *error) {
    return amble_style_check(style, error) || FAIL_AT(error, "style");
}

bool amb_check_group(const amble_scene_walker *walker, amble_error *error);
#define MAX_HILLS_SAMPLES 8193

/* The field of a command that holds a cue of this kind, or NULL if there is no such kind. */
const char *amb_cue_name(amble_cue_kind kind);
/* Its message starts with the path from the cue down. */
bool amb_check_cue(const amble_cue *cue, amble_error *error);

bool amb_check_duration(double seconds, amble_error *error);

/* Each completes a message's path on the way up, and is always false. */
bool amb_fail_in_list(amble_error *error, const char *list, int index);
bool amb_fail_in_cue(amble_error *error, int index);
bool amb_fail_in_walker(amble_error *error, int entry);
bool amb_fail_in_scene(amble_error *error, const amble_scene *scene);

#endif

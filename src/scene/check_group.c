/* Whether the fields of a group are in range, and go together. */
#include "model/failure.h"
#include "scene/check.h"

#include <math.h>

static const Range COUNT = {1, AMBLE_MAX_WALKERS, ""};
static const Range SIZE = {0.001, 1000, " m"};
static const Range RADIUS = {0.001, 1e6, " m"};
static const Range PLACE = {-1e6, 1e6, " m"};
static const Range SCALE = {0.001, 1000, ""};
static const Range SHARE = {0, 1, ""};
static const Range SIZE_SPREAD = {0, 0.5, ""};
static const Range CADENCE = {1, 1000, " steps a minute"};
static const double SHARE_ROUNDING = 1e-5;

static bool goes_with(bool is_given, bool suits, const char *name, const char *what,
                      amble_error *error) {
    return !is_given || suits ||
           FAIL(error, AMBLE_INVALID, "group.%s: it goes with %s", name, what);
}

static bool check_matrix(const amble_matrix *matrix, amble_error *error) {
    const float(*m)[4] = matrix->m;
    double level = hypot((double)m[0][2], (double)m[2][2]);
    return within(m[0][3], PLACE, "its X", error) && within(m[1][3], PLACE, "its Y", error) &&
           within(m[2][3], PLACE, "its Z", error) &&
           within(hypot(hypot((double)m[0][1], (double)m[2][1]), m[1][1]), SCALE, "its scale",
                  error) &&
           ((m[1][1] > 0 && level > 0 && isfinite(level)) ||
            FAIL(error, AMBLE_INVALID,
                 "it lays the walker down; Y is up, and a walker faces along Z"));
}

static bool check_layout(const amble_scene_walker *walker, amble_error *error) {
    amble_layout layout = walker->layout;
    bool is_round = layout == AMBLE_LAYOUT_RINGS || layout == AMBLE_LAYOUT_SCATTER;
    if (!amble_layout_name(layout))
        return FAIL(error, AMBLE_INVALID, "group.layout: %d is no layout", (int)layout);
    if (!amble_face_name(walker->face))
        return FAIL(error, AMBLE_INVALID, "group.face: %d is no way to face", (int)walker->face);
    if (layout == AMBLE_LAYOUT_MATRICES && walker->count > walker->matrix_count)
        return FAIL(error, AMBLE_INVALID, "group.matrices: there are %d, for a count of %d",
                    walker->matrix_count, walker->count);
    for (int i = 0; i < walker->matrix_count; i++)
        if (!check_matrix(&walker->matrices[i], error))
            return FAIL_AT(error, "group.matrices[%d]", i);
    return unset_or_within(walker->spacing, SIZE, "group.spacing", error) &&
           unset_or_within(walker->columns, COUNT, "group.columns", error) &&
           unset_or_within(walker->radius, RADIUS, "group.radius", error) &&
           goes_with(walker->columns != 0, layout == AMBLE_LAYOUT_ROWS, "columns",
                     "the layout \"rows\"", error) &&
           goes_with(walker->radius != 0, is_round, "radius",
                     "the layouts \"rings\" and \"scatter\"", error) &&
           goes_with(walker->matrix_count > 0, layout == AMBLE_LAYOUT_MATRICES, "matrices",
                     "the layout \"matrices\"", error);
}

static bool check_mix(const amble_scene_walker *walker, amble_error *error) {
    if (walker->mix_count > AMBLE_MAX_MIX)
        return FAIL(error, AMBLE_LIMIT, "group.mix: it holds at most %d rigs", AMBLE_MAX_MIX);
    double shares = 0;
    for (int i = 0; i < walker->mix_count; i++) {
        const amble_scene_mix *mix = walker->mix[i];
        if (!given(mix->rig, "rig", error) || !within(mix->share, SHARE, "share", error) ||
            !unset_or_within(mix->height, SIZE, "height", error) ||
            !check_style(&mix->style, error))
            return amb_fail_in_list(error, "group.mix", i);
        shares += mix->share;
    }
    return shares <= 1 + SHARE_ROUNDING ||
           FAIL(
               error, AMBLE_INVALID,
               "group.mix: the shares add up to %g; the walker's own rig gets what they leave of 1",
               shares);
}

bool amb_check_group(const amble_scene_walker *walker, amble_error *error) {
    return within(walker->count, COUNT, "group.count", error) && check_layout(walker, error) &&
           check_mix(walker, error) &&
           within(walker->vary_size, SIZE_SPREAD, "group.vary.size", error) &&
           within(walker->vary_style, SHARE, "group.vary.style", error) &&
           within(walker->vary_phase, SHARE, "group.vary.phase", error) &&
           unset_or_within(walker->cadence, CADENCE, "group.cadence", error) &&
           goes_with(walker->cadence != 0, walker->in_step, "cadence", "\"in_step\": true",
                     error) &&
           goes_with(walker->vary_phase != 0, walker->in_step, "vary.phase",
                     "\"in_step\": true; out of step, each has its own phase already", error);
}

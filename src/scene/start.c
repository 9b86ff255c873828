#include "scene/start.h"

#include "model/failure.h"

#include <math.h>

static const float STEP = 0.25f, SPARE = 0.1f; /* leg lengths */
static const double PER_METRE = 1000;          /* a place is given to the millimetre */

static float scale_of(const amble_walker_def *def) {
    return def->height > 0 ? def->height / amble_rig_height(def->rig) : 1;
}

/* Wide enough for its soles, whichever way it faces. */
static amble_bulk bulk_of(const amble_walker_def *def) {
    float reach = 0, leg = amble_rig_leg_length(def->rig);
    for (int i = 0; i < amble_rig_leg_count(def->rig); i++) {
        const amble_leg *foot = amble_rig_leg(def->rig, i);
        reach = fmaxf(reach, hypotf(fmaxf(-foot->sole_low.x, foot->sole_high.x),
                                    fmaxf(-foot->sole_low.z, foot->sole_high.z)));
    }
    amble_bulk bulk = amble_bulk_defaults();
    bulk.radius = (reach + SPARE * leg) * scale_of(def);
    bulk.height = amble_rig_height(def->rig) * scale_of(def);
    bulk.step = STEP * leg * scale_of(def);
    return bulk;
}

static double rounded(double metres) {
    return round(metres * PER_METRE) / PER_METRE + 0.0; /* the sum makes 0 of -0 */
}

/* As a scene's "at" is written. Y is rounded up, since it picks the floor below. */
static char *describe_place(amble_point place, bool with_height) {
    if (!with_height)
        return g_strdup_printf("[%.12g, %.12g]", rounded(place.x), rounded(place.z));
    return g_strdup_printf("[%.12g, %.12g, %.12g]", rounded(place.x),
                           rounded(place.y + 2 / PER_METRE), rounded(place.z));
}

void amb_suggest_start(const amble_ground *terrain, const char *name, const amble_walker_def *def,
                       amble_error *error) {
    amble_bulk bulk = bulk_of(def);
    amble_point found;
    if (!amble_ground_nearest(terrain, def->at, &bulk, &found, NULL)) {
        set_error(error, error->status,
                  "%s, and nowhere on %s is there room for a body %.3g m tall; check its scale",
                  error->message, name, bulk.height);
        return;
    }
    g_autofree char *place = describe_place(found, amble_ground_mesh(terrain));
    set_error(error, error->status, "%s; the nearest place on %s that has some is %s",
              error->message, name, place);
}

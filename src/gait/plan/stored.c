/* A new float in a Planner or a Leg needs nothing here. A bool needs its seam, and an integer that
 * indexes, counts or is added to needs its check. */
#include "gait/plan/stored.h"

#include "base/seams.h"
#include "rig/style.h"

#define LONGEST_REACTION_TICKS (60 * AMBLE_TICK_RATE) /* a minute: far more than any walker has */

static const Seam PLANNER_SEAMS[] = {
    FLAGS(Planner, dodge.is_on, dodge.is_on, dodge.speed),
    FLAGS(Planner, way_is_known, way_is_known, wanted_gait),
    PADDING(Planner, jump, take_off_at),
    FLAGS(Planner, striding, striding, phase),
    FLAGS(Planner, blocked, stuck, course),
    PADDING(Planner, lateness, controller),
    FLAGS(Planner, controller.in_charge, controller.in_charge, controller.from),
    PADDING(Planner, controller.from.heading, controller.to),
    PADDING(Planner, controller.to.heading, controller.wanted_heading),
    FLAGS(Planner, controller.is_fresh, controller.is_fresh, controller.planned),
    PADDING(Planner, controller.climb, legs),
    END_OF_SEAMS};

static const Seam LEG_SEAMS[] = {FLAGS(Leg, settled, adrift, number), PADDING(Leg, end, order),
                                 FLAGS(Leg, order.is_new, order.is_new, order.seconds),
                                 PADDING(Leg, order.seconds, order.target), END_OF_SEAMS};

/* The two styles go first, less their sizes. The rest is copied whole from here on. */
#define REST offsetof(Planner, anchor)

static size_t offset_of_leg(int limb) {
    return offsetof(Planner, legs) - REST + (size_t)limb * sizeof(Leg);
}

size_t amb_stored_planner_bytes(int limb_count) {
    return 2 * STYLE_BYTES + offset_of_leg(limb_count);
}

void amb_store_planner(unsigned char *bytes, const Planner *planner, int limb_count) {
    store_style(bytes, &planner->style);
    store_style(bytes + STYLE_BYTES, &planner->given_style);
    unsigned char *rest = bytes + 2 * STYLE_BYTES;
    memcpy(rest, (const char *)planner + REST, offset_of_leg(limb_count));
    clear_seams(rest, REST, PLANNER_SEAMS);
    for (int limb = 0; limb < limb_count; limb++)
        clear_seams(rest + offset_of_leg(limb), 0, LEG_SEAMS);
}

void amb_load_planner(Planner *planner, const unsigned char *bytes, int limb_count) {
    planner->style = loaded_style(bytes);
    planner->given_style = loaded_style(bytes + STYLE_BYTES);
    memcpy((char *)planner + REST, bytes + 2 * STYLE_BYTES, offset_of_leg(limb_count));
}

static bool is_leg_sound(const Leg *leg) {
    return are_seams_sound(leg, LEG_SEAMS) && is_tick_or_never(leg->lift_at) &&
           is_tick_or_never(leg->lands_at) && (unsigned)leg->mode <= LEG_TUCKED &&
           (unsigned)leg->order.mode <= LEG_TUCKED;
}

bool amb_is_planner_sound(const Planner *planner, int limb_count) {
    int walking = 0, asked_to_walk = 0;
    for (const Leg *leg = planner->legs; leg < planner->legs + limb_count; leg++) {
        if (!is_leg_sound(leg))
            return false;
        walking += leg->mode == LEG_WALKING;
        asked_to_walk += leg->order.mode == LEG_WALKING;
    }
    return walking > 0 && 2 * asked_to_walk >= limb_count &&
           are_seams_sound(planner, PLANNER_SEAMS) && is_tick(planner->planned_at) &&
           is_tick_or_never(planner->due) && is_tick(planner->urgent_until) &&
           is_tick(planner->absorbing_until) && is_tick_or_never(planner->take_off_at) &&
           amb_has_gait(limb_count, planner->wanted_gait) &&
           amb_has_gait(limb_count, planner->gait) && (unsigned)planner->footing <= CARRIED &&
           planner->last_limb >= 0 && planner->last_limb < limb_count && planner->reaction >= 0 &&
           planner->reaction <= LONGEST_REACTION_TICKS;
}

/* From a character's skeleton to a rig that walks. */
#include "rig/character/anatomy.h"

/* Shares of a leg's length. */
#define SOLE_DEPTH 0.012f /* a modelled sole is never quite flat */
#define FOOT_ROOM 0.6f    /* from an ankle, within which a loose bone belongs to the foot */
#define FOOT_HEIGHT 0.1f  /* and above it */

/* Times the usual, for a body that has no knees to lift its feet with. */
#define WADDLE_SWAY 1.3f
#define WADDLE_STRIDE 0.74f
#define WADDLE_STEP_HEIGHT 0.5f

static void mark_subtree(Anatomy *anatomy, int top) {
    for (int rank = bone_of(anatomy, top)->rank; rank < bone_of(anatomy, top)->end_rank; rank++)
        anatomy->traits[anatomy->skeleton->order[rank]].is_in_leg = true;
}

static bool trace_legs(Anatomy *anatomy) {
    for (FoundLeg *leg = anatomy->legs; leg < anatomy->legs + anatomy->leg_count; leg++) {
        if (!amb_trace_leg(anatomy, leg))
            return false;
        mark_subtree(anatomy, leg->branch.hip);
    }
    for (FoundLeg *leg = anatomy->legs; leg < anatomy->legs + anatomy->leg_count; leg++) {
        int control = leg->branch.control;
        if (control >= 0 && anatomy->traits[control].is_in_leg)
            return amb_draft_refuse(
                anatomy->draft,
                "%s would be the foot of two legs. Name each leg's foot in a rig file",
                amb_bone_label(anatomy->skeleton, control).text);
        if (control >= 0)
            mark_subtree(anatomy, control);
    }
    return true;
}

/* The leg at whose foot the whole of a subtree lies, or NULL. */
static const FoundLeg *foot_around(const Anatomy *anatomy, int top) {
    const FoundLeg *nearest = anatomy->legs;
    for (const FoundLeg *leg = anatomy->legs; leg < anatomy->legs + anatomy->leg_count; leg++)
        if (distance_between(leg->ankle_at, place_of(anatomy, top)) <
            distance_between(nearest->ankle_at, place_of(anatomy, top)))
            nearest = leg;
    float aside = absolute(nearest->ankle_at.x - anatomy->hips.x) / 2;
    for (int rank = bone_of(anatomy, top)->rank; rank < bone_of(anatomy, top)->end_rank; rank++) {
        int bone = anatomy->skeleton->order[rank];
        Vec off = subtract(place_of(anatomy, bone), nearest->ankle_at);
        Points points = own_points(anatomy, bone);
        float reach = farthest_from(points, origin_of(anatomy, bone)) * anatomy->skeleton->def.unit;
        if (anatomy->traits[bone].is_in_leg ||
            length(off) + reach > (FOOT_ROOM + FOOT_HEIGHT) * nearest->length ||
            off.y > FOOT_HEIGHT * nearest->length || absolute(off.x) > aside)
            return NULL;
    }
    return nearest;
}

/* Heel and toe controls lie loose around a foot. The end of a tail that drags there does not. */
static void gather_loose_bones(Anatomy *anatomy) {
    for (int rank = 0; rank < anatomy->skeleton->count; rank++) {
        int bone = anatomy->skeleton->order[rank], parent = bone_of(anatomy, bone)->parent;
        Trait *trait = &anatomy->traits[bone];
        if (trait->is_in_leg || (parent >= 0 && !is_under(anatomy, anatomy->pelvis, parent) &&
                                 is_under(anatomy, parent, anatomy->pelvis)))
            continue;
        trait->foot = foot_around(anatomy, bone);
        if (trait->foot)
            mark_subtree(anatomy, bone);
    }
}

/* They move as their foot did while the legs were relaxed. */
static void bring_loose_bones(Anatomy *anatomy) {
    for (int bone = 0; bone < anatomy->skeleton->count; bone++) {
        const FoundLeg *leg = anatomy->traits[bone].foot;
        if (!leg)
            continue;
        int foot = leg->ankle >= 0            ? leg->ankle
                   : leg->branch.control >= 0 ? leg->branch.control
                                              : leg->bones[leg->count - 1];
        Frame to_skeleton = inverted(frame_from(&anatomy->draft->rig->skeleton.to_body));
        amb_draft_move(anatomy->draft, bone,
                       chained(amb_draft_motion(anatomy->draft, foot), to_skeleton));
    }
}

static void keep_hints(const Anatomy *anatomy) {
    amble_rig *rig = anatomy->draft->rig;
    for (const FoundLeg *leg = anatomy->legs; leg < anatomy->legs + anatomy->leg_count; leg++)
        rig->leg_hints[rig->leg_hint_count++] =
            (amble_leg_hint){leg->bones[0],       leg->ankle,           leg->toe,
                             leg->branch.control, vec3_from(leg->knee), leg->hint.stance};
}

static void choose_style(const Anatomy *anatomy) {
    if (anatomy->skeleton->def.style || anatomy->leg_count > 2 || anatomy->legs[0].count > 1)
        return;
    anatomy->draft->rig->style.sway = WADDLE_SWAY;
    anatomy->draft->rig->style.step_height = WADDLE_STEP_HEIGHT;
    anatomy->draft->rig->style.stride = WADDLE_STRIDE;
}

static void work_out(Anatomy *anatomy) {
    if (!amb_find_footing(anatomy) || !trace_legs(anatomy))
        return;
    amb_find_facing(anatomy);
    amb_find_knees(anatomy);
    keep_hints(anatomy);
    gather_loose_bones(anatomy);
    amb_find_roles(anatomy);
    amb_relax_legs(anatomy);
    bring_loose_bones(anatomy);
    amb_relax_arms(anatomy);
    amb_clear_ground(anatomy);
    amb_add_joints(anatomy);
    choose_style(anatomy);
    amb_report_anatomy(anatomy);
    anatomy->draft->sole_depth = anatomy->has_mesh ? SOLE_DEPTH * anatomy->leg_length : 0;
}

amble_rig *amb_rig_from_character(const Skeleton *skeleton, amble_error *error) {
    Draft draft;
    if (!amb_draft_open(&draft, skeleton, error))
        return NULL;
    Anatomy anatomy;
    if (amb_anatomy_open(&anatomy, &draft))
        work_out(&anatomy);
    amb_anatomy_close(&anatomy);
    return amb_draft_finish(&draft, error);
}

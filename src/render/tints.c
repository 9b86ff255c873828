#include "tints.h"

#include <glib.h>

static const Tint HIGHLIGHT = {1, 0.08f, 0.55f, 1}; /* a colour that no built-in body has */
static const float LEG_STRENGTH = 1.25f;

amble_color amble_leg_color(const amble_rig *rig, int leg) {
    static const amble_color LEFT[] = {
        {0.05f, 0.62f, 1}, {0.1f, 0.9f, 0.45f}, {0.55f, 0.4f, 1}, {0.3f, 0.95f, 0.95f}};
    static const amble_color RIGHT[] = {
        {1, 0.3f, 0.12f}, {1, 0.85f, 0.1f}, {0.85f, 0.1f, 0.25f}, {1, 0.6f, 0.45f}};
    if (!rig || !amble_rig_leg(rig, leg))
        return (amble_color){0};
    bool left = is_on_left(amble_rig_leg(rig, leg));
    size_t before = 0; /* on its side */
    for (int i = 0; i < leg; i++)
        before += is_on_left(amble_rig_leg(rig, i)) == left;
    return (left ? LEFT : RIGHT)[before % G_N_ELEMENTS(LEFT)];
}

static bool moves_with(const amble_rig *rig, int joint, int ancestor) {
    while (joint > ancestor)
        joint = amble_rig_joint(rig, joint)->parent;
    return joint == ancestor;
}

static Tint leg_tint(const amble_rig *rig, int leg) {
    amble_color color = amble_leg_color(rig, leg);
    return (Tint){LEG_STRENGTH * color.r * color.r, LEG_STRENGTH * color.g * color.g,
                  LEG_STRENGTH * color.b * color.b, LEG_STRENGTH};
}

Tint *amb_tints_create(const amble_rig *rig, const amble_frame_def *def) {
    if (def->highlight < 0 && !def->color_legs)
        return NULL;
    Tint *tints = g_new0(Tint, amble_rig_joint_count(rig));
    for (int i = 0; i < amble_rig_joint_count(rig); i++) {
        int leg = amble_rig_joint(rig, i)->leg;
        if (def->highlight >= 0 && moves_with(rig, i, def->highlight))
            tints[i] = HIGHLIGHT;
        else if (def->color_legs && leg >= 0)
            tints[i] = leg_tint(rig, leg);
    }
    return tints;
}

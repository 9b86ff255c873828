#include "io/bake/names.h"

char *amb_written_name(const amble_rig *rig, int bone) {
    const char *name = amble_rig_bone(rig, bone)->name;
    return *name ? g_utf8_make_valid(name, -1) : g_strdup_printf("bone_%d", bone);
}

const char *amb_claim_name(GHashTable *taken, const char *name) {
    char *unique = g_strdup(name);
    for (guint number = 2; g_hash_table_contains(taken, unique); number++) {
        g_free(unique);
        unique = g_strdup_printf("%s_%u", name, number);
    }
    g_hash_table_add(taken, unique);
    return unique;
}

int amb_foot_bone(const amble_rig *rig, const amble_leg *leg) {
    const amble_joint *at = amble_rig_joint(rig, leg->foot);
    const amble_leg_hint *hint = amble_rig_leg_hint(rig, at->leg);
    if (hint && hint->foot >= 0)
        return hint->foot;
    while (at->bone < 0 && at->parent >= 0)
        at = amble_rig_joint(rig, at->parent);
    return MAX(at->bone, 0);
}

bool amb_is_left_leg(const amble_leg *leg) {
    return leg->sole_low.x + leg->sole_high.x > 0;
}

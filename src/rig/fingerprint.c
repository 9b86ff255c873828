/* What tells one rig from another, in any process. */
#include "base/digest.h"
#include "base/seams.h"
#include "rig/rig.h"

/* Every field between these two takes four bytes, so there is no padding among them. */
#define DIGEST_FIELDS(Type, item, first, last, seed)                                               \
    amb_digest((const char *)(item) + offsetof(Type, first),                                       \
               END_OF_FIELD(Type, last) - offsetof(Type, first), seed)

static uint64_t digest_text(const char *text, uint64_t seed) {
    return amb_digest(text, strlen(text), seed);
}

uint64_t amb_rig_fingerprint(const amble_rig *rig) {
    uint64_t digest = digest_text(rig->name, rig->skeleton.is_mechanism);
    for (int i = 0; i < rig->joint_count; i++)
        digest = DIGEST_FIELDS(amble_joint, &rig->joints[i], parent, center,
                               digest_text(rig->joints[i].name, digest));
    for (int i = 0; i < rig->marker_count; i++)
        digest = DIGEST_FIELDS(amble_marker, &rig->markers[i], joint, matrix,
                               digest_text(rig->markers[i].name, digest));
    for (const amble_leg *leg = rig->legs; leg < rig->legs + rig->leg_count; leg++)
        digest =
            DIGEST_FIELDS(amble_leg, leg, foot, foot_high,
                          amb_digest(leg->joints, (size_t)leg->joint_count * sizeof(int), digest));
    digest = amb_digest(rig->parts, (size_t)rig->part_count * sizeof *rig->parts, digest);
    digest = amb_digest(rig->surface, (size_t)rig->surface_count * sizeof *rig->surface, digest);
    digest = amb_digest(&rig->strain, sizeof rig->strain, digest);
    digest = DIGEST_FIELDS(amble_rig, rig, height, leg_length, digest);
    return DIGEST_FIELDS(amble_style, &rig->style, stride, idle, digest);
}

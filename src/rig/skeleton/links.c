/* Plain parts, for a skeleton that has no mesh to show. */
#include "base/memory.h"
#include "rig/skeleton/draft.h"

#define KNOB 1.3f      /* of a link's thickness */
#define THICKEST 0.45f /* of its length, so that fingers stay apart */
#define SHORTEST 0.05f /* of the thickness; there is nothing to show below it */
#define NEARLY_ALONG 0.9f

static const amble_material PALE = {{0.80f, 0.80f, 0.77f}, 0, 0.5f, 0};
static const amble_material DARK = {{0.24f, 0.27f, 0.31f}, 0.2f, 0.4f, 0};

void amb_draft_part(Draft *draft, int joint, amble_shape shape, Frame box, bool is_dark) {
    amble_rig *rig = draft->rig;
    if (!draft_is_sound(draft))
        return;
    amble_part *parts = amb_reserve(&rig->allocator, rig->parts, &draft->part_room,
                                    rig->part_count + 1, sizeof *parts, &draft->mistake);
    if (!parts)
        return;
    rig->parts = parts;
    Frame on_joint = chained(inverted(frame_from(&rig->joints[joint].rest)), box);
    parts[rig->part_count++] =
        (amble_part){joint, shape, matrix_from(on_joint), is_dark ? DARK : PALE};
}

void amb_draft_link(Draft *draft, int joint, Vec from, Vec to, float thickness) {
    Vec line = subtract(to, from), along = normalized(line);
    Vec other = absolute(along.x) < NEARLY_ALONG ? (Vec){1, 0, 0} : (Vec){0, 1, 0};
    Vec z = normalized(cross(other, along)), x = cross(along, z);
    Frame box = {{scaled(x, thickness), line, scaled(z, thickness)}, add_scaled(from, line, 0.5f)};
    amb_draft_part(draft, joint, AMBLE_SHAPE_CAPSULE, box, false);
}

void amb_draft_ball(Draft *draft, int joint, Vec center, float diameter) {
    Frame box = box_at(center, (Vec){diameter, diameter, diameter});
    amb_draft_part(draft, joint, AMBLE_SHAPE_SPHERE, box, true);
}

void amb_draft_links(Draft *draft, float thickness) {
    const amble_rig *rig = draft->rig;
    for (int i = 1; i < rig->joint_count; i++) {
        const amble_joint *joint = &rig->joints[i];
        Vec from = frame_from(&rig->joints[joint->parent].rest).origin;
        Vec to = frame_from(&joint->rest).origin;
        float span = length(subtract(to, from)), own = lesser(thickness, THICKEST * span);
        if (span < SHORTEST * thickness || joint->role == AMBLE_ROLE_TOE)
            continue;
        amb_draft_link(draft, joint->parent, from, to, own);
        if (joint->role != AMBLE_ROLE_ANKLE)
            amb_draft_ball(draft, i, to, KNOB * own);
    }
}

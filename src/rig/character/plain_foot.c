/* Gives a foot that has no surface something to stand on: a ball, or a slab with a toe. */
#include "rig/character/anatomy.h"

/* Leg lengths, after a person's shoe. */
#define LOWEST_ANKLE 0.02f /* so that even an ankle on the floor has a foot */
#define PEG_ANKLE 0.05f    /* a lower one with no bone ahead of it is only the leg's tip */
#define SLAB_WIDTH 0.1f
#define SLAB_THICKNESS 0.045f
#define HEEL 0.06f       /* behind the ankle */
#define BIPED_TOES 0.18f /* the least ahead of it, for a body that needs them to balance */
#define PAW_TOES 0.08f   /* and for one on more legs */

#define FARTHEST_BALL 0.9f /* of the way to the tip, which leaves the toe some length */
#define HIGH_ANKLE 1.5f    /* slabs over the floor, from where a post joins the two */
#define POST_WIDTH 0.7f    /* of the slab's */

/* How far the foot's bones reach ahead of its ankle. */
static float reach_of_bones(const Anatomy *anatomy, const FoundLeg *leg) {
    if (!has_free_foot(leg))
        return 0;
    const Bone *foot = bone_of(anatomy, foot_bone(leg));
    float reach = 0;
    for (int rank = foot->rank; rank < foot->end_rank; rank++) {
        Vec at = place_of(anatomy, anatomy->skeleton->order[rank]);
        reach = greater(reach, at.z - leg->ankle_at.z);
    }
    return reach;
}

typedef struct {
    Vec under_ankle; /* halfway through it */
    float width, thickness;
} Slab;

/* A length of it, measured ahead of the ankle. */
static void add_slab(Draft *draft, int joint, Slab slab, float from, float to) {
    Frame box = box_at(slab.under_ankle, (Vec){slab.width, slab.thickness, to - from});
    box.origin.z += (to + from) / 2;
    amb_draft_part(draft, joint, AMBLE_SHAPE_BOX, box, true);
}

void amb_add_plain_foot(Anatomy *anatomy, const FoundLeg *leg, int ankle, int toe) {
    Draft *draft = anatomy->draft;
    Vec at = leg->ankle_at;
    float height = at_least(at.y - anatomy->floor, LOWEST_ANKLE * leg->length);
    float reach = reach_of_bones(anatomy, leg);
    bool is_biped = anatomy->leg_count == 2;
    bool is_peg = !is_biped && height < PEG_ANKLE * leg->length && reach < height;
    if (is_peg || is_splayed(anatomy, leg)) {
        amb_draft_ball(draft, ankle, at, 2 * height);
        return;
    }

    float thickness = lesser(height, SLAB_THICKNESS * leg->length);
    Slab slab = {{at.x, at.y - height + thickness / 2, at.z}, SLAB_WIDTH * leg->length, thickness};
    float tip = greater(reach, (is_biped ? BIPED_TOES : PAW_TOES) * leg->length);
    float ball = tip;
    if (toe >= 0)
        ball = clamp(place_of(anatomy, leg->toe).z - at.z, 0, FARTHEST_BALL * tip);
    add_slab(draft, ankle, slab, -HEEL * leg->length, ball);
    if (height > HIGH_ANKLE * thickness)
        amb_draft_link(draft, ankle, at, slab.under_ankle, POST_WIDTH * slab.width);
    if (toe >= 0)
        add_slab(draft, toe, slab, ball, tip);
}

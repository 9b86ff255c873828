/* Lets arms that are held out in a T or an A hang, as close to the body as its shape allows. */
#include "rig/character/anatomy.h"

#define LEAST_SPREAD 7  /* degrees from straight down */
#define MOST_SPREAD 50  /* likewise, however stout the body */
#define SLACK 6         /* an arm within this of where it would hang is left alone */
#define HELD_AHEAD 0.7f /* the sine; an arm that points further forward is holding something */
#define SOFT_ELBOW (8 * RADIANS_PER_DEGREE) /* the bend of an arm that hangs at ease */
#define ARMPIT 0.45f                        /* share of the arm that may touch the body */
#define THINNEST 0.05f                      /* of an arm's reach, as its radius */
#define THICKEST 0.3f                       /* likewise */
#define FLANK_DEPTH 0.4f /* likewise: before and behind the shoulder, where it may brush */
#define BARE_FLESH 0.06f /* of a leg, around the bones of a body with no mesh */
#define SIDE_NUDGE 0.01f /* of a leg, along an arm that starts in the very middle */

enum {
    SLICES = 12
};

typedef struct {
    int shoulder, elbow, wrist; /* the last two may be -1 */
    float side, reach, radius;
    float widths[SLICES]; /* of the body on its side, from the shoulder down by the arm's reach */
} Arm;

int amb_role_under(const Anatomy *anatomy, int top, amble_role role) {
    for (int rank = bone_of(anatomy, top)->rank; rank < bone_of(anatomy, top)->end_rank; rank++)
        if (anatomy->traits[anatomy->skeleton->order[rank]].role == role)
            return anatomy->skeleton->order[rank];
    return -1;
}

Vec amb_along_arm(const Anatomy *anatomy, int bone) {
    amble_role role = anatomy->traits[bone].role;
    int next = amb_role_under(anatomy, bone,
                              role == AMBLE_ROLE_SHOULDER ? AMBLE_ROLE_ELBOW : AMBLE_ROLE_WRIST);
    if (next >= 0 && next != bone)
        return subtract(place_of(anatomy, next), place_of(anatomy, bone));
    return amb_along_surface(anatomy, bone);
}

static void measure_arm(const Anatomy *anatomy, Arm *arm) {
    int last = arm->wrist >= 0 ? arm->wrist : arm->elbow >= 0 ? arm->elbow : arm->shoulder;
    int lower = arm->elbow >= 0 ? arm->elbow : arm->shoulder;
    arm->reach = distance_between(place_of(anatomy, arm->shoulder), place_of(anatomy, lower)) +
                 distance_between(place_of(anatomy, lower), place_of(anatomy, last)) +
                 amb_own_reach(anatomy, last);
    Points points = own_points(anatomy, lower);
    Vec line = normalized(amb_along_arm(anatomy, lower));
    float sum = 0, count = (float)(points.end - points.begin);
    for (const Vec *point = points.begin; point < points.end; point++)
        sum += length(across(
            subtract(amb_draft_place(anatomy->draft, *point), place_of(anatomy, lower)), line));
    arm->radius = clamp(sum / at_least(count, 1), THINNEST * arm->reach, THICKEST * arm->reach);
}

static bool is_in_an_arm(const Anatomy *anatomy, int bone) {
    while (bone >= 0 && anatomy->traits[bone].role != AMBLE_ROLE_SHOULDER)
        bone = bone_of(anatomy, bone)->parent;
    return bone >= 0;
}

static void measure_flank(const Anatomy *anatomy, Arm *arm) {
    Vec shoulder = place_of(anatomy, arm->shoulder);
    for (int i = 0; i < SLICES; i++)
        arm->widths[i] = -arm->reach;
    for (int bone = 0; bone < anatomy->skeleton->count; bone++) {
        Points points = own_points(anatomy, bone);
        if (is_in_an_arm(anatomy, bone) || amb_is_prop(anatomy, bone) ||
            (!anatomy->has_mesh && !anatomy->traits[bone].is_body))
            continue;
        Frame motion = amb_draft_motion(anatomy->draft, bone);
        float flesh = anatomy->has_mesh ? 0 : BARE_FLESH * anatomy->leg_length;
        for (const Vec *point = points.begin; point < points.end; point++) {
            Vec at = subtract(placed(motion, *point), shoulder);
            float slice = -at.y / arm->reach * SLICES;
            if (slice >= 0 && slice < SLICES && absolute(at.z) < FLANK_DEPTH * arm->reach)
                arm->widths[(int)slice] =
                    greater(arm->widths[(int)slice], arm->side * at.x + flesh);
        }
    }
}

static bool clears_the_body(const Arm *arm, Turn spread) {
    for (int i = 0; i < SLICES; i++) {
        float along = ((float)i + 0.5f) / SLICES / spread.cos;
        if (along > ARMPIT && along <= 1 &&
            along * arm->reach * spread.sin - arm->radius < arm->widths[i])
            return false;
    }
    return true;
}

/* Returns whether it had to be lowered. */
static bool lower_arm(Anatomy *anatomy, Arm *arm) {
    Vec upper = normalized(amb_along_arm(anatomy, arm->shoulder));
    float x = place_of(anatomy, arm->shoulder).x + upper.x * SIDE_NUDGE * anatomy->leg_length;
    arm->side = x < anatomy->hips.x ? -1 : 1;
    measure_arm(anatomy, arm);
    if (!(arm->reach > 0))
        return false;
    measure_flank(anatomy, arm);
    int spread = LEAST_SPREAD;
    while (spread < MOST_SPREAD &&
           !clears_the_body(arm, turn_of((float)spread * RADIANS_PER_DEGREE)))
        spread++;
    if (upper.z > HELD_AHEAD ||
        angle_of(arm->side * upper.x, -upper.y) < (float)(spread + SLACK) * RADIANS_PER_DEGREE)
        return false;
    Turn hang = turn_of((float)spread * RADIANS_PER_DEGREE);
    Basis swing = swing_between(upper, (Vec){arm->side * hang.sin, -hang.cos, 0});
    amb_draft_move(anatomy->draft, arm->shoulder,
                   turning_about(place_of(anatomy, arm->shoulder), swing));
    return true;
}

static void soften_elbow(Anatomy *anatomy, const Arm *arm) {
    Vec upper = amb_along_arm(anatomy, arm->shoulder), fore = amb_along_arm(anatomy, arm->elbow);
    if (angle_between(upper, fore) > STRAIGHT_ELBOW)
        return;
    Turn soft = turn_of(SOFT_ELBOW);
    Vec wanted = add_scaled(scaled(normalized(upper), soft.cos), (Vec){0, 0, 1}, soft.sin);
    amb_draft_move(anatomy->draft, arm->elbow,
                   turning_about(place_of(anatomy, arm->elbow), swing_between(fore, wanted)));
}

void amb_relax_arms(Anatomy *anatomy) {
    for (int bone = 0; bone < anatomy->skeleton->count && !anatomy->skeleton->def.keep_pose;
         bone++) {
        if (anatomy->traits[bone].role != AMBLE_ROLE_SHOULDER ||
            is_in_an_arm(anatomy, bone_of(anatomy, bone)->parent))
            continue;
        Arm arm = {.shoulder = bone,
                   .elbow = amb_role_under(anatomy, bone, AMBLE_ROLE_ELBOW),
                   .wrist = amb_role_under(anatomy, bone, AMBLE_ROLE_WRIST)};
        if (!lower_arm(anatomy, &arm))
            continue;
        anatomy->lowered_arms++;
        if (arm.elbow >= 0)
            soften_elbow(anatomy, &arm);
    }
}

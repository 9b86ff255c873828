/* Compiles a rig as a whole: its stance, and the order of its pose. */
#include "base/error.h"
#include "base/memory.h"
#include "gait/body/compile.h"

#define UPRIGHT_TWIST (-0.13f) /* radians of yaw for each metre of stride: 5 degrees in a walk */
#define LEVEL_TWIST (-0.16f)   /* the same, for a level pelvis on a spine that bends */
#define BIPED_RANGE 1.08f      /* of a leg's full stretch; it dips its pelvis to reach that far */
#define USABLE_REACH 0.95f     /* of a leg's full stretch */
#define NEIGHBOUR_ROOM 0.85f   /* of the distance between two feet of one side */
#define CLEARED_SLOPE 0.6f     /* rise over run, that a squat body's hands and hem must clear */
#define USUAL_DIP 0.15f        /* metres that a pelvis sinks on such a slope */
#define MOST_TILT 0.95f        /* share of the ground's tilt that such a body may take on */
#define LEAST_OVERHANG 1e-3f   /* metres out from the root; nearer points count as this far */
#define LEAST_RANGE 0.25f      /* metres, so that even cramped legs make some headway */
#define NARROWEST_STANCE 0.01f /* metres to a side; any less, and the feet are in one line */
#define TUCK_HEIGHT 0.36f      /* of the hips' height, that a carried foot is drawn up by */
#define TUCK_OUT 0.06f         /* metres, for a biped: clear of the leg that it stands on */
#define TUCK_BACK 0.2f         /* metres, the way that its knee folds it */

/* The root is midway between the feet, wherever the rig was built. */
static Vec center_on_feet(Body *body) {
    Vec middle = {0};
    for (int i = 0; i < body->limb_count; i++)
        middle = add_scaled(middle, vec_from(body->limbs[i].home), 1 / (float)body->limb_count);
    body->pelvis = vec3_from(subtract(vec_from(body->pelvis), middle));
    for (int i = 0; i < body->limb_count; i++) {
        Limb *limb = &body->limbs[i];
        limb->home = vec3_from(subtract(vec_from(limb->home), middle));
        limb->side = limb->home.x < 0 ? -1 : 1;
        body->hip_height += (body->pelvis.y + limb->hip.y) / (float)body->limb_count;
        body->half_stance = greater(body->half_stance, absolute(limb->home.x));
        body->half_length = greater(body->half_length, absolute(limb->home.z));
        body->radius = greater(body->radius, length(vec_from(limb->home)));
    }
    return middle;
}

static void pair_limbs(Body *body) {
    Limb *limbs = body->limbs;
    for (int i = 0; i < body->limb_count; i++)
        for (int j = 0; j < body->limb_count; j++)
            limbs[i].rank +=
                limbs[j].side == limbs[i].side && (limbs[j].home.z < limbs[i].home.z ||
                                                   (limbs[j].home.z == limbs[i].home.z && j < i));
    for (int i = 0; i < body->limb_count; i++) {
        limbs[i].opposite = -1;
        for (int j = 0; j < body->limb_count; j++)
            if (limbs[j].side != limbs[i].side && limbs[j].rank == limbs[i].rank)
                limbs[i].opposite = j;
    }
}

static void place_tucks(Body *body) {
    for (int i = 0; i < body->limb_count; i++) {
        Limb *limb = &body->limbs[i];
        Vec tuck = subtract(vec_from(limb->home), vec_from(body->pelvis));
        tuck.y += TUCK_HEIGHT * body->hip_height;
        if (is_biped(body))
            tuck = add(tuck, (Vec){TUCK_OUT * limb->side, 0, -TUCK_BACK * at_least(limb->bend, 0)});
        limb->tuck = vec3_from(tuck);
    }
}

/* With the trunk held level, a foot can go only as far as its leg and its neighbours let it. */
static float level_range(const Body *body) {
    float range = BIPED_RANGE;
    for (int i = 0; i < body->limb_count; i++) {
        const Limb *limb = &body->limbs[i];
        Vec hip = add(vec_from(body->pelvis), vec_from(limb->hip));
        float drop = hip.y - limb->sole.ankle_height;
        float out = length((Vec){limb->home.x - hip.x, 0, limb->home.z - hip.z});
        float furthest =
            square_root(at_least(square(USABLE_REACH * limb->max_reach) - square(drop), 0));
        /* These stride square to however far aside the foot is. */
        if (limb->splay == 0 || body->is_mechanism) {
            furthest = square_root(at_least(square(furthest) - square(limb->home.x - hip.x), 0));
            out = absolute(limb->home.z - hip.z);
        }
        range = lesser(range, 2 * (furthest - out));
        for (int j = 0; j < i; j++)
            if (body->limbs[j].side == limb->side)
                range =
                    lesser(range, NEIGHBOUR_ROOM * length(subtract(vec_from(limb->home),
                                                                   vec_from(body->limbs[j].home))));
    }
    return at_least(range, LEAST_RANGE);
}

static float range_of(const Body *body) {
    float range = is_biped(body) ? BIPED_RANGE * body->limbs[0].max_reach : level_range(body);
    for (const Limb *limb = body->limbs; limb < body->limbs + body->limb_count; limb++)
        if (limb->stride_share < 1)
            range = lesser(range, at_least(BIPED_RANGE * limb->stride_share, LEAST_RANGE));
    return range;
}

static void measure_extent(const amble_rig *rig, Vec root, Body *body) {
    Vec extent = {0};
    for (int i = 0; i < rig->surface_count; i++) {
        Vec at = subtract(in_gait_units(rig, vec_from(rig->surface[i].at)), root);
        extent = (Vec){greater(extent.x, absolute(at.x)), greater(extent.y, at.y),
                       greater(extent.z, absolute(at.z))};
    }
    body->extent = vec3_from(extent);
}

/* The share of a slope that a trunk must tilt by, for a point of it to stay above that slope. */
static float share_to_clear(float height, float out) {
    return clamp(1 - (height - USUAL_DIP) / (CLEARED_SLOPE * at_least(out, LEAST_OVERHANG)), 0,
                 MOST_TILT);
}

static void measure_tilt(const amble_rig *rig, Vec root, Body *body) {
    if (is_biped(body) && is_one_piece(&body->limbs[0]))
        body->pitch_share = body->roll_share = MOST_TILT;
    for (int i = 0; i < rig->surface_count && is_biped(body) && !rig->skeleton.is_mechanism; i++) {
        Vec at = subtract(in_gait_units(rig, vec_from(rig->surface[i].at)), root);
        if (rig->joints[rig->surface[i].joint].leg >= 0)
            continue;
        body->pitch_share = greater(body->pitch_share, share_to_clear(at.y, absolute(at.z)));
        body->roll_share = greater(body->roll_share, share_to_clear(at.y, absolute(at.x)));
    }
}

/* A level pelvis may twist only if a spine can bring the other legs back in line. */
static float twist_of(const amble_rig *rig, const Body *body) {
    if (is_biped(body))
        return UPRIGHT_TWIST;
    for (int joint = 0; joint < amble_rig_joint_count(rig); joint++)
        for (int leg = 0; leg < body->limb_count; leg++)
            if (amble_rig_joint(rig, joint)->role == AMBLE_ROLE_SPINE &&
                hangs_from(rig, amble_rig_leg(rig, leg)->joints[0], joint))
                return LEVEL_TWIST;
    return 0;
}

/* `links` may be NULL. */
static bool measure(const amble_rig *rig, Body *body, Link *links, amble_error *error) {
    if (amble_rig_leg_count(rig) < 2)
        return amb_fail(error, AMBLE_INVALID,
                        "rig \"%s\" has %d legs, and walking takes at least 2", amble_rig_name(rig),
                        amble_rig_leg_count(rig));
    *body = (Body){.leg_length = amble_rig_leg_length(rig),
                   .style = rig->style,
                   .is_mechanism = rig->skeleton.is_mechanism,
                   .strain = rig->strain,
                   .limb_count = amble_rig_leg_count(rig),
                   .link_count = amble_rig_joint_count(rig)};
    body->pelvis = vec3_from(rest_place(rig, 0));
    for (int leg = 0; leg < body->limb_count; leg++)
        if (!(body->is_mechanism ? amb_compile_linkage : amb_compile_limb)(rig, leg, body, links,
                                                                           error))
            return false;
    Vec root = center_on_feet(body);
    measure_extent(rig, root, body);
    measure_tilt(rig, root, body);
    amb_weigh_body(rig, body);
    if (!(body->half_stance > NARROWEST_STANCE))
        return amb_fail(error, AMBLE_INVALID, "rig \"%s\": its feet must stand side by side",
                        amble_rig_name(rig));
    pair_limbs(body);
    place_tucks(body);
    body->range = range_of(body);
    body->twist = twist_of(rig, body);
    return true;
}

bool amb_body_measure(const amble_rig *rig, Body *body) {
    return measure(rig, body, NULL, NULL);
}

static bool has_child_after(const amble_rig *rig, int parent, int after) {
    for (int joint = after + 1; joint < amble_rig_joint_count(rig); joint++)
        if (amble_rig_joint(rig, joint)->parent == parent)
            return true;
    return false;
}

/* A frame is kept only until its last child is posed, so a few slots serve any tree. */
static bool assign_slots(const amble_rig *rig, Body *body, amble_error *error) {
    bool taken[MAX_FRAME_SLOTS] = {false};
    for (int joint = 0; joint < body->link_count; joint++) {
        Link *link = &body->links[joint];
        int parent = amble_rig_joint(rig, joint)->parent;
        if (parent >= 0) {
            link->parent_slot = body->links[parent].slot;
            taken[link->parent_slot] = has_child_after(rig, parent, joint);
        }
        while (link->slot < MAX_FRAME_SLOTS && taken[link->slot])
            link->slot++;
        if (link->slot == MAX_FRAME_SLOTS)
            return amb_fail(error, AMBLE_LIMIT, "rig \"%s\": branches nest more than %d deep",
                            amble_rig_name(rig), MAX_FRAME_SLOTS - 1);
        taken[link->slot] = has_child_after(rig, joint, joint);
    }
    return true;
}

static bool carries_a_leg(const amble_rig *rig, int joint) {
    for (int leg = 0; leg < amble_rig_leg_count(rig); leg++)
        if (hangs_from(rig, amble_rig_leg(rig, leg)->joints[0], joint))
            return true;
    return false;
}

static void compile_link(const amble_rig *rig, int index, Body *body) {
    const amble_joint *joint = amble_rig_joint(rig, index);
    Link *link = &body->links[index];
    if (link->kind != LINK_AXLE)
        link->limb = joint->leg;
    link->top_rate = joint->top_speed * gait_measure(rig, joint);
    link->joint_to_body = joint->rest;
    link->has_own_axes = !is_identity(frame_from(&joint->rest).basis);
    if (index == 0)
        return;
    link->offset = vec3_from(subtract(rest_place(rig, index), rest_place(rig, joint->parent)));
    if (link->kind != LINK_PELVIS) /* its leg has claimed it */
        return;
    link->kind = LINK_UPPER;
    if (joint->kind == AMBLE_JOINT_SLIDE ||
        (body->is_mechanism && amb_is_mimicked_or_mimics(rig, index)))
        return;
    /* The plan takes the hips as fixed to the trunk, which only a level spine's bend keeps true. */
    if (!carries_a_leg(rig, index) || (!is_biped(body) && joint->role == AMBLE_ROLE_SPINE))
        amb_compile_swivels(rig, body, index, link);
}

static bool compile(const amble_rig *rig, Body *body, amble_error *error) {
    if (!measure(rig, body, body->links, error))
        return false;
    for (int joint = 0; joint < body->link_count; joint++) {
        Link *link = &body->links[joint];
        compile_link(rig, joint, body);
        link->repeats = joint > 0 && amb_swivel_alike(link, link - 1);
    }
    return assign_slots(rig, body, error);
}

Body *amb_body_compile(const amble_rig *rig, const amble_allocator *allocator, amble_error *error) {
    size_t bytes = sizeof(Body) + (size_t)amble_rig_joint_count(rig) * sizeof(Link);
    Body *body = amb_allocate(allocator, 1, bytes, error);
    if (body && !compile(rig, body, error)) {
        amb_release(allocator, body);
        return NULL;
    }
    return body;
}

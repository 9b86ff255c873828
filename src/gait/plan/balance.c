/* Keeps a crawling body's centre of mass inside the polygon of the feet that bear it.
 *
 * The trunk's sway and surge are keyed at each end of every swing, to the nearest place that is
 * well inside the other feet. Those polygons are convex, so the way between two keys is inside too.
 */
#include "gait/plan/carriage.h"

#define MARGIN 0.27f        /* of the way from the root to a side's feet, kept inside the polygon */
#define THIN_MARGIN 0.6f    /* or of the margin at a polygon's middle, if that is less */
#define ENOUGH_MARGIN 0.5f  /* of that, at which a foot may lift */
#define FURTHEST_SHIFT 0.6f /* of the body's range, so that its legs still reach */
#define NEAREST_KEY 0.03f   /* seconds; a nearer landing has as good as happened */
#define RATE_SPAN 0.1f      /* seconds over which a key's rate is taken */
#define MOST_ACCELERATION 8.0f    /* m/s^2, after a change of plan */
#define STILL 1e-6f               /* metres, and metres a second, of shift that count as none */
#define ON_THE_LINE (10 * MICRON) /* by which a foot may be outside a side, from rounding */
enum {
    PASSES = 6 /* over the sides, since a push in from one may cross another */
};

/* A convex polygon on the level, as its sides. */
typedef struct {
    int count;
    Vec corners[AMBLE_MAX_LEGS], inward[AMBLE_MAX_LEGS];
    float margin; /* that the centre of mass should keep from them */
} Support;

static float depth_behind(const Support *support, int side, Vec point) {
    return dot(subtract(point, support->corners[side]), support->inward[side]);
}

static float margin_of(const Support *support, Vec point) {
    float least = __builtin_inff();
    for (int side = 0; side < support->count; side++)
        least = lesser(least, depth_behind(support, side, point));
    return least;
}

static Vec level_foothold(const Planning *p, int limb) {
    return (Vec){p->gait->steps[limb].x[0], 0, p->gait->steps[limb].z[0]};
}

/* A side runs from a foot toward another, if no foot lies outside it. */
static void add_side_from(Support *support, const Vec *feet, int count, int from) {
    for (int to = 0; to < count; to++) {
        Vec along = subtract(feet[to], feet[from]);
        bool is_side = length(along) > MICRON;
        Vec inward = normalized((Vec){along.z, 0, -along.x});
        for (int other = 0; other < count && is_side; other++)
            is_side = dot(subtract(feet[other], feet[from]), inward) > -ON_THE_LINE;
        if (is_side) {
            support->corners[support->count] = feet[from];
            support->inward[support->count++] = inward;
            return;
        }
    }
}

/* Of the footholds that the steps end on. `spared` may be -1. */
static Support support_without(const Planning *p, int spared) {
    Vec feet[AMBLE_MAX_LEGS], sum = {0};
    int count = 0;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        if (limb != spared && is_walking(p, limb)) {
            feet[count] = level_foothold(p, limb);
            sum = add(sum, feet[count++]);
        }
    Support support = {0};
    for (int from = 0; from < count; from++)
        add_side_from(&support, feet, count, from);
    support.margin = lesser(MARGIN * p->body->half_stance,
                            THIN_MARGIN * margin_of(&support, scaled(sum, 1 / (float)count)));
    return support;
}

/* With the trunk's sway and surge left out. */
static Vec unshifted_center(Planning *p, float time) {
    Course course = amb_course_at(p, time);
    Vec center = placed(amb_trunk_at(p, time), vec_from(p->body->center));
    center = add_scaled(center, left_of(course.facing), -spline_at(&p->gait->sway, time).value);
    center = add_scaled(center, forward_of(course.facing), -spline_at(&p->gait->surge, time).value);
    center = scaled(center, 1 - p->body->footed);
    for (int limb = 0; limb < p->body->limb_count; limb++)
        center = add_scaled(center, foothold_at(&p->gait->steps[limb], time).place,
                            p->body->footed / (float)p->body->limb_count);
    return center;
}

/* The sway and the surge, as X and Z, that bring the centre inside. */
static Vec shift_into(Planning *p, const Support *support, float time) {
    Vec center = unshifted_center(p, time), moved = {0};
    for (int pass = 0; pass < PASSES; pass++)
        for (int side = 0; side < support->count; side++) {
            float lack = support->margin - depth_behind(support, side, add(center, moved));
            moved = add_scaled(moved, support->inward[side], at_least(lack, 0));
        }
    moved = scaled(moved, 1 / (1 - p->body->footed));
    float furthest = FURTHEST_SHIFT * p->body->range;
    moved = scaled(moved, furthest / at_least(length(moved), furthest));
    Turn facing = amb_course_at(p, time).facing;
    return (Vec){dot(moved, left_of(facing)), 0, dot(moved, forward_of(facing))};
}

static Vec present_shift(const Planning *p) {
    return (Vec){p->gait->sway.start, 0, p->gait->surge.start};
}

/* The last to land of those that are in the air, or -1. */
static int swinging_limb(const Planning *p) {
    int last = -1;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        if (is_walking(p, limb) && landing_of(p, limb) > (last < 0 ? 0 : landing_of(p, last)))
            last = limb;
    return last;
}

/* A body that cannot get its weight there goes on once it has done what it can. */
bool amb_can_spare(Planning *p, int limb) {
    Support support = support_without(p, limb);
    float miss = length(subtract(shift_into(p, &support, 0), present_shift(p)));
    return swinging_limb(p) < 0 && miss < ENOUGH_MARGIN * MARGIN * p->body->half_stance;
}

float amb_shift_to_spare(Planning *p, int limb, float time) {
    Support before = support_without(p, swinging_limb(p)), after = support_without(p, limb);
    Vec from = swinging_limb(p) < 0 ? present_shift(p) : shift_into(p, &before, time);
    return length(subtract(shift_into(p, &after, time + p->rhythm.swing), from));
}

typedef struct {
    Key sway[SPLINE_PIECES], surge[SPLINE_PIECES];
    int count;
} Shifts;

static void add_key(Planning *p, Shifts *shifts, int spared, float time) {
    Support support = support_without(p, spared);
    Vec shift = shift_into(p, &support, time), rate = {0};
    if (spared >= 0)
        rate = scaled(subtract(shift_into(p, &support, time + RATE_SPAN), shift), 1 / RATE_SPAN);
    shifts->sway[shifts->count] = (Key){time, shift.x, rate.x};
    shifts->surge[shifts->count++] = (Key){time, shift.z, rate.z};
}

static void bring_to_rest(Spline *spline) {
    if (absolute(spline->start) + absolute(spline->pieces[0].linear) < STILL)
        *spline = (Spline){0};
    else
        ease_to(spline, SETTLE_TIME, 0);
}

void amb_plan_weight_shift(Planning *p) {
    Gait *gait = p->gait;
    if (!is_crawling(p)) {
        bring_to_rest(&gait->surge);
        return;
    }
    if (p->next_limb >= 0) {
        bring_to_rest(&gait->stride);
        bring_to_rest(&gait->bend);
        bring_to_rest(&gait->bounce);
    }
    Shifts shifts = {0};
    int swinging = swinging_limb(p);
    if (swinging >= 0 && landing_of(p, swinging) > NEAREST_KEY)
        add_key(p, &shifts, swinging, landing_of(p, swinging));
    add_key(p, &shifts, p->next_limb, p->next_limb < 0 ? p->rest : p->lifts[p->next_limb]);
    amb_spline_through(&gait->sway, shifts.sway, shifts.count, MOST_ACCELERATION);
    amb_spline_through(&gait->surge, shifts.surge, shifts.count, MOST_ACCELERATION);
}

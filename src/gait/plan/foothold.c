/* Where a foot lands, and how its sole lies there. */
#include "gait/plan/planning.h"

#define TOE_OUT 0.07f       /* radians that each foot points outward */
#define TURN_TOE_OUT 0.3f   /* and more, as a share of one step's turn, or the toes would meet */
#define WALKING_WIDTH 0.72f /* of the standing stance, at a normal pace */
#define FOOT_GAP 0.02f      /* metres kept between the two soles, side to side */
#define STANCE_SHIFT 0.115f /* of the travel over a stance: the foot's length lies ahead */
#define SETTLED_STANCE 1.0f /* seconds after landing at which a halting body is over its feet */
#define LOOK_FROM 0.6f      /* metres above the foot */
#define RETREATS 3          /* halvings of a step that has no ground at its end */

enum {
    SOLE_ROWS = 5,
    SOLE_COLUMNS = 3,
    SOLE_POINTS = SOLE_ROWS * SOLE_COLUMNS
};

Foothold amb_home_of(const Planning *p, int limb, const Root *root) {
    const Limb *leg = &p->body->limbs[limb];
    float half_width =
        absolute(leg->home.x) * mix(1, WALKING_WIDTH, smoothstep(absolute(root->speed.value)));
    /* Side-steps close the feet up by half a stride, so each stands a quarter further out. */
    half_width += 0.5f * p->rhythm.step * absolute(root->strafe.value);
    float splay = TOE_OUT + TURN_TOE_OUT * p->rhythm.step * absolute(root->turn.value);

    Turn heading = turn_of(root->heading);
    Vec place = {root->x, p->gait->steps[limb].y[0], root->z};
    place = add_scaled(place, left_of(heading), leg->side * half_width);
    place = add_scaled(place, forward_of(heading), leg->home.z);
    return (Foothold){.place = place, .yaw = root->heading + leg->side * splay};
}

/* From -1 to 1 across a row or a column of points. */
static float spread(int index, int count) {
    return 2 * (float)index / (float)(count - 1) - 1;
}

/* A least-squares plane through points all over the sole, raised onto the highest of them. One
 * height and normal under the ankle would sink the heel or the toe in any hollow. */
bool amb_fit_sole(const Planning *p, int limb, Foothold *foothold) {
    const Sole *sole = &p->body->limbs[limb].sole;
    Turn yaw = turn_of(foothold->yaw);
    Vec middle = {(sole->left + sole->right) / 2, 0, (sole->tip + sole->heel) / 2};
    Vec half = {(sole->left - sole->right) / 2, 0, (sole->tip - sole->heel) / 2};
    Vec above = add(foothold->place, (Vec){0, LOOK_FROM, 0});

    Vec offsets[SOLE_POINTS];
    amble_vec3 points[SOLE_POINTS];
    float heights[SOLE_POINTS];
    for (int i = 0; i < SOLE_POINTS; i++) {
        offsets[i] = (Vec){half.x * spread(i % SOLE_COLUMNS, SOLE_COLUMNS), 0,
                           half.z * spread(i / SOLE_COLUMNS, SOLE_ROWS)};
        Vec point = add_scaled(above, left_of(yaw), middle.x + offsets[i].x);
        points[i] = vec3_from(add_scaled(point, forward_of(yaw), middle.z + offsets[i].z));
    }
    amb_heights_under(p, points, heights, SOLE_POINTS);

    /* The points are a centred grid, so each slope is fitted by itself. */
    Vec moment = {0}, inertia = {1e-12f, 0, 1e-12f};
    for (int i = 0; i < SOLE_POINTS; i++) {
        moment = add_scaled(moment, offsets[i], heights[i] - heights[SOLE_POINTS / 2]);
        inertia = add(inertia, (Vec){square(offsets[i].x), 0, square(offsets[i].z)});
    }
    Vec slope = {moment.x / inertia.x, 0, moment.z / inertia.z};
    if (!__builtin_isfinite(slope.x + slope.z))
        return false;

    float level = heights[SOLE_POINTS / 2];
    for (int i = 0; i < SOLE_POINTS; i++)
        level = greater(level, heights[i] - dot(slope, offsets[i]));
    Vec gradient = add_scaled(scaled(left_of(yaw), slope.x), forward_of(yaw), slope.z);
    foothold->place.y = level - dot(slope, middle);
    foothold->slope_x = gradient.x;
    foothold->slope_z = gradient.z;
    return true;
}

/* How far a sole's inner edge reaches along a direction. */
static float inner_reach(const Limb *limb, const Foothold *foothold, Vec direction) {
    Turn yaw = turn_of(foothold->yaw);
    float inner = limb->side > 0 ? limb->sole.right : limb->sole.left;
    float lengthwise = dot(forward_of(yaw), direction);
    return dot(foothold->place, direction) + inner * dot(left_of(yaw), direction) +
           greater(limb->sole.heel * lengthwise, limb->sole.tip * lengthwise);
}

/* Each foot stays on its own side of the line that runs between the two. */
static void keep_beside_other(const Planning *p, int limb, Foothold *foothold) {
    const Limb *own = &p->body->limbs[limb], *other = &p->body->limbs[other_limb(limb)];
    Foothold planted = foothold_of(&p->gait->steps[other_limb(limb)]);
    Vec outward = scaled(left_of(turn_of((foothold->yaw + planted.yaw) / 2)), own->side);
    float crowding = inner_reach(other, &planted, outward) +
                     inner_reach(own, foothold, scaled(outward, -1)) + FOOT_GAP;
    foothold->place = add_scaled(foothold->place, outward, at_least(crowding, 0));
}

/* Raibert's rule: land where the body will be halfway through the stance. */
static Foothold wanted_foothold(Planning *p, int limb) {
    float stance = p->rhythm.step + p->rhythm.overlap;
    float wait = p->halting ? SETTLED_STANCE : stance / 2;
    Root root = amb_root_at(p, p->gait->steps[limb].landing + wait);
    Foothold foothold = amb_home_of(p, limb, &root);
    foothold.place = add_scaled(foothold.place, forward_of(turn_of(root.heading)),
                                -STANCE_SHIFT * stance * absolute(root.speed.value));
    return foothold;
}

static void move_toward(Foothold *foothold, const Foothold *goal, float share) {
    foothold->place = add_scaled(foothold->place, subtract(goal->place, foothold->place), share);
    foothold->yaw = mix(foothold->yaw, goal->yaw, share);
}

bool amb_choose_foothold(Planning *p, int limb, float max_shift, Foothold *foothold) {
    Foothold present = foothold_of(&p->gait->steps[limb]);
    *foothold = wanted_foothold(p, limb);
    keep_beside_other(p, limb, foothold);
    /* Turning a foot by a radian is taken to be as hard as moving it half a metre. */
    float shift = length(subtract(foothold->place, present.place)) +
                  0.5f * absolute(foothold->yaw - present.yaw);
    if (shift > max_shift)
        move_toward(foothold, &present, 1 - max_shift / shift);
    for (int i = 0; i <= RETREATS; i++) {
        if (amb_fit_sole(p, limb, foothold))
            return true;
        move_toward(foothold, &present, 0.5f);
    }
    return false;
}

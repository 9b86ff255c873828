/* Where a foot would like to land, and whether the ground there will do. */
#include "gait/plan/feet.h"
#include "gait/plan/walls.h"

#define TOE_OUT 0.07f        /* radians that each of a biped's feet points outward */
#define TURN_TOE_OUT 0.15f   /* and more, as a share of one cycle's turn, or the toes would meet */
#define MOST_TOE_OUT 0.4f    /* radians, all told */
#define WALKING_WIDTH 0.72f  /* of a biped's standing stance, at a normal pace */
#define HOPPING_WIDTH 0.3f   /* and on one leg, which must be nearly under it */
#define SPLAY_WIDENING 0.1f  /* share of a style's stance width that a splayed leg takes on */
#define MOST_SIDE_ROOM 0.14f /* metres that a level body widens its stance by, for side-steps */
#define FOOT_GAP 0.02f       /* metres kept between two soles, side to side */
#define PASSING_GAP 0.04f    /* and between two of one side, which pass at speed */
#define PASSING_ZONE 0.1f    /* metres over which such a foot is eased aside */
#define PASSING_LEAD 2       /* such zones short of the other foot, at which that begins */
#define STANCE_SHIFT 0.099f  /* of the travel over a stance: a push-off adds reach behind */
#define RUNNING_SHIFT 0.193f /* the same in a run */
#define SETTLED_STANCE 1.0f  /* seconds after landing at which a halting body is over its feet */
#define FURTHEST_LANDING 0.48f /* of the body's range, from its home at the time */
#define FURTHEST_TURN 0.7f     /* radians likewise */
#define LIMP_SHORTENING 0.12f  /* of a stance, that the sound foot falls short by */
#define MOST_BEDDING 0.003f    /* metres that a stiff foot is sunk into uneven ground */
#define UNEVEN_PER_BEDDING 4   /* metres of unevenness for each of those */
#define USUAL_SOLE 0.45f       /* metres; a longer one is allowed more of a hill's curve */
#define LONG_SOLE 0.55f        /* metres; a longer one fits no tread, so does not search for one */
#define WIDE_STANCE 0.3f   /* metres from the middle, past which a stiff foot counts as splayed */
#define EVEN_GROUND 0.14f  /* metres of unevenness that a sole bridges, for each of its length */
#define FLAT_GROUND 0.05f  /* and that it does not bother to step off */
#define RETREAT 0.25f      /* metres toward the body, where it searches again */
#define TILT_SHIFT 0.8f    /* of the way uphill to be square under a tilted trunk */
#define NEAR_MIDDLE 0.3f   /* metres fore and aft, within which a tilt draws no foot in */
#define SAME_SURFACE 0.06f /* metres off the plane of the ground under the path */
#define SPLAYED_SURFACE 0.14f /* and more for each metre that a splayed foot is out from it */
#define DROPS_IN_A_SWING 2    /* a foot passes the other, so it goes down two steps at once */

/* Splayed legs keep their places round the trunk as it tilts, or those downhill fall short. */
static Vec tilted_home(const Planning *p, Vec home) {
    Turn pitch = small_turn(p->gait->pitch.start), roll = small_turn(p->gait->roll.start);
    float height = TILT_SHIFT * p->body->hip_height;
    /* Feet near the middle stay apart, since they have neighbours to clear. */
    float ahead = mix(clamp(home.z, -NEAR_MIDDLE, NEAR_MIDDLE), home.z, pitch.cos);
    return (Vec){home.x * roll.cos + height * roll.sin, 0, ahead - height * pitch.sin};
}

/* Side-steps close a pair of feet up by half a stride, so each stands a quarter further out. Feet
 * that are far out pull a level trunk down on its other legs, unless a controller holds it up. */
static float side_step_room(const Planning *p, const Limb *leg, const Course *course) {
    float room = p->rhythm.cycle / 4 * absolute(course->strafe + course->turn * leg->home.z);
    bool is_pulled_down = !is_biped(p->body) && !p->planner->controller.in_charge;
    return is_pulled_down ? at_most(room, MOST_SIDE_ROOM) : room;
}

Foothold amb_home_of(const Planning *p, int limb, const Course *course) {
    const Limb *leg = &p->body->limbs[limb];
    float widening = p->planner->style.stance_width, splay = 0;
    float half_width =
        absolute(leg->home.x) * (leg->splay != 0 ? mix(1, widening, SPLAY_WIDENING) : widening);
    if (is_biped(p->body)) {
        float narrow = p->walking_limbs == 1 ? HOPPING_WIDTH : WALKING_WIDTH;
        narrow = is_one_piece(leg) && p->walking_limbs == 2 ? 1 : narrow;
        half_width *= mix(1, narrow, smoothstep(absolute(course->speed)));
        half_width = greater(half_width, (leg->sole.left - leg->sole.right) / 2 + FOOT_GAP);
        splay = at_most(TOE_OUT + TURN_TOE_OUT * p->rhythm.cycle * absolute(course->turn),
                        MOST_TOE_OUT) *
                square(1 - leg->stiffness);
    }
    if (leg->splay == 0 && p->walking_limbs > 1)
        half_width += side_step_room(p, leg, course);

    Vec home = {leg->side * half_width, 0, leg->home.z};
    home = leg->splay != 0 && !is_biped(p->body) ? tilted_home(p, home) : home;
    Vec place = add_scaled(course->place, left_of(course->facing), home.x);
    place = add_scaled(place, forward_of(course->facing), home.z);
    place.y = p->gait->steps[limb].y[0];
    return (Foothold){.place = place, .yaw = course->heading + leg->side * splay};
}

/* How far a sole's inner edge reaches along a direction. */
static float inner_reach(const Limb *limb, const Foothold *foothold, Vec direction) {
    Turn yaw = turn_of(foothold->yaw);
    float inner = limb->side > 0 ? limb->sole.right : limb->sole.left;
    float lengthwise = dot(forward_of(yaw), direction);
    return dot(foothold->place, direction) + inner * dot(left_of(yaw), direction) +
           greater(limb->sole.heel * lengthwise, limb->sole.tip * lengthwise);
}

/* Each foot belongs on its own side of the line that runs between the two. */
float amb_crowding(const Planning *p, int limb, const Foothold *foothold, Vec *outward) {
    const Limb *own = &p->body->limbs[limb];
    *outward = (Vec){0};
    if (own->splay != 0 || own->opposite < 0 || !is_walking(p, own->opposite))
        return 0;
    Foothold other = foothold_of(&p->gait->steps[own->opposite]);
    *outward = scaled(left_of(turn_of((foothold->yaw + other.yaw) / 2)), own->side);
    return at_least(inner_reach(&p->body->limbs[own->opposite], &other, *outward) +
                        inner_reach(own, foothold, scaled(*outward, -1)) + FOOT_GAP,
                    0);
}

static void keep_within_reach(Planning *p, int limb, float landing, Foothold *foothold) {
    Course course = amb_course_at(p, landing);
    Vec home = amb_home_of(p, limb, &course).place, lead = subtract(foothold->place, home);
    float most = FURTHEST_LANDING * p->body->range;
    if (level_length(lead) > most)
        foothold->place = add_scaled(home, lead, most / level_length(lead));
}

/* A foot that overtakes the one before or behind it passes on the outside. */
static void pass_neighbours(Planning *p, int limb, float landing, Turn facing, Foothold *foothold) {
    const Limb *own = &p->body->limbs[limb];
    Vec outward = scaled(left_of(facing), own->side);
    for (int i = 0; i < p->body->limb_count; i++) {
        const Limb *other = &p->body->limbs[i];
        bool has_gone = p->planner->legs[i].ahead * p->rhythm.cycle < landing - p->rhythm.swing / 2;
        if (i == limb || other->side != own->side || !is_walking(p, i) || (has_gone && !p->halting))
            continue;
        Vec apart = subtract(foothold->place, foothold_of(&p->gait->steps[i]).place);
        float overtaken = dot(apart, forward_of(facing)) * (other->rank > own->rank ? 1.0f : -1.0f);
        float closeness =
            smoothstep(PASSING_LEAD + (overtaken + own->sole.tip - own->sole.heel) / PASSING_ZONE);
        float lack = own->sole.left - own->sole.right + PASSING_GAP - dot(apart, outward);
        foothold->place = add_scaled(foothold->place, outward, closeness * at_least(lack, 0));
    }
}

bool amb_is_last_step(Planning *p, float landing) {
    if (!p->halting)
        return false;
    Course then = amb_course_at(p, landing), rest = amb_course_at(p, landing + SETTLED_STANCE);
    return absolute(rest.heading - then.heading) < FURTHEST_TURN &&
           level_length(subtract(rest.place, then.place)) < FURTHEST_LANDING * p->body->range;
}

/* Raibert's rule: land where the body will be halfway through the stance. */
Foothold amb_wanted_foothold(Planning *p, int limb, float landing) {
    const Limb *leg = &p->body->limbs[limb];
    float stance = p->rhythm.stance;
    Course course =
        amb_course_at(p, landing + (amb_is_last_step(p, landing) ? SETTLED_STANCE : stance / 2));
    Foothold foothold = amb_home_of(p, limb, &course);
    if (is_biped(p->body)) {
        float shift = mix(STANCE_SHIFT, RUNNING_SHIFT, p->rhythm.spring) * absolute(course.speed) +
                      LIMP_SHORTENING * soreness_of(p, 1 - limb) * course.speed;
        foothold.place = add_scaled(foothold.place, forward_of(course.facing),
                                    leg->most_heel_up == 0 ? 0 : -shift * stance);
    }
    keep_within_reach(p, limb, landing, &foothold);
    if (!is_biped(p->body) && leg->splay == 0)
        pass_neighbours(p, limb, landing, course.facing, &foothold);
    Vec outward;
    float crowding = amb_crowding(p, limb, &foothold, &outward);
    foothold.place = add_scaled(foothold.place, outward, crowding);
    /* Over a long stride the ground is looked for from the body's level, not the old foot's. */
    foothold.place.y = greater(foothold.place.y, level_of_body(p));
    return foothold;
}

float amb_path_tolerance(const Limb *limb) {
    return SAME_SURFACE +
           (limb->splay != 0 || (limb->stiff_foot && absolute(limb->home.x) > WIDE_STANCE)
                ? SPLAYED_SURFACE * absolute(limb->home.x)
                : 0);
}

/* Beside a ledge, a foot should be on the surface that the body's path is on. */
static bool is_on_path_surface(const Planning *p, int limb, const Foothold *foothold) {
    const Limb *leg = &p->body->limbs[limb];
    Vec inward = scaled(left_of(turn_of(foothold->yaw)), -leg->home.x);
    float path = amb_height_under(p, add(foothold->place, (Vec){inward.x, LOOK_FROM, inward.z}));
    return !(absolute(path - foothold->place.y - rise_along(foothold, inward)) >
             amb_path_tolerance(leg));
}

static bool will_bear(const Planning *p, int limb, const Foothold *foothold) {
    const Limits *limits = &p->planner->limits;
    Vec from = foothold_of(&p->gait->steps[limb]).place;
    Vec travel = subtract(foothold->place, from);
    /* Nothing has looked ahead for a controller, so a level floor far below is over a ledge. */
    float furthest = DROPS_IN_A_SWING * limits->drop + (p->planner->controller.in_charge
                                                            ? absolute(rise_along(foothold, travel))
                                                            : limits->slope * level_length(travel));
    bool aloft = is_aloft(p->planner) || !is_walking(p, limb);
    return square(foothold->slope_x) + square(foothold->slope_z) < square(limits->slope) &&
           (aloft || absolute(foothold->place.y - from.y) < furthest);
}

/* With nothing near the wanted place, there may be something nearer the body. */
static bool search_inward(Planning *p, int limb, Foothold *foothold) {
    Vec inward = subtract(amb_course_at(p, p->rhythm.swing).place, foothold->place);
    inward.y = 0;
    Foothold nearer = *foothold;
    nearer.place =
        add_scaled(nearer.place, normalized(inward), lesser(RETREAT, level_length(inward)));
    if (!amb_search_foothold(p, limb, &nearer))
        return false;
    *foothold = nearer;
    return true;
}

bool amb_find_foothold(Planning *p, int limb, Foothold *foothold) {
    const Sole *sole = &p->body->limbs[limb].sole;
    Foothold fitted = *foothold;
    p->unevenness = amb_fit_sole(p, limb, &fitted);
    /* A foot that rocks may have a hollow under its edge, so it splits that gap with the crest. */
    if (p->body->limbs[limb].stiff_foot && !p->body->is_mechanism)
        fitted.place.y -= at_most(p->unevenness / UNEVEN_PER_BEDDING, MOST_BEDDING);
    /* The curve of a smooth hill parts from a sole by the square of its length. */
    float span = sole->tip - sole->heel;
    float unevenness = p->unevenness / (span * at_least(span / USUAL_SOLE, 1));
    p->cluttered = amb_is_swing_cluttered(p, limb, &fitted);
    bool may_be_walled = p->cluttered || is_aloft(p->planner);
    bool bears = unevenness < EVEN_GROUND && will_bear(p, limb, &fitted) &&
                 !(may_be_walled && amb_is_foot_walled(p, limb, foothold, &fitted));
    /* A sole that spans several treads lies across their edges, and has no better place to seek. */
    bool is_smooth = span > LONG_SOLE || (unevenness < FLAT_GROUND && !p->rough);
    bool good = bears && is_smooth && is_on_path_surface(p, limb, &fitted);
    p->searched = !good;
    if (!good && amb_search_foothold(p, limb, foothold)) {
        p->cluttered = amb_is_swing_cluttered(p, limb, foothold);
        return true;
    }
    if (bears)
        *foothold = fitted;
    return bears || search_inward(p, limb, foothold);
}

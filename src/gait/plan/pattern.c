/* Which gait a body uses at which speed, and its rhythm. */
#include "gait/plan/pace.h"

/* Speeds are metres a second for hips 1 m high, and scale with the root of the height, as a Froude
 * number does. */
typedef struct {
    const char *name;
    int fewest_legs, most_legs;
    float from_speed, top_speed; /* where it is chosen, and the most that it can do */
    float duty, duty_per_speed;  /* share of a cycle that a foot is down, and its fall with speed */
} Pattern;

static const Pattern PATTERNS[] = {
    [AMBLE_GAIT_AUTO] = {"auto", 2, AMBLE_MAX_LEGS, 0, 0, 0, 0},
    [AMBLE_GAIT_WALK] = {"walk", 2, 4, 0, 2.1f, 0.68f, 0.058f},
    [AMBLE_GAIT_RUN] = {"run", 2, 2, 2.1f, 6, 0.44f, 0.03f},
    [AMBLE_GAIT_TROT] = {"trot", 3, 4, 1.6f, 4.4f, 0.62f, 0.06f},
    [AMBLE_GAIT_GALLOP] = {"gallop", 3, 4, 4, 8, 0.38f, 0.015f},
    [AMBLE_GAIT_WAVE] = {"wave", 5, AMBLE_MAX_LEGS, 0, 0.45f, 0.83f, 0},
    [AMBLE_GAIT_RIPPLE] = {"ripple", 5, AMBLE_MAX_LEGS, 0.25f, 1.1f, 0.69f, 0},
    [AMBLE_GAIT_TRIPOD] = {"tripod", 5, AMBLE_MAX_LEGS, 0.6f, 3, 0.55f, 0.005f},
    [AMBLE_GAIT_CRAWL] = {"crawl", 4, AMBLE_MAX_LEGS, 0, 0, 0, 0}, /* has rules of its own */
};

#define KEEP_GAIT 0.9f    /* share of its starting speed down to which a gait is kept */
#define CRAWL_FROM 1.2f   /* of a crawl's top speed, under which it can begin */
#define CRAWL_UNTIL 2.0f  /* and over which, as after a shove, it must be broken off */
#define ROBOT_TROT 0.05f  /* metres a second, from which a robot trots or uses a tripod */
#define WADDLE_DUTY 0.54f /* at most: a leg with no knee swings whole, and needs the time */
#define ROBOT_DUTY 0.52f  /* at most, in those gaits, which leaves its motors longest to swing */
#define LEVEL_WALK_DUTY 0.07f   /* more for each foot of a body that cannot balance on one */
#define DUTY_CHANGE 0.36f       /* the most that the duty changes in one cycle */
#define URGENT_DUTY_CHANGE 2.0f /* times that, in a stagger or under a controller */
#define UNSETTLED_DUTY 0.04f    /* so near a half, it would neither walk nor run */
#define LEAST_DUTY 0.2f         /* so that the fastest run still has time to push */
#define SPRINGY_DUTY 0.55f      /* below which a walk begins to take a run's shape */
#define SPRINGY_SPAN 0.17f      /* of duty below that, over which it takes all of it */
#define RUNNING_RANGE 0.85f /* of the body's range, that it covers over a foot between flights */

#define WALKING_RANGE 1.05f /* and that a biped covers at most in a walk */

#define NATURAL_PACE 1.35f     /* metres a second: a Froude number of 0.19 */
#define FOUR_LEGGED_PACE 0.85f /* of that */
#define MANY_LEGGED_PACE 0.7f  /* and with more legs still */
#define FREE_RANGE 0.95f       /* of the hips' height: a range that does not hold a body back */
#define CYCLE_TIME_AT_1 1.16f  /* seconds at 1 m/s */
#define SLOWEST_STRIDING 0.1f  /* metres a second; the law gives no cycle for a standstill */
#define LEVEL_STRIDE 0.85f     /* of a biped's */
#define BACKWARD_STRIDE 0.85f  /* of a forward one */
#define FULLY_BACKWARD 0.5f    /* metres a second, by which it has shortened to that */
#define LONGEST_CYCLE 1.3f   /* seconds, so that a slow walk takes short steps and does not hang */
#define QUICK_SWING 0.2f     /* seconds; none is shorter, unless in a turn or a strafe */
#define QUICKEST_CYCLE 0.36f /* seconds even then; real ones for a body larger than a person */
#define QUICKEST_SWING_SHARE 0.4f /* of that, which a swing needs whatever the duty */
#define SCURRY 0.46f              /* of that, for splayed feet, which have far to go in a spin */
#define FORESIGHT 0.4f            /* seconds ahead at which the speed is taken */
#define MOST_RISE 0.44f           /* metres in one cycle, up or down */
#define TALL_HIPS 0.85f           /* metres; lower ones have less leg to fold, and climb less */
#define MOST_LEVEL_RISE 0.33f     /* with more legs, some of which fold while others stretch */
#define MOST_TURN 1.3f            /* radians in one cycle */
#define MOST_SIDESTEP 0.44f       /* metres in one cycle, for legs that could cross */
#define ROUGH_STRIDE 0.7f         /* metres: two treads of a stair */

#define FASTEST_STRAFE 1.1f                     /* metres a second */
#define FASTEST_SPIN (380 * RADIANS_PER_DEGREE) /* in a second */
#define MOST_SPEED_CHANGE 1.9f                  /* metres a second, asked of one step */
#define MID_STEP_CHANGE 1.45f                   /* and of one that has begun */
#define ROBOT_SPEED_CHANGE 0.55f    /* of those: a hurried first step would race its motors */
#define HUMANOID_SPEED_CHANGE 0.85f /* the same on two legs */
#define FASTEST_CORNERING 7.0f /* m/s^2 toward the middle of a bend; it slows to keep to that */
#define LAME_PACE 0.6f         /* of the natural one, with a leg out of use */
#define LAME_STRAFE 0.5f       /* of that, sideways */
#define HOP_CYCLE 0.52f        /* seconds, on one leg */
#define HOP_DUTY 0.56f         /* share of that on the ground */
#define LAME_DUTY 0.8f         /* with more legs left, so that they lift one at a time */

#define PHASE_MARGIN 0.03f /* of a cycle, between a foot's landing and its neighbour's lift-off */
#define GALLOP_SIDE 0.12f  /* of a cycle, between the feet of a pair */
#define GALLOP_RANK 0.42f  /* and between the pairs */
#define SIDE_LAG 0.5f      /* of a cycle, from the left side to the right in any other gait */
#define LIMP_HURRY 0.1f    /* of a cycle, by which a limp cuts short the sore leg's stance */

const char *amble_gait_name(amble_gait gait) {
    return (unsigned)gait < (unsigned)COUNT_OF(PATTERNS) ? PATTERNS[gait].name : NULL;
}

bool amb_has_gait(int limb_count, amble_gait gait) {
    return amble_gait_name(gait) && limb_count >= PATTERNS[gait].fewest_legs &&
           limb_count <= PATTERNS[gait].most_legs;
}

/* What the table's speeds scale by. Legs with little range cannot stride as their height would. */
static float speed_scale(const Body *body) {
    return square_root(lesser(body->hip_height, body->range / FREE_RANGE));
}

/* A body with more legs has less room for each, and takes its time. */
float amb_natural_pace(const Body *body) {
    float haste = body->limb_count <= 2   ? 1
                  : body->limb_count <= 4 ? FOUR_LEGGED_PACE
                                          : MANY_LEGGED_PACE;
    return NATURAL_PACE * haste * speed_scale(body);
}

static float top_speed(const Body *body, amble_gait gait) {
    float top = 0;
    for (int i = 1; i < COUNT_OF(PATTERNS); i++)
        if (amb_has_gait(body->limb_count, (amble_gait)i) &&
            (gait == AMBLE_GAIT_AUTO || (int)gait == i))
            top = greater(top, PATTERNS[i].top_speed);
    return top * speed_scale(body);
}

/* Anything bigger than a person may still spin as fast, in real time, as a person can. */
static float quickest_cycle(const Body *body, float unit) {
    float scurry = body->limbs[0].splay != 0 ? SCURRY : 1;
    return scurry * QUICKEST_CYCLE / at_least(square_root(unit), 1);
}

static amble_command limits_of(const Body *body, amble_gait gait, float unit) {
    float top = top_speed(body, gait);
    float spin = FASTEST_SPIN * at_least(square_root(unit), 1);
    if (!is_biped(body))
        spin = lesser(spin, 2 * body->range / (quickest_cycle(body, unit) * body->radius));
    if (!is_biped(body) && gait != AMBLE_GAIT_AUTO)
        spin = lesser(spin, top / body->radius);
    return (amble_command){top, spin, lesser(FASTEST_STRAFE, top)};
}

amble_command amb_free_limits(const Body *body, float unit) {
    return limits_of(body, AMBLE_GAIT_AUTO, unit);
}

static float limited(float value, float rate, float most) {
    return absolute(rate * value) > most ? value * most / absolute(rate * value) : value;
}

static bool means_to_crawl(const Planning *p) {
    return p->planner->wanted_gait == AMBLE_GAIT_CRAWL &&
           amb_has_gait(p->walking_limbs, AMBLE_GAIT_CRAWL);
}

/* The gait that it is held to when it is not crawling. */
static amble_gait fixed_gait(const Planning *p) {
    return p->planner->wanted_gait == AMBLE_GAIT_CRAWL ? AMBLE_GAIT_AUTO : p->planner->wanted_gait;
}

/* In mid-step it is too late to place that step for much more. */
static float most_speed_change(const Planning *p) {
    bool stepping = false;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        stepping |= p->planner->legs[limb].lift_at <= p->tick;
    float change = (stepping ? MOST_SPEED_CHANGE : MID_STEP_CHANGE) * hip_beat(p->body);
    if (!p->body->is_mechanism)
        return change;
    return change * (is_biped(p->body) ? HUMANOID_SPEED_CHANGE : ROBOT_SPEED_CHANGE);
}

void amb_limit_goals(Planning *p) {
    Root *root = &p->gait->root;
    amble_command most = limits_of(p->body, fixed_gait(p), p->gait->unit);
    if (means_to_crawl(p))
        amb_limit_crawl(p);
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        const Leg *leg = &p->planner->legs[limb];
        float pace = LAME_PACE * amb_natural_pace(p->body);
        if (leg->order.mode == LEG_REACHING)
            pace = 0;
        if (leg->mode != LEG_WALKING || leg->order.mode != LEG_WALKING)
            most = (amble_command){lesser(most.speed, pace), lesser(most.turn, pace),
                                   lesser(most.strafe, LAME_STRAFE * pace)};
    }
    root->turn.goal = clamp(root->turn.goal, -most.turn, most.turn);
    root->strafe.goal = clamp(root->strafe.goal, -most.strafe, most.strafe);
    float turning = is_biped(p->body) ? 0 : absolute(root->turn.goal) * p->body->half_stance;
    float speed = at_least(most.speed - turning, 0);
    float change = most_speed_change(p);
    root->speed.goal =
        clamp(root->speed.goal, root->speed.value - change, root->speed.value + change);
    root->speed.goal =
        limited(clamp(root->speed.goal, -speed, speed), root->turn.goal, FASTEST_CORNERING);
}

/* A robot steps in alternate sets almost from a standstill. That gives each foot longest to swing,
 * and so its motors the least to do. */
static float starting_speed(const Body *body, amble_gait gait) {
    bool alternates = gait == AMBLE_GAIT_TROT || gait == AMBLE_GAIT_TRIPOD;
    return body->is_mechanism && alternates ? ROBOT_TROT : PATTERNS[gait].from_speed;
}

static amble_gait choose_gait(const Planning *p, float speed) {
    const Planner *planner = p->planner;
    bool lame = is_lame(p);
    if (means_to_crawl(p) && planner->footing == ON_FOOT &&
        speed < amb_crawl_speed(p->body) * (is_crawling(p) ? CRAWL_UNTIL : CRAWL_FROM))
        return AMBLE_GAIT_CRAWL;
    if (fixed_gait(p) != AMBLE_GAIT_AUTO && !p->halting && !lame)
        return planner->wanted_gait;
    amble_gait chosen = AMBLE_GAIT_AUTO;
    for (int i = 1; i < AMBLE_GAIT_CRAWL; i++) {
        float from =
            starting_speed(p->body, (amble_gait)i) * ((int)planner->gait >= i ? KEEP_GAIT : 1);
        if (amb_has_gait(p->body->limb_count, (amble_gait)i) &&
            (chosen == AMBLE_GAIT_AUTO || (speed >= from * speed_scale(p->body) && !lame)))
            chosen = (amble_gait)i;
    }
    /* The last steps before standing are too short to be worth a change to the slowest gait. */
    return p->halting && planner->gait > AMBLE_GAIT_WAVE && !is_crawling(p) ? planner->gait
                                                                            : chosen;
}

/* Alexander's law has the stride grow as speed^0.6, so a cycle's time falls as speed^-0.4. Square
 * roots give the exponent 3/8, which is within 4% of that. */
float amb_natural_cycle(const Body *body, float speed) {
    float root = square_root(at_least(speed / hip_beat(body), SLOWEST_STRIDING));
    float cycle = at_most(CYCLE_TIME_AT_1 * square_root(square_root(root)) / root, LONGEST_CYCLE);
    return cycle * hip_beat(body) * (is_biped(body) ? 1 : LEVEL_STRIDE);
}

static float wanted_duty(const Planning *p, float speed, float cycle) {
    const Pattern *pattern = &PATTERNS[p->planner->gait];
    if (is_lame(p))
        return p->walking_limbs == 1 ? HOP_DUTY : LAME_DUTY;
    float duty = pattern->duty -
                 pattern->duty_per_speed * lesser(speed / hip_beat(p->body), pattern->top_speed);
    if (p->planner->gait == AMBLE_GAIT_WALK && !is_biped(p->body))
        duty += LEVEL_WALK_DUTY;
    if (p->body->is_mechanism && starting_speed(p->body, p->planner->gait) == ROBOT_TROT)
        duty = at_most(duty, ROBOT_DUTY);
    if (is_biped(p->body) && is_one_piece(&p->body->limbs[0]))
        duty = at_most(duty, WADDLE_DUTY);
    if (duty < FLIGHT_DUTY)
        duty = at_least(limited(duty, speed * cycle, RUNNING_RANGE * p->body->range), LEAST_DUTY);
    return duty;
}

/* A gait changes a little with each step. */
static float eased_duty(const Planning *p, float wanted) {
    float most = DUTY_CHANGE / (float)p->body->limb_count * (is_urgent(p) ? URGENT_DUTY_CHANGE : 1);
    float duty = clamp(wanted, p->planner->duty - most, p->planner->duty + most);
    if (is_biped(p->body) && absolute(duty - FLIGHT_DUTY) < UNSETTLED_DUTY && p->walking_limbs == 2)
        duty = wanted < FLIGHT_DUTY ? FLIGHT_DUTY - UNSETTLED_DUTY : FLIGHT_DUTY + UNSETTLED_DUTY;
    return duty;
}

/* Metres up or down in one cycle. */
static float most_rise(const Body *body) {
    return is_biped(body) ? MOST_RISE * at_most(square(body->hip_height / TALL_HIPS), 1)
                          : MOST_LEVEL_RISE;
}

/* Shortens a cycle for slopes, stairs, turns and side-steps. */
static float fit_cycle(const Planning *p, float cycle, const Course *soon, float speed,
                       float turn) {
    const Body *body = p->body;
    float duty = p->planner->duty;
    if (duty > FLIGHT_DUTY) {
        cycle = limited(cycle, p->grade * effort_of(soon), most_rise(body));
        cycle = limited(cycle, speed * duty, body->range * (is_biped(body) ? WALKING_RANGE : 1));
    }
    if (p->rough && is_biped(body))
        cycle = limited(cycle, effort_of(soon), ROUGH_STRIDE);
    cycle = greater(cycle, QUICK_SWING * hip_beat(body) / (1 - duty));

    float quick = limited(cycle, turn, MOST_TURN * (1 - body->limbs[0].stiffness));
    if (body->limbs[0].splay == 0)
        quick = limited(quick, absolute(soon->strafe) + turn * body->half_length, MOST_SIDESTEP);
    else
        quick = limited(quick, speed * duty, body->range);
    float quickest = quickest_cycle(body, p->gait->unit) * QUICKEST_SWING_SHARE /
                     lesser(1 - duty, QUICKEST_SWING_SHARE);
    return greater(quick, lesser(cycle, quickest));
}

void amb_choose_rhythm(Planning *p, bool stepping) {
    Planner *planner = p->planner;
    Course now = amb_course_at(p, 0), soon = amb_course_at(p, FORESIGHT);
    float turn = greater(absolute(now.turn), absolute(soon.turn));
    float turning = is_biped(p->body) ? 0 : turn * p->body->radius;
    float speed = square_root(square(greater(effort_of(&now), effort_of(&soon))) + square(turning));
    float forward = greater(absolute(now.speed), absolute(soon.speed));
    planner->gait = choose_gait(p, is_biped(p->body) ? forward : speed);
    if (is_crawling(p)) {
        p->rhythm = amb_crawl_rhythm(p->body, speed);
        planner->duty = p->rhythm.stance / p->rhythm.cycle;
        return;
    }

    float cycle = amb_natural_cycle(p->body, speed) * planner->style.stride;
    cycle *= mix(1, BACKWARD_STRIDE, smoothstep(-soon.speed / FULLY_BACKWARD));
    if (p->walking_limbs == 1)
        cycle = HOP_CYCLE;
    float duty = wanted_duty(p, speed, cycle);
    if (stepping || planner->cycle == 0)
        planner->duty =
            planner->cycle == 0 ? greater(duty, FLIGHT_DUTY + UNSETTLED_DUTY) : eased_duty(p, duty);
    cycle = amb_cycle_to_beat(p, fit_cycle(p, cycle, &soon, speed, turn));
    p->rhythm = (Rhythm){.cycle = cycle,
                         .swing = cycle * (1 - planner->duty),
                         .stance = cycle * planner->duty,
                         .speed = speed,
                         .spring = smoothstep((SPRINGY_DUTY - planner->duty) / SPRINGY_SPAN)};
}

/* Each side lifts in a wave from the rear, with the right half a cycle after the left. As the duty
 * falls to a half, that alone turns a walk into a trot and a ripple into a tripod. */
float amb_lift_phase(const Planning *p, int limb) {
    const Limb *leg = &p->body->limbs[limb];
    float right = leg->side < 0 ? 1 : 0;
    if (is_crawling(p))
        return SIDE_LAG * right + (float)leg->rank / (float)(p->body->limb_count + 1);
    if (p->planner->gait == AMBLE_GAIT_GALLOP)
        return GALLOP_SIDE * right + GALLOP_RANK * (float)leg->rank;
    float lag = at_most(1 - p->planner->duty + PHASE_MARGIN, SIDE_LAG);
    if (p->planner->gait == AMBLE_GAIT_TROT || p->planner->gait == AMBLE_GAIT_TRIPOD)
        lag = SIDE_LAG;
    float hurry = leg->opposite >= 0 ? LIMP_HURRY * soreness_of(p, limb) : 0;
    return SIDE_LAG * right + lag * (float)leg->rank - hurry;
}

/* A many-legged trunk: it rides the plane of the ground under its feet, with the gait's waves on
 * top. Plans come with every lift-off, so each aims only at where it should be a little later. */
#include "gait/plan/carriage.h"
#include "gait/plan/feet.h"

#define HORIZON 0.42f             /* seconds ahead that it aims for, with hips 1 m high */
#define PITCH_FOLLOW 0.85f        /* share of the ground's tilt that it takes on */
#define UPRIGHT_ROLL_FOLLOW 0.55f /* and sideways, on legs that are not splayed */
#define BANK_SHARE 0.5f           /* of the roll that would balance a bend */
#define MOST_BANK 0.3f            /* radians */
#define SPINNING_FROM 0.8f /* metres a second of its ends; over the next one, it stops banking */
#define HOME_LEEWAY 1.2f   /* of its drop: ground further from a foot's level is a hole or a wall */
#define NARROW_STANCE 0.01f /* m^2; feet closer together than this say little about a tilt */
#define TREAD_AVERAGE 0.11f /* metres each way over which steps are averaged */
#define CREST_GRADE 0.3f    /* rise over run, from which it looks for a crest under its belly */
#define CREST_SHARE 0.5f    /* of that crest's height, that it rises by */
#define STYLE_PITCH 0.3f    /* share of a style's lean that it dips its front by */

#define NEAREST_KEY 0.06f       /* seconds; an extreme that is nearer has as good as passed */
#define MOST_SKIPPED 0.4f       /* of the time between extremes, so that a quick wave loses none */
#define WALK_BOUNCE 0.008f      /* metres up and down, in a walk */
#define MOST_BOUNCE 0.06f       /* and in a gait with flight */
#define WALK_SWAY 0.03f         /* metres to each side */
#define SPLAYED_SWAY 0.3f       /* of that, on a stance that is wide already */
#define SWAYING_DUTY 0.55f      /* above which a side's legs are in the air by themselves */
#define SWAYING_SPAN 0.15f      /* of duty above that, over which the sway comes in */
#define FURTHEST_SWAY 0.3f      /* metres from its middle, at which a sway has gone astray */
#define LIMP_SWAY 0.04f         /* metres away from the sore side */
#define GALLOP_BEND 0.11f       /* radians of the spine, each way */
#define FULL_GALLOP 3           /* metres a second, from which it bends by all of that */
#define GALLOP_FLIGHT 0.63f     /* phase of a gallop at the top of its flight */
#define GALLOP_ARCH 0.52f       /* and at its tightest arch */
#define GALLOP_STRIDE 0.25f     /* share of the side-to-side bend that is left */
#define LONGEST_STRIDE 0.5f     /* metres, as the spine and the tail see it */
#define WAVE_ACCELERATION 10.0f /* m/s^2 at most, up or down, after a change of plan */
#define SWAY_ACCELERATION (WAVE_ACCELERATION / 2) /* and sideways */
#define ANGLE_ACCELERATION 80.0f /* radians/s^2 of the bend, and m/s^2 of the stride, likewise */

/* The ground under the body, in the root's axes. */
typedef struct {
    float level, rise_left, rise_ahead;
} Plane;

static Plane plane_through(const Planning *p, const float *levels) {
    Vec mean = {0}, moment = {0}, inertia = {0};
    for (int limb = 0; limb < p->body->limb_count; limb++)
        mean.y += levels[limb] / (float)p->body->limb_count;
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        Vec home = vec_from(p->body->limbs[limb].home);
        moment = add_scaled(moment, home, levels[limb] - mean.y);
        inertia =
            add(inertia, (Vec){square(home.x) + NARROW_STANCE, 0, square(home.z) + NARROW_STANCE});
    }
    return (Plane){mean.y, moment.x / inertia.x, moment.z / inertia.z};
}

/* The ground at a foot's home, or the foot's own level where that is a hole or a wall. */
static float level_at_home(const Planning *p, int limb, const Course *course) {
    enum {
        SPREAD = 3 /* probes on broken ground: at its home, before it and behind */
    };
    Vec foot = foothold_of(&p->gait->steps[limb]).place, home = amb_home_of(p, limb, course).place;
    if (!is_walking(p, limb))
        foot = (Vec){home.x, level_of_body(p), home.z};
    float range =
        HOME_LEEWAY * p->planner->limits.drop + p->grade * level_length(subtract(home, foot));
    int count = p->rough ? SPREAD : 1;
    Probes probes;
    probes.count = 0;
    float heights[SPREAD], sum = 0;
    for (int i = 0; i < count; i++) {
        Vec point =
            add_scaled(home, forward_of(course->facing), TREAD_AVERAGE * (float)(i == 2 ? -1 : i));
        add_probe(&probes, (Vec){point.x, foot.y + range, point.z});
    }
    amb_heights_under(p, &probes, heights);
    for (int i = 0; i < count; i++)
        sum += absolute(heights[i] - foot.y) < range ? heights[i] : foot.y;
    return sum / (float)count;
}

/* At rest that is the plane of the feet themselves. */
static Plane plane_under(const Planning *p, const Course *course) {
    float levels[AMBLE_MAX_LEGS];
    for (int limb = 0; limb < p->body->limb_count; limb++)
        levels[limb] = p->next_limb < 0 && is_walking(p, limb) ? p->gait->steps[limb].y[0]
                                                               : level_at_home(p, limb, course);
    Plane plane = plane_through(p, levels);
    if (p->grade > CREST_GRADE) {
        Vec above = {course->place.x, plane.level + LOOK_FROM, course->place.z};
        plane.level += CREST_SHARE * clamp(amb_height_under(p, above) - plane.level, 0,
                                           p->planner->limits.step_up);
    }
    return plane;
}

static float pitch_for(const Planning *p, Plane plane) {
    return STYLE_PITCH * p->planner->style.lean * RADIANS_PER_DEGREE -
           PITCH_FOLLOW * angle_of(plane.rise_ahead, 1);
}

/* In a spin its ends step sideways, which takes all the travel that its hips have. */
static float bank_for(const Planning *p, const Course *course) {
    float spinning = smoothstep(absolute(course->turn) * p->body->half_length - SPINNING_FROM);
    float bank = BANK_SHARE * course->speed * course->turn / GRAVITY;
    return (1 - spinning) * clamp(bank, -MOST_BANK, MOST_BANK);
}

static float roll_for(const Planning *p, Plane plane, const Course *course) {
    bool splayed = p->body->limbs[0].splay != 0;
    float bank = splayed ? 0 : bank_for(p, course);
    return (splayed ? PITCH_FOLLOW : UPRIGHT_ROLL_FOLLOW) * angle_of(plane.rise_left, 1) - bank;
}

void amb_level_trunk(Planning *p) {
    Course course = amb_course_at(p, 0);
    Plane plane = plane_under(p, &course);
    p->gait->pitch.start = pitch_for(p, plane);
    p->gait->roll.start = roll_for(p, plane, &course);
}

/* A wave that peaks at this phase of the gait, so many times a cycle. */
typedef struct {
    float amplitude, peak, repeats;
} Wave;

static void plan_wave(const Planning *p, Spline *spline, Wave wave, float middle,
                      float acceleration) {
    float half_period = p->rhythm.cycle / (2 * wave.repeats);
    float halves = 2 * wave.repeats * (p->planner->phase - wave.peak); /* since a peak */
    float next = nearest_whole(halves + lesser(NEAREST_KEY / half_period, MOST_SKIPPED) + 0.5f);
    float sign = 1 - 2 * absolute(next - 2 * nearest_whole(next / 2));
    Key keys[SPLINE_PIECES];
    for (int i = 0; i < SPLINE_PIECES; i++, sign = -sign)
        keys[i] =
            (Key){(next + (float)i - halves) * half_period, middle + sign * wave.amplitude, 0};
    amb_spline_through(spline, keys, SPLINE_PIECES, acceleration);
}

/* In a gait with flight, the wave's peak acceleration is gravity. */
static Wave bounce_wave(const Planning *p) {
    float duty = p->planner->duty;
    bool gallop = p->planner->gait == AMBLE_GAIT_GALLOP;
    float repeats = gallop ? 1 : 2;
    float falling = GRAVITY * square(p->rhythm.cycle / repeats) / WAVE_PEAK_ACCELERATION;
    if (duty < FLIGHT_DUTY)
        return (Wave){at_most(falling, MOST_BOUNCE),
                      gallop ? GALLOP_FLIGHT : (FLIGHT_DUTY - duty) / 2, repeats};
    float walking = WALK_BOUNCE * p->planner->style.bounce * smoothstep(p->rhythm.speed);
    return (Wave){lesser(walking, falling / 2), (1 - duty) / 2, 2};
}

/* It leans away from legs that are sore or out of use. */
static float favoured_side(const Planning *p) {
    float side = -LIMP_SWAY * p->planner->style.asymmetry;
    for (int limb = 0; limb < p->body->limb_count; limb++)
        side -= is_walking(p, limb) ? 0 : p->body->limbs[limb].home.x / (float)p->body->limb_count;
    return side;
}

void amb_plan_trunk_sway(Planning *p) {
    const Planner *planner = p->planner;
    Gait *gait = p->gait;
    float speed = amb_course_at(p, p->rhythm.cycle / 2).speed, swing = 1 - planner->duty;
    float gallop =
        planner->gait == AMBLE_GAIT_GALLOP ? smoothstep(absolute(speed) / FULL_GALLOP) : 0;
    float stride = clamp(speed * p->rhythm.cycle / 2, -LONGEST_STRIDE, LONGEST_STRIDE) *
                   planner->style.arm_swing;
    /* It sways away from the side whose legs are in the air, which a trot has none of. */
    float lopsided = smoothstep((planner->duty - SWAYING_DUTY) / SWAYING_SPAN) *
                     (p->body->limbs[0].splay != 0 ? SPLAYED_SWAY : 1);
    plan_wave(p, &gait->stride, (Wave){stride * mix(1, GALLOP_STRIDE, gallop), swing, 1}, 0,
              ANGLE_ACCELERATION);
    /* Keys that keep giving way could let it drift off, so from far out they do not. */
    bool astray = absolute(gait->sway.start - favoured_side(p)) > FURTHEST_SWAY;
    plan_wave(p, &gait->sway, (Wave){-WALK_SWAY * planner->style.sway * lopsided, swing, 1},
              favoured_side(p), astray ? 0 : SWAY_ACCELERATION);
    plan_wave(p, &gait->bend, (Wave){GALLOP_BEND * gallop, GALLOP_ARCH, 1}, 0, ANGLE_ACCELERATION);
    plan_wave(p, &gait->bounce, planner->footing == ON_FOOT ? bounce_wave(p) : (Wave){0, 0, 1}, 0,
              WAVE_ACCELERATION);
}

/* Legs are at their longest as they land and as they lift. The most pressing of those times gets a
 * key of its own. */
static void lower_where_needed(Planning *p, Key key) {
    Key dip = {0};
    float most_pressing = 0, drop = 0;
    for (int limb = 0; limb < 2 * p->body->limb_count; limb++) {
        float time = limb % 2 ? p->lifts[limb / 2] : landing_of(p, limb / 2);
        float excess = time > 0 && time <= key.time ? amb_excess_height(p, time) : 0;
        drop = greater(drop, excess);
        if (excess > most_pressing * square(time)) {
            Motion planned = spline_at(&p->gait->height, time);
            most_pressing = excess / square(time);
            dip = (Key){time, planned.value - excess, planned.rate - excess / time};
        }
    }
    key.value -= drop;
    if (drop > 0 && dip.time < key.time - NEAREST_KEY)
        amb_spline_through(&p->gait->height, (Key[]){dip, key}, 2, WAVE_ACCELERATION);
    else
        amb_spline_through(&p->gait->height, &key, 1, 0);
}

void amb_plan_trunk_tilt(Planning *p, Key *height) {
    bool resting = p->next_limb < 0;
    float time = resting ? p->rest : greater(HORIZON * hip_beat(p->body), p->lifts[p->next_limb]);
    Course course = amb_course_at(p, time);
    Plane plane = plane_under(p, &course);
    ease_to(&p->gait->pitch, time, pitch_for(p, plane));
    ease_to(&p->gait->roll, time, roll_for(p, plane, &course));
    *height = resting ? (Key){time, amb_standing_height(p, time + SETTLE_TIME), 0}
                      : (Key){time, plane.level + p->stature,
                              plane.rise_left * course.strafe + plane.rise_ahead * course.speed};
}

void amb_plan_trunk_height(Planning *p, Key key) {
    amb_spline_through(&p->gait->height, &key, 1, 0);
    amb_plan_push(p);
    if (p->next_limb >= 0)
        lower_where_needed(p, key);
}

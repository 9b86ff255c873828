/* Choosing a foothold on broken ground: on a tread, clear of the riser, back from the edge.
 *
 * The ground is sampled in strips that run the way the foot points, and the sole is tried at every
 * place along each, nearest strips first. */
#include "gait/plan/feet.h"
#include "gait/plan/walls.h"

enum {
    MOST_SAMPLES = 84, /* along a strip: the range each way, a foot, and room for its shin */
    LINES = 5,         /* along a strip, from its right edge to its left */
    SIDE_STRIPS = 8,   /* to each side of the wanted place */
    MOST_SKEW = 3      /* samples that an edge may slant by over half a strip */
};
#define SPACING 0.02f       /* metres between samples, and between the places tried */
#define STRIP_SPACING 0.04f /* metres between strips */
#define SEARCH_RANGE 0.34f  /* metres each way, for a body with a range of 1 */
#define SIDE_MARGIN 0.012f  /* metres beside the sole that must be good ground too */
#define CORE_HEEL 0.25f     /* share of the heel that should be borne; the rest may overhang */
#define MOST_OVERHANG 0.5f  /* share of the sole, on a tread that is shorter than the foot */
#define LONG_FOOT 0.2f      /* metres; a shorter one fits any tread, and never has to perch */
#define LONGEST_HALF 0.36f  /* metres from the ankle to a sole's end, that a strip has room for */
#define FLATNESS 0.008f     /* metres by which the ground under the core may stray from a plane */
#define HOLE_DEPTH 1e9f     /* metres: a height for no ground, that compares as a number */
#define OBSTACLE 0.03f      /* metres above that plane at which ground is in the foot's way */
#define LEAST_ROOM 0.03f    /* metres between the foot and such ground, before and behind */
#define FULL_ROOM 0.13f     /* and the room past which more is no better */
#define SHIN_ROOM 0.3f      /* metres each way in which an upright leg may lean over the ground */
#define SHIN_HEIGHT 0.12f   /* metres of such ground that it clears next to the ankle */
#define SHIN_RISE 0.6f      /* and more for each metre further off */
#define LEVEL_SWING_STEPS 1.6f /* steps up or down that one of many legs may take in a swing */
#define SLOPE_RUN 0.7f         /* metres of a foothold's own slope that may add to a step */

/* What each metre of a fault costs, against a metre from the wanted place. */
#define SIDESTEP_COST 2.0f /* to one side */
#define OVERHANG_COST 0.6f /* of sole over an edge */
#define CRAMPED_COST 3.0f  /* of room that it lacks, growing as the square */
#define SHIN_COST 3.0f     /* of ground in the shin's way */
#define CROWDING_COST 2.0f /* across the line of the opposite foot */
#define RAISE_COST 25.0f   /* of the sole onto a bump, which leaves the rest of it in the air */
#define OFF_PATH_COST 6.0f /* below the surface that the body's path is on */
#define MOST_OFF_PATH 0.2f /* metres; any deeper is no worse */
#define TILT_COST 0.6f     /* metres, for a gradient of 1 */
#define PERCH_COST 0.1f    /* metres, for standing on the middle of the sole alone */
#define FAR_SHIFT 0.3f     /* metres at which a shift costs double, as the body goes on */

/* Samples, counted from the one under the ankle. */
typedef struct {
    int back, front;
} Span;

typedef struct {
    Span whole;
    Span core;  /* from just behind the ankle to the ball */
    Span perch; /* the least that it can balance on */
} Outline;

typedef struct {
    const Planning *p;
    int limb;
    Foothold wanted;
    Turn yaw;
    Outline outline;
    int first, count; /* samples along a strip; `first` is negative */
    int range;        /* the furthest that the ankle is tried, each way */
    float reference;  /* the level that it steps from */
    float along_x[MOST_SAMPLES], along_z[MOST_SAMPLES]; /* each sample, from the ankle's */
    float path[MOST_SAMPLES];                           /* only within range */
    Foothold best;
    float best_cost;
    bool is_off_path;  /* the best so far */
    bool was_hindered; /* by the other foot or a wall, which a side-step may get round */
} Search;

typedef struct {
    float aside;
    float lines[LINES][MOST_SAMPLES];
    /* The highest and the lowest ground across it, once a bank has been taken off. Places on one
     * surface have the same bank, so they share these. */
    float bank;
    float highs[MOST_SAMPLES], lows[MOST_SAMPLES];
} Strip;

/* The ground under a sole, in the sole's own axes. */
typedef struct {
    float level, rise; /* under the ankle, and to the next sample */
    float bank;        /* from the middle to the left edge */
} Plane;

static int samples_in(float metres) {
    return (int)nearest_whole(metres / SPACING);
}

static Vec place_at(const Search *search, float aside, int sample) {
    Vec place = add_scaled(search->wanted.place, left_of(search->yaw), aside);
    return add_scaled(place, forward_of(search->yaw), SPACING * (float)sample);
}

static void sample_line(const Search *search, float aside, int first, int count, float *heights) {
    Probes probes;
    probes.count = count;
    Vec start = eye_over(place_at(search, aside, 0));
    for (int i = 0; i < count; i++)
        set_probe(&probes, i, start.x + search->along_x[first + i], start.y,
                  start.z + search->along_z[first + i]);
    amb_heights_under(search->p, &probes, heights + first);
}

static float half_width(const Search *search) {
    const Sole *sole = &search->p->body->limbs[search->limb].sole;
    return greater(sole->left, -sole->right) + SIDE_MARGIN;
}

/* From -1 to 1. */
static float leftness(int line) {
    return 2 * (float)line / (LINES - 1) - 1;
}

/* A hole is far below. */
static void take_off_bank(Strip *strip, int count, float bank) {
    strip->bank = bank;
    for (int i = 0; i < count; i++) {
        float high = -HOLE_DEPTH, low = HOLE_DEPTH;
        for (int line = 0; line < LINES; line++) {
            float height = at_least(strip->lines[line][i] - bank * leftness(line), -HOLE_DEPTH);
            high = greater(high, height);
            low = lesser(low, height);
        }
        strip->highs[i] = high;
        strip->lows[i] = low;
    }
}

/* How far one of a strip's highs or lows is above a plane, `offset` samples from its ankle. */
static float above(const float *heights, int at, int offset, const Plane *plane) {
    return heights[at + offset] - (plane->level + plane->rise * (float)offset);
}

static bool fit_plane(const Search *search, Strip *strip, int at, Span span, Plane *plane) {
    int back = span.back, front = span.front;
    const float *middle = strip->lines[LINES / 2];
    plane->rise = (middle[at + front] - middle[at + back]) / (float)(front - back);
    plane->level = middle[at + back] - plane->rise * (float)back;
    plane->bank = (strip->lines[LINES - 1][at + back + 1] - strip->lines[0][at + back + 1]) / 2;
    if (!(square(plane->rise / SPACING) + square(plane->bank / half_width(search)) <
          square(search->p->planner->limits.slope)))
        return false;
    for (int offset = back + 1; offset < front; offset++)
        if (!(absolute(above(middle, at, offset, plane)) <= FLATNESS))
            return false;
    if (plane->bank != strip->bank)
        take_off_bank(strip, search->count, plane->bank);
    for (int offset = back; offset <= front; offset++)
        if (above(strip->highs, at, offset, plane) > FLATNESS ||
            above(strip->lows, at, offset, plane) < -FLATNESS)
            return false;
    return true;
}

/* Raises the plane onto the highest ground under the whole sole. Negative if that will not do. */
static float overhang_of(const Search *search, const Strip *strip, int at, Plane *plane) {
    float overhang = 0, highest = 0;
    Span whole = search->outline.whole;
    for (int offset = whole.back; offset <= whole.front; offset++) {
        highest = greater(highest, above(strip->highs, at, offset, plane));
        overhang += above(strip->lows, at, offset, plane) < -FLATNESS ? SPACING : 0;
    }
    plane->level += highest;
    float most = MOST_OVERHANG * SPACING * (float)(whole.front - whole.back);
    return highest > FLATNESS || overhang > most ? -1 : overhang;
}

/* Metres from one end of the sole to ground that is in its way. */
static float room_from(const Strip *strip, int at, int end, int direction, const Plane *plane) {
    int free = 0;
    while (free < samples_in(FULL_ROOM) &&
           above(strip->highs, at, end + direction * (free + 1), plane) <= OBSTACLE)
        free++;
    return SPACING * (float)free;
}

/* Metres by which ground before or behind the foot would be in the way of its shin. */
static float height_at_shin(const Strip *strip, int at, const Plane *plane) {
    float most = 0;
    for (int offset = -samples_in(SHIN_ROOM); offset <= samples_in(SHIN_ROOM); offset++) {
        float high = above(strip->highs, at, offset, plane);
        most = greater(most, high - SHIN_HEIGHT - SHIN_RISE * SPACING * absolute((float)offset));
    }
    return lesser(most, SHIN_ROOM);
}

static bool is_within_limits(const Search *search, const Foothold *foothold) {
    const Planning *p = search->p;
    const Limits *limits = &p->planner->limits;
    if (is_aloft(p->planner))
        return true;
    /* A biped steps from its other foot. Any other leg covers more than one step in a swing. */
    float steps = is_biped(p->body) ? 1 : LEVEL_SWING_STEPS;
    float climb = foothold->place.y - search->reference;
    float sloped = SLOPE_RUN * level_length((Vec){foothold->slope_x, 0, foothold->slope_z});
    return climb <= steps * limits->step_up + sloped && -climb <= steps * limits->drop + sloped;
}

/* Away from the other foot, lengthwise, it may step in front of it if it must. */
static float crowding_cost(const Search *search, const Foothold *foothold) {
    const Limb *leg = &search->p->body->limbs[search->limb];
    Vec outward;
    float crowding = amb_crowding(search->p, search->limb, foothold, &outward);
    if (crowding < SIDE_MARGIN)
        return 0;
    Vec apart =
        subtract(foothold->place, foothold_of(&search->p->gait->steps[leg->opposite]).place);
    bool alongside =
        absolute(dot(apart, forward_of(search->yaw))) < leg->sole.tip - leg->sole.heel + LEAST_ROOM;
    return alongside ? __builtin_inff() : CROWDING_COST * crowding;
}

/* For standing below the surface that the body's path is on. */
static float off_path_cost(const Search *search, const Strip *strip, int at, const Plane *plane) {
    const Limb *leg = &search->p->body->limbs[search->limb];
    float under_path =
        plane->level - plane->bank / half_width(search) * (leg->home.x + strip->aside);
    float depth = search->path[at] - under_path - amb_path_tolerance(leg);
    return OFF_PATH_COST * clamp(depth, 0, MOST_OFF_PATH);
}

/* What is wrong with the ground at and around a place. Infinite if it will not bear the foot, or
 * plainly costs more than the budget. */
static float ground_cost(const Search *search, Strip *strip, int at, float budget, Plane *plane) {
    const Outline *outline = &search->outline;
    bool perched = !fit_plane(search, strip, at, outline->core, plane);
    if (perched && (PERCH_COST >= budget || !fit_plane(search, strip, at, outline->perch, plane)))
        return __builtin_inff();
    float level = plane->level, overhang = overhang_of(search, strip, at, plane);
    if (overhang < 0)
        return __builtin_inff();
    float before = room_from(strip, at, outline->whole.front, 1, plane);
    float behind = room_from(strip, at, outline->whole.back, -1, plane);
    float cramped = (square(FULL_ROOM - before) + square(FULL_ROOM - behind)) / FULL_ROOM;
    float cost = (perched ? PERCH_COST : 0) + RAISE_COST * (plane->level - level) +
                 OVERHANG_COST * overhang + CRAMPED_COST * cramped +
                 off_path_cost(search, strip, at, plane);
    if (lesser(before, behind) < LEAST_ROOM - SPACING / 2 || cost >= budget)
        return __builtin_inff();
    bool upright = search->p->body->limbs[search->limb].splay == 0;
    return cost + (upright ? SHIN_COST * height_at_shin(strip, at, plane) : 0);
}

static float shift_cost(float aside, int sample) {
    float shift = SPACING * absolute((float)sample);
    return shift * (1 + shift / FAR_SHIFT) + SIDESTEP_COST * absolute(aside);
}

static void try_place(Search *search, Strip *strip, int sample) {
    float cost = shift_cost(strip->aside, sample);
    Plane plane = {0};
    cost += ground_cost(search, strip, sample - search->first, search->best_cost - cost, &plane);
    if (cost >= search->best_cost)
        return;

    Vec gradient = add_scaled(scaled(left_of(search->yaw), plane.bank / half_width(search)),
                              forward_of(search->yaw), plane.rise / SPACING);
    Foothold foothold = {place_at(search, strip->aside, sample), search->wanted.yaw, gradient.x,
                         gradient.z};
    foothold.place.y = plane.level;
    float crowding = crowding_cost(search, &foothold);
    search->was_hindered |= crowding > 0;
    cost += TILT_COST * level_length(gradient) + crowding;
    if (!(cost < search->best_cost && is_within_limits(search, &foothold)))
        return;
    if (amb_is_foot_walled(search->p, search->limb, &search->wanted, &foothold)) {
        search->was_hindered = true;
        return;
    }
    search->best = foothold;
    search->best_cost = cost;
    search->is_off_path = off_path_cost(search, strip, sample - search->first, &plane) > 0;
}

/* Whether every edge runs right across a strip, as a stair's does. A step aside then gains no more
 * than a shorter one forward or back. */
static bool has_only_crossing_edges(const Search *search, const Strip *strip) {
    const float *middle = strip->lines[LINES / 2];
    int strays = 0;
    for (int i = MOST_SKEW; i < search->count - MOST_SKEW; i++) {
        float behind = middle[i - MOST_SKEW], before = middle[i + MOST_SKEW];
        strays += !(strip->highs[i] <= greater(greater(behind, before), middle[i]) + FLATNESS);
        strays += !(strip->lows[i] >= lesser(lesser(behind, before), middle[i]) - FLATNESS);
    }
    return strays == 0;
}

/* True if the search may end with it. */
static bool try_strip(Search *search, float aside) {
    Strip strip;
    strip.aside = aside;
    strip.bank = __builtin_nanf("");
    for (int line = 0; line < LINES; line++)
        sample_line(search, aside + half_width(search) * leftness(line), 0, search->count,
                    strip.lines[line]);
    for (int distance = 0;
         distance <= search->range && shift_cost(aside, distance) < search->best_cost; distance++) {
        try_place(search, &strip, -distance);
        if (distance > 0)
            try_place(search, &strip, distance);
    }
    return aside == 0 && search->best_cost < __builtin_inff() && !search->was_hindered &&
           !search->is_off_path && has_only_crossing_edges(search, &strip);
}

/* Whole samples that cover the sole. A foot too long for a strip is judged by its middle. */
static Outline outline_of(const Sole *sole) {
    int heel = samples_in(clamp(sole->heel - SPACING / 2, -LONGEST_HALF, -SPACING));
    int tip = samples_in(clamp(sole->tip + SPACING / 2, SPACING, LONGEST_HALF));
    int middle =
        samples_in(clamp((sole->heel + sole->tip) / 2, -LONGEST_HALF / 2, LONGEST_HALF / 2));
    Span core = {samples_in(clamp(CORE_HEEL * sole->heel, -LONGEST_HALF, -SPACING)),
                 samples_in(clamp(sole->ball, SPACING, LONGEST_HALF))};
    bool is_long = sole->tip - sole->heel > LONG_FOOT;
    return (Outline){{heel, tip}, core, is_long ? (Span){middle - 1, middle + 1} : core};
}

static void set_up(Search *search) {
    const Planning *p = search->p;
    const Limb *leg = &p->body->limbs[search->limb];
    int from =
        is_biped(p->body) && is_walking(p, 1 - search->limb) ? 1 - search->limb : search->limb;
    search->reference = is_biped(p->body) ? p->gait->steps[from].y[0]
                                          : p->planner->legs[from].start.foothold.place.y;
    search->outline = outline_of(&leg->sole);
    Span whole = search->outline.whole;
    int behind = samples_in(greater(FULL_ROOM - SPACING * (float)whole.back, SHIN_ROOM)) + 1;
    int before = samples_in(greater(FULL_ROOM + SPACING * (float)whole.front, SHIN_ROOM)) + 1;
    int fixed = behind + 1 + before;
    search->range = samples_in(SEARCH_RANGE * square_root(p->body->range));
    if (fixed + 2 * search->range > MOST_SAMPLES)
        search->range = (MOST_SAMPLES - fixed) / 2;
    search->first = -behind - search->range;
    search->count = fixed + 2 * search->range;
    for (int i = 0; i < search->count; i++) {
        search->along_x[i] = search->yaw.sin * (SPACING * (float)(search->first + i));
        search->along_z[i] = search->yaw.cos * (SPACING * (float)(search->first + i));
    }
    sample_line(search, -leg->home.x, behind, 2 * search->range + 1, search->path);
}

bool amb_search_foothold(const Planning *p, int limb, Foothold *foothold) {
    Search search = {.p = p,
                     .limb = limb,
                     .wanted = *foothold,
                     .yaw = turn_of(foothold->yaw),
                     .best_cost = __builtin_inff()};
    set_up(&search);
    for (int i = 0; i <= 2 * SIDE_STRIPS; i++) {
        int strips = (i + 1) / 2;
        float aside = STRIP_SPACING * (float)(i % 2 ? -strips : strips) * p->body->limbs[limb].side;
        if (SIDESTEP_COST * absolute(aside) >= search.best_cost || try_strip(&search, aside))
            break;
    }
    if (search.best_cost == __builtin_inff())
        return false;
    *foothold = search.best;
    return true;
}

/* Lesson 4: three ways to carry a foot between the same footprints, drawn and measured. */
#include <math.h>
#include <stdio.h>

#include "body.h"
#include "sketch.h"

#define LIFT 0.08f      /* metres, of the sine */
#define TOUCHING 0.002f /* metres above the ground */

enum {
    LEG = 1,
    TICKS = 20 * AMBLE_TICK_RATE,
    FIRST_DRAWN_STEP = 3,
    DRAWN_STEPS = 2,
};

typedef enum {
    DRAGGED,
    SINE_LIFTED,
    PLANNED,
    PATHS
} Path;

/* The middles of a sole's back and front edges. */
typedef struct {
    amble_vec3 heel, tip;
} Sole;

/* One tick of amble's walk. */
typedef struct {
    amble_step step;
    Sole sole;
} Moment;

typedef struct {
    const amble_rig *rig;
    const amble_ground *ground;
    Moment moments[TICKS];
} Walk;

/* ---- The three paths ---- */

/* A step's ends are frames on the ground under the ankle, which this body has at Z = 0. */
static Sole footprint(const amble_rig *rig, const amble_matrix *frame) {
    const amble_leg *leg = amble_rig_leg(rig, LEG);
    return (Sole){amble_matrix_apply(frame, (amble_vec3){0, 0, leg->sole_low.z}),
                  amble_matrix_apply(frame, (amble_vec3){0, 0, leg->sole_high.z})};
}

/* Where a point of the resting body goes when it rides on a posed joint. */
static amble_vec3 carried(const amble_rig *rig, const amble_matrix *joints, int joint,
                          amble_vec3 point) {
    amble_matrix to_joint = amble_matrix_inverse(&amble_rig_joint(rig, joint)->rest);
    return amble_matrix_apply(&joints[joint], amble_matrix_apply(&to_joint, point));
}

static Sole posed_sole(const amble_rig *rig, const amble_matrix *joints) {
    const amble_leg *leg = amble_rig_leg(rig, LEG);
    float x = (leg->sole_low.x + leg->sole_high.x) / 2;
    return (Sole){carried(rig, joints, leg->foot, (amble_vec3){x, 0, leg->sole_low.z}),
                  carried(rig, joints, leg->toe, (amble_vec3){x, 0, leg->sole_high.z})};
}

static amble_vec3 between(amble_vec3 from, amble_vec3 to, float share) {
    return (amble_vec3){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
                        from.z + (to.z - from.z) * share};
}

static Sole sole_at(const Walk *walk, Path path, int tick) {
    const Moment *now = &walk->moments[tick];
    if (path == PLANNED)
        return now->sole;

    Sole from = footprint(walk->rig, &now->step.start.sole);
    Sole to = footprint(walk->rig, &now->step.end.sole);
    float t = now->step.progress;
    Sole sole = {between(from.heel, to.heel, t), between(from.tip, to.tip, t)};
    if (path == SINE_LIFTED) {
        float lift = LIFT * sinf(3.14159265f * t);
        sole.heel.y += lift;
        sole.tip.y += lift;
    }
    return sole;
}

static void record(Walk *walk) {
    amble_error error;
    amble_world_def world_def = amble_world_defaults();
    world_def.ground = walk->ground;
    amble_world *world = amble_world_create(&world_def, &error);
    require(world, &error);
    amble_walker_def def = amble_walker_defaults(walk->rig);
    def.command.speed = 1.2f;
    amble_walker walker = amble_walker_add(world, &def, &error);
    require(walker, &error);

    for (Moment *now = walk->moments; now < walk->moments + TICKS; now++) {
        require(amble_world_step(world, 1.0 / AMBLE_TICK_RATE, &error), &error);
        now->step.size = sizeof now->step;
        require(amble_walker_get_step(world, walker, LEG, &now->step, &error), &error);
        now->sole = posed_sole(walk->rig, amble_walker_matrices(world, walker));
    }
    amble_world_destroy(world);
}

/* ---- Measuring ---- */

typedef struct {
    float travel, slide; /* metres */
    float deepest;       /* metres under the ground */
    float clearance;     /* the least height over the ground in the middle third of a swing */
} Figures;

static float height_of(const Walk *walk, amble_vec3 point) {
    amble_point from = {point.x, point.y, point.z};
    return point.y - (float)amble_ground_height(walk->ground, from, NULL);
}

static float lowest(const Walk *walk, Sole sole) {
    return fminf(height_of(walk, sole.heel), height_of(walk, sole.tip));
}

static float moved(amble_vec3 from, amble_vec3 to) {
    return hypotf(to.x - from.x, to.z - from.z);
}

/* How far a point went in a tick that it began and ended on the ground. */
static float slid(const Walk *walk, amble_vec3 from, amble_vec3 to) {
    return height_of(walk, from) < TOUCHING && height_of(walk, to) < TOUCHING ? moved(from, to) : 0;
}

static Figures measure(const Walk *walk, Path path) {
    Figures figures = {.clearance = INFINITY};
    for (int tick = 1; tick < TICKS; tick++) {
        Sole before = sole_at(walk, path, tick - 1), now = sole_at(walk, path, tick);
        figures.travel += moved(before.tip, now.tip);
        figures.slide += fmaxf(slid(walk, before.heel, now.heel), slid(walk, before.tip, now.tip));
        figures.deepest = fmaxf(figures.deepest, -lowest(walk, now));
        if (fabsf(walk->moments[tick].step.progress - 0.5f) < 1 / 6.0f)
            figures.clearance = fminf(figures.clearance, lowest(walk, now));
    }
    return figures;
}

/* ---- Drawing ---- */

static bool is_drawn(const Moment *moment) {
    return moment->step.number - FIRST_DRAWN_STEP < DRAWN_STEPS;
}

static void draw_path(const Walk *walk, Path path, float page_y) {
    const float width = 3.3f, scale = 220;
    int first = 1;
    while (first < TICKS - 1 && !is_drawn(&walk->moments[first]))
        first++;
    amble_vec3 start = walk->moments[first].step.start.ankle;
    float left = start.z - 0.3f;
    sketch_view(17 - left * scale, page_y, scale, 0);
    sketch_ground(walk->ground, start.x, left, left + width, -0.15f);

    for (int tick = first; tick < TICKS && is_drawn(&walk->moments[tick]); tick++) {
        Sole before = sole_at(walk, path, tick - 1), now = sole_at(walk, path, tick);
        bool scraping =
            slid(walk, before.heel, now.heel) + slid(walk, before.tip, now.tip) > TOUCHING;
        sketch_line(now.heel, now.tip, scraping ? RED : BLUE, scraping ? 2 : 1.2f);
    }
}

static void report(const Walk *walk, Path path, const char *ground, float page_y) {
    static const char *const names[PATHS] = {"dragged", "sine-lifted", "planned"};
    Figures figures = measure(walk, path);
    char line[128];
    snprintf(line, sizeof line, "%s, %s: slide %.1f%%, depth %ld mm, clearance %ld mm", names[path],
             ground, 100 * figures.slide / figures.travel, lroundf(1000 * figures.deepest),
             lroundf(1000 * figures.clearance));
    puts(line);
    sketch_text(380, page_y, line);
}

int main(void) {
    amble_error error;
    amble_rig *rig = build_body(&error);
    require(rig, &error);
    amble_ground *level = build_bumps(0, &error), *bumps = build_bumps(0.1f, &error);
    require(level && bumps, &error);
    static Walk on_level, on_bumps;
    on_level.rig = on_bumps.rig = rig;
    on_level.ground = level;
    on_bumps.ground = bumps;
    record(&on_level);
    record(&on_bumps);

    sketch_open("tutorial-foot-paths.svg", 760, 520);
    for (Path path = DRAGGED; path < PATHS; path++) {
        float page_y = 75 + 170 * (float)path;
        draw_path(&on_bumps, path, page_y);
        report(&on_bumps, path, "bumps", page_y + 56);
        report(&on_level, path, "level", page_y + 77);
    }
    sketch_close();

    amble_ground_destroy(level);
    amble_ground_destroy(bumps);
    amble_rig_destroy(rig);
    return 0;
}

/* Plain bodies of any build, made through the public matrix stack. */
#ifndef AMBLE_TESTS_GAIT_BODIES_H
#define AMBLE_TESTS_GAIT_BODIES_H

#include <amble/amble.h>
#include <math.h>
#include <stdio.h>

#include "base/random.h"
#include "base/vector.h"

typedef enum {
    FLAT_FOOT,
    BALL_FOOT,
    POINT_FOOT
} FootKind;

typedef struct {
    int legs, segments;
    FootKind foot;
    bool splayed;  /* its legs stand out to the sides, with their knees up */
    float knee;    /* degrees that each segment leans from the leg's line; negative reverses it */
    float spacing; /* between the hips of one side, in legs */
    float size;    /* metres along a leg */
    float hip_travel, ankle_travel; /* degrees that each can turn any way; 0 for a quarter turn */
} Build;

/* In legs. */
#define HALF_HIPS 0.16f
#define LIMB_WIDTH 0.04f
#define ANKLE_HEIGHT 0.06f
#define BALL_RADIUS 0.04f
#define SPLAY 48.0f /* degrees from straight down */

/* So many seeds give every count of legs with every count of segments and every kind of foot. */
#define BUILD_KINDS 84

static inline Build build_of(uint32_t seed) {
    Build build = {.legs = 2 + (int)(seed % 7),
                   .segments = 1 + (int)(seed % 4),
                   .foot = (FootKind)(seed % 3),
                   .knee = 25 + 8 * random_at(seed, 0),
                   .spacing = 0.75f + 0.15f * random_at(seed, 1),
                   .size = 1.2f * powf(4, random_at(seed, 2))};
    build.splayed = build.legs > 2 && build.segments > 1 && random_at(seed, 3) > 0;
    if (build.splayed)
        build.knee += 18;
    else if (random_at(seed, 4) > 0)
        build.knee = -build.knee;
    return build;
}

/* Segments zigzag about the line of the leg, in a plane that is forward or outward along +Z. */
static inline Vec segment_of(const Build *build, int segment) {
    float lean = build->segments == 1              ? 0
                 : (build->segments - segment) % 2 ? -build->knee
                                                   : build->knee;
    float share = build->segments == 3 ? (segment == 1 ? 0.5f : 0.25f) : 1 / (float)build->segments;
    Turn turn = turn_of((lean + (build->splayed ? SPLAY : 0)) * RADIANS_PER_DEGREE);
    return (Vec){0, -share * turn.cos, share * turn.sin};
}

static inline void add_joint(amble_builder *b, const char *kind, int number, amble_role role,
                             float travel) {
    float most = travel > 0 ? travel : 90;
    char name[32];
    (void)snprintf(name, sizeof name, "%s.%d", kind, number);
    if (role == AMBLE_ROLE_KNEE)
        amble_add_hinge(b, name, role, (amble_vec3){1, 0, 0}, -120, 120);
    else
        amble_add_ball(b, name, role, (amble_vec3){-most, -most, -most},
                       (amble_vec3){most, most, most});
}

/* A rod that stops short of its far end, where a point foot leaves no room for it. */
static inline void add_segment(amble_builder *b, Vec along) {
    amble_push(b);
    amble_rotate(b, -atan2f(along.z, -along.y) / RADIANS_PER_DEGREE, 1, 0, 0);
    amble_translate(b, 0, -0.4f * length(along), 0);
    amble_add_part(b, AMBLE_SHAPE_BOX, LIMB_WIDTH, 0.8f * length(along), LIMB_WIDTH);
    amble_pop(b);
    amble_translate(b, along.x, along.y, along.z);
}

static inline float ankle_height_of(FootKind foot) {
    return foot == FLAT_FOOT ? ANKLE_HEIGHT : foot == BALL_FOOT ? BALL_RADIUS : 0.002f;
}

static inline void add_foot(amble_builder *b, FootKind foot) {
    float height = ankle_height_of(foot);
    if (foot == FLAT_FOOT) {
        amble_translate(b, 0, -height / 2, 0.03f);
        amble_add_part(b, AMBLE_SHAPE_BOX, 0.09f, height, 0.18f);
    } else {
        amble_add_part(b, AMBLE_SHAPE_SPHERE, 2 * height, 2 * height, 2 * height);
    }
}

/* Pairs from the rear, and an odd one out in the middle at the front. */
static inline void add_leg(amble_builder *b, const Build *build, int leg) {
    int row = leg / 2, rows = (build->legs + 1) / 2;
    float side = leg == build->legs - 1 && build->legs % 2 ? 0 : leg % 2 ? -1 : 1;
    float outward = build->splayed ? 90 * side : 0;
    amble_push(b);
    amble_translate(b, side * HALF_HIPS, 0, build->spacing * ((float)row - (float)(rows - 1) / 2));
    amble_rotate(b, outward, 0, 1, 0);
    for (int i = 0; i < build->segments; i++) {
        add_joint(b, i ? "knee" : "hip", 4 * leg + i, i ? AMBLE_ROLE_KNEE : AMBLE_ROLE_HIP,
                  build->hip_travel);
        add_segment(b, segment_of(build, i));
    }
    amble_rotate(b, -outward, 0, 1, 0);
    add_joint(b, "ankle", leg, AMBLE_ROLE_ANKLE, build->ankle_travel);
    add_foot(b, build->foot);
    amble_pop(b);
}

static inline amble_rig *rig_of(const Build *build) {
    static const char *const feet[] = {"flat", "ball", "point"};
    char name[64];
    (void)snprintf(name, sizeof name, "%d %s legs of %d with %s feet", build->legs,
                   build->splayed ? "splayed" : "upright", build->segments, feet[build->foot]);
    float height = ankle_height_of(build->foot);
    for (int i = 0; i < build->segments; i++)
        height -= segment_of(build, i).y;

    amble_builder *b = amble_builder_create(name, NULL);
    int gaps = (build->legs - 1) / 2;
    amble_scale(b, build->size, build->size, build->size);
    amble_translate(b, 0, height, 0);
    add_joint(b, "trunk", 0, AMBLE_ROLE_PELVIS, 0);
    amble_add_part(b, AMBLE_SHAPE_BOX, 2 * HALF_HIPS, 0.12f, 0.15f + build->spacing * (float)gaps);
    for (int leg = 0; leg < build->legs; leg++)
        add_leg(b, build, leg);
    return amble_builder_finish(b, NULL);
}

#endif

#include "skeleton/creatures.h"

#define HALF_HIPS 0.14f
#define ANKLE_HEIGHT 0.08f
#define LIMB 0.035f
#define SPLAY 50.0f /* degrees from straight down */

/* ---- Legs ---- */

/* Segments zigzag about the line of the leg, or arch over it, in a plane along `out`. */
static Vec segment_of(const Build *build, int segment, Vec out) {
    float lean = build->segments == 1 ? 0 : segment % 2 ? -build->bend : build->bend;
    if (build->splayed)
        lean = build->bend * (1 - 2 * (float)segment / (float)(build->segments - 1));
    float share =
        build->segments == 3 ? (segment == 1 ? 0.46f : 0.27f) : 1 / (float)build->segments;
    Turn turn = turn_of((lean + (build->splayed ? SPLAY : 0)) * RADIANS_PER_DEGREE);
    return add_scaled((Vec){0, -share * turn.cos, 0}, out, share * turn.sin);
}

static float hip_height(const Build *build) {
    float height = build->splayed ? 0 : ANKLE_HEIGHT;
    for (int i = 0; i < build->segments; i++)
        height -= segment_of(build, i, (Vec){0, 0, 1}).y;
    return height;
}

static int add_foot(Figure *figure, const Build *build, int parent, Vec at) {
    int foot = add_bone(figure, parent, at);
    if (build->splayed) {
        add_box(figure, foot, add(at, (Vec){-0.005f, 0, -0.005f}),
                add(at, (Vec){0.005f, 0.02f, 0.005f}));
        return foot;
    }
    float ball = at.z + 0.11f, tip = at.z + 0.18f;
    add_box(figure, foot, (Vec){at.x - 0.04f, 0, at.z - 0.05f},
            (Vec){at.x + 0.04f, 0.05f, build->toes ? ball : tip});
    int last = foot;
    if (build->toes) {
        last = add_bone(figure, foot, (Vec){at.x, 0.015f, ball});
        add_box(figure, last, (Vec){at.x - 0.04f, 0, ball + 0.01f},
                (Vec){at.x + 0.04f, 0.025f, tip});
    }
    add_bone(figure, last, (Vec){at.x, 0.015f, tip});
    return foot;
}

/* A pole target, and a chain of roll controls along the sole. */
static void add_decoys(Figure *figure, Vec knee, Vec ankle, Vec out) {
    add_bone(figure, 0, add_scaled(knee, out, 0.8f));
    int roll = add_bone(figure, 0, (Vec){ankle.x, 0, ankle.z + 0.17f});
    roll = add_bone(figure, roll, (Vec){ankle.x, 0, ankle.z - 0.05f});
    add_bone(figure, roll, (Vec){ankle.x, 0.01f, ankle.z + 0.1f});
}

static void add_leg(Figure *figure, const Build *build, int parent, Vec at, Vec out) {
    TrueLeg *leg = &figure->legs[figure->leg_count++];
    *leg = (TrueLeg){.knee = -1};
    if (build->hip_links && at.x != 0)
        parent = add_bone(figure, parent, (Vec){0, at.y + 0.04f, at.z});
    for (int i = 0; i < build->segments; i++) {
        Vec segment = segment_of(build, i, out), end = add(at, segment);
        parent = add_bone(figure, parent, at);
        if (i < 2)
            *(i == 0 ? &leg->hip : &leg->knee) = parent;
        if (build->twists && build->segments > 1) {
            add_tube(figure, parent, add_scaled(at, segment, 0.55f), LIMB);
            parent = add_bone(figure, parent, add_scaled(at, segment, 0.55f));
        }
        add_tube(figure, parent, end, i + 1 == build->segments ? LIMB / 3 : LIMB);
        at = end;
    }
    if (build->control_feet)
        add_bone(figure, parent, at);
    leg->foot = build->splayed && !build->control_feet
                    ? parent
                    : add_foot(figure, build, build->control_feet ? 0 : parent, at);
    if (build->splayed && !build->control_feet)
        add_bone(figure, parent, at);
    if (build->decoys && leg->knee >= 0 && !build->splayed)
        add_decoys(figure, figure->places[leg->knee], at, scaled(out, build->bend < 0 ? -1 : 1));
}

static void add_pair(Figure *figure, const Build *build, int parent, Vec middle, float fan) {
    for (int side = 1; side >= -1; side -= 2) {
        Vec out = build->splayed ? normalized((Vec){(float)side, 0, fan}) : (Vec){0, 0, 1};
        add_leg(figure, build, parent, add(middle, (Vec){(float)side * HALF_HIPS, 0, 0}), out);
    }
}

/* ---- The rest ---- */

/* Adds a bone at the end of another's tube. */
static int extend(Figure *figure, int bone, Vec by, float radius) {
    Vec end = add(figure->places[bone], by);
    add_tube(figure, bone, end, radius);
    return add_bone(figure, bone, end);
}

/* Held straight out, with a collarbone and three fingers. */
static void add_arm(Figure *figure, int chest, int index) {
    float side = index == 0 ? 1 : -1;
    int collar = add_bone(figure, chest, add(figure->places[chest], (Vec){0.05f * side, 0.15f, 0}));
    figure->shoulders[index] = extend(figure, collar, (Vec){0.15f * side, 0, 0}, LIMB);
    int elbow = extend(figure, figure->shoulders[index], (Vec){0.32f * side, 0, 0}, LIMB);
    int hand = figure->hands[index] = extend(figure, elbow, (Vec){0.29f * side, 0, 0}, LIMB);
    for (int i = -1; i <= 1; i++) {
        int finger = extend(figure, hand, (Vec){0.09f * side, 0, 0.03f * (float)i}, 0.015f);
        extend(figure, extend(figure, finger, (Vec){0.04f * side, 0, 0}, 0.01f),
               (Vec){0.04f * side, 0, 0}, 0.01f);
    }
}

static void add_head(Figure *figure, int chest, Vec way) {
    int neck = extend(figure, chest, scaled(way, 0.22f), 0.13f);
    figure->head = extend(figure, neck, scaled(way, 0.12f), 0.05f);
    Vec at = add_scaled(figure->places[figure->head], way, 0.12f);
    for (int i = 1; i <= 4; i++) {
        float half = 0.03f * (float)i;
        add_box(figure, figure->head, subtract(at, (Vec){half, half, half}),
                add(at, (Vec){half, half, half}));
    }
    extend(figure, figure->head, scaled(way, 0.24f), 0.08f);
}

static void add_tail(Figure *figure, const Build *build, int pelvis, Vec from) {
    int bone = figure->tail = add_bone(figure, pelvis, from);
    for (int i = 0; i < 5; i++)
        bone = extend(figure, bone,
                      (Vec){0, build->tail_drags ? (0.01f - from.y) / 5 : -0.03f, -0.16f}, 0.02f);
}

static void add_upright_body(Figure *figure, const Build *build, int pelvis) {
    add_pair(figure, build, pelvis, (Vec){0, hip_height(build), 0}, 0);
    int waist = extend(figure, pelvis, (Vec){0, 0.12f, 0}, 0.13f);
    int chest = extend(figure, waist, (Vec){0, 0.22f, 0}, 0.12f);
    for (int i = 0; i < 2 && build->arms; i++)
        add_arm(figure, chest, i);
    add_head(figure, chest, (Vec){0, 1, 0});
}

/* An odd leg stands on the middle line, behind the rest. */
static void add_level_body(Figure *figure, const Build *build, int pelvis) {
    int pairs = build->legs / 2, spine = pelvis;
    float height = hip_height(build);
    if (build->legs % 2)
        add_leg(figure, build, pelvis, (Vec){0, height, -0.6f * build->spacing},
                (Vec){0, 0, build->splayed ? -1 : 1});
    for (int pair = 0; pair < pairs; pair++) {
        if (pair > 0)
            spine = extend(figure, spine, (Vec){0, 0, build->spacing}, 0.12f);
        float fan = pairs > 1 ? 1.2f * (float)pair / (float)(pairs - 1) - 0.6f : 0.5f;
        add_pair(figure, build, build->one_body ? pelvis : spine,
                 (Vec){0, height, build->spacing * (float)pair}, fan);
    }
    if (pairs == 1)
        spine = extend(figure, spine, (Vec){0, 0, 0.1f}, 0.12f);
    add_head(figure, spine, normalized((Vec){0, 0.5f, 1}));
}

Figure *draw_creature(Build build) {
    Figure *figure = figure_create();
    int root = add_bone(figure, -1, (Vec){0, 0, 0});
    int pelvis = add_bone(figure, root, (Vec){0, hip_height(&build) + 0.06f, 0});
    if (build.legs == 2)
        add_upright_body(figure, &build, pelvis);
    else
        add_level_body(figure, &build, pelvis);
    if (build.tail)
        add_tail(figure, &build, pelvis,
                 add(figure->places[pelvis],
                     (Vec){0, 0, -0.15f - (build.legs % 2 ? 0.6f * build.spacing : 0)}));
    return figure;
}

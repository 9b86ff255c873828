/* Robots made of arrays, Z up and X forward, with no surface. */
#ifndef AMBLE_TESTS_MECHANISM_MACHINES_H
#define AMBLE_TESTS_MECHANISM_MACHINES_H

#include <amble/amble.h>
#include <math.h>

enum {
    MOST_LINKS = 64
};

typedef struct {
    int count;
    int parents[MOST_LINKS];
    amble_transform transforms[MOST_LINKS];
    amble_mechanics mechanics[MOST_LINKS];
    float top_speed; /* of the hinges that are added next */
} Machine;

static const amble_vec3 ROLL = {1, 0, 0}, PITCH = {0, 1, 0}, YAW = {0, 0, 1};

static inline int add_link(Machine *machine, int parent, amble_vec3 at) {
    machine->parents[machine->count] = parent;
    machine->transforms[machine->count] = (amble_transform){at, {0, 0, 0, 1}, {1, 1, 1}};
    machine->mechanics[machine->count] =
        (amble_mechanics){.kind = AMBLE_JOINT_FIXED, .follows = -1};
    return machine->count++;
}

static inline int add_hinge(Machine *machine, int parent, amble_vec3 at, amble_vec3 axis, float low,
                            float high) {
    int link = add_link(machine, parent, at);
    machine->mechanics[link] = (amble_mechanics){.kind = AMBLE_JOINT_HINGE,
                                                 .axis = axis,
                                                 .low = low,
                                                 .high = high,
                                                 .top_speed = machine->top_speed,
                                                 .follows = -1};
    return link;
}

static inline void mimic(Machine *machine, int link, int leader, float ratio, float offset) {
    machine->mechanics[link].follows = leader;
    machine->mechanics[link].ratio = ratio;
    machine->mechanics[link].offset = offset;
}

static inline amble_vec3 down(float metres) {
    return (amble_vec3){0, 0, -metres};
}

/* Adds what hangs from a thigh's joint, and returns its last link. */
typedef int LowerLeg(Machine *machine, int thigh);

/* Its zero pose is outside its limits. */
static inline int bent_shin(Machine *machine, int thigh) {
    return add_link(machine, add_hinge(machine, thigh, down(0.25f), PITCH, -155, -45), down(0.25f));
}

static inline int free_shin(Machine *machine, int thigh) {
    int knee = add_hinge(machine, thigh, down(0.25f), PITCH, -INFINITY, INFINITY);
    return add_link(machine, knee, down(0.25f));
}

static inline int sliding_shin(Machine *machine, int thigh) {
    int slide = add_hinge(machine, thigh, down(0.1f), down(1), -0.15f, 0.12f);
    machine->mechanics[slide].kind = AMBLE_JOINT_SLIDE;
    machine->mechanics[slide].top_speed = 3;
    return add_link(machine, slide, down(0.3f));
}

/* Two knees, geared to a pulley that is not in the leg. */
static inline int geared_shin(Machine *machine, int thigh) {
    int pulley = add_hinge(machine, thigh, down(0), PITCH, 10, 280);
    int knee = add_hinge(machine, thigh, down(0.18f), PITCH, -170, 170);
    int hock = add_hinge(machine, knee, down(0.2f), PITCH, -130, 170);
    mimic(machine, knee, pulley, 0.5f, 5);
    mimic(machine, hock, knee, -1, 0);
    return add_link(machine, hock, down(0.16f));
}

static inline int wheeled_shin(Machine *machine, int thigh) {
    int knee = add_hinge(machine, thigh, down(0.25f), PITCH, -155, -45);
    return add_hinge(machine, knee, down(0.25f), PITCH, -INFINITY, INFINITY);
}

static inline Machine dog(LowerLeg *lower_leg, float top_speed) {
    Machine machine = {.top_speed = top_speed};
    int base = add_link(&machine, -1, down(0));
    for (int leg = 0; leg < 4; leg++) {
        float side = leg % 2 ? -1 : 1, end = leg < 2 ? 1 : -1;
        int hip =
            add_hinge(&machine, base, (amble_vec3){0.25f * end, 0.06f * side, 0}, ROLL, -50, 50);
        lower_leg(&machine,
                  add_hinge(&machine, hip, (amble_vec3){0, 0.08f * side, 0}, PITCH, -120, 160));
    }
    return machine;
}

static inline int add_arm(Machine *machine, int parent, amble_vec3 at, amble_vec3 segment) {
    int pitch = add_hinge(machine, parent, at, PITCH, -170, 170);
    int roll = add_hinge(machine, pitch, down(0), ROLL, -120, 120);
    return add_link(machine, add_hinge(machine, roll, segment, YAW, -140, 140), segment);
}

/* In a T-pose, with its hip's pitch first, and `hands` gets the ends of its arms. */
static inline Machine humanoid(bool rolls_ankles, int *hands) {
    Machine machine = {.top_speed = 900};
    int base = add_link(&machine, -1, down(0));
    int chest = add_hinge(&machine, base, down(-0.1f), YAW, -90, 90);
    for (int leg = 0; leg < 2; leg++) {
        float side = leg ? -1 : 1;
        int link = add_hinge(&machine, base, (amble_vec3){0, 0.1f * side, -0.1f}, PITCH, -130, 60);
        link = add_hinge(&machine, link, down(0.03f), ROLL, -30, 30);
        link = add_hinge(&machine, link, down(0.1f), YAW, -45, 45);
        link = add_hinge(&machine, link, down(0.25f), PITCH, -5, 150);
        link = add_hinge(&machine, link, down(0.38f), PITCH, -55, 35);
        if (rolls_ankles)
            add_hinge(&machine, link, down(0.02f), ROLL, -25, 25);
        hands[leg] = add_arm(&machine, chest, (amble_vec3){0, 0.2f * side, 0.35f},
                             (amble_vec3){0, 0.26f * side, 0});
    }
    return machine;
}

static inline Machine insect(bool has_knees) {
    Machine machine = {.top_speed = 400};
    int base = add_link(&machine, -1, down(0));
    for (int leg = 0; leg < 6; leg++) {
        float side = leg % 2 ? -1 : 1, end = (float)(leg >> 1) - 1;
        int link =
            add_hinge(&machine, base, (amble_vec3){0.2f * end, 0.08f * side, 0}, YAW, -70, 70);
        link = add_hinge(&machine, link, (amble_vec3){0, 0.05f * side, 0}, ROLL, -100, 100);
        if (has_knees)
            link = add_hinge(&machine, link, (amble_vec3){0, 0.1f * side, 0}, ROLL, -160, 160);
        add_link(&machine, link, (amble_vec3){0, 0.17f * side, 0});
    }
    return machine;
}

static inline amble_skeleton_def def_of(const Machine *machine) {
    amble_skeleton_def def = amble_skeleton_defaults();
    def.name = "machine";
    def.bone_count = machine->count;
    def.parents = machine->parents;
    def.transforms = machine->transforms;
    def.mechanics = machine->mechanics;
    return def;
}

#endif

#include "stack.h"

#include <cglm/cglm.h>
#include <stdalign.h>
#include <stdlib.h>

#define ROW_LENGTH 100
#define RADIANS_PER_POSE 0.001F
#define MAX_DRIFT 0.25F

typedef struct Bone {
    int child, sibling; /* 0 for none */
    vec3 offset, axis;
} Bone;

/* A person: a spine of six, two arms of three and two legs of four. */
static const Bone skeleton[STACK_JOINTS] = {
    {1, 0, {0, 0.95F, 0}, {0, 1, 0}},       /* pelvis */
    {2, 12, {0, 0.1F, 0}, {0, 0, 1}},       /* waist */
    {3, 0, {0, 0.12F, 0}, {1, 0, 0}},       /* spine */
    {4, 0, {0, 0.14F, 0}, {0, 1, 0}},       /* chest */
    {5, 6, {0, 0.18F, 0}, {1, 0, 0}},       /* neck */
    {0, 0, {0, 0.1F, 0}, {0, 1, 0}},        /* head */
    {7, 9, {0.2F, 0.13F, 0}, {1, 0, 0}},    /* left shoulder */
    {8, 0, {0, -0.3F, 0}, {1, 0, 0}},       /* elbow */
    {0, 0, {0, -0.26F, 0}, {0, 0, 1}},      /* wrist */
    {10, 0, {-0.2F, 0.13F, 0}, {1, 0, 0}},  /* right shoulder */
    {11, 0, {0, -0.3F, 0}, {1, 0, 0}},      /* elbow */
    {0, 0, {0, -0.26F, 0}, {0, 0, 1}},      /* wrist */
    {13, 16, {0.1F, -0.03F, 0}, {1, 0, 0}}, /* left hip */
    {14, 0, {0, -0.43F, 0}, {1, 0, 0}},     /* knee */
    {15, 0, {0, -0.42F, 0}, {1, 0, 0}},     /* ankle */
    {0, 0, {0, -0.05F, 0.14F}, {1, 0, 0}},  /* toe */
    {17, 0, {-0.1F, -0.03F, 0}, {1, 0, 0}}, /* right hip */
    {18, 0, {0, -0.43F, 0}, {1, 0, 0}},     /* knee */
    {19, 0, {0, -0.42F, 0}, {1, 0, 0}},     /* ankle */
    {0, 0, {0, -0.05F, 0.14F}, {1, 0, 0}},  /* toe */
};

typedef struct Character {
    mat4 placement;
    mat4 matrices[STACK_JOINTS];
    float angles[STACK_JOINTS];
} Character;

struct Stack {
    int count;
    float drift; /* added to every angle, so that no pose repeats the last */
    Character characters[];
};

Stack *stack_create(int characters) {
    Stack *stack = aligned_alloc(alignof(Stack), sizeof(Stack) + characters * sizeof(Character));
    if (!stack)
        return NULL;
    stack->count = characters;
    stack->drift = 0;
    for (int i = 0; i < characters; i++) {
        Character *character = &stack->characters[i];
        int row = i / ROW_LENGTH, column = i % ROW_LENGTH;
        glm_translate_make(character->placement, (vec3){(float)column, 0, (float)row});
        for (int joint = 0; joint < STACK_JOINTS; joint++)
            character->angles[joint] = sinf((float)(i + joint)) / 2;
    }
    return stack;
}

void stack_destroy(Stack *stack) {
    free(stack);
}

/* The call is the push, and the return is the pop. */
static void pose_joint(Character *character, int joint, mat4 parent, float drift) {
    Bone bone = skeleton[joint];
    mat4 top;
    glm_mat4_copy(parent, top);
    glm_translate(top, bone.offset);
    glm_rotate(top, character->angles[joint] + drift, bone.axis);
    glm_mat4_copy(top, character->matrices[joint]);
    for (int child = bone.child; child; child = skeleton[child].sibling)
        pose_joint(character, child, top, drift);
}

int stack_characters(const Stack *stack) {
    return stack->count;
}

void stack_pose(Stack *stack) {
    stack->drift = fmodf(stack->drift + RADIANS_PER_POSE, MAX_DRIFT);
    for (int i = 0; i < stack->count; i++)
        pose_joint(&stack->characters[i], 0, stack->characters[i].placement, stack->drift);
}

double stack_checksum(const Stack *stack) {
    double sum = 0;
    for (int i = 0; i < stack->count; i++)
        for (int joint = 0; joint < STACK_JOINTS; joint++)
            for (int cell = 0; cell < 16; cell++)
                sum += stack->characters[i].matrices[joint][cell / 4][cell % 4];
    return sum;
}

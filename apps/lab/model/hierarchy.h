/* A rig as a recursive drawing meets it: pushes, pops, and the matrices on the stack between. */
#ifndef LAB_HIERARCHY_H
#define LAB_HIERARCHY_H

#include "model/session.h"

typedef struct StackMove {
    int joint;
    bool push;
    int depth; /* how many joints are on the stack afterwards */
    int top;   /* the last of them, or -1 */
} StackMove;

/* Pushes each joint, visits its children and pops it: two moves for every joint. */
typedef struct Traversal {
    StackMove moves[2 * AMBLE_MAX_JOINTS];
    int count;
} Traversal;

void traversal_plan(Traversal *traversal, const amble_rig *rig);
int traversal_find_push(const Traversal *traversal, int joint);

typedef enum FactorKind {
    FACTOR_VIEW,
    FACTOR_PLACEMENT,
    FACTOR_ATTACHMENT,
    FACTOR_ROTATION, /* with the joint's edit, and for the root the gait's sway */
} FactorKind;

typedef struct Factor {
    FactorKind kind;
    int joint; /* or -1 */
    amble_matrix matrix;
    amble_matrix product; /* of this factor and all before it */
} Factor;

/* View x placement x (attachment x rotation) for each level down to a joint, or for none with -1.
 * The caller frees the array. */
Factor *hierarchy_factors(const Session *session, const amble_matrix *view, int joint, int *count);

#endif

#include "model/hierarchy.h"

/* NOLINTNEXTLINE(misc-no-recursion): the recursion is the lesson, and a rig's depth is limited */
static void visit(Traversal *traversal, const amble_rig *rig, int joint, int depth) {
    traversal->moves[traversal->count++] = (StackMove){joint, true, depth + 1, joint};
    for (int child = joint + 1; child < amble_rig_joint_count(rig); child++)
        if (amble_rig_joint(rig, child)->parent == joint)
            visit(traversal, rig, child, depth + 1);
    int parent = amble_rig_joint(rig, joint)->parent;
    traversal->moves[traversal->count++] = (StackMove){joint, false, depth, parent};
}

void traversal_plan(Traversal *traversal, const amble_rig *rig) {
    traversal->count = 0;
    visit(traversal, rig, 0, 0);
}

int traversal_find_push(const Traversal *traversal, int joint) {
    for (int i = 0; i < traversal->count; i++)
        if (traversal->moves[i].joint == joint)
            return i;
    return -1;
}

/* From body space to the world less its origin: translation x heading x scale. */
static amble_matrix placement_of(const Session *session) {
    amble_walker_state state = session_state(session);
    amble_vec3 place = session_place_of(session, state.position);
    float heading = (float)radians(state.heading);
    float cosine = state.scale * cosf(heading), sine = state.scale * sinf(heading);
    return (amble_matrix){{
        {cosine, 0, sine, place.x},
        {0, state.scale, 0, place.y},
        {-sine, 0, cosine, place.z},
    }};
}

/* The world gives only the products, so a joint's rotation is what is left of its matrix once its
 * parent's and its attachment are divided out. */
static amble_matrix rotation_of(const amble_matrix *parent, const amble_matrix *attachment,
                                const amble_matrix *own) {
    amble_matrix attached = amble_matrix_multiply(parent, attachment);
    amble_matrix undone = amble_matrix_inverse(&attached);
    return amble_matrix_multiply(&undone, own);
}

Factor *hierarchy_factors(const Session *session, const amble_matrix *view, int joint, int *count) {
    const amble_rig *rig = session_rig(session);
    const amble_matrix *matrices = session_matrices(session);
    amble_matrix placement = placement_of(session);
    *count = 2;
    for (int i = joint; i >= 0; i = amble_rig_joint(rig, i)->parent)
        *count += 2;

    Factor *factors = g_new(Factor, *count);
    factors[0] = (Factor){FACTOR_VIEW, -1, *view, *view};
    factors[1] = (Factor){.kind = FACTOR_PLACEMENT, .joint = -1, .matrix = placement};
    Factor *level = &factors[*count];
    for (int i = joint; i >= 0; i = amble_rig_joint(rig, i)->parent) {
        const amble_joint *own = amble_rig_joint(rig, i);
        const amble_matrix *parent = own->parent < 0 ? &placement : &matrices[own->parent];
        level -= 2;
        level[0] = (Factor){.kind = FACTOR_ATTACHMENT, .joint = i, .matrix = own->attachment};
        level[1] = (Factor){.kind = FACTOR_ROTATION,
                            .joint = i,
                            .matrix = rotation_of(parent, &own->attachment, &matrices[i])};
    }
    for (int i = 1; i < *count; i++)
        factors[i].product = amble_matrix_multiply(&factors[i - 1].product, &factors[i].matrix);
    return factors;
}

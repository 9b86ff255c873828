/* The lists of seams, against what the compiler knows of the structs. Only GCC will say. */
#include "rig/rig.h"
#include "rig/style.h"
#include "world/bodies.h"
#include "world/posture_state.h"
#include "world/snapshot.h"

#include <stdlib.h>

#if __has_builtin(__builtin_clear_padding)
#define CLEAR_PADDING(pointer) __builtin_clear_padding(pointer)
#else
#define CLEAR_PADDING(pointer) skip()
#endif

/* If this fails, a byte at the offset that it prints is missing from a list, or wrongly in it. */
static void assert_same_bytes(const unsigned char *stored, const void *cleared, size_t from,
                              size_t size) {
    for (size_t at = from; at < size; at++)
        if (stored[at - from] != ((const unsigned char *)cleared)[at])
            fail_msg("the byte at offset %zu is %s", at, stored[at - from] ? "padding" : "a field");
}

static void a_planner_loses_its_padding_and_nothing_else(void **state) {
    (void)state;
    Planner planner;
    unsigned char stored[sizeof planner];
    memset(&planner, 0xFF, sizeof planner);
    amb_store_planner(stored, &planner, AMBLE_MAX_LEGS);
    CLEAR_PADDING(&planner);
    assert_in_range(offsetof(Planner, anchor), 0, 2 * sizeof(amble_style));
    assert_same_bytes(stored + 2 * STYLE_BYTES, &planner, offsetof(Planner, anchor),
                      sizeof planner);
}

static void a_pilot_loses_its_path_too(void **state) {
    (void)state;
    Pilot pilot;
    unsigned char stored[sizeof pilot];
    memset(&pilot, 0xFF, sizeof pilot);
    amb_store_pilot(stored, &pilot);
    pilot.line.path = NULL;
    CLEAR_PADDING(&pilot);
    assert_same_bytes(stored, &pilot, 0, sizeof pilot);
}

static void a_posture_loses_its_padding(void **state) {
    (void)state;
    amble_rig rig = {.joint_count = 1};
    size_t size = posture_bytes(&rig);
    Posture *posture = memset(malloc(size), 0xFF, size);
    unsigned char stored[sizeof(Posture) + sizeof(PostureJoint)];
    posture->rig = &rig;
    amb_store_posture(stored, posture);
    PostureJoint joint = posture->joints[0];
    free(posture);
    CLEAR_PADDING(&joint);
    size_t head = amb_stored_posture_bytes(&rig) - sizeof joint;
    assert_int_equal(head, sizeof(double) + sizeof(Ease) + AMBLE_MAX_LEGS * sizeof(Frame));
    assert_same_bytes(stored + head, &joint, 0, sizeof joint);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_planner_loses_its_padding_and_nothing_else),
        cmocka_unit_test(a_pilot_loses_its_path_too),
        cmocka_unit_test(a_posture_loses_its_padding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

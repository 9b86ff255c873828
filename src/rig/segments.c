#include "rig/segments.h"

#define ZIGZAG_FAVOUR 1.4f  /* a zigzag folds at every joint, as an animal's hind leg does */
#define CLEARLY_MORE 1.001f /* so that rounding never decides between equal splits */

static TwoBones summed(const Vec *segments, int count, unsigned in_shin) {
    TwoBones bones = {.in_shin = in_shin};
    for (int i = 0; i < count; i++) {
        Vec *bone = in_shin >> i & 1 ? &bones.shin : &bones.thigh;
        *bone = add(*bone, segments[i]);
    }
    return bones;
}

static bool is_zigzag(const Vec *segments, int count) {
    for (int i = 2; i < count; i++)
        if (dot(cross(segments[i - 2], segments[i - 1]), cross(segments[i - 1], segments[i])) >= 0)
            return false;
    return true;
}

/* The most even split gives the longest range of reach. */
TwoBones amb_two_bones(const Vec *segments, int count) {
    unsigned all = (1u << count) - 1, alternate = is_zigzag(segments, count) ? 0xAu & all : 0;
    TwoBones best = summed(segments, count, 0);
    float evenest = 0;
    for (unsigned in_shin = 2; in_shin <= all; in_shin += 2) {
        TwoBones bones = summed(segments, count, in_shin);
        float shorter = lesser(length(bones.thigh), length(bones.shin)) *
                        (in_shin == alternate ? ZIGZAG_FAVOUR : 1);
        if (shorter > CLEARLY_MORE * evenest) {
            evenest = shorter;
            best = bones;
        }
    }
    return best;
}

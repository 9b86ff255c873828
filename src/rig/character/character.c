#include "rig/skeleton/skeleton.h"

amble_rig *amb_rig_from_character(const Skeleton *skeleton, amble_error *error) {
    amb_skeleton_refuse(skeleton, error, "a character's legs cannot be found yet");
    return NULL;
}

#include "rig/skeleton/skeleton.h"

amble_rig *amb_rig_from_mechanism(const Skeleton *skeleton, amble_error *error) {
    amb_skeleton_refuse(skeleton, error, "a robot's legs cannot be found yet");
    return NULL;
}

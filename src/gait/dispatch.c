/* Chooses the vector width at run time. */
#include "gait/kernel.h"

const Kernel *amb_pick_kernel(int lanes) {
#ifdef AMB_HAS_AVX2_KERNEL
    if ((lanes == 0 || lanes == 8) && __builtin_cpu_supports("avx2"))
        return &amb_kernel_8;
#endif
    return lanes == 0 || lanes == 4 ? &amb_kernel_4 : NULL;
}

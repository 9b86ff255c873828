/* Turning a frame of lanes into one matrix for each walker. */
#ifndef AMBLE_GAIT_POSE_STORE_H
#define AMBLE_GAIT_POSE_STORE_H

#include "base/vector.h"

/* The same shuffle within each group of four lanes; indices from 4 are the second vector's. */
#if AMB_LANES == 8
#define WIDE(i) ((i) < 4 ? (i) : (i) + 4)
#define SHUFFLE(a, b, i, j, k, l)                                                                  \
    __builtin_shufflevector(a, b, WIDE(i), WIDE(j), WIDE(k), WIDE(l), WIDE(i) + 4, WIDE(j) + 4,    \
                            WIDE(k) + 4, WIDE(l) + 4)
#else
#define SHUFFLE(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, k, l)
#endif

typedef float MatrixRow __attribute__((vector_size(16), aligned(4)));

/* `rows` holds this row of one walker's matrix, and of the walker's four lanes on. */
AMB_INLINE void store_rows(lane rows, int row, amble_matrix *first, size_t stride) {
    *(MatrixRow *)first->m[row] = __builtin_shufflevector(rows, rows, 0, 1, 2, 3);
#if AMB_LANES == 8
    /* From a plain shuffle GCC makes two instructions of this, and shuffles are what it waits on.
     */
    *(MatrixRow *)first[4 * stride].m[row] = __builtin_ia32_vextractf128_ps256(rows, 1);
#else
    (void)stride;
#endif
}

/* A 4 x 4 transpose. Lane i goes to first[i x stride]. */
AMB_INLINE void store_row(lane a, lane b, lane c, lane d, int row, amble_matrix *first,
                          size_t stride) {
    lane ab_low = SHUFFLE(a, b, 0, 4, 1, 5), ab_high = SHUFFLE(a, b, 2, 6, 3, 7);
    lane cd_low = SHUFFLE(c, d, 0, 4, 1, 5), cd_high = SHUFFLE(c, d, 2, 6, 3, 7);
    store_rows(SHUFFLE(ab_low, cd_low, 0, 1, 4, 5), row, first, stride);
    store_rows(SHUFFLE(ab_low, cd_low, 2, 3, 6, 7), row, first + stride, stride);
    store_rows(SHUFFLE(ab_high, cd_high, 0, 1, 4, 5), row, first + 2 * stride, stride);
    store_rows(SHUFFLE(ab_high, cd_high, 2, 3, 6, 7), row, first + 3 * stride, stride);
}

#endif

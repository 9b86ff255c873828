/* Takes the terraces out of heights that were rounded to whole numbers. Each pass relaxes a sample
 * toward its neighbours, but never so far that it would round to another number. */
#include "io/ground/source.h"

#include <math.h>

static const float MOST_SHIFT = 0.49f;
static const float RELAXATION = 0.2f;
/* Rounding alone cannot bend a slope by more than this. What does is an edge, and stays sharp. */
static const float ROUNDING_BEND = 2;

static float bend_between(float before, float value, float after) {
    float bend = (before - value) + (after - value);
    return fabsf(bend) <= ROUNDING_BEND ? bend : 0;
}

static float relaxed(float value, float bend) {
    float stored = rintf(value);
    return CLAMP(value + RELAXATION * bend, stored - MOST_SHIFT, stored + MOST_SHIFT);
}

/* `north` and `own` hold the row before and this one, as they were before the pass. */
static void relax_row(float *row, const float *north, const float *own, const float *south,
                      int columns) {
    for (int i = 0; i < columns; i++) {
        float bend = north && south ? bend_between(north[i], own[i], south[i]) : 0;
        if (i > 0 && i + 1 < columns)
            bend += bend_between(own[i - 1], own[i], own[i + 1]);
        row[i] = relaxed(own[i], bend);
    }
}

bool amb_smooth_terraces(float *values, int columns, int rows, int passes, amble_error *error) {
    size_t width = (size_t)columns;
    for (size_t i = 0; i < width * rows; i++)
        if (fabsf(values[i] - rintf(values[i])) > 0)
            return FAIL(error, AMBLE_INVALID,
                        "its heights are not whole numbers, so it has no terraces to smooth");
    float *kept = g_try_new(float, 2 * width);
    if (!kept)
        return FAIL(error, AMBLE_OUT_OF_MEMORY, "no memory to smooth it");
    for (int pass = 0; pass < passes; pass++) {
        for (int index = 0; index < rows; index++) {
            float *row = values + index * width, *own = kept + index % 2 * width;
            memcpy(own, row, width * sizeof *row);
            relax_row(row, index > 0 ? kept + (index - 1) % 2 * width : NULL, own,
                      index + 1 < rows ? row + width : NULL, columns);
        }
    }
    g_free(kept);
    return true;
}

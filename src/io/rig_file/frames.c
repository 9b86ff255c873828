#include "io/rig_file/frames.h"

#include <glib.h>
#include <math.h>

static const double SQUARE_ENOUGH = 1e-5; /* the cosine between two axes */
static const double ROUNDING = 1e-7;
static const int SWEEPS = 8;

/* Three columns. */
typedef struct Axes {
    double of[3][3];
} Axes;

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static double volume(const Axes *axes) {
    const double *x = axes->of[0], *y = axes->of[1], *z = axes->of[2];
    return dot(x, (double[]){y[1] * z[2] - y[2] * z[1], y[2] * z[0] - y[0] * z[2],
                             y[0] * z[1] - y[1] * z[0]});
}

static void turn_pair(double a[3], double b[3], double angle) {
    for (int i = 0; i < 3; i++) {
        double turned = cos(angle) * a[i] + sin(angle) * b[i];
        b[i] = cos(angle) * b[i] - sin(angle) * a[i];
        a[i] = turned;
    }
}

/* Jacobi's method: turns pairs of axes until all are square to each other, and `turns` likewise.
 * False if they already were. */
static bool make_square(Axes *axes, Axes *turns) {
    bool turned = false;
    for (int pair = 0; pair < 3 * SWEEPS; pair++) {
        int first = pair % 3, second = (pair + 1) % 3;
        double *a = axes->of[first], *b = axes->of[second];
        if (fabs(dot(a, b)) <= SQUARE_ENOUGH * sqrt(dot(a, a) * dot(b, b)))
            continue;
        double angle = atan(2 * dot(a, b) / (dot(a, a) - dot(b, b))) / 2;
        turn_pair(a, b, angle);
        turn_pair(turns->of[first], turns->of[second], angle);
        turned = true;
    }
    return turned;
}

static float normalize(double axis[3]) {
    double length = sqrt(dot(axis, axis));
    for (int i = 0; i < 3; i++)
        axis[i] /= length;
    return (float)length;
}

static Axes transposed(const Axes *axes) {
    Axes result;
    for (int i = 0; i < 9; i++)
        result.of[i / 3][i % 3] = axes->of[i % 3][i / 3];
    return result;
}

/* A half turn is always positive, whichever way rounding fell. */
static float degrees_of(double sine, double cosine) {
    return (float)(atan2(fabs(sine) < ROUNDING ? 0 : sine, cosine) * 180 / G_PI);
}

/* Y, then X, then Z. With X at a right angle the other two turn alike, so Y does it all. Of the two
 * sets of angles that give any other rotation, this takes the one with less Y and Z. */
static amble_vec3 angles_of(const Axes *rotation) {
    const double *x = rotation->of[0], *y = rotation->of[1], *z = rotation->of[2];
    double level = hypot(z[0], z[2]), sign = z[2] + y[1] < -SQUARE_ENOUGH ? -1 : 1;
    if (level < SQUARE_ENOUGH)
        return (amble_vec3){degrees_of(-z[1], 0), degrees_of(-x[2], x[0]), 0};
    return (amble_vec3){degrees_of(-z[1], sign * level), degrees_of(sign * z[0], sign * z[2]),
                        degrees_of(sign * x[1], sign * y[1])};
}

Moves amb_moves_of(const amble_matrix *matrix) {
    Axes axes, turns = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (int i = 0; i < 9; i++)
        axes.of[i / 3][i % 3] = matrix->m[i % 3][i / 3];
    bool mirrors = volume(&axes) < 0;
    for (int i = 0; mirrors && i < 3; i++)
        axes.of[0][i] = -axes.of[0][i];
    Moves moves = {.at = {matrix->m[0][3], matrix->m[1][3], matrix->m[2][3]}};
    moves.shears = make_square(&axes, &turns);
    moves.scale = (amble_vec3){normalize(axes.of[0]), normalize(axes.of[1]), normalize(axes.of[2])};
    moves.rotate = angles_of(&axes);
    Axes inner = transposed(&turns);
    moves.inner = angles_of(&inner);
    return moves;
}

/* Many points to look down from, laid out so that a vector loads four at once. */
#ifndef AMBLE_GROUND_PROBES_H
#define AMBLE_GROUND_PROBES_H

enum {
    MOST_PROBES = 144
};

typedef struct {
    int count;
    float x[MOST_PROBES], y[MOST_PROBES], z[MOST_PROBES];
} Probes;

static inline void set_probe(Probes *probes, int index, float x, float y, float z) {
    probes->x[index] = x;
    probes->y[index] = y;
    probes->z[index] = z;
}

#endif

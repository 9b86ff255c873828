/* Walkers as their neighbours see them, and the grid that finds those. In metres and seconds. */
#ifndef AMBLE_STEER_PRESENCE_H
#define AMBLE_STEER_PRESENCE_H

#include "gait/plan/plan.h"
#include "steer/path.h"

enum {
    MOST_NEIGHBOURS = 16,
    GRID_LEVELS = 32
};

typedef struct {
    float x, z;
} Way;

/* An upright cylinder. It is where the walker would coast to, since that place answers a command at
 * once while the body lags. */
typedef struct {
    Flat place;
    double floor;
    Way velocity; /* of that place */
    float radius; /* 0 for no walker */
    float height;
    float reach;            /* two walkers matter to each other within the sum of theirs */
    bool yields;            /* it is going somewhere, and will do its share of the dodging */
    bool has_goal, arrived; /* it is on a trip's last stretch; or has ended one */
    Flat goal;

    /* What only it knows. */
    Way ahead, wish;
    float unit, second; /* metres and seconds in one of its gait's */
    Dodge dodge;
    bool may_dodge, blocked;
    bool is_held_up; /* its trip has made no headway for a good while */
    uint32_t seed;

    int level; /* of the grid, whose cells double from one to the next */
    uint32_t column, row;
    int walker; /* its index in the world */
} Presence;

/* A hash of cells, so that it costs the same however far apart the walkers are. Each size of walker
 * has its own size of cell, so that one giant does not slow a crowd of mice. */
typedef struct {
    Presence *given; /* by walker */
    Presence *sorted;
    int *starts; /* of each bucket in those, and the end of the last */
    int capacity, count;
    uint32_t mask;
    float reaches[GRID_LEVELS]; /* the longest on each level, or 0 */
} Cells;

/* The nearest first. Their order does not depend on the order in which they were made. */
typedef struct {
    int count;
    const Presence *others[MOST_NEIGHBOURS];
    float gaps[MOST_NEIGHBOURS];
    Way offsets[MOST_NEIGHBOURS]; /* to each */
} Neighbours;

/* On failure the grid is as it was. */
bool amb_cells_reserve(Cells *grid, int walkers, const amble_allocator *allocator,
                       amble_error *error);
void amb_cells_release(Cells *grid, const amble_allocator *allocator);
/* Gives a presence its cell. */
void amb_cells_locate(Presence *presence);
/* Sorts the first so many of those given. */
void amb_cells_sort(Cells *grid, int walkers);
void amb_find_neighbours(const Cells *grid, const Presence *self, Neighbours *found);

#endif

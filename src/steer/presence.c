#include "steer/presence.h"

#include "base/lane.h"
#include "base/memory.h"

#define SMALLEST_CELL (1.0 / 64) /* metres */
#define FARTHEST_CELL 1e15
#define STOOP 0.5f /* of their radii, that a slope may put one's feet over the other's head */

enum {
    LEAST_CAPACITY = 64,
    FEW_CELLS = 4,
    /* More in one bucket have been put inside one another, and are passed over, since comparing
     * them all would take for ever. */
    FULLEST_BUCKET = 1024
};

bool amb_cells_reserve(Cells *grid, int walkers, const amble_allocator *allocator,
                       amble_error *error) {
    if (walkers <= grid->capacity)
        return true;
    Cells grown = {.capacity = LEAST_CAPACITY};
    while (grown.capacity < walkers)
        grown.capacity *= 2;
    size_t count = (size_t)grown.capacity;
    grown.given = amb_allocate(allocator, count, sizeof(Presence), error);
    grown.sorted = grown.given ? amb_allocate(allocator, count, sizeof(Presence), error) : NULL;
    grown.starts = grown.sorted ? amb_allocate(allocator, count + 1, sizeof(int), error) : NULL;
    if (!grown.starts) {
        amb_cells_release(&grown, allocator);
        return false;
    }
    amb_cells_release(grid, allocator);
    *grid = grown;
    return true;
}

void amb_cells_release(Cells *grid, const amble_allocator *allocator) {
    amb_release(allocator, grid->given);
    amb_release(allocator, grid->sorted);
    amb_release(allocator, grid->starts);
    *grid = (Cells){0};
}

/* ---- Cells ----------------------------------------------------------------------------------- */

static double cell_size(int level) {
    return SMALLEST_CELL * (double)((int64_t)1 << level);
}

static int64_t cell_of(double metres, int level) {
    double cells = metres / cell_size(level);
    cells = __builtin_fabs(cells) < FARTHEST_CELL ? cells : 0; /* or it is from a forged snapshot */
    int64_t whole = (int64_t)cells;
    return whole - (cells < (double)whole);
}

/* A row's cells are in neighbouring buckets, and so near each other in memory. */
static uint32_t bucket_of(const Cells *grid, int level, uint32_t column, uint32_t row) {
    uint32_t mixed = (row * GRID_LEVELS + (uint32_t)level) * 0x9E3779B9u;
    return ((mixed ^ mixed >> 15) + column) & grid->mask;
}

static uint32_t bucket_for(const Cells *grid, const Presence *presence) {
    return bucket_of(grid, presence->level, presence->column, presence->row);
}

void amb_cells_locate(Presence *presence) {
    int level = 0;
    while (level < GRID_LEVELS - 1 && cell_size(level) < (double)presence->reach)
        level++;
    presence->level = level;
    presence->column = (uint32_t)cell_of(presence->place.x, level);
    presence->row = (uint32_t)cell_of(presence->place.z, level);
}

/* A counting sort. */
void amb_cells_sort(Cells *grid, int walkers) {
    memset(grid->reaches, 0, sizeof grid->reaches);
    grid->count = 0;
    for (const Presence *one = grid->given; one < grid->given + walkers; one++) {
        grid->count += one->radius > 0;
        grid->reaches[one->level] = greater(grid->reaches[one->level], one->reach);
    }
    int buckets = 1;
    while (buckets < grid->count)
        buckets *= 2;
    grid->mask = (uint32_t)buckets - 1;
    memset(grid->starts, 0, (size_t)(buckets + 1) * sizeof(int));
    for (const Presence *one = grid->given; one < grid->given + walkers; one++)
        grid->starts[bucket_for(grid, one)] += one->radius > 0;
    for (int bucket = 0; bucket < buckets; bucket++)
        grid->starts[bucket + 1] += grid->starts[bucket];
    for (const Presence *one = grid->given; one < grid->given + walkers; one++)
        if (one->radius > 0)
            grid->sorted[--grid->starts[bucket_for(grid, one)]] = *one;
}

/* ---- Neighbours ------------------------------------------------------------------------------ */

static bool share_a_floor(const Presence *a, const Presence *b) {
    float rise = (float)(b->floor - a->floor), stoop = STOOP * (a->radius + b->radius);
    return rise < a->height + stoop && -rise < b->height + stoop;
}

/* Ties are settled by what the two are, and never by their indices. */
static bool comes_before(float gap, const Presence *a, float other_gap, const Presence *b) {
    if (gap != other_gap)
        return gap < other_gap;
    const double first[] = {
        a->place.x,       a->place.z, a->floor, (double)a->velocity.x, (double)a->velocity.z,
        (double)a->yields};
    const double second[] = {
        b->place.x,       b->place.z, b->floor, (double)b->velocity.x, (double)b->velocity.z,
        (double)b->yields};
    size_t i = 0;
    while (i + 1 < sizeof first / sizeof *first && first[i] == second[i])
        i++;
    return first[i] < second[i];
}

static void consider(const Presence *self, const Presence *other, Neighbours *found) {
    float apart = square((float)(other->place.x - self->place.x)) +
                  square((float)(other->place.z - self->place.z));
    if (apart >= square(self->reach + other->reach) || other == self || !share_a_floor(self, other))
        return;
    float gap = square_root(apart) - self->radius - other->radius;
    int rank = found->count;
    for (; rank > 0 && comes_before(gap, other, found->gaps[rank - 1], found->others[rank - 1]);
         rank--) {
        if (rank < MOST_NEIGHBOURS) {
            found->others[rank] = found->others[rank - 1];
            found->gaps[rank] = found->gaps[rank - 1];
        }
    }
    if (rank < MOST_NEIGHBOURS) {
        found->others[rank] = other;
        found->gaps[rank] = gap;
    }
    found->count += found->count < MOST_NEIGHBOURS;
}

static void search_cell(const Cells *grid, const Presence *self, int level, uint32_t column,
                        uint32_t row, Neighbours *found) {
    const int *bucket = &grid->starts[bucket_of(grid, level, column, row)];
    if (bucket[1] - bucket[0] > FULLEST_BUCKET)
        return;
    for (const Presence *other = grid->sorted + bucket[0]; other < grid->sorted + bucket[1];
         other++)
        if (other->column == column && other->row == row && other->level == level)
            consider(self, other, found);
}

static void search_level(const Cells *grid, const Presence *self, int level, Neighbours *found) {
    double range = (double)(self->reach + grid->reaches[level]);
    int64_t left = cell_of(self->place.x - range, level);
    int64_t right = cell_of(self->place.x + range, level);
    int64_t top = cell_of(self->place.z - range, level);
    int64_t bottom = cell_of(self->place.z + range, level);
    double columns = (double)(right - left), rows = (double)(bottom - top);
    if (columns * rows > grid->count ||
        __builtin_fabs(columns) + __builtin_fabs(rows) > grid->count + FEW_CELLS) {
        /* A giant covers more of the small cells than there are walkers. */
        for (const Presence *other = grid->sorted; other < grid->sorted + grid->count; other++)
            if (other->level == level)
                consider(self, other, found);
        return;
    }
    for (int64_t row = top; row <= bottom; row++)
        for (int64_t column = left; column <= right; column++)
            search_cell(grid, self, level, (uint32_t)column, (uint32_t)row, found);
}

void amb_find_neighbours(const Cells *grid, const Presence *self, Neighbours *found) {
    found->count = 0;
    for (int level = 0; level < GRID_LEVELS; level++)
        if (grid->reaches[level] > 0)
            search_level(grid, self, level, found);
    for (int i = 0; i < found->count; i++) {
        Flat offset = flat_between(self->place, found->others[i]->place);
        found->offsets[i] = (Way){(float)offset.x, (float)offset.z};
    }
}

/* A* over places that it makes as it goes, so the ground's size and its number of floors cost
 * nothing until they are reached. A move is judged only when it comes to the top of the heap. */
#include "steer/search.h"

#include "base/memory.h"

#define GREED 1.3        /* on the distance to go: a little longer route for far less search */
#define TURN_COST 0.12   /* gait units, from one way to the next */
#define LAST_MOVE 1.0    /* gait units, or spacings, from which it makes straight for the goal */
#define PLACE_LENGTH 1.5 /* gait units of a move that count as one more place */

enum {
    WAYS = 16,
    TO_GOAL = WAYS,
    BUCKET_BITS = 17
};

/* In order of heading. Every other one is a knight's move, which only a thorough search makes. */
static const struct {
    int x, z;
} STEPS[WAYS] = {{0, 1},  {1, 2},   {1, 1},   {2, 1},   {1, 0},  {2, -1}, {1, -1}, {1, -2},
                 {0, -1}, {-1, -2}, {-1, -1}, {-2, -1}, {-1, 0}, {-2, 1}, {-1, 1}, {-1, 2}};

/* A point of the lattice, on one floor. Each set has a bit for each way. */
typedef struct {
    int column, row;
    double level;
    int next;          /* in its bucket, counted from 1 */
    uint16_t come_by;  /* all of them, where there is room to turn */
    uint16_t left_by;  /* those that have been judged */
    uint16_t measured; /* whether the body fits, facing so... */
    uint16_t fits;     /* ...and the answers */
} Site;

/* One way of coming to a site. */
typedef struct {
    int site, parent;
    int way;
    double cost;
} Node;

typedef struct {
    double rank;
    double level, cost; /* guesses, until it is judged */
    int parent;
    int8_t way;
    bool is_judged, is_tight;
} Move;

typedef struct {
    Quest *quest;
    double spacing;
    int64_t places_left;
    Site *sites;
    Node *nodes;
    Move *heap;
    int *buckets;
    int site_count, site_capacity, node_count, node_capacity, heap_count, heap_capacity;
    bool is_thorough, out_of_memory;
} Search;

/* ---- Storage --------------------------------------------------------------------------------- */

static void push(Search *search, Move move) {
    Move *heap = amb_reserve(search->quest->allocator, search->heap, &search->heap_capacity,
                             search->heap_count + 1, sizeof(Move), NULL);
    search->out_of_memory |= !heap;
    if (!heap)
        return;
    search->heap = heap;
    int at = search->heap_count++;
    for (; at > 0 && move.rank < heap[(at - 1) / 2].rank; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = move;
}

static Move pop(Search *search) {
    Move *heap = search->heap;
    Move top = heap[0], last = heap[--search->heap_count];
    int at = 0;
    for (int child = 1; child < search->heap_count; at = child, child = 2 * at + 1) {
        child += child + 1 < search->heap_count && heap[child + 1].rank < heap[child].rank;
        if (heap[child].rank >= last.rank)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return top;
}

static int *bucket_of(const Search *search, const Site *site) {
    uint32_t hash = ((uint32_t)site->column * 0x85EBCA6BU + (uint32_t)site->row) * 0x9E3779B9U;
    return &search->buckets[hash >> (32 - BUCKET_BITS)];
}

/* Gives the index of the one that is like it, or -1. */
static int find_site(const Search *search, const Site *like) {
    for (int at = *bucket_of(search, like); at > 0; at = search->sites[at - 1].next) {
        const Site *site = &search->sites[at - 1];
        if (site->column == like->column && site->row == like->row &&
            (search->quest->scout.has_one_floor ||
             amb_is_same_floor(search->quest, site->level, like->level)))
            return at - 1;
    }
    return -1;
}

static int add_site(Search *search, Site site) {
    site.next = *bucket_of(search, &site);
    search->sites[search->site_count++] = site;
    *bucket_of(search, &site) = search->site_count;
    return search->site_count - 1;
}

/* For one more of each. */
static bool make_room(Search *search) {
    const amble_allocator *allocator = search->quest->allocator;
    Site *sites = amb_reserve(allocator, search->sites, &search->site_capacity,
                              search->site_count + 1, sizeof(Site), NULL);
    Node *nodes = amb_reserve(allocator, search->nodes, &search->node_capacity,
                              search->node_count + 1, sizeof(Node), NULL);
    search->sites = sites ? sites : search->sites;
    search->nodes = nodes ? nodes : search->nodes;
    search->out_of_memory |= !sites || !nodes;
    return !search->out_of_memory;
}

/* ---- Moves ----------------------------------------------------------------------------------- */

static float heading_of_way(int way) {
    return angle_of((float)STEPS[way].x, (float)STEPS[way].z);
}

static int way_of_heading(float heading) {
    return ((int)nearest_whole(wrap_angle(heading) * WAYS / (2 * PI)) + WAYS) % WAYS;
}

/* From -7 to 8, to the left. */
static int ways_between(int from, int to) {
    return (to - from + WAYS + WAYS / 2 - 1) % WAYS - (WAYS / 2 - 1);
}

static amble_point place_of(const Search *search, const Site *site) {
    amble_point start = search->quest->start;
    return (amble_point){start.x + site->column * search->spacing, site->level,
                         start.z + site->row * search->spacing};
}

static Site *site_left(const Search *search, const Move *move) {
    return &search->sites[search->nodes[move->parent].site];
}

/* Not for a move to the goal. */
static Site site_reached(const Search *search, const Move *move) {
    const Site *from = site_left(search, move);
    return (Site){.column = from->column + STEPS[move->way].x,
                  .row = from->row + STEPS[move->way].z,
                  .level = move->level};
}

static amble_point end_of(const Search *search, const Move *move) {
    if (move->way == TO_GOAL)
        return (amble_point){search->quest->goal.x, move->level, search->quest->goal.z};
    Site site = site_reached(search, move);
    return place_of(search, &site);
}

static Flat stride_of(const Search *search, const Move *move) {
    return flat_between(flat_of(place_of(search, site_left(search, move))),
                        flat_of(end_of(search, move)));
}

static double in_units(const Search *search, double metres) {
    return metres / (double)search->quest->scout.unit;
}

static bool is_needless(const Search *search, const Move *move) {
    if (move->way == TO_GOAL)
        return false;
    if (!move->is_judged && site_left(search, move)->left_by >> move->way & 1)
        return true;
    Site like = site_reached(search, move);
    int site = find_site(search, &like);
    return site >= 0 && search->sites[site].come_by >> move->way & 1;
}

static void offer(Search *search, Move move) {
    double left = in_units(search, amb_distance_to_goal(search->quest, end_of(search, &move)));
    move.rank = move.cost + GREED * left;
    if (!is_needless(search, &move))
        push(search, move);
}

static void offer_moves(Search *search, int index) {
    const Node *from = &search->nodes[index];
    Move move = {.level = search->sites[from->site].level, .parent = index};
    for (int way = 0; way < WAYS; way += search->is_thorough ? 1 : 2) {
        move.way = (int8_t)way;
        move.cost = from->cost + in_units(search, flat_length(stride_of(search, &move))) +
                    TURN_COST * __builtin_abs(ways_between(from->way, way));
        offer(search, move);
    }
    move.way = TO_GOAL;
    double length = in_units(search, flat_length(stride_of(search, &move)));
    move.cost = from->cost + length;
    if (length < LAST_MOVE * (1 + in_units(search, search->spacing)))
        offer(search, move);
}

static bool fits_facing(const Search *search, Site *site, int way) {
    if (!(site->measured >> way & 1) &&
        amb_fits(&search->quest->scout, place_of(search, site), heading_of_way(way)))
        site->fits |= 1U << way;
    site->measured |= 1U << way;
    return site->fits >> way & 1;
}

static bool can_turn(const Search *search, const Move *move) {
    const Node *from = &search->nodes[move->parent];
    Site *site = site_left(search, move);
    /* One that starts with no room is given the chance, and a rehearsal will tell. */
    if (from->parent < 0 && !fits_facing(search, site, from->way))
        return true;
    Flat stride = stride_of(search, move);
    int to = move->way == TO_GOAL ? way_of_heading(angle_of((float)stride.x, (float)stride.z))
                                  : move->way;
    int step = ways_between(from->way, to) > 0 ? 1 : WAYS - 1;
    for (int way = from->way; way != to && flat_length(stride) > 0;) {
        way = (way + step) % WAYS;
        if (!fits_facing(search, site, way))
            return false;
    }
    return true;
}

static bool judge(Search *search, Move *move) {
    const Quest *quest = search->quest;
    if (!can_turn(search, move))
        return false;
    Site *from = site_left(search, move);
    from->left_by |= move->way == TO_GOAL ? 0 : 1U << move->way;
    double length = in_units(search, flat_length(stride_of(search, move)));
    search->places_left -= 1 + (int64_t)(length / PLACE_LENGTH);
    Crossing crossing =
        amb_quest_cross(quest, place_of(search, from), flat_of(end_of(search, move)));
    move->level = crossing.level;
    move->cost += crossing.cost - length;
    move->is_tight = crossing.is_tight;
    move->is_judged = true;
    return crossing.is_possible && (move->way != TO_GOAL || __builtin_isnan(quest->goal.y) ||
                                    amb_is_same_floor(quest, move->level, quest->goal.y));
}

static void reach(Search *search, Site like, const Move *move) {
    Quest *quest = search->quest;
    if (!make_room(search))
        return;
    amble_point place = place_of(search, &like);
    if (amb_distance_to_goal(quest, place) < amb_distance_to_goal(quest, quest->nearest))
        quest->nearest = place;
    int site = find_site(search, &like);
    if (site < 0) {
        bool is_roomy = !move->is_tight && amb_is_roomy(&quest->scout, place);
        like.come_by = like.measured = like.fits = is_roomy ? UINT16_MAX : 0;
        site = add_site(search, like);
    }
    search->sites[site].come_by |= 1U << move->way;
    search->nodes[search->node_count++] = (Node){site, move->parent, move->way, move->cost};
    offer_moves(search, search->node_count - 1);
}

static amble_status trace_back(const Search *search, const Move *last, Trail *trail) {
    const Node *nodes = search->nodes;
    int count = 1;
    for (int at = last->parent; at >= 0; at = nodes[at].parent)
        count++;
    Corner *corners = amb_allocate(search->quest->allocator, (size_t)count, sizeof(Corner), NULL);
    if (!corners)
        return AMBLE_OUT_OF_MEMORY;
    *trail = (Trail){corners, count};
    corners[--count] = (Corner){end_of(search, last), last->cost};
    for (int at = last->parent; at >= 0; at = nodes[at].parent)
        corners[--count] =
            (Corner){place_of(search, &search->sites[nodes[at].site]), nodes[at].cost};
    return AMBLE_OK;
}

static amble_status run(Search *search, Trail *trail) {
    const Quest *quest = search->quest;
    int8_t facing = (int8_t)way_of_heading(quest->subject->gait->root.heading);
    reach(search, (Site){.level = quest->start.y},
          &(Move){.parent = -1, .way = facing, .is_tight = true});
    while (search->heap_count > 0 && search->places_left > 0 && !search->out_of_memory) {
        Move move = pop(search);
        if (is_needless(search, &move))
            continue;
        if (move.is_judged && move.way == TO_GOAL)
            return trace_back(search, &move, trail);
        if (move.is_judged)
            reach(search, site_reached(search, &move), &move);
        else if (judge(search, &move))
            offer(search, move);
    }
    if (search->out_of_memory)
        return AMBLE_OUT_OF_MEMORY;
    return search->heap_count > 0 ? AMBLE_LIMIT : AMBLE_NO_GROUND;
}

amble_status amb_search(Quest *quest, double spacing, bool is_thorough, int64_t most,
                        Trail *trail) {
    Search search = {
        .quest = quest, .spacing = spacing, .places_left = most, .is_thorough = is_thorough};
    search.buckets = amb_allocate(quest->allocator, (size_t)1 << BUCKET_BITS, sizeof(int), NULL);
    amble_status status = search.buckets ? run(&search, trail) : AMBLE_OUT_OF_MEMORY;
    quest->places_left -= most - search.places_left;
    amb_release(quest->allocator, search.buckets);
    amb_release(quest->allocator, search.sites);
    amb_release(quest->allocator, search.nodes);
    amb_release(quest->allocator, search.heap);
    return status;
}

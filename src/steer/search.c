/* A* over places that it makes as it goes, so the ground's size and its number of floors cost
 * nothing until they are reached. A move is judged only when it comes to the top of the heap. */
#include "steer/search.h"

#include "base/memory.h"

#define GREED 1.3         /* on the distance to go: a little longer route for far less search */
#define TURN_COST 0.12    /* gait units for each eighth of a turn */
#define STOPPING_ROOM 0.4 /* that a walker wants ahead of its nose */
#define LAST_MOVE 1.0     /* gait units, or spacings, from which it makes straight for the goal */
#define PLACE_LENGTH 1.5  /* gait units of a move that count as one more place */
#define EIGHTH (PI / 4)

enum {
    WAYS = 8,
    TO_GOAL = WAYS,
    BUCKET_BITS = 17
};

/* In order of heading. */
static const struct {
    int x, z;
} STEPS[WAYS] = {{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}};

/* Where there is room to turn, one node stands for every way of coming. */
typedef struct {
    int column, row;
    double level, cost;
    int parent;
    int next; /* in its bucket, counted from 1 */
    int8_t way;
    bool is_roomy;
} Node;

typedef struct {
    double rank;
    Node node; /* its level and its cost are guesses until it is judged */
    bool is_judged;
} Move;

typedef struct {
    Quest *quest;
    double spacing;
    int64_t places_left;
    Node *nodes;
    Move *heap;
    int *buckets;
    int node_count, node_capacity, heap_count, heap_capacity;
    bool out_of_memory;
} Search;

/* ---- The quest ------------------------------------------------------------------------------- */

bool amb_is_same_floor(const Quest *quest, double level, double other) {
    return __builtin_fabs(level - other) < (double)(quest->scout.height * quest->scout.unit) / 2;
}

double amb_distance_to_goal(const Quest *quest, amble_point place) {
    Flat way = flat_between(flat_of(place), flat_of(quest->goal));
    double rise = __builtin_isnan(quest->goal.y) ? 0 : quest->goal.y - place.y;
    return __builtin_sqrt(flat_dot(way, way) + rise * rise);
}

static bool passes_hazard(const Quest *quest, const Hazard *hazard, amble_point from, Flat to,
                          double level) {
    Flat way = flat_between(flat_of(from), to);
    Flat off = flat_between(flat_of(from), flat_of(hazard->place));
    if (flat_dot(off, way) <= 0)
        return false; /* it may always walk away from one */
    double share = between(flat_dot(off, way) / flat_dot(way, way), 0, 1);
    return flat_length(flat_moved(off, way, -share)) < hazard->radius &&
           (!quest->scout.ground || amble_ground_grid(quest->scout.ground) ||
            amb_is_same_floor(quest, from.y + (level - from.y) * share, hazard->place.y));
}

Crossing amb_quest_cross(const Quest *quest, amble_point from, Flat to) {
    double left = flat_length(flat_between(to, flat_of(quest->goal))) / (double)quest->scout.unit;
    Crossing crossing = amb_cross(&quest->scout, from, to, (float)between(left, 0, STOPPING_ROOM));
    for (int i = 0; crossing.is_possible && i < quest->hazard_count; i++)
        crossing.is_possible = !passes_hazard(quest, &quest->hazards[i], from, to, crossing.level);
    return crossing;
}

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

static int *bucket_of(const Search *search, const Node *node) {
    uint32_t hash = ((uint32_t)node->column * 0x85EBCA6BU + (uint32_t)node->row) * 0x9E3779B9U;
    return &search->buckets[hash >> (32 - BUCKET_BITS)];
}

/* Gives its index, or -1. */
static int keep(Search *search, Node node) {
    Node *nodes = amb_reserve(search->quest->allocator, search->nodes, &search->node_capacity,
                              search->node_count + 1, sizeof(Node), NULL);
    search->out_of_memory |= !nodes;
    if (!nodes)
        return -1;
    search->nodes = nodes;
    node.next = *bucket_of(search, &node);
    nodes[search->node_count++] = node;
    *bucket_of(search, &node) = search->node_count;
    return search->node_count - 1;
}

static bool is_reached(const Search *search, const Node *node) {
    const Quest *quest = search->quest;
    bool has_one_floor = !quest->scout.ground || amble_ground_grid(quest->scout.ground);
    for (int at = *bucket_of(search, node); at > 0; at = search->nodes[at - 1].next) {
        const Node *other = &search->nodes[at - 1];
        if (other->column == node->column && other->row == node->row &&
            (other->is_roomy || other->way == node->way) &&
            (has_one_floor || amb_is_same_floor(quest, other->level, node->level)))
            return true;
    }
    return false;
}

/* ---- Moves ----------------------------------------------------------------------------------- */

static amble_point place_of(const Search *search, const Node *node) {
    const Quest *quest = search->quest;
    if (node->way == TO_GOAL)
        return (amble_point){quest->goal.x, node->level, quest->goal.z};
    return (amble_point){quest->start.x + node->column * search->spacing, node->level,
                         quest->start.z + node->row * search->spacing};
}

static double in_units(const Search *search, double metres) {
    return metres / (double)search->quest->scout.unit;
}

static void offer(Search *search, Node node, bool is_judged) {
    double left = in_units(search, amb_distance_to_goal(search->quest, place_of(search, &node)));
    push(search, (Move){node.cost + GREED * left, node, is_judged});
}

/* From -3 to 4, to the left. */
static int eighths_between(int from, int to) {
    return (to - from + WAYS + 3) % WAYS - 3;
}

static double length_of(const Search *search, const Node *from, const Node *to) {
    Flat way = flat_between(flat_of(place_of(search, from)), flat_of(place_of(search, to)));
    return in_units(search, flat_length(way));
}

static void offer_moves(Search *search, int index) {
    const Node from = search->nodes[index];
    for (int way = 0; way < WAYS; way++) {
        Node to = {from.column + STEPS[way].x, from.row + STEPS[way].z, from.level, .parent = index,
                   .way = (int8_t)way};
        int turn = __builtin_abs(eighths_between(from.way, way));
        to.cost = from.cost + length_of(search, &from, &to) + TURN_COST * turn;
        if (!is_reached(search, &to))
            offer(search, to, false);
    }
    Node goal = {.level = from.level, .parent = index, .way = TO_GOAL};
    double length = length_of(search, &from, &goal);
    goal.cost = from.cost + length;
    if (length < LAST_MOVE * (1 + in_units(search, search->spacing)))
        offer(search, goal, false);
}

/* At the start it is where it is, and a rehearsal will tell whether it can turn. */
static bool can_turn(const Search *search, const Node *from, const Node *to) {
    if (from->is_roomy || from->parent < 0)
        return true;
    amble_point place = place_of(search, from);
    Flat way = flat_between(flat_of(place), flat_of(place_of(search, to)));
    float heading = EIGHTH * (float)from->way;
    float turn = wrap_angle(angle_of((float)way.x, (float)way.z) - heading);
    int looks = (int)nearest_whole(absolute(turn) / EIGHTH);
    for (int i = 1; i <= looks; i++)
        if (!amb_fits(&search->quest->scout, place, heading + turn * (float)i / (float)looks))
            return false;
    return true;
}

static bool judge(Search *search, Node *node) {
    const Quest *quest = search->quest;
    const Node *from = &search->nodes[node->parent];
    double length = length_of(search, from, node);
    search->places_left -= 1 + (int64_t)(length / PLACE_LENGTH);
    Crossing crossing =
        amb_quest_cross(quest, place_of(search, from), flat_of(place_of(search, node)));
    if (!crossing.is_possible || !can_turn(search, from, node))
        return false;
    node->level = crossing.level;
    node->cost += crossing.cost - length;
    node->is_roomy = !crossing.is_tight && amb_is_roomy(&quest->scout, place_of(search, node));
    return node->way != TO_GOAL || __builtin_isnan(quest->goal.y) ||
           amb_is_same_floor(quest, node->level, quest->goal.y);
}

static void reach(Search *search, Node node) {
    Quest *quest = search->quest;
    amble_point place = place_of(search, &node);
    if (amb_distance_to_goal(quest, place) < amb_distance_to_goal(quest, quest->nearest))
        quest->nearest = place;
    int index = keep(search, node);
    if (index >= 0)
        offer_moves(search, index);
}

static amble_status trace_back(const Search *search, const Node *goal, Trail *trail) {
    int count = 1;
    for (int at = goal->parent; at >= 0; at = search->nodes[at].parent)
        count++;
    Corner *corners = amb_allocate(search->quest->allocator, (size_t)count, sizeof(Corner), NULL);
    if (!corners)
        return AMBLE_OUT_OF_MEMORY;
    *trail = (Trail){corners, count};
    corners[--count] = (Corner){place_of(search, goal), goal->cost};
    for (int at = goal->parent; at >= 0; at = search->nodes[at].parent)
        corners[--count] = (Corner){place_of(search, &search->nodes[at]), search->nodes[at].cost};
    return AMBLE_OK;
}

static amble_status run(Search *search, Trail *trail) {
    int way = (int)nearest_whole(wrap_angle(search->quest->heading) / EIGHTH) + WAYS;
    reach(search,
          (Node){.level = search->quest->start.y, .parent = -1, .way = (int8_t)(way % WAYS)});
    while (search->heap_count > 0 && search->places_left > 0 && !search->out_of_memory) {
        Move move = pop(search);
        bool is_goal = move.node.way == TO_GOAL;
        if (!is_goal && is_reached(search, &move.node))
            continue;
        if (move.is_judged && is_goal)
            return trace_back(search, &move.node, trail);
        if (move.is_judged)
            reach(search, move.node);
        else if (judge(search, &move.node))
            offer(search, move.node, true);
    }
    if (search->out_of_memory)
        return AMBLE_OUT_OF_MEMORY;
    return search->heap_count > 0 ? AMBLE_LIMIT : AMBLE_NO_GROUND;
}

amble_status amb_search(Quest *quest, double spacing, int64_t most, Trail *trail) {
    Search search = {.quest = quest, .spacing = spacing, .places_left = most};
    search.buckets = amb_allocate(quest->allocator, (size_t)1 << BUCKET_BITS, sizeof(int), NULL);
    amble_status status = search.buckets ? run(&search, trail) : AMBLE_OUT_OF_MEMORY;
    quest->places_left -= most - search.places_left;
    amb_release(quest->allocator, search.buckets);
    amb_release(quest->allocator, search.nodes);
    amb_release(quest->allocator, search.heap);
    return status;
}

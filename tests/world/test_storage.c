/* What a large crowd costs in memory, and how it grows, shrinks and sets off. */
#include "world/script.h"
#include "world/world.h"

#include <stdlib.h>

enum {
    MANY = 3 * LARGEST_PAGE,
    WATCHED = 97 /* every so many are compared */
};

typedef struct {
    size_t live, most; /* bytes; nothing is given past `most` */
    amble_rig *human;
    amble_world *world;
    amble_walker walkers[MANY];
} Store;

static void *allocate(void *context, size_t bytes) {
    Store *store = context;
    if (store->live + bytes > store->most)
        return NULL;
    max_align_t *memory = malloc(sizeof *memory + bytes);
    memcpy(memory, &bytes, sizeof bytes);
    store->live += bytes;
    return memory + 1;
}

static void release(void *context, void *memory) {
    max_align_t *start = (max_align_t *)memory - 1;
    size_t bytes;
    memcpy(&bytes, start, sizeof bytes);
    ((Store *)context)->live -= bytes;
    free(start);
}

static int open_store(void **state) {
    Store *store = *state = calloc(1, sizeof *store);
    store->most = SIZE_MAX / 2;
    store->human = amble_rig_builtin("human", NULL, NULL);
    amble_world_def def = amble_world_defaults();
    def.allocator = (amble_allocator){allocate, release, store};
    store->world = amble_world_create(&def, NULL);
    return 0;
}

static int close_store(void **state) {
    Store *store = *state;
    amble_world_destroy(store->world);
    amble_rig_destroy(store->human);
    size_t leaked = store->live;
    free(store);
    return leaked > 0;
}

static amble_walker_def marcher(const Store *store, int index) {
    amble_walker_def def = amble_walker_defaults(store->human);
    def.seed = (uint32_t)index;
    def.at.x = index % 100;
    def.command.speed = 1.2f;
    return def;
}

static void add_range(Store *store, int first, int end) {
    for (int i = first; i < end; i++) {
        amble_walker_def def = marcher(store, i);
        store->walkers[i] = amble_walker_add(store->world, &def, NULL);
        assert_true(store->walkers[i]);
    }
}

/* Those that are left, which were all added at time 0. */
static void assert_as_if_alone(const Store *store) {
    for (int i = 0; i < MANY; i += WATCHED) {
        if (!store->walkers[i])
            continue;
        amble_world_def world_def = amble_world_defaults();
        amble_world *world = amble_world_create(&world_def, NULL);
        amble_walker_def def = marcher(store, i);
        amble_walker alone = amble_walker_add(world, &def, NULL);
        assert_true(amble_world_step(world, amble_world_time(store->world), NULL));
        assert_same_bits(store->world, store->walkers[i], world, alone);
        amble_world_destroy(world);
    }
}

static void a_human_needs_at_most_two_kilobytes(void **state) {
    Store *store = *state;
    add_range(store, 0, LARGEST_PAGE);
    size_t matrices = (size_t)amble_rig_joint_count(store->human) * sizeof(amble_matrix);
    size_t each = store->live / LARGEST_PAGE - matrices;
    print_message("%zu bytes of state for each human\n", each);
    assert_in_range(each, 512, 2048);
}

static void a_humans_tick_touches_no_more_than_it_did(void **state) {
    Store *store = *state;
    add_range(store, 0, 1);
    const Crowd *crowd = amb_find_walker(store->world, store->walkers[0], NULL)->crowd;
    size_t passed_over = first_gait_field(crowd->body) * sizeof(float);
    assert_in_range(crowd->bytes[PART_GAITS] - passed_over + crowd->bytes[PART_SEATS], 1, 840);
}

static void growing_moves_nobody(void **state) {
    Store *store = *state;
    add_range(store, 0, 1);
    const amble_matrix *matrices = amble_walker_matrices(store->world, store->walkers[0]);
    const Walker *record = amb_find_walker(store->world, store->walkers[0], NULL);
    add_range(store, 1, MANY);
    assert_ptr_equal(amble_walker_matrices(store->world, store->walkers[0]), matrices);
    assert_ptr_equal(amb_find_walker(store->world, store->walkers[0], NULL), record);
}

static void shrinking_frees_memory_and_changes_nobody(void **state) {
    Store *store = *state;
    add_range(store, 0, MANY);
    size_t full = store->live;
    assert_true(amble_world_step(store->world, 0.5, NULL));
    for (int i = 0; i < MANY; i++) {
        if (i % WATCHED == 0)
            continue;
        assert_true(amble_walker_remove(store->world, store->walkers[i], NULL));
        store->walkers[i] = 0;
    }
    assert_true(store->live < full / 10);
    assert_true(amble_world_step(store->world, 1, NULL));
    assert_as_if_alone(store);
}

static void a_crowd_past_memory_is_refused_and_walks_on(void **state) {
    Store *store = *state;
    store->most = 1 << 22;
    amble_error error = {AMBLE_OK, ""};
    for (int i = 0; i < MANY && error.status == AMBLE_OK; i++) {
        amble_walker_def def = marcher(store, i);
        store->walkers[i] = amble_walker_add(store->world, &def, &error);
    }
    assert_int_equal(error.status, AMBLE_OUT_OF_MEMORY);
    assert_non_null(strstr(error.message, "out of memory"));

    store->most = store->live;
    amble_walker walker = store->walkers[WATCHED];
    assert_false(amble_walker_set_detail(store->world, walker, AMBLE_DETAIL_NONE, NULL));
    assert_int_equal(amble_walker_detail(store->world, walker), AMBLE_DETAIL_FULL);
    assert_true(amble_world_step(store->world, 1, NULL));
    assert_as_if_alone(store);
}

/* A million walkers take gigabytes, so the world is only told that it has them. */
static void a_crowd_past_the_limit_is_refused_and_walks_on(void **state) {
    Store *store = *state;
    add_range(store, 0, 1);
    amble_error error = {AMBLE_OK, ""};
    amble_walker_def def = marcher(store, 1);
    store->world->walker_count = AMBLE_MAX_WALKERS;
    amble_walker extra = amble_walker_add(store->world, &def, &error);
    store->world->walker_count = 1;
    assert_false(extra);
    assert_int_equal(error.status, AMBLE_LIMIT);
    assert_non_null(strstr(error.message, "1000000 walkers"));
    assert_true(amble_world_step(store->world, 1, NULL));
    assert_as_if_alone(store);
}

static void pages_hold_every_walker_once(void **state) {
    (void)state;
    PagePlace wanted = {0, SMALLEST_PAGE, 0};
    for (int item = 0; item < AMBLE_MAX_WALKERS; item++) {
        PagePlace place = place_in_pages(item);
        if (wanted.index == wanted.room)
            wanted = (PagePlace){wanted.page + 1, place.room, 0};
        assert_memory_equal(&place, &wanted, sizeof place);
        wanted.index++;
    }
    assert_int_equal(wanted.page, MOST_PAGES - 1);
}

/* ---- Setting off ---- */

static int ticks_to_move(amble_world *world, amble_walker walker) {
    amble_walker_state state = {.size = sizeof state, .standing = true};
    int ticks = 0;
    for (; state.standing && ticks < 10 * AMBLE_TICK_RATE; ticks++) {
        assert_true(amble_world_step(world, TICK, NULL));
        assert_true(amble_walker_get_state(world, walker, &state, NULL));
    }
    return ticks;
}

static int ticks_to_start(const Store *store, uint32_t seed, float reaction) {
    amble_walker_def def = marcher(store, (int)seed);
    def.reaction = reaction;
    amble_walker walker = amble_walker_add(store->world, &def, NULL);
    amble_style style = amble_style_defaults();
    assert_true(amble_walker_set_style(store->world, walker, &style, NULL));
    int ticks = ticks_to_move(store->world, walker);
    assert_true(amble_walker_remove(store->world, walker, NULL));
    return ticks;
}

static void seeds_spread_a_start_over_many_ticks(void **state) {
    enum {
        SEEDS = 600
    };
    int starts[AMBLE_TICK_RATE] = {0};
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        int ticks = ticks_to_start(*state, seed, -1);
        assert_in_range(ticks, 1, AMBLE_TICK_RATE / 2 + 1);
        assert_in_range(++starts[ticks], 1, SEEDS / 12);
    }
}

static void a_reaction_may_be_given(void **state) {
    assert_int_equal(ticks_to_start(*state, 0, -1), 1);
    assert_int_equal(ticks_to_start(*state, 7, 0), 1);
    assert_int_equal(ticks_to_start(*state, 0, 2), 1 + 2 * AMBLE_TICK_RATE);
    const Store *store = *state;
    amble_walker_def def = marcher(store, 0);
    def.reaction = NAN;
    assert_false(amble_walker_add(store->world, &def, NULL));
}

static void a_shove_is_felt_at_once(void **state) {
    const Store *store = *state;
    amble_walker_def def = marcher(store, 0);
    def.reaction = 2;
    amble_walker walker = amble_walker_add(store->world, &def, NULL);
    assert_true(amble_walker_shove(store->world, walker, (amble_vec3){1, 0, 0}, NULL));
    assert_int_equal(ticks_to_move(store->world, walker), 1);
}

#define IN_STORE(test) cmocka_unit_test_setup_teardown(test, open_store, close_store)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_STORE(a_human_needs_at_most_two_kilobytes),
        IN_STORE(a_humans_tick_touches_no_more_than_it_did),
        IN_STORE(growing_moves_nobody),
        IN_STORE(shrinking_frees_memory_and_changes_nobody),
        IN_STORE(a_crowd_past_memory_is_refused_and_walks_on),
        IN_STORE(a_crowd_past_the_limit_is_refused_and_walks_on),
        cmocka_unit_test(pages_hold_every_walker_once),
        IN_STORE(seeds_spread_a_start_over_many_ticks),
        IN_STORE(a_reaction_may_be_given),
        IN_STORE(a_shove_is_felt_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

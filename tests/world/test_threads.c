/* A world on threads: the same bits, however the work is shared out. */
#include "world/script.h"

#include <amble/amble.h>
#include <amble/pool.h>
#include <pthread.h>
#include <stdlib.h>

enum {
    BODIES = 4,
    WALKERS = 301,
    FRAMES = 90,
    ORDER_ODDS = 20, /* frames between a walker's orders, on average */
    MOST_EVENTS = 40 /* which some frames overflow, and some do not */
};

typedef struct {
    amble_rig *rigs[BODIES];
    amble_ground *hills, *ground;
} Field;

static void look_down(void *hills, amble_point origin, const amble_vec3 *offsets, amble_hit *hits,
                      int count) {
    amble_ground_query(hills, origin, offsets, hits, count, NULL);
}

static int open_field(void **state) {
    static Field field;
    for (int i = 0; i < BODIES; i++)
        field.rigs[i] = amble_rig_builtin(trial_body(i), NULL, NULL);
    amble_hills_def hills = amble_hills_defaults();
    hills.samples = 129;
    field.hills = amble_hills_create(&hills, NULL);
    amble_callback_ground_def callback = amble_callback_ground_defaults(look_down, field.hills);
    field.ground = amble_callback_ground_create(&callback, NULL);
    *state = &field;
    return 0;
}

static int close_field(void **state) {
    Field *field = *state;
    for (int i = 0; i < BODIES; i++)
        amble_rig_destroy(field->rigs[i]);
    amble_ground_destroy(field->ground);
    amble_ground_destroy(field->hills);
    return 0;
}

typedef struct {
    amble_world *world;
    amble_walker walkers[WALKERS]; /* 0 for those that it lacks */
} Game;

static void add_walker(Game *game, const Field *field, int index) {
    amble_walker_def def = amble_walker_defaults(field->rigs[index % BODIES]);
    def.seed = (uint32_t)index;
    def.at.x = 30 * random_at(1, (uint32_t)index);
    def.at.z = 30 * random_at(2, (uint32_t)index);
    def.heading = 31 * (float)index;
    def.command.speed = 1;
    game->walkers[index] = amble_walker_add(game->world, &def, NULL);
    assert_true(game->walkers[index]);
}

static Game empty_game(const Field *field, amble_jobs jobs, int lanes) {
    amble_world_def def = amble_world_defaults();
    def.ground = field->ground;
    def.max_events = MOST_EVENTS;
    def.jobs = jobs;
    def.lanes = lanes;
    Game game = {.world = amble_world_create(&def, NULL)};
    assert_non_null(game.world);
    return game;
}

/* Each `stride`, coprime with their number, adds them in another order. */
static Game full_game(const Field *field, amble_jobs jobs, int lanes, int stride) {
    Game game = empty_game(field, jobs, lanes);
    for (int i = 0; i < WALKERS; i++)
        add_walker(&game, field, i * stride % WALKERS);
    return game;
}

static void play_frame(const Game *game, int frame) {
    for (int i = 0; i < WALKERS; i++) {
        Dice dice = {(uint32_t)(i * FRAMES + frame), 0};
        if (!game->walkers[i] || roll_below(&dice, ORDER_ODDS) != 0)
            continue;
        give_order(game->world, game->walkers[i], &dice, 1);
        amble_detail detail = (amble_detail)roll_below(&dice, AMBLE_DETAIL_NONE + 1);
        assert_true(amble_walker_set_detail(game->world, game->walkers[i], detail, NULL));
    }
    if (frame == FRAMES / 2)
        assert_true(amble_world_set_origin(game->world, (amble_point){5, 1, -3}, NULL));
    assert_true(amble_world_step(game->world, 0.03 + 0.03 * random_at(0, (uint32_t)frame), NULL));
}

static int index_of(const Game *game, amble_walker walker) {
    int index = 0;
    while (game->walkers[index] != walker)
        index++;
    return index;
}

static void assert_same_events(const Game *a, const Game *b) {
    assert_int_equal(amble_world_events_lost(a->world), amble_world_events_lost(b->world));
    for (int i = 0; amble_world_event(a->world, i) || amble_world_event(b->world, i); i++) {
        const amble_event *in_a = amble_world_event(a->world, i);
        const amble_event *in_b = amble_world_event(b->world, i);
        assert_true(in_a && in_b);
        assert_int_equal(index_of(a, in_a->walker), index_of(b, in_b->walker));
        assert_true(in_a->kind == in_b->kind && in_a->leg == in_b->leg);
        assert_true(in_a->time == in_b->time && in_a->speed == in_b->speed);
        assert_memory_equal(&in_a->place, &in_b->place, sizeof in_a->place);
    }
}

/* It ends both. */
static void assert_same_play(Game whole, Game other, bool has_everyone) {
    int overflows = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        play_frame(&whole, frame);
        play_frame(&other, frame);
        for (int i = 0; i < WALKERS; i++)
            if (other.walkers[i])
                assert_same_bits(whole.world, whole.walkers[i], other.world, other.walkers[i]);
        if (has_everyone)
            assert_same_events(&whole, &other);
        overflows += amble_world_events_lost(whole.world) > 0;
    }
    assert_in_range(overflows, 5, FRAMES - 5);
    amble_world_destroy(whole.world);
    amble_world_destroy(other.world);
}

static const amble_jobs NO_JOBS = {0};

static void threads_lanes_and_the_order_of_creation_change_nothing(void **state) {
    for (int threads = 2; threads <= 5; threads += 3) {
        amble_pool *pool = amble_pool_create(threads, NULL);
        assert_same_play(full_game(*state, NO_JOBS, 0, 1),
                         full_game(*state, amble_pool_jobs(pool), threads == 2 ? 0 : 4, threads),
                         true);
        amble_pool_destroy(pool);
    }
}

static void a_walker_in_a_threaded_crowd_moves_as_it_does_alone(void **state) {
    amble_pool *pool = amble_pool_create(3, NULL);
    Game alone = empty_game(*state, NO_JOBS, 0);
    add_walker(&alone, *state, 137);
    assert_same_play(full_game(*state, amble_pool_jobs(pool), 0, 1), alone, false);
    amble_pool_destroy(pool);
}

static void avoidance_is_the_same_on_threads(void **state) {
    amble_pool *pool = amble_pool_create(3, NULL);
    Game plain = full_game(*state, NO_JOBS, 0, 1);
    Game threaded = full_game(*state, amble_pool_jobs(pool), 4, 3);
    assert_true(amble_world_set_avoidance(plain.world, true, NULL));
    assert_true(amble_world_set_avoidance(threaded.world, true, NULL));
    assert_same_play(plain, threaded, true);
    amble_pool_destroy(pool);
}

static void run_backward(void *calls, amble_task task, void *job, int count) {
    assert_in_range(count, 2, 3);
    ++*(int *)calls;
    while (count > 0)
        task(job, --count);
}

static void a_job_system_may_run_the_tasks_one_after_another(void **state) {
    int calls = 0;
    assert_same_play(full_game(*state, NO_JOBS, 0, 1),
                     full_game(*state, (amble_jobs){run_backward, &calls, 3}, 0, 1), true);
    assert_true(calls >= FRAMES);
}

static void poses_are_written_on_the_threads(void **state) {
    const Field *field = *state;
    amble_pool *pool = amble_pool_create(3, NULL);
    Game game = empty_game(field, amble_pool_jobs(pool), 0);
    amble_walker_def def = amble_walker_defaults(field->rigs[0]);
    for (int i = 0; i < WALKERS; i++) {
        def.heading = (float)i;
        game.walkers[i] = amble_walker_add(game.world, &def, NULL);
    }
    amble_pose_format_def plain = amble_pose_format_defaults(def.rig);
    amble_pose_format *format = amble_pose_format_create(&plain, NULL);
    size_t bytes = amble_pose_format_bytes(format);
    char *buffer = malloc(WALKERS * bytes);
    assert_true(amble_world_write_poses(game.world, format, game.walkers, WALKERS, buffer, 0,
                                        WALKERS * bytes, NULL));
    for (size_t i = 0; i < WALKERS; i++)
        assert_memory_equal(buffer + i * bytes, amble_walker_matrices(game.world, game.walkers[i]),
                            bytes);
    free(buffer);
    amble_pose_format_destroy(format);
    amble_world_destroy(game.world);
    amble_pool_destroy(pool);
}

static void count_call(void *calls, int index) {
    ((int *)calls)[index]++;
}

static void the_pool_runs_each_task_once(void **state) {
    (void)state;
    enum {
        TASKS = 9,
        ROUNDS = 200
    };
    amble_pool *pool = amble_pool_create(4, NULL);
    amble_jobs jobs = amble_pool_jobs(pool);
    int calls[TASKS] = {0};
    for (int round = 0; round < ROUNDS * TASKS; round++)
        jobs.parallel_for(jobs.context, count_call, calls, round % TASKS);
    for (int i = 0; i < TASKS; i++)
        assert_int_equal(calls[i], ROUNDS * (TASKS - 1 - i));
    amble_pool_destroy(pool);
}

static void a_wrong_number_of_threads_is_refused(void **state) {
    (void)state;
    for (int threads = 0; threads <= AMBLE_MAX_THREADS + 1; threads += AMBLE_MAX_THREADS + 1) {
        amble_error error = {AMBLE_OK, ""};
        assert_null(amble_pool_create(threads, &error));
        assert_non_null(strstr(error.message, "1 to 1024"));
        amble_world_def def = amble_world_defaults();
        def.jobs = (amble_jobs){run_backward, NULL, threads};
        assert_null(amble_world_create(&def, &error));
        assert_non_null(strstr(error.message, "the jobs have"));
    }
}

enum {
    READERS = 3
};

typedef struct {
    const amble_world *world;
    amble_walker walker;
    double sum; /* of what it read; NaN if a call failed */
} Reader;

static void *read_walker(void *argument) {
    Reader *reader = argument;
    const amble_world *world = reader->world;
    amble_walker id = reader->walker;
    amble_walker_state state = {.size = sizeof state};
    amble_step step = {.size = sizeof step};
    amble_trip_state end = {.size = sizeof end};
    amble_vec3 angles;
    amble_transform bones[AMBLE_MAX_JOINTS];
    amble_route_def route = amble_route_defaults((amble_point){2, NAN, 0});
    amble_path *path = amble_route_find(world, id, &route, NULL);
    size_t size = amble_world_snapshot_size(world);
    void *saved = malloc(size);
    bool read = path && amble_world_save(world, saved, size, NULL) &&
                amble_walker_get_state(world, id, &state, NULL) &&
                amble_walker_get_step(world, id, 0, &step, NULL) &&
                amble_walker_get_angles(world, id, 1, &angles, NULL) &&
                amble_walker_foresee_trip(world, id, &end, NULL) &&
                amble_walker_get_bones(world, id, NULL, bones,
                                       amble_rig_bone_count(amble_walker_rig(world, id)), NULL);
    reader->sum = read ? state.position.z + step.progress + angles.x + end.arrived_at +
                             bones[1].rotation.x + amble_path_length(path)
                       : NAN;
    free(saved);
    amble_path_destroy(path);
    return NULL;
}

/* As world.h promises. ThreadSanitizer is what sees a write. */
static void many_threads_may_read_one_world(void **state) {
    const Field *field = *state;
    amble_world_def world_def = amble_world_defaults();
    amble_world *world = amble_world_create(&world_def, NULL);
    amble_walker_def def = amble_walker_defaults(field->rigs[1]);
    amble_walker walker = amble_walker_add(world, &def, NULL);
    amble_path_def path_def = amble_path_defaults(&(amble_waypoint){.at = {0, 0, 4}}, 1);
    amble_path *path = amble_path_create(&path_def, NULL);
    amble_trip_def trip = amble_trip_defaults(path);
    assert_true(amble_walker_travel(world, walker, &trip, NULL));
    assert_true(amble_walker_aim(world, walker, -1, (amble_point){5, 0, 5}, 2, NULL));
    assert_true(amble_world_step(world, 1.005, NULL));

    pthread_t threads[READERS];
    Reader readers[READERS];
    for (int i = 0; i < READERS; i++) {
        readers[i] = (Reader){world, walker, 0};
        assert_int_equal(pthread_create(&threads[i], NULL, read_walker, &readers[i]), 0);
    }
    for (int i = 0; i < READERS; i++)
        pthread_join(threads[i], NULL);
    for (int i = 1; i < READERS; i++)
        assert_true(readers[i].sum == readers[0].sum);
    amble_world_destroy(world);
    amble_path_destroy(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_lanes_and_the_order_of_creation_change_nothing),
        cmocka_unit_test(a_walker_in_a_threaded_crowd_moves_as_it_does_alone),
        cmocka_unit_test(avoidance_is_the_same_on_threads),
        cmocka_unit_test(a_job_system_may_run_the_tasks_one_after_another),
        cmocka_unit_test(poses_are_written_on_the_threads),
        cmocka_unit_test(many_threads_may_read_one_world),
        cmocka_unit_test(the_pool_runs_each_task_once),
        cmocka_unit_test(a_wrong_number_of_threads_is_refused),
    };
    return cmocka_run_group_tests(tests, open_field, close_field);
}

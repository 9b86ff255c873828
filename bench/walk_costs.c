/* Every figure of docs/performance.md on crowds, from one run, as Markdown tables.
 * Usage: walk-costs [MODEL...], where each is a character's or a robot's file to time as well. */
#include "footprint.h"
#include "grounds.h"
#include "processes.h"

#include <amble/amble.h>
#include <amble/io.h>
#include <math.h>
#include <stdio.h>

enum {
    ARMY = 10000,
    HOST = 100000,
    TROOP = 2000, /* of each other body */
    START_TICKS = 3 * AMBLE_TICK_RATE,
    STARTS = 5,
    SHORTEST_TURN = 20000, /* walker-ticks, so that the clock's own cost is lost in it */
};

#define FRAME_NS (1e9 / AMBLE_TICK_RATE)

static void print_race(const char *work, Race result, const char *target) {
    printf("| %s | %.0f | %.0f | **%.2f** | %.2f to %.2f | %s |\n", work, result.first_ns,
           result.second_ns, result.ratio.median, result.ratio.low, result.ratio.high, target);
}

static void race_stack(const amble_rig *human) {
    Stack *stack = stack_create(ARMY);
    need(stack, NULL);
    for (int lanes = 0; lanes == 0 || lanes >= 4; lanes /= 2) {
        g_autoptr(Crowd) crowd = warm_crowd((CrowdDef){human, ARMY, .lanes = lanes});
        lanes = amble_world_lanes(crowd->world);
        g_autofree char *work = g_strdup_printf("%d lanes against the matrix stack", lanes);
        print_race(work, race(crowd_on_cpu_clock(crowd), stack_on_cpu_clock(stack)),
                   lanes == 8 ? "0.33 or less" : "0.6 or less");
        need_walking(crowd);
    }
    need(isfinite(stack_checksum(stack)), &(amble_error){AMBLE_INVALID, "the stack is not finite"});
    stack_destroy(stack);
}

static void race_army(const char *work, CrowdDef def, const char *target) {
    g_autoptr(Crowd) crowd = warm_crowd(def);
    g_autoptr(Crowd) army = warm_crowd((CrowdDef){def.rig, .count = ARMY});
    print_race(work, race(crowd_on_cpu_clock(crowd), crowd_on_cpu_clock(army)), target);
    need_walking(crowd);
}

static void race_threads(const amble_rig *human) {
    Processes processes = processes_start((CrowdDef){human, .count = ARMY});
    g_autoptr(Crowd) crowd = warm_crowd((CrowdDef){human, ARMY, .threads = PROCESSES});
    print_race("Two processes of 5,000 against two threads",
               race(processes_on_wall_clock(&processes), crowd_on_wall_clock(crowd)),
               "0.9 or more");
    processes_stop(&processes);
}

static void race_grounds(const amble_rig *human) {
    amble_ground *stairs = stairs_for(human);
    race_army("Stairs against hills",
              (CrowdDef){human, ARMY, .ground = stairs, .amend = take_the_stairs}, "2 or less");
    amble_ground_destroy(stairs);

    amble_error error;
    amble_hills_def def = crowd_hills(human);
    amble_ground *hills = amble_hills_create(&def, &error);
    need(hills, &error);
    amble_ground *mesh = mesh_of(amble_ground_grid(hills), NULL);
    race_army("A mesh of the hills against their grid", (CrowdDef){human, ARMY, .ground = mesh},
              "2 or less");
    amble_ground_destroy(mesh);
    amble_ground_destroy(hills);
}

/* Each start does the same work on the same tick, so the median over them drops what else ran. */
static void time_start(const char *work, CrowdDef def, const char *target) {
    double ticks[START_TICKS][STARTS], worst = 0, mean = 0;
    for (int start = 0; start < STARTS; start++) {
        amble_error error;
        g_autoptr(Crowd) crowd = crowd_create(def, &error);
        need(crowd, &error);
        for (int tick = 0; tick < START_TICKS; tick++) {
            double before = cpu_ns();
            walk(crowd, 1);
            ticks[tick][start] = (cpu_ns() - before) / def.count;
        }
    }
    for (int tick = 0; tick < START_TICKS; tick++) {
        double cost = spread_of(ticks[tick], STARTS).median;
        worst = fmax(worst, cost);
        mean += cost / START_TICKS;
    }
    printf("| %s | %.0f | %.0f | **%.2f** | | %s |\n", work, worst, mean, worst / mean, target);
}

static void forget_seed(Orders *orders, const CrowdDef *def, GRand *random) {
    (void)def;
    (void)random;
    orders->seed = 0;
}

static void print_ratios(const amble_rig *human) {
    puts("| 10,000 humans | ns | Against, ns | Ratio | Middle half | Target |");
    puts("| --- | --- | --- | --- | --- | --- |");
    race_stack(human);
    race_army("100,000 against 10,000", (CrowdDef){human, .count = HOST}, "1.5 or less");
    race_threads(human);
    time_start("Worst tick against the mean, all ordered off at once",
               (CrowdDef){human, .count = ARMY}, "2 or less");
    time_start("The same with no seeds, so that all react at once",
               (CrowdDef){human, ARMY, .amend = forget_seed}, "");
    race_grounds(human);
}

/* The median over some turns, each long enough to time. */
static double cost_of(Crowd *crowd, double (*clock)(void)) {
    int ticks = MAX(TICKS_PER_TURN, SHORTEST_TURN / crowd->count);
    double costs[STARTS];
    for (int i = 0; i < STARTS; i++) {
        double start = clock();
        walk(crowd, ticks);
        costs[i] = (clock() - start) / ticks / crowd->count;
    }
    return spread_of(costs, STARTS).median;
}

static void print_body(const char *name, const amble_rig *rig) {
    g_autoptr(Crowd) one = warm_crowd((CrowdDef){rig, .count = 1});
    g_autoptr(Crowd) troop = warm_crowd((CrowdDef){rig, .count = TROOP});
    double alone = cost_of(one, cpu_ns), together = cost_of(troop, cpu_ns);
    Footprint bytes = footprint_of(rig);
    printf("| %s | %d | %.0f | %.0f | %.0f%% | %zu | %zu | %zu |\n", name,
           amble_rig_joint_count(rig), alone, together, 100.0 * crowd_walking(troop) / TROOP,
           bytes.state, bytes.ticked, bytes.matrices);
}

static void print_bodies(const GPtrArray *models, char **paths) {
    puts("\n| Body | Joints | Alone, ns | One of 2,000, ns | Still walking | State, bytes | "
         "In a tick | Matrices |");
    puts("| --- | --- | --- | --- | --- | --- | --- | --- |");
    for (int i = 0; amble_builtin_name(i); i++) {
        amble_error error;
        amble_rig *rig = amble_rig_builtin(amble_builtin_name(i), NULL, &error);
        need(rig, &error);
        print_body(amble_builtin_name(i), rig);
        amble_rig_destroy(rig);
    }
    for (guint i = 0; i < models->len; i++) {
        g_autofree char *name = g_path_get_basename(paths[i]);
        print_body(name, ((const amble_model *)models->pdata[i])->rig);
    }
}

static void print_sizes(const amble_rig *human) {
    static const int SIZES[] = {1, 3, 8, 30, 100, 300, 1000, 3000, 10000, 30000, HOST};
    puts("\n| Humans | One thread, ns | Two threads, ns |\n| --- | --- | --- |");
    double costs[2] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(SIZES); i++) {
        for (int threads = 1; threads <= 2; threads++) {
            g_autoptr(Crowd) crowd = warm_crowd((CrowdDef){human, SIZES[i], .threads = threads});
            costs[threads - 1] = cost_of(crowd, threads > 1 ? wall_ns : cpu_ns);
        }
        printf("| %d | %.0f | %.0f |\n", SIZES[i], costs[0], costs[1]);
    }
    printf("\nAt the rate of 100,000, a 60 Hz frame fits %.0f humans on one thread and %.0f on "
           "two.\n",
           FRAME_NS / costs[0], FRAME_NS / costs[1]);
}

static double cost_of_writing(const Crowd *crowd, amble_pose_format_def def) {
    amble_error error;
    amble_pose_format *format = amble_pose_format_create(&def, &error);
    need(format, &error);
    size_t room = amble_pose_format_bytes(format) * (size_t)crowd->count;
    g_autofree void *buffer = g_malloc(room);
    double costs[PAIRS];
    for (int i = 0; i < PAIRS; i++) {
        double start = cpu_ns();
        need(amble_world_write_poses(crowd->world, format, crowd->walkers, crowd->count, buffer, 0,
                                     room, &error),
             &error);
        costs[i] = (cpu_ns() - start) / crowd->count;
    }
    amble_pose_format_destroy(format);
    return spread_of(costs, PAIRS).median;
}

typedef struct {
    double total, worst;
} Tally;

static void tally_since(Tally *tally, double start) {
    double spent = cpu_ns() - start;
    tally->total += spent;
    tally->worst = fmax(tally->worst, spent);
}

static void print_comings_and_goings(const amble_rig *human) {
    amble_error error;
    g_autoptr(Crowd) crowd = warm_crowd((CrowdDef){human, .count = 1});
    g_autofree amble_walker *walkers = g_malloc_n(HOST, sizeof *walkers);
    amble_walker_def def = amble_walker_defaults(human);
    Tally adding = {0}, removing = {0};
    for (int i = 0; i < HOST; i++) {
        double start = cpu_ns();
        walkers[i] = amble_walker_add(crowd->world, &def, &error);
        tally_since(&adding, start);
        need(walkers[i], &error);
    }
    for (int i = 0; i < HOST; i++) {
        double start = cpu_ns();
        need(amble_walker_remove(crowd->world, walkers[i], &error), &error);
        tally_since(&removing, start);
    }
    printf("\nAdding one of 100,000 takes %.1f µs, and at worst %.0f. Removing one takes %.1f µs, "
           "and at worst %.0f.\n",
           adding.total / HOST / 1e3, adding.worst / 1e3, removing.total / HOST / 1e3,
           removing.worst / 1e3);
}

static void print_options(const amble_rig *human) {
    static const char *const SPACES[] = {"world", "local", "skinning"};
    static const char *const DETAILS[] = {"full", "half", "quarter", "no"};
    puts("\n| One of 10,000 humans | ns |\n| --- | --- |");
    g_autoptr(Crowd) crowd = warm_crowd((CrowdDef){human, .count = ARMY});
    for (amble_detail detail = AMBLE_DETAIL_FULL; detail <= AMBLE_DETAIL_NONE; detail++) {
        amble_error error;
        for (int i = 0; i < crowd->count; i++)
            need(amble_walker_set_detail(crowd->world, crowd->walkers[i], detail, &error), &error);
        printf("| A tick at %s detail | %.0f |\n", DETAILS[detail], cost_of(crowd, cpu_ns));
    }
    amble_pose_format_def def = amble_pose_format_defaults(human);
    for (; def.space <= AMBLE_POSE_SKINNING; def.space++)
        printf("| Writing %s matrices to a buffer | %.0f |\n", SPACES[def.space],
               cost_of_writing(crowd, def));
}

static void destroy_model(void *model) {
    amble_model_destroy(model);
}

int main(int count, char **words) {
    amble_error error;
    g_autoptr(GPtrArray) models = g_ptr_array_new_with_free_func(destroy_model);
    for (int i = 1; i < count; i++) {
        amble_model *model = amble_read_model(words[i], NULL, &error);
        need(model, &error);
        g_ptr_array_add(models, model);
    }
    amble_rig *human = amble_rig_builtin("human", NULL, &error);
    need(human, &error);
    setvbuf(stdout, NULL, _IOLBF, 0);
    print_ratios(human);
    print_bodies(models, words + 1);
    print_options(human);
    print_comings_and_goings(human);
    print_sizes(human);
    amble_rig_destroy(human);
    return 0;
}

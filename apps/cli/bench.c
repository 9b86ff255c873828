#include "crowd.h"
#include "job.h"
#include "outputs.h"
#include "progress.h"
#include "terminal.h"
#include "values.h"

#include <time.h>

#define DEFAULT_WALKERS 10000
#define DEFAULT_TICKS 600
#define MAX_TICKS (AMBLE_MAX_SECONDS * AMBLE_TICK_RATE)
#define NANOSECONDS 1e9
#define HASH_DIGITS 16

typedef struct Trial {
    const char *rig;
    const char *const *packages;
    int walkers, ticks, threads, lanes;
} Trial;

static bool read_trial(const Arguments *arguments, Trial *trial, amble_error *error) {
    const char *rig = flag_text(arguments, "rig");
    *trial = (Trial){.rig = rig ? rig : DEFAULT_RIG,
                     .packages = flag_list(arguments, "package-path"),
                     .walkers = DEFAULT_WALKERS,
                     .ticks = DEFAULT_TICKS,
                     .threads = 1};
    if (!flag_packages(arguments, NULL, error) ||
        !flag_int(arguments, "walkers", 1, AMBLE_MAX_WALKERS, &trial->walkers, error) ||
        !flag_int(arguments, "ticks", 1, MAX_TICKS, &trial->ticks, error) ||
        !flag_int(arguments, "threads", 1, AMBLE_MAX_THREADS, &trial->threads, error) ||
        !flag_int(arguments, "lanes", 4, 8, &trial->lanes, error))
        return false;
    return trial->lanes % 4 == 0 ||
           fail(error, "--lanes: a vector holds 4 or 8 walkers, not %d", trial->lanes);
}

static double now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * NANOSECONDS + (double)now.tv_nsec;
}

static bool time_ticks(Crowd *crowd, int ticks, double *ns_per_walker_tick, amble_error *error) {
    double spent = 0;
    for (int tick = 0; tick < ticks; tick++) {
        double start = now_ns();
        if (!crowd_tick(crowd, error))
            return false;
        spent += now_ns() - start;
        if (!progress_show("Walking", (tick + 1.0) / ticks, error))
            return false;
    }
    *ns_per_walker_tick = spent / ticks / crowd->count;
    return true;
}

static char *hash_matrices(const Crowd *crowd, int joints) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (int i = 0; i < crowd->count; i++)
        g_checksum_update(sum,
                          (const guchar *)amble_walker_matrices(crowd->world, crowd->walkers[i]),
                          joints * (gssize)sizeof(amble_matrix));
    return g_strndup(g_checksum_get_string(sum), HASH_DIGITS);
}

static json_t *last_feet_json(const Crowd *crowd, const amble_rig *rig) {
    const amble_matrix *matrices =
        amble_walker_matrices(crowd->world, crowd->walkers[crowd->count - 1]);
    json_t *feet = json_array();
    for (int i = 0; i < amble_rig_leg_count(rig); i++) {
        const amble_matrix *foot = &matrices[amble_rig_leg(rig, i)->foot];
        json_array_append_new(feet,
                              json_pack("[fff]", foot->m[0][3], foot->m[1][3], foot->m[2][3]));
    }
    return feet;
}

static bool write_last_scene(const Crowd *crowd, const Trial *trial, const char *path,
                             amble_error *error) {
    g_autoptr(amble_scene) scene = amble_scene_create();
    scene->duration = (double)trial->ticks / AMBLE_TICK_RATE;
    for (int i = 0; trial->packages && trial->packages[i]; i++)
        amble_scene_add_package(scene, trial->packages[i], NULL);
    scene->terrain->seed = crowd->hills.seed;
    scene->terrain->passes = crowd->hills.passes;
    scene->terrain->samples = crowd->hills.samples;
    scene->terrain->cell = crowd->hills.cell;

    amble_scene_walker *walker = amble_scene_add_walker(scene, trial->rig, NULL);
    walker->at.x = crowd->last_orders.x;
    walker->at.z = crowd->last_orders.z;
    walker->seed = crowd->last_orders.seed;
    walker->heading = crowd->last_orders.heading;
    amble_scene_add_cue(walker, 0, AMBLE_CUE_DRIVE, NULL)->command = crowd->last_orders.command;

    defer_interrupts();
    return amble_write_scene(scene, path, error);
}

static void report(const Crowd *crowd, const amble_rig *rig, const Trial *trial, double cost,
                   bool as_json) {
    int joints = amble_rig_joint_count(rig), lanes = amble_world_lanes(crowd->world);
    g_autofree char *hash = hash_matrices(crowd, joints);
    if (as_json) {
        say_json(json_pack("{so si si si si si si sf ss so}", "rig", json_text(trial->rig),
                           "walkers", trial->walkers, "walking", crowd_walking(crowd), "ticks",
                           trial->ticks, "threads", trial->threads, "lanes", lanes, "joints",
                           joints, "ns_per_walker_tick", cost, "hash", hash, "feet",
                           last_feet_json(crowd, rig)));
        return;
    }
    say("%d x %s (%d joints each) for %d ticks, in %d lanes on %d thread%s", trial->walkers,
        trial->rig, joints, trial->ticks, lanes, trial->threads, plural(trial->threads));
    say("  cost     %.1f ns a walker a tick", cost);
    say("  fits     %.0f walkers in a %d Hz frame, at that rate",
        NANOSECONDS / AMBLE_TICK_RATE / cost, AMBLE_TICK_RATE);
    say("  walking  %d at the end", crowd_walking(crowd));
    say("  hash     %s", hash);
}

static bool bench(const Arguments *arguments, amble_error *error) {
    Trial trial;
    const char *scene_path = flag_text(arguments, "write-scene");
    if (!read_trial(arguments, &trial, error))
        return false;
    g_autoptr(amble_model) model = open_model(trial.rig, trial.packages, error);
    if (!model)
        return blame(error, "--rig");
    if (scene_path && !(require_not_body(scene_path, trial.rig, model, error) &&
                        require_output(scene_path, ".json", error)))
        return false;

    CrowdDef def = {model->rig, trial.walkers, .lanes = trial.lanes, .threads = trial.threads};
    g_autoptr(Crowd) crowd = crowd_create(def, error);
    double cost;
    if (!crowd || (scene_path && !write_last_scene(crowd, &trial, scene_path, error)) ||
        !time_ticks(crowd, trial.ticks, &cost, error))
        return false;
    report(crowd, model->rig, &trial, cost, flag_given(arguments, "json"));
    return true;
}

const Command bench_command = {
    .name = "bench",
    .summary = "Time a crowd walking over hills",
    .flags =
        (const Flag[]){
            {"rig", "RIG", "A built-in body or a file (default: " DEFAULT_RIG ")"},
            PACKAGE_FLAG,
            {"walkers", "N", "The size of the crowd (default: " G_STRINGIFY(DEFAULT_WALKERS) ")"},
            {"ticks", "N",
             "Sixtieths of a second to walk (default: " G_STRINGIFY(DEFAULT_TICKS) ")"},
            {"threads", "N", "Threads that share each step (default: 1)"},
            {"lanes", "4|8", "Walkers in a vector (default: the widest that runs here)"},
            {"json", NULL, "Print the figures as JSON"},
            {"write-scene", "FILE.json", "Write a scene that repeats the last walker's walk"},
            {0},
        },
    .examples = "  amble bench --rig human\n"
                "  amble bench --walkers 100 --json --write-scene last.json",
    .run = bench,
};

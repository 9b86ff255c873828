/* Each allocation of the core is refused in turn: once, and then from there on. The call must fail
 * with a message, leave the world as it was, succeed when it is made again, and leak nothing. */
#include "properties/specimens.h"
#include "support/ledger.h"
#include "world/storm.h"

typedef struct {
    Ledger ledger;
    amble_allocator allocator;
    bool stays_dry; /* it refuses all from the failing allocation on, until a call has failed */
    int variant;    /* of the script */
    int failures;
    amble_error error;
    amble_world *world; /* that a failure must leave alone, or NULL */
    Saved before;
    uint64_t looked;
    uint64_t outcome; /* a digest of all that the script made */
} Run;

typedef void Script(Run *run);

static void *allocate_until_dry(void *context, size_t bytes) {
    Run *run = context;
    if (run->stays_dry && run->ledger.failing > 0 && run->ledger.made >= run->ledger.failing)
        run->ledger.failing = run->ledger.made + 1;
    return allocate(&run->ledger, bytes);
}

static void release_to_run(void *context, void *memory) {
    release(&((Run *)context)->ledger, memory);
}

static void before_call(Run *run) {
    run->error = (amble_error){0};
    if (run->world) {
        run->before = save(run->world);
        run->looked = appearance_of(run->world);
    }
}

static bool has_succeeded(Run *run, bool succeeded) {
    if (!succeeded) {
        if (run->error.status != AMBLE_OUT_OF_MEMORY || !strstr(run->error.message, "memory"))
            fail_msg("allocation %d gave \"%s\"", run->ledger.failing, run->error.message);
        assert_int_equal(run->failures++, 0);
        run->ledger.failing = 0;
    }
    if (!succeeded && run->before.bytes) {
        assert_saves_as(run->world, run->before);
        assert_true(appearance_of(run->world) == run->looked);
    }
    free(run->before.bytes);
    run->before = (Saved){0};
    return succeeded;
}

/* Makes a call, which is given `&run->error`, and again if it was refused memory. */
#define INSIST(run, call)                                                                          \
    do                                                                                             \
        before_call(run);                                                                          \
    while (!has_succeeded(run, (call) != 0))

static void record(Run *run, const void *bytes, size_t size) {
    run->outcome = amb_digest(bytes, size, run->outcome);
}

static Run play(Script *script, int variant, int failing, bool stays_dry) {
    Run run = {.ledger.failing = failing, .stays_dry = stays_dry, .variant = variant};
    run.allocator = (amble_allocator){allocate_until_dry, release_to_run, &run};
    script(&run);
    assert_int_equal(run.ledger.live, 0);
    if (run.failures != (failing > 0))
        fail_msg("variant %d: refusing allocation %d made no call fail", variant, failing);
    return run;
}

static void refuse_each(Script *script, int variants) {
    int total = 0;
    for (int variant = 0; variant < variants; variant++) {
        Run clean = play(script, variant, 0, false);
        assert_true(clean.ledger.made > 0);
        for (int failing = 1; failing <= clean.ledger.made; failing++) {
            assert_true(play(script, variant, failing, false).outcome == clean.outcome);
            assert_true(play(script, variant, failing, true).outcome == clean.outcome);
        }
        total += clean.ledger.made;
    }
    print_message("%d allocations\n", total);
}

/* ---- Rigs and grounds ---- */

/* These change nothing that lasts, so there is no need to try them again. */

static void finish_rig(Run *run, amble_rig *rig) {
    has_succeeded(run, rig != NULL);
    amble_rig_destroy(rig);
}

static void make_builtin(Run *run) {
    finish_rig(run,
               amble_rig_builtin(amble_builtin_name(run->variant), &run->allocator, &run->error));
}

static void make_character(Run *run) {
    Dice dice = {(uint32_t)run->variant, 0};
    finish_rig(run, draw_skinned_rig(&dice, run->allocator, &run->error));
}

static void make_robot(Run *run) {
    Dice dice = {(uint32_t)run->variant, 0};
    finish_rig(run, draw_robot(&dice, run->allocator, &run->error));
}

static void make_land(Run *run) {
    LandKind kind = (LandKind)(HILLS + run->variant);
    amble_ground *ground = draw_land(kind, &(Dice){1, 0}, 1, NULL, run->allocator, &run->error);
    has_succeeded(run, ground != NULL);
    amble_ground_destroy(ground);
}

static void look_down_on_nothing(void *context, amble_point origin, const amble_vec3 *offsets,
                                 amble_hit *hits, int count) {
    (void)context, (void)origin, (void)offsets, (void)hits, (void)count;
}

static void make_callback_ground(Run *run) {
    amble_callback_ground_def def = amble_callback_ground_defaults(look_down_on_nothing, NULL);
    def.allocator = run->allocator;
    amble_ground *ground = NULL;
    INSIST(run, ground = amble_callback_ground_create(&def, &run->error));
    amble_ground_destroy(ground);
}

/* ---- Worlds ---- */

static Assets assets;

static void run_in_turn(void *context, amble_task task, void *job, int count) {
    (void)context;
    for (int i = 0; i < count; i++)
        task(job, i);
}

static void open_world(Run *run, const amble_ground *ground) {
    amble_world_def def = storm_world_def(&assets);
    def.ground = ground;
    def.allocator = run->allocator;
    def.jobs = (amble_jobs){run_in_turn, NULL, 2};
    INSIST(run, run->world = amble_world_create(&def, &run->error));
}

static void close_world(Run *run) {
    assert_true(amble_world_step(run->world, 0.3, NULL));
    Saved saved = save(run->world);
    record(run, saved.bytes, saved.size);
    free(saved.bytes);
    amble_world_destroy(run->world);
    run->world = NULL;
}

static amble_walker add_walker(Run *run, int rig, double x) {
    amble_walker_def def = amble_walker_defaults(assets.rigs[rig]);
    def.at.x = x;
    def.height = 1.5f;
    def.command.speed = 1;
    amble_walker walker = 0;
    INSIST(run, walker = amble_walker_add(run->world, &def, &run->error));
    return walker;
}

/* Past the ends of two pages. Avoidance comes before the crowd or after it. */
static void gather_crowd(Run *run) {
    open_world(run, NULL);
    for (int i = 0; i < MOST_IN_STORM - 4; i++) {
        if (i == (run->variant ? MOST_IN_STORM - 6 : 0))
            INSIST(run, amble_world_set_avoidance(run->world, true, &run->error));
        amble_walker walker = add_walker(run, i == 3, 1.5 * i);
        if (i % 9 == 8)
            INSIST(run,
                   amble_walker_set_detail(run->world, walker, AMBLE_DETAIL_HALF, &run->error));
    }
    close_world(run);
}

/* Each call that may be the first to need a posture or a pilot. */
static bool give_first_order(Run *run, amble_walker walker, int kind) {
    amble_world *world = run->world;
    amble_error *error = &run->error;
    amble_trip_def trip = amble_trip_defaults(assets.paths[2]);
    int joints = amble_rig_joint_count(amble_walker_rig(world, walker));
    switch (kind) {
    case 0:
        return amble_walker_pose(world, walker, 1, (amble_vec3){10, 0, 0}, 0, error);
    case 1:
        return amble_walker_aim(world, walker, -1, (amble_point){3, 2, 5}, 0, error);
    case 2:
        return amble_walker_edit(world, walker, 1, &(amble_edit){.scale = {1, 2, 1}}, error);
    case 3:
        return amble_walker_blend(world, walker, NULL, NULL, joints, error);
    case 4:
        return amble_walker_fade(world, walker, 0.5f, 0, error);
    default:
        return amble_walker_travel(world, walker, &trip, error);
    }
}

static void give_first_orders(Run *run) {
    open_world(run, assets.ground);
    for (int kind = 0; kind < 6; kind++) {
        amble_walker walker = add_walker(run, 0, kind);
        INSIST(run, give_first_order(run, walker, kind));
    }
    close_world(run);
}

static void watch_walker(Run *run) {
    open_world(run, NULL);
    amble_walker walker = add_walker(run, 0, 0);
    amble_tracer *tracer = NULL;
    INSIST(run, tracer = amble_tracer_create(run->world, walker, &run->error));
    amble_tracer_record(tracer);
    amble_geometry geometry = amble_tracer_geometry(tracer, AMBLE_OVERLAY_SKELETON);
    record(run, geometry.lines, (size_t)geometry.line_count * sizeof *geometry.lines);
    amble_tracer_destroy(tracer);

    amble_pose_format_def def = amble_pose_format_defaults(assets.rigs[0]);
    def.space = (amble_pose_space)run->variant;
    def.of_bones = true;
    def.allocator = run->allocator;
    amble_pose_format *format = NULL;
    INSIST(run, format = amble_pose_format_create(&def, &run->error));
    amble_matrix poses[64];
    assert_true(
        amble_world_write_poses(run->world, format, &walker, 1, poses, 0, sizeof poses, NULL));
    record(run, poses, amble_pose_format_bytes(format));
    amble_pose_format_destroy(format);
    close_world(run);
}

static void record_path(Run *run, amble_path *path) {
    for (int i = 0; amble_path_point(path, i); i++)
        record(run, amble_path_point(path, i), sizeof(amble_waypoint));
    amble_path_destroy(path);
}

static void make_path(Run *run) {
    amble_waypoint points[] = {{.at = {0, 0, 1}}, {.at = {2, 0, 1}}, {.at = {2, 0, 5}}};
    amble_path_def def = amble_path_defaults(points, COUNT(points));
    def.allocator = run->allocator;
    amble_path *path = NULL;
    INSIST(run, path = amble_path_create(&def, &run->error));
    record_path(run, path);
}

/* Round a wall. */
static void find_route(Run *run) {
    Blocks blocks = {0};
    add_slab(&blocks, -9, 9, 0);
    add_slab(&blocks, 2, 2.5, 2)->width = 3;
    amble_ground *ground = ground_of(&blocks);
    open_world(run, ground);
    amble_walker walker = add_walker(run, 0, 0);
    amble_route_def def = amble_route_defaults((amble_point){0, NAN, 4});
    amble_path *route = NULL;
    INSIST(run, route = amble_route_find(run->world, walker, &def, &run->error));
    record_path(run, route);
    close_world(run);
    amble_ground_destroy(ground);
}

static Saved save_a_storm(uint32_t seed) {
    amble_world_def def = storm_world_def(&assets);
    amble_world *world = amble_world_create(&def, NULL);
    Dice dice = {seed, 0};
    for (int i = 0; i < 10; i++)
        send_on_trip(world, add_to_storm(world, &assets, &dice), assets.paths[i % STORM_PATHS]);
    for (int i = 0; i < 60; i++)
        blow(world, &assets, &dice);
    assert_true(amble_world_set_avoidance(world, true, NULL));
    Saved saved = save(world);
    amble_world_destroy(world);
    return saved;
}

static Saved storms[2];

/* Into an empty world, and then over what that left. */
static void restore_storms(Run *run) {
    open_world(run, assets.ground);
    for (int i = 0; i < COUNT(storms); i++)
        INSIST(run, amble_world_restore(run->world, storms[i].bytes, storms[i].size, assets.rigs,
                                        STORM_RIGS, &run->error));
    close_world(run);
}

/* ---- The list ---- */

typedef struct {
    Script *script;
    int variants;
} Entry;

static void refuse_each_of(void **entry) {
    refuse_each(((Entry *)*entry)->script, ((Entry *)*entry)->variants);
}

#define REFUSING(script, variants)                                                                 \
    {                                                                                              \
#script, refuse_each_of, NULL, NULL, &(Entry) {                                            \
            script, variants                                                                       \
        }                                                                                          \
    }

int main(void) {
    assets = load_assets();
    for (int i = 0; i < COUNT(storms); i++)
        storms[i] = save_a_storm((uint32_t)i);
    const struct CMUnitTest tests[] = {
        REFUSING(make_builtin, 5),
        REFUSING(make_character, 4),
        REFUSING(make_robot, 3),
        REFUSING(make_land, TERRACE - HILLS + 1),
        REFUSING(make_callback_ground, 1),
        REFUSING(gather_crowd, 2),
        REFUSING(give_first_orders, 1),
        REFUSING(watch_walker, AMBLE_POSE_SKINNING + 1),
        REFUSING(make_path, 1),
        REFUSING(find_route, 1),
        REFUSING(restore_storms, 1),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    for (int i = 0; i < COUNT(storms); i++)
        free(storms[i].bytes);
    free_assets(&assets);
    return failures;
}

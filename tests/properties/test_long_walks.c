/* A long walk neither drifts nor takes more memory. AMBLE_MINUTES says how long it is. */
#include "properties/inspector.h"
#include "properties/specimens.h"
#include "support/ledger.h"

#define CIRCLE_SECONDS 40.0
#define SETTLING 20.0    /* seconds before anything is measured */
#define SAMPLE 20.0      /* seconds at each end that are measured closely */
#define WAVE_LENGTH 30.0 /* legs */
#define WAVE_HEIGHT 0.6
#define LONGEST_TRIP 20.0 /* seconds */
#define ROUNDING 1e-6     /* of a distance or a turn: a speed and a tick are only floats */

enum {
    USUAL_MINUTES = 2,
    CLOSE_LOOK = 7 /* ticks between looks */
};

typedef enum {
    STRAIGHT, /* over endless waves */
    CIRCLING,
    IDLING,
    PATROLLING, /* to and fro on trips, looking about */
    ERRANDS
} Errand;

typedef struct {
    Errand errand;
    Ledger ledger;
    amble_ground *ground;
    amble_world *world;
    amble_walker walker;
    amble_path *ends[2];
    int trips;
    float leg, pace;
    Inspector inspector;
} Walk;

static void look_down_on_waves(void *context, amble_point origin, const amble_vec3 *offsets,
                               amble_hit *hits, int count) {
    double leg = *(float *)context, rate = 2 * acos(-1) / WAVE_LENGTH;
    for (int i = 0; i < count; i++) {
        double phase = rate * (origin.z + offsets[i].z) / leg;
        hits[i].height = (float)(WAVE_HEIGHT * leg * sin(phase) - origin.y);
        hits[i].normal.z = (float)(-WAVE_HEIGHT * rate * cos(phase));
    }
}

static void begin(Walk *walk, const amble_rig *rig, Errand errand) {
    *walk =
        (Walk){.errand = errand, .leg = amble_rig_leg_length(rig), .pace = amble_rig_pace(rig, 0)};
    amble_callback_ground_def waves =
        amble_callback_ground_defaults(look_down_on_waves, &walk->leg);
    amble_world_def world = amble_world_defaults();
    world.ground = walk->ground =
        errand == STRAIGHT ? amble_callback_ground_create(&waves, NULL) : NULL;
    world.max_events = 16;
    world.allocator = (amble_allocator){allocate, release, &walk->ledger};
    walk->world = amble_world_create(&world, NULL);
    amble_walker_def def = amble_walker_defaults(rig);
    def.command.speed = errand == STRAIGHT || errand == CIRCLING ? walk->pace : 0;
    def.command.turn = errand == CIRCLING ? 360 / CIRCLE_SECONDS : 0;
    walk->walker = amble_walker_add(walk->world, &def, NULL);
    amble_style style = amble_style_defaults();
    style.idle = 1;
    assert_true(amble_walker_set_style(walk->world, walk->walker, &style, NULL));
    assert_true(amble_world_set_avoidance(walk->world, errand == PATROLLING, NULL));
    for (int i = 0; i < COUNT(walk->ends); i++) {
        amble_waypoint point = {.at = {0, 0, i ? 0 : 6 * walk->leg}};
        amble_path_def path = amble_path_defaults(&point, 1);
        walk->ends[i] = amble_path_create(&path, NULL);
    }
    walk->inspector = inspector_begin(walk->world, walk->walker);
}

static void end(Walk *walk) {
    assert_true(inspector_end(&walk->inspector, "a long walk"));
    amble_world_destroy(walk->world);
    amble_ground_destroy(walk->ground);
    for (int i = 0; i < COUNT(walk->ends); i++)
        amble_path_destroy(walk->ends[i]);
    assert_int_equal(walk->ledger.live, 0);
}

static amble_walker_state state_of(const Walk *walk) {
    amble_walker_state state = {.size = sizeof state};
    assert_true(amble_walker_get_state(walk->world, walk->walker, &state, NULL));
    return state;
}

static void patrol(Walk *walk) {
    amble_trip_state trip = {.size = sizeof trip};
    assert_true(amble_walker_get_trip(walk->world, walk->walker, &trip, NULL));
    if (trip.phase != AMBLE_TRIP_NONE && trip.phase != AMBLE_TRIP_ARRIVED)
        return;
    amble_point last = amble_path_point(walk->ends[(walk->trips + 1) % 2], 0)->at;
    assert_between(hypot(trip.position.x - last.x, trip.position.z - last.z) / walk->leg, 0, 0.05);
    amble_trip_def def = amble_trip_defaults(walk->ends[walk->trips++ % 2]);
    assert_true(amble_walker_travel(walk->world, walk->walker, &def, NULL));
    amble_walker_aim(walk->world, walk->walker, -1, last, 0.5f, NULL);
}

/* Gives the mean height of the pelvis over the feet, in legs. */
static double walk_for(Walk *walk, double seconds, int ticks_between_looks) {
    double sum = 0, looks = 0;
    for (long tick = lround(seconds * AMBLE_TICK_RATE); tick > 0; tick--) {
        assert_true(amble_world_step(walk->world, TICK, NULL));
        if (tick % ticks_between_looks)
            continue;
        if (walk->errand == PATROLLING)
            patrol(walk);
        inspect(&walk->inspector);
        sum += amble_walker_matrices(walk->world, walk->walker)[0].m[1][3] +
               amble_world_origin(walk->world).y - state_of(walk).position.y;
        looks++;
    }
    return sum / looks / walk->leg;
}

/* What should not move: a circle's centre, or a point that lags a straight walk by its length. */
static amble_point still_point(const Walk *walk) {
    amble_walker_state state = state_of(walk);
    amble_point at = state.position;
    double half_turn = acos(-1), heading = state.heading * half_turn / 180;
    double radius = walk->errand == CIRCLING ? walk->pace * CIRCLE_SECONDS / (2 * half_turn) : 0;
    double travel = walk->errand == STRAIGHT ? walk->pace * amble_world_time(walk->world) : 0;
    return (amble_point){at.x + radius * cos(heading), 0, at.z - radius * sin(heading) - travel};
}

static void assert_no_drift(const amble_rig *rig, Errand errand, double seconds) {
    static const char *const names[] = {"straight", "circling", "idling", "patrolling"};
    Walk walk;
    begin(&walk, rig, errand);
    walk_for(&walk, SETTLING, AMBLE_TICK_RATE);
    int allocations = walk.ledger.made;
    amble_point start = still_point(&walk);
    float heading = state_of(&walk).heading;

    double stature = walk_for(&walk, SAMPLE, CLOSE_LOOK);
    walk_for(&walk, seconds - 2 * SAMPLE, AMBLE_TICK_RATE);
    double growth = walk_for(&walk, SAMPLE, CLOSE_LOOK) - stature;
    assert_about(growth, 0, 0.02);
    assert_about(amble_world_time(walk.world), SETTLING + seconds, 1e-6);
    assert_int_equal(walk.ledger.made, allocations);

    print_message("%-10s pelvis %+.4f legs, ", names[errand], growth);
    if (errand == PATROLLING) {
        print_message("%d trips\n", walk.trips);
        assert_true(walk.trips > seconds / LONGEST_TRIP);
    } else {
        double miss = hypot(still_point(&walk).x - start.x, still_point(&walk).z - start.z);
        double veer = remainder(state_of(&walk).heading - heading, 360);
        double travel = errand == IDLING ? 0 : walk.pace * seconds;
        double turn = errand == CIRCLING ? 360 * seconds / CIRCLE_SECONDS : 0;
        print_message("off by %.4f m in %.0f, and %.3f degrees in %.0f\n", miss, travel, veer,
                      turn);
        assert_about(miss, 0, ROUNDING * travel);
        assert_about(veer, 0, ROUNDING * turn);
    }
    end(&walk);
}

static void a_long_walk_neither_drifts_nor_allocates(void **body) {
    amble_rig *rig = amble_rig_builtin(*body, NULL, NULL);
    double laps = ceil(60 * setting("AMBLE_MINUTES", USUAL_MINUTES) / CIRCLE_SECONDS);
    for (int errand = 0; errand < ERRANDS; errand++)
        assert_no_drift(rig, (Errand)errand, laps * CIRCLE_SECONDS);
    amble_rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOR_ALL(a_long_walk_neither_drifts_nor_allocates),
        FOR_BODY(a_long_walk_neither_drifts_nor_allocates, "robot"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

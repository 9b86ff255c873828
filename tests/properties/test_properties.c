/* Random bodies on random grounds, under random calls and frame times, keep the walk's promises.
 *
 * AMBLE_SEEDS says how many seeds each test tries, and AMBLE_FIRST_SEED where it starts. */
#include <stdio.h>

#include "properties/inspector.h"
#include "properties/specimens.h"
#include "world/aim.h"

enum {
    USUAL_SEEDS = 24, /* each family of bodies on each kind of ground */
    FRAMES = 250,
    MOST_COMPANIONS = 9
};

typedef struct {
    Dice dice;
    amble_rig *rig;
    Blocks blocks;
    amble_ground *ground;
    amble_world *world;
    amble_walker_def def;
    amble_walker walker, companions[MOST_COMPANIONS];
    amble_path *path;
    bool may_warp; /* a controller may take the feet along, in any step, so each frame is a footfall
                    */
    Inspector inspector;
} Outing;

static const amble_allocator USUAL_ALLOCATOR = {0};

typedef amble_rig *Draw(Dice *dice);

static amble_rig *draw_rig(Dice *dice) {
    amble_error error = {0};
    amble_rig *rig = dice->seed % 3 == 0   ? draw_plain_rig(dice, &error)
                     : dice->seed % 3 == 1 ? draw_skinned_rig(dice, USUAL_ALLOCATOR, &error)
                                           : draw_robot(dice, USUAL_ALLOCATOR, &error);
    if (!rig)
        fail_msg("seed %u: %s", dice->seed, error.message);
    return rig;
}

static void begin(Outing *outing, uint32_t seed, Draw *draw) {
    *outing = (Outing){.dice = {seed, 0}};
    Dice *dice = &outing->dice;
    outing->rig = draw(dice);
    float scale = toss(dice) ? 1 : powf(8, roll(dice));
    float leg = scale * amble_rig_leg_length(outing->rig);
    LandKind land = (LandKind)(seed % LAND_KINDS);
    outing->ground = draw_land(land, dice, leg, &outing->blocks, USUAL_ALLOCATOR, NULL);
    assert_true(outing->ground || land == PLANE);

    amble_world_def world = amble_world_defaults();
    world.ground = outing->ground;
    world.lanes = toss(dice) ? 4 : 0;
    world.max_events = 8;
    outing->world = amble_world_create(&world, NULL);
    outing->def = amble_walker_defaults(outing->rig);
    outing->def.height = scale * amble_rig_height(outing->rig);
    outing->def.heading = 30 * roll(dice);
    outing->def.seed = toss(dice) ? seed : 0;
    outing->def.command.speed = amble_rig_pace(outing->rig, outing->def.height);
    amble_error error;
    outing->walker = amble_walker_add(outing->world, &outing->def, &error);
    if (!outing->walker)
        fail_msg("seed %u: %s", seed, error.message);
    outing->inspector = inspector_begin(outing->world, outing->walker);
}

static bool end(Outing *outing) {
    char label[64];
    (void)snprintf(label, sizeof label, "seed %u", outing->dice.seed);
    bool held = inspector_end(&outing->inspector, label);
    amble_world_destroy(outing->world);
    amble_path_destroy(outing->path);
    amble_ground_destroy(outing->ground);
    amble_rig_destroy(outing->rig);
    return held;
}

/* ---- Calls ---- */

typedef void Call(Outing *outing);

static amble_point somewhere_near(Outing *outing, float legs) {
    amble_walker_state state = {.size = sizeof state};
    assert_true(amble_walker_get_state(outing->world, outing->walker, &state, NULL));
    Vec way = roll_vector(&outing->dice, legs * outing->inspector.leg);
    return (amble_point){state.position.x + way.x, state.position.y + way.y,
                         state.position.z + way.z};
}

/* Up to its natural pace, round a bend of at least two legs. */
static void stroll(Outing *outing) {
    float pace = amble_rig_pace(outing->rig, outing->def.height);
    Vec share = roll_vector(&outing->dice, 1);
    amble_command wanted = {pace * (0.7f * share.x + 0.3f),
                            share.y * pace / (2 * outing->inspector.leg) / RADIANS_PER_DEGREE,
                            toss(&outing->dice) ? 0 : 0.3f * pace * share.z};
    assert_true(amble_walker_command(outing->world, outing->walker, wanted, NULL));
}

/* Up to well past what it can do. */
static void command(Outing *outing) {
    amble_command most = amble_rig_command_limits(outing->rig, outing->def.height);
    Vec share = roll_vector(&outing->dice, toss(&outing->dice) ? 0.4f : 1.5f);
    amble_command wanted = {most.speed * (share.x + 0.2f), most.turn * share.y * fabsf(share.y),
                            toss(&outing->dice) ? 0 : most.strafe * share.z};
    if (roll_below(&outing->dice, 8) == 0)
        wanted = (amble_command){0};
    assert_true(amble_walker_command(outing->world, outing->walker, wanted, NULL));
}

static void change_gait(Outing *outing) {
    amble_gait gait = (amble_gait)roll_below(&outing->dice, AMBLE_GAIT_CRAWL + 1);
    assert_int_equal(amble_walker_set_gait(outing->world, outing->walker, gait, NULL),
                     amble_rig_has_gait(outing->rig, gait));
}

static void change_style(Outing *outing) {
    amble_style style = amble_style_defaults();
    const struct {
        float *field, low, high;
    } ranges[] = {{&style.stride, 0.5f, 1.3f},    {&style.step_height, 0.5f, 6},
                  {&style.stance_width, 0.5f, 2}, {&style.crouch, 0, 0.3f},
                  {&style.bounce, 0, 3},          {&style.sway, 0, 3},
                  {&style.lean, -20, 40},         {&style.arm_swing, 0, 2.5f},
                  {&style.asymmetry, -1, 1},      {&style.idle, 0, 2}};
    for (int i = 0; i < COUNT(ranges); i++)
        if (roll_below(&outing->dice, 3) == 0)
            *ranges[i].field = roll_between(&outing->dice, ranges[i].low, ranges[i].high);
    assert_true(amble_walker_set_style(outing->world, outing->walker, &style, NULL));
}

static void travel(Outing *outing) {
    amble_waypoint points[3] = {0};
    for (int i = 0; i < COUNT(points); i++) {
        points[i].at = somewhere_near(outing, 4);
        points[i].at.y = NAN;
        points[i].pause = at_least(roll(&outing->dice), 0);
    }
    amble_path_def def = amble_path_defaults(points, 1 + roll_below(&outing->dice, COUNT(points)));
    amble_trip_def trip = amble_trip_defaults(amble_path_create(&def, NULL));
    assert_true(amble_walker_travel(outing->world, outing->walker, &trip, NULL));
    amble_path_destroy(outing->path);
    outing->path = (amble_path *)trip.path;
}

static void keep_time(Outing *outing) {
    float cycle = amble_rig_cycle(outing->rig, outing->def.height, 0);
    cycle *= toss(&outing->dice) ? 0 : roll_between(&outing->dice, 0.7f, 1.5f);
    assert_true(amble_walker_keep_time(outing->world, outing->walker, cycle, 0, NULL));
}

/* Others come and go in the seats beside it, and get in its way. */
static void change_company(Outing *outing) {
    amble_walker *companion = &outing->companions[roll_below(&outing->dice, MOST_COMPANIONS)];
    amble_walker_def def = outing->def;
    def.at = somewhere_near(outing, 4);
    def.at.y += 5 * outing->inspector.leg;
    def.heading = 180 * roll(&outing->dice);
    amble_walker_remove(outing->world, *companion, NULL);
    *companion = amble_walker_add(outing->world, &def, NULL);
    assert_true(amble_world_set_avoidance(outing->world, toss(&outing->dice), NULL));
}

static void change_seat(Outing *outing) {
    amble_detail detail = (amble_detail)roll_below(&outing->dice, AMBLE_DETAIL_NONE + 1);
    assert_true(amble_walker_set_detail(outing->world, outing->walker, detail, NULL));
    assert_true(amble_walker_set_detail(outing->world, outing->walker, AMBLE_DETAIL_FULL, NULL));
}

static void save_and_restore(Outing *outing) {
    size_t size = amble_world_snapshot_size(outing->world);
    void *bytes = malloc(size);
    assert_int_equal(amble_world_save(outing->world, bytes, size, NULL), size);
    assert_true(amble_world_restore(outing->world, bytes, size, NULL, 0, NULL));
    free(bytes);
}

static void jump(Outing *outing) {
    float height = outing->inspector.leg * roll_between(&outing->dice, 0.03f, 1.9f);
    assert_true(amble_walker_jump(outing->world, outing->walker, height, NULL));
}

static void shove(Outing *outing) {
    Vec velocity = roll_vector(&outing->dice, 4 * sqrtf(outing->inspector.leg));
    assert_true(amble_walker_shove(outing->world, outing->walker, vec3_from(velocity), NULL));
}

static void teleport(Outing *outing) {
    amble_point at = somewhere_near(outing, 3);
    if (amble_walker_teleport(outing->world, outing->walker, at, 180 * roll(&outing->dice), NULL))
        forget_stances(&outing->inspector);
}

static void take_or_restore_leg(Outing *outing) {
    int leg = roll_below(&outing->dice, amble_rig_leg_count(outing->rig));
    int kind = roll_below(&outing->dice, 4);
    amble_point target = somewhere_near(outing, 1);
    if (kind == 0)
        amble_walker_reach(outing->world, outing->walker, leg, target, fabsf(roll(&outing->dice)),
                           NULL);
    else if (kind == 1)
        amble_walker_disable_leg(outing->world, outing->walker, leg, NULL);
    for (leg = 0; kind > 1 && leg < amble_rig_leg_count(outing->rig); leg++)
        assert_true(amble_walker_restore_leg(outing->world, outing->walker, leg, NULL));
}

static void aim_or_release(Outing *outing) {
    float seconds = at_least(roll(&outing->dice), 0);
    amble_point target = somewhere_near(outing, 5);
    if (toss(&outing->dice))
        amble_walker_aim(outing->world, outing->walker, -1, target, seconds, NULL);
    else
        assert_true(amble_walker_release(outing->world, outing->walker, -1, seconds, NULL));
}

static void let_go(Outing *outing) {
    assert_true(amble_walker_release(outing->world, outing->walker, -1, 0, NULL));
    outing->inspector.has_posed_legs = outing->inspector.has_posed_trunk = false;
}

static void pose(Outing *outing) {
    int joint = roll_below(&outing->dice, amble_rig_joint_count(outing->rig));
    amble_vec3 angles = vec3_from(roll_vector(&outing->dice, 200));
    outing->inspector.has_posed_trunk |= amb_carries_a_leg(outing->rig, joint);
    outing->inspector.has_posed_legs |= amble_rig_joint(outing->rig, joint)->leg >= 0;
    amble_walker_pose(outing->world, outing->walker, joint, angles,
                      at_least(roll(&outing->dice), 0), NULL);
}

/* Anything that a game may say, and now and then three hundred times as much. */
static void order_wildly(Outing *outing) {
    give_order(outing->world, outing->walker, &outing->dice,
               roll_below(&outing->dice, 8) ? 1 : 300);
    outing->may_warp = true;
}

/* ---- The tests ---- */

static double draw_frame_time(Outing *outing) {
    const double usual[] = {TICK, TICK, TICK, 1.0 / 144, 1.0 / 30, 0, 1e-9};
    int kind = roll_below(&outing->dice, COUNT(usual) + 2);
    double beat = sqrt(outing->inspector.leg);
    return kind < COUNT(usual) ? usual[kind] : 0.3 * beat * fabsf(roll(&outing->dice));
}

typedef struct {
    int stances, drags;
} Tally;

static bool survives(uint32_t seed, Draw *draw, Call *const *calls, int count, Tally *tally) {
    Outing outing;
    begin(&outing, seed, draw);
    for (int frame = 0; frame < FRAMES; frame++) {
        while (roll_below(&outing.dice, 8) == 0)
            calls[roll_below(&outing.dice, count)](&outing);
        assert_true(amble_world_step(outing.world, draw_frame_time(&outing), NULL));
        if (outing.may_warp)
            forget_stances(&outing.inspector);
        inspect(&outing.inspector);
    }
    tally->stances += outing.inspector.stance_count;
    tally->drags += outing.inspector.drag_count;
    return end(&outing);
}

/* `most_dragged` is a share of all footfalls. */
static void try_seeds(Draw *draw, Call *const *calls, int count, double most_dragged) {
    Tally tally = {0};
    int first = setting("AMBLE_FIRST_SEED", 0), failures = 0;
    for (int i = 0; i < setting("AMBLE_SEEDS", USUAL_SEEDS); i++)
        failures += !survives((uint32_t)(first + i), draw, calls, count, &tally);
    print_message("%d of %d planted feet were dragged\n", tally.drags, tally.stances);
    assert_int_equal(failures, 0);
    assert_between((double)tally.drags / tally.stances, 0, most_dragged);
}

static void under_gentle_commands(void **state) {
    (void)state;
    Call *const calls[] = {stroll, stroll, stroll, change_seat, save_and_restore};
    try_seeds(draw_rig, calls, COUNT(calls), 0.001);
}

static void under_commands(void **state) {
    (void)state;
    Call *const calls[] = {command, command,   command,        change_gait, change_style,
                           travel,  keep_time, change_company, change_seat, save_and_restore};
    try_seeds(draw_rig, calls, COUNT(calls), 0.005);
}

static void under_actions(void **state) {
    (void)state;
    Call *const calls[] = {
        command,        command,     jump,   shove,           teleport, take_or_restore_leg,
        aim_or_release, change_gait, travel, save_and_restore};
    try_seeds(draw_rig, calls, COUNT(calls), 0.015);
    /* A toe is bent past a quarter turn in one, and an aim's ease overshoots in the other. */
    const uint32_t rare_seeds[] = {895, 920};
    for (int i = 0; i < COUNT(rare_seeds); i++)
        assert_true(survives(rare_seeds[i], draw_rig, calls, COUNT(calls), &(Tally){0}));
}

static void under_poses(void **state) {
    (void)state;
    Call *const calls[] = {command,         pose, pose, let_go, aim_or_release, change_seat,
                           save_and_restore};
    try_seeds(draw_rig, calls, COUNT(calls), 0.005);
}

static void under_wild_orders(void **state) {
    (void)state;
    Call *const calls[] = {order_wildly};
    try_seeds(draw_rig, calls, COUNT(calls), 0.015);
}

/* Such joints are often at their limits, and what matters is that those hold. */
static void with_stiff_joints(void **state) {
    (void)state;
    Call *const calls[] = {stroll, command, change_style, jump, shove, take_or_restore_leg};
    try_seeds(draw_stiff_rig, calls, COUNT(calls), 0.15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(under_gentle_commands), cmocka_unit_test(under_commands),
        cmocka_unit_test(under_actions),         cmocka_unit_test(under_poses),
        cmocka_unit_test(under_wild_orders),     cmocka_unit_test(with_stiff_joints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

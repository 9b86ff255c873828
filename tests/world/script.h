/* A seeded stream of everything that a game can tell a walker. */
#ifndef AMBLE_TESTS_WORLD_SCRIPT_H
#define AMBLE_TESTS_WORLD_SCRIPT_H

#include "base/random.h"
#include "world/bodies.h"

typedef struct {
    uint32_t seed, drawn;
} Dice;

/* From -1 to 1. */
static inline float roll(Dice *dice) {
    return random_at(dice->seed, dice->drawn++);
}

static inline int roll_below(Dice *dice, int count) {
    return (int)((roll(dice) + 1) / 2 * (float)count) % count;
}

static inline Vec roll_vector(Dice *dice, float size) {
    float x = roll(dice), y = roll(dice), z = roll(dice);
    return scaled((Vec){x, y, z}, size);
}

enum {
    ORDER_KINDS = 14
};

/* Some are refused, which must also be harmless. `wildness` is 1 for what games usually ask. */
static inline void give_order(amble_world *world, amble_walker walker, Dice *dice, float wildness) {
    const amble_rig *rig = amble_walker_rig(world, walker);
    amble_walker_state state = {.size = sizeof state};
    assert_true(amble_walker_get_state(world, walker, &state, NULL));
    float size = amble_rig_leg_length(rig) * state.scale * wildness, amount = fabsf(roll(dice));
    Vec way = roll_vector(dice, size);
    amble_point near = {state.position.x + way.x, state.position.y + way.y,
                        state.position.z + way.z};
    int leg = roll_below(dice, amble_rig_leg_count(rig));
    amble_style style = amble_style_defaults();
    switch (roll_below(dice, ORDER_KINDS)) {
    case 0:
        amble_walker_jump(world, walker, amount * size, NULL);
        break;
    case 1:
        amble_walker_shove(world, walker, vec3_from(way), NULL);
        break;
    case 2:
        amble_walker_teleport(world, walker, near, 400 * way.y, NULL);
        break;
    case 3:
        amble_walker_follow(world, walker, near, 400 * way.x, NULL);
        break;
    case 4:
        amble_walker_reach(world, walker, leg, near, amount, NULL);
        break;
    case 5:
        amble_walker_disable_leg(world, walker, leg, NULL);
        break;
    case 6:
    case 7:
        for (leg = 0; leg < amble_rig_leg_count(rig); leg++)
            assert_true(amble_walker_restore_leg(world, walker, leg, NULL));
        break;
    case 8:
        amble_walker_set_gait(world, walker, (amble_gait)roll_below(dice, 8), NULL);
        break;
    case 9:
        amble_style_preset(amble_style_name(roll_below(dice, 5)), &style, NULL);
        style.idle = amount;
        assert_true(amble_walker_set_style(world, walker, &style, NULL));
        break;
    case 10:
        amble_walker_aim(world, walker, -1, near, amount, NULL);
        break;
    default:
        assert_true(amble_walker_command(
            world, walker, (amble_command){3 * way.z, 90 * way.y / size, way.x / 2}, NULL));
    }
}

static inline void assert_same_bits(const amble_world *a, amble_walker in_a, const amble_world *b,
                                    amble_walker in_b) {
    size_t joints = (size_t)amble_rig_joint_count(amble_walker_rig(a, in_a));
    assert_memory_equal(amble_walker_matrices(a, in_a), amble_walker_matrices(b, in_b),
                        joints * sizeof(amble_matrix));
}

/* Level ground with a step, a wall, a pit and a deck, which `turn_deck` moves. */
static inline void build_yard(Blocks *blocks) {
    *blocks = (Blocks){
        .count = 1,
        .blocks = {{.top.position.y = 0.05, .width = 12, .length = 12, .tag = 2, .support = 1}}};
    add_slab(blocks, -FAR, 14, 0)->tag = 1;
    add_slab(blocks, 16, FAR, -1);
    add_slab(blocks, -12, -9, 0.15);
    add_slab(blocks, -FAR, -20, 9);
}

static inline void turn_deck(Blocks *blocks, amble_world **worlds, int count, double seconds) {
    amble_placement from = blocks->blocks[0].top, *to = &blocks->blocks[0].top;
    to->heading += (float)(20 * seconds);
    to->position.x += 0.3 * seconds;
    for (int i = 0; i < count; i++)
        assert_true(amble_world_move_support(worlds[i], 1, from, *to, NULL));
}

#endif

/* Walks a fixed scenario through the public API, and prints a hash of each act and then of all.
 * Every platform must print the same. No hash is stored: a better walk may change them all. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "platforms/stage.h"

enum {
    HUMAN = 1,
    MOST_POSE_ENTRIES = 128,
};

#define ABOVE 1e9
#define LEG_LENGTH 0.9f

static const amble_point ORIGIN = {0};

static amble_ground *hills(void) {
    amble_hills_def def = amble_hills_defaults();
    def.seed = 7;
    def.samples = 97;
    def.cell = 0.6;
    return amble_hills_create(&def, &stage_error);
}

/* Abreast and `spacing` metres apart. The robots take turns, since they are slow to emulate. */
static void line_up(Stage *stage, amble_point center, double spacing) {
    for (int place = 0; place <= FIRST_ROBOT; place++) {
        int body = place < FIRST_ROBOT ? place : FIRST_ROBOT + stage->act % ROBOT_COUNT;
        amble_point at = {center.x + spacing * (place - 0.5 * FIRST_ROBOT), ABOVE, center.z};
        add_walker(stage, body, LEG_LENGTH, at, 0);
    }
}

static void need_event(const Stage *stage, amble_event_kind kind, const char *what) {
    need(stage->events_seen & (1u << kind), what);
}

static amble_walker_state state_of(const Stage *stage, amble_walker walker) {
    amble_walker_state state = {.size = sizeof state};
    need(amble_walker_get_state(stage->world, walker, &state, &stage_error), "reading a state");
    return state;
}

static amble_point beside(const Stage *stage, amble_walker walker, double x, double y, double z) {
    amble_point at = state_of(stage, walker).position;
    return (amble_point){at.x + x, at.y + y, at.z + z};
}

static void act_bodies(Stage *stage) {
    for (int body = 0; body < BODY_COUNT; body++)
        digest_rig(&stage->digest, stage->bodies[body]);
    for (int shape = 0; shape < AMBLE_SHAPE_COUNT; shape++) {
        static amble_vertex vertices[256];
        static uint32_t indices[1200];
        need(amble_shape_mesh(shape, vertices, indices, (amble_mesh_size){256, 1200}, &stage_error),
             "making a shape");
        digest_floats(&stage->digest, vertices,
                      sizeof *vertices * amble_shape_size(shape).vertices);
    }
}

static void act_commands(Stage *stage) {
    static const amble_command commands[] = {{1.2f, 35, 0},    {4.5f, -10, 0}, {8, 0, 0},
                                             {-0.7f, 0, 0.4f}, {0, -70, 0},    {0, 0, 0}};
    open_stage(stage, hills(), ORIGIN);
    line_up(stage, (amble_point){0, 0, -12}, 1.5);
    for (size_t turn = 0; turn < sizeof commands / sizeof *commands; turn++) {
        for (int i = 0; i < stage->count; i++)
            need(
                amble_walker_command(stage->world, stage->walkers[i], commands[turn], &stage_error),
                "giving a command");
        play(stage, 1.5);
    }
    need_event(stage, AMBLE_EVENT_FOOTFALL, "taking a step");
}

static void act_styles(Stage *stage) {
    open_stage(stage, hills(), ORIGIN);
    line_up(stage, ORIGIN, 1.5);
    int preset = 0;
    for (amble_gait gait = AMBLE_GAIT_WALK; amble_gait_name(gait); gait++) {
        for (int i = 0; i < stage->count; i++) {
            amble_style style = amble_style_defaults();
            preset = amble_style_name(preset + 1) ? preset + 1 : 0;
            need(amble_style_preset(amble_style_name(preset), &style, &stage_error) &&
                     amble_walker_set_style(stage->world, stage->walkers[i], &style, &stage_error),
                 "setting a style");
            if (amble_rig_has_gait(amble_walker_rig(stage->world, stage->walkers[i]), gait))
                need(amble_walker_set_gait(stage->world, stage->walkers[i], gait, &stage_error),
                     "setting a gait");
        }
        play(stage, 1);
    }
}

static void act_stairs(Stage *stage) {
    amble_stairs_def def = amble_stairs_defaults();
    def.scale = LEG_LENGTH;
    open_stage(stage, amble_stairs_create(&def, &stage_error), ORIGIN);
    line_up(stage, ORIGIN, 0.05);
    play(stage, 6);
    need(state_of(stage, stage->walkers[HUMAN]).position.y > 0.3, "climbing the stairs");
}

static void act_course(Stage *stage) {
    amble_course_def def = amble_course_defaults();
    def.scale = LEG_LENGTH;
    open_stage(stage, amble_course_create(&def, &stage_error), ORIGIN);
    const amble_obstacle *obstacle;
    for (int i = 0; (obstacle = amble_course_obstacle(i)); i++)
        for (int body = 2 * i; body < 2 * i + 2; body++)
            add_walker(stage, body % BODY_COUNT, LEG_LENGTH,
                       (amble_point){0, ABOVE, (obstacle->start - 1) * def.scale}, 0);
    play(stage, 5);
}

static void act_level(Stage *stage) {
    open_stage(stage, create_level(), ORIGIN);
    line_up(stage, (amble_point){-1.5, 0, -0.5}, 1.4);
    play(stage, 5);
    need_event(stage, AMBLE_EVENT_BLOCKED, "stopping at the wall");
}

enum {
    JUMP,
    SHOVE,
    TELEPORT,
    REACH,
    DISABLE_LEG,
};

static bool order_stunt(Stage *stage, amble_walker walker, int stunt) {
    amble_point near = beside(stage, walker, 0.2, 0.3, 0.3);
    switch (stunt) {
    case JUMP:
        return amble_walker_jump(stage->world, walker, 0.4f, &stage_error);
    case SHOVE:
        return amble_walker_shove(stage->world, walker, (amble_vec3){1.5f, 0, 0.3f}, &stage_error);
    case TELEPORT:
        return amble_walker_teleport(stage->world, walker, near, 130, &stage_error);
    case REACH:
        return amble_walker_reach(stage->world, walker, 0, near, 0.5f, &stage_error);
    default:
        return amble_walker_disable_leg(stage->world, walker, 0, &stage_error);
    }
}

static void act_stunts(Stage *stage) {
    open_stage(stage, hills(), ORIGIN);
    line_up(stage, ORIGIN, 1.5);
    play(stage, 1);
    for (int stunt = JUMP; stunt <= DISABLE_LEG; stunt++) {
        /* Some bodies refuse some of these, and every platform must then say the same. */
        for (int i = 0; i < stage->count; i++)
            if (!order_stunt(stage, stage->walkers[i], stunt))
                digest_text(&stage->digest, stage_error.message);
        play(stage, 1.5);
    }
    need_event(stage, AMBLE_EVENT_LANDED, "landing from a jump");
}

static void act_rewind(Stage *stage) {
    open_stage(stage, hills(), ORIGIN);
    line_up(stage, ORIGIN, 1.5);
    play(stage, 1);
    size_t size = amble_world_snapshot_size(stage->world);
    void *snapshot = malloc(size);
    need(amble_world_save(stage->world, snapshot, size, &stage_error) == size, "saving");
    play(stage, 0.3);
    need(amble_world_restore(stage->world, snapshot, size, NULL, 0, &stage_error), "restoring");
    free(snapshot);
    play(stage, 0.5);
}

static void look_down_on_deck(void *context, amble_point origin, const amble_vec3 *offsets,
                              amble_hit *hits, int count) {
    const amble_placement *deck = context;
    (void)offsets;
    for (int i = 0; i < count; i++) {
        hits[i].height = (float)(deck->position.y - origin.y);
        hits[i].tag = hits[i].support = 1;
    }
}

/* Far from the origin, on a deck that drifts and turns, with every other walker led. */
static void act_deck(Stage *stage) {
    amble_placement deck = {{412345.678, 1500, -5234567.891}, 0};
    amble_callback_ground_def def = amble_callback_ground_defaults(look_down_on_deck, &deck);
    open_stage(stage, amble_callback_ground_create(&def, &stage_error), deck.position);
    line_up(stage, deck.position, 1.5);
    for (int frame = 0; frame < 40; frame++) {
        amble_placement from = deck;
        deck.position.x += 0.03;
        deck.position.y += 0.01;
        deck.heading += 0.7f;
        need(amble_world_move_support(stage->world, 1, from, deck, &stage_error), "moving a deck");
        for (int i = 1; i < stage->count; i += 2)
            need(amble_walker_follow(stage->world, stage->walkers[i],
                                     beside(stage, stage->walkers[i], 0.02, 0, 0.07), (float)frame,
                                     &stage_error),
                 "leading a walker");
        play(stage, 0.08);
    }
}

static void travel(Stage *stage, amble_walker walker, const amble_path *path) {
    need(path != NULL, "making a path");
    amble_trip_def trip = amble_trip_defaults(path);
    need(amble_walker_travel(stage->world, walker, &trip, &stage_error), "setting off");
}

static void act_route(Stage *stage) {
    open_stage(stage, create_level(), ORIGIN);
    amble_walker walker = add_walker(stage, HUMAN, LEG_LENGTH, ORIGIN, 0);
    amble_route_def def = amble_route_defaults((amble_point){0, 1, 10});
    amble_path *route = amble_route_find(stage->world, walker, &def, &stage_error);
    travel(stage, walker, route);
    for (int i = 0; amble_path_point(route, i); i++)
        digest_point(&stage->digest, amble_path_point(route, i)->at);
    play(stage, 20);
    amble_trip_state trip = {.size = sizeof trip};
    need(amble_walker_get_trip(stage->world, walker, &trip, &stage_error) &&
             trip.phase == AMBLE_TRIP_ARRIVED,
         "arriving on the deck");
    digest_number(&stage->digest, trip.arrived_at);
    close_stage(stage);
    amble_path_destroy(route);
}

/* Two ranks cross on one path each, and the first keeps time. */
static void act_crowd(Stage *stage) {
    static const amble_waypoint ways[2][2] = {{{{1, NAN, 2}, 1.4f, 0}, {{0, NAN, 9}, 0, 0}},
                                              {{{-1, NAN, -2}, 1.1f, 0}, {{0, NAN, -9}, 0, 0}}};
    open_stage(stage, hills(), ORIGIN);
    need(amble_world_set_avoidance(stage->world, true, &stage_error), "turning avoidance on");
    float cycle = amble_rig_cycle(stage->bodies[HUMAN], 0, 1.4f);
    amble_path *paths[2];
    for (int side = 0; side < 2; side++) {
        amble_path_def def = amble_path_defaults(ways[side], 2);
        paths[side] = amble_path_create(&def, &stage_error);
        for (int file = -4; file <= 4; file++) {
            amble_point at = {1.1 * file, ABOVE, side ? 3 : -3};
            amble_walker walker = add_walker(stage, HUMAN, LEG_LENGTH, at, 180.0f * (float)side);
            travel(stage, walker, paths[side]);
            need(amble_walker_keep_time(stage->world, walker, side ? 0 : cycle, 0, &stage_error),
                 "keeping time");
        }
    }
    play(stage, 6);
    close_stage(stage);
    amble_path_destroy(paths[0]);
    amble_path_destroy(paths[1]);
}

static void strike_pose(Stage *stage, amble_walker walker) {
    const amble_edit edit = {{0, -0.02f, 0}, {4, 9, -3}, {1, 1, 1}};
    amble_world *world = stage->world;
    int last = amble_rig_joint_count(amble_walker_rig(world, walker)) - 1;
    need(amble_walker_aim(world, walker, -1, beside(stage, walker, 4, 3, 5), 0.5f, &stage_error) &&
             amble_walker_pose(world, walker, last, (amble_vec3){25, -10, 5}, 0.3f, &stage_error) &&
             amble_walker_edit(world, walker, 0, &edit, &stage_error) &&
             amble_walker_fade(world, walker, 0.7f, 1, &stage_error),
         "posing");
}

static void digest_bones(Stage *stage, amble_walker walker) {
    static amble_transform bones[MOST_POSE_ENTRIES];
    static amble_matrix skinning[MOST_POSE_ENTRIES];
    const amble_rig *rig = amble_walker_rig(stage->world, walker);
    int count = amble_rig_bone_count(rig);
    amble_pose_format_def def = amble_pose_format_defaults(rig);
    def.space = AMBLE_POSE_SKINNING;
    def.of_bones = true;
    amble_pose_format *format = amble_pose_format_create(&def, &stage_error);
    need(format && count <= MOST_POSE_ENTRIES &&
             amble_walker_get_bones(stage->world, walker, NULL, bones, count, &stage_error) &&
             amble_world_write_poses(stage->world, format, &walker, 1, skinning, 0, sizeof skinning,
                                     &stage_error),
         "reading bones");
    digest_floats(&stage->digest, bones, sizeof *bones * count);
    digest_floats(&stage->digest, skinning, amble_pose_format_bytes(format));
    amble_pose_format_destroy(format);
}

static void act_posing(Stage *stage) {
    open_stage(stage, hills(), ORIGIN);
    line_up(stage, ORIGIN, 1.5);
    for (int i = 0; i < stage->count; i++)
        strike_pose(stage, stage->walkers[i]);
    play(stage, 2);
    for (int i = 0; i < stage->count; i++) {
        digest_bones(stage, stage->walkers[i]);
        need(amble_walker_release(stage->world, stage->walkers[i], -1, 0.5f, &stage_error),
             "releasing a pose");
    }
    play(stage, 1);
}

static const struct {
    const char *name;
    void (*run)(Stage *stage);
} ACTS[] = {{"bodies", act_bodies}, {"commands", act_commands}, {"styles", act_styles},
            {"stairs", act_stairs}, {"course", act_course},     {"level", act_level},
            {"stunts", act_stunts}, {"deck", act_deck},         {"route", act_route},
            {"crowd", act_crowd},   {"posing", act_posing},     {"rewind", act_rewind}};

static void print_digest(const char *name, Digest digest) {
    printf("%-9s%08x%08x\n", name, (unsigned)(digest >> 32), (unsigned)digest);
}

int main(void) {
    amble_rig *bodies[BODY_COUNT];
    create_bodies(bodies);
    Digest all = 0;
    for (size_t i = 0; i < sizeof ACTS / sizeof *ACTS; i++) {
        Stage stage = {.act = (int)i, .bodies = bodies};
        ACTS[i].run(&stage);
        close_stage(&stage);
        print_digest(ACTS[i].name, stage.digest);
        digest_integer(&all, stage.digest);
    }
    print_digest("all", all);
    for (int body = 0; body < BODY_COUNT; body++)
        amble_rig_destroy(bodies[body]);
    return fflush(stdout) != 0;
}

/* The walk of web/test/bits.test.mjs, on the native library. It writes the bytes of every pose:
 * web-twin BODY, or web-twin BODY found, for a rig that is found anew from that body's bones. */
#include <amble/amble.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WALKERS = 5,
    FRAMES = 60, /* of each act */
    MOST_BONES = 64,
};

static amble_error error;
static amble_world *world;
static amble_walker walkers[WALKERS];

static void need(bool succeeded) {
    if (succeeded)
        return;
    (void)fprintf(stderr, "web-twin: %s\n", error.message);
    exit(1);
}

static amble_rig *found_from(const amble_rig *rig) {
    int parents[MOST_BONES];
    amble_transform transforms[MOST_BONES];
    amble_skeleton_def def = amble_skeleton_defaults();
    for (const amble_bone *bone;
         def.bone_count < MOST_BONES && (bone = amble_rig_bone(rig, def.bone_count));
         def.bone_count++) {
        parents[def.bone_count] = bone->parent;
        transforms[def.bone_count] = bone->rest;
    }
    def.parents = parents;
    def.transforms = transforms;
    return amble_rig_from_skeleton(&def, &error);
}

static void add_walkers(const amble_rig *rig) {
    for (int i = 0; i < WALKERS; i++) {
        amble_walker_def def = amble_walker_defaults(rig);
        def.height = 1.5f;
        def.at.x = 2 * i - 4;
        def.heading = (float)(40 - 20 * i);
        def.command.speed = 1;
        def.seed = (uint32_t)i;
        walkers[i] = amble_walker_add(world, &def, &error);
        need(walkers[i] != 0);
    }
}

static void play(const amble_rig *rig) {
    size_t joints = (size_t)amble_rig_joint_count(rig);
    for (int frame = 0; frame < FRAMES; frame++) {
        need(amble_world_step(world, 0.03, &error));
        for (int i = 0; i < WALKERS; i++)
            need(fwrite(amble_walker_matrices(world, walkers[i]), sizeof(amble_matrix), joints,
                        stdout) == joints);
    }
}

static void give_orders(void) {
    amble_style limp = amble_style_defaults();
    need(amble_style_preset("limp", &limp, &error) &&
         amble_walker_set_style(world, walkers[0], &limp, &error) &&
         amble_walker_command(world, walkers[1], (amble_command){3, 30, 0.25f}, &error) &&
         amble_walker_jump(world, walkers[2], 0.25f, &error) &&
         amble_walker_shove(world, walkers[3], (amble_vec3){1, 0, 0.5f}, &error) &&
         amble_walker_aim(world, walkers[4], -1, (amble_point){9, 8, 7}, 0.5f, &error));
}

static amble_path *send_off(void) {
    amble_route_def route = amble_route_defaults((amble_point){-6, NAN, -3});
    amble_path *path = amble_route_find(world, walkers[0], &route, &error);
    amble_trip_def trip = amble_trip_defaults(path);
    need(path && amble_walker_travel(world, walkers[0], &trip, &error));
    return path;
}

int main(int argc, char **argv) {
    amble_rig *builtin = amble_rig_builtin(argc > 1 ? argv[1] : "", NULL, &error);
    amble_rig *found = builtin && argc > 2 ? found_from(builtin) : NULL;
    const amble_rig *rig = argc > 2 ? found : builtin;
    amble_hills_def hills = amble_hills_defaults();
    hills.samples = 97;
    hills.cell = 0.5;
    amble_ground *ground = rig ? amble_hills_create(&hills, &error) : NULL;
    amble_world_def def = amble_world_defaults();
    def.ground = ground;
    world = ground ? amble_world_create(&def, &error) : NULL;
    need(world && amble_world_set_avoidance(world, true, &error));

    add_walkers(rig);
    play(rig);
    give_orders();
    play(rig);
    amble_path *path = send_off();
    play(rig);

    amble_world_destroy(world);
    amble_path_destroy(path);
    amble_ground_destroy(ground);
    amble_rig_destroy(found);
    amble_rig_destroy(builtin);
    return fflush(stdout) != 0;
}

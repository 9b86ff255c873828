/* Hands amble a game's own skeleton as arrays, and reads its bones back as it walks. */
#include "need.h"

enum {
    BONES = 11,
    LEFT_SHIN = 4
};

/* Hips, a spine and a head, then two legs of a thigh, a shin, a foot and a toe. In centimetres. */
static const int PARENTS[BONES] = {-1, 0, 1, 0, 3, 4, 5, 0, 7, 8, 9};
static const amble_vec3 OFFSETS[BONES] = {
    {0, 98, 0},   {0, 25, 0},  {0, 35, 0},               /* trunk */
    {10, -5, 0},  {0, -43, 0}, {0, -42, 0}, {0, -6, 16}, /* left leg */
    {-10, -5, 0}, {0, -43, 0}, {0, -42, 0}, {0, -6, 16}, /* right leg */
};

static amble_rig *make_rig(void) {
    amble_transform rest[BONES];
    for (int i = 0; i < BONES; i++)
        rest[i] = (amble_transform){OFFSETS[i], {0, 0, 0, 1}, {1, 1, 1}};
    amble_skeleton_def def = amble_skeleton_defaults();
    def.name = "hero";
    def.bone_count = BONES;
    def.parents = PARENTS;
    def.transforms = rest;
    def.unit = 0.01f;
    return amble_rig_from_skeleton(&def, &error);
}

int main(void) {
    amble_world_def world_def = amble_world_defaults();
    amble_world *world = amble_world_create(&world_def, &error);
    amble_rig *rig = make_rig();
    need(world && rig);
    for (int i = 0; amble_rig_finding(rig, i); i++)
        puts(amble_rig_finding(rig, i)->text);

    amble_walker_def def = amble_walker_defaults(rig);
    def.command.speed = amble_rig_pace(rig, 0);
    amble_walker hero = amble_walker_add(world, &def, &error);
    need(hero);

    for (int frame = 0; frame < 10; frame++) {
        amble_transform placement, pose[BONES];
        need(amble_world_step(world, 0.2, &error));
        need(amble_walker_get_bones(world, hero, &placement, pose, BONES, &error));
        amble_quaternion knee = pose[LEFT_SHIN].rotation;
        printf("at %.2f m, the left knee is (%.2f, %.2f, %.2f, %.2f)\n", placement.translation.z,
               knee.x, knee.y, knee.z, knee.w);
    }

    amble_world_destroy(world);
    amble_rig_destroy(rig);
    return 0;
}

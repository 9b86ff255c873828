/* Hands amble a game's own skeleton as arrays, and reads its bones back as it walks. */
#include <amble/amble.h>
#include <stdio.h>

enum {
    BONES = 11
};

/* Hips, a spine and a head, then two legs of a thigh, a shin, a foot and a toe. In centimetres. */
static const int PARENTS[BONES] = {-1, 0, 1, 0, 3, 4, 5, 0, 7, 8, 9};
static const amble_vec3 OFFSETS[BONES] = {
    {0, 98, 0},   {0, 25, 0},  {0, 35, 0},               /* trunk */
    {10, -5, 0},  {0, -43, 0}, {0, -42, 0}, {0, -6, 16}, /* left leg */
    {-10, -5, 0}, {0, -43, 0}, {0, -42, 0}, {0, -6, 16}, /* right leg */
};

static amble_rig *make_rig(amble_error *error) {
    amble_transform rest[BONES];
    for (int i = 0; i < BONES; i++)
        rest[i] = (amble_transform){OFFSETS[i], {0, 0, 0, 1}, {1, 1, 1}};
    amble_skeleton_def def = amble_skeleton_defaults();
    def.name = "hero";
    def.bone_count = BONES;
    def.parents = PARENTS;
    def.transforms = rest;
    def.unit = 0.01f;
    return amble_rig_from_skeleton(&def, error);
}

static bool walk(amble_world *world, const amble_rig *rig, amble_error *error) {
    amble_walker_def def = amble_walker_defaults(rig);
    def.command.speed = amble_rig_pace(rig, 0);
    amble_walker hero = amble_walker_add(world, &def, error);
    for (int frame = 0; hero && frame < 10; frame++) {
        amble_transform placement, pose[BONES];
        if (!amble_world_step(world, 0.2, error) ||
            !amble_walker_get_bones(world, hero, &placement, pose, BONES, error))
            return false;
        amble_quaternion knee = pose[4].rotation;
        printf("at %.2f m, the left knee is (%.2f, %.2f, %.2f, %.2f)\n",
               (double)placement.translation.z, (double)knee.x, (double)knee.y, (double)knee.z,
               (double)knee.w);
    }
    return hero;
}

int main(void) {
    amble_error error;
    amble_world_def def = amble_world_defaults();
    amble_rig *rig = make_rig(&error);
    for (int i = 0; amble_rig_finding(rig, i); i++)
        puts(amble_rig_finding(rig, i)->text);
    amble_world *world = rig ? amble_world_create(&def, &error) : NULL;
    bool walked = world && walk(world, rig, &error);
    if (!walked)
        (void)fprintf(stderr, "%s\n", error.message);
    amble_world_destroy(world);
    amble_rig_destroy(rig);
    return walked ? 0 : 1;
}

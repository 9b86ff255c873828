/* A human walks a curve over hills. Build it with:
 *     cc minimal.c $(pkg-config --cflags --libs amble)
 */
#include <amble/amble.h>
#include <stdio.h>

static bool walk(amble_world *world, const amble_rig *rig, amble_error *error) {
    amble_walker_def def = amble_walker_defaults(rig);
    def.command.speed = 1.3F; /* metres a second */
    def.command.turn = 10;    /* degrees a second, to the left */
    amble_walker walker = amble_walker_add(world, &def, error);
    if (!walker)
        return false;

    for (int frame = 1; frame <= 300; frame++) {
        if (!amble_world_step(world, 1.0 / 60, error))
            return false;
        /* One matrix for each joint: draw your body with these. */
        const amble_matrix *joints = amble_walker_matrices(world, walker);
        const amble_matrix *foot = &joints[amble_rig_leg(rig, 0)->foot];
        if (frame % 60 == 0)
            printf("%d s: a foot is at %.2f %.2f %.2f\n", frame / 60, foot->m[0][3], foot->m[1][3],
                   foot->m[2][3]);
    }
    return true;
}

int main(void) {
    amble_error error;
    amble_hills_def hills = amble_hills_defaults();
    amble_ground *ground = amble_hills_create(&hills, &error);
    amble_rig *rig = ground ? amble_rig_builtin("human", NULL, &error) : NULL;

    amble_world_def def = amble_world_defaults();
    def.ground = ground;
    amble_world *world = rig ? amble_world_create(&def, &error) : NULL;

    bool walked = world && walk(world, rig, &error);
    if (!walked)
        fprintf(stderr, "%s\n", error.message);

    amble_world_destroy(world);
    amble_rig_destroy(rig);
    amble_ground_destroy(ground);
    return walked ? 0 : 1;
}

/* Rollback: a remote player's command arrives five frames late. The game goes back to the frame
 * that it was meant for, and plays on to the present. It ends where it would have with no delay. */
#include "need.h"

enum {
    FRAMES = 120,
    SENT_AT = 60,
    KEPT = 8 /* snapshots, which is the longest delay that it can make up for */
};

typedef struct {
    void *bytes;
    size_t size;
} Snapshot;

/* The size changes with walkers, details, postures, trips and events, so ask for it each time. */
static void save(const amble_world *world, Snapshot *snapshot) {
    free(snapshot->bytes);
    snapshot->size = amble_world_snapshot_size(world);
    snapshot->bytes = malloc(snapshot->size);
    need(amble_world_save(world, snapshot->bytes, snapshot->size, &error));
}

static amble_point play(const amble_rig *rig, int delay) {
    amble_world_def world_def = amble_world_defaults();
    world_def.max_events = 16; /* footfalls are rolled back too */
    amble_world *world = amble_world_create(&world_def, &error);
    need(world);
    amble_walker_def def = amble_walker_defaults(rig);
    def.command.speed = 1.3F;
    amble_walker remote = amble_walker_add(world, &def, &error);
    need(remote);

    Snapshot ring[KEPT] = {{0}};
    bool has_arrived = false;
    for (int frame = 0; frame < FRAMES; frame++) {
        save(world, &ring[frame % KEPT]);
        if (frame == SENT_AT + delay && !has_arrived) {
            has_arrived = true;
            frame = SENT_AT;
            const Snapshot *past = &ring[frame % KEPT];
            need(amble_world_restore(world, past->bytes, past->size, NULL, 0, &error));
        }
        if (frame == SENT_AT && has_arrived)
            need(amble_walker_command(world, remote, (amble_command){1.3F, 45, 0}, &error));
        need(amble_world_step(world, 1.0 / 60, &error));
    }

    amble_walker_state state = {.size = sizeof state};
    need(amble_walker_get_state(world, remote, &state, &error));
    printf("%d frames late: x %.9f, z %.9f\n", delay, state.position.x, state.position.z);
    for (int i = 0; i < KEPT; i++)
        free(ring[i].bytes);
    amble_world_destroy(world);
    return state.position;
}

int main(void) {
    amble_rig *rig = amble_rig_builtin("human", NULL, &error);
    need(rig);
    amble_point on_time = play(rig, 0), late = play(rig, 5);
    amble_rig_destroy(rig);
    return late.x == on_time.x && late.z == on_time.z && late.x > 0 ? 0 : 1;
}

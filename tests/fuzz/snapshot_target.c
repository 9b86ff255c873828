/* Snapshots, whose seeds only the build that reads them can make. */
#include "fuzz/targets.h"
#include "world/snapshot.h"
#include "world/storm.h"

#include <glib/gstdio.h>

enum {
    SEEDS = 16,
    FEW_WALKERS = 4
};

static const double WHILE = 0.35; /* seconds; about a step */

static const Assets *shared_assets(void) {
    static Assets assets;
    if (!assets.ground)
        assets = load_assets();
    return &assets;
}

static amble_world *empty_world(void) {
    amble_world_def def = storm_world_def(shared_assets());
    return amble_world_create(&def, NULL);
}

/* One walker or two, so that a mutation often lands on what matters. */
void write_snapshot_seeds(void) {
    PROMISE(g_mkdir_with_parents("seeds", 0777) == 0);
    for (int seed = 0; seed < SEEDS; seed++) {
        Dice dice = {(uint32_t)seed, 0};
        amble_world *world = empty_world();
        amble_walker walker = add_to_storm(world, shared_assets(), &dice);
        if (seed % 4 == 0) {
            amble_walker gone = add_to_storm(world, shared_assets(), &dice);
            add_to_storm(world, shared_assets(), &dice);
            PROMISE(amble_walker_remove(world, gone, NULL));
            PROMISE(amble_world_set_avoidance(world, true, NULL));
        }
        for (int order = 0; order < seed / 2; order++) {
            order_in_storm(world, walker, shared_assets(), &dice);
            PROMISE(amble_world_step(world, WHILE, NULL));
        }
        Saved saved = save(world);
        g_autofree char *name = g_strdup_printf("seeds/%d", seed);
        save_input(name, saved.bytes, saved.size);
        free(saved.bytes);
        amble_world_destroy(world);
    }
}

/* Without this, nothing behind the checksum would be reached. */
static void seal(unsigned char *bytes, size_t size) {
    if (size < sizeof(Header) + CHECKSUM_BYTES)
        return;
    memcpy(bytes + offsetof(Header, size), &(uint64_t){size}, sizeof(uint64_t));
    uint64_t checksum = amb_digest(bytes, size - CHECKSUM_BYTES, 0);
    memcpy(bytes + size - CHECKSUM_BYTES, &checksum, CHECKSUM_BYTES);
}

/* A forgery may spoil the walk, so all that is asked is that these return. */
static void go_on(amble_world *world) {
    amble_walker walkers[FEW_WALKERS];
    int count = MIN(amble_world_walkers(world, walkers, FEW_WALKERS), FEW_WALKERS);
    (void)amble_world_step(world, WHILE, NULL);
    for (int i = 0; i < count; i++) {
        amble_walker_record record = {.size = sizeof record};
        amble_trip_state trip = {.size = sizeof trip};
        (void)amble_walker_get_record(world, walkers[i], &record, NULL);
        (void)amble_walker_get_trip(world, walkers[i], &trip, NULL);
        (void)amble_walker_command(world, walkers[i], (amble_command){1, 20, 0}, NULL);
    }
    (void)amble_world_step(world, WHILE, NULL);
    free(save(world).bytes);
}

bool try_snapshot(const char *path) {
    g_autofree char *text = NULL;
    size_t size = 0;
    PROMISE(g_file_get_contents(path, &text, &size, NULL));
    g_autofree unsigned char *bytes = g_memdup2(text, size); /* with no spare byte at its end */
    seal(bytes, size);
    amble_error error = {0};
    amble_world *world = empty_world();
    bool is_restored =
        amble_world_restore(world, bytes, size, shared_assets()->rigs, STORM_RIGS, &error) ||
        refused(&error);
    if (is_restored)
        go_on(world);
    amble_world_destroy(world);
    return is_restored;
}

/* Saving a player and going back. Platforms and cues follow from the time, so a moment is the
 * world's snapshot, with what troops and the tracer remember. */
#include "model/failure.h"
#include "scene/player.h"

typedef struct TroopMoment {
    amble_path *path; /* or NULL */
    float cycle;
    double beat_at;
} TroopMoment;

struct amble_moment {
    GArray *bookings; /* its player's. While it holds them, no other player has that address */
    double ticks;
    void *snapshot;
    size_t size;
    TroopMoment *troops;
    int troop_count;
    amble_tracer *tracer; /* or NULL */
};

/* ---- Troops ---------------------------------------------------------------------------------- */

static bool copy_path(amble_path **copy, const amble_path *path, amble_error *error) {
    *copy = NULL;
    if (!path)
        return true;
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(amble_waypoint));
    for (int i = 0; amble_path_point(path, i); i++)
        g_array_append_vals(points, amble_path_point(path, i), 1);
    amble_path_def def =
        amble_path_defaults(&g_array_index(points, amble_waypoint, 0), (int)points->len);
    *copy = amble_path_create(&def, error);
    return *copy;
}

static void free_troops(TroopMoment *troops, int count) {
    for (int i = 0; i < count; i++)
        amble_path_destroy(troops[i].path);
    g_free(troops);
}

static bool save_troops(amble_moment *moment, const Stage *stage, amble_error *error) {
    moment->troop_count = stage->troop_count;
    moment->troops = g_new0(TroopMoment, stage->troop_count);
    for (int i = 0; i < stage->troop_count; i++) {
        const Troop *troop = &stage->troops[i];
        moment->troops[i] = (TroopMoment){.cycle = troop->cycle, .beat_at = troop->beat_at};
        if (!copy_path(&moment->troops[i].path, troop->path, error))
            return false;
    }
    return true;
}

/* The world has its own copies of the paths that are being walked, so the troop's are only shown.
 */
static void restore_troop(Troop *troop, const TroopMoment *saved, amble_path **path) {
    amb_drop_paths(troop);
    troop->path = g_steal_pointer(path);
    troop->cycle = saved->cycle;
    troop->beat_at = saved->beat_at;
}

/* ---- Saving ---------------------------------------------------------------------------------- */

static bool save_world(amble_moment *moment, const amble_world *world, amble_error *error) {
    moment->size = amble_world_snapshot_size(world);
    moment->snapshot = g_try_malloc(moment->size);
    if (!moment->snapshot)
        return FAIL(error, AMBLE_OUT_OF_MEMORY,
                    "there is not the memory for a snapshot of %zu bytes", moment->size);
    return amble_world_save(world, moment->snapshot, moment->size, error);
}

static bool save_tracer(amble_moment *moment, const amble_player *player, amble_error *error) {
    if (!player->tracer)
        return true;
    moment->tracer = amble_tracer_create(player->stage.world, player->stage.actors->walker, error);
    return moment->tracer && amble_tracer_copy(moment->tracer, player->tracer, error);
}

amble_moment *amble_player_save(const amble_player *player, amble_error *error) {
    if (!player) {
        set_error(error, AMBLE_INVALID, "the player is null");
        return NULL;
    }
    amble_moment *moment = g_new0(amble_moment, 1);
    moment->bookings = g_array_ref(player->bookings);
    moment->ticks = player->ticks;
    if (save_world(moment, player->stage.world, error) &&
        save_troops(moment, &player->stage, error) && save_tracer(moment, player, error))
        return moment;
    amble_moment_destroy(moment);
    return NULL;
}

void amble_moment_destroy(amble_moment *moment) {
    if (!moment)
        return;
    amble_tracer_destroy(moment->tracer);
    free_troops(moment->troops, moment->troop_count);
    g_free(moment->snapshot);
    g_array_unref(moment->bookings);
    g_free(moment);
}

/* ---- Going back ------------------------------------------------------------------------------ */

/* The caller may have removed walkers, and with them the world's last of a rig. */
static bool restore_world(const Stage *stage, const amble_moment *moment, amble_error *error) {
    g_autoptr(GPtrArray) rigs = g_ptr_array_new();
    GHashTableIter models;
    g_hash_table_iter_init(&models, stage->models);
    for (void *model; g_hash_table_iter_next(&models, NULL, &model);)
        g_ptr_array_add(rigs, (void *)((const amble_model *)model)->rig);
    return amble_world_restore(stage->world, moment->snapshot, moment->size,
                               (const amble_rig *const *)rigs->pdata, (int)rigs->len, error);
}

static void restore_time(amble_player *player, const amble_moment *moment) {
    const GArray *bookings = player->bookings;
    player->ticks = moment->ticks;
    player->performed = 0;
    while (player->performed < bookings->len &&
           (double)g_array_index(bookings, Booking, player->performed).tick <= moment->ticks)
        player->performed++;
    amb_platforms_place(&player->stage.platforms, (int64_t)moment->ticks);
}

bool amble_player_restore(amble_player *player, const amble_moment *moment, amble_error *error) {
    if (!player || !moment)
        return FAIL(error, AMBLE_INVALID, "the player or the moment is null");
    if (moment->bookings != player->bookings)
        return FAIL(error, AMBLE_INVALID, "the moment was saved from another player");
    TroopMoment *copies = g_new0(TroopMoment, moment->troop_count);
    bool restored = true;
    for (int i = 0; restored && i < moment->troop_count; i++)
        restored = copy_path(&copies[i].path, moment->troops[i].path, error);
    restored = restored && restore_world(&player->stage, moment, error);
    for (int i = 0; restored && i < moment->troop_count; i++)
        restore_troop(&player->stage.troops[i], &moment->troops[i], &copies[i].path);
    free_troops(copies, moment->troop_count);
    if (!restored)
        return false;
    restore_time(player, moment);
    if (moment->tracer)
        (void)amble_tracer_copy(player->tracer, moment->tracer, NULL);
    amble_tracer_record(moment->tracer ? NULL : player->tracer);
    return true;
}

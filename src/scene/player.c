/* Plays a scene: steps its world from one cue's tick to the next, and performs each cue there. */
#include "scene/player.h"

#include "model/failure.h"
#include "scene/check.h"
#include "scene/cue.h"
#include "scene/suits.h"

#include <math.h>

/* A time this near a tick, in ticks, is that tick: sums of frame times are never exact. It is wider
 * than the world's own allowance, so the two never disagree. */
static const double TICK_TOLERANCE = 2e-4;

static int compare_ticks(const void *a, const void *b) {
    int64_t first = ((const Booking *)a)->tick, second = ((const Booking *)b)->tick;
    return (first > second) - (first < second);
}

static GArray *book_cues(const amble_scene *scene) {
    GArray *bookings = g_array_new(FALSE, FALSE, sizeof(Booking));
    for (int entry = 0; entry < scene->walker_count; entry++) {
        const amble_scene_walker *walker = scene->walkers[entry];
        for (int index = 0; index < walker->cue_count; index++) {
            Booking booking = {amb_cue_tick(walker->cues[index]), entry, index};
            if (!amb_is_opening_command(walker->cues[index]))
                g_array_append_val(bookings, booking);
        }
    }
    g_array_sort(bookings, compare_ticks); /* stable, so cues of one tick keep their order */
    return bookings;
}

static double in_ticks(double seconds) {
    double ticks = seconds * AMBLE_TICK_RATE;
    return fabs(ticks - round(ticks)) < TICK_TOLERANCE ? round(ticks) : ticks;
}

/* In one stride, since the world poses only where it stops; a tracer or platforms need it to stop
 * at every tick. */
static bool step_to(amble_player *player, double ticks, amble_error *error) {
    amble_world *world = player->stage.world;
    Platforms *platforms = &player->stage.platforms;
    bool every_tick = player->tracer || platforms->count > 0;
    while (player->ticks < ticks) {
        double stop = every_tick ? fmin(ticks, floor(player->ticks) + 1) : ticks;
        bool on_tick = stop == floor(stop);
        double seconds = stop / AMBLE_TICK_RATE - amble_world_time(world);
        if ((on_tick && !amb_platforms_move(platforms, (int64_t)stop, world, error)) ||
            !amble_world_step(world, fmax(seconds, 0), error))
            return false;
        player->ticks = stop;
        if (player->tracer && on_tick)
            amble_tracer_record(player->tracer);
    }
    return true;
}

static bool perform(amble_player *player, int entry, const amble_cue *cue, amble_error *error) {
    return amb_cue_perform(cue, player->stage.world, &player->stage.troops[entry], error);
}

static bool play_to_tick(amble_player *player, double ticks, amble_error *error) {
    while (player->performed < player->bookings->len) {
        Booking next = g_array_index(player->bookings, Booking, player->performed);
        if ((double)next.tick > ticks)
            break;
        if (!step_to(player, (double)next.tick, error))
            return false;
        player->performed++;
        const amble_cue *cue = player->scene->walkers[next.entry]->cues[next.index];
        if (!perform(player, next.entry, cue, error))
            return amb_fail_in_cue(error, next.index) || amb_fail_in_walker(error, next.entry);
    }
    return step_to(player, ticks, error);
}

static bool fail_in_scene(const amble_player *player, amble_error *error) {
    if (error && player->locate && player->scene->source)
        player->locate(player->scene, error);
    return amb_fail_in_scene(error, player->scene);
}

amble_player *amble_player_create(const amble_scene *scene, const amble_loader *loader,
                                  amble_error *error) {
    static const amble_loader no_loader = {.size = sizeof no_loader};
    if (loader && loader->size != sizeof *loader) {
        set_error(error, AMBLE_INVALID, "the amble_loader has size %zu, not %zu", loader->size,
                  sizeof *loader);
        return NULL;
    }
    if (!amble_scene_check(scene, error))
        return NULL;
    amble_player *player = g_new0(amble_player, 1);
    player->scene = amble_scene_copy(scene, NULL);
    player->bookings = book_cues(scene);
    player->locate = loader ? loader->locate : NULL;
    if (amb_stage_set(&player->stage, player->scene, loader ? loader : &no_loader, error) &&
        play_to_tick(player, 0, error))
        return player;
    fail_in_scene(player, error);
    amble_player_destroy(player);
    return NULL;
}

void amble_player_destroy(amble_player *player) {
    if (!player)
        return;
    amble_tracer_destroy(player->tracer);
    amb_stage_clear(&player->stage);
    g_array_unref(player->bookings);
    amble_scene_destroy(player->scene);
    g_free(player);
}

bool amble_player_play_to(amble_player *player, double time, amble_error *error) {
    if (!player)
        return FAIL(error, AMBLE_INVALID, "the player is null");
    if (!(time >= 0 && time <= AMBLE_MAX_SECONDS))
        return FAIL(error, AMBLE_INVALID, "the time %g is out of range; it must be from 0 to %d s",
                    time, AMBLE_MAX_SECONDS);
    if (in_ticks(time) < player->ticks - TICK_TOLERANCE)
        return FAIL(error, AMBLE_INVALID, "a player at %g s cannot play back to %g s",
                    amble_player_time(player), time);
    return play_to_tick(player, in_ticks(time), error) || fail_in_scene(player, error);
}

double amble_player_time(const amble_player *player) {
    return player ? player->ticks / AMBLE_TICK_RATE : 0;
}

static bool check_cue(const amble_player *player, int entry, const amble_cue *cue,
                      amble_error *error) {
    if (!player || !cue)
        return FAIL(error, AMBLE_INVALID, "the player or the cue is null");
    if (entry < 0 || entry >= player->scene->walker_count)
        return FAIL(error, AMBLE_INVALID, "the scene has no walker %d", entry);
    return amb_check_cue(cue, error) && amb_cue_suits(cue, &player->stage.troops[entry], error);
}

bool amble_player_perform(amble_player *player, int entry, amble_cue *cue, amble_error *error) {
    /* A scene's cues fall on whole ticks, so this one must too if it is to replay. */
    if (!check_cue(player, entry, cue, error) ||
        !play_to_tick(player, ceil(player->ticks), error) || !perform(player, entry, cue, error))
        return false;
    cue->time = amble_player_time(player);
    return true;
}

/* In the place that book_cues would have given it. */
static void book(GArray *bookings, Booking added) {
    guint place = 0;
    for (guint i = 0; i < bookings->len; i++) {
        Booking *booking = &g_array_index(bookings, Booking, i);
        if (booking->entry == added.entry && booking->index >= added.index)
            booking->index++;
        else if (booking->tick < added.tick ||
                 (booking->tick == added.tick && booking->entry <= added.entry))
            place = i + 1;
    }
    g_array_insert_val(bookings, place, added);
}

bool amble_player_add_cue(amble_player *player, int entry, const amble_cue *cue,
                          amble_error *error) {
    if (!check_cue(player, entry, cue, error))
        return false;
    if (!(cue->time >= 0 && cue->time <= AMBLE_MAX_SECONDS) ||
        (double)amb_cue_tick(cue) <= player->ticks)
        return FAIL(error, AMBLE_INVALID, "the cue's time is %g; it must be after %g, up to %d s",
                    cue->time, amble_player_time(player), AMBLE_MAX_SECONDS);
    amble_scene_walker *walker = player->scene->walkers[entry];
    amble_cue *copy = amble_scene_add_cue(walker, cue->time, cue->kind, NULL);
    *copy = *cue;
    copy->joint = g_strdup(cue->joint);
    int index = walker->cue_count - 1;
    while (walker->cues[index] != copy)
        index--;
    book(player->bookings, (Booking){amb_cue_tick(copy), entry, index});
    return true;
}

static void unbook(GArray *bookings, int entry, int index) {
    for (guint i = bookings->len; i > 0; i--) {
        Booking *booking = &g_array_index(bookings, Booking, i - 1);
        if (booking->entry == entry && booking->index == index)
            g_array_remove_index(bookings, i - 1);
        else if (booking->entry == entry && booking->index > index)
            booking->index--;
    }
}

bool amble_player_cancel_cue(amble_player *player, int entry, int index, amble_error *error) {
    if (!player)
        return FAIL(error, AMBLE_INVALID, "the player is null");
    if (entry < 0 || entry >= player->scene->walker_count)
        return FAIL(error, AMBLE_INVALID, "the scene has no walker %d", entry);
    amble_scene_walker *walker = player->scene->walkers[entry];
    if (index < 0 || index >= walker->cue_count ||
        (double)amb_cue_tick(walker->cues[index]) <= player->ticks)
        return FAIL(error, AMBLE_INVALID, "walker %d has no cue %d that is still to come", entry,
                    index);
    unbook(player->bookings, entry, index);
    amble_scene_remove_cue(walker, index, NULL);
    return true;
}

bool amble_player_set_duration(amble_player *player, double seconds, amble_error *error) {
    if (!player)
        return FAIL(error, AMBLE_INVALID, "the player is null");
    if (!amb_check_duration(seconds, error))
        return false;
    player->scene->duration = seconds;
    return true;
}

const amble_scene *amble_player_scene(const amble_player *player) {
    return player ? player->scene : NULL;
}

amble_world *amble_player_world(const amble_player *player) {
    return player ? player->stage.world : NULL;
}

int amble_player_actor_count(const amble_player *player) {
    return player ? player->stage.actor_count : 0;
}

const amble_actor *amble_player_actor(const amble_player *player, int index) {
    bool exists = index >= 0 && index < amble_player_actor_count(player);
    return exists ? &player->stage.actors[index] : NULL;
}

const amble_ground *amble_player_terrain(const amble_player *player) {
    return player ? player->stage.terrain : NULL;
}

const amble_model *amble_player_level(const amble_player *player) {
    return player ? player->stage.level : NULL;
}

const amble_path *amble_player_path(const amble_player *player, int entry) {
    bool exists = player && entry >= 0 && entry < player->scene->walker_count;
    return exists ? player->stage.troops[entry].path : NULL;
}

const amble_platform *amble_player_platform(const amble_player *player, int index) {
    bool exists = player && index >= 0 && index < player->stage.platforms.count;
    return exists ? &player->stage.platforms.list[index].now : NULL;
}

amble_matrix amble_player_platform_matrix(const amble_player *player, int index) {
    if (!amble_player_platform(player, index))
        return amble_matrix_identity();
    return amb_platform_matrix(&player->stage.platforms.list[index],
                               amble_world_origin(player->stage.world));
}

amble_tracer *amble_player_tracer(amble_player *player) {
    const amble_actor *first = amble_player_actor(player, 0);
    if (!first)
        return NULL;
    if (!player->tracer) {
        player->tracer = amble_tracer_create(player->stage.world, first->walker, NULL);
        amble_tracer_record(player->tracer);
    }
    return player->tracer;
}

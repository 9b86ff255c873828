#include "model/history.h"

static const long CLOSEST_SPACING = AMBLE_TICK_RATE / 2;

static void free_keyframe(void *keyframe) {
    amble_moment_destroy(((Keyframe *)keyframe)->moment);
    g_free(keyframe);
}

void history_init(History *history) {
    *history = (History){.deeds = g_array_new(FALSE, FALSE, sizeof(Deed)),
                         .displaced = g_array_new(FALSE, FALSE, sizeof(Deed)),
                         .keyframes = g_ptr_array_new_with_free_func(free_keyframe),
                         .room = HISTORY_BYTES};
}

void history_clear(History *history) {
    g_array_unref(history->deeds);
    g_array_unref(history->displaced);
    g_ptr_array_unref(history->keyframes);
}

void history_restart(History *history, long tick) {
    g_array_set_size(history->deeds, 0);
    g_array_set_size(history->displaced, 0);
    g_ptr_array_set_size(history->keyframes, 0);
    history->deeds_done = 0;
    history->first = history->end = tick;
    history->spacing = CLOSEST_SPACING;
}

/* ---- Keyframes ------------------------------------------------------------------------------- */

static const Keyframe *keyframe_at(const History *history, guint index) {
    return g_ptr_array_index(history->keyframes, index);
}

size_t history_bytes(const History *history) {
    size_t bytes = 0;
    for (guint i = 0; i < history->keyframes->len; i++)
        bytes += keyframe_at(history, i)->bytes;
    return bytes;
}

static bool is_on_grid(const History *history, long tick) {
    return (tick - history->first) % history->spacing == 0;
}

static bool has_room_for(const History *history, size_t bytes) {
    guint count = history->keyframes->len;
    return count == 0 ||
           (count < MOST_KEYFRAMES && history_bytes(history) + bytes <= history->room);
}

static void thin_out(History *history) {
    history->spacing *= 2;
    for (guint i = history->keyframes->len - 1; i > 0; i--)
        if (!is_on_grid(history, keyframe_at(history, i)->tick))
            g_ptr_array_remove_index(history->keyframes, i);
}

Keyframe *history_add_keyframe(History *history, const amble_player *player, long tick) {
    if (!is_on_grid(history, tick))
        return NULL;
    size_t bytes = amble_world_snapshot_size(amble_player_world(player));
    while (is_on_grid(history, tick) && !has_room_for(history, bytes))
        thin_out(history);
    /* Without the memory, a seek only has further to play. */
    amble_moment *moment = is_on_grid(history, tick) ? amble_player_save(player, NULL) : NULL;
    if (!moment)
        return NULL;
    Keyframe *keyframe = g_new0(Keyframe, 1);
    keyframe->tick = tick;
    keyframe->moment = moment;
    keyframe->bytes = bytes;
    keyframe->deeds_done = history->deeds_done;
    g_ptr_array_add(history->keyframes, keyframe);
    return keyframe;
}

const Keyframe *history_keyframe_for(const History *history, long tick) {
    for (guint i = history->keyframes->len; i > 0; i--)
        if (keyframe_at(history, i - 1)->tick <= tick)
            return keyframe_at(history, i - 1);
    return NULL;
}

/* ---- Deeds ----------------------------------------------------------------------------------- */

const Deed *history_next_deed(History *history, long tick) {
    bool due = history->deeds_done < history->deeds->len &&
               g_array_index(history->deeds, Deed, history->deeds_done).tick <= tick;
    return due ? &g_array_index(history->deeds, Deed, history->deeds_done++) : NULL;
}

bool history_cut(History *history, long now) {
    if (now >= history->end)
        return false;
    GPtrArray *keyframes = history->keyframes;
    while (keyframes->len > 0 && keyframe_at(history, keyframes->len - 1)->tick > now)
        g_ptr_array_remove_index(keyframes, keyframes->len - 1);
    g_array_set_size(history->deeds, history->deeds_done);
    history->end = now;
    history->spacing = CLOSEST_SPACING;
    return true;
}

void history_add_deed(History *history, Deed deed) {
    g_array_append_val(history->deeds, deed);
    history->deeds_done = history->deeds->len;
}

#include "io/bake/footfalls.h"

#include "io/bake/cycle.h"
#include "io/bake/names.h"

#include <math.h>
#include <stdlib.h>

static const int VERSION = 1;
#define DIGITS 12

static void put(FootfallLog *log, const char *text) {
    amb_output_write(&log->output, text, strlen(text));
}

/* An object's members without its braces, so that more can follow. It frees the object. */
static void put_members(FootfallLog *log, json_t *object) {
    char *text = json_dumps(object, JSON_EMBED | JSON_REAL_PRECISION(DIGITS));
    put(log, text ? text : "");
    free(text);
    json_decref(object);
}

/* To five places, and never a negative zero. */
static double rounded(double value) {
    return round(value * 1e5) / 1e5 + 0.0;
}

static json_t *describe_performer(const Performer *performer) {
    const amble_rig *rig = performer->model->rig;
    json_t *legs = json_array();
    for (int i = 0; i < amble_rig_leg_count(rig); i++) {
        const amble_leg *leg = amble_rig_leg(rig, i);
        g_autofree char *foot = amb_written_name(rig, amb_foot_bone(rig, leg));
        const char *side = amb_is_left_leg(leg) ? "left" : "right";
        json_array_append_new(legs, json_pack("{s:s, s:s}", "foot", foot, "side", side));
    }
    return json_pack("{s:s, s:o}", "name", performer->name, "legs", legs);
}

bool amb_log_open(FootfallLog *log, const char *path, const Reel *reel, amble_error *error) {
    if (!amb_output_open(&log->output, path, error))
        return false;
    log->planted = g_new(unsigned, reel->cast_count);
    json_t *walkers = json_array();
    for (int i = 0; i < reel->cast_count; i++) {
        json_array_append_new(walkers, describe_performer(&reel->cast[i]));
        log->planted[i] = ~0u; /* a walker starts standing */
    }
    put(log, "{");
    put_members(log, json_pack("{s:i, s:o}", "version", VERSION, "walkers", walkers));
    put(log, ",\n \"clips\": [");
    return true;
}

void amb_log_start_clip(FootfallLog *log, const Reel *reel) {
    json_t *clip = json_pack("{s:s, s:f, s:f, s:b}", "name", reel->name, "duration", reel->duration,
                             "fps", reel->fps, "loop", false);
    if (reel->cycle)
        json_object_update_new(clip, amb_cycle_describe(reel->cycle));
    put(log, log->clips++ ? "]},\n  {" : "\n  {");
    put_members(log, clip);
    put(log, ", \"events\": [");
    log->events = 0;
}

void amb_log_footfall(FootfallLog *log, const Reel *reel, const Footfall *footfall) {
    amble_point origin = reel->origin;
    amble_vec3 place = footfall->place, normal = footfall->normal;
    json_t *event =
        json_pack("{s:f, s:i, s:i, s:s, s:[f,f,f], s:[f,f,f]}", "time", rounded(footfall->time),
                  "walker", footfall->performer, "leg", footfall->leg, "kind",
                  footfall->lands ? "footfall" : "lift_off", "place", rounded(origin.x + place.x),
                  rounded(origin.y + place.y), rounded(origin.z + place.z), "normal",
                  rounded(normal.x), rounded(normal.y), rounded(normal.z));
    put(log, log->events++ ? ",\n   {" : "\n   {");
    put_members(log, event);
    put(log, "}");
}

static void log_performer(FootfallLog *log, const Reel *reel, int index) {
    const Performer *performer = &reel->cast[index];
    for (int leg = 0; leg < amble_rig_leg_count(performer->model->rig); leg++) {
        Footfall footfall;
        if (!amb_find_footfall(amble_player_world(reel->player), performer->walker, leg,
                               &log->planted[index], &footfall))
            continue;
        footfall.performer = index;
        amb_log_footfall(log, reel, &footfall);
    }
}

bool amb_log_play_to(FootfallLog *log, const Reel *reel, double time, amble_error *error) {
    for (; (double)log->next_tick / AMBLE_TICK_RATE <= time; log->next_tick++) {
        if (!amble_player_play_to(reel->player, (double)log->next_tick / AMBLE_TICK_RATE, error))
            return false;
        for (int i = 0; i < reel->cast_count; i++)
            log_performer(log, reel, i);
    }
    return true;
}

void amb_log_end(FootfallLog *log) {
    put(log, "]}]}\n");
}

void amb_log_close(FootfallLog *log) {
    amb_output_close(&log->output);
    g_free(log->planted);
}

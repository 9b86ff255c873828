#include "io/bake/reel.h"

#include "io/bake/cycle.h"
#include "io/bake/footfalls.h"

double amb_reel_time(const Reel *reel, int frame) {
    return frame + 1 < reel->frame_count ? frame / reel->fps : reel->duration;
}

static bool play_scene(Reel *reel, int frame, amble_error *error) {
    double time = amb_reel_time(reel, frame);
    if ((reel->log && !amb_log_play_to(reel->log, reel, time, error)) ||
        !amble_player_play_to(reel->player, time, error))
        return false;
    for (int i = 0; i < reel->cast_count; i++) {
        Performer *performer = &reel->cast[i];
        amble_transform before = performer->placement;
        if (!amb_performer_read(performer, amble_player_world(reel->player), performer->walker,
                                error))
            return false;
        if (reel->in_place && frame > 0)
            performer->placement = before;
    }
    return true;
}

static void play_cycle(Reel *reel, int frame) {
    const Cycle *cycle = reel->cycle;
    Performer *performer = &reel->cast[0];
    performer->placement = cycle->placements[reel->in_place ? 0 : frame];
    performer->planted = cycle->planted[frame];
    memcpy(performer->bones, amb_cycle_bones(cycle, frame),
           (size_t)cycle->bone_count * sizeof *performer->bones);
    for (guint i = 0; reel->log && frame == 0 && i < cycle->footfalls->len; i++)
        amb_log_footfall(reel->log, reel, &g_array_index(cycle->footfalls, Footfall, i));
}

bool amb_reel_play(Reel *reel, int frame, amble_error *error) {
    if (reel->log && frame == 0)
        amb_log_start_clip(reel->log, reel);
    if (reel->cycle)
        play_cycle(reel, frame);
    else if (!play_scene(reel, frame, error))
        return false;
    double done = (reel->clip + (frame + 1.0) / reel->frame_count) / reel->clip_count;
    return !reel->progress.report || reel->progress.report(reel->progress.context, done) ||
           FAIL(error, AMBLE_SYSTEM, "the bake was cancelled");
}

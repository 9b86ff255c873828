#include "io/bake/cycle.h"

#include "io/bake/treadmill.h"

#include <cglm/cglm.h>

static const double MOST_STRETCH = 0.08; /* of a cycle's time, to fit it to whole frames */
static const int FEWEST_INTERVALS = 4, FITTING_ROUNDS = 8;
static const double FITTED = 1e-4;
static const double BREATH = 1.9; /* beats, in or out */
static const double MAX_KEYS = 1e7;

/* ---- Timing ---------------------------------------------------------------------------------- */

typedef struct Cut {
    Stride stride;
    double duration; /* that the stride is played in */
    int intervals;
} Cut;

static int intervals_in(double seconds, double fps) {
    return MAX((int)lround(seconds * fps), FEWEST_INTERVALS);
}

static amble_command times(amble_command command, double factor) {
    return (amble_command){(float)(command.speed * factor), (float)(command.turn * factor),
                           (float)(command.strafe * factor)};
}

/* Stretching a stride changes its speed, so the walker is asked for as much more as that takes
 * away. The stride's time may change in turn. The rounds answer that now with the length of the
 * stride, and now with a new stretch, since either alone can go round in circles. */
static bool restore_speed(Pace *pace, Cut *cut, amble_error *error) {
    const amble_command asked = pace->command;
    double stretch = cut->duration / cut->stride.seconds, least_miss = fabs(1 / stretch - 1);
    Pace trial = *pace;
    for (int round = 0; round < FITTING_ROUNDS && least_miss > FITTED; round++) {
        Stride stride;
        trial.command = times(asked, stretch);
        if (!amb_find_stride(&trial, &stride, error))
            return false;
        double needed = cut->duration / stride.seconds, miss = fabs(stretch / needed - 1);
        if (miss < least_miss && fabs(needed - 1) <= MOST_STRETCH) {
            least_miss = miss;
            cut->stride = stride;
            *pace = trial;
        }
        amble_style style = trial.style;
        style.stride *= (float)sqrt(needed / stretch);
        if (round % 2 == 0 && amble_style_check(&style, NULL))
            trial.style = style;
        else
            stretch = needed;
    }
    return true;
}

static bool cut_walk(Pace *pace, double fps, Cut *cut, amble_error *error) {
    if (!amb_find_stride(pace, &cut->stride, error))
        return false;
    /* A robot may be at its joints' top speeds already, and so is only ever slowed. */
    double spare = amble_rig_skeleton(pace->rig)->is_mechanism ? 0.499 / fps : 0;
    cut->intervals = intervals_in(cut->stride.seconds + spare, fps);
    cut->duration = cut->intervals / fps;
    if (fabs(cut->duration / cut->stride.seconds - 1) <= MOST_STRETCH)
        return restore_speed(pace, cut, error);
    cut->duration = cut->stride.seconds;
    return true;
}

/* ---- Recording ------------------------------------------------------------------------------- */

typedef struct Recorder {
    Treadmill treadmill;
    Performer performer;
    amble_matrix to_start; /* from the treadmill's axes to those of the walker as the loop starts */
    Cycle *cycle;
} Recorder;

static bool start_recording(Recorder *recorder, const Pace *pace, double time, amble_error *error) {
    if (!amb_treadmill_start(&recorder->treadmill, pace, error))
        return false;
    amb_treadmill_play_to(&recorder->treadmill, time);
    amble_walker_state state = amb_treadmill_state(&recorder->treadmill);
    float sine = sinf(glm_rad(state.heading)), cosine = cosf(glm_rad(state.heading));
    recorder->to_start =
        (amble_matrix){{{cosine, 0, -sine, 0}, {0, 1, 0, 0}, {sine, 0, cosine, 0}}};
    recorder->cycle->gait = state.gait;
    return amble_world_set_origin(recorder->treadmill.world, state.position, error);
}

static bool record_frame(Recorder *recorder, int frame, double time, amble_error *error) {
    Treadmill *treadmill = &recorder->treadmill;
    Performer *performer = &recorder->performer;
    Cycle *cycle = recorder->cycle;
    amb_treadmill_play_to(treadmill, time);
    if (!amb_performer_read(performer, treadmill->world, treadmill->walker, error))
        return false;
    amble_matrix placement = amble_matrix_from_transform(&performer->placement);
    placement = amble_matrix_multiply(&recorder->to_start, &placement);
    cycle->placements[frame] = amble_transform_from_matrix(&placement);
    cycle->planted[frame] = performer->planted;
    memcpy(amb_cycle_bones(cycle, frame), performer->bones,
           (size_t)cycle->bone_count * sizeof *cycle->bones);
    return true;
}

static void copy_frame(Cycle *cycle, int from, int to) {
    cycle->planted[to] = cycle->planted[from];
    memmove(amb_cycle_bones(cycle, to), amb_cycle_bones(cycle, from),
            (size_t)cycle->bone_count * sizeof *cycle->bones);
}

/* ---- Walking --------------------------------------------------------------------------------- */

static void to_versor(amble_quaternion rotation, versor into) {
    glm_quat_init(into, rotation.x, rotation.y, rotation.z, rotation.w);
}

/* Moves a bone by a share of what takes `last` to `first`. */
static void mend(amble_transform *bone, const amble_transform *first, const amble_transform *last,
                 float share) {
    bone->translation.x += share * (first->translation.x - last->translation.x);
    bone->translation.y += share * (first->translation.y - last->translation.y);
    bone->translation.z += share * (first->translation.z - last->translation.z);
    versor start, end, gap, part, turned;
    to_versor(first->rotation, start);
    to_versor(last->rotation, end);
    to_versor(bone->rotation, turned);
    glm_quat_conjugate(end, end);
    glm_quat_mul(end, start, gap);
    glm_quat_nlerp(GLM_QUAT_IDENTITY, gap, share, part);
    glm_quat_mul(turned, part, end);
    glm_quat_normalize(end);
    bone->rotation = (amble_quaternion){end[0], end[1], end[2], end[3]};
}

/* Spreads what little the ends differ by over the whole cycle. */
static void join_ends(Cycle *cycle) {
    int last = cycle->frame_count - 1;
    for (int frame = 1; frame < last; frame++)
        for (int bone = 0; bone < cycle->bone_count; bone++)
            mend(&amb_cycle_bones(cycle, frame)[bone], &amb_cycle_bones(cycle, 0)[bone],
                 &amb_cycle_bones(cycle, last)[bone], (float)frame / (float)last);
    copy_frame(cycle, 0, last);
}

/* The steady command that takes the root from the first placement to the last, along an arc. */
static amble_command measure_velocity(const Cycle *cycle) {
    amble_matrix first = amble_matrix_from_transform(&cycle->placements[0]);
    amble_matrix last = amble_matrix_from_transform(&cycle->placements[cycle->frame_count - 1]);
    amble_matrix back = amble_matrix_inverse(&first), move = amble_matrix_multiply(&last, &back);
    float half = atan2f(move.m[0][2], move.m[2][2]) / 2, x = move.m[0][3], z = move.m[2][3];
    float arc_per_chord = half != 0 ? half / sinf(half) : 1;
    amble_command whole = {(x * sinf(half) + z * cosf(half)) * arc_per_chord, glm_deg(2 * half),
                           (x * cosf(half) - z * sinf(half)) * arc_per_chord};
    return times(whole, 1 / cycle->duration);
}

static bool record_walk(Recorder *recorder, const Pace *pace, const Cut *cut, amble_error *error) {
    if (!start_recording(recorder, pace, cut->stride.start, error))
        return false;
    for (int frame = 0; frame <= cut->intervals; frame++)
        if (!record_frame(recorder, frame,
                          cut->stride.start + cut->stride.seconds * frame / cut->intervals, error))
            return false;
    join_ends(recorder->cycle);
    recorder->cycle->velocity = measure_velocity(recorder->cycle);
    return true;
}

/* Walks the stride again, a tick at a time. The first leg's landing opens the cycle. */
static bool list_footfalls(Recorder *recorder, const Pace *pace, const Cut *cut,
                           amble_error *error) {
    g_auto(Treadmill) treadmill = {0};
    if (!amb_treadmill_start(&treadmill, pace, error))
        return false;
    amb_treadmill_play_to(&treadmill, cut->stride.start);
    amble_world_set_origin(treadmill.world, amb_treadmill_state(&treadmill).position, NULL);
    Cycle *cycle = recorder->cycle;
    unsigned planted = cycle->planted[0] & ~1u;
    int ticks = MAX((int)lround(cut->stride.seconds * AMBLE_TICK_RATE), 1);
    for (int tick = 0; tick <= ticks; tick++) {
        amb_treadmill_play_to(&treadmill, cut->stride.start + cut->stride.seconds * tick / ticks);
        for (int leg = tick == ticks; leg < amble_rig_leg_count(pace->rig); leg++) {
            Footfall footfall;
            if (!amb_find_footfall(treadmill.world, treadmill.walker, leg, &planted, &footfall))
                continue;
            footfall.time = cycle->duration * tick / ticks;
            footfall.place = amble_matrix_apply(&recorder->to_start, footfall.place);
            g_array_append_val(cycle->footfalls, footfall);
        }
    }
    return true;
}

/* ---- Standing -------------------------------------------------------------------------------- */

/* One breath, played forward and then backward. It slows to a stop at each end, so it has no seam,
 * and every frame is a pose that the walker really had. */
static bool record_breath(Recorder *recorder, const Pace *pace, int intervals, amble_error *error) {
    double breath = BREATH * amb_pace_beat(pace);
    if (!start_recording(recorder, pace, breath, error))
        return false;
    Cycle *cycle = recorder->cycle;
    for (int frame = 0; 2 * frame <= intervals; frame++) {
        double share = (1 - cos(2 * G_PI * frame / intervals)) / 2;
        if (!record_frame(recorder, frame, breath * (1 + share), error))
            return false;
        copy_frame(cycle, frame, intervals - frame);
        cycle->placements[intervals - frame] = cycle->placements[frame];
    }
    return true;
}

static void cut_breath(Pace *pace, double fps, Cut *cut) {
    if (pace->style.idle == 0)
        pace->style.idle = 1;
    cut->intervals = intervals_in(2 * BREATH * amb_pace_beat(pace), fps);
    cut->duration = cut->intervals / fps;
}

/* ---- The whole ------------------------------------------------------------------------------- */

static Cycle *blank_cycle(const Cut *cut, int bone_count) {
    Cycle *cycle = g_new(Cycle, 1);
    int frames = cut->intervals + 1;
    *cycle = (Cycle){.frame_count = frames,
                     .bone_count = bone_count,
                     .duration = cut->duration,
                     .placements = g_new0(amble_transform, frames),
                     .bones = g_new0(amble_transform, (size_t)frames * (size_t)bone_count),
                     .planted = g_new0(unsigned, frames),
                     .footfalls = g_array_new(FALSE, FALSE, sizeof(Footfall))};
    return cycle;
}

Cycle *amb_cycle_create(const Performer *performer, const amble_style *style,
                        const amble_loop *loop, double fps, amble_error *error) {
    Pace pace = {performer->model->rig, performer->scale, *style, loop->gait, loop->command};
    bool stands = pace.command.speed == 0 && pace.command.turn == 0 && pace.command.strafe == 0;
    Cut cut = {0};
    if (stands)
        cut_breath(&pace, fps, &cut);
    else if (!cut_walk(&pace, fps, &cut, error))
        return NULL;
    if ((double)cut.intervals * performer->bone_count > MAX_KEYS) {
        set_error(error, AMBLE_LIMIT,
                  "%d frames of %d bones are too many; a loop holds %.0f of the two multiplied",
                  cut.intervals + 1, performer->bone_count, MAX_KEYS);
        return NULL;
    }
    Recorder recorder = {.cycle = blank_cycle(&cut, performer->bone_count)};
    amb_performer_init(&recorder.performer, performer->model);
    bool recorded = stands ? record_breath(&recorder, &pace, cut.intervals, error)
                           : record_walk(&recorder, &pace, &cut, error) &&
                                 list_footfalls(&recorder, &pace, &cut, error);
    amb_performer_clear(&recorder.performer);
    amb_treadmill_clear(&recorder.treadmill);
    if (!recorded)
        g_clear_pointer(&recorder.cycle, amb_cycle_destroy);
    return recorder.cycle;
}

void amb_cycle_destroy(Cycle *cycle) {
    if (!cycle)
        return;
    g_free(cycle->placements);
    g_free(cycle->bones);
    g_free(cycle->planted);
    g_array_unref(cycle->footfalls);
    g_free(cycle);
}

/* To four places, and never a negative zero. */
static double rounded(float rate) {
    return round(rate * 1e4) / 1e4 + 0.0;
}

json_t *amb_cycle_describe(const Cycle *cycle) {
    return json_pack("{s:b, s:f, s:f, s:f, s:s}", "loop", true, "speed",
                     rounded(cycle->velocity.speed), "turn", rounded(cycle->velocity.turn),
                     "strafe", rounded(cycle->velocity.strafe), "gait",
                     amble_gait_name(cycle->gait));
}

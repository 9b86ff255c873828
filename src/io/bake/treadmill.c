#include "io/bake/treadmill.h"
#include "model/contents.h"

#include <math.h>

static const double SETTLING = 8, WATCHING = 12; /* beats */
static const float ALIKE = 1e-4f;                /* leg lengths */
static const double JUST_AFTER = 1e-4;           /* seconds past a landing, to be sure of it */
/* Feet lift on whole ticks, so at some speeds long and short strides take turns and none repeats.
 * A slightly different length of stride then finds a rhythm that does. */
static const float STRIDE_NUDGES[] = {1, 0.99f, 1.01f, 0.98f, 1.02f, 0.97f, 1.03f, 0.955f, 1.045f};

bool amb_treadmill_start(Treadmill *treadmill, const Pace *pace, amble_error *error) {
    amble_world_def plane = amble_world_defaults();
    amble_walker_def def = amble_walker_defaults(pace->rig);
    def.height = pace->scale * amble_rig_height(pace->rig);
    def.command = pace->command;
    treadmill->world = amble_world_create(&plane, error);
    treadmill->walker = treadmill->world ? amble_walker_add(treadmill->world, &def, error) : 0;
    return treadmill->walker &&
           amble_walker_set_gait(treadmill->world, treadmill->walker, pace->gait, error) &&
           amble_walker_set_style(treadmill->world, treadmill->walker, &pace->style, error);
}

void amb_treadmill_clear(Treadmill *treadmill) {
    amble_world_destroy(treadmill->world);
}

void amb_treadmill_play_to(Treadmill *treadmill, double time) {
    amble_world_step(treadmill->world, fmax(time - amble_world_time(treadmill->world), 0), NULL);
}

amble_walker_state amb_treadmill_state(const Treadmill *treadmill) {
    amble_walker_state state = {.size = sizeof state};
    amble_walker_get_state(treadmill->world, treadmill->walker, &state, NULL);
    return state;
}

static float leg_length_of(const Pace *pace) {
    return pace->scale * amble_rig_leg_length(pace->rig);
}

double amb_pace_beat(const Pace *pace) {
    return sqrt((double)leg_length_of(pace));
}

/* Moves the joints' places in `shape`, which are seen from the walker's own, to where they are now.
 * Gives the longest move. */
static float update_shape(Treadmill *treadmill, amble_vec3 *shape, int count) {
    amble_walker_state state = amb_treadmill_state(treadmill);
    amble_world_set_origin(treadmill->world, state.position, NULL);
    const amble_matrix *joints = amble_walker_matrices(treadmill->world, treadmill->walker);
    float heading = state.heading * (float)G_PI / 180, longest = 0;
    for (int i = 0; i < count; i++) {
        float x = joints[i].m[0][3], z = joints[i].m[2][3];
        amble_vec3 now = {x * cosf(heading) - z * sinf(heading), joints[i].m[1][3],
                          x * sinf(heading) + z * cosf(heading)};
        float move = hypotf(hypotf(now.x - shape[i].x, now.y - shape[i].y), now.z - shape[i].z);
        longest = fmaxf(longest, move);
        shape[i] = now;
    }
    return longest;
}

/* Its mismatch is infinite if the first leg never takes a whole stride. */
static Stride watch_strides(Treadmill *treadmill, const Pace *pace) {
    int joint_count = amble_rig_joint_count(pace->rig);
    g_autofree amble_vec3 *shape = NEW_ITEMS(amble_vec3, joint_count);
    long first = lround(SETTLING * amb_pace_beat(pace) * AMBLE_TICK_RATE);
    long last = first + lround(WATCHING * amb_pace_beat(pace) * AMBLE_TICK_RATE);
    Stride best = {.mismatch = INFINITY};
    double lifted = NAN, landed = NAN;
    amble_step step = {.size = sizeof step};
    for (long tick = first; tick <= last && best.mismatch > ALIKE; tick++) {
        double time = (double)tick / AMBLE_TICK_RATE;
        uint32_t number = step.number;
        amb_treadmill_play_to(treadmill, time);
        amble_walker_get_step(treadmill->world, treadmill->walker, 0, &step, NULL);
        if (tick > first && step.number != number)
            lifted = time;
        double landing = lifted + step.duration + JUST_AFTER;
        if (!(landing < (double)(tick + 1) / AMBLE_TICK_RATE))
            continue;
        amb_treadmill_play_to(treadmill, landing);
        float mismatch = update_shape(treadmill, shape, joint_count) / leg_length_of(pace);
        if (!isnan(landed) && mismatch < best.mismatch)
            best = (Stride){landed, landing - landed, mismatch};
        landed = landing;
        lifted = NAN;
    }
    return best;
}

bool amb_find_stride(Pace *pace, Stride *stride, amble_error *error) {
    const Pace asked = *pace;
    *stride = (Stride){.mismatch = INFINITY};
    for (size_t i = 0; i < G_N_ELEMENTS(STRIDE_NUDGES) && stride->mismatch > ALIKE; i++) {
        Pace nudged = asked;
        nudged.style.stride *= STRIDE_NUDGES[i];
        if (!amble_style_check(&nudged.style, NULL))
            continue;
        g_auto(Treadmill) treadmill = {0};
        if (!amb_treadmill_start(&treadmill, &nudged, error))
            return false;
        Stride found = watch_strides(&treadmill, &nudged);
        if (found.mismatch < stride->mismatch) {
            *stride = found;
            *pace = nudged;
        }
    }
    return isfinite(stride->mismatch) ||
           FAIL(error, AMBLE_INVALID,
                "the walker takes no steady steps this slowly; ask for more, or for 0 to stand");
}

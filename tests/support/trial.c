#include "support/trial.h"

#include <stdlib.h>

#define CONTACT_GAP 0.002f /* leg lengths: this near the ground is touching it */
#define LIFTING_RUN 3 /* a foot that lifts or lands more steeply than 1 in this is not sliding */
/* as a cosine: a point over a steeper face is not about to touch it */
#define STEEPEST_FLOOR 0.5f

enum {
    TRIAL_EVENTS = 256
};

const char *trial_body(int index) {
    static const char *const bodies[] = {"human", "mech", "quadruped", "hexapod"};
    return index >= 0 && index < 4 ? bodies[index] : NULL;
}

float leg_length_of(const char *body) {
    amble_rig *rig = amble_rig_builtin(body, NULL, NULL);
    float leg = amble_rig_leg_length(rig);
    amble_rig_destroy(rig);
    return leg;
}

amble_walker_state trial_state(const Trial *trial) {
    amble_walker_state state = {.size = sizeof state};
    assert_true(amble_walker_get_state(trial->world, trial->walker, &state, NULL));
    return state;
}

amble_step trial_step(const Trial *trial, int leg) {
    amble_step step = {.size = sizeof step};
    assert_true(amble_walker_get_step(trial->world, trial->walker, leg, &step, NULL));
    return step;
}

Vec trial_pelvis(const Trial *trial) {
    return trial->now.joints[0].origin;
}

Vec trial_foot(const Trial *trial, int leg) {
    return trial->now.joints[amble_rig_leg(trial->rig, leg)->foot].origin;
}

/* ---- One frame by itself ---- */

#define NOTE(trial, figure, value) note(trial, &(trial)->worst.figure, &(trial)->when.figure, value)

static void note(const Trial *trial, float *worst, float *when, float value) {
    if (value > *worst) {
        *worst = value;
        *when = (float)amble_world_time(trial->world);
    }
}

/* Leg lengths from the ground to a spot, taking the ground to be no steeper than `upright`. */
static float gap_of(const Trial *trial, const Sighting *sighting, int spot, float upright) {
    const amble_hit *hit = &sighting->hits[spot];
    float radius = trial->surface.spots[spot].radius * trial->scale;
    float cosine = at_least(hit->normal.y, upright);
    /* A riser ends at its top, so over one a ball is judged by its lowest point. */
    float gap = (sighting->points[spot].y - hit->height) * cosine -
                radius * (hit->normal.y < STEEPEST_FLOOR ? cosine : 1);
    return isnan(gap) ? INFINITY : gap / trial->leg;
}

static void sight_joints(Trial *trial) {
    const amble_matrix *matrices = amble_walker_matrices(trial->world, trial->walker);
    bool is_finite = true;
    for (int i = 0, count = amble_rig_joint_count(trial->rig); i < count; i++) {
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 4; column++)
                is_finite &= isfinite(matrices[i].m[row][column]) != 0;
        trial->now.joints[i] = frame_from(&matrices[i]);
    }
    assert_true(is_finite);
}

static void sight(Trial *trial) {
    sight_joints(trial);
    Sighting *now = &trial->now;
    const Surface *surface = &trial->surface;
    amble_vec3 points[MAX_SPOTS];
    for (int i = 0; i < surface->spot_count;) {
        int joint = surface->spots[i].joint;
        Frame frame = now->joints[joint];
        for (; i < surface->spot_count && surface->spots[i].joint == joint; i++) {
            now->points[i] = placed(frame, surface->spots[i].point);
            points[i] = vec3_from(now->points[i]);
        }
    }
    /* A mesh is not solid, so a foot that has sunk sees its floor only from above. */
    for (int leg = 0; amble_ground_mesh(trial->ground) && leg < trial->leg_count; leg++)
        for (int i = 0; i < surface->soles[leg].count; i++)
            points[surface->soles[leg].spots[i]].y += 0.2f * trial->leg;
    assert_true(amble_ground_query(trial->ground, amble_world_origin(trial->world), points,
                                   now->hits, surface->spot_count, NULL));
    NOTE(trial, overlap, leg_overlap(surface, now->joints, trial->scale) / trial->leg);
}

static void measure_gaps(Trial *trial) {
    Sighting *now = &trial->now;
    const Surface *surface = &trial->surface;
    for (int i = 0; i < surface->spot_count; i++)
        if (now->points[i].y < now->hits[i].height || surface->spots[i].radius > 0)
            NOTE(trial, penetration, -gap_of(trial, now, i, 0));
    now->lowest_gap = INFINITY;
    for (int leg = 0; leg < trial->leg_count; leg++) {
        float gap = INFINITY;
        for (int i = 0; i < surface->soles[leg].count; i++)
            gap = lesser(gap, gap_of(trial, now, surface->soles[leg].spots[i], STEEPEST_FLOOR));
        now->gaps[leg] = gap;
        now->lowest_gap = lesser(now->lowest_gap, gap);
        if (trial_step(trial, leg).planted)
            NOTE(trial, floating, gap);
    }
}

static void measure_bones(Trial *trial) {
    for (int i = 1; i < amble_rig_joint_count(trial->rig); i++) {
        const amble_joint *joint = amble_rig_joint(trial->rig, i);
        Vec end = placed(trial->now.joints[joint->parent], frame_from(&joint->attachment).origin);
        NOTE(trial, stretch, length(subtract(trial->now.joints[i].origin, end)) / trial->leg);
    }
}

/* ---- From one frame to the next ---- */

/* A foot that rolls has a point that stays put, so it has slid as far as its stillest one. */
static float slide_of(const Trial *trial, int leg) {
    const Sighting *before = &trial->before, *now = &trial->now;
    if (before->gaps[leg] > CONTACT_GAP || now->gaps[leg] > CONTACT_GAP)
        return 0;
    float least = INFINITY;
    for (int spot = 0; spot < trial->surface.soles[leg].count && least > 0; spot++) {
        int i = trial->surface.soles[leg].spots[spot];
        float to = gap_of(trial, now, i, STEEPEST_FLOOR);
        if (to > CONTACT_GAP)
            continue;
        float from = clamp(gap_of(trial, before, i, STEEPEST_FLOOR), 0, CONTACT_GAP);
        Vec moved = subtract(now->points[i], before->points[i]);
        least = fminf(least, hypotf(moved.x, moved.z) / trial->leg -
                                 LIFTING_RUN * fabsf(fmaxf(to, 0) - from));
    }
    return fmaxf(least, 0);
}

/* The axis of the turn from one basis to another, as long as its angle. */
static Vec turn_between(Basis from, Basis to, float scale) {
    Vec sine = add(add(cross(from.x, to.x), cross(from.y, to.y)), cross(from.z, to.z));
    float trace = dot(from.x, to.x) + dot(from.y, to.y) + dot(from.z, to.z);
    return scaled(normalized(sine), atan2f(length(sine), trace - square(scale)));
}

static void measure_motion(Trial *trial) {
    const Sighting *before = &trial->before;
    Sighting *now = &trial->now;
    float per_second = (float)(1 / now->seconds);
    /* An acceleration needs three frames. */
    float per_change = before->seconds > 0 ? (float)(2 / (now->seconds + before->seconds)) : 0;
    now->velocity = scaled(subtract(now->joints[0].origin, before->joints[0].origin), per_second);
    NOTE(trial, jolt, length(subtract(now->velocity, before->velocity)) * per_change / ONE_G);
    for (int leg = 0; leg < trial->leg_count; leg++) {
        const amble_leg *bones = amble_rig_leg(trial->rig, leg);
        for (int i = 0; i < bones->joint_count - 1; i++) {
            int joint = bones->joints[i];
            now->spins[joint] = scaled(
                turn_between(before->joints[joint].basis, now->joints[joint].basis, trial->scale),
                per_second);
            float change = length(subtract(now->spins[joint], before->spins[joint]));
            NOTE(trial, snap, change * per_change * trial->leg);
        }
        NOTE(trial, slide, trial->worst.slide + slide_of(trial, leg));
    }
}

void trial_cut(Trial *trial) {
    trial->now.seconds = 0;
    sight(trial);
    measure_gaps(trial);
    measure_bones(trial);
}

static void remember(Trial *trial) {
    const Sighting *now = &trial->now;
    Sighting *before = &trial->before;
    size_t spots = (size_t)trial->surface.spot_count;
    size_t joints = (size_t)amble_rig_joint_count(trial->rig);
    memcpy(before->points, now->points, spots * sizeof *now->points);
    memcpy(before->hits, now->hits, spots * sizeof *now->hits);
    memcpy(before->joints, now->joints, joints * sizeof *now->joints);
    memcpy(before->spins, now->spins, joints * sizeof *now->spins);
    memcpy(before->gaps, now->gaps, sizeof now->gaps);
    before->velocity = now->velocity;
    before->lowest_gap = now->lowest_gap;
    before->seconds = now->seconds;
}

void trial_frame(Trial *trial) {
    remember(trial);
    assert_true(amble_world_step(trial->world, trial->frame_time, NULL));
    trial_cut(trial);
    trial->now.seconds = trial->frame_time;
    measure_motion(trial);
}

void trial_run(Trial *trial, double seconds) {
    for (long frame = lround(seconds / trial->frame_time); frame > 0; frame--)
        trial_frame(trial);
}

/* ---- Setting up and judging ---- */

void trial_command(Trial *trial, float speed, float turn, float strafe) {
    amble_command command = {speed * trial->pace, turn, strafe * trial->pace};
    assert_true(amble_walker_command(trial->world, trial->walker, command, NULL));
}

static Vec from_origin(const Trial *trial, amble_point place) {
    amble_point origin = amble_world_origin(trial->world);
    return (Vec){(float)(place.x - origin.x), (float)(place.y - origin.y),
                 (float)(place.z - origin.z)};
}

void trial_move_support(Trial *trial, uint32_t support, amble_placement from, amble_placement to) {
    assert_true(amble_world_move_support(trial->world, support, from, to, NULL));
    Turn turn = turn_of((to.heading - from.heading) * RADIANS_PER_DEGREE);
    Frame move = {turned_y(identity_basis(), turn), from_origin(trial, to.position)};
    Vec pivot = from_origin(trial, from.position);
    Sighting *now = &trial->now;
    for (int i = 0; i < trial->surface.spot_count; i++) {
        if (now->hits[i].support != support)
            continue;
        now->points[i] = placed(move, subtract(now->points[i], pivot));
        now->hits[i].height += (float)(to.position.y - from.position.y);
    }
}

Trial *trial_begin_with(amble_rig *rig, amble_ground *ground, amble_walker_def def) {
    Trial *trial = calloc(1, sizeof *trial);
    if (!trial)
        abort();
    amble_world_def world = amble_world_defaults();
    world.ground = trial->ground = ground;
    world.origin = (amble_point){def.at.x, 0, def.at.z};
    world.max_events = TRIAL_EVENTS;
    def.rig = trial->rig = rig;
    trial->world = amble_world_create(&world, NULL);
    trial->walker = amble_walker_add(trial->world, &def, NULL);
    trial->scale = trial_state(trial).scale;
    trial->leg_count = amble_rig_leg_count(rig);
    trial->leg = amble_rig_leg_length(rig) * trial->scale;
    trial->beat = sqrtf(trial->leg);
    trial->pace = amble_rig_pace(rig, def.height);
    trial->frame_time = TICK;
    survey_surface(rig, &trial->surface);
    trial_cut(trial);
    return trial;
}

Trial *trial_begin(const char *body, amble_ground *ground) {
    return trial_begin_with(amble_rig_builtin(body, NULL, NULL), ground,
                            amble_walker_defaults(NULL));
}

void trial_end(Trial *trial) {
    const Figures *worst = &trial->worst;
    if (getenv("AMBLE_TRIAL_LOG"))
        print_message("%-10s slide %.4f  penetration %.4f  floating %.4f  snap %4.0f  jolt %4.1f  "
                      "overlap %.3f  stretch %.5f\n",
                      amble_rig_name(trial->rig), worst->slide, worst->penetration, worst->floating,
                      worst->snap, worst->jolt, worst->overlap, worst->stretch);
    amble_world_destroy(trial->world);
    amble_ground_destroy(trial->ground);
    amble_rig_destroy(trial->rig);
    free(trial);
}

Figures usual_limits(void) {
    return (Figures){.slide = 0.02f,
                     .penetration = 0.01f,
                     .floating = 0.01f,
                     .snap = 600,
                     .jolt = 4,
                     .overlap = 0.02f,
                     .stretch = 1e-4f};
}

static bool holds(const Trial *trial, const char *name, float worst, float when, float limit) {
    if (worst > limit)
        print_error("%s: %s is %g at %.3f s, and its limit is %g\n", amble_rig_name(trial->rig),
                    name, worst, when, limit);
    return worst <= limit;
}

#define HOLDS(figure) holds(trial, #figure, trial->worst.figure, trial->when.figure, limits.figure)

bool is_within(const Trial *trial, Figures limits) {
    int held = HOLDS(slide) + HOLDS(penetration) + HOLDS(floating) + HOLDS(snap) + HOLDS(jolt) +
               HOLDS(overlap) + HOLDS(stretch);
    return held == sizeof(Figures) / sizeof(float);
}

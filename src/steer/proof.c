/* Rehearsing a route, to see that the walker gets there, and how cleanly. */
#include "gait/tick/tick.h"
#include "ground/ground.h"
#include "steer/search.h"

#define LEAVING_ROOM 0.5    /* gait units in which a walker may brush what it starts beside */
#define WORST_STUMBLE 0.04f /* gait units; a route with a deeper one is no route */
#define HOLD_UP 0.02f       /* the stumble that being blocked for a moment is as bad as */
#define SWAY_ROOM 0.04f     /* gait units all round a walking biped */
#define SWING_ROOM 0.1f     /* and before it, for its arms and knees */

enum {
    SOLE_POINTS = 6, /* each side of its heel, ball and tip */
    TICKS_A_FIT = 4, /* between looks at whether the body has room */
};

static void outline_sole(const Limb *limb, const FootTarget *foot, Vec *points) {
    const Sole *sole = &limb->sole;
    Vec heel = placed(foot->ankle, (Vec){0, -sole->ankle_height, sole->heel});
    Vec ball = placed(foot->ankle, (Vec){0, sole->ball_height - sole->ankle_height, sole->ball});
    ball = add_scaled(ball, foot->toe.y, -sole->ball_height);
    Vec tip = add_scaled(ball, foot->toe.z, sole->tip - sole->ball);
    const Vec along[] = {heel, ball, tip};
    for (int i = 0; i < SOLE_POINTS; i++)
        points[i] = add_scaled(along[i / 2], foot->ankle.basis.x, i % 2 ? sole->left : sole->right);
}

/* How deep its deepest foot is in the ground, as when a toe catches on a step. */
static float stumble_of(const Scout *scout, const Subject *subject) {
    Targets targets;
    gait_targets(subject->gait, subject->body, 0, &targets);
    Vec points[AMBLE_MAX_LEGS * SOLE_POINTS];
    amble_vec3 eyes[AMBLE_MAX_LEGS * SOLE_POINTS] = {0};
    float heights[AMBLE_MAX_LEGS * SOLE_POINTS], deepest = 0;
    int count = 0;
    for (int limb = 0; limb < subject->body->limb_count; limb++, count += SOLE_POINTS)
        outline_sole(&subject->body->limbs[limb], &targets.feet[limb], points + count);
    for (int i = 0; i < count; i++)
        eyes[i] =
            vec3_from(scaled(add(points[i], (Vec){0, scout->limits.step_up, 0}), scout->unit));
    amb_ground_heights(scout->ground, subject->planner->anchor, eyes, heights, count);
    for (int i = 0; i < count; i++)
        deepest = greater(heights[i] / scout->unit - points[i].y, deepest);
    return deepest;
}

/* A biped takes more room than it does standing: it sways, and swings its arms and knees. */
static bool fits_in_motion(const Scout *scout, const Subject *subject, amble_point place) {
    const Root *root = &subject->gait->root;
    Scout moving = *scout;
    if (is_biped(subject->body)) {
        moving.flank += SWAY_ROOM;
        moving.front += SWAY_ROOM + SWING_ROOM * at_most(root_effort(root), 1);
    }
    return amb_fits(&moving, place, root->heading);
}

static bool has_left(const Quest *quest, amble_point place) {
    return flat_distance(flat_of(quest->start), flat_of(place)) >
           LEAVING_ROOM * (double)quest->scout.unit;
}

Proof amb_prove(const Quest *quest, const amble_path *path) {
    amble_trip_def trip = amble_trip_defaults(path);
    trip.speed = quest->speed;
    Rehearsal rehearsal;
    amb_begin_rehearsal(&rehearsal, &(Pilot){0}, quest->subject, quest->tick);
    amb_begin_trip(&rehearsal.pilot, &rehearsal.subject, &trip, path->proven_on != NULL,
                   quest->tick);
    Proof proof = {.trouble = quest->start};
    amble_point place = quest->start;
    bool must_fit = false;
    for (int64_t tick = 0; amb_rehearse_for(&rehearsal, 1); tick++) {
        place = amb_report_state(&rehearsal.subject, 0).position;
        bool is_away = has_left(quest, place);
        float stumble = is_away ? stumble_of(&quest->scout, &rehearsal.subject) : 0;
        if (stumble > WORST_STUMBLE)
            return (Proof){.trouble = place};
        stumble = greater(stumble, is_away && rehearsal.planner.blocked ? HOLD_UP : 0);
        if (stumble > proof.stumble)
            proof = (Proof){.stumble = stumble, .trouble = place};
        if (tick % TICKS_A_FIT > 0)
            continue;
        bool fits = fits_in_motion(&quest->scout, &rehearsal.subject, place);
        must_fit = must_fit || fits || is_away;
        if (must_fit && !fits)
            return (Proof){.trouble = place};
    }
    /* A walk of more than a day is taken on trust from then on. */
    bool is_there = rehearsal.pilot.task != TASK_DONE || __builtin_isnan(quest->goal.y) ||
                    amb_is_same_floor(quest, place.y, quest->goal.y);
    proof.arrives =
        is_there && !amb_has_given_up(&rehearsal.pilot, &rehearsal.subject, rehearsal.tick);
    proof.trouble = proof.arrives ? proof.trouble : place;
    return proof;
}

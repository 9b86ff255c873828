/* Tries a skeleton's rig before handing it over: that it can walk, and how fast a robot's motors
 * will let it. A robot starts, walks and stops on level ground, at a range of commands. */
#include "base/memory.h"
#include "gait/plan/plan.h"
#include "gait/pose/joint.h"
#include "rig/rig.h"

#define USABLE_SPEED 0.8f  /* of a joint's top speed; the rest is for slopes and rough ground */
#define BRISK_PACE 1.4f    /* of the natural one */
#define BRISK_TURN 0.4f    /* radians a second */
#define BRISK_STRAFE 0.25f /* metres a second */

enum {
    MOVING_TICKS = 150,
    STOPPING_TICKS = 90,
};

typedef struct {
    const amble_rig *rig;
    const Body *body;
    float *positions; /* of each joint, at the last tick */
} Rehearsal;

static float position_of(const Link *link, const Targets *targets, const Positions *legs) {
    if (link->kind == LINK_AXLE)
        return axle_position(link, legs);
    return link->swivel_count > 0 ? swivel_angle(&link->swivels[0], targets->signals) : 0;
}

/* Notes where every joint is, and returns the strain of its coming there in one tick. */
static float take_pose(const Rehearsal *rehearsal, const Gait *gait) {
    const Body *body = rehearsal->body;
    Targets targets;
    Positions legs[AMBLE_MAX_LEGS];
    gait_targets(gait, body, 0, &targets);
    solve_linkages(body, &targets, legs);
    float strain = 0;
    for (int i = 0; i < body->link_count; i++) {
        const amble_joint *joint = &rehearsal->rig->joints[i];
        float position = position_of(&body->links[i], &targets, legs);
        float rate = absolute(position - rehearsal->positions[i]) / gait->tick.seconds;
        rate *= joint->kind == AMBLE_SLIDE ? body->leg_length : 1 / RADIANS_PER_DEGREE;
        rehearsal->positions[i] = position;
        if (joint->top_speed > 0)
            strain = greater(strain, rate / (USABLE_SPEED * joint->top_speed));
    }
    return strain;
}

/* At the size at which a gait unit is a metre, so that the gait's seconds are real ones. */
static float strain_of(const Rehearsal *rehearsal, amble_command command) {
    Planner planner;
    Gait gait;
    Subject subject = {rehearsal->body, NULL, &planner, &gait};
    amb_stand(&subject, (amble_placement){0}, 1 / rehearsal->body->leg_length, 0);
    take_pose(rehearsal, &gait);
    float strain = 0;
    for (int tick = 1; tick <= MOVING_TICKS + STOPPING_TICKS; tick++) {
        if (tick == 1 || tick == MOVING_TICKS) {
            planner.command = tick == 1 ? command : (amble_command){0, 0, 0};
            amb_request_plan(&planner, tick);
        }
        gait_advance(&gait);
        if (planner.due <= tick)
            amb_plan(&subject, tick);
        strain = greater(strain, take_pose(rehearsal, &gait));
    }
    return strain;
}

static float strain_of_move(const Rehearsal *rehearsal, Manoeuvre move, float rate) {
    if (move == TURNING)
        return strain_of(rehearsal, (amble_command){.turn = rate / RADIANS_PER_DEGREE});
    if (move == GOING_ASIDE)
        return strain_of(rehearsal, (amble_command){.strafe = rate});
    return strain_of(rehearsal, (amble_command){.speed = move == GOING_BACK ? -rate : rate});
}

/* The levels crowd toward the slow end, where a robot's limits mostly fall. */
static void rehearse_move(const Rehearsal *rehearsal, Manoeuvre move, float brisk, float top,
                          Strain *strain) {
    float worst = 0;
    for (int i = 0; i < STRAIN_LEVELS; i++) {
        float rate = mix(lesser(brisk, top), top, square((float)i / (STRAIN_LEVELS - 1)));
        worst = greater(worst, strain_of_move(rehearsal, move, rate));
        strain->rates[move][i] = rate;
        strain->strains[move][i] = worst;
    }
    strain->least_second = greater(strain->least_second, strain->strains[move][0]);
}

static bool has_top_speeds(const amble_rig *rig) {
    for (int i = 0; i < rig->joint_count; i++)
        if (rig->joints[i].top_speed > 0)
            return true;
    return false;
}

static bool rehearse(amble_rig *rig, const Body *body, amble_error *error) {
    if (!has_top_speeds(rig))
        return true;
    Rehearsal rehearsal = {
        rig, body, amb_allocate(&rig->allocator, (size_t)rig->joint_count, sizeof(float), error)};
    if (!rehearsal.positions)
        return false;
    amble_command top = amb_free_limits(body, 1);
    rehearse_move(&rehearsal, GOING_AHEAD, BRISK_PACE * amb_natural_pace(body), top.speed,
                  &rig->strain);
    rehearse_move(&rehearsal, GOING_BACK, amb_natural_pace(body), top.speed, &rig->strain);
    rehearse_move(&rehearsal, TURNING, BRISK_TURN, top.turn, &rig->strain);
    rehearse_move(&rehearsal, GOING_ASIDE, BRISK_STRAFE, top.strafe, &rig->strain);
    amb_release(&rig->allocator, rehearsal.positions);
    return true;
}

amble_rig *amble_rig_from_skeleton(const amble_skeleton_def *def, amble_error *error) {
    amble_rig *rig = amb_rig_from_skeleton(def, error);
    if (!rig)
        return NULL;
    Body *body = amb_body_compile(rig, &rig->allocator, error);
    bool walks = body && rehearse(rig, body, error);
    amb_release(&rig->allocator, body);
    if (walks)
        return rig;
    amble_rig_destroy(rig);
    return NULL;
}

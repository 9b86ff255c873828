/* Tries a skeleton's rig before handing it over: that it can walk, and how fast a robot's motors
 * will let it. A robot starts, walks and stops on level ground, at a range of commands. */
#include "base/memory.h"
#include "gait/plan/plan.h"
#include "gait/plan/strain.h"
#include "gait/tick/tick.h"
#include "rig/rig.h"

/* The least that a robot must manage. If its motors cannot, its whole gait is slowed. */
#define BRISK_PACE 1.4f    /* of the natural one, for more legs than two */
#define BRISK_TURN 0.4f    /* radians a second */
#define BRISK_STRAFE 0.25f /* metres a second */

enum {
    SAMPLE_TICKS = 2,    /* between two looks at the motors, each of which costs a pose */
    MOVING_TICKS = 150,  /* to set off and make a few steady strides */
    STOPPING_TICKS = 40, /* and then to brake */
};

/* At the size at which a gait unit is a metre, so that the gait's seconds are real ones. */
static float strain_of(const Body *body, amble_command command) {
    Planner planner;
    Gait gait;
    Subject subject = {body, NULL, &planner, &gait};
    amb_stand(&subject, (amble_placement){0}, 1 / body->leg_length, 0);
    float strain = 0;
    for (int tick = 1; tick <= MOVING_TICKS + STOPPING_TICKS; tick++) {
        if (tick == 1 || tick == MOVING_TICKS) {
            planner.command = tick == 1 ? command : (amble_command){0, 0, 0};
            amb_request_plan(&planner, tick);
        }
        gait_advance(&gait);
        if (planner.due <= tick)
            amb_plan(&subject, tick);
        if (tick % SAMPLE_TICKS == 0)
            strain = greater(strain, amb_motor_strain(body, (const float *)&gait));
    }
    return strain;
}

static float strain_of_move(const Body *body, Manoeuvre move, float rate) {
    if (move == TURNING)
        return strain_of(body, (amble_command){.turn = rate / RADIANS_PER_DEGREE});
    if (move == GOING_ASIDE)
        return strain_of(body, (amble_command){.strafe = rate});
    return strain_of(body, (amble_command){.speed = move == GOING_BACK ? -rate : rate});
}

/* The levels crowd toward the slow end, where a robot's limits mostly fall. */
static void rehearse_move(const Body *body, Manoeuvre move, float brisk, float top,
                          Strain *strain) {
    float worst = 0;
    for (int i = 0; i < STRAIN_LEVELS; i++) {
        float rate = mix(lesser(brisk, top), top, square((float)i / (STRAIN_LEVELS - 1)));
        worst = greater(worst, strain_of_move(body, move, rate));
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

static void rehearse(const Body *body, Strain *strain) {
    amble_command top = amb_free_limits(body, 1);
    float pace = amb_natural_pace(body);
    rehearse_move(body, GOING_AHEAD, (is_biped(body) ? 1 : BRISK_PACE) * pace, top.speed, strain);
    rehearse_move(body, GOING_BACK, pace, top.speed, strain);
    rehearse_move(body, TURNING, BRISK_TURN, top.turn, strain);
    rehearse_move(body, GOING_ASIDE, BRISK_STRAFE, top.strafe, strain);
}

amble_rig *amble_rig_from_skeleton(const amble_skeleton_def *def, amble_error *error) {
    amble_rig *rig = amb_rig_from_skeleton(def, error);
    if (!rig)
        return NULL;
    Body *body = amb_body_compile(rig, &rig->allocator, error);
    if (!body) {
        amble_rig_destroy(rig);
        return NULL;
    }
    if (has_top_speeds(rig))
        rehearse(body, &rig->strain);
    amb_release(&rig->allocator, body);
    return rig;
}

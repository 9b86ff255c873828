#include "scene/march.h"

#include "model/failure.h"

#include <math.h>

/* Of a body's own cycle: the slowest beat that it is given, and the quickest that the first rig
 * takes to keep in step with another. */
static const float SLOWEST_CYCLE = 1.1f, QUICKEST_CYCLE = 0.7f;
static const double FIRST_FOOTFALL = 0.55; /* cycles after setting off */
static const double FOOTFALLS_PER_CYCLE = 2, SECONDS_PER_MINUTE = 60;

float amb_effort_of(amble_command command) {
    return sqrtf(command.speed * command.speed + command.strafe * command.strafe);
}

/* The shortest sets it, since a long leg can take short steps and a short one cannot take long. */
static float cycle_for(const Troop *troop, float speed) {
    const amble_scene_walker *walker = troop->walker;
    if (walker->cadence > 0)
        return (float)(FOOTFALLS_PER_CYCLE * SECONDS_PER_MINUTE / walker->cadence);
    float first = amble_rig_cycle(troop->breeds[0].model->rig, troop->breeds[0].shortest, speed);
    float cycle = first;
    for (const Breed *breed = troop->breeds; breed < troop->breeds + troop->breed_count; breed++) {
        float own = amble_rig_cycle(breed->model->rig, breed->shortest, speed);
        cycle = own >= QUICKEST_CYCLE * first ? fminf(cycle, own) : cycle;
    }
    return cycle * fminf(walker->style.stride, 1);
}

/* A much larger or smaller body takes every other beat, or two steps to each. */
static float cycle_of_breed(const Breed *breed, float cycle, float speed) {
    float slowest = SLOWEST_CYCLE * amble_rig_cycle(breed->model->rig, breed->shortest, speed);
    while (slowest > 0 && cycle > slowest)
        cycle /= 2;
    while (2 * cycle <= slowest)
        cycle *= 2;
    return cycle;
}

bool amb_beat_time(Troop *troop, amble_world *world, float speed, amble_error *error) {
    if (!troop->walker->in_step)
        return true;
    if (speed == 0) { /* its members keep the last beat, for turning on the spot */
        troop->cycle = 0;
        return true;
    }
    float cycle = cycle_for(troop, speed);
    double now = round(amble_world_time(world) * AMBLE_TICK_RATE) / AMBLE_TICK_RATE;
    double to_beat = troop->cycle > 0 ? (troop->beat_at - now) / troop->cycle : FIRST_FOOTFALL;
    troop->beat_at = now + (to_beat - floor(to_beat)) * cycle;
    troop->cycle = cycle;
    float cycles[1 + AMBLE_MAX_MIX] = {cycle};
    for (int i = 1; i < troop->breed_count; i++)
        cycles[i] = cycle_of_breed(&troop->breeds[i], cycle, speed);
    for (int i = 0; i < troop->count; i++) {
        float own = cycles[troop->members[i].breed];
        float late =
            own * troop->walker->vary_phase * amb_member_chance(troop, i, CHANCE_PHASE) / 2;
        if (!amble_walker_keep_time(world, troop->actors[i].walker, own, troop->beat_at + late,
                                    error))
            return FAIL_AT(error, "group.in_step");
    }
    return true;
}

/* A walk is the same every time, so trying a trip out tells exactly how it will go. */
#include "base/error.h"
#include "gait/tick/tick.h"
#include "steer/pilot.h"

#define LONGEST_REHEARSAL (86400 * (int64_t)AMBLE_TICK_RATE)
#define MOST_TRIES 12
#define ON_TIME 0.03     /* seconds that end the search */
#define TOO_LATE 0.25    /* seconds, for legs of a metre, that count as a miss */
#define LEAST_MOVING 0.1 /* of the time, that is taken to be left after the pauses */

void amb_begin_rehearsal(Rehearsal *rehearsal, const Pilot *pilot, const Subject *subject,
                         int64_t tick) {
    rehearsal->pilot = *pilot;
    copy_planner(&rehearsal->planner, subject->planner, subject->body);
    rehearsal->planner.dodge.is_on = false; /* it walks alone */
    rehearsal->gait = *subject->gait;
    rehearsal->subject =
        (Subject){subject->body, subject->ground, &rehearsal->planner, &rehearsal->gait};
    rehearsal->tick = tick;
    rehearsal->last_tick = tick + LONGEST_REHEARSAL;
}

/* In the order that a world's step keeps. */
static void rehearse_tick(Rehearsal *rehearsal) {
    int64_t tick = ++rehearsal->tick;
    gait_advance(&rehearsal->gait);
    if (rehearsal->planner.drag > 0)
        amb_restore_tempo(&rehearsal->subject);
    if (rehearsal->pilot.due <= tick || rehearsal->planner.due <= tick)
        amb_steer(&rehearsal->pilot, &rehearsal->subject, tick);
    if (rehearsal->planner.due <= tick)
        amb_plan(&rehearsal->subject, tick);
    amb_set_tempo(&rehearsal->subject, tick);
}

bool amb_rehearse_for(Rehearsal *rehearsal, int ticks) {
    if (!is_under_way(&rehearsal->pilot) || rehearsal->tick >= rehearsal->last_tick ||
        amb_has_given_up(&rehearsal->pilot, &rehearsal->subject, rehearsal->tick))
        return false;
    for (int i = 0; i < ticks && is_under_way(&rehearsal->pilot); i++)
        rehearse_tick(rehearsal);
    return true;
}

void amb_rehearse_all(Rehearsal *rehearsal) {
    while (amb_rehearse_for(rehearsal, rehearsal->pilot.interval)) {
    }
}

/* What the path's own figures say of a trip. */
typedef struct {
    double moving, pausing; /* seconds */
    float slowest;
} Timetable;

static Timetable timetable_of(const Pilot *pilot) {
    const amble_path *path = pilot->line.path;
    Timetable table = {pilot->line.lead_in / (double)pilot->speed, 0, pilot->speed};
    for (const Knot *knot = path->knots; knot < path->knots + path->count - 1; knot++) {
        float speed = knot->speed > 0 ? knot->speed : pilot->speed;
        table.moving += (knot[1].along - knot->along) / (double)speed;
        table.pausing += (double)knot->point.pause;
        table.slowest = lesser(table.slowest, speed);
    }
    return table;
}

/* NaN if it never gets there. */
static double time_with(const Pilot *pilot, double haste, const Subject *subject, int64_t tick) {
    Rehearsal rehearsal;
    amb_begin_rehearsal(&rehearsal, pilot, subject, tick);
    rehearsal.pilot.haste = (float)haste;
    amb_rehearse_all(&rehearsal);
    return rehearsal.pilot.task == TASK_DONE ? (double)(rehearsal.tick - tick) / AMBLE_TICK_RATE
                                             : __builtin_nan("");
}

/* The time is nearly linear in the slackness, which is one over the haste. */
typedef struct {
    double slackness, late;
} Try;

static double next_slackness(Try early, Try late, Try last, double moving) {
    if (early.slackness > 0 && late.slackness > 0) {
        double share = clamp_double(-early.late / (late.late - early.late), 0.1, 0.9);
        return early.slackness + share * (late.slackness - early.slackness);
    }
    return last.slackness - last.late / moving;
}

bool amb_time_trip(Pilot *pilot, const Subject *subject, int64_t tick, double seconds,
                   amble_error *error) {
    Timetable table = timetable_of(pilot);
    float unit = subject->gait->unit;
    if (table.moving * (double)pilot->speed < pilot->line.rounding / 8)
        return true; /* it is there already */
    double least = (double)(table.slowest / amb_command_limits(subject->body, unit).speed);
    double slackness =
        clamp_double(seconds - table.pausing, LEAST_MOVING * seconds, seconds) / table.moving;
    Try early = {0}, late = {0}, best = {slackness, __builtin_inf()};
    for (int i = 0; i < MOST_TRIES && __builtin_fabs(best.late) > ON_TIME; i++) {
        bool flat_out = slackness <= least || (i == MOST_TRIES / 2 && early.slackness == 0);
        slackness = flat_out ? least : slackness;
        Try last = {slackness, time_with(pilot, 1 / slackness, subject, tick) - seconds};
        best = __builtin_fabs(last.late) < __builtin_fabs(best.late) ? last : best;
        if (__builtin_isnan(last.late) || (flat_out && last.late > 0))
            break;
        *(last.late > 0 ? &late : &early) = last;
        slackness = next_slackness(early, late, last, table.moving);
    }
    pilot->haste = (float)(1 / best.slackness);
    /* A walker that cannot get there at all sets off, and says where it is blocked. */
    if (__builtin_isinf(best.late) ||
        best.late <= TOO_LATE * (double)real_second(subject->body, unit) || early.slackness > 0)
        return true;
    return amb_fail(error, AMBLE_LIMIT, "it cannot get there in %g s; it needs about %.1f s",
                    seconds, seconds + best.late + 0.05);
}

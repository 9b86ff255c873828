/* The flags that say who walks in a job, and in what way. */
#include "job.h"
#include "job_parts.h"
#include "terminal.h"
#include "values.h"

#include <math.h>

#define MAX_RATE 100000 /* far beyond any body, in m/s or deg/s */

/* Leaves `rate` alone if the flag was not given. */
static bool read_rate(const Arguments *arguments, const char *flag, float limit, const char *unit,
                      float *rate, amble_error *error) {
    if (!flag_float(arguments, flag, -MAX_RATE, MAX_RATE, rate, error))
        return false;
    return !flag_given(arguments, flag) || fabsf(*rate) <= limit ||
           fail(error, "--%s: %g is out of range; this body manages %g %s at most", flag, *rate,
                shown_limit(limit), unit);
}

static bool override_command(const Arguments *arguments, amble_command limits,
                             amble_command *command, amble_error *error) {
    return read_rate(arguments, "speed", limits.speed, "m/s", &command->speed, error) &&
           read_rate(arguments, "turn", limits.turn, "deg/s", &command->turn, error) &&
           read_rate(arguments, "strafe", limits.strafe, "m/s", &command->strafe, error);
}

bool sets_walking(const amble_cue *cue) {
    return cue->kind == AMBLE_CUE_DRIVE &&
           (cue->command.speed != 0 || cue->command.turn != 0 || cue->command.strafe != 0);
}

static bool override_pace(const Arguments *arguments, amble_scene_walker *walker, float limit,
                          amble_error *error) {
    const char *other = flag_given(arguments, "turn") ? "turn" : "strafe";
    if (flag_given(arguments, other))
        return fail(error, "--%s: it cannot go with a path or a goal, which does the steering",
                    other);
    if (!flag_given(arguments, "speed"))
        return true;
    return read_rate(arguments, "speed", limit, "m/s", &walker->speed, error) &&
           (walker->speed > 0 || fail(error, "--speed: on a path or a route it must be above 0"));
}

/* The flags change every command but the halts, so a scene keeps its timing. A walker that would
 * only stand sets off at time 0. */
static bool override_driving(const Arguments *arguments, amble_scene_walker *walker,
                             const amble_rig *rig, amble_error *error) {
    amble_command limits = amble_rig_command_limits(rig, walker->height);
    if (amble_rig_skeleton(rig)->is_mechanism) /* it slows down instead, with a warning */
        limits = (amble_command){MAX_RATE, MAX_RATE, MAX_RATE};
    if (has_trip(walker))
        return override_pace(arguments, walker, limits.speed, error);
    bool walks = false;
    for (int i = 0; i < walker->cue_count; i++) {
        if (!sets_walking(walker->cues[i]))
            continue;
        walks = true;
        if (!override_command(arguments, limits, &walker->cues[i]->command, error))
            return false;
    }
    if (walks)
        return true;
    amble_cue *cue = amble_scene_add_cue(walker, 0, AMBLE_CUE_DRIVE, NULL);
    cue->command.speed = amble_rig_pace(rig, walker->height);
    return override_command(arguments, limits, &cue->command, error);
}

void remove_cues(amble_scene_walker *walker, amble_cue_kind kind) {
    for (int i = walker->cue_count - 1; i >= 0; i--)
        if (walker->cues[i]->kind == kind)
            amble_scene_remove_cue(walker, i, NULL);
}

static bool check_gait(const amble_scene_walker *walker, const amble_rig *rig, amble_error *error) {
    if (walker->gait == AMBLE_GAIT_AUTO || amble_rig_has_gait(rig, walker->gait))
        return true;
    g_autofree char *gaits = list_gaits(rig);
    return fail(error, "--gait: %s has no gait \"%s\"; its gaits are %s", walker->rig,
                amble_gait_name(walker->gait), gaits);
}

/* A gait or a style that a flag gives holds for the whole walk. */
static bool override_manner(const Arguments *arguments, amble_scene_walker *walker,
                            const amble_rig *rig, amble_error *error) {
    int gait = -1, style = -1;
    if (!flag_word(arguments, "gait", gait_word, &gait, error) ||
        !flag_word(arguments, "style", amble_style_name, &style, error))
        return false;
    if (gait >= 0) {
        walker->gait = (amble_gait)gait;
        remove_cues(walker, AMBLE_CUE_GAIT);
        if (!check_gait(walker, rig, error))
            return false;
    }
    if (style < 0)
        return true;
    remove_cues(walker, AMBLE_CUE_STYLE);
    for (int i = 0; i < walker->mix_count; i++)
        walker->mix[i]->has_style = false;
    return amble_style_preset(amble_style_name(style), &walker->style, error);
}

/* A group's other rigs too. */
static bool override_body(const Arguments *arguments, amble_scene_walker *walker,
                          amble_error *error) {
    const char *rig = flag_text(arguments, "rig");
    if (rig)
        amble_scene_set_text(&walker->rig, rig, NULL);
    if (!flag_height(arguments, &walker->height, error))
        return false;
    for (int i = 0; i < walker->mix_count; i++) {
        if (rig)
            amble_scene_set_text(&walker->mix[i]->rig, rig, NULL);
        if (flag_given(arguments, "height"))
            walker->mix[i]->height = walker->height;
    }
    return true;
}

bool override_walkers(const Arguments *arguments, amble_scene *scene, Shelf *shelf,
                      amble_error *error) {
    const char *rig = flag_text(arguments, "rig");
    if (rig && !shelf_model(shelf, rig, error))
        return blame(error, "--rig");
    bool driven = !arguments_operand(arguments) || flag_given(arguments, "speed") ||
                  flag_given(arguments, "turn") || flag_given(arguments, "strafe");
    for (int i = 0; i < scene->walker_count; i++) {
        amble_scene_walker *walker = scene->walkers[i];
        if (!override_body(arguments, walker, error))
            return false;
        const amble_model *model = shelf_model(shelf, walker->rig, NULL);
        if (!model)
            return true; /* the player will refuse it, and knows its place in the scene */
        if (!override_trip(arguments, walker, error) ||
            !override_manner(arguments, walker, model->rig, error) ||
            (driven && !override_driving(arguments, walker, model->rig, error)))
            return false;
    }
    return true;
}

/* What a biped's trunk and arms do in a jump: wind up, throw, and fold into the landing. */
#include "gait/plan/carriage.h"
#include "gait/plan/footing.h"

/* Radians, for a full jump from a stand. */
#define CROUCH_BEND 0.75f  /* of the spine, forward, at the bottom of the crouch */
#define TAKE_OFF_BEND 0.2f /* as it leaves the ground */
#define LANDING_BEND 0.65f /* as it folds into the landing */
#define WIND_UP (-0.9f)    /* of the arms, forward and up */
#define THROW 1.5f         /* of the arms, just after the take-off */
#define LANDING_ARMS 0.6f  /* held out for balance */

#define FULL_JUMP 0.45f             /* metres; a lower one is made with less of all that */
#define STRIDING_SHARE 0.3f         /* and so is one on the move, where the arms are busy already */
#define STRIDING_SPEED 2            /* metres a second, from which only that share is left */
#define WIND_UP_SHARE 0.5f          /* of the time to the take-off */
#define THROW_TIME 0.16f            /* seconds after it */
#define FOLD_TIME 0.17f             /* seconds from the landing to the deepest bend */
#define RECOVERY_TIME 0.55f         /* seconds from that until it is upright */
#define NEAREST_KEY 0.06f           /* seconds; a nearer fold has as good as happened */
#define GESTURE_ACCELERATION 250.0f /* radians/s^2 at most, after a change of plan */

typedef struct {
    float time, bend, arms;
} Beat;

static int list_beats(const Planning *p, Beat *beats) {
    const Planner *planner = p->planner;
    if (planner->footing == CROUCHING) {
        float time = p->lifts[p->next_limb];
        beats[0] = (Beat){WIND_UP_SHARE * time, CROUCH_BEND, WIND_UP};
        beats[1] = (Beat){time + THROW_TIME, TAKE_OFF_BEND, THROW};
        return 2;
    }
    if (planner->footing == CARRIED) {
        beats[0] = (Beat){2 * THROW_TIME, TAKE_OFF_BEND, LANDING_ARMS};
        return 1;
    }
    int count = 0;
    float fold = time_until(p, planner->absorbing_until);
    if (planner->footing == FLYING) {
        fold = amb_first_landing(p) + FOLD_TIME;
        if (p->gait->height.pieces[0].linear > 0 && fold > THROW_TIME + 2 * FOLD_TIME)
            beats[count++] = (Beat){THROW_TIME, TAKE_OFF_BEND, THROW};
    }
    if (fold < NEAREST_KEY)
        return 0;
    beats[count++] = (Beat){fold, LANDING_BEND, LANDING_ARMS};
    beats[count++] = (Beat){fold + RECOVERY_TIME, 0, 0};
    return count;
}

void amb_plan_gesture(Planning *p) {
    Beat beats[SPLINE_PIECES];
    int count = list_beats(p, beats);
    if (count == 0) {
        ease_to(&p->gait->arms, RECOVERY_TIME, 0);
        return;
    }
    float height = p->planner->jump > 0 ? p->planner->jump : FULL_JUMP;
    float size = at_most(height / FULL_JUMP, 1) *
                 mix(1, STRIDING_SHARE, smoothstep(root_effort(&p->gait->root) / STRIDING_SPEED));
    Key bends[SPLINE_PIECES], arms[SPLINE_PIECES];
    for (int i = 0; i < count; i++) {
        float lean = p->planner->style.lean * RADIANS_PER_DEGREE;
        bends[i] = (Key){beats[i].time, lean + size * beats[i].bend, 0};
        arms[i] = (Key){beats[i].time, size * beats[i].arms, 0};
    }
    amb_spline_through(&p->gait->bend, bends, count, GESTURE_ACCELERATION);
    amb_spline_through(&p->gait->arms, arms, count, GESTURE_ACCELERATION);
}

/* What the plan can know of the future and the ground. It runs the tick's own functions ahead. */
#include "gait/plan/walls.h"
#include "ground/ground.h"

#define LEAST_REACH 0.4f      /* of the way from folded to standing, however it crouches */
#define MOST_TICKS_AHEAD 1e9f /* so that any time, however far off, fits an integer */

static void size_up(Planning *p) {
    const Body *body = p->body;
    for (int limb = 0; limb < body->limb_count; limb++) {
        const Limb *leg = &body->limbs[limb];
        p->reaches[limb] = greater(leg->stand_reach * (1 - p->planner->style.crouch),
                                   mix(leg->min_reach, leg->stand_reach, LEAST_REACH));
    }
    const Limb *first = &body->limbs[0];
    Vec hip = add(vec_from(body->pelvis), vec_from(first->hip));
    Vec ankle = {first->home.x, first->sole.ankle_height, first->home.z};
    p->stature = body->pelvis.y + headroom(hip, ankle, p->reaches[0]);
}

void amb_begin_planning(Planning *p, const Subject *subject, int64_t tick) {
    p->body = subject->body;
    p->ground = subject->ground;
    p->walls = subject->ground ? subject->ground->mesh : NULL;
    p->planner = subject->planner;
    p->gait = subject->gait;
    p->tick = tick;
    forget_forecast(p);
    p->halting = true;
    p->rough = p->searched = p->cluttered = false;
    p->grade = p->unevenness = 0;
    p->rhythm = (Rhythm){0};
    p->next_limb = -1;
    p->rest = 0;
    p->walking_limbs = 0;
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        p->lifts[limb] = NO_LIFT;
        p->soles[limb].yaw = __builtin_inff();
        p->walking_limbs += is_walking(p, limb);
    }
    size_up(p);
}

/* A spring that has settled, as most have, needs no working out. */
static float travel_of(Spring *spring, Interval dt) {
    bool is_settled = spring->value == spring->goal && spring->rate == 0;
    return is_settled ? spring->goal * dt.seconds : spring_advance(spring, dt);
}

/* As root_advance, but it turns the last point's facing instead of starting from the angle. */
static Course next_course(Root *root, const Course *last) {
    Interval dt = interval_of(FORECAST_SPACING);
    float ahead = travel_of(&root->speed, dt), aside = travel_of(&root->strafe, dt);
    float turned = travel_of(&root->turn, dt);
    Turn half = small_turn(turned / 2), halfway = turn_sum(last->facing, half);
    Vec place = {last->place.x + (ahead * halfway.sin + aside * halfway.cos), 0,
                 last->place.z + (ahead * halfway.cos - aside * halfway.sin)};
    return (Course){place,
                    turn_sum(halfway, half),
                    last->heading + turned,
                    root->speed.value,
                    root->strafe.value,
                    root->turn.value};
}

void amb_extend_forecast(Planning *p, int count) {
    if (p->forecast_count == 0) {
        const Root *now = &p->gait->root;
        p->forecast_root = *now;
        p->forecast[p->forecast_count++] =
            (Course){{now->x, 0, now->z}, turn_of(now->heading), now->heading,
                     now->speed.value,    now->strafe.value,     now->turn.value};
    }
    Root root = p->forecast_root;
    for (int i = p->forecast_count; i < count; i++)
        p->forecast[i] = next_course(&root, &p->forecast[i - 1]);
    p->forecast_root = root;
    p->forecast_count = count;
}

void amb_learn_sole(Planning *p, int limb) {
    Foothold end = foothold_of(&p->gait->steps[limb]);
    p->soles[limb] = (KnownSole){end.yaw, end.slope_x, end.slope_z, frame_of(end).basis};
}

Frame amb_trunk_at(Planning *p, float time) {
    Course course = amb_course_at(p, time);
    return pelvis_at(p->gait, p->body, course.place, course.facing, time).trunk;
}

Vec amb_hip_at(Planning *p, int limb, float time) {
    Vec hip = placed(amb_trunk_at(p, time), vec_from(p->body->limbs[limb].hip));
    hip.y += spline_at(&p->gait->height, time).value;
    return hip;
}

StepEnd amb_step_end_at(Planning *p, int limb, float time) {
    const Step *step = &p->gait->steps[limb];
    Foothold foothold = foothold_of(step);
    FootTarget foot = foot_on(frame_of(foothold), step, &p->body->limbs[limb].sole, time);
    return (StepEnd){foothold, amb_hip_at(p, limb, time), foot.ankle.origin};
}

int64_t amb_tick_at(const Planning *p, float time) {
    return p->tick + (int64_t)clamp(time / p->gait->tick.seconds + 0.5f, 1, MOST_TICKS_AHEAD);
}

void amb_heights_under(const Planning *p, Probes *probes, float *heights) {
    if (p->walls) {
        float higher = amb_look_height(p) - LOOK_FROM;
        for (int i = 0; i < probes->count; i++)
            probes->y[i] += higher;
    }
    amb_ground_probe(p->ground, p->planner->anchor, p->gait->unit, probes, heights);
}

float amb_height_under(const Planning *p, Vec point) {
    Probes probes;
    probes.count = 0;
    add_probe(&probes, point);
    float height = 0;
    amb_heights_under(p, &probes, &height);
    return height;
}

Vec amb_from_world(const Planning *p, amble_point place) {
    return scaled(way_between(p->planner->anchor, place), 1 / p->gait->unit);
}

/* What the plan can know of the future and the ground. It runs the tick's own functions ahead. */
#include "gait/plan/planning.h"
#include "ground/ground.h"

#define FORECAST_SPACING 0.1f /* seconds; lines between the points are good to a few mm */

void amb_begin_planning(Planning *p, const Subject *subject, int64_t tick) {
    p->body = subject->body;
    p->ground = subject->ground;
    p->walls = subject->ground ? subject->ground->mesh : NULL;
    p->planner = subject->planner;
    p->gait = subject->gait;
    p->tick = tick;
    p->forecast_count = 0;
    p->halting = true;
    p->rough = p->searched = false;
    p->grade = p->unevenness = 0;
    p->rhythm = (Rhythm){0};
    p->next_limb = -1;
    p->rest = 0;
    p->walking_limbs = 0;
    for (int limb = 0; limb < p->body->limb_count; limb++) {
        p->lifts[limb] = NO_LIFT;
        p->walking_limbs += is_walking(p, limb);
    }
}

static void extend_forecast(Planning *p, int count) {
    Root *root = &p->forecast_root;
    for (; p->forecast_count < count; p->forecast_count++) {
        if (p->forecast_count == 0)
            *root = p->gait->root;
        else
            root_advance(root, interval_of(FORECAST_SPACING));
        p->forecast[p->forecast_count] =
            (Course){{root->x, 0, root->z}, turn_of(root->heading), root->heading,
                     root->speed.value,     root->strafe.value,     root->turn.value};
    }
}

Course amb_course_at(Planning *p, float time) {
    float position = clamp(time * (1 / FORECAST_SPACING), 0, FORECAST_POINTS - 1.001f);
    int index = (int)position;
    if (index + 2 > p->forecast_count)
        extend_forecast(p, index + 2);
    const Course *a = &p->forecast[index], *b = a + 1;
    float share = position - (float)index;
    return (Course){
        {mix(a->place.x, b->place.x, share), 0, mix(a->place.z, b->place.z, share)},
        {mix(a->facing.sin, b->facing.sin, share), mix(a->facing.cos, b->facing.cos, share)},
        mix(a->heading, b->heading, share),
        mix(a->speed, b->speed, share),
        mix(a->strafe, b->strafe, share),
        mix(a->turn, b->turn, share)};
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

int64_t amb_tick_at(const Planning *p, float time) {
    return p->tick + (int64_t)clamp(time / p->gait->tick.seconds + 0.5f, 1, 1e9f);
}

void amb_heights_under(const Planning *p, amble_vec3 *points, float *heights, int count) {
    float unit = p->gait->unit, per_unit = 1 / unit;
    if (p->walls) {
        float higher = amb_look_height(p) - LOOK_FROM;
        for (int i = 0; i < count; i++)
            points[i].y += higher;
    }
    for (int i = 0; i < count; i++)
        points[i] = vec3_from(scaled(vec_from(points[i]), unit));
    amb_ground_heights(p->ground, p->planner->anchor, points, heights, count);
    for (int i = 0; i < count; i++)
        heights[i] *= per_unit;
}

float amb_height_under(const Planning *p, Vec point) {
    amble_vec3 from = vec3_from(point);
    float height = 0;
    amb_heights_under(p, &from, &height, 1);
    return height;
}

Vec amb_from_world(const Planning *p, amble_point place) {
    amble_point anchor = p->planner->anchor;
    return scaled((Vec){(float)(place.x - anchor.x), (float)(place.y - anchor.y),
                        (float)(place.z - anchor.z)},
                  1 / p->gait->unit);
}

/* A squat biped tilts with the ground, since its hands or its hem would otherwise dig in. */
#include "gait/plan/carriage.h"

#define TILT_TIME 0.45f    /* seconds to take up a new tilt */
#define NEAREST_LOOK 0.6f  /* metres each way, over which the ground's slope is taken */
#define FURTHEST_LOOK 1.8f /* and the most, for a body that sticks out further */
#define STEEPEST 0.9f      /* a greater rise over run is a wall or a hole */

/* Rise over run through a place, along a level way. */
static float gradient_along(const Planning *p, Vec place, Vec way, float extent) {
    float run = clamp(extent, NEAREST_LOOK, FURTHEST_LOOK), sum = 0, count = 0;
    for (int side = -1; side <= 1; side += 2) {
        Vec point = add_scaled(place, way, (float)side * run);
        point.y += STEEPEST * run;
        float gradient = (amb_height_under(p, point) - place.y) / run;
        if (absolute(gradient) < STEEPEST) {
            sum += (float)side * gradient;
            count++;
        }
    }
    return count == 2 ? sum / 2 : 0;
}

/* Its pitch in X and its roll in Z. */
static Vec tilt_at(Planning *p, float time) {
    const Body *body = p->body;
    Course course = amb_course_at(p, time);
    Vec place = course.place;
    place.y = (p->gait->steps[0].y[0] + p->gait->steps[1].y[0]) / 2;
    float ahead = gradient_along(p, place, forward_of(course.facing), body->extent.z);
    float left = gradient_along(p, place, left_of(course.facing), body->extent.x);
    return (Vec){-body->pitch_share * angle_of(ahead, 1), 0, body->roll_share * angle_of(left, 1)};
}

void amb_start_tilt(Planning *p) {
    if (!tilts_with_ground(p->body))
        return;
    Vec tilt = tilt_at(p, 0);
    p->gait->pitch = (Spline){.start = tilt.x};
    p->gait->roll = (Spline){.start = tilt.z};
}

void amb_plan_tilt(Planning *p) {
    if (!tilts_with_ground(p->body))
        return;
    float time = greater(TILT_TIME, p->next_limb < 0 ? 0 : p->lifts[p->next_limb]);
    Vec tilt = tilt_at(p, time);
    ease_to(&p->gait->pitch, time, tilt.x);
    ease_to(&p->gait->roll, time, tilt.z);
}

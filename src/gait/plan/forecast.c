/* What the plan can know of the future and the ground. It runs the tick's own functions ahead. */
#include "gait/plan/planning.h"
#include "ground/ground.h"

#define FORECAST_SPACING 0.2f /* seconds; the chords of the root's path are good to a few mm */

Root amb_root_at(Planning *p, float time) {
    int index = (int)clamp(time / FORECAST_SPACING, 0, FORECAST_POINTS - 1);
    for (; p->forecast_count <= index; p->forecast_count++) {
        Root *next = &p->forecast[p->forecast_count];
        *next = p->forecast_count == 0 ? p->gait->root : next[-1];
        if (p->forecast_count > 0)
            root_advance(next, interval_of(FORECAST_SPACING));
    }
    Root root = p->forecast[index];
    root_advance(&root, interval_of(at_least(time - (float)index * FORECAST_SPACING, 0)));
    return root;
}

Frame amb_pelvis_at(Planning *p, float time) {
    Root root = amb_root_at(p, time);
    return pelvis_at(p->gait, p->body, &root, time).frame;
}

void amb_heights_under(const Planning *p, amble_vec3 *points, float *heights, int count) {
    float unit = p->gait->unit, per_unit = 1 / unit;
    for (int i = 0; i < count; i++)
        points[i] = vec3_from(scaled(vec_from(points[i]), unit));
    amb_ground_heights(p->ground, p->planner->anchor, points, heights, count);
    for (int i = 0; i < count; i++)
        heights[i] *= per_unit;
}

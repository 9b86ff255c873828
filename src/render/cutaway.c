#include "cutaway.h"

enum {
    COLUMNS = 7, /* of sight lines over the walker */
    ROWS = 9,
};
static const float FLOOR = 0.16f, TOP = 1.05f, NARROWEST = 0.4f; /* walker heights */
static const float CLEARANCE = 0.3f, OPEN = 0.7f, WIDEST = 1.9f; /* walker sizes */
static const float OPEN_AT = 0.2f; /* the share of it hidden, by which the hole is OPEN */
static const float FARTHEST = 60;  /* walker sizes; from further off it is a speck anyway */

/* Only what a cut would take away counts, or a wall at its shoulder would open one. */
static float hidden_share(const Land *land, Stance walker, vec3s eye, Cutaway widest) {
    vec3s right = glms_vec3_normalize(glms_vec3_cross(GLMS_YUP, glms_vec3_sub(eye, walker.feet)));
    float width = fmaxf(walker.spread, NARROWEST * walker.height);
    int hidden = 0;
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++) {
            /* Each row is shifted a little, so that an upright edge crosses one line at a time. */
            float across = ((float)x + (float)(y * 4 % ROWS) / ROWS) / COLUMNS - 0.5f;
            float up = glm_lerp(2 * FLOOR, 1, (float)y / (ROWS - 1));
            vec3s target =
                along(along(walker.feet, right, across * width), GLMS_YUP, up * walker.height);
            double reach = amble_ground_cast(land->ground, to_point(land->origin, eye),
                                             to_point(land->origin, target), NULL);
            vec3s direction = glms_vec3_normalize(glms_vec3_sub(target, eye));
            hidden += !isnan(reach) &&
                      amb_cutaway_removes(&widest, eye, along(eye, direction, (float)reach));
        }
    return (float)hidden / (COLUMNS * ROWS);
}

Cutaway amb_cutaway_for(const Land *land, Stance walker, vec3s eye) {
    Cutaway cut = {.center = along(walker.feet, GLMS_YUP, walker.height / 2),
                   .radius = WIDEST * walker.size,
                   .floor = walker.feet.y + FLOOR * walker.height,
                   .top = walker.feet.y + TOP * walker.height,
                   .clearance = CLEARANCE * walker.size};
    if (!land->is_level || glms_vec3_distance(eye, cut.center) > FARTHEST * walker.size)
        return (Cutaway){.radius = 0};
    float hidden = hidden_share(land, walker, eye, cut);
    cut.radius = walker.size *
                 (OPEN * sqrtf(fminf(hidden / OPEN_AT, 1)) + (WIDEST - OPEN) * hidden * hidden);
    return cut;
}

/* Keep in step with shaders/level.glsl. */
bool amb_cutaway_removes(const Cutaway *cut, vec3s eye, vec3s point) {
    vec3s sight = glms_vec3_sub(cut->center, eye), offset = glms_vec3_sub(point, eye);
    float share = glms_vec3_dot(offset, sight) / glms_vec3_norm2(sight);
    vec3s back = glms_vec3_normalize(vec(-sight.x, 0, -sight.z));
    bool in_front = point.y > cut->top
                        ? share < 1
                        : glms_vec3_dot(glms_vec3_sub(point, cut->center), back) > cut->clearance;
    return in_front && point.y > cut->floor &&
           glms_vec3_norm(along(offset, sight, -share)) < cut->radius * share;
}

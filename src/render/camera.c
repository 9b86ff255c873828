/* Where the camera stands: a function of the player's present state, never of earlier frames. */
#include "subject.h"

static const float FIELD_OF_VIEW = 36;               /* degrees */
static const float NARROWEST = 0.1f, WIDEST = 150;   /* fields of view */
static const float NEAREST = 1e3f, FARTHEST = 1e-3f; /* zooms */
static const float STEEPEST = 89;                    /* degrees; straight down has no up */
static const float STEEPEST_DODGE = 55;    /* degrees that it will climb to see over a hill */
static const float EYE_CLEARANCE = 0.08f;  /* of the distance to the focus */
static const float ANKLES = 0.4f;          /* walker heights below its middle */
static const float EDGE_INSET = 1.0f / 64; /* of a cell, so that rounding stays on the grid */
enum {
    FEWEST_SIGHT_SAMPLES = 24,
    MOST_SIGHT_SAMPLES = 1024,
    OWN_GROUND = 6, /* the first one in so many samples are too near to see over */
};

/* Past the edge the last height carries on, so that the camera does not jump there. */
static float height_near(const Land *land, vec3s point) {
    if (land->is_level) /* which is cut away, and not dodged */
        return NAN;
    if (land->grid) {
        vec3s inset =
            vec((float)land->grid->cell_x * EDGE_INSET, 0, (float)land->grid->cell_z * EDGE_INSET);
        point = glms_vec3_maxv(point, glms_vec3_add(land->bounds.low, inset));
        point = glms_vec3_minv(point, glms_vec3_sub(land->bounds.high, inset));
    }
    return land_height(land, point.x, point.z);
}

/* The lowest elevation from which the ground hides no more than a walker's ankles. */
static float elevation_to_see(const Land *land, Subject subject, float azimuth, float distance) {
    vec3s outward = bearing(azimuth, 0);
    float ankles = subject.center.y - ANKLES * subject.walker.height;
    /* One for each cell, or the camera would jerk whenever a sample crossed a riser. */
    float cells = land->grid ? distance / (float)fmin(land->grid->cell_x, land->grid->cell_z) : 0;
    int samples = (int)glm_clamp(cells, FEWEST_SIGHT_SAMPLES, MOST_SIGHT_SAMPLES);
    float eye_rise = -INFINITY;
    for (int i = samples / OWN_GROUND; i <= samples; i++) {
        float share = (float)i / (float)samples;
        float ground = height_near(land, along(subject.center, outward, share * distance));
        eye_rise = fmaxf(eye_rise, (ground - ankles) / share + EYE_CLEARANCE * distance);
    }
    return fminf(glm_deg(atan2f(ankles + eye_rise - subject.center.y, distance)), STEEPEST_DODGE);
}

static amble_matrix look_at(vec3s eye, vec3s focus, vec3s right) {
    vec3s back = glms_vec3_normalize(glms_vec3_sub(eye, focus));
    vec3s axes[3] = {right, glms_vec3_cross(back, right), back};
    amble_matrix matrix;
    for (int i = 0; i < 3; i++) {
        memcpy(matrix.m[i], axes[i].raw, sizeof axes[i].raw);
        matrix.m[i][3] = -glms_vec3_dot(axes[i], eye);
    }
    return matrix;
}

static float finite_or(float value, float otherwise) {
    return isfinite(value) ? value : otherwise;
}

static float zoom_of(const amble_camera *camera) {
    return glm_clamp(finite_or(camera->zoom, 1), FARTHEST, NEAREST);
}

static float azimuth_of(const amble_camera *camera, const amble_player *player, bool at_start) {
    float azimuth = finite_or(camera->azimuth, 0);
    if (camera->lock_to_heading)
        azimuth += amb_stance_at(player, 0, at_start).heading;
    if (camera->mode == AMBLE_CAMERA_ORBIT)
        azimuth += (float)fmod(finite_or(camera->orbit_rate, 0) * amble_player_time(player), 360);
    return azimuth;
}

/* Metres to the right, and up. */
static vec2s pan_of(const amble_camera *camera, const amble_view *view) {
    return (vec2s){{finite_or(camera->pan_x, 0) * view->focus_size,
                    finite_or(camera->pan_y, 0) * view->focus_size}};
}

static void aim(amble_view *view, vec3s eye, vec3s focus, vec3s right) {
    view->eye = from_glm(eye);
    view->focus = from_glm(focus);
    view->world_to_eye = look_at(eye, focus, right);
}

/* Stands at a bearing from the subject, as far off as frames it. */
static void follow(amble_view *view, const amble_camera *camera, const Land *land, Subject subject,
                   float azimuth) {
    float elevation = glm_clamp(finite_or(camera->elevation, 0), -STEEPEST, STEEPEST);
    float zoom = zoom_of(camera);
    float framing = amb_subject_distance(subject, elevation, view), distance = framing / zoom;
    if (subject.walker.size > 0 && !land->is_level)
        elevation = fmaxf(elevation, elevation_to_see(land, subject, azimuth, distance));

    vec3s back = bearing(azimuth, elevation), right = bearing(azimuth + 90, 0);
    float short_by = amb_subject_short_by(subject, elevation, framing);
    vec3s focus = along(subject.center, bearing(azimuth, 0), short_by * fminf(1 / zoom, 1));
    vec2s pan = pan_of(camera, view);
    focus = along(along(focus, right, pan.x), glms_vec3_cross(back, right), pan.y);
    vec3s eye = along(focus, back, distance);
    eye.y = fmaxf(eye.y, height_near(land, eye) + EYE_CLEARANCE * distance);
    aim(view, eye, focus, right);
}

static bool is_given(amble_point point) {
    return isfinite(point.x + point.y + point.z);
}

/* In degrees, of a right triangle. A side that is too long gives a quarter turn. */
static float angle_facing(float side, float hypotenuse) {
    return glm_deg(asinf(glm_clamp(side / fmaxf(hypotenuse, FLT_MIN), -1, 1)));
}

/* It cannot slide, so it pans by turning, until the subject lies as far off the middle as it would
 * for a camera that follows. Wherever it looks, its focus is as far off as the subject, which sets
 * the scale of detail. */
static void look_from(amble_view *view, const amble_camera *camera, const Land *land,
                      Subject subject, vec3s eye) {
    vec3s target =
        is_given(camera->look_at) ? to_place(land->origin, camera->look_at) : subject.center;
    float distance = fmaxf(glms_vec3_distance(eye, subject.center), view->focus_size);
    vec3s away = glms_vec3_scale_as(glms_vec3_sub(eye, target), distance);
    vec2s pan = pan_of(camera, view);

    float level = hypotf(away.x, away.z), turn = angle_facing(pan.x, level);
    float ahead = level * cosf(glm_rad(turn)), reach = hypotf(ahead, away.y);
    float tilt = angle_facing(pan.y, reach);
    float azimuth = glm_deg(atan2f(away.x, away.z)) - turn;
    vec3s back = bearing(azimuth, glm_deg(atan2f(away.y, ahead)) - tilt);
    float depth = fmaxf(reach * cosf(glm_rad(tilt)), view->focus_size);
    aim(view, eye, along(eye, back, -depth), bearing(azimuth + 90, 0));
}

/* From a place that was given, it zooms as a lens does. */
static vec3s fixed_eye(amble_view *view, const amble_camera *camera, const amble_player *player,
                       const Land *land) {
    if (!is_given(camera->at)) {
        amble_view first = *view;
        Subject subject = amb_subject_of(camera, player, land, true);
        first.focus_size = subject_size(subject);
        follow(&first, camera, land, subject, azimuth_of(camera, player, true));
        return to_glm(first.eye);
    }
    float reach = view_slope(view) / zoom_of(camera);
    view->field_of_view = glm_clamp(2 * glm_deg(atanf(reach)), NARROWEST, WIDEST);
    vec3s eye = to_place(land->origin, camera->at);
    if (land->grid)
        eye.y = fmaxf(eye.y, land_height(land, eye.x, eye.z) +
                                 EYE_CLEARANCE * amb_stance_of(player, 0).size);
    return eye;
}

amble_view amble_camera_view(const amble_camera *camera, const amble_player *player, float aspect) {
    amble_view view = {.world_to_eye = amble_matrix_identity(),
                       .focus_size = 1,
                       .field_of_view = FIELD_OF_VIEW,
                       .aspect = isfinite(aspect) && aspect > 0 ? aspect : 1};
    if (!player)
        return view;
    if (!camera)
        camera = amble_player_scene(player)->camera;
    if (camera->field_of_view > 0)
        view.field_of_view = glm_clamp(camera->field_of_view, NARROWEST, WIDEST);

    Land land = amb_land_of(player);
    Subject subject = amb_subject_of(camera, player, &land, false);
    view.focus_size = subject_size(subject);
    if (camera->mode == AMBLE_CAMERA_FIXED)
        look_from(&view, camera, &land, subject, fixed_eye(&view, camera, player, &land));
    else
        follow(&view, camera, &land, subject, azimuth_of(camera, player, false));
    return view;
}

amble_ray amble_view_ray(const amble_view *view, float x, float y) {
    if (!view)
        return (amble_ray){0};
    float reach = view_slope(view);
    vec3s direction = glms_vec3_negate(row(&view->world_to_eye, 2));
    direction = along(direction, row(&view->world_to_eye, 0), (2 * x - 1) * reach * view->aspect);
    direction = along(direction, row(&view->world_to_eye, 1), (1 - 2 * y) * reach);
    return (amble_ray){view->eye, from_glm(glms_vec3_normalize(direction))};
}

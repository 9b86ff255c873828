/* Where the camera stands: a function of the player's present state, never of earlier frames. */
#include "space.h"

#include <glib.h>

static const float FIELD_OF_VIEW = 36;             /* degrees */
static const float NARROWEST = 0.1f, WIDEST = 150; /* fields of view */
static const float HEADROOM = 1.5f;                /* the picture's height over a framed walker's */
static const float RECENTRING = 0.15f; /* the distance saved by aiming short of a disc's centre */
static const float ELBOW_ROOM = 1.6f;  /* the least that its width is over the spread of joints */
static const float SKIN_ROOM = 1.2f;   /* and over that of the surface */
static const float LOW_BODY = 0.75f; /* of its spread: the least height that a body is framed by */
/* The heights that a body rises unfollowed, and the leg lengths more that the camera lags by. */
static const float BOBBING = 0.04f, JUMP_LAG = 0.24f;
static const float STEEPEST = 89;         /* degrees; straight down has no up */
static const float STEEPEST_DODGE = 55;   /* degrees that it will climb to see over a hill */
static const float EYE_CLEARANCE = 0.08f; /* of the distance to the focus */
static const float NEAREST = 1e3f, FARTHEST = 1e-3f; /* zooms */
enum {
    FEWEST_SIGHT_SAMPLES = 24,
    MOST_SIGHT_SAMPLES = 1024,
    PIECE_SAMPLES = 1024, /* vertices, at most, that show how large a piece is */
};

/* An upright cylinder to fit in the picture. */
typedef struct Subject {
    vec3s centre;
    float radius, height; /* a lone walker's radius is 0 */
    Stance walker;        /* the first; of size 0 for the terrain */
    float skin_spread;    /* that walker's surface's */
} Subject;

static Subject subject_around(Box box, Stance walker) {
    vec3s extent = glms_vec3_sub(box.high, box.low);
    return (Subject){box_ball(box).centre, hypotf(extent.x, extent.z) / 2, extent.y, walker, 0};
}

static float size_of(Subject subject) {
    return fmaxf(2 * subject.radius, subject.walker.size);
}

/* It goes up with a jump, but gently at first, so that the jump shows against the ground. */
static float rise_with(const amble_player *player, int index, Stance stance) {
    const amble_actor *actor = amble_player_actor(player, index);
    const amble_matrix *root =
        actor ? amble_walker_matrices(amble_player_world(player), actor->walker) : NULL;
    if (!root)
        return 0;
    const amble_rig *rig = actor->model->rig;
    float at_rest = column(&amble_rig_joint(rig, 0)->rest, 3).y / amble_rig_height(rig);
    float rise = fmaxf((column(root, 3).y - stance.feet.y) / stance.height - at_rest - BOBBING, 0);
    /* A low body on long legs jumps fast for its height, so the lag goes by the legs. */
    float lag = JUMP_LAG * amble_rig_leg_length(rig) / amble_rig_height(rig);
    return stance.height * rise * rise / (rise + lag);
}

/* In body space. A skin or a robot's shell may reach far from any joint. */
static Box surface_at_rest(const amble_model *model) {
    amble_matrix *rest = amb_rest_pose(model->rig);
    Box box = box_with(box_empty(), GLMS_VEC3_ZERO, 0);
    for (int i = 0; i < model->piece_count; i++) {
        const amble_piece *piece = model->pieces[i];
        int count = model->meshes[piece->mesh]->size.vertices;
        for (int k = 0; k < count; k += 1 + count / PIECE_SAMPLES)
            box = box_with(box, to_glm(amble_piece_vertex(model, piece, k, rest)), 0);
    }
    g_free(rest);
    return box;
}

/* A walker's place is amid its feet, which need not be at the origin of body space. */
static float middle_of_feet(const amble_rig *rig) {
    float sum = 0;
    for (int i = 0; i < amble_rig_leg_count(rig); i++)
        sum += (amble_rig_leg(rig, i)->sole_low.z + amble_rig_leg(rig, i)->sole_high.z) / 2;
    return sum / (float)MAX(amble_rig_leg_count(rig), 1);
}

/* A long tail or neck moves the middle of the picture off the feet. */
static void fit_surface(Subject *subject, const amble_model *model) {
    Box box = surface_at_rest(model);
    Stance walker = subject->walker;
    float scale = walker.height / amble_rig_height(model->rig);
    vec3s extent = glms_vec3_scale(glms_vec3_sub(box.high, box.low), scale);
    subject->skin_spread = glm_lerp(fmaxf(extent.x, extent.z), hypotf(extent.x, extent.z), 0.5f);
    if (extent.z > walker.height)
        subject->centre = along(subject->centre, bearing(walker.heading, 0),
                                scale * (box_ball(box).centre.z - middle_of_feet(model->rig)));
}

static Stance stance_at(const amble_player *player, int actor, bool at_start) {
    return at_start ? amb_first_stance_of(player, actor) : amb_stance_of(player, actor);
}

static Subject first_group(const amble_player *player, bool at_start) {
    Box box = box_empty();
    const amble_actor *actor;
    for (int i = 0; i == 0 || ((actor = amble_player_actor(player, i)) && actor->entry == 0); i++) {
        Stance stance = stance_at(player, i, at_start);
        stance.feet.y += at_start ? 0 : rise_with(player, i, stance);
        box = box_with(box, stance.feet, 0);
        box = box_with(box, along(stance.feet, GLMS_YUP, stance.height), 0);
    }
    Subject subject = subject_around(box, stance_at(player, 0, at_start));
    if (amble_player_actor(player, 0))
        fit_surface(&subject, amble_player_actor(player, 0)->model);
    return subject;
}

static Subject choose_subject(const amble_camera *camera, const amble_player *player,
                              const Land *land, bool at_start) {
    bool terrain = camera->focus == AMBLE_FOCUS_TERRAIN || amble_player_actor_count(player) == 0;
    if (!terrain || !(land->grid || land->is_level))
        return first_group(player, at_start);
    Box block = land->bounds;
    block.low.y = land->base;
    return subject_around(block, (Stance){0});
}

static float framing_distance(Subject subject, float elevation, const amble_view *view) {
    float tan_up = tanf(glm_rad(view->field_of_view / 2)), tan_across = tan_up * view->aspect;
    float width = fmaxf(subject.walker.size, ELBOW_ROOM * subject.walker.spread);
    float tall = fmaxf(subject.walker.height, LOW_BODY * subject.walker.size);
    float walker = fmaxf(tall * HEADROOM / tan_up, width / tan_across) / 2;
    walker = fmaxf(walker, subject.skin_spread / 2 * (SKIN_ROOM / tan_across + 1));
    /* A disc fits across when it touches the sides of the view, and fits upright when its near
     * rim stays above the bottom. */
    float across = subject.radius * hypotf(1, tan_across) / tan_across;
    float sine = fabsf(sinf(glm_rad(elevation))), cosine = cosf(glm_rad(elevation));
    float upright =
        (subject.radius * sine + (subject.height - subject.walker.height) / 2 * cosine) / tan_up +
        subject.radius * cosine;
    return fmaxf(walker, fmaxf(across, upright * (1 - RECENTRING * cosine * cosine)) + walker / 2);
}

/* Past the edge the last height carries on, so that the camera does not jump there. */
static float height_near(const Land *land, vec3s point) {
    if (land->is_level) /* which is cut away, and not dodged */
        return NAN;
    if (land->grid) {
        vec3s inset = vec((float)land->grid->cell_x / 64, 0, (float)land->grid->cell_z / 64);
        point = glms_vec3_maxv(point, glms_vec3_add(land->bounds.low, inset));
        point = glms_vec3_minv(point, glms_vec3_sub(land->bounds.high, inset));
    }
    return land_height(land, point.x, point.z);
}

/* The lowest elevation from which the ground hides no more than a walker's ankles. */
static float elevation_to_see(const Land *land, Subject subject, float azimuth, float distance) {
    vec3s outward = bearing(azimuth, 0);
    float ankles = subject.centre.y - 0.4f * subject.walker.height;
    /* One for each cell, or the camera would jerk whenever a sample crossed a riser. */
    float cells = land->grid ? distance / (float)fmin(land->grid->cell_x, land->grid->cell_z) : 0;
    int samples = (int)glm_clamp(cells, FEWEST_SIGHT_SAMPLES, MOST_SIGHT_SAMPLES);
    float eye_rise = -INFINITY;
    for (int i = samples / 6; i <= samples; i++) {
        float share = (float)i / (float)samples;
        float ground = height_near(land, along(subject.centre, outward, share * distance));
        eye_rise = fmaxf(eye_rise, (ground - ankles) / share + EYE_CLEARANCE * distance);
    }
    return fminf(glm_deg(atan2f(ankles + eye_rise - subject.centre.y, distance)), STEEPEST_DODGE);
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
        azimuth += stance_at(player, 0, at_start).heading;
    if (camera->mode == AMBLE_CAMERA_ORBIT)
        azimuth += (float)fmod(finite_or(camera->orbit_rate, 0) * amble_player_time(player), 360);
    return azimuth;
}

static vec3s panned(const amble_camera *camera, vec3s focus, vec3s back, vec3s right, float size) {
    focus = along(focus, right, finite_or(camera->pan_x, 0) * size);
    return along(focus, glms_vec3_cross(back, right), finite_or(camera->pan_y, 0) * size);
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
    float framing = framing_distance(subject, elevation, view), distance = framing / zoom;
    if (subject.walker.size > 0 && !land->is_level)
        elevation = fmaxf(elevation, elevation_to_see(land, subject, azimuth, distance));

    vec3s back = bearing(azimuth, elevation), right = bearing(azimuth + 90, 0);
    /* Perspective swells a disc's near half, so its picture is centred short of its centre. */
    float short_by = 0.8f * subject.radius * subject.radius * cosf(glm_rad(elevation)) / framing;
    vec3s focus = along(subject.centre, bearing(azimuth, 0), short_by * fminf(1 / zoom, 1));
    focus = panned(camera, focus, back, right, view->focus_size);
    vec3s eye = along(focus, back, distance);
    eye.y = fmaxf(eye.y, height_near(land, eye) + EYE_CLEARANCE * distance);
    aim(view, eye, focus, right);
}

static bool is_given(amble_point point) {
    return isfinite(point.x + point.y + point.z);
}

/* Its focus is as far off as the subject, wherever it looks, since that sets the scale of detail.
 */
static void look_from(amble_view *view, const amble_camera *camera, const Land *land,
                      Subject subject, vec3s eye) {
    vec3s target =
        is_given(camera->look_at) ? to_place(land->origin, camera->look_at) : subject.centre;
    vec3s away = glms_vec3_sub(eye, target);
    float azimuth = glm_deg(atan2f(away.x, away.z));
    vec3s back = bearing(azimuth, glm_deg(atan2f(away.y, hypotf(away.x, away.z))));
    vec3s right = bearing(azimuth + 90, 0);
    float distance = fmaxf(glms_vec3_distance(eye, subject.centre), view->focus_size);
    aim(view, eye, panned(camera, along(eye, back, -distance), back, right, view->focus_size),
        right);
}

/* From a place that was given, it zooms as a lens does. */
static vec3s fixed_eye(amble_view *view, const amble_camera *camera, const amble_player *player,
                       const Land *land) {
    if (!is_given(camera->at)) {
        amble_view first = *view;
        Subject subject = choose_subject(camera, player, land, true);
        first.focus_size = size_of(subject);
        follow(&first, camera, land, subject, azimuth_of(camera, player, true));
        return to_glm(first.eye);
    }
    float reach = tanf(glm_rad(view->field_of_view / 2)) / zoom_of(camera);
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
    Subject subject = choose_subject(camera, player, &land, false);
    view.focus_size = size_of(subject);
    if (camera->mode == AMBLE_CAMERA_FIXED)
        look_from(&view, camera, &land, subject, fixed_eye(&view, camera, player, &land));
    else
        follow(&view, camera, &land, subject, azimuth_of(camera, player, false));
    return view;
}

amble_ray amble_view_ray(const amble_view *view, float x, float y) {
    if (!view)
        return (amble_ray){0};
    float reach = tanf(glm_rad(view->field_of_view / 2));
    vec3s direction = glms_vec3_negate(row(&view->world_to_eye, 2));
    direction = along(direction, row(&view->world_to_eye, 0), (2 * x - 1) * reach * view->aspect);
    direction = along(direction, row(&view->world_to_eye, 1), (1 - 2 * y) * reach);
    return (amble_ray){view->eye, from_glm(glms_vec3_normalize(direction))};
}

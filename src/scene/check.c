#include "scene/check.h"

#include "model/failure.h"

#include <math.h>

static const Range TIME = {0, AMBLE_MAX_SECONDS, " s"};
static const Range DURATION = {0.001, AMBLE_MAX_SECONDS, " s"};
static const Range PASSES = {0, AMBLE_MAX_PASSES, ""};
static const Range SAMPLES = {2, MAX_HILLS_SAMPLES, ""};
static const Range STAIRS = {1, AMBLE_MAX_STAIRS, ""};
static const Range LEG = {0, AMBLE_MAX_LEGS - 1, ""};
static const Range SLOPE = {0, 80, " degrees"};
static const Range STANDING_SLOPE = {1, 50, " degrees"};
static const Range SIZE = {0.001, 1000, " m"};
static const Range PLACE = {-1e7, 1e7, " m"};
static const Range SHADE = {-1e6, 1e6, " m"}; /* what an image's black or white stands for */
static const Range OFFSET = {-1000, 1000, " m"};
static const Range ANGLE = {-3600, 3600, " degrees"};
static const Range ELEVATION = {-90, 90, " degrees"};
static const Range FACTOR = {0.001, 1000, ""};
static const Range PAN = {-1000, 1000, ""};
static const Range STRENGTH = {0, 100, ""};
static const Range SPEED = {-1000, 1000, " m/s"};
static const Range PACE = {0.001, 1000, " m/s"};
static const Range VIEW = {1, 150, " degrees"};
static const Range CELL = {0.0001, 100000, " m"};
static const Range STRETCH = {1e-6, 1e6, ""};
static const Range SMOOTHING = {0, 100, ""};
static const Range STEP = {1, 1000000, ""};
static const Range INDEX = {0, 1e9, ""};
static const Range SIDE = {2, 1e9, ""};
static const Range SPIN = {-720, 720, " degrees/s"};
static const Range TURN = {-36000, 36000, " degrees/s"};

static bool point_within(amble_point point, Range range, const char *name, amble_error *error) {
    return within(point.x, range, name, error) && within(point.y, range, name, error) &&
           within(point.z, range, name, error);
}

static bool vec3_within(amble_vec3 v, Range range, const char *name, amble_error *error) {
    return point_within((amble_point){v.x, v.y, v.z}, range, name, error);
}

/* Its Y may be NaN, for the topmost ground. */
static bool check_place(amble_point place, const char *name, amble_error *error) {
    return point_within((amble_point){place.x, isnan(place.y) ? 0 : place.y, place.z}, PLACE, name,
                        error);
}

/* For a place that is left out when its X is NaN. */
static bool unset_or_point(amble_point point, const char *name, amble_error *error) {
    return isnan(point.x) || point_within(point, PLACE, name, error);
}

static bool unset_or_angle(float angle, const char *name, amble_error *error) {
    return isnan(angle) || within(angle, ANGLE, name, error);
}

static bool check_gait(amble_gait gait, amble_error *error) {
    return amble_gait_name(gait) || FAIL(error, AMBLE_INVALID, "gait: %d is no gait", (int)gait);
}

static bool fail_inside(amble_error *error, const char *name) {
    return error && FAIL(error, error->status, "%s.%s", name, error->message);
}

bool amb_fail_in_list(amble_error *error, const char *list, int index) {
    return error && FAIL(error, error->status, "%s[%d].%s", list, index, error->message);
}

/* ---- Cues ------------------------------------------------------------------------------------ */

const char *amb_cue_name(amble_cue_kind kind) {
    static const char *const NAMES[] = {
        [AMBLE_CUE_DRIVE] = "speed",
        [AMBLE_CUE_POSE] = "pose",
        [AMBLE_CUE_AIM] = "aim",
        [AMBLE_CUE_RELEASE] = "release",
        [AMBLE_CUE_EDIT] = "edit",
        [AMBLE_CUE_LOOK] = "look",
        [AMBLE_CUE_GAIT] = "gait",
        [AMBLE_CUE_STYLE] = "style",
        [AMBLE_CUE_JUMP] = "jump",
        [AMBLE_CUE_SHOVE] = "shove",
        [AMBLE_CUE_TELEPORT] = "teleport",
        [AMBLE_CUE_REACH] = "reach",
        [AMBLE_CUE_DISABLE] = "disable",
        [AMBLE_CUE_RESTORE] = "restore",
        [AMBLE_CUE_GO] = "go",
    };
    return (size_t)kind < G_N_ELEMENTS(NAMES) ? NAMES[kind] : NULL;
}

/* Of a cue that a file holds as an object. */
static bool check_details(const amble_cue *cue, amble_error *error) {
    switch (cue->kind) {
    case AMBLE_CUE_POSE:
        return given(cue->joint, "joint", error) &&
               vec3_within(cue->angles, ANGLE, "angles", error);
    case AMBLE_CUE_AIM:
    case AMBLE_CUE_LOOK:
        return point_within(cue->target, PLACE, "target", error);
    case AMBLE_CUE_EDIT:
        return given(cue->joint, "joint", error) &&
               vec3_within(cue->edit.translation, OFFSET, "translation", error) &&
               vec3_within(cue->edit.rotation, ANGLE, "rotation", error) &&
               vec3_within(cue->edit.scale, FACTOR, "scale", error);
    case AMBLE_CUE_JUMP:
        return unset_or_within(cue->height, SIZE, "height", error);
    case AMBLE_CUE_SHOVE:
        return vec3_within(cue->velocity, SPEED, "velocity", error) &&
               (cue->velocity.y == 0 ||
                FAIL(error, AMBLE_INVALID, "velocity: a shove is level, so its Y must be 0"));
    case AMBLE_CUE_TELEPORT:
        return check_place(cue->target, "at", error) &&
               unset_or_angle(cue->heading, "heading", error);
    case AMBLE_CUE_GO:
        return check_place(cue->target, "goal", error) &&
               unset_or_within(cue->command.speed, PACE, "speed", error) &&
               unset_or_angle(cue->heading, "facing", error);
    case AMBLE_CUE_REACH:
        return within(cue->leg, LEG, "leg", error) &&
               point_within(cue->target, PLACE, "target", error);
    case AMBLE_CUE_DISABLE:
    case AMBLE_CUE_RESTORE:
        return within(cue->leg, LEG, "leg", error);
    default:
        return true;
    }
}

bool amb_check_cue(const amble_cue *cue, amble_error *error) {
    if (!amb_cue_name(cue->kind))
        return FAIL(error, AMBLE_INVALID, "kind: %d is no kind of cue", (int)cue->kind);
    switch (cue->kind) {
    case AMBLE_CUE_DRIVE:
        return within(cue->command.speed, SPEED, "speed", error) &&
               within(cue->command.turn, TURN, "turn", error) &&
               within(cue->command.strafe, SPEED, "strafe", error);
    case AMBLE_CUE_GAIT:
        return check_gait(cue->gait, error);
    case AMBLE_CUE_STYLE:
        return check_style(&cue->style, error);
    default:
        return (check_details(cue, error) && within(cue->seconds, TIME, "seconds", error)) ||
               fail_inside(error, amb_cue_name(cue->kind));
    }
}

static bool check_cues(const amble_scene_walker *walker, amble_error *error) {
    double earliest = 0;
    for (int i = 0; i < walker->cue_count; i++) {
        const amble_cue *cue = walker->cues[i];
        if (!within(cue->time, TIME, "t", error) || !amb_check_cue(cue, error))
            return amb_fail_in_cue(error, i);
        if (cue->time < earliest) {
            set_error(error, AMBLE_INVALID, "t: %g comes after %g; put commands in order of time",
                      cue->time, earliest);
            return amb_fail_in_cue(error, i);
        }
        earliest = cue->time;
    }
    return true;
}

/* ---- The rest of a scene --------------------------------------------------------------------- */

static bool check_limits(const amble_limits *limits, amble_error *error) {
    return unset_or_within(limits->step_up, SIZE, "limits.step_up", error) &&
           unset_or_within(limits->drop, SIZE, "limits.drop", error) &&
           unset_or_within(limits->slope, STANDING_SLOPE, "limits.slope", error);
}

static bool check_path(const amble_scene_walker *walker, amble_error *error) {
    if (walker->path_count > AMBLE_MAX_WAYPOINTS)
        return FAIL(error, AMBLE_LIMIT, "path: it holds at most %d points", AMBLE_MAX_WAYPOINTS);
    for (int i = 0; i < walker->path_count; i++) {
        const amble_waypoint *point = walker->path[i];
        if (!check_place(point->at, "at", error) ||
            !unset_or_within(point->speed, PACE, "speed", error) ||
            !within(point->pause, TIME, "pause", error))
            return amb_fail_in_list(error, "path", i);
    }
    return true;
}

/* The first field that makes sense only on a trip, or NULL. */
static const char *field_of_trip(const amble_scene_walker *walker) {
    if (walker->speed != 0)
        return "speed";
    if (walker->arrive != 0)
        return "arrive";
    return isnan(walker->facing) ? NULL : "facing";
}

static bool check_trip(const amble_scene_walker *walker, amble_error *error) {
    bool has_goal = !isnan(walker->goal.x), has_path = walker->path_count > 0;
    if (has_goal && has_path)
        return FAIL(error, AMBLE_INVALID, "goal: give either a \"path\" or a \"goal\", not both");
    if (!has_goal && !has_path)
        return !field_of_trip(walker) ||
               FAIL(error, AMBLE_INVALID,
                    "%s: it goes with a \"path\" or a \"goal\"; with neither, drive the walker "
                    "with \"commands\", such as [{\"t\": 0, \"speed\": 1}]",
                    field_of_trip(walker));
    for (int i = 0; i < walker->cue_count; i++)
        if (walker->cues[i]->kind == AMBLE_CUE_DRIVE && walker->cues[i]->time == 0)
            return FAIL(error, AMBLE_INVALID,
                        "commands[%d]: a speed or a turn at time 0 would end the %s at once; give "
                        "the walker a \"speed\" instead",
                        i, has_goal ? "way to the goal" : "path");
    return check_path(walker, error) && (!has_goal || check_place(walker->goal, "goal", error)) &&
           unset_or_within(walker->speed, PACE, "speed", error) &&
           unset_or_angle(walker->facing, "facing", error) &&
           unset_or_within(walker->arrive, DURATION, "arrive", error);
}

static bool check_walker(const amble_scene_walker *walker, amble_error *error) {
    return given(walker->rig, "rig", error) &&
           unset_or_within(walker->height, SIZE, "height", error) &&
           check_place(walker->at, "at", error) &&
           within(walker->heading, ANGLE, "heading", error) && amb_check_group(walker, error) &&
           check_gait(walker->gait, error) && check_style(&walker->style, error) &&
           check_limits(&walker->limits, error) && check_cues(walker, error) &&
           check_trip(walker, error);
}

static bool check_walkers(const amble_scene *scene, amble_error *error) {
    int total = 0;
    for (int i = 0; i < scene->walker_count; i++) {
        if (!check_walker(scene->walkers[i], error))
            return amb_fail_in_walker(error, i);
        total += scene->walkers[i]->count;
        if (total > AMBLE_MAX_WALKERS)
            return FAIL(error, AMBLE_LIMIT, "walkers[%d]: a scene holds at most %d walkers in all",
                        i, AMBLE_MAX_WALKERS);
    }
    return true;
}

static bool check_window(amble_window window, amble_error *error) {
    if (!window.column && !window.row && !window.columns && !window.rows)
        return true;
    return within(window.column, INDEX, "terrain.window[0]", error) &&
           within(window.row, INDEX, "terrain.window[1]", error) &&
           within(window.columns, SIDE, "terrain.window[2]", error) &&
           within(window.rows, SIDE, "terrain.window[3]", error);
}

static bool check_range(const amble_scene_terrain *terrain, amble_error *error) {
    if (terrain->low == 0 && terrain->high == 0)
        return true;
    return within(terrain->low, SHADE, "terrain.range", error) &&
           within(terrain->high, SHADE, "terrain.range", error) &&
           (terrain->low < terrain->high ||
            FAIL(error, AMBLE_INVALID, "terrain.range: %g is not below %g; give the lowest first",
                 terrain->low, terrain->high));
}

static bool check_terrain_file(const amble_scene_terrain *terrain, amble_error *error) {
    bool has_cell = terrain->cell_x != 0 || terrain->cell_z != 0;
    return given(terrain->file, "terrain.file", error) &&
           (!has_cell || (within(terrain->cell_x, CELL, "terrain.cell", error) &&
                          within(terrain->cell_z, CELL, "terrain.cell", error))) &&
           check_range(terrain, error) &&
           unset_or_within(terrain->height_scale, STRETCH, "terrain.height_scale", error) &&
           within(terrain->smooth, SMOOTHING, "terrain.smooth", error) &&
           check_window(terrain->window, error) &&
           unset_or_within(terrain->columns, SIDE, "terrain.columns", error) &&
           (amble_up_name(terrain->up) ||
            FAIL(error, AMBLE_INVALID, "terrain.up: %d is no axis", (int)terrain->up)) &&
           unset_or_within(terrain->step, STEP, "terrain.step", error) &&
           unset_or_within(terrain->scale, STRETCH, "terrain.scale", error);
}

static bool check_terrain(const amble_scene_terrain *terrain, amble_error *error) {
    if (terrain->file)
        return check_terrain_file(terrain, error);
    if (!unset_or_within(terrain->scale, SIZE, "terrain.scale", error))
        return false;
    switch (terrain->kind) {
    case AMBLE_TERRAIN_HILLS:
        return within(terrain->passes, PASSES, "terrain.passes", error) &&
               within(terrain->samples, SAMPLES, "terrain.samples", error) &&
               unset_or_within(terrain->cell, SIZE, "terrain.cell", error);
    case AMBLE_TERRAIN_STAIRS:
        return unset_or_within(terrain->rise, SIZE, "terrain.rise", error) &&
               unset_or_within(terrain->tread, SIZE, "terrain.tread", error) &&
               within(terrain->count, STAIRS, "terrain.count", error);
    case AMBLE_TERRAIN_RAMP:
        return within(terrain->slope, SLOPE, "terrain.slope", error) &&
               unset_or_within(terrain->length, SIZE, "terrain.length", error);
    case AMBLE_TERRAIN_COURSE:
        return true;
    }
    return FAIL(error, AMBLE_INVALID, "terrain.kind: %d is no kind of terrain", (int)terrain->kind);
}

static bool check_platform(const amble_scene_platform *platform, amble_error *error) {
    return vec3_within(platform->size, SIZE, "size", error) &&
           point_within(platform->at, PLACE, "at", error) &&
           unset_or_point(platform->to, "to", error) &&
           within(platform->seconds, DURATION, "seconds", error) &&
           within(platform->wait, TIME, "wait", error) &&
           within(platform->heading, ANGLE, "heading", error) &&
           within(platform->turn, SPIN, "turn", error);
}

static bool check_platforms(const amble_scene *scene, amble_error *error) {
    if (scene->platform_count > AMBLE_MAX_PLATFORMS)
        return FAIL(error, AMBLE_LIMIT, "platforms: a scene holds at most %d", AMBLE_MAX_PLATFORMS);
    for (int i = 0; i < scene->platform_count; i++)
        if (!check_platform(scene->platforms[i], error))
            return amb_fail_in_list(error, "platforms", i);
    return true;
}

static bool check_camera(const amble_camera *camera, amble_error *error) {
    if (camera->focus != AMBLE_FOCUS_WALKER && camera->focus != AMBLE_FOCUS_TERRAIN)
        return FAIL(error, AMBLE_INVALID, "camera.focus: %d is no focus", (int)camera->focus);
    if (!amble_camera_mode_name(camera->mode))
        return FAIL(error, AMBLE_INVALID, "camera.mode: %d is no mode", (int)camera->mode);
    return within(camera->orbit_rate, SPIN, "camera.orbit_rate", error) &&
           unset_or_point(camera->at, "camera.at", error) &&
           unset_or_point(camera->look_at, "camera.look_at", error) &&
           unset_or_within(camera->field_of_view, VIEW, "camera.field_of_view", error) &&
           within(camera->azimuth, ANGLE, "camera.azimuth", error) &&
           within(camera->elevation, ELEVATION, "camera.elevation", error) &&
           within(camera->zoom, FACTOR, "camera.zoom", error) &&
           within(camera->pan_x, PAN, "camera.pan", error) &&
           within(camera->pan_y, PAN, "camera.pan", error);
}

static bool check_light(const amble_light *light, amble_error *error) {
    return within(light->azimuth, ANGLE, "light.azimuth", error) &&
           within(light->elevation, ELEVATION, "light.elevation", error) &&
           within(light->sun, STRENGTH, "light.sun", error) &&
           within(light->ambient, STRENGTH, "light.ambient", error);
}

bool amb_check_duration(double seconds, amble_error *error) {
    return within(seconds, DURATION, "duration", error);
}

bool amble_scene_check(const amble_scene *scene, amble_error *error) {
    if (!scene || !scene->terrain || !scene->camera || !scene->light)
        return FAIL(error, AMBLE_INVALID, "the scene is null, or not from amble_scene_create");
    return (amb_check_duration(scene->duration, error) && check_terrain(scene->terrain, error) &&
            check_platforms(scene, error) && check_camera(scene->camera, error) &&
            check_light(scene->light, error) && check_walkers(scene, error)) ||
           amb_fail_in_scene(error, scene);
}

bool amb_fail_in_cue(amble_error *error, int index) {
    return amb_fail_in_list(error, "commands", index);
}

bool amb_fail_in_walker(amble_error *error, int entry) {
    return amb_fail_in_list(error, "walkers", entry);
}

bool amb_fail_in_scene(amble_error *error, const amble_scene *scene) {
    return scene->source && FAIL_AT(error, "%s", scene->source);
}

#include "render_view.h"
#include "terminal.h"
#include "values.h"

#include <math.h>

#define MAX_AZIMUTH 360
#define MAX_ELEVATION 90
#define TERRAIN_ELEVATION 30 /* from a walker's low angle, the whole ground is seen edge-on */
#define MIN_ZOOM 0.01
#define MAX_ZOOM 100
#define MAX_ORBIT_RATE 720
#define MIN_FIELD_OF_VIEW 1
#define MAX_FIELD_OF_VIEW 150
#define MAX_STRENGTH 100
#define MAX_COORDINATE 1e9

static bool add_overlay(const char *name, amble_frame_def *frame) {
    static const struct {
        const char *name;
        unsigned bits;
        bool color_legs, wireframe, footfall_chart;
    } overlays[] = {
        {"steps", .bits = AMBLE_OVERLAY_STEPS},
        {"paths", .bits = AMBLE_OVERLAY_PATHS},
        {"footprints", .bits = AMBLE_OVERLAY_FOOTPRINTS},
        {"normals", .bits = AMBLE_OVERLAY_NORMALS},
        {"skeleton", .bits = AMBLE_OVERLAY_SKELETON},
        {"legs", .color_legs = true},
        {"wireframe", .wireframe = true},
        {"footfalls", .footfall_chart = true},
    };
    bool known = false;
    for (size_t i = 0; i < G_N_ELEMENTS(overlays); i++) {
        if (!g_str_equal(name, overlays[i].name) && !g_str_equal(name, "all"))
            continue;
        frame->overlays |= overlays[i].bits;
        frame->color_legs |= overlays[i].color_legs;
        frame->wireframe |= overlays[i].wireframe;
        frame->footfall_chart |= overlays[i].footfall_chart;
        known = true;
    }
    return known;
}

bool read_overlays(const Arguments *arguments, amble_frame_def *frame, amble_error *error) {
    const char *const *lists = flag_list(arguments, "overlay");
    g_autofree char *list = lists ? g_strjoinv(",", (char **)lists) : g_strdup("");
    g_auto(GStrv) names = g_strsplit(list, ",", -1);
    for (char **name = names; *name; name++)
        if (!add_overlay(g_strstrip(*name), frame))
            return fail(error, "--overlay: \"%s\" is not one of " OVERLAY_NAMES, *name);
    return true;
}

static bool read_point(const Arguments *arguments, const char *name, amble_point *point,
                       amble_error *error) {
    double numbers[3];
    int count = flag_numbers(arguments, name, 3, 3, numbers, error);
    for (int i = 0; i < count; i++)
        if (fabs(numbers[i]) > MAX_COORDINATE)
            return fail(error, "--%s: %g is out of range; the most is %g", name, numbers[i],
                        MAX_COORDINATE);
    if (count > 0)
        *point = (amble_point){numbers[0], numbers[1], numbers[2]};
    return count >= 0;
}

/* A flag that belongs to one mode chooses that mode. */
static bool read_mode(const Arguments *arguments, amble_camera *camera, amble_error *error) {
    static const struct {
        const char *flag;
        amble_camera_mode mode;
    } owners[] = {{"orbit-rate", AMBLE_CAMERA_ORBIT},
                  {"camera-at", AMBLE_CAMERA_FIXED},
                  {"look-at", AMBLE_CAMERA_FIXED}};
    int mode = -1;
    if (!flag_word(arguments, "camera", camera_word, &mode, error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(owners); i++) {
        if (!flag_given(arguments, owners[i].flag))
            continue;
        if (mode >= 0 && mode != (int)owners[i].mode)
            return fail(error, "--%s: it is for the %s camera, and cannot go with the %s one",
                        owners[i].flag, camera_word(owners[i].mode), camera_word(mode));
        mode = owners[i].mode;
    }
    if (mode >= 0)
        camera->mode = (amble_camera_mode)mode;
    return flag_float(arguments, "orbit-rate", -MAX_ORBIT_RATE, MAX_ORBIT_RATE, &camera->orbit_rate,
                      error) &&
           read_point(arguments, "camera-at", &camera->at, error) &&
           read_point(arguments, "look-at", &camera->look_at, error);
}

static const char *focus_word(int index) {
    return (const char *[]){
        [AMBLE_FOCUS_WALKER] = "walker", [AMBLE_FOCUS_TERRAIN] = "terrain", NULL}[index];
}

static bool read_focus(const Arguments *arguments, amble_camera *camera, amble_error *error) {
    int focus = (int)camera->focus;
    if (!flag_word(arguments, "focus", focus_word, &focus, error))
        return false;
    if (focus == AMBLE_FOCUS_TERRAIN && camera->focus != AMBLE_FOCUS_TERRAIN)
        camera->elevation = MAX(camera->elevation, TERRAIN_ELEVATION);
    camera->focus = (amble_focus)focus;
    return true;
}

bool read_camera(const Arguments *arguments, amble_camera *camera, amble_error *error) {
    camera->lock_to_heading |= flag_given(arguments, "lock-to-heading");
    return read_focus(arguments, camera, error) &&
           flag_float(arguments, "azimuth", -MAX_AZIMUTH, MAX_AZIMUTH, &camera->azimuth, error) &&
           flag_float(arguments, "elevation", -MAX_ELEVATION, MAX_ELEVATION, &camera->elevation,
                      error) &&
           flag_float(arguments, "zoom", MIN_ZOOM, MAX_ZOOM, &camera->zoom, error) &&
           flag_float(arguments, "field-of-view", MIN_FIELD_OF_VIEW, MAX_FIELD_OF_VIEW,
                      &camera->field_of_view, error) &&
           read_mode(arguments, camera, error);
}

bool read_light(const Arguments *arguments, amble_light *light, amble_error *error) {
    return flag_float(arguments, "sun-azimuth", -MAX_AZIMUTH, MAX_AZIMUTH, &light->azimuth,
                      error) &&
           flag_float(arguments, "sun-elevation", -MAX_ELEVATION, MAX_ELEVATION, &light->elevation,
                      error) &&
           flag_float(arguments, "sun", 0, MAX_STRENGTH, &light->sun, error) &&
           flag_float(arguments, "ambient", 0, MAX_STRENGTH, &light->ambient, error);
}

/* The camera and the light, both of which are saved with the scene. */
#include "panels/panels.h"

static const Control SETTINGS[CAMERA_SETTING_COUNT] = {
    [CAMERA_AZIMUTH] = {"Orbit", .tip = "Where the camera stands about its focus; or drag the view",
                        .range = {-180, 180}, .unit = "°"},
    [CAMERA_ELEVATION] = {"Elevation", .tip = "The camera's height; it never goes under the ground",
                          .range = {-30, 89}, .unit = "°"},
    [CAMERA_ZOOM] = {"Zoom", .tip = "At 1× the focus fills the view; or turn the wheel",
                     .range = {0.1, 8}, .digits = 2, .unit = "×"},
    [CAMERA_PAN_X] = {"Pan across", .tip = "In sizes of the focus; or drag with the right button",
                      .range = {-2, 2}, .digits = 2, .unit = " sizes"},
    [CAMERA_PAN_Y] = {"Pan up", .tip = "In sizes of the focus; or drag with the right button",
                      .range = {-2, 2}, .digits = 2, .unit = " sizes"},
    [SUN_AZIMUTH] = {"Sun direction", .tip = "Where the sun stands: 0° is at +Z and 90° at +X",
                     .range = {-180, 180}, .unit = "°"},
    [SUN_ELEVATION] = {"Sun height", .tip = "Its angle above the horizon", .range = {1, 90},
                       .unit = "°"},
    [SUN_STRENGTH] = {"Sun strength", .tip = "1× is daylight", .range = {0, 3}, .digits = 2,
                      .unit = "×"},
    [AMBIENT_STRENGTH] = {"Ambient light", .tip = "The sky's light in the shadows; 1× is daylight",
                          .range = {0, 3}, .digits = 2, .unit = "×"},
};

static float *field_of(const Lab *lab, int setting) {
    amble_camera *camera = lab->session->scene->camera;
    amble_light *light = lab->session->scene->light;
    float *fields[CAMERA_SETTING_COUNT] = {
        [CAMERA_AZIMUTH] = &camera->azimuth,  [CAMERA_ELEVATION] = &camera->elevation,
        [CAMERA_ZOOM] = &camera->zoom,        [CAMERA_PAN_X] = &camera->pan_x,
        [CAMERA_PAN_Y] = &camera->pan_y,      [SUN_AZIMUTH] = &light->azimuth,
        [SUN_ELEVATION] = &light->elevation,  [SUN_STRENGTH] = &light->sun,
        [AMBIENT_STRENGTH] = &light->ambient,
    };
    return fields[setting];
}

static double get_setting(const Lab *lab, int setting) {
    double value = *field_of(lab, setting);
    return setting == CAMERA_AZIMUTH || setting == SUN_AZIMUTH ? remainder(value, 360) : value;
}

void camera_set(Lab *lab, int setting, double value) {
    Range range = SETTINGS[setting].range;
    float *field = field_of(lab, setting), within = (float)CLAMP(value, range.low, range.high);
    lab->session->changed |= *field != within;
    *field = within;
}

bool camera_can_orbit(const Lab *lab, G_GNUC_UNUSED int which) {
    const amble_camera *camera = lab->session->scene->camera;
    return camera->mode != AMBLE_CAMERA_FIXED || isnan(camera->at.x);
}

static void add_settings(Lab *lab, GtkWidget *section, CameraSetting first, CameraSetting last) {
    for (int setting = (int)first; setting <= (int)last; setting++) {
        Control control = SETTINGS[setting];
        control.which = setting;
        control.get = get_setting;
        control.set = camera_set;
        if (setting == CAMERA_AZIMUTH || setting == CAMERA_ELEVATION)
            control.enabled = camera_can_orbit;
        add_slider(lab, section, &control);
    }
}

void camera_frame_focus(Lab *lab) {
    camera_set(lab, CAMERA_ZOOM, 1);
    camera_set(lab, CAMERA_PAN_X, 0);
    camera_set(lab, CAMERA_PAN_Y, 0);
}

static const char *mode_name(int mode) {
    return amble_camera_mode_name((amble_camera_mode)mode);
}

static double is_mode(const Lab *lab, int mode) {
    return lab->session->scene->camera->mode == (amble_camera_mode)mode;
}

/* A camera that is fixed stays where it is now, and keeps turning to its focus. */
static void set_mode(Lab *lab, int mode, G_GNUC_UNUSED double pressed) {
    amble_camera *camera = lab->session->scene->camera;
    if (is_mode(lab, mode) != 0)
        return;
    amble_vec3 eye = view_camera(lab->view).eye;
    camera->mode = (amble_camera_mode)mode;
    camera->at = camera->look_at = (amble_point){NAN, 0, 0};
    if (mode == AMBLE_CAMERA_FIXED) {
        camera->at = session_point_of(lab->session, eye);
        camera->zoom = 1; /* the zoom so far is in that place, and from now on narrows the lens */
    }
    lab->session->changed = true;
}

void camera_panel(Lab *lab, GtkWidget *box) {
    GtkWidget *section = add_section(box, "Camera");
    add_choices(lab, section,
                &(Control){"camera",
                           .tip = "Go along with the focus, circle it, or stay here and watch it",
                           .get = is_mode, .set = set_mode},
                mode_name, ALL_IN_A_ROW);
    add_settings(lab, section, CAMERA_AZIMUTH, CAMERA_PAN_Y);
    add_button(lab, section,
               &(Control){"Frame the focus", NULL, "Undo the zoom and the pan",
                          "zoom-fit-best-symbolic", .press = camera_frame_focus});
    add_settings(lab, add_section(box, "Light"), SUN_AZIMUTH, AMBIENT_STRENGTH);
}

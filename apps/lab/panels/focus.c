/* What the camera follows. */
#include "panels/panels.h"

/* Degrees. From a walker's usual elevation the terrain would be seen edge-on. */
static const float TERRAIN_ELEVATION = 30;

static double has_focus(const Lab *lab, int focus) {
    return lab->session->scene->camera->focus == (amble_focus)focus;
}

static void set_focus(Lab *lab, int focus, G_GNUC_UNUSED double pressed) {
    amble_camera *camera = lab->session->scene->camera;
    float elevation = camera->elevation;
    if (camera->focus == (amble_focus)focus)
        return;
    camera->focus = (amble_focus)focus;
    camera->elevation = lab->other_elevation;
    lab->other_elevation = elevation;
    lab->session->changed = true;
    camera_frame_focus(lab);
}

static double is_locked(const Lab *lab, G_GNUC_UNUSED int which) {
    return lab->session->scene->camera->lock_to_heading;
}

/* The orbit is measured from the heading only while locked. Converting it keeps the camera where
 * the user put it. */
static void set_locked(Lab *lab, G_GNUC_UNUSED int which, double locked) {
    amble_camera *camera = lab->session->scene->camera;
    double heading = session_state(lab->session).heading;
    camera->lock_to_heading = locked != 0;
    lab->session->changed = true;
    camera_set(lab, CAMERA_AZIMUTH,
               remainder(camera->azimuth + (camera->lock_to_heading ? -heading : heading), 360));
}

void focus_panel(Lab *lab, GtkWidget *box) {
    GtkWidget *section = add_section(box, "Focus"), *row = add_even_row(section, "choices");
    lab->other_elevation = TERRAIN_ELEVATION;
    add_button(lab, row,
               &(Control){"Focus on walker", "Walker", "The camera follows the walker",
                          .which = AMBLE_FOCUS_WALKER, .get = has_focus, .set = set_focus});
    add_button(lab, row,
               &(Control){"Focus on terrain", "Whole terrain", "The camera frames all the ground",
                          .which = AMBLE_FOCUS_TERRAIN, .get = has_focus, .set = set_focus});
    add_switch(lab, section,
               &(Control){"Lock to heading",
                          .tip = "Turn the camera with the walker, keeping the orbit angle",
                          .get = is_locked, .set = set_locked});
}

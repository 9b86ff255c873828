/* The mouse in the 3D view: dragging orbits or pans, the wheel zooms, and a click picks or aims. */
#include "panels/panels.h"

#include <math.h>

static const double ORBIT_PER_PIXEL = 0.3; /* degrees */
static const double ZOOM_PER_NOTCH = 1.12;
static const double CLICK_SLACK = 4; /* pixels that a click may wander */

typedef struct Drag {
    Lab *lab;
    amble_camera from;
    bool pans, moved;
} Drag;

static float distance_between(amble_vec3 a, amble_vec3 b) {
    return hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z);
}

/* On whichever is nearer: a part picks its joint and the ground becomes the target. */
static void click_at(Lab *lab, float x, float y) {
    const amble_player *player = lab->session->player;
    amble_view camera = view_camera(lab->view);
    amble_ray ray = amble_view_ray(&camera, x, y);
    amble_vec3 place;
    float joint_distance;
    int joint = amble_pick_joint(player, 0, ray, &joint_distance);
    bool on_ground = amble_pick_ground(player, ray, &place);
    if (joint >= 0 && (!on_ground || joint_distance < distance_between(ray.from, place))) {
        lab_pick_aloud(lab, joint);
    } else if (on_ground) {
        amble_point origin = amble_world_origin(amble_player_world(player));
        session_aim(lab->session,
                    (amble_point){origin.x + place.x, origin.y + place.y, origin.z + place.z});
    } else {
        lab_pick(lab, -1);
    }
}

static GtkWidget *widget_of(GtkGestureDrag *gesture) {
    return gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(gesture));
}

static void on_begin(GtkGestureDrag *gesture, G_GNUC_UNUSED double x, G_GNUC_UNUSED double y,
                     Drag *drag) {
    GdkModifierType keys =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
    guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture));
    drag->from = *drag->lab->session->scene->camera;
    drag->pans = button != GDK_BUTTON_PRIMARY || (keys & GDK_SHIFT_MASK);
    drag->moved = false;
    view_take_focus(drag->lab->view);
}

/* The pan that keeps what lies at the focus under the pointer as it moves by one pixel. */
static double pan_per_pixel(const Lab *lab, GtkWidget *view) {
    amble_view camera = view_camera(lab->view);
    double metres_high =
        2 * distance_between(camera.eye, camera.focus) * tan(camera.field_of_view / 2 * G_PI / 180);
    return metres_high / camera.focus_size / gtk_widget_get_height(view);
}

static void on_update(GtkGestureDrag *gesture, double x, double y, Drag *drag) {
    Lab *lab = drag->lab;
    drag->moved |= hypot(x, y) > CLICK_SLACK;
    if (!drag->moved)
        return;
    if (drag->pans) {
        double scale = pan_per_pixel(lab, widget_of(gesture));
        camera_set(lab, CAMERA_PAN_X, drag->from.pan_x - x * scale);
        camera_set(lab, CAMERA_PAN_Y, drag->from.pan_y + y * scale);
    } else {
        camera_set(lab, CAMERA_AZIMUTH, remainder(drag->from.azimuth - x * ORBIT_PER_PIXEL, 360));
        camera_set(lab, CAMERA_ELEVATION, drag->from.elevation + y * ORBIT_PER_PIXEL);
    }
    lab_changed(lab);
}

static void on_end(GtkGestureDrag *gesture, G_GNUC_UNUSED double offset_x,
                   G_GNUC_UNUSED double offset_y, Drag *drag) {
    double x, y;
    if (drag->moved || drag->pans || !gtk_gesture_drag_get_start_point(gesture, &x, &y))
        return;
    GtkWidget *view = widget_of(gesture);
    click_at(drag->lab, (float)(x / gtk_widget_get_width(view)),
             (float)(y / gtk_widget_get_height(view)));
    lab_changed(drag->lab);
}

static gboolean on_scroll(Lab *lab, G_GNUC_UNUSED double x, double y) {
    camera_set(lab, CAMERA_ZOOM, lab->session->scene->camera->zoom * pow(ZOOM_PER_NOTCH, -y));
    lab_changed(lab);
    return TRUE;
}

void pointer_attach(Lab *lab, GtkWidget *view) {
    GtkGesture *gesture = gtk_gesture_drag_new();
    Drag *drag = g_new0(Drag, 1);
    drag->lab = lab;
    g_object_set_data_full(G_OBJECT(gesture), "drag", drag, g_free);
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(gesture), 0);
    g_signal_connect(gesture, "drag-begin", G_CALLBACK(on_begin), drag);
    g_signal_connect(gesture, "drag-update", G_CALLBACK(on_update), drag);
    g_signal_connect(gesture, "drag-end", G_CALLBACK(on_end), drag);
    gtk_widget_add_controller(view, GTK_EVENT_CONTROLLER(gesture));

    /* In whole notches, since a touchpad otherwise reports pixels. */
    GtkEventController *wheel = gtk_event_controller_scroll_new(
        GTK_EVENT_CONTROLLER_SCROLL_VERTICAL | GTK_EVENT_CONTROLLER_SCROLL_DISCRETE);
    g_signal_connect_swapped(wheel, "scroll", G_CALLBACK(on_scroll), lab);
    gtk_widget_add_controller(view, wheel);
}

/* The mouse in the 3D view: dragging orbits, pans or moves a path's point, the wheel zooms, and a
 * click picks, aims, or says where to walk. */
#include "panels/panels.h"

#include "model/trip.h"

static const double ORBIT_PER_PIXEL = 0.3; /* degrees */
static const double ZOOM_PER_NOTCH = 1.12;
static const double CLICK_SLACK = 4;                  /* pixels that a click may wander */
static const double POINT_REACH = 14, LINE_REACH = 8; /* pixels */

typedef struct Drag {
    Lab *lab;
    amble_camera from;
    double x, y; /* where it began */
    guint button;
    int point; /* of the path, that it began on; or -1 */
    bool pans, moved, cancelled;
} Drag;

static amble_ray ray_at(const Lab *lab, GtkWidget *view, double x, double y) {
    amble_view camera = view_camera(lab->view);
    return amble_view_ray(&camera, (float)(x / gtk_widget_get_width(view)),
                          (float)(y / gtk_widget_get_height(view)));
}

typedef int (*FindOnPath)(const Session *session, const amble_view *view, Spot spot, float reach);

static int find_on_path(const Drag *drag, GtkWidget *view, FindOnPath find, double reach) {
    amble_view camera = view_camera(drag->lab->view);
    double height = gtk_widget_get_height(view);
    return find(drag->lab->session, &camera,
                (Spot){(float)(drag->x / height), (float)(drag->y / height)},
                (float)(reach / height));
}

/* ---- Clicks ---------------------------------------------------------------------------------- */

static void pick_point(Lab *lab, int point) {
    lab_pick_point(lab, point);
    lab->tab = TAB_PATH;
}

static void add_point(const Drag *drag, GtkWidget *view, amble_point place) {
    Session *session = drag->lab->session;
    int before = find_on_path(drag, view, handles_stretch_at, LINE_REACH);
    int index = before >= 0 ? before : session_entry(session)->path_count;
    if (trip_add_point(session, index, place))
        pick_point(drag->lab, index);
}

static void walk_to(Lab *lab, amble_point place) {
    if (!trip_go(lab->session, place))
        return;
    notices_dismiss(lab);
    session_set_running(lab->session, true);
}

static void click_ground(const Drag *drag, GtkWidget *view, amble_point place) {
    Lab *lab = drag->lab;
    if (drag->button == GDK_BUTTON_SECONDARY || lab->tool == TOOL_WALK)
        walk_to(lab, place);
    else if (lab->tool == TOOL_PATH)
        add_point(drag, view, place);
    else
        session_aim(lab->session, place);
}

/* On a path's point; or else on whichever is nearer of the body and the ground. */
static void click(const Drag *drag, GtkWidget *view) {
    Lab *lab = drag->lab;
    const amble_player *player = lab->session->player;
    amble_ray ray = ray_at(lab, view, drag->x, drag->y);
    amble_vec3 place;
    float joint_distance;
    int joint = amble_pick_joint(player, 0, ray, &joint_distance);
    bool on_ground = amble_pick_ground(player, ray, &place);
    if (drag->point >= 0) {
        pick_point(lab, drag->point);
        if (drag->button == GDK_BUTTON_SECONDARY)
            path_remove_picked(lab);
    } else if (joint >= 0 && (!on_ground || joint_distance < vec3_distance(ray.from, place))) {
        lab_pick_aloud(lab, joint);
    } else if (on_ground) {
        click_ground(drag, view, session_point_of(lab->session, place));
    } else {
        lab_pick(lab, -1);
    }
}

/* ---- Drags ----------------------------------------------------------------------------------- */

static GtkWidget *widget_of(GtkGestureDrag *gesture) {
    return gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(gesture));
}

static void on_begin(GtkGestureDrag *gesture, double x, double y, Drag *drag) {
    GdkModifierType keys =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
    guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture));
    *drag = (Drag){.lab = drag->lab,
                   .from = *drag->lab->session->scene->camera,
                   .x = x,
                   .y = y,
                   .button = button,
                   .pans = button != GDK_BUTTON_PRIMARY || (keys & GDK_SHIFT_MASK)};
    drag->point = find_on_path(drag, widget_of(gesture), handles_point_at, POINT_REACH);
    drag->lab->choosing_export = false;
    view_take_focus(drag->lab->view);
}

/* The scene changes only when it is let go, since that reads the scene's files again. */
static void carry_point(const Drag *drag, GtkWidget *view, double x, double y) {
    Lab *lab = drag->lab;
    amble_vec3 place;
    if (!amble_pick_ground(lab->session->player, ray_at(lab, view, x, y), &place))
        return;
    pick_point(lab, drag->point);
    lab->handles.held = true;
    lab->handles.place = session_point_of(lab->session, place);
}

static void drop_point(Lab *lab) {
    lab->handles.held = false;
    if (path_has_picked(lab, 0))
        trip_move_point(lab->session, lab->handles.picked, lab->handles.place);
}

/* The pan that keeps what lies at the focus under the pointer as it moves by one pixel. */
static double pan_per_pixel(const Lab *lab, GtkWidget *view) {
    amble_view camera = view_camera(lab->view);
    double metres_high =
        2 * vec3_distance(camera.eye, camera.focus) * tan(radians(camera.field_of_view / 2));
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
    } else if (drag->point >= 0) {
        carry_point(drag, widget_of(gesture), drag->x + x, drag->y + y);
    } else if (!camera_can_orbit(lab, 0)) {
        notices_tell(lab, "The camera is fixed. Follow, in the View tab, lets it orbit.");
    } else {
        camera_set(lab, CAMERA_AZIMUTH, remainder(drag->from.azimuth - x * ORBIT_PER_PIXEL, 360));
        camera_set(lab, CAMERA_ELEVATION, drag->from.elevation + y * ORBIT_PER_PIXEL);
    }
    lab_changed(lab);
}

/* GTK also ends a drag that a dialog or an exit has cut short, and that is no click. */
static void on_cancel(Drag *drag) {
    drag->cancelled = true;
    drag->lab->handles.held = false;
}

static void on_end(GtkGestureDrag *gesture, G_GNUC_UNUSED double offset_x,
                   G_GNUC_UNUSED double offset_y, Drag *drag) {
    if (drag->cancelled)
        return;
    if (drag->lab->handles.held)
        drop_point(drag->lab);
    else if (!drag->moved && (!drag->pans || drag->button == GDK_BUTTON_SECONDARY))
        click(drag, widget_of(gesture));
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
    g_signal_connect_swapped(gesture, "cancel", G_CALLBACK(on_cancel), drag);
    g_signal_connect(gesture, "drag-end", G_CALLBACK(on_end), drag);
    gtk_widget_add_controller(view, GTK_EVENT_CONTROLLER(gesture));

    /* In whole notches, since a touchpad otherwise reports pixels. */
    GtkEventController *wheel = gtk_event_controller_scroll_new(
        GTK_EVENT_CONTROLLER_SCROLL_VERTICAL | GTK_EVENT_CONTROLLER_SCROLL_DISCRETE);
    g_signal_connect_swapped(wheel, "scroll", G_CALLBACK(on_scroll), lab);
    gtk_widget_add_controller(view, wheel);
}

/* The keyboard, and the window that lists it: both come from one table. */
#include "panels/panels.h"

#include "model/anatomy.h"

static const float JOINT_NUDGE = 5;   /* degrees */
static const float SLIDE_NUDGES = 20; /* from one end to the other */

/* ---- What the keys do ------------------------------------------------------------------------ */

static void nudge_speed(Lab *lab, int direction) {
    locomotion_nudge(lab, DRIVE_SPEED, direction);
}

static void nudge_steering(Lab *lab, int direction) {
    locomotion_nudge(lab, DRIVE_STEERING, direction);
}

static void nudge_strafe(Lab *lab, int direction) {
    locomotion_nudge(lab, DRIVE_STRAFE, direction);
}

static void pick_landmark(Lab *lab, int landmark) {
    const amble_rig *rig = session_rig(lab->session);
    int joint = anatomy_find(rig, (Landmark)landmark);
    if (joint < 0)
        notices_tell(lab, "The %s has no %s", amble_rig_name(rig), landmark_name(landmark));
    else
        lab_pick_aloud(lab, joint);
}

/* A torso, a head or a mount turns from side to side, and a limb swings back and forth. */
static void turn_picked(Lab *lab, int direction) {
    int picked = lab_picked(lab);
    const amble_joint *joint = amble_rig_joint(session_rig(lab->session), picked);
    bool limb = joint->leg >= 0 || joint->role == AMBLE_ROLE_SHOULDER ||
                joint->role == AMBLE_ROLE_ELBOW || joint->role == AMBLE_ROLE_WRIST;
    Axis angle = !limb && anatomy_is_free(joint, AXIS_Y) ? AXIS_Y : AXIS_X;
    if (!anatomy_is_free(joint, angle)) {
        notices_tell(lab, "%s does not move by itself", joint->name);
        return;
    }
    float nudge = joint->kind == AMBLE_JOINT_SLIDE ? (joint->high.x - joint->low.x) / SLIDE_NUDGES
                                                   : JOINT_NUDGE;
    amble_vec3 angles = session_angles(lab->session, picked);
    *vec3_component(&angles, angle) += (float)direction * nudge;
    session_pose(lab->session, picked, angles);
}

static void release_picked(Lab *lab) {
    if (path_has_picked(lab, 0))
        path_remove_picked(lab);
    else if (lab_picked(lab) >= 0)
        session_release(lab->session, lab_picked(lab));
}

static void escape(Lab *lab) {
    if (!question_is_open(lab)) {
        lab_pick(lab, -1);
        lab->handles.held = false;
        lab->choosing_export = false;
    }
    question_cancel(lab);
    notices_dismiss(lab);
    view_take_focus(lab->view);
}

/* ---- The table ------------------------------------------------------------------------------- */

typedef enum When {
    UNLESS_TYPING,
    IF_PICKED, /* and not typing; otherwise the key keeps its usual meaning */
    ALWAYS,
} When;

/* A row with only a meaning is a heading, and one with no meaning is not listed. */
typedef struct Key {
    const char *shown; /* key caps, with spaces between */
    const char *meaning;
    const char *trigger; /* as GTK parses it, or NULL for the mouse */
    void (*press)(Lab *lab);
    void (*press_with)(Lab *lab, int which);
    int which;
    When when;
    bool starts_column; /* of the list */
} Key;

#define DIGIT(digit) .trigger = #digit "|KP_" #digit, .press_with = pick_landmark, .which = digit

static const Key KEYS[] = {
    {.meaning = "Driving", .starts_column = true},
    {"W S", "Faster, slower or backward", "w", .press_with = nudge_speed, .which = 1},
    {.trigger = "s|<Shift>s", .press_with = nudge_speed, .which = -1},
    {"Shift+W", "Break into a run", "<Shift>w", .press = locomotion_run},
    {"A D", "Steer left or right", "a|<Shift>a", .press_with = nudge_steering, .which = 1},
    {.trigger = "d|<Shift>d", .press_with = nudge_steering, .which = -1},
    {"Q E", "Strafe left or right", "q|<Shift>q", .press_with = nudge_strafe, .which = 1},
    {.trigger = "e|<Shift>e", .press_with = nudge_strafe, .which = -1},
    {"Space", "Halt the walker", "space", .press = locomotion_halt},
    {"J", "Jump", "j|<Shift>j", .press = locomotion_jump},
    {"X", "Shove it away from you", "x|<Shift>x", .press = locomotion_shove},
    {"F", "Fire", "f", .press = posture_fire},
    {.meaning = "Simulation"},
    {"P", "Run or halt", "p", .press = timeline_toggle_running},
    {"N", "Step one frame", "n", .press = simulation_step},
    {"B", "Step one frame back", "b", .press_with = timeline_skip, .which = -1},
    {", .", "Back or on by a second", "comma", .press_with = timeline_skip,
     .which = -AMBLE_TICK_RATE},
    {.trigger = "period|<Shift>period", .press_with = timeline_skip, .which = AMBLE_TICK_RATE},
    {"Backspace", "Reset", "BackSpace", .press = simulation_reset},
    {"R", "Record, or stop recording", "r", .press = simulation_toggle_recording},
    {.meaning = "Joints", .starts_column = true},
    {"0", "Pick the torso", DIGIT(0)},
    {"1 2", "Left or right shoulder", DIGIT(1)},
    {DIGIT(2)},
    {"3 4", "Left or right elbow", DIGIT(3)},
    {DIGIT(4)},
    {"5 6", "Left or right hip", DIGIT(5)},
    {DIGIT(6)},
    {"7 8", "Left or right knee", DIGIT(7)},
    {DIGIT(8)},
    {"9", "Head", DIGIT(9)},
    {"← →", "Turn the picked joint", "Left|KP_Left", .press_with = turn_picked, .which = -1,
     .when = IF_PICKED},
    {.trigger = "Right|KP_Right", .press_with = turn_picked, .which = 1, .when = IF_PICKED},
    {"Delete", "Release it, or remove a path's point", "Delete", .press = release_picked},
    {"Esc", "Pick none", "Escape", .press = escape, .when = ALWAYS},
    {.meaning = "Mouse", .starts_column = true},
    {.shown = "Drag", .meaning = "Orbit, or move a path's point"},
    {.shown = "Right-drag", .meaning = "Pan; so does Shift with a drag"},
    {.shown = "Wheel", .meaning = "Zoom"},
    {.shown = "Click", .meaning = "Pick a joint, or use the chosen tool"},
    {.shown = "Right-click", .meaning = "Walk there, or remove a path's point"},
    {.meaning = "Files"},
    {"Ctrl+O", "Open a scene, a body or terrain", "<Control>o", .press = files_choose_any,
     .when = ALWAYS},
    {"Ctrl+S", "Save the scene", "<Control>s", .press = files_save, .when = ALWAYS},
    {"Ctrl+Shift+S", "Save it under a new name", "<Control><Shift>s", .press = files_save_as,
     .when = ALWAYS},
    {"F12", "Save PPM", "F12", .press = files_save_ppm, .when = ALWAYS},
    {"F1", "Show these shortcuts", "F1", .press = keys_show_window, .when = ALWAYS},
    {"Ctrl+Q", "Exit", "<Control>q", .press = lab_exit, .when = ALWAYS},
};

static bool applies(const Lab *lab, const Key *key) {
    if (question_is_open(lab))
        return key->press == escape;
    if (key->when == ALWAYS)
        return true;
    return !GTK_IS_EDITABLE(gtk_window_get_focus(lab->window)) &&
           (key->when != IF_PICKED || lab_picked(lab) >= 0);
}

static gboolean on_key(G_GNUC_UNUSED GtkWidget *window, GVariant *row, void *context) {
    Lab *lab = context;
    const Key *key = &KEYS[g_variant_get_uint32(row)];
    if (!applies(lab, key))
        return FALSE;
    if (key->press)
        key->press(lab);
    else
        key->press_with(lab, key->which);
    lab_changed(lab);
    return TRUE;
}

void keys_attach(Lab *lab) {
    GtkEventController *keys = gtk_shortcut_controller_new();
    /* Before the focused widget, to which Space or an arrow means something else. */
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    for (guint32 row = 0; row < G_N_ELEMENTS(KEYS); row++)
        if (KEYS[row].trigger)
            gtk_shortcut_controller_add_shortcut(
                GTK_SHORTCUT_CONTROLLER(keys),
                gtk_shortcut_new_with_arguments(
                    gtk_shortcut_trigger_parse_string(KEYS[row].trigger),
                    gtk_callback_action_new(on_key, lab, NULL), "u", row));
    gtk_widget_add_controller(GTK_WIDGET(lab->window), keys);
}

/* ---- The shortcuts window -------------------------------------------------------------------- */

static void list_key(GtkWidget *section, const Key *key) {
    GtkWidget *row = add_row(section, "field"), *caps = add_row(row, "caps");
    g_auto(GStrv) names = g_strsplit(key->shown, " ", -1);
    for (char **name = names; *name; name++)
        add_label(caps, *name, "cap");
    add_label(row, key->meaning, NULL);
}

static GtkWidget *list_keys(void) {
    GtkWidget *columns = add_even_row(NULL, "shortcuts"), *column = NULL, *section = NULL;
    for (const Key *key = KEYS; key < KEYS + G_N_ELEMENTS(KEYS); key++) {
        if (key->shown) {
            list_key(section, key);
        } else if (key->meaning) {
            if (key->starts_column)
                column = add_column(columns, NULL);
            section = add_section(column, key->meaning);
        }
    }
    return columns;
}

void keys_show_window(Lab *lab) {
    GtkWidget *window =
        g_object_new(GTK_TYPE_WINDOW, "title", "Shortcuts", "transient-for", lab->window, "modal",
                     TRUE, "destroy-with-parent", TRUE, "resizable", FALSE, "child", list_keys(),
                     "titlebar", gtk_header_bar_new(), NULL);
    gtk_widget_add_css_class(window, "lab");
    set_accessible_name(window, "Shortcuts window");
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string("Escape|F1"),
                         gtk_named_action_new("window.close")));
    gtk_widget_add_controller(window, keys);
    gtk_window_present(GTK_WINDOW(window));
}

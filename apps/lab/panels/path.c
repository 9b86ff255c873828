/* Where the walker is sent: what a click on the ground does, and the scene's path. */
#include "panels/panels.h"

#include "model/trip.h"

static const double SLOWEST_TRIP = 0.05;                  /* metres a second */
static const double LONGEST_PAUSE = 10, LONG_SCENE = 120; /* seconds, where their sliders end */

/* ---- The tools ------------------------------------------------------------------------------- */

static double is_tool(const Lab *lab, int tool) {
    return lab->tool == (Tool)tool;
}

static void set_tool(Lab *lab, int tool, G_GNUC_UNUSED double pressed) {
    lab->tool = (Tool)tool;
    if (tool == TOOL_PATH)
        lab->tab = TAB_PATH;
}

#define TOOL(tool) .which = (tool), .get = is_tool, .set = set_tool

static const Control TOOLS[] = {
    {"Click to aim", "Aim", "A click on the ground sets the target", TOOL(TOOL_AIM)},
    {"Click to walk", "Walk there",
     "A click on the ground sends the walker there, as a right-click always does", TOOL(TOOL_WALK)},
    {"Click to draw", "Draw a path", "A click on the ground adds a point to the path",
     TOOL(TOOL_PATH)},
};

GtkWidget *path_tools(Lab *lab) {
    GtkWidget *strip = add_row(NULL, "choices");
    gtk_widget_add_css_class(strip, "strip");
    g_object_set(strip, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_END, NULL);
    add_label(strip, "CLICK TO", "section-title");
    for (size_t i = 0; i < G_N_ELEMENTS(TOOLS); i++)
        add_button(lab, strip, &TOOLS[i]);
    return strip;
}

/* ---- The trip -------------------------------------------------------------------------------- */

static void describe_plan(const Lab *lab, G_GNUC_UNUSED int which, GString *text) {
    const amble_scene_walker *walker = session_entry(lab->session);
    if (walker->path_count > 0)
        g_string_printf(text, "A path of %d point%s", walker->path_count,
                        walker->path_count == 1 ? "" : "s");
    else if (trip_has_goal(walker))
        describe_point(g_string_append(text, "A goal at "), walker->goal);
    else
        g_string_append(text, "No path or goal");
}

static void describe_progress(const Lab *lab, G_GNUC_UNUSED int which, GString *text) {
    amble_trip_state state = trip_state(lab->session);
    if (state.phase == AMBLE_TRIP_NONE)
        g_string_append(text, "Not on a trip");
    else if (state.phase == AMBLE_TRIP_ARRIVED)
        g_string_printf(text, "Arrived at %.1f s", state.arrived_at);
    else
        g_string_printf(text, "%s%.1f m to go",
                        state.phase == AMBLE_TRIP_PAUSING   ? "Pausing, "
                        : state.phase == AMBLE_TRIP_BLOCKED ? "Blocked, "
                                                            : "",
                        state.distance);
}

static bool has_trip(const Lab *lab, G_GNUC_UNUSED int which) {
    return trip_is_planned(session_entry(lab->session));
}

static double get_speed(const Lab *lab, G_GNUC_UNUSED int which) {
    return session_entry(lab->session)->speed > 0 ? session_entry(lab->session)->speed
                                                  : session_pace(lab->session);
}

static void set_speed(Lab *lab, G_GNUC_UNUSED int which, double speed) {
    trip_set_speed(lab->session, (float)speed);
}

static Range speed_range(const Lab *lab, G_GNUC_UNUSED int which) {
    double most = session_command_limits(lab->session).speed;
    return (Range){fmin(SLOWEST_TRIP, most / 2), most};
}

static double get_duration(const Lab *lab, G_GNUC_UNUSED int which) {
    return lab->session->scene->duration;
}

static void set_duration(Lab *lab, G_GNUC_UNUSED int which, double seconds) {
    lab->session->scene->duration = seconds;
    lab->session->changed = true;
}

static Range duration_range(const Lab *lab, int which) {
    double seconds = get_duration(lab, which);
    return (Range){fmin(1, seconds), fmax(LONG_SCENE, seconds)};
}

static void clear_trip(Lab *lab) {
    trip_clear(lab->session);
}

static void add_trip(Lab *lab, GtkWidget *section) {
    add_readout(lab, section,
                &(Control){"Trip", "Scene", "What is saved, and what Reset starts again on",
                           .describe = describe_plan});
    add_readout(lab, section,
                &(Control){"Trip progress", "Walker", "How far it is along its path or its route",
                           .describe = describe_progress});
    add_slider(lab, section,
               &(Control){"Trip speed", .tip = "It slows by itself for tight corners",
                          .get = get_speed, .set = set_speed, .enabled = has_trip,
                          .get_range = speed_range, .digits = 2, .unit = " m/s"});
    add_slider(lab, section,
               &(Control){"Duration", .tip = "How long an export lasts; it grows with the path",
                          .get = get_duration, .set = set_duration, .get_range = duration_range,
                          .digits = 1, .unit = " s"});
    add_button(lab, section,
               &(Control){"Clear path", .tip = "Remove the path or the goal, and start again",
                          .press = clear_trip, .enabled = has_trip});
}

/* ---- The picked point ------------------------------------------------------------------------ */

static const amble_waypoint *picked_point(const Lab *lab) {
    int picked = lab->handles.picked;
    return picked >= 0 && picked < session_entry(lab->session)->path_count
               ? session_entry(lab->session)->path[picked]
               : NULL;
}

bool path_has_picked(const Lab *lab, G_GNUC_UNUSED int which) {
    return picked_point(lab) != NULL;
}

static void describe_picked(const Lab *lab, G_GNUC_UNUSED int which, GString *text) {
    if (!picked_point(lab)) {
        g_string_append(text, "None picked");
        return;
    }
    amble_point at = lab->handles.held ? lab->handles.place : picked_point(lab)->at;
    g_string_printf(text, "%d of %d · ", lab->handles.picked + 1,
                    session_entry(lab->session)->path_count);
    describe_point(text, at);
}

static bool has_points(const Lab *lab, G_GNUC_UNUSED int which) {
    return session_entry(lab->session)->path_count > 0;
}

static void pick_next(Lab *lab, int direction, G_GNUC_UNUSED double pressed) {
    int count = session_entry(lab->session)->path_count;
    int from = picked_point(lab) ? lab->handles.picked : direction > 0 ? -1 : 0;
    if (count > 0)
        lab_pick_point(lab, (from + direction + count) % count);
}

static double get_pause(const Lab *lab, G_GNUC_UNUSED int which) {
    return picked_point(lab) ? picked_point(lab)->pause : 0;
}

static void set_pause(Lab *lab, G_GNUC_UNUSED int which, double seconds) {
    if (picked_point(lab))
        trip_set_pause(lab->session, lab->handles.picked, (float)seconds);
}

void path_remove_picked(Lab *lab) {
    if (picked_point(lab) && trip_remove_point(lab->session, lab->handles.picked))
        lab->handles.picked--;
}

static void add_point(Lab *lab, GtkWidget *section) {
    add_readout(lab, section,
                &(Control){"Picked point", "POINT", "Click a point in the view to pick it",
                           .style = "titled", .describe = describe_picked});
    add_slider(lab, section,
               &(Control){"Pause", .tip = "How long the walker stands at this point",
                          .get = get_pause, .set = set_pause, .enabled = path_has_picked,
                          .range = {0, LONGEST_PAUSE}, .digits = 1, .unit = " s"});
    GtkWidget *row = add_row(section, "buttons");
    add_button(lab, row,
               &(Control){"Previous point", "", "Pick the point before", "go-previous-symbolic",
                          .which = -1, .set = pick_next, .enabled = has_points});
    add_button(lab, row,
               &(Control){"Next point", "", "Pick the point after", "go-next-symbolic", .which = 1,
                          .set = pick_next, .enabled = has_points});
    GtkWidget *remove =
        add_button(lab, row,
                   &(Control){"Remove point", .tip = "Or press Delete, or right-click the point",
                              .press = path_remove_picked, .enabled = path_has_picked});
    gtk_widget_set_hexpand(remove, TRUE);
}

void path_panel(Lab *lab, GtkWidget *box) {
    add_trip(lab, add_section(box, "Trip"));
    add_point(lab, add_column(box, "section"));
    GtkWidget *section = add_section(box, "In the view");
    add_note(section, "Right-click the ground, and the walker finds a route there that its legs "
                      "can manage.");
    add_note(section, "With Draw a path, click the ground to add a point at the end, or the line "
                      "to add one between two. Drag a point to move it.");
    add_note(section, "Each change to the path starts the walk again.");
}

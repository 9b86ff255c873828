/* The line beside the timeline: the time, what the walker is doing, and an export's progress. */
#include "panels/panels.h"

static void describe_time(const Lab *lab, G_GNUC_UNUSED int which, GString *text) {
    const Session *session = lab->session;
    g_string_printf(text, "%s  %.3f s",
                    session->recording ? "● Recording"
                    : session->running ? "Running"
                                       : "Halted",
                    session_time(session));
}

static void describe_walker(const Lab *lab, G_GNUC_UNUSED int which, GString *text) {
    amble_walker_state state = session_state(lab->session);
    if (state.blocked)
        g_string_append(text, "Blocked by the ground");
    else if (state.airborne)
        g_string_append(text, "In the air");
    else if (state.standing)
        g_string_append(text, "Standing");
    else
        g_string_printf(text, "%s at %.2f m/s", amble_gait_name(state.gait),
                        hypotf(state.velocity.speed, state.velocity.strafe));
    capitalise(text->str);
    describe_point(g_string_append(text, "  ·  "), state.position);
    g_string_append_printf(text, "  ·  heading %ld°", lroundf(state.heading));
}

static void describe_frame_rate(const Lab *lab, G_GNUC_UNUSED int which, GString *text) {
    double seconds = view_frame_seconds(lab->view);
    if (lab->session->running && seconds > 0)
        g_string_printf(text, "%.0f frames/s", 1 / seconds);
}

static void refresh_recording(Lab *lab, void *clock) {
    set_style(clock, "recording", lab->session->recording);
}

static void refresh_blocked(Lab *lab, void *walker) {
    set_style(walker, "blocked", session_state(lab->session).blocked);
}

static void refresh_export(Lab *lab, void *bar) {
    gtk_widget_set_visible(gtk_widget_get_parent(bar), lab->job != NULL);
    if (lab->job)
        gtk_progress_bar_set_fraction(bar, export_progress(lab->job));
}

static void cancel_export(Lab *lab) {
    if (lab->job)
        export_cancel(lab->job);
}

static void add_export_progress(Lab *lab, GtkWidget *status) {
    GtkWidget *row = add_row(status, "export"), *bar = gtk_progress_bar_new();
    add_label(row, "Exporting", NULL);
    set_accessible_name(bar, "Export progress");
    gtk_widget_set_valign(bar, GTK_ALIGN_CENTER);
    gtk_box_append(GTK_BOX(row), bar);
    add_button(lab, row,
               &(Control){"Cancel export", "", "Stop the export, and write nothing",
                          "window-close-symbolic", "quiet", .press = cancel_export});
    lab_watch(lab, refresh_export, bar);
}

void status_panel(Lab *lab, GtkWidget *box) {
    GtkWidget *status = add_row(box, "status");
    gtk_widget_set_hexpand(status, FALSE);
    GtkWidget *clock = add_readout(lab, status,
                                   &(Control){"Time", "", "Simulated time since the last reset",
                                              .style = "clock", .describe = describe_time});
    gtk_widget_set_hexpand(gtk_widget_get_parent(clock), FALSE);
    lab_watch(lab, refresh_recording, clock);
    GtkWidget *walker =
        add_readout(lab, status,
                    &(Control){"Walker", "", "The gait in use, the place and the heading",
                               .describe = describe_walker});
    lab_watch(lab, refresh_blocked, walker);
    GtkWidget *rate = add_readout(lab, status,
                                  &(Control){"Frame rate", "", "How often the view is drawn",
                                             .style = "rate", .describe = describe_frame_rate});
    gtk_widget_set_hexpand(gtk_widget_get_parent(rate), FALSE);
    gtk_label_set_xalign(GTK_LABEL(rate), 1);
    add_export_progress(lab, status);
}

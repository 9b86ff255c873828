/* The timeline: a slider for its playhead over the ruler, its buttons and the time. */
#include "panels/panels.h"

#include "model/cues.h"

static long tick_of(const Lab *lab) {
    return tick_at(session_time(lab->session));
}

/* ---- The playhead ---------------------------------------------------------------------------- */

static void on_scrubbed(GtkRange *range, Lab *lab) {
    if (lab->refreshing)
        return;
    session_seek(lab->session, tick_at(gtk_range_get_value(range)));
    lab_changed(lab);
}

static void refresh_playhead(Lab *lab, void *scale) {
    gtk_adjustment_configure(
        gtk_range_get_adjustment(scale), (double)tick_of(lab) / AMBLE_TICK_RATE, 0,
        (double)ruler_span(lab) / AMBLE_TICK_RATE, 1.0 / AMBLE_TICK_RATE, 1, 0);
}

static void add_scrubber(Lab *lab, GtkWidget *row) {
    GtkWidget *scale = gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, NULL);
    gtk_range_set_round_digits(GTK_RANGE(scale), -1);
    set_accessible_name(scale, "Timeline");
    gtk_widget_set_tooltip_text(
        scale, "Drag to any moment. Driving or posing there replaces what came after");
    g_signal_connect(scale, "value-changed", G_CALLBACK(on_scrubbed), lab);
    GtkWidget *both = g_object_new(GTK_TYPE_OVERLAY, "child", ruler_create(lab), NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(both), scale);
    gtk_box_append(GTK_BOX(row), both);
    lab_watch(lab, refresh_playhead, scale);
}

/* ---- The buttons and the time ---------------------------------------------------------------- */

void timeline_skip(Lab *lab, int ticks) {
    session_seek(lab->session, tick_of(lab) + ticks);
}

static void skip(Lab *lab, int ticks, G_GNUC_UNUSED double pressed) {
    timeline_skip(lab, ticks);
}

void timeline_toggle_running(Lab *lab) {
    session_set_running(lab->session, !lab->session->running);
}

static double is_running(const Lab *lab, G_GNUC_UNUSED int which) {
    return lab->session->running;
}

static void refresh_play_icon(Lab *lab, void *image) {
    const char *icon =
        lab->session->running ? "media-playback-pause-symbolic" : "media-playback-start-symbolic";
    if (g_strcmp0(gtk_image_get_icon_name(image), icon) != 0)
        gtk_image_set_from_icon_name(image, icon);
}

static void describe_time(const Lab *lab, G_GNUC_UNUSED int which, GString *text) {
    long hundredths = lround((double)tick_of(lab) * 100 / AMBLE_TICK_RATE);
    g_string_printf(text, "%ld:%02ld.%02ld", hundredths / 6000, hundredths / 100 % 60,
                    hundredths % 100);
}

static void describe_frame(const Lab *lab, G_GNUC_UNUSED int which, GString *text) {
    g_string_printf(text, "frame %ld", tick_of(lab));
}

void timeline_panel(Lab *lab, GtkWidget *box) {
    GtkWidget *row = add_row(box, "timeline"), *buttons = add_row(row, "transport");
    gtk_widget_set_valign(buttons, GTK_ALIGN_CENTER);
    add_button(lab, buttons,
               &(Control){"Previous frame", "", "Halt, and go back by 1/60 s (B)",
                          "go-previous-symbolic", "quiet", .which = -1, .set = skip});
    GtkWidget *play =
        add_button(lab, buttons,
                   &(Control){"Play", "", "Play or pause (P)", "media-playback-start-symbolic",
                              "primary", .get = is_running, .press = timeline_toggle_running});
    lab_watch(lab, refresh_play_icon,
              gtk_widget_get_first_child(gtk_button_get_child(GTK_BUTTON(play))));
    add_button(lab, buttons,
               &(Control){"Next frame", "", "Halt, and go on by 1/60 s (N)", "go-next-symbolic",
                          "quiet", .which = 1, .set = skip});
    GtkWidget *clock = add_row(row, "position");
    gtk_widget_set_hexpand(clock, FALSE);
    add_readout(lab, clock,
                &(Control){"Playhead time", "", "Minutes and seconds", .style = "large",
                           .describe = describe_time});
    add_readout(lab, clock,
                &(Control){"Playhead frame", "", "Sixtieths of a second", .style = "note",
                           .describe = describe_frame});
    add_scrubber(lab, row);
}

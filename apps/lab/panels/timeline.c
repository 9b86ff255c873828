/* The timeline: a ruler with the past on it, and a slider for its playhead. */
#include "panels/panels.h"

#include "model/cues.h"

#include <math.h>

enum {
    SPAN_STEP = 10 * AMBLE_TICK_RATE, /* ticks by which the ruler grows */
    RULER_HEIGHT = 26
};

/* In pixels. The inset is the playhead's middle at either end: see style.css. */
static const double INSET = 9, BAND_TOP = 15, BAND_HEIGHT = 8, LABEL_ROOM = 46;

/* The theme's colours. */
static const GdkRGBA EMPTY = {0.08f, 0.09f, 0.11f, 1}, AHEAD = {0.26f, 0.29f, 0.35f, 1},
                     PLAYED = {0.95f, 0.64f, 0.24f, 1}, RECORDED = {0.94f, 0.38f, 0.35f, 1},
                     FAINT = {0.58f, 0.62f, 0.68f, 1}, GRADUATION = {0.35f, 0.38f, 0.44f, 1},
                     INK = {0.87f, 0.89f, 0.93f, 1};

static long tick_of(const Lab *lab) {
    return tick_at(session_time(lab->session));
}

/* A seek to the very end must not lengthen it, or a drag there would run away. */
static long span_of(const Lab *lab) {
    return MAX((lab->session->history.end + SPAN_STEP - 1) / SPAN_STEP, 1) * SPAN_STEP;
}

/* ---- The ruler ------------------------------------------------------------------------------- */

typedef struct Ruler {
    cairo_t *cairo;
    long span;
    double length; /* pixels */
    long now;
    double last_mark;
} Ruler;

static double x_of(const Ruler *ruler, long tick) {
    return INSET + round(ruler->length * (double)tick / (double)ruler->span);
}

static void fill(const Ruler *ruler, const GdkRGBA *color, double x, double y, double width,
                 double height) {
    gdk_cairo_set_source_rgba(ruler->cairo, color);
    cairo_rectangle(ruler->cairo, x, y, width, height);
    cairo_fill(ruler->cairo);
}

static void fill_band(const Ruler *ruler, const GdkRGBA *color, long from, long to) {
    fill(ruler, color, x_of(ruler, from), BAND_TOP, x_of(ruler, to) - x_of(ruler, from),
         BAND_HEIGHT);
}

static long seconds_between_labels(const Ruler *ruler) {
    static const long CHOICES[] = {1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 14400};
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(CHOICES) &&
           x_of(ruler, CHOICES[i] * AMBLE_TICK_RATE) - INSET < LABEL_ROOM)
        i++;
    return CHOICES[i];
}

static void draw_label(const Ruler *ruler, PangoLayout *layout, long tick) {
    long seconds = tick / AMBLE_TICK_RATE;
    g_autofree char *text = g_strdup_printf("%ld:%02ld", seconds / 60, seconds % 60);
    int width = 0;
    pango_layout_set_text(layout, text, -1);
    pango_layout_get_pixel_size(layout, &width, NULL);
    gdk_cairo_set_source_rgba(ruler->cairo, &FAINT);
    cairo_move_to(ruler->cairo,
                  CLAMP(x_of(ruler, tick) - width / 2.0, 0, ruler->length + 2 * INSET - width), 0);
    pango_cairo_show_layout(ruler->cairo, layout);
}

static void draw_graduations(const Ruler *ruler, GtkWidget *area) {
    enum {
        BETWEEN_LABELS = 5
    };
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(area, NULL);
    long step = seconds_between_labels(ruler) * AMBLE_TICK_RATE;
    for (long tick = 0; tick <= ruler->span; tick += step / BETWEEN_LABELS) {
        double height = tick % step == 0 ? 3 : 1;
        fill(ruler, &GRADUATION, x_of(ruler, tick), BAND_TOP - height, 1, height);
        if (tick % step == 0)
            draw_label(ruler, layout, tick);
    }
}

/* A slider's many cues make one mark for each few pixels. */
static void draw_mark(Ruler *ruler, long tick) {
    const double radius = 3, middle = BAND_TOP + BAND_HEIGHT / 2;
    double x = CLAMP(x_of(ruler, tick), INSET + radius + 1, INSET + ruler->length - radius - 1);
    if (tick > ruler->span || fabs(x - ruler->last_mark) < 2 * radius)
        return;
    ruler->last_mark = x;
    gdk_cairo_set_source_rgba(ruler->cairo, tick <= ruler->now && ruler->now > 0 ? &EMPTY : &INK);
    cairo_move_to(ruler->cairo, x - radius, middle);
    cairo_line_to(ruler->cairo, x, middle - radius);
    cairo_line_to(ruler->cairo, x + radius, middle);
    cairo_line_to(ruler->cairo, x, middle + radius);
    cairo_fill(ruler->cairo);
}

static void draw_marks(Ruler *ruler, const Session *session) {
    const amble_scene_walker *script = amble_player_scene(session->player)->walkers[DRIVEN];
    for (int i = 0; i < script->cue_count; i++)
        draw_mark(ruler, tick_at(script->cues[i]->time));
    for (guint i = 0; i < session->history.deeds->len; i++) {
        const Deed *deed = &g_array_index(session->history.deeds, Deed, i);
        if (deed->kind == DEED_CUE || deed->kind == DEED_SHOT)
            draw_mark(ruler, deed->tick);
    }
}

static void draw_ruler(GtkDrawingArea *area, cairo_t *cairo, int width, G_GNUC_UNUSED int height,
                       void *data) {
    const Lab *lab = data;
    const History *history = &lab->session->history;
    Ruler ruler = {cairo, span_of(lab), width - 2 * INSET, tick_of(lab), -INFINITY};
    draw_graduations(&ruler, GTK_WIDGET(area));
    fill_band(&ruler, &EMPTY, 0, ruler.span);
    fill_band(&ruler, &AHEAD, history->first, history->end);
    fill_band(&ruler, lab->session->recording ? &RECORDED : &PLAYED, history->first, ruler.now);
    draw_marks(&ruler, lab->session);
}

/* ---- The playhead ---------------------------------------------------------------------------- */

static void on_scrubbed(GtkRange *range, Lab *lab) {
    if (lab->refreshing)
        return;
    session_seek(lab->session, tick_at(gtk_range_get_value(range)));
    lab_changed(lab);
}

static void refresh_playhead(Lab *lab, void *scale) {
    gtk_adjustment_configure(gtk_range_get_adjustment(scale),
                             (double)tick_of(lab) / AMBLE_TICK_RATE, 0,
                             (double)span_of(lab) / AMBLE_TICK_RATE, 1.0 / AMBLE_TICK_RATE, 1, 0);
}

static void refresh_ruler(G_GNUC_UNUSED Lab *lab, void *area) {
    gtk_widget_queue_draw(area);
}

static void add_scrubber(Lab *lab, GtkWidget *row) {
    GtkWidget *area =
        g_object_new(GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                     "content-height", RULER_HEIGHT, "hexpand", TRUE, NULL);
    gtk_widget_add_css_class(area, "ruler");
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_ruler, lab, NULL);
    GtkWidget *scale = gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, NULL);
    gtk_range_set_round_digits(GTK_RANGE(scale), -1);
    set_accessible_name(scale, "Timeline");
    gtk_widget_set_tooltip_text(
        scale, "Drag to any moment. Driving or posing there replaces what came after");
    g_signal_connect(scale, "value-changed", G_CALLBACK(on_scrubbed), lab);
    GtkWidget *both = g_object_new(GTK_TYPE_OVERLAY, "child", area, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(both), scale);
    gtk_box_append(GTK_BOX(row), both);
    lab_watch(lab, refresh_playhead, scale);
    lab_watch(lab, refresh_ruler, area);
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

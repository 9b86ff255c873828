/* The timeline's ruler: what has been played, and a mark for each thing that was done. */
#include "panels/panels.h"

#include "model/cues.h"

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

/* A seek to the very end must not lengthen it, or a drag there would run away. */
long ruler_span(const Lab *lab) {
    return MAX((lab->session->history.end + SPAN_STEP - 1) / SPAN_STEP, 1) * SPAN_STEP;
}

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
    Ruler ruler = {cairo, ruler_span(lab), width - 2 * INSET, tick_at(session_time(lab->session)),
                   -INFINITY};
    draw_graduations(&ruler, GTK_WIDGET(area));
    fill_band(&ruler, &EMPTY, 0, ruler.span);
    fill_band(&ruler, &AHEAD, history->first, history->end);
    fill_band(&ruler, lab->session->recording ? &RECORDED : &PLAYED, history->first, ruler.now);
    draw_marks(&ruler, lab->session);
}

static void refresh_ruler(G_GNUC_UNUSED Lab *lab, void *area) {
    gtk_widget_queue_draw(area);
}

GtkWidget *ruler_create(Lab *lab) {
    GtkWidget *area =
        g_object_new(GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                     "content-height", RULER_HEIGHT, "hexpand", TRUE, NULL);
    gtk_widget_add_css_class(area, "ruler");
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_ruler, lab, NULL);
    lab_watch(lab, refresh_ruler, area);
    return area;
}

/* A walk on paper: a bar for each time that a foot is down, over the curves of the legs' joints. */
#include "io/bake/names.h"
#include "io/bake/reel.h"
#include "io/bake/text.h"

#include <math.h>

static const int MAX_TICKS = 120 * AMBLE_TICK_RATE;

/* In pixels. */
static const double LEFT = 150, RIGHT = 70, TOP = 92, BOTTOM = 52, MARGIN = 24;
static const double LEAST_WIDTH = 780, PER_SECOND = 78;
static const double ROW = 22, BAR = 13, PANEL = 116, HEADING = 40;
static const double LEAST_DEGREES = 10, LEAST_MILLIMETRES = 10; /* that a panel spans */
static const double STILL = 0.1;                                /* likewise */
static const long LONGEST_LABEL = 19;                           /* characters */

/* Left legs are cool and right ones warm, as in the renderer. */
static const char *const COLORS[2][4] = {{"#e2552d", "#dd9a14", "#b82a5b", "#96623d"},
                                         {"#1681d9", "#12a187", "#6f55d6", "#4d6b86"}};

struct amble_chart {
    const amble_world *world;
    const amble_rig *rig;
    amble_walker walker;
    int leg_count, ticks;
    bool is_cut;
    GArray *planted; /* of unsigned, for each tick */
    GArray *angles;  /* of amble_vec3, for each tick, leg and place along the leg */
};

/* ---- Recording ------------------------------------------------------------------------------- */

amble_chart *amble_chart_create(const amble_player *player, int actor, amble_error *error) {
    const amble_actor *subject = amble_player_actor(player, actor);
    if (!subject) {
        set_error(error, AMBLE_INVALID, "the scene has no walker %d to chart", actor);
        return NULL;
    }
    amble_chart *chart = g_new(amble_chart, 1);
    *chart = (amble_chart){.world = amble_player_world(player),
                           .rig = subject->model->rig,
                           .walker = subject->walker,
                           .leg_count = amble_rig_leg_count(subject->model->rig),
                           .planted = g_array_new(FALSE, FALSE, sizeof(unsigned)),
                           .angles = g_array_new(FALSE, FALSE, sizeof(amble_vec3))};
    return chart;
}

void amble_chart_destroy(amble_chart *chart) {
    if (!chart)
        return;
    g_array_unref(chart->planted);
    g_array_unref(chart->angles);
    g_free(chart);
}

/* NULL past the leg's end, and for a joint that cannot move. */
static const amble_joint *joint_at(const amble_chart *chart, int leg, int place) {
    const amble_leg *chain = amble_rig_leg(chart->rig, leg);
    const amble_joint *joint =
        place < chain->joint_count ? amble_rig_joint(chart->rig, chain->joints[place]) : NULL;
    return joint && joint->kind != AMBLE_JOINT_FIXED ? joint : NULL;
}

void amble_chart_record(amble_chart *chart) {
    if (!chart || (chart->is_cut = chart->ticks > MAX_TICKS))
        return;
    unsigned planted = 0;
    for (int leg = 0; leg < chart->leg_count; leg++) {
        amble_step step = {.size = sizeof step};
        amble_walker_get_step(chart->world, chart->walker, leg, &step, NULL);
        planted |= (unsigned)step.planted << leg;
        for (int place = 0; place < AMBLE_MAX_LEG_JOINTS; place++) {
            const amble_joint *joint = joint_at(chart, leg, place);
            amble_vec3 angles = {0, 0, 0};
            if (joint)
                amble_walker_get_angles(chart->world, chart->walker,
                                        amble_rig_leg(chart->rig, leg)->joints[place], &angles,
                                        NULL);
            if (joint && joint->kind != AMBLE_JOINT_BALL)
                angles.x =
                    (angles.x + joint->position) * (joint->kind == AMBLE_JOINT_SLIDE ? 1000.0f : 1);
            g_array_append_val(chart->angles, angles);
        }
    }
    g_array_append_val(chart->planted, planted);
    chart->ticks++;
}

/* ---- Drawing --------------------------------------------------------------------------------- */

typedef struct Page {
    const amble_chart *chart;
    GString *svg;
    double seconds, width; /* of the plots */
    double y;              /* the top of what comes next */
} Page;

/* As printf, but for %g alone, which it writes with a point in any locale. */
static void put(Page *page, const char *format, ...) {
    va_list numbers;
    va_start(numbers, format);
    for (const char *at = format; *at; at++) {
        if (g_str_has_prefix(at, "%g")) {
            amb_append_number(page->svg, va_arg(numbers, double), 2);
            at++;
        } else {
            g_string_append_c(page->svg, *at);
        }
    }
    va_end(numbers);
}

static void put_text(Page *page, const char *look, double x, double y, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) shown = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at))
        g_string_append_unichar(shown,
                                g_unichar_isprint(g_utf8_get_char(at)) ? g_utf8_get_char(at) : '?');
    g_autofree char *escaped = g_markup_escape_text(shown->str, -1);
    put(page, "<text x=\"%g\" y=\"%g\"", x, y);
    g_string_append_printf(page->svg, " class=\"%s\">%s</text>\n", look, escaped);
}

static void put_figure(Page *page, const char *look, double x, double y, double value,
                       const char *unit) {
    g_autoptr(GString) text = g_string_new(NULL);
    amb_append_number(text, value, 3);
    put_text(page, look, x, y, g_string_append(text, unit)->str);
}

/* Names of bones tend to differ at their ends. The caller frees it. */
static char *shortened(const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    long extra = g_utf8_strlen(valid, -1) - LONGEST_LABEL;
    return extra > 0 ? g_strconcat("…", g_utf8_offset_to_pointer(valid, extra + 1), NULL)
                     : g_steal_pointer(&valid);
}

static double x_of(const Page *page, int tick) {
    return LEFT + page->width * fmin((double)tick / AMBLE_TICK_RATE / page->seconds, 1);
}

/* The least of 1, 2 or 5 times a power of ten that is no less than `least`. */
static double round_step(double least) {
    double power = pow(10, floor(log10(least))), share = least / power;
    return power * (share <= 1 ? 1 : share <= 2 ? 2 : share <= 5 ? 5 : 10);
}

static bool is_left(const amble_rig *rig, int leg) {
    return amb_is_left_leg(amble_rig_leg(rig, leg));
}

static const char *color_of(const amble_rig *rig, int leg) {
    size_t before = 0;
    for (int other = 0; other < leg; other++)
        before += is_left(rig, other) == is_left(rig, leg);
    return COLORS[is_left(rig, leg)][before % G_N_ELEMENTS(COLORS[0])];
}

static void draw_frame(Page *page, double height, bool with_times) {
    put(page, "<rect class=\"plot\" x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" rx=\"4\"/>\n",
        LEFT, page->y, page->width, height);
    double step = round_step(page->seconds * PER_SECOND / page->width * 0.999);
    for (int i = 0; i * step <= page->seconds; i++) {
        double x = LEFT + page->width * i * step / page->seconds;
        put(page, "<path class=\"grid\" d=\"M%g %gv%g\"/>\n", x, page->y, height);
        if (with_times)
            put_figure(page, "note middle", x, page->y + height + 18, i * step, " s");
    }
}

static bool is_down(const amble_chart *chart, int tick, int leg) {
    return tick < chart->ticks && g_array_index(chart->planted, unsigned, tick) >> leg & 1;
}

static void draw_leg_row(Page *page, int leg, double middle) {
    const amble_chart *chart = page->chart;
    int down = 0;
    g_string_append_printf(page->svg, "<g class=\"leg\" fill=\"%s\">\n", color_of(chart->rig, leg));
    for (int tick = 0, start = 0; tick <= chart->ticks; tick++) {
        if (is_down(chart, tick, leg))
            continue;
        if (tick > start)
            put(page, "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" rx=\"3\"/>\n",
                x_of(page, start), middle - BAR / 2, x_of(page, tick) - x_of(page, start), BAR);
        down += tick - start;
        start = tick + 1;
    }
    g_autofree char *foot =
        amb_written_name(chart->rig, amb_foot_bone(chart->rig, amble_rig_leg(chart->rig, leg)));
    g_autofree char *label = shortened(foot);
    put_text(page, "label end", LEFT - 10, middle + 4, label);
    put(page, "</g>\n");
    put_figure(page, "note", LEFT + page->width + 10, middle + 4,
               round(100.0 * down / chart->ticks), "%");
}

static void draw_footfalls(Page *page, bool is_last) {
    double height = ROW * (page->chart->leg_count + 0.5);
    put_text(page, "heading", LEFT, page->y - 9, "Feet on the ground");
    draw_frame(page, height, is_last);
    for (int leg = 0; leg < page->chart->leg_count; leg++)
        draw_leg_row(page, leg, page->y + ROW * (leg + 0.75));
    page->y += height + HEADING;
}

/* One place along the legs, and one of its three angles. */
typedef struct Panel {
    int place, axis;
    double low, high;
} Panel;

static double value_of(const amble_chart *chart, const Panel *panel, int tick, int leg) {
    int index = (tick * chart->leg_count + leg) * AMBLE_MAX_LEG_JOINTS + panel->place;
    amble_vec3 angles = g_array_index(chart->angles, amble_vec3, index);
    return panel->axis == 0 ? angles.x : panel->axis == 1 ? angles.y : angles.z;
}

/* Gives how far its curves travel. */
static double measure_panel(const amble_chart *chart, Panel *panel) {
    double travel = 0;
    panel->low = INFINITY;
    panel->high = -INFINITY;
    for (int leg = 0; leg < chart->leg_count; leg++) {
        for (int tick = 0; tick < chart->ticks && joint_at(chart, leg, panel->place); tick++) {
            double value = value_of(chart, panel, tick, leg);
            panel->low = fmin(panel->low, value);
            panel->high = fmax(panel->high, value);
            travel += fabs(value - value_of(chart, panel, MAX(tick - 1, 0), leg));
        }
    }
    return travel;
}

/* A ball joint shows the angle that moves most. */
static Panel choose_panel(const amble_chart *chart, int place) {
    Panel best = {.place = place};
    double most = measure_panel(chart, &best);
    for (int axis = 1; axis < 3; axis++) {
        Panel panel = {.place = place, .axis = axis};
        double travel = measure_panel(chart, &panel);
        if (travel > most) {
            most = travel;
            best = panel;
        }
    }
    return best;
}

static const amble_joint *first_joint_at(const amble_chart *chart, int place) {
    for (int leg = 0; leg < chart->leg_count; leg++)
        if (joint_at(chart, leg, place))
            return joint_at(chart, leg, place);
    return NULL;
}

static double y_of(const Page *page, const Panel *panel, double value) {
    return page->y + PANEL * (panel->high - value) / (panel->high - panel->low);
}

/* Widens the panel's range to leave room round the curves, and rules it. */
static void draw_scale(Page *page, Panel *panel, bool slides) {
    double span = 1.16 * fmax(panel->high - panel->low, slides ? LEAST_MILLIMETRES : LEAST_DEGREES);
    panel->low = (panel->low + panel->high - span) / 2;
    panel->high = panel->low + span;
    double step = round_step(span / 5);
    for (int i = (int)ceil(panel->low / step); i * step <= panel->high; i++) {
        double y = y_of(page, panel, i * step);
        put(page, i ? "<path class=\"grid\"" : "<path class=\"zero\"");
        put(page, " d=\"M%g %gh%g\"/>\n", LEFT, y, page->width);
        put_figure(page, "note end", LEFT - 10, y + 4, i * step, slides ? " mm" : "°");
    }
}

/* The names of its first two joints. The caller frees it. */
static char *title_of(const amble_chart *chart, int place, const char *ending) {
    GString *title = g_string_new(NULL);
    int count = 0;
    for (int leg = 0; leg < chart->leg_count; leg++)
        if (joint_at(chart, leg, place) && count++ < 2)
            g_string_append_printf(title, "%s%s", title->len ? ", " : "",
                                   joint_at(chart, leg, place)->name);
    if (count > 2)
        g_string_append_printf(title, " and %d more", count - 2);
    return g_string_free(g_string_append(title, ending), FALSE);
}

static void draw_panel(Page *page, Panel panel, bool is_last) {
    const amble_chart *chart = page->chart;
    int place = panel.place;
    const amble_joint *joint = first_joint_at(chart, place);
    g_autofree char *turn = g_strdup_printf(" (about %c)", 'X' + panel.axis);
    g_autofree char *title = title_of(chart, place, joint->kind == AMBLE_JOINT_BALL ? turn : "");
    put_text(page, "heading", LEFT, page->y - 9, title);
    draw_frame(page, PANEL, is_last);
    draw_scale(page, &panel, joint->kind == AMBLE_JOINT_SLIDE);
    for (int leg = chart->leg_count - 1; leg >= 0; leg--) {
        if (!joint_at(chart, leg, place))
            continue;
        g_string_append_printf(page->svg, "<polyline class=\"curve\" stroke=\"%s\" points=\"",
                               color_of(chart->rig, leg));
        for (int tick = 0; tick < chart->ticks; tick++)
            put(page, "%g,%g ", x_of(page, tick),
                y_of(page, &panel, value_of(chart, &panel, tick, leg)));
        put(page, "\"/>\n");
    }
    page->y += PANEL + HEADING;
}

/* Joints that never move get no panel. */
static void draw_plots(Page *page) {
    Panel panels[AMBLE_MAX_LEG_JOINTS];
    int count = 0;
    for (int place = 0; place < AMBLE_MAX_LEG_JOINTS; place++) {
        panels[count] = choose_panel(page->chart, place);
        count += panels[count].high - panels[count].low > STILL;
    }
    draw_footfalls(page, count == 0);
    for (int i = 0; i < count; i++)
        draw_panel(page, panels[i], i + 1 == count);
}

static void draw_title(Page *page) {
    const amble_chart *chart = page->chart;
    int steps = 0;
    for (int tick = 1; tick < chart->ticks; tick++)
        for (int leg = 0; leg < chart->leg_count; leg++)
            steps += is_down(chart, tick, leg) && !is_down(chart, tick - 1, leg);
    g_autoptr(GString) summary = g_string_new(NULL);
    g_string_printf(summary, "%d footfalls in %s", steps, chart->is_cut ? "the first " : "");
    amb_append_number(summary, page->seconds, 2);
    put_text(page, "title", MARGIN, MARGIN + 12, amble_rig_name(chart->rig));
    put_text(page, "note", MARGIN, MARGIN + 31, g_string_append(summary, " s")->str);
}

static const char STYLE[] =
    "<style>\n"
    "text{font:12px system-ui,'DejaVu Sans',sans-serif}\n"
    ".title{font-size:20px;font-weight:600;fill:#1b2330}\n"
    ".heading{font-size:13px;font-weight:600;fill:#1b2330}\n"
    ".note{font-size:11px;fill:#667085}.label{font-weight:600;font-size:11px}\n"
    ".end{text-anchor:end}.middle{text-anchor:middle}\n"
    ".plot{fill:#f5f7fa}.grid{stroke:#e1e6ed}.zero{stroke:#b4bdca}\n"
    ".curve{fill:none;stroke-width:1.5;stroke-linejoin:round}\n"
    "</style>\n"
    "<rect width=\"100%\" height=\"100%\" rx=\"8\" fill=\"#fff\"/>\n";

bool amble_write_chart(const amble_chart *chart, const char *path, amble_error *error) {
    if (!amb_check_path(path, error))
        return false;
    if (!chart || chart->ticks < 2 || !amb_has_extension(path, ".svg"))
        return FAIL(error, AMBLE_INVALID, "%s: a chart needs two ticks or more, and a name in .svg",
                    path);
    g_autoptr(GString) svg = g_string_new(NULL);
    double seconds = (chart->ticks - 1.0) / AMBLE_TICK_RATE;
    Page page = {chart, svg, seconds, fmax(LEAST_WIDTH, PER_SECOND * seconds), TOP};
    draw_title(&page);
    draw_plots(&page);

    g_autoptr(GString) whole = g_string_new(NULL);
    double width = LEFT + page.width + RIGHT, height = page.y - HEADING + BOTTOM;
    page.svg = whole;
    put(&page,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%g\" height=\"%g\" "
        "viewBox=\"0 0 %g %g\">\n",
        width, height, width, height);
    g_string_append_printf(whole, "%s%s</svg>\n", STYLE, svg->str);
    return amb_write_whole(path, whole->str, whole->len, error) || FAIL_AT(error, "%s", path);
}

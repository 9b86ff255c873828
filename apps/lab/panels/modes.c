/* The sine walk and the army. */
#include "panels/panels.h"

enum {
    LARGEST_ARMY = 10000
};

/* ---- The sine walk --------------------------------------------------------------------------- */

static double is_mode(const Lab *lab, int mode) {
    return lab->session->sine.mode == (SineMode)mode;
}

static void set_mode(Lab *lab, int mode, G_GNUC_UNUSED double pressed) {
    session_set_sine_mode(lab->session, (SineMode)mode);
}

enum {
    SWING,
    RATE,
    OFFSET
};

static float *figure_of(const Lab *lab, int which) {
    SineWalk *sine = &lab->session->sine;
    return which == SWING ? &sine->swing : which == RATE ? &sine->rate : &sine->offset;
}

static double get_figure(const Lab *lab, int which) {
    return *figure_of(lab, which);
}

static void set_figure(Lab *lab, int which, double value) {
    *figure_of(lab, which) = (float)value;
    session_restart_sine(lab->session);
}

static void describe_slide(const Lab *lab, int of_sine_walk, GString *text) {
    const amble_meter *meter =
        of_sine_walk ? lab->session->sine_meter : lab->session->planned_meter;
    if (meter)
        g_string_printf(text, "%.1f %%  ·  %.3f m", amble_meter_figures(meter)->slide_percent,
                        amble_meter_figures(meter)->slide);
    else
        g_string_append(text, "–");
}

#define MODE(mode) .which = (mode), .get = is_mode, .set = set_mode
#define FIGURE(figure) .which = (figure), .get = get_figure, .set = set_figure

static const Control MODES[] = {
    {"Planned walk", "Planned", "Every step is planned from the ground", MODE(SINE_OFF)},
    {"Sine walk", "Sine", "Swing the limbs by joint angle alone", MODE(SINE_ALONE)},
    {"Side by side", "Both", "Start again, with a sine walker beside the planned one",
     MODE(SINE_BESIDE)},
};

static const Control FIGURES[] = {
    {"Swing", .tip = "How far each limb swings either way", FIGURE(SWING), .range = {0, 90},
     .unit = "°"},
    {"Rate", .tip = "How fast the limbs swing", FIGURE(RATE), .range = {0, 12}, .digits = 1,
     .unit = " rad/s"},
    {"Offset", .tip = "The angle about which they swing", FIGURE(OFFSET), .range = {-45, 45},
     .unit = "°"},
};

static void add_sine_walk(Lab *lab, GtkWidget *box) {
    GtkWidget *section = add_section(box, "Sine walk"), *row = add_even_row(section, "choices");
    for (size_t i = 0; i < G_N_ELEMENTS(MODES); i++)
        add_button(lab, row, &MODES[i]);
    add_note(section, "Each limb's angle is swing × sin(rate × t) + offset, with left and right "
                      "opposed. Nothing looks at the ground, so the feet slide.");
    for (size_t i = 0; i < G_N_ELEMENTS(FIGURES); i++)
        add_slider(lab, section, &FIGURES[i]);

    const char *tip = "How far the feet moved while on the ground: as a share of all their travel, "
                      "and in metres";
    section = add_section(box, "Foot slide");
    add_readout(lab, section,
                &(Control){"Planned slide", "Planned walk", tip, .which = false,
                           .describe = describe_slide});
    add_readout(
        lab, section,
        &(Control){"Sine slide", "Sine walk", tip, .which = true, .describe = describe_slide});
}

/* ---- The army -------------------------------------------------------------------------------- */

static double get_army(const Lab *lab, G_GNUC_UNUSED int which) {
    return session_entry(lab->session)->count;
}

static void set_army(Lab *lab, G_GNUC_UNUSED int which, double count) {
    session_set_army(lab->session, (int)count);
}

static double is_in_step(const Lab *lab, G_GNUC_UNUSED int which) {
    return session_entry(lab->session)->in_step;
}

static void set_in_step(Lab *lab, G_GNUC_UNUSED int which, double on) {
    session_set_in_step(lab->session, on != 0);
}

static double has_avoidance(const Lab *lab, G_GNUC_UNUSED int which) {
    return lab->session->scene->avoidance;
}

static void set_avoidance(Lab *lab, G_GNUC_UNUSED int which, double on) {
    session_set_avoidance(lab->session, on != 0);
}

static void describe_drawing(const Lab *lab, G_GNUC_UNUSED int which, GString *text) {
    const amble_draw_stats *stats = view_draw_stats(lab->view);
    if (stats)
        g_string_printf(text, "%d meshes, %d draw calls", stats->meshes_uploaded,
                        view_costs(lab->view).draw_calls);
}

static void describe_time(GString *text, double seconds, const char *each) {
    if (seconds > 0)
        g_string_printf(text, "%.2f ms a %s", 1000 * seconds, each);
    else
        g_string_assign(text, "not yet run");
}

static void describe_step_time(const Lab *lab, G_GNUC_UNUSED int which, GString *text) {
    describe_time(text, view_costs(lab->view).step, "tick");
}

static void describe_draw_time(const Lab *lab, G_GNUC_UNUSED int which, GString *text) {
    describe_time(text, view_costs(lab->view).draw, "frame");
}

static void add_army(Lab *lab, GtkWidget *section) {
    add_slider(lab, section,
               &(Control){"Army", "Size", "Copies in rows, all under the same commands",
                          .get = get_army, .set = set_army, .range = {1, LARGEST_ARMY},
                          .unit = " in all"});
    add_switch(
        lab, section,
        &(Control){"In step", .tip = "March to one beat", .get = is_in_step, .set = set_in_step});
    add_switch(lab, section,
               &(Control){"Avoidance", .tip = "Keep walkers out of one another",
                          .get = has_avoidance, .set = set_avoidance});
    add_note(section, "Each copy has its own placement matrix and finds its own footing. All "
                      "share the same few meshes, drawn by instancing.");
    add_readout(lab, section,
                &(Control){"Step time", "Step",
                           "What a sixtieth of a second of everyone's walk took",
                           .describe = describe_step_time});
    add_readout(lab, section,
                &(Control){"Draw time", "Draw", "What the last frame took, until it was whole",
                           .describe = describe_draw_time});
    add_readout(lab, section,
                &(Control){"Drawing cost", "On the GPU", "What the last frame took to draw",
                           .describe = describe_drawing});
}

void modes_panel(Lab *lab, GtkWidget *box) {
    add_sine_walk(lab, box);
    add_army(lab, add_section(box, "Army"));
}

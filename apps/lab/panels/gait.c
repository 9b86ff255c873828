/* How the walker walks: its gait and its style. */
#include "panels/panels.h"

#include <stddef.h>

/* ---- The gait -------------------------------------------------------------------------------- */

static const char *gait_name(int gait) {
    return amble_gait_name((amble_gait)gait);
}

static double is_gait(const Lab *lab, int gait) {
    return lab->session->posture.gait == (amble_gait)gait;
}

static void set_gait(Lab *lab, int gait, G_GNUC_UNUSED double pressed) {
    session_set_gait(lab->session, (amble_gait)gait);
}

static void offer_the_bodys_gaits(Lab *lab, void *row) {
    int gait = 0;
    for (GtkWidget *button = gtk_widget_get_first_child(row); button;
         button = gtk_widget_get_next_sibling(button))
        gtk_widget_set_visible(button,
                               amble_rig_has_gait(session_rig(lab->session), (amble_gait)gait++));
}

static void add_gaits(Lab *lab, GtkWidget *section) {
    const char *tip = "The order in which the feet fall. Auto follows the speed; any other also "
                      "holds the walker to that gait's top speed.";
    GtkWidget *rows =
        add_choices(lab, section, &(Control){"gait", .tip = tip, .get = is_gait, .set = set_gait},
                    gait_name, ALL_IN_A_ROW);
    lab_watch(lab, offer_the_bodys_gaits, gtk_widget_get_first_child(rows));
}

/* ---- The style ------------------------------------------------------------------------------- */

enum {
    PRESETS_IN_A_ROW = 3
};

/* A parameter is known by its offset in a style. */
static float *parameter_of(amble_style *style, int offset) {
    return (float *)((char *)style + offset);
}

static double get_parameter(const Lab *lab, int offset) {
    amble_style style = session_style(lab->session);
    return *parameter_of(&style, offset);
}

static void set_parameter(Lab *lab, int offset, double value) {
    amble_style style = session_style(lab->session);
    *parameter_of(&style, offset) = (float)value;
    session_set_style(lab->session, style);
}

#define PARAMETER(field)                                                                           \
    .which = offsetof(amble_style, field), .get = get_parameter, .set = set_parameter
#define FACTOR(field) PARAMETER(field), .digits = 2, .unit = "×"

static const Control PARAMETERS[] = {
    {"Stride", .tip = "The length of a step; shorter steps are quicker", FACTOR(stride),
     .range = {0.5, 1.3}},
    {"Step height", .tip = "How high the feet lift", FACTOR(step_height), .range = {0.5, 6}},
    {"Stance width", .tip = "How far apart the feet land", FACTOR(stance_width), .range = {0.5, 2}},
    {"Crouch", .tip = "How much the legs fold", PARAMETER(crouch), .range = {0, 0.3}, .digits = 2,
     .unit = " of a leg"},
    {"Bounce", .tip = "The rise and fall of a walk", FACTOR(bounce), .range = {0, 3}},
    {"Sway", .tip = "The shift from side to side", FACTOR(sway), .range = {0, 3}},
    {"Lean", .tip = "The trunk's bend forward", PARAMETER(lean), .range = {-20, 40}, .unit = "°"},
    {"Arm swing", .tip = "The swing of arms, hips and tail", FACTOR(arm_swing), .range = {0, 2.5}},
    {"Asymmetry", .tip = "A limp, which spares this side", PARAMETER(asymmetry), .range = {-1, 1},
     .digits = 2, .unit = "", .leftward = true},
    {"Idle", .tip = "How much it breathes and shifts its weight while it stands", FACTOR(idle),
     .range = {0, 2}},
};

static amble_style preset(int index) {
    amble_style style = amble_style_defaults();
    amble_style_preset(amble_style_name(index), &style, NULL);
    return style;
}

static double is_preset(const Lab *lab, int index) {
    amble_style style = preset(index);
    for (size_t i = 0; i < G_N_ELEMENTS(PARAMETERS); i++)
        if (get_parameter(lab, PARAMETERS[i].which) != *parameter_of(&style, PARAMETERS[i].which))
            return false;
    return true;
}

static void set_preset(Lab *lab, int index, G_GNUC_UNUSED double pressed) {
    session_set_style(lab->session, preset(index));
}

void gait_panel(Lab *lab, GtkWidget *box) {
    add_gaits(lab, add_section(box, "Gait"));
    GtkWidget *section = add_section(box, "Style");
    add_choices(lab, section,
                &(Control){"style", .tip = "Set all the sliders below; it eases in as it walks",
                           .get = is_preset, .set = set_preset},
                amble_style_name, PRESETS_IN_A_ROW);
    for (size_t i = 0; i < G_N_ELEMENTS(PARAMETERS); i++)
        add_slider(lab, section, &PARAMETERS[i]);
}

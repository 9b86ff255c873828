/* The card that bakes the walk in any format. */
#include "panels/panels.h"

static const double RATES[] = {24, 25, 30000 / 1001.0, 30, 60};

static const char *format_name(int index) {
    return (const char *[]){"GLB", "BVH", "CSV", "footfalls", NULL}[index];
}

static const char *motion_name(int index) {
    return (const char *[]){"whole walk", "one loop", "full set", NULL}[index];
}

static const char *rate_name(int index) {
    return (const char *[]){"24", "25", "29.97", "30", "60", NULL}[index];
}

static double is_format(const Lab *lab, int format) {
    return lab->baking.format == (BakeFormat)format;
}

/* The others hold one clip. */
static bool can_hold(const Lab *lab, int motion) {
    return motion != BAKE_SET || lab->baking.format == BAKE_GLB ||
           lab->baking.format == BAKE_FOOTFALLS;
}

static void set_format(Lab *lab, int format, G_GNUC_UNUSED double pressed) {
    lab->baking.format = (BakeFormat)format;
    if (!can_hold(lab, lab->baking.motion))
        lab->baking.motion = BAKE_LOOP;
}

static double is_motion(const Lab *lab, int motion) {
    return lab->baking.motion == (BakeMotion)motion;
}

static void set_motion(Lab *lab, int motion, G_GNUC_UNUSED double pressed) {
    lab->baking.motion = (BakeMotion)motion;
}

static double is_rate(const Lab *lab, int index) {
    return lab->baking.fps == RATES[index];
}

static void set_rate(Lab *lab, int index, G_GNUC_UNUSED double pressed) {
    lab->baking.fps = RATES[index];
}

static double is_in_place(const Lab *lab, G_GNUC_UNUSED int which) {
    return lab->baking.in_place;
}

static void set_in_place(Lab *lab, G_GNUC_UNUSED int which, double on) {
    lab->baking.in_place = on != 0;
}

static bool can_show_ground(const Lab *lab, G_GNUC_UNUSED int which) {
    return baking_can_show_ground(&lab->baking);
}

static double has_ground(const Lab *lab, int which) {
    return lab->baking.with_ground && can_show_ground(lab, which);
}

static void set_ground(Lab *lab, G_GNUC_UNUSED int which, double on) {
    lab->baking.with_ground = on != 0;
}

static void export_as_chosen(Lab *lab) {
    lab->choosing_export = false;
    exporting_chosen(lab);
}

static void refresh_card(Lab *lab, void *card) {
    gtk_widget_set_visible(card, lab->choosing_export);
}

GtkWidget *exports_card(Lab *lab) {
    GtkWidget *card = add_section(NULL, "Export");
    gtk_widget_add_css_class(card, "floating");
    g_object_set(card, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_START, NULL);
    add_choices(lab, card,
                &(Control){"format",
                           .tip = "GLB has the meshes, BVH the skeleton, CSV a row for each frame, "
                                  "and footfalls are JSON",
                           .get = is_format, .set = set_format},
                format_name, ALL_IN_A_ROW);
    add_choices(lab, card,
                &(Control){.tip =
                               "The scene; one seamless cycle at the present speed and steering; "
                               "or loops for idling, walking, running, strafing and turning",
                           .get = is_motion,
                           .set = set_motion,
                           .enabled = can_hold},
                motion_name, ALL_IN_A_ROW);
    add_label(card, "Frames a second", NULL);
    add_choices(lab, card,
                &(Control){"frames a second", .tip = "How often a key is written", .get = is_rate,
                           .set = set_rate},
                rate_name, ALL_IN_A_ROW);
    add_switch(lab, card,
               &(Control){"In place", .tip = "Leave out the root motion", .get = is_in_place,
                          .set = set_in_place});
    add_switch(lab, card,
               &(Control){"With the ground", .tip = "Put the ground in a GLB of the whole walk",
                          .get = has_ground, .set = set_ground, .enabled = can_show_ground});
    add_button(lab, card,
               &(Control){"Export as chosen", "Export…", "Choose a file, and bake to it",
                          .style = "primary", .press = export_as_chosen});
    lab_watch(lab, refresh_card, card);
    return card;
}

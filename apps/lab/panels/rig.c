/* The body's file and size, its legs, and what was found in it and why. */
#include "panels/panels.h"

static const Range USUAL_HEIGHTS = {0.1, 6};

/* ---- The body -------------------------------------------------------------------------------- */

static void describe_body(const Lab *lab, G_GNUC_UNUSED int which, GString *text) {
    const char *rig = session_entry(lab->session)->rig;
    g_autofree char *name = g_filename_display_basename(rig);
    g_string_printf(text, "%s · %d legs · %d joints", name, amble_rig_leg_count(lab->rig),
                    amble_rig_joint_count(lab->rig));
}

static double get_height(const Lab *lab, G_GNUC_UNUSED int which) {
    return session_body_height(lab->session);
}

static void set_height(Lab *lab, G_GNUC_UNUSED int which, double height) {
    session_set_height(lab->session, (float)height);
}

static Range height_range(const Lab *lab, int which) {
    double height = get_height(lab, which);
    return (Range){fmin(USUAL_HEIGHTS.low, height), fmax(USUAL_HEIGHTS.high, height)};
}

static bool is_resized(const Lab *lab, G_GNUC_UNUSED int which) {
    return session_entry(lab->session)->height > 0;
}

static void use_own_size(Lab *lab) {
    session_set_height(lab->session, 0);
}

static void add_body(Lab *lab, GtkWidget *section) {
    add_readout(lab, section,
                &(Control){"Body", "", "A file is read again whenever it is saved",
                           .describe = describe_body});
    add_slider(lab, section,
               &(Control){"Height", .tip = "Scale the body to stand this tall, and start again",
                          .get = get_height, .set = set_height, .get_range = height_range,
                          .digits = 2, .unit = " m"});
    GtkWidget *row = add_even_row(section, "buttons");
    add_button(lab, row,
               &(Control){"Open body", "Open…",
                          "Open a glTF, FBX, COLLADA, URDF or rig file, or drop one on the window",
                          .press = files_choose_body});
    add_button(lab, row,
               &(Control){"Own size", .tip = "Go back to the size that the body was made at",
                          .press = use_own_size, .enabled = is_resized});
    add_button(lab, row,
               &(Control){"Write rig file", "Rig file…",
                          "Write a rig file and walk it; the lab follows as you edit and save it",
                          .press = files_write_rig});
}

/* ---- Legs and findings ----------------------------------------------------------------------- */

static double is_colored(const Lab *lab, G_GNUC_UNUSED int which) {
    return lab->colors_legs;
}

static void set_colored(Lab *lab, G_GNUC_UNUSED int which, double on) {
    lab->colors_legs = on != 0;
}

static GtkWidget *add_text(GtkWidget *box, const char *text) {
    GtkWidget *note = add_note(box, "");
    g_object_set(note, "wrap-mode", PANGO_WRAP_WORD_CHAR, "hexpand", TRUE, NULL);
    set_text(note, text);
    return note;
}

static void add_findings(GtkWidget *box, const amble_rig *rig, int leg) {
    const amble_finding *finding;
    for (int i = 0; (finding = amble_rig_finding(rig, i)); i++)
        if (finding->leg == leg && !finding->is_warning)
            add_text(box, finding->text);
}

static void add_leg(GtkWidget *box, const amble_rig *rig, int index) {
    const amble_leg *leg = amble_rig_leg(rig, index);
    g_autoptr(GString) chain = g_string_new(NULL);
    for (int i = 0; i < leg->joint_count; i++)
        g_string_append_printf(chain, "%s%s", i ? " › " : "",
                               amble_rig_joint(rig, leg->joints[i])->name);
    GtkWidget *row = add_row(box, "leg");
    gtk_widget_set_valign(add_dot(row, amble_leg_color(rig, index)), GTK_ALIGN_START);
    GtkWidget *column = add_column(row, NULL), *label = add_text(column, chain->str);
    g_autofree char *name = g_strdup_printf("Leg %d", index);
    gtk_widget_add_css_class(label, "chain");
    set_accessible_name(label, name);
    add_findings(column, rig, index);
}

typedef struct Listing {
    GtkWidget *warnings, *legs, *findings;
    unsigned edition; /* of the body that is listed */
} Listing;

static void empty(GtkWidget *box) {
    while (gtk_widget_get_first_child(box))
        gtk_box_remove(GTK_BOX(box), gtk_widget_get_first_child(box));
}

static void hide_if_empty(GtkWidget *box) {
    gtk_widget_set_visible(gtk_widget_get_parent(box), gtk_widget_get_first_child(box) != NULL);
}

static void refresh_listing(Lab *lab, void *data) {
    Listing *listing = data;
    if (lab->tab != TAB_RIG || listing->edition == lab->edition)
        return;
    listing->edition = lab->edition;
    empty(listing->warnings);
    empty(listing->legs);
    empty(listing->findings);
    g_autoptr(GPtrArray) warnings = session_warnings(lab->session);
    for (guint i = 0; i < warnings->len; i++)
        gtk_widget_add_css_class(add_text(listing->warnings, warnings->pdata[i]), "caution");
    for (int i = 0; i < amble_rig_leg_count(lab->rig); i++)
        add_leg(listing->legs, lab->rig, i);
    add_findings(listing->findings, lab->rig, -1);
    hide_if_empty(listing->warnings);
    hide_if_empty(listing->findings);
}

void rig_panel(Lab *lab, GtkWidget *box) {
    add_body(lab, add_section(box, "Body"));
    Listing *listing = g_new0(Listing, 1);
    g_object_set_data_full(G_OBJECT(box), "listing", listing, g_free);
    listing->warnings = add_column(add_section(box, "Warnings"), "listing");
    GtkWidget *section = add_section(box, "Legs");
    add_switch(lab, section,
               &(Control){"Colour the legs", .tip = "Paint each leg while this tab is showing",
                          .get = is_colored, .set = set_colored});
    listing->legs = add_column(section, "listing");
    listing->findings = add_column(add_section(box, "What was found"), "listing");
    lab_watch(lab, refresh_listing, listing);
}

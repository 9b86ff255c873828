#include "controls.h"

static const double STEPS = 100, STEPS_A_PAGE = 10; /* of an arrow key, along a slider */

typedef struct Binding {
    Lab *lab;
    Control control;
    GtkWidget *frame;  /* all of it, captions included */
    GtkWidget *widget; /* the part that is operated */
    GtkWidget *value;  /* a slider's figure */
} Binding;

/* ---- What all controls share ----------------------------------------------------------------- */

static const char *caption_of(const Control *control) {
    return control->caption ? control->caption : control->name;
}

static void refresh_enabled(Lab *lab, void *data) {
    const Binding *binding = data;
    gtk_widget_set_sensitive(binding->frame, binding->control.enabled(lab, binding->control.which));
}

static Binding *tie(Lab *lab, const Control *control, GtkWidget *frame, GtkWidget *widget,
                    Refresh refresh) {
    Binding *binding = g_new(Binding, 1);
    *binding = (Binding){.lab = lab, .control = *control, .frame = frame, .widget = widget};
    g_object_set_data_full(G_OBJECT(widget), "binding", binding, g_free);
    set_accessible_name(widget, control->name);
    gtk_widget_set_tooltip_text(widget, control->tip);
    gtk_widget_set_tooltip_text(frame, control->tip);
    if (control->style)
        gtk_widget_add_css_class(frame, control->style);
    if (control->enabled)
        lab_watch(lab, refresh_enabled, binding);
    if (refresh)
        lab_watch(lab, refresh, binding);
    return binding;
}

static double value_of(const Binding *binding) {
    return binding->control.get(binding->lab, binding->control.which);
}

static void operate(const Binding *binding, double value) {
    Lab *lab = binding->lab;
    if (lab->refreshing)
        return;
    if (binding->control.press)
        binding->control.press(lab);
    else
        binding->control.set(lab, binding->control.which, value);
    lab_changed(lab);
}

/* ---- Buttons --------------------------------------------------------------------------------- */

/* A GtkButton waits a quarter of a second before it acts on a key or an assistive tool, and drops
 * what comes meanwhile. This one acts at once. */
G_DECLARE_FINAL_TYPE(LabButton, lab_button, LAB, BUTTON, GtkButton)
struct _LabButton {
    GtkButton parent;
};
G_DEFINE_TYPE(LabButton, lab_button, GTK_TYPE_BUTTON)

static void click(GtkButton *button) {
    g_signal_emit_by_name(button, "clicked");
}

static void lab_button_class_init(LabButtonClass *type) {
    GTK_BUTTON_CLASS(type)->activate = click;
}

static void lab_button_init(G_GNUC_UNUSED LabButton *button) {}

static void on_clicked(const Binding *binding) {
    operate(binding, 1);
}

static void refresh_button(G_GNUC_UNUSED Lab *lab, void *data) {
    const Binding *binding = data;
    bool lit = value_of(binding) != 0;
    if (lit == (bool)gtk_widget_has_css_class(binding->widget, "lit"))
        return;
    set_style(binding->widget, "lit", lit);
    gtk_accessible_update_state(GTK_ACCESSIBLE(binding->widget), GTK_ACCESSIBLE_STATE_PRESSED,
                                lit ? GTK_ACCESSIBLE_TRISTATE_TRUE : GTK_ACCESSIBLE_TRISTATE_FALSE,
                                -1);
}

GtkWidget *add_button(Lab *lab, GtkWidget *box, const Control *control) {
    GtkWidget *content = add_row(NULL, NULL);
    gtk_widget_set_halign(content, GTK_ALIGN_CENTER);
    if (control->icon)
        add_widget(content, gtk_image_new_from_icon_name(control->icon), NULL);
    if (*caption_of(control))
        add_caption(content, caption_of(control), NULL);
    GtkWidget *button = g_object_new(lab_button_get_type(), "child", content, NULL);
    Binding *binding = tie(lab, control, button, button, control->get ? refresh_button : NULL);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_clicked), binding);
    return add_widget(box, button, NULL);
}

GtkWidget *add_choices(Lab *lab, GtkWidget *box, const Control *control,
                       const char *(*name_of)(int index), int in_a_row) {
    GtkWidget *rows = add_column(box, "choices"), *row = NULL;
    for (int i = 0; name_of(i); i++) {
        if (i % in_a_row == 0)
            row = add_even_row(rows, NULL);
        g_autofree char *caption = g_strdup(name_of(i));
        capitalise(caption);
        g_autofree char *name = g_strjoin(" ", caption, control->name, NULL);
        Control choice = *control;
        choice.name = g_intern_string(name);
        choice.caption = g_intern_string(caption);
        choice.which = i;
        add_button(lab, row, &choice);
    }
    return rows;
}

/* ---- Switches -------------------------------------------------------------------------------- */

static void on_switched(const Binding *binding) {
    operate(binding, gtk_switch_get_active(GTK_SWITCH(binding->widget)));
}

static void refresh_switch(G_GNUC_UNUSED Lab *lab, void *data) {
    const Binding *binding = data;
    bool on = value_of(binding) != 0;
    if (on != (bool)gtk_switch_get_active(GTK_SWITCH(binding->widget)))
        gtk_switch_set_active(GTK_SWITCH(binding->widget), on);
}

GtkWidget *add_switch(Lab *lab, GtkWidget *box, const Control *control) {
    GtkWidget *row = add_row(box, "field");
    gtk_widget_set_hexpand(add_caption(row, caption_of(control), NULL), TRUE);
    GtkWidget *toggle = add_widget(row, gtk_switch_new(), NULL);
    gtk_widget_set_valign(toggle, GTK_ALIGN_CENTER);
    Binding *binding = tie(lab, control, row, toggle, refresh_switch);
    g_signal_connect_swapped(toggle, "notify::active", G_CALLBACK(on_switched), binding);
    return row;
}

/* ---- Sliders --------------------------------------------------------------------------------- */

static void on_slid(const Binding *binding) {
    operate(binding,
            rounded(gtk_range_get_value(GTK_RANGE(binding->widget)), binding->control.digits));
}

static void set_range(const Binding *binding, Range range) {
    GtkAdjustment *adjustment = gtk_range_get_adjustment(GTK_RANGE(binding->widget));
    if (gtk_adjustment_get_lower(adjustment) == range.low &&
        gtk_adjustment_get_upper(adjustment) == range.high)
        return;
    int digits = binding->control.digits;
    double step = fmax(pow(10, -digits), rounded((range.high - range.low) / STEPS, digits));
    gtk_adjustment_configure(adjustment, range.low, range.low, range.high, step,
                             STEPS_A_PAGE * step, 0);
    /* A bar from the left end would say that the middle of a signed range is half of something. */
    set_style(binding->widget, "signed", range.low < 0);
}

static void refresh_slider(Lab *lab, void *data) {
    const Binding *binding = data;
    const Control *control = &binding->control;
    set_range(binding,
              control->get_range ? control->get_range(lab, control->which) : control->range);
    double value = rounded(value_of(binding), control->digits);
    if (rounded(gtk_range_get_value(GTK_RANGE(binding->widget)), control->digits) != value)
        gtk_range_set_value(GTK_RANGE(binding->widget), value);
    const char *side = !control->leftward || value == 0 ? "" : value > 0 ? " left" : " right";
    g_autofree char *text = g_strdup_printf("%.*f%s%s", control->digits,
                                            *side ? fabs(value) : value, control->unit, side);
    set_text(binding->value, text);
}

GtkWidget *add_slider(Lab *lab, GtkWidget *box, const Control *control) {
    GtkWidget *frame = add_column(box, "slider-field"), *heading = add_row(frame, NULL);
    add_caption(heading, caption_of(control), "field-name");
    GtkWidget *value = add_caption(heading, "", "value");
    /* A figure that cannot widen its row does not make the whole panel lay itself out again. */
    g_object_set(value, "hexpand", TRUE, "xalign", 1.0, "ellipsize", PANGO_ELLIPSIZE_END,
                 "max-width-chars", 1, NULL);
    GtkWidget *scale = add_widget(frame, gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, NULL), NULL);
    gtk_range_set_inverted(GTK_RANGE(scale), control->leftward);
    gtk_range_set_round_digits(GTK_RANGE(scale), control->digits);
    Binding *binding = tie(lab, control, frame, scale, refresh_slider);
    binding->value = value;
    g_signal_connect_swapped(scale, "value-changed", G_CALLBACK(on_slid), binding);
    return frame;
}

/* ---- Readouts -------------------------------------------------------------------------------- */

static void refresh_readout(Lab *lab, void *data) {
    const Binding *binding = data;
    g_autoptr(GString) text = g_string_new(NULL);
    binding->control.describe(lab, binding->control.which, text);
    set_text(binding->widget, text->str);
    /* A label renames itself after its text. */
    set_accessible_name(binding->widget, binding->control.name);
}

GtkWidget *add_readout(Lab *lab, GtkWidget *box, const Control *control) {
    GtkWidget *row = add_row(box, "readout");
    bool captioned = *caption_of(control);
    if (captioned)
        add_caption(row, caption_of(control), "field-name");
    GtkWidget *label = add_label(row, "", "value");
    g_object_set(label, "hexpand", TRUE, "xalign", captioned ? 1.0 : 0.0, "ellipsize",
                 PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, NULL);
    tie(lab, control, row, label, refresh_readout);
    return label;
}

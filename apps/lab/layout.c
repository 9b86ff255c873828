#include "layout.h"

GtkWidget *add_widget(GtkWidget *box, GtkWidget *widget, const char *style) {
    if (style)
        gtk_widget_add_css_class(widget, style);
    if (box)
        gtk_box_append(GTK_BOX(box), widget);
    return widget;
}

GtkWidget *add_column(GtkWidget *box, const char *style) {
    return add_widget(box, gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), style);
}

GtkWidget *add_row(GtkWidget *box, const char *style) {
    return add_widget(box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0), style);
}

GtkWidget *add_even_row(GtkWidget *box, const char *style) {
    GtkWidget *row = add_row(box, style);
    gtk_box_set_homogeneous(GTK_BOX(row), TRUE);
    return row;
}

GtkWidget *add_label(GtkWidget *box, const char *text, const char *style) {
    return add_widget(box, g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, NULL), style);
}

GtkWidget *add_caption(GtkWidget *box, const char *text, const char *style) {
    return add_widget(box,
                      g_object_new(GTK_TYPE_LABEL, "accessible-role",
                                   GTK_ACCESSIBLE_ROLE_PRESENTATION, "label", text, "xalign", 0.0,
                                   NULL),
                      style);
}

GtkWidget *add_section(GtkWidget *box, const char *title) {
    GtkWidget *section = add_column(box, "section");
    g_autofree char *capitals = g_utf8_strup(title, -1);
    add_label(section, capitals, "section-title");
    return section;
}

GtkWidget *add_note(GtkWidget *box, const char *text) {
    GtkWidget *note = add_label(box, text, "note");
    g_object_set(note, "wrap", TRUE, "max-width-chars", 1, NULL);
    return note;
}

GtkWidget *add_dot(GtkWidget *box, amble_color color) {
    GtkWidget *dot = add_caption(box, "●", "dot");
    g_autoptr(PangoAttrList) paint = pango_attr_list_new();
    pango_attr_list_insert(paint, pango_attr_foreground_new((guint16)(color.r * G_MAXUINT16),
                                                            (guint16)(color.g * G_MAXUINT16),
                                                            (guint16)(color.b * G_MAXUINT16)));
    gtk_label_set_attributes(GTK_LABEL(dot), paint);
    return dot;
}

GtkWidget *add_scroller(GtkWidget *box, GtkOrientation orientation, GtkWidget *child) {
    bool upright = orientation == GTK_ORIENTATION_VERTICAL;
    GtkWidget *scroller = gtk_scrolled_window_new();
    gtk_scrolled_window_set_policy(GTK_SCROLLED_WINDOW(scroller),
                                   upright ? GTK_POLICY_NEVER : GTK_POLICY_AUTOMATIC,
                                   upright ? GTK_POLICY_AUTOMATIC : GTK_POLICY_NEVER);
    gtk_scrolled_window_set_overlay_scrolling(GTK_SCROLLED_WINDOW(scroller), FALSE);
    gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(scroller), child);
    g_object_set(scroller, upright ? "vexpand" : "hexpand", TRUE, NULL);
    return add_widget(box, scroller, NULL);
}

void set_accessible_name(GtkWidget *widget, const char *name) {
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void set_text(GtkWidget *label, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    if (!g_str_equal(gtk_label_get_text(GTK_LABEL(label)), valid))
        gtk_label_set_text(GTK_LABEL(label), valid);
}

void set_style(GtkWidget *widget, const char *style, bool on) {
    if (on)
        gtk_widget_add_css_class(widget, style);
    else
        gtk_widget_remove_css_class(widget, style);
}

void capitalise(char *text) {
    text[0] = g_ascii_toupper(text[0]);
}

void describe_point(GString *text, amble_point point) {
    g_string_append_printf(text, "x %.1f m  z %.1f m", rounded(point.x, 1), rounded(point.z, 1));
}

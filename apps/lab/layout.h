/* Boxes and labels, which know nothing of the lab. A style is a class in style.css, or NULL. */
#ifndef LAB_LAYOUT_H
#define LAB_LAYOUT_H

#include "model/geometry.h"

#include <gtk/gtk.h>

/* These take NULL for a box, and then stand alone. */
GtkWidget *add_widget(GtkWidget *box, GtkWidget *widget, const char *style);
GtkWidget *add_column(GtkWidget *box, const char *style);
GtkWidget *add_row(GtkWidget *box, const char *style);
/* A row whose children share its width equally. */
GtkWidget *add_even_row(GtkWidget *box, const char *style);
/* A titled group of controls. */
GtkWidget *add_section(GtkWidget *box, const char *title);
GtkWidget *add_label(GtkWidget *box, const char *text, const char *style);
/* Hidden from assistive tools, to which the control beside it already gives the same name. */
GtkWidget *add_caption(GtkWidget *box, const char *text, const char *style);
/* A sentence or two of help, wrapped to the panel's width. */
GtkWidget *add_note(GtkWidget *box, const char *text);
/* A spot of colour, for a legend. */
GtkWidget *add_dot(GtkWidget *box, amble_color color);
GtkWidget *add_scroller(GtkWidget *box, GtkOrientation orientation, GtkWidget *child);

void set_accessible_name(GtkWidget *widget, const char *name);
/* Does nothing, and so costs no drawing, when the text is the same. */
void set_text(GtkWidget *label, const char *text);
void set_style(GtkWidget *widget, const char *style, bool on);

void capitalise(char *text);
/* Appends its X and Z, in the one way that every readout has them. */
void describe_point(GString *text, amble_point point);

#endif

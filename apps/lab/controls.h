/* The lab's few kinds of widget. Each is made from a description, which gives it an accessible name
 * and a tooltip and ties it to the lab: a new control is one description and its two functions. */
#ifndef LAB_CONTROLS_H
#define LAB_CONTROLS_H

#include "lab.h"

typedef struct Range {
    double low, high;
} Range;

/* `which` lets one function serve several controls. */
typedef struct Control {
    const char *name;    /* what assistive tools and tests know it by */
    const char *caption; /* what the eye sees; NULL for the name, and "" for an icon alone */
    const char *tip;
    const char *icon, *style; /* an icon's name and a class in style.css, or NULL */
    int which;

    double (*get)(const Lab *lab, int which); /* a button that has one is lit while it is not 0 */
    void (*set)(Lab *lab, int which, double value); /* a button gives it 1 */
    void (*press)(Lab *lab);                        /* a button's, in place of `set` */
    bool (*enabled)(const Lab *lab, int which);     /* NULL for always */

    /* For sliders. */
    Range range;
    Range (*get_range)(const Lab *lab, int which); /* in place of a fixed range */
    const char *unit;                              /* with its leading space, if it takes one */
    int digits;                                    /* after the point */
    bool leftward;                                 /* positive values lie to the left */

    /* For readouts. */
    void (*describe)(const Lab *lab, int which, GString *text);
} Control;

/* Each appends its widget to a box, and keeps a copy of the description but not of its strings. */
GtkWidget *add_button(Lab *lab, GtkWidget *box, const Control *control);
GtkWidget *add_switch(Lab *lab, GtkWidget *box, const Control *control);
GtkWidget *add_slider(Lab *lab, GtkWidget *box, const Control *control);
/* A line of text that follows the lab, after its caption if it has one. */
GtkWidget *add_readout(Lab *lab, GtkWidget *box, const Control *control);

#define ALL_IN_A_ROW G_MAXINT

/* Rows of buttons, one for each name from index 0 until NULL, with that index as its `which`. The
 * description's own name, if it has one, ends each accessible name: "Trot gait". */
GtkWidget *add_choices(Lab *lab, GtkWidget *box, const Control *control,
                       const char *(*name_of)(int index), int in_a_row);

/* These take NULL for a box, and then stand alone. */
GtkWidget *add_column(GtkWidget *box, const char *style);
GtkWidget *add_row(GtkWidget *box, const char *style);
/* A row whose children share its width equally. */
GtkWidget *add_even_row(GtkWidget *box, const char *style);
/* A titled group of controls. */
GtkWidget *add_section(GtkWidget *box, const char *title);
GtkWidget *add_label(GtkWidget *box, const char *text, const char *style);
/* A sentence or two of help, wrapped to the panel's width. */
GtkWidget *add_note(GtkWidget *box, const char *text);
/* A spot of colour, for a legend. */
GtkWidget *add_dot(GtkWidget *box, amble_color color);
GtkWidget *add_scroller(GtkWidget *box, GtkOrientation orientation, GtkWidget *child);

void set_accessible_name(GtkWidget *widget, const char *name);
/* Does nothing, and so costs no drawing, when the text is the same. */
void set_text(GtkWidget *label, const char *text);
void set_style(GtkWidget *widget, const char *style, bool on);

#endif

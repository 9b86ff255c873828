/* The lab's few kinds of widget. Each is made from a description, which gives it an accessible name
 * and a tooltip and ties it to the lab: a new control is one description and its two functions. */
#ifndef LAB_CONTROLS_H
#define LAB_CONTROLS_H

#include "lab.h"
#include "layout.h"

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

#endif

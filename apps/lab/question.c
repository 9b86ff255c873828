/* Asking, over the whole window, before work is lost. */
#include "controls.h"

static const struct {
    const char *heading, *detail;
} WORDS[] = {
    [LOSS_CHANGES] = {"Save the changes to this scene first?", "What is not saved will be lost."},
    [LOSS_RECORDING] = {"Save the recording first?", "What is not saved will be lost."},
    [LOSS_PATH] = {"Save the path first?", "New ground will take it away."},
    [LOSS_EXPORT] = {"Discard the export that is under way?", "Its file is not written yet."},
};

struct Question {
    GtkWidget *scrim, *heading, *detail, *cancel, *save;
    GtkWidget *behind; /* what it covers */
    Proceed proceed;   /* NULL unless it is being asked */
    char *argument;
};

bool question_is_open(const Lab *lab) {
    return lab->question->proceed != NULL;
}

static void set_asking(Lab *lab, Proceed proceed, const char *argument) {
    Question *question = lab->question;
    question->proceed = proceed;
    g_free(question->argument);
    question->argument = g_strdup(argument);
    gtk_widget_set_visible(question->scrim, proceed != NULL);
    gtk_widget_set_can_focus(question->behind, !proceed);
    if (proceed)
        gtk_widget_grab_focus(question->cancel);
    else
        view_take_focus(lab->view);
}

void question_cancel(Lab *lab) {
    set_asking(lab, NULL, NULL);
}

void question_ask(Lab *lab, Loss loss, Proceed proceed, const char *argument) {
    if (loss == LOSS_NONE) {
        proceed(lab, argument);
        return;
    }
    set_text(lab->question->heading, WORDS[loss].heading);
    set_text(lab->question->detail, WORDS[loss].detail);
    gtk_widget_set_visible(lab->question->save, loss != LOSS_EXPORT);
    set_asking(lab, proceed, argument);
}

static void answer(Lab *lab, int save_first, G_GNUC_UNUSED double pressed) {
    Proceed proceed = lab->question->proceed;
    g_autofree char *argument = g_steal_pointer(&lab->question->argument);
    question_cancel(lab);
    if (proceed && save_first)
        files_save_then(lab, proceed, argument);
    else if (proceed)
        proceed(lab, argument);
}

static void add_answers(Lab *lab, GtkWidget *card) {
    GtkWidget *row = add_even_row(card, "buttons");
    add_button(lab, row,
               &(Control){"Discard", .tip = "Go on without saving", .style = "danger",
                          .set = answer, .which = false});
    lab->question->cancel = add_button(
        lab, row, &(Control){"Cancel", .tip = "Go back (Esc)", .press = question_cancel});
    lab->question->save = add_button(lab, row,
                                     &(Control){"Save first", "Save", "Save the scene, then go on",
                                                .style = "primary", .set = answer, .which = true});
}

void question_attach(Lab *lab, GtkOverlay *over_window) {
    Question *question = lab->question = g_new0(Question, 1);
    question->behind = gtk_overlay_get_child(over_window);
    question->scrim = add_column(NULL, "scrim");
    gtk_widget_set_visible(question->scrim, FALSE);
    GtkWidget *card =
        g_object_new(GTK_TYPE_BOX, "accessible-role", GTK_ACCESSIBLE_ROLE_ALERT_DIALOG,
                     "orientation", GTK_ORIENTATION_VERTICAL, "halign", GTK_ALIGN_CENTER, "valign",
                     GTK_ALIGN_CENTER, "vexpand", TRUE, NULL);
    add_widget(question->scrim, card, "question");
    set_accessible_name(card, "Unsaved work");
    question->heading = add_label(card, "", "heading");
    question->detail = add_note(card, "");
    add_answers(lab, card);
    gtk_overlay_add_overlay(over_window, question->scrim);
}

void question_destroy(Question *question) {
    g_free(question->argument);
    g_free(question);
}

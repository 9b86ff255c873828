/* Messages over the view, and the one question that the lab asks. */
#include "controls.h"

static const guint NEWS_SECONDS = 4;

typedef enum Tone {
    NEWS,
    WARNING,
    FAILURE,
} Tone;

struct Notices {
    GtkWidget *banner, *message, *close;
    guint fade;

    GtkWidget *scrim, *question, *cancel;
    GtkWidget *behind; /* what the question covers */
    Proceed proceed;   /* NULL unless it is being asked */
    char *argument;
};

/* ---- Messages -------------------------------------------------------------------------------- */

/* It only goes out of sight. An assistive tool may be slower to come to it than it stays, or be
 * part way through the tree of widgets when it fades. */
static void reveal(Notices *notices, bool shown) {
    g_clear_handle_id(&notices->fade, g_source_remove);
    g_object_set(notices->banner, "opacity", shown ? 1.0 : 0.0, "can-target", shown, NULL);
    gtk_widget_set_sensitive(notices->close, shown);
}

void notices_dismiss(Lab *lab) {
    reveal(lab->notices, false);
}

static gboolean fade(void *context) {
    notices_dismiss(context);
    return G_SOURCE_REMOVE;
}

static void show_message(Lab *lab, const char *text, Tone tone) {
    Notices *notices = lab->notices;
    reveal(notices, true);
    set_text(notices->message, text);
    set_accessible_name(notices->message, "Message");
    set_style(notices->banner, "failure", tone == FAILURE);
    set_style(notices->banner, "caution", tone == WARNING);
    gtk_widget_set_visible(notices->banner, TRUE);
    if (tone == NEWS)
        notices->fade = g_timeout_add_seconds(NEWS_SECONDS, fade, lab);
}

void notices_tell(Lab *lab, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    show_message(lab, text, NEWS);
}

void notices_warn(Lab *lab, const char *message) {
    show_message(lab, message, WARNING);
}

void notices_complain(Lab *lab, const char *message) {
    show_message(lab, message, FAILURE);
}

static GtkWidget *build_banner(Lab *lab) {
    Notices *notices = lab->notices;
    notices->banner = add_row(NULL, "banner");
    g_object_set(notices->banner, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_START, "visible",
                 FALSE, NULL);
    notices->message = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                    "xalign", 0.0, "max-width-chars", 90, "hexpand", TRUE, NULL);
    gtk_box_append(GTK_BOX(notices->banner), notices->message);
    notices->close =
        add_button(lab, notices->banner,
                   &(Control){"Dismiss message", "", "Dismiss this message (Esc)",
                              "window-close-symbolic", "quiet", .press = notices_dismiss});
    gtk_widget_set_valign(notices->close, GTK_ALIGN_CENTER);
    return notices->banner;
}

/* ---- The question ---------------------------------------------------------------------------- */

bool notices_is_asking(const Lab *lab) {
    return lab->notices->proceed != NULL;
}

static void set_asking(Lab *lab, Proceed proceed, const char *argument) {
    Notices *notices = lab->notices;
    notices->proceed = proceed;
    g_free(notices->argument);
    notices->argument = g_strdup(argument);
    gtk_widget_set_visible(notices->scrim, proceed != NULL);
    gtk_widget_set_can_focus(notices->behind, !proceed);
    if (proceed)
        gtk_widget_grab_focus(notices->cancel);
    else
        view_take_focus(lab->view);
}

void notices_cancel(Lab *lab) {
    set_asking(lab, NULL, NULL);
}

static void answer(Lab *lab, int save_first, G_GNUC_UNUSED double pressed) {
    Proceed proceed = lab->notices->proceed;
    g_autofree char *argument = g_steal_pointer(&lab->notices->argument);
    notices_cancel(lab);
    if (proceed && save_first)
        files_save_then(lab, proceed, argument);
    else if (proceed)
        proceed(lab, argument);
}

void notices_confirm(Lab *lab, bool risky, Proceed proceed, const char *argument) {
    if (!risky) {
        proceed(lab, argument);
        return;
    }
    set_text(lab->notices->question, lab->session->recording_unsaved
                                         ? "Save the recording first?"
                                         : "Save the changes to this scene first?");
    set_asking(lab, proceed, argument);
}

static GtkWidget *build_question(Lab *lab) {
    Notices *notices = lab->notices;
    notices->scrim = add_column(NULL, "scrim");
    gtk_widget_set_visible(notices->scrim, FALSE);
    GtkWidget *card =
        g_object_new(GTK_TYPE_BOX, "accessible-role", GTK_ACCESSIBLE_ROLE_ALERT_DIALOG,
                     "orientation", GTK_ORIENTATION_VERTICAL, "halign", GTK_ALIGN_CENTER, "valign",
                     GTK_ALIGN_CENTER, "vexpand", TRUE, NULL);
    gtk_widget_add_css_class(card, "question");
    set_accessible_name(card, "Unsaved work");
    gtk_box_append(GTK_BOX(notices->scrim), card);
    notices->question = add_label(card, "", "heading");
    add_note(card, "What is not saved will be lost.");
    GtkWidget *answers = add_even_row(card, "buttons");
    add_button(lab, answers,
               &(Control){"Discard", .tip = "Go on without saving", .style = "danger",
                          .set = answer, .which = false});
    notices->cancel = add_button(
        lab, answers, &(Control){"Cancel", .tip = "Go back (Esc)", .press = notices_cancel});
    add_button(lab, answers,
               &(Control){"Save first", "Save", "Save the scene, then go on", .style = "primary",
                          .set = answer, .which = true});
    return notices->scrim;
}

void notices_attach(Lab *lab, GtkOverlay *over_view, GtkOverlay *over_window) {
    lab->notices = g_new0(Notices, 1);
    lab->notices->behind = gtk_overlay_get_child(over_window);
    gtk_overlay_add_overlay(over_view, build_banner(lab));
    gtk_overlay_add_overlay(over_window, build_question(lab));
}

void notices_destroy(Notices *notices) {
    g_clear_handle_id(&notices->fade, g_source_remove);
    g_free(notices->argument);
    g_free(notices);
}

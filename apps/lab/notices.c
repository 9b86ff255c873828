/* Messages over the view. */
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
};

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

void notices_attach(Lab *lab, GtkOverlay *over_view) {
    lab->notices = g_new0(Notices, 1);
    gtk_overlay_add_overlay(over_view, build_banner(lab));
}

void notices_destroy(Notices *notices) {
    g_clear_handle_id(&notices->fade, g_source_remove);
    g_free(notices);
}

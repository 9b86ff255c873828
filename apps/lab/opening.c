/* Opening whatever the lab is given, and opening a body's file again when it is saved. */
#include "chooser.h"

#include <amble/io.h>

static bool is_json(const char *path) {
    return has_extension(path, ".json");
}

/* The first warning, which stays; or else the news alone. */
static void report(Lab *lab, const char *news, const char *const *warnings, guint count) {
    g_autoptr(GString) text = g_string_new(news);
    if (count > 0)
        g_string_append_printf(text, "%s%s", *news ? "\n" : "", warnings[0]);
    if (count > 1)
        g_string_append_printf(text, " (and %u more)", count - 1);
    if (count > 0)
        notices_warn(lab, text->str);
    else if (*news)
        notices_tell(lab, "%s", news);
    else
        notices_dismiss(lab);
}

static void report_body(Lab *lab, const char *news) {
    g_autoptr(GPtrArray) warnings = session_warnings(lab->session);
    report(lab, news, (const char *const *)warnings->pdata, warnings->len);
}

/* A text file that would not open is tried again once it has been mended. */
static void note_attempt(Lab *lab, const char *path, bool opened) {
    watch_file(lab->mending, !opened && is_json(path) ? path : NULL);
}

/* ---- Bodies ---------------------------------------------------------------------------------- */

static void introduce_body(Lab *lab, const char *path) {
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *news =
        g_strdup_printf("%s stands on %d legs.", name, amble_rig_leg_count(lab->rig));
    g_autofree char *resized =
        g_strdup_printf("It would be %.3g m tall, so it is shown at %.3g m. Height changes that.",
                        amble_rig_height(lab->rig), session_body_height(lab->session));
    g_autoptr(GPtrArray) warnings = session_warnings(lab->session);
    if (session_entry(lab->session)->height > 0)
        g_ptr_array_insert(warnings, 0, resized);
    lab->tab = TAB_RIG;
    report(lab, news, (const char *const *)warnings->pdata, warnings->len);
}

static void replace_body(Lab *lab, const char *rig) {
    bool is_file = amble_scene_rig_is_file(rig);
    g_autofree char *whole = is_file ? g_canonicalize_filename(rig, NULL) : g_strdup(rig);
    bool opened = session_set_body(lab->session, whole);
    note_attempt(lab, whole, opened);
    if (opened && is_file)
        introduce_body(lab, rig);
    else if (opened)
        notices_dismiss(lab); /* which was of the last body */
}

void open_body(Lab *lab, const char *rig) {
    question_ask(lab, session_loss_on_new_body(lab->session), replace_body, rig);
}

static void reload_body(Lab *lab, const char *path) {
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *news = g_strconcat("Reloaded ", name, NULL);
    if (session_reload_body(lab->session))
        report_body(lab, news);
}

/* ---- Ground and scenes ----------------------------------------------------------------------- */

static void stand_on(Lab *lab, const char *path, const char *why) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (!session_open_terrain(lab->session, absolute))
        return;
    const amble_model *level = amble_player_level(lab->session->player);
    char **warnings = level ? level->warnings : NULL;
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *news = g_strconcat("Standing on ", name, why, NULL);
    report(lab, news, (const char *const *)warnings, warnings ? g_strv_length(warnings) : 0);
}

static void stand_on_terrain(Lab *lab, const char *path) {
    stand_on(lab, path, "");
}

static void stand_on_model(Lab *lab, const char *path) {
    stand_on(lab, path, ", which has no skeleton with legs and so is taken as a level");
}

void open_terrain(Lab *lab, const char *path) {
    question_ask(lab, session_loss_on_new_ground(lab->session), stand_on_terrain, path);
}

static void replace_scene(Lab *lab, const char *path) {
    bool opened = session_open_scene(lab->session, path);
    note_attempt(lab, path, opened);
    if (opened)
        report_body(lab, "");
}

void open_any(Lab *lab, const char *name) {
    bool is_model = has_extension(name, RIG_EXTENSIONS);
    if (is_model && amble_is_scenery_file(name))
        question_ask(lab, session_loss_on_new_ground(lab->session), stand_on_model, name);
    else if (is_model || !amble_scene_rig_is_file(name) || amble_is_rig_file(name))
        open_body(lab, name);
    else if (is_json(name))
        question_ask(lab, session_loss_on_closing(lab->session), replace_scene, name);
    else
        open_terrain(lab, name);
}

/* ---- Drops and saves ------------------------------------------------------------------------- */

static gboolean on_drop(Lab *lab, const GValue *value) {
    g_autofree char *path = local_path(lab, g_value_get_object(value));
    if (!path || question_is_open(lab))
        return FALSE;
    open_any(lab, path);
    lab_changed(lab);
    return TRUE;
}

static void follow_body(Lab *lab, G_GNUC_UNUSED void *data) {
    const char *rig = session_entry(lab->session)->rig;
    watch_file(lab->body_watch, amble_scene_rig_is_file(rig) ? rig : NULL);
}

void opening_attach(Lab *lab) {
    GtkDropTarget *target = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), lab);
    gtk_widget_add_controller(GTK_WIDGET(lab->window), GTK_EVENT_CONTROLLER(target));
    lab->body_watch = watch_create(lab, reload_body);
    lab->mending = watch_create(lab, open_any);
    lab_watch(lab, follow_body, NULL);
}

/* The window's layout: what is always at hand on the left, the view, tabs on the right, and
 * the timeline and the status along the foot. */
#include "panels/panels.h"

enum {
    WINDOW_WIDTH = 1280,
    WINDOW_HEIGHT = 720
};

static void (*const LEFT_PANELS[])(Lab *lab, GtkWidget *box) = {simulation_panel, locomotion_panel,
                                                                terrain_panel, focus_panel};

static const struct {
    const char *name, *caption, *tip;
    void (*build)(Lab *lab, GtkWidget *box);
} TABS[TAB_COUNT] = {
    [TAB_POSE] = {"Pose tab", "Pose", "The body, its posture and its aim", posture_panel},
    [TAB_RIG] = {"Rig tab", "Rig", "The body's file, its size and its legs", rig_panel},
    [TAB_GAIT] = {"Gait tab", "Gait", "The gait and the style of the walk", gait_panel},
    [TAB_PATH] = {"Path tab", "Path", "Where the walker is sent", path_panel},
    [TAB_VIEW] = {"View tab", "View", "The camera and the light", camera_panel},
    [TAB_PLAN] = {"Plan tab", "Plan", "See how each step is planned", plan_panel},
    [TAB_JOINTS] = {"Joints tab", "Joints", "The hierarchy and its matrices", joints_panel},
    [TAB_MODES] = {"Modes tab", "Modes", "The sine walk and the army", modes_panel},
};

/* ---- Tabs ------------------------------------------------------------------------------------ */

static double is_tab(const Lab *lab, int tab) {
    return lab->tab == (Tab)tab;
}

static void set_tab(Lab *lab, int tab, G_GNUC_UNUSED double pressed) {
    lab->tab = (Tab)tab;
}

static void refresh_pages(Lab *lab, void *pages) {
    Tab tab = 0;
    for (GtkWidget *page = gtk_widget_get_first_child(pages); page;
         page = gtk_widget_get_next_sibling(page))
        gtk_widget_set_visible(page, tab++ == lab->tab);
}

static GtkWidget *add_side(GtkWidget *box, const char *style) {
    GtkWidget *side = add_column(box, "side");
    gtk_widget_add_css_class(side, style);
    gtk_widget_set_hexpand(side, FALSE);
    return side;
}

static void add_tabs(Lab *lab, GtkWidget *side) {
    GtkWidget *bar = add_row(side, "tabs"), *pages = add_column(side, NULL);
    lab_watch(lab, refresh_pages, pages);
    for (int tab = 0; tab < TAB_COUNT; tab++) {
        GtkWidget *button = add_button(lab, bar,
                                       &(Control){TABS[tab].name, TABS[tab].caption, TABS[tab].tip,
                                                  .which = tab, .get = is_tab, .set = set_tab});
        gtk_widget_set_hexpand(button, TRUE);
        GtkWidget *page = add_column(NULL, NULL);
        add_scroller(pages, GTK_ORIENTATION_VERTICAL, page);
        TABS[tab].build(lab, page);
    }
}

/* ---- The window ------------------------------------------------------------------------------ */

static void load_style(void) {
    g_object_set(gtk_settings_get_default(), "gtk-theme-name", "Default",
                 "gtk-application-prefer-dark-theme", TRUE, "gtk-enable-animations", FALSE, NULL);
    g_autoptr(GtkCssProvider) style = gtk_css_provider_new();
    gtk_css_provider_load_from_resource(style, "/amble/lab/style.css");
    gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(style),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void load_icon(void) {
    GtkIconTheme *theme = gtk_icon_theme_get_for_display(gdk_display_get_default());
    gtk_icon_theme_add_resource_path(theme, "/amble/lab/icons");
    gtk_window_set_default_icon_name("amble-lab");
}

static GtkOverlay *overlay_on(GtkWidget *child) {
    return g_object_new(GTK_TYPE_OVERLAY, "child", child, NULL);
}

static gboolean on_close_request(Lab *lab) {
    lab_exit(lab);
    return TRUE;
}

void window_build(Lab *lab) {
    load_style();
    load_icon();
    lab->window = GTK_WINDOW(gtk_window_new());
    gtk_widget_add_css_class(GTK_WIDGET(lab->window), "lab");
    gtk_window_set_default_size(lab->window, WINDOW_WIDTH, WINDOW_HEIGHT);
    gtk_window_set_titlebar(lab->window, header_bar(lab));

    GtkWidget *whole = add_column(NULL, NULL), *body = add_row(whole, NULL);
    GtkWidget *left = add_column(NULL, NULL), *footer = add_row(whole, "footer");
    add_scroller(add_side(body, "left-side"), GTK_ORIENTATION_VERTICAL, left);
    for (size_t i = 0; i < G_N_ELEMENTS(LEFT_PANELS); i++)
        LEFT_PANELS[i](lab, left);

    GtkWidget *middle = add_column(body, NULL);
    GtkOverlay *over_view = overlay_on(view_create(lab)), *over_window = overlay_on(whole);
    gtk_box_append(GTK_BOX(middle), GTK_WIDGET(over_view));
    stack_panel(lab, middle);
    add_tabs(lab, add_side(body, "right-side"));
    timeline_panel(lab, footer);
    status_panel(lab, footer);

    gtk_overlay_add_overlay(over_view, path_tools(lab));
    gtk_overlay_add_overlay(over_view, exports_card(lab));
    notices_attach(lab, over_view);
    question_attach(lab, over_window);
    gtk_window_set_child(lab->window, GTK_WIDGET(over_window));
    keys_attach(lab);
    opening_attach(lab);
    g_signal_connect_swapped(lab->window, "close-request", G_CALLBACK(on_close_request), lab);
    view_take_focus(lab->view);
}

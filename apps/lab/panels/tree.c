/* The tree of joints, in which to pick one. */
#include "panels/panels.h"

#include "model/anatomy.h"

enum {
    INDENT = 12,         /* pixels a level */
    DEEPEST_INDENT = 96, /* pixels, which a deep tree's levels share */
    FEW_JOINTS = 30,     /* that need no search */
};

static const char *const KIND_NAMES[] = {[AMBLE_JOINT_BALL] = "ball",
                                         [AMBLE_JOINT_HINGE] = "hinge",
                                         [AMBLE_JOINT_SLIDE] = "slide",
                                         [AMBLE_JOINT_FIXED] = "fixed"};

typedef struct Tree {
    Lab *lab;
    GtkListBox *list;
    GtkEditable *search;
    unsigned edition; /* of the body that is listed */
    int picked;       /* as last shown */
} Tree;

static int joint_of(GtkListBoxRow *row) {
    return GPOINTER_TO_INT(g_object_get_data(G_OBJECT(row), "joint"));
}

static int key_of(const amble_rig *rig, int joint) {
    for (int landmark = TORSO; landmark <= HEAD; landmark++)
        if (anatomy_find(rig, landmark) == joint)
            return landmark;
    return -1;
}

static GtkWidget *tree_row(const amble_rig *rig, const StackMove *push, int deepest) {
    const amble_joint *joint = amble_rig_joint(rig, push->joint);
    GtkWidget *content = add_row(NULL, NULL), *name = add_label(content, "", "joint-name");
    g_autofree char *text = g_strconcat(push->depth > 1 ? "└ " : "", joint->name, NULL);
    int levels = MAX(push->depth - 2, 0);
    set_text(name, text);
    g_object_set(name, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1,
                 "margin-start", MIN(levels * INDENT, levels * DEEPEST_INDENT / deepest), NULL);
    if (joint->leg >= 0)
        add_dot(content, amble_leg_color(rig, joint->leg));
    add_label(content, joint->follows >= 0 ? "mimic" : KIND_NAMES[joint->kind], "note");
    int key = key_of(rig, push->joint);
    char digit[] = {key < 0 ? '\0' : (char)('0' + key), '\0'};
    gtk_label_set_xalign(GTK_LABEL(add_label(content, digit, key < 0 ? "no-key" : "key")), 0.5f);

    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", content, NULL);
    g_object_set_data(G_OBJECT(row), "joint", GINT_TO_POINTER(push->joint));
    g_object_set_data_full(G_OBJECT(row), "name", g_utf8_casefold(joint->name, -1), g_free);
    set_accessible_name(row, joint->name);
    gtk_widget_set_tooltip_text(row, joint->name);
    return row;
}

static void list_joints(Tree *tree) {
    const Lab *lab = tree->lab;
    GtkListBoxRow *row;
    while ((row = gtk_list_box_get_row_at_index(tree->list, 0)))
        gtk_list_box_remove(tree->list, GTK_WIDGET(row));
    int deepest = 1;
    for (int i = 0; i < lab->traversal.count; i++)
        deepest = MAX(deepest, lab->traversal.moves[i].depth);
    bool has_many = amble_rig_joint_count(lab->rig) > FEW_JOINTS;
    gtk_widget_set_visible(GTK_WIDGET(tree->search), has_many);
    if (!has_many)
        gtk_editable_set_text(tree->search, "");
    for (int i = 0; i < lab->traversal.count; i++)
        if (lab->traversal.moves[i].push)
            gtk_list_box_append(tree->list, tree_row(lab->rig, &lab->traversal.moves[i], deepest));
}

/* Rows may outlive their body while the tab is hidden, so each keeps its own name. */
static gboolean is_sought(GtkListBoxRow *row, void *search) {
    g_autofree char *sought = g_utf8_casefold(gtk_editable_get_text(search), -1);
    return strstr(g_object_get_data(G_OBJECT(row), "name"), sought) != NULL;
}

static bool moves_with(const amble_rig *rig, int joint, int ancestor) {
    while (joint > ancestor)
        joint = amble_rig_joint(rig, joint)->parent;
    return ancestor >= 0 && joint == ancestor;
}

static void scroll_to(GtkListBox *list, GtkListBoxRow *row) {
    graphene_rect_t bounds;
    if (gtk_widget_compute_bounds(GTK_WIDGET(row), GTK_WIDGET(list), &bounds))
        gtk_adjustment_clamp_page(gtk_list_box_get_adjustment(list), bounds.origin.y,
                                  bounds.origin.y + bounds.size.height);
}

static void refresh_tree(Lab *lab, void *data) {
    Tree *tree = data;
    if (lab->tab != TAB_JOINTS)
        return;
    if (tree->edition != lab->edition) {
        tree->edition = lab->edition;
        list_joints(tree);
    } else if (tree->picked == lab_picked(lab)) {
        return;
    }
    tree->picked = lab_picked(lab);
    gtk_list_box_unselect_all(tree->list);
    GtkListBoxRow *row;
    for (int i = 0; (row = gtk_list_box_get_row_at_index(tree->list, i)); i++) {
        set_style(GTK_WIDGET(row), "follows", moves_with(lab->rig, joint_of(row), tree->picked));
        if (joint_of(row) == tree->picked) {
            gtk_list_box_select_row(tree->list, row);
            scroll_to(tree->list, row);
        }
    }
}

static void on_row_selected(Lab *lab, GtkListBoxRow *row) {
    if (lab->refreshing)
        return;
    lab_pick(lab, row ? joint_of(row) : -1);
    lab_changed(lab);
}

void tree_panel(Lab *lab, GtkWidget *box) {
    GtkWidget *section = add_section(box, "Hierarchy");
    GtkWidget *list = gtk_list_box_new(), *search = gtk_entry_new();
    Tree *tree = g_new(Tree, 1);
    *tree = (Tree){.lab = lab, .list = GTK_LIST_BOX(list), .search = GTK_EDITABLE(search)};
    g_object_set_data_full(G_OBJECT(list), "tree", tree, g_free);
    g_object_set(search, "placeholder-text", "Find a joint", "tooltip-text",
                 "List only the joints with this in their names", NULL);
    set_accessible_name(search, "Find a joint");
    gtk_box_append(GTK_BOX(section), search);
    gtk_list_box_set_filter_func(tree->list, is_sought, search, NULL);
    g_signal_connect_object(search, "changed", G_CALLBACK(gtk_list_box_invalidate_filter), list,
                            G_CONNECT_SWAPPED);
    set_accessible_name(list, "Joint tree");
    gtk_widget_set_tooltip_text(list, "Pick a joint here, in the view or with its key");
    g_signal_connect_swapped(list, "row-selected", G_CALLBACK(on_row_selected), lab);
    gtk_widget_add_css_class(add_scroller(section, GTK_ORIENTATION_VERTICAL, list), "tree");
    lab_watch(lab, refresh_tree, tree);
}

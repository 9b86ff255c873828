/* The tree of joints, and the picked one's angles and edit. */
#include "panels/panels.h"

#include "model/anatomy.h"
#include "model/cues.h"

#include <math.h>

enum {
    INDENT = 12,         /* pixels a level */
    DEEPEST_INDENT = 96, /* pixels, which a deep tree's levels share */
    FEW_JOINTS = 30,     /* that need no search */
};

static const double WHOLE_TURN = 360;
static const char *const KIND_NAMES[] = {[AMBLE_JOINT_BALL] = "ball",
                                         [AMBLE_JOINT_HINGE] = "hinge",
                                         [AMBLE_JOINT_SLIDE] = "slide",
                                         [AMBLE_JOINT_FIXED] = "fixed"};
static const char *const AXIS_NAMES[AXIS_COUNT] = {"X", "Y", "Z"};

/* ---- The tree -------------------------------------------------------------------------------- */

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

/* Rows may outlive their body while the tab is hidden, so each is known by its own tooltip. */
static gboolean is_sought(GtkListBoxRow *row, void *search) {
    g_autofree char *name = g_utf8_casefold(gtk_widget_get_tooltip_text(GTK_WIDGET(row)), -1);
    g_autofree char *sought = g_utf8_casefold(gtk_editable_get_text(search), -1);
    return strstr(name, sought) != NULL;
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
    if (!window_is_showing_joints(lab))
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

static void add_tree(Lab *lab, GtkWidget *section) {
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

/* ---- Angles ---------------------------------------------------------------------------------- */

static const amble_joint *picked_joint(const Lab *lab) {
    return amble_rig_joint(lab->rig, lab_picked(lab));
}

static bool has_picked(const Lab *lab, G_GNUC_UNUSED int which) {
    return lab_picked(lab) >= 0;
}

static bool can_move(const Lab *lab, int axis) {
    return picked_joint(lab) && anatomy_is_free(picked_joint(lab), axis);
}

static bool is_slide(const Lab *lab) {
    return picked_joint(lab) && picked_joint(lab)->kind == AMBLE_JOINT_SLIDE;
}

static double get_angle(const Lab *lab, int axis) {
    return can_move(lab, axis) ? vec3_get(session_angles(lab->session, lab_picked(lab)), axis) : 0;
}

static void set_angle(Lab *lab, int axis, double degrees) {
    if (!can_move(lab, axis))
        return;
    amble_vec3 angles = session_angles(lab->session, lab_picked(lab));
    *vec3_component(&angles, axis) = (float)degrees;
    session_pose(lab->session, lab_picked(lab), angles);
}

Range joints_range(const amble_joint *joint, int axis) {
    return (Range){fmax(vec3_get(joint->low, axis), -WHOLE_TURN),
                   fmin(vec3_get(joint->high, axis), WHOLE_TURN)};
}

static Range angle_range(const Lab *lab, int axis) {
    return can_move(lab, axis) ? joints_range(picked_joint(lab), axis) : (Range){-1, 1};
}

static void release_joint(Lab *lab) {
    if (has_picked(lab, 0))
        session_release(lab->session, lab_picked(lab));
}

/* ---- The edit: each slider's `which` is one of these plus its axis --------------------------- */

enum {
    TRANSLATION = 0,
    ROTATION = AXIS_COUNT,
    SCALE = 2 * AXIS_COUNT
};

static float *edit_field(amble_edit *edit, int which) {
    amble_vec3 *parts[] = {&edit->translation, &edit->rotation, &edit->scale};
    return vec3_component(parts[which / AXIS_COUNT], which % AXIS_COUNT);
}

static amble_edit picked_edit(const Lab *lab) {
    return has_picked(lab, 0) ? lab->session->posture.joints[lab_picked(lab)].edit : NO_EDIT;
}

static double get_edit(const Lab *lab, int which) {
    amble_edit edit = picked_edit(lab);
    return *edit_field(&edit, which);
}

static void set_edit(Lab *lab, int which, double value) {
    amble_edit edit = picked_edit(lab);
    *edit_field(&edit, which) = (float)value;
    if (has_picked(lab, 0))
        session_edit(lab->session, lab_picked(lab), edit);
}

static Range translation_range(const Lab *lab, G_GNUC_UNUSED int which) {
    double reach = amble_rig_height(lab->rig) / 2;
    return (Range){-reach, reach};
}

static void undo_edit(Lab *lab) {
    if (has_picked(lab, 0))
        session_edit(lab->session, lab_picked(lab), NO_EDIT);
}

#define EDIT(part) .which = (part), .get = get_edit, .set = set_edit, .enabled = has_picked

static const Control TRIPLES[] = {
    {"Angle", .tip = "Pose the joint within its limits. A posed leg leaves the gait.",
     .get = get_angle, .set = set_angle, .enabled = can_move, .get_range = angle_range,
     .unit = "°"},
    {"Translation", .tip = "Move the joint, and all below it, along its own axis",
     EDIT(TRANSLATION), .get_range = translation_range, .digits = 2, .unit = " m"},
    {"Rotation", .tip = "Turn the joint, and all below it, free of its limits", EDIT(ROTATION),
     .range = {-180, 180}, .unit = "°"},
    {"Scale", .tip = "Stretch the joint, and all below it, along its own axis", EDIT(SCALE),
     .range = {0.1, 3}, .digits = 2, .unit = "×"},
};

static GtkWidget *add_triple(Lab *lab, GtkWidget *section, const Control *triple) {
    GtkWidget *group = add_column(section, "triple");
    add_label(group, triple->name, NULL);
    GtkWidget *row = add_even_row(group, "sliders");
    for (int axis = AXIS_X; axis < AXIS_COUNT; axis++) {
        g_autofree char *name = g_strconcat(triple->name, " ", AXIS_NAMES[axis], NULL);
        g_autofree char *style = g_strconcat("axis-", AXIS_NAMES[axis], NULL);
        Control control = *triple;
        control.name = g_intern_string(name);
        control.style = g_intern_string(style);
        control.caption = AXIS_NAMES[axis];
        control.which += axis;
        add_slider(lab, row, &control);
    }
    return group;
}

static void show_unless_slide(Lab *lab, void *widget) {
    gtk_widget_set_visible(widget, !is_slide(lab));
}

static void show_if_slide(Lab *lab, void *widget) {
    gtk_widget_set_visible(widget, is_slide(lab));
}

static void add_motion(Lab *lab, GtkWidget *section) {
    lab_watch(lab, show_unless_slide, add_triple(lab, section, &TRIPLES[0]));
    lab_watch(
        lab, show_if_slide,
        add_slider(lab, section,
                   &(Control){"Slide", .tip = "Move the joint along its axis, within its limits",
                              .which = AXIS_X, .get = get_angle, .set = set_angle,
                              .enabled = can_move, .get_range = angle_range, .digits = 3,
                              .unit = " m"}));
}

static void describe_picked(const Lab *lab, G_GNUC_UNUSED int which, GString *text) {
    if (!picked_joint(lab)) {
        g_string_append(text, "None picked");
        return;
    }
    g_string_append(text, picked_joint(lab)->name);
    if (lab->session->posture.joints[lab_picked(lab)].posed)
        g_string_append(text, ", posed");
}

void joints_panel(Lab *lab, GtkWidget *box) {
    add_tree(lab, add_section(box, "Hierarchy"));
    GtkWidget *section = add_column(box, "section");
    add_readout(lab, section,
                &(Control){"Picked joint", "JOINT", "The left and right arrows turn it",
                           .style = "titled", .describe = describe_picked});
    add_motion(lab, section);
    for (size_t i = 1; i < G_N_ELEMENTS(TRIPLES); i++)
        add_triple(lab, section, &TRIPLES[i]);
    GtkWidget *row = add_even_row(section, "buttons");
    add_button(lab, row,
               &(Control){"Release joint", .tip = "Give it, or its leg, back to the gait (Delete)",
                          .press = release_joint, .enabled = has_picked});
    add_button(lab, row,
               &(Control){"Undo edit", .tip = "Take away its translation, rotation and scale",
                          .press = undo_edit, .enabled = has_picked});
}

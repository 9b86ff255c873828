/* The tree of joints, and the picked one's angles and edit. */
#include "panels/panels.h"

#include "model/anatomy.h"
#include "model/cues.h"

enum {
    INDENT = 12
}; /* pixels a level */

static const char *const AXIS_NAMES[AXIS_COUNT] = {"X", "Y", "Z"};

/* ---- The tree -------------------------------------------------------------------------------- */

typedef struct Tree {
    Lab *lab;
    GtkListBox *list;
    char *rig;  /* the scene's name for the body that is listed */
    int picked; /* as last shown */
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

static GtkWidget *tree_row(const amble_rig *rig, const StackMove *push) {
    const amble_joint *joint = amble_rig_joint(rig, push->joint);
    GtkWidget *content = add_row(NULL, NULL), *name = add_label(content, "", "joint-name");
    g_autofree char *text = g_strconcat(push->depth > 1 ? "└ " : "", joint->name, NULL);
    set_text(name, text);
    g_object_set(name, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1,
                 "margin-start", MAX(push->depth - 2, 0) * INDENT, NULL);
    add_label(content, joint->kind == AMBLE_HINGE ? "hinge" : "ball", "note");
    int key = key_of(rig, push->joint);
    char digit[] = {key < 0 ? '\0' : (char)('0' + key), '\0'};
    gtk_label_set_xalign(GTK_LABEL(add_label(content, digit, key < 0 ? "no-key" : "key")), 0.5f);

    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", content, NULL);
    g_object_set_data(G_OBJECT(row), "joint", GINT_TO_POINTER(push->joint));
    set_accessible_name(row, joint->name);
    return row;
}

static void list_joints(Tree *tree) {
    const Lab *lab = tree->lab;
    GtkListBoxRow *row;
    while ((row = gtk_list_box_get_row_at_index(tree->list, 0)))
        gtk_list_box_remove(tree->list, GTK_WIDGET(row));
    for (int i = 0; i < lab->traversal.count; i++)
        if (lab->traversal.moves[i].push)
            gtk_list_box_append(tree->list, tree_row(lab->rig, &lab->traversal.moves[i]));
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
    const char *rig = lab->session->scene->walkers[DRIVEN]->rig;
    bool relisted = g_strcmp0(tree->rig, rig) != 0;
    if (relisted) {
        g_free(tree->rig);
        tree->rig = g_strdup(rig);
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

static void free_tree(void *data) {
    Tree *tree = data;
    g_free(tree->rig);
    g_free(tree);
}

static void add_tree(Lab *lab, GtkWidget *section) {
    GtkWidget *list = gtk_list_box_new();
    Tree *tree = g_new(Tree, 1);
    *tree = (Tree){.lab = lab, .list = GTK_LIST_BOX(list)};
    g_object_set_data_full(G_OBJECT(list), "tree", tree, free_tree);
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

static bool can_turn(const Lab *lab, int axis) {
    return picked_joint(lab) && anatomy_is_free(picked_joint(lab), axis);
}

static double get_angle(const Lab *lab, int axis) {
    return can_turn(lab, axis) ? vec3_get(session_angles(lab->session, lab_picked(lab)), axis) : 0;
}

static void set_angle(Lab *lab, int axis, double degrees) {
    if (!can_turn(lab, axis))
        return;
    amble_vec3 angles = session_angles(lab->session, lab_picked(lab));
    *vec3_component(&angles, axis) = (float)degrees;
    session_pose(lab->session, lab_picked(lab), angles);
}

static Range angle_range(const Lab *lab, int axis) {
    if (!can_turn(lab, axis))
        return (Range){-1, 1};
    return (Range){vec3_get(picked_joint(lab)->low, axis), vec3_get(picked_joint(lab)->high, axis)};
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
     .get = get_angle, .set = set_angle, .enabled = can_turn, .get_range = angle_range,
     .unit = "°"},
    {"Translation", .tip = "Move the joint, and all below it, along its own axis",
     EDIT(TRANSLATION), .get_range = translation_range, .digits = 2, .unit = " m"},
    {"Rotation", .tip = "Turn the joint, and all below it, free of its limits", EDIT(ROTATION),
     .range = {-180, 180}, .unit = "°"},
    {"Scale", .tip = "Stretch the joint, and all below it, along its own axis", EDIT(SCALE),
     .range = {0.1, 3}, .digits = 2, .unit = "×"},
};

static void add_triple(Lab *lab, GtkWidget *section, const Control *triple) {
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
    for (size_t i = 0; i < G_N_ELEMENTS(TRIPLES); i++)
        add_triple(lab, section, &TRIPLES[i]);
    GtkWidget *row = add_even_row(section, "buttons");
    add_button(lab, row,
               &(Control){"Release joint", .tip = "Give it, or its leg, back to the gait (Delete)",
                          .press = release_joint, .enabled = has_picked});
    add_button(lab, row,
               &(Control){"Undo edit", .tip = "Take away its translation, rotation and scale",
                          .press = undo_edit, .enabled = has_picked});
}

/* The picked joint's angles and edit, under the tree. */
#include "panels/panels.h"

#include "model/anatomy.h"
#include "model/cues.h"

static const double WHOLE_TURN = 360;
static const char *const AXIS_NAMES[AXIS_COUNT] = {"X", "Y", "Z"};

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
    tree_panel(lab, box);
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

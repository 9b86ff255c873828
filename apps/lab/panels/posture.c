/* The body, its posture and its aim. */
#include "panels/panels.h"

#include "model/anatomy.h"

/* ---- The body -------------------------------------------------------------------------------- */

enum {
    BODIES_IN_A_ROW = 3
};

static double is_body(const Lab *lab, int index) {
    return g_str_equal(session_entry(lab->session)->rig, amble_builtin_name(index));
}

static void set_body(Lab *lab, int index, G_GNUC_UNUSED double pressed) {
    if (is_body(lab, index) == 0)
        open_body(lab, amble_builtin_name(index));
}

static double is_from_file(const Lab *lab, G_GNUC_UNUSED int which) {
    return amble_scene_rig_is_file(session_entry(lab->session)->rig);
}

static void add_bodies(Lab *lab, GtkWidget *section) {
    GtkWidget *rows = add_choices(
        lab, section,
        &(Control){.tip = "Start again with this body", .get = is_body, .set = set_body},
        amble_builtin_name, BODIES_IN_A_ROW);
    add_button(lab, gtk_widget_get_last_child(rows),
               &(Control){"Body from a file", "File…",
                          "Open a glTF, FBX, COLLADA, URDF or rig file, or drop one on the window",
                          .get = is_from_file, .press = files_choose_body});
}

/* ---- Posture --------------------------------------------------------------------------------- */

/* A slider turns a joint about an axis of the body, whichever of its own angles does that. */
typedef struct Motion {
    const char *name, *caption, *tip;
    Landmark landmark;
    Axis axis;
    float sense;         /* -1 where the natural way is a negative turn about that axis */
    const char *section; /* that it starts, or NULL */
} Motion;

/* In pairs, which stand side by side. */
static const Motion MOTIONS[] = {
    {"Torso twist", "Twist", "Turn the torso to its left", TORSO, AXIS_Y, .sense = 1, "Torso"},
    {"Torso pitch", "Pitch", "Lean the torso forward", TORSO, AXIS_X, .sense = 1},
    {"Left arm raise", "Left raise", "Swing the arm forward and up", LEFT_SHOULDER, AXIS_X,
     .sense = -1, "Arms"},
    {"Right arm raise", "Right raise", "Swing the arm forward and up", RIGHT_SHOULDER, AXIS_X,
     .sense = -1},
    {"Left arm spread", "Left spread", "Lift the arm out to the side", LEFT_SHOULDER, AXIS_Z,
     .sense = 1},
    {"Right arm spread", "Right spread", "Lift the arm out to the side", RIGHT_SHOULDER, AXIS_Z,
     .sense = -1},
    {"Left arm turn", "Left turn", "Turn the arm outward", LEFT_SHOULDER, AXIS_Y, .sense = 1},
    {"Right arm turn", "Right turn", "Turn the arm outward", RIGHT_SHOULDER, AXIS_Y, .sense = -1},
    {"Left elbow", NULL, "Bend the elbow", LEFT_ELBOW, AXIS_X, .sense = -1},
    {"Right elbow", NULL, "Bend the elbow", RIGHT_ELBOW, AXIS_X, .sense = -1},
    {"Launcher turn", "Turn", "Turn the shoulder launcher to the left", LAUNCHER, AXIS_Y,
     .sense = 1, "Launcher"},
    {"Launcher pitch", "Pitch", "Raise the shoulder launcher", LAUNCHER, AXIS_X, .sense = -1},
};

/* What a motion comes to on the present body. */
typedef struct Handle {
    int joint, angle; /* the angle is -1 if the body cannot make the motion */
    float sign;
} Handle;

static Handle handle_of(const Lab *lab, int motion) {
    const amble_rig *rig = session_rig(lab->session);
    Handle handle = {anatomy_find(rig, MOTIONS[motion].landmark), -1, 1};
    if (handle.joint >= 0)
        handle.angle = anatomy_angle_about(amble_rig_joint(rig, handle.joint), MOTIONS[motion].axis,
                                           &handle.sign);
    handle.sign *= MOTIONS[motion].sense;
    return handle;
}

static bool can_move(const Lab *lab, int motion) {
    return handle_of(lab, motion).angle >= 0;
}

static double get_motion(const Lab *lab, int motion) {
    Handle handle = handle_of(lab, motion);
    if (handle.angle < 0)
        return 0;
    return handle.sign * vec3_get(session_angles(lab->session, handle.joint), handle.angle);
}

static void set_motion(Lab *lab, int motion, double degrees) {
    Handle handle = handle_of(lab, motion);
    if (handle.angle < 0)
        return;
    amble_vec3 angles = session_angles(lab->session, handle.joint);
    *vec3_component(&angles, handle.angle) = handle.sign * (float)degrees;
    session_pose(lab->session, handle.joint, angles);
}

static Range motion_range(const Lab *lab, int motion) {
    Handle handle = handle_of(lab, motion);
    if (handle.angle < 0)
        return (Range){-1, 1};
    const amble_joint *joint = amble_rig_joint(session_rig(lab->session), handle.joint);
    Range range = joints_range(joint, handle.angle);
    double one_end = handle.sign * range.low, other_end = handle.sign * range.high;
    return (Range){fmin(one_end, other_end), fmax(one_end, other_end)};
}

static void add_motions(Lab *lab, GtkWidget *box) {
    GtkWidget *section = NULL, *row = NULL;
    for (int i = 0; i < (int)G_N_ELEMENTS(MOTIONS); i++) {
        const Motion *motion = &MOTIONS[i];
        if (motion->section)
            section = add_section(box, motion->section);
        if (i % 2 == 0)
            row = add_even_row(section, "sliders");
        add_slider(lab, row,
                   &(Control){motion->name, motion->caption, motion->tip, .which = i,
                              .get = get_motion, .set = set_motion, .enabled = can_move,
                              .get_range = motion_range, .unit = "°"});
    }
}

/* ---- Aim ------------------------------------------------------------------------------------- */

static bool is_armed(const Lab *lab, G_GNUC_UNUSED int which) {
    return anatomy_is_armed(session_rig(lab->session));
}

void posture_fire(Lab *lab) {
    if (!is_armed(lab, 0)) {
        notices_tell(lab, "The %s has no guns", amble_rig_name(session_rig(lab->session)));
        return;
    }
    session_fire(lab->session);
    if (!lab->session->running)
        notices_tell(lab, "The shots fly when the simulation runs");
}

static void release_all(Lab *lab) {
    session_release(lab->session, -1);
}

static void describe_target(const Lab *lab, G_GNUC_UNUSED int which, GString *text) {
    const Posture *posture = &lab->session->posture;
    if (posture->aiming)
        describe_point(text, posture->target);
    else
        g_string_append(text, lab->tool == TOOL_AIM ? "Click the ground" : "None");
}

static void describe_shots(const Lab *lab, G_GNUC_UNUSED int which, GString *text) {
    const Shots *shots = &lab->session->shots;
    int marks = shots_landed(shots, session_time(lab->session));
    g_string_printf(text, "%d fired, %d mark%s", shots->fired, marks, marks == 1 ? "" : "s");
}

static void add_aim(Lab *lab, GtkWidget *section) {
    add_readout(lab, section,
                &(Control){"Target", .tip = "The place that torso, arms and launcher track",
                           .describe = describe_target});
    add_readout(lab, section,
                &(Control){"Shots", .tip = "A shot that meets the ground leaves a mark",
                           .describe = describe_shots, .enabled = is_armed});
    GtkWidget *row = add_even_row(section, "buttons");
    add_button(lab, row,
               &(Control){"Fire", .tip = "A shot from every muzzle (F)", .style = "primary",
                          .press = posture_fire, .enabled = is_armed});
    add_button(lab, row,
               &(Control){"Release all",
                          .tip = "Drop the target, and give every joint back to the gait",
                          .press = release_all});
}

void posture_panel(Lab *lab, GtkWidget *box) {
    add_bodies(lab, add_section(box, "Body"));
    add_motions(lab, box);
    add_aim(lab, add_section(box, "Aim"));
}

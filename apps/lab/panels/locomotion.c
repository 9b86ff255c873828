/* Driving the walker. */
#include "panels/panels.h"

/* Degrees a second. A body can spin faster, but its slider would then be too coarse to steer by. */
static const float WIDEST_STEERING = 120;

enum {
    DIGITS = 2 /* of a speed */
};

/* What the keys reach, and in how many presses. */
static const double EASY_STEERING = 40; /* degrees a second */
static const double EASY_STRAFE = 0.5;  /* of the natural pace */
static const double EASY_RUN = 0.6;     /* of the top speed */
static const int NUDGES[] = {[DRIVE_SPEED] = 4, [DRIVE_STEERING] = 8, [DRIVE_STRAFE] = 2};

static float *part_of(amble_command *command, int which) {
    return which == DRIVE_SPEED      ? &command->speed
           : which == DRIVE_STEERING ? &command->turn
                                     : &command->strafe;
}

static double get_drive(const Lab *lab, int which) {
    amble_command command = session_command(lab->session);
    return *part_of(&command, which);
}

static void set_drive(Lab *lab, int which, double value) {
    amble_command command = session_command(lab->session);
    *part_of(&command, which) = (float)value;
    session_drive(lab->session, command);
}

static Range drive_range(const Lab *lab, int which) {
    amble_command limits = session_command_limits(lab->session);
    limits.turn = MIN(limits.turn, WIDEST_STEERING);
    double most = *part_of(&limits, which);
    return (Range){-most, most};
}

void locomotion_nudge(Lab *lab, Drive drive, int direction) {
    double pace = session_pace(lab->session);
    double easy = drive == DRIVE_SPEED      ? pace
                  : drive == DRIVE_STEERING ? EASY_STEERING
                                            : EASY_STRAFE * pace;
    double step = fmax(rounded(easy / NUDGES[drive], DIGITS), pow(10, -DIGITS));
    /* In whole steps, so that the way back passes through zero. */
    double steps = round(get_drive(lab, drive) / step) + direction;
    set_drive(lab, drive, CLAMP(steps, -NUDGES[drive], NUDGES[drive]) * step);
}

void locomotion_run(Lab *lab) {
    set_drive(lab, DRIVE_SPEED,
              rounded(EASY_RUN * session_command_limits(lab->session).speed, DIGITS));
}

void locomotion_halt(Lab *lab) {
    session_drive(lab->session, (amble_command){0});
}

void locomotion_jump(Lab *lab) {
    session_jump(lab->session);
}

/* Away from the camera, so that orbiting chooses the side. */
void locomotion_shove(Lab *lab) {
    amble_view view = view_camera(lab->view);
    const float *right = view.world_to_eye.m[0];
    float pace = session_pace(lab->session);
    session_shove(lab->session, (amble_vec3){pace * right[2], 0, -pace * right[0]});
}

#define DRIVE(drive) .which = (drive), .get = get_drive, .set = set_drive, .get_range = drive_range

static const Control SLIDERS[] = {
    {"Speed", .tip = "Forward, or below zero backward (W and S; Shift+W runs)", DRIVE(DRIVE_SPEED),
     .digits = DIGITS, .unit = " m/s"},
    {"Steering", .tip = "How fast it turns, also on the spot (A and D)", DRIVE(DRIVE_STEERING),
     .unit = "°/s", .leftward = true},
    {"Strafe", .tip = "How fast it steps sideways (Q and E)", DRIVE(DRIVE_STRAFE), .digits = DIGITS,
     .unit = " m/s", .leftward = true},
};

static const Control BUTTONS[] = {
    {"Halt", NULL, "Bring the walker to a complete stop (Space)", "media-playback-stop-symbolic",
     .press = locomotion_halt},
    {"Jump", NULL, "Jump, from a stand or on the move (J)", "go-up-symbolic",
     .press = locomotion_jump},
    {"Shove", NULL, "Push the walker away from the camera (X)", "media-seek-forward-symbolic",
     .press = locomotion_shove},
};

void locomotion_panel(Lab *lab, GtkWidget *box) {
    GtkWidget *section = add_section(box, "Locomotion");
    for (size_t i = 0; i < G_N_ELEMENTS(SLIDERS); i++)
        add_slider(lab, section, &SLIDERS[i]);
    GtkWidget *row = add_even_row(section, "buttons");
    for (size_t i = 0; i < G_N_ELEMENTS(BUTTONS); i++)
        add_button(lab, row, &BUTTONS[i]);
}

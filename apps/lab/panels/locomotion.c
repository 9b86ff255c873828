/* Driving the walker. */
#include "panels/panels.h"

enum {
    SPEED,
    STEERING
};

/* Degrees a second. A body can spin faster, but its slider would then be too coarse to steer by. */
static const float WIDEST_STEERING = 120;

static float *part_of(amble_command *command, int which) {
    return which == SPEED ? &command->speed : &command->turn;
}

static double get_drive(const Lab *lab, int which) {
    amble_command command = session_state(lab->session).command;
    return *part_of(&command, which);
}

static void set_drive(Lab *lab, int which, double value) {
    amble_command command = session_state(lab->session).command;
    *part_of(&command, which) = (float)value;
    session_drive(lab->session, command);
}

static Range drive_range(const Lab *lab, int which) {
    amble_command limits = session_command_limits(lab->session);
    limits.turn = MIN(limits.turn, WIDEST_STEERING);
    double most = *part_of(&limits, which);
    return (Range){-most, most};
}

void locomotion_halt(Lab *lab) {
    session_drive(lab->session, (amble_command){0});
}

void locomotion_panel(Lab *lab, GtkWidget *box) {
    GtkWidget *section = add_section(box, "Locomotion");
    add_slider(lab, section,
               &(Control){"Speed", .tip = "Forward, or below zero backward (W and S)",
                          .which = SPEED, .get = get_drive, .set = set_drive,
                          .get_range = drive_range, .digits = 2, .unit = " m/s"});
    add_slider(lab, section,
               &(Control){"Steering", .tip = "How fast it turns, also on the spot (A and D)",
                          .which = STEERING, .get = get_drive, .set = set_drive,
                          .get_range = drive_range, .unit = "°/s", .leftward = true});
    add_button(lab, section,
               &(Control){"Halt", NULL, "Bring the walker to a complete stop (Space)",
                          "media-playback-stop-symbolic", .press = locomotion_halt});
}

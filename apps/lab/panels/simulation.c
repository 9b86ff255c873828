/* Time: running, halting, stepping, resetting and recording. */
#include "panels/panels.h"

static double is_running(const Lab *lab, int running) {
    return lab->session->running == (bool)running;
}

static void set_running(Lab *lab, int running, G_GNUC_UNUSED double pressed) {
    session_set_running(lab->session, running);
}

void simulation_step(Lab *lab) {
    session_step(lab->session);
}

void simulation_reset(Lab *lab) {
    session_reset(lab->session);
}

static double is_recording(const Lab *lab, G_GNUC_UNUSED int which) {
    return lab->session->recording;
}

void simulation_toggle_recording(Lab *lab) {
    Session *session = lab->session;
    session_set_recording(session, !session->recording);
    if (!session->recording)
        notices_tell(lab, "Recorded %.1f s. Save keeps it, and Reset goes back to its start.",
                     (double)session->history.end / AMBLE_TICK_RATE);
}

static double get_rate(const Lab *lab, G_GNUC_UNUSED int which) {
    return lab->session->rate;
}

static void set_rate(Lab *lab, G_GNUC_UNUSED int which, double rate) {
    lab->session->rate = rate;
}

void simulation_panel(Lab *lab, GtkWidget *box) {
    GtkWidget *section = add_section(box, "Simulation");
    GtkWidget *row = add_even_row(section, "choices");
    add_button(lab, row,
               &(Control){"Run Simulation", .tip = "Let time pass (P)", .style = "run",
                          .which = true, .get = is_running, .set = set_running});
    add_button(lab, row,
               &(Control){"Halt Simulation",
                          .tip = "Stop time; posing and the camera still work (P)", .which = false,
                          .get = is_running, .set = set_running});
    row = add_even_row(section, "buttons");
    add_button(lab, row,
               &(Control){"Reset", NULL, "Go back to time 0, and halt (Backspace)",
                          "media-skip-backward-symbolic", .press = simulation_reset});
    add_button(lab, row,
               &(Control){"Step one frame", "Step", "Halt, and go on by 1/60 s (N)",
                          "media-skip-forward-symbolic", .press = simulation_step});
    add_button(lab, row,
               &(Control){"Record", NULL,
                          "Keep all that is driven and posed, from the last reset until this is "
                          "pressed again, as the scene's commands (R)",
                          "media-record-symbolic", "record", .get = is_recording,
                          .press = simulation_toggle_recording});
    add_slider(lab, section,
               &(Control){"Animation speed", .tip = "From slow motion to five times real time",
                          .get = get_rate, .set = set_rate, .range = {0.05, 5}, .digits = 2,
                          .unit = "×"});
}

/* The panels, a file each. One appends its sections to a box, and may offer its actions to the
 * keyboard and the mouse. */
#ifndef LAB_PANELS_H
#define LAB_PANELS_H

#include "controls.h"

GtkWidget *header_bar(Lab *lab);
void status_panel(Lab *lab, GtkWidget *box);

void simulation_panel(Lab *lab, GtkWidget *box);
void simulation_step(Lab *lab);
void simulation_reset(Lab *lab);
void simulation_toggle_recording(Lab *lab);

/* The past, under a playhead. */
GtkWidget *ruler_create(Lab *lab);
/* In ticks. */
long ruler_span(const Lab *lab);

void timeline_panel(Lab *lab, GtkWidget *box);
void timeline_toggle_running(Lab *lab);
/* Back, if negative. */
void timeline_skip(Lab *lab, int ticks);

typedef enum Drive {
    DRIVE_SPEED,
    DRIVE_STEERING,
    DRIVE_STRAFE,
} Drive;

void locomotion_panel(Lab *lab, GtkWidget *box);
/* One step up or down, within what is comfortable for the body. */
void locomotion_nudge(Lab *lab, Drive drive, int direction);
void locomotion_run(Lab *lab);
void locomotion_halt(Lab *lab);
void locomotion_jump(Lab *lab);
void locomotion_shove(Lab *lab);

void terrain_panel(Lab *lab, GtkWidget *box);

typedef enum CameraSetting {
    CAMERA_AZIMUTH,
    CAMERA_ELEVATION,
    CAMERA_ZOOM,
    CAMERA_PAN_X,
    CAMERA_PAN_Y,
    SUN_AZIMUTH,
    SUN_ELEVATION,
    SUN_STRENGTH,
    AMBIENT_STRENGTH,
    CAMERA_SETTING_COUNT,
} CameraSetting;

void focus_panel(Lab *lab, GtkWidget *box);
void camera_panel(Lab *lab, GtkWidget *box);
/* Within the range of that setting's slider. */
void camera_set(Lab *lab, int setting, double value);
void camera_frame_focus(Lab *lab);
/* One that was fixed at a place cannot. */
bool camera_can_orbit(const Lab *lab, int which);

void posture_panel(Lab *lab, GtkWidget *box);
void posture_fire(Lab *lab);

void path_panel(Lab *lab, GtkWidget *box);
bool path_has_picked(const Lab *lab, int which);
void path_remove_picked(Lab *lab);
/* These two float over the view. */
GtkWidget *path_tools(Lab *lab);
GtkWidget *exports_card(Lab *lab);

void rig_panel(Lab *lab, GtkWidget *box);
void gait_panel(Lab *lab, GtkWidget *box);
void plan_panel(Lab *lab, GtkWidget *box);
void tree_panel(Lab *lab, GtkWidget *box);
void joints_panel(Lab *lab, GtkWidget *box);
/* One angle's limits, or a turn each way where it has none. */
Range joints_range(const amble_joint *joint, int axis);
void stack_panel(Lab *lab, GtkWidget *box);
void modes_panel(Lab *lab, GtkWidget *box);

#endif

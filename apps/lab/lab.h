/* The window around a session. Panels keep no state of their own: each control reads its value from
 * here whenever the lab changes, so a key, the mouse and a scene's cues all show in it alike. */
#ifndef LAB_LAB_H
#define LAB_LAB_H

#include "model/export.h"
#include "model/handles.h"
#include "model/hierarchy.h"
#include "model/session.h"

#include <amble/render.h>
#include <gtk/gtk.h>

typedef struct Lab Lab;
typedef struct View View;
typedef struct Notices Notices;
typedef struct Question Question;
typedef struct Watch Watch;

typedef enum Tab {
    TAB_POSE,
    TAB_RIG,
    TAB_GAIT,
    TAB_PATH,
    TAB_VIEW,
    TAB_PLAN,
    TAB_JOINTS,
    TAB_MODES,
    TAB_COUNT
} Tab;

/* What a click on the ground does. */
typedef enum Tool {
    TOOL_AIM,
    TOOL_WALK,
    TOOL_PATH,
} Tool;

typedef struct NewGround {
    amble_terrain_kind kind;
    uint32_t seed; /* of hills, as is the next */
    int passes;
} NewGround;

struct Lab {
    Session *session;
    Export *job; /* the export under way, or NULL */
    Baking baking;
    NewGround new_ground;        /* the last that was asked for, which may wait on a question */
    Watch *body_watch, *mending; /* the body's file, and the last that would not open */

    /* How the scene is shown, which is not saved with it. */
    amble_frame_def look;
    const amble_rig *rig; /* that `traversal` was planned for */
    unsigned edition;     /* goes up whenever that is replaced */
    Traversal traversal;
    int stack_move; /* the last of its moves that was made, or -1; its top is the picked joint */
    Handles handles;
    Tab tab;
    Tool tool;
    bool colors_legs, choosing_export;
    float other_elevation; /* the camera's, when it returns to the focus that it has left */

    GtkWindow *window;
    GtkEditable *seed_entry;
    View *view;
    Notices *notices;
    Question *question;
    GArray *watchers;
    bool refreshing; /* widgets are being set from the lab, not by the user */
    bool closing;
};

/* ---- lab.c ----------------------------------------------------------------------------------- */

typedef void (*Refresh)(Lab *lab, void *data);

/* NULL, after saying why on standard error, if there can be no lab. */
Lab *lab_create(void);
void lab_destroy(Lab *lab);
/* Calls `refresh` after every change, and a few times a second while the simulation runs. */
void lab_watch(Lab *lab, Refresh refresh, void *data);
void lab_refresh(Lab *lab);
/* Refreshes the controls and draws the view again. */
void lab_changed(Lab *lab);
/* -1 for none. */
int lab_picked(const Lab *lab);
/* Each takes the place of whatever was picked: a joint, a move of the traversal, a path's point. */
void lab_pick(Lab *lab, int joint);
void lab_pick_move(Lab *lab, int move);
void lab_pick_point(Lab *lab, int point);
/* As lab_pick, and names the joint in a message unless the Joints tab shows it. */
void lab_pick_aloud(Lab *lab, int joint);
/* Asks first, if work would be lost. */
void lab_exit(Lab *lab);

/* ---- window.c -------------------------------------------------------------------------------- */

void window_build(Lab *lab);

/* ---- view.c: the 3D picture and the clock that moves it -------------------------------------- */

/* Fails, with the reason, where the display has no OpenGL. */
bool view_check_display(GError **error);
GtkWidget *view_create(Lab *lab);
void view_destroy(View *view);
void view_request_frame(View *view);
bool view_adopt_player(View *view, amble_player *player, amble_error *error);
void view_take_focus(View *view);
amble_view view_camera(const View *view);
/* The picture at full quality and its present size, or NULL. */
amble_image *view_capture(View *view, amble_error *error);
/* From one frame to the next while running, smoothed; 0 if unknown. */
double view_frame_seconds(const View *view);
/* Real seconds for the last tick of the walk and for the last picture; 0 if unknown. */
typedef struct ViewCosts {
    double step, draw;
    int draw_calls; /* of that picture; the renderer forgets them when a player is replaced */
} ViewCosts;

ViewCosts view_costs(const View *view);
const amble_draw_stats *view_draw_stats(const View *view);

/* ---- pointer.c and keys.c -------------------------------------------------------------------- */

void pointer_attach(Lab *lab, GtkWidget *view);
void keys_attach(Lab *lab);
void keys_show_window(Lab *lab);

/* ---- notices.c: what the lab says, over the view --------------------------------------------- */

void notices_attach(Lab *lab, GtkOverlay *over_view);
void notices_destroy(Notices *notices);
/* News fades by itself; a warning or a failure stays until it is dismissed or replaced. All are
 * plain text. */
void notices_tell(Lab *lab, const char *format, ...) G_GNUC_PRINTF(2, 3);
void notices_warn(Lab *lab, const char *message);
void notices_complain(Lab *lab, const char *message);
void notices_dismiss(Lab *lab);

/* ---- question.c ------------------------------------------------------------------------------ */

typedef void (*Proceed)(Lab *lab, const char *argument);

void question_attach(Lab *lab, GtkOverlay *over_window);
void question_destroy(Question *question);
/* Proceeds at once if nothing is lost, or else when the user has saved it or given it up. */
void question_ask(Lab *lab, Loss loss, Proceed proceed, const char *argument);
bool question_is_open(const Lab *lab);
/* Takes the question away, and does nothing. */
void question_cancel(Lab *lab);

/* ---- watch.c --------------------------------------------------------------------------------- */

Watch *watch_create(Lab *lab, Proceed on_saved);
/* In place of the last; NULL for none. */
void watch_file(Watch *watch, const char *path);
void watch_destroy(Watch *watch);

/* ---- opening.c: each asks first if work would be lost, and says why if it fails -------------- */

/* Takes drops, and follows the body's file. */
void opening_attach(Lab *lab);
/* A scene, a terrain file or a body, told apart by its name, or else by what is in it. */
void open_any(Lab *lab, const char *name);
void open_body(Lab *lab, const char *rig);
void open_terrain(Lab *lab, const char *path);

/* ---- files.c --------------------------------------------------------------------------------- */

void files_choose_any(Lab *lab);
void files_choose_body(Lab *lab);
void files_choose_terrain(Lab *lab);
void files_save(Lab *lab);
void files_save_as(Lab *lab);
/* Proceeds only once the scene is written. */
void files_save_then(Lab *lab, Proceed proceed, const char *argument);
void files_save_ppm(Lab *lab);
void files_save_png(Lab *lab);
void files_write_rig(Lab *lab);
/* False, with a message, if the scene is made from this file or is this file. */
bool files_check_not_input(Lab *lab, const char *path);
void files_tell_of(Lab *lab, const char *what_happened, const char *path);

/* ---- exporting.c ----------------------------------------------------------------------------- */

void exporting_glb(Lab *lab);
void exporting_chosen(Lab *lab);
void exporting_video(Lab *lab);

#endif

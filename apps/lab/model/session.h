/* Everything that the lab knows but its widgets: a scene, the player that performs it, and what the
 * user does to them. It needs neither GTK nor a display.
 *
 * Whatever changes the walker is a cue, performed by the player and kept in `run`. A recording is
 * therefore nothing more than `run`, as far as it had been played. It is also a deed in
 * `history`, which lets any moment be played again.
 */
#ifndef LAB_SESSION_H
#define LAB_SESSION_H

#include "model/geometry.h"
#include "model/history.h"

#include <amble/scene.h>
#include <glib.h>

/* The scene's walker that the controls act on. */
#define DRIVEN 0

typedef struct SessionHooks {
    /* A new player is about to replace the old one, which still lives. False refuses it. */
    bool (*adopt)(void *context, amble_player *player, amble_error *error);
    /* Something failed, and the session is as it was. */
    void (*complain)(void *context, const char *message);
    void *context;
} SessionHooks;

typedef struct Session {
    SessionHooks hooks;

    amble_scene *scene; /* what Save writes and Reset returns to */
    char *path;         /* the scene's file, or NULL */
    gint64 file_time;   /* when that was written, as of the last opening or saving */
    char **packages;    /* that every scene is given, until NULL; or NULL */
    bool changed;       /* since it was opened or saved */
    bool recording;
    bool recording_unsaved;

    amble_player *player;
    amble_scene *run;  /* the scene with every cue since time 0, and with the sine walk's twin */
    bool run_has_gaps; /* the walker has been given cues that were not kept */
    int cues_noted;    /* how many of the player's own cues `posture` has seen */
    bool running;
    double rate; /* simulated seconds in a real one */

    History history;
    bool repeating; /* a tick that the history has already */
    Posture posture;
    Shots shots;
    SineWalk sine;
    amble_meter *planned_meter, *sine_meter; /* only during a sine walk */
} Session;

/* ---- session.c: the player ------------------------------------------------------------------- */

/* The mech on hills, halted. NULL if even that fails. */
Session *session_create(SessionHooks hooks);
void session_destroy(Session *session);
/* Tells the user of a failure, and gives false. */
bool session_complain(const Session *session, const char *message);

/* Takes a scene over and stands at its time 0. Like every call here that can fail, it then
 * complains and gives false. */
bool session_start(Session *session, amble_scene *scene);
/* Plays `run` afresh up to the present, where the history then begins. */
bool session_replay(Session *session);

/* ---- walker.c -------------------------------------------------------------------------------- */

double session_time(const Session *session);
amble_world *session_world(const Session *session);
/* The driven walker as the scene has it, and as the world does. */
amble_scene_walker *session_entry(const Session *session);
amble_walker session_walker(const Session *session);
const amble_model *session_model(const Session *session);
const amble_rig *session_rig(const Session *session);
amble_walker_state session_state(const Session *session);
float session_body_height(const Session *session);
const amble_matrix *session_matrices(const Session *session);
bool session_is_in_level(const Session *session);
/* A place is a point less the world's origin, as matrices and views have it. */
amble_vec3 session_place_of(const Session *session, amble_point point);
amble_point session_point_of(const Session *session, amble_vec3 place);

/* ---- playback.c: time ------------------------------------------------------------------------ */

void session_set_running(Session *session, bool running);
/* Lets real time pass, which does nothing while halted. */
void session_advance(Session *session, double seconds);
/* Halts, and goes one tick on. */
void session_step(Session *session);
/* Halts at a tick, just as it was or will be. What was done after it stays, and is done again as
 * time passes, until something else is done instead. */
void session_seek(Session *session, long tick);
/* Goes on to a whole tick, where cues fall, and gives its number. */
long session_settle(Session *session);

/* Does something at the present tick, which must be whole, in place of whatever came after it. */
bool session_do(Session *session, Deed deed);
/* The same for a cue on one of the run's walkers. */
bool session_perform(Session *session, int entry, const amble_cue *cue);
/* After a change of the sine walk's figures: shows them, and measures the slide afresh. */
void session_restart_sine(Session *session);

/* ---- twin.c ---------------------------------------------------------------------------------- */

/* The sine walk's twin among the run's walkers, or -1. */
int session_twin(const Session *session);
/* The scene's camera, drawn back to take in the twin if there is one. */
amble_camera session_camera(const Session *session);

/* ---- driving.c: the walker under the user's hand --------------------------------------------- */

/* The body's natural speed. */
float session_pace(const Session *session);
/* Rounded down to what a slider can show. */
amble_command session_command_limits(const Session *session);
/* Within those limits. It takes over from any driving that the scene still has to come. */
void session_drive(Session *session, amble_command command);
/* Likewise, by a route to a place. A speed of 0 is its natural pace. */
bool session_go(Session *session, amble_point goal, float speed);
/* What it has been told by hand or by a cue, which on a trip is nothing. */
amble_command session_command(const Session *session);
void session_jump(Session *session);
void session_shove(Session *session, amble_vec3 velocity);

/* Like a posture, these are saved with the scene and outlast a reset. */
void session_set_gait(Session *session, amble_gait gait);
void session_set_style(Session *session, amble_style style);
amble_style session_style(const Session *session);

/* The angles that a joint is posed to, or else those that it has now. */
amble_vec3 session_angles(const Session *session, int joint);
void session_pose(Session *session, int joint, amble_vec3 angles);
void session_aim(Session *session, amble_point target);
/* -1 releases every joint, and the target. */
void session_release(Session *session, int joint);
void session_edit(Session *session, int joint, amble_edit edit);
void session_fire(Session *session);
void session_set_sine_mode(Session *session, SineMode mode);

/* ---- document.c: the scene, its file and the recording --------------------------------------- */

/* Folders to look for a URDF's packages in, for this scene and any that is opened. */
void session_set_packages(Session *session, char **folders);
bool session_open_scene(Session *session, const char *path);
bool session_save(Session *session, const char *path);
/* Whether another program has written the scene's file since it was opened or saved here. */
bool session_file_has_changed(const Session *session);

/* Work that the user meant to keep, and that is not saved. */
typedef enum Loss {
    LOSS_NONE,
    LOSS_CHANGES,
    LOSS_RECORDING,
    LOSS_PATH,
    LOSS_EXPORT,
} Loss;

Loss session_loss_on_closing(const Session *session);
Loss session_loss_on_new_body(const Session *session);
Loss session_loss_on_new_ground(const Session *session);

void session_set_recording(Session *session, bool recording);
/* A copy of the scene as Save would write it now. */
amble_scene *session_snapshot(Session *session);
/* The same, but a scene with no driving of its own walks as the controls are set. */
amble_scene *session_scene_for_export(Session *session);

/* Each of these starts again from time 0. */
bool session_reset(Session *session);
bool session_set_army(Session *session, int count);
bool session_set_in_step(Session *session, bool in_step);
bool session_set_avoidance(Session *session, bool avoidance);
/* Starts again with the twin or without it. */
bool session_restart(Session *session);

/* These take over a snapshot that has been changed. The first two go on as the walker was driven,
 * and the second also counts as a change to the scene's file. */
bool session_restart_with(Session *session, amble_scene *scene);
bool session_change_to(Session *session, amble_scene *scene);
/* Stands still, with no twin and no recording. */
bool session_start_alone(Session *session, amble_scene *scene);

/* ---- ground.c: these start again from time 0 too --------------------------------------------- */

bool session_set_ground(Session *session, amble_terrain_kind kind);
bool session_set_hills(Session *session, uint32_t seed, int passes);
bool session_open_terrain(Session *session, const char *path);

/* ---- body.c: and so do these ----------------------------------------------------------------- */

/* A built-in's name or a file. It drops the scene's cues, which suit the old body only; the style
 * and the path stay. A model of an implausible size is given a person's. */
bool session_set_body(Session *session, const char *rig);
/* 0 is the body's own. */
bool session_set_height(Session *session, float height);
/* Reads the body's file again, and drops only the cues that no longer suit it. */
bool session_reload_body(Session *session);

/* What the user should know about the body. The caller frees the list, but not its texts. */
GPtrArray *session_warnings(const Session *session);

#endif

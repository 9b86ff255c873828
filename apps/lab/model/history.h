/* A session's past: all that the user did, and keyframes from which to play it again. Any tick is
 * the keyframe before it, played on, so few keyframes make a seek slower but never less exact. */
#ifndef LAB_HISTORY_H
#define LAB_HISTORY_H

#include "model/posture.h"
#include "model/shots.h"
#include "model/sine_walk.h"

#include <glib.h>

#define HISTORY_BYTES ((size_t)256 << 20)
#define MOST_KEYFRAMES 128

typedef enum DeedKind {
    DEED_CUE,  /* performed on one of the walkers */
    DEED_NOTE, /* a cue that the controls show */
    DEED_SHOT,
    DEED_SINE, /* a change to the sine walk */
} DeedKind;

typedef struct Deed {
    long tick;
    DeedKind kind;
    int entry;
    amble_cue cue; /* its joint's name is the rig's own */
    SineWalk sine;
} Deed;

/* The session as it reached a tick, before any deed of that tick. */
typedef struct Keyframe {
    long tick;
    amble_moment *moment;
    size_t bytes;
    guint deeds_done;
    int cues_noted;
    Posture posture;
    Shots shots;
    SineWalk sine;
} Keyframe;

typedef struct History {
    long first, end;   /* ticks: where it begins, and the furthest that has been played */
    GArray *deeds;     /* in order */
    guint deeds_done;  /* the rest lie ahead, after a rewind */
    GArray *displaced; /* the scene's own cues, each as a deed of the tick that took over from it */
    GPtrArray *keyframes; /* in order */
    long spacing;         /* ticks between keyframes, which doubles whenever they no longer fit */
    size_t room;          /* bytes for their snapshots; the first is kept even if it has more */
} History;

void history_init(History *history);
void history_clear(History *history);
void history_restart(History *history, long tick);

size_t history_bytes(const History *history);
/* A keyframe to fill in, if one of this size is due at this tick and fits; or NULL. */
Keyframe *history_add_keyframe(History *history, const amble_player *player, long tick);
/* The latest that is not after a tick, or NULL. */
const Keyframe *history_keyframe_for(const History *history, long tick);

/* The next deed if it is due by this tick, which then counts as done; or NULL. */
const Deed *history_next_deed(History *history, long tick);
/* Forgets all that lies after the present. False if there was nothing. */
bool history_cut(History *history, long now);
/* Only with nothing ahead. */
void history_add_deed(History *history, Deed deed);

#endif

/* From a command line to a scene that plays: what bake, render and check share. */
#ifndef AMBLE_CLI_JOB_H
#define AMBLE_CLI_JOB_H

#include "shelf.h"

#define DEFAULT_RIG "mech"

/* The flags that stand in for a scene or override it. */
extern const Flag scene_flags[];

/* The scene that was named, or the default one, with those flags applied. */
typedef struct Job {
    amble_scene *scene;
    Shelf *shelf;
    bool has_duration; /* or else a trip may yet set it */
} Job;

/* Fills a zeroed job, and places no walker. Clear it afterwards, also after a failure. */
bool job_read(Job *job, const Arguments *arguments, amble_error *error);
void job_clear(Job *job);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_clear)
/* Places the walkers, which takes the models off the shelf. */
amble_player *job_start(Job *job, const Arguments *arguments, amble_error *error);
/* Both in turn. */
amble_player *open_player(const Arguments *arguments, amble_error *error);

/* Whether it is a command to move, and not a halt or anything else. */
bool sets_walking(const amble_cue *cue);

#endif

/* From a command line to a scene that plays: what bake, render and check share. */
#ifndef AMBLE_CLI_JOB_H
#define AMBLE_CLI_JOB_H

#include "command.h"

#define DEFAULT_RIG "mech"
#define DEFAULT_FPS 30
#define MIN_HEIGHT 0.05
#define MAX_HEIGHT 1000

/* The flags that stand in for a scene or override it. */
extern const Flag scene_flags[];

/* Those of them that say how a terrain file is read. */
// clang-format off
#define TERRAIN_FILE_FLAGS                                                                         \
    {"cell", "M[,M]", "Metres between a terrain file's samples, along X and Z"},                   \
    {"range", "LOW,HIGH", "The heights of a terrain image's black and white"},                     \
    {"height-scale", "FACTOR", "Multiply a terrain file's heights"},                               \
    {"smooth", "PASSES", "Take the terraces out of a terrain image"},                              \
    {"window", "C,R,W,H", "Read only W x H samples, from column C and row R"},                     \
    {"step", "N", "Keep every Nth sample"},                                                        \
    {"columns", "N", "The width of an R16 file that is not square"},                               \
    {"level-up", "y|z", "Which of a level's axes is up (default: y)"},                             \
    {"level-scale", "FACTOR", "Multiply a level's size"}
// clang-format on

/* The scene that was named, or the default one, with those flags applied. */
amble_player *open_player(const Arguments *arguments, amble_error *error);

/* The parts of that. */
bool override_terrain(const Arguments *arguments, amble_scene_terrain *terrain, amble_error *error);
bool override_terrain_file(const Arguments *arguments, amble_scene_terrain *terrain,
                           amble_error *error);
bool override_trip(const Arguments *arguments, amble_scene_walker *walker, amble_error *error);
/* Warns of each trip that will not get to its end, or else may set the duration to show it all. */
void foresee_trips(amble_player *player, bool fit_duration);
/* For a job with no scene: warns if its walker starts blocked, or in a wall. */
void warn_of_start(const amble_player *player);
bool has_trip(const amble_scene_walker *walker);
void remove_cues(amble_scene_walker *walker, amble_cue_kind kind);

bool flag_fps(const Arguments *arguments, double *fps, amble_error *error);

/* The kinds of generated terrain, for find_word. */
const char *terrain_word(int index);
/* Rounded down to hundredths, so that the figure shown is itself allowed. */
double shown_limit(float limit);
/* Those that can be fixed, with commas between. The caller frees it. */
char *list_gaits(const amble_rig *rig);

/* The first of TERRAIN_FILE_FLAGS that was given, or NULL. */
const char *terrain_file_flag(const Arguments *arguments);

#endif

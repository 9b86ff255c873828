/* The flags that say what ground a job walks on. */
#ifndef AMBLE_CLI_JOB_TERRAIN_H
#define AMBLE_CLI_JOB_TERRAIN_H

#include "command.h"

/* Those that say how a terrain file is read, which `amble inspect` takes too. */
// clang-format off
#define TERRAIN_FILE_FLAGS                                                                         \
    {"cell", "M[xM]", "Metres between a terrain file's samples, along X and Z"},                   \
    {"range", "LOW,HIGH", "The heights of a terrain image's black and white"},                     \
    {"height-scale", "FACTOR", "Multiply a terrain file's heights"},                               \
    {"smooth", "PASSES", "Take the terraces out of a terrain image"},                              \
    {"window", "C,R,W,H", "Read only W x H samples, from column C and row R"},                     \
    {"step", "N", "Keep every Nth sample"},                                                        \
    {"columns", "N", "The width of an R16 file that is not square"},                               \
    {"level-up", "y|z", "Which of a level's axes is up (default: y)"},                             \
    {"level-scale", "FACTOR", "Multiply a level's size"}
// clang-format on

/* The first of them that was given, or NULL. */
const char *terrain_file_flag(const Arguments *arguments);
bool override_terrain_file(const Arguments *arguments, amble_scene_terrain *terrain,
                           amble_error *error);

/* Those, and the flags that pick the terrain. */
bool override_terrain(const Arguments *arguments, amble_scene_terrain *terrain, amble_error *error);

#endif

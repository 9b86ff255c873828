/* Reading a flag's text as a value. Each leaves its result alone if the flag was not given. */
#ifndef AMBLE_CLI_VALUES_H
#define AMBLE_CLI_VALUES_H

#include "arguments.h"
#include "words.h"

// clang-format off
#define PACKAGE_FLAG                                                                               \
    {"package-path", "FOLDER...", "Look for a URDF's packages here too; may be repeated"}
// clang-format on

bool flag_double(const Arguments *arguments, const char *name, double low, double high,
                 double *value, amble_error *error);
bool flag_float(const Arguments *arguments, const char *name, double low, double high, float *value,
                amble_error *error);
bool flag_int(const Arguments *arguments, const char *name, int low, int high, int *value,
              amble_error *error);
bool flag_word(const Arguments *arguments, const char *name, WordList *word, int *index,
               amble_error *error);
/* Two whole numbers with a separator between them, such as 640x360. */
bool flag_pair(const Arguments *arguments, const char *name, const char *separator, int low,
               int high, int pair[2], amble_error *error);
/* Numbers with commas or colons between. Gives how many, or -1 for anything else or too many. */
int parse_numbers(const char *text, int most, double *numbers);
/* The same for a flag: 0 if it was not given, and -1 for an error. */
int flag_numbers(const Arguments *arguments, const char *name, int fewest, int most,
                 double *numbers, amble_error *error);

bool flag_seed(const Arguments *arguments, uint32_t *seed, amble_error *error);
bool flag_fps(const Arguments *arguments, double *fps, amble_error *error);
bool flag_height(const Arguments *arguments, float *height, amble_error *error);
/* One of so many `walkers`. */
bool flag_walker(const Arguments *arguments, int walkers, int *actor, amble_error *error);
/* Checks the folders of PACKAGE_FLAG, and adds them to the scene's unless that is NULL. */
bool flag_packages(const Arguments *arguments, amble_scene *scene, amble_error *error);

#endif

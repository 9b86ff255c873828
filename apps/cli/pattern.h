/* Names for numbered pictures, such as out/%04d.png. They never reach printf as a format. */
#ifndef AMBLE_CLI_PATTERN_H
#define AMBLE_CLI_PATTERN_H

#include <amble/scene.h>

/* The path with a number in place of the last %d or %0Nd in its file's name, or NULL if it has
 * none. Every other character stands for itself. Free it with g_free. */
char *pattern_expand(const char *pattern, int number);

/* Whether its folder could be written in, or made. It makes nothing. */
bool pattern_check(const char *pattern, amble_error *error);
/* Makes the folder for the first to the last of `numbers`, unless one of them names an input. Says
 * whether any names a file that is there already. */
bool pattern_prepare(const char *pattern, const int numbers[2], const amble_player *player,
                     bool *replaces, amble_error *error);

#endif

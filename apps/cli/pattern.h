/* Names for numbered pictures, such as out/%04d.png. Users' text never reaches printf as a format.
 */
#ifndef AMBLE_CLI_PATTERN_H
#define AMBLE_CLI_PATTERN_H

/* The path with a number in place of the last %d or %0Nd in its file's name, or NULL if it has
 * none. Every other character stands for itself. Free it with g_free. */
char *pattern_expand(const char *pattern, int number);

#endif

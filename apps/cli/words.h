/* The words that flags take and reports use. */
#ifndef AMBLE_CLI_WORDS_H
#define AMBLE_CLI_WORDS_H

#include <amble/scene.h>

#define MILLIMETRES 1000 /* in a metre */

/* Gives its words from index 0 until NULL, as amble_style_name does. */
typedef const char *WordList(int index);

WordList camera_word, gait_word, terrain_word;

/* Its index, or -1. */
int find_word(const char *text, WordList *word);
/* All of them, with commas between. The caller frees it. */
char *list_words(WordList *word);
/* The same, of those that a body can be fixed to. */
char *list_gaits(const amble_rig *rig);

/* The ending for a noun that follows this number. */
const char *plural(long count);
/* Rounded down to hundredths, so that the figure shown is itself allowed. */
double shown_limit(float limit);
/* A body's top speeds and turn, rounded down likewise. The caller frees it. */
char *limits_words(amble_command limits);

#endif

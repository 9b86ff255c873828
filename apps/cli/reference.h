/* The commands and their flags, told to a shell and to `man` from the tables that parse them. The
 * words that ask for these start with "__": they serve amble's own files, and may change. */
#ifndef AMBLE_CLI_REFERENCE_H
#define AMBLE_CLI_REFERENCE_H

#include "command.h"

typedef struct CommandList {
    const Command *const *items;
    size_t count;
} CommandList;

/* `words` follow the program's name, and end with the one being typed, which may be empty. Prints
 * each candidate on a line, with its help after a tab, and ":files" if a file's name fits too. */
void print_completions(CommandList commands, char **words);

/* The part of amble(1) that lists the commands, in roff. */
void print_manual(CommandList commands);

#endif

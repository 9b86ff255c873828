/* A subcommand's command line, split into its flags and its operand. */
#ifndef AMBLE_CLI_ARGUMENTS_H
#define AMBLE_CLI_ARGUMENTS_H

#include "command.h"

/* All but --help, with -o first. The caller frees the array. */
GArray *flags_of(const Command *command);

/* `argv` starts with the subcommand's name. NULL means wrong usage. */
Arguments *arguments_parse(const Command *command, char **argv, amble_error *error);
void arguments_destroy(Arguments *arguments);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arguments, arguments_destroy)

void arguments_print_help(const Arguments *arguments);
const char *arguments_operand(const Arguments *arguments);

bool flag_given(const Arguments *arguments, const char *name);
/* NULL if the flag was not given. */
const char *flag_text(const Arguments *arguments, const char *name);
/* Every value of a flag that repeats, until NULL; or NULL. */
const char *const *flag_list(const Arguments *arguments, const char *name);
/* The help's word for its value. */
const char *flag_form(const Arguments *arguments, const char *name);
/* The name of the first of `flags` that was given, or NULL. */
const char *first_flag_given(const Arguments *arguments, const Flag *flags);

#endif

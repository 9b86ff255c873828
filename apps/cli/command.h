/* What a subcommand is, and how it reads its command line. */
#ifndef AMBLE_CLI_COMMAND_H
#define AMBLE_CLI_COMMAND_H

#include <amble/io.h>
#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(amble_ground, amble_ground_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(amble_model, amble_model_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(amble_scene, amble_scene_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(amble_player, amble_player_destroy)

/* A list of flags ends with one that has no name. */
typedef struct Flag {
    const char *name;
    const char *value; /* the help's word for it, with "..." if it repeats; NULL for a switch */
    const char *help;
} Flag;

typedef struct Arguments Arguments;

typedef struct Command {
    const char *name;
    const char *summary;
    const char *operand; /* as the help shows it, in brackets if it is optional; or NULL */
    const char *output;  /* the help for -o, which it then requires; or NULL */
    const Flag *flags;
    const Flag *shared_flags; /* or NULL */
    const char *examples;
    bool (*run)(const Arguments *arguments, amble_error *error);
} Command;

extern const Command bake_command, render_command, check_command, inspect_command, terrain_command,
    bench_command;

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

/* These leave their result alone if the flag was not given. */
bool flag_double(const Arguments *arguments, const char *name, double low, double high,
                 double *value, amble_error *error);
bool flag_float(const Arguments *arguments, const char *name, double low, double high, float *value,
                amble_error *error);
bool flag_int(const Arguments *arguments, const char *name, int low, int high, int *value,
              amble_error *error);
bool flag_seed(const Arguments *arguments, uint32_t *seed, amble_error *error);
/* Finds a word among those that `word` gives from index 0 until NULL, or else gives -1. */
int find_word(const char *text, const char *(*word)(int index));
/* All of them, with commas between. The caller frees it. */
char *list_words(const char *(*word)(int index));
bool flag_word(const Arguments *arguments, const char *name, const char *(*word)(int index),
               int *index, amble_error *error);
/* Two whole numbers with a separator between them, such as 640x360. */
bool flag_pair(const Arguments *arguments, const char *name, const char *separator, int low,
               int high, int pair[2], amble_error *error);
/* Numbers with commas or colons between. Gives how many, or -1 for anything else or too many. */
int parse_numbers(const char *text, int most, double *numbers);
/* The same for a flag: 0 if it was not given, and -1 for an error. */
int flag_numbers(const Arguments *arguments, const char *name, int fewest, int most,
                 double *numbers, amble_error *error);

#endif

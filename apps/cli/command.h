/* What a subcommand is. */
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

/* The flag -o, for a command that has an output. */
static inline Flag output_flag(const Command *command) {
    return (Flag){"output", "FILE", command->output};
}

extern const Command bake_command, render_command, check_command, inspect_command, terrain_command,
    bench_command;

#endif

/* The amble command. It never sets a locale, so numbers read and print the same everywhere. */
#include "arguments.h"
#include "progress.h"
#include "reference.h"
#include "terminal.h"

#include <errno.h>
#include <stdio.h>

enum {
    STATUS_SUCCESS,
    STATUS_FAILURE,
    STATUS_USAGE,
};

static const Command *const commands[] = {
    &render_command,  &bake_command,    &check_command,
    &inspect_command, &terrain_command, &bench_command,
};

static void print_overview(FILE *stream) {
    fputs("Usage:\n  amble COMMAND [OPTION...]\n\n"
          "Makes an articulated body walk over any terrain.\n\nCommands:\n",
          stream);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(stream, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\nBuilt-in rigs:\n ", stream);
    for (int i = 0; amble_builtin_name(i); i++)
        fprintf(stream, " %s", amble_builtin_name(i));
    fputs("\n\nExamples:\n"
          "  amble render -o mech.mp4\n"
          "  amble bake --rig human --terrain valley.tif --turn 8 -o walk.glb\n\n"
          "\"amble COMMAND --help\" lists a command's options, and \"amble --version\" names the "
          "release.\n",
          stream);
}

static int run_command(const Command *command, char **argv) {
    amble_error error = {0};
    g_autoptr(Arguments) arguments = arguments_parse(command, argv, &error);
    if (!arguments) {
        complain("%s (see \"amble %s --help\")", error.message, command->name);
        return STATUS_USAGE;
    }
    if (flag_given(arguments, "help")) {
        arguments_print_help(arguments);
        return STATUS_SUCCESS;
    }
    bool succeeded = command->run(arguments, &error);
    progress_clear();
    obey_interrupt();
    if (!succeeded)
        complain("%s", error.message);
    return succeeded ? STATUS_SUCCESS : STATUS_FAILURE;
}

/* `argv` starts after the program's name. */
static int dispatch(char **argv) {
    const char *word = argv[0];
    if (!word) {
        print_overview(stderr);
        return STATUS_USAGE;
    }
    if (g_str_equal(word, "help") && argv[1])
        return dispatch((char *[]){argv[1], "--help", NULL});
    if (g_strv_contains((const char *[]){"help", "--help", "-h", NULL}, word)) {
        print_overview(stdout);
        return STATUS_SUCCESS;
    }
    if (g_str_equal(word, "--version")) {
        say("amble %s", AMBLE_VERSION);
        return STATUS_SUCCESS;
    }
    const CommandList list = {commands, G_N_ELEMENTS(commands)};
    if (g_str_equal(word, "__complete")) {
        print_completions(list, argv + 1);
        return STATUS_SUCCESS;
    }
    if (g_str_equal(word, "__manual")) {
        print_manual(list);
        return STATUS_SUCCESS;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(word, commands[i]->name))
            return run_command(commands[i], argv);
    complain("\"%s\" is not a command (see \"amble --help\")", word);
    return STATUS_USAGE;
}

int main(int argc, char **argv) {
    int status = dispatch(argc > 0 ? argv + 1 : argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        complain("standard output: %s", g_strerror(errno));
        return STATUS_FAILURE;
    }
    return status;
}

/* GLib splits the command line. Values stay text until a subcommand asks for them, so that a wrong
 * one is bad input that names its flag, and only a wrong shape is wrong usage. */
#include "arguments.h"
#include "terminal.h"

#include <stdio.h>

enum {
    MAX_FLAGS = 64
};

typedef struct Slot {
    Flag flag;
    char *text;
    char **list;
    gboolean on;
} Slot;

struct Arguments {
    GOptionContext *context;
    Slot slots[MAX_FLAGS];
    int slot_count;
    char **operands;
};

static const Flag help_flag = {"help", NULL, "Show this help"};

static void add_entry(Arguments *arguments, GOptionEntry entry) {
    const GOptionEntry entries[] = {entry, {0}};
    g_option_context_add_main_entries(arguments->context, entries, NULL);
}

static void add_flag(Arguments *arguments, const Flag *flag, char letter) {
    g_assert(arguments->slot_count < MAX_FLAGS);
    Slot *slot = &arguments->slots[arguments->slot_count++];
    slot->flag = *flag;
    GOptionEntry entry = {.long_name = flag->name,
                          .short_name = letter,
                          .arg = G_OPTION_ARG_NONE,
                          .arg_data = &slot->on,
                          .description = flag->help,
                          .arg_description = flag->value};
    if (flag->value) {
        /* A "filename" is GLib's one kind of text that it passes on byte for byte. */
        bool repeats = g_str_has_suffix(flag->value, "...");
        entry.arg = repeats ? G_OPTION_ARG_FILENAME_ARRAY : G_OPTION_ARG_FILENAME;
        entry.arg_data = repeats ? (void *)&slot->list : (void *)&slot->text;
    }
    add_entry(arguments, entry);
}

GArray *flags_of(const Command *command) {
    GArray *flags = g_array_new(FALSE, FALSE, sizeof(Flag));
    Flag output = output_flag(command);
    if (command->output)
        g_array_append_val(flags, output);
    for (const Flag *flag = command->flags; flag && flag->name; flag++)
        g_array_append_vals(flags, flag, 1);
    for (const Flag *flag = command->shared_flags; flag && flag->name; flag++)
        g_array_append_vals(flags, flag, 1);
    return flags;
}

static Arguments *arguments_create(const Command *command) {
    Arguments *arguments = g_new0(Arguments, 1);
    arguments->context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(arguments->context, FALSE);
    g_option_context_set_summary(arguments->context, command->summary);
    g_autofree char *examples = g_strconcat("Examples:\n", command->examples, NULL);
    g_option_context_set_description(arguments->context, examples);

    g_autoptr(GArray) flags = flags_of(command);
    for (guint i = 0; i < flags->len; i++)
        add_flag(arguments, &g_array_index(flags, Flag, i), command->output && i == 0 ? 'o' : 0);
    add_flag(arguments, &help_flag, 'h');
    add_entry(arguments, (GOptionEntry){.long_name = G_OPTION_REMAINING,
                                        .arg = G_OPTION_ARG_FILENAME_ARRAY,
                                        .arg_data = &arguments->operands,
                                        .arg_description = command->operand});
    return arguments;
}

static bool check_shape(const Arguments *arguments, const Command *command, amble_error *error) {
    unsigned given = arguments->operands ? g_strv_length(arguments->operands) : 0;
    unsigned most = command->operand ? 1 : 0;
    if (given > most)
        return fail(error, "unexpected argument \"%s\"", arguments->operands[most]);
    if (given < most && command->operand[0] != '[')
        return fail(error, "%s needs %s", command->name, command->operand);
    if (command->output && !flag_given(arguments, "output"))
        return fail(error, "%s needs -o FILE", command->name);
    return true;
}

Arguments *arguments_parse(const Command *command, char **argv, amble_error *error) {
    g_autofree char *program = g_strconcat("amble ", command->name, NULL);
    g_set_prgname(program);

    g_autoptr(Arguments) arguments = arguments_create(command);
    g_auto(GStrv) words = g_strdupv(argv);
    g_autoptr(GError) problem = NULL;
    if (!g_option_context_parse_strv(arguments->context, &words, &problem)) {
        fail(error, "%s", problem->message);
        return NULL;
    }
    if (!flag_given(arguments, "help") && !check_shape(arguments, command, error))
        return NULL;
    return g_steal_pointer(&arguments);
}

void arguments_destroy(Arguments *arguments) {
    g_option_context_free(arguments->context);
    for (int i = 0; i < arguments->slot_count; i++) {
        g_free(arguments->slots[i].text);
        g_strfreev(arguments->slots[i].list);
    }
    g_strfreev(arguments->operands);
    g_free(arguments);
}

void arguments_print_help(const Arguments *arguments) {
    g_autofree char *help = g_option_context_get_help(arguments->context, TRUE, NULL);
    fputs(help, stdout);
}

const char *arguments_operand(const Arguments *arguments) {
    return arguments->operands ? arguments->operands[0] : NULL;
}

static const Slot *find_slot(const Arguments *arguments, const char *name) {
    for (int i = 0; i < arguments->slot_count; i++)
        if (g_str_equal(arguments->slots[i].flag.name, name))
            return &arguments->slots[i];
    g_assert_not_reached();
}

bool flag_given(const Arguments *arguments, const char *name) {
    const Slot *slot = find_slot(arguments, name);
    return slot->text || slot->list || slot->on;
}

const char *flag_text(const Arguments *arguments, const char *name) {
    return find_slot(arguments, name)->text;
}

const char *const *flag_list(const Arguments *arguments, const char *name) {
    return (const char *const *)find_slot(arguments, name)->list;
}

const char *flag_form(const Arguments *arguments, const char *name) {
    return find_slot(arguments, name)->flag.value;
}

const char *first_flag_given(const Arguments *arguments, const Flag *flags) {
    while (flags->name && !flag_given(arguments, flags->name))
        flags++;
    return flags->name;
}

/* GLib splits the command line. Values stay text until a subcommand asks for them, so that a wrong
 * one is bad input that names its flag, and only a wrong shape is wrong usage. */
#include "command.h"
#include "terminal.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum {
    MAX_FLAGS = 64
};

typedef struct Slot {
    const Flag *flag;
    char *text;
    char **list;
    gboolean on;
} Slot;

struct Arguments {
    GOptionContext *context;
    Flag output;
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
    slot->flag = flag;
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

static void add_flags(Arguments *arguments, const Flag *flags) {
    for (const Flag *flag = flags; flag && flag->name; flag++)
        add_flag(arguments, flag, 0);
}

static Arguments *arguments_create(const Command *command) {
    Arguments *arguments = g_new0(Arguments, 1);
    arguments->context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(arguments->context, FALSE);
    g_option_context_set_summary(arguments->context, command->summary);
    g_autofree char *examples = g_strconcat("Examples:\n", command->examples, NULL);
    g_option_context_set_description(arguments->context, examples);

    if (command->output) {
        arguments->output = (Flag){"output", "FILE", command->output};
        add_flag(arguments, &arguments->output, 'o');
    }
    add_flags(arguments, command->flags);
    add_flags(arguments, command->shared_flags);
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
        if (g_str_equal(arguments->slots[i].flag->name, name))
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

bool flag_double(const Arguments *arguments, const char *name, double low, double high,
                 double *value, amble_error *error) {
    const char *text = flag_text(arguments, name);
    if (!text)
        return true;
    char *end;
    double number = g_ascii_strtod(text, &end);
    if (end == text || *end)
        return fail(error, "--%s: \"%s\" is not a number%s", name, text,
                    *end == ',' ? "; write decimals with a point" : "");
    if (!(number >= low && number <= high))
        return fail(error, "--%s: %s is out of range; it must be from %g to %g", name, text, low,
                    high);
    *value = number;
    return true;
}

bool flag_float(const Arguments *arguments, const char *name, double low, double high, float *value,
                amble_error *error) {
    double number = *value;
    if (!flag_double(arguments, name, low, high, &number, error))
        return false;
    *value = (float)number;
    return true;
}

static bool parse_whole(const char *name, const char *text, int64_t low, int64_t high,
                        gint64 *value, amble_error *error) {
    g_autoptr(GError) problem = NULL;
    if (!text || g_ascii_string_to_signed(text, 10, low, high, value, &problem))
        return true;
    if (problem->code == G_NUMBER_PARSER_ERROR_OUT_OF_BOUNDS)
        return fail(error, "--%s: %s is out of range; it must be from %" PRId64 " to %" PRId64,
                    name, text, low, high);
    return fail(error, "--%s: \"%s\" is not a whole number", name, text);
}

static bool parse_int(const char *name, const char *text, int low, int high, int *value,
                      amble_error *error) {
    gint64 number = *value;
    if (!parse_whole(name, text, low, high, &number, error))
        return false;
    *value = (int)number;
    return true;
}

bool flag_int(const Arguments *arguments, const char *name, int low, int high, int *value,
              amble_error *error) {
    return parse_int(name, flag_text(arguments, name), low, high, value, error);
}

bool flag_seed(const Arguments *arguments, uint32_t *seed, amble_error *error) {
    gint64 number = *seed;
    if (!parse_whole("seed", flag_text(arguments, "seed"), 0, UINT32_MAX, &number, error))
        return false;
    *seed = (uint32_t)number;
    return true;
}

int find_word(const char *text, const char *(*word)(int index)) {
    for (int i = 0; text && word(i); i++)
        if (g_str_equal(text, word(i)))
            return i;
    return -1;
}

char *list_words(const char *(*word)(int index)) {
    GString *list = g_string_new(NULL);
    for (int i = 0; word(i); i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", word(i));
    return g_string_free(list, FALSE);
}

bool flag_word(const Arguments *arguments, const char *name, const char *(*word)(int index),
               int *index, amble_error *error) {
    const char *text = flag_text(arguments, name);
    if (!text)
        return true;
    *index = find_word(text, word);
    g_autofree char *known = list_words(word);
    return *index >= 0 || fail(error, "--%s: \"%s\" is not one of %s", name, text, known);
}

bool flag_pair(const Arguments *arguments, const char *name, const char *separator, int low,
               int high, int pair[2], amble_error *error) {
    const Slot *slot = find_slot(arguments, name);
    if (!slot->text)
        return true;
    g_autofree char *lower_case = g_ascii_strdown(slot->text, -1);
    g_auto(GStrv) halves = g_strsplit(lower_case, separator, -1);
    if (g_strv_length(halves) != 2)
        return fail(error, "--%s: \"%s\" is not of the form %s", name, slot->text,
                    slot->flag->value);
    return parse_int(name, halves[0], low, high, &pair[0], error) &&
           parse_int(name, halves[1], low, high, &pair[1], error);
}

int parse_numbers(const char *text, int most, double *numbers) {
    g_auto(GStrv) words = g_strsplit_set(text, ",:", -1);
    int count = 0;
    for (; words[count]; count++) {
        char *end, *word = g_strstrip(words[count]);
        double number = g_ascii_strtod(word, &end);
        if (count == most || end == word || *end || !isfinite(number))
            return -1;
        numbers[count] = number;
    }
    return count;
}

int flag_numbers(const Arguments *arguments, const char *name, int fewest, int most,
                 double *numbers, amble_error *error) {
    const Slot *slot = find_slot(arguments, name);
    if (!slot->text)
        return 0;
    int count = parse_numbers(slot->text, most, numbers);
    if (count >= fewest)
        return count;
    fail(error, "--%s: \"%s\" is not of the form %s", name, slot->text, slot->flag->value);
    return -1;
}

/* What may come next on a command line. The shell picks those that match what has been typed. */
#include "arguments.h"
#include "reference.h"
#include "render_view.h"
#include "words.h"

#include <stdio.h>

/* The flags whose values have names that their help's word does not spell out. */
static const struct {
    const char *flag;
    WordList *word;
} named_values[] = {
    {"style", amble_style_name}, {"gait", gait_word},       {"clip", amble_locomotion_name},
    {"camera", camera_word},     {"terrain", terrain_word},
};

static void offer_words(const char *prefix, WordList *word) {
    for (int i = 0; word(i); i++)
        printf("%s%s\n", prefix, word(i));
}

/* `form` is the help's word for a value or an operand, such as "FILE|RIG" or "[on|off]". */
static void offer_form(const char *prefix, const char *form) {
    g_auto(GStrv) choices = g_strsplit_set(form, "[|].", -1);
    bool has_choices = strchr(form, '|'), takes_files = false;
    for (char **choice = choices; *choice; choice++) {
        if (g_str_equal(*choice, "RIG"))
            offer_words(prefix, amble_builtin_name);
        if (g_strv_contains((const char *[]){"FILE", "FOLDER", "RIG", "SCENE", NULL}, *choice))
            takes_files = true;
        else if (has_choices && (g_ascii_islower(**choice) || g_ascii_isdigit(**choice)))
            printf("%s%s\n", prefix, *choice);
    }
    if (takes_files)
        puts(":files");
}

/* A list with commas, so each candidate repeats the names before the last comma. */
static void offer_overlays(const char *typed, size_t value_start) {
    const char *comma = strrchr(typed, ',');
    int kept = (int)(comma ? (size_t)(comma + 1 - typed) : value_start);
    g_auto(GStrv) names = g_strsplit(OVERLAY_NAMES, ", ", -1);
    for (char **name = names; *name; name++)
        printf("%.*s%s\n", kept, typed, *name);
}

/* `typed` may start with the flag and its "=", which `value_start` then skips. */
static void offer_values(const Flag *flag, const char *typed, size_t value_start) {
    g_autofree char *prefix = g_strndup(typed, value_start);
    for (size_t i = 0; i < G_N_ELEMENTS(named_values); i++)
        if (g_str_equal(flag->name, named_values[i].flag))
            offer_words(prefix, named_values[i].word);
    if (g_str_equal(flag->name, "overlay"))
        offer_overlays(typed, value_start);
    offer_form(prefix, flag->value);
}

/* The flag that this word names, if it takes a value. */
static const Flag *flag_with_value(const GArray *flags, const char *word) {
    const char *long_form = g_str_equal(word, "-o") ? "--output" : word;
    for (unsigned i = 0; g_str_has_prefix(long_form, "--") && i < flags->len; i++) {
        const Flag *flag = &g_array_index(flags, Flag, i);
        if (flag->value && g_str_equal(long_form + 2, flag->name))
            return flag;
    }
    return NULL;
}

static void offer_arguments(const Command *command, const char *previous, const char *typed) {
    g_autoptr(GArray) flags = flags_of(command);
    size_t name_length = strcspn(typed, "=");
    g_autofree char *name = g_strndup(typed, name_length);
    const Flag *awaited = flag_with_value(flags, previous);
    const Flag *joined = typed[name_length] ? flag_with_value(flags, name) : NULL;
    if (awaited) {
        offer_values(awaited, typed, 0);
    } else if (joined) {
        offer_values(joined, typed, name_length + 1);
    } else if (typed[0] != '-' && command->operand) {
        offer_form("", command->operand);
    } else {
        for (unsigned i = 0; i < flags->len; i++) {
            const Flag *flag = &g_array_index(flags, Flag, i);
            printf("--%s\t%s\n", flag->name, flag->help);
        }
        puts("--help\tShow the command's help");
    }
}

void print_completions(CommandList commands, char **words) {
    unsigned count = g_strv_length(words);
    bool wants_command = count == 1 || (count == 2 && g_str_equal(words[0], "help"));
    if (count == 1 && words[0][0] == '-')
        puts("--help\tList the commands\n--version\tName the release");
    for (size_t i = 0; i < commands.count; i++) {
        const Command *command = commands.items[i];
        if (wants_command)
            printf("%s\t%s\n", command->name, command->summary);
        else if (count > 1 && g_str_equal(words[0], command->name))
            offer_arguments(command, words[count - 2], words[count - 1]);
    }
}

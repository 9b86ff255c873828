#include "reference.h"
#include "words.h"

#include <stdio.h>

/* A line that starts with "\&" is never a request, and "\-" is the hyphen that is typed. */
static void print_line(const char *text) {
    g_autoptr(GString) line = g_string_new(text);
    g_string_replace(line, "\\", "\\e", 0);
    g_string_replace(line, "-", "\\-", 0);
    printf("\\&%s\n", line->str);
}

static void print_flag(const char *letter, const Flag *flag) {
    g_autoptr(GString) name = g_string_new(NULL);
    g_string_printf(name, "%s--%s", letter, flag->name);
    g_string_replace(name, "-", "\\-", 0);
    printf(".TP\n\\fB%s\\fR", name->str);
    if (flag->value)
        printf(" \\fI%s\\fR", flag->value);
    putchar('\n');
    print_line(flag->help);
}

static void print_flags(const Flag *flags) {
    for (const Flag *flag = flags; flag && flag->name; flag++)
        print_flag("", flag);
}

static void print_examples(const char *examples) {
    g_auto(GStrv) lines = g_strsplit(examples, "\n", -1);
    puts(".PP\nExamples:\n.RS 4\n.EX");
    for (char **line = lines; *line; line++)
        if (*g_strstrip(*line))
            print_line(*line);
    puts(".EE\n.RE");
}

static void print_command(const Command *command) {
    printf(".SS \"amble %s \\fR[\\fIOPTION\\fR...]", command->name);
    if (command->operand)
        printf(" \\fI%s\\fR", command->operand);
    printf("%s\"\n", command->output ? " \\fB\\-o\\fR \\fIFILE\\fR" : "");
    g_autofree char *sentence = g_strconcat(command->summary, ".", NULL);
    print_line(sentence);
    if (command->shared_flags)
        puts("It also takes the \\fBSHARED OPTIONS\\fR below.");
    Flag output = output_flag(command);
    if (command->output)
        print_flag("-o, ", &output);
    print_flags(command->flags);
    print_examples(command->examples);
}

/* Each list once, under the names of all the commands that take it. */
static void print_shared_flags(CommandList commands, size_t first) {
    const Flag *flags = commands.items[first]->shared_flags;
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < commands.count; i++) {
        if (commands.items[i]->shared_flags != flags)
            continue;
        if (i < first)
            return;
        g_string_append_printf(names, "%s%s", i > first ? ", " : "", commands.items[i]->name);
    }
    printf(".SS \"Of %s\"\n", names->str);
    print_flags(flags);
}

void print_manual(CommandList commands) {
    puts(".SH COMMANDS");
    for (size_t i = 0; i < commands.count; i++)
        print_command(commands.items[i]);
    puts(".SH SHARED OPTIONS");
    for (size_t i = 0; i < commands.count; i++)
        if (commands.items[i]->shared_flags)
            print_shared_flags(commands, i);
    g_autofree char *rigs = list_words(amble_builtin_name), *styles = list_words(amble_style_name);
    printf(".SH NAMES\n.TP\nBuilt-in rigs\n%s\n.TP\nStyles\n%s\n", rigs, styles);
}

#include "pattern.h"
#include "outputs.h"
#include "terminal.h"

#include <errno.h>
#include <glib.h>

/* A letter after the d makes it part of a word, as in "50%done.png". */
#define PLACEHOLDER "^(.*)%(?:0?([1-9]))?d((?![[:alpha:]])[^/]*)$"

char *pattern_expand(const char *pattern, int number) {
    g_autoptr(GRegex) regex = g_regex_new(PLACEHOLDER, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, pattern, 0, &match))
        return NULL;
    g_auto(GStrv) groups = g_match_info_fetch_all(match);
    const char *before = groups[1], *width = groups[2], *after = groups[3];
    return g_strdup_printf("%s%0*d%s", before, *width ? g_ascii_digit_value(*width) : 1, number,
                           after);
}

/* The outermost of a path's folders that is missing, or else the path. The caller frees it. */
static char *first_to_make(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    bool is_there = g_file_test(folder, G_FILE_TEST_EXISTS) || g_str_equal(folder, path);
    return is_there ? g_strdup(path) : first_to_make(folder);
}

bool pattern_check(const char *pattern, amble_error *error) {
    g_autofree char *first = first_to_make(pattern);
    return amble_output_check(first, error);
}

bool pattern_prepare(const char *pattern, const int numbers[2], const amble_player *player,
                     bool *replaces, amble_error *error) {
    *replaces = false;
    for (int number = numbers[0]; number <= numbers[1]; number++) {
        g_autofree char *path = pattern_expand(pattern, number);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            continue;
        *replaces = true;
        if (!require_not_input(path, player, error))
            return false;
    }
    g_autofree char *folder = g_path_get_dirname(pattern);
    return g_mkdir_with_parents(folder, 0777) == 0 ||
           fail(error, "%s: cannot make this folder: %s", folder, g_strerror(errno));
}

#include "io/spelling.h"

#include <string.h>

enum {
    LONGEST_NAME = 24, /* that is compared */
    LETTERS_PER_SLIP = 3,
    SHORTEST_STEM = 5,
};

/* How many letters must be added, dropped, changed or swapped to turn one word into the other. */
static int slips_between(const char *typed, const char *meant) {
    int rows = (int)strnlen(typed, LONGEST_NAME), columns = (int)strnlen(meant, LONGEST_NAME);
    int slips[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            int best = i + j;
            if (i > 0 && j > 0)
                best = MIN(MIN(slips[i - 1][j], slips[i][j - 1]) + 1,
                           slips[i - 1][j - 1] + (typed[i - 1] != meant[j - 1]));
            if (i > 1 && j > 1 && typed[i - 1] == meant[j - 2] && typed[i - 2] == meant[j - 1])
                best = MIN(best, slips[i - 2][j - 2] + 1);
            slips[i][j] = best;
        }
    }
    return slips[rows][columns];
}

/* For another form of a word, such as "child" for "children". */
static const char *with_longest_stem(const GPtrArray *names, const char *typed) {
    const char *nearest = NULL;
    size_t longest = SHORTEST_STEM - 1;
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *meant = g_ascii_strdown(names->pdata[i], -1);
        size_t stem = 0;
        while (typed[stem] && typed[stem] == meant[stem])
            stem++;
        if (stem > longest) {
            longest = stem;
            nearest = names->pdata[i];
        }
    }
    return nearest;
}

const char *amb_nearest_name(const GPtrArray *names, const char *name) {
    g_autofree char *typed = g_ascii_strdown(name, -1);
    const char *nearest = NULL;
    int fewest = (int)strnlen(typed, LONGEST_NAME) / LETTERS_PER_SLIP + 1;
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *meant = g_ascii_strdown(names->pdata[i], -1);
        int slips = slips_between(typed, meant);
        if (slips < fewest) {
            fewest = slips;
            nearest = names->pdata[i];
        }
    }
    return nearest ? nearest : with_longest_stem(names, typed);
}

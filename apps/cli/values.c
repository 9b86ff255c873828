#include "values.h"
#include "terminal.h"

#include <inttypes.h>
#include <math.h>

#define MIN_HEIGHT 0.05 /* metres */
#define MAX_HEIGHT 1000
#define MIN_FPS 1
#define MAX_FPS 1000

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
    if (!text)
        return true;
    char *end;
    double number = g_ascii_strtod(text, &end);
    /* With a point and no exponent, 10.000 may well be meant as ten thousand. */
    if (end == text || *end || number != floor(number) ||
        (strchr(text, '.') && !strpbrk(text, "eE")))
        return fail(error, "--%s: \"%s\" is not a whole number", name, text);
    if (number < (double)low || number > (double)high)
        return fail(error, "--%s: %s is out of range; it must be from %" PRId64 " to %" PRId64,
                    name, text, low, high);
    *value = (gint64)number;
    return true;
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

bool flag_word(const Arguments *arguments, const char *name, WordList *word, int *index,
               amble_error *error) {
    const char *text = flag_text(arguments, name);
    if (!text)
        return true;
    *index = find_word(text, word);
    g_autofree char *known = list_words(word);
    return *index >= 0 || fail(error, "--%s: \"%s\" is not one of %s", name, text, known);
}

static bool refuse_form(const Arguments *arguments, const char *name, amble_error *error) {
    return fail(error, "--%s: \"%s\" is not of the form %s", name, flag_text(arguments, name),
                flag_form(arguments, name));
}

bool flag_pair(const Arguments *arguments, const char *name, const char *separator, int low,
               int high, int pair[2], amble_error *error) {
    const char *text = flag_text(arguments, name);
    if (!text)
        return true;
    g_autofree char *lower_case = g_ascii_strdown(text, -1);
    g_auto(GStrv) halves = g_strsplit(lower_case, separator, -1);
    if (g_strv_length(halves) != 2)
        return refuse_form(arguments, name, error);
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
    const char *text = flag_text(arguments, name);
    if (!text)
        return 0;
    int count = parse_numbers(text, most, numbers);
    if (count >= fewest)
        return count;
    refuse_form(arguments, name, error);
    return -1;
}

/* ---- Flags that several commands have -------------------------------------------------------- */

bool flag_seed(const Arguments *arguments, uint32_t *seed, amble_error *error) {
    gint64 number = *seed;
    if (!parse_whole("seed", flag_text(arguments, "seed"), 0, UINT32_MAX, &number, error))
        return false;
    *seed = (uint32_t)number;
    return true;
}

bool flag_fps(const Arguments *arguments, double *fps, amble_error *error) {
    const char *text = flag_text(arguments, "fps"), *slash = text ? strchr(text, '/') : NULL;
    if (!slash)
        return flag_double(arguments, "fps", MIN_FPS, MAX_FPS, fps, error);
    char *top_end, *end;
    double rate = g_ascii_strtod(text, &top_end) / g_ascii_strtod(slash + 1, &end);
    if (top_end != slash || *end || !(rate >= MIN_FPS && rate <= MAX_FPS))
        return fail(error, "--fps: \"%s\" is not a fraction from %d to %d, such as 30000/1001",
                    text, MIN_FPS, MAX_FPS);
    *fps = rate;
    return true;
}

bool flag_height(const Arguments *arguments, float *height, amble_error *error) {
    return flag_float(arguments, "height", MIN_HEIGHT, MAX_HEIGHT, height, error);
}

bool flag_walker(const Arguments *arguments, int walkers, int *actor, amble_error *error) {
    return flag_int(arguments, "walker", 0, MAX(walkers - 1, 0), actor, error);
}

bool flag_packages(const Arguments *arguments, amble_scene *scene, amble_error *error) {
    const char *const *folders = flag_list(arguments, "package-path");
    for (int i = 0; folders && folders[i]; i++) {
        if (!g_file_test(folders[i], G_FILE_TEST_IS_DIR))
            return fail(error, "--package-path: %s is not a folder", folders[i]);
        if (scene)
            amble_scene_add_package(scene, folders[i], NULL);
    }
    return true;
}

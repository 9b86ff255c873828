#include "words.h"

#include <glib.h>
#include <math.h>

const char *camera_word(int index) {
    return amble_camera_mode_name((amble_camera_mode)index);
}

const char *gait_word(int index) {
    return amble_gait_name((amble_gait)index);
}

const char *terrain_word(int index) {
    return amble_terrain_name((amble_terrain_kind)index);
}

int find_word(const char *text, WordList *word) {
    for (int i = 0; text && word(i); i++)
        if (g_str_equal(text, word(i)))
            return i;
    return -1;
}

char *list_words(WordList *word) {
    GString *list = g_string_new(NULL);
    for (int i = 0; word(i); i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", word(i));
    return g_string_free(list, FALSE);
}

char *list_gaits(const amble_rig *rig) {
    GString *list = g_string_new(NULL);
    for (amble_gait gait = AMBLE_GAIT_AUTO + 1; amble_gait_name(gait); gait++)
        if (amble_rig_has_gait(rig, gait))
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", amble_gait_name(gait));
    return g_string_free(list, FALSE);
}

const char *plural(long count) {
    return count == 1 ? "" : "s";
}

double shown_limit(float limit) {
    return floor(limit * 100.0) / 100;
}

char *limits_words(amble_command limits) {
    return g_strdup_printf("%.2f m/s ahead, %.2f m/s sideways and %.0f deg/s",
                           shown_limit(limits.speed), shown_limit(limits.strafe),
                           floorf(limits.turn));
}

/* A flag or an edit may have changed the scene since it was read, and then its file is not to
 * blame. So the scene and a fresh reading are both written out, and compared at the fault. */
#include "io/scene/locate.h"

#include "io/json_line.h"
#include "io/scene/write.h"
#include "model/failure.h"

#include <amble/io.h>

/* Taking a command out of a list moves the later ones up. This turns a step to `item` into one to
 * the same item of the list as it was read, if that has it. */
static void renumber(char **step, Cursor item, Cursor list) {
    Cursor other = list;
    if (amb_take_step(&other, *step) && amb_is_same_value(item, other))
        return;
    other = list;
    bool is_item = amb_enter_item(&other, 0);
    for (int index = 0; is_item; index++, is_item = amb_next_item(&other)) {
        if (amb_is_same_value(item, other)) {
            g_free(*step);
            *step = g_strdup_printf("[%d]", index);
            return;
        }
    }
}

/* Whether the steps, renumbered if need be, lead to the same value in both, or to none. */
static bool is_as_read(GStrv steps, Cursor played, Cursor read) {
    for (char **step = steps; *step; step++) {
        bool is_given = amb_take_step(&played, *step);
        if (is_given && **step == '[')
            renumber(step, played, read);
        if (is_given != amb_take_step(&read, *step))
            return false;
        if (!is_given)
            return true;
    }
    return amb_is_same_value(played, read);
}

static void replace_way(amble_error *error, GStrv steps) {
    g_autoptr(GString) way = g_string_new(NULL);
    for (char **step = steps; *step; step++)
        g_string_append_printf(way, "%s%s", step > steps && **step != '[' ? "." : "", *step);
    set_error(error, error->status, "%s%s", way->str, strchr(error->message, ':'));
}

void amb_locate_fault(const amble_scene *scene, amble_error *error) {
    g_auto(GStrv) steps = scene && error ? amb_steps_of(error->message) : NULL;
    amble_scene *original = steps && steps[0] ? amble_read_scene(scene->source, NULL) : NULL;
    if (!original)
        return;
    g_autoptr(GBytes) played = amb_scene_text(scene, scene->source, NULL);
    g_autoptr(GBytes) read = amb_scene_text(original, scene->source, NULL);
    amble_scene_destroy(original);
    if (is_as_read(steps, amb_cursor_at_start(played), amb_cursor_at_start(read))) {
        replace_way(error, steps);
        amb_add_json_line(error, scene->source);
    }
}

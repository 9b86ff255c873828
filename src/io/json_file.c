#include "io/json_file.h"

#include "io/files.h"
#include "io/room.h"

#include <math.h>

static const char *advice_for(const json_error_t *problem) {
    switch (json_error_code(problem)) {
    case json_error_invalid_utf8:
        return "; it must be JSON text, saved as UTF-8";
    case json_error_premature_end_of_input:
        return "; the file may be cut short";
    case json_error_invalid_syntax:
        if (g_str_has_prefix(problem->text, "invalid escape"))
            return "; write / between folders, or each backslash twice";
        if (g_regex_match_simple("near '[.]?[0-9]*'$", problem->text, 0, 0))
            return "; a number has a decimal point with digits on both sides, as in 0.5";
        return "; JSON needs double quotes, and allows no comments and no comma after a last item";
    case json_error_stack_overflow:
        return "; JSON may nest " G_STRINGIFY(JSON_PARSER_MAX_DEPTH) " deep";
    default:
        return "";
    }
}

json_t *amb_read_json(const char *path, const char *kind, amble_error *error) {
    if (!amb_check_file_size(path, JSON_FILE_MEGABYTES, kind, error))
        return NULL;
    g_autoptr(GBytes) content = amb_map_input(path, error);
    if (!content)
        return NULL;
    g_autoptr(GBytes) text = amb_without_mark(content);
    size_t size;
    const char *data = g_bytes_get_data(text, &size);
    if (!amb_check_json_room(data, size, error))
        return NULL;
    json_error_t problem;
    json_t *document =
        json_loadb(data, size, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &problem);
    if (!document)
        set_error(error, AMBLE_INVALID, "line %d, column %d: %s%s", problem.line,
                  MAX(problem.column, 1), problem.text, advice_for(&problem));
    return document;
}

bool amb_check_version(const Reader *reader, const Place *top, const char *kinds, int latest) {
    Place place = amb_member(top, "version");
    double version = place.value ? json_number_value(place.value) : 1;
    if (version < 1 || version != floor(version))
        return amb_refuse_type(reader, &place, "a whole number from 1 up");
    return version <= latest ||
           amb_refuse(reader, &place, "%g needs a later amble; this one reads %s up to version %d",
                      version, kinds, latest);
}

/* A slip in the telling field must not pass it to the scenes' reader, which could not mend that. */
bool amb_describes_rig(const json_t *document) {
    static const Field TELLING[] = {{.name = "body"}, {.name = "model"}, {0}};
    if (json_object_get(document, "walkers"))
        return false;
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)document, name, value) {
        if (amb_nearest_field(TELLING, name))
            return true;
    }
    return false;
}

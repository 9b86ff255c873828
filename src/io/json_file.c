#include "io/json_file.h"

#include "io/files.h"
#include "io/room.h"

#include <math.h>

/* Jansson tells what it met and where. The first pattern that fits its text tells the likely slip.
 */
static const struct {
    const char *pattern, *advice;
} SLIPS[] = {
    {"^unable to decode", "it must be JSON text, saved as UTF-8"},
    {"^invalid escape", "write / between folders, or each backslash twice"},
    {"^maximum parsing depth", "JSON may nest " G_STRINGIFY(JSON_PARSER_MAX_DEPTH) " deep"},
    {"^real number overflow", "no field takes so large a number"},
    {"^duplicate", "a field may be given only once"},
    {"^unexpected newline", "a closing quote is missing"},
    {"^premature end|near end of file$", "the file may be cut short, or lack a closing bracket"},
    {"near '[/#]'$", "JSON allows no comments"},
    {"near '[\\p{Pi}\\p{Pf}\\x{201E}']'$", "JSON needs straight double quotes"},
    {"near '[\\p{Z}\\p{Cf}\\p{Cc}]'$", "an invisible character stands there; delete it"},
    {"near '[\\x{2010}-\\x{2015}\\x{2212}]'$", "a minus sign must be a plain hyphen"},
    {"^end of file expected", "something follows the last closing bracket"},
    {"^'[]}]' expected near '[]}:]'$", "a closing bracket is missing, or one is too many"},
    {"^(string or '}' expected|unexpected token) near '[]},]'$",
     "a value is missing, or a comma is too many; JSON allows none after a last item"},
    {"^'[]}]' expected near '[-\\d\"{[]", "a comma is missing before it"},
    {"^'[]}]' expected", "a comma is missing before it, or a number has a unit after it"},
    {"^':' expected", "a colon goes after a field's name"},
    {"near '([-+.\\d]+|NaN|Infinity)'$",
     "a number is written as in 5, -0.5 or 1e3, with digits on both sides of any decimal point"},
    {"(?i)near '(true|false|null)'$", "true and false are in lower case"},
    {"near '\\p{L}+'$", "names and text need double quotes"},
    {"near '[()]'$", "a list goes in square brackets"},
};

const char *amb_json_advice(const json_error_t *problem) {
    g_autofree char *text = g_utf8_make_valid(problem->text, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(SLIPS); i++)
        if (g_regex_match_simple(SLIPS[i].pattern, text, 0, 0))
            return SLIPS[i].advice;
    return "the file must be plain JSON";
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
        set_error(error, AMBLE_INVALID, "line %d, column %d: %s; %s", problem.line,
                  MAX(problem.column, 1), problem.text, amb_json_advice(&problem));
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

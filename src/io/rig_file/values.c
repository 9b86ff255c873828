#include "io/rig_file/values.h"
#include "io/spelling.h"

#include <math.h>

static const float WIDEST_LIMIT = 360, LONGEST = 1e6f;

static const struct {
    const char *words[2];
    amble_vec3 direction;
} AXES[] = {
    {{"+x", "left"}, {1, 0, 0}},  {{"-x", "right"}, {-1, 0, 0}},  {{"+y", "up"}, {0, 1, 0}},
    {{"-y", "down"}, {0, -1, 0}}, {{"+z", "forward"}, {0, 0, 1}}, {{"-z", "backward"}, {0, 0, -1}},
};

const char *amb_role_word(int index) {
    return amble_role_name((amble_role)index);
}

/* ---- In -------------------------------------------------------------------------------------- */

bool amb_read_range(const Reader *reader, const Place *place, float least, float most,
                    float *into) {
    if (!place->value)
        return true;
    if (!amb_read_field(reader, place, &(Field){.type = FIELD_FLOAT}, into))
        return false;
    return (*into >= least && *into <= most) ||
           amb_refuse(reader, place, "%g is out of range; it must be from %g to %g", *into, least,
                      most);
}

bool amb_read_vector(const Reader *reader, const Place *place, amble_vec3 *vector) {
    if (place->value && json_array_size(place->value) != 3)
        return amb_refuse_type(reader, place, "a list [x, y, z]");
    Place x = amb_item(place, 0), y = amb_item(place, 1), z = amb_item(place, 2);
    return amb_read_range(reader, &x, -LONGEST, LONGEST, &vector->x) &&
           amb_read_range(reader, &y, -LONGEST, LONGEST, &vector->y) &&
           amb_read_range(reader, &z, -LONGEST, LONGEST, &vector->z);
}

static bool read_span(const Reader *reader, const Place *place, float *low, float *high) {
    if (!place->value)
        return true;
    if (json_array_size(place->value) != 2)
        return amb_refuse_type(reader, place, "a list [low, high]");
    Place first = amb_item(place, 0), second = amb_item(place, 1);
    return amb_read_range(reader, &first, -WIDEST_LIMIT, WIDEST_LIMIT, low) &&
           amb_read_range(reader, &second, -WIDEST_LIMIT, WIDEST_LIMIT, high) &&
           (*low <= *high || amb_refuse(reader, place, "the low limit is above the high one"));
}

bool amb_read_limits(const Reader *reader, const Place *place, amble_vec3 *low, amble_vec3 *high) {
    static const Field ANGLES[] = {
        {"x", .type = FIELD_APART}, {"y", .type = FIELD_APART}, {"z", .type = FIELD_APART}, {0}};
    if (!json_is_object(place->value))
        return read_span(reader, place, &low->x, &high->x);
    Place x = amb_member(place, "x"), y = amb_member(place, "y"), z = amb_member(place, "z");
    return amb_read_fields(reader, place, ANGLES, low) &&
           read_span(reader, &x, &low->x, &high->x) && read_span(reader, &y, &low->y, &high->y) &&
           read_span(reader, &z, &low->z, &high->z);
}

bool amb_read_direction(const Reader *reader, const Place *place, Words words,
                        amble_vec3 *direction) {
    if (!place->value)
        return true;
    if (json_is_array(place->value))
        return amb_read_vector(reader, place, direction) &&
               (direction->x != 0 || direction->y != 0 || direction->z != 0 ||
                amb_refuse(reader, place, "[0, 0, 0] has no direction"));
    const char *word = json_string_value(place->value);
    for (size_t i = 0; word && i < G_N_ELEMENTS(AXES); i++) {
        const char *known = AXES[i].words[words], *signless = known + (known[0] == '+');
        if (g_ascii_strcasecmp(word, known) == 0 || g_ascii_strcasecmp(word, signless) == 0) {
            *direction = AXES[i].direction;
            return true;
        }
    }
    return amb_refuse_type(reader, place,
                           words == AXIS_WORDS
                               ? "an axis such as \"+y\" or \"-z\", or a list [x, y, z]"
                               : "\"forward\", \"backward\", \"left\", \"right\", \"up\", \"down\" "
                                 "or a list [x, y, z]");
}

bool amb_check_object(const Reader *reader, const Place *place) {
    return !place->value || json_is_object(place->value) ||
           amb_refuse_type(reader, place, "an object { \"name\": ... }");
}

bool amb_check_absent(const Reader *reader, const Place *object, const char *const *fields,
                      const char *reason) {
    for (; *fields; fields++) {
        Place field = amb_member(object, *fields);
        if (field.value)
            return amb_refuse(reader, &field, "%s", reason);
    }
    return true;
}

bool amb_refuse_name(const Reader *reader, const Place *place, const char *what, const char *name,
                     const GPtrArray *names) {
    const char *nearest = amb_nearest_name(names, name);
    if (nearest)
        return amb_refuse(reader, place, "there is no %s \"%.64s\"; did you mean \"%.64s\"?", what,
                          name, nearest);
    return amb_refuse(reader, place, "there is no %s \"%.64s\"", what, name);
}

bool amb_look_up(const Reader *reader, const Place *name, const Place *table, const char *what,
                 Place *found) {
    *found = amb_member(table, json_string_value(name->value));
    if (found->value)
        return true;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const char *key;
    json_t *value;
    json_object_foreach(table->value, key, value) {
        g_ptr_array_add(names, (void *)key);
    }
    return amb_refuse_name(reader, name, what, found->name, names);
}

void amb_add_line_of_named(const Reader *reader, const Place *whole, GHashTable *named) {
    /* Every other piece lies within quotes, and the first of those is the rig's own name. */
    g_auto(GStrv) pieces = g_strsplit(reader->error ? reader->error->message : "", "\"", -1);
    json_t *object = NULL;
    for (guint i = 3; !object && i < g_strv_length(pieces); i += 2)
        object = g_hash_table_lookup(named, pieces[i]);
    amb_add_line(reader, object ? &(Place){.value = object, .parent = whole} : whole);
}

/* ---- Out ------------------------------------------------------------------------------------- */

json_t *amb_rounded_json(double number, int decimals) {
    double unit = pow(10, decimals), rounded = round(number * unit) / unit;
    return rounded == floor(rounded) ? json_integer((json_int_t)rounded) : json_real(rounded);
}

json_t *amb_vec3_json(amble_vec3 v, int decimals) {
    return json_pack("[ooo]", amb_rounded_json(v.x, decimals), amb_rounded_json(v.y, decimals),
                     amb_rounded_json(v.z, decimals));
}

static json_t *span_json(float low, float high) {
    return json_pack("[oo]", amb_rounded_json(fmaxf(low, -WIDEST_LIMIT), ANGLE_DECIMALS),
                     amb_rounded_json(fminf(high, WIDEST_LIMIT), ANGLE_DECIMALS));
}

json_t *amb_limits_json(amble_joint_kind kind, amble_vec3 low, amble_vec3 high) {
    if (kind != AMBLE_JOINT_BALL)
        return span_json(low.x, high.x);
    return json_pack("{so so so}", "x", span_json(low.x, high.x), "y", span_json(low.y, high.y),
                     "z", span_json(low.z, high.z));
}

json_t *amb_direction_json(amble_vec3 direction, Words words) {
    g_autoptr(json_t) list = amb_vec3_json(direction, LENGTH_DECIMALS);
    for (size_t i = 0; i < G_N_ELEMENTS(AXES); i++) {
        g_autoptr(json_t) axis = amb_vec3_json(AXES[i].direction, 0);
        if (json_equal(list, axis))
            return json_string(AXES[i].words[words]);
    }
    return g_steal_pointer(&list);
}

#include "io/scene/group.h"

enum {
    SIDE = 4, /* of a matrix */
    ITEMS = SIDE * SIDE
};

static const Field NUMBER = {.type = FIELD_FLOAT};

static bool read_numbers(const Reader *reader, const Place *list, size_t count, float *numbers) {
    for (size_t i = 0; i < count; i++) {
        Place item = amb_item(list, i);
        if (!amb_read_field(reader, &item, &NUMBER, &numbers[i]))
            return false;
    }
    return true;
}

static bool read_rows(const Reader *reader, const Place *place, float rows[SIDE][SIDE]) {
    size_t count = json_array_size(place->value);
    if (count == ITEMS) {
        float columns[ITEMS];
        if (!read_numbers(reader, place, ITEMS, columns))
            return false;
        for (int i = 0; i < ITEMS; i++)
            rows[i % SIDE][i / SIDE] = columns[i];
        return true;
    }
    if ((count != SIDE && count != SIDE - 1) || !json_is_array(json_array_get(place->value, 0)))
        return amb_refuse_type(reader, place,
                               "3 or 4 rows of 4 numbers, or 16 numbers in glTF's order");
    for (size_t i = 0; i < count; i++) {
        Place row = amb_item(place, i);
        if (json_array_size(row.value) != SIDE)
            return amb_refuse_type(reader, &row, "a row of 4 numbers");
        if (!read_numbers(reader, &row, SIDE, rows[i]))
            return false;
    }
    return true;
}

static bool read_matrix(const Reader *reader, const Place *place, amble_matrix *matrix) {
    float rows[SIDE][SIDE] = {[3] = {0, 0, 0, 1}};
    if (!read_rows(reader, place, rows))
        return false;
    memcpy(matrix->m, rows, sizeof matrix->m);
    return (rows[3][0] == 0 && rows[3][1] == 0 && rows[3][2] == 0 && rows[3][3] == 1) ||
           amb_refuse(reader, place,
                      "its last row is not 0, 0, 0, 1; the translation ends each of the first "
                      "three rows, or is "
                      "the 13th to 15th of 16 numbers");
}

static bool read_matrices(const Reader *reader, const Place *list, amble_scene_walker *walker) {
    if (list->value && json_array_size(list->value) == 0)
        return amb_refuse_type(reader, list, "a list of matrices");
    for (size_t i = 0; i < json_array_size(list->value); i++) {
        Place item = amb_item(list, i);
        if (!read_matrix(reader, &item, amble_scene_add_matrix(walker, NULL)))
            return false;
    }
    return true;
}

static bool read_mix(const Reader *reader, const Place *list, amble_scene_walker *walker) {
    if (list->value && !json_is_array(list->value))
        return amb_refuse_type(reader, list,
                               "a list, such as [{\"rig\": \"robot\", \"share\": 0.25}]");
    for (size_t i = 0; i < json_array_size(list->value); i++) {
        Place item = amb_item(list, i);
        amble_scene_mix *mix = amble_scene_add_mix(walker, NULL, 0, NULL);
        mix->has_style = json_object_get(item.value, "style");
        if (!amb_read_fields(reader, &item, amb_mix_fields, mix))
            return false;
    }
    return true;
}

bool amb_read_group(const Reader *reader, const Place *place, amble_scene_walker *walker) {
    if (!place->value)
        return true;
    if (!json_is_object(place->value))
        return amb_refuse_type(reader, place, "an object { \"count\": ... }");
    Place matrices = amb_member(place, "matrices"), mix = amb_member(place, "mix");
    if (!read_matrices(reader, &matrices, walker))
        return false;
    if (matrices.value) {
        walker->layout = AMBLE_LAYOUT_MATRICES;
        walker->count = walker->matrix_count;
    }
    if (!amb_read_fields(reader, place, amb_group_fields, walker))
        return false;
    if (!matrices.value && !json_object_get(place->value, "count"))
        return amb_refuse(reader, place, "the field \"count\" is missing");
    return read_mix(reader, &mix, walker);
}

/* Mutations of JSON's values, alone or inside a GLB. */
#include "fuzz/mutate.h"
#include "io/json.h"

#include <math.h>
#include <stdlib.h>

enum {
    TRIES = 64, /* to find a value of the same name as another */
    GLB_TEXT_LENGTH_AT = 12,
    GLB_TEXT_AT = 20,
    CHUNK_HEADER = 8,
};

/* Where a value is kept. An item of a list goes by the list's name. */
typedef struct Slot {
    json_t *parent, *value;
    const char *name;
    size_t index;
} Slot;

static void list_slots(json_t *parent, const char *parent_name, GArray *slots) {
    Slot slot = {.parent = parent, .name = parent_name};
    json_array_foreach(parent, slot.index, slot.value) {
        g_array_append_val(slots, slot);
        list_slots(slot.value, slot.name, slots);
    }
    json_object_foreach(parent, slot.name, slot.value) {
        g_array_append_val(slots, slot);
        list_slots(slot.value, slot.name, slots);
    }
}

static Slot any_slot(const Dice *dice, const GArray *slots) {
    return g_array_index(slots, Slot, roll(dice, slots->len));
}

static Slot namesake(const Dice *dice, const GArray *slots, Slot slot) {
    Slot other = any_slot(dice, slots);
    for (int i = 0; i < TRIES && !g_str_equal(other.name, slot.name); i++)
        other = any_slot(dice, slots);
    return other;
}

static json_t *number_for(double number) {
    bool is_whole = number == floor(number) && fabs(number) < 0x1p62;
    return is_whole ? json_integer((json_int_t)number) : json_real(number);
}

static json_t *any_value(const Dice *dice) {
    switch (roll(dice, 8)) {
    case 0:
        return json_null();
    case 1:
        return json_boolean(roll(dice, 2));
    case 2:
        return roll(dice, 2) ? json_array() : json_object();
    case 3:
        return json_pack("[fff]", another_number(dice, 0), another_number(dice, 1), 0.0);
    case 4:
        return json_string(roll(dice, 8) ? any_word(dice) : "");
    default:
        return number_for(another_number(dice, 1));
    }
}

static void put(Slot slot, json_t *value) {
    g_autofree char *name = g_strdup(slot.name);
    if (json_is_array(slot.parent))
        json_array_set_new(slot.parent, slot.index, value);
    else
        json_object_set_new(slot.parent, name, value);
}

static void take_out(Slot slot) {
    if (json_is_array(slot.parent))
        json_array_remove(slot.parent, slot.index);
    else
        json_object_del(slot.parent, slot.name);
}

/* Puts a copy of `other` beside it. */
static void add_beside(Slot slot, Slot other) {
    if (json_is_array(slot.parent))
        json_array_insert_new(slot.parent, slot.index, json_deep_copy(other.value));
    else
        json_object_set_new(slot.parent, other.name, json_deep_copy(other.value));
}

static void vary(const Dice *dice, Slot slot, Slot other) {
    if (json_is_number(slot.value))
        put(slot, number_for(another_number(dice, json_number_value(slot.value))));
    else if (json_is_string(slot.value) && roll(dice, 2))
        put(slot, json_string(any_word(dice)));
    else if (json_is_boolean(slot.value))
        put(slot, json_boolean(json_is_false(slot.value)));
    else if (json_is_object(slot.value) && json_is_object(other.value))
        json_object_update_new(slot.value, json_deep_copy(other.value));
    else
        put(slot, json_deep_copy(other.value));
}

static void mutate_slot(const Dice *dice, Slot slot, const GArray *donors) {
    Slot other = namesake(dice, donors, slot);
    switch (roll(dice, 12)) {
    case 0:
        take_out(slot);
        break;
    case 1:
        put(slot, any_value(dice));
        break;
    case 2:
        add_beside(slot, json_is_array(slot.parent) ? other : any_slot(dice, donors));
        break;
    case 3:
        json_object_set_new(json_is_object(slot.value) ? slot.value : slot.parent, any_word(dice),
                            any_value(dice));
        break;
    case 4:
        put(slot, json_deep_copy(other.value));
        break;
    default:
        vary(dice, slot, other);
    }
}

bool mutate_json(const Dice *dice, GString *file, const GString *donor) {
    g_autoptr(json_t) top = json_loadb(file->str, file->len, 0, NULL);
    g_autoptr(json_t) other =
        donor == file ? json_incref(top) : json_loadb(donor->str, donor->len, 0, NULL);
    g_autoptr(GArray) slots = g_array_new(FALSE, FALSE, sizeof(Slot));
    g_autoptr(GArray) donors = g_array_new(FALSE, FALSE, sizeof(Slot));
    list_slots(top, "", slots);
    list_slots(other, "", donors);
    if (slots->len == 0 || donors->len == 0)
        return false;
    mutate_slot(dice, any_slot(dice, slots), donors);
    char *text = json_dumps(top, JSON_COMPACT | JSON_REAL_PRECISION(10));
    if (text)
        g_string_assign(file, text);
    free(text);
    return true;
}

/* Its JSON, or NULL if it is not a GLB. */
static GString *text_of_glb(const GString *file) {
    uint32_t length;
    if (file->len < GLB_TEXT_AT || !g_str_has_prefix(file->str, "glTF"))
        return NULL;
    memcpy(&length, file->str + GLB_TEXT_LENGTH_AT, sizeof length);
    return length <= file->len - GLB_TEXT_AT ? g_string_new_len(file->str + GLB_TEXT_AT, length)
                                             : NULL;
}

static void set_word(GString *file, size_t at, size_t value) {
    memcpy(file->str + at, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
}

bool mutate_gltf(const Dice *dice, GString *file, const GString *donor) {
    g_autoptr(GString) text = text_of_glb(file);
    g_autoptr(GString) donor_text = donor == file ? NULL : text_of_glb(donor);
    if (!text)
        return mutate_json(dice, file, donor_text ? donor_text : donor);
    size_t length = text->len, data_at = MIN(GLB_TEXT_AT + length + CHUNK_HEADER, file->len);
    if (roll(dice, 4) == 0) {
        g_autoptr(GString) data = g_string_new_len(file->str + data_at, file->len - data_at);
        bool changed = mutate_binary(dice, data, data);
        memcpy(file->str + data_at, data->str, data->len);
        return changed;
    }
    if (!mutate_json(dice, text, donor == file ? text : donor_text ? donor_text : donor))
        return false;
    while (text->len % sizeof(uint32_t))
        g_string_append_c(text, ' ');
    g_string_erase(file, GLB_TEXT_AT, (gssize)length);
    g_string_insert_len(file, GLB_TEXT_AT, text->str, (gssize)text->len);
    set_word(file, GLB_TEXT_LENGTH_AT - sizeof(uint32_t), file->len);
    set_word(file, GLB_TEXT_LENGTH_AT, text->len);
    return true;
}

/* Styles: their ranges, their presets, and how they combine. */
#include "rig/style.h"

#include "base/error.h"
#include "base/lane.h"
#include "base/random.h"

typedef struct {
    const char *name;
    size_t offset;
    float low, high;
    bool is_factor;
    float variety; /* how far one walker of a crowd may differ */
} Field;

#define FIELD(name, ...)                                                                           \
    { #name, offsetof(amble_style, name), __VA_ARGS__ }

static const Field FIELDS[] = {
    FIELD(stride, 0.5f, 1.3f, true, 0.07f),   FIELD(step_height, 0.5f, 6, true, 0.3f),
    FIELD(stance_width, 0.5f, 2, true, 0.1f), FIELD(crouch, 0, 0.3f, false, 0),
    FIELD(bounce, 0, 3, true, 0.25f),         FIELD(sway, 0, 3, true, 0.25f),
    FIELD(lean, -20, 40, false, 2.5f),        FIELD(arm_swing, 0, 2.5f, true, 0.3f),
    FIELD(asymmetry, -1, 1, false, 0.08f),    FIELD(idle, 0, 2, false, 0),
};

static const struct {
    const char *name;
    float values[sizeof FIELDS / sizeof *FIELDS];
} PRESETS[] = {
    /* clang-format off */
    /*           stride height width crouch bounce sway lean  arms  limp  idle */
    {"natural", {1,     1,     1,    0,     1,     1,    0,   1,    0,    0}},
    {"relaxed", {1.08f, 0.8f,  1.2f, 0.01f, 1.3f,  1.6f, -5,  1.3f, 0,    1}},
    {"march",   {0.95f, 6,     0.9f, 0,     1.2f,  0.5f, -3,  2.3f, 0,    0}},
    {"sneak",   {1.1f,  3.5f,  1.2f, 0.14f, 0.3f,  1.2f, 28,  0.4f, 0,    0.5f}},
    {"heavy",   {0.95f, 2.2f,  2,    0.04f, 2.6f,  2,    8,   0.9f, 0,    1}},
    {"limp",    {0.85f, 0.8f,  1.4f, 0.01f, 1.2f,  1.6f, 9,   0.7f, 1,    0.5f}},
    /* clang-format on */
};

enum {
    FIELD_COUNT = sizeof FIELDS / sizeof *FIELDS,
    PRESET_COUNT = sizeof PRESETS / sizeof *PRESETS
};

static float value_of(const amble_style *style, const Field *field) {
    return *(const float *)((const char *)style + field->offset);
}

static void set_value(amble_style *style, const Field *field, float value) {
    *(float *)((char *)style + field->offset) = value;
}

const char *amble_style_name(int index) {
    return index >= 0 && index < PRESET_COUNT ? PRESETS[index].name : NULL;
}

bool amble_style_preset(const char *name, amble_style *style, amble_error *error) {
    for (int preset = 0; name && preset < PRESET_COUNT; preset++) {
        if (strcmp(name, PRESETS[preset].name) != 0)
            continue;
        amble_style known = amble_style_defaults();
        for (int i = 0; i < FIELD_COUNT; i++)
            set_value(&known, &FIELDS[i], PRESETS[preset].values[i]);
        return amb_write_sized(style, &known, "amble_style", error);
    }
    char names[128];
    amb_join_names(names, sizeof names, amble_style_name);
    return amb_fail(error, AMBLE_INVALID, "unknown style \"%s\": the presets are %s",
                    name ? name : "", names);
}

bool amb_read_style(amble_style *style, const amble_style *given, amble_error *error) {
    amble_style known = amble_style_defaults();
    if (!amb_read_sized(&known, given, "amble_style", error))
        return false;
    for (const Field *field = FIELDS; field < FIELDS + FIELD_COUNT; field++) {
        float value = value_of(&known, field);
        if (!(value >= field->low && value <= field->high))
            return amb_fail(error, AMBLE_INVALID, "the style's %s is %g, and must be from %g to %g",
                            field->name, (double)value, (double)field->low, (double)field->high);
    }
    *style = known;
    return true;
}

bool amble_style_check(const amble_style *style, amble_error *error) {
    amble_style known;
    return amb_read_style(&known, style, error);
}

amble_style amb_combine_styles(const amble_style *under, const amble_style *over) {
    amble_style both = amble_style_defaults();
    for (const Field *field = FIELDS; field < FIELDS + FIELD_COUNT; field++) {
        float a = value_of(under, field), b = value_of(over, field);
        set_value(&both, field, clamp(field->is_factor ? a * b : a + b, field->low, field->high));
    }
    return both;
}

amble_style amb_random_style(uint32_t seed) {
    amble_style style = amble_style_defaults();
    for (uint32_t i = 0; seed && i < FIELD_COUNT; i++)
        set_value(&style, &FIELDS[i],
                  value_of(&style, &FIELDS[i]) + FIELDS[i].variety * random_at(seed, i));
    return style;
}

#include "io/rig_file/material.h"
#include "io/rig_file/values.h"

static const amble_material PLAIN_GREY = {{0.7f, 0.7f, 0.7f}, 0, 0.6f, 0};

static bool is_hex_color(const char *text) {
    return text && g_regex_match_simple("^#[[:xdigit:]]{6}\\z", text, 0, 0);
}

static float hex_channel(const char *digits) {
    return (float)(g_ascii_xdigit_value(digits[0]) * 16 + g_ascii_xdigit_value(digits[1])) / 255;
}

static bool read_color(const Reader *reader, const Place *place, amble_color *color) {
    const char *hex = json_string_value(place->value);
    if (is_hex_color(hex)) {
        *color = (amble_color){hex_channel(hex + 1), hex_channel(hex + 3), hex_channel(hex + 5)};
        return true;
    }
    if (place->value && json_array_size(place->value) != 3)
        return amb_refuse_type(reader, place, "a colour such as \"#ff8800\" or [1, 0.5, 0]");
    Place r = amb_item(place, 0), g = amb_item(place, 1), b = amb_item(place, 2);
    return amb_read_range(reader, &r, 0, 1, &color->r) &&
           amb_read_range(reader, &g, 0, 1, &color->g) &&
           amb_read_range(reader, &b, 0, 1, &color->b);
}

bool amb_read_material(const Reader *reader, const Place *place, amble_material *material) {
    static const Field FIELDS[] = {{"color", .type = FIELD_APART},
                                   {"metallic", .type = FIELD_APART},
                                   {"roughness", .type = FIELD_APART},
                                   {"glow", .type = FIELD_APART},
                                   {0}};
    *material = PLAIN_GREY;
    if (!json_is_object(place->value))
        return read_color(reader, place, &material->color);
    Place color = amb_member(place, "color"), metallic = amb_member(place, "metallic"),
          roughness = amb_member(place, "roughness"), glow = amb_member(place, "glow");
    return amb_read_fields(reader, place, FIELDS, material) &&
           read_color(reader, &color, &material->color) &&
           amb_read_range(reader, &metallic, 0, 1, &material->metallic) &&
           amb_read_range(reader, &roughness, 0, 1, &material->roughness) &&
           amb_read_range(reader, &glow, 0, 1, &material->glow);
}

bool amb_paint_node(const Reader *reader, const Place *top, const Place *node,
                    amble_builder *builder) {
    Place given = amb_member(node, "material"), table = amb_member(top, "materials");
    if (!given.value)
        return true;
    Place described = given;
    const char *name = json_string_value(given.value);
    amble_material material;
    bool is_named = name && name[0] != '#';
    if (is_named && !table.value)
        return amb_refuse(reader, &given,
                          "there is no material \"%.64s\"; a colour is written as \"#ff8800\"",
                          name);
    if ((is_named && !amb_look_up(reader, &given, &table, "material", &described)) ||
        !amb_read_material(reader, &described, &material))
        return false;
    amble_paint(builder, material);
    return true;
}

#include "palette.h"

enum {
    ROW_ENTRIES = 512, /* as in shaders/body.glsl */
    ENTRY_TEXELS = 4,
    MOST_ENTRIES = 1 << 21, /* 128 MB */
};

Palette amb_palette_create(void) {
    Palette palette = {.texture = amb_texture_create(UNIT_PALETTE, GL_NEAREST, GL_CLAMP_TO_EDGE),
                       .entries = g_array_new(false, true, sizeof(PaletteEntry)),
                       .room = MIN(ROW_ENTRIES * (guint)amb_largest_texture(), MOST_ENTRIES)};
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return palette;
}

void amb_palette_destroy(Palette *palette) {
    glDeleteTextures(1, &palette->texture);
    g_array_unref(palette->entries);
}

guint amb_palette_add(Palette *palette, const amble_skin *skin, const amble_matrix *joints,
                      const Tint *tints) {
    guint first = palette->entries->len;
    g_array_set_size(palette->entries, first + skin->count);
    for (int i = 0; i < skin->count; i++)
        g_array_index(palette->entries, PaletteEntry, first + i) =
            (PaletteEntry){amble_matrix_multiply(&joints[skin->joints[i]], &skin->matrices[i]),
                           tints ? tints[skin->joints[i]] : (Tint){0}};
    return first;
}

void amb_palette_upload(Palette *palette) {
    guint rows = (palette->entries->len + ROW_ENTRIES - 1) / ROW_ENTRIES;
    if (rows == 0)
        return;
    g_array_set_size(palette->entries, rows * ROW_ENTRIES);
    amb_texture_bind(UNIT_PALETTE, palette->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, ROW_ENTRIES * ENTRY_TEXELS, (GLsizei)rows, 0,
                 GL_RGBA, GL_FLOAT, palette->entries->data);
}

#include "paint.h"

static void delete_texture(void *name) {
    glDeleteTextures(1, &(GLuint){GPOINTER_TO_UINT(name)});
}

Paints *amb_paints_create(void) {
    return g_hash_table_new_full(NULL, NULL, NULL, delete_texture);
}

void amb_paints_destroy(Paints *paints) {
    g_hash_table_unref(paints);
}

/* Takes every `step`th texel each way, for a texture that is larger than the driver's limit. */
static void fill_thinned(const amble_texture *texture, int step) {
    int width = (texture->width + step - 1) / step, height = (texture->height + step - 1) / step;
    uint8_t *pixels = g_malloc_n((size_t)width * height, 4);
    for (size_t y = 0; y < (size_t)height; y++)
        for (size_t x = 0; x < (size_t)width; x++)
            memcpy(&pixels[4 * (y * width + x)],
                   &texture->pixels[4 * (y * texture->width + x) * step], 4);
    amb_texture_fill(width, height, pixels);
    g_free(pixels);
}

static GLuint upload(const amble_texture *texture) {
    static const GLint WRAPS[] = {[AMBLE_WRAP_REPEAT] = GL_REPEAT,
                                  [AMBLE_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [AMBLE_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    GLuint name = amb_texture_create(UNIT_PAINT, GL_LINEAR_MIPMAP_LINEAR, WRAPS[texture->wrap_u]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, WRAPS[texture->wrap_v]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, texture->blocky ? GL_NEAREST : GL_LINEAR);
    int step = 1 + (MAX(texture->width, texture->height) - 1) / amb_largest_texture();
    if (step > 1)
        fill_thinned(texture, step);
    else
        amb_texture_fill(texture->width, texture->height, texture->pixels);
    return name;
}

/* No texture is a white one. */
static GLuint paint_of(Paints *paints, const amble_texture *texture) {
    GLuint name = GPOINTER_TO_UINT(g_hash_table_lookup(paints, texture));
    if (!name) {
        uint8_t white[] = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
        name = upload(texture ? texture : &(amble_texture){1, 1, .pixels = white});
        g_hash_table_insert(paints, (void *)texture, GUINT_TO_POINTER(name));
    }
    return name;
}

Look amb_look_of(Paints *paints, const amble_model *model, const amble_piece *piece) {
    Look look = {.options = piece->skin ? OPTION_SKINNED : 0};
    if (piece->two_sided)
        look.options |= OPTION_TWO_SIDED;
    if (piece->texture || model->meshes[piece->mesh]->colors) {
        look.options |= OPTION_PAINTED;
        look.texture = paint_of(paints, piece->texture);
    }
    if (piece->texture && piece->cutoff > 0)
        look.options |= OPTION_CUT_OUT;
    return look;
}

void amb_look_apply(Look look) {
    amb_texture_bind(UNIT_PAINT, look.texture);
    if (look.options & OPTION_TWO_SIDED)
        glDisable(GL_CULL_FACE);
    else
        glEnable(GL_CULL_FACE);
}

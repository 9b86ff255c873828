#include "io/asset/picture.h"

#include "io/asset/reference.h"
#include "io/inputs.h"

#include <webp/decode.h>

static const int MAX_SIDE = 16384;
static const size_t MAX_TEXELS = (size_t)1 << 29; /* of a whole model */
static const int CHANNELS = 4, BITS = 8;

static bool starts_with(GBytes *bytes, const char *signature) {
    return g_bytes_get_size(bytes) >= strlen(signature) &&
           memcmp(g_bytes_get_data(bytes, NULL), signature, strlen(signature)) == 0;
}

/* Naming the loader keeps out those, such as SVG's, that would open further files. */
static const char *format_of(GBytes *bytes, const char *name) {
    static const struct {
        const char *signature, *format;
    } FORMATS[] = {{"\x89PNG", "png"}, {"\xFF\xD8\xFF", "jpeg"}, {"RIFF", "webp"}, {"BM", "bmp"},
                   {"GIF8", "gif"},    {"II*", "tiff"},          {"MM", "tiff"}};
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++)
        if (starts_with(bytes, FORMATS[i].signature))
            return FORMATS[i].format;
    return name && amb_has_extension(name, ".tga") ? "tga" : NULL;
}

const char *amb_picture_type(GBytes *file) {
    return starts_with(file, "\x89PNG") ? "image/png" : "image/jpeg";
}

static void refuse_huge(GdkPixbufLoader *loader, int width, int height, bool *is_huge) {
    *is_huge = width > MAX_SIDE || height > MAX_SIDE;
    if (*is_huge)
        gdk_pixbuf_loader_set_size(loader, 0, 0); /* stops it */
}

static GdkPixbuf *decode_webp(GBytes *bytes, amble_error *error) {
    size_t size;
    const uint8_t *data = g_bytes_get_data(bytes, &size);
    int width, height; /* the format itself holds them under MAX_SIDE */
    g_autoptr(GdkPixbuf) pixels =
        WebPGetInfo(data, size, &width, &height)
            ? gdk_pixbuf_new(GDK_COLORSPACE_RGB, TRUE, BITS, width, height)
            : NULL;
    if (pixels &&
        WebPDecodeRGBAInto(data, size, gdk_pixbuf_get_pixels(pixels),
                           gdk_pixbuf_get_byte_length(pixels), gdk_pixbuf_get_rowstride(pixels)))
        return g_steal_pointer(&pixels);
    set_error(error, AMBLE_INVALID, "it is not a whole WebP picture");
    return NULL;
}

static GdkPixbuf *decode(GBytes *bytes, const char *format, amble_error *error) {
    if (g_str_equal(format, "webp"))
        return decode_webp(bytes, error);
    g_autoptr(GError) problem = NULL;
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type(format, &problem);
    bool is_huge = false;
    if (loader)
        g_signal_connect(loader, "size-prepared", G_CALLBACK(refuse_huge), &is_huge);
    if (loader && gdk_pixbuf_loader_write_bytes(loader, bytes, &problem) &&
        gdk_pixbuf_loader_close(loader, &problem) && !is_huge &&
        gdk_pixbuf_loader_get_pixbuf(loader))
        return g_object_ref(gdk_pixbuf_loader_get_pixbuf(loader));
    if (is_huge)
        set_error(error, AMBLE_LIMIT, "it is more than %d pixels across", MAX_SIDE);
    else
        set_error(error, AMBLE_INVALID, "%s", problem ? problem->message : "it is cut short");
    return NULL;
}

static GBytes *encode(GdkPixbuf *pixels) {
    char *data = NULL;
    size_t size = 0;
    if (!gdk_pixbuf_save_to_buffer(pixels, &data, &size, "png", NULL, "compression", "2", NULL))
        return NULL;
    return g_bytes_new_take(data, size);
}

GBytes *amb_encode_texture(const amble_texture *texture) {
    g_autoptr(GdkPixbuf) pixels =
        gdk_pixbuf_new_from_data(texture->pixels, GDK_COLORSPACE_RGB, TRUE, BITS, texture->width,
                                 texture->height, texture->width * CHANNELS, NULL, NULL);
    return encode(pixels);
}

Picture *amb_decode_picture(GBytes *bytes, const char *name, size_t *spent, amble_error *error) {
    const char *format = format_of(bytes, name);
    if (!format) {
        set_error(error, AMBLE_INVALID, "it is not a PNG, JPEG, WebP, BMP, GIF, TIFF or TGA");
        return NULL;
    }
    if (*spent >= MAX_TEXELS) {
        set_error(error, AMBLE_LIMIT, "the model's textures have %zu pixels already", MAX_TEXELS);
        return NULL;
    }
    g_autoptr(GdkPixbuf) pixels = decode(bytes, format, error);
    if (!pixels)
        return NULL;
    *spent += (size_t)gdk_pixbuf_get_width(pixels) * (size_t)gdk_pixbuf_get_height(pixels);
    /* A copy, since the bytes may map a file that is saved over while the model lives. */
    GBytes *file = g_str_equal(format, "png") || g_str_equal(format, "jpeg")
                       ? g_bytes_new(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes))
                       : encode(pixels);
    if (!file) {
        set_error(error, AMBLE_OUT_OF_MEMORY, "there is no memory for it");
        return NULL;
    }
    Picture *picture = g_new(Picture, 1);
    *picture = (Picture){g_steal_pointer(&pixels), file};
    return picture;
}

Picture *amb_load_picture(const Asset *asset, const char *reference, size_t *spent,
                          amble_error *error) {
    g_autofree char *path = amb_find_picture(asset->path, reference);
    if (!path) {
        set_error(error, AMBLE_INVALID, "it is missing");
        return NULL;
    }
    g_autoptr(GBytes) bytes = amb_map_input(path, error);
    return bytes ? amb_decode_picture(bytes, path, spent, error) : NULL;
}

void amb_note_picture(const Asset *asset, const char *reference) {
    g_autofree char *path = amb_find_picture(asset->path, reference);
    amb_note_input(path);
}

void amb_picture_destroy(void *picture) {
    Picture *self = picture;
    if (!self)
        return;
    g_object_unref(self->pixels);
    g_bytes_unref(self->file);
    g_free(self);
}

amble_texture *amb_add_texture(Asset *asset, const Picture *picture) {
    int width = gdk_pixbuf_get_width(picture->pixels);
    int height = gdk_pixbuf_get_height(picture->pixels);
    size_t channels = (size_t)gdk_pixbuf_get_n_channels(picture->pixels);
    size_t stride = (size_t)gdk_pixbuf_get_rowstride(picture->pixels);
    const uint8_t *from = gdk_pixbuf_read_pixels(picture->pixels);
    amble_texture *texture = g_new(amble_texture, 1);
    *texture = (amble_texture){
        .width = width, .height = height, .pixels = g_malloc((size_t)width * height * CHANNELS)};
    uint8_t *to = texture->pixels;
    for (int row = 0; row < height; row++) {
        for (int column = 0; column < width; column++, to += CHANNELS) {
            const uint8_t *texel = from + row * stride + column * channels;
            memcpy(to, texel, 3);
            to[3] = channels > 3 ? texel[3] : UINT8_MAX;
        }
    }
    g_ptr_array_add(asset->textures, texture);
    g_hash_table_insert(asset->pictures, texture, g_bytes_ref(picture->file));
    return texture;
}

#include "io/asset/picture.h"

#include "io/asset/reference.h"
#include "io/inputs.h"

#include <webp/decode.h>

static const int MAX_SIDE = 16384;
static const int CHANNELS = 4, BITS = 8;
static const int COPIES = 2; /* of its pixels: as they are decoded, and as a texture */

/* Naming the loader keeps out those, such as SVG's, that would open further files. */
static const char *format_of(GBytes *bytes, const char *name) {
    static const struct {
        const char *signature, *format;
    } FORMATS[] = {{"\x89PNG", "png"}, {"\xFF\xD8\xFF", "jpeg"}, {"RIFF", "webp"}, {"BM", "bmp"},
                   {"GIF8", "gif"},    {"II*", "tiff"},          {"MM", "tiff"}};
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++)
        if (amb_starts_with(bytes, FORMATS[i].signature))
            return FORMATS[i].format;
    return name && amb_has_extension(name, ".tga") ? "tga" : NULL;
}

const char *amb_picture_type(GBytes *file) {
    return amb_starts_with(file, "\x89PNG") ? "image/png" : "image/jpeg";
}

/* Counted before it is decoded, since a picture that then fails has had its time too. */
static bool spend(size_t *spent, int width, int height, amble_error *error) {
    size_t texels = (size_t)width * (size_t)height;
    if (width > MAX_SIDE || height > MAX_SIDE)
        return FAIL(error, AMBLE_LIMIT, "it is more than %d pixels across", MAX_SIDE);
    if (!amb_check_tally((Tally){.texels = (double)(*spent + texels)}, error) ||
        !amb_check_room((double)texels * CHANNELS * COPIES, error))
        return false;
    *spent += texels;
    return true;
}

static GdkPixbuf *decode_webp(GBytes *bytes, size_t *spent, amble_error *error) {
    size_t size;
    const uint8_t *data = g_bytes_get_data(bytes, &size);
    int width, height;
    bool has_size = WebPGetInfo(data, size, &width, &height);
    if (has_size && !spend(spent, width, height, error))
        return NULL;
    g_autoptr(GdkPixbuf) pixels =
        has_size ? gdk_pixbuf_new(GDK_COLORSPACE_RGB, TRUE, BITS, width, height) : NULL;
    if (pixels &&
        WebPDecodeRGBAInto(data, size, gdk_pixbuf_get_pixels(pixels),
                           gdk_pixbuf_get_byte_length(pixels), gdk_pixbuf_get_rowstride(pixels)))
        return g_steal_pointer(&pixels);
    set_error(error, AMBLE_INVALID, "it is not a whole WebP picture");
    return NULL;
}

typedef struct Gate {
    size_t *spent;
    amble_error *error;
    bool is_shut;
    double missing; /* pixels that are yet to come */
} Gate;

static void admit(GdkPixbufLoader *loader, int width, int height, Gate *gate) {
    gate->is_shut = !spend(gate->spent, width, height, gate->error);
    gate->missing = (double)width * height;
    if (gate->is_shut)
        gdk_pixbuf_loader_set_size(loader, 0, 0); /* stops it */
}

static void count_pixels(GdkPixbufLoader *loader, int x, int y, int width, int height, Gate *gate) {
    (void)loader, (void)x, (void)y;
    gate->missing -= (double)width * height;
}

/* Where a mark is last found in it, or -1. */
static ptrdiff_t last_place(GBytes *bytes, const char *mark) {
    size_t size, length = strlen(mark);
    const char *data = g_bytes_get_data(bytes, &size);
    ptrdiff_t at = (ptrdiff_t)size - (ptrdiff_t)length;
    while (at >= 0 && memcmp(data + at, mark, length) != 0)
        at--;
    return at;
}

/* GdkPixbuf gives as much of a picture as there is. These two may also cover it several times. */
static bool has_its_end(GBytes *bytes, const char *format) {
    if (g_str_equal(format, "png"))
        return last_place(bytes, "IEND\xAE\x42\x60\x82") >= 0;
    return !g_str_equal(format, "jpeg") || last_place(bytes, "\xFF\xD9") >= 0;
}

static GdkPixbuf *decode(GBytes *bytes, const char *format, size_t *spent, amble_error *error) {
    if (g_str_equal(format, "webp"))
        return decode_webp(bytes, spent, error);
    g_autoptr(GError) problem = NULL;
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type(format, &problem);
    Gate gate = {spent, error, .is_shut = false};
    if (loader) {
        g_signal_connect(loader, "size-prepared", G_CALLBACK(admit), &gate);
        g_signal_connect(loader, "area-updated", G_CALLBACK(count_pixels), &gate);
    }
    if (loader && gdk_pixbuf_loader_write_bytes(loader, bytes, &problem) &&
        gdk_pixbuf_loader_close(loader, &problem) && !gate.is_shut && gate.missing <= 0 &&
        has_its_end(bytes, format) && gdk_pixbuf_loader_get_pixbuf(loader))
        return g_object_ref(gdk_pixbuf_loader_get_pixbuf(loader));
    if (!gate.is_shut)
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
    /* The file is kept too, and many pictures may name the same one. */
    *spent += g_bytes_get_size(bytes) / CHANNELS;
    bool fits = spend(spent, 0, 0, error) && amb_check_room((double)g_bytes_get_size(bytes), error);
    g_autoptr(GdkPixbuf) pixels = fits ? decode(bytes, format, spent, error) : NULL;
    if (!pixels)
        return NULL;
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
    /* A TGA is known by its name alone, and a link's name says nothing of what it leads to. */
    g_autofree char *real = amb_real_path(path);
    return bytes ? amb_decode_picture(bytes, real, spent, error) : NULL;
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
    amble_error problem;
    if (!spend(&asset->texels, width, height, &problem)) {
        amb_asset_warn(asset, "a texture is left out: %s", problem.message);
        return NULL;
    }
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

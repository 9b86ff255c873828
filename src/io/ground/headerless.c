/* The height maps of terrain editors and game engines: little-endian samples, and nothing else. */
#include "io/ground/mapping.h"
#include "io/ground/source.h"

#include <math.h>

typedef struct Headerless {
    Source source;
    const char *data;
    Mapping mapping;
    size_t sample_size;
} Headerless;

static float sample_at(const char *data, size_t size) {
    uint32_t bits = 0;
    memcpy(&bits, data, size);
    bits = GUINT32_FROM_LE(bits);
    float real;
    memcpy(&real, &bits, sizeof real);
    return size == sizeof real ? real : (float)bits;
}

static bool read_row(Source *source, int row, int first, int count, float *values,
                     amble_error *error) {
    (void)error;
    Headerless *file = (Headerless *)source;
    const char *start = file->data + ((size_t)row * source->columns + first) * file->sample_size;
    amb_mapping_pass(&file->mapping, start);
    if (file->sample_size == sizeof(uint16_t))
        for (int i = 0; i < count; i++)
            values[i] = sample_at(start + i * sizeof(uint16_t), sizeof(uint16_t));
    else
        for (int i = 0; i < count; i++)
            values[i] = sample_at(start + i * sizeof(float), sizeof(float));
    return true;
}

static bool find_size(Headerless *file, size_t bytes, int given_columns, amble_error *error) {
    size_t samples = bytes / file->sample_size, bits = CHAR_BIT * file->sample_size;
    size_t columns = given_columns ? (size_t)given_columns : (size_t)llround(sqrt((double)samples));
    if (bytes % file->sample_size)
        return FAIL(error, AMBLE_INVALID,
                    "its %zu bytes are not a whole number of %zu-bit samples; it may be cut short",
                    bytes, bits);
    if (!given_columns && columns * columns != samples)
        return FAIL(error, AMBLE_INVALID,
                    "its %zu samples of %zu bits do not make a square; if it is whole, give its "
                    "number of columns",
                    samples, bits);
    if (samples % columns || samples / columns > INT_MAX)
        return FAIL(error, AMBLE_INVALID, "its %zu samples do not make rows of %zu columns",
                    samples, columns);
    file->source.columns = (int)columns;
    file->source.rows = (int)(samples / columns);
    return true;
}

amble_ground *amb_read_headerless(const Request *request, amble_error *error) {
    bool is_real = amb_has_extension(request->path, ".r32");
    Headerless file = {.source = {.format = is_real ? "headerless R32" : "headerless R16",
                                  .placement = UNPLACED,
                                  .white = is_real ? 1 : UINT16_MAX,
                                  .is_image = true,
                                  .no_data = NAN,
                                  .read = read_row},
                       .data = g_bytes_get_data(request->content, NULL),
                       .mapping = amb_mapping_of(request->content),
                       .sample_size = is_real ? sizeof(float) : sizeof(uint16_t)};
    if (!find_size(&file, g_bytes_get_size(request->content), request->def->columns, error))
        return NULL;
    return amb_sample_source(&file.source, request->def, request->facts, error);
}

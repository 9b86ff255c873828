#include "io/ground/length.h"

static const double PCRASTER_HEADER = 256; /* bytes */
/* A table may leave out its holes, so a few stray points can stand for a vast and empty grid. */
static const double TABLE_SAMPLES = 1e6, TABLE_SAMPLES_PER_BYTE = 100;

/* Places in a TGA's header. */
enum {
    TGA_TITLE_LENGTH = 0,
    TGA_HAS_PALETTE = 1,
    TGA_TYPE = 2,
    TGA_PALETTE_LENGTH = 5,
    TGA_PALETTE_BITS = 7,
    TGA_PIXEL_BITS = 16,
    TGA_HEADER = 18,
};

static const uint8_t TGA_PACKED = 0x08;  /* in the type */
static const uint8_t TGA_REPEATS = 0x80; /* in a packet's first byte, above its count less one */

static size_t bytes_for(uint8_t bits) {
    return ((size_t)bits + CHAR_BIT - 1) / CHAR_BIT;
}

/* Of a packed one that ends early, it can only say that it needs a byte more. */
static double tga_length(const uint8_t *data, size_t size, int64_t pixels) {
    if (size < TGA_HEADER)
        return TGA_HEADER;
    size_t colours = data[TGA_PALETTE_LENGTH] | (size_t)data[TGA_PALETTE_LENGTH + 1] << CHAR_BIT;
    size_t palette = data[TGA_HAS_PALETTE] ? colours * bytes_for(data[TGA_PALETTE_BITS]) : 0;
    size_t at = TGA_HEADER + data[TGA_TITLE_LENGTH] + palette;
    size_t pixel = bytes_for(data[TGA_PIXEL_BITS]);
    if (!(data[TGA_TYPE] & TGA_PACKED))
        return (double)at + (double)pixels * (double)pixel;
    while (pixels > 0 && at < size) {
        int64_t count = MIN(pixels, 1 + data[at] % TGA_REPEATS);
        at += 1 + pixel * (data[at] & TGA_REPEATS ? 1 : (size_t)count);
        pixels -= count;
    }
    return (double)at + (pixels > 0);
}

/* Bytes; or 0 where the driver finds a cut by itself. */
static double least_length(GDALDatasetH dataset, GBytes *content) {
    const char *driver = GDALGetDriverShortName(GDALGetDatasetDriver(dataset));
    int64_t pixels = (int64_t)GDALGetRasterXSize(dataset) * GDALGetRasterYSize(dataset);
    double samples = (double)pixels * GDALGetRasterCount(dataset) *
                     GDALGetDataTypeSizeBytes(GDALGetRasterDataType(GDALGetRasterBand(dataset, 1)));
    if (g_str_equal(driver, "TGA"))
        return tga_length(g_bytes_get_data(content, NULL), g_bytes_get_size(content), pixels);
    if (g_str_equal(driver, "PCRaster"))
        return PCRASTER_HEADER + samples;
    /* Its header gives no size of sample, so GDAL would guess a smaller one from the length. */
    if (g_str_equal(driver, "EHdr") && amb_has_extension(GDALGetDescription(dataset), ".flt"))
        return (double)pixels * sizeof(float);
    if (g_str_equal(driver, "netCDF"))
        return amb_starts_with(content, "CDF") ? samples : 0;
    const char *offset = GDALGetMetadataItem(dataset, "header_offset", "ENVI");
    const char *packing = GDALGetMetadataItem(dataset, "file_compression", "ENVI");
    if (g_str_equal(driver, "ENVI") && (!packing || g_str_equal(packing, "0")))
        return (offset ? g_ascii_strtod(offset, NULL) : 0) + samples;
    return 0;
}

static bool check_table_fills_grid(GDALDatasetH dataset, size_t size, amble_error *error) {
    int columns = GDALGetRasterXSize(dataset), rows = GDALGetRasterYSize(dataset);
    return (double)columns * rows <= TABLE_SAMPLES + TABLE_SAMPLES_PER_BYTE * (double)size ||
           FAIL(error, AMBLE_LIMIT,
                "its points would leave nearly all of a grid of %d x %d empty; one of them may "
                "have a wrong x or y",
                columns, rows);
}

bool amb_check_raster_length(GDALDatasetH dataset, GBytes *content, amble_error *error) {
    size_t size = g_bytes_get_size(content);
    if (g_str_equal(GDALGetDriverShortName(GDALGetDatasetDriver(dataset)), "XYZ"))
        return check_table_fills_grid(dataset, size, error);
    double least = least_length(dataset, content);
    return (double)size >= least ||
           FAIL(error, AMBLE_INVALID,
                "it is cut short: it has %zu bytes, and its samples need at least %.0f", size,
                least);
}

#include "fuzz/rasters.h"
#include "io/ground/session.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

enum {
    TALLEST = 9
};

static int height_at(int index) {
    return 1 + index % TALLEST;
}

/* ---- Through GDAL ---------------------------------------------------------------------------- */

static GDALDatasetH create_source(int side, GDALDataType type) {
    g_autofree int *heights = g_new(int, (size_t)side *side);
    for (int i = 0; i < side * side; i++)
        heights[i] = height_at(i);
    GDALDatasetH source = GDALCreate(GDALGetDriverByName("MEM"), "", side, side, 1, type, NULL);
    assert_int_equal(GDALRasterIO(GDALGetRasterBand(source, 1), GF_Write, 0, 0, side, side, heights,
                                  side, side, GDT_Int32, 0, 0),
                     CE_None);
    return source;
}

static void copy_and_close(GDALDatasetH source, const char *driver, const char *path) {
    /* Terragen needs the range ahead of the samples, and the rest ignore it. */
    char *range[] = {"MINUSERPIXELVALUE=0", "MAXUSERPIXELVALUE=10", NULL};
    GDALDatasetH copy =
        GDALCreateCopy(GDALGetDriverByName(driver), path, source, FALSE, range, NULL, NULL);
    if (!copy)
        fail_msg("%s: %s", path, CPLGetLastErrorMsg());
    GDALClose(copy);
    GDALClose(source);
}

void write_raster(const char *driver, const char *path, GDALDataType type) {
    static const char *const MAPS_ONLY[] = {"USGSDEM", "SIGDEM", "BAG", "Terragen", NULL};
    G_GNUC_UNUSED g_auto(GdalSession) session = amb_gdal_begin();
    GDALDatasetH source = create_source(RASTER_SIDE, type);
    GDALSetGeoTransform(source, (double[]){500000, 2, 0, 4000000, 0, -2});
    if (g_strv_contains(MAPS_ONLY, driver))
        GDALSetProjection(source, "EPSG:32613");
    copy_and_close(source, driver, path);
}

void write_degree_tile(const char *driver, const char *path, int side) {
    G_GNUC_UNUSED g_auto(GdalSession) session = amb_gdal_begin();
    GDALDatasetH source = create_source(side, GDT_Int16);
    double cell = 1.0 / (side - 1);
    GDALSetGeoTransform(source, (double[]){7 - cell / 2, cell, 0, 47 + cell / 2, 0, -cell});
    GDALSetProjection(source, "EPSG:4326");
    copy_and_close(source, driver, path);
}

/* ---- Byte by byte ---------------------------------------------------------------------------- */

static void save(const char *path, const void *bytes, size_t size) {
    assert_true(
        g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0644, NULL));
}

static uint32_t bits_of(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

/* With a title, which the samples come after. */
static GString *start_tga(uint8_t type) {
    enum {
        HEADER = 18
    };
    const char *title = "hills";
    uint8_t header[HEADER] = {[0] = (uint8_t)strlen(title),
                              [2] = type,
                              [12] = RASTER_SIDE,
                              [14] = RASTER_SIDE,
                              [16] = CHAR_BIT};
    return g_string_append(g_string_new_len((const char *)header, HEADER), title);
}

void write_tga(const char *path) {
    const uint8_t grey = 3;
    g_autoptr(GString) file = start_tga(grey);
    for (int i = 0; i < RASTER_SAMPLES; i++)
        g_string_append_c(file, (char)height_at(i));
    save(path, file->str, file->len);
}

void write_packed_tga(const char *path) {
    const uint8_t packed_grey = 11;
    const char *four_alike = "\x83\x07", *two_unlike = "\x01\x02\x03";
    g_autoptr(GString) file = start_tga(packed_grey);
    for (int row = 0; row < RASTER_SIDE; row++)
        g_string_append(g_string_append(file, four_alike), two_unlike);
    save(path, file->str, file->len);
}

static void append_little_endian(GString *file, uint32_t word) {
    word = GUINT32_TO_LE(word);
    g_string_append_len(file, (const char *)&word, sizeof word);
}

static void append_tag(GString *file, const char *name, const uint32_t *words, size_t count) {
    g_string_append_printf(file, "%c%s", (char)strlen(name), name);
    append_little_endian(file, (uint32_t)(count * sizeof *words));
    for (size_t i = 0; i < count; i++)
        append_little_endian(file, words[i]);
}

void write_leveller(const char *path) {
    const uint32_t side = RASTER_SIDE;
    uint32_t heights[RASTER_SAMPLES];
    for (int i = 0; i < RASTER_SAMPLES; i++)
        heights[i] = bits_of((float)height_at(i));
    g_autoptr(GString) file = g_string_new("trrn\6"); /* and its version */
    append_tag(file, "hf_w", &side, 1);
    append_tag(file, "hf_b", &side, 1);
    append_tag(file, "hf_data", heights, RASTER_SAMPLES);
    save(path, file->str, file->len);
}

/* Lines of fixed width. Each starts with the sheet's code, and heights are in tenths of a metre. */
void write_japanese_dem(const char *path) {
    const int header_columns = 1009;
    const char *sheet = "533900", *years = "199019901990";
    const char *south_west = "03500001390000", *north_east = "03501001390100";
    g_autofree char *header = g_strdup_printf("%s25000%s%03d%03d%s%s", sheet, years, RASTER_SIDE,
                                              RASTER_SIDE, south_west, north_east);
    g_autoptr(GString) file = g_string_new(NULL);
    g_string_printf(file, "%-*s\r\n", header_columns, header);
    for (int row = 0; row < RASTER_SIDE; row++) {
        g_string_append_printf(file, "%s%03d", sheet, row + 1);
        for (int column = 0; column < RASTER_SIDE; column++)
            g_string_append_printf(file, "%05d", 10 * height_at(row * RASTER_SIDE + column));
        g_string_append(file, "\r\n");
    }
    save(path, file->str, file->len);
}

/* Arc/Info's numbers are all big-endian. */
static void put_integer(uint8_t *at, uint32_t number) {
    number = GUINT32_TO_BE(number);
    memcpy(at, &number, sizeof number);
}

static void put_double(uint8_t *at, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    bits = GUINT64_TO_BE(bits);
    memcpy(at, &bits, sizeof bits);
}

static void save_four_doubles(const char *path, const double numbers[4]) {
    uint8_t file[4 * sizeof(double)];
    for (size_t i = 0; i < 4; i++)
        put_double(file + i * sizeof(double), numbers[i]);
    save(path, file, sizeof file);
}

/* One block of floats, a metre apart. */
static void write_arc_info_header(void) {
    enum {
        CELL_TYPE = 16,
        CELL_X = 256,
        CELL_Y = 264,
        BLOCKS_ACROSS = 288,
        BLOCKS_DOWN = 292,
        BLOCK_COLUMNS = 296,
        BLOCK_ROWS = 304,
        SIZE = 308
    };
    const uint32_t floats = 2;
    uint8_t file[SIZE] = "GRID1.2";
    put_integer(file + CELL_TYPE, floats);
    put_double(file + CELL_X, 1);
    put_double(file + CELL_Y, 1);
    put_integer(file + BLOCKS_ACROSS, 1);
    put_integer(file + BLOCKS_DOWN, 1);
    put_integer(file + BLOCK_COLUMNS, RASTER_SIDE);
    put_integer(file + BLOCK_ROWS, RASTER_SIDE);
    save("hdr.adf", file, sizeof file);
}

/* The block and its index. Lengths and offsets are counted in words of two bytes. */
static void write_arc_info_block(void) {
    enum {
        WORD = 2,
        FILE_LENGTH = 24,
        HEADER = 100,
        BLOCK = RASTER_SAMPLES * sizeof(float)
    };
    uint8_t index[HEADER + 2 * sizeof(uint32_t)] = "\0\0\x27\x0A\xFF\xFF";
    put_integer(index + FILE_LENGTH, sizeof index / WORD);
    put_integer(index + HEADER, HEADER / WORD);
    put_integer(index + HEADER + sizeof(uint32_t), BLOCK / WORD);
    save("w001001x.adf", index, sizeof index);

    uint8_t samples[HEADER + WORD + BLOCK] = {[HEADER + 1] = BLOCK / WORD};
    for (int i = 0; i < RASTER_SAMPLES; i++)
        put_integer(samples + HEADER + WORD + i * sizeof(float), bits_of((float)height_at(i)));
    save("w001001.adf", samples, sizeof samples);
}

void write_arc_info_grid(void) {
    write_arc_info_header();
    write_arc_info_block();
    save_four_doubles("dblbnd.adf", (double[]){0, 0, RASTER_SIDE, RASTER_SIDE});
    save_four_doubles("sta.adf", (double[]){1, TALLEST, 5, 2.6}); /* range, mean and deviation */
}

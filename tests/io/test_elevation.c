/* Images, headerless files and GDAL's formats as elevation, and the options for reading them. */
#include "scratch.h"

#include <gdal.h>
#include <ogr_srs_api.h>

enum {
    COLUMNS = 41,
    ROWS = 31,
    SAMPLES = COLUMNS * ROWS
};

static amble_ground_file_def options;
static amble_elevation facts;

static float shade_at(int column, int row) {
    return (float)(1500 * column + row);
}

/* In memory, with `shade_at` modulo `modulus` in every band. */
static GDALDatasetH picture(GDALDataType type, int bands, int modulus) {
    GDALDatasetH made =
        GDALCreate(GDALGetDriverByName("MEM"), "", COLUMNS, ROWS, bands, type, NULL);
    int values[SAMPLES];
    for (int i = 0; i < SAMPLES; i++)
        values[i] = (int)shade_at(i % COLUMNS, i / COLUMNS) % modulus;
    for (int band = 1; band <= bands; band++)
        assert_int_equal(GDALRasterIO(GDALGetRasterBand(made, band), GF_Write, 0, 0, COLUMNS, ROWS,
                                      values, COLUMNS, ROWS, GDT_Int32, 0, 0),
                         CE_None);
    return made;
}

static GDALDatasetH map_of(GDALDataType type, int modulus, double step_north) {
    GDALDatasetH made = picture(type, 1, modulus);
    GDALSetGeoTransform(made, (double[]){5000, 2, 0, 7000, 0, step_north});
    return made;
}

static void save(GDALDatasetH made, const char *driver, const char *path) {
    GDALDatasetH file =
        GDALCreateCopy(GDALGetDriverByName(driver), path, made, 0, NULL, NULL, NULL);
    assert_non_null(file);
    GDALClose(file);
    GDALClose(made);
}

static amble_ground *try_reading(const char *path) {
    facts = (amble_elevation){.size = sizeof facts};
    options.size = sizeof options;
    amble_ground *ground = amble_read_elevation(path, &options, &facts, &error);
    options = amble_ground_file_defaults();
    return ground;
}

/* It lasts until the next. */
static const amble_grid *grid_in(const char *path) {
    static amble_ground *last;
    amble_ground_destroy(last);
    last = try_reading(path);
    assert_done(last);
    return amble_ground_grid(last);
}

static float height_at(const amble_grid *grid, int column, int row) {
    return grid->heights[row * grid->columns + column];
}

static void write_r16(const char *path, size_t bytes) {
    uint16_t values[SAMPLES];
    for (int i = 0; i < SAMPLES; i++)
        values[i] = GUINT16_TO_LE((uint16_t)shade_at(i % COLUMNS, i / COLUMNS));
    assert_true(g_file_set_contents(path, (const char *)values, (gssize)bytes, NULL));
}

static GDALRasterBandH band_of(GDALDatasetH made) {
    return GDALGetRasterBand(made, 1);
}

TEST(bytes_may_be_signed) {
    GDALDatasetH made = map_of(GDT_Byte, 256, -2);
    GDALSetMetadataItem(band_of(made), "PIXELTYPE", "SIGNEDBYTE", "IMAGE_STRUCTURE");
    save(made, "GTiff", "a.tif");
    assert_near(height_at(grid_in("a.tif"), 1, 0), 1500 % 256 - 256, 0);
}

TEST(heights_may_be_in_centimetres) {
    GDALDatasetH made = map_of(GDT_Float32, 65536, -2);
    GDALSetRasterUnitType(band_of(made), "Centimetres");
    save(made, "GTiff", "a.tif");
    assert_near(height_at(grid_in("a.tif"), 1, 0), 15, 1e-5);
}

TEST(infinity_may_mark_holes) {
    GDALDatasetH made = map_of(GDT_Float32, 65536, -2);
    GDALSetRasterNoDataValue(band_of(made), -INFINITY);
    assert_int_equal(GDALRasterIO(band_of(made), GF_Write, 1, 0, 1, 1, &(float){-INFINITY}, 1, 1,
                                  GDT_Float32, 0, 0),
                     CE_None);
    save(made, "GTiff", "a.tif");
    assert_true(isnan(height_at(grid_in("a.tif"), 1, 0)));
}

TEST(what_gdal_says_must_be_numbers) {
    GDALDatasetH made = map_of(GDT_Float32, 65536, -2);
    GDALSetRasterScale(band_of(made), INFINITY);
    save(made, "GTiff", "a.tif");
    assert_null(try_reading("a.tif"));
    assert_non_null(strstr(error.message, "the scale or the offset"));
    save(map_of(GDT_Float32, 65536, NAN), "GTiff", "b.tif");
    assert_null(try_reading("b.tif"));
    assert_non_null(strstr(error.message, "its place on the map"));
}

TEST(sixteen_bits_stay_sixteen) {
    save(picture(GDT_UInt16, 1, 65536), "PNG", "grey.png");
    save(picture(GDT_UInt16, 3, 65536), "PNG", "rgb.PNG");
    save(picture(GDT_UInt16, 1, 65536), "GTiff", "unplaced.tif");
    write_r16("h.R16", SAMPLES * sizeof(uint16_t));
    static const char *const NAMES[] = {"grey.png", "rgb.PNG", "unplaced.tif", "h.R16"};
    for (int i = 0; i < 4; i++) {
        options = (amble_ground_file_def){
            .cell_x = 0.5, .cell_z = 2, .low = -10, .high = 65525, .columns = i == 3 ? COLUMNS : 0};
        const amble_grid *grid = grid_in(NAMES[i]);
        assert_true(grid->columns == COLUMNS && grid->cell_x == 0.5 && grid->cell_z == 2);
        for (int k = 0; k < SAMPLES; k++)
            assert_near(grid->heights[k], shade_at(k % COLUMNS, k / COLUMNS) - 10, 0);
        assert_true(facts.is_image && facts.least == 0 && facts.greatest == 60030);
    }
}

TEST(an_image_is_a_tenth_as_high_as_it_is_long) {
    save(picture(GDT_Byte, 1, 256), "PNG", "h.png");
    const amble_grid *grid = grid_in("h.png");
    assert_true(grid->cell_x == 1 && grid->lowest == 0 && grid->highest == 4);
    options = (amble_ground_file_def){.cell_x = 3, .height_scale = 2, .window = {1, 0, 2, 2}};
    grid = grid_in("h.png");
    assert_near(grid->heights[0], 1500 % 256 / 255.0 * 24, 1e-5);
}

TEST(transparency_makes_holes_and_a_palette_gives_shades) {
    save(picture(GDT_Byte, 4, 256), "PNG", "alpha.png");
    const amble_grid *grid = grid_in("alpha.png");
    assert_true(isnan(height_at(grid, 0, 0)) && height_at(grid, 0, 1) > 0 && facts.least == 1);

    GDALDatasetH made = picture(GDT_Byte, 1, 3);
    GDALColorTableH palette = GDALCreateColorTable(GPI_RGB);
    for (short i = 0; i < 3; i++)
        GDALSetColorEntry(palette, i,
                          &(GDALColorEntry){(short)(255 - 51 * i), 0, 0, i < 2 ? 255 : 0});
    GDALSetRasterColorTable(GDALGetRasterBand(made, 1), palette);
    GDALDestroyColorTable(palette);
    save(made, "PNG", "palette.png");
    options = (amble_ground_file_def){.high = 5};
    grid = grid_in("palette.png");
    assert_true(height_at(grid, 0, 0) == 5 && height_at(grid, 0, 1) == 4);
    assert_true(isnan(height_at(grid, 0, 2)));
}

TEST(other_formats_give_their_heights_and_cells) {
    static const char *const FORMATS[][2] = {
        {"EHdr", "a.bil"},    {"ENVI", "b.raw"},    {"HFA", "c.img"},  {"BT", "d.bt"},
        {"GSBG", "e.grd"},    {"SAGA", "f.sdat"},   {"XYZ", "g.xyz"},  {"netCDF", "h.nc"},
        {"AAIGrid", "i.asc"}, {"GS7BG", "j.grd"},   {"RST", "k.rst"},  {"GSAG", "l.grd"},
        {"GPKG", "m.gpkg"},   {"RRASTER", "n.grd"}, {"ZMap", "o.dat"}, {"SIGDEM", "p.sigdem"},
        {"BAG", "q.bag"},     {"HF2", "r.hf2"}};
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        GDALDatasetH made = map_of(GDT_Float32, 9000, -2);
        OGRSpatialReferenceH utm = OSRNewSpatialReference(NULL);
        assert_int_equal(OSRImportFromEPSG(utm, 32615), OGRERR_NONE);
        GDALSetSpatialRef(made, utm);
        OSRDestroySpatialReference(utm);
        save(made, FORMATS[i][0], FORMATS[i][1]);
        const amble_grid *grid = grid_in(FORMATS[i][1]);
        assert_true(grid->columns == COLUMNS && grid->rows == ROWS && !facts.is_image);
        assert_near(grid->cell_x, 2, 1e-6);
        assert_near(grid->cell_z, 2, 1e-6);
        assert_near(height_at(grid, 5, 7), shade_at(5, 7), 0);
    }
}

TEST(a_jpeg_2000_is_a_map_only_if_it_says_where_it_lies) {
    save(map_of(GDT_UInt16, 9000, -2), "JP2OpenJPEG", "map.jp2");
    assert_near(grid_in("map.jp2")->cell_x, 2, 1e-6);
    assert_false(facts.is_image);
    save(picture(GDT_UInt16, 1, 9000), "JP2OpenJPEG", "picture.jp2");
    assert_int_equal(grid_in("picture.jp2")->columns, COLUMNS);
    assert_true(facts.is_image);
}

TEST(a_window_and_a_step_pick_samples_from_the_north_west) {
    save(map_of(GDT_Float32, 65536, -3), "GTiff", "north.tif");
    CPLPushErrorHandler(CPLQuietErrorHandler); /* it warns of oblong cells */
    save(map_of(GDT_Float32, 65536, -3), "AAIGrid", "north.asc");
    CPLPopErrorHandler();
    save(map_of(GDT_Float32, 65536, 3), "GTiff", "south.tif");
    static const char *const NAMES[] = {"north.tif", "north.asc", "south.tif"};
    for (int i = 0; i < 3; i++) {
        options = (amble_ground_file_def){.window = {10, 4, 11, 0}, .step = 4};
        const amble_grid *grid = grid_in(NAMES[i]);
        assert_true(grid->columns == 3 && grid->rows == 7 && facts.columns == COLUMNS);
        assert_true(grid->cell_x == 8 && grid->cell_z == 12);
        for (int k = 0; k < 21; k++) {
            int row = 4 + k / 3 * 4;
            assert_near(grid->heights[k], shade_at(10 + k % 3 * 4, i < 2 ? row : ROWS - 1 - row),
                        0);
        }
    }
}

TEST(a_piece_of_a_file_that_is_too_large_can_be_read) {
    char *sparse[] = {"SPARSE_OK=YES", "TILED=YES", "BIGTIFF=YES", NULL};
    GDALDatasetH file =
        GDALCreate(GDALGetDriverByName("GTiff"), "huge.tif", 60000, 60000, 1, GDT_Float32, sparse);
    assert_int_equal(GDALRasterIO(GDALGetRasterBand(file, 1), GF_Write, 50001, 40002, 1, 1,
                                  &(float){7}, 1, 1, GDT_Float32, 0, 0),
                     CE_None);
    GDALClose(file);
    assert_refused(try_reading("huge.tif"), "60000 x 60000 samples are too many");
    options.window = (amble_window){50000, 40000, 100, 100};
    assert_near(height_at(grid_in("huge.tif"), 1, 2), 7, 0);

    put("huge.asc", "ncols 4\nnrows 99999999\ncellsize 1\n1 2 3 4\n5 6 7 8\n");
    options.window = (amble_window){1, 0, 2, 2};
    assert_near(height_at(grid_in("huge.asc"), 1, 1), 7, 0);
}

/* A slope of one shade in five samples, then a cliff. */
TEST(smoothing_takes_out_terraces_and_leaves_edges) {
    g_autoptr(GString) text = g_string_new("ncols 80\nnrows 3\ncellsize 1\n");
    for (int i = 0; i < 240; i++)
        g_string_append_printf(text, "%d%c", i % 80 < 60 ? i % 80 / 5 : 99,
                               i % 80 < 79 ? ' ' : '\n');
    put("g.asc", text->str);
    options.smooth = 20;
    const amble_grid *grid = grid_in("g.asc");
    for (int column = 10; column < 50; column++)
        assert_near(height_at(grid, column, 1), (column - 2) / 5.0, 0.03);
    assert_true(height_at(grid, 59, 1) == 11 && height_at(grid, 60, 1) == 99);
    put("g.asc", "ncols 2\nnrows 2\ncellsize 1\n1 2.5 3 4\n");
    options.smooth = 1;
    assert_refused(try_reading("g.asc"), "no terraces to smooth");
}

TEST(options_that_do_not_suit_a_file_are_refused) {
    save(map_of(GDT_Float32, 9000, -3), "GTiff", "g.tif");
    static const struct {
        amble_ground_file_def def;
        const char *cause;
    } CASES[] = {
        {{.window = {40, 0, 2, 2}}, "g.tif: the window goes past its 41 columns"},
        {{.window = {0, -1, 2, 2}}, "negative"},
        {{.step = 31}, "leave 1 of its 31 rows"},
        {{.high = 5}, "takes a height scale and no range"},
        {{.low = 5}, "the range must rise"},
        {{.cell_x = NAN}, "the cell size must be"},
        {{.columns = 41}, "its own number of columns"},
        {{.scale = 2}, "for levels"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        options = CASES[i].def;
        assert_refused(try_reading("g.tif"), CASES[i].cause);
    }
}

TEST(bad_files_are_refused_by_their_cause) {
    write_r16("h.r16", 99);
    assert_refused(try_reading("h.r16"), "h.r16: its 99 bytes are not a whole number of 16-bit");
    write_r16("h.r16", 100);
    assert_refused(try_reading("h.r16"), "do not make a square");
    options.columns = 7;
    assert_refused(try_reading("h.r16"), "do not make rows of 7");

    save(picture(GDT_UInt16, 1, 65536), "PNG", "h.png");
    size_t size;
    g_autofree char *png = content_of("h.png", &size);
    assert_true(g_file_set_contents("h.png", png, (gssize)size / 2, NULL));
    assert_refused(try_reading("h.png"), "cut short or damaged");

    GDALDatasetH photo = picture(GDT_Byte, 3, 256);
    GDALSetGeoTransform(photo, (double[]){5000, 2, 0, 7000, 0, -2});
    for (int band = 0; band < 3; band++)
        GDALSetRasterColorInterpretation(GDALGetRasterBand(photo, band + 1), GCI_RedBand + band);
    save(photo, "GTiff", "photo.tif");
    assert_refused(try_reading("photo.tif"), "colour picture");
}

/* This program has every driver, as one that embeds amble may. */
TEST(a_file_that_names_another_is_not_followed) {
    save(map_of(GDT_Float32, 9000, -3), "GTiff", "g.tif");
    static const char LINK[] = "<VRTDataset rasterXSize='41' rasterYSize='31'><VRTRasterBand "
                               "dataType='Float32' band='1'><SimpleSource><SourceFilename>g.tif"
                               "</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>";
    put("link.vrt", LINK);
    put("link.tif", LINK);
    assert_refused(try_reading("link.vrt"), "does not follow");
    assert_refused(try_reading("link.tif"), "it is not a GeoTIFF");
}

int main(void) {
    GDALAllRegister();
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(bytes_may_be_signed),
        SCRATCH_TEST(heights_may_be_in_centimetres),
        SCRATCH_TEST(infinity_may_mark_holes),
        SCRATCH_TEST(what_gdal_says_must_be_numbers),
        SCRATCH_TEST(sixteen_bits_stay_sixteen),
        SCRATCH_TEST(an_image_is_a_tenth_as_high_as_it_is_long),
        SCRATCH_TEST(transparency_makes_holes_and_a_palette_gives_shades),
        SCRATCH_TEST(other_formats_give_their_heights_and_cells),
        SCRATCH_TEST(a_jpeg_2000_is_a_map_only_if_it_says_where_it_lies),
        SCRATCH_TEST(a_window_and_a_step_pick_samples_from_the_north_west),
        SCRATCH_TEST(a_piece_of_a_file_that_is_too_large_can_be_read),
        SCRATCH_TEST(smoothing_takes_out_terraces_and_leaves_edges),
        SCRATCH_TEST(options_that_do_not_suit_a_file_are_refused),
        SCRATCH_TEST(bad_files_are_refused_by_their_cause),
        SCRATCH_TEST(a_file_that_names_another_is_not_followed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

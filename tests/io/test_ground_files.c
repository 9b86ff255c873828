/* Reading and writing elevation files. */
#include "scratch.h"

#include <cpl_conv.h>
#include <gdal.h>
#include <gdal_frmts.h>
#include <ogr_srs_api.h>
#include <unistd.h>

#define SIZE "ncols 3\nnrows 2\n"
#define CORNER "xllcorner 10\nyllcorner 60\n"
#define HEADER SIZE CORNER "cellsize 0.5\n"
#define BODY "1 2.5 -3\n40 -9999 6\n"

enum {
    COLUMNS = 3,
    ROWS = 2
};
static const float HEIGHTS[ROWS * COLUMNS] = {1, 2.5f, -3, 40, NAN, 6};

static void assert_reads(const char *path, double cell_x, double cell_z, double height_scale) {
    amble_ground *ground = amble_read_ground(path, NULL, &error);
    assert_done(ground);
    const amble_grid *grid = amble_ground_grid(ground);
    assert_true(grid->columns == COLUMNS && grid->rows == ROWS);
    assert_near(grid->cell_x, cell_x, cell_x * 1e-4);
    assert_near(grid->cell_z, cell_z, cell_z * 1e-4);
    for (size_t i = 0; i < COUNT_OF(HEIGHTS); i++) {
        if (isnan(HEIGHTS[i]))
            assert_true(isnan(grid->heights[i]));
        else
            assert_near(grid->heights[i], (float)(HEIGHTS[i] * height_scale), 0);
    }
    amble_ground_destroy(ground);
}

TEST(ascii_grids_read_alike_however_they_were_saved) {
    static const char *const FORMS[] = {
        HEADER "NODATA_value -9999\n" BODY,
        HEADER BODY,
        " nrows 2.0\n ncols 3e0\n cellsize 0.5\n" BODY,
        "\xEF\xBB\xBF" HEADER BODY,
        "\n  " HEADER "\n" BODY "\n\n",
        "NCOLS\t3\r\nNROWS\t2\r\nXLLCENTER\t0\r\nYLLCENTER\t0\r\nCELLSIZE\t.5\r\n"
        "1\t2.5\t-3\r\n40\t-9999\t6",
        "ncols 3\rnrows 2\rxllcorner 0\ryllcorner 0\rcellsize 0.5\r1 2.5 -3\r40 -9999 6\r",
        SIZE CORNER "cellsize 0,5\n1 2,5 -3,0\n40 -9999 6\n",
        SIZE CORNER "dx 5e-1\ndy 0.5\n+1 25E-1 -3 4e1\n-9999 6\n",
        "ncols;3;\r\nnrows;2;\r\ncellsize;0,5;\r\n1;2,5;-3\r\n40;-9999;6\r\n;;\r\n",
        "ncols,3,\r\nnrows,2,\r\ncellsize,0.5,\r\n1,2.5,-3\r\n40,-9999,6\r\n",
        HEADER "NODATA_value 255\n1 2.500 -3\n40 255 6\n",
        HEADER "NODATA_value -nan\n1 2.5 -3\n40 -nan 6\n",
        HEADER "NODATA_value -3.4028234663852886e+38\n1 2.5 -3\n40 -3.40282e+38 6\n",
        HEADER "nodata_value 0\n1 2.5 -3\n40 0 6\n",
        HEADER "NODATA_value nan\n1 2.5 -3\n40 NaN 6\n",
        HEADER "NODATA_value -3.4028235e+38\n1 2.5 -3\n40 -3.4028235e+38 6\n",
        HEADER "NODATA_value -3.4028234663852886e+38\n1 2.5 -3\n40 -3.4028235e+38 6\n",
    };
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        put("Gel\xC3\xA4nde 1.TXT", FORMS[i]);
        assert_reads("Gel\xC3\xA4nde 1.TXT", 0.5, 0.5, 1);
    }
}

TEST(a_hole_may_come_first) {
    put("g.asc", HEADER "nan 2 3\n4 5 6\n");
    amble_ground *ground = amble_read_ground("g.asc", NULL, &error);
    assert_done(ground);
    const float *heights = amble_ground_grid(ground)->heights;
    assert_true(isnan(heights[0]) && heights[1] == 2 && heights[5] == 6);
    amble_ground_destroy(ground);
}

TEST(a_bad_ascii_grid_is_refused_by_its_line) {
    static const char *const CASES[][2] = {
        {HEADER "1 2 3\n4 five 6\n", "g.asc: line 7: \"five\" is not a number"},
        {HEADER "one 2 3\n4 5 6\n", "line 6: \"one\""},
        {HEADER "1,2,3\n4,5,6\n", "line 6: \"1,2,3\" is not a number"},
        {HEADER "1.5 2 3\n4 1,234 6\n", "line 7: \"1,234\" has another decimal mark"},
        {HEADER "1 2 3\n4 5\n", "line 7: the file ends after 5 of its 3 x 2 heights"},
        {HEADER "998 999 1.000\n999 -9999 1.002\n",
         "line 6: \"1.000\" seems to have a mark of thou"},
        {HEADER "1,001 1,002 1,003\n1,002 1,003 1,004\n", "line 6: \"1,001\" seems to have a mark"},
        {HEADER "1\t\t3\n4\t5\t6\n", "line 6: this row has 2 heights"},
        {"ncols,3\nnrows,2\ncellsize,1\n1,2,3\n4,,6\n", "line 5: the file ends after 5"},
        {"My valley\n" HEADER BODY, "line 1: \"My\" is neither a number nor a name"},
        {"# of May\n" HEADER BODY, "line 1: \"#\" is neither a number nor a name"},
        {"ncol 3\nnrows 2\ncellsize 1\n" BODY, "line 1: \"ncol\" is no name"},
        {HEADER "NODATA -9999\n" BODY, "did you mean NODATA_value?"},
        {"1 2 3 4\n5 6 7 9\n2 4 6 8\n", "rows of heights under an ESRI ASCII header"},
        {HEADER BODY "7\n", "line 8: there are more than the 3 x 2 heights"},
        {"ncols 3\nnrows 3\ncellsize 1\n1 2 3\n4 5\n6 7 8 9\n", "line 5: this row has 2 heights"},
        {HEADER "1 2\n3 4\n5 6\n", "ncols and nrows look swapped"},
        {HEADER "1 2 3\n4 -3.4e38 6\n", "row 2: column 2: -3.4e+38 is no height"},
        {HEADER "cellsize 2\n" BODY, "line 6: \"cellsize\" is in the header twice"},
        {SIZE CORNER "cellsize 0\n" BODY, "line 5: \"0\" will not do: the cell size"},
        {SIZE CORNER "cellsize\n" BODY, "line 5: \"cellsize\" has no number"},
        {SIZE CORNER BODY, "the header ends without \"cellsize\""},
        {SIZE CORNER "cellsize 0.00027\n" BODY, "looks like degrees"},
        {"ncols 1\nnrows 2\n", "line 1: \"1\" will not do"},
        {"ncols 99999\nnrows 99999\ncellsize 1\n1\n", "99999 x 99999 samples are too many"},
        {"<VRTDataset rasterXSize='2' rasterYSize='2'/>", "it is not a GeoTIFF"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        put("g.asc", CASES[i][0]);
        assert_refused(amble_read_ground("g.asc", NULL, &error), CASES[i][1]);
    }
}

TEST(only_ordinary_files_are_opened) {
    assert_true(run("mkfifo pipe.asc"));
    assert_refused(amble_read_ground("pipe.asc", NULL, &error), "not an ordinary file");
    VSIFCloseL(
        VSIFileFromMemBuffer("/vsimem/g.asc", (GByte *)HEADER BODY, strlen(HEADER BODY), FALSE));
    assert_refused(amble_read_ground("/vsimem/g.asc", NULL, &error), "cannot read it");
    VSIUnlink("/vsimem/g.asc");
}

static char *wkt_of(int epsg) {
    OGRSpatialReferenceH map = OSRNewSpatialReference(NULL);
    char *wkt = NULL;
    assert_int_equal(OSRImportFromEPSG(map, epsg) | OSRExportToWkt(map, &wkt), 0);
    OSRDestroySpatialReference(map);
    return wkt;
}

/* Holds HEIGHTS, stored from the south if the step northward is positive. */
static GDALDatasetH start_geotiff(const char *path, int epsg, double north, double step_east,
                                  double step_north) {
    GDALDatasetH file =
        GDALCreate(GDALGetDriverByName("GTiff"), path, COLUMNS, ROWS, 1, GDT_Float32, NULL);
    char *wkt = wkt_of(epsg);
    GDALSetProjection(file, wkt);
    CPLFree(wkt);
    GDALSetGeoTransform(file, (double[]){10, step_east, 0, north, 0, step_north});
    GDALRasterBandH band = GDALGetRasterBand(file, 1);
    GDALSetRasterNoDataValue(band, -5);
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        float stored = isnan(HEIGHTS[i]) ? -5 : HEIGHTS[i];
        int row = step_north > 0 ? ROWS - 1 - i / COLUMNS : i / COLUMNS;
        assert_int_equal(
            GDALRasterIO(band, GF_Write, i % COLUMNS, row, 1, 1, &stored, 1, 1, GDT_Float32, 0, 0),
            CE_None);
    }
    return file;
}

enum {
    UTM = 32615,
    DEGREES = 4326,
    WEB_MERCATOR = 3857,
    STATE_PLANE_FEET = 2232
};
/* Of a degree of longitude and of latitude, at 60 degrees north on WGS 84. */
static const double DEGREE_EAST = 55800, DEGREE_NORTH = 111412;

TEST(geotiffs_come_out_in_metres_with_north_first) {
    GDALClose(start_geotiff("./GTIFF_DIR:1:g.tif", UTM, 5e6, 2, -3));
    assert_reads("GTIFF_DIR:1:g.tif", 2, 3, 1);
    GDALClose(start_geotiff("g.tif", UTM, 5e6, 2, 3));
    assert_reads("g.tif", 2, 3, 1);
    GDALClose(start_geotiff("g.tif", DEGREES, 60.001, 0.001, -0.001));
    assert_reads("g.tif", DEGREE_EAST / 1000, DEGREE_NORTH / 1000, 1);
    GDALClose(start_geotiff("g.tif", WEB_MERCATOR, 8399738, 2, -2)); /* 60 degrees north */
    assert_reads("g.tif", 1, 1, 1);

    GDALDatasetH file = start_geotiff("g.tif", STATE_PLANE_FEET, 1e6, 10, -10);
    GDALSetRasterUnitType(GDALGetRasterBand(file, 1), "ft");
    GDALSetRasterScale(GDALGetRasterBand(file, 1), 2);
    GDALClose(file);
    assert_reads("g.tif", 3.048, 3.048, 2 * 0.3048);
}

TEST(an_ascii_grid_takes_its_units_from_its_prj) {
    char *wkt = wkt_of(DEGREES);
    put("g.prj", wkt);
    CPLFree(wkt);
    put("g.asc", "\xEF\xBB\xBF" SIZE CORNER "cellsize 0.0001\n" BODY);
    assert_reads("g.asc", DEGREE_EAST / 10000, DEGREE_NORTH / 10000, 1);
}

TEST(a_cut_geotiff_is_refused) {
    GDALClose(start_geotiff("g.tif", UTM, 5e6, 1, -1));
    GStatBuf info;
    assert_int_equal(g_stat("g.tif", &info), 0);
    for (off_t length = info.st_size - 1; length >= 0; length -= 7) {
        assert_int_equal(truncate("g.tif", length), 0);
        assert_refused(amble_read_ground("g.tif", NULL, &error), "g.tif: ");
    }
}

TEST(a_message_names_the_file_and_not_its_mended_copy) {
    put("g.hdr", "\xEF\xBB\xBF" SIZE CORNER "cellsize 1\nnbits 32\n");
    put("g.bil", "cut");
    assert_refused(amble_read_ground("g.bil", NULL, &error), "(g.bil, band 1");
}

TEST(written_ground_comes_back_exactly) {
    amble_hills_def def = amble_hills_defaults();
    def.samples = 33;
    def.cell = 0.4375;
    amble_ground *hills = amble_hills_create(&def, &error);
    assert_done(amble_write_ground(hills, "h.ASC", &error));
    amble_ground *back = amble_read_ground("h.ASC", NULL, &error);
    assert_done(back);
    assert_near(amble_ground_grid(back)->cell_x, def.cell, 0);
    assert_memory_equal(amble_ground_grid(back)->heights, amble_ground_grid(hills)->heights,
                        sizeof(float) * def.samples * def.samples);
    assert_refused(amble_write_ground(hills, "h.tif", &error), "must end in .asc, .png or .obj");
    assert_int_equal(files_here(), 1);
    amble_ground_destroy(hills);
    amble_ground_destroy(back);
}

TEST(holes_and_oblong_cells_are_written_and_a_png_spans_the_range) {
    amble_grid_def def = amble_grid_defaults();
    def.columns = COLUMNS;
    def.rows = ROWS;
    def.cell_z = 3;
    def.heights = HEIGHTS;
    amble_ground *ground = amble_grid_create(&def, &error);
    assert_done(amble_write_ground(ground, "g.asc", &error));
    assert_reads("g.asc", 1, 3, 1);

    assert_done(amble_write_ground(ground, "g.png", &error));
    GDALDatasetH png = GDALOpen("g.png", GA_ReadOnly);
    uint16_t grey[ROWS * COLUMNS];
    assert_int_equal(GDALRasterIO(GDALGetRasterBand(png, 1), GF_Read, 0, 0, COLUMNS, ROWS, grey,
                                  COLUMNS, ROWS, GDT_UInt16, 0, 0),
                     CE_None);
    assert_true(grey[2] == 0 && grey[3] == UINT16_MAX && grey[4] == 0);
    assert_near(grey[0], UINT16_MAX * 4.0 / 43, 0.5);
    GDALClose(png);
    amble_ground_destroy(ground);
}

int main(void) {
    GDALRegister_GTiff();
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(ascii_grids_read_alike_however_they_were_saved),
        SCRATCH_TEST(a_hole_may_come_first),
        SCRATCH_TEST(a_bad_ascii_grid_is_refused_by_its_line),
        SCRATCH_TEST(only_ordinary_files_are_opened),
        SCRATCH_TEST(geotiffs_come_out_in_metres_with_north_first),
        SCRATCH_TEST(an_ascii_grid_takes_its_units_from_its_prj),
        SCRATCH_TEST(a_cut_geotiff_is_refused),
        SCRATCH_TEST(a_message_names_the_file_and_not_its_mended_copy),
        SCRATCH_TEST(written_ground_comes_back_exactly),
        SCRATCH_TEST(holes_and_oblong_cells_are_written_and_a_png_spans_the_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

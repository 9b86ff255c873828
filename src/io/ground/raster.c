#include "io/ground/raster.h"

#include <math.h>
#include <ogr_srs_api.h>

static const double FOOT = 0.3048, SURVEY_FOOT = 1200.0 / 3937;
/* No ground is this high or low, in metres, but the values that mark missing data often are. */
static const double MAX_HEIGHT = 1e6;
/* Hills this many times taller than the whole grid is wide betray cells that are not metres. */
static const double IMPLAUSIBLE_RELIEF = 20;
static const double FULL_TURN = 360, WIDEST_CELL_IN_DEGREES = 0.1;

/* GDAL's six numbers: where the first sample lies on the map, and the steps from it. */
typedef struct Placement {
    double east, east_per_column, east_per_row;
    double north, north_per_column, north_per_row;
} Placement;

static Placement placement_of(GDALDatasetH dataset) {
    double n[6];
    if (GDALGetGeoTransform(dataset, n) != CE_None)
        return (Placement){.east_per_column = 1, .north_per_row = -1};
    return (Placement){n[0], n[1], n[2], n[3], n[4], n[5]};
}

/* ---- Cells ----------------------------------------------------------------------------------- */

typedef struct MapUnit {
    double east, north; /* metres */
} MapUnit;

/* From the ellipsoid's radii of curvature along the parallel and along the meridian. */
static MapUnit angular_unit(OGRSpatialReferenceH map, double north) {
    double radians = OSRGetAngularUnits(map, NULL), latitude = north * radians;
    double major = OSRGetSemiMajor(map, NULL), minor = OSRGetSemiMinor(map, NULL);
    double reach = hypot(major * cos(latitude), minor * sin(latitude));
    return (MapUnit){.east = radians * major * major * cos(latitude) / reach,
                     .north = radians * pow(major * minor, 2) / pow(reach, 3)};
}

static MapUnit map_unit(OGRSpatialReferenceH map, double north) {
    if (map && OSRIsGeographic(map))
        return angular_unit(map, north);
    double metres = map ? OSRGetLinearUnits(map, NULL) : 1;
    /* Web Mercator's metres are true only at the equator. */
    if (map && g_strcmp0(OSRGetAuthorityCode(map, NULL), "3857") == 0)
        metres /= cosh(north / OSRGetSemiMajor(map, NULL));
    return (MapUnit){metres, metres};
}

static void measure_cells(GDALDatasetH dataset, amble_grid_def *def) {
    Placement p = placement_of(dataset);
    double middle = p.north + (def->columns * p.north_per_column + def->rows * p.north_per_row) / 2;
    MapUnit unit = map_unit(GDALGetSpatialRef(dataset), middle);
    def->cell_x = hypot(p.east_per_column * unit.east, p.north_per_column * unit.north);
    def->cell_z = hypot(p.east_per_row * unit.east, p.north_per_row * unit.north);
}

static bool check_cells_are_metres(GDALDatasetH dataset, const amble_grid *grid,
                                   amble_error *error) {
    double width = fmax(grid->columns * grid->cell_x, grid->rows * grid->cell_z);
    Placement p = placement_of(dataset);
    bool could_be_degrees = fabs(p.east) <= FULL_TURN && fabs(p.north) <= FULL_TURN / 4 &&
                            grid->cell_x <= WIDEST_CELL_IN_DEGREES;
    if (GDALGetSpatialRef(dataset) || !could_be_degrees ||
        grid->highest - grid->lowest <= IMPLAUSIBLE_RELIEF * width)
        return true;
    return FAIL(
        error, AMBLE_INVALID,
        "its cell size of %g looks like degrees, but it names no coordinate system; put its "
        ".prj file beside it, or give the cell size in metres",
        grid->cell_x);
}

/* ---- Heights --------------------------------------------------------------------------------- */

static double height_unit(GDALRasterBandH band) {
    g_autofree char *unit = g_ascii_strdown(GDALGetRasterUnitType(band), -1);
    if (!strstr(unit, "foot") && !strstr(unit, "feet") && !strstr(unit, "ft"))
        return 1;
    return strstr(unit, "us") ? SURVEY_FOOT : FOOT;
}

/* One row at a time on its way from GDAL. */
typedef struct Row {
    GDALRasterBandH band, mask;
    int columns;
    double *stored;
    uint8_t *valid;
} Row;

static bool fetch(GDALRasterBandH band, int index, void *into, GDALDataType type) {
    int columns = GDALGetRasterBandXSize(band), block_columns, block_rows;
    if (GDALRasterIO(band, GF_Read, 0, index, columns, 1, into, columns, 1, type, 0, 0) != CE_None)
        return false;
    /* Letting go of each finished band of blocks keeps GDAL from holding a second copy. */
    GDALGetBlockSize(band, &block_columns, &block_rows);
    return (index + 1) % MAX(block_rows, 1) != 0 || GDALFlushRasterCache(band) == CE_None;
}

static bool read_row(const Row *row, int index, bool east_first, float *heights,
                     amble_error *error) {
    /* The mask first, since it is often worked out from the heights' blocks. */
    if (!fetch(row->mask, index, row->valid, GDT_Byte) ||
        !fetch(row->band, index, row->stored, GDT_Float64))
        return amb_gdal_fail(error, AMBLE_INVALID, "the file is cut short or damaged");
    double scale = GDALGetRasterScale(row->band, NULL),
           offset = GDALGetRasterOffset(row->band, NULL);
    double unit = height_unit(row->band);
    for (int i = 0; i < row->columns; i++) {
        double height = row->valid[i] ? (row->stored[i] * scale + offset) * unit : NAN;
        if (fabs(height) > MAX_HEIGHT)
            return FAIL(error, AMBLE_INVALID,
                        "column %d: %g is no height; if it marks missing data, make it the file's "
                        "no-data value",
                        i + 1, row->stored[i]);
        heights[east_first ? row->columns - 1 - i : i] = (float)height;
    }
    return true;
}

static bool read_heights(GDALDatasetH dataset, int columns, int rows, float *heights,
                         amble_error *error) {
    GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
    Row row = {band, GDALGetMaskBand(band), columns, g_try_new(double, columns),
               g_try_new(uint8_t, columns)};
    bool read = (heights && row.stored && row.valid) ||
                FAIL(error, AMBLE_OUT_OF_MEMORY, "no memory for %d x %d samples", columns, rows);
    Placement p = placement_of(dataset);
    for (int i = 0; read && i < rows; i++) {
        float *line = heights + (size_t)columns * (p.north_per_row > 0 ? rows - 1 - i : i);
        read = read_row(&row, i, p.east_per_column < 0, line, error) ||
               FAIL_AT(error, "row %d", i + 1);
    }
    g_free(row.stored);
    g_free(row.valid);
    return read;
}

static bool check_raster(GDALDatasetH dataset, int columns, int rows, amble_error *error) {
    if (GDALGetRasterCount(dataset) < 1)
        return FAIL(error, AMBLE_INVALID, "it holds no heights");
    GDALColorInterp colour = GDALGetRasterColorInterpretation(GDALGetRasterBand(dataset, 1));
    if (colour != GCI_Undefined && colour != GCI_GrayIndex)
        return FAIL(error, AMBLE_INVALID, "it is a colour picture, not a grid of heights");
    if (columns < 2 || rows < 2)
        return FAIL(error, AMBLE_INVALID, "it has %d x %d samples, and a ground needs 2 x 2",
                    columns, rows);
    return amb_check_sample_count(columns, rows, error);
}

amble_ground *amb_ground_from_raster(GDALDatasetH dataset, amble_error *error) {
    amble_grid_def def = amble_grid_defaults();
    def.columns = GDALGetRasterXSize(dataset);
    def.rows = GDALGetRasterYSize(dataset);
    if (!check_raster(dataset, def.columns, def.rows, error))
        return NULL;
    measure_cells(dataset, &def);
    float *heights = g_try_new(float, (size_t)def.columns *def.rows);
    def.heights = heights;
    bool read = read_heights(dataset, def.columns, def.rows, heights, error);
    amble_ground *ground = read ? amble_grid_create(&def, error) : NULL;
    g_free(heights);
    if (ground && !check_cells_are_metres(dataset, amble_ground_grid(ground), error))
        g_clear_pointer(&ground, amble_ground_destroy);
    return ground;
}

bool amb_check_sample_count(double columns, double rows, amble_error *error) {
    return columns * rows <= AMBLE_MAX_GRID_SAMPLES ||
           FAIL(error, AMBLE_LIMIT, "%.12g x %.12g samples are too many; a grid holds at most %d",
                columns, rows, AMBLE_MAX_GRID_SAMPLES);
}

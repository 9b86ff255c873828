/* Elevation through GDAL: chooses what it may open and see beside that, and reads the first band.
 */
#include "io/ground/companions.h"
#include "io/ground/length.h"
#include "io/ground/session.h"
#include "io/ground/source.h"
#include "io/ground/tidy.h"

#include <cpl_conv.h>
#include <math.h>

static const double FOOT = 0.3048, SURVEY_FOOT = 1200.0 / 3937;
static const struct {
    const char *symbol, *stem;
    double metres;
} METRIC_UNITS[] = {{"mm", "millimet", 0.001},
                    {"cm", "centimet", 0.01},
                    {"dm", "decimet", 0.1},
                    {"km", "kilomet", 1000}};

enum {
    ROWS_CACHED =
        32, /* at least, since each emptying of GDAL's cache goes through all its blocks */
    DEEPEST_SHADE = 16, /* bits */
};

typedef struct Raster {
    Source source;
    GDALDatasetH dataset;
    GDALRasterBandH band, mask; /* the mask is NULL where a no-data value says all */
    GDALColorTableH palette;
    bool is_placed;
    bool is_signed_byte;      /* before 3.7, GDAL gives those as unsigned */
    int rows_cached, stretch; /* how many rows are kept, and which such stretch is */
} Raster;

static const char *driver_of(GDALDatasetH dataset) {
    return GDALGetDriverShortName(GDALGetDatasetDriver(dataset));
}

/* ---- Rows ------------------------------------------------------------------------------------ */

/* Letting go of finished blocks keeps GDAL from holding a second copy of the file. */
static void forget_earlier_rows(Raster *raster, int row) {
    if (row / raster->rows_cached == raster->stretch)
        return;
    raster->stretch = row / raster->rows_cached;
    for (int band = 1; band <= GDALGetRasterCount(raster->dataset); band++)
        (void)GDALFlushRasterCache(GDALGetRasterBand(raster->dataset, band));
    if (raster->mask)
        (void)GDALFlushRasterCache(raster->mask);
}

static bool fetch(GDALRasterBandH band, int row, int first, int count, void *into,
                  GDALDataType type, amble_error *error) {
    CPLErr result = GDALRasterIO(band, GF_Read, first, row, count, 1, into, count, 1, type, 0, 0);
    /* Of a JPEG that ends early it only warns, and makes the rest up. */
    if (result == CE_None && !strstr(CPLGetLastErrorMsg(), "Premature end"))
        return true;
    amb_gdal_fail(error, AMBLE_INVALID, "the file is cut short or damaged");
    return FAIL_AT(error, "row %d", row + 1);
}

static bool apply_mask(const Raster *raster, int row, int first, int count, float *values,
                       amble_error *error) {
    g_autofree uint8_t *valid = g_try_new(uint8_t, count);
    if (!valid)
        return FAIL(error, AMBLE_OUT_OF_MEMORY, "no memory for a row of %d samples", count);
    if (!fetch(raster->mask, row, first, count, valid, GDT_Byte, error))
        return false;
    for (int i = 0; i < count; i++)
        values[i] = valid[i] ? values[i] : NAN;
    return true;
}

static void apply_palette(GDALColorTableH palette, float *values, int count) {
    for (int i = 0; i < count; i++) {
        const GDALColorEntry *colour = GDALGetColorEntry(palette, (int)values[i]);
        values[i] = colour && colour->c4 ? (float)colour->c1 : NAN;
    }
}

static bool read_row(Source *source, int row, int first, int count, float *values,
                     amble_error *error) {
    Raster *raster = (Raster *)source;
    forget_earlier_rows(raster, row);
    if (!fetch(raster->band, row, first, count, values, GDT_Float32, error))
        return false;
    /* The no-data value may be infinite, or a double that became so as a float. */
    for (int i = 0; fabsf(source->no_data) == FLT_MAX && i < count; i++)
        values[i] = isinf(values[i]) ? as_float(values[i]) : values[i];
    for (int i = 0; raster->is_signed_byte && i < count; i++)
        values[i] -= values[i] > INT8_MAX ? UINT8_MAX + 1 : 0;
    if (raster->palette)
        apply_palette(raster->palette, values, count);
    return !raster->mask || apply_mask(raster, row, first, count, values, error);
}

/* ---- What its numbers mean ------------------------------------------------------------------- */

static double height_unit(GDALRasterBandH band) {
    g_autofree char *unit = g_ascii_strdown(GDALGetRasterUnitType(band), -1);
    for (size_t i = 0; i < G_N_ELEMENTS(METRIC_UNITS); i++)
        if (g_str_equal(unit, METRIC_UNITS[i].symbol) ||
            g_str_has_prefix(unit, METRIC_UNITS[i].stem))
            return METRIC_UNITS[i].metres;
    if (!strstr(unit, "foot") && !strstr(unit, "feet") && !strstr(unit, "ft"))
        return 1;
    return strstr(unit, "us") ? SURVEY_FOOT : FOOT;
}

static bool is_signed_byte(GDALRasterBandH band) {
    return GDALGetRasterDataType(band) == GDT_Byte &&
           g_strcmp0(GDALGetMetadataItem(band, "PIXELTYPE", "IMAGE_STRUCTURE"), "SIGNEDBYTE") == 0;
}

static double white_of(GDALRasterBandH band) {
    GDALDataType type = GDALGetRasterDataType(band);
    if ((type != GDT_Byte && type != GDT_UInt16) || is_signed_byte(band))
        return 0;
    const char *said = GDALGetMetadataItem(band, "NBITS", "IMAGE_STRUCTURE");
    gint64 bits = said ? g_ascii_strtoll(said, NULL, 10) : GDALGetDataTypeSizeBits(type);
    return (1 << CLAMP(bits, 1, DEEPEST_SHADE)) - 1;
}

/* A TIFF or a JPEG 2000 may be either a map or a picture, and only a map says where it lies. */
static bool is_picture(GDALDatasetH dataset, bool is_placed) {
    static const char *const PICTURES[] = {"PNG", "JPEG", "BMP", "TGA", "PNM", NULL};
    static const char *const EITHER[] = {"GTiff", "JP2OpenJPEG", NULL};
    const char *driver = driver_of(dataset);
    return g_strv_contains(PICTURES, driver) || (!is_placed && g_strv_contains(EITHER, driver));
}

static void describe(Raster *raster) {
    GDALDatasetH dataset = raster->dataset;
    GDALRasterBandH band = raster->band;
    double n[6], unit = height_unit(band);
    bool is_placed = GDALGetGeoTransform(dataset, n) == CE_None;
    raster->source = (Source){
        .format = g_intern_string(GDALGetDriverLongName(GDALGetDatasetDriver(dataset))),
        .columns = GDALGetRasterXSize(dataset),
        .rows = GDALGetRasterYSize(dataset),
        .placement = is_placed ? (Placement){n[0], n[1], n[2], n[3], n[4], n[5]} : UNPLACED,
        .map = is_placed ? GDALGetSpatialRef(dataset) : NULL,
        .white = white_of(band),
        .is_image = white_of(band) > 0 && is_picture(dataset, is_placed),
        .scale = GDALGetRasterScale(band, NULL) * unit,
        .offset = GDALGetRasterOffset(band, NULL) * unit,
        .no_data = NAN,
        .read = read_row};
    raster->is_placed = is_placed;
    raster->is_signed_byte = is_signed_byte(band);
    raster->palette = raster->source.is_image ? GDALGetRasterColorTable(band) : NULL;
    if (raster->palette)
        raster->source.white = UINT8_MAX;
    int holes = GDALGetMaskFlags(band);
    if (holes == GMF_NODATA && !raster->palette)
        raster->source.no_data = as_float(GDALGetRasterNoDataValue(band, NULL));
    else if (holes != GMF_ALL_VALID)
        raster->mask = GDALGetMaskBand(band);
}

static bool check_band(Raster *raster, amble_error *error) {
    GDALColorInterp colour = GDALGetRasterColorInterpretation(raster->band);
    if (!raster->source.is_image && colour > GCI_PaletteIndex)
        return FAIL(error, AMBLE_INVALID, "it is a colour picture of a map, not a grid of heights");
    if (!raster->source.is_image && colour == GCI_PaletteIndex && raster->source.white == UINT8_MAX)
        return FAIL(error, AMBLE_INVALID,
                    "it is a map in a palette's colours, not a grid of heights");
    if (GDALDataTypeIsComplex(GDALGetRasterDataType(raster->band)))
        return FAIL(error, AMBLE_INVALID, "it holds complex numbers, not heights");
    const Placement *p = &raster->source.placement;
    if (!isfinite(p->east + p->east_per_column + p->east_per_row + p->north + p->north_per_column +
                  p->north_per_row))
        return FAIL(error, AMBLE_INVALID, "its place on the map is not all numbers");
    if (!isfinite(raster->source.scale + raster->source.offset))
        return FAIL(error, AMBLE_INVALID, "the scale or the offset of its heights is not a number");
    int block_columns, block_rows;
    GDALGetBlockSize(raster->band, &block_columns, &block_rows);
    if (block_rows < 1 || (int64_t)block_columns * block_rows > AMBLE_MAX_GRID_SAMPLES)
        return FAIL(error, AMBLE_LIMIT,
                    "it is stored in blocks of %d x %d samples, which are too large to read",
                    block_columns, block_rows);
    raster->rows_cached = (ROWS_CACHED + block_rows - 1) / block_rows * block_rows;
    return true;
}

/* ---- Opening --------------------------------------------------------------------------------- */

/* All that GDAL is told of the folder. */
static GStrv list_siblings(const char *path) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_strv_builder_add(names, CPLGetFilename(path));
    g_auto(GStrv) companions = amb_list_companions(path);
    for (int i = 0; companions[i]; i++)
        g_strv_builder_add(names, CPLGetFilename(companions[i]));
    return g_strv_builder_end(names);
}

/* Most drivers do not look for a .prj, and the others ignore one that makes no sense. */
static bool read_companions(Raster *raster, const char *path, OGRSpatialReferenceH *own_map,
                            amble_error *error) {
    if (!raster->is_placed)
        return amb_check_world_file(path, error);
    if (raster->source.map)
        return true;
    bool is_read = amb_read_prj_file(path, own_map, error);
    raster->source.map = *own_map;
    return is_read;
}

/* GDAL takes any table of numbers for XYZ, until it finds that they make no grid of points. */
static void fail_to_open(const char *path, bool is_table, amble_error *error) {
    if (CPLGetLastErrorType() >= CE_Failure && is_table) /* GDAL's line numbers are the copy's */
        set_error(error, AMBLE_INVALID,
                  "a table needs the x, y and z of a grid's points, evenly spaced and in rows or "
                  "columns (gdal_grid makes a grid of scattered ones), or else rows of heights "
                  "under an ESRI ASCII header (ncols, nrows and cellsize)");
    else if (CPLGetLastErrorType() >= CE_Failure)
        amb_gdal_fail(error, AMBLE_INVALID, "the file is cut short or damaged");
    else if (amb_has_extension(path, ".hgt"))
        set_error(
            error, AMBLE_INVALID,
            "an SRTM tile must be whole, and keep a name that places it, such as N46E007.hgt");
    else if (amb_has_header_file(path))
        set_error(error, AMBLE_INVALID,
                  "the .hdr file beside it is not a whole ESRI or ENVI header");
    else if (amb_has_extension(path, ".vrt"))
        set_error(error, AMBLE_INVALID,
                  "a VRT names other files or addresses, which amble does not follow; make one "
                  "GeoTIFF of it with gdal_translate");
    else
        set_error(error, AMBLE_INVALID,
                  "it is not a GeoTIFF, an ESRI ASCII grid (plain text that starts with ncols), a "
                  "PNG or another elevation format that amble reads, nor is it named as an R16 "
                  "(.r16, .raw) or a level (.glb, .gltf, .fbx, .dae, .obj, .stl, .ply); "
                  "if GDAL reads it as heights, gdal_translate makes a GeoTIFF of it");
}

amble_ground *amb_read_raster(const Request *request, amble_error *error) {
    const char *path = request->path;
    g_autofree char *plain = amb_gdal_path(path);
    g_auto(GStrv) companions = list_siblings(plain), readers = amb_gdal_readers();
    g_auto(GdalSession) session = amb_gdal_begin();
    g_autofree char *tidy = amb_tidy_raster(&session, plain, request, error);
    if (!tidy)
        return NULL;
    static const char *const XYZ[] = {"XYZ", NULL};
    bool is_table =
        GDALIdentifyDriverEx(tidy, GDAL_OF_RASTER, XYZ, (const char *const *)companions);
    /* Whole numbers in text would be read into a type that has no room for a hole. */
    static const char *const OPTIONS[] = {"@DATATYPE=Float32", NULL};
    g_auto(GDALDatasetH) dataset =
        GDALOpenEx(tidy, GDAL_OF_RASTER | GDAL_OF_READONLY, (const char *const *)readers, OPTIONS,
                   (const char *const *)companions);
    if (!dataset) {
        if (amb_check_not_utf16(request->content, error))
            fail_to_open(path, is_table, error);
        return NULL;
    }
    if (GDALGetRasterCount(dataset) < 1) {
        set_error(error, AMBLE_INVALID,
                  "it holds no grid, or several; take the heights out with gdal_translate");
        return NULL;
    }
    Raster raster = {.dataset = dataset, .band = GDALGetRasterBand(dataset, 1)};
    describe(&raster);
    g_auto(OGRSpatialReferenceH) own_map = NULL;
    return check_band(&raster, error) && read_companions(&raster, plain, &own_map, error) &&
                   amb_check_raster_length(dataset, request->content, error)
               ? amb_sample_source(&raster.source, request->def, request->facts, error)
               : NULL;
}

/* Height grids out: ESRI ASCII, 16-bit PNG, and OBJ. */
#include "io/ground/ascii.h"
#include "io/ground/session.h"
#include "io/urdf/export.h"

#include <cpl_vsi.h>
#include <math.h>

typedef struct Format {
    const char *driver;
    GDALDataType type;
    const char *options[2];
    double base, scale; /* stored = (height - base) x scale */
    double hole;
} Format;

static Format ascii_format(const amble_grid *grid) {
    /* Nine digits tell any two floats apart. */
    return (Format){"AAIGrid",
                    GDT_Float32,
                    {"SIGNIFICANT_DIGITS=9"},
                    .scale = 1,
                    .hole = fmin(ASCII_DEFAULT_NO_DATA, floor(grid->lowest - 1.0))};
}

static Format png_format(const amble_grid *grid) {
    double range = (double)grid->highest - grid->lowest;
    return (Format){"PNG", GDT_UInt16, .base = grid->lowest,
                    .scale = range > 0 ? UINT16_MAX / range : 0};
}

static bool fill_band(GDALRasterBandH band, const amble_grid *grid, const Format *format) {
    double *stored = g_new(double, grid->columns);
    bool filled = true;
    for (int row = 0; filled && row < grid->rows; row++) {
        const float *heights = grid->heights + (size_t)row * grid->columns;
        for (int i = 0; i < grid->columns; i++)
            stored[i] =
                isnan(heights[i]) ? format->hole : (heights[i] - format->base) * format->scale;
        filled = GDALRasterIO(band, GF_Write, 0, row, grid->columns, 1, stored, grid->columns, 1,
                              GDT_Float64, 0, 0) == CE_None;
    }
    g_free(stored);
    return filled;
}

/* A file that GDAL is writing in memory, from its start to its end, and how much has gone out. */
typedef struct Relay {
    const char *name;
    Output *output;
    vsi_l_offset sent;
} Relay;

/* GDAL calls it after each row, so a write that fails ends the encoding too. */
static int CPL_STDCALL relay_news(double done, const char *message, void *context) {
    (void)done, (void)message;
    Relay *relay = context;
    vsi_l_offset size = 0;
    const GByte *data = VSIGetMemFileBuffer(relay->name, &size, FALSE);
    if (size > relay->sent) {
        amb_output_write(relay->output, data + relay->sent, size - relay->sent);
        relay->sent = size;
    }
    return !relay->output->problem;
}

static bool encode(const amble_grid *grid, const Format *format, Relay *relay) {
    g_auto(GDALDatasetH) source = GDALCreate(GDALGetDriverByName("MEM"), "", grid->columns,
                                             grid->rows, 1, format->type, NULL);
    if (!source || !fill_band(GDALGetRasterBand(source, 1), grid, format))
        return false;
    if (format->type == GDT_Float32) {
        /* Centred on the origin, as amble places it. */
        double placement[] = {-grid->columns * grid->cell_x / 2,
                              grid->cell_x,
                              0,
                              grid->rows * grid->cell_z / 2,
                              0,
                              -grid->cell_z};
        (void)GDALSetGeoTransform(source, placement);
        (void)GDALSetRasterNoDataValue(GDALGetRasterBand(source, 1), format->hole);
    }
    g_auto(GDALDatasetH) copy =
        GDALCreateCopy(GDALGetDriverByName(format->driver), relay->name, source, FALSE,
                       (char **)format->options, relay_news, relay);
    return copy;
}

static bool write_raster(const amble_grid *grid, Format format, Output *output,
                         amble_error *error) {
    /* In memory, so that whatever else GDAL leaves beside a file goes with the session. */
    g_auto(GdalSession) session = amb_gdal_begin();
    g_autofree char *name = g_build_filename(session.folder, "grid", NULL);
    Relay relay = {name, output, 0};
    if (!encode(grid, &format, &relay) && !output->problem)
        return amb_gdal_fail(error, AMBLE_SYSTEM, "GDAL cannot encode it");
    relay_news(1, NULL, &relay);
    return true; /* the commit tells of a write that failed */
}

static bool write_ground(const amble_ground *ground, const char *path, amble_error *error) {
    const amble_grid *grid = amble_ground_grid(ground);
    if (!grid)
        return FAIL(error, AMBLE_INVALID, "the ground is null, or is not a grid");
    bool is_obj = amb_has_extension(path, ".obj"), is_png = amb_has_extension(path, ".png");
    if (!is_obj && !is_png && !amb_has_extension(path, ".asc"))
        return FAIL(error, AMBLE_INVALID, "a terrain file's name must end in .asc, .png or .obj");
    g_auto(Output) output = {0};
    if (!amb_output_open(&output, path, error))
        return false;
    bool written =
        is_obj ? amb_write_ground_obj(grid, NULL, &output, error)
               : write_raster(grid, is_png ? png_format(grid) : ascii_format(grid), &output, error);
    return written && amb_output_commit(&output, error);
}

bool amble_write_ground(const amble_ground *ground, const char *path, amble_error *error) {
    return amb_check_path(path, error) &&
           (write_ground(ground, path, error) || FAIL_AT(error, "%s", path));
}

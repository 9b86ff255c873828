/* An elevation file as each reader gives it: what its numbers mean, and a row of them at a time. */
#ifndef AMBLE_IO_GROUND_SOURCE_H
#define AMBLE_IO_GROUND_SOURCE_H

#include "io/files.h"

#include <float.h>
#include <ogr_srs_api.h>

/* GDAL's six numbers: where the first sample's corner lies on the map, and the steps from it. */
typedef struct Placement {
    double east, east_per_column, east_per_row;
    double north, north_per_column, north_per_row;
} Placement;

static const Placement UNPLACED = {.east_per_column = 1, .north_per_row = -1};

typedef struct Source Source;
struct Source {
    const char *format; /* in words that outlive the source */
    int columns, rows;
    Placement placement;
    OGRSpatialReferenceH map; /* borrowed, or NULL */
    double white;             /* an image's greatest value; 0 if it is not of a kind that has one */
    bool is_image;            /* its values are shades, and say nothing of metres */
    double scale, offset;     /* or else from a value to metres */
    float no_data;            /* or NaN */

    /* Stored values, with NaN for any other kind of hole. Rows are asked for in the file's order.
     */
    bool (*read)(Source *source, int row, int first, int count, float *values, amble_error *error);
    /* Checks what follows the last row that was read; or NULL. */
    bool (*finish)(Source *source, amble_error *error);
};

/* Files mark holes with the greatest float or double, rounded in all manner of ways. */
static inline float as_float(double value) {
    return value > FLT_MAX ? FLT_MAX : value < -FLT_MAX ? -FLT_MAX : (float)value;
}

/* sampling.c. `def` is whole and has been checked, and `facts` is whole. */
amble_ground *amb_sample_source(Source *source, const amble_ground_file_def *def,
                                amble_elevation *facts, amble_error *error);
/* Whether `def` picks a grid that is within the limits, from a source of this size. */
bool amb_check_sampling(int columns, int rows, const amble_ground_file_def *def,
                        amble_error *error);

/* The readers. Each opens a source and samples it, and leaves the path for the caller to add. */
typedef struct Request {
    const char *path;
    GBytes *content;
    const amble_ground_file_def *def;
    amble_elevation *facts;
} Request;

amble_ground *amb_read_ascii_grid(const Request *request, amble_error *error);
amble_ground *amb_read_headerless(const Request *request, amble_error *error);
amble_ground *amb_read_raster(const Request *request, amble_error *error);

/* cells.c: the metres between samples around a place in the file, in columns and rows. */
void amb_measure_cells(const Source *source, double column, double row, double *cell_x,
                       double *cell_z);
/* For a grid whose cells were the file's own. */
bool amb_check_cells_are_metres(const Source *source, const amble_grid *grid, amble_error *error);

/* smooth.c: for values that are whole numbers. */
bool amb_smooth_terraces(float *values, int columns, int rows, int passes, amble_error *error);

#endif

/* From a raster that GDAL has opened to a height grid in metres, with north at -Z. */
#ifndef AMBLE_IO_GROUND_RASTER_H
#define AMBLE_IO_GROUND_RASTER_H

#include "io/ground/session.h"

amble_ground *amb_ground_from_raster(GDALDatasetH dataset, amble_error *error);
bool amb_check_sample_count(double columns, double rows, amble_error *error);

#endif

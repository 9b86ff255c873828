/* Some of GDAL's drivers give zeros, or what they last read, for the samples that a file lacks. */
#ifndef AMBLE_IO_GROUND_LENGTH_H
#define AMBLE_IO_GROUND_LENGTH_H

#include "io/files.h"

#include <gdal.h>

/* Refuses a file of one of those that is too short for the dataset that was opened from it. */
bool amb_check_raster_length(GDALDatasetH dataset, GBytes *content, amble_error *error);

#endif

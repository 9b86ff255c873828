/* Samples of the elevation formats, each as small as its format allows. None is level. */
#ifndef AMBLE_TESTS_FUZZ_RASTERS_H
#define AMBLE_TESTS_FUZZ_RASTERS_H

#include <gdal.h>

enum {
    RASTER_SIDE = 6,
    RASTER_SAMPLES = RASTER_SIDE * RASTER_SIDE,
    SRTM_SIDE = 1201,
    DTED_SIDE = 121,
};

void write_raster(const char *driver, const char *path, GDALDataType type);
/* For the formats that hold one whole degree: from 46 north and 7 east. */
void write_degree_tile(const char *driver, const char *path, int side);

/* GDAL does not write these, or not so that it can read them back. */
void write_tga(const char *path);
void write_packed_tga(const char *path);
void write_leveller(const char *path);
void write_japanese_dem(const char *path);
/* Its five files, in the current folder. */
void write_arc_info_grid(void);

#endif

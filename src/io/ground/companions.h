/* The files that lie beside an elevation file, and belong to it. */
#ifndef AMBLE_IO_GROUND_COMPANIONS_H
#define AMBLE_IO_GROUND_COMPANIONS_H

#include <amble/base.h>
#include <glib.h>
#include <ogr_srs_api.h>
#include <stdbool.h>

bool amb_has_header_file(const char *path);
/* Those that are read with it: headers, and what places it on the map. */
GStrv amb_list_companions(const char *path);

/* These need a session with GDAL. Each refuses a file that makes no sense, since the grid's cells
 * would be taken at the wrong size. */

/* For a grid that was left with no place. */
bool amb_check_world_file(const char *path, amble_error *error);
/* For a grid that names no coordinate system. With no such file, `map` is NULL. */
bool amb_read_prj_file(const char *path, OGRSpatialReferenceH *map, amble_error *error);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(OGRSpatialReferenceH, OSRDestroySpatialReference, NULL)

#endif

/* Keeping GDAL quiet and local. */
#ifndef AMBLE_IO_GROUND_SESSION_H
#define AMBLE_IO_GROUND_SESSION_H

#include "io/files.h"

#include <gdal.h>

/* Between these, GDAL prints nothing and fetches nothing on this thread, and keeps its files in a
 * folder in memory. */
typedef struct GdalSession {
    char *folder;
    GPtrArray *lent;       /* of GBytes: what the files in that folder hold */
    char *allowed_address; /* the setting to put back */
} GdalSession;

GdalSession amb_gdal_begin(void);
void amb_gdal_end(GdalSession *session);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GdalSession, amb_gdal_end)
/* Declare a dataset after its session, so that it is closed first. */
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(GDALDatasetH, GDALClose, NULL)

/* Says "WHAT (GDAL's last message)", and is always false. */
bool amb_gdal_fail(amble_error *error, amble_status status, const char *what);

/* The drivers that may open a user's file. */
GStrv amb_gdal_readers(void);
/* The path to give GDAL for a file of the user's. The caller frees it. */
char *amb_gdal_path(const char *path);

#endif

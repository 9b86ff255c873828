#include "io/ground/session.h"

#include <cpl_vsi.h>
#include <gdal_frmts.h>

/* Only these, where GDALAllRegister would add drivers that follow a file onto the network. */
static void *register_drivers(void *unused) {
    GDALRegister_GTiff();
    GDALRegister_AAIGrid();
    GDALRegister_SRTMHGT();
    GDALRegister_MEM();
    GDALRegister_PNG();
    return unused;
}

GdalSession amb_gdal_begin(void) {
    static GOnce registered = G_ONCE_INIT;
    CPLPushErrorHandler(CPLQuietErrorHandler);
    g_once(&registered, register_drivers, NULL);
    CPLErrorReset();
    GdalSession session = {g_strdup_printf("/vsimem/amble-%p", (void *)g_thread_self())};
    (void)VSIMkdir(session.folder, 0);
    return session;
}

void amb_gdal_end(GdalSession *session) {
    (void)VSIRmdirRecursive(session->folder);
    g_free(session->folder);
    CPLPopErrorHandler();
}

bool amb_gdal_fail(amble_error *error, amble_status status, const char *what) {
    if (CPLGetLastErrorNo() == CPLE_OutOfMemory)
        status = AMBLE_OUT_OF_MEMORY;
    if (CPLGetLastErrorType() < CE_Failure)
        return FAIL(error, status, "%s", what);
    return FAIL(error, status, "%s (%s)", what, CPLGetLastErrorMsg());
}

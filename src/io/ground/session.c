#include "io/ground/session.h"

#include <H5Epublic.h>
#include <cpl_conv.h>
#include <cpl_http.h>
#include <cpl_vsi.h>
#include <gdal_frmts.h>

/* Only GDAL's C++ headers declare it. */
void RegisterOGRGeoPackage(void);

/* Formats that hold their own samples. GDALAllRegister would add those that name other files or
 * addresses, and follow them onto the network. */
static const struct {
    const char *name;
    void (*add)(void);
} READERS[] = {
    {"GTiff", GDALRegister_GTiff},
    {"PNG", GDALRegister_PNG},
    {"JPEG", GDALRegister_JPEG},
    {"BMP", GDALRegister_BMP},
    {"TGA", GDALRegister_TGA},
    {"PNM", GDALRegister_PNM},
    {"JP2OpenJPEG", GDALRegister_JP2OpenJPEG},
    {"GPKG", RegisterOGRGeoPackage},
    {"SRTMHGT", GDALRegister_SRTMHGT},
    {"DTED", GDALRegister_DTED},
    {"USGSDEM", GDALRegister_USGSDEM},
    {"JDEM", GDALRegister_JDEM},
    {"SIGDEM", GDALRegister_SIGDEM},
    {"HFA", GDALRegister_HFA},
    {"AIG", GDALRegister_AIGrid},
    {"EHdr", GDALRegister_EHdr},
    {"ENVI", GDALRegister_ENVI},
    {"BT", GDALRegister_BT},
    {"Terragen", GDALRegister_Terragen},
    {"Leveller", GDALRegister_Leveller},
    {"HF2", GDALRegister_HF2},
    {"GSAG", GDALRegister_GSAG},
    {"GSBG", GDALRegister_GSBG},
    {"GS7BG", GDALRegister_GS7BG},
    {"SAGA", GDALRegister_SAGA},
    {"RST", GDALRegister_IDRISI},
    {"PCRaster", GDALRegister_PCRaster},
    {"RRASTER", GDALRegister_RRASTER},
    {"BAG", GDALRegister_BAG}, /* before netCDF, which would take it for its own */
    {"netCDF", GDALRegister_netCDF},
    {"GRASSASCIIGrid", GDALRegister_GRASSASCIIGrid},
    {"GXF", GDALRegister_GXF},
    {"ZMap", GDALRegister_ZMap},
    {"XYZ", GDALRegister_XYZ},
};

static const char ALLOWED_ADDRESS[] = "CPL_VSIL_CURL_ALLOWED_FILENAME";

static void *register_drivers(void *unused) {
    for (size_t i = 0; i < G_N_ELEMENTS(READERS); i++)
        READERS[i].add();
    GDALRegister_AAIGrid();
    GDALRegister_MEM();
    return unused;
}

GStrv amb_gdal_readers(void) {
    GStrv names = g_new0(char *, G_N_ELEMENTS(READERS) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(READERS); i++)
        names[i] = g_strdup(READERS[i].name);
    return names;
}

static CPLHTTPResult *refuse_to_fetch(const char *address, CSLConstList options,
                                      GDALProgressFunc progress, void *progress_data,
                                      CPLHTTPFetchWriteFunc write, void *write_data, void *unused) {
    (void)address, (void)options, (void)progress, (void)progress_data;
    (void)write, (void)write_data, (void)unused;
    CPLHTTPResult *result = CPLCalloc(1, sizeof *result);
    result->nStatus = 1;
    result->pszErrBuf = CPLStrdup("amble reads only local files");
    return result;
}

static char *thread_folder(void) {
    return g_strdup_printf("/vsimem/amble-%p", (void *)g_thread_self());
}

GdalSession amb_gdal_begin(void) {
    static GOnce registered = G_ONCE_INIT;
    CPLPushErrorHandler(CPLQuietErrorHandler);
    g_once(&registered, register_drivers, NULL);
    CPLErrorReset();
    /* The library under BAG and netCDF prints its errors itself, on each thread until told. */
    (void)H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    GdalSession session = {.folder = thread_folder(),
                           .lent = g_ptr_array_new_with_free_func(amb_release_bytes)};
    /* A format may also give its coordinate system as an address. */
    session.allowed_address = g_strdup(CPLGetThreadLocalConfigOption(ALLOWED_ADDRESS, NULL));
    CPLSetThreadLocalConfigOption(ALLOWED_ADDRESS, "none");
    CPLHTTPPushFetchCallback(refuse_to_fetch, NULL);
    (void)VSIMkdir(session.folder, 0);
    return session;
}

void amb_gdal_end(GdalSession *session) {
    (void)VSIRmdirRecursive(session->folder);
    g_free(session->folder);
    g_ptr_array_unref(session->lent);
    CPLHTTPPopFetchCallback();
    CPLSetThreadLocalConfigOption(ALLOWED_ADDRESS, session->allowed_address);
    g_free(session->allowed_address);
    CPLPopErrorHandler();
}

/* Behind these, no name can be one of GDAL's own, such as /vsicurl/ or GTIFF_DIR:. They are this
 * long because the Arc/Info driver reads the last four letters of a folder's name, however short it
 * is. */
static const char RELATIVE_START[] = "./././", ABSOLUTE_START[] = "/././";

char *amb_gdal_path(const char *path) {
    return g_path_is_absolute(path) ? g_strconcat(ABSOLUTE_START, path + 1, NULL)
                                    : g_strconcat(RELATIVE_START, path, NULL);
}

bool amb_gdal_fail(amble_error *error, amble_status status, const char *what) {
    if (CPLGetLastErrorNo() == CPLE_OutOfMemory)
        status = AMBLE_OUT_OF_MEMORY;
    if (CPLGetLastErrorType() < CE_Failure)
        return FAIL(error, status, "%s", what);
    /* GDAL names the file in the session's folder, which means nothing to its owner. */
    g_autofree char *folder = thread_folder(), *prefix = g_strconcat(folder, "/", NULL);
    g_autoptr(GString) cause = g_string_new(CPLGetLastErrorMsg());
    g_string_replace(cause, prefix, "", 0);
    g_string_replace(cause, RELATIVE_START, "", 0);
    g_string_replace(cause, ABSOLUTE_START, "/", 0);
    return FAIL(error, status, "%s (%s)", what, cause->str);
}

/* Elevation files in: chooses what GDAL may open, and what it may see beside that. */
#include "io/ground/ascii.h"
#include "io/ground/level.h"
#include "io/ground/options.h"
#include "io/ground/raster.h"

#include <cpl_conv.h>
#include <cpl_vsi.h>
#include <stdlib.h>

static const unsigned OPEN_FLAGS = GDAL_OF_RASTER | GDAL_OF_READONLY;

static char *with_extension(const char *path, const char *extension) {
    return g_strdup(CPLResetExtension(path, extension));
}

static char *show_to_gdal(const GdalSession *session, const char *name, GBytes *content) {
    char *path = g_build_filename(session->folder, name, NULL);
    size_t size;
    const void *data = g_bytes_get_data(content, &size);
    (void)VSIFCloseL(VSIFileFromMemBuffer(path, (GByte *)data, size, FALSE));
    return path;
}

static GBytes *find_projection(const char *path) {
    g_autofree char *lower = with_extension(path, "prj"), *upper = with_extension(path, "PRJ");
    g_autoptr(GBytes) content =
        amb_map_input(g_file_test(lower, G_FILE_TEST_EXISTS) ? lower : upper, NULL);
    return content ? amb_without_mark(content) : NULL;
}

/* GDAL reads the very bytes that were proofread, from memory. */
static amble_ground *read_ascii(const char *path, GBytes *text, amble_error *error) {
    static const char *const DRIVERS[] = {"AAIGrid", NULL};
    /* Left to itself, GDAL takes the file for integers unless it meets a decimal mark. */
    static const char *const OPTIONS[] = {"DATATYPE=Float64", NULL};
    g_autoptr(GBytes) grid = amb_proofread_ascii_grid(text, error);
    if (!grid)
        return NULL;
    g_autoptr(GBytes) projection = find_projection(path);
    g_auto(GdalSession) session = amb_gdal_begin();
    if (projection)
        g_free(show_to_gdal(&session, "grid.prj", projection));
    g_autofree char *name = show_to_gdal(&session, "grid.asc", grid);
    g_auto(GDALDatasetH) dataset = GDALOpenEx(name, OPEN_FLAGS, DRIVERS, OPTIONS, NULL);
    if (dataset)
        return amb_ground_from_raster(dataset, error);
    amb_gdal_fail(error, AMBLE_INVALID, "GDAL cannot read it");
    return NULL;
}

/* Only what places a raster on the map. A mask or an overview could be a file of any format. */
static GStrv list_companions(const char *path) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    char *candidates[] = {g_strdup(path), g_strconcat(path, ".aux.xml", NULL),
                          with_extension(path, "tfw"), with_extension(path, "TFW")};
    for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++) {
        if (g_file_test(candidates[i], G_FILE_TEST_IS_REGULAR))
            g_strv_builder_add(names, CPLGetFilename(candidates[i]));
        g_free(candidates[i]);
    }
    return g_strv_builder_end(names);
}

static amble_ground *read_binary(const char *path, amble_error *error) {
    static const char *const DRIVERS[] = {"GTiff", "SRTMHGT", NULL};
    /* Behind "./" or "/./", no name can be one of GDAL's own, such as /vsicurl/ or GTIFF_DIR:. */
    g_autofree char *plain = g_strconcat(g_path_is_absolute(path) ? "/." : "./", path, NULL);
    g_auto(GStrv) companions = list_companions(plain);
    G_GNUC_UNUSED g_auto(GdalSession) session = amb_gdal_begin();
    g_auto(GDALDatasetH) dataset =
        GDALOpenEx(plain, OPEN_FLAGS, DRIVERS, NULL, (const char *const *)companions);
    if (dataset)
        return amb_ground_from_raster(dataset, error);
    if (CPLGetLastErrorType() >= CE_Failure)
        amb_gdal_fail(error, AMBLE_INVALID, "the file is cut short or damaged");
    else if (amb_has_extension(path, ".hgt"))
        set_error(
            error, AMBLE_INVALID,
            "an SRTM tile must be whole, and keep a name that places it, such as N46E007.hgt");
    else
        set_error(error, AMBLE_INVALID,
                  "it is not a GeoTIFF, an SRTM tile or an ESRI ASCII grid (plain text that starts "
                  "with ncols), which are the terrain files that this version of amble reads");
    return NULL;
}

static amble_ground *read_elevation(const char *path, amble_error *error) {
    g_autoptr(GBytes) content = amb_map_input(path, error);
    if (!content)
        return NULL;
    g_autoptr(GBytes) text = amb_without_mark(content);
    return amb_is_ascii_grid(text) ? read_ascii(path, text, error) : read_binary(path, error);
}

bool amble_is_level_file(const char *path) {
    static const char *const EXTENSIONS[] = {".glb", ".gltf", ".fbx", ".dae",
                                             ".obj", ".stl",  ".ply"};
    for (size_t i = 0; path && i < G_N_ELEMENTS(EXTENSIONS); i++)
        if (amb_has_extension(path, EXTENSIONS[i]))
            return true;
    return false;
}

static amble_ground *read_either(const char *path, const amble_ground_file_def *given,
                                 bool is_level, amble_model **model, amble_error *error) {
    if (!amb_check_path(path, error))
        return NULL;
    amble_ground_file_def def;
    amble_ground *ground = NULL;
    if (amb_read_ground_options(&def, given, is_level, error))
        ground = is_level ? amb_read_level(path, &def, model, error) : read_elevation(path, error);
    if (!ground)
        add_place(error, "%s", path);
    return ground;
}

amble_ground *amble_read_ground(const char *path, const amble_ground_file_def *def,
                                amble_error *error) {
    return read_either(path, def, amble_is_level_file(path), NULL, error);
}

amble_ground *amble_read_level(const char *path, const amble_ground_file_def *def,
                               amble_model **model, amble_error *error) {
    return read_either(path, def, true, model, error);
}

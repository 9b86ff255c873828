/* From a map's units to metres. */
#include "io/ground/source.h"

#include <math.h>

/* Hills this many times taller than the whole file is wide betray cells that are not metres. */
static const double IMPLAUSIBLE_RELIEF = 20;
static const double FULL_TURN = 360, WIDEST_CELL_IN_DEGREES = 0.1;

typedef struct MapUnit {
    double east, north; /* metres */
} MapUnit;

/* From the ellipsoid's radii of curvature along the parallel and along the meridian. */
static MapUnit angular_unit(OGRSpatialReferenceH map, double north) {
    double radians = OSRGetAngularUnits(map, NULL), latitude = north * radians;
    double major = OSRGetSemiMajor(map, NULL), minor = OSRGetSemiMinor(map, NULL);
    double reach = hypot(major * cos(latitude), minor * sin(latitude));
    return (MapUnit){.east = radians * major * major * cos(latitude) / reach,
                     .north = radians * pow(major * minor, 2) / pow(reach, 3)};
}

static MapUnit map_unit(OGRSpatialReferenceH map, double north) {
    if (map && OSRIsGeographic(map))
        return angular_unit(map, north);
    double metres = map ? OSRGetLinearUnits(map, NULL) : 1;
    /* Web Mercator's metres are true only at the equator. */
    if (map && g_strcmp0(OSRGetAuthorityCode(map, NULL), "3857") == 0)
        metres /= cosh(north / OSRGetSemiMajor(map, NULL));
    return (MapUnit){metres, metres};
}

void amb_measure_cells(const Source *source, double column, double row, double *cell_x,
                       double *cell_z) {
    Placement p = source->placement;
    MapUnit unit =
        map_unit(source->map, p.north + column * p.north_per_column + row * p.north_per_row);
    *cell_x = hypot(p.east_per_column * unit.east, p.north_per_column * unit.north);
    *cell_z = hypot(p.east_per_row * unit.east, p.north_per_row * unit.north);
}

bool amb_check_cells_are_metres(const Source *source, const amble_grid *grid, amble_error *error) {
    Placement p = source->placement;
    double width = fmax(grid->columns * grid->cell_x, grid->rows * grid->cell_z);
    double cell = fabs(p.east_per_column);
    bool could_be_degrees = fabs(p.east) <= FULL_TURN && fabs(p.north) <= FULL_TURN / 4 &&
                            cell <= WIDEST_CELL_IN_DEGREES;
    if (source->map || !could_be_degrees ||
        grid->highest - grid->lowest <= IMPLAUSIBLE_RELIEF * width)
        return true;
    return FAIL(
        error, AMBLE_INVALID,
        "its cell size of %g looks like degrees, but it names no coordinate system; put its "
        ".prj file beside it, or give the cell size in metres",
        cell);
}

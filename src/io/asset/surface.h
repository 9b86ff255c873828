/* Brings a mesh, as a file has it, to the form that model.h promises. Its reader has checked
 * that its indices are in range. */
#ifndef AMBLE_IO_ASSET_SURFACE_H
#define AMBLE_IO_ASSET_SURFACE_H

#include "io/asset/asset.h"

#include <math.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(amble_mesh, amb_mesh_destroy)

/* The most that a mesh of this size takes. */
static inline double mesh_bytes(double vertices, double triangles) {
    size_t vertex =
        sizeof(amble_vertex) + sizeof(amble_uv) + sizeof(amble_color) + sizeof(amble_influence);
    return vertices * (double)vertex + triangles * 3 * sizeof(uint32_t);
}

/* For a mesh that has only its size and indices so far. If it has more vertices than corners, it is
 * renumbered to those that it uses, and this gives their old numbers, rising; or else NULL. */
uint32_t *amb_pick_vertices(amble_mesh *mesh);
/* Of two uint32_t, for qsort and bsearch. */
int amb_compare_indices(const void *one, const void *other);

/* `morphs` are of AssetMorph, and may be NULL. They are kept in step with the vertices. */

/* Checks its numbers, drops the vertices that no triangle uses, and makes its normals
 * unit length. A mesh whose normals are all zero becomes faceted. */
bool amb_tidy_mesh(amble_mesh *mesh, GArray *morphs, amble_error *error);
/* Merges vertices that are alike in everything. */
void amb_weld_mesh(amble_mesh *mesh, GArray *morphs);

/* Keeps the four heaviest that it is given, heaviest first. */
void amb_add_influence(amble_influence *influence, int entry, float weight);
/* Makes the weights sum to 1. With none, it goes wholly by the entry that it names first. */
void amb_balance_influence(amble_influence *influence);

/* From 0 to 1, and 0 for NaN. */
static inline float share_of(double value) {
    return (float)fmin(fmax(value, 0), 1);
}

/* The sRGB curve, each way: glTF's colours are linear, and amble's are not. */
static inline float srgb_of(double linear) {
    return share_of(linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055);
}

static inline float linear_of(double srgb) {
    return share_of(srgb <= 0.04045 ? srgb / 12.92 : pow((srgb + 0.055) / 1.055, 2.4));
}

#endif

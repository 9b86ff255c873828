/* The names by which the command and the lab tell files apart. Each list has spaces between. */
#ifndef AMBLE_COMMON_EXTENSIONS_H
#define AMBLE_COMMON_EXTENSIONS_H

#include <glib.h>
#include <stdbool.h>

/* Models that may hold a body. A rig file is known by its content. */
#define RIG_EXTENSIONS ".glb .gltf .fbx .dae .urdf .xacro"
/* The usual ground that cannot be a body. Elevation is read under any other name too. */
#define TERRAIN_EXTENSIONS ".asc .tif .tiff .hgt .png .r16 .raw .r32 .dem .img .bil .obj .stl .ply"
#define VIDEO_EXTENSIONS ".mp4 .gif"

/* Case does not matter. */
static inline bool has_extension(const char *path, const char *extensions) {
    const char *dot = strrchr(path, '.');
    if (!dot)
        return false;
    g_autofree char *extension = g_ascii_strdown(dot, -1);
    g_auto(GStrv) known = g_strsplit(extensions, " ", -1);
    return g_strv_contains((const char *const *)known, extension);
}

#endif

/* The mesh files of a URDF, each read once however many links show it. */
#ifndef AMBLE_IO_URDF_MESHES_H
#define AMBLE_IO_URDF_MESHES_H

#include "io/asset/asset.h"

typedef struct MeshFiles {
    Asset *asset; /* which gains their meshes and textures */
    const char *const *packages;
    GHashTable *paths; /* from a reference to its file, or to NULL */
    GHashTable *read;  /* from that to its pieces, or to NULL */
    Tally tally;
    int absent, unreadable;
    char *first_absent, *first_problem;
} MeshFiles;

MeshFiles amb_mesh_files(Asset *asset, const char *const *packages);
void amb_mesh_files_clear(MeshFiles *files);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MeshFiles, amb_mesh_files_clear)

/* Of amble_piece, in metres and the link's axes; NULL for a file that cannot be had. */
const GArray *amb_mesh_file_pieces(MeshFiles *files, const char *reference);
/* One warning for all that could not be had. */
void amb_mesh_files_warn(const MeshFiles *files);

#endif

/* As much of Draco's decoder as amble needs, for C: the library itself has only C++. */
#ifndef AMBLE_IO_GLTF_DRACO_LIBRARY_H
#define AMBLE_IO_GLTF_DRACO_LIBRARY_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct DracoMesh DracoMesh;

/* NULL if the bytes are not a mesh. */
DracoMesh *amb_draco_open(const void *data, size_t size, size_t *vertices, size_t *triangles);
void amb_draco_close(DracoMesh *mesh);
/* Writes three for each triangle. */
void amb_draco_indices(const DracoMesh *mesh, double *indices);
/* Writes `width` for each vertex, as they are stored. False if it has no such attribute. */
bool amb_draco_attribute(DracoMesh *mesh, int id, int width, double *values);

#ifdef __cplusplus
}
#endif
#endif

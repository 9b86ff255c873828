#ifndef AMBLE_TESTS_ASSET_DRACO_STRIP_H
#define AMBLE_TESTS_ASSET_DRACO_STRIP_H

#ifdef __cplusplus
extern "C" {
#endif

/* Compresses a strip of triangles into a file, and gives its size. Attribute 0 puts vertex i at
 * (i / 2, i % 2, 0), and attribute 1 gives it the normalised bytes (0, 255, i % 256). */
int write_draco_strip(const char *path, int vertices);

#ifdef __cplusplus
}
#endif
#endif

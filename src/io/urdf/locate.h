/* Finds the files that a URDF names. */
#ifndef AMBLE_IO_URDF_LOCATE_H
#define AMBLE_IO_URDF_LOCATE_H

/* The path of an ordinary file on this machine, which the caller frees; or NULL. */
char *amb_locate_resource(const char *reference, const char *urdf, const char *const *packages);

#endif

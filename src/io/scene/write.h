/* A scene as the text of its file. */
#ifndef AMBLE_IO_SCENE_WRITE_H
#define AMBLE_IO_SCENE_WRITE_H

#include <amble/scene.h>
#include <glib.h>

/* Of a checked scene, for a file at `path`. A name that a file cannot hold comes out empty, and is
 * pointed at by `unwritable`, which may be NULL. */
GBytes *amb_scene_text(const amble_scene *scene, const char *path, const char **unwritable);

#endif

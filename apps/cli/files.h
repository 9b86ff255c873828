/* What the command knows about the files that it is given. */
#ifndef AMBLE_CLI_FILES_H
#define AMBLE_CLI_FILES_H

#include <amble/io.h>

#define RIG_EXTENSIONS ".glb .gltf .fbx .dae .urdf .xacro"

/* `extensions` is a list such as ".png .ppm". Case does not matter. */
bool has_extension(const char *path, const char *extensions);
bool require_extension(const char *path, const char *extensions, amble_error *error);

/* Fails if the path leads to the scene's file or to one that it names, by any name or link. */
bool require_not_input(const char *output, const amble_scene *scene, amble_error *error);

/* A built-in's name or a rig file. */
amble_model *open_model(const char *rig, amble_error *error);

#endif

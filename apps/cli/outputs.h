/* What is asked of a file before it is written: its kind, a place for it, and that it is no input.
 */
#ifndef AMBLE_CLI_OUTPUTS_H
#define AMBLE_CLI_OUTPUTS_H

#include "../common/extensions.h"

#include <amble/io.h>

/* `extensions` is a list such as ".png .ppm". Case does not matter. */
bool require_extension(const char *path, const char *extensions, amble_error *error);
/* That, and that it could be written. Ask before the work. A NULL path was not asked for, and
 * passes.
 */
bool require_output(const char *path, const char *extensions, amble_error *error);

/* From now on, the files that it names count as inputs. */
void keep_scene_safe(const amble_scene *scene);
/* Both fail if the path leads to a file that was read or referred to, by any name or link. */
bool require_not_body(const char *output, const char *rig, const amble_model *model,
                      amble_error *error);
bool require_not_input(const char *output, const amble_player *player, amble_error *error);

#endif

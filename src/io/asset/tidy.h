/* Assimp names no lines, and takes many a slip or habit for another model, or hangs on it. So each
 * format is proofread here, and put in the one form that Assimp reads rightly. Each function gives
 * what Assimp should see, or NULL. Only a COLLADA file may come with its byte-order mark. */
#ifndef AMBLE_IO_ASSET_TIDY_H
#define AMBLE_IO_ASSET_TIDY_H

#include "io/asset/asset.h"

GBytes *amb_tidy_collada(GBytes *content, amble_error *error);
GBytes *amb_tidy_fbx(GBytes *content, amble_error *error);
GBytes *amb_tidy_ply(GBytes *content, amble_error *error);
GBytes *amb_tidy_stl(GBytes *content, amble_error *error);
GBytes *amb_tidy_obj(GBytes *text, amble_error *error);
/* Leaves out a colour that is wrong, and warns the asset of it under the file's `name`. */
GBytes *amb_tidy_mtl(GBytes *text, const char *name, Asset *asset, amble_error *error);

/* An attribute's value as Assimp will see it, so that a check follows the same references. */
static inline char *plain_attribute(const char *value) {
    return value ? g_strstrip(g_strdelimit(g_strdup(value), "\t\n\r", ' ')) : NULL;
}

/* How deep it nests, and what its <instance_node>s would grow into. */
bool amb_check_collada_nodes(GBytes *content, amble_error *error);

/* Assimp recurses into what is nested. */
#define MOST_NESTING 1000

static inline bool fail_as_too_deep(amble_error *error) {
    return FAIL(error, AMBLE_LIMIT, "it may nest up to %d deep", MOST_NESTING);
}

#endif

/* Proofreads a file before Assimp sees it, for the damage that Assimp is known to hang on, crash on
 * or take for a smaller model. What it cannot follow, it leaves to Assimp. */
#ifndef AMBLE_IO_ASSET_PROOF_H
#define AMBLE_IO_ASSET_PROOF_H

#include "io/asset/asset.h"

/* Assimp recurses into what is nested. */
#define PROOF_MAX_DEPTH 1000

/* `path` gives the format, and `content` has no byte-order mark. */
bool amb_proofread(const char *path, GBytes *content, amble_error *error);

bool amb_proofread_ply(const char *data, size_t size, amble_error *error);
bool amb_proofread_collada(const char *data, size_t size, amble_error *error);

static inline bool fail_as_too_deep(amble_error *error) {
    return FAIL(error, AMBLE_LIMIT, "it may nest up to %d deep", PROOF_MAX_DEPTH);
}

#endif

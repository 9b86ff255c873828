/* Rig files: a body made of parts, or a model and what to override in it. docs/bodies.md has the
 * format. Messages leave the file's name for the caller to add. */
#ifndef AMBLE_IO_RIG_FILE_RIG_FILE_H
#define AMBLE_IO_RIG_FILE_RIG_FILE_H

#include "io/asset/asset.h"
#include "io/scene/fields.h"

#define LEAST_HEIGHT 0.001f
#define MOST_HEIGHT 100000.0f /* as a model in millimetres may be */

/* What both kinds of rig file may say. */
typedef struct RigHeader {
    char *name, *model;
    float height; /* or 0 */
    amble_style style;
} RigHeader;

amble_model *amb_read_rig_file(const char *path, const char *const *packages, amble_error *error);

/* Both give a model whose lengths are `scale` times those in the file. */
amble_model *amb_read_body(const Reader *reader, const Place *top, const RigHeader *header,
                           float scale);
amble_model *amb_read_overridden(const Reader *reader, const Place *top, const RigHeader *header,
                                 const char *const *packages, float scale);

/* Both add their fields to a document. `given` is an asset's overrides, or NULL. */
void amb_export_body(json_t *document, const amble_rig *rig);
void amb_export_overrides(json_t *document, const amble_rig *rig, json_t *given);

/* As a person would lay it out, with a line for each setting and each node. The caller frees it. */
char *amb_lay_out_json(json_t *document);

#endif

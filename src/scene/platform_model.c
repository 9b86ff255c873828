#include "scene/platform_model.h"

#include <math.h>

static const amble_material HULL = {{0.2f, 0.22f, 0.26f}, .metallic = 0.4f, .roughness = 0.55f};
static const amble_material DECK = {{0.36f, 0.42f, 0.5f}, .metallic = 0.2f, .roughness = 0.7f};
static const amble_material TRIM = {{0.96f, 0.7f, 0.1f}, .roughness = 0.6f};
static const float TRIM_WIDTH = 0.05f, PLATE_THICKNESS = 0.012f; /* of the shorter side */

static void add_slab(amble_builder *builder, amble_material material, amble_vec3 top,
                     amble_vec3 size) {
    amble_push(builder);
    amble_paint(builder, material);
    amble_translate(builder, top.x, top.y - size.y / 2, top.z);
    amble_add_part(builder, AMBLE_SHAPE_BOX, size.x, size.y, size.z);
    amble_pop(builder);
}

/* Feet stand on a platform right up to its edges, so its boxes have no bevel. */
static void sharpen(amble_mesh *box) {
    for (int i = 0; i < box->size.vertices; i++) {
        amble_vec3 *at = &box->vertices[i].position;
        *at = (amble_vec3){copysignf(0.5f, at->x), copysignf(0.5f, at->y), copysignf(0.5f, at->z)};
    }
}

amble_model *amb_platform_model(amble_vec3 size, amble_error *error) {
    float shorter = fminf(size.x, size.z), trim = TRIM_WIDTH * shorter;
    float plate = fminf(PLATE_THICKNESS * shorter, size.y / 4);
    amble_builder *builder = amble_builder_create("platform", NULL);
    amble_translate(builder, 0, size.y, 0);
    amble_add_hinge(builder, "platform", AMBLE_ROLE_NONE, (amble_vec3){0, 1, 0}, 0, 0);
    add_slab(builder, HULL, (amble_vec3){0, -plate, 0},
             (amble_vec3){size.x, size.y - plate, size.z});
    add_slab(builder, DECK, (amble_vec3){0, 0, 0},
             (amble_vec3){size.x - 2 * trim, plate, size.z - 2 * trim});
    for (int i = 0; i < 2; i++) {
        float side = i ? 0.5f : -0.5f;
        add_slab(builder, TRIM, (amble_vec3){side * (size.x - trim), 0, 0},
                 (amble_vec3){trim, plate, size.z});
        add_slab(builder, TRIM, (amble_vec3){0, 0, side * (size.z - trim)},
                 (amble_vec3){size.x - 2 * trim, plate, trim});
    }
    amble_rig *rig = amble_builder_finish(builder, error);
    amble_model *model = rig ? amble_model_create(rig, error) : NULL;
    if (model)
        sharpen(model->meshes[0]);
    return model;
}

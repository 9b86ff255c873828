#include "kit.h"

#include "bulk.h"
#include "surface.h"

static const float MAIN_PIECE = 0.14f; /* of its rig's height */
/* A limb's outline matters more than a machine's part, so it keeps its detail further away. */
static const float LIMB_DETAIL = 2;

static float girth_of(Box box, const amble_matrix *matrix) {
    if (box_is_empty(box))
        return 0;
    vec3s sides = box_extent(box);
    for (int axis = 0; axis < 3; axis++)
        sides.raw[axis] *= glms_vec3_norm(column(matrix, axis));
    return (sides.x + sides.y + sides.z - glms_vec3_min(sides)) / 2;
}

static void cover(Kit *kit, int joint, vec3s point) {
    kit->joint_boxes[joint] = box_with(kit->joint_boxes[joint], point, 0);
    kit->reaches[joint] = fmaxf(kit->reaches[joint], glms_vec3_norm(point));
}

static void measure_rigid(Kit *kit, const amble_piece *piece, Fitting *fitting) {
    const amble_mesh *mesh = kit->model->meshes[piece->mesh];
    for (int i = 0; i < mesh->size.vertices; i++)
        cover(kit, piece->joint, transformed(&piece->matrix, to_glm(mesh->vertices[i].position)));
    fitting->girth = girth_of(kit->meshes[piece->mesh].bounds, &piece->matrix);
}

/* A vertex lies among the places that its joints would each give it, so boxes round those hold it
 * in any pose. Gives whether some of the skin mirrors and some does not. */
static bool measure_skinned(Kit *kit, const amble_piece *piece, Fitting *fitting) {
    const amble_mesh *mesh = kit->model->meshes[piece->mesh];
    const amble_skin *skin = piece->skin;
    Box *limbs = g_new0(Box, skin->count);
    for (int i = 0; i < skin->count; i++)
        limbs[i] = box_empty();
    for (int i = 0; i < mesh->size.vertices; i++) {
        vec3s position = to_glm(mesh->vertices[i].position);
        int main_entry = amb_mesh_main_entry(mesh, i);
        limbs[main_entry] = box_with(limbs[main_entry], position, 0);
        for (int k = 0; k < 4; k++) {
            int entry = mesh->influences[i].bones[k];
            if (mesh->influences[i].weights[k] > 0)
                cover(kit, skin->joints[entry], transformed(&skin->matrices[entry], position));
        }
    }
    bool windings[WINDINGS] = {false};
    for (int i = 0; i < skin->count; i++) {
        windings[mirrors(&skin->matrices[i])] |= !box_is_empty(limbs[i]);
        fitting->girth =
            fmaxf(fitting->girth, LIMB_DETAIL * girth_of(limbs[i], &skin->matrices[i]));
    }
    g_free(limbs);
    fitting->inside_out = windings[1];
    return windings[0] && windings[1];
}

static void destroy_batch(void *item) {
    Batch *batch = item;
    for (int i = 0; i < QUEUES; i++)
        g_array_unref(batch->queues[i]);
    g_free(batch);
}

static Batch *batch_for(Kit *kit, const Mesh *mesh, Look look) {
    for (guint i = 0; i < kit->batches->len; i++) {
        Batch *batch = kit->batches->pdata[i];
        if (batch->mesh == mesh && look_equals(batch->look, look))
            return batch;
    }
    Batch *batch = g_new(Batch, 1);
    *batch = (Batch){.mesh = mesh, .look = look};
    for (int i = 0; i < QUEUES; i++)
        batch->queues[i] = g_array_new(false, false, sizeof(Instance));
    g_ptr_array_add(kit->batches, batch);
    return batch;
}

/* Where a skin at rest starts in the palette. */
static guint rest_entry_of(Kit *kit, const amble_skin *skin, Palette *palette) {
    for (guint i = 0; i < kit->skins->len; i++)
        if (g_array_index(kit->skins, KitSkin, i).skin == skin)
            return g_array_index(kit->skins, KitSkin, i).rest_entry;
    g_autofree amble_matrix *rest = amb_rest_pose(kit->model->rig);
    KitSkin added = {skin, amb_palette_add(palette, skin, rest, NULL)};
    g_array_append_val(kit->skins, added);
    kit->entry_count += skin->count;
    return added.rest_entry;
}

static Fitting fit_piece(Kit *kit, const amble_piece *piece, const amble_matrix *body_to_bulk,
                         Paints *paints, Palette *palette) {
    Look look = amb_look_of(paints, kit->model, piece);
    Fitting fitting = {.instance = {.to_bulk = *body_to_bulk,
                                    .color = piece->material.color,
                                    .cutoff = piece->cutoff,
                                    .metallic = piece->material.metallic,
                                    .roughness = piece->material.roughness,
                                    .glow = piece->material.glow}};
    if (piece->skin) {
        if (measure_skinned(kit, piece, &fitting))
            look.options |= OPTION_TWO_SIDED;
        fitting.instance.rest_entry = (float)rest_entry_of(kit, piece->skin, palette);
    } else {
        measure_rigid(kit, piece, &fitting);
        amble_matrix to_body = amble_matrix_multiply(
            &amble_rig_joint(kit->model->rig, piece->joint)->rest, &piece->matrix);
        fitting.instance.to_bulk = amble_matrix_multiply(body_to_bulk, &to_body);
    }
    fitting.batch = batch_for(kit, &kit->meshes[piece->mesh], look);
    return fitting;
}

Kit *amb_kit_create(const amble_model *model, Paints *paints, Palette *palette) {
    int joint_count = amble_rig_joint_count(model->rig);
    Kit *kit = g_new(Kit, 1);
    *kit = (Kit){.model = model,
                 .meshes = g_new(Mesh, model->mesh_count),
                 .batches = g_ptr_array_new_with_free_func(destroy_batch),
                 .fittings = g_new(Fitting, model->piece_count),
                 .skins = g_array_new(false, false, sizeof(KitSkin)),
                 .joint_boxes = g_new(Box, joint_count),
                 .reaches = g_new0(float, joint_count),
                 .mesh_count = model->mesh_count,
                 .main_girth = MAIN_PIECE * amble_rig_height(model->rig)};
    amble_matrix body_to_bulk;
    kit->bulk = amb_bulk_create(model, &body_to_bulk);
    for (int i = 0; i < joint_count; i++)
        kit->joint_boxes[i] = box_empty();
    for (int i = 0; i < model->mesh_count; i++)
        kit->meshes[i] = amb_gpu_mesh_create(model->meshes[i]);
    for (int i = 0; i < model->piece_count; i++)
        kit->fittings[i] = fit_piece(kit, model->pieces[i], &body_to_bulk, paints, palette);
    return kit;
}

/* It never reads the model, which may have gone already. */
void amb_kit_destroy(Kit *kit) {
    for (int i = 0; i < kit->mesh_count; i++)
        amb_gpu_mesh_destroy(&kit->meshes[i]);
    glDeleteTextures(1, &kit->bulk);
    g_ptr_array_unref(kit->batches);
    g_array_unref(kit->skins);
    g_free(kit->meshes);
    g_free(kit->fittings);
    g_free(kit->joint_boxes);
    g_free(kit->reaches);
    g_free(kit);
}

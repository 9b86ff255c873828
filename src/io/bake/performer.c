#include "io/bake/performer.h"

#include "model/vectors.h"

#include <float.h>
#include <glib.h>

/* Each bone is listed after those of its ancestors that are still missing. */
static int *parents_first(const amble_rig *rig, int count) {
    int *order = g_new0(int, count), listed = 0;
    bool *is_listed = g_new0(bool, count);
    for (int bone = 0; bone < count; bone++) {
        for (int at = bone; at >= 0 && !is_listed[at]; at = amble_rig_bone(rig, at)->parent)
            listed++;
        int place = listed;
        for (int at = bone; at >= 0 && !is_listed[at]; at = amble_rig_bone(rig, at)->parent) {
            order[--place] = at;
            is_listed[at] = true;
        }
    }
    g_free(is_listed);
    return order;
}

void amb_performer_init(Performer *performer, const amble_model *model) {
    int count = amble_rig_bone_count(model->rig);
    *performer = (Performer){.model = model,
                             .scale = 1,
                             .bone_count = count,
                             .order = parents_first(model->rig, count),
                             .bones = g_new0(amble_transform, count)};
}

void amb_performer_clear(Performer *performer) {
    g_free(performer->name);
    g_free(performer->order);
    g_free(performer->bones);
}

static amble_step step_of(const amble_world *world, amble_walker walker, int leg) {
    amble_step step = {.size = sizeof step};
    amble_walker_get_step(world, walker, leg, &step, NULL);
    return step;
}

bool amb_performer_read(Performer *performer, const amble_world *world, amble_walker walker,
                        amble_error *error) {
    if (!amble_walker_get_bones(world, walker, &performer->placement, performer->bones,
                                performer->bone_count, error))
        return false;
    performer->planted = 0;
    for (int leg = 0; leg < amble_rig_leg_count(performer->model->rig); leg++)
        performer->planted |= (unsigned)step_of(world, walker, leg).planted << leg;
    return true;
}

/* NULL `transforms` are those at rest. */
static void chain_bones(const Performer *performer, const amble_matrix *top,
                        const amble_transform *transforms, amble_matrix *matrices) {
    for (int i = 0; i < performer->bone_count; i++) {
        int index = performer->order[i];
        const amble_bone *bone = amble_rig_bone(performer->model->rig, index);
        amble_matrix local =
            amble_matrix_from_transform(transforms ? &transforms[index] : &bone->rest);
        matrices[index] =
            amble_matrix_multiply(bone->parent < 0 ? top : &matrices[bone->parent], &local);
    }
}

void amb_performer_matrices(const Performer *performer, amble_matrix *matrices) {
    amble_matrix placement = amble_matrix_from_transform(&performer->placement);
    chain_bones(performer, &placement, performer->bones, matrices);
}

void amb_performer_rest(const Performer *performer, amble_matrix *matrices) {
    chain_bones(performer, &amble_rig_skeleton(performer->model->rig)->to_body, NULL, matrices);
}

float amb_performer_slack(const Performer *performer) {
    amble_vec3 place = performer->placement.translation;
    float height = amble_rig_height(performer->model->rig) * performer->scale;
    return FLT_EPSILON * (16 * height + 4 * vec3_length(place));
}

bool amb_find_footfall(const amble_world *world, amble_walker walker, int leg, unsigned *planted,
                       Footfall *footfall) {
    amble_step step = step_of(world, walker, leg);
    if (step.planted == (*planted >> leg & 1))
        return false;
    *planted ^= 1u << leg;
    const amble_matrix *sole = step.planted ? &step.end.sole : &step.start.sole;
    *footfall = (Footfall){.time = amble_world_time(world),
                           .leg = leg,
                           .lands = step.planted,
                           .place = {sole->m[0][3], sole->m[1][3], sole->m[2][3]},
                           .normal = {sole->m[0][1], sole->m[1][1], sole->m[2][1]}};
    return true;
}

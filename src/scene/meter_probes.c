#include "scene/meter_probes.h"

#include <math.h>

/* In leg lengths. */
#define FOOT_HEIGHT 0.05f /* what lies this low at rest may touch the ground */
#define BROAD_FACE 0.08f  /* a bump could rise unseen between corners this far apart */
#define POINT_SOLE 0.005f /* a sole that is smaller than this is the bottom of a ball */

typedef struct {
    GArray *probes;
    const amble_piece *piece;
    const amble_mesh *mesh;
    const amble_joint *joint;
    float leg_length;
    float foot_height;
} Survey;

static amble_vec3 on_joint(const Survey *survey, uint32_t vertex) {
    return amble_matrix_apply(&survey->piece->matrix, survey->mesh->vertices[vertex].position);
}

static bool is_on_foot(const Survey *survey, amble_vec3 point) {
    return survey->joint->leg >= 0 &&
           amble_matrix_apply(&survey->joint->rest, point).y < survey->foot_height;
}

static void add_probe(const Survey *survey, amble_vec3 point) {
    Probe probe = {survey->piece->joint, is_on_foot(survey, point) ? survey->joint->leg : -1,
                   point};
    g_array_append_val(survey->probes, probe);
}

/* The vertex that lies furthest toward each face, edge and corner of the mesh's own cube. */
static void probe_extremities(const Survey *survey) {
    for (int way = 0; way < 27 && survey->mesh->size.vertices > 0; way++) {
        int x = way % 3 - 1, y = way / 3 % 3 - 1, z = way / 9 - 1, furthest = 0;
        float most = -INFINITY;
        for (int i = 0; i < survey->mesh->size.vertices; i++) {
            amble_vec3 at = survey->mesh->vertices[i].position;
            float along = (float)x * at.x + (float)y * at.y + (float)z * at.z;
            if (along > most) {
                most = along;
                furthest = i;
            }
        }
        add_probe(survey, on_joint(survey, (uint32_t)furthest));
    }
}

/* Every corner on the foot, and the middle of every long edge between two of them. */
static void probe_foot(const Survey *survey) {
    const uint32_t *indices = survey->mesh->indices;
    for (int i = 0; i < survey->mesh->size.indices; i++) {
        int next = i % 3 == 2 ? i - 2 : i + 1;
        amble_vec3 a = on_joint(survey, indices[i]), b = on_joint(survey, indices[next]);
        if (!is_on_foot(survey, a))
            continue;
        add_probe(survey, a);
        float edge = hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z);
        if (is_on_foot(survey, b) && edge > BROAD_FACE * survey->leg_length)
            add_probe(survey, (amble_vec3){(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2});
    }
}

static int compare_probes(const void *a, const void *b) {
    return memcmp(a, b, sizeof(Probe));
}

static void drop_repeats(GArray *array) {
    g_array_sort(array, compare_probes);
    Probe *probes = (Probe *)array->data;
    guint kept = 0;
    for (guint i = 0; i < array->len; i++)
        if (kept == 0 || compare_probes(&probes[i], &probes[kept - 1]) != 0)
            probes[kept++] = probes[i];
    g_array_set_size(array, kept);
}

float amb_ball_radius(const amble_rig *rig, int index) {
    const amble_leg *leg = amble_rig_leg(rig, index);
    if (!leg || hypotf(leg->sole_high.x - leg->sole_low.x, leg->sole_high.z - leg->sole_low.z) >
                    POINT_SOLE * amble_rig_leg_length(rig))
        return 0;
    return fminf(leg->foot_high.x - leg->foot_low.x, leg->foot_high.z - leg->foot_low.z) / 2;
}

GArray *amb_place_probes(const amble_model *model) {
    GArray *probes = g_array_new(false, false, sizeof(Probe));
    for (int i = 0; i < model->piece_count; i++) {
        const amble_piece *piece = model->pieces[i];
        const amble_joint *joint = amble_rig_joint(model->rig, piece->joint);
        float leg_length = amble_rig_leg_length(model->rig);
        /* A ball may roll onto any side. */
        float foot_height =
            fmaxf(FOOT_HEIGHT * leg_length, 2 * amb_ball_radius(model->rig, joint->leg));
        Survey survey = {probes, piece, model->meshes[piece->mesh], joint, leg_length, foot_height};
        probe_extremities(&survey);
        if (survey.joint->leg >= 0)
            probe_foot(&survey);
    }
    drop_repeats(probes);
    return probes;
}

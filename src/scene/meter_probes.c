#include "scene/meter_probes.h"

#include "model/contents.h"
#include "model/vectors.h"

#include <math.h>

/* In leg lengths. */
#define FOOT_HEIGHT 0.05f /* what lies this low at rest may touch the ground */
#define BROAD_FACE 0.08f  /* a bump could rise unseen between corners this far apart */
#define POINT_SOLE 0.005f /* a sole that is smaller than this is the bottom of a ball */

#define WAYS 27 /* toward each face, edge and corner of a cube, and its middle */

typedef struct {
    GArray *probes;
    const amble_rig *rig;
    const amble_matrix *rest; /* of each joint */
    float leg_length;
    float foot_height[AMBLE_MAX_LEGS];
    const amble_piece *piece;
    const amble_mesh *mesh;
} Survey;

static amble_vec3 plus_scaled(amble_vec3 sum, amble_vec3 v, float factor) {
    return (amble_vec3){sum.x + factor * v.x, sum.y + factor * v.y, sum.z + factor * v.z};
}

amble_vec3 amb_probe_position(const Probe *probe, const amble_matrix *joints) {
    /* Summing offsets from the first keeps the digits that a long walk would otherwise cost. */
    amble_vec3 first = amble_matrix_apply(&joints[probe->anchors->joint], probe->anchors->point);
    amble_vec3 offset = {0};
    for (int i = 1; i < probe->anchor_count; i++) {
        const Anchor *anchor = &probe->anchors[i];
        amble_vec3 at = amble_matrix_apply(&joints[anchor->joint], anchor->point);
        offset = plus_scaled(offset, plus_scaled(at, first, -1), anchor->weight);
    }
    return plus_scaled(first, offset, 1);
}

/* Two anchors on one joint are one, between them. */
static void add_anchor(Probe *probe, Anchor anchor) {
    for (int i = 0; i < probe->anchor_count; i++) {
        Anchor *old = &probe->anchors[i];
        if (old->joint != anchor.joint)
            continue;
        old->weight += anchor.weight;
        float share = anchor.weight / old->weight;
        old->point =
            plus_scaled(plus_scaled((amble_vec3){0}, old->point, 1 - share), anchor.point, share);
        return;
    }
    probe->anchors[probe->anchor_count++] = anchor;
}

static void add_vertex(const Survey *survey, Probe *probe, uint32_t vertex, float share) {
    const amble_piece *piece = survey->piece;
    amble_vec3 at = survey->mesh->vertices[vertex].position;
    if (!piece->skin)
        add_anchor(probe, (Anchor){piece->joint, share, amble_matrix_apply(&piece->matrix, at)});
    for (int i = 0; piece->skin && i < 4; i++) {
        const amble_influence *influence = &survey->mesh->influences[vertex];
        int entry = influence->bones[i];
        if (influence->weights[i] > 0)
            add_anchor(probe, (Anchor){piece->skin->joints[entry], share * influence->weights[i],
                                       amble_matrix_apply(&piece->skin->matrices[entry], at)});
    }
}

static int heaviest_joint(const Probe *probe) {
    const Anchor *heaviest = probe->anchors;
    for (int i = 1; i < probe->anchor_count; i++)
        if (probe->anchors[i].weight > heaviest->weight)
            heaviest = &probe->anchors[i];
    return heaviest->joint;
}

static void find_foot(const Survey *survey, Probe *probe) {
    int leg = amble_rig_joint(survey->rig, heaviest_joint(probe))->leg;
    bool is_low = leg >= 0 && amb_probe_position(probe, survey->rest).y < survey->foot_height[leg];
    probe->leg = is_low ? leg : -1;
}

static Probe probe_at(const Survey *survey, uint32_t vertex) {
    Probe probe = {0};
    add_vertex(survey, &probe, vertex, 1);
    find_foot(survey, &probe);
    return probe;
}

static Probe probe_between(const Survey *survey, uint32_t one, uint32_t other) {
    Probe probe = {0};
    add_vertex(survey, &probe, MIN(one, other), 0.5f);
    add_vertex(survey, &probe, MAX(one, other), 0.5f);
    find_foot(survey, &probe);
    return probe;
}

typedef struct {
    float along[WAYS];
    int vertex[WAYS];
} Extremities;

/* Of the vertices that each joint moves most, those that lie furthest each way. */
static void probe_extremities(const Survey *survey) {
    int joints = survey->piece->skin ? amble_rig_joint_count(survey->rig) : 1;
    g_autofree Extremities *furthest = NEW_ITEMS(Extremities, joints);
    g_autofree bool *is_used = NEW_ITEMS(bool, joints);
    for (int i = 0; i < survey->mesh->size.vertices; i++) {
        Probe probe = probe_at(survey, (uint32_t)i);
        int joint = survey->piece->skin ? heaviest_joint(&probe) : 0;
        amble_vec3 at = survey->mesh->vertices[i].position;
        for (int way = 0; way < WAYS; way++) {
            int x = way % 3 - 1, y = way / 3 % 3 - 1, z = way / 9 - 1;
            float along = (float)x * at.x + (float)y * at.y + (float)z * at.z;
            if (!is_used[joint] || along > furthest[joint].along[way]) {
                furthest[joint].along[way] = along;
                furthest[joint].vertex[way] = i;
            }
        }
        is_used[joint] = true;
    }
    for (int joint = 0; joint < joints; joint++) {
        for (int way = 0; is_used[joint] && way < WAYS; way++) {
            Probe probe = probe_at(survey, (uint32_t)furthest[joint].vertex[way]);
            g_array_append_val(survey->probes, probe);
        }
    }
}

/* Every corner on a foot, and the middle of every long edge between two of them. */
static void probe_feet(const Survey *survey) {
    const uint32_t *indices = survey->mesh->indices;
    for (int i = 0; i < survey->mesh->size.indices; i++) {
        int next = i % 3 == 2 ? i - 2 : i + 1;
        Probe from = probe_at(survey, indices[i]);
        if (from.leg < 0)
            continue;
        g_array_append_val(survey->probes, from);
        Probe to = probe_at(survey, indices[next]);
        amble_vec3 edge = plus_scaled(amb_probe_position(&to, survey->rest),
                                      amb_probe_position(&from, survey->rest), -1);
        if (to.leg == from.leg && vec3_length(edge) > BROAD_FACE * survey->leg_length) {
            Probe middle = probe_between(survey, indices[i], indices[next]);
            g_array_append_val(survey->probes, middle);
        }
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
    const amble_rig *rig = model->rig;
    g_autofree amble_matrix *rest = NEW_ITEMS(amble_matrix, amble_rig_joint_count(rig));
    for (int i = 0; i < amble_rig_joint_count(rig); i++)
        rest[i] = amble_rig_joint(rig, i)->rest;
    Survey survey = {.probes = g_array_new(false, false, sizeof(Probe)),
                     .rig = rig,
                     .rest = rest,
                     .leg_length = amble_rig_leg_length(rig)};
    for (int leg = 0; leg < amble_rig_leg_count(rig); leg++) /* a ball may roll onto any side */
        survey.foot_height[leg] =
            fmaxf(FOOT_HEIGHT * survey.leg_length, 2 * amb_ball_radius(rig, leg));
    for (int i = 0; i < model->piece_count; i++) {
        survey.piece = model->pieces[i];
        survey.mesh = model->meshes[survey.piece->mesh];
        probe_extremities(&survey);
        if (survey.piece->skin || amble_rig_joint(rig, survey.piece->joint)->leg >= 0)
            probe_feet(&survey);
    }
    drop_repeats(survey.probes);
    return survey.probes;
}

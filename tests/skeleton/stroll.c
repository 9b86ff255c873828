#include "skeleton/stroll.h"

#include <stdlib.h>

#define HEIGHT 1.5f

enum {
    FRAMES = 150,
    FRAME_RATE = 30
};

typedef struct {
    const amble_rig *rig;
    const Figure *figure;
    const Handover *handover;
    amble_world *world;
    amble_walker walker;
    float leg;
    amble_matrix unbind[MOST_BONES], bones[MOST_BONES];
    Vec skin[MOST_VERTICES], before[MOST_VERTICES];
    bool was_planted[AMBLE_MAX_LEGS];
    Stroll worst;
} Outing;

static void skin(Outing *outing) {
    const amble_skeleton_def *def = &outing->handover->def;
    amble_matrix moves[MOST_BONES];
    for (int bone = 0; bone < def->bone_count; bone++)
        moves[bone] = amble_matrix_multiply(&outing->bones[bone], &outing->unbind[bone]);
    for (int v = 0; v < def->vertex_count; v++) {
        const amble_influence *influence = &def->influences[v];
        Vec at = {0};
        for (int i = 0; i < 2; i++)
            at = add_scaled(
                at, vec_from(amble_matrix_apply(&moves[influence->bones[i]], def->vertices[v])),
                influence->weights[i]);
        outing->before[v] = outing->skin[v];
        outing->skin[v] = at;
        outing->worst.sink = fmaxf(outing->worst.sink, -at.y / outing->leg);
    }
}

static bool is_on_foot(const Figure *figure, int vertex, int foot) {
    int bone = figure->influences[vertex].bones[0];
    return bone == foot || figure->parents[bone] == foot;
}

static void measure_foot(Outing *outing, const TrueLeg *truth) {
    int leg = leg_from(outing->rig, outing->handover->bone_of[truth->hip]);
    amble_step step = {.size = sizeof step};
    assert_true(amble_walker_get_step(outing->world, outing->walker, leg, &step, NULL));
    float lowest = INFINITY, stillest = INFINITY;
    for (int v = 0; v < outing->handover->def.vertex_count; v++) {
        if (!is_on_foot(outing->figure, v, truth->foot))
            continue;
        Vec moved = subtract(outing->skin[v], outing->before[v]);
        lowest = fminf(lowest, outing->skin[v].y);
        stillest = fminf(stillest, hypotf(moved.x, moved.z));
    }
    if (step.planted && outing->was_planted[leg] && lowest < INFINITY) {
        outing->worst.hover = fmaxf(outing->worst.hover, lowest / outing->leg);
        outing->worst.slide += stillest / outing->leg / (float)outing->figure->leg_count;
    }
    outing->was_planted[leg] = step.planted;
}

static void measure_bones(Outing *outing) {
    const amble_matrix *joints = amble_walker_matrices(outing->world, outing->walker);
    for (int i = 0; i < amble_rig_bone_count(outing->rig); i++) {
        const amble_bone *bone = amble_rig_bone(outing->rig, i);
        if (bone->joint < 0)
            continue;
        amble_matrix wanted = amble_matrix_multiply(&joints[bone->joint], &bone->matrix);
        Vec off = subtract(frame_from(&wanted).origin, frame_from(&outing->bones[i]).origin);
        outing->worst.misfit = fmaxf(outing->worst.misfit, length(off) / outing->leg);
    }
}

static void measure_thigh(Outing *outing, const TrueLeg *truth, float scale) {
    if (truth->knee < 0)
        return;
    int hip = outing->handover->bone_of[truth->hip], knee = outing->handover->bone_of[truth->knee];
    amble_matrix rests[2] = {amble_matrix_inverse(&outing->unbind[hip]),
                             amble_matrix_inverse(&outing->unbind[knee])};
    float given = length(subtract(frame_from(&rests[0]).origin, frame_from(&rests[1]).origin));
    float now = length(
        subtract(frame_from(&outing->bones[hip]).origin, frame_from(&outing->bones[knee]).origin));
    outing->worst.stretch = fmaxf(outing->worst.stretch, fabsf(now - given * scale) / outing->leg);
}

/* Frames take turns to ask for the root motion apart, and on the roots. */
static void take_frame(Outing *outing, bool apart) {
    const amble_skeleton_def *def = &outing->handover->def;
    amble_transform placement, transforms[MOST_BONES];
    assert_true(amble_world_step(outing->world, 1.0 / FRAME_RATE, NULL));
    assert_true(amble_walker_get_bones(outing->world, outing->walker, apart ? &placement : NULL,
                                       transforms, def->bone_count, NULL));
    pose_bones(def, apart ? &placement : NULL, transforms, outing->bones);
    skin(outing);
    measure_bones(outing);
    for (int i = 0; i < outing->figure->leg_count; i++) {
        measure_foot(outing, &outing->figure->legs[i]);
        measure_thigh(outing, &outing->figure->legs[i],
                      def->unit * HEIGHT / amble_rig_height(outing->rig));
    }
}

Stroll stroll(const amble_rig *rig, const Figure *figure, const Handover *handover) {
    Outing *outing = calloc(1, sizeof *outing);
    assert_non_null(outing);
    outing->rig = rig;
    outing->figure = figure;
    outing->handover = handover;
    outing->leg = amble_rig_leg_length(rig) * HEIGHT / amble_rig_height(rig);
    pose_bones(&handover->def, NULL, handover->transforms, outing->bones);
    for (int bone = 0; bone < handover->def.bone_count; bone++)
        outing->unbind[bone] = amble_matrix_inverse(&outing->bones[bone]);

    amble_world_def world_def = amble_world_defaults();
    outing->world = amble_world_create(&world_def, NULL);
    amble_walker_def def = amble_walker_defaults(rig);
    def.height = HEIGHT;
    def.command.speed = amble_rig_pace(rig, HEIGHT);
    outing->walker = amble_walker_add(outing->world, &def, NULL);
    assert_true(outing->walker);
    float start = amble_walker_matrices(outing->world, outing->walker)[0].m[2][3];
    for (int frame = 0; frame < FRAMES; frame++)
        take_frame(outing, frame % 2);

    Stroll walk = outing->worst;
    walk.travel =
        (amble_walker_matrices(outing->world, outing->walker)[0].m[2][3] - start) / outing->leg;
    walk.slide /= walk.travel;
    walk.fewest_steps = FRAMES;
    for (int leg = 0; leg < amble_rig_leg_count(rig); leg++) {
        amble_step step = {.size = sizeof step};
        assert_true(amble_walker_get_step(outing->world, outing->walker, leg, &step, NULL));
        walk.fewest_steps =
            (int)step.number < walk.fewest_steps ? (int)step.number : walk.fewest_steps;
    }
    amble_world_destroy(outing->world);
    free(outing);
    return walk;
}

bool is_a_good_walk(Stroll walk) {
    bool is_good = walk.travel > 1 && walk.fewest_steps >= 2 && walk.sink < 0.02f &&
                   walk.hover < 0.02f && walk.slide < 0.03f && walk.misfit < 1e-3f &&
                   walk.stretch < 1e-3f;
    if (!is_good)
        print_error("travel %g, steps %d, sink %g, hover %g, slide %g, misfit %g, stretch %g\n",
                    (double)walk.travel, walk.fewest_steps, (double)walk.sink, (double)walk.hover,
                    (double)walk.slide, (double)walk.misfit, (double)walk.stretch);
    return is_good;
}

#include "skeleton/figure.h"

#include <stdlib.h>

#include "base/random.h"
#include "base/rotation.h"

enum {
    RING = 6
};

Figure *figure_create(void) {
    Figure *figure = calloc(1, sizeof *figure);
    assert_non_null(figure);
    figure->head = figure->tail = figure->shoulders[0] = figure->shoulders[1] = -1;
    return figure;
}

int add_bone(Figure *figure, int parent, Vec at) {
    assert_true(figure->bone_count < MOST_BONES - 1);
    figure->parents[figure->bone_count] = parent;
    figure->places[figure->bone_count] = at;
    return figure->bone_count++;
}

static void add_vertex(Figure *figure, Vec at, int bone, int other) {
    assert_true(figure->vertex_count < MOST_VERTICES);
    figure->vertices[figure->vertex_count] = at;
    figure->influences[figure->vertex_count++] =
        other < 0 ? (amble_influence){{(uint16_t)bone}, {1}}
                  : (amble_influence){{(uint16_t)bone, (uint16_t)other}, {0.7f, 0.3f}};
}

void add_tube(Figure *figure, int bone, Vec to, float radius) {
    Vec from = figure->places[bone], line = subtract(to, from), along = normalized(line);
    Vec x = normalized(cross(along, fabsf(along.z) < 0.9f ? (Vec){0, 0, 1} : (Vec){0, 1, 0}));
    for (int ring = 0; ring < 3; ring++) {
        for (int i = 0; i < RING; i++) {
            Vec out = turned_about(x, along, turn_of(2 * PI * (float)i / RING));
            Vec at = add_scaled(add_scaled(from, line, 0.05f + 0.4f * (float)ring), out, radius);
            add_vertex(figure, at, bone,
                       ring == 0 && figure->parents[bone] > 0 ? figure->parents[bone] : -1);
        }
    }
    add_vertex(figure, to, bone, -1);
}

void add_box(Figure *figure, int bone, Vec low, Vec high) {
    for (int corner = 0; corner < 8; corner++)
        add_vertex(figure,
                   (Vec){corner & 1 ? high.x : low.x, corner & 2 ? high.y : low.y,
                         corner & 4 ? high.z : low.z},
                   bone, -1);
}

static bool is_under(const Figure *figure, int bone, int ancestor) {
    while (bone > ancestor)
        bone = figure->parents[bone];
    return bone == ancestor;
}

void pitch_bone(Figure *figure, int bone, float degrees) {
    Vec pivot = figure->places[bone], axis = {1, 0, 0};
    Turn turn = turn_of(degrees * RADIANS_PER_DEGREE);
    for (int i = bone; i < figure->bone_count; i++)
        if (is_under(figure, i, bone))
            figure->places[i] =
                add(pivot, turned_about(subtract(figure->places[i], pivot), axis, turn));
    for (int i = 0; i < figure->vertex_count; i++)
        if (is_under(figure, figure->influences[i].bones[0], bone))
            figure->vertices[i] =
                add(pivot, turned_about(subtract(figure->vertices[i], pivot), axis, turn));
}

/* ---- Disguises ---- */

Basis random_turn(uint32_t seed, int index) {
    uint32_t at = 1000 + 4 * (uint32_t)index;
    return basis_from_quaternion((amble_quaternion){random_at(seed, at), random_at(seed, at + 1),
                                                    random_at(seed, at + 2),
                                                    random_at(seed, at + 3)});
}

static amble_matrix frame_of(const Figure *figure, const Disguise *disguise, int bone) {
    if (bone < 0)
        return amble_matrix_identity();
    Frame frame = {disguise->turns_axes ? random_turn(disguise->seed, bone) : identity_basis(),
                   figure->places[bone]};
    if (disguise->mirrors_side && figure->places[bone].x < -1e-3f)
        frame.basis.y = scaled(frame.basis.y, -1);
    return matrix_from(frame);
}

static void shuffle(int *order, int count, uint32_t seed) {
    for (int i = count - 1; i > 0; i--) {
        int other = (int)(fabsf(random_at(seed, 5000 + (uint32_t)i)) * (float)i), kept = order[i];
        order[i] = order[other];
        order[other] = kept;
    }
}

static amble_transform outer_node(const Disguise *disguise) {
    float scale = disguise->scale > 0 ? disguise->scale : 1;
    Basis turn = length(disguise->turn.x) > 0 ? disguise->turn : identity_basis();
    return (amble_transform){
        vec3_from(scaled(disguise->shift, scale)), quaternion_from(turn), {scale, scale, scale}};
}

Handover *hand_over(const Figure *figure, Disguise disguise) {
    Handover *handover = calloc(1, sizeof *handover);
    assert_non_null(handover);
    int count = figure->bone_count, *bone_of = handover->bone_of;
    for (int i = 0; i <= count; i++)
        bone_of[i] = i;
    if (disguise.shuffles)
        shuffle(bone_of, count + 1, disguise.seed);

    amble_transform outer = outer_node(&disguise);
    handover->parents[bone_of[count]] = -1;
    handover->transforms[bone_of[count]] = outer;
    for (int i = 0; i < count; i++) {
        int parent = figure->parents[i];
        amble_matrix above = frame_of(figure, &disguise, parent),
                     own = frame_of(figure, &disguise, i);
        amble_matrix back = amble_matrix_inverse(&above),
                     local = amble_matrix_multiply(&back, &own);
        handover->parents[bone_of[i]] = bone_of[parent < 0 ? count : parent];
        handover->transforms[bone_of[i]] = amble_transform_from_matrix(&local);
        handover->names[bone_of[i]] = figure->names[i];
    }
    amble_matrix to_skeleton = amble_matrix_from_transform(&outer);
    for (int v = 0; v < figure->vertex_count; v++) {
        handover->vertices[v] = amble_matrix_apply(&to_skeleton, vec3_from(figure->vertices[v]));
        handover->influences[v] = figure->influences[v];
        for (int i = 0; i < 4; i++)
            handover->influences[v].bones[i] = (uint16_t)bone_of[figure->influences[v].bones[i]];
    }
    handover->up = normalized(frame_from(&to_skeleton).basis.y);
    handover->forward = normalized(frame_from(&to_skeleton).basis.z);

    amble_skeleton_def *def = &handover->def;
    *def = amble_skeleton_defaults();
    def->name = "figure";
    def->bone_count = count + 1;
    def->parents = handover->parents;
    def->transforms = handover->transforms;
    def->names = handover->names;
    def->vertex_count = disguise.hides_mesh ? 0 : figure->vertex_count;
    def->vertices = handover->vertices;
    def->influences = handover->influences;
    return handover;
}

/* ---- Reading the result ---- */

amble_rig *rig_from(const Handover *handover) {
    amble_error error;
    amble_rig *rig = amble_rig_from_skeleton(&handover->def, &error);
    if (!rig)
        fail_msg("%s", error.message);
    return rig;
}

void pose_bones(const amble_skeleton_def *def, const amble_transform *root,
                const amble_transform *transforms, amble_matrix *matrices) {
    bool is_done[MOST_BONES] = {false};
    amble_matrix top = root ? amble_matrix_from_transform(root) : amble_matrix_identity();
    for (int left = def->bone_count; left > 0;) {
        for (int bone = 0; bone < def->bone_count; bone++) {
            int parent = def->parents[bone];
            if (is_done[bone] || (parent >= 0 && !is_done[parent]))
                continue;
            amble_matrix local = amble_matrix_from_transform(&transforms[bone]);
            matrices[bone] = amble_matrix_multiply(parent < 0 ? &top : &matrices[parent], &local);
            is_done[bone] = true;
            left--;
        }
    }
}

Vec standing_place(const amble_rig *rig, int bone) {
    const amble_bone *own = amble_rig_bone(rig, bone);
    assert_true(own->joint >= 0);
    return placed(frame_from(&amble_rig_joint(rig, own->joint)->rest),
                  frame_from(&own->matrix).origin);
}

int bone_of_joint(const amble_rig *rig, int joint) {
    return joint < 0 ? -1 : amble_rig_joint(rig, joint)->bone;
}

amble_role role_of_bone(const amble_rig *rig, int bone) {
    const amble_joint *joint = amble_rig_joint(rig, amble_rig_bone(rig, bone)->joint);
    return joint && joint->bone == bone ? joint->role : AMBLE_ROLE_NONE;
}

int leg_from(const amble_rig *rig, int hip) {
    for (int leg = 0; leg < amble_rig_leg_count(rig); leg++)
        if (bone_of_joint(rig, amble_rig_leg(rig, leg)->joints[0]) == hip)
            return leg;
    return -1;
}

bool has_finding(const amble_rig *rig, const char *words) {
    for (int i = 0; amble_rig_finding(rig, i); i++)
        if (strstr(amble_rig_finding(rig, i)->text, words))
            return true;
    return false;
}

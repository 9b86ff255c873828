#include "rig/skeleton/draft.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/error.h"
#include "base/memory.h"

/* Metres of height outside which a file's unit is more likely wrong than its maker meant it. */
#define SMALLEST_PLAUSIBLE 0.08f
#define TALLEST_PLAUSIBLE 4.2f
#define STRETCHED 1e-3f /* of a scale along X, by which Y's and Z's differ if it is uneven */

enum {
    LONGEST_NAME = 256,
    LONGEST_FINDING = 640,
};

static void *allocate(Draft *draft, int count, size_t size) {
    return amb_allocate(&draft->skeleton->def.allocator, (size_t)count, size, &draft->mistake);
}

bool amb_draft_open(Draft *draft, const Skeleton *skeleton, amble_error *error) {
    *draft = (Draft){.skeleton = skeleton};
    draft->rig = allocate(draft, 1, sizeof *draft->rig);
    draft->stance = allocate(draft, skeleton->count, sizeof *draft->stance);
    draft->carriers = allocate(draft, skeleton->count, sizeof *draft->carriers);
    if (draft->rig) {
        draft->rig->allocator = skeleton->def.allocator;
        draft->rig->style = skeleton->style;
        draft->rig->name = amb_rig_copy_text(draft->rig, skeleton->def.name, &draft->mistake);
        draft->rig->skeleton.is_mechanism = skeleton->def.mechanics != NULL;
    }
    if (!draft->rig || !draft_is_sound(draft)) {
        amb_draft_finish(draft, error);
        return false;
    }
    for (int i = 0; i < skeleton->count; i++)
        draft->carriers[i] = -1;
    amb_draft_orient(draft, (Vec){0, 1, 0}, (Vec){0, 0, 1});
    return true;
}

/* ---- The stance ---- */

void amb_draft_orient(Draft *draft, Vec up, Vec forward) {
    up = normalized(up);
    Vec left = normalized(cross(up, forward));
    forward = cross(left, up);
    float unit = draft->skeleton->def.unit;
    Frame to_body = {.basis = {scaled((Vec){left.x, up.x, forward.x}, unit),
                               scaled((Vec){left.y, up.y, forward.y}, unit),
                               scaled((Vec){left.z, up.z, forward.z}, unit)}};
    draft->rig->skeleton.up = vec3_from(up);
    draft->rig->skeleton.forward = vec3_from(forward);
    draft->rig->skeleton.to_body = matrix_from(to_body);
    for (int i = 0; i < draft->skeleton->count; i++)
        draft->stance[i] = chained(to_body, draft->skeleton->bones[i].rest);
}

Vec amb_draft_place(const Draft *draft, Vec point) {
    return placed(frame_from(&draft->rig->skeleton.to_body), point);
}

Frame amb_draft_motion(const Draft *draft, int bone) {
    return chained(draft->stance[bone], inverted(draft->skeleton->bones[bone].rest));
}

void amb_draft_move(Draft *draft, int bone, Frame motion) {
    const Skeleton *skeleton = draft->skeleton;
    for (int rank = skeleton->bones[bone].rank; rank < skeleton->bones[bone].end_rank; rank++) {
        Frame *frame = &draft->stance[skeleton->order[rank]];
        *frame = chained(motion, *frame);
    }
}

/* ---- Joints ---- */

amble_joint amb_plain_joint(int parent, int bone, Frame rest) {
    return (amble_joint){.parent = parent,
                         .kind = AMBLE_JOINT_BALL,
                         .axis.x = 1,
                         .low = {-180, -180, -180},
                         .high = {180, 180, 180},
                         .rest = matrix_from(rest),
                         .bone = bone,
                         .follows = -1};
}

static const char *unique_name(Draft *draft, const amble_joint *joint) {
    const char *wanted = joint->name;
    if (!wanted)
        wanted = joint->bone >= 0 ? amb_bone_name(draft->skeleton, joint->bone) : "";
    if (*wanted && amble_rig_find_joint(draft->rig, wanted) < 0)
        return amb_rig_copy_text(draft->rig, wanted, &draft->mistake);
    char name[LONGEST_NAME + 16];
    bool is_usable = *wanted && strlen(wanted) <= LONGEST_NAME;
    int number = is_usable ? 2 : joint->bone >= 0 ? joint->bone : draft->rig->joint_count;
    if (!is_usable)
        wanted = joint->bone >= 0 ? "bone" : "joint";
    do
        (void)snprintf(name, sizeof name, "%s_%d", wanted, number++);
    while (amble_rig_find_joint(draft->rig, name) >= 0);
    return amb_rig_copy_text(draft->rig, name, &draft->mistake);
}

int amb_draft_joint(Draft *draft, amble_joint joint) {
    amble_rig *rig = draft->rig;
    if (draft_is_sound(draft) && rig->joint_count == AMBLE_MAX_JOINTS)
        amb_fail(&draft->mistake, AMBLE_LIMIT, "rig \"%s\" is past the limit of %d joints",
                 rig->name, AMBLE_MAX_JOINTS);
    if (!draft_is_sound(draft))
        return -1;
    amble_joint *joints = amb_reserve(&rig->allocator, rig->joints, &draft->joint_room,
                                      rig->joint_count + 1, sizeof joint, &draft->mistake);
    if (!joints)
        return -1;
    rig->joints = joints;
    joint.name = unique_name(draft, &joint);
    if (!joint.name)
        return -1;
    joint.attachment = joint.rest;
    if (joint.parent >= 0)
        joint.attachment = matrix_from(
            chained(inverted(frame_from(&joints[joint.parent].rest)), frame_from(&joint.rest)));
    if (joint.bone >= 0)
        draft->carriers[joint.bone] = rig->joint_count;
    joints[rig->joint_count] = joint;
    return rig->joint_count++;
}

/* ---- Findings ---- */

AMB_PRINTF(3, 0)
static void add_finding(Draft *draft, amble_finding finding, const char *format,
                        va_list arguments) {
    amble_rig *rig = draft->rig;
    if (!draft_is_sound(draft))
        return;
    amble_finding *findings = amb_reserve(&rig->allocator, rig->findings, &draft->finding_room,
                                          rig->finding_count + 1, sizeof finding, &draft->mistake);
    if (!findings)
        return;
    char text[LONGEST_FINDING];
    (void)vsnprintf(text, sizeof text, format, arguments);
    finding.text = amb_rig_copy_text(rig, text, &draft->mistake);
    rig->findings = findings;
    findings[rig->finding_count++] = finding;
}

void amb_draft_note(Draft *draft, int leg, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_finding(draft, (amble_finding){.leg = leg}, format, arguments);
    va_end(arguments);
}

void amb_draft_warn(Draft *draft, int leg, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_finding(draft, (amble_finding){.leg = leg, .is_warning = true}, format, arguments);
    va_end(arguments);
}

bool amb_draft_refuse(Draft *draft, const char *format, ...) {
    char cause[sizeof draft->mistake.message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return draft_is_sound(draft) &&
           amb_skeleton_refuse(draft->skeleton, &draft->mistake, "%s", cause);
}

bool amb_draft_takes_role(Draft *draft, const amble_bone_hint *hint, bool is_placed) {
    if (!hint || !hint->has_role)
        return false;
    bool follows_from_legs = hint->role == AMBLE_ROLE_PELVIS ||
                             (hint->role >= AMBLE_ROLE_HIP && hint->role <= AMBLE_ROLE_TOE);
    if (is_placed == follows_from_legs || hint->role == AMBLE_ROLE_NONE)
        return !is_placed;
    return amb_draft_refuse(
        draft,
        "%s cannot have the role \"%s\": the legs and the pelvis follow from the list of legs",
        amb_bone_label(draft->skeleton, hint->bone).text, amble_role_name(hint->role));
}

/* ---- The finish ---- */

static bool is_stretched(amble_vec3 scale) {
    float x = absolute(scale.x);
    return absolute(absolute(scale.y) - x) + absolute(absolute(scale.z) - x) > STRETCHED * x;
}

static bool add_bone(Draft *draft, int index) {
    const Skeleton *skeleton = draft->skeleton;
    amble_rig *rig = draft->rig;
    int parent = skeleton->bones[index].parent, *joint = &draft->carriers[index];
    if (*joint < 0 && parent >= 0)
        *joint = draft->carriers[parent];
    if (*joint < 0 && skeleton->bones[index].moves_vertices)
        *joint = 0;
    amble_bone *bone = &rig->bones[index];
    *bone = (amble_bone){amb_rig_copy_text(rig, amb_bone_name(skeleton, index), &draft->mistake),
                         parent, skeleton->def.transforms[index], *joint, amble_matrix_identity()};
    if (*joint >= 0)
        bone->matrix = matrix_from(
            chained(inverted(frame_from(&rig->joints[*joint].rest)), draft->stance[index]));
    if (parent >= 0 && *joint != draft->carriers[parent])
        for (; parent >= 0; parent = skeleton->bones[parent].parent)
            rig->has_stretched_bones |= is_stretched(skeleton->def.transforms[parent].scale);
    return bone->name;
}

static bool add_bones(Draft *draft) {
    const Skeleton *skeleton = draft->skeleton;
    amble_rig *rig = draft->rig;
    rig->bones = allocate(draft, skeleton->count, sizeof *rig->bones);
    rig->bone_order = allocate(draft, skeleton->count, sizeof *rig->bone_order);
    if (!rig->bones || !rig->bone_order)
        return false;
    rig->bone_count = skeleton->count;
    for (int rank = 0; rank < skeleton->count; rank++) {
        rig->bone_order[rank] = skeleton->order[rank];
        if (!add_bone(draft, skeleton->order[rank]))
            return false;
    }
    return true;
}

static Vec skinned(const Frame *motions, const amble_influence *influence, Vec vertex) {
    Vec sum = {0};
    float total = 0;
    for (int i = 0; i < 4; i++) {
        if (influence->weights[i] > 0)
            sum = add_scaled(sum, placed(motions[influence->bones[i]], vertex),
                             influence->weights[i]);
        total += influence->weights[i];
    }
    return scaled(sum, 1 / total);
}

static bool add_skin(Draft *draft) {
    const amble_skeleton_def *def = &draft->skeleton->def;
    amble_rig *rig = draft->rig;
    Frame *motions = allocate(draft, def->bone_count, sizeof *motions);
    rig->surface = allocate(draft, def->vertex_count, sizeof *rig->surface);
    for (int bone = 0; motions && bone < def->bone_count; bone++)
        motions[bone] = amb_draft_motion(draft, bone);
    for (int v = 0; motions && rig->surface && v < def->vertex_count; v++) {
        int bone = heaviest_bone(&def->influences[v]);
        if (bone >= 0)
            rig->surface[rig->surface_count++] = (SurfacePoint){
                vec3_from(skinned(motions, &def->influences[v], vec_from(def->vertices[v]))),
                draft->carriers[bone]};
    }
    amb_release(&rig->allocator, motions);
    return draft_is_sound(draft);
}

static bool complete(Draft *draft) {
    amble_rig *rig = draft->rig;
    if (!rig || !draft_is_sound(draft) || !add_bones(draft) || !add_skin(draft) ||
        !amb_rig_measure(rig, draft->sole_depth, &draft->mistake))
        return false;
    if (draft->skeleton->def.is_true_size ||
        (rig->height >= SMALLEST_PLAUSIBLE && rig->height <= TALLEST_PLAUSIBLE))
        return true;
    amb_draft_warn(draft, -1,
                   "It stands %.3g m tall, so its unit may not be what its file says. Give its "
                   "real height with --height.",
                   (double)rig->height);
    if (draft_is_sound(draft))
        rig->findings[rig->finding_count - 1].is_about_size = true;
    return draft_is_sound(draft);
}

amble_rig *amb_draft_finish(Draft *draft, amble_error *error) {
    bool completed = complete(draft);
    amb_release(&draft->skeleton->def.allocator, draft->stance);
    amb_release(&draft->skeleton->def.allocator, draft->carriers);
    if (completed)
        return draft->rig;
    if (error)
        *error = draft->mistake;
    amble_rig_destroy(draft->rig);
    return NULL;
}

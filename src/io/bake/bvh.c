/* BVH. Its joints have no axes or scale of their own: at rest all are square to the body, so each
 * gets the turn that takes its bone from rest to the pose. */
#include "io/bake/formats.h"
#include "io/bake/names.h"
#include "io/bake/take.h"
#include "io/bake/text.h"
#include "model/contents.h"
#include "model/vectors.h"

#include <cglm/cglm.h>

static const int METRE_PLACES = 6, DEGREE_PLACES = 4, TIME_PLACES = 10;
static const int MOST_INDENT = 64;
static const float END_SHARE = 0.5f;   /* of a last joint's offset, that its end goes on by */
static const float LEAST_END = 0.02f;  /* of the body's height */
static const float NEAR_LOCK = 0.9f;   /* the sine of 64 degrees */
static const double IN_LOCK = 1e-6;    /* the middle angle's cosine */
static const float POSITION_SLACK = 4; /* times the rounding, since no channel is better than one */

/* The axes of three turns, as a file lists them: the last is applied first. The usual one leads. */
static const int ORDERS[][3] = {{2, 0, 1}, {2, 1, 0}, {1, 2, 0}, {1, 0, 2}, {0, 1, 2}, {0, 2, 1}};

typedef struct Joint {
    int bone; /* or -1 for a root that gathers several */
    int parent, depth;
    amble_vec3 offset;
    amble_matrix from_rest; /* undoes its bone's axes and scale at rest */
    float widest[3][3];     /* the largest size that each element of its rotation has had */
    const int *order;
    bool slides;
    double angles[3]; /* in the frame last written */
} Joint;

typedef struct Bvh {
    Reel *reel;
    const Performer *performer;
    const amble_rig *rig;
    Joint *joints; /* in the file's order */
    int count;
    Take take;
} Bvh;

static amble_vec3 place_of(const amble_matrix *matrix) {
    return (amble_vec3){matrix->m[0][3], matrix->m[1][3], matrix->m[2][3]};
}

static amble_vec3 scaled_gap(amble_vec3 from, amble_vec3 to, float scale) {
    return (amble_vec3){(to.x - from.x) * scale, (to.y - from.y) * scale, (to.z - from.z) * scale};
}

/* ---- The skeleton ---------------------------------------------------------------------------- */

/* A file's nodes also hold its meshes, cameras and the like. The skeleton is what lies at or below
 * a bone that rides on a joint. */
static void choose_bones(const Bvh *bvh, bool *chosen) {
    for (int i = 0; i < bvh->performer->bone_count; i++) {
        int index = bvh->performer->order[i];
        const amble_bone *bone = amble_rig_bone(bvh->rig, index);
        chosen[index] = bone->joint >= 0 || (bone->parent >= 0 && chosen[bone->parent]);
    }
}

static amble_matrix undo_rest(amble_matrix rest, float scale) {
    for (int row = 0; row < 3; row++) {
        glm_vec3_scale(rest.m[row], scale, rest.m[row]);
        rest.m[row][3] = 0;
    }
    return amble_matrix_inverse(&rest);
}

static void add_joint(Bvh *bvh, int bone, int parent, const amble_matrix *rest) {
    Joint *joint = &bvh->joints[bvh->count++];
    float scale = bvh->performer->scale;
    *joint = (Joint){.bone = bone, .parent = parent};
    joint->from_rest =
        undo_rest(bone < 0 ? amble_rig_skeleton(bvh->rig)->to_body : rest[bone], scale);
    if (parent < 0)
        return; /* readers differ on whether a root's offset adds to its position, so it has none */
    int above = bvh->joints[parent].bone;
    amble_vec3 from = above < 0 ? (amble_vec3){0, 0, 0} : place_of(&rest[above]);
    joint->offset = scaled_gap(from, place_of(&rest[bone]), scale);
    joint->depth = bvh->joints[parent].depth + 1;
}

/* Depth first. Lists of children run through `next`, and the roots hang from index `count`. */
static void list_joints(Bvh *bvh, const amble_matrix *rest) {
    int count = bvh->performer->bone_count;
    g_autofree bool *chosen = NEW_ITEMS(bool, count);
    choose_bones(bvh, chosen);
    g_autofree int *child = NEW_ITEMS(int, count + 1), *next = NEW_ITEMS(int, count);
    memset(child, -1, (size_t)(count + 1) * sizeof *child);
    for (int bone = count - 1; bone >= 0; bone--) {
        int parent = amble_rig_bone(bvh->rig, bone)->parent;
        int *list = &child[parent >= 0 && chosen[parent] ? parent : count];
        next[bone] = *list;
        *list = chosen[bone] ? bone : *list;
    }
    bvh->joints = g_new0(Joint, count + 1);
    int bone = child[count], parent = -1;
    if (bone < 0 || next[bone] >= 0)
        add_joint(bvh, -1, parent++, rest);
    while (bone >= 0) {
        add_joint(bvh, bone, parent, rest);
        parent = bvh->count - 1;
        bone = child[bone];
        for (; bone < 0 && parent >= 0 && bvh->joints[parent].bone >= 0;
             parent = bvh->joints[parent].parent)
            bone = next[bvh->joints[parent].bone];
    }
}

/* ---- The motion ------------------------------------------------------------------------------ */

static amble_matrix rigid(const amble_matrix *matrix) {
    amble_transform transform = amble_transform_from_matrix(matrix);
    transform.scale = (amble_vec3){1, 1, 1};
    return amble_matrix_from_transform(&transform);
}

static void find_locals(Bvh *bvh, const amble_matrix *bones, amble_matrix *frames,
                        amble_transform *locals) {
    amble_matrix placement = amble_matrix_from_transform(&bvh->performer->placement);
    for (int i = 0; i < bvh->count; i++) {
        Joint *joint = &bvh->joints[i];
        frames[i] = amble_matrix_multiply(joint->bone < 0 ? &placement : &bones[joint->bone],
                                          &joint->from_rest);
        frames[i] = rigid(&frames[i]);
        amble_matrix local =
            joint->parent < 0 ? frames[i] : amb_relative_to(&frames[joint->parent], &frames[i]);
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 3; column++)
                joint->widest[row][column] =
                    fmaxf(joint->widest[row][column], fabsf(local.m[row][column]));
        locals[i] = amble_transform_from_matrix(&local);
        locals[i].scale = (amble_vec3){1, 1, 1};
    }
}

static float slack_of(const Bvh *bvh) {
    return POSITION_SLACK * amb_performer_slack(bvh->performer);
}

static bool record(Bvh *bvh, amble_error *error) {
    g_autofree amble_matrix *bones = NEW_ITEMS(amble_matrix, bvh->performer->bone_count);
    g_autofree amble_matrix *frames = NEW_ITEMS(amble_matrix, bvh->count);
    g_autofree amble_transform *locals = NEW_ITEMS(amble_transform, bvh->count);
    for (int frame = 0; frame < bvh->reel->frame_count; frame++) {
        if (!amb_reel_play(bvh->reel, frame, error))
            return false;
        amb_performer_matrices(bvh->performer, bones);
        find_locals(bvh, bones, frames, locals);
        if (!amb_take_record(&bvh->take, locals, slack_of(bvh), error))
            return false;
    }
    return true;
}

/* As the middle angle nears 90 degrees, the other two swing wildly. Its sine is one element of the
 * rotation, so an order that stays clear of that can be read off the widest ones. */
static const int *choose_order(const Joint *joint) {
    const int *best = ORDERS[0];
    for (size_t i = 1; i < G_N_ELEMENTS(ORDERS) && joint->widest[best[0]][best[2]] > NEAR_LOCK; i++)
        if (joint->widest[ORDERS[i][0]][ORDERS[i][2]] < joint->widest[best[0]][best[2]])
            best = ORDERS[i];
    return best;
}

/* Adds whole turns to bring each angle nearest the last, and gives how far they then are. */
static double unwind(double angles[3], const double last[3]) {
    double distance = 0;
    for (int i = 0; i < 3; i++) {
        angles[i] = last[i] + remainder(angles[i] - last[i], 2 * G_PI);
        distance += fabs(angles[i] - last[i]);
    }
    return distance;
}

static void to_rows(const float q[4], double m[3][3]) {
    double norm = 0;
    for (int i = 0; i < 4; i++)
        norm += (double)q[i] * q[i];
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        m[i][i] = 1 - 2 * ((double)q[j] * q[j] + (double)q[k] * q[k]) / norm;
        m[i][j] = 2 * ((double)q[i] * q[j] - (double)q[k] * q[3]) / norm;
        m[j][i] = 2 * ((double)q[i] * q[j] + (double)q[k] * q[3]) / norm;
    }
}

/* Every rotation has two sets of angles. It takes the one nearer the last frame's. */
static void advance_angles(Joint *joint, const float rotation[4]) {
    double m[3][3];
    to_rows(rotation, m);
    int i = joint->order[0], j = joint->order[1], k = joint->order[2];
    double sign = j == (i + 1) % 3 ? 1 : -1, cosine = hypot(m[j][k], m[k][k]);
    double outer = cosine > IN_LOCK ? atan2(-sign * m[j][k], m[k][k]) : joint->angles[0];
    double c = cos(outer), s = sign * sin(outer);
    double one[3] = {outer, atan2(sign * m[i][k], cosine),
                     atan2(sign * (c * m[j][i] + s * m[k][i]), c * m[j][j] + s * m[k][j])};
    double other[3] = {one[0] + G_PI, G_PI - one[1], one[2] + G_PI};
    bool first = unwind(one, joint->angles) <= unwind(other, joint->angles);
    memcpy(joint->angles, first ? one : other, sizeof one);
}

/* ---- Writing --------------------------------------------------------------------------------- */

static void start_line(GString *text, int depth, const char *words) {
    g_string_append_c(text, '\n');
    for (int i = 0; i < MIN(depth, MOST_INDENT); i++)
        g_string_append_c(text, '\t');
    g_string_append(text, words);
}

static void add_number(GString *text, double value, int places) {
    if (text->len > 0 && text->str[text->len - 1] != '\n')
        g_string_append_c(text, ' ');
    amb_append_number(text, value, places);
}

static void add_offset(GString *text, int depth, amble_vec3 offset) {
    start_line(text, depth, "OFFSET");
    add_number(text, offset.x, METRE_PLACES);
    add_number(text, offset.y, METRE_PLACES);
    add_number(text, offset.z, METRE_PLACES);
}

/* A name is one word, and is all that tells joints apart. */
static void add_name(GString *text, const Bvh *bvh, int bone, GHashTable *taken) {
    g_autofree char *name = bone < 0 ? g_strdup("placement") : amb_written_name(bvh->rig, bone);
    g_autoptr(GString) word = g_string_new(NULL);
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool breaks = !g_unichar_isgraph(c) || g_unichar_isspace(c) || c == '{' || c == '}';
        g_string_append_unichar(word, breaks ? '_' : c);
    }
    g_string_append(text, amb_claim_name(taken, word->str));
}

static void open_joint(GString *text, const Bvh *bvh, const Joint *joint, GHashTable *taken) {
    start_line(text, joint->depth, joint->parent < 0 ? "ROOT " : "JOINT ");
    add_name(text, bvh, joint->bone, taken);
    start_line(text, joint->depth, "{");
    add_offset(text, joint->depth + 1, joint->offset);
    start_line(text, joint->depth + 1,
               joint->slides ? "CHANNELS 6 Xposition Yposition Zposition" : "CHANNELS 3");
    for (int i = 0; i < 3; i++)
        g_string_append_printf(text, " %crotation", 'X' + joint->order[i]);
}

/* A last joint needs an end, which only shows the way that it points. */
static void add_end(GString *text, const Bvh *bvh, const Joint *joint) {
    float least = LEAST_END * amble_rig_height(bvh->rig) * bvh->performer->scale;
    amble_vec3 end = scaled_gap((amble_vec3){0, 0, 0}, joint->offset, END_SHARE);
    if (vec3_length(end) < least)
        end = (amble_vec3){0, 0, least};
    start_line(text, joint->depth + 1, "End Site");
    start_line(text, joint->depth + 1, "{");
    add_offset(text, joint->depth + 2, end);
    start_line(text, joint->depth + 1, "}");
}

static void write_hierarchy(const Bvh *bvh, Output *output) {
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) text = g_string_new("HIERARCHY");
    for (int i = 0; i < bvh->count; i++) {
        const Joint *joint = &bvh->joints[i];
        int next_depth = i + 1 < bvh->count ? joint[1].depth : 0;
        open_joint(text, bvh, joint, taken);
        if (next_depth <= joint->depth)
            add_end(text, bvh, joint);
        for (int depth = joint->depth; depth >= next_depth; depth--)
            start_line(text, depth, "}");
    }
    g_string_append_printf(text, "\nMOTION\nFrames: %d\nFrame Time:", bvh->reel->frame_count);
    add_number(text, 1 / bvh->reel->fps, TIME_PLACES);
    g_string_append_c(text, '\n');
    amb_flush_text(output, text);
}

typedef struct Keys {
    float places[BLOCK_FRAMES][3], rotations[BLOCK_FRAMES][4];
} Keys;

static void add_frame(GString *text, Bvh *bvh, const Keys *keys, int frame) {
    for (int i = 0; i < bvh->count; i++) {
        Joint *joint = &bvh->joints[i];
        amble_point origin = i == 0 ? bvh->reel->origin : (amble_point){0, 0, 0};
        const double start[3] = {origin.x, origin.y, origin.z};
        for (int axis = 0; joint->slides && axis < 3; axis++)
            add_number(text, start[axis] + keys[i].places[frame][axis], METRE_PLACES);
        advance_angles(joint, keys[i].rotations[frame]);
        for (int axis = 0; axis < 3; axis++)
            add_number(text, joint->angles[axis] * 180 / G_PI, DEGREE_PLACES);
    }
    g_string_append_c(text, '\n');
}

static bool write_motion(Bvh *bvh, Output *output, amble_error *error) {
    g_autofree Keys *keys = NEW_ITEMS(Keys, bvh->count);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int block = 0; block < amb_take_block_count(&bvh->take) && !output->problem; block++) {
        for (int i = 0; i < bvh->count; i++)
            if (!amb_take_read(&bvh->take, i, TRANSLATION, block, keys[i].places[0], error) ||
                !amb_take_read(&bvh->take, i, ROTATION, block, keys[i].rotations[0], error))
                return false;
        for (int frame = 0; frame < amb_take_block_frames(&bvh->take, block); frame++) {
            add_frame(text, bvh, keys, frame);
            amb_flush_text(output, text);
        }
    }
    return true;
}

static void choose_channels(Bvh *bvh) {
    for (int i = 0; i < bvh->count; i++) {
        Joint *joint = &bvh->joints[i];
        amble_transform rest = {.translation = joint->offset};
        joint->order = choose_order(joint);
        joint->slides = i == 0 || amb_take_leaves(&bvh->take, i, TRANSLATION, &rest, slack_of(bvh));
    }
}

bool amb_write_bvh(Reel *reel, Output *output, amble_error *error) {
    Bvh bvh = {.reel = reel, .performer = &reel->cast[0], .rig = reel->cast[0].model->rig};
    g_autofree amble_matrix *rest = NEW_ITEMS(amble_matrix, bvh.performer->bone_count);
    amb_performer_rest(bvh.performer, rest);
    list_joints(&bvh, rest);
    g_auto(Spool) spool = amb_spool_beside(output);
    bvh.take = amb_take_create(&spool, bvh.count, reel->frame_count);
    bool written = record(&bvh, error);
    if (written) {
        choose_channels(&bvh);
        write_hierarchy(&bvh, output);
        written = write_motion(&bvh, output, error);
    }
    amb_take_clear(&bvh.take);
    g_free(bvh.joints);
    return written;
}

/* A row for each frame: each walker's contacts, and where its bones are and how they are turned. */
#include "io/bake/formats.h"
#include "io/bake/names.h"
#include "io/bake/text.h"
#include "io/urdf/export.h"
#include "model/contents.h"

static const int PLACES = 6;
static const char *const POSE_COLUMNS[] = {"x", "y", "z", "qx", "qy", "qz", "qw"};

static void add_heading(GString *row, const char *owner, const char *column) {
    g_autofree char *heading = g_strconcat(owner, ".", column, NULL);
    amb_append_heading(row, heading);
}

static const char *claim(GHashTable *taken, const char *prefix, const char *name) {
    g_autofree char *whole = g_strconcat(prefix, name, NULL);
    return amb_claim_name(taken, whole);
}

static void add_pose_headings(GString *row, const char *owner) {
    for (size_t i = 0; i < G_N_ELEMENTS(POSE_COLUMNS); i++)
        add_heading(row, owner, POSE_COLUMNS[i]);
}

static void add_headings(GString *row, const Performer *performer, bool alone, GHashTable *taken) {
    const amble_rig *rig = performer->model->rig;
    g_autofree char *prefix = alone ? g_strdup("") : g_strconcat(performer->name, ".", NULL);
    add_pose_headings(row, claim(taken, prefix, "placement"));
    g_autofree const char **names = NEW_ITEMS(const char *, performer->bone_count);
    for (int bone = 0; bone < performer->bone_count; bone++) {
        g_autofree char *name = amb_written_name(rig, bone);
        names[bone] = claim(taken, prefix, name);
        add_pose_headings(row, names[bone]);
    }
    for (int leg = 0; leg < amble_rig_leg_count(rig); leg++)
        add_heading(row, names[amb_foot_bone(rig, amble_rig_leg(rig, leg))], "contact");
}

static void add_cell(GString *row, double value) {
    g_string_append_c(row, ',');
    amb_append_number(row, value, PLACES);
}

/* `last` is the rotation in the row before, whose sign this one follows, and which it replaces. */
static void add_pose(GString *row, amble_point origin, amble_vec3 place, amble_quaternion q,
                     amble_quaternion *last) {
    float sign = q.x * last->x + q.y * last->y + q.z * last->z + q.w * last->w < 0 ? -1 : 1;
    *last = (amble_quaternion){sign * q.x, sign * q.y, sign * q.z, sign * q.w};
    const double cells[] = {origin.x + place.x,
                            origin.y + place.y,
                            origin.z + place.z,
                            last->x,
                            last->y,
                            last->z,
                            last->w};
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++)
        add_cell(row, cells[i]);
}

/* Gives the place in `rotations` after those that it used. */
static amble_quaternion *add_performer(GString *row, const Performer *performer, amble_point origin,
                                       amble_quaternion *rotations) {
    g_autofree amble_matrix *matrices = NEW_ITEMS(amble_matrix, performer->bone_count);
    amb_performer_matrices(performer, matrices);
    add_pose(row, origin, performer->placement.translation, performer->placement.rotation,
             rotations++);
    for (int bone = 0; bone < performer->bone_count; bone++)
        add_pose(row, origin, amble_matrix_apply(&matrices[bone], (amble_vec3){0, 0, 0}),
                 performer->bones[bone].rotation, rotations++);
    for (int leg = 0; leg < amble_rig_leg_count(performer->model->rig); leg++)
        add_cell(row, performer->planted >> leg & 1);
    return rotations;
}

static bool write_bones(Reel *reel, Output *output, amble_error *error) {
    g_autoptr(GString) row = g_string_new("time");
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; i < reel->cast_count; i++)
        add_headings(row, &reel->cast[i], reel->cast_count == 1, taken);
    g_autofree amble_quaternion *rotations = NEW_ITEMS(amble_quaternion, g_hash_table_size(taken));
    for (int frame = 0; frame < reel->frame_count && !output->problem; frame++) {
        if (!amb_reel_play(reel, frame, error))
            return false;
        g_string_append_c(row, '\n');
        amb_append_number(row, amb_reel_time(reel, frame), PLACES);
        amble_quaternion *next = rotations;
        for (int i = 0; i < reel->cast_count; i++)
            next = add_performer(row, &reel->cast[i], reel->origin, next);
        amb_flush_text(output, row);
    }
    amb_output_write(output, "\n", 1);
    return true;
}

bool amb_write_csv(Reel *reel, Output *output, amble_error *error) {
    return (amb_casts_robot(reel) ? amb_write_trajectory : write_bones)(reel, output, error);
}

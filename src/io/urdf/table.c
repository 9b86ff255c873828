/* A robot's trajectory as CSV. */
#include "io/bake/names.h"
#include "io/bake/text.h"
#include "io/urdf/export.h"
#include "io/urdf/trajectory.h"

#include <math.h>

static const float SAME_SIZE = 1e-5f;

typedef struct {
    GString *row;
    GHashTable *taken;
} Header;

static void add_heading(Header *header, const char *owner, const char *suffix) {
    g_autofree char *name = g_strconcat(owner, suffix, NULL);
    amb_append_heading(header->row, amb_claim_name(header->taken, name));
}

static void add_headings(Header *header, const char *owner, const char *suffixes) {
    g_auto(GStrv) each = g_strsplit(suffixes, " ", -1);
    for (int i = 0; each[i]; i++)
        add_heading(header, owner, each[i]);
}

static void write_header(const Trajectory *trajectory, const amble_rig *rig, GString *row) {
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Header header = {row, taken};
    char **names = (char **)trajectory->asset->joint_names->pdata;
    g_string_append(row, amb_claim_name(taken, "time"));
    for (int joint = 0; joint < trajectory->joint_count; joint++)
        add_heading(&header, names[trajectory->links[joint]], "");
    for (int joint = 0; joint < trajectory->joint_count; joint++)
        add_heading(&header, names[trajectory->links[joint]], ".velocity");
    for (int leg = 0; leg < trajectory->leg_count; leg++)
        add_headings(&header,
                     amble_rig_bone(rig, amb_foot_bone(rig, amble_rig_leg(rig, leg)))->name,
                     ".contact .x .y .z .tip_x .tip_y .tip_z");
    add_headings(&header, "base", ".vx .vy .vz .wx .wy .wz .x .y .z .qx .qy .qz .qw");
}

static void add_cell(GString *row, double value) {
    g_string_append_c(row, ',');
    amb_append_number(row, value, TRAJECTORY_PLACES);
}

static void add_point(GString *row, amble_point point) {
    add_cell(row, point.x);
    add_cell(row, point.y);
    add_cell(row, point.z);
}

static void add_frame(const Trajectory *trajectory, int frame, GString *row) {
    const Stance *stance = &trajectory->frames[frame];
    for (int joint = 0; joint < trajectory->joint_count; joint++)
        add_cell(row, stance->positions[joint]);
    for (int joint = 0; joint < trajectory->joint_count; joint++)
        add_cell(row, amb_joint_velocity(trajectory, frame, joint));
    for (int leg = 0; leg < trajectory->leg_count; leg++) {
        add_cell(row, stance->feet[leg].planted);
        add_point(row, stance->feet[leg].link);
        add_point(row, stance->feet[leg].tip);
    }
    add_point(row, amb_base_velocity(trajectory, frame));
    add_point(row, amb_base_spin(trajectory, frame));
    add_point(row, stance->base);
    add_point(row, (amble_point){stance->rotation.x, stance->rotation.y, stance->rotation.z});
    add_cell(row, stance->rotation.w);
}

bool amb_casts_robot(const Reel *reel) {
    for (int i = 0; i < reel->cast_count; i++) {
        const Asset *asset = amb_model_asset(reel->cast[i].model);
        if (asset && asset->mechanics->len > 0)
            return true;
    }
    return false;
}

static bool check_cast(const Reel *reel, amble_error *error) {
    if (reel->cast_count > 1)
        return FAIL(error, AMBLE_INVALID,
                    "a robot's CSV holds one walker, and the scene has %d; pick one with --walker",
                    reel->cast_count);
    return fabsf(reel->cast->scale - 1) < SAME_SIZE ||
           FAIL(error, AMBLE_INVALID,
                "a robot's CSV must match its URDF, and this one is scaled by %.4g; leave out its "
                "height",
                reel->cast->scale);
}

static void warn_of_haste(const Trajectory *trajectory, const Reel *reel) {
    Haste haste = amb_greatest_haste(trajectory);
    if (haste.share <= 1 || !reel->warner.warn)
        return;
    amble_error printable;
    set_error(&printable, AMBLE_LIMIT,
              "joint \"%s\" reaches %.0f%% of its velocity limit at %.2f s; go more slowly there",
              amble_urdf_joint_name(reel->cast->model, haste.link), ceil(100 * haste.share),
              amb_reel_time(reel, haste.frame));
    reel->warner.warn(reel->warner.context, printable.message);
}

bool amb_write_trajectory(Reel *reel, Output *output, amble_error *error) {
    g_auto(Trajectory) trajectory = {0};
    if (!check_cast(reel, error) || !amb_trajectory_record(&trajectory, reel, error))
        return false;
    g_autoptr(GString) row = g_string_new(NULL);
    write_header(&trajectory, reel->cast->model->rig, row);
    for (int frame = 0; frame < reel->frame_count; frame++) {
        g_string_append_c(row, '\n');
        amb_append_number(row, amb_reel_time(reel, frame), TRAJECTORY_PLACES);
        add_frame(&trajectory, frame, row);
        amb_flush_text(output, row);
    }
    amb_output_write(output, "\n", 1);
    warn_of_haste(&trajectory, reel);
    return true;
}
